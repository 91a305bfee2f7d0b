//! A field whose value stands in the text: one value, a list of them, or a list of objects.

use super::source::{Finding, Row, Source};
use crate::forms::fields::{ABSENT, is_blank, is_closed};
use crate::forms::reasons::are_sentences;
use habitus_method::stats::{commonest, tally};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeSet;

/// The share of its values that must be found: for most fields, for sentences, and for a few values that recur.
const FOUND_MIN: f32 = 0.6;
const SENTENCES_FOUND_MIN: f32 = 0.85;
const CLOSED_FOUND_MIN: f32 = 0.95;
/// So many lists of several values show that they are sorted.
const SORTED_MIN: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub enum Shape {
    One,
    List {
        is_distinct: bool,
        is_sorted: bool,
    },
    /// With the keys of its objects.
    Objects {
        keys: Vec<String>,
        is_distinct: bool,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Target {
    /// Its place among the form's fields.
    pub field: usize,
    pub shape: Shape,
    /// One, or one for each key. A key with none is a label of its object, such as the type of an entity.
    pub sources: Vec<Option<Source>>,
    /// What it is where the text gives nothing. `None` if it always does.
    pub empty: Option<String>,
    /// The share of its values that were found.
    pub found: f32,
}

/// The JSON text for each source.
pub type Item = Vec<String>;

fn is_enough(finding: &Finding, values: &[(&Row, &str)]) -> bool {
    let values: Vec<Option<&str>> = values.iter().map(|(_, value)| Some(*value)).collect();
    // A number that recurs is still copied, and the next request may have another.
    let has_digits = values.iter().flatten().any(|value| value.contains(char::is_numeric));
    if is_closed(&values) && !has_digits {
        return finding.found >= CLOSED_FOUND_MIN;
    }
    finding.found >= if are_sentences(&values) { SENTENCES_FOUND_MIN } else { FOUND_MIN }
}

impl Shape {
    fn of(values: &[&str]) -> Self {
        let stated = || values.iter().filter(|value| !is_blank(value));
        let lists: Vec<Vec<Value>> = stated().filter_map(|value| serde_json::from_str(value).ok()).collect();
        if 2 * lists.len() <= stated().count() {
            return Self::One;
        }
        let is_distinct =
            lists.iter().all(|list| BTreeSet::from_iter(list.iter().map(Value::to_string)).len() == list.len());
        let objects = || lists.iter().flatten().filter_map(Value::as_object);
        if 2 * objects().count() > lists.iter().flatten().count() {
            let keys = tally(objects().flat_map(Map::keys)).into_keys().cloned().collect();
            return Self::Objects { keys, is_distinct };
        }
        let long = || lists.iter().filter(|list| list.len() > 1);
        let is_sorted =
            long().count() >= SORTED_MIN && long().all(|list| list.is_sorted_by(|a, b| order(a, b).is_le()));
        Self::List { is_distinct, is_sorted }
    }

    /// `None` for a value of another shape.
    pub fn items(&self, value: &str) -> Option<Vec<Item>> {
        let list = || serde_json::from_str::<Vec<Value>>(value).ok();
        match self {
            _ if is_blank(value) => Some(Vec::new()),
            Self::One => Some(vec![vec![value.to_owned()]]),
            Self::List { .. } => Some(list()?.iter().map(|item| vec![item.to_string()]).collect()),
            Self::Objects { keys, .. } => {
                let of = |object: &Map<_, _>| {
                    keys.iter().map(|key| object.get(key).map_or(ABSENT.into(), Value::to_string)).collect()
                };
                list()?.iter().map(|item| item.as_object().map(of)).collect()
            }
        }
    }

    pub fn is_distinct(&self) -> bool {
        matches!(self, Self::One | Self::List { is_distinct: true, .. } | Self::Objects { is_distinct: true, .. })
    }

    /// There is at least one item, and they are in the order of the text.
    pub fn write(&self, items: &[Item]) -> String {
        let parsed = |value: &String| serde_json::from_str::<Value>(value).unwrap_or_default();
        let mut list: Vec<Value> = Vec::new();
        for item in items {
            let value = match self {
                Self::One => return item[0].clone(),
                Self::List { .. } => parsed(&item[0]),
                Self::Objects { keys, .. } => {
                    let given = keys.iter().zip(item).filter(|(_, value)| *value != ABSENT);
                    given.map(|(key, value)| (key.clone(), parsed(value))).collect::<Map<_, _>>().into()
                }
            };
            if !self.is_distinct() || !list.contains(&value) {
                list.push(value);
            }
        }
        if matches!(self, Self::List { is_sorted: true, .. }) {
            list.sort_by(order);
        }
        Value::from(list).to_string()
    }
}

fn order(a: &Value, b: &Value) -> std::cmp::Ordering {
    let size = |value: &Value| value.as_f64().unwrap_or(0.0);
    size(a).total_cmp(&size(b)).then_with(|| a.as_str().map(str::to_lowercase).cmp(&b.as_str().map(str::to_lowercase)))
}

impl Target {
    /// `None` unless most of the field's values can be found in their texts.
    pub fn find(rows: &[Row], field: usize) -> Option<Self> {
        let given = || rows.iter().filter_map(|row| Some((row, row.values[field]?)));
        let shape = Shape::of(&given().map(|(_, value)| value).collect::<Vec<_>>());
        let items: Vec<(&Row, Item)> = given()
            .flat_map(|(row, value)| shape.items(value).into_iter().flatten().map(move |item| (row, item)))
            .collect();
        let (mut sources, mut found) = (Vec::new(), 1.0f32);
        for key in 0..items.first()?.1.len() {
            let values: Vec<(&Row, &str)> = match shape {
                Shape::One => given().collect(),
                _ => items.iter().map(|(row, item)| (*row, item[key].as_str())).collect(),
            };
            let finding = Source::find(&values, field);
            let is_a_label = || is_closed(&values.iter().map(|(_, value)| Some(*value)).collect::<Vec<_>>());
            if is_enough(&finding, &values) && (finding.defaulted == 0.0 || !matches!(shape, Shape::List { .. })) {
                found = found.min(finding.found);
                sources.push(Some(finding.source));
            } else if matches!(shape, Shape::Objects { .. })
                && (is_a_label()
                    || finding.source.conversions.is_empty()
                        && finding.defaulted == 0.0
                        && values.iter().all(|(_, value)| is_blank(value)))
            {
                sources.push(None);
            } else {
                return None;
            }
        }
        let empty = match (&shape, sources.iter().flatten().next()?) {
            (Shape::One, source) => source.default.clone(),
            _ => commonest(given().map(|(_, value)| value).filter(|value| is_blank(value))).map(str::to_owned),
        };
        Some(Self { field, shape, sources, empty, found })
    }

    pub fn describe(&self, name_of: &dyn Fn(usize) -> String) -> String {
        let how = |source: &Option<Source>| match source {
            Some(own) => own.conversions.iter().map(|own| own.describe(name_of)).collect::<Vec<_>>().join(" or "),
            None => "as a label".to_owned(),
        };
        match &self.shape {
            Shape::One => format!("taken from the text, {}", how(&self.sources[0])),
            Shape::List { .. } => format!("a list taken from the text, {}", how(&self.sources[0])),
            Shape::Objects { keys, .. } => {
                let each: Vec<String> =
                    keys.iter().zip(&self.sources).map(|(key, own)| format!("{key} {}", how(own))).collect();
                format!("a list of objects taken from the text, with {}", each.join("; "))
            }
        }
    }
}
