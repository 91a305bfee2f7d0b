//! Taking over from a model that varies and errs, with no feedback.

use super::harness::{CHAT, Response, Server, eventually, under};
use crate::harness::{Mind, assert_has, items, text};
use crate::model::{Model, Reply, say};
use crate::support_desk::{QUEUES, message};
use serde_json::{Value, json};

const ROUTE: &str = "Name the queue.";
const LAX: &str = "[learning]\nmax_error = 0.05";

fn queue_of(request: &str) -> &'static str {
    QUEUES.iter().find(|(_, complaints)| complaints.iter().any(|complaint| request.contains(complaint))).unwrap().0
}

fn ask(server: &Server, number: usize) -> Response {
    server.post(CHAT, &under(ROUTE, &message(number).0))
}

/// The second dream learns from what the first has asked the model again.
fn traffic(mind: &Mind, server: &Server, numbers: std::ops::Range<usize>) {
    numbers.for_each(|number| drop(ask(server, number)));
    (0..2).for_each(|_| drop(mind.json(&["dream"])));
}

fn answered(server: &Server, numbers: std::ops::Range<usize>) -> usize {
    numbers.filter(|number| ask(server, *number).needed_no_model()).count()
}

fn context(mind: &Mind) -> Value {
    mind.json(&["context", "list"])[0].clone()
}

fn notifications(mind: &Mind) -> String {
    mind.json(&["notifications"]).to_string()
}

#[test]
fn a_model_that_slips_and_varies_its_spelling_is_taken_over_at_its_usual_answers() {
    let mut luck = fastrand::Rng::with_seed(5);
    let model = Model::new(move |prompt| {
        let queue = if luck.u8(..100) < 12 { QUEUES[luck.usize(..3)].0 } else { queue_of(prompt.last()) };
        say(if luck.u8(..5) == 0 { format!("{}.", queue.to_uppercase()) } else { queue.to_owned() })
    });
    let mind = Mind::new().configured(LAX);
    let (watched, server) = (mind.with(&model), mind.with(&model).serve());
    traffic(&watched, &server, 0..450);
    let local: Vec<_> =
        (450..550).map(|number| (number, ask(&server, number))).filter(|(_, own)| own.needed_no_model()).collect();
    assert!(local.len() >= 50, "{} of 100: {:#}", local.len(), context(&mind));
    // Which slips a fit has read depends on timing, and its promise is the ceiling.
    let wrong = local.iter().filter(|(number, own)| own.content() != message(*number).1).count();
    assert!(20 * wrong <= local.len(), "{wrong} of {}", local.len());
    let again = model.prompts().iter().filter(|prompt| prompt.1.contains("x-habitus-purpose: ask_again")).count();
    assert!((20..250).contains(&again), "{again}");
    assert!(context(&mind)["savings"]["own_calls"].as_u64().unwrap() >= 20);
    assert_has(&notifications(&mind), "now answers without the model");
    drop(server);
    mind.replays();
}

#[test]
fn a_rule_is_taken_over_from_a_model_that_slips_and_is_asked_again_as_the_client_asked() {
    let mut luck = fastrand::Rng::with_seed(2);
    let model = Model::new(move |prompt| {
        let count: i64 = prompt.last().split(' ').nth(2).and_then(|count| count.parse().ok()).unwrap_or(0);
        say(format!("${}", 17 * count + 3 + if luck.u8(..100) < 8 { luck.i64(1..99) } else { 0 }))
    });
    let mind = Mind::new().configured(LAX);
    let (watched, server) = (mind.with(&model), mind.with(&model).serve());
    let request = |at: i64| {
        let request = super::harness::chat(&format!("What do {} tickets cost?", 2 + at * 389 % 997));
        super::harness::with(request, json!({"temperature": 0.7, "stop": ["END"]}))
    };
    for round in 0..4 {
        (80 * round..80 * (round + 1)).for_each(|at| drop(server.post(CHAT, &request(at))));
        watched.json(&["dream"]);
    }
    eventually("the rule answers", || server.post(CHAT, &request(fastrand::i64(400..900))).needed_no_model());
    let again = model.prompts().into_iter().find(|prompt| prompt.1.contains("x-habitus-purpose: ask_again")).unwrap().0;
    assert_eq!([&again["temperature"], &again["stop"]], [&json!(0.7), &json!(["END"])]);
}

