//! Signs that an answer hangs on the calendar or the hour, in ways that a run of days may not have shown.

use habitus_text::calendar::{MONTHS, WEEKDAYS};
use habitus_text::{Token, tokenize};

habitus_text::word_lists! {
    names_a_period,
    names_a_time_of_day,
}

/// `May` and short names are other words too, so they count only beside a number.
fn names_a_month_or_a_weekday(tokens: &[Token]) -> bool {
    let is_beside_a_number =
        |at: usize| tokens[at.saturating_sub(1)..tokens.len().min(at + 2)].iter().any(|own| own.numeral().is_some());
    tokens.iter().enumerate().any(|(at, token)| {
        let word = token.key.as_str();
        MONTHS.iter().chain(&WEEKDAYS).any(|name| match name[..3].eq_ignore_ascii_case(word) {
            true => is_beside_a_number(at),
            false => name.eq_ignore_ascii_case(word.trim_end_matches('s')),
        })
    })
}

/// Whether these instructions, apart from their dates and times, speak of days, and whether of times of day.
pub fn topics(masked: &str) -> (bool, bool) {
    let tokens = tokenize(&masked.replace(crate::conversation::CLOCK, ";"));
    let has = |test: fn(&str) -> bool| tokens.iter().any(|token| test(&token.key));
    (has(names_a_period) || names_a_month_or_a_weekday(&tokens), has(names_a_time_of_day))
}

/// Whether a text has a month, a weekday, or a year beside this one.
pub fn is_dated(text: &str, year: i16) -> bool {
    let tokens = tokenize(text);
    let is_the_year = |token: &Token| token.key.parse::<i16>().is_ok_and(|own| own.abs_diff(year) <= 1);
    tokens.iter().any(is_the_year) || names_a_month_or_a_weekday(&tokens)
}
