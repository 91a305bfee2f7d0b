//! How much it takes before a method answers, and where it then still declines.

use crate::harness::{Mind, Row, assert_has, items, row, text};
use crate::rules::{COUNTS, PAIRS, gcd, gcds, tickets, tickets_at};

const UNSEEN: &str = "What do 14 tickets cost?";

#[test]
fn a_method_is_a_candidate_at_five_examples_and_active_at_ten() {
    let mind = Mind::new();
    let report = mind.teach(&tickets(&COUNTS[..4]));
    assert!(mind.methods().is_empty());
    assert_has(text(&report["unlearned"][0]["need"]), "6 more");

    for count in [5, 9] {
        mind.teach(&tickets(&COUNTS[..count]));
        let method = mind.method();
        assert_eq!((text(&method["stage"]), method["verified"].as_u64()), ("candidate", Some(count as u64)));
        assert_has(text(&mind.ask(UNSEEN)["reason"]), "candidate");
    }

    mind.teach(&tickets(&COUNTS[..10]));
    let listed = &mind.methods()[0];
    assert_eq!((text(&listed["kind"]), text(&listed["stage"])), ("code", "active"));
    let answer = mind.ask(UNSEEN);
    assert_eq!((text(&answer["answer"]), text(&answer["path"])), ("$241", "procedure"));
    assert_eq!(answer["method"], listed["id"]);
}

#[test]
fn a_repeated_input_is_one_piece_of_evidence() {
    let rows = tickets(&COUNTS[..6]);
    let shouted: Vec<Row> = rows.iter().map(|(input, output)| row(input.to_uppercase(), output)).collect();
    let mind = Mind::taught(&[&rows[..], &rows, &shouted].concat());
    mind.confirm(&mind.ask(&rows[0].0));
    assert_eq!(mind.method()["verified"], 6);
    mind.declines(&[UNSEEN]);
}

#[test]
fn a_methods_own_answers_are_no_evidence_for_it() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let before = mind.methods();
    mind.answers(&tickets(&COUNTS[10..]));
    mind.json(&["dream"]);
    assert_eq!(mind.methods(), before);
}

#[test]
fn ten_yes_or_no_answers_are_not_enough() {
    let parity = |n: i64| row(format!("Is {n} even?"), if n % 2 == 0 { "yes" } else { "no" });
    let mind = Mind::taught(&COUNTS[..10].iter().copied().map(parity).collect::<Vec<_>>());
    mind.declines(&["Is 14 even?"]);

    mind.teach(&(0..40).map(|at| parity(50 + at * 7)).collect::<Vec<_>>());
    mind.answers(&[parity(14), parity(101)]);
}

#[test]
fn examples_that_share_one_answer_prove_no_rule() {
    let mind = Mind::new();
    let report = mind.teach(&COUNTS.map(|n| row(format!("What is the GCD of {n} and {}?", n + 1), 1)));
    assert_has(text(&report["unlearned"][0]["need"]), "same answer");
    mind.declines(&["What is the GCD of 84 and 126?", "What is the GCD of 50 and 51?"]);
}

#[test]
fn true_and_floor_division_stay_rivals_until_an_example_tells_them_apart() {
    let share = |total: i64, ways: i64| row(format!("Split {total} into {ways} parts"), total / ways);
    let mind = Mind::taught(&PAIRS.map(|(a, b)| share(a * (b % 11 + 2), b % 11 + 2)));
    mind.answers(&[share(420, 7)]);
    mind.declines(&["Split 423 into 6 parts"]);

    mind.teach(&[share(101, 3), share(95, 4), share(67, 8), share(149, 10), share(200, 7)]);
    mind.answers(&[("Split 423 into 6 parts", "70")]);
}

