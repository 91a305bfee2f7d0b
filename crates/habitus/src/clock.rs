//! The time, and times as people type them.

use anyhow::{Context, Result, bail};
use habitus_cognition::memory::belief::Moment;
use habitus_cognition::memory::dates;
use habitus_method::Error;
use habitus_text::calendar::{WEEKDAYS, read_date, read_time};
use habitus_text::tokenize;
use jiff::civil::{Date, DateTime};
use jiff::tz::{Offset, TimeZone};
use jiff::{Span, Timestamp, Zoned};
use std::sync::LazyLock;

const STOPPED_AT: &str = "HABITUS_NOW";

/// The system's, unless it has been stopped at a time.
#[derive(Clone, Copy, Default)]
pub struct Clock(pub Option<i64>);

/// The text without the offset or zone that it ends in, and that zone. `Z` gives an instant, and says nothing of
/// where the speaker is (RFC 9557).
fn split_zone(text: &str) -> (&str, Option<TimeZone>) {
    if let Ok(time) = text.parse::<Zoned>() {
        return (text, Some(time.time_zone().clone()));
    }
    let split = |at: usize| {
        let (before, offset) = text.split_at(at);
        // The end of 2026-03-05 or 05-03-2026 is no offset.
        let is_set_off = before.contains(':') || offset.contains([':', '+']);
        let offset = if offset.len() == 3 { format!("{offset}00") } else { offset.replace(':', "") };
        let offset: Offset = jiff::fmt::strtime::parse("%z", offset).ok()?.offset().filter(|_| is_set_off)?;
        Some((before.trim_end().trim_end_matches("UTC").trim_end_matches("GMT").trim_end(), TimeZone::fixed(offset)))
    };
    text.rfind(['+', '-']).and_then(split).map_or((text, None), |(before, zone)| (before, Some(zone)))
}

/// The system's, unless the clock is stopped at a time with an offset.
fn local_zone() -> TimeZone {
    static STOPPED_IN: LazyLock<Option<TimeZone>> =
        LazyLock::new(|| split_zone(std::env::var(STOPPED_AT).ok()?.trim()).1);
    STOPPED_IN.clone().unwrap_or_else(TimeZone::system)
}

fn instant(at: i64) -> Timestamp {
    Timestamp::from_millisecond(at).unwrap_or_default()
}

fn moment_in(zone: &TimeZone, at: i64) -> Moment {
    Moment { at, offset: zone.to_offset(instant(at)).seconds() }
}

pub fn moment(at: i64) -> Moment {
    moment_in(&local_zone(), at)
}

/// RFC 3339, in local time.
pub fn written(at: i64) -> String {
    written_as_said(moment(at))
}

/// RFC 3339, with the speaker's offset.
pub fn written_as_said(when: Moment) -> String {
    let zone = TimeZone::fixed(Offset::from_seconds(when.offset).unwrap_or(Offset::UTC));
    instant(when.at).to_zoned(zone).strftime("%FT%T%:z").to_string()
}

/// The day and month that a text starts with, as in "2 March" or "Mar 2", and where they end.
pub fn leading_day(text: &str) -> Option<usize> {
    let tokens = tokenize(text);
    let is_a_day = |end: &usize| {
        let with_a_year = format!("{} 2000", &text[..*end]);
        text[..*end].contains(char::is_alphabetic)
            && leading_date(&with_a_year).is_ok_and(|date| date.is_some_and(|(_, end)| end == with_a_year.len()))
    };
    tokens.iter().take(3).skip(1).map(|token| token.end).find(is_a_day)
}

/// The date that a text starts with, and where that ends.
pub fn leading_date(text: &str) -> Result<Option<(Date, usize)>> {
    let dotted = text.split(|c: char| c != '.' && !c.is_ascii_digit()).next().unwrap_or_default().trim_end_matches('.');
    // With dots, the day always comes first.
    if let Some(day) = Date::strptime("%d.%m.%Y", dotted).ok().filter(|day| day.year() >= 1000) {
        return Ok(Some((day, dotted.len())));
    }
    let tokens = tokenize(text);
    let Some(written) = read_date(&tokens) else { return Ok(None) };
    let end = tokens[written.tokens - 1].end;
    if written.day_first.zip(written.month_first).is_some_and(|(one, other)| one != other) {
        bail!(
            Error::refused(format!("“{}” could be day first or month first", &text[..end]))
                .hint("write it as YYYY-MM-DD")
        );
    }
    Ok(written.day_first.or(written.month_first).zip(Some(end)))
}

impl Clock {
    pub fn from_environment() -> Result<Self> {
        let stopped = std::env::var(STOPPED_AT).ok().filter(|time| !time.is_empty());
        stopped.map(|time| Self(None).read(&time)).transpose().context("cannot use the variable HABITUS_NOW").map(Self)
    }

    pub fn now(self) -> i64 {
        self.0.unwrap_or_else(|| Timestamp::now().as_millisecond())
    }

    pub fn read(self, typed: &str) -> Result<i64> {
        self.read_moment(typed).map(|when| when.at)
    }

