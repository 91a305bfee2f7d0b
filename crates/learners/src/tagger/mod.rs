//! Finds the spans of a text that have a tag: a semi-Markov conditional random field.
//!
//! A span's score is the sum of what its first piece, its last piece and each piece inside say for its tag, of its
//! length, and of whether its words have had that tag before. A tag also depends on the one before it.

mod features;
mod lattice;
mod model;
mod training;

pub use features::{Sequence, Vocabulary, joined, word_of};
pub use lattice::Lattice;
pub use training::Lesson;

use model::{Lexicon, Model};
use serde::{Deserialize, Serialize};

/// Counted in pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: u16,
    pub end: u16,
    pub tag: u16,
}

/// Which spans may have a tag.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Reach {
    /// Those that come with the text.
    Listed,
    /// Any of up to so many pieces, and if `takes_the_rest` also any that ends its line.
    Any { longest: usize, takes_the_rest: bool },
}

/// What is asked of one text.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub sequence: &'a Sequence,
    /// The tags that it may have, in order.
    pub tags: &'a [u16],
    pub listed: &'a [Span],
    /// Texts of one class share some weights that others lack.
    pub class: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Tagger {
    model: Model,
    /// For each feature, its weights that are not near zero, by their column.
    rows: Vec<Vec<(u16, f32)>>,
    lexicon: Lexicon,
}

impl Span {
    pub fn pieces(self) -> std::ops::Range<usize> {
        self.start.into()..self.end.into()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

impl Tagger {
    pub fn drop_rare_phrases(&mut self) {
        self.lexicon.drop_rare_phrases();
    }

    /// It holds only the spans that have some chance.
    pub fn lattice(&self, question: Question) -> Lattice {
        let add_row = |feature: u32, scores: &mut [f32]| {
            self.rows[feature as usize].iter().for_each(|(column, weight)| scores[usize::from(*column)] += weight);
        };
        let (vectors, known) = (self.model.centred(question.sequence), self.lexicon.matches(question.sequence, &[]));
        self.model.scored(question, &vectors, &known, add_row).lattice(&[])
    }
}
