//! Looks into JSON without converting it, so that numbers keep their written form.

use std::fmt;

use anyhow::{Result, anyhow};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// An object's fields, in order, with any repeated names.
pub struct Object<'a>(pub Vec<(String, &'a RawValue)>);

impl<'a> Object<'a> {
    pub fn of(value: &'a RawValue) -> Option<Self> {
        serde_json::from_str(value.get()).ok()
    }

    /// A null field counts as absent.
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        let (_, value) = self.0.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        (value.get() != "null").then_some(*value)
    }

    pub fn object(&self, name: &str) -> Option<Self> {
        self.get(name).and_then(Self::of)
    }

    pub fn array(&self, name: &str) -> Option<Vec<&'a RawValue>> {
        self.get(name).and_then(array)
    }

    pub fn string(&self, name: &str) -> Option<String> {
        serde_json::from_str(self.get(name)?.get()).ok()
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(name, _)| name.as_str()).collect()
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ObjectVisitor)
    }
}

struct ObjectVisitor;

impl<'de> Visitor<'de> for ObjectVisitor {
    type Value = Object<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut fields = Vec::new();
        while let Some(field) = map.next_entry()? {
            fields.push(field);
        }
        Ok(Object(fields))
    }
}

pub fn array(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok()
}

pub fn is_string(value: &RawValue) -> bool {
    value.get().starts_with('"')
}

/// A string's text, nothing for null, and compact JSON for any other value.
pub fn text(value: &RawValue) -> Result<String> {
    match value.get() {
        "null" => Ok(String::new()),
        json if is_string(value) => Ok(leading_string(json)?.0),
        _ => compact(value),
    }
}

/// The value without spacing, and with every string escaped in one way.
pub fn compact(value: &RawValue) -> Result<String> {
    let mut compacted = String::new();
    let mut rest = value.get();
    while let Some(quote) = rest.find('"') {
        compacted.extend(rest[..quote].split_ascii_whitespace());
        let (string, length) = leading_string(&rest[quote..])?;
        compacted.push_str(&serde_json::to_string(&string)?);
        rest = &rest[quote + length..];
    }
    compacted.extend(rest.split_ascii_whitespace());
    Ok(compacted)
}

/// The string that starts `json`, and its written length.
fn leading_string(json: &str) -> Result<(String, usize)> {
    let mut strings = serde_json::Deserializer::from_str(json).into_iter();
    let string = strings
        .next()
        .and_then(Result::ok)
        .ok_or_else(|| anyhow!("a string holds half of a \\u surrogate pair; complete it or delete it"))?;
    Ok((string, strings.byte_offset()))
}
