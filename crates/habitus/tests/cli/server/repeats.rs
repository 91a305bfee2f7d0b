//! Identical requests, answered from the model's earlier reply.

use super::harness::{CHAT, Server, under, with};
use crate::harness::{Mind, assert_has, text};
use crate::model::{Model, say};
use serde_json::{Value, json};

const TOPICS: [&str; 5] = ["tides", "yeast", "comets", "moss", "glaciers"];

fn request(topic: &str, fields: Value) -> Value {
    with(
        under("Explain briefly.", &format!("Tell me about {topic}")),
        with(json!({"temperature": 0, "user": "ada"}), fields),
    )
}

fn essay(request: &str) -> String {
    format!("Scholars have long wondered how best to answer: {request}")
}

fn warmed(model: &Model, fields: &Value) -> (Mind, Server) {
    let mind = Mind::new().configured("[learning]\nmax_error = 0.1");
    let server = mind.with(model).serve();
    TOPICS.iter().cycle().take(80).for_each(|topic| drop(server.post(CHAT, &request(topic, fields.clone()))));
    mind.json(&["dream"]);
    (mind, server)
}

#[test]
fn a_reply_is_repeated_only_for_the_same_request_from_the_same_caller_and_until_it_expires() {
    let model = Model::new(|prompt| say(essay(prompt.last())));
    let (mind, server) = warmed(&model, &json!({}));
    let repeat = server.past_an_audit(&request("moss", json!({})));
    assert_eq!((repeat.needed_no_model(), repeat.content()), (true, essay("Tell me about moss")));
    for other in [
        json!({"user": "bob"}),
        json!({"temperature": 0.9}),
        json!({"model": "other"}),
        json!({"stop": ["x"]}),
        json!({"seed": 7}),
    ] {
        assert!(!server.post(CHAT, &request("moss", other.clone())).needed_no_model(), "{other}");
    }
    assert!(!server.post(CHAT, &request("ferns", json!({}))).needed_no_model());
    let again = server.past_an_audit(&request("ferns", json!({})));
    assert!(again.needed_no_model());
    server.post("/v1/feedback", &json!({"id": again.header("x-habitus-id"), "right": false})).json();
    assert!(!server.past_an_audit(&request("ferns", json!({}))).needed_no_model());
    drop(server);
    mind.replays();

    let later = mind.at("2099-01-01T00:00").with(&model).serve();
    assert!(!TOPICS.iter().any(|topic| later.post(CHAT, &request(topic, json!({}))).needed_no_model()));
    assert!(later.past_an_audit(&request("moss", json!({}))).needed_no_model());
}

#[test]
fn sampled_prose_is_repeated_only_once_the_owner_asks() {
    let (model, sampled) = (Model::new(|prompt| say(essay(prompt.last()))), json!({"temperature": 0.8}));
    let (mind, server) = warmed(&model, &sampled);
    assert!(!server.past_an_audit(&request("moss", sampled.clone())).needed_no_model());
    assert_has(text(&mind.json(&["context", "list"])[0]["next_step"]), "temperature of 0");
    mind.json(&["method", "approve", text(&mind.methods()[0]["id"])]);
    assert!(server.post(CHAT, &request("moss", sampled)).needed_no_model());
}

#[test]
fn a_model_that_does_not_repeat_itself_is_not_repeated() {
    let mut luck = fastrand::Rng::with_seed(1);
    let model = Model::new(move |_| say(luck.u8(..2)));
    let (_mind, server) = warmed(&model, &json!({}));
    assert!(
        !TOPICS.iter().cycle().take(20).any(|topic| server.post(CHAT, &request(topic, json!({}))).needed_no_model())
    );
}
