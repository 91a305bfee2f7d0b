//! Reads a form's examples as a table, with a column for each field of their replies.

use super::features::masked;
use super::fields::{FIELDS_MAX, Hollows, hollows, is_blank, is_closed, paths, plain_value, record_in, value_at};
use super::label::closed_set;
use super::reasons::Joint;
use habitus_method::Example;
use habitus_method::agreement::{is_prose, usual_spellings};
use habitus_method::json::Style;
use habitus_method::stats::{commonest, tally};
use habitus_method::tools::Call;
use habitus_text::tokenize;
use serde_json::{Map, Value};
use std::collections::{BTreeMap, BTreeSet};

pub const EXAMPLES_MIN: usize = 15;

pub struct SampleRow<'a> {
    pub sample: &'a Example,
    pub text: &'a str,
    /// The same for texts that differ only in case and spacing.
    pub key: String,
}

/// It has `None` in the rows that are of another kind.
pub struct ReplyTable {
    pub style: Option<Style>,
    pub joint: Option<Joint>,
    pub hollows: Hollows,
    pub fields: Vec<(Vec<String>, Vec<Option<String>>)>,
}

/// One example for each text and reply. What is verified overrules what a model said.
pub fn distinct<'a>(members: Vec<(&'a Example, &'a str)>) -> Vec<SampleRow<'a>> {
    let example = |(sample, text): (&'a Example, &'a str)| SampleRow {
        sample,
        text,
        key: text.to_lowercase().split_whitespace().collect(),
    };
    let (mut examples, mut settled, mut seen) =
        (Vec::from_iter(members.into_iter().map(example)), BTreeSet::new(), BTreeSet::new());
    examples.sort_by_key(|example| (example.sample.is_observed, std::cmp::Reverse(example.sample.id)));
    examples.retain(|SampleRow { sample, key, .. }| match sample.is_observed {
        true => !settled.contains(key) && seen.insert((key.clone(), &sample.output)),
        false => settled.insert(key.clone()),
    });
    examples.sort_by_key(|example| example.sample.id);
    examples
}

/// The examples whose replies differ where only their numbers do. Their replies are computed, and no labels.
fn depend_on_numbers(examples: &[SampleRow], labels: &[Option<String>]) -> BTreeSet<usize> {
    let mut alike: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, example) in examples.iter().enumerate().filter(|(_, example)| example.text.contains(char::is_numeric)) {
        alike.entry(tokenize(example.text).iter().map(masked).collect()).or_default().push(at);
    }
    let is_divided = |group: &Vec<usize>| {
        let most = tally(group.iter().map(|at| &labels[*at])).into_values().max().unwrap_or(0);
        10 * most < 9 * group.len()
    };
    alike.into_values().filter(is_divided).flatten().collect()
}

fn borrowed(values: &[Option<String>]) -> Vec<Option<&str>> {
    values.iter().map(Option::as_deref).collect()
}

/// Each value in the commonest of its spellings.
fn respelled(values: &[Option<String>]) -> Vec<Option<String>> {
    let usual = usual_spellings(values.iter().flatten().map(String::as_str), plain_value);
    values.iter().map(|value| Some(usual[&plain_value(value.as_ref()?)].0.to_owned())).collect()
}

/// A field of an object that is null as a whole gets the blank that it has where the object is written out.
fn with_usual_blanks(
    mut values: Vec<Option<String>>,
    records: &[Option<Map<String, Value>>],
    path: &[String],
    hollows: &Hollows,
) -> Vec<Option<String>> {
    let is_in_a_hollow = |record: &Option<Map<_, _>>| {
        let mut outer = hollows.iter().filter(|(outer, _)| path.starts_with(outer));
        record.as_ref().is_some_and(|record| outer.any(|(outer, hollow)| value_at(record, outer) == *hollow))
    };
    let (hidden, shown): (Vec<usize>, Vec<usize>) = (0..values.len()).partition(|at| is_in_a_hollow(&records[*at]));
    if let Some(usual) = commonest(shown.iter().filter_map(|at| values[*at].clone()).filter(|own| is_blank(own))) {
        hidden.into_iter().for_each(|at| values[at] = Some(usual.clone()));
    }
    values
}

