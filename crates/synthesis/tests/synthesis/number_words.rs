//! The "and" of a number in words, and the "and" between two numbers.

use crate::harness::{active_methods, expect, pick};
use habitus_synthesis::learn::KnownMethod;

#[test]
fn a_list_is_answered_only_where_its_and_has_one_reading() {
    let methods = active_methods((0..20).map(|row| {
        let numbers: Vec<u64> = (0..3 + row % 3).map(|column| pick(row, column, 1..900)).collect();
        let written: Vec<String> = numbers.iter().map(u64::to_string).collect();
        let (last, rest) = written.split_last().unwrap();
        (format!("What is the largest of {} and {last}?", rest.join(", ")), numbers.iter().max().unwrap().to_string())
    }));
    for (list, right) in [
        ("230, 12 and two hundred and fifty", Some("250")),
        ("two hundred and fifty, 12 and 230", Some("250")),
        ("7, one thousand and five and 1002", Some("1005")),
        ("7, one hundred and two hundred", Some("200")),
        ("230, 12, two hundred and fifty", None),
        ("230 and 12 and two hundred and fifty", None),
    ] {
        expect(&methods, &[(&format!("What is the largest of {list}?"), right)]);
    }
}

#[test]
fn one_number_is_not_split_between_two_slots() {
    let methods = active_methods((0..14).map(|row| {
        let (a, b) = (pick(row, 0, 2..900), pick(row, 1, 2..900));
        (format!("Multiply {a} and {b}"), (a * b).to_string())
    }));
    expect(
        &methods,
        &[
            ("Multiply two hundred and fifty and three", Some("750")),
            ("Multiply three and one hundred and five", Some("315")),
            ("Multiply one thousand and two thousand", Some("2000000")),
            ("Multiply two hundred and fifty", None),
        ],
    );
}

/// Lists of two to five numbers.
fn largest(write: fn(u64) -> String) -> Vec<KnownMethod> {
    active_methods((0..20).map(|row| {
        let numbers: Vec<u64> = (0..2 + row % 4).map(|column| pick(row, column, 1..900)).collect();
        let written: Vec<String> = numbers.iter().copied().map(write).collect();
        let (last, rest) = written.split_last().unwrap();
        (format!("Largest of {} and {last}?", rest.join(", ")), write(*numbers.iter().max().unwrap()))
    }))
}

#[test]
fn two_items_that_may_be_one_number_are_declined() {
    let methods = largest(|number| number.to_string());
    for (list, right) in [
        ("200, 4 and two hundred and 50", None),
        ("400 and two thousand, five hundred", None),
        ("5, one thousand, two hundred and 7", None),
        ("two hundred, 4 and 50", Some("200")),
        ("one thousand, 40 and 7", Some("1000")),
        ("4, two hundred and 350", Some("350")),
    ] {
        expect(&methods, &[(&format!("Largest of {list}?"), right)]);
    }
}

#[test]
fn a_comma_in_a_list_marks_thousands_only_among_numbers_that_large() {
    let methods = largest(|number| number.to_string());
    expect(&methods, &[("Largest of 100,200 and 300?", None), ("Largest of 100, 1200 and 300?", Some("1200"))]);
    let methods = largest(|number| (number * 11).to_string());
    expect(&methods, &[("Largest of 100,200 and 300?", None), ("Largest of 1,200, 5 and 300?", Some("1200"))]);
}