    /// With an offset at its end, days are those of that offset. A day alone stands for its last minute.
    pub fn read_moment(self, typed: &str) -> Result<Moment> {
        let (text, zone) = split_zone(typed.trim());
        let zone = zone.unwrap_or_else(local_zone);
        self.read_in(&zone, text).map(|at| moment_in(&zone, at))
    }

    /// An instant, or the whole of a day.
    pub fn read_span(self, typed: &str) -> Result<std::ops::RangeInclusive<i64>> {
        let when = self.read_moment(typed)?;
        let is_a_day = !typed.contains(':') && when.local().time() == jiff::civil::time(23, 59, 0, 0);
        Ok(if is_a_day { when.at - 86_340_000..=when.at + 59_999 } else { when.at..=when.at })
    }

    fn read_in(self, zone: &TimeZone, text: &str) -> Result<i64> {
        let today = moment_in(zone, self.now()).local().date();
        let local = |time: DateTime| Ok(zone.to_timestamp(time)?.as_millisecond());
        if let Ok(instant) = text.parse::<Timestamp>() {
            return Ok(instant.as_millisecond());
        }
        // Seconds since 1970, or milliseconds.
        if let Ok(number @ 1e8..1e13) = text.parse::<f64>() {
            return Ok(if number < 1e11 { number * 1e3 } else { number } as i64);
        }
        if let Some(time) = text.parse::<DateTime>().ok().filter(|_| text.contains(':')) {
            return local(time);
        }
        let lower = text.to_lowercase();
        let is_a_weekday = WEEKDAYS.iter().any(|day| lower.starts_with(&day.to_lowercase()));
        let resolved = dates::resolved(&format!("due by {}{lower}", if is_a_weekday { "this " } else { "" }), today);
        let resolved = resolved.trim_start_matches("due by ");
        if let Some((day, end)) = leading_date(resolved)? {
            let rest = tokenize(resolved[end..].trim_start_matches([' ', ',']).trim_start_matches("at "));
            match read_time(&rest) {
                Some(time) if time.tokens == rest.len() => {
                    return local(day.at((time.minutes / 60) as i8, (time.minutes % 60) as i8, 0, 0));
                }
                _ if rest.is_empty() => return local(day.at(23, 59, 0, 0)),
                _ => {}
            }
        }
        let span = lower.trim_start_matches("in ").parse::<Span>().ok();
        let later = span.and_then(|span| instant(self.now()).to_zoned(zone.clone()).checked_add(span).ok());
        later.map(|time| time.timestamp().as_millisecond()).with_context(|| {
            Error::refused(format!("“{text}” is no time"))
                .hint("write it as 2026-03-05, 2026-03-05T18:30, Friday, yesterday or “in 3 days”")
        })
    }

    /// When something was said or seen, which is now unless it is given. A day without a year is the latest such.
    pub fn read_past(self, typed: Option<&str>) -> Result<Moment> {
        let now = self.now();
        let Some(typed) = typed.map(str::trim) else { return Ok(moment(now)) };
        // Today's date and a fast clock both lie a little ahead.
        let is_past = |when: &Moment| when.at < now + 26 * 3_600_000;
        let year = moment(now).local().year();
        let in_year = |year: i16| self.read_moment(&format!("{typed} {year}")).ok().filter(is_past);
        let latest = leading_day(typed)
            .filter(|end| *end == typed.len())
            .and_then(|_| (year - 8..=year).rev().find_map(in_year));
        let when = latest.map_or_else(|| self.read_moment(typed), Ok)?;
        anyhow::ensure!(is_past(&when), Error::refused(format!("“{typed}” is in the future")));
        Ok(Moment { at: when.at.min(now), ..when })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 2026-03-03T02:00Z
    const CLOCK: Clock = Clock(Some(1_772_503_200_000));

    #[test]
    fn a_time_keeps_the_offset_that_it_was_given_with() {
        let cases = [
            ("2026-03-02T23:30:00-08:00", "2026-03-02T23:30:00-08:00"),
            ("2026-03-02 00:30 +1300", "2026-03-02T00:30:00+13:00"),
            ("2026-03-02T00:30:00.250+05:45", "2026-03-02T00:30:00+05:45"),
            ("2026-03-02T00:30+09", "2026-03-02T00:30:00+09:00"),
            ("2026-03-02T00:30+09:00[+09:00]", "2026-03-02T00:30:00+09:00"),
            ("2 March 2026 9pm UTC-05:00", "2026-03-02T21:00:00-05:00"),
            ("2026-03-05 -08:00", "2026-03-05T23:59:00-08:00"),
            ("tomorrow -08:00", "2026-03-03T23:59:00-08:00"),
            ("tomorrow +01:00", "2026-03-04T23:59:00+01:00"),
        ];
        for (typed, meant) in cases {
            assert_eq!(written_as_said(CLOCK.read_moment(typed).unwrap()), meant, "{typed}");
        }
    }

    #[test]
    fn the_end_of_a_date_is_no_offset_and_a_day_without_a_year_is_past() {
        let day = |typed| CLOCK.read_past(Some(typed)).unwrap().local().date().to_string();
        assert_eq!(
            ["2026-03-01", "25-02-2026", "1 March", "Dec 24"].map(day),
            ["2026-03-01", "2026-02-25", "2026-03-01", "2025-12-24"]
        );
    }
}
