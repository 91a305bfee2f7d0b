use super::*;
use crate::harness::{assert_has, assert_lacks, items, row, text};

#[test]
fn a_conflict_in_other_words_is_named_with_a_cause_and_one_question() {
    let model = thinker(json!({}));
    let mind = with_a_conflict().with(&model);
    let answer = mind.ask(WHY);
    assert_eq!(
        answer["answer"],
        "Two reports disagree: “Boiler pressure is 0.4 bar” (sensor, 4 Mar 08:00) and “The gauge on the boiler reads a \
         healthy 1.6 bar” (Tom, 4 Mar 08:05).\n\nA possible cause: Low pressure makes the boiler lock out.\n\n\
         Which of the two reports is right?"
    );
    assert_has(model.last_prompt().last(), "Suspect: \"Boiler pressure is 0.4 bar\"");
    assert_lacks(model.last_prompt().last(), "piano");
    let step = mind.expansion_of(&answer);
    let persisted = json!({"contradictions": 1, "hypotheses": 1, "agenda_items": 2, "questions": 0, "mind_cells": 0});
    assert_eq!([&step["persisted"], &step["trigger_reasons"]], [&persisted, &json!(["hard_request"])]);
    assert_eq!([&step["enabled"], &step["should_run"], &step["llm_used"]], [true; 3]);
    assert_eq!(
        [&step["skipped_reason"], &step["validation_errors"], &answer["model_calls"]],
        [&json!(null), &json!([]), &json!(1)]
    );
    assert!(step["model"].is_string() && text(&step["result_summary"]).contains("contradictions: 1"), "{step:#}");
    assert!(jsonschema::is_valid(&mind.json(&["expansion", "schema"]), &step["result"]), "{step:#}");
    assert_eq!(step["result"]["contradictions"][0]["cites"], json!([{"belief": 4}, {"belief": 5}]));
    mind.replays();
}

#[test]
fn changes_other_things_and_agreement_are_no_conflict() {
    let model = thinker(json!({}));
    let pairs = [
        ("03T08:00", "The boiler pressure is 0.4 bar", "The gauge on the boiler reads 1.6 bar"),
        ("04T08:00", "The boiler pressure is 1.5 bar", "The gauge on the boiler reads 1.6 bar"),
        ("04T08:00", "The upstairs heating valve is open", "The downstairs heating valve is closed"),
        ("04T08:00", "The heating pump is off", "Restarted it, the heating pump is running again"),
        ("04T08:00", "Serviced the boiler and the heating", "No faults on the boiler or the heating"),
        ("04T08:00", "The heating oil tank is 88% used", "The heating oil tank is 12% free"),
        ("04T08:00", "The heating water is at 15 °C", "My probe has the heating water at 59 °F"),
        ("04T08:00", "The heating outage began at 06:15", "The heating outage ended at 07:45"),
        ("04T08:00", "Is the heating pump on?", "The heating pump is off"),
        ("04T08:00", "The heating test failed", "The heating test passed on the second try"),
        ("04T08:00", "Heating zone 1 has 4 radiators", "Heating zone 2 has 7 radiators"),
    ];
    for (time, earlier, later) in pairs {
        let mind = told(&[TROUBLE, (time, "Ann", earlier), ("04T08:05", "Tom", later)]).with(&model);
        let step = mind.expansion_of(&mind.ask(WHY));
        assert_has(text(&step["notes"]), later);
        assert_eq!(step["result"]["contradictions"], json!([]), "{later}");
    }
}

#[test]
fn a_conflict_is_kept_only_if_neither_report_has_a_word_that_may_reconcile_them() {
    let model = thinker(json!({}));
    let pairs = [
        ("Invoice 778 for the heating totals 940 euros", "Heating invoice 778 came to 490 euros", 1),
        ("The heating's oil line is 2,400 mm long", "I measured the oil line for the heating: 3.1 m", 1),
        ("The heating's frost-guard mode is enabled", "Frost-guard mode is disabled on the heating", 1),
        ("The heating valve cost the landlord 40 euros", "The heating repair cost the tenant 300 euros", 0),
    ];
    for (earlier, later, kept) in pairs {
        let mind = told(&[TROUBLE, ("04T08:00", "Ann", earlier), ("04T08:05", "Tom", later)]).with(&model);
        let step = mind.expansion_of(&mind.ask(WHY));
        assert_eq!(step["persisted"]["contradictions"], kept, "{later}: {step:#}");
    }
}

#[test]
fn a_deed_in_a_log_is_set_against_a_later_denial() {
    let deed = ("02T08:00", "supplier", "Heating oil delivered to the tank");
    let denial = ("04T08:05", "Tom", "Nothing has gone into the heating oil tank since January");
    let answer = told(&[TROUBLE, deed, denial]).with(&thinker(json!({}))).ask(WHY);
    assert_has(text(&answer["answer"]), "disagree: “Heating oil delivered to the tank”");
}

#[test]
fn each_kind_of_gap_is_found() {
    let readings =
        ["02T19:00", "02T20:00", "02T21:00", "02T22:00"].map(|time| (time, "gauge", "Boiler pressure is 1.3 bar"));
    let plan = ("03T09:00", "Tom", "I plan to top up the heating water tomorrow");
    let gaps = [
        (with_a_gap(), "Something is not known: “Nobody has checked"),
        (told(&[RULE, TROUBLE]), "no recent report to hold against “The boiler locks out"),
        (told(&[plan, TROUBLE]), "no confirmation of “I plan to top up"),
        (told(&[&[RULE][..], &readings, &[TROUBLE]].concat()), "no reading since “Boiler pressure is 1.3 bar”"),
    ];
    for (mind, gap) in gaps {
        let answer = mind.with(&thinker(json!({}))).ask(WHY);
        assert_has(text(&answer["answer"]), gap);
        assert!(text(&answer["answer"]).ends_with("What does the pressure gauge read?"), "{answer}");
    }
}

