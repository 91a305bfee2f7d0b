//! Confirmations, corrections, and rules that change.

use crate::harness::{Mind, assert_has, assert_lacks, row, text};
use crate::model::Model;
use crate::rules::{COUNTS, tickets, tickets_at};

const CAPITAL: &str = "What is the capital of Australia?";
const UNSEEN: &str = "What do 14 tickets cost?";

#[test]
fn a_confirmed_answer_is_reused_without_the_model() {
    let model = Model::saying("Canberra");
    let mind = Mind::new().with(&model);
    mind.confirm(&mind.ask(CAPITAL));
    mind.answers(&[(CAPITAL, "Canberra")]);
    assert_eq!(model.calls(), 1);
}

#[test]
fn a_correction_takes_the_place_of_the_answer() {
    let mind = Mind::new();
    let answer = mind.with(&Model::saying("Sydney")).ask(CAPITAL);
    mind.correct(&answer, "Canberra");
    mind.answers(&[(CAPITAL, "Canberra")]);
    assert_eq!(mind.steps(&answer, "quarantined")[0]["text"], "Sydney");
    assert_eq!(mind.steps(&answer, "corrected")[0]["text"], "Canberra");
}

#[test]
fn answers_given_to_declined_requests_add_up_to_a_method() {
    let mind = Mind::new();
    let rows = tickets(&COUNTS[..10]);
    let declined = mind.ask_all(&rows.iter().map(|(request, _)| request).collect::<Vec<_>>());
    for (answer, (_, right)) in declined.iter().zip(&rows) {
        mind.correct(answer, right);
    }
    mind.answers(&[(UNSEEN, "$241")]);
}

#[test]
fn a_rejected_taught_answer_stays_in_quarantine() {
    let rows = [row(CAPITAL, "Sydney")];
    let mind = Mind::taught(&rows);
    mind.reject(&mind.ask(CAPITAL));
    mind.teach(&rows);
    assert_has(text(&mind.ask(CAPITAL)["reason"]), "marked wrong");
    let status = mind.status();
    assert_eq!((status["examples"].as_u64(), status["quarantined"].as_u64()), (Some(0), Some(1)));

    let model = Model::saying("Canberra");
    mind.with(&model).ask(CAPITAL);
    assert_has(model.last_prompt().last(), "\"Sydney\" was a wrong answer");
    assert_lacks(&model.last_prompt().whole(), "assistant: Sydney");
}

#[test]
fn a_correction_suspends_the_method_at_once() {
    let mind = Mind::taught(&tickets(&COUNTS));
    mind.correct(&mind.ask(UNSEEN), "$269");
    mind.json(&["dream"]);
    assert_eq!(mind.method()["stage"], "suspended");
    assert_has(text(&mind.ask("What do 16 tickets cost?")["reason"]), "suspended");
    mind.answers(&[(UNSEEN, "$269")]);
}

#[test]
fn a_rejection_without_an_answer_suspends_the_method_too() {
    let mind = Mind::taught(&tickets(&COUNTS));
    mind.reject(&mind.ask(UNSEEN));
    assert_eq!(mind.method()["stage"], "suspended");
    mind.declines(&[UNSEEN, "What do 16 tickets cost?"]);
}

#[test]
fn a_rule_is_relearned_after_a_price_rises() {
    let (old, new) = COUNTS.split_at(10);
    let mind = Mind::taught(&tickets(old));
    mind.correct(&mind.ask(UNSEEN), "$269");
    mind.teach(&tickets_at(19, new));
    assert_eq!(mind.method()["stage"], "active");
    mind.answers(&tickets_at(19, &[16, 30]));
    mind.answers(&tickets_at(19, old));

    // The old price list does not bring the old price back.
    mind.teach(&tickets(old));
    mind.answers(&tickets_at(19, &[16, old[0]]));
    mind.replays();
}

#[test]
fn a_new_price_list_alone_changes_the_rule() {
    let (old, new) = COUNTS.split_at(10);
    let mind = Mind::taught(&tickets(old));
    mind.teach(&tickets_at(19, &new[..3]));
    mind.declines(&[UNSEEN]);
    mind.teach(&tickets_at(19, &new[3..]));
    mind.answers(&tickets_at(19, &[14, old[0], old[9]]));
}

#[test]
fn approval_overrules_a_mistaken_correction() {
    let mind = Mind::taught(&tickets(&COUNTS));
    mind.correct(&mind.ask(UNSEEN), "$214");
    assert_eq!(mind.steer("approve"), "active");
    mind.json(&["dream"]);
    mind.answers(&tickets(&[16, 30, COUNTS[0]]));
    assert_eq!(mind.method()["verified"], 20);
}

#[test]
fn feedback_that_makes_no_sense_is_refused_and_changes_nothing() {
    let mind = Mind::taught(&[row(CAPITAL, "Canberra")]);
    let (answered, declined) = (mind.ask(CAPITAL), mind.ask(UNSEEN));
    let (answered, declined, before) = (text(&answered["id"]), text(&declined["id"]), mind.status());
    mind.run(&["feedback", "999", "--right"]).fails_with("no answered request 999");
    mind.run(&["feedback", declined, "--right"]).fails_with("was declined");
    mind.run(&["feedback", answered, "--wrong", "--answer", "Canberra"]).fails_with("use --right");
    mind.run(&["feedback", answered, "--wrong", "--answer", " "]).fails_with("empty");
    let misuses: [&[&str]; 4] =
        [&["abc", "--right"], &[answered], &[answered, "--right", "--wrong"], &[answered, "--right", "--answer", "x"]];
    for args in misuses {
        assert_eq!(mind.run(&[&["feedback"], args].concat()).code, Some(2), "{args:?}");
    }
    assert_eq!(mind.status(), before);
}

#[test]
fn an_unknown_id_is_named_in_the_error() {
    let mind = Mind::new();
    mind.run(&["trace", "999"]).fails_with("no request 999");
    for action in ["show", "approve", "disable", "edit", "export"] {
        mind.run(&["method", action, "999"]).fails_with("no method 999");
    }
    mind.run(&["method", "show", "nameless"]).fails_with("nameless");
}
