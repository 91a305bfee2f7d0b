//! Learning from the model's own replies, and the modes that limit it.

use super::harness::{CHAT, Response, Server, chat, eventually, under, with};
use crate::harness::{Mind, assert_has, items, text};
use crate::model::{Model, Prompt, say};
use crate::rules::{COUNTS, tickets};
use serde_json::{Value, json};

/// 37 clean checks are enough for this ceiling.
const LAX: &str = "[learning]\nmax_error = 0.1\n[prices]\n'*' = { input = 1, output = 10 }";
const RULES: &str = "You work out prices for a small cinema. Never explain, and never round up.";

/// Different counts in no order, the first two being the edges.
fn count(at: i64) -> i64 {
    [2, 998].get(at as usize).copied().unwrap_or(2 + at * 389 % 997)
}

fn question(at: i64) -> String {
    format!("What do {} tickets cost?", count(at))
}

fn asked_count(prompt: &Prompt) -> i64 {
    let whole = prompt.whole();
    whole.rsplit("What do ").next().unwrap().split(' ').next().unwrap().parse().unwrap_or(0)
}

fn cashier() -> Model {
    Model::new(|prompt| say(format!("${}", 17 * asked_count(prompt) + 3)))
}

fn price(at: i64) -> String {
    format!("${}", 17 * count(at) + 3)
}

/// Sends these requests, and lets the mind catch up.
fn traffic(mind: &Mind, server: &Server, range: std::ops::Range<i64>, shape: impl Fn(&str) -> Value) -> Vec<Response> {
    let responses = range.map(|at| server.post(CHAT, &shape(&question(at)))).collect();
    mind.json(&["dream"]);
    responses
}

#[test]
fn with_no_feedback_a_method_takes_over_in_the_background_once_it_has_192_clean_checks() {
    let (mind, model) = (Mind::new(), cashier());
    let server = mind.with(&model).serve();
    for at in 0..199 {
        assert!(!server.ask(&question(at)).needed_no_model());
    }
    (199..290).for_each(|at| assert_eq!(server.ask(&question(at)).content(), price(at)));
    eventually("a method is active", || mind.methods().iter().any(|method| method["stage"] != "candidate"));
    let response = server.past_an_audit(&chat(&question(500)));
    assert_eq!((response.needed_no_model(), response.content()), (true, price(500)));
    assert!(mind.methods()[0]["error_bound"].as_f64().unwrap() <= 0.02);
    assert_eq!(mind.status()["examples"], 0, "nothing is verified");

    for look_alike in ["What do 14 child tickets cost?", "What do -4 tickets cost?", "What do 2.5 tickets cost?"] {
        assert!(!server.ask(look_alike).needed_no_model(), "{look_alike}");
    }
    assert!(!server.post(CHAT, &under("Answer in euros.", &question(501))).needed_no_model());
    assert!(!server.post(CHAT, &with(chat(&question(502)), json!({"model": "other"}))).needed_no_model());
    mind.replays();
}

#[test]
fn repeats_of_a_few_requests_prove_nothing_about_new_ones() {
    let mind = Mind::new().configured(LAX);
    let server = mind.with(&cashier()).serve();
    (0..6).for_each(|_| drop(traffic(&mind, &server, 0..20, chat)));
    assert_has(&mind.run(&["status"]).success(), "of the 37 clean checks");
    assert!(server.past_an_audit(&chat(&question(7))).needed_no_model());
    assert!(!(20..25).any(|at| server.ask(&question(at)).needed_no_model()));
}

#[test]
fn the_clock_makes_a_request_new_only_where_the_reply_follows_it() {
    let at = |minute: i64, text: &str| under(&format!("It is {:02}:{:02}:07.", minute / 60, minute % 60), text);
    let mind = Mind::new().configured(LAX);
    let server = mind.with(&cashier()).serve();
    (0..120).for_each(|turn| drop(server.post(CHAT, &at(turn, &question(turn % 20)))));
    mind.json(&["dream"]);
    assert!(!server.post(CHAT, &at(50, &question(30))).needed_no_model());

    // Only 20 different replies, to 150 different requests.
    let clerk = Model::new(|prompt| say(23 - prompt.turns()[0].1[6..8].parse::<i64>().unwrap()));
    let mind = Mind::new().configured(LAX);
    let server = mind.with(&clerk).serve();
    (0..150).for_each(|turn| drop(server.post(CHAT, &at(turn * 389 % 1200, "Whole hours left today?"))));
    mind.json(&["dream"]);
    let response = server.past_an_audit(&at(630, "Whole hours left today?"));
    assert_eq!((response.needed_no_model(), response.content().as_str()), (true, "13"));
}

