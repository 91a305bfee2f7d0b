use super::*;
use crate::harness::{assert_has, text};

fn skipped(mind: &Mind, args: &[&str]) -> Value {
    mind.expansion_of(&mind.ask_with(args))["skipped_reason"].clone()
}

#[test]
fn the_flags_and_the_configuration_override_the_decision() {
    let model = thinker(json!({}));
    let mind = with_a_conflict().with(&model);
    assert_eq!(skipped(&mind, &["What is the boiler pressure?"]), "simple_request");
    assert_eq!(skipped(&mind, &["--no-think", WHY]), "disabled");
    assert_eq!(skipped(&mind.with_model_flags(&["--no-model"]), &[WHY]), "no_model");
    let mind = mind.configured("[expansion]\nin_ask = false");
    assert_eq!((skipped(&mind, &[WHY]), model.calls()), (json!("disabled"), 3));
    assert_eq!(skipped(&mind, &["--think", "What is the boiler pressure?"]), Value::Null);
    assert_eq!(mind.json(&["expansion", "decide", WHY])["reasons"], json!(["hard_request"]));
    mind.configured("[expansion]\nlevel = 11").run(&["status"]).fails_with("`level` must be from 1 to 10");
}

#[test]
fn what_is_recalled_triggers_an_open_request() {
    let reasons = |mind: Mind| {
        let mind = mind.with(&thinker(json!({})));
        mind.expansion_of(&mind.ask("Tell me about the boiler."))["trigger_reasons"].clone()
    };
    assert_eq!(reasons(told(&[RULE])), json!([]));
    assert_eq!(reasons(told(&[("04T09:00", "sensor", "Boiler alarm")])), json!(["high_salience"]));
    assert_eq!(reasons(told(&[("03T09:00", "sensor", "Boiler alarm")])), json!([]));
    let sides = [("04T08:00", "sensor", "The boiler is off"), ("04T08:05", "Tom", "The boiler is on")];
    assert_eq!(reasons(told(&sides)), json!(["conflict", "open_questions"]));
    let mind = told(&[RULE]);
    mind.json(&["goal", "add", "Replace the boiler"]);
    mind.at("2026-03-09T09:00").json(&["goal", "list"]);
    assert_eq!(reasons(mind.at("2026-03-09T09:00")), json!(["health"]));
}

#[test]
fn a_timeout_or_invalid_output_gives_the_direct_answer_and_the_trace_says_why() {
    type Fault = fn() -> Reply;
    let faults: [(Fault, &str); 5] = [
        (|| say("The pump, I think."), "reply for \"hypotheses\" does not fit its schema"),
        (|| say(r#"{"how": 7}"#), "has no `how`"),
        (|| Reply::Cut("{\"how"), "cut off"),
        (|| Reply::Error(500), "answered 500"),
        (|| Reply::Silent(std::sync::mpsc::channel().0), "timed out after 3 s"),
    ];
    let mind = with_a_conflict().configured("[expansion]\nmax_seconds = 3");
    for (fault, why) in faults {
        let model = Model::new(move |prompt| if prompt.fields().is_empty() { say(DIRECT) } else { fault() });
        let answer = mind.with(&model).ask_with(&["--think", WHY]);
        let step = mind.expansion_of(&answer);
        assert_has(text(&step["validation_errors"][0]), why);
        assert_eq!(
            [&answer["answer"], &step["result"], &step["persisted"]["agenda_items"]],
            [&json!(DIRECT), &json!(null), &json!(0)]
        );
        assert_has(model.last_prompt().last(), "under 1 bar");
    }
    let working = mind.with(&thinker(json!({})));
    assert_eq!(skipped(&working, &[WHY]), "nothing_material_lately");
    assert_eq!(skipped(&working.at("2026-03-05T10:00"), &[WHY]), Value::Null);
    mind.replays();
}

#[test]
fn a_run_keeps_to_its_calls_and_tokens_and_an_hour_to_its_runs() {
    const DESIGN: &str = "Design a fair rota for four nurses.";
    for (budget, calls) in [("max_calls = 2", 2), ("max_tokens = 145", 1), ("level = 1", 0)] {
        let mind = Mind::new().with(&thinker(json!({}))).configured(&format!("[expansion]\n{budget}"));
        let answer = mind.ask(DESIGN);
        let step = mind.expansion_of(&answer);
        assert_eq!([&step["model_calls"], &answer["model_calls"]], [calls, calls + 1], "{budget}");
        assert_eq!(step["strategies_used"].as_array().unwrap().last().unwrap(), "synthesis");
    }
    let mind = Mind::new().at(NOW).with(&thinker(json!({}))).configured("[expansion]\nruns_per_hour = 1");
    assert_eq!([skipped(&mind, &[DESIGN]), skipped(&mind, &[WHY])], [json!(null), json!("budget_spent")]);
    assert_eq!(skipped(&mind.at("2026-03-04T10:31"), &[WHY]), Value::Null);
}

#[test]
fn a_third_run_on_the_same_records_waits_for_news() {
    let mind = with_a_gap().with(&thinker(json!({})));
    assert_eq!([(); 3].map(|()| skipped(&mind, &[WHY])), [json!(null), json!(null), json!("rumination")]);
    assert_eq!(mind.texts(&["question", "list"]).iter().filter(|own| own.contains("gauge read")).count(), 1);
    mind.observe("Ann", "The heating cut out again");
    assert_eq!(skipped(&mind, &[WHY]), Value::Null);
}

#[test]
fn the_embedded_model_gives_a_valid_result() {
    let mind = with_a_gap().with_model_flags(&["--model", "HuggingFaceTB/SmolLM2-135M-Instruct"]);
    let mind = mind.configured("[expansion]\nmax_seconds = 600");
    let step = mind.expansion_of(&mind.ask(WHY));
    assert_eq!([&step["validation_errors"], &step["model_calls"]], [&json!([]), &json!(2)], "{step:#}");
}
