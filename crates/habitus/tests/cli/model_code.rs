//! The model as a second source: its code, its advice and its spot checks.

use crate::harness::{Mind, assert_has, assert_lacks, items, row, text};
use crate::model::{Model, Prompt, Reply, say};
use crate::rules::{COUNTS, HAILSTONE_CODE, hailstone_steps, hailstones, tickets};
use serde_json::json;

const UNSEEN: &str = "How many hailstone steps does 31 take?";

fn writing(code: &'static str) -> Model {
    Model::new(move |_| say(format!("Here it is:\n```python\n{code}\nprint(solve(6))\n```\nIt counts the steps.")))
}

fn proposed_and_passed(mind: &Mind) -> (u64, u64) {
    let record = &mind.status()["model_code"][0];
    (record["proposed"].as_u64().unwrap(), record["passed"].as_u64().unwrap())
}

#[test]
fn the_model_is_not_asked_where_search_succeeds() {
    let model = Model::saying("def solve(n): return 0");
    Mind::new().with(&model).teach(&tickets(&COUNTS[..10]));
    assert_eq!(model.calls(), 0);
}

#[test]
fn code_that_passes_the_examples_becomes_a_method() {
    let (mind, model) = (Mind::taught(&hailstones()), writing(HAILSTONE_CODE));
    mind.declines(&[UNSEEN]);
    mind.with(&model).json(&["dream"]);
    assert!(model.prompts().iter().any(Prompt::asks_for_code));
    assert_has(text(&mind.method()["origin"]), "written by");
    assert_eq!(proposed_and_passed(&mind), (1, 1));
    mind.answers(&[(UNSEEN, "106")]);

    // Learning again, with no model, keeps it.
    mind.teach(&[row("How many hailstone steps does 9 take?", 19)]);
    assert_eq!(mind.method()["verified"], 13);
    mind.answers(&[(UNSEEN, "106")]);
}

#[test]
fn code_that_only_repeats_the_examples_it_was_shown_fails() {
    let (mind, model) = (Mind::new(), writing("def solve(n):\n    return {6: 8, 7: 16, 27: 111, 12: 9}.get(n, 20)"));
    mind.with(&model).teach(&hailstones());
    assert_lacks(model.last_prompt().last(), "solve(97)");
    assert_eq!((proposed_and_passed(&mind), mind.methods().len()), ((1, 0), 0));
    mind.declines(&[UNSEEN]);
}

#[test]
fn code_that_never_ends_is_a_recorded_failure() {
    let mind = Mind::new();
    mind.with(&writing("def solve(n):\n    while True:\n        n += 1")).teach(&hailstones());
    assert_eq!(proposed_and_passed(&mind), (1, 0));
    assert_has(&mind.run(&["status"]).success(), "ran for too long");
}

#[test]
fn a_model_that_cannot_write_code_stops_being_asked() {
    let jobs = ["hailstone", "juggler", "zigzag", "ladder", "spiral", "comet", "domino"];
    let rows = jobs.iter().zip(0..).flat_map(|(job, shift)| {
        let one = move |n: &i64| row(format!("Count the {job} moves for {n}"), hailstone_steps(n + shift));
        COUNTS[..10].iter().map(one)
    });
    let (mind, model) = (Mind::taught(&rows.collect::<Vec<_>>()), Model::saying("I would rather not."));
    let asked_for_code = || model.prompts().iter().filter(|prompt| prompt.asks_for_code()).count();
    for _ in 0..4 {
        mind.with(&model).json(&["dream"]);
    }
    // Two tries at each of the seven would be 14.
    assert_eq!((asked_for_code(), proposed_and_passed(&mind)), (12, (12, 0)));
    assert_has(&mind.run(&["status"]).success(), "no longer asked");

    // Each model has its own record.
    mind.with_model_flags(&["--backend", &model.url, "--model", "better"]).json(&["dream"]);
    assert!(asked_for_code() > 12);
}

#[test]
fn teaching_succeeds_though_the_backend_fails() {
    let mind = Mind::new();
    let report = mind.with(&Model::new(|_| Reply::Error(503))).teach(&hailstones());
    assert_has(text(&report["unlearned"][0]["need"]), "no rule found");
    assert_eq!((&mind.status()["examples"], &mind.status()["model_code"]), (&json!(12), &json!([])));
}

#[test]
fn only_steps_that_end_in_the_verified_answer_become_advice() {
    let model = Model::new(|prompt| match prompt.last() {
        request if request.starts_with("How many hailstone steps does 6 ") => say("Guess wildly. The answer is 99."),
        request if request.starts_with("How many hailstone steps does 7 ") => say("Halve or triple. The answer is 16."),
        _ => say("I do not know."),
    });
    let mind = Mind::taught(&hailstones()).with(&model);
    mind.write("config.toml", crate::harness::ALL_HELP);
    assert_eq!(mind.json(&["dream"])["advice"], 0);
    assert_eq!(mind.json(&["dream"])["advice"], 1);
    assert_eq!(mind.ask(UNSEEN)["path"], "guided");
    assert_has(model.last_prompt().last(), "Halve or triple.");
    assert_lacks(&model.last_prompt().whole(), "Guess wildly");
}

#[test]
fn a_spot_check_hides_the_method_and_its_dissent_does_not_suspend() {
    let (mind, model) = (Mind::taught(&tickets(&[&COUNTS[..], &[70]].concat())), Model::saying("$1"));
    // One in ten unusual requests is drawn, so the chance of none among these is under 1 in 10^9.
    let rows = tickets(&(71..271).collect::<Vec<_>>());
    mind.with(&model).answers(&rows);
    assert_eq!(model.calls(), 0);

    let dream = mind.with(&model).json(&["dream"]);
    assert!(dream["spot_checks"].as_u64() > Some(0) && dream["dissents"] == dream["spot_checks"], "{dream}");
    let prompt = model.last_prompt();
    let (_, right) = rows.iter().find(|(request, _)| prompt.turns() == [("user", request.as_str())]).unwrap();
    let method = mind.method();
    assert_eq!((text(&method["stage"]), &mind.status()["spot_check_dissents"]), ("active", &dream["dissents"]));
    mind.answers(&[(prompt.last(), right)]);

    let dissents = items(&method["spot_checks"]["dissents"]);
    mind.confirm(&json!({"id": dissents[0].to_string().trim_matches('"')}));
    assert_eq!(mind.status()["spot_check_dissents"], dissents.len() - 1);
    mind.replays();
}
