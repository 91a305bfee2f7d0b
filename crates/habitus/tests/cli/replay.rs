//! The log replays exactly, with no model, and any change to it is found.

use crate::harness::Mind;
use crate::model::{Model, Reply, say};
use crate::rules::{COUNTS, HAILSTONE_CODE, gcds, hailstones, tickets};

#[test]
fn every_kind_of_activity_replays_without_the_model() {
    let model = Model::new(|prompt| match prompt.offered_function() {
        Some(name) => say(format!("{name}(84, 126)")),
        None if prompt.shown_result().is_some() => say("42"),
        None if prompt.asks_for_code() => say(HAILSTONE_CODE),
        None if prompt.last().contains("months") => Reply::Cut("January,"),
        None if prompt.last().contains("fern") => Reply::Error(503),
        None => say("Sydney"),
    });
    let mind = Mind::new();
    mind.replays();
    let guided = mind.with(&model);
    guided.teach(&[gcds(), hailstones()].concat());
    mind.under("You sell tickets.").teach(&tickets(&COUNTS[..7]));
    let answers = guided.ask_all(&[
        "What is the GCD of 39 and 65?",
        "Find the GCD for 84 and 126",
        "How many hailstone steps does 31 take?",
        "What is the capital of Australia?",
        "List the twelve months",
    ]);
    guided.run(&["ask", "Steps to repot a fern?"]).fails_with("503");
    mind.ask("Colour of grass?");
    guided.ask_with(&["-c", "And of coal?"]);
    mind.confirm(&answers[1]);
    mind.correct(&answers[3], "Canberra");
    mind.reject(&answers[0]);
    mind.run(&["method", "export", "1", "--output", "method.json"]).success();
    for steering in [["approve", "3"], ["disable", "2"], ["import", "method.json"]] {
        mind.json(&[&["method"], &steering[..]].concat());
    }
    guided.json(&["dream"]);

    let calls = model.calls();
    mind.replays();
    guided.replays();
    assert_eq!(model.calls(), calls);
}

#[test]
fn a_long_log_replays_across_snapshots() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    mind.answers(&tickets(&(0..1_050).map(|at| 2 + at % 40).collect::<Vec<_>>()));
    mind.replays();
    mind.alter("UPDATE snapshots SET state = json_set(state, '$.cursor', 7) WHERE cycle = 1000");
    mind.run(&["replay"]).fails_with("cycle 1000");
}

#[test]
fn an_altered_log_fails_and_names_the_cycle() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let answers = mind.ask_all(&["What do 7 tickets cost?", "What do 14 tickets cost?", "What do 16 tickets cost?"]);
    let cycle = mind.steps(&answers[1], "answered")[0]["cycle"].as_u64().unwrap();
    let (this, its_event) =
        (format!("number = {cycle}"), format!("id = (SELECT cursor FROM cycles WHERE number = {cycle})"));
    let alterations = [
        (format!("UPDATE events SET body = json_set(body, '$.permits.model', json('true')) WHERE {its_event}"), cycle),
        (format!("PRAGMA foreign_keys = OFF; DELETE FROM events WHERE {its_event}"), cycle),
        (format!("UPDATE cycles SET inputs = json_replace(inputs, '$[#-1]', 0.987654) WHERE {this}"), cycle),
        (format!("UPDATE cycles SET inputs = json_insert(inputs, '$[#]', 1) WHERE {this}"), cycle),
        (format!("UPDATE cycles SET steps = replace(steps, 'procedure', 'guided') WHERE {this}"), cycle),
        (format!("UPDATE cycles SET at = at + 1 WHERE {this}"), cycle),
        (format!("UPDATE cycles SET rules = rules - 1 WHERE {this}"), cycle),
        ("UPDATE texts SET body = '$1' WHERE body = '$241'".to_owned(), cycle),
        (
            "UPDATE texts SET body = 'What do 41 tickets cost?' WHERE body = 'What do 14 tickets cost?'".to_owned(),
            cycle,
        ),
        (format!("DELETE FROM cycles WHERE {this}"), cycle),
        (format!("DELETE FROM cycles WHERE number > {cycle}"), cycle + 1),
    ];
    for (number, (sql, cycle)) in alterations.iter().enumerate() {
        let copy = mind.sibling(&format!("copy-{number}"));
        mind.alter(&format!("VACUUM INTO '{}'", copy.store_path().display()));
        copy.replays();
        copy.alter(sql);
        let run = copy.run(&["replay"]);
        assert!(run.code == Some(1) && run.stderr.contains(&format!("cycle {cycle} ")), "{sql}: {run:#?}");
    }
}
