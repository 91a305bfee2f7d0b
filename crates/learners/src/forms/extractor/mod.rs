//! Fills all the fields of a record that stand in its text, with one chance for the whole of them.

mod alignment;
mod conversion;
mod decoding;
mod fitting;
mod judge;
mod novelty;
mod page;
mod sharing;
mod source;
mod target;

pub use fitting::{Plan, Sample};

use super::form::FieldPrediction;
use crate::tagger::{Question, Sequence, Span, Tagger, Vocabulary};
use decoding::{Decoded, Scheme};
use habitus_method::WordVectors;
use judge::Judge;
use novelty::Traits;
use page::Page;
use serde::{Deserialize, Serialize};

/// No longer text is tagged. Spans are counted in 16 bits.
const TEXT_BYTES_MAX: usize = 60_000;

#[derive(Serialize, Deserialize)]
pub struct Extractor {
    scheme: Scheme,
    /// The field whose value is a text's class, and its values.
    selector: Option<(usize, Vec<String>)>,
    vocabulary: Vocabulary,
    pub reads_vectors: bool,
    taggers: Vec<Tagger>,
    judge: Judge,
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
}

fn too_long(targets: usize) -> Vec<FieldPrediction> {
    let finding = |_| FieldPrediction {
        value: None,
        doubt: 1.0,
        objection: Some("it is too long to be tagged"),
        is_about_the_text: true,
    };
    (0..targets).map(finding).collect()
}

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
            return too_long(self.scheme.targets.len());
        }
        let class =
            self.selector.as_ref().map_or(0, |(field, values)| class_of(values, others[*field].value.as_deref()));
        let page = Page::new(text);
        let (sequence, listed) = (self.vocabulary.sequence(&page.pieces, vectors), self.scheme.listed(&page));
        let reading = Reading::new(&self.scheme, &self.taggers, &page, (&sequence, &listed), class);
        self.judge.findings(&reading)
    }
}

/// Any other value is the last class.
fn class_of(values: &[String], value: Option<&str>) -> usize {
    values.iter().position(|known| Some(known.as_str()) == value).unwrap_or(values.len())
}
