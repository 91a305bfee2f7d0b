//! The values that methods compute with. They behave as Python's do.

use habitus_text::Number;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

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
    #[inline]
    pub fn whole(value: impl Into<i128>) -> Self {
        Self::Number(Number::Int(value.into()))
    }

    pub fn calendar_day(year: i16, month: i8, day: i8) -> Option<Self> {
        Date::new(year, month, day).ok().map(Self::Date)
    }

    #[inline]
    pub fn number(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    #[inline]
    pub fn int(&self) -> Option<i128> {
        self.number()?.int()
    }

    #[inline]
    pub fn float(&self) -> Option<f64> {
        self.number().map(Number::float)
    }

    #[inline]
    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Bool(truth) => Some(*truth),
            _ => None,
        }
    }

    #[inline]
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    #[inline]
    pub fn list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    #[inline]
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
                let is_near = |token: &habitus_text::Token| {
                    token.numeral().is_some_and(|numeral| (numeral.value.float() - number.float()).abs() <= 0.501)
                };
                output.contains(':') || habitus_text::tokenize(output).iter().any(is_near)
            }
        }
    }
}
