//! Reads the limits in what the owner said. A word gives the side, and a classifier whether that side is wanted.

use super::MINUTE;
use crate::classifier::{LIMITS, Leaning};
use crate::memory::vocabulary::measure;
use crate::memory::words::sentences;
use habitus_method::{BeliefId, GoalId, TextId};
use habitus_text::{Token, tokenize, word_lists};
use serde::{Deserialize, Serialize};

/// The word that compares is at most this many tokens before its number, or after its unit.
const REACH: usize = 5;
/// Below this chance, the sensor's usual amount says which side is wanted.
const SURE_MIN: f64 = 0.75;
/// A longer time beside a limit is no grace, as in "12 kWh in 24 hours".
const GRACE_MAX: i64 = 12 * 60 * MINUTE;

word_lists! {
    is_below,
    is_above,
    /// After a number it is the most, and before one it is a verb.
    ends_a_ceiling,
    /// Before a word that compares, it says that this side is not wanted.
    forbids,
    opens_a_range,
    joins_a_range,
    names_a_day,
    names_a_week,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Day,
    Week,
}

/// In the sensor's unit, or in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    AtMost(f64),
    AtLeast(f64),
    Lasts(i64),
    /// The most by which a meter may rise.
    Uses(f64, Period),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Fact(BeliefId),
    Goal(GoalId),
}

/// What one sensor is held to. It is derived, and made again when facts, goals or sensors change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    #[serde(default)]
    pub id: i64,
    /// The entity's id.
    pub topic: TextId,
    pub origin: Origin,
    pub bound: Bound,
    /// For how long an amount may be beyond it, in milliseconds.
    #[serde(default)]
    pub grace: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unit {
    pub kind: &'static str,
    /// 0 for a bare degree, which is whatever the sensor's is.
    pub size: f64,
}

pub(super) fn unit(spelling: &str) -> Option<Unit> {
    measure(&if spelling == "in" { "inch".into() } else { spelling.to_lowercase().replace('º', "°") })
        .map(|(kind, size)| Unit { kind, size })
}

/// What the head of [`LIMITS`] makes of a sentence.
pub type Lean<'a> = &'a dyn Fn(&str) -> Leaning;

/// A limit as it was said.
#[derive(Debug)]
pub(super) struct Stated {
    pub amount: f64,
    pub unit: Option<Unit>,
    /// The word after the number, which may be a unit that only the sensor knows.
    pub word: String,
    /// `None` where no word gives the side, as in "the limit is 5".
    pub is_a_ceiling: Option<bool>,
    is_sure: bool,
    pub is_compared: bool,
    /// As in "no more than".
    is_forbidden: bool,
    period: Option<Period>,
    pub grace: i64,
}

impl Stated {
    pub fn in_unit(&self, own: Option<Unit>) -> f64 {
        let zero = |unit: Unit| if unit.kind == "temperature" && unit.size < 1.0 { 32.0 } else { 0.0 };
        match self.unit.zip(own).filter(|(said, own)| said != own && said.size * own.size > 0.0) {
            Some((said, own)) => (self.amount - zero(said)) * said.size / own.size + zero(own),
            None => self.amount,
        }
    }

    pub fn is_a_span(&self) -> bool {
        self.unit.is_some_and(|unit| unit.kind == "time")
    }

    /// `usual` is the sensor's mean, once it has one.
    pub fn bound(&self, own: Option<Unit>, usual: Option<f64>, is_a_meter: bool) -> Option<Bound> {
        let line = self.in_unit(own);
        let is_a_ceiling = usual.filter(|_| !self.is_sure).map(|usual| usual < line).or(self.is_a_ceiling);
        Some(match (self.unit, self.period) {
            (Some(Unit { kind: "time", size }), _) if own.is_none() => Bound::Lasts((line * size) as i64 * MINUTE),
            (_, Some(period)) if is_a_meter => Bound::Uses(line, period),
            _ if is_a_ceiling? => Bound::AtMost(line),
            _ => Bound::AtLeast(line),
        })
    }
}

