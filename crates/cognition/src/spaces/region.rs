//! How wide, warm, reliable and movable a space is.

use super::Centroid;
use habitus_method::stats::dot;
use serde::{Deserialize, Serialize};

/// A request belongs to a space from this membership up.
pub const MEMBERSHIP_MIN: f64 = 0.8;
/// From here up it is on the space's edge, and the space's examples may still help.
pub const EDGE_MIN: f64 = 0.55;
/// However wide and warm a space is, it ends at this distance. Unrelated requests start a little beyond.
pub const REACH_MAX: f64 = 0.8;
/// A loose space holds much that is plainly another's. It counts only if it is no further than this beyond that one.
pub const RIVAL_MARGIN: f64 = 0.2;
/// A name moves its space's centroid as much as three requests.
pub const SEED_WEIGHT: f64 = 3.0;
pub const SURPRISING: f64 = 0.5;

const FIRST_SCOPE: f64 = 0.5;
/// A name lies further from its requests than they do from each other.
const SEEDED_SCOPE: f64 = 1.0;
const SCOPE_MAX: f64 = 1.15;
/// A space reaches this many standard deviations beyond its members' mean distance.
const DEVIATIONS: f64 = 4.0;
const COOLING_PER_MINUTE: f64 = 0.95;
const WARM_WIDENING: f64 = 0.3;
/// Outcomes lose half their weight in 30 days of disuse.
const HALF_LIFE_MILLIS: f64 = 30.0 * 86_400_000.0;
/// Older outcomes give way beyond this many.
const OUTCOMES_MAX: f64 = 30.0;
/// The mind's whole record counts as this many outcomes of each space.
const PRIOR_OUTCOMES: f64 = 4.0;

/// All of a space but its centroid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub scope: f64,
    /// The share of the model's judged answers here that were right, and how many that rests on.
    pub confidence: f64,
    #[serde(default)]
    pub outcomes: f64,
    /// When a request last fell here, in milliseconds. Teaching leaves a space cold.
    pub used_at: Option<i64>,
}

impl Region {
    pub const NEW: Self = Self { scope: FIRST_SCOPE, confidence: 0.0, outcomes: 0.0, used_at: None };

    fn unused_millis(self, now: i64) -> Option<f64> {
        self.used_at.map(|then| now.saturating_sub(then).max(0) as f64)
    }

    pub fn temperature(self, now: i64) -> f64 {
        self.unused_millis(now).map_or(0.0, |millis| libm::pow(COOLING_PER_MINUTE, millis / 60_000.0))
    }

    /// `distance` is the cosine distance to the centroid.
    pub fn membership(self, distance: f64, now: i64) -> f64 {
        let width = self.scope * (1.0 + WARM_WIDENING * self.temperature(now));
        if distance > REACH_MAX { 0.0 } else { libm::exp(-distance * distance / (2.0 * width * width)) }
    }

    /// Whatever its warmth.
    pub fn holds(self, distance: f64) -> bool {
        Self { used_at: None, ..self }.membership(distance, 0) >= MEMBERSHIP_MIN
    }

    fn faded_outcomes(self, now: i64) -> f64 {
        self.outcomes * libm::exp2(-self.unused_millis(now).unwrap_or(0.0) / HALF_LIFE_MILLIS)
    }

    /// The chance that the model is right here, where it is right at the rate `usual` elsewhere.
    pub fn expectation(self, usual: f64, now: i64) -> f64 {
        let outcomes = self.faded_outcomes(now);
        (outcomes * self.confidence + PRIOR_OUTCOMES * usual) / (outcomes + PRIOR_OUTCOMES)
    }

    /// What its own outcomes have earned, starting from nothing.
    pub fn reliability(self, now: i64) -> f64 {
        self.expectation(0.0, now)
    }

    pub fn note_use(&mut self, now: i64) {
        (self.outcomes, self.used_at) = (self.faded_outcomes(now), Some(now));
    }

