//! Many requests at once, and a mind that another process has locked.

use super::harness::{CHAT, chat, eventually};
use crate::harness::{Mind, assert_has};
use crate::model::{Model, Reply};
use crate::rules::{COUNTS, tickets};
use serde_json::json;
use std::io::Read;
use std::sync::mpsc::channel;

fn rest_of(mut connection: std::net::TcpStream) -> String {
    let mut response = String::new();
    connection.read_to_string(&mut response).map(|_| response).unwrap()
}

#[test]
fn while_the_mind_is_locked_the_model_answers_all_and_a_reply_that_was_under_way_is_recorded_later() {
    let (go_on, signal) = channel();
    let mut slow = Some(Reply::Paused("Once", signal, " more."));
    let model = Model::new(move |_| slow.take().unwrap_or(Reply::Whole("alone".to_owned())));
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let server = mind.with(&model).serve();
    let first = server.begin(&json!({"messages": [{"role": "user", "content": "Tell a story."}], "stream": true}));
    eventually("the model was called", || model.calls() == 1);
    let holder = rusqlite::Connection::open(mind.store_path()).unwrap();
    holder.execute_batch("BEGIN IMMEDIATE").unwrap();
    go_on.send(()).unwrap();
    let crowd: Vec<_> = (0..60).map(|_| server.begin(&chat("What do 14 tickets cost?"))).collect();
    crowd.into_iter().for_each(|connection| assert_has(&rest_of(connection), "alone"));
    assert_has(&rest_of(first), "more.");
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(500));
        drop(holder);
    });
    assert_eq!(server.post("/v1/observe", &json!({"text": "Smoke detected"})).status, 200);
    eventually("methods answer again", || server.post(CHAT, &chat("What do 14 tickets cost?")).needed_no_model());
    eventually("the first reply is recorded", || mind.status()["requests"]["guided"] == 1);
}
