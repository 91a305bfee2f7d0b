//! A wrong row among the taught ones must not bend the rule or the form of its answers.

use crate::harness::{Mind, assert_has, assert_lacks, json_lines, row};
use crate::model::Model;
use crate::rules::{COUNTS, tickets};

#[test]
fn a_miss_by_one_is_not_explained_by_a_term_that_jumps_about() {
    let height = |inches: i64| {
        row(format!("How tall is {} ft {} in, in cm?", inches / 12, inches % 12), (inches * 254 + 50) / 100)
    };
    let mut rows = [44, 73, 47, 42, 78, 53, 43, 77, 55, 79, 60, 71, 72, 58, 65, 81, 69].map(height);
    rows[14].1 = "164".to_owned();
    Mind::taught(&rows).is_never_wrong(&[49, 61, 64, 66, 68, 70].map(height));
}

#[test]
fn a_rounded_curve_does_not_pass_for_a_stepped_rule() {
    let pupils = [303, 320, 403, 281, 153, 157, 362, 92, 146, 381, 351, 323, 356, 324, 228, 83, 186, 345, 322, 265];
    let adults = [5, 19, 15, 8, 26, 6, 6, 29, 10, 5, 13, 20, 33, 12, 30, 21, 12, 6, 35, 6];
    for seats in [52, 53] {
        let trip = |(pupils, adults): (u64, u64)| {
            row(format!("How many coaches for {pupils} pupils and {adults} adults?"), (pupils + adults).div_ceil(seats))
        };
        let mut rows: Vec<_> = pupils.into_iter().zip(adults).map(trip).collect();
        (rows[17].1, rows[19].1) = ("9".to_owned(), "5".to_owned());
        Mind::taught(&rows).is_never_wrong(&[(243, 28), (135, 32), (398, 7), (200, 17)].map(trip));
    }
}

#[test]
fn a_time_stays_a_time_though_two_rows_are_wrong() {
    let clock = |minutes: i64| format!("{:02}:{:02}", minutes / 60, minutes % 60);
    let lesson = |start: i64, length: i64| {
        row(format!("A {length}-minute lesson starts at {}. When does it end?", clock(start)), clock(start + length))
    };
    let mut rows: Vec<_> = (0..20).map(|at| lesson(560 + at * 185 % 420, 45 + at * 35 % 80)).collect();
    (rows[6].1, rows[16].1) = ("12:49".to_owned(), "10:36".to_owned());
    let mind = Mind::taught(&rows);
    mind.answers(&[lesson(700, 50)]);
    mind.is_never_wrong(&[lesson(560, 35)]);
}

#[test]
fn a_slip_in_the_smallest_example_is_not_explained_by_an_extra_term() {
    let price = |count: i64| row(format!("What do {count} tickets cost?"), 17 * count + 3);
    let mut rows: Vec<_> = (0..20).map(|at| price(2 + at * 389 % 997)).collect();
    rows[0].1 = "73".to_owned();
    let mind = Mind::taught(&rows);
    mind.is_never_wrong(&[3, 5, 10, 15].map(price));
    mind.answers(&[price(500)]);
}

#[test]
fn one_wrong_row_in_ten_is_named_and_kept_from_the_model() {
    let mut rows = tickets(&COUNTS);
    rows[6].1 = "$777".to_owned();
    rows[15].1 = "$888".to_owned();
    let mind = Mind::new();
    let report = mind.run(&["teach", mind.write("prices.jsonl", json_lines(&rows))]).success();
    assert_has(&report, "prices.jsonl:7: “What do 9 tickets cost?” has $777, but method 1 gives $156");
    assert_has(&report, "prices.jsonl:16:");
    assert_eq!(mind.method()["verified"], 18);
    mind.answers(&[("What do 14 tickets cost?", "$241")]);

    let model = Model::saying("I cannot say.");
    mind.with(&model).ask_all(&["Roughly what do 9 or 10 tickets cost?", "What do 17.5 tickets cost?"]);
    let prompts: String = model.prompts().iter().map(|prompt| prompt.whole()).collect();
    assert_has(&prompts, "assistant: $");
    assert_lacks(&prompts, "$777");
    assert_lacks(&prompts, "$888");
}
