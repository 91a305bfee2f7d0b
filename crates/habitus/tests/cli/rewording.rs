//! An unknown wording of a known job: the model rewrites it as a call, and the procedure computes.

use crate::harness::{Mind, assert_lacks, items, row, text};
use crate::model::{Model, Prompt, Reply, say};
use crate::rules::{gcd, gcds, km_to_miles};
use serde_json::json;

const OWN_ANSWER: &str = "The model's own answer.";

fn reworded(a: i64, b: i64) -> String {
    format!("Find the GCD for {a} and {b}")
}

/// Takes any result that it is shown.
fn credulous(prompt: &Prompt) -> String {
    prompt.shown_result().unwrap_or(OWN_ANSWER).to_owned()
}

/// Forces every request into a call to the offered function, as small models do.
fn forcing(call: &'static str) -> Model {
    Model::new(move |prompt| {
        say(prompt.offered_function().map_or(credulous(prompt), |name| call.replace("NAME", name)))
    })
}

/// Calls the offered function with the request's numbers.
fn faithful() -> Model {
    Model::new(|prompt| {
        let numbers: Vec<&str> = prompt.last().split(|c: char| !c.is_ascii_digit()).filter(|n| !n.is_empty()).collect();
        say(prompt.offered_function().map_or(credulous(prompt), |name| format!("{name}({})", numbers.join(", "))))
    })
}

#[test]
fn a_call_is_computed_by_the_procedure_and_is_no_evidence() {
    let mind = Mind::taught(&gcds());
    let before = mind.methods();
    let answer = mind.with(&faithful()).ask(&reworded(84, 126));
    assert_eq!(answer["answer"], "42");
    assert_eq!(mind.steps(&answer, "call_accepted")[0]["text"], format!("{}(84, 126) = 42", text(&before[0]["name"])));
    assert_eq!((&answer["path"], &answer["model_calls"]), (&json!("guided"), &json!(2)));
    mind.json(&["dream"]);
    assert_eq!(mind.methods(), before);
    mind.declines(&[&reworded(84, 126)]);
}

#[test]
fn a_wording_joins_the_method_once_its_answers_are_confirmed() {
    let mind = Mind::taught(&gcds());
    let pairs = [(84, 126), (51, 68), (95, 57)];
    for answer in mind.with(&faithful()).ask_all(&pairs.map(|(a, b)| reworded(a, b))) {
        mind.confirm(&answer);
    }
    assert_eq!(items(&mind.method()["wordings"]).len(), 2);
    mind.answers(&[(84, 126), (39, 65)].map(|(a, b)| row(reworded(a, b), gcd(a, b))));
}

#[test]
fn a_look_alike_is_not_forced_into_the_call() {
    let mind = Mind::taught(&[gcds(), km_to_miles()].concat());
    let requests = [
        "What is the LCM of 84 and 126?",
        "What is not the GCD of 84 and 126?",
        "What is twice the GCD of 84 and 126?",
        "What is the GCD of 84 and 126, plus 1?",
        "What is the GCD of 84 and 126 squared?",
        "Change 20 km into feet",
        "Change 20 miles into km",
        "Change 20 km into nautical miles",
    ];
    let answers = mind.with(&faithful()).ask_all(&requests);
    let forced: Vec<_> = requests.iter().zip(&answers).filter(|(_, answer)| answer["answer"] != OWN_ANSWER).collect();
    assert!(forced.is_empty(), "{forced:#?}");
}

#[test]
fn a_known_wording_with_another_sign_is_no_rewording() {
    let rows = (3..23).map(|part| row(format!("{part}% of {}?", 300 + 100 * (part % 7)), part * (3 + part % 7)));
    let mind = Mind::taught(&rows.collect::<Vec<_>>()).with(&faithful());
    assert_eq!(mind.ask("8% of 500?")["answer"], "40");
    assert_eq!(mind.ask("8‰ of 500?")["answer"], OWN_ANSWER);
}

