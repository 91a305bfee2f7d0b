//! The kinds of rule that search learns from examples alone.

use crate::harness::{Mind, Row, assert_has, items, json_lines, row, text};
use crate::rules::{dollars, generated};
use fastrand::Rng;

/// Teaches 20 rows of a rule. Of 20 more, at least 15 must be answered, and none wrongly.
#[track_caller]
fn learns(rule: impl FnMut(&mut Rng) -> Row) -> Mind {
    let rows = generated(40, 7, rule);
    let (taught, unseen) = rows.split_at(20);
    let mind = Mind::taught(taught);
    let score = mind.json(&["eval", mind.write("unseen.jsonl", json_lines(unseen))]);
    let missed: Vec<_> = items(&score["rows"]).iter().filter(|row| row["right"] == false).collect();
    assert!(score["without_model"]["wrong"] == 0 && missed.len() <= 5, "{missed:#?}");
    mind
}

fn pick(random: &mut Rng, words: &'static str) -> &'static str {
    random.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}

#[test]
fn text_is_reformatted() {
    let mind = learns(|random| {
        let first = pick(random, "Ada Bruno Chiara Dmitri Elena Farid Greta Hiro Ines Jonas");
        let last = pick(random, "Okafor Lindqvist Marsh Tanaka Novak Silva Weber Ali Petrov");
        row(format!("File the name {first} {last} for the index"), format!("{}, {}.", last.to_uppercase(), &first[..1]))
    });
    mind.answers(&[("File the name Wanda Quill for the index", "QUILL, W.")]);
    mind.declines(&["File the name Wanda Quill and her sister for the index"]);
}

#[test]
fn a_list_of_any_length_is_sorted() {
    let mind = learns(|random| {
        let mut words: Vec<&str> = "pear fig plum lime kiwi date apple mango melon grape peach".split(' ').collect();
        random.shuffle(&mut words);
        words.truncate(random.usize(3..7));
        let request = format!("Sort these: {}", words.join(", "));
        words.sort_unstable();
        row(request, words.join(", "))
    });
    mind.answers(&[("Sort these: walnut, almond, pecan, cashew", "almond, cashew, pecan, walnut")]);
}

#[test]
fn a_due_date_crosses_months_years_and_leap_days() {
    let mind = learns(|random| {
        let (month, day) = (random.usize(1..12), random.usize(1..29));
        let length = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30][month - 1];
        let due = if day + 21 > length { (month + 1, day + 21 - length) } else { (month, day + 21) };
        row(format!("Borrowed on 2026-{month:02}-{day:02}. When is it due?"), format!("2026-{:02}-{:02}", due.0, due.1))
    });
    mind.answers(&[
        ("Borrowed on 2026-12-20. When is it due?", "2027-01-10"),
        ("Borrowed on 2028-02-20. When is it due?", "2028-03-12"),
    ]);
    mind.declines(&["Borrowed on 2026-02-30. When is it due?"]);
}

#[test]
fn minutes_are_added_to_a_time() {
    let clock = |minutes: i64| format!("{:02}:{:02}", minutes / 60, minutes % 60);
    let mind = learns(|random| {
        let (start, length) = (random.i64(360..1080), random.i64(10..200));
        row(
            format!("It starts at {} and lasts {length} minutes. When does it end?", clock(start)),
            clock(start + length),
        )
    });
    mind.is_never_wrong(&[("It starts at 23:30 and lasts 45 minutes. When does it end?", "00:15")]);
}

#[test]
fn money_keeps_its_sign_and_its_cents() {
    let mind = learns(|random| {
        let (count, cents) = (random.i64(2..12), random.i64(105..4000));
        row(format!("Bill for {count} items at {} each", dollars(cents)), dollars(count * cents))
    });
    mind.answers(&[("Bill for 4 items at $2.50 each", "$10.00")]);
    mind.declines(&["Bill for 4 items at €2.50 each"]);
}

#[test]
fn an_expression_is_evaluated_with_precedence() {
    let mind = learns(|random| {
        let [a, b, c] = [(); 3].map(|()| random.i64(2..30));
        let (expression, value) = match random.u8(..4) {
            0 => (format!("{a} + {b} * {c}"), a + b * c),
            1 => (format!("({a} - {b}) * {c}"), (a - b) * c),
            2 => (format!("{a} * {b} - {c} + 4"), a * b - c + 4),
            _ => (format!("{a} - ({b} + {c})"), a - (b + c)),
        };
        row(format!("Work out {expression}"), value)
    });
    mind.answers(&[("Work out 2 * (3 + 4) - 5 * (6 - 8)", "24")]);
    mind.declines(&["Work out 2 * (3 + 4"]);
}

#[test]
fn an_answer_has_several_computed_parts() {
    let mind = learns(|random| {
        let minutes = random.i64(125..900);
        row(format!("How long is {minutes} minutes?"), format!("{} h {} min", minutes / 60, minutes % 60))
    });
    mind.answers(&[("How long is 754 minutes?", "12 h 34 min")]);
}

