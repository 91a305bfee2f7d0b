//! A record as expansion reads it: what kind of statement it is, and the amounts, days and hours in it.

use super::amounts::{Amount, amounts};
use crate::classifier::{Chances, Leaning, RECORDS};
use crate::memory::belief::{Kind, Moment, Status};
use crate::memory::vocabulary::{is_copula, is_stop_word, verb};
use crate::memory::words::{TypedWord, stem, words};
use habitus_method::{BeliefId, TextId};
use habitus_text::calendar::read_time;
use habitus_text::tokenize;
use std::collections::BTreeSet;

#[derive(Clone, Debug, serde::Deserialize)]
pub struct Note {
    pub id: BeliefId,
    pub kind: Kind,
    pub status: Status,
    pub text: String,
    pub source: String,
    pub is_owners: bool,
    pub topic: TextId,
    /// A later statement that reads as a change of it.
    #[serde(default)]
    pub followed_by: Option<BeliefId>,
    /// What an earlier run set against it.
    pub rival: Option<BeliefId>,
    /// When it was first said, and last.
    pub first_at: i64,
    pub last: Moment,
    /// The mean time between reports on its topic, once there have been a few.
    pub usual_gap: Option<i64>,
    /// It is an entity's state, of which only its history can tell whether it is a cause.
    #[serde(default)]
    pub is_a_state: bool,
    #[serde(default)]
    pub leaning: Leaning,
    /// Set where sensors show the trouble.
    #[serde(default)]
    pub part: Option<Part>,
}

/// What a record is to a trouble that sensors show.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
pub enum Part {
    Trouble,
    /// With its strength.
    Suspect(f64),
    /// It connects those two.
    Rule,
    Bystander,
}

pub struct Clue<'a> {
    pub note: &'a Note,
    pub(super) roles: Chances,
    pub words: Vec<TypedWord>,
    pub terms: BTreeSet<String>,
    pub amounts: Vec<Amount>,
    pub days: BTreeSet<String>,
    /// Times of day, in minutes.
    pub hours: Vec<i64>,
    /// Empty without the embedder.
    pub vector: Vec<f32>,
    /// How like the request it is.
    pub relevance: f64,
    /// A later record may have changed it.
    pub is_followed: bool,
}

/// A record may have two roles, so this is under a half.
const ROLE_MIN: f64 = 0.35;

fn is_in_the_past(word: &str) -> bool {
    word.len() > 4 && word.ends_with("ed") || verb(word).is_some_and(|(_, is_past)| is_past)
}

/// The stem that a word is compared by, if it carries meaning.
pub fn term(word: &TypedWord) -> Option<String> {
    let is_idle =
        is_stop_word(&word.key) || ["no", "not", "up", "out", "all", "today", "per"].contains(&word.key.as_str());
    let plain = verb(&word.key).map_or(word.key.as_str(), |(plain, _)| plain);
    let plain = plain.strip_suffix("ment").filter(|stem| stem.len() > 2).unwrap_or(plain);
    (!is_idle && word.key.starts_with(char::is_alphabetic) && word.key.len() > 1 && word.number().is_none())
        .then(|| stem(plain))
}

pub fn terms(text: &str) -> BTreeSet<String> {
    words(&text.replace(['-', '_'], " ")).iter().filter_map(term).collect()
}

fn days(words: &[TypedWord]) -> BTreeSet<String> {
    let number = |word: &TypedWord| word.key.trim_end_matches(char::is_alphabetic).parse::<u8>().ok();
    let day = |at: usize| {
        let beside = [at.checked_sub(1), Some(at + 1)].into_iter().flatten().find_map(|at| number(words.get(at)?));
        let is_a_weekday = words[at].key.trim_end_matches('s').ends_with("day");
        match number(&words[at]).or(beside.filter(|_| !is_a_weekday)) {
            Some(number) => Some(number.to_string()),
            None => {
                (is_a_weekday || words[at].key.contains('-')).then(|| words[at].key.trim_end_matches('s').to_owned())
            }
        }
    };
    (0..words.len()).filter(|at| words[*at].is_day()).filter_map(day).collect()
}

