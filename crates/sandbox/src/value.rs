//! The values that go into code and come out of it.

use serde::{Deserialize, Serialize};

use crate::limits;

/// An argument or a result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Int(i128),
    /// Never NaN or infinite.
    Float(f64),
    Bool(bool),
    Text(String),
    /// A Python list. A tuple comes back as one too.
    List(Vec<Value>),
    /// A `datetime.date`.
    Date {
        year: i16,
        month: i8,
        day: i8,
    },
}

/// Why values cannot cross between the processes.
pub(crate) enum Unfit {
    TooLarge,
    NotFinite,
}

pub(crate) fn check(values: &[Value]) -> Result<(), Unfit> {
    if size(values, 0)? > limits::VALUE_BYTES {
        return Err(Unfit::TooLarge);
    }
    Ok(())
}

fn size(values: &[Value], depth: usize) -> Result<usize, Unfit> {
    if depth > limits::LIST_DEPTH {
        return Err(Unfit::TooLarge);
    }
    values.iter().try_fold(0, |total, value| {
        let content = match value {
            Value::Float(number) if !number.is_finite() => return Err(Unfit::NotFinite),
            Value::Text(text) => text.len(),
            Value::List(items) => size(items, depth + 1)?,
            _ => 0,
        };
        Ok(total + limits::BYTES_PER_VALUE + content)
    })
}
