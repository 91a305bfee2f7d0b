//! The queue of disagreements, and the figures of a job.

use super::harness::{CHAT, Server, chat, eventually, with};
use crate::harness::{Mind, assert_has, items, text};
use crate::model::{Model, say};
use crate::rules::{COUNTS, tickets};
use serde_json::{Value, json};

/// It gets the price of 391 tickets wrong, each time.
fn seller() -> Model {
    Model::new(|prompt| {
        let count: usize = prompt.last().split(' ').nth(2).and_then(|count| count.parse().ok()).unwrap_or(0);
        say(format!("${}", 17 * count + if count == 391 { 1_000 } else { 3 }))
    })
}

fn ask(server: &Server, count: usize) {
    server
        .post(CHAT, &with(chat(&format!("What do {count} tickets cost?")), json!({"user": format!("buyer-{count}")})))
        .json();
}

fn queue(server: &Server) -> Vec<Value> {
    items(&server.get("/v1/mind/disagreements").json()).to_vec()
}

fn job(server: &Server) -> Value {
    server.get("/v1/mind/jobs").json()["jobs"][0].take()
}

#[test]
fn in_shadow_a_verdict_for_the_method_leaves_the_queue_and_the_error_and_undo_brings_it_back() {
    let rows = tickets(&[&COUNTS[..], &[500]].concat());
    let server = Mind::taught(&rows).configured("[learning]\nmode = 'shadow'").with(&seller()).serve();
    [14, 391, 16].into_iter().for_each(|count| ask(&server, count));
    let [found] = &queue(&server)[..] else { panic!("{:?}", queue(&server)) };
    assert_eq!([&found["comparison"], &found["method_answer"], &found["model_answer"]], ["shadow", "$6650", "$7647"]);
    let figures =
        || ["/error/checked", "/error/wrong", "/disagreements"].map(|part| job(&server).pointer(part).unwrap().clone());
    assert_eq!((figures(), &job(&server)["remedy"]), ([3, 1, 1].map(Value::from), &json!({"action": "automate"})));

    let id = &found["request"]["id"];
    server.post("/v1/mind/feedback", &json!({"id": id, "right": false, "answer": "$6650"})).json();
    assert_eq!((figures(), queue(&server).len()), ([3, 0, 0].map(Value::from), 0));
    server.post("/v1/mind/feedback", &json!({"id": id, "undo": true})).json();
    assert_eq!(figures(), [3, 1, 1]);
    server.post("/v1/mind/feedback", &json!({"id": id, "right": false, "answer": "Sold out"})).json();
    assert_eq!(figures(), [3, 1, 0]);
}

#[test]
fn a_method_on_trial_keeps_its_answer_for_the_owner_until_the_request_is_erased() {
    let mind = Mind::new().configured("[prices]\n'*' = { input = 1, output = 1 }");
    let model = seller();
    let server = mind.with(&model).serve();
    [2, 998].into_iter().chain((3..90).map(|at| 2 + at * 389 % 997)).for_each(|count| ask(&server, count));
    job(&server);
    mind.json(&["dream"]);
    // A verdict on an unrelated request does not keep the model from being asked again.
    let unrelated = server.ask("Name a tree.").header("x-habitus-id").to_owned();
    server.post("/v1/mind/feedback", &json!({"id": unrelated, "right": true})).json();
    ask(&server, 391);
    eventually("the model is asked again", || model.prompts().iter().any(|own| own.1.contains("ask_again")));
    eventually("they differ", || !queue(&server).is_empty());
    let found = queue(&server).remove(0);
    assert_eq!([&found["comparison"], &found["method_answer"], &found["model_answer"]], ["trial", "$6650", "$7647"]);
    assert_has(text(&server.get("/v1/mind/methods").json()[0]["evidence"]), "came to the same result in");

    let job = job(&server);
    assert_eq!(items(&job["periods"]).iter().map(|own| own["requests"].as_i64().unwrap()).sum::<i64>(), 91);
    let (lowest, highest) = (&job["forecasts"][0], items(&job["forecasts"]).last().unwrap());
    assert!(
        lowest["calls"] == 0 && highest["calls"].as_i64() > Some(30) && highest["money"].as_f64() > Some(0.0),
        "{job}"
    );

    server.post("/v1/forget", &json!({"user": "buyer-391"})).json();
    assert_eq!((queue(&server).len(), mind.files_with("$6650").len()), (0, 0));
}
