//! Mixes words and vectors into one score for a recalled belief.

use habitus_method::stats::dot;
use serde::{Deserialize, Serialize};

/// The share of the score that words make up. From 0.1 to 0.35 the benchmark hardly changes.
const WORDS_SHARE: f64 = 0.25;
/// A prompt takes the best belief, and those within this of it.
pub const RELEVANCE_SPREAD: f64 = 0.35;
/// Beside a best one that bears on the request, a correction in other words may be as low as this.
pub const BESIDE_MIN: f64 = 0.2;
/// In a memory of this size, so many of the best are compared again by what sets them apart.
pub const CROWDED_MIN: usize = 200;
pub const SHORTLIST: usize = 40;
const CONTRAST_PEERS: usize = 20;
const CONTRAST: f32 = 0.6;
/// So many of the best are then read by the reranker. Each costs about half a millisecond.
pub const RERANKED: usize = 14;

/// How like a request a belief is. Either part is missing if it was not looked at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Similarity {
    pub words: Option<f64>,
    pub vector: Option<f64>,
    /// What its place in a chat, its speaker, its day and the reranker add.
    #[serde(default)]
    pub context: f64,
}

impl Similarity {
    pub fn score(self) -> f64 {
        let score = match (self.words, self.vector) {
            (Some(words), Some(vector)) => WORDS_SHARE * words + (1.0 - WORDS_SHARE) * vector,
            (words, vector) => words.or(vector).unwrap_or(0.0),
        };
        libm::round((score + self.context) * 1e4) / 1e4
    }
}

/// Below this the best belief has nothing to do with the request. Among more beliefs, chance comes nearer.
pub fn relevance_min(beliefs: usize) -> f64 {
    0.24 + 0.02 * libm::log10(beliefs.max(1) as f64)
}

/// What a term weighs, given how many of all the beliefs have it. A belief's `words` are the share of the
/// request's weight that it covers.
pub fn rarity(holders: usize, beliefs: usize) -> f64 {
    libm::log(1.0 + (beliefs as f64 + 1.0) / (holders.max(1) as f64 + 0.5))
}

/// Ten facts about one person all resemble a question about her. This takes out most of what the best have in
/// common, and compares again. The likest keeps its level, so that thresholds hold.
pub fn contrasted(request: &[f32], best_first: &[&[f32]]) -> Vec<f64> {
    let peers = &best_first[..best_first.len().min(CONTRAST_PEERS)];
    let common: Vec<f32> = (0..request.len())
        .map(|at| CONTRAST * peers.iter().map(|peer| peer[at]).sum::<f32>() / peers.len() as f32)
        .collect();
    let apart = |vector: &[f32]| vector.iter().zip(&common).map(|(own, common)| own - common).collect::<Vec<f32>>();
    let asked = apart(request);
    let cosine = |own: Vec<f32>| dot(&own, &asked) / libm::sqrt(dot(&own, &own) * dot(&asked, &asked)).max(1e-9);
    let cosines: Vec<f64> = best_first.iter().map(|vector| cosine(apart(vector))).collect();
    let level = best_first.iter().map(|vector| dot(vector, request)).fold(-1.0, f64::max);
    let lift = level - cosines.iter().copied().fold(-1.0, f64::max);
    cosines.into_iter().map(|cosine| cosine + lift).collect()
}

/// What the reranker's lead over the first adds to a score. It reads a turn without the one before, so there it counts for less.
pub fn reranked(lead: f64, is_a_turn: bool) -> f64 {
    lead * if is_a_turn { 0.008 } else { 0.04 }
}
