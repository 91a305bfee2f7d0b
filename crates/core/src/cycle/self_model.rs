//! What the mind knows of its own record.

use super::features::rounded;
use serde::{Deserialize, Serialize};

/// What a reflection counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stock {
    pub methods: usize,
    pub facts: usize,
    pub requests: usize,
    pub without_the_model: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SelfModel {
    /// A bit for each of the latest ten model calls, set where it failed.
    failed_calls: u16,
    pub predictions: u32,
    pub came_true: u32,
    squared_error: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stock: Option<Stock>,
}

impl SelfModel {
    pub fn note_call(&mut self, has_failed: bool) {
        self.failed_calls = (self.failed_calls << 1 | u16::from(has_failed)) & 0x3ff;
    }

    /// Of the latest ten.
    pub fn failed_calls(&self) -> u32 {
        self.failed_calls.count_ones()
    }

    pub fn note_prediction(&mut self, confidence: f64, came_true: bool) {
        let miss = f64::from(came_true) - confidence;
        self.predictions = self.predictions.saturating_add(1);
        self.came_true = self.came_true.saturating_add(came_true.into());
        self.squared_error = rounded(self.squared_error + miss * miss);
    }

    pub fn brier_score(&self) -> Option<f64> {
        (self.predictions > 0).then(|| rounded(self.squared_error / f64::from(self.predictions)))
    }

    /// The log-odds of a new hypothesis: 0.3 at first, and then nearer to how predictions have fared.
    pub fn prior(&self) -> f64 {
        let rate = ((f64::from(self.came_true) + 6.0) / (f64::from(self.predictions) + 20.0)).clamp(0.2, 0.4);
        rounded(libm::log(rate / (1.0 - rate)))
    }
}
