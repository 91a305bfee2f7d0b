//! What a second server does with imported methods.

use super::{LAX, exported, import, imported, local, send};
use crate::harness::{Mind, assert_has, items, row, text};
use crate::model::{Model, say};
use crate::server::harness::{CHAT, chat, under, with};
use crate::support_desk::{QUEUES, message, messages};
use serde_json::{Value, json};
use std::ops::Range;
use std::sync::LazyLock;

const ROUTE: &str = "Route the message.";

/// It sends each message to the queue so many after the right one.
fn desk(shift: usize) -> Model {
    Model::new(move |prompt| {
        let queue = QUEUES.iter().position(|(_, all)| all.iter().any(|own| prompt.last().contains(own)));
        say(queue.map_or("unknown", |at| QUEUES[(at + shift) % 3].0))
    })
}

fn tickets(numbers: Range<usize>) -> impl Iterator<Item = Value> {
    numbers.map(|number| under(ROUTE, &message(number).0))
}

/// A proof of it takes 76 checks, which is more than a trial has.
fn receiver() -> Mind {
    Mind::new().configured("[learning]\nmax_error = 0.05\nask_again = false\n")
}

/// From a server that has learned the job from its model.
static LABELS: LazyLock<String> = LazyLock::new(|| {
    let (mind, model) = (receiver(), desk(0));
    let server = mind.with(&model).serve();
    send(&mind, &server, tickets(0..170));
    let method = &mind.methods()[0];
    assert_eq!([&method["kind"], &method["stage"]], ["label", "active"]);
    server.get(&format!("/v1/mind/contexts/{}/export", text(&method["context"]))).body
});

#[test]
fn a_second_server_takes_a_label_job_over_after_a_short_trial() {
    let (mind, model) = (receiver(), desk(0));
    let server = mind.with(&model).serve();
    let arrived = server.send("POST", "/v1/mind/imports", &[], &LABELS).json();
    assert_has(text(&arrived["methods"][0]["needs"]), "on a trial");
    assert_eq!(local(&send(&mind, &server, tickets(300..329))), 0);
    send(&mind, &server, tickets(329..345));
    let again = server.send("POST", "/v1/mind/imports", &[], &LABELS).json();
    assert_eq!([&again["methods"], &again["known"]], [&json!([]), &json!(1)]);

    // It outlasts a restart, an erasure and the refits from the few replies here.
    server.post(CHAT, &with(under(ROUTE, &message(345).0), json!({"user": "ada", "x": 1}))).json();
    drop(server);
    mind.run(&["forget", "--user", "ada"]).success();
    let server = mind.with(&model).serve();
    let responses = send(&mind, &server, tickets(400..440));
    assert!((400..).zip(&responses).all(|(number, own)| own.content() == message(number).1));
    assert!((25..40).contains(&local(&responses)), "most, but for the audits: {:#?}", mind.methods());
    assert!(!server.post(CHAT, &with(under(ROUTE, &message(440).0), json!({"model": "another"}))).needed_no_model());

    let (id, context) = (text(&arrived["methods"][0]["id"]), text(&arrived["context"]));
    assert_has(&mind.run(&["method", "show", id]).success(), "imported");
    assert_eq!(server.get(&format!("/v1/mind/methods/{id}")).json()["stage"], "active");
    for (change, undo) in [(["max-error", "0.1%"], "default"), (["mode", "approve"], "auto")] {
        mind.json(&["context", change[0], context, change[1]]);
        assert_eq!(imported(&mind)[0]["stage"], "candidate", "{change:?}");
        mind.json(&["context", change[0], context, undo]);
    }
    mind.run(&["context", "export", context, "--methods", id]).fails_with("pass on the file");
    mind.json(&["method", "disable", id]);
    let next = server.post(CHAT, &under(ROUTE, &message(450).0));
    assert_ne!(server.get(&format!("/v1/mind/requests/{}", next.header("x-habitus-id"))).json()["method"], id);
    drop(server);
    assert!(mind.json(&["replay"])["checked"].as_u64() > Some(100));
}

