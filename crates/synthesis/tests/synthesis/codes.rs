//! Digits that are a code keep their count and their leading zeros. Amounts do not.

use crate::harness::{active_methods, answer, expect, pick};

pub fn phones() -> impl Iterator<Item = (String, String)> {
    (0..16).map(|row| {
        let (area, exchange, line) = (pick(row, 0, 201..990), pick(row, 1, 200..999), pick(row, 2, 1000..9999));
        (format!("{area}-{exchange}-{line}"), format!("+1{area}{exchange}{line}"))
    })
}

#[test]
fn a_phone_number_is_answered_only_with_its_digit_counts() {
    let methods = active_methods(phones());
    expect(&methods, &[("404-261-36621", None), ("404-261-366", None), ("404-061-0062", Some("+14040610062"))]);
    for row in 100..400 {
        let widths = [0, 1, 2].map(|group| pick(row, group, 2..6) as usize);
        let widths = if row % 2 == 0 { [3, 3, 4] } else { widths };
        let group = |at: usize| format!("{:05}", pick(row, 3 + at as u64, 0..100_000))[..widths[at]].to_owned();
        let groups = [0, 1, 2].map(group);
        let right = (widths == [3, 3, 4]).then(|| format!("+1{}", groups.concat()));
        assert_eq!(answer(&methods, &groups.join("-")), right, "{groups:?}");
    }
}

#[test]
fn phone_numbers_in_many_styles_keep_their_digit_count() {
    let styled = phones().chain(phones().map(|(input, output)| (input.replace('3', "7"), output.replace('3', "7"))));
    let methods = active_methods(styled.enumerate().map(|(row, (input, output))| {
        (format!("Dial {}", input.replace('-', ["-", " ", ".", "/", " - ", "_"][row % 6])), output)
    }));
    expect(&methods, &[("Dial 404 261 3662", Some("+14042613662")), ("Dial 404 261 36621", None)]);
}

#[test]
fn every_group_of_a_card_number_is_held() {
    let methods = active_methods((0..14).map(|row| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|group| pick(row, group, 1000..9999));
        (format!("Mask {a} {b} {c} {d}"), format!("**** {d}"))
    }));
    expect(
        &methods,
        &[
            ("Mask 4111 0022 3333 0042", Some("**** 0042")),
            ("Mask 4111 2222 3333 442", None),
            ("Mask 4111 22222 3333 4442", None),
        ],
    );
}

#[test]
fn a_code_that_is_cut_is_held() {
    let methods = active_methods((0..14).map(|row| {
        let zip = pick(row, 0, 10_000..99_999);
        (format!("Sorting centre for {zip}"), (zip / 100).to_string())
    }));
    expect(&methods, &[("Sorting centre for 90210", Some("902")), ("Sorting centre for 9021", None)]);
    expect(&methods, &[("Sorting centre for 02134", Some("021"))]);
}

#[test]
fn a_long_number_that_is_only_copied_is_held() {
    let ids = (0..14).map(|row| pick(row, 0, 100_000..999_999));
    let methods = active_methods(ids.map(|id| (format!("Link for {id}"), format!("INV-{id}"))));
    expect(&methods, &[("Link for 001234", Some("INV-001234")), ("Link for 12345", None)]);
}

#[test]
fn an_id_is_held_and_the_amount_beside_it_is_not() {
    let methods = active_methods((0..14).map(|row| {
        let (id, count) = (pick(row, 0, 10_000..99_999), pick(row, 1, 10..99));
        (format!("Order {id} has {count} prints"), format!("{id}: {}", 3 * count + 4))
    }));
    expect(&methods, &[("Order 00713 has 7 prints", Some("00713: 25")), ("Order 713 has 7 prints", None)]);
}

#[test]
fn amounts_may_have_any_number_of_digits() {
    let taught = |range: std::ops::Range<u64>, row: fn(u64) -> (String, String)| {
        active_methods((0..14).map(|at| row(pick(at, 0, range.clone()))))
    };
    let doubled = taught(1..99, |n| (format!("Twice {n}?"), (2 * n).to_string()));
    expect(&doubled, &[("Twice 1234?", Some("2468"))]);
    let prints = taught(100..999, |n| (format!("Cost of {n} prints?"), format!("{n} prints cost {}", 3 * n + 4)));
    expect(&prints, &[("Cost of 1234 prints?", Some("1234 prints cost 3706"))]);
    let metres = taught(100..999, |n| (format!("{n} km in m"), (n * 1000).to_string()));
    expect(&metres, &[("7 km in m", Some("7000")), ("1234 km in m", Some("1234000"))]);
}
