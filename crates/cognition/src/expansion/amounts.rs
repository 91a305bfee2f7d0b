//! The numbers in a record, each with what it counts.

use super::note::term;
use crate::memory::vocabulary::{dimension, measure};
use crate::memory::words::TypedWord;

habitus_text::word_lists! {
    /// A number straight after it says which, and not how much.
    is_numbered,
}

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
    let (value, unit, size) = match (dimension(&unit.key)?, measure(&unit.key)?.1) {
        ("", _) if lists("°f f fahrenheit", unit) => ((value - 32.0) / 1.8, "°", 1.0),
        ("", _) => (value, "°", 1.0),
        (kind @ ("money" | "share"), _) => (value, kind, 1.0),
        (kind, size) => (value * size, kind, size),
    };
    let unit = unit.to_owned();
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
        let kind = before.filter(|before| is_numbered(&before.key)).map(|before| before.key.as_str());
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