/// `None` if the replies are neither records nor labels. In a pair of texts, numbers may well decide a label.
pub fn columns(examples: &[SampleRow], calls_are_records: bool, is_pair: bool) -> Option<ReplyTable> {
    let is_a_command =
        |example: &SampleRow| Call::all_in(&example.sample.output).len() > usize::from(calls_are_records);
    let is_usable = |example: &&SampleRow| !example.sample.is_computed && !is_a_command(example);
    let replies: Vec<Option<&str>> =
        examples.iter().map(|example| Some(&*Some(example).filter(is_usable)?.sample.output)).collect();
    let records: Vec<_> = replies.iter().map(|reply| record_in((*reply)?)).collect();
    let (given, usable): (Vec<_>, _) = (records.iter().flatten().collect(), replies.iter().flatten().count());
    if given.len() >= EXAMPLES_MIN && 2 * given.len() > usable {
        let paths = Some(paths(&given)).filter(|all| all.len() < FIELDS_MAX)?;
        let hollows = hollows(&given, &paths);
        let column = |path: Vec<String>| {
            let values: Vec<_> = records.iter().map(|record| Some(value_at(record.as_ref()?, &path))).collect();
            let values = with_usual_blanks(values, &records, &path, &hollows);
            // What is copied from the text keeps its case.
            let stated = || {
                examples
                    .iter()
                    .zip(&values)
                    .filter_map(|(row, own)| Some((row.text, own.as_ref().filter(|own| !is_blank(own))?)))
            };
            let is_copied =
                20 * stated().filter(|(text, own)| !text.contains(own.trim_matches('"'))).count() <= stated().count();
            (
                path,
                Some(respelled(&values)).filter(|labels| !is_copied && is_closed(&borrowed(labels))).unwrap_or(values),
            )
        };
        let style = Some(Style::commonest(examples.iter().map(|example| &*example.sample.output)));
        let fields = paths.into_iter().map(column).collect();
        return Some(ReplyTable { style, joint: None, hollows, fields });
    }
    let joint = Joint::find(&replies.iter().flatten().copied().collect::<Vec<_>>());
    let label = |example: &SampleRow| {
        let reply = &example.sample.output;
        Some(joint.as_ref().map_or(reply.as_str(), |joint| joint.label(reply)).to_owned())
    };
    let mut labels = respelled(&examples.iter().map(label).collect::<Vec<_>>());
    // Reading the texts is slow, and without two replies that recur there are no labels.
    if tally(labels.iter().flatten()).values().filter(|count| **count > 1).count() < 2 {
        return None;
    }
    let computed = if is_pair { BTreeSet::new() } else { depend_on_numbers(examples, &labels) };
    // A long label is told from prose by how often it recurs.
    let long: BTreeSet<String> = closed_set(&borrowed(&labels)).into_iter().map(str::to_owned).collect();
    for (at, label) in labels.iter_mut().enumerate() {
        let is_written = |label: &str| examples[at].sample.is_observed && is_a_sentence(label, &long);
        label.take_if(|label| replies[at].is_none() || computed.contains(&at) || is_written(label));
    }
    let closed = closed_set(&borrowed(&labels));
    let labelled = labels.iter().flatten().filter(|label| closed.contains(&label.as_str())).count();
    let is_labelled = closed.len() >= 2 && labelled >= EXAMPLES_MIN.max(usable / 3);
    is_labelled.then(|| ReplyTable {
        style: None,
        joint,
        hollows: Vec::new(),
        fields: vec![(Vec::new(), labels.clone())],
    })
}

/// `balance not updated after bank transfer` is a label, since it recurs and has no sentence's punctuation.
fn is_a_sentence(reply: &str, recurring: &BTreeSet<String>) -> bool {
    const LABEL_WORDS_MAX: usize = 10;
    let is_a_name = reply.split_whitespace().count() <= LABEL_WORDS_MAX && !reply.contains(['.', ',', '!', '\n']);
    is_prose(reply) && !(is_a_name && recurring.contains(reply))
}
