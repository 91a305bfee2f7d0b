//! A reply as a list of fields, each with its own way to be filled. A label is a reply of one field with no name.

use super::features::{Features, Text};
use super::form::{Corpus, FieldPrediction};
use super::label::{Label, Name, closed_set};
use super::labels::Labels;
use super::reasons::{are_sentences, stand_in};
use habitus_method::agreement::plain_label;
use habitus_method::json::{canonical, object_in, parsed};
use habitus_method::stats::{commonest, tally};
use habitus_method::{ExampleId, WordVectors, Workbench};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeSet;

/// A value is its JSON text, and this where the field is left out.
pub const ABSENT: &str = "";
/// With so many, the names are data, and the replies no records of one kind.
pub const FIELDS_MAX: usize = 100;
/// The one field of a reply that is a list.
const WHOLE_LIST: &str = "[]";

#[derive(Serialize, Deserialize)]
pub enum Filler {
    Constant(String),
    Label(Label),
    Labels(Labels),
    /// The form's extractor fills it.
    Extracted {
        /// A negation in it is copied, and changes nothing.
        is_free_text: bool,
    },
    /// Only the model can write it.
    Prose {
        /// What it is once it is waived.
        stand_in: String,
        /// It explains the decision, and is no part of it.
        is_a_reason: bool,
    },
    /// The owner's constant, which is right by definition.
    Given(String),
}

#[derive(Serialize, Deserialize)]
pub struct Field {
    pub path: Vec<String>,
    pub filler: Filler,
}

/// Whether a value says that there is none.
pub fn is_blank(value: &str) -> bool {
    [ABSENT, "null", "\"\"", "[]"].contains(&value)
}

pub fn record_in(reply: &str) -> Option<Map<String, Value>> {
    object_in(reply).or_else(|| Some(Map::from_iter([(WHOLE_LIST.to_owned(), parsed(reply)?)])))
}

/// The paths of the fields, in the order that the replies give them. An object counts as its own fields.
pub fn paths(records: &[&Map<String, Value>]) -> Vec<Vec<String>> {
    let (mut names, mut all) = (Vec::<&String>::new(), Vec::new());
    for name in records.iter().flat_map(|record| record.keys()) {
        if names.len() < FIELDS_MAX && !names.contains(&name) {
            names.push(name);
        }
    }
    for name in names {
        let given = records.iter().filter_map(|record| record.get(name)).filter(|value| !value.is_null());
        let inner: Option<Vec<_>> = given.map(Value::as_object).collect();
        let inner = inner.map(|inner| paths(&inner)).filter(|inner| !inner.is_empty()).unwrap_or(vec![Vec::new()]);
        all.extend(inner.into_iter().map(|rest| [vec![name.clone()], rest].concat()));
    }
    all
}

pub fn value_at(record: &Map<String, Value>, path: &[String]) -> String {
    let value = path[1..].iter().fold(record.get(&path[0]), |value, name| value?.get(name));
    value.map_or(ABSENT.to_owned(), |value| canonical(value).to_string())
}

/// A label's value, which may be JSON, without its case and its final stop.
pub fn plain_value(value: &str) -> String {
    match serde_json::from_str::<String>(value) {
        Ok(text) => Value::from(plain_label(&text)).to_string(),
        Err(_) => plain_label(value),
    }
}

/// What stands for an object that has no value in it, where the examples do not write out its blank fields.
pub type Hollows = Vec<(Vec<String>, String)>;

fn is_hollow(value: &Value) -> bool {
    value.as_object().map_or_else(|| is_blank(&value.to_string()), |fields| fields.values().all(is_hollow))
}

/// The inner objects first.
pub fn hollows(records: &[&Map<String, Value>], paths: &[Vec<String>]) -> Hollows {
    let objects: BTreeSet<&[String]> = paths.iter().flat_map(|path| (1..path.len()).map(|end| &path[..end])).collect();
    let usual = |path: &[String]| {
        let values = records.iter().map(|record| value_at(record, path));
        let hollow = values.filter(|own| serde_json::from_str(own).map_or(true, |own| is_hollow(&own)));
        Some((path.to_vec(), commonest(hollow).filter(|own| is_blank(own) || own == "{}")?))
    };
    objects.into_iter().rev().filter_map(usual).collect()
}

pub fn assemble<'a>(values: impl Iterator<Item = (&'a [String], &'a str)>, hollows: &Hollows) -> Value {
    fn at<'v>(record: &'v mut Value, path: &[String]) -> &'v mut Value {
        path.iter().fold(record, |inner, name| &mut inner[name])
    }
    let mut record = Value::Object(Map::new());
    for (path, value) in values.filter(|(_, value)| *value != ABSENT) {
        *at(&mut record, path) = serde_json::from_str(value).unwrap_or_default();
    }
    for (path, hollow) in hollows {
        if !is_hollow(at(&mut record, path)) {
            continue;
        }
        let (name, outer) = path.split_last().expect("an object has a name");
        let fields = at(&mut record, outer).as_object_mut().expect("it has just been indexed");
        match serde_json::from_str(hollow) {
            Ok(value) => fields.insert(name.clone(), value),
            Err(_) => fields.shift_remove(name),
        };
    }
    record.get(WHOLE_LIST).cloned().unwrap_or(record)
}

