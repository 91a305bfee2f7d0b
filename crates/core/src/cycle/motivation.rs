//! Drives and affect. Events stir them, time settles them, and each shifts one weight of attention.

use super::features::{Feature, Weights};
use habitus_cognition::records::Motives;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const DRIVE_HALF_LIFE_MINUTES: f64 = 360.0;
const AFFECT_HALF_LIFE_MINUTES: f64 = 60.0;
/// A weight moves by at most this share of itself.
const SHIFT_MAX: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Drive {
    Curiosity,
    UncertaintyReduction,
    TaskCompletion,
    Consistency,
    Novelty,
    SocialCoherence,
    Exploration,
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Affect {
    Valence,
    Arousal,
    Curiosity,
    Concern,
    Frustration,
    Confidence,
    Uncertainty,
    Engagement,
    TaskPressure,
    Load,
}

/// The weight that each moves, and by what share at its fullest.
pub const DRIVES: [(Drive, Feature, f64); 8] = [
    (Drive::Curiosity, Feature::Novelty, 0.2),
    (Drive::UncertaintyReduction, Feature::Contradiction, 0.15),
    (Drive::TaskCompletion, Feature::GoalRelevance, 0.2),
    (Drive::Consistency, Feature::Contradiction, 0.2),
    (Drive::Novelty, Feature::Novelty, 0.15),
    (Drive::SocialCoherence, Feature::OperatorPriority, 0.2),
    (Drive::Exploration, Feature::Confidence, -0.2),
    (Drive::Rest, Feature::Salience, -0.2),
];
pub const AFFECTS: [(Affect, Feature, f64); 10] = [
    (Affect::Valence, Feature::Affect, -0.2),
    (Affect::Arousal, Feature::Urgency, 0.2),
    (Affect::Curiosity, Feature::Novelty, 0.1),
    (Affect::Concern, Feature::Affect, 0.2),
    (Affect::Frustration, Feature::Consequence, 0.2),
    (Affect::Confidence, Feature::Confidence, 0.2),
    (Affect::Uncertainty, Feature::Confidence, -0.1),
    (Affect::Engagement, Feature::ContextRelevance, 0.2),
    (Affect::TaskPressure, Feature::GoalRelevance, 0.15),
    (Affect::Load, Feature::Novelty, -0.3),
];

/// What has happened, as far as it moves the mind.
#[derive(Clone, Copy)]
pub enum Stir {
    Conversation,
    OwnerActed,
    Alarm,
    Flood,
    Monotony,
    Wonder,
    Conflict,
    Settled,
    GoalAtRisk,
    GoalAdvanced,
    Success,
    Setback,
}

type Moves<T> = &'static [(T, f64)];

impl Stir {
    fn moves(self) -> (Moves<Drive>, Moves<Affect>) {
        use Affect as A;
        use Drive as D;
        match self {
            Self::Conversation => (&[], &[(A::Engagement, 0.2)]),
            Self::OwnerActed => (&[(D::SocialCoherence, 0.2)], &[]),
            Self::Alarm => (&[(D::Rest, -0.5)], &[(A::Arousal, 0.6), (A::Concern, 0.5), (A::Valence, -0.3)]),
            Self::Flood => (&[(D::Rest, 0.2)], &[(A::Load, 0.5)]),
            Self::Monotony => (&[(D::Novelty, 0.1), (D::Exploration, 0.1)], &[]),
            Self::Wonder => (&[(D::Curiosity, 0.2), (D::Novelty, -0.1)], &[(A::Curiosity, 0.3)]),
            Self::Conflict => (&[(D::Consistency, 0.4), (D::UncertaintyReduction, 0.3)], &[(A::Uncertainty, 0.4)]),
            Self::Settled => (
                &[(D::Consistency, -0.4), (D::UncertaintyReduction, -0.3), (D::Curiosity, -0.2)],
                &[(A::Uncertainty, -0.4)],
            ),
            Self::GoalAtRisk => (&[(D::TaskCompletion, 0.4)], &[(A::TaskPressure, 0.4)]),
            Self::GoalAdvanced => (&[(D::TaskCompletion, -0.3)], &[(A::TaskPressure, -0.4), (A::Valence, 0.3)]),
            Self::Success => (&[], &[(A::Confidence, 0.2), (A::Frustration, -0.2), (A::Valence, 0.1)]),
            Self::Setback => {
                (&[(D::Exploration, -0.2)], &[(A::Confidence, -0.2), (A::Frustration, 0.3), (A::Valence, -0.2)])
            }
        }
    }
}

/// Levels are 0 at rest, and at most 1. Only valence and confidence go below 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Motivation {
    pub drives: BTreeMap<Drive, f64>,
    pub affect: BTreeMap<Affect, f64>,
    /// When they last faded.
    at: i64,
}

