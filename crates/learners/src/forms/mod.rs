//! Forms: a label, or a JSON record, for a text in the user's own words.

mod extract;
mod extractable;
mod features;
mod fields;
mod head;
mod label;
mod learn;
mod polarity;
mod softmax;
mod spans;
mod votes;
mod wrapper;

pub use extractable::are_extractable;
pub use learn::{Embed, fit};
pub use spans::shape;

use features::{Features, Text, Vocabulary};
use fields::{Field, Filler, assemble, value_at};
use habitus_method::checks::{self, Check};
use habitus_method::folds::hash;
use habitus_method::json::{Style, object_in};
use habitus_method::{ExampleId, Kind, Part, Terms};
use habitus_text::spoken::{is_connective, is_negation};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use wrapper::{Wrapper, has_heading};

/// Held-out examples are all in scope, and cannot show that the requests which are not get the doubtful answers.
/// So whatever the folds allow, doubt is at most this many times the ceiling, within these limits.
const DOUBT_TIMES: f32 = 6.0;
const DOUBT_MIN: f32 = 0.12;
const DOUBT_MAX: f32 = 0.35;
/// A method is offered for approval if it answers half of its held-out examples with at most this share wrong.
const OFFERED_ERROR_MAX: f64 = 0.25;

/// The examples of one form, as its fields learn from them.
struct Corpus<'a> {
    texts: Vec<Text<'a>>,
    features: Vec<Features>,
    folds: Vec<usize>,
    verified: Vec<Option<ExampleId>>,
    vocabulary: Vocabulary,
    is_document: bool,
}

/// What one field makes of a text.
struct Finding {
    value: Option<String>,
    doubt: f32,
    objection: Option<&'static str>,
}

/// What the examples' texts are like as a whole.
#[derive(Serialize, Deserialize)]
struct Manner {
    tokens_max: usize,
    known_share_min: f32,
    has_headings: bool,
    /// For records from short texts, which may be commands: the negations, conditions and question marks seen.
    twists: Option<BTreeSet<String>>,
}

#[derive(Serialize, Deserialize)]
pub struct Form {
    wrapper: Wrapper,
    /// `None` for a label.
    style: Option<Style>,
    fields: Vec<Field>,
    vocabulary: Vocabulary,
    is_document: bool,
    pub needs_vector: bool,
    manner: Manner,
    examples: usize,
    /// Sorted by doubt.
    checks: Vec<Check>,
}

/// A form's best reply, whether or not it is sure enough to give it.
pub struct Guess {
    pub reply: Option<String>,
    /// The estimated chance that it is wrong.
    pub doubt: f32,
    objection: Option<String>,
    /// The verified examples that are most like the request, the nearest first.
    pub nearest: Vec<ExampleId>,
}

impl Finding {
    fn sure(value: &str) -> Self {
        Self { value: Some(value.to_owned()), doubt: 0.0, objection: None }
    }
}

fn twists<'a>(text: &'a Text) -> impl Iterator<Item = &'a str> {
    text.tokens
        .iter()
        .map(|token| token.key.as_str())
        .filter(|word| is_negation(word) || is_connective(word) || *word == "?")
}

impl Manner {
    fn objection(&self, text: &Text, features: &Features) -> Option<String> {
        let new_twist = self.twists.as_ref().and_then(|seen| twists(text).find(|word| !seen.contains(*word)));
        Some(match new_twist {
            _ if text.tokens.len() > self.tokens_max => "it is far longer than its examples".to_owned(),
            _ if features.known_share < self.known_share_min => "its words are unlike its examples'".to_owned(),
            _ if !self.has_headings && has_heading(text.raw) => "it opens with an instruction of its own".to_owned(),
            Some(word) => format!("it has “{word}”, which none of its examples has"),
            None => return None,
        })
    }
}

impl Guess {
    /// Lower for answers that the form would give sooner. Infinite where a guard declines.
    pub fn rank(&self) -> f32 {
        if self.objection.is_some() { f32::INFINITY } else { self.doubt }
    }

    /// The reply, or why the form is not sure enough of it.
    pub fn within(&self, doubt_max: f32) -> Result<&str, String> {
        let percent = |doubt: f32| 100.0 * (1.0 - doubt.max(0.0));
        match (&self.objection, &self.reply) {
            (Some(why), _) => Err(why.clone()),
            (None, Some(reply)) if self.doubt <= doubt_max => Ok(reply),
            _ => Err(format!("it is {:.1}% sure, and needs {:.1}%", percent(self.doubt), percent(doubt_max))),
        }
    }
}

