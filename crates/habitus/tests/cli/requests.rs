//! The ways to put a request, and what scripts can rely on in the reply.

use crate::harness::{Mind, assert_has, row, text};
use crate::model::Model;
use crate::rules::{COUNTS, tickets};
use serde_json::{Value, json};

const LIMIT_BYTES: usize = 64 * 1024;

#[test]
fn only_the_answer_goes_to_standard_output() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let answered = mind.run(&["ask", "What do 14 tickets cost?"]);
    assert_has(&answered.stderr, "no model");
    assert_eq!(answered.success(), "$241\n");

    let declined = mind.run(&["ask", "Colour of grass?"]);
    assert_eq!((declined.code, declined.stdout.as_str()), (Some(3), ""));
    assert_has(&declined.stderr, "declined: no taught answer");
}

#[test]
fn a_json_answer_has_the_promised_fields_and_a_trace() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let answer = mind.ask("What do 14 tickets cost?");
    assert!(answer["micros"].is_u64() && answer["model_calls"] == 0, "{answer}");
    assert_eq!(mind.steps(&answer, "method_answered")[0]["method"], answer["method"]);
    assert_has(&mind.run(&["trace", text(&answer["id"])]).success(), "$241");
    assert!(mind.steps(&answer, "recognition").is_empty(), "a template needs no embedding");
}

#[test]
fn a_batch_keeps_its_order_and_never_reads_the_outputs() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let rows = "input,output\nWhat do 14 tickets cost?,$1\nColour of grass?,green\nWhat do 7 tickets cost?,\n";
    let lines = mind.run(&["ask", "--batch", mind.write("batch.csv", rows)]).success();
    let answers: Value =
        lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["answer"].take()).collect();
    assert_eq!(answers, json!(["$241", null, "$122"]));
    let status = mind.status();
    assert_eq!(status["examples"], 10);
    assert_eq!(status["requests"], json!({"total": 3, "compiled": 0, "procedure": 2, "guided": 0, "declined": 1}));
}

#[test]
fn a_request_comes_from_standard_input_alone_or_after_the_argument() {
    let mind = Mind::taught(&[row("Colour of grass?", "green"), row("Shout this:\nhello", "HELLO")]);
    assert_eq!(mind.pipe(&["ask"], "Colour of grass?\n").success(), "green\n");
    assert_eq!(mind.pipe(&["ask", "Shout this:", "-"], "hello\r\n").success(), "HELLO\n");
}

#[test]
fn a_conversation_continues_with_its_history() {
    let model = Model::saying("Hello, Ines.");
    let mind = Mind::new().with(&model);
    mind.run(&["ask", "-c", "And then?"]).fails_with("no conversation to continue");
    mind.under("Be brief.").ask("I am Ines.");
    mind.ask_with(&["-c", "Who am I?"]);
    let expected =
        [("system", "Be brief."), ("user", "I am Ines."), ("assistant", "Hello, Ines."), ("user", "Who am I?")];
    assert_eq!(model.last_prompt().turns(), expected);
}

#[test]
fn a_continued_chat_is_not_answered_by_a_method_that_never_saw_one() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    mind.ask("What do 7 tickets cost?");
    assert_eq!(mind.ask_with(&["-c", "What do 14 tickets cost?"])["path"], "declined");
}

#[test]
fn empty_and_oversized_requests_are_refused_before_the_model() {
    let model = Model::saying("Too late.");
    let mind = Mind::new().with(&model);
    let oversized = "x".repeat(LIMIT_BYTES + 1);
    mind.run(&["ask", " "]).fails_with("empty");
    mind.pipe(&["ask"], "\n").fails_with("empty");
    mind.run(&["ask", &oversized]).fails_with("limit");
    mind.pipe(&["ask"], &oversized).fails_with("limit");
    assert_eq!((model.calls(), mind.status()["cycles"].as_u64()), (0, Some(0)));
}

#[test]
fn the_longest_request_and_absurd_numbers_do_no_harm() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let (longest, digits) = ("1, ".repeat(LIMIT_BYTES / 3), "9".repeat(400));
    mind.declines(&[&longest, &"(".repeat(20_000), &format!("What do {digits} tickets cost?"), "\u{1b}[2J 🎟"]);
    mind.answers(&tickets(&[14]));
}

#[test]
fn long_repetitive_and_deeply_nested_requests_are_declined() {
    let sums =
        (1..13).map(|n| crate::harness::row(format!("Compute ({n} + {}) * {}", n * n, n + 2), (n + n * n) * (n + 2)));
    let words = "oak elm ash fir yew bay fig pine lime plum pear teak".split(' ');
    let shouts = words.map(|word| crate::harness::row(format!("Shout {word} to {word} now"), word.to_uppercase()));
    let mind = Mind::taught(&sums.chain(shouts).collect::<Vec<_>>());
    mind.remember("The ladder is in the shed.");
    for times in [130, 10_000] {
        mind.declines(&[
            &format!("Compute {}1{}", "(".repeat(times), ")".repeat(times + 1)),
            &format!("Compute {}", "9 ** ".repeat(times)),
            &format!("Shout {} now", "to to ".repeat(times)),
            &format!("Why is {}?", "it is ".repeat(times)),
            &format!("Compute {}", "9".repeat(6 * times)),
            &"[{\"a\":".repeat(times),
        ]);
    }
    mind.json(&["dream"]);
    mind.replays();
}