    /// Moves confidence towards an outcome, by more the more it surprises.
    pub fn note_outcome(&mut self, was_right: bool) {
        self.absorb(Self { confidence: was_right.into(), outcomes: 1.0, ..Self::NEW });
    }

    /// Takes on another's record.
    pub fn absorb(&mut self, other: Self) {
        if other.outcomes > 0.0 {
            self.confidence += (other.confidence - self.confidence) * other.outcomes / (self.outcomes + other.outcomes);
            self.outcomes = (self.outcomes + other.outcomes).min(OUTCOMES_MAX);
        }
        self.used_at = self.used_at.max(other.used_at);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Plasticity {
    High,
    Medium,
    Low,
}

impl Plasticity {
    /// More members than this change nothing.
    pub const SETTLED: usize = 50;

    pub fn of(members: usize) -> Self {
        match members {
            ..10 => Self::High,
            10..Self::SETTLED => Self::Medium,
            _ => Self::Low,
        }
    }

    /// How far a new member moves the centroid. A success counts double.
    pub fn weight(self, is_a_success: bool, surprise: f64) -> f64 {
        let pull = match self {
            Self::High => 1.0 + surprise,
            Self::Medium => 0.75 + surprise,
            Self::Low if surprise >= SURPRISING => 2.0 * surprise,
            Self::Low => 0.0,
        };
        if is_a_success { 2.0 * pull } else { pull }
    }
}

pub struct Member {
    pub vector: Vec<f32>,
    pub weight: f64,
    /// It is the space's name, and no request.
    pub is_seed: bool,
}

/// The centroid and the scope of these members.
pub fn fitted(members: &[Member]) -> (Centroid, f64) {
    let mut centroid = Centroid::default();
    members.iter().for_each(|member| centroid.absorb(&member.vector, member.weight.max(1e-3)));
    let square = dot(&centroid.sum, &centroid.sum);
    // Each is measured from the others, since a centroid leans towards what it is made of.
    let from_the_others = |Member { vector, weight, .. }: &Member| {
        let along = dot(&centroid.sum, vector);
        1.0 - (along - weight) / libm::sqrt((square - 2.0 * weight * along + weight * weight).max(1e-9))
    };
    let distances: Vec<f64> = members.iter().filter(|member| !member.is_seed).map(from_the_others).collect();
    let is_seeded = members.iter().any(|member| member.is_seed && member.weight >= SEED_WEIGHT);
    let narrowest = if is_seeded { SEEDED_SCOPE } else { FIRST_SCOPE };
    if distances.len() < 3 {
        return (centroid, narrowest);
    }
    let count = distances.len() as f64;
    let mean = distances.iter().sum::<f64>() / count;
    let deviation = libm::sqrt(distances.iter().map(|own| (own - mean) * (own - mean)).sum::<f64>() / count);
    let scope = (mean + DEVIATIONS * deviation) / libm::sqrt(-2.0 * libm::log(MEMBERSHIP_MIN));
    (centroid, scope.clamp(narrowest, SCOPE_MAX))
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

    #[test]
    fn a_surprise_moves_confidence_further_and_disuse_fades_it() {
        let trusted = Region { confidence: 0.9, outcomes: 9.0, used_at: Some(0), ..Region::NEW };
        let step = |was_right| {
            let mut region = trusted;
            region.note_outcome(was_right);
            (region.confidence - trusted.confidence).abs()
        };
        assert!(step(false) > 8.0 * step(true));
        let after_days = |days: i64| trusted.reliability(days * 86_400_000);
        assert!(after_days(0) > 0.6 && after_days(30) < 0.5 && after_days(300) < 0.01);
    }

    #[test]
    fn only_a_surprise_moves_a_settled_space() {
        let weights = |surprise| [9, 10, 49, 50].map(|members| Plasticity::of(members).weight(false, surprise));
        assert_eq!((weights(0.0), weights(0.5)), ([1.0, 0.75, 0.75, 0.0], [1.5, 1.25, 1.25, 1.0]));
    }
}
