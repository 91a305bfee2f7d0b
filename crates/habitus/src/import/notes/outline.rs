//! What the headings and entries above a line say of it: its time, its subject and its speaker.

use super::blocks::LEAD_IN;
use super::dates::{date_in, dated_line, year_in, yearless_day};
use super::speakers;
use crate::clock::leading_date;
use anyhow::Result;
use habitus_cognition::memory::dates::resolved;
use jiff::civil::Date;

struct Heading {
    level: usize,
    /// `None` for a date or the file's title.
    subject: Option<String>,
    time: Option<String>,
    year: Option<String>,
    speaker: Option<String>,
}

/// Where in a file the reader is.
pub struct Outline {
    /// The file itself comes first.
    headings: Vec<Heading>,
    /// In a section whose first line is dated, a line without a date belongs to the entry above it.
    entry_time: Option<String>,
    is_at_first_line: bool,
}

impl Outline {
    pub fn new(file_name: &str) -> Self {
        let (time, year) = (date_in(file_name).ok().flatten(), year_in(file_name).map(str::to_owned));
        let file = Heading { level: 0, subject: None, time, year, speaker: None };
        Self { headings: vec![file], entry_time: None, is_at_first_line: true }
    }

    pub fn date_the_file(&mut self, time: String) {
        self.headings[0].time = Some(time);
    }

    /// Until the next heading, the text is this sender's.
    pub fn hand_over_to(&mut self, sender: &str) {
        self.headings.last_mut().into_iter().for_each(|heading| heading.speaker = Some(sender.to_owned()));
    }

    /// Until the next heading, the text was written then.
    pub fn date_the_section(&mut self, time: String) {
        self.headings.last_mut().into_iter().for_each(|heading| heading.time = Some(time.clone()));
    }

    pub fn subject(&self) -> Option<String> {
        self.nearest(|heading| &heading.subject)
    }

    pub fn speaker(&self) -> Option<String> {
        self.nearest(|heading| &heading.speaker)
    }

    fn nearest(&self, part: impl Fn(&Heading) -> &Option<String>) -> Option<String> {
        self.headings.iter().rev().find_map(|heading| part(heading).clone())
    }

    fn yearless_time(&self, text: &str) -> Option<String> {
        let day = yearless_day(text)?;
        Some(self.nearest(|heading| &heading.year).map_or(day.to_owned(), |year| format!("{day} {year}")))
    }

    pub fn enter(&mut self, level: usize, text: &str) -> Result<()> {
        let (dated, words) = match dated_line(text)? {
            Some((time, words)) => (Some(time), words),
            None => (date_in(text)?, text),
        };
        let is_dated = dated.is_some() || yearless_day(text).is_some();
        let (is_a_lead_in, is_a_subject) = (level == LEAD_IN, level > 0 && dated.is_none());
        // A day goes on past a lead-in such as "Shopping:".
        let level = if is_dated { level.min(LEAD_IN - 1) } else { level };
        let outer = self.headings.iter().skip(1).take_while(|outer| outer.level < level).count();
        self.headings.truncate(1 + outer);
        // "2nd" under "March".
        let in_its_month = self.nearest(|heading| &heading.subject).map(|month| format!("{text} {month}"));
        let in_its_month =
            in_its_month.filter(|_| yearless_day(text).is_none() && text.contains(|c: char| c.is_ascii_digit()));
        self.headings.push(Heading {
            level,
            subject: (is_a_subject || is_a_lead_in && !words.is_empty()).then(|| words.to_owned()),
            time: dated.or_else(|| self.yearless_time(in_its_month.as_deref().unwrap_or(text))),
            year: year_in(text).map(str::to_owned),
            speaker: (is_a_lead_in.then(|| speakers::above_a_message(text)).flatten())
                .or_else(|| speakers::introduced_by(words, is_a_lead_in)),
        });
        if level < LEAD_IN {
            (self.entry_time, self.is_at_first_line) = (None, true);
        }
        Ok(())
    }

    /// "5 May: Anna's birthday" and "2025-03-10 was wet" may be about their days, so those stay in the text.
    fn time_of_a_whole_line(&self, line: &str) -> Result<Option<String>> {
        let has_relative_dates = resolved(line, Date::default()) != line;
        if let Some((day, _)) = leading_date(line)? {
            return Ok(has_relative_dates.then(|| day.to_string()));
        }
        let rest = yearless_day(line).and_then(|day| line.split_once(day)).map(|(_, rest)| rest.trim_start());
        let is_a_stamp = rest.is_some_and(|rest| has_relative_dates || !rest.starts_with(char::is_lowercase));
        Ok(self.yearless_time(line).filter(|_| is_a_stamp && date_in(line).is_ok_and(|date| date.is_none())))
    }

    /// When a line was written, and its words.
    pub fn date<'a>(&mut self, line: &'a str) -> Result<(Option<String>, &'a str)> {
        let (own, text) = match dated_line(line)? {
            Some((time, text)) => (Some(time), text),
            None => (self.time_of_a_whole_line(line)?, line),
        };
        if own.is_some() && (self.is_at_first_line || self.entry_time.is_some()) {
            self.entry_time.clone_from(&own);
        }
        self.is_at_first_line = false;
        Ok((own.or(self.entry_time.clone()).or_else(|| self.nearest(|heading| &heading.time)), text))
    }
}