impl Form {
    fn key_of(wrapper: &Wrapper) -> String {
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

    fn combine(&self, text: &Text, features: &Features, findings: &[&Finding]) -> Guess {
        let values: Option<Vec<&str>> = findings.iter().map(|finding| finding.value.as_deref()).collect();
        let reply = values.map(|values| match self.style {
            Some(style) => style.write(&assemble(self.fields.iter().map(|field| &field.path[..]).zip(values))),
            None => values.concat(),
        });
        let of_a_field = self.fields.iter().zip(findings).find_map(|(field, finding)| {
            let why = finding.objection?;
            Some(if self.style.is_some() { format!("for `{}`, {why}", field.name()) } else { why.to_owned() })
        });
        Guess {
            reply,
            doubt: findings.iter().fold(0.0, |doubt, finding| doubt + (1.0 - doubt) * finding.doubt),
            objection: self.manner.objection(text, features).or(of_a_field),
            nearest: Vec::new(),
        }
    }

    /// `text` is unwrapped, and `vector` is its embedding if the form needs one.
    pub fn guess(&self, text: &str, vector: &[f32]) -> Guess {
        let text = Text::new(text, self.is_document);
        let features = self.vocabulary.features(&text, vector);
        let read: Vec<_> = self.fields.iter().map(|field| field.filler.read(&text, &features)).collect();
        // The field in most doubt is the one that the model needs help with.
        let hardest =
            read.iter().filter(|(_, nearest)| !nearest.is_empty()).max_by(|a, b| a.0.doubt.total_cmp(&b.0.doubt));
        let nearest = hardest.map(|(_, nearest)| nearest.clone()).unwrap_or_default();
        Guess {
            nearest,
            ..self.combine(&text, &features, &read.iter().map(|(finding, _)| finding).collect::<Vec<_>>())
        }
    }

    pub fn could_give(&self, output: &str) -> bool {
        match &self.fields[..] {
            [Field { filler: Filler::Label(label), .. }] if self.style.is_none() => {
                label.values().any(|(value, _)| value == output)
            }
            _ => object_in(output).is_some(),
        }
    }

    /// Whether two replies are the same, apart from prose and from the fields that the owner has set.
    pub fn agrees(&self, one: &str, other: &str) -> bool {
        let (Some(_), Some(one), Some(other)) = (self.style, object_in(one), object_in(other)) else {
            return one == other;
        };
        let mut checked = self.fields.iter().filter(|field| field.filler.is_checked());
        checked.all(|field| value_at(&one, &field.path) == value_at(&other, &field.path))
    }

    pub fn part(&self, terms: Terms) -> Part {
        let held_out = self.checks.iter().filter(|check| check.example > terms.checks_after).count();
        let allowed = (DOUBT_TIMES * terms.max_error as f32).clamp(DOUBT_MIN, DOUBT_MAX);
        let proven = checks::proven(&self.checks[..self.checks.partition_point(|check| check.doubt <= allowed)], terms);
        let approved = || checks::best_effort(&self.checks, ExampleId::default()).filter(|_| terms.is_approved);
        let shown = proven.or_else(|| checks::best_effort(&self.checks, terms.checks_after));
        let (checks, errors) = shown.map_or((0, 0), |threshold| (threshold.checks, threshold.errors));
        let (kind, mut name, details) = match &self.fields[..] {
            [Field { filler: Filler::Label(label), .. }] if self.style.is_none() => {
                let details: Vec<String> = label.values().map(|(value, count)| format!("{value} ({count})")).collect();
                (Kind::Label, format!("one of {} labels", details.len()), details)
            }
            fields => (
                Kind::Record,
                format!("{{{}}}", self.field_names().join(", ")),
                fields.iter().map(Field::describe).collect(),
            ),
        };
        if self.wrapper != Wrapper::default() {
            name += format!(" for {} {{…}} {}", self.wrapper.before.trim(), self.wrapper.after.trim()).trim_end();
        }
        let lack = format!(
            "it got {errors} of its {checks} surest held-out examples wrong, which does not prove max_error; it needs more examples"
        );
        Part {
            kind,
            name,
            examples: self.examples,
            held_out,
            checks,
            errors,
            lack: proven.is_none().then_some(lack),
            prose: self.fields.iter().filter(|field| matches!(field.filler, Filler::Prose)).map(Field::name).collect(),
            is_worth_offering: 2 * checks >= held_out.max(1) && errors as f64 <= OFFERED_ERROR_MAX * checks as f64,
            doubt_max: proven.or_else(approved).map_or(-1.0, |threshold| threshold.doubt),
            fields: self.field_names(),
            guarded: None,
            details,
        }
    }
}
