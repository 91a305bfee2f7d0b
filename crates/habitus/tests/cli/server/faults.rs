//! Replies that fail, break off or are no longer wanted.

use super::harness::{CHAT, PATIENCE, chat, eventually, with};
use crate::harness::{Mind, assert_has, assert_lacks, text};
use crate::model::{Model, Reply, say};
use crate::rules::{COUNTS, tickets};
use serde_json::{Value, json};
use std::io::Read;
use std::sync::mpsc::channel;

const FACES: [&str; 4] = [CHAT, "/v1/responses", "/api/chat", "/api/generate"];

/// Each face reads its own field of this.
fn on_any_face(face: &str, request: &str, is_streamed: bool) -> Value {
    let fields = match face {
        "/v1/responses" => json!({"model": "scripted", "input": request}),
        "/api/generate" => json!({"model": "scripted", "prompt": request}),
        _ => chat(request),
    };
    with(fields, json!({"stream": is_streamed}))
}

#[test]
fn a_backend_error_reaches_the_client_and_is_not_replayed() {
    let mut fails = false;
    let model = Model::new(move |_| {
        fails = !fails;
        if fails { Reply::Error(503) } else { say("Cacti.") }
    });
    let mind = Mind::new();
    let server = mind.with(&model).serve();
    for (face, is_streamed) in FACES.into_iter().flat_map(|face| [(face, false), (face, true)]) {
        let request = on_any_face(face, "Plural of cactus?", is_streamed);
        server.post(face, &request).fails_with(503, "overloaded");
        assert_has(&server.post(face, &request).body, "Cacti.");
    }
    assert_eq!((model.calls(), &mind.status()["examples"]), (16, &json!(0)));
    mind.replays();
}

#[test]
fn a_cut_reply_says_so_and_cannot_be_learned() {
    let all = "January, February, March, April, May, June, July, August, September, October, November, December";
    let model =
        Model::new(move |prompt| if prompt.0["max_tokens"] == 5 { Reply::Cut("January, Feb") } else { say(all) });
    let server = Mind::new().with(&model).serve();
    let limited = with(chat("List the twelve months"), json!({"max_tokens": 5}));
    let cut = server.post(CHAT, &limited);
    assert_eq!(cut.json()["choices"][0]["finish_reason"], "length");
    server.post("/v1/feedback", &json!({"id": cut.header("x-habitus-id"), "right": true})).fails_with(400, "cut off");

    let whole = server.ask("List the twelve months");
    assert_eq!(whole.content(), all);
    server.post("/v1/mind/feedback", &json!({"id": whole.header("x-habitus-id"), "right": true})).json();
    assert!(server.ask("List the twelve months").needed_no_model());
    assert!(!server.post(CHAT, &limited).needed_no_model(), "the confirmed answer is over this limit");
}

#[test]
fn a_stream_that_never_finished_is_an_error_and_a_retry_reaches_the_backend() {
    let model = Model::new(|_| Reply::Unfinished("First, loosen the"));
    let mind = Mind::new();
    for backend in [&model, &model.as_ollama()] {
        let server = mind.with(backend).serve();
        for face in FACES {
            let response = server.post(face, &on_any_face(face, "Steps to repot a fern?", true));
            assert_has(&response.pieces().last().unwrap().to_string(), "without a finish reason");
            assert_lacks(&response.body, "[DONE]");
            let verdict = json!({"id": response.header("x-habitus-id"), "right": true});
            assert_ne!(server.post("/v1/feedback", &verdict).status, 200);
        }
    }
    assert_eq!(model.calls(), 8);
    mind.declines(&["Steps to repot a fern?"]);
}

fn long_chat() -> Value {
    let mut messages = vec![json!({"role": "user", "content": "The crate label is teal."})];
    for turn in 0..200 {
        let role = if turn % 2 == 0 { "assistant" } else { "user" };
        messages.push(
            json!({"role": role, "content": format!("Filler {turn}. ") + &"The weather is mild today. ".repeat(5)}),
        );
    }
    messages.push(json!({"role": "user", "content": "What colour is the label?"}));
    json!({"model": "scripted", "messages": messages, "stream": false})
}

