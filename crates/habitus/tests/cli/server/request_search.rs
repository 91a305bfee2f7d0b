//! Finding requests, and why each went its way.

use super::harness::{CHAT, Server, chat, under, with};
use crate::harness::{Mind, assert_has, items, text};
use crate::model::{Model, Reply, say};
use crate::rules::{COUNTS, tickets};
use serde_json::{Value, json};

fn found(server: &Server, query: &str) -> Vec<Value> {
    items(&server.get(&format!("/v1/mind/requests?{query}")).json()).to_vec()
}

fn inputs(server: &Server, query: &str) -> Vec<String> {
    found(server, query).iter().map(|own| text(&own["input"]).to_owned()).collect()
}

#[test]
fn requests_are_found_by_words_time_context_path_and_user_and_a_failed_one_too() {
    let model =
        Model::new(|prompt| if prompt.last().contains("Break") { Reply::Error(400) } else { say("Grüße aus Köln") });
    let mind = Mind::taught(&tickets(&COUNTS)).with(&model);
    let (priced, greeted, broken) = ("What do 14 tickets cost?", "Écris 100% à Zoë", "Break the ice");
    let monday = mind.at("2026-03-02T09:00").serve();
    monday.post(CHAT, &with(chat(priced), json!({"user": "Ann"})));
    monday.post(CHAT, &with(under("Greet people.", greeted), json!({"user": "anne"})));
    found(&monday, "");
    drop(monday);
    let server = mind.at("2026-03-03T09:00").serve();
    server.post(CHAT, &with(chat(broken), json!({"user": "ann"})));

    let all = found(&server, "");
    let context = format!("context={}", text(&all[1]["context"]));
    let earlier = format!("through={}&limit=1", text(&all[1]["id"]));
    for (query, expected) in [
        ("", &[broken, greeted, priced][..]),
        ("search=%C3%A9CRIS+K%C3%96LN", &[greeted]),
        ("search=%25", &[greeted]),
        ("search=tickets+zo", &[]),
        ("search=ICE", &[broken]),
        ("user=ANN", &[broken, priced]),
        ("user=ann&path=procedure,compiled", &[priced]),
        ("path=failed", &[broken]),
        ("since=2026-03-03", &[broken]),
        ("since=2026-03-02&until=2026-03-02", &[greeted, priced]),
        ("until=2026-03-02T08:59Z", &[]),
        (&context, &[greeted]),
        (&earlier, &[greeted]),
    ] {
        assert_eq!(inputs(&server, query), expected, "{query}");
    }
    assert_has(text(&all[0]["why"]), "because no taught answer or learned wording matches it, and that call failed.");
    assert_has(text(&all[0]["reason"]), "400");
    assert_eq!(all[1]["why"], "The model answered because no taught answer or learned wording matches it.");
    assert_eq!(all[1]["context_name"], "Greet people");
    assert_has(text(&all[2]["why"]), "recognized it and was sure enough");
    server.get("/v1/mind/requests?path=local").fails_with(400, "`path` takes");
    server.get("/v1/mind/requests?since=whenever").fails_with(400, "is no time");

    // A row that is taught keeps its words, and it is gone all the same.
    server.teach(&[crate::harness::row(broken, "No.")]);
    server.post("/v1/forget", &json!({"user": "ann"})).json();
    assert_eq!(inputs(&server, ""), [greeted, priced]);
    server.get(&format!("/v1/mind/requests/{}", text(&all[0]["id"]))).fails_with(404, "request");
    mind.replays();
}

#[test]
fn a_methods_own_reason_is_given_for_a_request_that_it_declined() {
    let server = Mind::taught(&tickets(&COUNTS)).with(&Model::saying("None.")).serve();
    server.ask("What do -4 tickets cost?");
    let why = found(&server, "")[0]["why"].clone();
    assert!(text(&why).starts_with("The model answered because method "), "{why}");
}

#[test]
fn a_later_turns_correction_holds_for_its_message_alone_until_it_is_undone() {
    let server = Mind::new().with(&Model::saying("Cactuses.")).serve();
    let (asked, lookup) = ("What is the plural of cactus?", |text: &str| {
        server.post("/v1/mind/correction", &json!({"text": text})).json()
    });
    let turns = [("user", "Hello"), ("assistant", "Hi"), ("user", asked)]
        .map(|(role, content)| json!({"role": role, "content": content}));
    let id = server.post("/v1/mind/chat", &json!({"messages": turns})).header("x-habitus-id").to_owned();
    assert_eq!(server.get(&format!("/v1/mind/requests/{id}")).json()["stands_alone"], true);
    let correction = json!({"id": id, "right": false, "answer": "Cacti.", "alone": true});
    server.post("/v1/feedback", &correction).fails_with(400, "by the owner");
    server.post("/v1/mind/feedback", &correction).json();
    assert_eq!(lookup(asked), json!({"answer": "Cacti.", "stands_alone": true}));
    assert_eq!(server.post("/v1/mind/chat", &chat(asked)).content(), "Cacti.");
    server.post("/v1/mind/feedback", &json!({"id": id, "undo": true})).json();
    assert_eq!(lookup(asked)["answer"], Value::Null);
    assert_eq!(server.post("/v1/mind/chat", &chat(asked)).content(), "Cactuses.");
    server.post("/v1/mind/feedback", &correction).json();
    server.post("/v1/forget", &json!({"request": id})).json();
    assert_eq!(lookup(asked)["answer"], Value::Null);
    for follow_up in ["And in square miles?", "What about the next one?", "Say it again", "Why?"] {
        assert_eq!(lookup(follow_up)["stands_alone"], false, "{follow_up}");
    }
}

#[test]
fn such_a_correction_overrules_no_method_and_copies_no_end_users_words() {
    let server = Mind::taught(&tickets(&COUNTS)).with(&Model::saying("No idea.")).serve();
    for (route, asked) in [("/v1/mind/chat", "What do 14 tickets cost?"), (CHAT, "What is my balance?")] {
        let turns = [("user", "All is 10% off."), ("assistant", "OK"), ("user", asked)]
            .map(|(role, content)| json!({"role": role, "content": content}));
        let id = server.post(route, &json!({"model": "m", "messages": turns})).header("x-habitus-id").to_owned();
        server.post("/v1/mind/feedback", &json!({"id": id, "right": false, "answer": "$217", "alone": true})).json();
        assert_eq!(server.post("/v1/mind/correction", &json!({"text": asked})).json()["answer"], Value::Null);
    }
    assert_eq!(server.ask("What do 14 tickets cost?").content(), "$241");
}
