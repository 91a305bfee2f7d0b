//! What the mind knows of its own record.

use habitus_cognition::expansion::{Cite, Finding, Tension};
use habitus_method::stats::rounded;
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
    /// The verdicts on the model's answers, and on all others.
    verdicts: [Verdicts; 2],
}

/// Both counts fade, so that they follow a change of model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdicts {
    right: f64,
    all: f64,
}

const VERDICT_FADING: f64 = 0.99;

impl Verdicts {
    pub fn and(self, is_right: bool) -> Self {
        let Self { right, all } = self;
        Self { right: rounded(right * VERDICT_FADING + f64::from(is_right)), all: rounded(all * VERDICT_FADING + 1.0) }
    }
}

impl SelfModel {
    pub fn verdicts(&mut self, is_the_models: bool) -> &mut Verdicts {
        &mut self.verdicts[usize::from(!is_the_models)]
    }

    /// The chance that an answer is right. A model starts at even odds, and a method at its usual ceiling.
    pub fn forecast(&self, is_the_models: bool) -> f64 {
        let Verdicts { right, all } = self.verdicts[usize::from(!is_the_models)];
        let (prior, weight) = if is_the_models { (0.5, 4.0) } else { (0.98, 20.0) };
        rounded((right + prior * weight) / (all + weight))
    }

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

    /// Where its record falls short of what it is for.
    pub fn tensions(&self) -> Vec<Finding<Tension>> {
        let Stock { requests, without_the_model, .. } = self.stock.unwrap_or_default();
        let (made, right, failed) = (self.predictions, self.came_true, self.failed_calls());
        let tensions = [
            (
                made >= 5 && 4 * right < made,
                Tension::PredictionsFail,
                format!("Only {right} of my {made} predictions came true."),
            ),
            (failed >= 3, Tension::ModelFails, format!("{failed} of my latest 10 calls to the model failed.")),
            (
                requests >= 200 && 50 * without_the_model < requests,
                Tension::LearningStalls,
                format!("Only {without_the_model} of {requests} requests were answered without the model."),
            ),
        ];
        let found = tensions.into_iter().filter(|(holds, ..)| *holds);
        found.map(|(_, scores, text)| Finding { text, cites: vec![Cite::SelfModel], scores }).collect()
    }

    /// The log-odds of a new hypothesis: 0.3 at first, and then nearer to how predictions have fared.
    pub fn prior(&self) -> f64 {
        let rate = ((f64::from(self.came_true) + 6.0) / (f64::from(self.predictions) + 20.0)).clamp(0.2, 0.4);
        rounded(libm::log(rate / (1.0 - rate)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tension_starts_at_its_line() {
        let found = |model: SelfModel| model.tensions().iter().map(|own| own.scores).collect::<Vec<_>>();
        let predicting = |(predictions, came_true)| found(SelfModel { predictions, came_true, ..SelfModel::default() });
        assert_eq!([(5, 1), (4, 0), (8, 2)].map(predicting), [vec![Tension::PredictionsFail], vec![], vec![]]);
        let failing = |failed_calls| found(SelfModel { failed_calls, ..SelfModel::default() });
        assert_eq!([0b1011, 0b1001].map(failing), [vec![Tension::ModelFails], vec![]]);
        let serving = |(requests, without_the_model)| {
            found(SelfModel {
                stock: Some(Stock { requests, without_the_model, ..Stock::default() }),
                ..SelfModel::default()
            })
        };
        assert_eq!([(200, 3), (199, 0), (200, 4)].map(serving), [vec![Tension::LearningStalls], vec![], vec![]]);
    }
}
