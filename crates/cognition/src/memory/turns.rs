//! What a fact's place in a chat adds to its likeness: the turn before it, its conversation, its speaker and its day.

use super::belief::Moment;
use super::words::words;
use habitus_text::calendar::MONTHS;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// An answer often leaves its subject to the question before it.
const BEFORE: f64 = 0.3;
const CONVERSATION: f64 = 0.12;
const SPEAKER: f64 = 0.12;
const DAY: f64 = 0.16;
/// For each doubling of a turn's length, from the usual one. A short turn is mostly a greeting, and one that asks tells little.
const LENGTH: f64 = 0.04;
const USUAL_BYTES: f64 = 100.0;
const ASKS: f64 = -0.035;
/// Below this likeness, a name or a day counts for less, so that it alone brings nothing into a prompt.
const BEARING: f64 = 0.15;
/// Turns further apart are of two conversations.
const PAUSE_MILLIS: i64 = 3_600_000;
/// What happened is mostly told within this many days.
const TOLD_WITHIN_DAYS: i32 = 8;
/// A speaker's name may be cut short to this many letters.
const NICKNAME_MIN: usize = 3;

/// What recall knows of a belief beside its vector.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    pub is_a_fact: bool,
    /// `None` for the owner's notes, and for reports.
    pub speaker: Option<String>,
    pub when: Moment,
    pub bytes: usize,
    pub asks: bool,
}

/// The name that a line opens with, as in "Anna: I …", and the rest.
pub fn labelled(text: &str) -> Option<(&str, &str)> {
    let is_a_name =
        |name: &str| name.split(' ').count() <= 2 && name.split(' ').all(|word| word.starts_with(char::is_uppercase));
    text.split_once(": ").filter(|(name, _)| is_a_name(name))
}

fn is_called(speaker: &str, word: &str) -> bool {
    let is_short_for =
        |name: &str| word.starts_with(char::is_uppercase) && word.len() >= NICKNAME_MIN && name.starts_with(word);
    speaker.split(' ').any(|name| {
        is_short_for(name)
            || name.to_lowercase() == word.to_lowercase() && (name == speaker || word.starts_with(char::is_uppercase))
    })
}

/// The speakers that a question names, in its order.
pub fn named<'a>(question: &str, speakers: &[&'a str]) -> Vec<&'a str> {
    let mut named = Vec::new();
    for word in words(question).iter().filter(|word| !super::vocabulary::is_stop_word(&word.key)) {
        let own = speakers.iter().filter(|speaker| is_called(speaker, &word.typed) && !named.contains(*speaker));
        named.append(&mut own.copied().collect());
    }
    named
}

/// People do not say their own names, so a turn is compared with the question without them.
pub fn without_names(question: &str, speakers: &[&str]) -> Option<String> {
    let names = named(question, speakers);
    let is_a_name =
        |raw: &&str| words(raw).first().is_some_and(|word| names.iter().any(|name| is_called(name, &word.typed)));
    let rest = Vec::from_iter(question.split_whitespace().filter(|raw| !is_a_name(raw))).join(" ");
    Some(rest).filter(|rest| !names.is_empty() && rest.contains(char::is_alphanumeric))
}

/// A day or a month that a question names.
#[derive(Debug, PartialEq)]
struct Period {
    year: Option<i16>,
    month: i8,
    day: Option<i8>,
}

impl Period {
    fn in_question(question: &str) -> Option<Self> {
        let words = words(question);
        if let Some(day) =
            words.iter().filter(|word| word.key.contains('-')).find_map(|word| word.key.parse::<Date>().ok())
        {
            return Some(Self { year: Some(day.year()), month: day.month(), day: Some(day.day()) });
        }
        let month_at = |at: usize| MONTHS.iter().position(|name| name.eq_ignore_ascii_case(&words[at].key));
        // "May" opens questions, and "may" and "march" are verbs.
        let is_sure = |at: &usize| *at > 0 && words[*at].is_capital() || !["may", "march"].contains(&&*words[*at].key);
        let (at, month) = (0..words.len()).filter(is_sure).find_map(|at| Some((at, month_at(at)?)))?;
        let near = &words[at.saturating_sub(2)..words.len().min(at + 4)];
        let numbers =
            || near.iter().filter_map(|word| word.key.trim_end_matches(char::is_alphabetic).parse::<i16>().ok());
        let day = numbers().find(|number| (1..=31).contains(number)).map(|day| day as i8);
        Some(Self { year: numbers().find(|number| (1900..2200).contains(number)), month: month as i8 + 1, day })
    }

