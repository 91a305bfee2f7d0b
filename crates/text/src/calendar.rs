//! Dates and times of day.

use crate::Token;
use jiff::civil::Date;

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
pub const MINUTES_A_DAY: i128 = 24 * 60;

/// A date as written. `03/05/2024` has two readings, and `2024-03-05` has one under both names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenDate {
    pub day_first: Option<Date>,
    pub month_first: Option<Date>,
    pub tokens: usize,
}

pub(crate) fn bare(tokens: &[Token], at: usize, widths: std::ops::RangeInclusive<u8>) -> Option<i128> {
    tokens.get(at)?.numeral().filter(|numeral| widths.contains(&numeral.width))?.bare()
}

pub(crate) fn key(tokens: &[Token], at: usize) -> &str {
    tokens.get(at).map_or("", |token| &token.key)
}

pub(crate) fn month(word: &str) -> Option<i128> {
    let names = |name: &&str| name.eq_ignore_ascii_case(word) || name[..3].eq_ignore_ascii_case(word);
    MONTHS.iter().position(names).map(|index| index as i128 + 1).or((word == "sept").then_some(9))
}

/// Whether a word in lower case may be a part of a date or a time.
pub fn is_calendar_word(word: &str) -> bool {
    let is_a_weekday = |name: &&str| name.eq_ignore_ascii_case(word) || name[..3].eq_ignore_ascii_case(word);
    month(word).is_some() || WEEKDAYS.iter().any(is_a_weekday) || ["am", "pm", "st", "nd", "rd", "th"].contains(&word)
}

pub(crate) fn date(year: i128, month: i128, day: i128) -> Option<Date> {
    Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// Reads the date that `tokens` start with. It must have a four-digit year.
pub fn read_date(tokens: &[Token]) -> Option<WrittenDate> {
    let written = in_digits(tokens).or_else(|| with_month_name(tokens))?;
    (written.day_first.is_some() || written.month_first.is_some()).then_some(written)
}

fn in_digits(tokens: &[Token]) -> Option<WrittenDate> {
    let mark = key(tokens, 1);
    if !["-", "/", "."].contains(&mark) || key(tokens, 3) != mark {
        return None;
    }
    let middle = bare(tokens, 2, 1..=2)?;
    if let Some(year) = bare(tokens, 0, 4..=4) {
        let only = date(year, middle, bare(tokens, 4, 1..=2)?);
        return Some(WrittenDate { day_first: only, month_first: only, tokens: 5 });
    }
    let (first, year) = (bare(tokens, 0, 1..=2)?, bare(tokens, 4, 4..=4)?);
    let (day_first, month_first) = (date(year, middle, first), date(year, first, middle));
    Some(WrittenDate { day_first, month_first, tokens: 5 })
}

fn with_month_name(tokens: &[Token]) -> Option<WrittenDate> {
    let past = |at: usize, fillers: &[&str]| at + usize::from(fillers.contains(&key(tokens, at)));
    let (month, day, next) = if let Some(month) = month(key(tokens, 0)) {
        let at = past(1, &["."]);
        (month, bare(tokens, at, 1..=2)?, at + 1)
    } else {
        let at = past(1, &["of", "-", "."]);
        (month(key(tokens, at))?, bare(tokens, 0, 1..=2)?, at + 1)
    };
    let at = past(next, &[",", "-", "."]);
    let only = date(bare(tokens, at, 4..=4)?, month, day);
    Some(WrittenDate { day_first: only, month_first: only, tokens: at + 1 })
}

/// A time of day as written: `09:05`, `9:05 pm`, `9pm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenTime {
    pub minutes: i128,
    pub twelve_hour: bool,
    pub tokens: usize,
}

pub fn read_time(tokens: &[Token]) -> Option<WrittenTime> {
    let hour = bare(tokens, 0, 1..=2)?;
    let has_minutes = key(tokens, 1) == ":";
    let (minute, next) = if has_minutes { (bare(tokens, 2, 2..=2)?, 3) } else { (0, 1) };
    let half = ["am", "pm"].iter().position(|half| *half == key(tokens, next));
    let hour = match half {
        Some(half) if (1..=12).contains(&hour) => hour % 12 + 12 * half as i128,
        None if has_minutes && hour < 24 => hour,
        _ => return None,
    };
    let tokens = next + usize::from(half.is_some());
    (minute < 60).then_some(WrittenTime { minutes: hour * 60 + minute, twelve_hour: half.is_some(), tokens })
}
