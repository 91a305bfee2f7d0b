//! Labels, records and commands behind the server, mostly with no feedback.

use super::harness::{CHAT, Server, chat, under, with};
use crate::commands::{HOUSE, calling, lessons, taught, user};
use crate::harness::{Mind, assert_has, items, text};
use crate::model::{Model, Reply, say};
use crate::support_desk::{QUEUES, message};
use serde_json::{Value, json};

const DONE: &str =
    r#"{"speech":{},"response_type":"action_done","data":{"targets":[],"success":[{"name":"x"}],"failed":[]}}"#;

fn queue_of(request: &str) -> &'static str {
    QUEUES.iter().find(|(_, complaints)| complaints.iter().any(|complaint| request.contains(complaint))).unwrap().0
}

fn round(said: &str, call: &Value, result: &str) -> Value {
    HOUSE.request(&[user(said), calling(call), json!({"role": "tool", "tool_call_id": "call_1", "content": result})])
}

fn tool_call(server: &Server, request: &Value) -> (bool, Value) {
    let response = server.post(CHAT, request);
    (response.needed_no_model(), response.json()["choices"][0]["message"]["tool_calls"][0].clone())
}

#[test]
fn records_are_imitated_within_the_ceiling_and_checked_against_the_schema() {
    let model = Model::new(|prompt| say(json!({"queue": queue_of(prompt.last()), "version": 2})));
    let mind = Mind::new().configured("[learning]\nmax_error = 0.05");
    let server = mind.with(&model).serve();
    let format = json!({"response_format": {"type": "json_schema", "json_schema": {"name": "q", "schema": {"properties": {"queue": {"enum": ["billing", "delivery"]}}}}}});
    let ask = |number: usize| server.post(CHAT, &with(under("Route the message.", &message(number).0), format.clone()));
    (0..50).for_each(|number| assert!(!ask(number).needed_no_model(), "5% takes 59 checks"));
    (50..120).for_each(|number| drop(ask(number)));
    mind.json(&["dream"]);
    let responses: Vec<_> = (120..150).map(|number| (message(number).1, ask(number))).collect();
    for (queue, response) in &responses {
        assert_eq!(response.content(), json!({"queue": queue, "version": 2}).to_string());
        assert!(queue != "account" || !response.needed_no_model(), "the schema has no such queue");
    }
    assert!(responses.iter().filter(|(_, response)| response.needed_no_model()).count() >= 15);
    let other_model = with(with(under("Route the message.", &message(150).0), format), json!({"model": "another"}));
    assert!(!server.post(CHAT, &other_model).needed_no_model());
    drop(server);
    mind.replays();
}

#[test]
fn a_model_that_is_noisier_than_the_ceiling_is_not_taken_over() {
    let mut luck = fastrand::Rng::with_seed(3);
    let model = Model::new(move |prompt| {
        say(if luck.usize(..4) == 0 { QUEUES[luck.usize(..3)].0 } else { queue_of(prompt.last()) })
    });
    // Asking again would draw from the model's noise at moments that vary.
    let mind = Mind::new().configured("[learning]\nmax_error = 0.03\nask_again = false");
    let server = mind.with(&model).serve();
    (0..200).for_each(|number| drop(server.ask(&message(number).0)));
    mind.json(&["dream"]);
    assert!((200..215).all(|number| !server.ask(&message(number).0).needed_no_model()));
    assert_has(text(&mind.json(&["inbox"])[0]["why"]), "not yet proof");
}

