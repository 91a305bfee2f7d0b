//! Tells records that only pick and copy from those that compute.

use super::features::{Text, masked};
use super::fields::{ABSENT, paths, value_at};
use super::label::closed_set;
use super::spans::Conversion;
use habitus_method::json::object_in;
use serde_json::Value;
use std::collections::BTreeMap;

const TRIED_MAX: usize = 300;

/// Whether each field stands in the text, or is one of a few words that the text's numbers don't decide.
pub fn are_extractable<'a>(examples: impl Iterator<Item = (&'a str, &'a str)>) -> bool {
    let read = examples.filter_map(|(text, output)| Some((Text::new(text, true), object_in(output)?)));
    let (texts, records): (Vec<Text>, Vec<_>) = read.take(TRIED_MAX).unzip();
    let is_extractable = |path: &Vec<String>| {
        let values: Vec<String> = records.iter().map(|record| value_at(record, path)).collect();
        let stated = || texts.iter().zip(&values).filter(|(_, value)| ![ABSENT, "null"].contains(&value.as_str()));
        let is_found_by = |conversion: &Conversion| {
            let is_missing = |(text, value): &(&Text, &String)| {
                conversion.find(text, &serde_json::from_str::<Value>(value).unwrap_or_default()).is_empty()
            };
            stated().filter(is_missing).nth(stated().count() / 10).is_none()
        };
        let is_a_label = || {
            let closed = closed_set(&values.iter().map(|value| Some(value.as_str())).collect::<Vec<_>>());
            let mut by_words: BTreeMap<Vec<&str>, &String> = BTreeMap::new();
            let mut agrees = |(text, value)| {
                let text: &Text = text;
                *by_words.entry(text.tokens.iter().map(masked).collect()).or_insert(value) == value
            };
            texts.iter().zip(&values).filter(|pair| !closed.contains(&pair.1.as_str()) || !agrees(*pair)).count()
                <= values.len() / 20
        };
        Conversion::ALL.iter().any(is_found_by) || is_a_label()
    };
    paths(&records.iter().collect::<Vec<_>>()).iter().all(is_extractable)
}
