//! Over HTTP, expansion waits to be turned on.

use super::harness::{CHAT, PATIENCE, chat, under, with};
use crate::expansion::{DIRECT, WHY, thinker, with_a_conflict};
use crate::harness::assert_has;
use crate::model::{Model, Reply};
use serde_json::json;

#[test]
fn it_is_off_until_the_request_or_the_configuration_turns_it_on() {
    let model = thinker(json!({}));
    let mind = with_a_conflict().for_its_owner().with(&model);
    let server = mind.serve();
    let ask = |think: &str| server.send("POST", CHAT, &[("x-habitus-think", think)], &chat(WHY).to_string());
    assert_eq!((server.ask(WHY).content().as_str(), model.calls()), (DIRECT, 1));
    assert_has(&ask("auto").content(), "Two reports disagree");
    assert_eq!(model.last_prompt().0["model"], "scripted");
    ask("hard").fails_with(400, "takes on, off or auto");
    let server = mind.configured("[expansion]\nover_http = true").serve();
    let streamed = server.post("/api/chat", &chat(WHY));
    assert_has(&streamed.body, "Two reports disagree");
    assert_eq!(server.send("POST", CHAT, &[("x-habitus-think", "off")], &chat(WHY).to_string()).content(), DIRECT);
}

#[test]
fn tools_and_structured_replies_are_never_touched_and_instructions_are_kept() {
    let model = thinker(json!({}));
    let mind = with_a_conflict().for_its_owner().with(&model);
    let server = mind.serve();
    let force =
        |request: serde_json::Value| server.send("POST", CHAT, &[("x-habitus-think", "on")], &request.to_string());
    let tools = json!({"tools": [{"type": "function", "function": {"name": "reset_boiler"}}]});
    for fields in [tools, json!({"response_format": {"type": "json_object"}})] {
        let response = force(with(chat(WHY), fields));
        let step = mind.expansion_of(&json!({"id": response.header("x-habitus-id")}));
        assert_eq!(step["skipped_reason"], "tool_or_structured_reply");
    }
    assert_eq!(model.calls(), 2);
    for request in [under("Answer in Welsh.", WHY), with(chat(WHY), json!({"max_tokens": 20}))] {
        assert_eq!(force(request).content(), DIRECT);
        assert_has(model.last_prompt().last(), "Two reports disagree");
    }
}

#[test]
fn a_client_that_hangs_up_stops_the_run() {
    let ((closed, has_closed), (began, has_begun)) = (std::sync::mpsc::channel(), std::sync::mpsc::channel());
    let model = Model::new(move |_| began.send(()).map_or(Reply::Error(500), |()| Reply::Silent(closed.clone())));
    let server = with_a_conflict()
        .for_its_owner()
        .with(&model)
        .configured("[expansion]\nover_http = true\nmax_seconds = 600")
        .serve();
    let client = server.begin(&chat(WHY));
    has_begun.recv_timeout(PATIENCE).unwrap();
    drop(client);
    has_closed.recv_timeout(PATIENCE).unwrap();
    assert_eq!(model.calls(), 1);
}
