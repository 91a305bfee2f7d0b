//! What passes through unread, and the responses that habitus stores. The official clients' tests have the rest.

use super::harness::{CHAT, Server, chat, eventually};
use crate::harness::{Mind, assert_has, assert_lacks, text};
use crate::model::{Model, Reply};
use crate::rules::{COUNTS, tickets};
use serde_json::json;
use std::io::Read;
use std::sync::mpsc::channel;

#[test]
fn a_clients_key_reaches_the_backends_api_and_only_the_owners_its_administration() {
    let model = Model::new(|_| Reply::Exactly(200, "{}".to_owned()));
    let (mind, keys) = (
        Mind::new().with(&model),
        [("HABITUS_API_KEY", "clients-key-1234567"), ("HABITUS_OWNER_KEY", "owners-key-12345678")],
    );
    let server = Server::start(&mind, mind.command(&["serve", "--port", "0"]).envs(keys));
    let post = |path: &str, key: usize| {
        server.send("POST", path, &[("x-api-key", keys[key].1), ("cookie", "a=1"), ("openai-beta", "b")], "{}")
    };
    assert_eq!(post("/v1/batches?limit=2", 0).header("content-security-policy"), "sandbox");
    ["post /v1/batches?limit=2", "openai-beta: b"].iter().for_each(|part| assert_has(&model.last_prompt().1, part));
    ["cookie", "clients-key"].iter().for_each(|part| assert_lacks(&model.last_prompt().1, part));
    for path in ["/api/delete", "/API/Delete", "/slots/0", "/v1/organization/invites", "/openai/v1/organization/x"] {
        assert_eq!([post(path, 0).status, post(path, 1).status], [403, 200], "{path}");
    }
    let calls = model.calls();
    for path in ["/v1/../slots", "/v1/%2e%2e/slots", "/api/%64elete", "/api//delete", "/v1/a%2f..%2f..%2fslots"] {
        assert_eq!(post(path, 0).status, 400, "{path}");
    }
    assert_eq!((post("/v1/mind/nothing", 1).status, model.calls()), (404, calls));
}

#[test]
fn hundreds_may_be_at_a_backend_at_once_and_all_are_recorded() {
    const COUNT: usize = 600;
    let (signals, mut pauses): (Vec<_>, Vec<_>) = (0..COUNT).map(|_| channel()).unzip();
    let model = Model::new(move |_| Reply::Paused("Once", pauses.pop().unwrap(), " more."));
    let mind = Mind::new().with(&model);
    let server = mind.serve();
    let story = |n: usize| json!({"model": "m", "messages": [{"role": "user", "content": format!("Story {n}?")}], "stream": true});
    let begin = |n| {
        let connection = server.begin(&story(n));
        // The scripted model takes only so many connections at once.
        if n % 100 == 99 {
            eventually("all are at the model", || model.calls() > n);
        }
        connection
    };
    let open: Vec<_> = (0..COUNT).map(begin).collect();
    signals.iter().for_each(|signal| signal.send(()).unwrap());
    for mut connection in open {
        let mut response = String::new();
        connection.read_to_string(&mut response).unwrap();
        assert_has(&response, "[DONE]");
    }
    eventually("all are recorded", || mind.status()["requests"]["guided"] == COUNT);
    mind.replays();
}

#[test]
fn feedback_right_after_a_reply_finds_it() {
    let server = Mind::new().with(&Model::saying("Hello.")).serve();
    for n in 0..30 {
        let reply = server.post(CHAT, &chat(&format!("Story {n}?")));
        server.post("/v1/feedback", &json!({"id": reply.header("x-habitus-id"), "right": false})).json();
    }
}

#[test]
fn a_stored_response_is_its_keys_alone_and_is_erased_with_its_request() {
    let model = Model::saying("Noted.");
    let mind = Mind::taught(&tickets(&COUNTS[..10])).with(&model);
    let keys = [("HABITUS_API_KEY", "clients-key-1234567"), ("HABITUS_OWNER_KEY", "owners-key-12345678")];
    let server = Server::start(&mind, mind.command(&["serve", "--port", "0"]).envs(keys));
    let send = |key: usize, method, path: &str, body: serde_json::Value| {
        server.send(method, path, &[("api-key", keys[key].1)], &body.to_string())
    };
    let local = send(0, "POST", "/v1/responses", json!({"input": "What do 14 tickets cost?"})).json();
    let secret = json!({"input": "My locker code is zebra-4471.", "previous_response_id": local["id"]});
    send(1, "POST", "/v1/responses", secret.clone()).fails_with(400, "not stored");
    let second = send(0, "POST", "/v1/responses", secret);
    assert_has(&model.last_prompt().whole(), "What do 14 tickets cost?\nassistant: $241\nuser: ");

    let paths = [&local, &second.json()].map(|response| format!("/v1/responses/{}", text(&response["id"])));
    let statuses = |key| paths.each_ref().map(|path| send(key, "GET", path, json!(null)).status);
    assert_eq!([statuses(0), statuses(1)], [[200, 200], [404, 404]]);
    send(1, "POST", "/v1/forget", json!({"request": second.header("x-habitus-id")})).json();
    assert_eq!(statuses(0), [200, 404]);
    assert_lacks(&String::from_utf8_lossy(&std::fs::read(mind.store_path()).unwrap()), "zebra");

    let unstored = send(0, "POST", "/v1/responses", json!({"input": "Hi", "store": false})).json();
    assert_eq!(send(0, "GET", &format!("/v1/responses/{}", text(&unstored["id"])), json!(null)).status, 404);
}
