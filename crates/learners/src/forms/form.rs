//! One form: its fields, and how their findings make a reply.

use super::extractor::Extractor;
use super::features::{Features, Reading, TermWeights, Text};
use super::fields::{Field, Filler, Hollows, assemble, is_blank, paths, plain_value, record_in, value_at};
use super::reasons::{Joint, REASON};
use super::wrapper::{Wrapper, has_heading};
use habitus_method::agreement::meaning;
use habitus_method::checks::{self, Check};
use habitus_method::folds::hash;
use habitus_method::gate::Outcome;
use habitus_method::json::Style;
use habitus_method::proof::{Label, doubt_cap};
use habitus_method::{Description, ExampleId, Guess, Output, Runtime, Terms};
use habitus_text::spoken::{is_connective, is_negation};
use habitus_text::tokenize;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The vector of a longer text stands for its ends alone, so it may decide no answer.
pub const EMBEDDED_WHOLE_BYTES: usize = 1024;

/// The examples of one form, as its fields learn from them.
pub struct Corpus<'a> {
    pub texts: Vec<Text<'a>>,
    pub features: Vec<Features>,
    pub folds: Vec<usize>,
    pub verified: Vec<Option<ExampleId>>,
    /// How much each counts in training, up to 1.
    pub weights: Vec<f32>,
    pub vocabulary: TermWeights,
    pub is_document: bool,
}

/// What one field makes of a text.
#[derive(Clone)]
pub struct FieldPrediction {
    pub value: Option<String>,
    pub doubt: f32,
    pub objection: Option<&'static str>,
    /// The objection is to the whole text, and not to this field.
    pub is_about_the_text: bool,
}

/// What the examples' texts are like as a whole.
#[derive(Serialize, Deserialize)]
pub struct Manner {
    pub tokens_max: usize,
    pub known_share_min: f32,
    pub has_headings: bool,
    /// For records from short texts, which may be commands: the negations, conditions and question marks seen.
    pub twists: Option<BTreeSet<String>>,
}

#[derive(Serialize, Deserialize)]
pub struct Form {
    pub wrapper: Wrapper,
    /// `None` for a label.
    pub style: Option<Style>,
    /// For a label that comes with a reason.
    pub joint: Option<Joint>,
    pub fields: Vec<Field>,
    pub hollows: Hollows,
    pub extractor: Option<Extractor>,
    pub vocabulary: TermWeights,
    pub reading: Reading,
    pub needs_vector: bool,
    pub manner: Manner,
    pub examples: usize,
    /// Sorted by doubt.
    pub checks: Vec<Check>,
}

impl FieldPrediction {
    pub fn sure(value: &str) -> Self {
        Self { value: Some(value.to_owned()), doubt: 0.0, objection: None, is_about_the_text: false }
    }
}

pub fn twists<'a>(text: &'a Text) -> impl Iterator<Item = &'a str> {
    text.tokens
        .iter()
        .map(|token| token.key.as_str())
        .filter(|word| is_negation(word) || is_connective(word) || *word == "?")
}

impl Manner {
    fn objection(&self, text: &Text, features: &Features, copied: &str) -> Option<String> {
        let is_new = |seen: &BTreeSet<String>, word: &str| {
            let in_copies = || tokenize(copied).iter().filter(|token| token.key == word).count();
            !seen.contains(word) && twists(text).filter(|own| *own == word).count() > in_copies()
        };
        let new_twist = self.twists.as_ref().and_then(|seen| twists(text).find(|word| is_new(seen, word)));
        Some(match new_twist {
            _ if text.tokens.len() > self.tokens_max => "it is far longer than its examples".to_owned(),
            _ if features.known_share < self.known_share_min => "its words are unlike its examples'".to_owned(),
            _ if !self.has_headings && has_heading(text.raw) => "it opens with an instruction of its own".to_owned(),
            Some(word) => format!("it has “{word}”, which none of its examples has"),
            None => return None,
        })
    }
}

impl Form {
    pub fn key_of(wrapper: &Wrapper) -> String {
        format!("form {:x}", hash(&[&wrapper.before, &wrapper.after]))
    }

    pub fn key(&self) -> String {
        Self::key_of(&self.wrapper)
    }

