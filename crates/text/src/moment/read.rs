//! Reads dates and times in the forms that people and programs write.

use super::Moment;
use crate::calendar::{WEEKDAYS, month};
use crate::pieces::{Kind, Piece};
use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A line for each month, in the other languages of western Europe.
const FOREIGN_MONTHS: &str = include_str!("months.txt");
/// As in POSIX, a two-digit year from here on is in the last century.
const PIVOT: i32 = 69;
const YEARS: RangeInclusive<i32> = 1000..=2999;

/// How a date in digits is read. One that opens with four digits has its year first in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    DayFirst,
    MonthFirst,
    YearFirst,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Written {
    /// `None` if no such day or time exists.
    pub moment: Option<Moment>,
    /// The piece after it.
    pub end: usize,
    /// What parts a date whose reading depends on the order.
    pub mark: Option<char>,
    /// Its century is a guess.
    pub has_short_year: bool,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    pieces: &'a [Piece<'a>],
    order: Order,
}

fn full_year(year: i32) -> i32 {
    match year {
        0..PIVOT => 2000 + year,
        PIVOT..100 => 1900 + year,
        _ => year,
    }
}

fn dated(year: Option<i32>, month: i32, day: Option<i32>, end: usize) -> Written {
    let moment = || {
        // A leap year stands in for one that is not given.
        let own = i16::try_from(year.map_or(2000, full_year)).ok()?;
        let date = Date::new(own, month.try_into().ok()?, day.unwrap_or(1).try_into().ok()?).ok()?;
        let (year, day) = (year.map(|_| own), day.map(|_| date.day()));
        Some(Moment { year, month: Some(date.month()), day, ..Moment::default() })
    };
    Written { moment: moment(), end, mark: None, has_short_year: year.is_some_and(|year| year < 100) }
}

fn timed([hour, minute, second, nanos]: [i32; 4], offset: Option<i16>, end: usize) -> Written {
    let time = || Time::new(hour.try_into().ok()?, minute.try_into().ok()?, second.try_into().ok()?, nanos).ok();
    let moment = time().map(|time| Moment { time: Some(time), offset, ..Moment::default() });
    Written { moment, end, mark: None, has_short_year: false }
}

fn joined(date: Written, time: Written) -> Written {
    let both = |(date, time): (Moment, Moment)| Moment { time: time.time, offset: time.offset, ..date };
    Written { moment: date.moment.zip(time.moment).map(both), end: date.end.max(time.end), ..date }
}

