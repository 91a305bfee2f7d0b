//! Dates and times that do not exist are declined, where the examples' all did.

use crate::harness::{active_methods, answer, expect, pick};

fn dated(row: fn(u64, u64, u64) -> (String, String)) -> impl Iterator<Item = (String, String)> {
    (0..20).map(move |at| row(pick(at, 0, 10..30), pick(at, 1, 1..13), pick(at, 2, 1..29)))
}

pub fn short_dates() -> impl Iterator<Item = (String, String)> {
    dated(|year, month, day| (format!("{month}/{day}/{year}"), format!("20{year}-{month:02}-{day:02}")))
}

#[test]
fn a_short_date_is_answered_exactly_if_it_exists() {
    let methods = active_methods(short_dates());
    for (year, month, day) in (0..14).flat_map(|month| (0..33).flat_map(move |day| [21, 24].map(|y| (y, month, day)))) {
        let right = jiff::civil::Date::new(2000 + year, month, day).ok().map(|date| date.to_string());
        assert_eq!(answer(&methods, &format!("{month}/{day}/{year}")), right, "{month}/{day}/{year}");
    }
    expect(&methods, &[("2/3/2021", None), ("2/3/5", None)]);
}

#[test]
fn a_date_in_the_request_alone_must_exist() {
    let methods =
        active_methods(dated(|year, month, day| (format!("Year of {day:02}.{month:02}.{year}"), format!("20{year}"))));
    expect(&methods, &[("Year of 28.02.21", Some("2021")), ("Year of 30.02.21", None), ("Year of 12.13.21", None)]);
}

#[test]
fn a_date_in_the_answer_alone_must_exist() {
    let methods = active_methods(dated(|year, month, day| {
        (format!("Day {day} of month {month} in 20{year}"), format!("{month}/{day}/20{year}"))
    }));
    expect(&methods, &[("Day 30 of month 4 in 2021", Some("4/30/2021")), ("Day 31 of month 4 in 2021", None)]);
}

#[test]
fn a_time_must_exist() {
    let methods = active_methods((0..20).map(|row| {
        let (hour, minute) = (pick(row, 0, 1..24), pick(row, 1, 0..60));
        (format!("Write {hour}h{minute:02}"), format!("{hour:02}:{minute:02}"))
    }));
    expect(&methods, &[("Write 9h05", Some("09:05")), ("Write 25h10", None)]);

    let methods = active_methods((0..20).map(|row| {
        let (hour, minute, second) = (pick(row, 0, 0..24), pick(row, 1, 0..60), pick(row, 2, 0..60));
        (format!("Seconds at {hour:02}:{minute:02}:{second:02}"), (hour * 3600 + minute * 60 + second).to_string())
    }));
    expect(&methods, &[("Seconds at 01:00:59", Some("3659")), ("Seconds at 01:00:75", None)]);
}

#[test]
fn a_year_and_month_must_exist() {
    let methods =
        active_methods(dated(|year, month, _| (format!("Expiry {month:02}/{year}"), format!("20{year}-{month:02}"))));
    expect(&methods, &[("Expiry 03/24", Some("2024-03")), ("Expiry 13/24", None), ("Expiry 00/24", None)]);
}

#[test]
fn a_time_in_bare_digits_must_exist() {
    let methods = active_methods((0..20).map(|row| {
        let (hour, minute) = (pick(row, 0, 0..24), pick(row, 1, 0..60));
        (format!("Time {hour:02}{minute:02}"), format!("{hour:02}:{minute:02}"))
    }));
    expect(&methods, &[("Time 0930", Some("09:30")), ("Time 1261", None), ("Time 2510", None)]);
}

#[test]
fn a_century_is_supplied_only_near_the_examples_years() {
    let methods = active_methods(short_dates());
    expect(&methods, &[("7/4/35", Some("2035-07-04")), ("7/4/76", None), ("7/4/99", None)]);
}