/// Whether nearly all values are among a few that recur.
pub fn is_closed(values: &[Option<&str>]) -> bool {
    let (closed, given) = (closed_set(values), values.iter().flatten());
    let stated = given.filter(|value| ![ABSENT, "null"].contains(value));
    10 * stated.clone().filter(|value| closed.contains(value)).count() + 20 >= 8 * stated.count() && !closed.is_empty()
}

/// Whether a field that varies much is told hardly better than by always giving its commonest value.
fn is_guesswork(values: &[Option<&str>], findings: &[FieldPrediction]) -> bool {
    let given = values.iter().flatten().count();
    let unusual = given - tally(values.iter().flatten()).into_values().max().unwrap_or(0);
    let wrong =
        values.iter().zip(findings).filter(|(value, finding)| value.is_some() && **value != finding.value.as_deref());
    4 * unusual > given && 5 * wrong.count() > 4 * unusual
}

impl Filler {
    pub fn prose(values: &[Option<&str>], is_a_reason: bool) -> (Self, Vec<FieldPrediction>) {
        let (stand_in, is_a_reason) = (stand_in(values), is_a_reason || are_sentences(values));
        let findings = values.iter().map(|_| FieldPrediction::sure(&stand_in)).collect();
        (Self::Prose { stand_in, is_a_reason }, findings)
    }

    /// A field that never varies.
    pub fn constant(values: &[Option<&str>]) -> Option<Self> {
        let first = values.first()?.filter(|_| values.iter().all(|value| *value == values[0]))?;
        Some(Self::Constant(first.to_owned()))
    }

    /// Whether a classifier may fill a field that is not extracted.
    pub fn may_be_picked(values: &[Option<&str>]) -> bool {
        is_closed(values) || Labels::among(values).is_some()
    }

    /// `values` has `None` for an example that is no such record. The findings are from held-out folds.
    pub fn picked(
        corpus: &Corpus,
        values: &[Option<&str>],
        names: &[Name],
        workbench: &mut dyn Workbench,
    ) -> (Self, Vec<FieldPrediction>) {
        // Where few lists ever occur, each is one label.
        let closed = closed_set(values);
        let are_few = 50 * values.iter().flatten().filter(|value| !closed.contains(value)).count() <= values.len();
        let (filler, findings) = match Labels::among(values).filter(|_| !are_few) {
            Some(labels) => {
                let (labels, findings) = Labels::fit(labels, corpus, values, workbench);
                return (Self::Labels(labels), findings);
            }
            None if is_closed(values) => Label::fit(corpus, values, names),
            None => return Self::prose(values, false),
        };
        if is_guesswork(values, &findings) { Self::prose(values, false) } else { (Self::Label(filler), findings) }
    }

    pub fn is_checked(&self) -> bool {
        !matches!(self, Self::Prose { .. } | Self::Given(_))
    }

    pub fn read(
        &self,
        text: &Text,
        features: &Features,
        words: Option<&WordVectors>,
    ) -> (FieldPrediction, Vec<ExampleId>) {
        match self {
            Self::Label(label) => label.read(text, features),
            Self::Labels(labels) => (labels.read(features, words), Vec::new()),
            Self::Extracted { .. } => (FieldPrediction::sure(ABSENT), Vec::new()),
            Self::Constant(value) | Self::Given(value) | Self::Prose { stand_in: value, .. } => {
                (FieldPrediction::sure(value), Vec::new())
            }
        }
    }
}

impl Field {
    pub fn name(&self) -> String {
        self.path.join(".")
    }

    /// `extracted` says how the extractor fills it, if it does.
    pub fn describe(&self, extracted: String) -> String {
        let how = match &self.filler {
            Filler::Constant(value) => format!("always {value}"),
            Filler::Given(value) if value == ABSENT => "dropped by the owner".to_owned(),
            Filler::Given(value) => format!("{value}, set by the owner"),
            Filler::Extracted { .. } => extracted,
            Filler::Labels(labels) => format!("any of {}", labels.values.join(", ")),
            Filler::Prose { .. } => "prose or guesswork, which only the model can write".to_owned(),
            Filler::Label(label) => {
                let values = label.values().map(|(value, _)| if value == ABSENT { "(left out)" } else { value });
                format!("one of {}", values.collect::<Vec<_>>().join(", "))
            }
        };
        format!("{}: {how}", self.name())
    }
}