#[test]
fn what_came_with_the_trouble_is_the_suspect_until_the_owner_clears_it() {
    let mind = told(&[
        ("02T09:00", "", "The wifi router's firmware is up to date."),
        ("02T12:31", "plug", "Microwave on for 4 minutes"),
        ("02T12:32", "router", "Wifi clients dropped"),
        ("03T16:00", "reception", "A courier collected two parcels"),
    ])
    .with(&thinker(json!({"how": "It jams the band."})));
    let ask = || mind.ask("Why does the wifi keep dropping?");
    assert_has(text(&ask()["answer"]), "A possible cause is “Microwave on for 4 minutes” (plug, 2 Mar 12:31). It jams");
    let again = mind.expansion_of(&ask());
    assert_eq!(
        [&again["result"]["hypotheses"][0]["novelty"], &again["persisted"]["hypotheses"]],
        [&json!(0.0), &json!(0)]
    );
    mind.json(&["question", "answer", text(&mind.item("hypothesis_seed")["id"]), "no"]);
    assert_lacks(text(&mind.ask_with(&["--think", "Why does the wifi keep dropping?"])["answer"]), "Microwave");
}

#[test]
fn a_guess_that_cites_nothing_real_is_dropped_and_its_own_confidence_is_not_trusted() {
    let mind = told(&[("02T18:00", "", "The heating has five radiators.")]);
    for (notes, dropped) in [(json!([]), 1), (json!([1, 7]), 1), (json!([-1]), 1), (json!([1]), 0)] {
        let mind = mind.with(&thinker(json!({"notes": notes})));
        let step = mind.expansion_of(&mind.ask_with(&["--think", WHY]));
        assert_eq!((&step["dropped"], items(&step["result"]["hypotheses"]).len()), (&json!(dropped), 1 - dropped));
        assert_eq!(step["persisted"]["hypotheses"], 0, "{step:#}");
    }
}

#[test]
fn a_design_is_answered_by_the_model_with_the_synthesis_and_all_steps_share_a_prefix() {
    let model = thinker(json!({"question": "How many nights are there?"}));
    let mind = told(&[("02T18:00", "", "Our nurses dislike night duty on the rota.")]).with(&model);
    let run = mind.run(&["ask", "Design a fair rota for four nurses."]);
    assert_has(&run.stderr, "[thinking further: looking at it from other sides]");
    assert_eq!(run.success().trim(), DIRECT);
    let prompts = model.prompts();
    let (answer, steps) = prompts.split_last().unwrap();
    assert_eq!(
        steps.iter().map(Prompt::fields).collect::<Vec<_>>(),
        [&["goal"][..], &["first", "second"], &["question"]]
    );
    let start = |prompt: &Prompt| prompt.whole().split_once("four nurses.").unwrap().0.to_owned();
    assert!(steps.iter().all(|step| start(step) == start(&steps[0]) && start(step).contains("night duty")));
    assert_has(answer.last(), "- \"Pair people up.\"\n- \"Still open: How many nights are there?\"");
    assert_eq!(mind.json(&["question", "list"]), json!([]));
}

#[test]
fn leaps_need_their_level_and_the_codes_approval_and_stay_internal() {
    let mind = told(&[("02T18:00", "", "On the nurses' rota, tired leaders make mistakes.")]);
    mind.teach(&[row("Why do geese fly in a wedge?", "To save effort."), row("Who is on the nurses' rota?", "Ann.")]);
    let ask = |settings: &str, changes: Value| {
        let model = thinker(changes);
        let mind = mind.with(&model).configured(&format!("[expansion]\n{settings}"));
        let step = mind.expansion_of(&mind.ask_with(&["--think", "Design a fair rota for four nurses."]));
        assert_lacks(model.last_prompt().last(), "Like geese");
        let found = |name: &str| items(&step["result"][name]).len();
        (found("analogies"), found("bisociations"), step["persisted"]["mind_cells"].as_u64().unwrap())
    };
    assert_eq!(ask("", json!({})), (0, 0, 0));
    assert_eq!(ask("level = 8", json!({})), (1, 0, 1));
    assert_eq!(ask("level = 9", json!({"risk": 6})), (0, 0, 0));
    assert_eq!(ask("level = 9", json!({"idea": "Bananas are yellow and grow in warm places."})), (0, 0, 0));
    assert_eq!(mind.json(&["action", "list", "--all"]), json!([]));
    assert_eq!(ask("level = 9\ndraft_notes = true", json!({})), (1, 1, 1));
    assert_has(&mind.texts(&["action", "list", "--all"])[0], "Draft: Like geese");
}

#[test]
fn a_fact_is_not_quoted_without_the_one_that_it_is_linked_to() {
    let model = thinker(json!({}));
    let (earlier, later) = ("The boiler pressure limit is 1 bar.", "The boiler pressure limit is 2 bar.");
    let unknown = ("03T09:00", "Tom", "Nobody has checked the boiler pressure since we moved in");
    let mind = told(&[("01T18:00", "", earlier), ("02T18:00", "", later), unknown, TROUBLE]).with(&model);
    let answer = mind.ask(WHY);
    assert_has(text(&mind.expansion_of(&answer)["notes"]), "(a later note may change this)");
    assert_has(
        text(&answer["answer"]),
        "oldest first: “The boiler pressure limit is 1 bar” (you, 1 Mar 18:00), “The boiler pressure limit is 2 bar” (you, 2 Mar",
    );
}
