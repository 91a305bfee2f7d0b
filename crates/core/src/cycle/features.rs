//! The ten features by which thoughts are ranked, and their weights.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    Salience,
    Urgency,
    Novelty,
    Affect,
    GoalRelevance,
    Consequence,
    Confidence,
    Contradiction,
    OperatorPriority,
    ContextRelevance,
}

/// In the order of [`Feature::ALL`].
pub type Weights = [f64; 10];

impl Feature {
    pub const ALL: [Self; 10] = [
        Self::Salience,
        Self::Urgency,
        Self::Novelty,
        Self::Affect,
        Self::GoalRelevance,
        Self::Consequence,
        Self::Confidence,
        Self::Contradiction,
        Self::OperatorPriority,
        Self::ContextRelevance,
    ];
    pub const WEIGHTS: Weights = [1.0, 1.2, 0.8, 0.6, 1.1, 0.9, 0.4, 1.0, 1.5, 0.9];
}

fn is_zero(value: &f64) -> bool {
    *value == 0.0
}

/// Each is from 0 to 1. The log leaves out those that are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Features {
    #[serde(skip_serializing_if = "is_zero")]
    pub salience: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub urgency: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub novelty: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub affect: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub goal_relevance: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub consequence: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub confidence: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub contradiction: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub operator_priority: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub context_relevance: f64,
}

impl Features {
    pub fn all(self) -> [f64; 10] {
        [
            self.salience,
            self.urgency,
            self.novelty,
            self.affect,
            self.goal_relevance,
            self.consequence,
            self.confidence,
            self.contradiction,
            self.operator_priority,
            self.context_relevance,
        ]
    }

    pub fn score(self, weights: &Weights) -> f64 {
        let sum: f64 = self.all().iter().zip(weights).map(|(feature, weight)| feature * weight).sum();
        libm::round(sum / weights.iter().sum::<f64>().max(f64::MIN_POSITIVE) * 1e4) / 1e4
    }
}
