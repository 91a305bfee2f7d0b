//! Many requests at once, and a mind that another process has locked.

use super::harness::{CHAT, Server, chat, eventually};
use crate::harness::{Mind, assert_has};
use crate::model::{Model, Reply};
use crate::rules::{COUNTS, tickets};
use serde_json::json;
use std::collections::BTreeSet;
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

/// The ids of 1,200 requests that come as fast as they are answered, with a verdict on one.
fn flood(server: &Server) -> Vec<i64> {
    let client = |client: usize| {
        let ask = |number: usize| {
            let id: i64 = server.ask(&format!("Name thing {client}-{number}.")).header("x-habitus-id").parse().unwrap();
            if (client, number) == (0, 45) {
                assert_eq!(server.post("/v1/feedback", &json!({"id": id.to_string(), "right": true})).status, 200);
            }
            id
        };
        (0..50).map(ask).collect::<Vec<_>>()
    };
    std::thread::scope(|threads| {
        let clients: Vec<_> = (0..24).map(|number| threads.spawn(move || client(number))).collect();
        clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
    })
}

#[test]
fn a_flood_is_recorded_whole_and_none_of_its_ids_is_given_again_after_a_kill() {
    let model = Model::new(|_| Reply::Whole("a thing".to_owned()));
    let (stopped, killed) = (Mind::new(), Mind::new());
    let mut server = stopped.with(&model).serve();
    assert_eq!(BTreeSet::from_iter(flood(&server)).len(), 1_200);
    server.terminate();
    assert!(server.wait().success());
    assert_eq!(stopped.status()["requests"]["guided"], 1_200);
    stopped.replays();

    let last = flood(&killed.with(&model).serve()).into_iter().max().unwrap();
    assert!(killed.with(&model).serve().ask("And now?").header("x-habitus-id").parse::<i64>().unwrap() > last);
    killed.replays();
}
