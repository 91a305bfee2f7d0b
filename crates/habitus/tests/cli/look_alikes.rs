//! A guard reads the whole request: it takes what people type, and declines what asks something else.

use crate::harness::Mind;
use crate::rules::{COUNTS, differences, gcds, km_to_miles, tickets};

#[test]
fn another_operation_a_negation_or_an_extra_clause_is_declined() {
    let mind = Mind::taught(&gcds());
    mind.answers(&[("What is the GCD of 84 and 126?", "42")]);
    mind.declines(&[
        "What is the LCM of 84 and 126?",
        "What is the sum of 84 and 126?",
        "What is not the GCD of 84 and 126?",
        "What is twice the GCD of 84 and 126?",
        "What is the GCD of 84 and 126, plus 1?",
        "What is the GCD of 84 and 126 and 35?",
        "What is the GCD of 84 and 126 squared?",
        "What is the GCD of 84 and 126? Answer in binary.",
        "Do not answer this. What is the GCD of 84 and 126?",
        "What is the GCD of 84 and 126!",
        "What is the GCD of 84 and x?",
    ]);
}

#[test]
fn another_unit_is_declined() {
    Mind::taught(&km_to_miles()).declines(&[
        "Change 20 m into miles",
        "Change 20 km into feet",
        "Change 20 km into nautical miles",
        "Change 20 square km into miles",
        "Change 20k km into miles",
    ]);
}

#[test]
fn swapped_roles_are_not_confused() {
    let mind = Mind::taught(&differences());
    mind.answers(&[("Subtract 30 from 400", "370")]);
    mind.declines(&["From 30 subtract 400", "Subtract from 30 400"]);
    mind.is_never_wrong(&[("Subtract 400 from 30", "-370")]);
}

#[test]
fn a_slot_of_whole_numbers_takes_no_other_kind() {
    let amounts =
        ["-4", "−4", "minus four", "2.5", "1,5", "1,20", "1/2", "4-6", "4%", "$4", "1e3", "4 000", "no", "a few"];
    let requests = amounts.map(|amount| format!("What do {amount} tickets cost?"));
    Mind::taught(&tickets(&COUNTS)).declines(&requests.each_ref().map(String::as_str));
}

#[test]
fn numbers_are_read_as_people_type_them() {
    let mind = Mind::taught(&[gcds(), tickets(&COUNTS)].concat());
    mind.answers(&[
        ("What is the GCD of 1,200 and 450?", "150"),
        ("What is the GCD of twelve and 18?", "6"),
        ("What do fourteen tickets cost?", "$241"),
        ("What do twenty-two tickets cost?", "$377"),
    ]);
}

#[test]
fn case_spacing_and_the_final_mark_do_not_matter() {
    let requests = [
        "what is the gcd of 84 and 126?",
        "WHAT IS THE GCD OF 84 AND 126?",
        "  What  is the\tGCD of 84   and 126 ?",
        "What is the GCD of 84 and 126",
    ];
    Mind::taught(&gcds()).answers(&requests.map(|request| (request, "42")));
}

#[test]
fn two_rules_in_like_wordings_are_not_fitted_as_tiers_of_one() {
    let priced = |goods: &str, each: i64, counts: &[i64]| -> Vec<_> {
        counts.iter().map(|count| (format!("Price {count} {goods}"), format!("${}", count * each))).collect()
    };
    let bolts = priced("steel bolts", 19, &[736, 473, 683, 55, 120, 187, 420, 640, 790, 99_983]);
    let hinges = priced("brass hinges", 27, &[576, 214, 305, 388, 690, 698, 812, 905, 977, 99_983]);
    let counts = [100, 250, 500, 695, 750, 900];
    Mind::taught(&[bolts, hinges].concat())
        .answers(&[priced("steel bolts", 19, &counts), priced("brass hinges", 27, &counts)].concat());
}