#[test]
fn a_call_with_invented_numbers_or_another_name_is_refused() {
    let mind = Mind::taught(&gcds());
    for call in ["NAME(84, 120)", "NAME(84, 84)", "NAME(84)", "NAME(84, 126) + 1", "lcm(84, 126)"] {
        let model = forcing(call);
        let answer = mind.with(&model).ask(&reworded(84, 126));
        assert_eq!((text(&answer["answer"]), &answer["model_calls"]), (OWN_ANSWER, &json!(2)), "{call}");
        assert_eq!(mind.steps(&answer, "call_refused").len(), 1);
        // The method's examples would lead the model to the same mistake.
        assert_lacks(&model.last_prompt().whole(), "assistant:");
    }
}

#[test]
fn a_result_is_given_only_if_the_model_takes_it_as_the_answer() {
    let mind = Mind::taught(&gcds());
    type Replying = fn() -> Reply;
    let replies: [(Replying, &str); 4] = [
        (|| say("It is 42."), "42"),
        (|| say("8"), OWN_ANSWER),
        (|| say("The GCD is 42, and 42 has 8 divisors, so 8."), OWN_ANSWER),
        (|| Reply::Cut("First, the GCD is 42"), OWN_ANSWER),
    ];
    for (reply, expected) in replies {
        let model = Model::new(move |prompt| match (prompt.offered_function(), prompt.shown_result()) {
            (Some(name), _) => say(format!("{name}(84, 126)")),
            (_, Some(_)) => reply(),
            _ => say(OWN_ANSWER),
        });
        assert_eq!(mind.with(&model).ask(&reworded(84, 126))["answer"], expected);
        // Its own answer is given with no result in sight.
        assert_eq!(model.last_prompt().whole().contains("42"), expected == "42");
    }
    mind.replays();
}

#[test]
fn a_rejected_call_is_not_repeated_and_does_not_suspend_the_method() {
    let mind = Mind::taught(&gcds()).with(&faithful());
    let answer = mind.ask(&reworded(84, 126));
    assert_eq!(answer["answer"], "42");
    mind.reject(&answer);
    assert_eq!(mind.ask(&reworded(84, 126))["answer"], OWN_ANSWER);
    assert_eq!(mind.method()["stage"], "active");
}

#[test]
fn an_abbreviation_keeps_its_direction() {
    let answer =
        Mind::taught(&gcds()).with(&faithful()).ask("Which is the smallest number divisible by 84 and by 126?");
    assert_eq!(answer["answer"], OWN_ANSWER);
}

#[test]
fn a_yes_or_no_method_is_not_asked_how_many() {
    let is_prime = |n: i64| (2..n).all(|divisor| n % divisor != 0);
    let rows: Vec<_> =
        (21..91).step_by(2).map(|n| row(format!("Is {n} a prime?"), if is_prime(n) { "yes" } else { "no" })).collect();
    let mind = Mind::taught(&rows).with(&faithful());
    assert_eq!(mind.ask("Would you call 97 a prime?")["answer"], "yes");
    assert_eq!(mind.ask("How many primes are there up to 97?")["answer"], OWN_ANSWER);
}

#[test]
fn a_term_keeps_its_sign_though_the_exponent_is_the_same_number() {
    let term = |factor: i64| format!("{} {}", if factor < 0 { '-' } else { '+' }, factor.abs());
    let roots = [
        (9, 4),
        (3, -8),
        (12, -5),
        (-2, -7),
        (6, -11),
        (14, 3),
        (5, -9),
        (-4, -10),
        (11, -2),
        (8, 5),
        (2, -13),
        (15, -6),
    ];
    let equation = |(high, low): (i64, i64)| {
        row(format!("Find the larger root of x^2 {}x {} = 0.", term(-high - low), term(high * low)), high)
    };
    let mind = Mind::taught(&roots.map(equation)).with(&forcing("NAME(2, -143)"));
    let answer = mind.ask("I have x^2 - 2x - 143 = 0. Which root is the bigger?");
    assert_eq!(answer["answer"], "13");
}

