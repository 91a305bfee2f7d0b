//! The time, and times as people type them.

use anyhow::{Context, Result, bail};
use habitus_cognition::memory::belief::Moment;
use habitus_cognition::memory::dates;
use habitus_method::Error;
use habitus_text::calendar::{WEEKDAYS, read_date, read_time};
use habitus_text::tokenize;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

/// The system's, unless it has been stopped at a time.
#[derive(Clone, Copy, Default)]
pub struct Clock(pub Option<i64>);

pub fn moment(at: i64) -> Moment {
    Moment { at, offset: TimeZone::system().to_offset(Timestamp::from_millisecond(at).unwrap_or_default()).seconds() }
}

/// RFC 3339, in local time.
pub fn written(at: i64) -> String {
    Timestamp::from_millisecond(at).unwrap_or_default().to_zoned(TimeZone::system()).strftime("%FT%T%:z").to_string()
}

fn local(time: DateTime) -> Result<i64> {
    Ok(TimeZone::system().to_timestamp(time)?.as_millisecond())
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
        let stopped = std::env::var("HABITUS_NOW").ok().filter(|time| !time.is_empty());
        stopped.map(|time| Self(None).read(&time)).transpose().context("cannot use the variable HABITUS_NOW").map(Self)
    }

    pub fn now(self) -> i64 {
        self.0.unwrap_or_else(|| Timestamp::now().as_millisecond())
    }

    /// A day alone stands for its last minute.
    pub fn read(self, typed: &str) -> Result<i64> {
        let (text, today) = (typed.trim(), moment(self.now()).local().date());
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
        let later = span.and_then(|span| {
            Timestamp::from_millisecond(self.now()).ok()?.to_zoned(TimeZone::system()).checked_add(span).ok()
        });
        later.map(|time| time.timestamp().as_millisecond()).with_context(|| {
            Error::refused(format!("“{text}” is no time"))
                .hint("write it as 2026-03-05, 2026-03-05T18:30, Friday, yesterday or “in 3 days”")
        })
    }

    /// When something was said or seen, which is now unless it is given.
    pub fn read_past(self, typed: Option<&str>) -> Result<Moment> {
        let (now, at) = (self.now(), typed.map(|typed| self.read(typed)).transpose()?);
        // Today's date and a fast clock both lie a little ahead.
        anyhow::ensure!(
            at.is_none_or(|at| at < now + 26 * 3_600_000),
            Error::refused(format!("“{}” is in the future", typed.unwrap_or_default()))
        );
        Ok(moment(at.map_or(now, |at| at.min(now))))
    }
}
