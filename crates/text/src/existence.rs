//! Finds what is written like a date or a time, and says whether it exists.

use crate::Token;
use crate::calendar::{bare, date, key, month};
use serde::{Deserialize, Serialize};

/// A way to read text: as times of day, or as dates whose parts come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notation {
    Time,
    DayFirst,
    MonthFirst,
    YearFirst,
    /// `2024-03` or `03/2024`
    YearAndMonth,
    /// `0930`
    CompactTime,
}

const LEAP_YEAR: i128 = 2000;
/// Other numbers of four digits are seldom years.
pub const YEARS: std::ops::Range<i128> = 1900..2200;

impl Notation {
    pub const DATES: [Self; 3] = [Self::DayFirst, Self::MonthFirst, Self::YearFirst];

    /// For each thing that is written like one, whether it exists.
    pub fn find(self, tokens: &[Token]) -> Vec<bool> {
        let exists = |at: usize| match self {
            Self::Time => time(tokens, at),
            Self::CompactTime => bare(tokens, at, 3..=4).map(|digits| digits / 100 < 24 && digits % 100 < 60),
            Self::YearAndMonth => year_and_month(tokens, at),
            _ => self
                .in_digits(tokens, at)
                .or_else(|| self.by_month_name(tokens, at))
                .or_else(|| self.compact(&tokens[at])),
        };
        (0..tokens.len()).filter_map(exists).collect()
    }

    /// `2/30/21` or `2021-02-30`, but no part of `10.2.30.14`.
    fn in_digits(self, tokens: &[Token], at: usize) -> Option<bool> {
        let mark = key(tokens, at + 1);
        let goes_on = mark == "." && key(tokens, at + 5) == "." && bare(tokens, at + 6, 1..=3).is_some();
        if !["-", "/", "."].contains(&mark) || key(tokens, at + 3) != mark || goes_on || follows(tokens, at, mark) {
            return None;
        }
        let (middle, last) = (bare(tokens, at + 2, 1..=2)?, bare(tokens, at + 4, 1..=4)?);
        if let Some(year) = bare(tokens, at, 4..=4) {
            return Some(date(year, middle, last).is_some());
        }
        let first = bare(tokens, at, 1..=2)?;
        let read = match self {
            Self::DayFirst => date(year(tokens, at + 4)?, middle, first),
            Self::MonthFirst => date(year(tokens, at + 4)?, first, middle),
            _ => date(year(tokens, at)?, middle, last),
        };
        Some(read.is_some())
    }

    /// `30 Feb 21`, `February 30` or `Feb 30 14:21:09 2026`, with the month at `at`.
    fn by_month_name(self, tokens: &[Token], at: usize) -> Option<bool> {
        let month = month(key(tokens, at))?;
        let past = |at: usize| at + usize::from([",", "-", ".", "/"].contains(&key(tokens, at)));
        let after = past(at + 1);
        let before = at
            .checked_sub(1)
            .and_then(|at| at.checked_sub(usize::from(["of", "-", ".", "/"].contains(&key(tokens, at)))));
        let day_before = before.filter(|at| !follows(tokens, *at, ":")).and_then(|at| bare(tokens, at, 1..=2));
        let day_first = day_before.map(|day| (day, after));
        let month_first =
            bare(tokens, after, 1..=2).filter(|_| key(tokens, after + 1) != ":").map(|day| (day, past(after + 1)));
        let (day, mut year_at) =
            if self == Self::DayFirst { day_first.or(month_first) } else { month_first.or(day_first) }?;
        let found = if key(tokens, year_at + 1) == ":" {
            while key(tokens, year_at + 1) == ":" {
                year_at += 2;
            }
            bare(tokens, year_at + 1, 4..=4)
        } else {
            year(tokens, year_at)
        };
        Some(date(found.unwrap_or(LEAP_YEAR), month, day).is_some())
    }

    /// `20210230`
    fn compact(self, token: &Token) -> Option<bool> {
        let digits = token.numeral().filter(|numeral| numeral.width == 8)?.bare()?;
        let (year, month, day) = match self {
            Self::DayFirst => (digits % 10_000, digits / 10_000 % 100, digits / 1_000_000),
            Self::MonthFirst => (digits % 10_000, digits / 1_000_000, digits / 10_000 % 100),
            _ => (digits / 10_000, digits / 100 % 100, digits % 100),
        };
        YEARS.contains(&year).then(|| date(year, month, day).is_some())
    }
}

fn year(tokens: &[Token], at: usize) -> Option<i128> {
    bare(tokens, at, 4..=4).or_else(|| Some(2000 + bare(tokens, at, 2..=2)?))
}

/// No part of a whole date counts.
fn year_and_month(tokens: &[Token], at: usize) -> Option<bool> {
    let mark = key(tokens, at + 1);
    if !["-", "/"].contains(&mark) || follows(tokens, at, mark) || key(tokens, at + 3) == mark {
        return None;
    }
    let year = |at: usize| bare(tokens, at, 4..=4).filter(|year| YEARS.contains(year));
    let month = year(at).and(bare(tokens, at + 2, 2..=2)).or(year(at + 2).and(bare(tokens, at, 1..=2)))?;
    Some((1..=12).contains(&month))
}

/// Whether a number and this mark come just before.
fn follows(tokens: &[Token], at: usize, mark: &str) -> bool {
    at >= 2
        && key(tokens, at - 1) == mark
        && tokens[at - 1].end == tokens[at].start
        && tokens[at - 2].numeral().is_some()
}

/// `14:21`, `14:21:09` or `9:05 pm`.
fn time(tokens: &[Token], at: usize) -> Option<bool> {
    let hour = bare(tokens, at, 1..=2).filter(|_| !follows(tokens, at, ":"))?;
    let (mut next, mut exists) = (at + 1, true);
    while next + 1 < tokens.len() && follows(tokens, next + 1, ":") {
        let part = tokens[next + 1].numeral().filter(|numeral| numeral.width == 2)?;
        exists &= (0.0..60.0).contains(&part.value.float());
        next += 2;
    }
    if ["am", "pm"].contains(&key(tokens, next)) {
        return Some(exists && (1..=12).contains(&hour));
    }
    (next > at + 1).then_some(exists && hour < 24)
}

#[cfg(test)]
mod tests {
    use super::Notation::{CompactTime, DayFirst, MonthFirst, Time, YearAndMonth, YearFirst};
    use crate::tokenize;

    #[test]
    fn dates_and_times_are_found_whether_or_not_they_exist() {
        for (notation, text, found) in [
            (MonthFirst, "2/29/24 to 2/29/21, 2021-02-30", &[true, false, false][..]),
            (DayFirst, "30-Feb-21 or the 30th of April", &[false, true]),
            (MonthFirst, "Sun Feb 29 14:21:09 2026", &[false]),
            (YearFirst, "20210230 21/02/28", &[false, true]),
            (YearAndMonth, "2024-03, 13/2024, 2024-00, 2024-13-01, 1/13/2024, 5550-13", &[true, false, false]),
            (CompactTime, "0930, 930, 1261, 2400, 61", &[true, true, false, false]),
            (DayFirst, "10.2.30.14 and 1.2.3", &[]),
            (Time, "23:59:59.5, 24:00, 9:60, 13pm, 9 am, 3:4, 5:", &[true, false, false, false, true]),
        ] {
            assert_eq!(notation.find(&tokenize(text)), found, "{text}");
        }
    }
}
