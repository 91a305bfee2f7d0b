use super::*;
use crate::harness::{assert_has, assert_lacks, items, text};

fn contested(mind: &Mind) -> usize {
    items(&mind.json(&["belief", "list"])).iter().filter(|own| own["status"] == "contested").count()
}

#[test]
fn every_way_to_settle_a_found_conflict_frees_both_sides() {
    let ways: [(&[&str], usize); 6] = [
        (&["question", "answer", "1", "Tom"], 1),
        (&["question", "answer", "1", "both"], 2),
        (&["question", "dismiss", "1"], 2),
        (&["belief", "reject", "5"], 1),
        (&["forget", "4"], 1),
        (&["observe", "--source", "sensor", "Boiler pressure is 1.6 bar"], 2),
    ];
    for (way, readings) in ways {
        let mind = with_a_conflict().with(&thinker(json!({})));
        mind.ask(WHY);
        assert_eq!((contested(&mind), &mind.item("contradiction")["id"]), (2, &json!("1")));
        mind.json(way);
        mind.ask(WHY);
        assert_eq!(contested(&mind), 0, "{way:?}");
        let is_a_reading = |own: &&String| own.contains("0.4 bar") || own.contains("1.6 bar");
        assert_eq!(
            mind.beliefs().iter().filter(|own| !own.contains("may lead")).filter(is_a_reading).count(),
            readings,
            "{way:?}"
        );
        assert_lacks(&mind.texts(&["question", "list"]).concat(), "Which is right?");
    }
}

#[test]
fn an_answer_fills_the_gap_and_only_a_confirmed_cause_is_recalled() {
    let mind = with_a_gap().with(&thinker(json!({})));
    mind.ask(WHY);
    let recalled = || mind.texts(&["recall", "low boiler pressure gauge"]).concat();
    assert_lacks(&recalled(), "Low pressure makes");
    mind.json(&["question", "answer", text(&mind.item("open_question")["id"]), "0.3 bar"]);
    mind.json(&["question", "answer", text(&mind.item("hypothesis_seed")["id"]), "yes"]);
    assert_has(&recalled(), "What does the pressure gauge read? 0.3 bar");
    assert_has(&recalled(), "Low pressure makes");
    mind.replays();
}

#[test]
fn reflection_thinks_an_item_over_once_and_does_not_feed_on_what_it_kept() {
    let model = thinker(json!({}));
    let reflect = |mind: &Mind| {
        mind.with(&model).json(&["mind", "reflect"]);
        mind.events("cognitive_expansion").pop().unwrap()
    };
    assert_eq!(reflect(&told(&[RULE]))["skipped_reason"], "low_signal");
    let mind = told(&[
        RULE,
        ("04T08:00", "sensor", "Boiler pressure is 0.4 bar"),
        ("04T08:05", "Tom", "Boiler pressure is 3 bar"),
    ]);
    let first = reflect(&mind);
    assert_eq!([&first["trigger_reasons"], &first["persisted"]["hypotheses"]], [&json!(["agenda_pick"]), &json!(1)]);
    let later = mind.at("2026-03-05T12:00");
    assert_eq!((&reflect(&later)["skipped_reason"], model.calls()), (&json!("rumination"), 1));
    later.observe("plumber", "The boiler loses pressure through its relief valve");
    assert_eq!(reflect(&later)["should_run"], true);
    assert_lacks(&model.last_prompt().whole(), ": \"Low pressure makes");
    assert_eq!(items(&mind.json(&["expansion", "list"])).len(), 2);
    mind.replays();
}

#[test]
fn a_tension_goes_on_the_agenda_and_leaves_the_self_model_alone() {
    let mind = Mind::new();
    for _ in 0..3 {
        mind.with(&Model::replying([])).run(&["ask", "Name a colour."]).fails_with("500");
    }
    let before = mind.json(&["mind", "show"])["self"].clone();
    let answer = mind.with(&thinker(json!({}))).ask("How reliable are you?");
    assert_has(text(&answer["answer"]), "3 of my latest 10 calls to the model failed.");
    assert_has(text(&mind.item("self_model_tension")["text"]), "calls to the model failed");
    let after = mind.json(&["mind", "show"])["self"].clone();
    assert!(before.is_object() && before["predictions_scored"] == after["predictions_scored"], "{before} {after}");
}

#[test]
fn forgetting_a_record_erases_all_that_was_thought_from_it() {
    let mind = told(&[RULE, ("03T09:00", "", "Nobody has checked the Quillwort boiler's pressure"), TROUBLE]);
    let mind = mind.with(&thinker(json!({"how": "Zanzibar may be low.", "question": "What is Zanzibar at?"})));
    let answer = mind.ask(WHY);
    assert_has(text(&answer["answer"]), "Zanzibar");
    mind.json(&["forget", "2"]);
    assert_eq!([mind.files_with("quillwort").len(), mind.files_with("zanzibar").len()], [0, 0]);
    assert_eq!([mind.json(&["question", "list"]), mind.json(&["expansion", "list"])], [json!([]), json!([])]);
    assert_eq!(mind.expansion_of(&answer)["result"], Value::Null);
    mind.json(&["replay"]);
}
