//! What must not change on its way between a client and a backend.

use super::harness::{CHAT, Response, Server, chat, with};
use crate::harness::{Mind, assert_has, assert_lacks, items};
use crate::model::{Model, Reply};
use crate::rules::{COUNTS, tickets};
use serde_json::{Value, json};

const TRANSLATED: [&str; 2] = ["/api/chat", "/v1/responses"];
const LONG: &str = "340282366920938463463374607431768211457";

fn completing(message: Value, finish: &str) -> Model {
    let body = json!({"choices": [{"message": message, "finish_reason": finish}]}).to_string();
    Model::new(move |_| Reply::Exactly(200, body.clone()))
}

fn calling(calls: &[(&str, &str)], finish: &str) -> Model {
    let call =
        |(name, arguments): &(&str, &str)| json!({"id": name, "function": {"name": name, "arguments": arguments}});
    completing(json!({"tool_calls": calls.iter().map(call).collect::<Value>()}), finish)
}

fn ask(server: &Server, face: &str, is_streamed: bool) -> Response {
    let request = if face == "/v1/responses" { json!({"model": "scripted", "input": "Do it"}) } else { chat("Do it") };
    server.post(face, &with(request, json!({"stream": is_streamed})))
}

/// A response of each face that needs translating, whole and streamed.
fn translations(server: &Server) -> Vec<Response> {
    TRANSLATED.iter().flat_map(|face| [false, true].map(|is_streamed| ask(server, face, is_streamed))).collect()
}

fn can_be_confirmed(server: &Server, response: &Response) -> bool {
    server.post("/v1/feedback", &json!({"id": response.header("x-habitus-id"), "right": true})).status == 200
}

