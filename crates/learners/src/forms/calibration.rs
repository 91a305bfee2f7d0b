//! Turns several signs of trouble into the chance that a pick is wrong: a logistic regression on held-out picks.

use habitus_method::folds::FOLDS;
use serde::{Deserialize, Serialize};

/// With fewer mistakes to learn from, the classifier's own chances stand.
const MISTAKES_MIN: usize = 20;
const PENALTY: f64 = 3.0;
const STEPS: usize = 12;

/// Its weights correct the classifier's own log odds, so with none it leaves them as they are.
#[derive(Default, Serialize, Deserialize)]
pub struct Calibration {
    /// The mean and the spread of each sign.
    scales: Vec<(f64, f64)>,
    weights: Vec<f64>,
}

pub struct Evidence {
    pub doubt: f32,
    pub signs: Vec<f32>,
}

fn chance(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// Gaussian elimination. The matrix is positive definite, so it needs no pivoting.
fn solved(mut matrix: Vec<Vec<f64>>, mut right: Vec<f64>) -> Vec<f64> {
    for at in 0..right.len() {
        let pivot = matrix[at].clone();
        for row in (0..right.len()).filter(|row| *row != at) {
            let factor = matrix[row][at] / pivot[at];
            matrix[row].iter_mut().zip(&pivot).for_each(|(value, other)| *value -= factor * other);
            right[row] -= factor * right[at];
        }
    }
    (0..right.len()).map(|at| right[at] / matrix[at][at]).collect()
}

impl Evidence {
    fn log_odds(&self) -> f64 {
        let doubt = f64::from(self.doubt).clamp(1e-5, 0.99);
        libm::log(doubt / (1.0 - doubt))
    }

    fn all(&self) -> impl Iterator<Item = f64> {
        self.signs.iter().copied().map(f64::from).chain([self.log_odds()])
    }
}

impl Calibration {
    /// One without each fold, and one from all. Each pick comes with its fold, and with whether it was wrong.
    pub fn for_each_fold(picks: &[(usize, &Evidence, bool)]) -> (Vec<Self>, Self) {
        let without = |fold: usize| {
            let others = picks.iter().filter(|(own, ..)| *own != fold);
            Self::fit(&others.map(|(_, evidence, is_wrong)| (*evidence, *is_wrong)).collect::<Vec<_>>())
        };
        ((0..FOLDS).map(without).collect(), without(FOLDS))
    }

    fn fit(picks: &[(&Evidence, bool)]) -> Self {
        if picks.iter().filter(|(_, is_wrong)| *is_wrong).count() < MISTAKES_MIN {
            return Self::default();
        }
        let rows: Vec<Vec<f64>> = picks.iter().map(|(evidence, _)| evidence.all().collect()).collect();
        let mean = |of: &dyn Fn(&Vec<f64>) -> f64| rows.iter().map(of).sum::<f64>() / rows.len() as f64;
        let scale = |at: usize| {
            let centre = mean(&|row| row[at]);
            (centre, libm::sqrt(mean(&|row| (row[at] - centre) * (row[at] - centre))).max(0.02))
        };
        let width = rows[0].len() + 1;
        let mut fitted = Self { scales: (0..width - 1).map(scale).collect(), weights: vec![0.0; width] };
        let rows: Vec<Vec<f64>> = picks.iter().map(|(evidence, _)| fitted.scaled(evidence).collect()).collect();
        for _ in 0..STEPS {
            let mut slope: Vec<f64> = fitted.weights.iter().map(|weight| PENALTY * weight).collect();
            let mut curvature = vec![vec![0.0; width]; width];
            (0..width).for_each(|at| curvature[at][at] = PENALTY);
            for ((evidence, is_wrong), row) in picks.iter().zip(&rows) {
                let doubt = fitted.chance(evidence);
                for (at, value) in row.iter().enumerate() {
                    slope[at] += (doubt - f64::from(*is_wrong)) * value;
                    curvature[at]
                        .iter_mut()
                        .zip(row)
                        .for_each(|(sum, other)| *sum += doubt * (1.0 - doubt) * value * other);
                }
            }
            // Newton's steps overshoot where the first chances are far off.
            let step = solved(curvature, slope);
            let damping = step.iter().fold(1.0, |most: f64, change| most.max(change.abs()));
            fitted.weights.iter_mut().zip(step).for_each(|(weight, change)| *weight -= change / damping);
        }
        fitted
    }

    pub fn is_fitted(&self) -> bool {
        !self.weights.is_empty()
    }

    fn scaled(&self, evidence: &Evidence) -> impl Iterator<Item = f64> {
        evidence.all().zip(&self.scales).map(|(value, (mean, spread))| (value - mean) / spread).chain([1.0])
    }

    fn chance(&self, evidence: &Evidence) -> f64 {
        chance(evidence.log_odds() + self.scaled(evidence).zip(&self.weights).map(|(a, b)| a * b).sum::<f64>())
    }

    pub fn doubt(&self, evidence: &Evidence) -> f32 {
        if self.is_fitted() { self.chance(evidence) as f32 } else { evidence.doubt }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_sign_that_the_classifier_misses() {
        let evidence = |sign: bool| Evidence { doubt: 0.1, signs: vec![f32::from(sign), 1.0] };
        let picks: Vec<_> = (0..2000).map(|at| (evidence(at % 2 == 0), at % 4 == 0 || at % 100 == 1)).collect();
        let picks: Vec<_> = picks.iter().map(|(evidence, is_wrong)| (evidence, *is_wrong)).collect();
        let doubts = [true, false].map(|sign| Calibration::fit(&picks).doubt(&evidence(sign)));
        assert!((doubts[0] - 0.5).abs() < 0.02 && (doubts[1] - 0.02).abs() < 0.01, "{doubts:?}");
        assert_eq!(Calibration::fit(&picks[..40]).doubt(&evidence(true)), 0.1);
    }
}
