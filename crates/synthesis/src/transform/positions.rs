//! Places in a text, told in ways that hold for texts of another length and shape.

use super::tokens::{CUT, Class, Tokenized, nth, nth_bits, nth_name};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const INDEX_MAX: usize = 40;
const NTH_MAX: i8 = 12;
/// A token is cut at most so many characters from its edge.
const CUT_MAX: i8 = 6;

/// The start or the end of the tokens of one class.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    class: usize,
    is_end: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Position {
    FromStart(usize),
    FromEnd(usize),
    /// So many characters into a token, from that edge.
    Token {
        edge: Edge,
        nth: i8,
        inwards: i8,
    },
    /// The same edge, or where there is no such token the text's start or end.
    Optional {
        edge: Edge,
        nth: i8,
        or_end: bool,
    },
    /// Where a token of one class ends, and one of the other starts.
    Between {
        left: usize,
        right: usize,
        nth: i8,
    },
    /// The nearest such edge after an anchor's end, or else the text's end. Or the nearest before an anchor's start.
    Beside {
        anchor: Edge,
        nth: i8,
        edge: Edge,
    },
}

impl Edge {
    fn all(classes: impl Iterator<Item = usize>) -> impl Iterator<Item = Self> {
        classes.flat_map(|class| [false, true].map(|is_end| Self { class, is_end }))
    }

    fn of(self, token: &std::ops::Range<usize>) -> usize {
        if self.is_end { token.end } else { token.start }
    }

    fn describe(self, which: &str, classes: &[Class]) -> String {
        format!("the {} of the {which} {}", if self.is_end { "end" } else { "start" }, classes[self.class].describe())
    }
}

fn both_ways(most: i8) -> impl Iterator<Item = i8> {
    (1..=most).flat_map(|number| [number, -number])
}

impl Position {
    /// Each with its bits. Without `is_thorough`, only those by counts and by single tokens.
    pub fn all(texts: &[Tokenized], classes: &[Class], is_thorough: bool) -> Vec<(Self, f32)> {
        let longest = texts.iter().map(|text| text.chars.len()).max().unwrap_or(0);
        let most = |class: usize| {
            texts.iter().map(|text| text.tokens[class].len()).max().unwrap_or(0).min(NTH_MAX as usize) as i8
        };
        let bits = |edge: Edge| classes[edge.class].bits();
        let mut all = vec![(Self::FromStart(0), 0.5), (Self::FromEnd(0), 0.5)];
        for index in 1..longest.min(INDEX_MAX) {
            let bits = 4.0 + 1.5 * libm::log2f(index as f32);
            all.extend([(Self::FromStart(index), bits), (Self::FromEnd(index), bits + 0.5)]);
        }
        for edge in Edge::all(0..classes.len()) {
            for nth in both_ways(most(edge.class)) {
                let deepest = if edge.class < CUT && nth.abs() <= 4 && is_thorough { CUT_MAX } else { 0 };
                let cut_bits =
                    |inwards: i8| if inwards == 0 { 0.0 } else { 1.0 + nth_bits(inwards) + f32::from(edge.is_end) };
                all.extend((0..=deepest).map(|inwards| {
                    (Self::Token { edge, nth, inwards }, bits(edge) + nth_bits(nth) + cut_bits(inwards))
                }));
                let may_lack_it = texts.iter().any(|text| text.tokens[edge.class].len() < nth.unsigned_abs().into());
                if may_lack_it && nth.abs() <= 3 {
                    all.extend(
                        [false, true]
                            .map(|or_end| (Self::Optional { edge, nth, or_end }, bits(edge) + nth_bits(nth) + 3.0)),
                    );
                }
            }
        }
        if !is_thorough {
            return all;
        }
        let meet = |text: &Tokenized, left: usize, right: usize| {
            text.tokens[left].iter().any(|a| text.tokens[right].iter().any(|b| a.end == b.start))
        };
        let pairs = (0..classes.len()).flat_map(|left| (0..classes.len()).map(move |right| (left, right)));
        let pairs: BTreeSet<_> = pairs
            .filter(|(left, right)| texts.iter().filter(|text| meet(text, *left, *right)).nth(1).is_some())
            .collect();
        for (left, right) in pairs {
            let bits = classes[left].bits() + classes[right].bits() + 0.5;
            all.extend(both_ways(2).map(|nth| (Self::Between { left, right, nth }, bits + nth_bits(nth))));
        }
        let is_an_anchor = |class: &usize| {
            classes[*class].is_fixed()
                || matches!(classes[*class], Class::Digits | Class::DigitsOf(_) | Class::CapitalsOf(_))
        };
        let is_sought = |class: &usize| *class <= CUT + 1 || matches!(classes[*class], Class::Mark(_));
        for anchor in Edge::all((0..classes.len()).filter(is_an_anchor)) {
            for (nth, edge) in both_ways(1)
                .flat_map(|nth| Edge::all((0..classes.len()).filter(is_sought)).map(move |edge| (nth, edge)))
            {
                all.push((Self::Beside { anchor, nth, edge }, bits(anchor) + nth_bits(nth) + bits(edge) + 1.5));
            }
        }
        all
    }

