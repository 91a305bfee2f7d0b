//! The seven phases of a dream.

use crate::harness::{Mind, Row, assert_has, items, row, text};
use crate::model::{Model, Reply};
use crate::rules::{COUNTS, HAILSTONE_CODE, hailstone_steps, hailstones, tickets};
use crate::server::harness::{PATIENCE, eventually};
use crate::spaces::organized;
use crate::topics::{ON_CYCLING, baking, cycling};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// One count from the report of a dream.
#[track_caller]
fn count(dream: &Value, change: &str) -> u64 {
    let mut phases = items(&dream["phases"]).iter();
    phases.find_map(|phase| phase["changes"][change].as_u64()).unwrap_or_else(|| panic!("no {change} in {dream}"))
}

fn with_hailstone_code() -> Mind {
    let mind = Mind::new();
    mind.with(&Model::saying(HAILSTONE_CODE)).teach(&hailstones());
    mind
}

#[test]
fn each_kind_of_dream_runs_its_own_phases_and_is_logged() {
    let mind = Mind::taught(&tickets(&COUNTS));
    for (kind, phases) in [("light", 0..=0), ("deep", 0..=5), ("creative", 6..=6), ("whole", 0..=6)] {
        let dream = mind.json(&["dream", kind]);
        let ran: Vec<u64> = items(&dream["phases"]).iter().map(|phase| phase["phase"].as_u64().unwrap()).collect();
        assert_eq!(ran, phases.collect::<Vec<_>>());
        let log = mind.json(&["dream", "--log"]);
        let last = items(&log).last().unwrap();
        assert_eq!([&last["kind"], &last["finished"], &last["phases"]], [&json!(kind), &json!(true), &dream["phases"]]);
    }
    assert_has(&mind.run(&["dream"]).success(), "methods passed: 1");
    mind.replays();
}

#[test]
fn pruning_leaves_three_examples_in_play_and_destroys_none() {
    let mind = Mind::taught(&[tickets(&COUNTS), cycling()].concat());
    assert_eq!(mind.status()["in_play"], 27);
    let method = mind.method();
    assert_eq!(count(&mind.json(&["dream", "deep"]), "examples_archived"), 17);
    let status = mind.status();
    assert_eq!([&status["in_play"], &status["archived"], &status["examples"]], [10, 17, 26]);
    assert_eq!(mind.method(), method);
    assert_eq!(mind.prompt_for("What do 2.5 tickets cost?").matches("assistant: $").count(), 3);

    // The archived cases still judge new code, and come back into play when their method stops.
    assert_eq!(mind.edit("def solve(n):\n    return 17 * n + 4\n")["stage"], "suspended");
    assert_eq!(mind.status()["archived"], 0);
    mind.answers(&tickets(&COUNTS));
}

#[test]
fn unverified_requests_go_after_a_month_unused_and_taught_ones_stay() {
    let mind = Mind::new().at("2030-01-01T12:00");
    mind.teach(&cycling());
    mind.ask("Who wrote Hamlet?");
    assert_eq!(count(&mind.at("2030-01-30T12:00").json(&["dream"]), "requests_dropped"), 0);
    assert_eq!(count(&mind.at("2030-02-01T12:00").json(&["dream"]), "requests_dropped"), 1);
    assert_eq!((mind.spaces().len(), &mind.space(&mind.space_of(ON_CYCLING))["members"]), (1, &json!(6)));
}

#[test]
fn a_method_that_is_mostly_wrong_is_demoted_even_if_approved() {
    let mind = Mind::taught(&tickets(&COUNTS));
    let answers =
        mind.ask_all(&[4, 7, 10, 13, 16, 19, 20, 22, 24, 26].map(|count| format!("What do {count} tickets cost?")));
    let demoted_after = |answers: &[Value]| {
        answers.iter().for_each(|answer| drop(mind.reject(answer)));
        mind.steer("approve");
        count(&mind.json(&["dream"]), "methods_demoted")
    };
    assert_eq!([demoted_after(&answers[..9]), demoted_after(&answers[9..])], [0, 1]);
    mind.declines(&["What do 14 tickets cost?"]);
    // The owner has the last word.
    assert_eq!(demoted_after(&[]), 0);
    mind.answers(&tickets(&[14]));
}

#[test]
fn code_that_has_broken_stops_answering() {
    let mind = with_hailstone_code();
    assert_eq!(count(&mind.json(&["dream"]), "methods_passed"), 1);
    mind.steer("approve");
    // As if a later sandbox had lost a function that the code needs.
    let db = rusqlite::Connection::open(mind.store_path()).unwrap();
    let which = "WHERE id IN (SELECT body FROM methods)";
    let body: String = db.query_row(&format!("SELECT body FROM texts {which}"), [], |row| row.get(0)).unwrap();
    let body = body.replace("while ", "while lost() and ");
    db.execute(&format!("UPDATE texts SET body = ?, hash = ? {which}"), (&body, &Sha256::digest(&body)[..16])).unwrap();
    let dream = mind.json(&["dream"]);
    assert_eq!([count(&dream, "methods_passed"), count(&dream, "methods_retired")], [0, 1], "{dream}");
    assert!(mind.methods().iter().all(|method| method["stage"] != "active"));
    mind.answers(&hailstones());
}

