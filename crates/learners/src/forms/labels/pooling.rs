//! Scores each label by the token that speaks most for it, since one word may bring a label to a long sentence.

use crate::chances::probabilities;
use habitus_method::WordVectors;
use habitus_method::folds::shuffled;
use habitus_method::pause;
use habitus_method::stats::dot;
use serde::{Deserialize, Serialize};

const EPOCHS: std::ops::RangeInclusive<usize> = 2..=12;
/// Fewer epochs are run over more examples.
const VISITS: usize = 20_000;
const RATE: f32 = 14.0;
const BIAS_RATE: f32 = 0.3;
const FIRST_BIAS: f32 = -6.0;
/// A smaller slope changes nothing.
const SLOPE_MIN: f32 = 0.002;

#[derive(Serialize, Deserialize)]
pub struct Pooling {
    /// The vectors' common part.
    mean: Vec<f32>,
    /// For each label, with its bias.
    weights: Vec<(Vec<f32>, f32)>,
}

fn unit_rows(words: &WordVectors) -> impl Iterator<Item = Vec<f32>> {
    words.values.chunks(words.width).map(|row| {
        let row: Vec<f32> = row.iter().map(|value| f32::from(*value)).collect();
        let length = (dot(&row, &row) as f32).sqrt().max(1.0);
        row.into_iter().map(|value| value / length).collect()
    })
}

/// The soft maximum of the tokens' scores, and each token's share in it.
fn pooled((weights, bias): &(Vec<f32>, f32), rows: &[Vec<f32>]) -> (f32, Vec<f32>) {
    let scores: Vec<f32> = rows.iter().map(|row| dot(weights, row) as f32).collect();
    let shares = probabilities(&scores);
    let best = scores.iter().zip(&shares).max_by(|a, b| a.0.total_cmp(b.0));
    (bias + best.map_or(0.0, |(score, share)| score - libm::logf(*share)), shares)
}

impl Pooling {
    fn rows(&self, words: &WordVectors) -> Vec<Vec<f32>> {
        unit_rows(words).map(|row| row.iter().zip(&self.mean).map(|(value, mean)| value - mean).collect()).collect()
    }

    /// Each text comes with the numbers of its labels.
    pub fn train(examples: &[(&WordVectors, &[usize])], labels: usize) -> Self {
        let width = examples.first().map_or(0, |(words, _)| words.width);
        let sample: Vec<Vec<f32>> = examples.iter().take(500).flat_map(|(words, _)| unit_rows(words)).collect();
        let mean = (0..width).map(|at| sample.iter().map(|row| row[at]).sum::<f32>() / sample.len().max(1) as f32);
        let mut model = Self { mean: mean.collect(), weights: vec![(vec![0.0; width], FIRST_BIAS); labels] };
        let (mut squares, epochs) = (vec![0.1f32; labels], VISITS / examples.len().max(1));
        for at in (0..epochs.clamp(*EPOCHS.start(), *EPOCHS.end())).flat_map(|epoch| shuffled(examples.len(), epoch)) {
            pause::point();
            let (rows, list) = (model.rows(examples[at].0), examples[at].1);
            for (label, own) in model.weights.iter_mut().enumerate() {
                let (score, shares) = pooled(own, &rows);
                let slope = f32::from(list.contains(&label)) - 1.0 / (1.0 + libm::expf(-score));
                squares[label] += slope * slope;
                own.1 += BIAS_RATE * slope / squares[label].sqrt();
                for (row, share) in rows.iter().zip(shares).filter(|(_, share)| (share * slope).abs() >= SLOPE_MIN) {
                    let step = RATE * share * slope / squares[label].sqrt();
                    own.0.iter_mut().zip(row).for_each(|(weight, value)| *weight += step * value);
                }
            }
        }
        model
    }

    pub fn log_odds(&self, words: &WordVectors) -> Vec<f32> {
        let rows = self.rows(words);
        self.weights.iter().map(|own| pooled(own, &rows).0).collect()
    }
}
