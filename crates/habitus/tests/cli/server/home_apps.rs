//! Requests shaped as Home Assistant and Open WebUI send them.

use super::harness::{CHAT, Response, chat, with};
use crate::harness::{Mind, items, text};
use crate::model::{Model, Reply, say};
use crate::rules::{COUNTS, tickets};
use serde_json::{Value, json};

fn tool(name: &str) -> Value {
    let name_or_list = json!({"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]});
    json!({"type": "function", "function": {"name": name, "parameters": {"type": "object", "properties": {"name": name_or_list}}}})
}

fn spoken(time: &str, turns: &[Value]) -> Value {
    let system = format!(
        "You are a voice assistant for Home Assistant.\nStatic Context: An overview of the areas and the devices:\n\
         - names: Rain barrel\n  domain: sensor\n- names: Desk lamp\n  domain: light\n  areas: Study\n\
         Current time is {time}. Today's date is 2026-03-05."
    );
    let messages = [&[json!({"role": "system", "content": system})], turns].concat();
    json!({"model": "scripted", "messages": messages, "tools": [tool("HassTurnOn"), tool("GetLiveContext")], "stream": true})
}

fn user(text: &str) -> Value {
    json!({"role": "user", "content": text})
}

/// Calls a tool, and then reports its result.
fn assistant() -> Model {
    Model::new(|prompt| match items(&prompt.0["messages"]).last().unwrap() {
        last if last["role"] == "tool" => say(format!("It is at {}.", text(&last["content"]))),
        _ => Reply::Call("GetLiveContext", json!({})),
    })
}

#[test]
fn the_ollama_integration_runs_a_tool_round_against_either_backend() {
    let (mind, model) = (Mind::new(), assistant());
    let settings = json!({"keep_alive": "-1s", "think": false, "format": null, "options": {"num_ctx": 4096}});
    for backend in [&model, &model.as_ollama()] {
        let server = mind.with(backend).serve();
        let mut turns = vec![user("How full is the rain barrel?")];
        let lines = server.post("/api/chat", &with(spoken("08:10:05", &turns), settings.clone())).pieces();
        let called = &lines.iter().find(|line| line["message"]["tool_calls"].is_array()).unwrap()["message"];
        let function = json!({"name": "GetLiveContext", "arguments": {}});
        let mut made = called["tool_calls"][0]["function"].clone();
        made.as_object_mut().unwrap().remove("index");
        assert_eq!((&made, &lines.last().unwrap()["done"]), (&function, &json!(true)));

        turns.push(json!({"role": "assistant", "content": "", "tool_calls": [{"function": function}]}));
        turns.push(json!({"role": "tool", "content": "62%"}));
        let lines = server.post("/api/chat", &with(spoken("08:10:06", &turns), settings.clone())).pieces();
        assert_eq!(lines.iter().map(|line| text(&line["message"]["content"])).collect::<String>(), "It is at 62%.");
    }
    let prompts = model.prompts();
    let (to_openai, to_ollama) = (&prompts[1].0["messages"], &prompts[3].0);
    assert_eq!(text(&to_openai[3]["tool_call_id"]), text(&to_openai[2]["tool_calls"][0]["id"]));
    assert_eq!([&to_ollama["options"]["num_ctx"], &to_ollama["keep_alive"]], [&json!(4096), &json!("-1s")]);
    let contexts = mind.json(&["context", "list"]);
    assert_eq!(items(&contexts).len(), 1, "the clock is no part of a context: {contexts:#}");
}

fn streamed_call(response: &Response) -> Value {
    let calls = response.pieces().into_iter().map(|chunk| chunk["choices"][0]["delta"]["tool_calls"][0].clone());
    calls.into_iter().find(Value::is_object).unwrap()
}

#[test]
fn a_confirmed_call_gets_a_fresh_id_and_its_result_goes_to_the_model() {
    let model = assistant();
    let server = Mind::new().with(&model).serve();
    let question = spoken("08:10:05", &[user("How full is the rain barrel?")]);
    let first = server.post(CHAT, &question);
    server.post("/v1/feedback", &json!({"id": first.header("x-habitus-id"), "right": true})).json();
    let [one, other] = [(); 2].map(|()| streamed_call(&server.post(CHAT, &question)));
    assert_eq!((model.calls(), text(&one["function"]["name"])), (1, "GetLiveContext"));
    assert_ne!(one["id"], other["id"]);

    let call = json!({"id": one["id"], "type": "function", "function": {"name": "GetLiveContext", "arguments": "{}"}});
    for level in ["62%", "70%"] {
        let result = json!({"role": "tool", "tool_call_id": one["id"], "content": level});
        let turns = [user("How full is the rain barrel?"), json!({"role": "assistant", "tool_calls": [call]}), result];
        let reply = server.post(CHAT, &with(spoken("08:10:06", &turns), json!({"stream": false})));
        assert_eq!(reply.content(), format!("It is at {level}."));
    }
    let without_the_tool = with(question, json!({"tools": [tool("HassTurnOn")]}));
    assert!(!server.post(CHAT, &without_the_tool).needed_no_model());
}

#[test]
fn set_up_tests_and_loading_are_answered_and_not_learned() {
    let (mind, model) = (Mind::new(), Model::saying("Paris"));
    let server = mind.with(&model).serve();
    let test =
        with(chat("What is the capital of France?"), json!({"tools": [tool("dummy")], "max_tokens": 3, "user": "c1"}));
    assert_eq!(server.post(CHAT, &test).content(), "Paris");
    let loaded = server.post("/api/chat", &json!({"model": "scripted", "messages": [], "keep_alive": "-1s"})).pieces();
    assert_eq!((text(&loaded[0]["done_reason"]), model.calls()), ("load", 1));
    assert_eq!(mind.json(&["context", "list"]), json!([]));
}

#[test]
fn open_webui_finds_the_server_and_its_hidden_tasks_pass_untouched() {
    let (mind, model) = (Mind::taught(&tickets(&COUNTS[..10])), Model::saying("{\"title\": \"Tickets\"}"));
    let server = mind.with(&model).serve();
    assert!(text(&server.get("/api/version").json()["version"]).split('.').all(|part| part.parse::<u32>().is_ok()));
    assert_eq!(server.get("/api/ps").json(), json!({"models": []}));

    let task = "### Task:\nGive a title.\n<chat_history>\nUSER: What do 14 Quillwort tickets cost?\n</chat_history>";
    let request = with(chat(task), json!({"stream": false, "user": {"name": "a", "id": "1"}}));
    server.post(CHAT, &request).json();
    assert_eq!(model.last_prompt().0, request);
    let store = rusqlite::Connection::open(mind.store_path()).unwrap();
    let kept =
        store.query_row("SELECT count(*) FROM texts WHERE body LIKE '%Quillwort%'", [], |row| row.get::<_, i64>(0));
    assert_eq!(kept.unwrap(), 0);

    let turns = [user("What do 14 tickets cost?")];
    let lines =
        server.post("/api/chat", &json!({"model": "scripted:latest", "messages": turns, "options": {}})).pieces();
    assert_eq!((text(&lines[0]["message"]["content"]), model.calls()), ("$241", 1));
    assert!(lines.last().unwrap()["eval_duration"].as_u64().unwrap() > 0, "Open WebUI divides by it");
}