    pub fn unwrapped<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.wrapper.inner(text)
    }

    fn field_names(&self) -> Vec<String> {
        self.fields.iter().filter(|_| self.style.is_some()).map(Field::name).collect()
    }

    /// Whether it copies nothing from the text.
    pub fn only_picks(&self) -> bool {
        self.extractor.is_none()
    }

    /// Whether it wants the vectors of this text's tokens. One that is far longer than the examples is declined anyway.
    fn reads_words(&self, text: &str) -> bool {
        let pools = |field: &Field| matches!(&field.filler, Filler::Labels(labels) if labels.reads_words());
        (self.extractor.as_ref().is_some_and(|own| own.reads_vectors) || self.fields.iter().any(pools))
            && text.split_whitespace().nth(self.manner.tokens_max).is_none()
    }

    pub fn combine(&self, text: &Text, features: &Features, findings: &[&FieldPrediction]) -> Guess {
        let values: Option<Vec<&str>> = findings.iter().map(|finding| finding.value.as_deref()).collect();
        let reply = values.map(|values| match self.style {
            Some(style) => {
                style.write(&assemble(self.fields.iter().map(|field| &field.path[..]).zip(values), &self.hollows))
            }
            None => self.joint.as_ref().map_or(values.concat(), |joint| joint.waived(&values.concat())),
        });
        let of_a_field = self.fields.iter().zip(findings).find_map(|(field, finding)| {
            let why = finding.objection?;
            Some(if self.style.is_some() && !finding.is_about_the_text {
                format!("for `{}`, {why}", field.name())
            } else {
                why.to_owned()
            })
        });
        let free = self
            .fields
            .iter()
            .zip(findings)
            .filter(|(own, _)| matches!(own.filler, Filler::Extracted { is_free_text: true }));
        let copied: String = free.filter_map(|(_, finding)| finding.value.as_deref()).collect();
        let is_partly_read = self.needs_vector && text.raw.len() > EMBEDDED_WHOLE_BYTES;
        let unread = is_partly_read.then(|| "it is too long to be embedded whole".to_owned());
        Guess {
            is_seen: None,
            output: reply.map(Output::Text),
            doubt: findings.iter().fold(0.0, |doubt, finding| doubt + (1.0 - doubt) * finding.doubt),
            objection: self.manner.objection(text, features, &copied).or(unread).or(of_a_field),
            is_unusual: false,
            is_repeat: false,
            nearest: Vec::new(),
        }
    }

    /// The output is as it would be stored. `text` is unwrapped. `None` if it has to be embedded first.
    pub fn guess(&self, text: &str, runtime: &mut dyn Runtime) -> Option<Guess> {
        // Both are asked for before either is missed, so that one job brings them.
        let vector = if self.needs_vector { runtime.vector(text) } else { Some(Vec::new()) };
        let words = if self.reads_words(text) { Some(runtime.word_vectors(text)?) } else { None };
        let text = self.reading.of(text);
        let features = self.vocabulary.features(&text, &vector?);
        let read: Vec<_> =
            self.fields.iter().map(|field| field.filler.read(&text, &features, words.as_deref())).collect();
        // The field in most doubt is the one that the model needs help with.
        let hardest =
            read.iter().filter(|(_, nearest)| !nearest.is_empty()).max_by(|a, b| a.0.doubt.total_cmp(&b.0.doubt));
        let nearest = hardest.map(|(_, nearest)| nearest.clone()).unwrap_or_default();
        let mut findings: Vec<FieldPrediction> = read.into_iter().map(|(finding, _)| finding).collect();
        // A text that is far longer than the examples is declined, and need not be tagged for that.
        if let Some(extractor) = self.extractor.as_ref().filter(|_| text.tokens.len() <= self.manner.tokens_max) {
            let found = extractor.read(text.raw, words.as_deref().filter(|_| extractor.reads_vectors), &findings);
            extractor.fields().zip(found).for_each(|(field, finding)| findings[field] = finding);
        }
        Some(Guess { nearest, ..self.combine(&text, &features, &findings.iter().collect::<Vec<_>>()) })
    }

    /// What a reply has for each field that is checked, with labels in one spelling. `None` if it is no such record.
    fn values(&self, reply: &str) -> Option<Vec<(&Field, String)>> {
        let record = if self.style.is_some() { Some(record_in(reply)?) } else { None };
        let label = self.joint.as_ref().map_or(reply, |joint| joint.label(reply));
        let value = |field: &Field| {
            let value = record.as_ref().map_or_else(|| label.to_owned(), |record| value_at(record, &field.path));
            if matches!(field.filler, Filler::Label(_)) { plain_value(&value) } else { value }
        };
        Some(self.fields.iter().filter(|field| field.filler.is_checked()).map(|field| (field, value(field))).collect())
    }

    /// It leaves out prose, and the fields that the owner has set.
    pub fn meaning(&self, reply: &str) -> String {
        let Some(values) = self.values(reply) else { return meaning(reply) };
        format!("{:?}", values.into_iter().map(|(_, value)| value).chain(self.surplus(reply)).collect::<Vec<_>>())
    }

    /// The fields of a reply that no example had, each with its value.
    fn surplus(&self, reply: &str) -> Vec<String> {
        let Some(record) = record_in(reply).filter(|_| self.style.is_some()) else { return Vec::new() };
        let is_known =
            |path: &[String]| self.fields.iter().any(|own| path.starts_with(&own.path) || own.path.starts_with(path));
        let new =
            paths(&[&record]).into_iter().filter(|path| !is_known(path)).map(|path| (value_at(&record, &path), path));
        new.filter(|(value, _)| !is_blank(value)).map(|(value, path)| format!("{}={value}", path.join("."))).collect()
    }

    fn label(field: &Field, plain_value: &str) -> Label {
        Label { field: hash(&[&field.name()]), value: hash(&[plain_value]) }
    }

    pub fn labels(&self) -> Vec<Label> {
        let of_field = |field: &Field| match &field.filler {
            Filler::Label(label) => label.values().map(|(value, _)| Self::label(field, &plain_value(value))).collect(),
            _ => Vec::new(),
        };
        self.fields.iter().flat_map(of_field).collect()
    }

    pub fn labels_in(&self, reply: &str) -> Vec<Label> {
        let values = self.values(reply).into_iter().flatten();
        let labels = values.filter(|(field, _)| matches!(field.filler, Filler::Label(_)));
        labels.map(|(field, value)| Self::label(field, &value)).collect()
    }

    pub fn could_give(&self, reply: &str) -> bool {
        let known = self.labels();
        self.values(reply).is_some() && self.labels_in(reply).iter().all(|label| known.contains(label))
    }

    /// The parts that only the model can write: all, or those that are reasons.
    fn prose(&self, only_reasons: bool) -> Vec<String> {
        let is_one =
            |field: &&Field| matches!(field.filler, Filler::Prose { is_a_reason, .. } if is_a_reason || !only_reasons);
        self.fields
            .iter()
            .filter(is_one)
            .map(Field::name)
            .chain(self.joint.as_ref().map(|_| REASON.to_owned()))
            .collect()
    }

    pub fn outcomes(&self, terms: Terms) -> Vec<(ExampleId, Outcome)> {
        checks::outcomes(&self.checks, doubt_cap(terms.max_error), terms)
    }

    pub fn describe(&self, terms: Terms) -> Description {
        let name_of = |field: usize| self.fields[field].name();
        let extracted = |field| self.extractor.as_ref().map(|own| own.describe(field, &name_of)).unwrap_or_default();
        let (kind, mut name, details) = match &self.fields[..] {
            [Field { filler: Filler::Label(label), .. }] if self.style.is_none() => {
                let details: Vec<String> = label.values().map(|(value, count)| format!("{value} ({count})")).collect();
                ("label", format!("one of {} labels", details.len()), details)
            }
            fields => (
                "record",
                format!("{{{}}}", self.field_names().join(", ")),
                fields.iter().enumerate().map(|(at, field)| field.describe(extracted(at))).collect(),
            ),
        };
        if matches!(self.reading, Reading::Pair(_)) {
            name += " for two texts";
        }
        if self.wrapper != Wrapper::default() {
            name += format!(" for {} {{…}} {}", self.wrapper.before.trim(), self.wrapper.after.trim()).trim_end();
        }
        Description {
            kind,
            name,
            examples: self.examples,
            prose: self.prose(false),
            reasons: self.prose(true),
            fields: self.field_names(),
            details,
            needs_vector: self.needs_vector || self.reads_words(""),
            ..checks::prove(&self.checks, doubt_cap(terms.max_error), terms)
        }
    }
}