#[test]
fn a_reply_that_the_model_was_sure_of_is_not_asked_again() {
    let model = Model::new(|prompt| {
        // It always files these under another queue, and is in doubt only about the first kind.
        let (is_torn, is_odd) = (prompt.last().len().is_multiple_of(23), prompt.last().len().is_multiple_of(19));
        let queue = if is_torn || is_odd { "billing" } else { queue_of(prompt.last()) };
        let token = json!({"token": queue, "logprob": if is_torn { -1.2 } else { -0.05 }});
        let logprobs = (prompt.0["logprobs"] == true).then(|| json!({"content": [token]}));
        let choice =
            json!({"message": {"role": "assistant", "content": queue}, "finish_reason": "stop", "logprobs": logprobs});
        Reply::Exactly(200, json!({"choices": [choice]}).to_string())
    });
    let mind = Mind::new().configured("[backend]\nlogprobs = true");
    traffic(&mind, &mind.with(&model).serve(), 0..200);
    mind.with(&model).json(&["dream"]);
    let again: Vec<_> =
        model.prompts().into_iter().filter(|own| own.1.contains("x-habitus-purpose: ask_again")).collect();
    assert!(!again.is_empty() && again.iter().all(|own| own.last().len().is_multiple_of(23)), "{again:#?}");
}

#[test]
fn a_rare_label_that_the_method_cannot_tell_keeps_going_to_the_model() {
    // Half of the escalations say so. The rest look like any other message.
    let written = |number: usize| {
        format!("{}{}", message(number).0, if number.is_multiple_of(80) { " My lawyer will sue you." } else { "" })
    };
    let escalated: Vec<String> = (0..1000).step_by(40).map(written).collect();
    let model = Model::new(move |prompt| {
        say(if escalated.iter().any(|own| own == prompt.last()) { "escalate" } else { "routine" })
    });
    let mind = Mind::new().configured("[learning]\nmax_error = 0.04");
    let server = mind.with(&model).serve();
    (0..800).for_each(|number| drop(server.post(CHAT, &under(ROUTE, &written(number)))));
    mind.json(&["dream"]);
    for number in (800..1000).step_by(40) {
        assert_eq!(server.post(CHAT, &under(ROUTE, &written(number))).content(), "escalate", "{number}");
    }
    assert_ne!(context(&mind)["state"], "saving");
}

#[test]
fn status_says_how_far_a_context_has_to_go_and_its_own_ceiling_takes_effect_at_once() {
    let (mind, model) = (Mind::new(), Model::new(|prompt| say(queue_of(prompt.last()))));
    let server = mind.with(&model).serve();
    traffic(&mind, &server, 0..140);
    let (before, id) = (context(&mind), text(&context(&mind)["id"]).to_owned());
    assert_eq!(before["state"], "learning", "{before:#}");
    assert!((40..400).contains(&before["calls_needed"].as_u64().unwrap()), "{before:#}");
    assert!(items(&before["ceilings"]).iter().all(|own| own["share"].as_f64().unwrap() > 0.5), "{before:#}");
    let declined = ask(&server, 140);
    assert_has(&mind.run(&["trace", declined.header("x-habitus-id")]).success(), "proof takes about");

    mind.run(&["context", "max-error", &id, "80%"]).fails_with("from 0.001 to 0.5");
    mind.json(&["context", "max-error", &id, "5%"]);
    assert!(answered(&server, 141..161) >= 12);
    let after = context(&mind);
    assert_eq!(
        [&after["state"], &after["max_error"], &after["recent"]["day"]],
        [&json!("saving"), &json!(0.05), &after["savings"]]
    );
    assert_eq!(mind.at("2099-01-01T00:00").json(&["context", "list"])[0]["recent"]["month"]["requests"], 0);
    server.post(&format!("/v1/mind/contexts/{id}/max-error"), &json!({"max_error": null})).json();
    assert_eq!(answered(&server, 161..171), 0);
}

