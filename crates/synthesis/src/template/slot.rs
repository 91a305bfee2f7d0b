//! A slot's type: the narrowest one that covers its examples.

use super::free_text::FreeText;
use super::{Filling, SlotKind};
use crate::template::expression;
use habitus_text::{calendar, vocabulary};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// What a method does with a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotRole {
    /// Computes with it, or copies it into the answer.
    Data,
    /// Computes with it, as other wordings have shown: it may vary though it has not yet.
    Argument,
    /// Picks a branch by it.
    Key,
    /// Nothing, and no example suggests that it should.
    Ignored,
    /// Nothing, but some example with another word there went wrong.
    Doubtful,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SlotType {
    OneOf(BTreeSet<String>),
    Number(NumberType),
    Numbers {
        each: NumberType,
        separators: BTreeSet<String>,
        length: (usize, usize),
        /// The most digits in an example's number, if commas only ever parted items.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        widest: Option<u8>,
    },
    Date,
    Time {
        twelve_hour_only: bool,
    },
    Expression(BTreeSet<String>),
    /// A name or an item that does not affect the answer.
    Name {
        seen: BTreeSet<String>,
        capitalized_words: Option<usize>,
    },
    Text(FreeText),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumberType {
    pub decimals: u8,
    pub signed: bool,
    padded: bool,
    /// Set for a code, such as a zip code, which has exactly this many digits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    digits: Option<u8>,
}

/// An ignored word must have varied this much before any word may stand there.
const NAMES_SEEN_MIN: usize = 6;
const ITEMS_SEEN_MIN: usize = 8;

impl NumberType {
    fn covering(examples: &[Filling]) -> Self {
        let numerals = || examples.iter().flat_map(|example| example.tokens).filter_map(|token| token.numeral());
        Self {
            decimals: numerals().map(|numeral| numeral.decimals).max().unwrap_or(0),
            signed: examples.iter().any(is_negative),
            padded: numerals().any(|numeral| numeral.padded),
            digits: None,
        }
    }

    /// Leading zeros are safe in a code that nothing computes with.
    pub(crate) fn hold_to(&mut self, digits: u8, is_computed_with: bool) {
        self.digits = Some(digits);
        self.padded |= !is_computed_with;
    }

    fn objection(self, filling: &Filling) -> Option<&'static str> {
        let mut numerals = filling.tokens.iter().filter_map(|token| token.numeral());
        if is_negative(filling) && !self.signed {
            return Some("is negative, and no example was");
        }
        if self.digits.is_some() && filling.digits() != self.digits {
            return Some("has a number of digits that no example had");
        }
        numerals.find_map(|numeral| {
            if numeral.decimals > 0 && self.decimals == 0 {
                Some("has decimals, and no example had")
            } else if numeral.may_be_point_grouped() && self.decimals < 3 {
                Some("may be a decimal or may be in thousands")
            } else {
                (numeral.padded && !self.padded).then_some("has a leading zero, and no example had")
            }
        })
    }

    fn describe(self) -> String {
        format!(
            "{}{}",
            if self.signed { "signed " } else { "" },
            if self.decimals > 0 { "decimal" } else { "whole number" }
        )
    }
}

fn is_negative(filling: &Filling) -> bool {
    filling.tokens.iter().any(|token| token.key.starts_with('-'))
}

/// What stands before, between and after the numbers of a list.
fn separators(filling: &Filling) -> Vec<String> {
    let mut found = vec![String::new()];
    for (at, token) in filling.tokens.iter().enumerate() {
        let last = found.len() - 1;
        if at > 0 && filling.tokens[at - 1].end < token.start {
            found[last].push(' ');
        }
        match token.numeral() {
            Some(_) => found.push(String::new()),
            None => found[last] += &token.key,
        }
    }
    found
}

fn widest_between_commas(examples: &[Filling]) -> Option<u8> {
    let tokens = || examples.iter().flat_map(|example| example.tokens);
    let numerals = || tokens().filter_map(|token| token.numeral());
    let commas_only_part = tokens().any(|token| token.key == ",") && !numerals().any(|numeral| numeral.grouped);
    numerals().map(|numeral| numeral.width).max().filter(|_| commas_only_part)
}

fn operators(filling: &Filling) -> BTreeSet<String> {
    expression::read_expression(filling.tokens).map(|read| read.features).unwrap_or_default()
}

fn is_twelve_hour(filling: &Filling) -> bool {
    calendar::read_time(filling.tokens).is_some_and(|time| time.twelve_hour)
}

fn is_plain_words(filling: &Filling) -> bool {
    filling.tokens.iter().all(|token| token.is_word() && !vocabulary::changes_meaning(&token.key))
}

fn is_capitalized(filling: &Filling) -> bool {
    filling.text().split_whitespace().all(|word| word.starts_with(char::is_uppercase))
}

