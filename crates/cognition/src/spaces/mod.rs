//! Spaces: regions of embedding space that form around requests of one kind.

mod atlas;
pub mod graph;
mod portrait;
mod region;
mod regroup;

pub use atlas::Atlas;
pub use portrait::{flattened, keywords, representatives};
pub use region::{
    EDGE_MIN, MEMBERSHIP_MIN, Member, Plasticity, REACH_MAX, RIVAL_MARGIN, Region, SEED_WEIGHT, SURPRISING, fitted,
};
pub use regroup::{Gathered, regroup};

use habitus_method::stats::dot;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpaceStanding {
    /// Found from use.
    Emergent,
    /// Emergent, and offered to the owner.
    Suggested,
    /// Emergent, and never offered again.
    Dismissed,
    /// The owner's. No dream splits it, merges it away or drops it.
    Explicit,
    /// It matches nothing, and keeps its knowledge.
    Archived,
}

impl SpaceStanding {
    pub fn is_owners(self) -> bool {
        matches!(self, Self::Explicit | Self::Archived)
    }
}

/// Which kinds of help the model gets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Help {
    pub examples: bool,
    pub mistakes: bool,
    pub advice: bool,
    /// Whether the edges that the mind drew itself are followed. The owner's always are.
    pub graph: bool,
}

impl Default for Help {
    fn default() -> Self {
        Self { examples: true, mistakes: true, advice: true, graph: true }
    }
}

/// A weighted sum of unit vectors.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Centroid {
    pub sum: Vec<f32>,
}

impl Centroid {
    pub fn absorb(&mut self, vector: &[f32], weight: f64) {
        self.sum.resize(vector.len(), 0.0);
        self.sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += weight as f32 * value);
    }

    /// The cosine distance to a unit vector. An empty centroid is like nothing.
    pub fn distance(&self, vector: &[f32]) -> f64 {
        1.0 - dot(&self.sum, vector) / length(&self.sum)
    }

    pub fn direction(&self) -> Vec<f32> {
        let length = length(&self.sum) as f32;
        self.sum.iter().map(|value| value / length).collect()
    }
}

/// Never quite zero, so that it can be divided by.
fn length(vector: &[f32]) -> f64 {
    libm::sqrt(dot(vector, vector)).max(1e-6)
}

/// What is embedded: the request without its numbers, which say nothing of its kind.
pub fn gist(text: &str) -> String {
    let (mut gist, mut copied) = (String::new(), 0);
    for token in
        habitus_text::tokenize(text).iter().filter(|token| token.numeral().is_some_and(|numeral| numeral.width > 0))
    {
        gist += &text[copied..token.start];
        gist += "n";
        copied = token.end;
    }
    gist + &text[copied..]
}