#[test]
fn contexts_are_found_wherever_the_variable_text_sits() {
    let in_the_middle = |text: &str| chat(&format!("{RULES}\n{text}\nReply with the price alone."));
    let in_the_instructions =
        |text: &str| under(&format!("{RULES} A customer asks this.\n{text}"), "Answer the customer.");
    let after_examples = |text: &str| {
        let turns = [("user", "What do 1 tickets cost?"), ("assistant", "$20"), ("user", text)];
        let mut request = under(RULES, "");
        request["messages"]
            .as_array_mut()
            .unwrap()
            .splice(1.., turns.map(|(role, content)| json!({"role": role, "content": content})));
        request
    };
    let shapes: [&dyn Fn(&str) -> Value; 3] = [&in_the_middle, &in_the_instructions, &after_examples];
    for (number, shape) in shapes.into_iter().enumerate() {
        let mind = Mind::new().configured(LAX);
        let server = mind.with(&cashier()).serve();
        traffic(&mind, &server, 0..90, shape);
        let response = server.past_an_audit(&shape(&question(500)));
        assert_eq!((response.needed_no_model(), response.content()), (true, price(500)), "shape {number}");
        let changed = shape(&question(501)).to_string().replace("never round up", "add a tip");
        assert!(!server.send("POST", CHAT, &[], &changed).needed_no_model(), "shape {number}");
    }
}

#[test]
fn a_sloppy_models_rule_waits_in_the_inbox_and_is_right_once_approved() {
    let model = Model::new(|prompt| {
        let count = asked_count(prompt);
        let mut random = fastrand::Rng::with_seed(count as u64);
        say(format!("${}", 17 * count + 3 + if random.f64() < 0.25 { random.i64(1..40) } else { 0 }))
    });
    let mind = Mind::new().configured(LAX);
    let server = mind.with(&model).serve();
    assert!(!traffic(&mind, &server, 0..150, chat).iter().any(Response::needed_no_model));
    let inbox = mind.json(&["inbox"]);
    assert_eq!(items(&inbox).len(), 1, "{inbox:#}");
    mind.json(&["method", "approve", text(&inbox[0]["id"])]);
    let responses = (200..).zip(traffic(&mind, &server, 200..230, chat));
    let answered: Vec<_> = responses.filter(|(_, response)| response.needed_no_model()).collect();
    assert!(answered.len() >= 27, "{inbox:#}");
    answered.iter().for_each(|(at, response)| assert_eq!(response.content(), price(*at), "{inbox:#}"));
    assert_eq!(mind.json(&["inbox"]), json!([]));
}

#[test]
fn status_prices_what_each_context_saved() {
    let mind = Mind::new().configured(LAX);
    let server = mind.with(&cashier()).serve();
    let shape = |text: &str| under(RULES, text);
    let responses = [0..90, 90..100].map(|range| traffic(&mind, &server, range, shape));
    server.ask("Plural of cactus?");
    let (saved, contexts) =
        (responses.iter().flatten().filter(|one| one.needed_no_model()).count(), mind.json(&["context", "list"]));
    let savings = &contexts[0]["savings"];
    assert!(saved >= 8);
    assert_eq!([&savings["requests"], &savings["calls_saved"], &savings["tokens_saved"]], [100, saved, 110 * saved]);
    assert!((savings["money_saved"].as_f64().unwrap() - saved as f64 * 200e-6).abs() < 1e-9, "{savings}");
    assert_has(text(&contexts[1]["blockers"][0]), "only 1 different request");
}

#[test]
fn each_mode_limits_what_a_context_does() {
    let (mind, model) = (Mind::taught(&tickets(&COUNTS[..10])), Model::saying("$241"));
    let (server, context) = (mind.with(&model).serve(), mind.methods()[0]["context"].clone());
    let answers_in = |mode: &str| {
        mind.json(&["context", "mode", text(&context), mode]);
        server.ask("What do 14 tickets cost?").needed_no_model()
    };
    for mode in ["off", "shadow"] {
        assert!(!answers_in(mode));
        assert_eq!(model.last_prompt().0, chat("What do 14 tickets cost?"), "{mode} changes nothing");
    }
    let report = mind.json(&["context", "show", text(&context)]);
    assert_eq!([&report["held_back"], &report["held_back_agreed"]], [1, 1]);
    assert!(answers_in("auto") && !answers_in("approve"));
    mind.json(&["method", "approve", text(&mind.json(&["inbox"])[0]["id"])]);
    assert!(answers_in("approve"));
    mind.replays();
}
