//! Ways of rounding that agree on the examples are rivals.

use crate::harness::{active_methods, expect, pick};
use habitus_synthesis::learn::KnownMethod;

/// In ten-thousandths, on both sides of half a cent.
const POSITIVE: [i64; 12] =
    [123_412, 57_771, 903_128, 41_239, 668_864, 250_017, 79_993, 314_142, 482_226, 15_581, 730_909, 196_333];
/// Past half a cent, so that the nearest cent is the one away from zero.
const FAR: [i64; 4] = [-34_567, -281_289, -90_176, -555_592];
const NEAR: [i64; 4] = [-71_512, -420_333, -18_841, -637_024];

fn away(amount: i64) -> i64 {
    amount.signum() * ((amount.abs() + 99) / 100)
}

fn taught(amounts: &[&[i64]], cents: fn(i64) -> i64) -> Vec<KnownMethod> {
    active_methods(amounts.concat().into_iter().map(|amount| {
        (format!("Round {:.4} to cents", amount as f64 / 1e4), format!("{:.2}", cents(amount) as f64 / 100.0))
    }))
}

#[test]
fn away_from_zero_is_declined_until_a_negative_example_shows_it() {
    let settled = [("Round 2.3412 to cents", Some("2.35")), ("Round -12.3481 to cents", Some("-12.35"))];
    let methods = taught(&[&FAR, &POSITIVE], away);
    expect(&methods, &settled);
    expect(&methods, &[("Round -12.3412 to cents", None)]);

    let methods = taught(&[&FAR, &POSITIVE, &NEAR[..1]], away);
    expect(&methods, &settled);
    expect(&methods, &[("Round -12.3412 to cents", Some("-12.35"))]);
}

#[test]
fn truncation_is_declined_until_a_negative_example_shows_it() {
    let truncated = |amount| amount / 100;
    expect(&taught(&[&NEAR, &POSITIVE], truncated), &[("Round -12.3481 to cents", None)]);
    expect(&taught(&[&NEAR, &POSITIVE, &FAR], truncated), &[("Round -12.3481 to cents", Some("-12.34"))]);
}

#[test]
fn floor_and_truncation_are_rivals_where_negative_examples_are_exact() {
    let methods = taught(&[&[-34_500, -281_200], &POSITIVE], |amount| amount.div_euclid(100));
    expect(&methods, &[("Round 12.3481 to cents", Some("12.34")), ("Round -12.3412 to cents", None)]);
}

#[test]
fn plain_rounding_is_declined_where_every_example_also_fits_another() {
    let past_half = POSITIVE.map(|amount| amount / 100 * 100 + 55 + amount % 43);
    let methods = taught(&[&FAR, &past_half], away);
    expect(&methods, &[("Round -12.3481 to cents", Some("-12.35")), ("Round -12.3412 to cents", None)]);

    let methods = taught(&[&FAR[..1], &POSITIVE], |amount| (amount + 50).div_euclid(100));
    expect(&methods, &[("Round -12.3412 to cents", Some("-12.34"))]);
}

#[test]
fn a_negative_half_is_declined_until_an_example_shows_it() {
    let taught = |more: &[(f64, i64)]| {
        let plain = [12.2, 57.7, 31.4, 80.9, 44.2, 6.7, 73.4, 25.9, 2.5, 4.5, 7.5, 10.5, 13.5, -3.2, -8.7, -20.9];
        let rows = plain.iter().map(|x: &f64| (*x, x.round() as i64)).chain(more.iter().copied());
        active_methods(rows.map(|(x, whole)| (format!("Round {x}"), whole.to_string())))
    };
    expect(&taught(&[]), &[("Round -2.5", None), ("Round 6.5", Some("7")), ("Round -2.6", Some("-3"))]);
    expect(&taught(&[(-6.5, -7)]), &[("Round -2.5", Some("-3"))]);
    expect(&taught(&[(-6.5, -6)]), &[("Round -2.5", Some("-2"))]);
}

#[test]
fn the_sign_of_a_remainder_is_declined_until_an_example_shows_it() {
    let taught = |more: &[(i64, i64)], rule: fn(i64, i64) -> i64| {
        let positive = (0..16).map(|row| (pick(row, 0, 10..200) as i64, pick(row, 1, 3..10) as i64));
        let rows = positive.chain([(-12, 4), (-35, 7), (-18, 3)]).chain(more.iter().copied());
        active_methods(rows.map(|(a, b)| (format!("{a} by {b}"), rule(a, b).to_string())))
    };
    expect(&taught(&[], i64::rem_euclid), &[("-10 by 7", None), ("10 by 7", Some("3")), ("-21 by 7", Some("0"))]);
    expect(&taught(&[(-11, 4)], i64::rem_euclid), &[("-10 by 7", Some("4"))]);
    expect(&taught(&[], i64::div_euclid), &[("-10 by 7", None), ("10 by 7", Some("1")), ("-21 by 7", Some("-3"))]);
    expect(&taught(&[(-9, 4)], i64::div_euclid), &[("-10 by 7", Some("-2"))]);
}
