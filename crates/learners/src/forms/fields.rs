//! A reply as a list of fields, each with its own way to be filled. A label is a reply of one field with no name.

use super::extractor::{Extractor, Menu};
use super::features::{Features, Text};
use super::form::{Corpus, FieldPrediction};
use super::label::{Label, Name, closed_set};
use super::reasons::{are_sentences, stand_in};
use habitus_method::ExampleId;
use habitus_method::agreement::plain_label;
use habitus_method::json::canonical;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A value is its JSON text, and this where the field is left out.
pub const ABSENT: &str = "";
const FIELDS_MAX: usize = 40;

#[derive(Serialize, Deserialize)]
pub enum Filler {
    Constant(String),
    Label(Label),
    Extracted(Extractor),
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

/// The paths of the fields, in the order that the replies give them. An object counts as its own fields.
pub fn paths(records: &[&Map<String, Value>]) -> Vec<Vec<String>> {
    let (mut names, mut all) = (Vec::<&String>::new(), Vec::new());
    for name in records.iter().flat_map(|record| record.keys()) {
        if names.len() < FIELDS_MAX && !names.contains(&name) {
            names.push(name);
        }
    }
    for name in names {
        let inner: Option<Vec<_>> =
            records.iter().filter_map(|record| record.get(name)).map(Value::as_object).collect();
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

pub fn assemble<'a>(values: impl Iterator<Item = (&'a [String], &'a str)>) -> Value {
    let mut record = Value::Object(Map::new());
    for (path, value) in values.filter(|(_, value)| *value != ABSENT) {
        *path.iter().fold(&mut record, |inner, name| &mut inner[name]) =
            serde_json::from_str(value).unwrap_or_default();
    }
    record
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
    let unusual = given - habitus_method::stats::tally(values.iter().flatten()).into_values().max().unwrap_or(0);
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

    /// `values` has `None` for an example that is no such record. The findings are from held-out folds.
    pub fn fit(corpus: &Corpus, values: &[Option<&str>], names: &[Name]) -> (Self, Vec<FieldPrediction>) {
        let everywhere = |value: &str| values.iter().map(|_| FieldPrediction::sure(value)).collect();
        if let [Some(first), rest @ ..] = values
            && rest.iter().all(|value| value == &Some(*first))
        {
            return (Self::Constant((*first).to_owned()), everywhere(first));
        }
        // A number that recurs is still copied, and the next request may have another.
        let is_closed = is_closed(values);
        let has_digits = values.iter().flatten().any(|value| value.contains(char::is_numeric));
        let menu = (!is_closed || has_digits).then(|| Menu::new(corpus, values)).flatten();
        match menu.and_then(|menu| Extractor::fit(menu, corpus, values)) {
            Some((extractor, findings)) => (Self::Extracted(extractor), findings),
            None if is_closed => {
                let (label, findings) = Label::fit(corpus, values, names);
                if is_guesswork(values, &findings) {
                    Self::prose(values, false)
                } else {
                    (Self::Label(label), findings)
                }
            }
            None => Self::prose(values, false),
        }
    }

    pub fn is_checked(&self) -> bool {
        !matches!(self, Self::Prose { .. } | Self::Given(_))
    }

    pub fn read(&self, text: &Text, features: &Features) -> (FieldPrediction, Vec<ExampleId>) {
        match self {
            Self::Label(label) => label.read(text, features),
            Self::Extracted(extractor) => (extractor.read(text), Vec::new()),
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

    pub fn describe(&self) -> String {
        let how = match &self.filler {
            Filler::Constant(value) => format!("always {value}"),
            Filler::Given(value) if value == ABSENT => "dropped by the owner".to_owned(),
            Filler::Given(value) => format!("{value}, set by the owner"),
            Filler::Extracted(extractor) => format!("taken from the text, {}", extractor.menu.conversion.describe()),
            Filler::Prose { .. } => "prose or guesswork, which only the model can write".to_owned(),
            Filler::Label(label) => {
                let values = label.values().map(|(value, _)| if value == ABSENT { "(left out)" } else { value });
                format!("one of {}", values.collect::<Vec<_>>().join(", "))
            }
        };
        format!("{}: {how}", self.name())
    }
}
