//! An honest owner uses a mind at random. It must never be wrong without the model, and must replay.

use crate::harness::{Mind, Row, row, text};
use crate::rules::{gcd, tickets};
use fastrand::Rng;

const SEEDS: std::ops::Range<u64> = 0..3;
const ACTIONS: usize = 24;

/// Two pairs of kinds that differ in one word.
fn example(kind: usize, random: &mut Rng) -> Row {
    let factor = random.i64(2..14);
    let (a, b) = (factor * random.i64(1..12), factor * random.i64(1..12));
    match kind {
        0 => row(format!("What is the GCD of {a} and {b}?"), gcd(a, b)),
        1 => row(format!("What is the LCM of {a} and {b}?"), a * b / gcd(a, b)),
        2 => tickets(&[a]).remove(0),
        _ => row(format!("What do {a} posters cost?"), format!("${}", 4 * a + 9)),
    }
}

/// Returns how many requests a method answered.
fn use_at_random(seed: u64) -> usize {
    let (mind, mut random, mut computed) = (Mind::new(), Rng::with_seed(seed), 0);
    for action in 0..ACTIONS {
        match random.u8(..8) {
            0..3 => {
                let kind = random.usize(..4);
                mind.teach(&(0..random.usize(1..10)).map(|_| example(kind, &mut random)).collect::<Vec<_>>());
            }
            3..6 => {
                let rows: Vec<Row> = (0..8).map(|at| example(at % 4, &mut random)).collect();
                let answers = mind.ask_all(&rows.iter().map(|(request, _)| request).collect::<Vec<_>>());
                for (answer, (request, right)) in answers.iter().zip(&rows) {
                    let is_declined = answer["path"] == "declined";
                    assert!(
                        is_declined || answer["answer"] == *right,
                        "seed {seed}, action {action}: {request} {answer}\n{}",
                        mind.json(&["method", "show", text(&answer["method"])])
                    );
                    computed += usize::from(answer["method"].is_string());
                    match random.u8(..8) {
                        0 if is_declined => drop(mind.correct(answer, right)),
                        0 => drop(mind.confirm(answer)),
                        _ => {}
                    }
                }
            }
            6 => {
                if let Some(method) = random.choice(mind.methods()) {
                    let steering = if method["stage"] == "active" { "disable" } else { "approve" };
                    mind.json(&["method", steering, text(&method["id"])]);
                }
            }
            _ => drop(mind.json(&["dream"])),
        }
    }
    mind.replays();
    computed
}

#[test]
fn random_use_never_gives_a_wrong_answer_and_always_replays() {
    let computed: usize = SEEDS.map(use_at_random).sum();
    assert!(computed >= 20, "methods gave only {computed} answers, which tests too little");
}
