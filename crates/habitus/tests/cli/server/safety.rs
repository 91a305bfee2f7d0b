//! Who is let in, how much, and how the server stops.

use super::harness::{CHAT, chat, eventually, with};
use crate::harness::{Mind, assert_has};
use crate::model::{Model, Reply};
use crate::rules::{COUNTS, tickets, tickets_at};
use serde_json::json;
use std::io::Read;
use std::net::TcpStream;
use std::sync::mpsc::channel;

#[test]
fn it_listens_on_loopback_and_refuses_another_address_without_a_key() {
    assert!(Mind::new().serve().address.starts_with("127.0.0.1:"));
    Mind::new().run(&["serve", "--host", "0.0.0.0", "--port", "0"]).fails_with("needs an API key");
}

#[test]
fn each_key_opens_its_own_mind_and_no_other() {
    let keys =
        "[[keys]]\nkey = 'first'\nmind = 'cinema'\n[[keys]]\nkey = 'second'\nmind = 'zoo'\n[[keys]]\nkey = 'third'";
    let mind = Mind::new().configured(keys);
    mind.sibling("cinema").teach(&tickets(&COUNTS[..10]));
    mind.sibling("zoo").teach(&tickets_at(9, &COUNTS[..10]));
    let (server, request) = (mind.serve(), chat("What do 14 tickets cost?").to_string());
    let ask = |key: &str| server.send("POST", CHAT, &[("authorization", key)], &request);
    assert_eq!([ask("Bearer first").content(), ask("bearer second").content()], ["$241", "$129"]);
    ask("Bearer third").fails_with(422, "declined");
    for key in ["Bearer firs", "Bearer ", "first", "Basic first"] {
        ask(key).fails_with(401, "API key");
    }
    for path in [CHAT, "/api/chat", "/v1/teach", "/v1/feedback", "/mcp", "/v1/completions"] {
        server.send("POST", path, &[], &request).fails_with(401, "API key");
    }
    assert_eq!(["/metrics", "/api/tags", "/health"].map(|path| server.get(path).status), [401, 401, 200]);
}

#[test]
fn a_foreign_host_or_origin_is_refused_unless_configured() {
    let settings = "[server]\nallowed_hosts = ['habitus.test']\nallowed_origins = ['https://chat.test']";
    let server = Mind::new().configured(settings).serve();
    let sent_with = |name: &str, value: &str| server.send("GET", "/v1/models", &[(name, value)], "");
    for host in ["localhost:1", "HABITUS.test:8484", "[::1]:1"] {
        assert_eq!(sent_with("host", host).status, 200, "{host}");
    }
    for host in ["other.test", "localhost.other.test", "other.test@localhost"] {
        sent_with("host", host).fails_with(403, "allowed_hosts");
    }
    for origin in ["https://other.test", "null", "http://localhost:1", "https://chat.test.other.test"] {
        sent_with("origin", origin).fails_with(403, "allowed_origins");
    }
    assert_eq!(sent_with("origin", &format!("http://{}", server.address)).status, 200);
    assert_eq!(sent_with("origin", "https://chat.test").header("access-control-allow-origin"), "https://chat.test");
}

#[test]
fn a_request_over_the_size_limit_gets_413() {
    let server = Mind::new().configured("[server]\nmax_request_bytes = 1000").serve();
    let of_size = |bytes: usize| format!("{:bytes$}", chat("Hi").to_string());
    assert_eq!(server.send("POST", CHAT, &[], &of_size(1000)).status, 422);
    for path in [CHAT, "/api/chat", "/v1/teach", "/mcp"] {
        server.send("POST", path, &[], &of_size(1001)).fails_with(413, "1000 bytes");
    }
    server.send("POST", CHAT, &[], &(of_size(1000) + &" ".repeat(8 << 20))).fails_with(413, "1000 bytes");
}

#[test]
fn the_embedded_models_full_queue_gets_429_and_is_not_held_by_a_client_that_never_reads() {
    let mind = Mind::taught(&tickets(&COUNTS[..10])).configured("[server]\nmax_queue = 1");
    let server = mind.with_model_flags(&["--model", "HuggingFaceTB/SmolLM2-135M-Instruct"]).serve();
    let has_depth = |depth: usize| server.get("/metrics").body.contains(&format!("habitus_queue_depth {depth}"));
    let _unread = server.begin(&with(chat("Tell a long story."), json!({"stream": true, "max_tokens": 60})));
    eventually("it is at the model", || has_depth(1));
    let refusal = server.post(CHAT, &with(chat("Tell one more."), json!({"n": 2})));
    refusal.fails_with(429, "limit");
    assert_eq!(refusal.header("retry-after"), "1");
    assert_eq!(server.ask("What do 14 tickets cost?").content(), "$241");
    eventually("its place is free", || has_depth(0));
}

#[test]
#[cfg(unix)]
fn sigterm_lets_a_reply_finish_and_leaves_a_mind_that_replays() {
    let (go_on, signal) = channel();
    let (mind, model) = (Mind::new(), Model::replying([Reply::Paused("Once upon", signal, " a time.")]));
    let mut server = mind.with(&model).serve();
    let (mut connection, mut seen) =
        (server.begin(&with(chat("Tell a story."), json!({"stream": true}))), String::new());
    eventually("the model was called", || model.calls() == 1);
    server.terminate();
    eventually("the port is closed", || TcpStream::connect(&server.address).is_err());
    go_on.send(()).unwrap();
    connection.read_to_string(&mut seen).unwrap();
    assert_has(&seen, "[DONE]");
    assert!(server.wait().success());
    assert_eq!(mind.status()["requests"]["guided"], 1);
    mind.replays();
}