impl Reader<'_> {
    /// Nothing goes on past the end of a line.
    fn get(&self, at: usize) -> Option<&Piece<'_>> {
        self.pieces.get(at).filter(|piece| at == 0 || !piece.gap.contains('\n'))
    }

    fn is(&self, at: usize, texts: &[&str]) -> bool {
        self.get(at).is_some_and(|piece| piece.is_any(texts))
    }

    fn is_glued(&self, at: usize, texts: &[&str]) -> bool {
        self.is(at, texts) && self.pieces[at].is_glued()
    }

    fn past(&self, at: usize, texts: &[&str]) -> usize {
        at + usize::from(self.is(at, texts))
    }

    fn number(&self, at: usize, widths: RangeInclusive<usize>) -> Option<i32> {
        self.get(at).filter(|own| own.kind == Kind::Digits && widths.contains(&own.text.len()))?.text.parse().ok()
    }

    /// The digits that one of these marks joins to the piece before `at`.
    fn after_mark(&self, at: usize, marks: &[&str], widths: RangeInclusive<usize>) -> Option<i32> {
        self.number(at + 1, widths).filter(|_| self.is_glued(at, marks) && self.pieces[at + 1].is_glued())
    }

    fn long_year(&self, at: usize) -> Option<i32> {
        self.number(at, 4..=4).filter(|year| YEARS.contains(year))
    }

    fn year(&self, at: usize) -> Option<i32> {
        let is_an_hour = self.after_mark(at + 1, &[":"], 1..=2).is_some() || self.is(at + 1, &["am", "pm"]);
        self.long_year(at).or(self.number(at, 2..=2).filter(|_| !is_an_hour))
    }

    fn day(&self, at: usize) -> Option<(i32, usize)> {
        let day = self.number(at, 1..=2).filter(|_| self.after_mark(at + 1, &[":"], 1..=2).is_none())?;
        Some((day, at + 1 + usize::from(self.is_glued(at + 1, &["st", "nd", "rd", "th", "er", "º"]))))
    }

    fn month(&self, at: usize, is_any_language: bool) -> Option<i32> {
        let name = self.get(at).filter(|own| own.kind == Kind::Letters && own.text.len() >= 3)?.text.to_lowercase();
        let foreign = || FOREIGN_MONTHS.lines().position(|line| line.split(' ').any(|own| own == name));
        month(&name).map(|own| own as i32).or_else(|| Some(1 + is_any_language.then(foreign)?? as i32))
    }

    fn ordered(&self, [a, b, c]: [i32; 3], mark: char, end: usize) -> Written {
        let (year, month, day) = match self.order {
            Order::DayFirst => (c, b, a),
            Order::MonthFirst => (c, a, b),
            Order::YearFirst => (a, b, c),
        };
        Written { mark: Some(mark), ..dated(Some(year), month, Some(day), end) }
    }

    fn in_digits(&self) -> Option<Written> {
        if let (Some(year), true) = (self.long_year(0), self.is(1, &["年", "년"])) {
            let (month, day) = (self.number(2, 1..=2)?, self.number(4, 1..=2));
            let end = (if day.is_some() { 6 } else { 4 }).min(self.pieces.len());
            return Some(dated(Some(year), month, day, end));
        }
        let mark = self.get(1).filter(|mark| mark.is_any(&["-", "/", "."]))?.text;
        let (marks, sign) = (&[mark], mark.chars().next()?);
        let Some(middle) = self.number(2, 1..=2).filter(|_| self.is(3, marks)) else {
            let year_first = self.long_year(0).zip(self.after_mark(1, &["-", "/"], 1..=2));
            let (year, month) = year_first.or(self.long_year(2).zip(self.number(0, 1..=2)))?;
            return Some(dated(Some(year), month, None, 3)).filter(|own| own.moment.is_some() && mark != ".");
        };
        // `10.2.30.14` is no date, and `1.2.2020-3.2.2020` is two.
        if self.after_mark(5, &["."], 1..=3).is_some() && mark == "." {
            return None;
        }
        if let Some(year) = self.long_year(0) {
            return Some(dated(Some(year), middle, Some(self.number(4, 1..=2)?), 5));
        }
        let last = self.long_year(4).or(self.number(4, 2..=2))?;
        Some(self.ordered([self.number(0, 1..=2)?, middle, last], sign, 5))
    }

    fn with_month_name(&self) -> Option<Written> {
        let next = |at: usize| self.past(self.past(self.past(at, &[".", "-", "/"]), &[",", "of", "de"]), &["'", "’"]);
        if let Some(year) = self.long_year(0) {
            let at = next(1);
            let (month, day) = (self.month(at, false)?, self.day(next(at + 1)));
            return Some(dated(Some(year), month, day.map(|(day, _)| day), day.map_or(at + 1, |(_, end)| end)));
        }
        if let Some((day, end)) = self.day(0) {
            let at = next(end);
            let year = self.year(next(at + 1));
            let month = self.month(at, year.is_some_and(|year| year >= 100))?;
            return Some(dated(year, month, Some(day), 1 + year.map_or(at, |_| next(at + 1))));
        }
        let (month, at) = (self.month(0, false)?, next(1));
        let Some((day, end)) = self.day(at).filter(|_| !self.is(at - 1, &["'", "’"])) else {
            return Some(dated(Some(self.year(at)?), month, None, at + 1));
        };
        let year = self.year(next(end));
        Some(dated(year, month, Some(day), year.map_or(end, |_| next(end) + 1)))
    }

    /// The hours that `pm` adds, and the piece after it.
    fn meridiem(&self, at: usize) -> Option<(i32, usize)> {
        let hours = 12 * i32::from(self.get(at)?.text.starts_with(['p', 'P']));
        if self.is(at, &["a", "p"]) && self.is_glued(at + 1, &["."]) && self.is(at + 2, &["m"]) {
            return Some((hours, at + 3 + usize::from(self.is_glued(at + 3, &["."]))));
        }
        (self.is(at, &["am", "pm"]) || at > 1 && self.is_glued(at, &["a", "p"])).then_some((hours, at + 1))
    }

    fn offset(&self, at: usize) -> Option<(i16, usize)> {
        let sign = self.past(at, &["utc", "gmt", "z"]);
        let minutes = || match self.number(sign + 1, 4..=4) {
            Some(both) => Some((both / 100 * 60 + both % 100, sign + 2)),
            None => Some((self.number(sign + 1, 2..=2)? * 60 + self.after_mark(sign + 2, &[":"], 2..=2)?, sign + 4)),
        };
        let is_signed = self.is(sign, &["+", "-"]) && self.get(sign + 1).is_some_and(Piece::is_glued);
        match minutes().filter(|(minutes, end)| is_signed && *minutes <= 14 * 60 && !self.is_glued(*end, &[":"])) {
            Some((minutes, end)) => Some((minutes as i16 * if self.is(sign, &["-"]) { -1 } else { 1 }, end)),
            None => (sign > at).then_some((0, sign)),
        }
    }

    fn time(&self) -> Option<Written> {
        let (mut parts, mut end) = ([self.number(0, 1..=2)?, 0, 0, 0], 1);
        let second = self.after_mark(3, &[":"], 1..=2);
        let marks: &[&str] = if self.meridiem(3).is_some() { &[":", "h", "."] } else { &[":", "h"] };
        if let Some(minute) = self.after_mark(1, marks, if second.is_some() { 1..=2 } else { 2..=2 }) {
            (parts[1], parts[2], end) = (minute, second.unwrap_or(0), if second.is_some() { 5 } else { 3 });
        }
        if let Some(fraction) = self.after_mark(5, &[".", ","], 1..=9).filter(|_| end == 5) {
            (parts[3], end) = (fraction * 10i32.pow(9 - self.pieces[6].text.len() as u32), 7);
        }
        let offset = self.offset(end).filter(|_| end >= 5);
        match self.meridiem(end) {
            Some((hours, after)) if parts[0] <= 12 => (parts[0], end) = (parts[0] % 12 + hours, after),
            Some((hours, after)) => (parts[0], end) = (if hours > 0 { parts[0] } else { -1 }, after),
            None if end == 1 => return None,
            None => {}
        }
        Some(timed(parts, offset.map(|(minutes, _)| minutes), offset.map_or(end, |(_, end)| end)))
    }

    /// What `read` finds from a later piece of the same line on.
    fn from(&self, at: usize, read: fn(&Self) -> Option<Written>) -> Option<Written> {
        self.get(at)?;
        let written = read(&Self { pieces: &self.pieces[at..], ..*self })?;
        Some(Written { end: at + written.end, ..written })
    }

    fn date(&self) -> Option<Written> {
        let is_weekday = |name: &&str| self.is(0, &[name, &name[..3]]);
        let at = if WEEKDAYS.iter().any(is_weekday) { self.past(self.past(1, &["."]), &[","]) } else { 0 };
        self.from(at, Self::in_digits).or_else(|| self.from(at, Self::with_month_name))
    }

    fn moment(&self) -> Option<Written> {
        let between = |at: usize| self.past(self.past(at, &[",", ":", "-", "_"]), &["t", "at", "on", "um", "@"]);
        let Some(date) = self.date() else {
            let time = self.time()?;
            return Some(self.from(between(time.end), Self::date).map_or(time, |date| joined(date, time)));
        };
        let Some(time) = self.from(between(date.end), Self::time) else { return Some(date) };
        // C's `asctime` puts the year last.
        let year = self.long_year(time.end).zip(date.moment.filter(|date| date.year.is_none()));
        let whole = year.and_then(|(year, own)| Some((year, own.month?.into(), own.day.map(i32::from))));
        Some(joined(whole.map_or(date, |(year, month, day)| dated(Some(year), month, day, time.end + 1)), time))
    }

    fn compact_time(&self) -> Option<Written> {
        if let Some((hour, minute)) = self.number(0, 1..=2).zip(self.after_mark(1, &["."], 2..=2)) {
            return Some(timed([hour, minute, 0, 0], None, 3));
        }
        let digits = self.number(0, 6..=6).or(self.number(0, 3..=4).map(|digits| digits * 100))?;
        let (hour, half) = (digits / 10_000, self.meridiem(1));
        let hour = half.filter(|_| hour <= 12).map_or(hour, |(hours, _)| hour % 12 + hours);
        Some(timed([hour, digits / 100 % 100, digits % 100, 0], None, half.map_or(1, |(_, end)| end)))
    }

    fn compact_date(&self) -> Option<Written> {
        if let (Some(a), Some(b), Some(c)) = (self.number(0, 1..=4), self.number(1, 1..=2), self.number(2, 1..=4)) {
            let is_year_first = self.long_year(0).is_some();
            return Some(if is_year_first { dated(Some(a), b, Some(c), 3) } else { self.ordered([a, b, c], ' ', 3) });
        }
        let digits = self.get(0).filter(|own| own.kind == Kind::Digits)?.text;
        let cut = |a: usize, b: usize| [&digits[..a], &digits[a..b], &digits[b..]].map(|own| own.parse().unwrap_or(0));
        let exists = |own: &Written| own.moment.and_then(|own| own.year).is_some_and(|own| YEARS.contains(&own.into()));
        let read = |a: usize, b: usize| Some(self.ordered(cut(a, b), '0', 1)).filter(exists);
        let year_first = || Some(Self { order: Order::YearFirst, ..*self }.ordered(cut(4, 6), '0', 1));
        let date = match (digits.len(), self.order) {
            (6, _) => read(2, 4),
            (7, Order::DayFirst | Order::MonthFirst) => read(1, 3).xor(read(2, 3).filter(|_| &digits[..1] != "0")),
            (8, Order::YearFirst) => year_first().filter(exists),
            (8, _) => read(2, 4).or_else(|| year_first().filter(exists)),
            _ => None,
        }?;
        let time = self.from(self.past(1, &["t", "_", "-"]), Self::compact_time);
        let is_whole = |time: &Written| time.moment.is_some() && self.pieces[time.end - 1].text.len() >= 4;
        Some(time.filter(is_whole).map_or(date, |time| joined(date, time)))
    }
}

