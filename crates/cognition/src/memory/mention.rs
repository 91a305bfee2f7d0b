//! Tells whether a text gives away a statement that is to be forgotten.

use super::claim::{Claim, wording};
use super::words::{terms, words};
use std::collections::BTreeSet;

pub struct Secret {
    text: String,
    subject: BTreeSet<String>,
    value: BTreeSet<String>,
    /// Words that give it away by themselves, in lower case.
    pub names: Vec<String>,
}

impl Secret {
    /// `is_private` says whether a name or a code belongs to this statement alone.
    pub fn new(text: &str, is_private: &mut dyn FnMut(&str) -> bool) -> Self {
        let (all, claim) = (terms(text), Claim::of_reading(text).filter(|claim| claim.is_whole));
        let value =
            claim.as_ref().map(|claim| terms(&claim.value)).filter(|value| !value.is_empty() && value.is_subset(&all));
        let subject = claim.as_ref().map(|claim| terms(&claim.subject)).unwrap_or_default();
        // With no subject but "I", the other words stand for it.
        let (subject, value) = match value {
            Some(value) if subject.is_empty() => (&all - &value, value),
            Some(value) => (subject, value),
            None => (BTreeSet::new(), all),
        };
        let is_given = |key: &str| {
            claim.as_ref().is_some_and(|claim| {
                ["name", "value"].contains(&claim.aspect.as_str()) && claim.value.to_lowercase() == key
            })
        };
        let is_a_name = |word: &super::words::TypedWord| match word.key.chars().filter(char::is_ascii_digit).count() {
            0 => word.key.chars().count() >= 4 && (word.is_capital() || is_given(&word.key) || word.key.contains('@')),
            digits => {
                !word.is_day()
                    && !word.is_hour()
                    && (digits >= 6 || word.key.len() >= 5 && word.key.contains(char::is_alphabetic))
            }
        };
        let is_a_plain_opening =
            |at: usize| at == 0 && claim.as_ref().is_none_or(|claim| claim.aspect.starts_with("amount"));
        let names =
            words(text).into_iter().enumerate().filter(|(at, word)| is_a_name(word) && !is_a_plain_opening(*at));
        let names = names.map(|(_, word)| word.key).filter(|name| is_private(name)).collect();
        Self { text: wording(text), subject, value, names }
    }

    /// One of these is in every text that gives it away, in lower case.
    pub fn clues(&self) -> Vec<String> {
        // A stem's last letter may not be the word's, and a number may be written in words.
        let start = |term: &String| term.chars().take(term.chars().count().saturating_sub(1).max(2)).collect();
        let spelled = |terms: &BTreeSet<String>| {
            terms.iter().filter(|term| term.starts_with(char::is_alphabetic)).map(start).collect::<Vec<String>>()
        };
        let clues = [spelled(&self.subject), spelled(&self.value), self.names.clone()].concat();
        if clues.is_empty() { vec![String::new()] } else { clues }
    }

    pub fn is_named_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.names.iter().any(|name| text.contains(name))
    }

    /// It has a private name, or the statement word for word.
    pub fn is_quoted_in(&self, text: &str) -> bool {
        self.is_named_in(text) || format!(" {} ", wording(text)).contains(&format!(" {} ", self.text))
    }

    /// The answer gives the value, and the question did not.
    pub fn is_the_answer(&self, question: &str, answer: &str) -> bool {
        let (asked, answered) = (terms(question), terms(answer));
        !self.subject.is_empty()
            && self.value.is_subset(&answered)
            && !self.value.is_subset(&asked)
            && self.subject.is_subset(&(&asked | &answered))
    }

    /// It has a private name, or the subject together with the value.
    pub fn is_given_away_by(&self, text: &str) -> bool {
        let held = terms(text);
        let has_both =
            self.subject.len() + self.value.len() > 1 && self.subject.is_subset(&held) && self.value.is_subset(&held);
        has_both || self.is_quoted_in(text)
    }
}
