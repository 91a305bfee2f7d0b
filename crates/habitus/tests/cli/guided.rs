//! What the model is shown, and what becomes of its reply.

use crate::harness::{Mind, Run, assert_has, assert_lacks, items, row, text};
use crate::model::{Model, Reply, say};
use crate::rules::{COUNTS, gcds, tickets};
use serde_json::json;
use std::io::Read;

#[test]
fn with_nothing_to_add_the_request_goes_through_unchanged() {
    let (model, request) = (Model::saying("Cacti."), "What is the plural of  \"cactus\"?");
    for mind in [Mind::new(), Mind::taught(&tickets(&COUNTS[..10]))] {
        let answer = mind.with(&model).ask(request);
        assert_eq!((text(&answer["answer"]), text(&answer["path"])), ("Cacti.", "guided"));
        assert_eq!(model.last_prompt().turns(), [("user", request)]);
        assert_eq!(mind.steps(&answer, "recognition")[0]["result"], "novel");
    }
    assert_eq!(model.calls(), 2);
}

#[test]
fn working_memory_holds_three_examples_two_mistakes_and_one_method() {
    let children =
        COUNTS.map(|count| row(format!("What do {count} child tickets cost?"), format!("${}", 6 * count + 1)));
    let mind = Mind::taught(&[&tickets(&COUNTS)[..], &children].concat());
    mind.write("config.toml", crate::harness::ALL_HELP);
    assert_eq!(mind.methods().len(), 2);
    let model = Model::saying("$999");
    let guided = mind.with(&model);
    for answer in guided.ask_all(&[1.5, 2.5, 3.5, 4.5].map(|count| format!("What do {count} tickets cost?"))) {
        mind.reject(&answer);
    }

    let answer = guided.ask("What do 7.5 tickets cost?");
    let (prompt, memory) = (model.last_prompt(), &mind.steps(&answer, "working_memory")[0]);
    assert_eq!((items(&memory["examples"]).len(), items(&memory["mistakes"]).len()), (3, 2), "{memory}");
    assert!(memory["method"].is_string(), "{memory}");
    assert_eq!(prompt.turns().len(), 2 * 3 + 1);
    for example in items(&memory["examples"]) {
        assert_has(
            &prompt.whole(),
            &format!("user: {}\nassistant: {}\n", text(&example["input"]), text(&example["output"])),
        );
    }
    assert_eq!(prompt.last().matches("\"$999\" was a wrong answer").count(), 2);
    assert_eq!(prompt.last().matches("the answer is").count(), 1);
}

#[test]
fn examples_come_from_the_requests_own_space() {
    let (mind, model) = (Mind::taught(&[gcds(), tickets(&COUNTS)].concat()), Model::saying("3"));
    assert_eq!(mind.status()["spaces"], 2);
    mind.with(&model).ask("What is the GCD of 12, 18 and 27?");
    let prompt = model.last_prompt().whole();
    assert_eq!(prompt.matches("assistant: ").count(), 3, "{prompt}");
    assert_lacks(&prompt, "tickets");
}

#[test]
fn unconfirmed_prose_is_never_reused_or_shown_as_an_example() {
    let model = Model::replying([say("Cactuses."), say("Cacti.")]);
    let mind = Mind::new();
    mind.with(&model).ask("Plural of cactus?");
    mind.json(&["dream"]);
    mind.declines(&["Plural of cactus?"]);
    assert_eq!(mind.with(&model).ask("Plural of cactus?")["answer"], "Cacti.");
    assert_eq!(model.last_prompt().turns(), [("user", "Plural of cactus?")]);
}

#[test]
fn a_cut_reply_cannot_be_confirmed() {
    let (mind, model) = (Mind::new(), Model::replying([Reply::Cut("January, February,")]));
    let answer = mind.with(&model).ask_with(&["List the twelve months", "--max-tokens", "5"]);
    assert_eq!((&model.last_prompt().0["max_tokens"], &answer["cut"]), (&json!(5), &json!(true)));
    mind.run(&["feedback", text(&answer["id"]), "--right"]).fails_with("cut off");
    mind.declines(&["List the twelve months"]);
}

#[test]
fn a_backend_failure_is_an_error_and_a_retry_reaches_the_backend() {
    let model = Model::replying([Reply::Error(503), Reply::Unfinished("First, loosen the"), say("Loosen the roots.")]);
    let (mind, request) = (Mind::new().with(&model), "Steps to repot a fern?");
    mind.run(&["ask", request]).fails_with("503");
    mind.run(&["ask", request]).fails_with("without a finish reason");
    assert_eq!(mind.run(&["ask", request]).success(), "Loosen the roots.\n");
    let status = mind.status();
    assert_eq!((&status["requests"]["guided"], &status["examples"]), (&json!(1), &json!(0)));
}

#[test]
fn a_reply_streams_and_no_procedure_waits_behind_it() {
    let (go_on, signal) = std::sync::mpsc::channel();
    let model = Model::replying([Reply::Paused("Once upon", signal, " a time.")]);
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let mut child = mind.with(&model).command(&["ask", "Tell a story."]).spawn().unwrap();
    let mut opening = [0; "Once upon".len()];
    child.stdout.as_mut().unwrap().read_exact(&mut opening).unwrap();
    assert_eq!(&opening, b"Once upon");

    mind.answers(&tickets(&[14]));
    go_on.send(()).unwrap();
    assert_eq!(Run::from(child.wait_with_output().unwrap()).success(), " a time.\n");
    mind.replays();
}

#[test]
fn no_model_wins_over_a_backend() {
    let model = Model::saying("Cacti.");
    Mind::new().with_model_flags(&["--backend", &model.url, "--no-model"]).declines(&["Plural of cactus?"]);
    assert_eq!(model.calls(), 0);
}

#[test]
fn the_embedded_model_answers_and_its_answer_can_be_confirmed() {
    let (mind, request) = (Mind::new(), "What is the capital of France?");
    let embedded = mind.with_model_flags(&["--model", "HuggingFaceTB/SmolLM2-135M-Instruct"]);
    let answer = embedded.ask_with(&[request, "--max-tokens", "100"]);
    assert_has(text(&answer["answer"]), "Paris");
    assert_eq!((&answer["path"], &answer["model_calls"]), (&json!("guided"), &json!(1)));
    mind.confirm(&answer);
    mind.answers(&[(request, text(&answer["answer"]))]);
    mind.replays();
}