#[test]
fn a_chat_that_overflows_llama_server_or_the_embedded_model_is_a_clear_error() {
    let error =
        json!({"error": {"message": "the request exceeds the context size", "type": "exceed_context_size_error"}});
    let model = Model::new(move |_| Reply::Exactly(500, error.to_string()));
    Mind::new().with(&model).serve().post(CHAT, &long_chat()).fails_with(400, "exceeds the context size");

    let embedded = Mind::new().with_model_flags(&["--model", "HuggingFaceTB/SmolLM2-135M-Instruct"]).serve();
    let refusal = embedded.post(CHAT, &long_chat());
    refusal.fails_with(400, "tokens");
    assert_has(&refusal.body, "context_length_exceeded");
    let reply = embedded.post("/api/generate", &on_any_face("/api/generate", "What is the capital of France?", false));
    assert_has(text(&reply.json()["response"]), "Paris");
}

#[test]
fn a_client_that_hangs_up_cancels_the_models_work() {
    let (closed, has_closed) = channel();
    let model = Model::new(move |_| Reply::Silent(closed.clone()));
    let mind = Mind::new();
    let server = mind.with(&model).serve();
    for (earlier, is_streamed) in [false, true].into_iter().enumerate() {
        let connection = server.begin(&on_any_face(CHAT, "Tell a story.", is_streamed));
        eventually("the model was called", || model.calls() > earlier);
        drop(connection);
        has_closed.recv_timeout(PATIENCE).unwrap();
    }
    eventually("the queue is empty", || server.get("/metrics").body.contains("habitus_queue_depth 0"));
    mind.declines(&["Tell a story."]);
}

#[test]
fn tokens_reach_the_client_before_the_reply_ends() {
    let (go_on, signal) = channel();
    let model = Model::replying([Reply::Paused("Once upon", signal, " a time.")]);
    let server = Mind::new().with(&model.as_ollama()).serve();
    let (mut connection, mut seen) = (server.begin(&on_any_face(CHAT, "Tell a story.", true)), String::new());
    while !seen.contains("Once upon") {
        let mut bytes = [0; 1024];
        let count = connection.read(&mut bytes).unwrap();
        assert!(count > 0, "{seen}");
        seen += &String::from_utf8_lossy(&bytes[..count]);
    }
    go_on.send(()).unwrap();
    connection.read_to_string(&mut seen).unwrap();
    assert_has(&seen, " a time.");
}

#[test]
fn a_backend_that_is_silent_down_or_sends_rubbish_is_named_and_methods_still_answer() {
    let model = Model::replying([Reply::Silent(channel().0), Reply::Exactly(200, "<html>".to_owned())]);
    let mind = Mind::taught(&tickets(&COUNTS[..10])).configured("[backend]\ntimeout_seconds = 1");
    let server = mind.with(&model).serve();
    server.ask("Tell a story.").fails_with(504, "does not answer");
    server.ask("Tell a story.").fails_with(502, "no JSON");

    let unused = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let server = mind.with_model_flags(&["--backend", &format!("http://{unused}/v1")]).serve();
    server.ask("Tell a story.").fails_with(502, "does not answer");
    assert_eq!(server.ask("What do 14 tickets cost?").content(), "$241");
}

#[test]
fn a_malformed_request_gets_400_in_its_own_dialect() {
    let model = Model::saying("Hello.");
    let server = Mind::new().with(&model).serve();
    for face in FACES {
        for body in ["", "[]", "{\"messages\": ", "{\"messages\": 3}", "{\"messages\": [{}]}", "{\"model\": 1}"] {
            let response = server.send("POST", face, &[], body);
            let error = &serde_json::from_str::<Value>(&response.body).unwrap()["error"];
            assert_eq!((response.status, error.is_string()), (400, face.starts_with("/api/")), "{face} {body}");
        }
    }
    server.post("/v1/responses", &json!({"input": "Hi", "previous_response_id": "r"})).fails_with(400, "not stored");
    server.post("/chat/completions", &chat("Hi")).fails_with(404, "/v1");
    server.get("/api/chat").fails_with(405, "GET");
    assert_eq!(model.calls(), 0);
}
