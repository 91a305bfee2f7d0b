//! Tells records that only pick and copy from those that compute.

use super::extractor::{Plan, Sample};
use super::features::masked;
use super::fields::{paths, record_in, value_at};
use super::label::closed_set;
use super::labels::Labels;
use habitus_text::tokenize;
use std::collections::BTreeMap;

const TRIED_MAX: usize = 300;
const FOUND_MIN: f32 = 0.9;

/// Whether each field stands in the text, or is one of a few words that the text's numbers don't decide.
pub fn are_extractable<'a>(examples: impl Iterator<Item = (&'a str, &'a str)>) -> bool {
    let read = examples.filter_map(|(text, output)| Some((text, record_in(output)?)));
    let (texts, records): (Vec<&str>, Vec<_>) = read.take(TRIED_MAX).unzip();
    let paths = paths(&records.iter().collect::<Vec<_>>());
    let rows: Vec<Vec<String>> =
        records.iter().map(|own| paths.iter().map(|path| value_at(own, path)).collect()).collect();
    let sample =
        |at: usize| Sample { text: texts[at], fold: 0, values: rows[at].iter().map(|own| Some(&**own)).collect() };
    let samples: Vec<Sample> = (0..texts.len()).map(sample).collect();
    let plan = Plan::new(&samples, 0..paths.len());
    let is_a_label = |field: usize| {
        let values: Vec<Option<&str>> = samples.iter().map(|sample| sample.values[field]).collect();
        let (closed, is_a_list, mut by_words) =
            (closed_set(&values), Labels::among(&values).is_some(), BTreeMap::new());
        let is_picked = |(text, value): (&&str, &'_ str)| {
            let words: Vec<String> = tokenize(text).iter().map(|token| masked(token).to_owned()).collect();
            (is_a_list || closed.contains(&value)) && *by_words.entry(words).or_insert(value.to_owned()) == value
        };
        texts.iter().zip(values.iter().flatten().copied()).map(is_picked).filter(|is| !is).count() <= values.len() / 20
    };
    (0..paths.len()).all(|field| plan.found(field).is_some_and(|found| found >= FOUND_MIN) || is_a_label(field))
}
