//! Converts between our values and the interpreter's.

use std::slice;

use monty_types::{MontyDate, MontyObject};

use crate::value::{self, Unfit};
use crate::{Failure, Value};

pub fn argument(value: &Value) -> MontyObject {
    match *value {
        Value::Int(number) => {
            i64::try_from(number).map_or_else(|_| MontyObject::BigInt(number.into()), MontyObject::Int)
        }
        Value::Float(number) => MontyObject::Float(number),
        Value::Bool(truth) => MontyObject::Bool(truth),
        Value::Text(ref text) => MontyObject::String(text.clone()),
        Value::List(ref items) => MontyObject::List(items.iter().map(argument).collect()),
        // A negative month or day wraps to one that the interpreter rejects.
        Value::Date { year, month, day } => {
            MontyObject::Date(MontyDate { year: year.into(), month: month.cast_unsigned(), day: day.cast_unsigned() })
        }
    }
}

pub fn result(object: MontyObject) -> Result<Value, Failure> {
    let value = to_value(object).map_err(Failure::BadResult)?;
    let reason = match value::check(slice::from_ref(&value)) {
        Ok(()) => return Ok(value),
        Err(Unfit::TooLarge) => "a value that is too large or too deeply nested",
        Err(Unfit::NotFinite) => "a number that is not finite",
    };
    Err(Failure::BadResult(reason.into()))
}

fn to_value(object: MontyObject) -> Result<Value, String> {
    Ok(match object {
        MontyObject::Int(number) => Value::Int(number.into()),
        MontyObject::BigInt(number) => Value::Int(i128::try_from(number).map_err(|_| "an integer beyond 128 bits")?),
        MontyObject::Float(number) => Value::Float(number),
        MontyObject::Bool(truth) => Value::Bool(truth),
        MontyObject::String(text) => Value::Text(text),
        MontyObject::List(items) | MontyObject::Tuple(items) | MontyObject::NamedTuple { values: items, .. } => {
            Value::List(items.into_iter().map(to_value).collect::<Result<_, _>>()?)
        }
        // Python's years end at 9999.
        MontyObject::Date(date) => {
            Value::Date { year: date.year as i16, month: date.month.cast_signed(), day: date.day.cast_signed() }
        }
        MontyObject::None => return Err("nothing".into()),
        MontyObject::Cycle(..) => return Err("a list that holds itself".into()),
        other => return Err(format!("a value of type {}", other.type_name())),
    })
}