#[test]
fn bare_answers_are_not_shown_for_an_unusual_number() {
    let model = faithful();
    Mind::taught(&gcds()).with(&model).ask("What is the GCD of -70 and 126?");
    assert_lacks(&model.last_prompt().whole(), "assistant:");
}

#[test]
fn a_unit_may_be_spelled_out_and_small_talk_may_have_a_negation() {
    let mind = Mind::taught(&[gcds(), km_to_miles()].concat()).with(&faithful());
    assert_eq!(mind.ask("How far is 42 kilometres in miles?")["answer"], "26.10");
    assert_eq!(mind.ask("I can't do sums today, so please work out a GCD for 84 and 126!")["answer"], "42");
}

/// No two have the same words, so no wording could join a method.
pub fn freely_worded(at: usize) -> (String, String) {
    let names = ["Ann", "Bo", "Cyril", "Dana", "Emeka", "Fay", "Goran", "Hana", "Ivo", "Jun", "Kira"];
    let openings = ["Hello", "Good morning", "Sorry to ask", "Quick question", "Help", "Listen", "Dear friend"];
    let (a, b) = (6 * (3 + at as i64 % 17), 4 * (5 + at as i64 % 23));
    let (question, answer) = match at % 5 {
        0 => (format!("what GCD do {a} and {b} have"), gcd(a, b).to_string()),
        1 => (format!("I need the common factor, the GCD, of {b} with {a}"), gcd(a, b).to_string()),
        2 => (format!("how far is {a} kilometres in miles"), format!("{:.2}", a as f64 / 1.609_344)),
        3 => (format!("I drove {b} km today, give me that in miles"), format!("{:.2}", b as f64 / 1.609_344)),
        _ => (format!("what product do {a} and {b} have"), (a * b).to_string()),
    };
    (format!("{}, {} here, {question}?", openings[at % 7], names[at % 11]), answer)
}

#[test]
fn free_wordings_are_learned_from_replies_and_proven_and_then_need_no_model() {
    let mind =
        Mind::taught(&[gcds(), km_to_miles()].concat()).configured("[learning]\nmax_error = 0.1\nask_again = false");
    let replies: std::collections::HashMap<String, String> = (0..400).map(freely_worded).collect();
    let model = Model::new(move |prompt| {
        let known = replies
            .iter()
            .find(|(request, _)| prompt.last().ends_with(*request))
            .filter(|_| prompt.offered_function().is_none());
        // In a fixed sentence, the reply would also be imitated as code.
        let reply = |(request, result): (&String, &String)| {
            let opening = ["I have worked it out", "Let me see", "That is an easy one", "Here you are"];
            format!("{}, and it is {result}", opening[habitus_method::folds::hash(&[request]) as usize % opening.len()])
        };
        say(known.map_or("unknown".to_owned(), reply))
    });
    let server = mind.with(&model).serve();
    for some in [0..80, 80..220] {
        some.for_each(|at| drop(server.ask(&freely_worded(at).0)));
        mind.json(&["dream"]);
    }
    let served = |range: std::ops::Range<usize>| {
        let all = range.map(freely_worded).map(|(request, right)| (server.ask(&request), request, right));
        all.filter(|(response, ..)| response.needed_no_model())
            .map(|(own, request, right)| (request, own.content(), right))
            .collect::<Vec<_>>()
    };
    let local = served(220..260);
    assert!(
        local.len() >= 15 && local.iter().all(|(_, answer, right)| answer == right),
        "{local:#?} {:#?}",
        mind.methods()
    );
    // The route computes nothing itself, so it stops with its methods.
    for code in mind.methods().iter().filter(|method| method["kind"] == "code") {
        mind.json(&["method", "disable", text(&code["id"])]);
    }
    assert_eq!(served(260..270), []);
}