    pub fn place(self, text: &Tokenized) -> Option<usize> {
        let (length, of) = (text.chars.len(), |edge: Edge| &text.tokens[edge.class]);
        match self {
            Self::FromStart(index) => Some(index.min(length)),
            Self::FromEnd(index) => length.checked_sub(index),
            Self::Token { edge, nth: number, inwards } => {
                let token = nth(of(edge), number)?;
                let inwards = token.len().min(inwards.unsigned_abs().into());
                Some(if edge.is_end { token.end - inwards } else { token.start + inwards })
            }
            Self::Optional { edge, nth: number, or_end } => {
                Some(nth(of(edge), number).map_or(if or_end { length } else { 0 }, |token| edge.of(token)))
            }
            Self::Between { left, right, nth: number } => {
                let ends = text.tokens[left].iter().map(|token| token.end);
                let places: Vec<usize> =
                    ends.filter(|end| text.tokens[right].iter().any(|own| own.start == *end)).collect();
                nth(&places, number).copied()
            }
            Self::Beside { anchor, nth: number, edge } => {
                let from = anchor.of(nth(of(anchor), number)?);
                if anchor.is_end {
                    Some(
                        of(edge).iter().find(|token| token.end > from).map_or(length, |token| edge.of(token).max(from)),
                    )
                } else {
                    of(edge).iter().rfind(|token| token.start < from).map(|token| edge.of(token).min(from))
                }
            }
        }
    }

    pub fn describe(self, classes: &[Class]) -> String {
        match self {
            Self::FromStart(0) => "the start".to_owned(),
            Self::FromEnd(0) => "the end".to_owned(),
            Self::FromStart(index) => format!("{index} after the start"),
            Self::FromEnd(index) => format!("{index} before the end"),
            Self::Token { edge, nth, inwards: 0 } => edge.describe(&nth_name(nth), classes),
            Self::Token { edge, nth, inwards } => {
                format!(
                    "{inwards} {} {}",
                    if edge.is_end { "before" } else { "after" },
                    edge.describe(&nth_name(nth), classes)
                )
            }
            Self::Optional { edge, nth, or_end } => {
                format!(
                    "{} or else the {}",
                    edge.describe(&nth_name(nth), classes),
                    if or_end { "end" } else { "start" }
                )
            }
            Self::Between { left, right, nth } => {
                format!(
                    "the {} place between {} and {}",
                    nth_name(nth),
                    classes[left].describe(),
                    classes[right].describe()
                )
            }
            Self::Beside { anchor, nth, edge } => {
                let (own, side) = (edge.describe("nearest", classes), if anchor.is_end { "after" } else { "before" });
                format!("{own} {side} the {} {}", nth_name(nth), classes[anchor.class].describe())
            }
        }
    }
}