#[test]
fn where_the_model_differs_it_never_answers_and_what_is_learned_there_does() {
    let (mind, model) = (Mind::new().configured(LAX), desk(1));
    let server = mind.with(&model).serve();
    import(&mind, &LABELS);
    let mut responses = send(&mind, &server, tickets(300..390));
    assert_has(text(&imported(&mind)[0]["needs"]), "has failed its trial");
    responses.extend(send(&mind, &server, tickets(390..410)));
    assert!((300..).zip(&responses).all(|(number, own)| own.content() == QUEUES[(number + 1) % 3].0));
    assert!(local(&responses) >= 10, "{:#?}", mind.methods());
    assert_has(&server.get("/v1/mind/notifications").body, "failed its trial");
    drop(server);
    mind.replays();
}

#[test]
fn a_method_that_is_learned_here_from_more_examples_takes_its_place() {
    let source = Mind::new().configured(LAX).under(ROUTE);
    source.teach(&messages(0..45));
    let (mind, model, file) = (Mind::new().configured(LAX), desk(0), exported(&source));
    let server = mind.with(&model).serve();
    // In this mode all requests go to the model, and are examples.
    let context = text(&import(&mind, &file)["context"]).to_owned();
    mind.json(&["context", "mode", &context, "shadow"]);
    send(&mind, &server, tickets(300..350));
    assert_eq!([&imported(&mind)[0]["stage"], &imported(&mind)[0]["imitates"]], ["active", "scripted"]);
    send(&mind, &server, tickets(350..400));
    mind.json(&["context", "mode", &context, "auto"]);
    assert_eq!((imported(&mind).len(), &mind.method()["stage"]), (0, &json!("active")));
    assert_eq!(import(&mind, &file)["known"], 1);
}

#[test]
fn taught_code_is_tried_on_the_model_and_only_the_chosen_methods_go() {
    let cost = |count: usize| row(format!("What do {count} prints of the large kind cost in the shop?"), 3 * count + 4);
    let weight = |count: usize| row(format!("Weight of {count} boxes"), 7 * count);
    let source = Mind::taught(&Vec::from_iter((2..16).flat_map(|count| [cost(count * 7), weight(count)])));
    let method = source.methods().into_iter().find(|own| text(&own["wordings"][0]).contains("prints")).unwrap();
    let file = source.run(&["context", "export", text(&method["context"]), "--methods", text(&method["id"])]).success();
    assert!(!file.contains("boxes"));

    for (fee, answers) in [(4, true), (5, false)] {
        let model = Model::new(move |prompt| {
            say(prompt.last().split(' ').find_map(|word| word.parse::<usize>().ok()).map_or(0, |count| 3 * count + fee))
        });
        let mind = Mind::new().configured("[learning]\nask_again = false\n");
        let server = mind.with(&model).serve();
        assert_eq!(items(&import(&mind, &file)["methods"]).len(), 1);
        assert_eq!(import(&mind, &file)["known"], 1);
        server.post(CHAT, &with(chat("Good morning."), json!({"user": "ada"}))).json();
        server.post("/v1/forget", &json!({"user": "ada"})).json();
        assert_eq!(mind.methods().len(), 1);
        let ask = |counts: Range<usize>| send(&mind, &server, counts.map(|count| chat(&cost(count).0)));
        assert_eq!(local(&ask(20..49)) + local(&ask(49..50)), 0);
        let responses = ask(50..62);
        assert!((50..).zip(&responses).all(|(count, own)| own.content() == (3 * count + fee).to_string()));
        assert_eq!(local(&responses) >= 6, answers, "{:#?}", mind.methods());
    }
}

#[test]
fn a_file_for_another_model_is_refused_unless_the_owner_names_the_one_to_try_it_on() {
    let mind = Mind::new().configured("[backend]\nmodel = 'larger'").with(&desk(0));
    let file = mind.write("labels.json", &*LABELS);
    mind.run(&["context", "import", file]).fails_with("imitate the model scripted, and requests here go to larger");
    assert_eq!(mind.json(&["context", "import", file, "--for-model", "larger"])["methods"][0]["imitates"], "larger");
    assert_eq!(mind.json(&["forget", "billing", "--all"])["methods"], 1);
    assert!(mind.methods().is_empty());
}
