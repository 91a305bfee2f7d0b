//! The dates by which a diary says when a line was written.

use crate::clock::{Clock, leading_date, leading_day};
use anyhow::Result;
use habitus_text::calendar::WEEKDAYS;
use jiff::civil::Date;

/// After a date, these make it the subject of its line: "2025-03-10 is the deadline".
const CONTINUATIONS: [&str; 11] =
    ["is", "was", "will", "would", "marks", "and", "or", "to", "until", "till", "through"];
/// A date is looked for this far into a heading.
const STARTS_MAX: usize = 40;

fn starts(text: &str) -> impl Iterator<Item = &str> {
    let starts = text.char_indices().filter(|(at, _)| !text[..*at].ends_with(char::is_alphanumeric));
    starts.take(STARTS_MAX).map(|(at, _)| &text[at..])
}

pub fn date_in(text: &str) -> Result<Option<String>> {
    let found = starts(text).map(leading_date).find_map(Result::transpose).transpose()?;
    Ok(found.map(|(day, _)| day.to_string()))
}

pub fn year_in(text: &str) -> Option<&str> {
    text.split(|c: char| !c.is_alphanumeric())
        .find(|word| word.parse::<u16>().is_ok_and(|year| (1900..2100).contains(&year)))
}

fn without_weekday(text: &str) -> &str {
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let is_named = |day: &&str| word.len() >= 3 && day.to_lowercase().starts_with(&word.to_lowercase());
    if WEEKDAYS.iter().any(is_named) { rest.trim_start_matches(['.', ',', ' ']) } else { text }
}

/// The day without a year that a line or a heading opens with: "Mon 2 March".
pub fn yearless_day(line: &str) -> Option<&str> {
    let start = without_weekday(line.trim_start_matches(['[', '(']));
    leading_day(start).map(|end| &start[..end])
}

/// A dash that touches a number is its sign.
fn without_separator(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || "]):,;|–—".contains(c));
        match text.strip_prefix(['-', '.']).filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// The day with the time and offset that follow it, and the text after those.
fn with_time<'a>(day: &str, rest: &'a str) -> Option<(String, &'a str)> {
    let is_iso = rest.starts_with('T');
    let rest =
        rest.strip_prefix('T').unwrap_or_else(|| rest.trim_start_matches([' ', ',', '\t']).trim_start_matches("at "));
    let ends = rest.match_indices(|c: char| c.is_whitespace() || "])|,;".contains(c)).map(|(at, _)| at);
    let read = |end: usize| {
        let typed = rest[..end].trim_end_matches(':');
        let time = format!("{day} {typed}");
        // "10:00-11:00" is a span, and "08:00 -18" a reading.
        let is_an_offset = |at: usize| is_iso || typed[..at].matches(':').count() == 2 || typed[..at].ends_with(' ');
        let is_whole = typed.rfind('-').is_none_or(|at| typed.len() - at > 4 && is_an_offset(at));
        (is_whole && Clock(Some(0)).read(&time).is_ok()).then(|| (time, &rest[end..]))
    };
    let is_a_time = rest.starts_with(|c: char| c.is_ascii_digit());
    ends.chain([rest.len()]).take(3).filter(|_| is_a_time).filter_map(read).last()
}

/// A date such as `3/13/26` that a time follows, as in a chat's export, and where it ends.
fn short_stamp(text: &str) -> Result<Option<(Date, usize)>> {
    let Some((date, rest)) = text.split_once([',', ' ']) else { return Ok(None) };
    let has_a_time = rest.split_whitespace().next().is_some_and(|word| word.contains(':'));
    match date
        .rfind(['/', '.'])
        .filter(|at| has_a_time && date.len() == at + 3 && date.matches(['/', '.']).count() == 2)
    {
        Some(at) => {
            Ok(leading_date(&format!("{}20{}", &date[..=at], &date[at + 1..]))?.map(|(day, _)| (day, date.len())))
        }
        None => Ok(None),
    }
}

/// The time that a line opens with, as in "2025-03-10: …" or "[Mon 10 March 2025 08:15] …", and the rest of it.
pub fn dated_line(line: &str) -> Result<Option<(String, &str)>> {
    let start = without_weekday(line.trim_start_matches(['[', '(']));
    let Some((day, end)) = leading_date(start)?.or(short_stamp(start)?) else { return Ok(None) };
    let (day, mut rest) = (day.to_string(), &start[end..]);
    let word = rest.strip_prefix(' ').and_then(|rest| rest.split(' ').next());
    if word.is_some_and(|word| CONTINUATIONS.contains(&word)) || rest.starts_with(['\'', '’']) {
        return Ok(None);
    }
    // A weekday is part of the date only if it is set off: "2025-03-09 Sunday lunch was late".
    let after = without_weekday(rest.trim_start_matches([' ', ',', '(']));
    if after.is_empty() || after.starts_with([')', ']', ':']) || after.starts_with("- ") {
        rest = after;
    }
    let (time, rest) = with_time(&day, rest).unwrap_or((day, rest));
    let text = without_separator(rest);
    // "2025-03-10 - 2025-03-14 Holiday" needs both its dates.
    Ok(leading_date(text).is_ok_and(|second| second.is_none()).then_some((time, text)))
}

#[cfg(test)]
mod tests {
    use super::dated_line;

    #[test]
    fn the_text_after_a_date_stays_whole() {
        let stamps = [
            ("2026-03-02 ", "2026-03-02"),
            ("2026-03-02: ", "2026-03-02"),
            ("2026-03-02 - ", "2026-03-02"),
            ("2026-03-02\t", "2026-03-02"),
            ("2026-03-02 (Mon) ", "2026-03-02"),
            ("Monday, 2 March 2026 — ", "2026-03-02"),
            ("02.03.2026, 08:15 - ", "2026-03-02 08:15"),
            ("3/13/26, 9:17 AM - ", "2026-03-13 9:17 AM"),
            ("[02.03.26, 08:15:02] ", "2026-03-02 08:15:02"),
            ("[2026-03-02 8:15 pm] ", "2026-03-02 8:15 pm"),
            ("2026-03-02T23:30:00-08:00 ", "2026-03-02 23:30:00-08:00"),
            ("2026-03-02T23:30-08:00 ", "2026-03-02 23:30-08:00"),
            ("2026-03-02 23:30 +1300: ", "2026-03-02 23:30 +1300"),
        ];
        let texts = ["TV licence is due.", "The vet came.", "tea with Tom", "-18 °C", "3:1 win", "Sunday lunch is off"];
        for (stamp, time) in stamps {
            for text in texts {
                assert_eq!(dated_line(&format!("{stamp}{text}")).unwrap(), Some((time.to_owned(), text)), "{stamp}");
            }
        }
        assert_eq!(dated_line("2026-03-02 10:00-11:00 Dentist").unwrap().unwrap().1, "10:00-11:00 Dentist");
    }

    #[test]
    fn a_line_that_is_about_its_date_keeps_it() {
        for line in ["2026-03-02 is the deadline", "2026-03-02 - 2026-03-05 Holiday", "2026-03-02 to 5 March: away"] {
            assert_eq!(dated_line(line).unwrap(), None, "{line}");
        }
    }
}