impl<'a> Clue<'a> {
    pub fn new(note: &'a Note) -> Self {
        let (words, tokens) = (words(&note.text), tokenize(&note.text));
        let hours =
            (0..tokens.len()).filter_map(|at| read_time(&tokens[at..])).map(|time| time.minutes as i64).collect();
        let (terms, roles) = (terms(&note.text), RECORDS.chances_with(&note.text, &note.leaning));
        Self {
            note,
            roles,
            terms,
            amounts: amounts(&words),
            days: days(&words),
            hours,
            words,
            vector: Vec::new(),
            relevance: 0.0,
            is_followed: false,
        }
    }

    pub fn cite(&self) -> super::Cite {
        super::Cite::Belief(self.note.id)
    }

    /// Whether it has one of the roles in `labelled/records.txt`.
    pub fn is(&self, roles: &[&str]) -> bool {
        self.roles.of(roles) >= ROLE_MIN
    }

    pub fn has(&self, is_it: impl Fn(&str) -> bool) -> bool {
        self.words.iter().any(|word| is_it(&word.key))
    }

    /// From -1 to 1.
    pub fn badness(&self) -> f64 {
        let denies = f64::from(self.has(super::conflicts::denies)) / 2.0;
        self.roles.of(&["trouble", "silent", "unknown"]).max(denies) - self.roles.of(&["fine", "upkeep"])
    }

    pub fn at(&self) -> i64 {
        self.note.last.at
    }

    pub fn is_current(&self) -> bool {
        self.note.status != Status::Superseded && !self.is_followed
    }

    /// Both stand, on one topic, and one may have changed the other.
    pub fn is_linked_to(&self, other: &Self) -> bool {
        let sides = [self.note, other.note];
        self.note.id != other.note.id
            && self.note.topic == other.note.topic
            && sides.iter().all(|side| side.status != Status::Superseded)
            && sides.iter().any(|side| side.followed_by.is_some())
    }

    /// It says what holds under some condition, or sets a limit.
    pub fn is_a_rule(&self) -> bool {
        self.roles.of(&["rule"]) >= if self.note.kind == Kind::Fact { ROLE_MIN } else { 2.0 * ROLE_MIN }
    }

    /// It rules something out as the trouble.
    pub fn reassures(&self) -> bool {
        self.is(&["fine"])
    }

    pub fn complains(&self) -> bool {
        self.is(&["trouble"])
    }

    /// Someone did something, or something is new.
    pub fn reports_a_change(&self) -> bool {
        self.is(&["change", "upkeep"])
    }

    /// Also in a log's style, such as "Backup uploaded".
    pub fn tells_a_deed(&self) -> bool {
        self.reports_a_change() || !self.has(is_copula) && self.has(is_in_the_past)
    }

    pub fn likeness(&self, other: &Self) -> f64 {
        match self.vector.is_empty() {
            true => crate::memory::words::overlap(&self.terms, &other.terms),
            false => habitus_method::stats::dot(&self.vector, &other.vector),
        }
    }

    /// Each of its amounts with one of the other's in the same unit.
    pub fn comparable<'b>(&'b self, other: &'b Self) -> impl Iterator<Item = (f64, f64)> + 'b {
        let same = |own: &'b Amount| {
            other.amounts.iter().filter(|its| its.compares_with(own)).map(|its| (own.value, its.value))
        };
        self.amounts.iter().flat_map(same)
    }

    pub fn quoted(&self) -> String {
        format!("“{}”", self.note.text.trim_end_matches('.'))
    }

    pub fn speaker(&self) -> &str {
        if self.note.is_owners { "you" } else { &self.note.source }
    }

    /// For the reader, with who said it and when.
    pub fn cited(&self) -> String {
        format!("{} ({}, {})", self.quoted(), self.speaker(), self.time())
    }

    pub fn time(&self) -> String {
        self.note.last.local().strftime("%-d %b %R").to_string()
    }
}