#[test]
fn a_rate_is_looked_up_by_word() {
    let mind = learns(|random| {
        let (size, price) = random.choice([("small", 7), ("medium", 11), ("large", 16)]).unwrap();
        let count = random.i64(2..40);
        row(format!("Price of {count} {size} pizzas"), count * price)
    });
    mind.answers(&[("Price of 10 small pizzas", "70"), ("Price of 10 large pizzas", "160")]);
    mind.declines(&["Price of 10 giant pizzas"]);
}

#[test]
fn a_price_has_tiers() {
    let price = |copies: i64| row(format!("Price of {copies} copies"), copies * if copies < 100 { 12 } else { 9 });
    let mind = learns(|random| price(random.i64(2..220)));
    mind.is_never_wrong(&(85..115).map(price).collect::<Vec<_>>());
}

#[test]
fn a_kind_is_learned_only_once_its_part_has_been_taught() {
    // Mosaic comes in square sheets that are 12 cm, and 7 tiles, wide.
    let along = |length: u64| 7 * length.div_ceil(12);
    let wall = |width: u64, height: u64| {
        row(format!("Mosaic needed for a wall of {width} by {height}"), along(width) * along(height))
    };
    let mind = Mind::taught(&generated(20, 3, |random| wall(random.u64(11..400), random.u64(11..400))));
    mind.declines(&[&wall(130, 200).0]);

    mind.teach(&generated(20, 4, |random| {
        let length = random.u64(11..400);
        row(format!("Tiles along {length} cm"), along(length))
    }));
    mind.answers(&[wall(130, 200), wall(250, 101)]);
    let shown = mind.run(&["method", "show", text(&mind.ask(&wall(130, 200).0)["method"])]).success();
    assert_has(&shown, "def tiles");
}

#[test]
fn a_formula_that_only_comes_close_gives_no_wrong_answer() {
    // Smooth curves pass near the sum of two stepped prices, and some hit most of the rows.
    let tiered = |km: i64| if km < 20 { 3 * km + 5 } else { 2 * km + 31 };
    let stepped = |km: i64| km / 12 * 5 + 3;
    let fares: [(&dyn Fn(i64) -> i64, i64); 2] = [(&tiered, 45), (&stepped, 400)];
    for ((fare, longest), seed) in fares.into_iter().flat_map(|fare| (0..3).map(move |seed| (fare, seed))) {
        let rows = generated(85, seed, |random| {
            let (out, back) = (random.i64(3..longest), random.i64(3..longest));
            row(format!("Taxi fare for {out} km out and {back} km back"), fare(out) + fare(back))
        });
        // One seed's first 20 rows all fit a shorter rule exactly, which nothing could tell from the true one.
        Mind::taught(&rows[..25]).is_never_wrong(&rows[25..]);
    }
}

#[test]
fn two_wordings_with_their_slots_in_another_order_get_no_branch_each() {
    let term = |(first, step, n): (i64, i64, i64), is_reordered: bool| {
        let request = match is_reordered {
            false => format!("A sequence has first term {first} and difference {step}. Find term {n}."),
            true => format!("What is term {n} of the sequence that starts at {first} and goes up by {step}?"),
        };
        row(request, first + (n - 1) * step)
    };
    let plain = [(19, 13, 58), (39, 2, 25), (36, 15, 39), (38, 5, 31), (22, 6, 18)].map(|values| term(values, false));
    let reordered = [(10, 8, 38), (36, 11, 51), (3, 5, 32), (24, 9, 57), (15, 10, 16)].map(|values| term(values, true));
    Mind::taught(&[plain, reordered].concat()).answers(&[term((6, 4, 5), false), term((6, 20, 9), true)]);
}

#[test]
fn a_wording_that_only_abbreviates_another_shares_its_evidence() {
    let spelled =
        |(a, b, gcd): (i64, i64, i64)| row(format!("What is the greatest common divisor of {a} and {b}?"), gcd);
    let short = |(a, b, gcd): (i64, i64, i64)| row(format!("Compute gcd({a}, {b})."), gcd);
    let other = |(a, b, result): (i64, i64, i64)| row(format!("Find the common leftover of {a} and {b}."), result);
    let proof = [
        (30, 126, 6),
        (46, 42, 2),
        (143, 253, 11),
        (56, 119, 7),
        (95, 247, 19),
        (84, 36, 12),
        (65, 169, 13),
        (27, 72, 9),
    ];
    // These are also the remainders.
    let either = [(340, 272, 68), (60, 24, 12)];
    let mind = Mind::taught(&[&proof.map(spelled)[..], &either.map(short), &either.map(other)].concat());
    mind.answers(&[short((70, 42, 14))]);
    mind.declines(&[&other((70, 42, 28)).0]);
}