/// "1,5 bar" has a decimal comma, and "1,500 ppm" has none.
fn with_decimal_points(text: &str) -> String {
    let digits_after = |at: usize| text[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
    let is_decimal =
        |at: usize| text[..at].ends_with(|c: char| c.is_ascii_digit()) && (1..3).contains(&digits_after(at));
    text.char_indices().map(|(at, c)| if c == ',' && is_decimal(at) { '.' } else { c }).collect()
}

/// Whether the number at this place is compared as the upper end of what is described. Either end of a range counts as one.
fn is_an_upper_end(tokens: &[Token], at: usize) -> Option<bool> {
    let side = |token: &Token| match token.key.as_str() {
        key if is_below(key) || key == "<" => Some(true),
        key if is_above(key) || key == ">" => Some(false),
        _ => None,
    };
    let is_no_number = |token: &&Token| token.numeral().is_none();
    let (before, after) = (tokens[..at].iter().rev().take(REACH), tokens[at + 1..].iter().take(REACH - 1));
    let joins = |mut near: Vec<&Token>| {
        let between = near.iter().take_while(|token| is_no_number(token)).count();
        near.drain(between..).next().is_some() && near.iter().any(|token| joins_a_range(&token.key))
    };
    let is_in_a_range = joins(before.clone().take(4).collect()) || joins(after.clone().collect());
    let after = after.take_while(|token| token.key != ",");
    let is_capped = after.clone().take(2).any(|token| ends_a_ceiling(&token.key));
    is_capped
        .then_some(true)
        .or_else(|| before.take_while(is_no_number).chain(after.take_while(is_no_number)).find_map(side))
        .or(is_in_a_range.then_some(true))
}

/// The numbers that are compared, and those that have a unit or may have one.
fn amounts(sentence: &str) -> Vec<Stated> {
    let (tokens, mut found) = (tokenize(sentence), Vec::new());
    let has = |is_it: fn(&str) -> bool| tokens.iter().any(|token| is_it(&token.key));
    let period = has(names_a_week).then_some(Period::Week).or(has(names_a_day).then_some(Period::Day));
    for (at, token) in tokens.iter().enumerate() {
        let is_in_a_word = sentence[..token.start].ends_with(|c: char| c.is_alphabetic() || ".:".contains(c));
        let Some(number) = token.numeral().filter(|numeral| !numeral.ordinal && !is_in_a_word) else { continue };
        let mut after =
            sentence[token.end..].split_whitespace().map(|word| word.trim_end_matches(['.', ',', ';', '!', ')']));
        // A sensor may measure in `in`, but "42 in the shop" has no unit.
        let word = after.next().filter(|word| *word != "in").unwrap_or_default().to_lowercase();
        // "Degrees Fahrenheit"
        let named = unit(&word).map(|own| after.next().and_then(unit).filter(|_| own.size == 0.0).unwrap_or(own));
        // "Two more guppies" is no limit.
        if named.is_some() || !sentence[token.start..].starts_with(char::is_alphabetic) {
            let amount = number.value.float() * if at > 0 && tokens[at - 1].key == "minus" { -1.0 } else { 1.0 };
            let is_a_ceiling = is_an_upper_end(&tokens, at);
            found.push(Stated {
                amount,
                unit: named,
                word,
                is_a_ceiling,
                is_sure: false,
                is_compared: is_a_ceiling.is_some(),
                is_forbidden: tokens[at.saturating_sub(3)..at]
                    .windows(2)
                    .any(|two| forbids(&two[0].key) && compares(&two[1].key)),
                period,
                grace: 0,
            });
        }
    }
    // In "above 75% for more than two hours", the time belongs to the other limit.
    if found.iter().any(|own| !own.is_a_span() && (own.is_compared || own.unit.is_some())) {
        let spans = found.extract_if(.., |own| own.is_a_span());
        let grace = spans.filter_map(|own| Some((own.amount * own.unit?.size) as i64 * MINUTE)).last();
        found.iter_mut().for_each(|own| own.grace = grace.filter(|grace| *grace < GRACE_MAX).unwrap_or(0));
    }
    if found.iter().any(|own| own.is_compared) {
        found.retain(|own| own.is_compared);
    }
    found
}

fn in_a_sentence(sentence: &str, is_a_goal: bool, lean: Lean) -> Vec<Stated> {
    let mut found = amounts(sentence);
    let Some(first) = found.first() else { return found };
    // Words alone rule most sentences out, and need no embedding.
    if !is_a_goal && LIMITS.chances(sentence).of(&["neither"]) > 0.9 {
        return Vec::new();
    }
    let chances = LIMITS.chances_with(sentence, &lean(sentence));
    let is_plain = (first.is_compared || is_a_goal) && found.iter().any(|own| own.unit.is_some());
    if chances.of(&["neither"])
        > if is_plain {
            0.55
        } else if first.is_compared {
            0.4
        } else {
            0.25
        }
        && !(is_a_goal && first.is_compared)
    {
        return Vec::new();
    }
    let has_a_range = tokenize(sentence).iter().any(|token| opens_a_range(&token.key)) || !compares(sentence);
    // Of two ends, the lower is the floor, whichever way they are put.
    if let [one, other] = &mut found[..]
        && one.is_compared
        && (one.is_a_ceiling != other.is_a_ceiling || has_a_range)
        && (one.unit == other.unit || one.unit.is_none() || other.unit.is_none())
    {
        (one.is_a_ceiling, other.is_a_ceiling) = (Some(one.amount > other.amount), Some(other.amount > one.amount));
        (one.unit, other.unit) = (one.unit.or(other.unit), other.unit.or(one.unit));
        (one.is_sure, other.is_sure) = (true, true);
        return found;
    }
    let [wanted, unwanted] = ["wanted", "unwanted"].map(|label| chances.of(&[label]));
    for stated in &mut found {
        stated.is_a_ceiling = stated.is_a_ceiling.map(|is_upper| is_upper ^ (stated.is_forbidden || unwanted > wanted));
        stated.is_sure = stated.is_compared && (stated.is_forbidden || wanted.max(unwanted) >= SURE_MIN);
    }
    found
}

fn compares(text: &str) -> bool {
    let is_a_side = |word: &str| is_below(word) || is_above(word);
    text.contains(['<', '>']) || text.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_a_side)
}

/// A quick look, by which most facts are left out.
pub fn may_be_a_limit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) || compares(text)
}

/// Every amount in a text, whether or not it is a limit.
pub(super) fn mentioned(text: &str) -> Vec<Stated> {
    amounts(&with_decimal_points(text))
}

impl Bound {
    /// The amount that it is held to, which a span is not.
    pub(super) fn line(&mut self) -> Option<&mut f64> {
        match self {
            Self::AtMost(line) | Self::AtLeast(line) | Self::Uses(line, _) => Some(line),
            Self::Lasts(_) => None,
        }
    }
}

pub(super) fn stated(text: &str, is_a_goal: bool, lean: Lean) -> Vec<Stated> {
    sentences(&with_decimal_points(text))
        .into_iter()
        .flat_map(|sentence| in_a_sentence(sentence, is_a_goal, lean))
        .collect()
}