#[test]
fn a_takeover_outlasts_refits() {
    let (mind, model) = (Mind::new().configured(LAX), Model::new(|prompt| say(queue_of(prompt.last()))));
    let server = mind.with(&model).serve();
    traffic(&mind, &server, 0..160);
    for round in 0..5 {
        assert!(answered(&server, 160 + 60 * round..220 + 60 * round) >= 35, "round {round}");
        mind.json(&["dream"]);
    }
}

/// A reply in which the label is joined by words of the request's own.
fn with_a_reason(write: fn(&str, &str, usize) -> String) -> (Mind, Server) {
    let model = Model::new(move |prompt| {
        let reason = format!(
            "the customer writes {}",
            prompt.last().to_uppercase().replace(['.', ',', ':'], "").replace('E', "3")
        );
        say(write(queue_of(prompt.last()), &reason, prompt.last().len()))
    });
    let mind = Mind::new().configured(LAX);
    let server = mind.with(&model).serve();
    traffic(&mind, &server, 0..160);
    (mind, server)
}

#[test]
fn a_reason_keeps_a_record_at_the_model_until_the_client_or_the_owner_waives_it() {
    let (mind, server) = with_a_reason(|label, reason, luck| {
        json!({"reasoning": reason, "label": label, "confidence": f64::from(80 + luck as u32 * 7 % 20) / 100.0})
            .to_string()
    });
    let waiting = context(&mind);
    assert_eq!(
        [&waiting["state"], &waiting["waiver"]["parts"]],
        [&json!("waiting"), &json!(["reasoning", "confidence"])],
        "{waiting:#}"
    );
    assert!(waiting["waiver"]["share"].as_f64().unwrap() > 0.5 && answered(&server, 160..170) == 0, "{waiting:#}");
    assert_has(&notifications(&mind), "only the model can write");

    let waiving = |parts: &str, number: usize| {
        server.send("POST", CHAT, &[("x-habitus-waive", parts)], &under(ROUTE, &message(number).0).to_string())
    };
    assert!(!(170..175).any(|number| waiving("reasoning", number).needed_no_model()), "the confidence is still wanted");
    let (number, local) =
        (175..185).map(|number| (number, waiving("reasons", number))).find(|(_, own)| own.needed_no_model()).unwrap();
    let record: Value = serde_json::from_str(&local.content()).unwrap();
    assert_eq!([&record["reasoning"], &record["label"]], ["(waived)", message(number).1.as_str()]);
    assert!(record["confidence"].is_f64(), "{record}");

    let method = text(&waiting["waiver"]["method"]);
    mind.json(&["method", "waive", method]);
    assert!(answered(&server, 185..205) >= 12);
    mind.json(&["method", "waive", method, "--undo"]);
    assert_eq!(answered(&server, 205..210), 0);
}

#[test]
fn a_label_before_its_reason_is_found_too() {
    let (mind, server) = with_a_reason(|label, reason, _| format!("{label} - {reason}"));
    let method = text(&context(&mind)["waiver"]["method"]).to_owned();
    assert_eq!(answered(&server, 160..165), 0);
    server.post(&format!("/v1/mind/methods/{method}"), &json!({"action": "waive"})).json();
    let (number, local) =
        (165..175).map(|number| (number, ask(&server, number))).find(|(_, own)| own.needed_no_model()).unwrap();
    assert_eq!(local.content(), format!("{} - (waived)", message(number).1));
}
