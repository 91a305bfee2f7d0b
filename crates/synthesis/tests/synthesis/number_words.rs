//! The "and" of a number in words, and the "and" between two numbers.

use crate::harness::{active_methods, expect, pick};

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
