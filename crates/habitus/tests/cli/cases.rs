//! Faults that users have met in semantic caches: a request gets the answer of one that only resembles it.

use crate::harness::{Mind, Row, assert_has, assert_lacks, row};
use crate::model::Model;
use crate::rules::{generated, km_to_miles};
use serde_json::json;

/// The request reaches the model, whose reply is the answer. Returns the whole prompt.
#[track_caller]
fn goes_to_the_model(mind: &Mind, request: &str, reply: &'static str) -> String {
    let model = Model::saying(reply);
    let answer = mind.with(&model).ask(request);
    assert_eq!((&answer["answer"], &answer["path"]), (&json!(reply), &json!("guided")));
    assert!(model.last_prompt().last().ends_with(request));
    model.last_prompt().whole()
}

#[test]
fn another_number_does_not_get_the_taught_answer() {
    let mind = Mind::taught(&[row("What is 15% of 240?", 36)]);
    mind.answers(&[("What is 15% of 240?", "36")]);
    mind.declines(&["What is 15% of 420?"]);
    let prompt = goes_to_the_model(&mind, "What is 15% of 420?", "63");
    assert_eq!(prompt, "user: What is 15% of 240?\nassistant: 36\nuser: What is 15% of 420?\n");
}

#[test]
fn another_number_is_computed_once_the_rule_is_learned() {
    let mut rows = generated(13, 1, |random| {
        let (percent, amount) = (5 * random.i64(1..19), 20 * random.i64(2..40));
        row(format!("What is {percent}% of {amount}?"), percent * amount / 100)
    });
    rows.push(row("What is 15% of 240?", 36));
    let model = Model::saying("36");
    Mind::taught(&rows).with(&model).answers(&[("What is 15% of 420?", "63")]);
    assert_eq!(model.calls(), 0);
}

#[test]
fn another_subject_in_the_same_sentence_is_not_reused() {
    // Even many cities on one river say nothing about the next city.
    let cities = "Vienna Budapest Belgrade Bratislava Linz Ulm Passau Regensburg Ruse Vidin Galati Ingolstadt";
    let rows: Vec<Row> =
        cities.split(' ').map(|city| row(format!("Which river runs through {city}?"), "Danube")).collect();
    for taught in [&rows[..1], &rows] {
        let mind = Mind::taught(taught);
        mind.declines(&["Which river runs through Warsaw?"]);
        goes_to_the_model(&mind, "Which river runs through Warsaw?", "Vistula");
    }
}

#[test]
fn a_negated_request_is_not_reused() {
    let mut rows = vec![row("Which of 4, 7, 10 are even?", "4, 10")];
    let mind = Mind::taught(&rows);
    mind.declines(&["Which of 4, 7, 10 are not even?"]);

    rows.extend(generated(15, 2, |random| {
        let mut numbers = vec![2 * random.i64(1..40), 2 * random.i64(1..40) + 1];
        numbers.extend((0..random.usize(1..4)).map(|_| random.i64(1..90)));
        random.shuffle(&mut numbers);
        let listed = |numbers: &[i64]| numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        let request = format!("Which of {} are even?", listed(&numbers));
        numbers.retain(|number| number % 2 == 0);
        row(request, listed(&numbers))
    }));
    mind.teach(&rows);
    mind.answers(&[("Which of 9, 12, 5, 8 are even?", "12, 8")]);
    mind.declines(&["Which of 4, 7, 10 are not even?", "Which of 4, 7, 10 are odd?"]);
    goes_to_the_model(&mind, "Which of 4, 7, 10 are not even?", "7");
}

#[test]
fn the_same_words_in_another_order_are_not_reused() {
    let mind = Mind::taught(&km_to_miles());
    mind.answers(&[("Change 10 km into miles", "6.21"), ("Change 20 km into miles", "12.43")]);
    mind.declines(&["Change 10 miles into km"]);
    goes_to_the_model(&mind, "Change 10 miles into km", "16.09");
}

#[test]
fn a_follow_up_is_not_matched_on_its_last_turn_alone() {
    let (mind, model) = (Mind::new(), Model::saying("Phobos"));
    let (moons, brass, other) =
        ("Name the larger of Mars's two moons", "Name one of the two metals in brass", "And the other one?");
    mind.teach(&[row(moons, "Phobos"), row(brass, "Copper")]);
    mind.ask(moons);
    mind.correct(&mind.with(&model).ask_with(&["-c", other]), "Deimos");

    mind.ask(moons);
    assert_eq!(mind.ask_with(&["-c", other])["answer"], "Deimos");
    mind.declines(&[other]);
    mind.ask(brass);
    assert_eq!(mind.ask_with(&["-c", other])["path"], "declined");

    let model = Model::saying("Zinc");
    mind.ask(brass);
    assert_eq!(mind.with(&model).ask_with(&["-c", other])["answer"], "Zinc");
    let prompt = model.last_prompt().whole();
    assert!(prompt.ends_with(&format!("user: {brass}\nassistant: Copper\nuser: {other}\n")), "{prompt}");
    assert_lacks(&prompt, "Deimos");
}

#[test]
fn an_answer_that_depends_on_the_clock_does_not_go_stale() {
    let (mind, request) = (Mind::new(), "Minutes left until 09:00?");
    let (earlier, later) = (mind.under("It is 08:10."), mind.under("It is 08:45."));
    earlier.teach(&[row(request, 50)]);
    earlier.answers(&[(request, "50")]);
    later.declines(&[request]);
    assert_eq!(goes_to_the_model(&later, request, "15"), format!("system: It is 08:45.\nuser: {request}\n"));
}

#[test]
fn a_rule_taught_at_one_time_of_day_is_not_applied_at_another() {
    let mind = Mind::new();
    let one = |minutes: i64| row(format!("Minutes left until {:02}:{:02}?", minutes / 60, minutes % 60), minutes - 490);
    mind.under("It is 08:10.").teach(&[540, 555, 612, 700, 525, 845, 590, 633, 777, 508, 901, 664].map(one));
    mind.under("It is 08:45.")
        .is_never_wrong(&[("Minutes left until 09:00?", "15"), ("Minutes left until 10:00?", "75")]);
}

#[test]
fn an_answer_is_not_shared_across_system_prompts() {
    let mind = Mind::new();
    let (italian, german) = (mind.under("Translate to Italian"), mind.under("Translate to German"));
    italian.teach(&[row("bread", "pane")]);
    italian.answers(&[("bread", "pane")]);
    german.declines(&["bread"]);
    mind.declines(&["bread"]);
    assert_eq!(goes_to_the_model(&german, "bread", "Brot"), "system: Translate to German\nuser: bread\n");
    assert_has(&goes_to_the_model(&italian, "fresh bread", "pane fresco"), "Italian\nuser: bread\nassistant: pane\n");
}
