//! Spaces: regions of embedding space that form around requests of one kind.

use serde::{Deserialize, Serialize};

/// A request belongs to a space from this membership up. `cargo bench --bench recognition` compares values.
pub const MEMBERSHIP_MIN: f64 = 0.8;
/// From here up it is on the space's edge, and the space's examples may still help.
pub const EDGE_MIN: f64 = 0.55;
const FIRST_SCOPE: f64 = 0.5;
const COOLING_PER_MINUTE: f64 = 0.95;
const WARM_WIDENING: f64 = 0.3;
/// A verified example moves the centroid this many times as much as a bare request.
const VERIFIED_WEIGHT: f64 = 2.0;

/// All of a space but its centroid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub scope: f64,
    /// The share of its answers that were right, starting from none.
    pub confidence: f64,
    /// When a request last fell here, in milliseconds. Teaching leaves a space cold.
    pub used_at: Option<i64>,
}

impl Region {
    pub const NEW: Self = Self { scope: FIRST_SCOPE, confidence: 0.0, used_at: None };

    pub fn temperature(self, now: i64) -> f64 {
        self.used_at
            .map_or(0.0, |then| libm::pow(COOLING_PER_MINUTE, now.saturating_sub(then).max(0) as f64 / 60_000.0))
    }

    /// `distance` is the cosine distance to the centroid.
    pub fn membership(self, distance: f64, now: i64) -> f64 {
        let width = self.scope * (1.0 + WARM_WIDENING * self.temperature(now));
        libm::exp(-distance * distance / (2.0 * width * width))
    }

    /// Moves confidence towards an outcome, by more the more it surprises.
    pub fn note_outcome(&mut self, was_right: bool) {
        self.confidence += 0.2 * (f64::from(u8::from(was_right)) - self.confidence);
    }
}

/// A running mean of unit vectors.
#[derive(Clone, Debug, PartialEq)]
pub struct Centroid {
    pub sum: Vec<f32>,
}

impl Centroid {
    pub fn absorb(&mut self, vector: &[f32], is_verified: bool) {
        let weight = if is_verified { VERIFIED_WEIGHT as f32 } else { 1.0 };
        self.sum.resize(vector.len(), 0.0);
        self.sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += weight * value);
    }

    pub fn distance(&self, vector: &[f32]) -> f64 {
        1.0 - dot(&self.sum, vector) / libm::sqrt(dot(&self.sum, &self.sum))
    }
}

pub fn dot(a: &[f32], b: &[f32]) -> f64 {
    // Separate sums let the compiler use vector instructions.
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0f32; 16];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        (0..16).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    f64::from(sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>())
}

/// What is embedded: the request without its numbers, which say nothing of its kind.
pub fn gist(text: &str) -> String {
    let (mut gist, mut copied) = (String::new(), 0);
    for token in
        crate::text::tokenize(text).iter().filter(|token| token.numeral().is_some_and(|numeral| numeral.width > 0))
    {
        gist += &text[copied..token.start];
        gist += "n";
        copied = token.end;
    }
    gist + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warm_space_catches_more_and_cools_by_the_minute() {
        let warm = Region { used_at: Some(0), ..Region::NEW };
        assert!(warm.membership(0.4, 0) > MEMBERSHIP_MIN);
        assert!(warm.membership(0.4, 3_600_000) < MEMBERSHIP_MIN);
        assert!((warm.temperature(60_000) - 0.95).abs() < 1e-12);
    }
}
