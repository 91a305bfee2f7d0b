//! The skeleton of a wording: fixed tokens and slots. It finds where each slot lies in a request.

use crate::template::expression;
use habitus_text::{Token, calendar};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// Longer requests go to the model, which keeps matching quick.
pub const TOKENS_MAX: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SlotKind {
    Number,
    /// `3rd`
    Ordinal,
    /// A number with the operator before it: the `- 5` of `x^2 - 5x`.
    Term,
    Date,
    Time,
    Numbers,
    Expression,
    Text,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Item {
    Fixed(String),
    Slot(SlotKind),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pattern(pub Vec<Item>);

impl SlotKind {
    /// How many of these tokens a slot of this kind takes. Text has no length of its own.
    pub fn length(self, tokens: &[Token]) -> Option<usize> {
        let first = tokens.first()?;
        match self {
            Self::Number => first.numeral().filter(|numeral| !numeral.ordinal).map(|_| 1),
            Self::Ordinal => first.numeral().filter(|numeral| numeral.ordinal).map(|_| 1),
            Self::Term if first.key == "+" || first.key == "-" => match tokens.get(1)? {
                // The factor of `- x` is -1.
                variable if variable.is_word() && variable.key.len() == 1 => Some(1),
                _ => Self::Number.length(&tokens[1..]).map(|_| 2),
            },
            Self::Term => Self::Number.length(tokens).filter(|_| first.key.starts_with('-')),
            Self::Date => calendar::read_date(tokens).map(|date| date.tokens),
            Self::Time => calendar::read_time(tokens).map(|time| time.tokens),
            Self::Numbers => list_length(tokens),
            Self::Expression => {
                let read = expression::read_expression(tokens)?;
                (read.tokens > 1 && read.features.iter().any(|feature| feature != ".") || first.key == "(")
                    .then_some(read.tokens)
            }
            Self::Text => None,
        }
    }
}

/// Two or more numbers, each perhaps with a currency or percent sign.
fn list_length(tokens: &[Token]) -> Option<usize> {
    let past = |at: usize, keys: &[&str]| {
        at + usize::from(tokens.get(at).is_some_and(|token| keys.contains(&token.key.as_str())))
    };
    let item_end = |at: usize| {
        let at = past(at, &["$", "€", "£"]);
        SlotKind::Number.length(&tokens[at..]).map(|_| past(at + 1, &["%"]))
    };
    let first = item_end(0)?;
    let last = std::iter::successors(Some(first), |end| item_end(past(past(*end, &[",", ";"]), &["and"]))).last()?;
    (last > first).then_some(last)
}

/// A word after the number 1 may be singular.
fn fits_fixed(key: &str, tokens: &[Token], at: usize) -> bool {
    let Some(token) = tokens.get(at) else { return false };
    let singular = || {
        at > 0
            && tokens[at - 1].key == "1"
            && token.key.len() >= 3
            && matches!(key.strip_prefix(&token.key), Some("s" | "es"))
    };
    token.key == key || singular()
}

#[derive(Clone)]
enum Parses {
    None,
    /// The slots' spans, last slot first.
    One(Vec<Range<usize>>),
    Several,
}

impl Pattern {
    pub fn kinds(&self) -> impl Iterator<Item = SlotKind> {
        self.0.iter().filter_map(|item| if let Item::Slot(kind) = item { Some(*kind) } else { None })
    }

    pub fn fixed(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|item| if let Item::Fixed(key) = item { Some(key.as_str()) } else { None })
    }

    /// Fixed tokens that every matching request holds as they are. Plurals may be singular there.
    pub fn anchors(&self) -> impl Iterator<Item = &str> {
        self.fixed().filter(|key| !key.ends_with('s'))
    }

    /// The tokens that each slot takes. `None` unless there is exactly one way to match.
    pub fn spans(&self, tokens: &[Token]) -> Option<Vec<Range<usize>>> {
        let ends_right = match self.0.last()? {
            Item::Fixed(key) => fits_fixed(key, tokens, tokens.len().checked_sub(1)?),
            Item::Slot(_) => true,
        };
        if !ends_right || tokens.len() > TOKENS_MAX {
            return None;
        }
        match self.parse(0, tokens, 0, &mut BTreeMap::new()) {
            Parses::One(spans) => Some(spans.into_iter().rev().collect()),
            Parses::None | Parses::Several => None,
        }
    }

    fn parse(
        &self,
        mut item: usize,
        tokens: &[Token],
        mut at: usize,
        memo: &mut BTreeMap<(usize, usize), Parses>,
    ) -> Parses {
        while let Some(Item::Fixed(key)) = self.0.get(item) {
            if !fits_fixed(key, tokens, at) {
                return Parses::None;
            }
            (item, at) = (item + 1, at + 1);
        }
        let ends = match self.0.get(item) {
            Some(Item::Slot(SlotKind::Text)) => at + 1..tokens.len() + 1,
            Some(Item::Slot(kind)) => kind.length(&tokens[at..]).map_or(0..0, |length| at + length..at + length + 1),
            _ if at == tokens.len() => return Parses::One(Vec::new()),
            _ => return Parses::None,
        };
        if let Some(known) = memo.get(&(item, at)) {
            return known.clone();
        }
        let mut found = Parses::None;
        for end in ends {
            found = match (found, self.parse(item + 1, tokens, end, memo)) {
                (found, Parses::None) => found,
                (Parses::None, Parses::One(mut spans)) => {
                    spans.push(at..end);
                    Parses::One(spans)
                }
                _ => Parses::Several,
            };
        }
        memo.insert((item, at), found.clone());
        found
    }
}
