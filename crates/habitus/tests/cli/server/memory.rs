//! Memory, observations and events on the server's faces.

use super::harness::{PATIENCE, Server, chat, eventually};
use crate::harness::{Mind, assert_has, assert_lacks, items, text};
use crate::model::{Model, Reply, say};
use crate::rules::{COUNTS, tickets};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

const PICK_UP: &str = "[memory]\npick_up_over_http = true";

fn call_tool(name: &str, arguments: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}})
}

impl Server {
    /// The data of each event, once the stream is open.
    fn subscribe(&self, query: &str, headers: &str) -> impl Iterator<Item = Value> + use<> {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET /v1/events?{query} HTTP/1.0\r\nhost: localhost\r\n{headers}\r\n").unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
        assert_has(&lines.next().unwrap(), "200");
        lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok())
    }
}

#[test]
fn a_fact_reaches_the_model_on_every_face_until_it_is_forgotten() {
    let model = Model::saying("OK");
    let mind = Mind::new().for_its_owner().with(&model);
    let server = mind.serve();
    let id = server.post("/v1/remember", &json!({"text": "My kayak is green"})).json()["id"].clone();
    assert_eq!(server.post("/v1/recall", &json!({"text": "What colour is my boat?"})).json()["facts"][0]["id"], id);
    let question = "What colour is my kayak?";
    let faces = [
        ("/v1/chat/completions", chat(question)),
        ("/api/chat", chat(question)),
        ("/api/generate", json!({"model": "scripted", "prompt": question})),
        ("/v1/responses", json!({"model": "scripted", "input": question})),
        ("/mcp", call_tool("ask", json!({"text": question}))),
    ];
    let headers = [("accept", "application/json, text/event-stream"), ("content-type", "application/json")];
    for (calls, (path, request)) in (1..).zip(faces) {
        assert_eq!((server.send("POST", path, &headers, &request.to_string()).status, model.calls()), (200, calls));
        assert_has(&model.last_prompt().0.to_string(), "My kayak is green");
    }
    assert_eq!(server.post("/v1/forget", &json!({"id": id})).json()["requests"], 5);
    server.ask(question);
    assert_eq!(model.last_prompt().last(), question);
    server.post("/v1/forget", &json!({"id": id})).fails_with(404, "there is no fact");
    server.post("/v1/remember", &json!({"text": ""})).fails_with(400, "cannot be empty");
    server.post("/v1/observe", &json!({"text": "Rain", "time": "soon"})).fails_with(400, "is no time");
}

#[test]
fn facts_are_picked_up_over_http_only_after_the_owner_turns_that_on() {
    let mind = Mind::new().for_its_owner().with(&Model::saying("OK"));
    let server = mind.serve();
    server.ask("My order number is 4821.");
    server.ask("Remember: the bins go out on Thursday");
    assert_eq!(mind.beliefs(), [""; 0]);
    mind.write("config.toml", PICK_UP);
    mind.json(&["mind", "reload"]);
    server.ask("My kayak is green.");
    assert_eq!(mind.beliefs(), ["My kayak is green."]);
    let named = json!({"role": "user", "name": "Ines", "content": "My kayak is red."});
    server.post("/v1/chat/completions", &json!({"model": "scripted", "messages": [named]})).json();
    let hers = mind.json(&["belief", "show", "2"]);
    assert_eq!((&hers["source"], &hers["linked"]), (&json!("Ines"), &json!([])));
    server.post("/v1/remember", &json!({"text": "My kayak is blue.", "replaces": "1"})).json();
    assert_eq!(mind.beliefs(), ["My kayak is red.", "My kayak is blue."]);
}

#[test]
fn case_14_a_clients_retries_make_one_fact_said_once() {
    let mind = Mind::new().for_its_owner().configured(PICK_UP);
    let (server, request) = (mind.serve(), "Remember: the bins go out on Thursday");
    for sent in 1..=2 {
        let connection = server.begin(&chat(request));
        eventually("the request is stored", || mind.status()["requests"]["total"] == sent);
        drop(connection);
    }
    assert_eq!(server.ask(request).content(), "Remembered: the bins go out on Thursday");
    server.post("/v1/remember", &json!({"text": request})).json();
    let facts = mind.json(&["belief", "list", "--all"]);
    assert_eq!((items(&facts).len(), &facts[0]["times_said"]), (1, &json!(1)));
}