fn from_piece(pieces: &[Piece], at: usize, read: impl Fn(&[Piece]) -> Option<Written>) -> Option<Written> {
    // The middle of `1.2.3.4` or of `14:21:09` begins nothing.
    let goes_on = at >= 2
        && pieces[at].is_glued()
        && pieces[at - 1].is_any(&[".", ":", "/"])
        && pieces[at - 2].kind == Kind::Digits;
    let written = read(&pieces[at..]).filter(|_| !goes_on)?;
    Some(Written { end: at + written.end, ..written })
}

/// The date, the time or both that begin at a piece.
pub fn read_moment(pieces: &[Piece], at: usize, order: Order) -> Option<Written> {
    from_piece(pieces, at, |pieces| Reader { pieces, order }.moment())
}

/// Digits that only the examples show to be a date, such as `20240305`, or with no order a time, such as `0930`.
pub fn read_compact(pieces: &[Piece], at: usize, order: Option<Order>) -> Option<Written> {
    from_piece(pieces, at, |pieces| match order {
        Some(order) => Reader { pieces, order }.compact_date(),
        None => Reader { pieces, order: Order::YearFirst }.compact_time(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pieces::pieces;

    fn read(text: &str, format: &str) -> Option<String> {
        let pieces = pieces(text);
        let order = Order::DayFirst;
        let written = read_moment(&pieces, 0, order).or_else(|| read_compact(&pieces, 0, Some(order)))?;
        written.moment.filter(|_| written.end == pieces.len())?.write(format)
    }

    #[test]
    fn one_day_has_many_spellings() {
        let all = "2026-03-05|5/3/26|05.03.2026|5th of March, 2026|Thursday, Mar. 5 2026|05-MAR-26|2026 Mar 5\
            |5. März 2026|5 de marzo de 2026|2026年3月5日|05032026|20260305|5 3 2026|5Mar2026|Mar 5 '26";
        for text in all.split('|') {
            assert_eq!(read(text, "{ddd} {dth} {MMMM} {yyyy}").as_deref(), Some("Thu 5th March 2026"), "{text}");
        }
    }

    #[test]
    fn logs_join_a_date_and_a_time_in_their_own_ways() {
        let all = "Tue Mar 03 14:21:09 2026|03/Mar/2026:14:21:09 -0700|2026-03-03 14:21:09,120|2026-03-03T14:21:09Z\
            |2:21:09 p.m. on 3 March 2026|20260303T142109";
        for text in all.split('|') {
            assert_eq!(read(text, "{yyyy}{MM}{dd} {HH}{mm}{ss}").as_deref(), Some("20260303 142109"), "{text}");
        }
        assert_eq!(read("03/Mar/2026:14:21:09 -0730", "{zzz}").as_deref(), Some("-07:30"));
    }

    #[test]
    fn what_does_not_exist_or_is_not_written_is_not_read() {
        for text in ["30/2/2021", "31 April 2020", "25:10", "13:00 am", "10.2.30.14", "1112020", "Mar 2026", "9"] {
            assert_eq!(read(text, "{d}").or(read(text, "{H}")), None, "{text}");
        }
    }
}
