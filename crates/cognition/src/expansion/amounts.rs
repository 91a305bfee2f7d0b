//! The numbers in a record, each with what it counts.

use super::note::term;
use crate::memory::vocabulary::dimension;
use crate::memory::words::{TypedWord, stem};

/// A number straight after one of these says which, and not how much.
const NUMBERED: &str = "invoice order ticket job room flat unit bay rack node server line table batch lot version \
    build release number no week year floor zone channel port gate platform route attempt";
/// Units that are compared as another, with their size in it.
const MULTIPLES: [(&str, &str, f64); 9] = [
    ("mm", "m", 0.001),
    ("cm", "m", 0.01),
    ("metre metres meter meters", "m", 1.0),
    ("g gram grams", "kg", 0.001),
    ("kilo kilos kilogram kilograms", "kg", 1.0),
    ("ml", "l", 0.001),
    ("litre litres liter liters", "l", 1.0),
    ("minute minutes min", "hour", 1.0 / 60.0),
    ("week weeks", "day", 7.0),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub value: f64,
    /// The word after it, or else the one before.
    pub unit: String,
    /// It is a year, or numbers a thing.
    pub is_a_name: bool,
    /// Of the unit that it was given in.
    size: f64,
}

impl Amount {
    /// Grams and kilograms weigh one thing only if the weights are of one order.
    pub fn compares_with(&self, other: &Self) -> bool {
        let is_of_one_order = self.size == other.size || (0.1..10.0).contains(&(self.value / other.value));
        self.unit == other.unit && !self.is_a_name && !other.is_a_name && is_of_one_order
    }
}

fn lists(words: &str, word: &TypedWord) -> bool {
    words.split(' ').any(|own| own == word.key)
}

fn measured(value: f64, unit: &TypedWord) -> Option<Amount> {
    let (value, unit, size) = match (dimension(&unit.key)?, MULTIPLES.iter().find(|(units, ..)| lists(units, unit))) {
        ("", _) if lists("°f f fahrenheit", unit) => ((value - 32.0) / 1.8, "°".to_owned(), 1.0),
        ("", _) => (value, "°".to_owned(), 1.0),
        (kind @ ("money" | "share"), _) => (value, kind.to_owned(), 1.0),
        (_, Some((_, base, size))) => (value * size, (*base).to_owned(), *size),
        _ => (value, stem(&unit.key), 1.0),
    };
    Some(Amount { value, unit, is_a_name: false, size })
}

pub fn amounts(words: &[TypedWord]) -> Vec<Amount> {
    let amount = |at: usize| {
        let (before, after) = (at.checked_sub(1).map(|at| &words[at]), words.get(at + 1));
        let value = words[at].number()?;
        let currency = before.filter(|before| lists("eur usd gbp", before));
        if let Some(amount) = after.into_iter().chain(currency).find_map(|unit| measured(value, unit)) {
            return Some(amount);
        }
        let is_a_year = (1900.0..2100.0).contains(&value) && before.is_some_and(|own| own.key == "in" || own.is_day());
        let kind = before.filter(|before| lists(NUMBERED, before)).map(|before| before.key.as_str());
        if let Some(unit) = kind.or(is_a_year.then_some("year")) {
            return Some(Amount { value, unit: unit.to_owned(), is_a_name: true, size: 1.0 });
        }
        let is_a_time =
            [before, Some(&words[at]), after].into_iter().flatten().any(|own| own.is_day() || own.is_hour());
        let unit = after.and_then(term).or(before.and_then(term)).unwrap_or_default();
        (!is_a_time).then_some(Amount { value, unit, is_a_name: false, size: 1.0 })
    };
    (0..words.len()).filter_map(amount).collect()
}
