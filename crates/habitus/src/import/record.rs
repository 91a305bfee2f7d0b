//! One row of a table or one object of a JSON file, before it is understood.

use super::columns::key;
use anyhow::{Result, bail};
use habitus_protocol::exact;
use habitus_protocol::raw_json::{self, Object};
use habitus_text::tidy::trim;
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Clone)]
pub enum Cell<'a> {
    Json(&'a RawValue),
    Text(String),
}

/// A text that holds a JSON object or array as that, since tables and many logs can nest nothing.
pub fn nested(value: Value) -> Value {
    let json = value.as_str().map(trim).filter(|text| text.starts_with(['{', '[']));
    json.and_then(|json| exact::parse(json.as_bytes()).ok()).unwrap_or(value)
}

impl Cell<'_> {
    pub fn of(value: &Value) -> Self {
        Self::Text(match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => exact::text(other),
        })
    }

    /// As it is written.
    pub fn text(&self) -> Result<String> {
        match self {
            Self::Json(json) => raw_json::text(json),
            Self::Text(text) => Ok(text.clone()),
        }
    }

    pub fn value(&self) -> Value {
        nested(match self {
            Self::Json(json) => exact::parse(json.get().as_bytes()).unwrap_or_else(|_| json.get().into()),
            Self::Text(text) => text.as_str().into(),
        })
    }

    fn is_empty(&self) -> bool {
        let written = match self {
            Self::Json(json) => json.get(),
            Self::Text(text) => text,
        };
        ["", "\"\"", "null", "[]", "{}"].contains(&written)
    }
}

#[derive(Clone)]
pub struct Field<'a> {
    pub name: String,
    /// The name without case and punctuation, by which it is found.
    pub key: String,
    pub cell: Cell<'a>,
}

impl<'a> Field<'a> {
    pub fn new(name: &str, cell: Cell<'a>) -> Self {
        Self { name: name.to_owned(), key: key(name), cell }
    }
}

pub struct Record<'a> {
    pub line: u64,
    pub fields: Vec<Field<'a>>,
}

impl<'a> Record<'a> {
    pub fn of_object(line: u64, object: &Object<'a>) -> Self {
        Self { line, fields: object.0.iter().map(|(name, value)| Field::new(name, Cell::Json(value))).collect() }
    }

    pub fn names(&self) -> Vec<&str> {
        self.fields.iter().map(|field| field.name.as_str()).collect()
    }

    /// Even if it is empty.
    pub fn has(&self, key: &str) -> bool {
        self.fields.iter().any(|field| field.key == key)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| !field.cell.is_empty())
    }

    /// An empty field counts as absent.
    pub fn get(&self, key: &str) -> Option<&Cell<'a>> {
        self.fields.iter().find(|field| field.key == key && !field.cell.is_empty()).map(|field| &field.cell)
    }

    /// The first of these fields that holds something, or null.
    pub fn value(&self, keys: &[&str]) -> Value {
        keys.iter().find_map(|key| self.get(key)).map_or(Value::Null, Cell::value)
    }

    /// The same as lower-case text, for fields that hold a word or a number.
    pub fn word(&self, keys: &[&str]) -> String {
        let text = keys.iter().find_map(|key| self.get(key)?.text().ok());
        trim(&text.unwrap_or_default()).to_lowercase()
    }

    pub fn only(&self, key: &str) -> Result<&Cell<'a>> {
        let mut found = self.fields.iter().filter(|field| field.key == key);
        match (found.next(), found.next()) {
            (Some(field), None) => Ok(&field.cell),
            (Some(field), Some(_)) => bail!("the field {:?} is given twice; keep one", field.name),
            (None, _) => bail!("the field {key:?} is missing; add it or delete the row"),
        }
    }
}
