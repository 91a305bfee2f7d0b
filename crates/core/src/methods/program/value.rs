//! The values that methods compute with. They behave as Python's do.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Number {
    Int(i128),
    Float(f64),
}

/// Up to here a float holds every whole number.
pub const EXACT_FLOAT_MAX: f64 = 9_007_199_254_740_992.0;

impl Number {
    pub fn float(self) -> f64 {
        match self {
            // Through i64 where it fits: the conversion from i128 is a slow library call.
            Self::Int(whole) => i64::try_from(whole).map_or_else(|_| whole as f64, |small| small as f64),
            Self::Float(float) => float,
        }
    }

    pub fn int(self) -> Option<i128> {
        match self {
            Self::Int(whole) => Some(whole),
            Self::Float(_) => None,
        }
    }

    /// An int where the value is whole, so that code reads `3` and not `3.0`.
    pub fn simplest(value: f64) -> Self {
        let whole = libm::trunc(value) == value && value.abs() < EXACT_FLOAT_MAX;
        if whole { Self::Int(i128::from(value as i64)) } else { Self::Float(value) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    Number(Number),
    Bool(bool),
    Text(String),
    List(Vec<Value>),
    Date(Date),
}

impl Value {
    pub fn whole(value: impl Into<i128>) -> Self {
        Self::Number(Number::Int(value.into()))
    }

    pub fn calendar_day(year: i16, month: i8, day: i8) -> Option<Self> {
        Date::new(year, month, day).ok().map(Self::Date)
    }

    pub fn number(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn int(&self) -> Option<i128> {
        self.number()?.int()
    }

    pub fn float(&self) -> Option<f64> {
        self.number().map(Number::float)
    }

    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Bool(truth) => Some(*truth),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn date(&self) -> Option<Date> {
        match self {
            Self::Date(date) => Some(*date),
            _ => None,
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Value {
    /// A quick test that this result could stand behind an output: it fails only where it cannot.
    pub fn may_be_in(&self, output: &str) -> bool {
        match self {
            Self::List(results) => results.iter().all(|result| result.may_be_in(output)),
            Self::Text(text) => output.contains(text),
            Self::Bool(_) | Self::Date(_) => true,
            Self::Number(number) => {
                let is_near = |token: &crate::text::Token| {
                    token.numeral().is_some_and(|numeral| (numeral.value.float() - number.float()).abs() <= 0.501)
                };
                output.contains(':') || crate::text::tokenize(output).iter().any(is_near)
            }
        }
    }
}
