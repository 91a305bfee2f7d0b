//! Numeric procedures run as WebAssembly once they have 100 verified cases.

use crate::harness::{Mind, Row, row, text};
use crate::rules::{generated, tickets};

fn area(width: i128, height: i128) -> Row {
    row(format!("Area of a {width} by {height} plot"), width * height)
}

#[test]
fn a_method_is_compiled_at_a_hundred_cases_and_falls_back_on_overflow() {
    let rows = generated(100, 4, |random| area(random.i128(2..900), random.i128(2..900)));
    let mind = Mind::taught(&rows[..99]);
    let check = |(request, right): Row, path: &str| {
        let answer = mind.ask(&request);
        assert_eq!((text(&answer["answer"]), text(&answer["path"])), (right.as_str(), path));
    };
    check(area(31, 47), "procedure");

    mind.teach(&rows);
    assert_eq!(mind.method()["stage"], "compiled");
    check(area(31, 47), "compiled");
    check(area(5_000_000_000, 7_000_000_000), "procedure");
    check(area(32, 47), "compiled");

    mind.correct(&mind.ask(&area(33, 47).0), "1");
    mind.declines(&[&area(34, 47).0]);
    mind.replays();
}

#[test]
fn a_method_with_many_suspect_rows_is_not_compiled() {
    let mut rows = tickets(&(2..112).collect::<Vec<_>>());
    for (at, (_, output)) in rows.iter_mut().enumerate().skip(5).step_by(13) {
        *output = format!("${}", 7_001 + at * at);
    }
    let mind = Mind::taught(&rows);
    let method = mind.method();
    assert_eq!((text(&method["stage"]), method["verified"].as_u64()), ("active", Some(101)));
}

#[test]
fn an_imported_method_stays_in_the_sandbox() {
    let rows = tickets(&(2..112).collect::<Vec<_>>());
    let mind = Mind::taught(&rows);
    assert_eq!(mind.method()["stage"], "compiled");
    mind.run(&["method", "export", &mind.method_id(), "--output", "tickets.json"]).success();

    let other = mind.sibling("other");
    other.json(&["method", "import", "tickets.json"]);
    other.teach(&rows);
    let (method, answer) = (other.method(), other.ask("What do 120 tickets cost?"));
    assert_eq!((text(&method["stage"]), method["verified"].as_u64()), ("active", Some(110)));
    assert_eq!((text(&answer["answer"]), text(&answer["path"])), ("$2043", "procedure"));
}

#[test]
fn a_busy_method_gives_the_same_answers_before_and_after_it_leaves_the_sandbox() {
    let mind = Mind::taught(&crate::rules::gcds());
    let pairs = (1..160).map(|n| (6 * n, 210 - n));
    let rows: Vec<_> =
        pairs.map(|(a, b)| (format!("What is the GCD of {a} and {b}?"), crate::rules::gcd(a, b).to_string())).collect();
    let answers = mind.ask_all(&rows.iter().map(|(request, _)| request).collect::<Vec<_>>());
    for (answer, (_, right)) in answers.iter().zip(&rows) {
        assert_eq!([&answer["answer"], &answer["path"]], [right, "procedure"]);
    }
    mind.replays();
}
