//! Teaching, feedback, and the server's own headers and counts.

use super::harness::{CHAT, chat, under, with};
use crate::harness::{Mind, assert_has, text};
use crate::model::Model;
use crate::rules::{COUNTS, tickets};
use serde_json::json;

#[test]
fn what_is_taught_over_http_answers_at_once_and_a_correction_stops_it() {
    let mind = Mind::new().for_its_owner();
    let server = mind.serve();
    server.ask("What do 14 tickets cost?").fails_with(422, "declined");
    assert_eq!(server.teach(&tickets(&COUNTS[..10]))["methods"][0]["stage"], "active");
    assert_eq!(server.teach(&tickets(&COUNTS[..10]))["added"], 0);
    let response = server.ask("What do 14 tickets cost?");
    assert_eq!((response.content().as_str(), response.header("x-habitus-path")), ("$241", "procedure"));
    assert_eq!(mind.steps(&json!({"id": response.header("x-habitus-id")}), "method_answered").len(), 1);

    server
        .post("/v1/feedback", &json!({"id": response.header("x-habitus-id"), "right": false, "answer": "$200"}))
        .json();
    assert_eq!(server.ask("What do 14 tickets cost?").content(), "$200");
    server.ask("What do 13 tickets cost?").fails_with(422, "declined");
    mind.replays();
}

#[test]
fn teaching_takes_a_file_or_instructions_and_bad_input_changes_nothing() {
    let mind = Mind::new();
    let server = mind.serve();
    server.send("POST", "/v1/teach", &[], "Question;Answer\nPlural of cactus?;Cacti\n").json();
    assert_eq!(server.ask("Plural of cactus?").content(), "Cacti");
    server
        .post("/v1/teach", &json!({"system": "In Italian", "examples": [{"input": "bread", "output": "pane"}]}))
        .json();
    assert_eq!(server.post(CHAT, &under("In Italian", "bread")).content(), "pane");
    server.post(CHAT, &under("In German", "bread")).fails_with(422, "declined");

    server.post("/v1/teach", &json!([{"input": "a", "output": "b"}, {"input": "c"}])).fails_with(400, "output");
    server.post("/v1/feedback", &json!({"id": 999, "right": true})).fails_with(404, "no answered request");
    server.post("/v1/feedback", &json!({"id": 1})).fails_with(400, "`right`");
    assert_eq!(mind.status()["examples"], 2);
}

#[test]
fn the_command_line_teaches_a_mind_that_is_being_served() {
    let mind = Mind::new();
    let server = mind.serve();
    mind.teach(&tickets(&COUNTS[..10]));
    assert!(server.ask("What do 14 tickets cost?").needed_no_model());
    mind.steer("disable");
    server.ask("What do 14 tickets cost?").fails_with(422, "disabled");
}

#[test]
fn the_bypass_header_goes_straight_to_the_model_and_leaves_no_trace() {
    let (mind, model) = (Mind::taught(&tickets(&COUNTS[..10])), Model::saying("A lot."));
    let (server, request, cycles) =
        (mind.with(&model).serve(), chat("What do 14 tickets cost?"), mind.status()["cycles"].clone());
    let bypassing = |value| server.send("POST", CHAT, &[("x-habitus-bypass", value)], &request.to_string()).content();
    assert_eq!(bypassing("1"), "A lot.");
    assert_eq!((model.last_prompt().0, &mind.status()["cycles"]), (request.clone(), &cycles));
    assert_eq!(bypassing("false"), "$241");
}

#[test]
fn a_method_does_not_answer_in_a_form_that_the_client_ruled_out() {
    let server = Mind::taught(&tickets(&COUNTS[..10])).serve();
    let options = [
        json!({"stop": "4"}),
        json!({"n": 2}),
        json!({"logprobs": true}),
        json!({"response_format": {"type": "json_object"}}),
    ];
    for option in options {
        assert_eq!(server.post(CHAT, &with(chat("What do 14 tickets cost?"), option.clone())).status, 422, "{option}");
    }
    let parts = json!([{"role": "user", "content": [{"type": "text", "text": "What do 14 tickets cost?"}]}]);
    assert_eq!(server.post(CHAT, &json!({"messages": parts, "user": "a", "temperature": 1})).content(), "$241");
}

#[test]
fn health_and_metrics_count_what_happened() {
    let server = Mind::taught(&tickets(&COUNTS[..10])).with(&Model::saying("Cacti.")).serve();
    for request in ["What do 14 tickets cost?", "What do 13 tickets cost?", "Plural of cactus?"] {
        server.ask(request).json();
    }
    assert_eq!(text(&server.get("/health").json()["status"]), "ok");
    let metrics = server.get("/metrics").body;
    assert_has(&metrics, "habitus_requests_total{path=\"procedure\"} 2\n");
    assert_has(&metrics, "habitus_requests_total{path=\"guided\"} 1\n");
    assert_has(&metrics, "habitus_model_tokens_total{kind=\"prompt\"} 100\n");
}
