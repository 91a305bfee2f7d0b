//! A stretch of a sentence that fills a slot, and the ways in which it may become an argument.

use habitus_method::json::number;
use habitus_text::calendar::{read_date, read_time};
use habitus_text::sentence::Sentence;
use habitus_text::spoken::time_unit;
use habitus_text::tokenize;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::ops::Range;

pub const NUMBER: &str = "{#}";
pub const DURATION: &str = "{a duration}";
const TIME: &str = "{a time}";
const DATE: &str = "{a date}";
const FACTORS: [f64; 5] = [1.0, -1.0, 0.01, 100.0, 1000.0];

#[derive(Clone, Debug, Default)]
pub struct Filling {
    /// `{area}` for the values of an argument, or one of the constants above.
    pub slot: String,
    pub span: Range<usize>,
    /// What it says, whatever its case or spelling.
    pub key: String,
    pub typed: String,
    /// A duration is its hours, minutes and seconds. It is null for text that is new.
    pub value: Value,
    /// A device's domain, or a duration's units.
    pub kind: String,
    /// For a listed device, its first name and its area.
    pub device: Option<(String, String)>,
    /// It is copied as it is typed, if the examples allow that.
    pub is_free_text: bool,
}

/// Of the first four, the earliest that fits all examples is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Way {
    Value,
    MainName,
    Typed,
    Lower,
    Kind,
    Area,
    /// Multiplied by one of the factors.
    Times(usize),
    /// A percentage of 255, rounded or cut.
    Byte(bool),
    AsText,
    /// In hours, minutes or seconds.
    Total(usize),
}

pub fn is_slot(piece: &str) -> bool {
    piece.len() > 2 && piece.starts_with('{')
}

pub fn slot_of(argument: &str) -> String {
    format!("{{{argument}}}")
}

impl Way {
    pub fn all() -> impl Iterator<Item = Self> {
        let plain = [Self::Value, Self::MainName, Self::Typed, Self::Lower, Self::Kind, Self::Area, Self::AsText];
        let numeric = (1..FACTORS.len()).map(Self::Times).chain([true, false].map(Self::Byte));
        plain.into_iter().chain(numeric).chain((0..3).map(Self::Total))
    }

    pub fn names(self) -> bool {
        self <= Self::Lower
    }

    pub fn of(self, filling: &Filling) -> Option<Value> {
        let (amount, is_text) = (filling.value.as_f64(), filling.value.is_string() || filling.value.is_null());
        let stated = |text: &str| (!text.is_empty()).then(|| text.into());
        match self {
            Self::Value => Some(filling.value.clone()).filter(|value| !value.is_null()),
            Self::MainName => {
                filling.device.as_ref().map_or(Self::Value.of(filling).filter(|_| is_text), |device| stated(&device.0))
            }
            Self::Typed => is_text.then(|| filling.typed.as_str().into()),
            Self::Lower => is_text.then(|| filling.value.as_str().unwrap_or(&filling.typed).to_lowercase().into()),
            Self::Kind => filling.device.as_ref().and_then(|_| stated(&filling.kind)),
            Self::Area => stated(&filling.device.as_ref()?.1),
            Self::Times(factor) => Some(number(amount? * FACTORS.get(factor)?)),
            Self::Byte(rounds) => Some(number(libm::floor(amount? * 255.0 / 100.0 + if rounds { 0.5 } else { 0.0 }))),
            Self::AsText if amount.is_some() && filling.typed.bytes().all(|byte| byte.is_ascii_digit()) => {
                Some(filling.typed.as_str().into())
            }
            Self::AsText => Some(number(amount?).to_string().into()),
            Self::Total(unit) => {
                let parts = filling.value.as_array()?.iter().map(|part| part.as_f64().unwrap_or(0.0));
                Some(number(parts.fold(0.0, |total, part| 60.0 * total + part) / [3600.0, 60.0, 1.0].get(unit)?))
            }
        }
    }
}

impl Filling {
    pub fn at(sentence: &Sentence, span: Range<usize>, slot: &str, value: Value) -> Self {
        let (key, typed) = (sentence.phrase(span.clone()), sentence.as_typed(&span).to_owned());
        Self { slot: slot.to_owned(), span, key, typed, value, ..Self::default() }
    }

    /// The amounts that start at a word, the longest first.
    pub fn amounts(sentence: &Sentence, start: usize) -> Vec<Self> {
        let number =
            sentence.words[start].number.map(|value| Self::at(sentence, start..start + 1, NUMBER, number(value)));
        [clock(sentence, start), duration(sentence, start), number].into_iter().flatten().collect()
    }
}

fn duration(sentence: &Sentence, start: usize) -> Option<Filling> {
    let (mut parts, mut end, words) = (vec![Value::Null; 3], start, &sentence.words);
    let part = |at: usize| {
        let word = words.get(at)?;
        let count = word.number.or(["a", "an", "eine", "einen", "einer"].contains(&&*word.key).then_some(1.0))?;
        Some((count, time_unit(&words.get(at + 1)?.key)?)).filter(|_| count > 0.0)
    };
    // In "half an hour" the article is no one.
    if start > 0 && words[start].number.is_none() && ["half", "of", "quarter"].contains(&&*words[start - 1].key) {
        return None;
    }
    loop {
        let at =
            end + usize::from(end > start && words.get(end).is_some_and(|word| ["and", "und"].contains(&&*word.key)));
        let Some((count, unit)) = part(at).filter(|(_, unit)| parts[*unit..].iter().all(Value::is_null)) else { break };
        (parts[unit], end) = (number(count), at + 2);
    }
    let kind = ["h", "m", "s"].iter().zip(&parts).filter(|(_, part)| !part.is_null()).map(|(unit, _)| *unit).collect();
    (end > start).then(|| Filling { kind, ..Filling::at(sentence, start..end, DURATION, parts.into()) })
}

fn clock(sentence: &Sentence, start: usize) -> Option<Filling> {
    let offset = sentence.words[start].bytes.start;
    let tokens = tokenize(&sentence.text[offset..]);
    let date = read_date(&tokens).and_then(|date| match (date.day_first, date.month_first) {
        (Some(one), Some(other)) if one != other => None,
        (one, other) => Some((DATE, one.or(other)?.to_string(), date.tokens)),
    });
    let time = || {
        read_time(&tokens).map(|time| (TIME, format!("{:02}:{:02}", time.minutes / 60, time.minutes % 60), time.tokens))
    };
    let (slot, value, length) = date.or_else(time)?;
    let last = sentence.words.iter().position(|word| word.bytes.end == offset + tokens[length - 1].end)?;
    Some(Filling::at(sentence, start..last + 1, slot, value.into()))
}