#[test]
fn a_command_that_succeeded_twice_is_offered_and_one_that_failed_is_not() {
    let model = Model::new(|prompt| match items(&prompt.0["messages"]).last().unwrap() {
        last if last["role"] == "tool" => say("Done."),
        last if text(&last["content"]).contains("off") => Reply::Call("HassTurnOff", json!({"name": "Desk Lamp"})),
        _ => Reply::Call("HassTurnOn", json!({"name": "Desk Lamp"})),
    });
    let mind = Mind::new();
    let server = mind.with(&model).serve();
    for (said, tool, result) in
        [("desk lamp on", "HassTurnOn", DONE), ("desk lamp off", "HassTurnOff", r#"{"error":"MatchFailedError"}"#)]
            .repeat(2)
    {
        assert!(!tool_call(&server, &HOUSE.request(&[user(said)])).0);
        server.post(CHAT, &round(said, &json!({"name": tool, "arguments": {"name": "Desk Lamp"}}), result)).json();
    }
    mind.json(&["dream"]);
    let inbox = mind.json(&["inbox"]);
    assert_eq!((items(&inbox).len(), text(&inbox[0]["name"])), (1, "HassTurnOn"));
    mind.json(&["method", "approve", text(&inbox[0]["id"])]);
    assert!(tool_call(&server, &HOUSE.request(&[user("Desk lamp on.")])).0);
    assert!(!tool_call(&server, &HOUSE.request(&[user("desk lamp off")])).0);
}

#[test]
fn a_whole_voice_command_needs_no_model_unless_the_result_has_more_to_say() {
    let model = Model::new(|prompt| {
        let arguments: Value =
            serde_json::from_str(text(&prompt.0["messages"][2]["tool_calls"][0]["function"]["arguments"])).unwrap();
        say(format!("The {} is on.", text(&arguments["name"]).to_lowercase()))
    });
    let mind = taught();
    let server = mind.with(&model).serve();
    for (_, said, call) in lessons()[..2].iter().cycle().take(6) {
        server.post(CHAT, &round(said, call, DONE)).json();
    }
    mind.json(&["dream"]);
    let (said, call) = ("turn on the night light", json!({"name": "HassTurnOn", "arguments": {"name": "Night Light"}}));
    let confirmation = server.post(CHAT, &round(said, &call, DONE));
    assert!(tool_call(&server, &HOUSE.request(&[user(said)])).0 && confirmation.needed_no_model());
    assert_eq!(confirmation.content(), "The night light is on.");
    for result in [
        r#"{"error":"unavailable"}"#,
        r#"{"success":true,"watts":9}"#,
        &DONE.replace(r#""failed":[]"#, r#""failed":[{}]"#),
    ] {
        assert!(!server.post(CHAT, &round(said, &call, result)).needed_no_model(), "{result}");
    }
    assert!(!server.post(CHAT, &round("turn on the night light and the fan", &call, DONE)).needed_no_model());
    server.post("/v1/feedback", &json!({"id": confirmation.header("x-habitus-id"), "right": false})).json();
    assert!(!server.post(CHAT, &round(&lessons()[0].1, &lessons()[0].2, DONE)).needed_no_model());
}

/// A semantic cache makes an agent repeat its call, and lose the result.
#[test]
fn a_taught_call_is_made_once_in_each_chat_and_its_reading_goes_to_the_model() {
    let model = Model::new(|prompt| {
        say(format!("It is at {}.", text(&items(&prompt.0["messages"]).last().unwrap()["content"])))
    });
    let server = Mind::new().with(&model).serve();
    let (question, call) = ("How full is the rain barrel?", json!({"name": "read_level", "arguments": {}}));
    server.teach(&[(question.to_owned(), call.to_string())]);
    let request = with(chat(question), json!({"tools": [{"type": "function", "function": {"name": "read_level"}}]}));
    let ids = ["62%", "70%"].map(|level| {
        let (needed_no_model, made) = tool_call(&server, &request);
        assert!(needed_no_model && made["function"]["name"] == "read_level", "{made}");
        let turns = [
            user(question),
            json!({"role": "assistant", "tool_calls": [made]}),
            json!({"role": "tool", "tool_call_id": made["id"], "content": level}),
        ];
        let reply = server.post(CHAT, &with(request.clone(), json!({"messages": turns})));
        assert_eq!(
            (reply.content(), &reply.json()["choices"][0]["message"]["tool_calls"]),
            (format!("It is at {level}."), &Value::Null)
        );
        made["id"].clone()
    });
    assert_ne!(ids[0], ids[1]);
    assert_eq!(model.calls(), 2);
}