    /// From 0 to 1.
    fn holds(&self, said: Date) -> f64 {
        let Ok(start) = Date::new(self.year.unwrap_or(said.year()), self.month, self.day.unwrap_or(1)) else {
            return 0.0;
        };
        let (since, length) = ((said - start).get_days(), self.day.map_or(start.days_in_month().into(), |_| 1));
        let before = if self.day.is_some() { TOLD_WITHIN_DAYS / 2 } else { 0 };
        match since {
            _ if (0..length).contains(&since) => 1.0,
            _ if (-before..length + TOLD_WITHIN_DAYS).contains(&since) => 0.7,
            _ => 0.0,
        }
    }
}

/// What is added to each score. `turns` are in the order in which they were stored, each with its own score.
pub fn context(question: &str, speakers: &[&str], turns: &[(&Turn, f64)]) -> Vec<f64> {
    let (named, period) = (named(question, speakers), Period::in_question(question));
    let goes_on = |(one, _): &(&Turn, f64), (next, _): &(&Turn, f64)| {
        one.speaker.is_some() && next.speaker.is_some() && (next.when.at - one.when.at).abs() <= PAUSE_MILLIS
    };
    let mut added = Vec::with_capacity(turns.len());
    for conversation in turns.chunk_by(goes_on) {
        let best = conversation.iter().map(|(_, score)| *score).fold(0.0, f64::max);
        let is_a_chat =
            conversation.len() > 2 && conversation.iter().any(|(turn, _)| turn.speaker != conversation[0].0.speaker);
        for (at, (turn, score)) in conversation.iter().enumerate() {
            let mut near = 0.0;
            if is_a_chat {
                let before = at.checked_sub(1).map_or(score / 2.0, |before| conversation[before].1);
                let length = libm::log2((turn.bytes as f64 / USUAL_BYTES).clamp(0.125, 3.0));
                near = BEFORE * (before - score)
                    + CONVERSATION * (best - score)
                    + LENGTH * length
                    + ASKS * f64::from(turn.asks);
            }
            // Of two who are named, the first is mostly the one who did it.
            let place = named.iter().position(|name| Some(*name) == turn.speaker.as_deref());
            let day = period.as_ref().map_or(0.0, |period| period.holds(turn.when.local().date()));
            let cues = place.map_or(0.0, |place| SPEAKER / (1.0 + 2.0 * place as f64)) + DAY * day;
            added.push(near + cues * (score.max(score + near) / BEARING).clamp(0.0, 1.0));
        }
    }
    added
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_names_speakers_and_days_as_people_write_them() {
        let speakers = ["Melanie", "Rui Costa", "door sensor"];
        assert_eq!(named("What did Rui's son give Mel at the door?", &speakers), ["Rui Costa", "Melanie"]);
        assert_eq!(without_names("Where does melanie live?", &speakers).as_deref(), Some("Where does live?"));
        let eighth = Some(Period { year: Some(2025), month: 3, day: Some(8) });
        for question in ["And on 8 March, 2025?", "And on March 8th 2025?", "And on 2025-03-08?"] {
            assert_eq!(Period::in_question(question), eighth, "{question}");
        }
        assert_eq!(Period::in_question("May I ask who may come?"), None);
    }

    #[test]
    fn an_answer_gains_from_its_question_and_a_name_alone_adds_nothing() {
        let turn = |speaker: &str| Turn { speaker: Some(speaker.to_owned()), bytes: 100, ..Turn::default() };
        let (ann, bob) = (turn("Ann"), turn("Bob"));
        let added = context(
            "What is Bob's dog called?",
            &["Ann", "Bob"],
            &[(&ann, 0.6), (&bob, 0.2), (&ann, 0.2), (&bob, 0.2)],
        );
        assert!(added[1] > added[3] && added[3] > added[2], "{added:?}");
        assert_eq!(context("Who is Bob?", &["Bob"], &[(&bob, 0.0)]), [0.0]);
    }
}