impl SlotType {
    /// `as_text` is for a method that works on the characters of its slots.
    pub fn covering(examples: &[Filling], role: SlotRole, as_text: bool) -> Self {
        let seen: BTreeSet<String> = examples.iter().map(Filling::key).collect();
        match (examples[0].kind, role) {
            (SlotKind::Number | SlotKind::Ordinal | SlotKind::Term, SlotRole::Argument) if !as_text => {
                Self::Number(NumberType::covering(examples))
            }
            _ if seen.len() == 1 => Self::OneOf(seen),
            (_, SlotRole::Key) | (SlotKind::Text, SlotRole::Doubtful) => Self::OneOf(seen),
            (SlotKind::Text, SlotRole::Ignored) => Self::ignored(examples, seen),
            (kind, SlotRole::Data | SlotRole::Argument) if as_text || kind == SlotKind::Text => {
                Self::Text(FreeText::covering(examples))
            }
            (SlotKind::Date, _) => Self::Date,
            (SlotKind::Time, _) => Self::Time { twelve_hour_only: examples.iter().all(is_twelve_hour) },
            (SlotKind::Expression, _) => Self::Expression(examples.iter().flat_map(operators).collect()),
            (SlotKind::Numbers, _) => {
                let lengths: BTreeSet<usize> = examples.iter().map(|example| separators(example).len() - 1).collect();
                let only = lengths.first().filter(|_| lengths.len() == 1);
                Self::Numbers {
                    each: NumberType::covering(examples),
                    separators: examples.iter().flat_map(separators).collect(),
                    widest: widest_between_commas(examples),
                    length: only
                        .map_or((lengths.first().map_or(2, |least| 3.min(*least)), usize::from(u16::MAX)), |only| {
                            (*only, *only)
                        }),
                }
            }
            _ => Self::Number(NumberType::covering(examples)),
        }
    }

    fn ignored(examples: &[Filling], seen: BTreeSet<String>) -> Self {
        let are_names = examples.iter().all(is_capitalized);
        let has_meaning =
            |example: &Filling| example.tokens.iter().any(|token| vocabulary::changes_meaning(&token.key));
        if seen.len() < if are_names { NAMES_SEEN_MIN } else { ITEMS_SEEN_MIN } || examples.iter().any(has_meaning) {
            return Self::OneOf(seen);
        }
        let capitalized_words = examples.iter().map(|example| example.tokens.len()).max().filter(|_| are_names);
        Self::Name { seen, capitalized_words }
    }

    /// Why this filling is outside the type, if it is.
    pub fn objection(&self, filling: &Filling) -> Option<&'static str> {
        let unless = |accepted: bool, objection: &'static str| (!accepted).then_some(objection);
        match self {
            Self::OneOf(seen) => {
                unless(seen.contains(&filling.key()), "is not among the values that examples had there")
            }
            Self::Number(number) => number.objection(filling),
            Self::Numbers { each, separators: seen, length, widest } => {
                let found = separators(filling);
                let is_alike =
                    (length.0..=length.1).contains(&(found.len() - 1)) && found.iter().all(|mark| seen.contains(mark));
                let mut numerals = filling.tokens.iter().filter_map(|token| token.numeral());
                let may_be_two =
                    numerals.any(|numeral| numeral.grouped && widest.is_some_and(|most| numeral.width > most));
                unless(is_alike, "is a list unlike any example's")
                    .or(unless(!may_be_two, "has a comma that may part two numbers or mark thousands"))
                    .or_else(|| each.objection(filling))
            }
            Self::Date => None,
            Self::Time { twelve_hour_only } => unless(!twelve_hour_only || is_twelve_hour(filling), "lacks am or pm"),
            Self::Expression(seen) => unless(operators(filling).is_subset(seen), "has an operator that no example had"),
            Self::Name { seen, capitalized_words } => {
                let is_like_them = match capitalized_words {
                    Some(most) => filling.tokens.len() <= *most && is_capitalized(filling),
                    None => filling.tokens.len() == 1,
                };
                unless(
                    seen.contains(&filling.key()) || is_like_them && is_plain_words(filling),
                    "may change what is asked",
                )
            }
            Self::Text(free) => free.objection(filling),
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::OneOf(seen) => seen.iter().cloned().collect::<Vec<_>>().join("|"),
            Self::Number(number) => number.describe(),
            Self::Numbers { each, .. } => format!("list of {}s", each.describe()),
            Self::Date => "date".to_owned(),
            Self::Time { .. } => "time".to_owned(),
            Self::Expression(_) => "expression".to_owned(),
            Self::Name { .. } => "any name".to_owned(),
            Self::Text(_) => "text".to_owned(),
        }
    }
}
