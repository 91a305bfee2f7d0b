//! Goals: deadlines, progress, blockers and stalls.

use crate::harness::{Mind, assert_has};
use serde_json::json;

#[test]
fn a_stall_notifies_once_and_again_only_after_new_progress_has_stopped() {
    let mind = Mind::new();
    let on = |day: u8| mind.at(&format!("2026-03-{day:02}T09:00"));
    on(1).json(&["goal", "add", "Paint the fence"]);
    on(2).json(&["goal", "block", "1", "No paint"]);
    assert_eq!([3, 4, 5, 9].map(|day| on(day).notices().len()), [0, 1, 1, 1]);
    assert_has(&on(9).notices()[0], "no progress for 3 days. Its blocker is “No paint”");
    assert_eq!(on(10).json(&["goal", "progress", "1", "40%"])["blocker"], json!(null));
    assert_eq!([12, 13, 20].map(|day| on(day).notices().len()), [1, 2, 2]);
    on(20).json(&["goal", "done", "1"]);
    on(20).run(&["goal", "progress", "1", "50"]).fails_with("is done or dropped");
    assert_eq!((on(30).notices().len(), on(30).json(&["goal", "list"])), (2, json!([])));
    mind.replays();
}

#[test]
fn a_deadline_is_told_when_near_and_when_past() {
    let mind = Mind::new().at("2026-03-02T09:00");
    assert_eq!(
        mind.json(&["goal", "add", "File the return", "--by", "Wednesday"])["deadline"],
        "2026-03-04T23:59:00+00:00"
    );
    mind.run(&["goal", "add", "Rest", "--by", "whenever"]).fails_with("“whenever” is no time");
    let times = ["03T09:00", "04T09:00", "04T10:00", "05T00:30", "06T09:00"];
    assert_eq!(times.map(|time| mind.at(&format!("2026-03-{time}")).notices().len()), [0, 1, 1, 2, 3]);
}

#[test]
fn observations_report_progress_blockers_and_an_end_and_gain_from_a_goals_priority() {
    let mind = Mind::new();
    mind.json(&["goal", "add", "Repair the boiler", "--priority", "high"]);
    assert_eq!(mind.observe("meter", "Boiler pressure is 1.2")["noticed"][0]["features"]["goal_relevance"], 0.5);
    assert_eq!(mind.observe("meter", "Tank pressure is 1.2")["noticed"], json!([]));
    mind.observe("plumber", "Boiler repair is 60% done");
    mind.observe("plumber", "Boiler repair is waiting for a valve");
    let goal = &mind.json(&["goal", "list"])[0];
    assert_eq!([&goal["percent"], &goal["blocker"]], [&json!(60), &json!("Boiler repair is waiting for a valve")]);
    mind.observe("plumber", "The boiler is repaired");
    mind.json(&["question", "answer", "1", "yes"]);
    assert_eq!(mind.json(&["goal", "list", "--all"])[0]["status"], "done");
}

#[test]
fn more_stalls_than_the_workspace_holds_are_all_told() {
    let mind = Mind::new();
    (0..9).for_each(|n| drop(mind.at("2026-03-01T09:00").json(&["goal", "add", &format!("Chore {n}")])));
    assert_eq!(mind.at("2026-03-09T09:00").notices().len(), 9);
}