#[test]
fn case_21_processes_that_share_a_mind_lose_no_fact() {
    let mind = Mind::new();
    let (_server, fact) = (mind.serve(), |n: u32| format!("Shelf {n} holds {n} jars"));
    let over_mcp = |first: u32| {
        let mut child = mind.command(&["mcp"]).stdin(Stdio::piped()).spawn().unwrap();
        let (mut input, mut replies) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        let client = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
        writeln!(input, "{}", json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": client})).unwrap();
        replies.next();
        writeln!(input, "{}", json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).unwrap();
        for n in first..first + 30 {
            writeln!(input, "{}", call_tool("remember", json!({"text": fact(n)}))).unwrap();
            let reply: Value = serde_json::from_str(&replies.next().unwrap().unwrap()).unwrap();
            assert_eq!(reply["result"]["structuredContent"]["text"], fact(n), "{reply}");
        }
        drop(input);
        child.wait().unwrap();
    };
    std::thread::scope(|scope| {
        for first in [1, 31] {
            scope.spawn(move || over_mcp(first));
        }
        (61..=90).for_each(|n| drop(mind.remember(&fact(n))));
    });
    let held = mind.beliefs();
    assert!(held.len() == 90 && (1..=90).all(|n| held.contains(&fact(n))), "{held:?}");
    assert_eq!(mind.json(&["replay"])["redacted"], 0);
}

#[test]
fn a_reply_that_arrives_after_its_fact_was_forgotten_is_not_kept() {
    let (release, wait) = std::sync::mpsc::channel();
    let model = Model::replying([Reply::Paused("It is ", wait, "Quillwort")]);
    let mind = Mind::new().for_its_owner().with(&model);
    mind.remember("The boat is called Quillwort");
    let server = mind.serve();
    let mut connection = server.begin(&super::harness::with(chat("What is the boat called?"), json!({"stream": true})));
    eventually("the model is asked", || model.calls() == 1);
    mind.json(&["forget", "1"]);
    release.send(()).unwrap();
    connection.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(mind.files_with("quillwort").len(), 0);
}

#[test]
fn an_observed_alarm_reaches_subscribers_and_the_webhook_and_a_stream_resumes() {
    let hook = Model::new(|_| Reply::Exactly(200, String::new()));
    let mind = Mind::new().configured(&format!("[notifications]\nwebhook = '{}'", hook.url));
    let mut server = mind.serve();
    let mut events = server.subscribe("only=notification,operator_action", "");
    let readings: Vec<Value> = (0..50).map(|n| json!({"text": format!("Hall temperature is 20.{n}")})).collect();
    server.post("/v1/observe", &json!({"source": "hall", "observations": readings})).json();
    server
        .post(
            "/v1/observe",
            &json!({"text": "Freezer door", "source": "freezer", "time": "2026-03-02T08:00:00+01:00", "urgent": true}),
        )
        .json();
    let alarm = events.next().unwrap();
    assert_eq!(alarm["summary"], "Alarm from freezer at 2026-03-02 07:00: “Freezer door”");
    eventually("the webhook is called", || hook.calls() == 1);
    mind.json(&["mind", "cycle"]);
    assert_eq!(events.next().unwrap()["summary"], "Triggered a cycle.");
    let mut resumed =
        server.subscribe("only=notification,operator_action", &format!("last-event-id: {}\r\n", alarm["cycle"]));
    assert_eq!(resumed.next().unwrap()["step"], "operator_action");
    server.terminate();
    assert!(events.next().is_none() && server.wait().success());
    mind.replays();
}

#[test]
fn an_idle_mind_calls_no_model_until_something_happens() {
    let model = Model::new(|_| say("$1"));
    let mind = Mind::new().configured("[learning]\ndeep_dream_seconds = 1\nlight_dream_seconds = 1");
    mind.at("2026-03-02T08:00").teach(&tickets(&COUNTS[..10]));
    mind.alter("UPDATE examples SET space = NULL");
    let server = mind.with(&model).serve();
    eventually("it has consolidated", || {
        mind.events("mode_changed").iter().any(|step| step["from"] == "consolidating")
    });
    assert_eq!((&mind.status()["mode"], model.calls()), (&json!("idle"), 0));
    assert_lacks(&mind.events("mode_changed").iter().map(|step| text(&step["to"])).collect::<String>(), "dreaming");
    server.ask("What do 14 tickets cost?");
    eventually("it dreams, and asks the model for advice", || model.calls() > 0);
}