#[test]
fn ollama_calls_are_numbered() {
    let model = calling(&[("view_note", r#"{"id":7}"#), ("delete_note", r#"{"id":9}"#)], "tool_calls");
    let server = Mind::new().with(&model).serve();
    for is_streamed in [false, true] {
        let line = ask(&server, "/api/chat", is_streamed).pieces().remove(0);
        let indexes: Vec<&Value> =
            items(&line["message"]["tool_calls"]).iter().map(|call| &call["function"]["index"]).collect();
        assert_eq!(indexes, [0, 1]);
    }
}

#[test]
fn a_call_that_was_cut_off_is_not_delivered() {
    for (arguments, finish) in [(r#"{"area": "kit"#, "length"), ("", "length"), (r#"{"area":"#, "tool_calls")] {
        let server = Mind::new().with(&calling(&[("cancel_timers", arguments)], finish)).serve();
        for response in translations(&server) {
            assert_lacks(&response.body, "cancel_timers");
            let last = response.pieces().pop().unwrap();
            let status = &last.get("response").unwrap_or(&last)["status"];
            assert!(last["done_reason"] == "length" || status == "incomplete", "{last}");
            assert!(!can_be_confirmed(&server, &response));
        }
    }
}

#[test]
fn a_refusal_or_a_failure_is_no_success_in_another_dialect() {
    let refusing = completing(json!({"content": null, "refusal": "I cannot help."}), "stop");
    let server = Mind::new().with(&refusing).serve();
    for response in translations(&server) {
        assert_has(&response.body, "I cannot help.");
        assert_has(&response.body, "\"refusal\"");
        assert!(!can_be_confirmed(&server, &response));
    }
    let server = Mind::new().with(&completing(json!({"content": "The total is"}), "error")).serve();
    for face in TRANSLATED {
        ask(&server, face, false).fails_with(502, "ended in an error");
        assert!(!ask(&server, face, true).pieces().pop().unwrap()["error"].is_null());
    }
    let passed = ask(&server, CHAT, false);
    assert_eq!(passed.json()["choices"][0]["finish_reason"], "error");
    assert!(!can_be_confirmed(&server, &passed));
}

#[test]
fn a_tools_result_is_linked_by_its_name() {
    let model = Model::saying("Done.");
    let call = |name| json!({"function": {"name": name, "arguments": {}}});
    let messages = json!([
        {"role": "user", "content": "Check all"},
        {"role": "assistant", "tool_calls": [call("door"), call("oven"), call("tap")]},
        {"role": "tool", "content": "dry"},
        {"role": "tool", "tool_name": "oven", "content": "hot"},
        {"role": "tool", "tool_name": "door", "content": "shut"},
    ]);
    Mind::new().with(&model).serve().post("/api/chat", &json!({"messages": messages, "stream": false})).json();
    let sent = &model.last_prompt().0["messages"];
    for (result, call) in [(2, 2), (3, 1), (4, 0)] {
        assert_eq!(sent[result]["tool_call_id"], sent[1]["tool_calls"][call]["id"]);
    }
}

#[test]
fn ollama_gets_only_the_settings_that_the_client_or_the_owner_chose() {
    let model = Model::saying("Hello.");
    let server = Mind::new().with(&model.as_ollama()).serve();
    for settings in [json!({}), json!({"truncate": false, "shift": true, "options": {"num_ctx": 32768}})] {
        let request = with(chat("Hi"), settings);
        server.post("/api/chat", &request);
        assert_eq!(model.last_prompt().0, request);
    }
    for settings in [json!({}), json!({"truncate": false})] {
        let request = with(json!({"model": "nomic", "input": "a"}), settings);
        server.post("/api/embed", &request);
        assert_eq!(model.last_prompt().0, request);
    }
    Mind::new().with(&model.as_ollama()).configured("[backend]\ncontext_window = 2048").serve().ask("Hi");
    assert_eq!(model.last_prompt().0["options"], json!({"num_ctx": 2048}));
}

#[test]
fn habitus_calls_ollama_with_the_clients_settings() {
    let model = Model::saying("$241");
    let server = Mind::taught(&tickets(&COUNTS[..10])).with(&model.as_ollama()).serve();
    let settings = json!({"keep_alive": "-1s", "think": false, "options": {"num_ctx": 16384}});
    server.post("/api/chat", &with(chat("Tell a story."), settings));
    server.ask("How much are 14 tickets?");
    let sent = model.prompts().into_iter().find(|prompt| prompt.1.contains("x-habitus-purpose: rewrite")).unwrap().0;
    assert_eq!(json!([sent["keep_alive"], sent["think"], sent["options"]["num_ctx"]]), json!(["-1s", false, 16384]));
}

#[test]
fn nothing_is_learned_from_a_prompt_that_ollama_cut() {
    // As Ollama does, it reads what fits its window, and answers 200.
    let model = Model::new(|prompt| {
        let window = prompt.0["options"]["num_ctx"].as_u64().unwrap_or(4096) as usize;
        let (read, message) = ((prompt.whole().len() / 4).min(window), json!({"content": "Red."}));
        let reply = match prompt.1.starts_with("post /api/") {
            true => json!({"message": message, "done": true, "prompt_eval_count": read, "eval_count": 2}),
            false => json!({
                "choices": [{"message": message, "finish_reason": "stop"}], "system_fingerprint": "fp_ollama",
                "usage": {"prompt_tokens": read, "completion_tokens": 2},
            }),
        };
        Reply::Exactly(200, reply.to_string())
    });
    let long =
        with(chat(&format!("{}Its colour?", "The weather is mild today. ".repeat(900))), json!({"stream": false}));
    for (backend, face) in [(&model.as_ollama(), "/api/chat"), (&model.as_ollama(), CHAT), (&model, CHAT)] {
        let server = Mind::new().with(backend).serve();
        let cut = server.post(face, &long);
        assert_has(&cut.json().to_string(), "Red.");
        assert!(!can_be_confirmed(&server, &cut));
    }
    let server = Mind::new().with(&model.as_ollama()).serve();
    let whole = server.post("/api/chat", &with(long, json!({"options": {"num_ctx": 16384}})));
    assert!(can_be_confirmed(&server, &whole));
}

#[test]
fn a_long_integer_keeps_its_digits_in_both_directions() {
    let arguments = format!(r#"{{"id":{LONG}}}"#);
    let model = calling(&[("refund", &arguments)], "tool_calls");
    let server = Mind::new().with(&model).serve();
    let body = |is_streamed: bool| {
        let earlier = format!(r#"{{"function":{{"name":"find","arguments":{arguments}}}}}"#);
        format!(
            r#"{{"stream":{is_streamed},"messages":[{{"role":"assistant","tool_calls":[{earlier}]}},{{"role":"tool","content":"ok"}}]}}"#
        )
    };
    for is_streamed in [false, true] {
        let response = server.send("POST", "/api/chat", &[], &body(is_streamed));
        assert_has(&response.body, &arguments);
        assert_eq!(model.last_prompt().0["messages"][0]["tool_calls"][0]["function"]["arguments"], arguments);
        assert!(!can_be_confirmed(&server, &response), "a method would round it");
    }
    // The scripted model would round it, so the length of the body shows that it came whole.
    let request = format!(r#"{{"model":"m","messages":[{{"role":"user","content":"Hi"}}],"order":{LONG}}}"#);
    server.send("POST", CHAT, &[], &request).json();
    assert_has(&model.last_prompt().1, &format!("content-length: {}", request.len()));
}

#[test]
fn a_key_that_the_backend_repeats_reaches_no_client_and_no_file() {
    const KEY: &str = "sk-live-Zq7Lm2Xv9Tb4Kd8Rw1Hy6N";
    let said = format!("Bad key {KEY}, shown as sk-live-Zq***Hy6N, at https://example.invalid/?key={KEY}");
    let replies = [
        (401, json!({"error": {"message": said, "param": KEY}}).to_string()),
        (500, format!("<html>{}{said}</html>", "x ".repeat(140))),
        (200, json!({"error": said}).to_string()),
        (200, json!({"choices": [{"message": {}, "finish_reason": "error", "error": {"message": said}}]}).to_string()),
    ];
    for (status, body) in replies {
        let model = Model::new(move |_| Reply::Exactly(status, body.clone()));
        for backend in [&model, &model.as_ollama()] {
            let mind = Mind::new().with(backend);
            let server = Server::start(&mind, mind.command(&["serve", "--port", "0"]).env("HABITUS_BACKEND_KEY", KEY));
            let mut responses = translations(&server);
            responses.push(ask(&server, CHAT, false));
            for route in ["/v1/completions", "/api/pull", "/v1/embeddings"] {
                responses.push(server.post(route, &json!({"model": "m", "input": "a"})));
            }
            let mut seen: Vec<String> = responses.into_iter().map(|response| response.body).collect();
            for file in std::fs::read_dir(mind.path("minds")).unwrap() {
                seen.push(String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap_or_default()).into());
            }
            assert!(!seen.iter().any(|text| text.contains("Hy6N") || text.contains("sk-live-Zq")), "{status}");
        }
    }
}
