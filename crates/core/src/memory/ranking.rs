//! Mixes words and vectors into one score for a recalled belief.

use serde::{Deserialize, Serialize};

/// The share of the score that words make up.
const WORDS_SHARE: f64 = 0.3;
/// Below this a belief has nothing to do with the request.
pub const RELEVANCE_MIN: f64 = 0.3;
/// A prompt takes the best belief, and those within this of it.
pub const RELEVANCE_SPREAD: f64 = 0.15;

/// How like a request a belief is. Either part is missing if it was not looked at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Likeness {
    pub words: Option<f64>,
    pub vector: Option<f64>,
}

impl Likeness {
    pub fn score(self) -> f64 {
        let score = match (self.words, self.vector) {
            (Some(words), Some(vector)) => WORDS_SHARE * words + (1.0 - WORDS_SHARE) * vector,
            (words, vector) => words.or(vector).unwrap_or(0.0),
        };
        libm::round(score * 1e4) / 1e4
    }
}

/// What a term weighs, given how many of all the beliefs have it. A belief's `words` are the share of the
/// request's weight that it covers.
pub fn rarity(holders: usize, beliefs: usize) -> f64 {
    libm::log(1.0 + (beliefs as f64 + 1.0) / (holders.max(1) as f64 + 0.5))
}
