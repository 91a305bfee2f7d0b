//! Fills all the fields of a record that stand in its text, with one chance for the whole of them.

mod alignment;
mod conversion;
mod decoding;
mod fitting;
mod novelty;
mod page;
mod source;
mod target;

pub use fitting::{Plan, Sample};

use super::calibration::{Calibration, Evidence};
use super::form::FieldPrediction;
use crate::tagger::{Question, Sequence, Span, Tagger, Vocabulary};
use decoding::{Decoded, Scheme};
use habitus_method::WordVectors;
use novelty::{Familiar, Traits};
use page::Page;
use serde::{Deserialize, Serialize};

/// No longer text is tagged. Spans are counted in 16 bits.
const TEXT_BYTES_MAX: usize = 60_000;
/// Calibration knows only texts like the examples, so it may take no more than the rest off the doubt.
const DOUBT_KEPT: f32 = 0.1;

#[derive(Serialize, Deserialize)]
pub struct Extractor {
    scheme: Scheme,
    /// The field whose value is a text's class, and its values.
    selector: Option<(usize, Vec<String>)>,
    vocabulary: Vocabulary,
    pub reads_vectors: bool,
    taggers: Vec<Tagger>,
    familiar: Familiar,
    calibration: Calibration,
}

/// What the taggers make of a text, before it is compared with the examples.
struct Reading {
    decoded: Decoded,
    traits: Traits,
}

impl Reading {
    fn new(
        scheme: &Scheme,
        taggers: &[Tagger],
        page: &Page,
        (sequence, listed): (&Sequence, &[Span]),
        class: usize,
    ) -> Self {
        let lattice = |(tagger, tags): (&Tagger, &Vec<u16>)| tagger.lattice(Question { sequence, tags, listed, class });
        let lattices: Vec<_> = taggers.iter().zip(&scheme.classes[class].tags).map(lattice).collect();
        let decoded = scheme.decode(page, class, &lattices);
        Self { traits: Traits::of(scheme, page, &decoded.mentions), decoded }
    }

    /// `is_own` says that the text is among the familiar ones.
    fn evidence(&self, familiar: &Familiar, is_own: bool) -> Evidence {
        let Decoded { doubt, weakest, rival, ref mentions, .. } = self.decoded;
        let longest = mentions.iter().map(|mention| mention.spans[0].pieces().len()).max().unwrap_or(0);
        let own = [
            libm::logf(weakest.max(1e-4)),
            libm::logf(rival.max(1e-4)),
            mentions.len().min(8) as f32,
            libm::logf(1.0 + longest as f32),
        ];
        Evidence { doubt, signs: familiar.signs(&self.traits, is_own).into_iter().chain(own).collect() }
    }

    /// One for each target. The first carries the doubt in all of them.
    fn findings(&self, familiar: &Familiar, calibration: &Calibration, is_own: bool) -> Vec<FieldPrediction> {
        let finding = |value: &Option<String>| FieldPrediction {
            value: value.clone(),
            doubt: 0.0,
            objection: value.is_none().then_some("its value cannot be told from the text"),
            is_about_the_text: false,
        };
        let mut all: Vec<FieldPrediction> = self.decoded.values.iter().map(finding).collect();
        all[0].doubt = calibration.doubt(&self.evidence(familiar, is_own)).max(DOUBT_KEPT * self.decoded.doubt);
        if let Some((target, why)) = familiar.objection(&self.traits, is_own) {
            let own = &mut all[target.unwrap_or(0)];
            (own.objection, own.is_about_the_text) = (Some(why), target.is_none());
        }
        all
    }
}

fn declined(targets: usize, why: &'static str) -> Vec<FieldPrediction> {
    let finding = |_| FieldPrediction { value: None, doubt: 1.0, objection: Some(why), is_about_the_text: true };
    (0..targets).map(finding).collect()
}

const TOO_LONG: &str = "it is too long to be tagged";

impl Extractor {
    /// The form's fields that it fills, in the order of its findings.
    pub fn fields(&self) -> impl Iterator<Item = usize> {
        self.scheme.targets.iter().map(|target| target.field)
    }

    pub fn describe(&self, field: usize, name_of: &dyn Fn(usize) -> String) -> String {
        self.scheme.targets.iter().filter(|own| own.field == field).map(|own| own.describe(name_of)).collect()
    }

    /// `others` has the findings of the form's other fields.
    pub fn read(&self, text: &str, vectors: Option<&WordVectors>, others: &[FieldPrediction]) -> Vec<FieldPrediction> {
        if text.len() > TEXT_BYTES_MAX {
            return declined(self.scheme.targets.len(), TOO_LONG);
        }
        let class =
            self.selector.as_ref().map_or(0, |(field, values)| class_of(values, others[*field].value.as_deref()));
        let page = Page::new(text);
        let (sequence, listed) = (self.vocabulary.sequence(&page.pieces, vectors), self.scheme.listed(&page));
        let reading = Reading::new(&self.scheme, &self.taggers, &page, (&sequence, &listed), class);
        reading.findings(&self.familiar, &self.calibration, false)
    }
}

/// Any other value is the last class.
fn class_of(values: &[String], value: Option<&str>) -> usize {
    values.iter().position(|known| Some(known.as_str()) == value).unwrap_or(values.len())
}
