//! A field, or a whole reply, whose value is one of a closed set.

use super::classifier::{Classifier, Lesson, Pick};
use super::features::{Features, Text};
use super::form::{Corpus, FieldPrediction};
use super::polarity::{Polarity, counts};
use habitus_method::Commons;
use habitus_method::ExampleId;
use habitus_method::evidence::CANDIDATE_CASES;
use habitus_method::folds::FOLDS;
use habitus_method::stats::tally;
use habitus_text::tokenize;
use serde::{Deserialize, Serialize};

const CLASSES_MAX: usize = 1_000;
/// A label that the prompt lists is no slip, and needs only this many examples.
const LISTED_MIN: usize = 2;
const GUIDES_MAX: usize = 6;
/// A class with no negation among this many examples is taken to have none.
const NEGATION_EVIDENCE: usize = 8;

#[derive(Serialize, Deserialize)]
struct Class {
    /// `None` for all that is no label: rare replies, prose, and what code computes.
    value: Option<String>,
    examples: usize,
    negated: usize,
    polarity: Polarity,
    /// Its words, if its examples nearly always say them.
    quoted: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Label {
    classes: Vec<Class>,
    classifier: Classifier,
}

/// The values that have enough examples to be classes.
pub fn closed_set<'a>(values: &[Option<&'a str>]) -> Vec<&'a str> {
    let mut counts: Vec<_> = tally(values.iter().flatten().copied()).into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let common = counts.into_iter().take(CLASSES_MAX).filter(|(_, count)| *count >= CANDIDATE_CASES);
    common.map(|(value, _)| value).collect()
}

fn words_of(value: &str) -> Vec<String> {
    tokenize(value.trim_matches('"')).into_iter().map(|token| token.key).collect()
}

/// What is known of a label apart from its examples.
pub struct Name<'a> {
    /// `None` for one that the prompt lists and no example has.
    pub value: Option<&'a str>,
    pub is_listed: bool,
    /// Of its name and its description.
    pub features: Vec<Features>,
}

impl Label {
    pub fn fit(corpus: &Corpus, values: &[Option<&str>], names: &[Name]) -> (Self, Vec<FieldPrediction>) {
        let (mut closed, given) = (closed_set(values), tally(values.iter().flatten().copied()));
        let listed = names.iter().filter(|name| name.is_listed).filter_map(|name| name.value);
        let few: Vec<&str> = listed.filter(|value| (LISTED_MIN..CANDIDATE_CASES).contains(&given[value])).collect();
        closed.extend(few);
        let class_of =
            |value: Option<&str>| closed.iter().position(|known| Some(*known) == value).unwrap_or(closed.len());
        let mut lessons: Vec<Lesson> = (0..values.len())
            .map(|at| Lesson {
                features: &corpus.features[at],
                class: class_of(values[at]),
                fold: corpus.folds[at],
                verified: corpus.verified[at],
                weight: corpus.weights[at],
            })
            .collect();
        let everywhere = counts(corpus.texts.iter());
        let class = |number: usize| {
            let members: Vec<&Text> = corpus
                .texts
                .iter()
                .zip(&lessons)
                .filter(|(_, lesson)| lesson.class == number)
                .map(|(text, _)| text)
                .collect();
            let words = closed.get(number).map(|value| words_of(value)).unwrap_or_default();
            let quotes = members.iter().filter(|text| text.mentions(&words)).count();
            Class {
                value: closed.get(number).map(|value| (*value).to_owned()),
                examples: members.len(),
                negated: members.iter().filter(|text| text.has_negation()).count(),
                polarity: Polarity::new(&members, &everywhere, values.len()),
                quoted: if 20 * quotes >= 19 * members.len() { words } else { Vec::new() },
            }
        };
        let has_others = lessons.iter().any(|lesson| lesson.class == closed.len())
            || names.iter().any(|name| class_of(name.value) == closed.len() && !name.features.is_empty());
        let mut classes: Vec<Class> = (0..closed.len() + usize::from(has_others)).map(class).collect();
        // Only where most values are copied from the text is a missing one a sign.
        if 2 * classes.iter().filter(|class| !class.quoted.is_empty()).count() < classes.len() {
            classes.iter_mut().for_each(|class| class.quoted.clear());
        }
        for name in names {
            let lesson =
                |features| Lesson { features, class: class_of(name.value), fold: FOLDS, verified: None, weight: 1.0 };
            lessons.extend(name.features.iter().map(lesson));
        }
        let (classifier, picks) =
            Classifier::fit(&lessons, classes.len(), corpus.vocabulary.size(), corpus.is_document);
        let label = Self { classes, classifier };
        let is_own = |at: usize, pick: Pick| lessons[at].class == pick.class;
        let findings = picks
            .into_iter()
            .enumerate()
            .map(|(at, pick)| label.finding(&corpus.texts[at], pick, is_own(at, pick)))
            .collect();
        (label, findings)
    }

    /// `is_own` says that the text is among the class's examples, which must then not speak for it.
    fn finding(&self, text: &Text, pick: Pick, is_own: bool) -> FieldPrediction {
        let class = &self.classes[pick.class];
        let is_rival = |other: &Class| {
            text.mentions(&other.quoted) && !class.quoted.windows(other.quoted.len()).any(|run| run == other.quoted)
        };
        let objection = if class.value.is_none() {
            Some("it is most like examples that have no label")
        } else if pick.is_strange {
            Some("it is unlike its examples")
        } else if class.negated == usize::from(is_own) && class.examples >= NEGATION_EVIDENCE && text.has_negation() {
            Some("it has a negation, and the examples of the likeliest label have none")
        } else if class.polarity.is_reversed_in(text) {
            Some("it may say the opposite of the likeliest label's examples")
        } else if !class.quoted.is_empty() && (!text.mentions(&class.quoted) || self.classes.iter().any(is_rival)) {
            Some("it does not name exactly one known value")
        } else {
            None
        };
        FieldPrediction { value: class.value.clone(), doubt: pick.doubt, objection, is_about_the_text: false }
    }

    /// Also the verified examples that are nearest among its likeliest classes, the nearest first.
    pub fn read(&self, text: &Text, features: &Features) -> (FieldPrediction, Vec<ExampleId>) {
        let contenders = self.classifier.contenders(features);
        let near = contenders.iter().take(GUIDES_MAX / 2 + 1).flat_map(|contender| contender.neighbours.iter().take(2));
        let mut near: Vec<_> = near.collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        let guides =
            near.into_iter().filter(|(similarity, _)| *similarity >= habitus_method::stats::SIMILARITY_MIN as f32);
        (
            self.finding(text, self.classifier.pick(&contenders), false),
            guides.filter_map(|(_, id)| *id).take(GUIDES_MAX).collect(),
        )
    }

    /// Each value with the number of its examples, the commonest first.
    pub fn values(&self) -> impl Iterator<Item = (&str, usize)> {
        self.classes.iter().filter_map(|class| Some((class.value.as_deref()?, class.examples)))
    }
}

impl Label {
    /// A value that is one person's becomes no label, so its texts are declined. Says whether any is left.
    pub fn share(&mut self, commons: &dyn Commons) -> bool {
        for (number, class) in self.classes.iter_mut().enumerate() {
            if class.value.take_if(|value| !commons.shares(value)).is_some() {
                class.quoted.clear();
                self.classifier.drop_name(number);
            }
            class.polarity.share(commons);
        }
        self.classifier.drop_sources();
        self.values().next().is_some()
    }
}