fn fade<T: Ord>(levels: &mut BTreeMap<T, f64>, half_lives: f64) {
    levels.retain(|_, level| {
        *level = libm::trunc(*level * libm::exp2(-half_lives) * 1e4) / 1e4;
        level.abs() >= 0.01
    });
}

fn raise<T: Ord>(levels: &mut BTreeMap<T, f64>, which: T, by: f64, least: f64) {
    let level = levels.entry(which).or_default();
    *level = libm::round((*level + by).clamp(least, 1.0) * 1e4) / 1e4 + 0.0;
}

impl Motivation {
    /// By whole minutes, so that frequent cycles lose nothing to rounding. A clock that went back undoes nothing.
    pub fn fade_until(&mut self, now: i64) {
        let minutes = now.saturating_sub(self.at).max(0) / 60_000;
        self.at = (self.at + minutes * 60_000).min(now);
        if minutes > 0 {
            fade(&mut self.drives, minutes as f64 / DRIVE_HALF_LIFE_MINUTES);
            fade(&mut self.affect, minutes as f64 / AFFECT_HALF_LIFE_MINUTES);
        }
    }

    pub fn stir(&mut self, stir: Stir) {
        let (drives, affect) = stir.moves();
        drives.iter().for_each(|(drive, by)| raise(&mut self.drives, *drive, *by, 0.0));
        for (which, by) in affect {
            raise(
                &mut self.affect,
                *which,
                *by,
                if [Affect::Valence, Affect::Confidence].contains(which) { -1.0 } else { 0.0 },
            );
        }
    }

    /// How much a troubling thought is felt: half at rest, and in full when aroused and concerned.
    pub fn sensitivity(&self, motives: Motives) -> f64 {
        let level = |which| self.affect.get(&which).copied().filter(|_| motives.affect).unwrap_or(0.0);
        0.5 + (level(Affect::Arousal) + level(Affect::Concern)) / 4.0
    }

    /// The weights in force, given those that the owner has set.
    pub fn weights(&self, own: &BTreeMap<Feature, f64>, motives: Motives) -> Weights {
        let mut shifts = [0.0; 10];
        let drives = DRIVES
            .iter()
            .filter(|_| motives.drives)
            .map(|(drive, feature, share)| (self.drives.get(drive), feature, share));
        let affect = AFFECTS
            .iter()
            .filter(|_| motives.affect)
            .map(|(which, feature, share)| (self.affect.get(which), feature, share));
        drives
            .chain(affect)
            .for_each(|(level, feature, share)| shifts[*feature as usize] += level.unwrap_or(&0.0) * share);
        std::array::from_fn(|at| {
            let base = own.get(&Feature::ALL[at]).unwrap_or(&Feature::WEIGHTS[at]);
            libm::round(base * (1.0 + shifts[at].clamp(-SHIFT_MAX, SHIFT_MAX)) * 100.0) / 100.0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn affect_halves_in_an_hour_and_drives_in_six_and_weights_stay_within_bounds() {
        let mut motivation = Motivation::default();
        (0..9).for_each(|_| motivation.stir(Stir::Conflict));
        assert_eq!(
            motivation.weights(&BTreeMap::new(), Motives { drives: true, affect: true })
                [Feature::Contradiction as usize],
            1.3
        );
        (1..=3_600).for_each(|second| motivation.fade_until(second * 1_000));
        assert!((motivation.affect[&Affect::Uncertainty] - 0.5).abs() < 0.01);
        motivation.fade_until(6 * 3_600_000);
        assert!((motivation.drives[&Drive::Consistency] - 0.5).abs() < 0.01);
        motivation.fade_until(100 * 3_600_000);
        assert_eq!(motivation.weights(&BTreeMap::new(), Motives { drives: true, affect: true }), Feature::WEIGHTS);
    }
}