#[test]
fn a_method_that_has_earned_it_is_compiled() {
    let mind = Mind::taught(&tickets(&(2..130).collect::<Vec<_>>()));
    // As a release with a weaker compiler would have left it.
    mind.alter("UPDATE methods SET stage = 'active'");
    assert_eq!(count(&mind.json(&["dream", "deep"]), "methods_compiled"), 1);
    assert_eq!(mind.ask("What do 131 tickets cost?")["path"], "compiled");
}

#[test]
fn a_creative_dream_lends_code_to_a_job_that_it_fits_and_to_no_other() {
    let mind = with_hailstone_code().under("You mark homework.");
    let job = |wording: &str, extra: i64| -> Vec<Row> {
        let starts = [97, 27, 73, 54, 41, 19, 31, 871, 703, 62, 129, 313];
        starts.map(|n| row(wording.replace('#', &n.to_string()), hailstone_steps(n) as i64 + extra * (n % 7))).to_vec()
    };
    mind.teach(&[job("Collatz length of #", 0), job("Give the weight of parcel # please", 1)].concat());
    mind.declines(&["Collatz length of 327"]);
    let dream = mind.json(&["dream", "creative"]);
    assert_eq!([count(&dream, "methods_transferred"), count(&dream, "adaptations_asked")], [1, 0], "{dream}");
    mind.answers(&[row("Collatz length of 327", hailstone_steps(327))]);
    mind.declines(&["Give the weight of parcel 327 please"]);
}

#[test]
fn a_dream_holds_up_no_request_and_loses_nothing_when_it_is_killed() {
    let mind = Mind::taught(&[baking(), cycling(), tickets(&COUNTS)].concat());
    let (closed, has_closed) = std::sync::mpsc::channel();
    let model = Model::replying([Reply::Silent(closed)]);
    let mut dreaming = mind.with(&model).command(&["dream"]).spawn().unwrap();
    eventually("the dream asks for a name", || model.calls() == 1);
    mind.answers(&tickets(&[14]));
    mind.teach(&[row("Who wrote Hamlet?", "Shakespeare")]);
    dreaming.kill().unwrap();
    dreaming.wait().unwrap();
    has_closed.recv_timeout(PATIENCE).unwrap();

    assert_eq!(mind.json(&["dream", "--log"])[0]["finished"], false);
    assert_eq!(
        (&mind.status()["examples"], &mind.space(&mind.space_of(ON_CYCLING))["members"]),
        (&json!(38), &json!(6))
    );
    assert_eq!(count(&mind.json(&["dream"]), "examples_archived"), 17);
    assert_eq!(mind.status()["mode"], "awake");
    mind.replays();
}

#[test]
fn a_server_dreams_on_three_schedules() {
    let mind = organized().configured("[learning]\ndeep_dream_seconds = 1\ncreative_dream_seconds = 2");
    let (server, mut kinds) = (mind.with(&Model::saying("Who knows.")).serve(), std::collections::BTreeSet::new());
    let before = items(&server.get("/v1/mind/dreams").json()).len();
    eventually("a deep and a creative dream follow", || {
        let log = server.get("/v1/mind/dreams").json();
        kinds.extend(items(&log).iter().rev().skip(before).map(|dream| text(&dream["kind"]).to_owned()));
        kinds.contains("deep") && kinds.contains("creative")
    });
    let server = Mind::new().with(&Model::saying("Who knows.")).serve();
    server.ask(ON_CYCLING);
    eventually("a light dream places the request", || server.get("/v1/mind/spaces").json()["total"] == 1);
    assert_eq!(server.get("/v1/mind/dreams").json()[0]["kind"], "light");
}

#[test]
fn a_dream_learns_again_only_where_something_has_changed() {
    let mind = Mind::taught(&crate::rules::tickets(&crate::rules::COUNTS[..10]));
    // Learning would fill this cache again.
    mind.alter("DELETE FROM searches");
    let searches = || {
        let db = rusqlite::Connection::open(mind.store_path()).unwrap();
        db.query_row("SELECT count(*) FROM searches", [], |row| row.get::<_, i64>(0)).unwrap()
    };
    mind.json(&["dream"]);
    assert_eq!(searches(), 0);
    mind.alter("UPDATE contexts SET revision = revision + 1");
    mind.json(&["dream"]);
    assert!(searches() > 0);
}