#[test]
fn the_gap_around_a_threshold_is_declined() {
    let total =
        |order: i64| row(format!("Total with postage for an order of {order}"), order + if order < 50 { 7 } else { 0 });
    let orders = [12, 88, 25, 61, 40, 130, 33, 74, 8, 95, 19, 60, 37, 112, 29, 67, 15, 150, 22, 81];
    let mind = Mind::taught(&orders.map(total));
    mind.answers(&[total(30), total(39), total(62), total(100)]);
    let in_the_gap = [41, 49, 50, 59].map(|order| total(order).0);
    mind.declines(&in_the_gap.each_ref().map(String::as_str));
}

#[test]
fn evidence_pools_over_wordings() {
    let reworded = PAIRS[7..].iter().map(|&(a, b)| row(format!("Highest common factor: {a} with {b}"), gcd(a, b)));
    let mind = Mind::taught(&gcds().into_iter().take(7).chain(reworded).collect::<Vec<_>>());
    let method = mind.method();
    assert_eq!((method["verified"].as_u64(), items(&method["wordings"]).len()), (Some(14), 2));
    mind.answers(&[("What is the GCD of 84 and 126?", "42"), ("Highest common factor: 84 with 126", "42")]);
}

#[test]
fn the_error_bound_comes_only_from_later_examples() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let bound = || mind.methods()[0]["error_bound"].as_f64().unwrap();
    let (first, checks) = (bound(), mind.method()["checks"].as_u64().unwrap());
    assert!(checks < 10, "some of the ten shaped the rule");

    mind.teach(&tickets(&(50..80).collect::<Vec<_>>()));
    // With no errors, the Clopper-Pearson bound has this closed form.
    let expected = 1.0 - 0.05_f64.powf(1.0 / (checks + 30) as f64);
    assert!(bound() < first && (bound() - expected).abs() < 1e-6, "from {first} to {}, not {expected}", bound());
}

#[test]
fn the_owner_approves_a_candidate_and_disables_a_method() {
    let mind = Mind::taught(&tickets(&COUNTS[..7]));
    assert_eq!(mind.steer("approve"), "active");
    mind.answers(&[(UNSEEN, "$241")]);

    assert_eq!(mind.steer("disable"), "disabled");
    mind.teach(&tickets(&COUNTS));
    mind.json(&["dream"]);
    assert_has(text(&mind.ask(UNSEEN)["reason"]), "disabled");

    assert_eq!(mind.steer("approve"), "active");
    mind.answers(&[(UNSEEN, "$241")]);
}

#[test]
fn each_context_has_its_own_methods() {
    let mind = Mind::new();
    let (opera, cinema) = (mind.under("You sell opera tickets."), mind.under("You sell cinema tickets."));
    opera.teach(&tickets_at(60, &COUNTS[..10]));
    cinema.teach(&tickets_at(9, &COUNTS[..10]));
    opera.answers(&[(UNSEEN, "$843")]);
    cinema.answers(&[(UNSEEN, "$129")]);
    mind.declines(&[UNSEEN]);
    assert_eq!(mind.status()["contexts"], 2);
}

#[test]
fn a_new_date_in_the_instructions_orphans_no_method() {
    let mind = Mind::new();
    let on = |day: i64, (input, output): Row| {
        let turns = [
            ("system", format!("You sell tickets. Today is 2026-03-{day:02}.")),
            ("user", input),
            ("assistant", output),
        ];
        let messages = turns.map(|(role, content)| serde_json::json!({"role": role, "content": content}));
        serde_json::json!({"messages": messages}).to_string() + "\n"
    };
    let log: String = (1..).zip(tickets(&COUNTS)).map(|(day, row)| on(day, row)).collect();
    mind.json(&["teach", mind.write("log.jsonl", log)]);
    mind.under("You sell tickets. Today is 2026-04-02.").answers(&[(UNSEEN, "$241")]);
}

#[test]
fn minds_share_nothing() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let other = mind.sibling("other");
    other.declines(&[UNSEEN, "What do 12 tickets cost?"]);
    assert_eq!((other.status()["examples"].as_u64(), other.methods().len()), (Some(0), 0));
    assert_eq!(mind.status()["requests"]["total"], 0);
    mind.sibling("../outside").run(&["status"]).fails_with("cannot name a mind");
}
