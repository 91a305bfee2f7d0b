//! Multinomial logistic regression with an L2 penalty, by dual coordinate ascent. It needs no learning rate.

use crate::chances::probabilities;
use habitus_method::folds::shuffled;
use habitus_method::pause;
use habitus_method::stats::dot;
use serde::{Deserialize, Serialize};

const EPOCHS_MAX: usize = 10;
/// These score every class. The others score only those that had this chance in the last.
const EPOCHS_IN_FULL: [usize; 4] = [0, 1, 3, 7];
const CHANCE_MIN: f32 = 0.001;
/// A change of a score by less than this is not made.
const TOLERANCE: f32 = 0.02;
/// A class this far behind the best has no chance worth computing.
const HOPELESS: f32 = 11.0;
const BIAS: f32 = 0.3;
/// Smaller word weights are not stored.
const WEIGHT_MIN: f32 = 0.01;

pub struct FeatureRow<'a> {
    pub vector: &'a [f32],
    pub terms: Vec<(u32, f32)>,
    pub class: usize,
    pub weight: f32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Softmax {
    /// The embeddings' common part, which says nothing and slows training.
    mean: Vec<f32>,
    by_class: Vec<Vec<f32>>,
    by_term: Vec<Vec<(u16, f32)>>,
}

/// Solves `p = softmax(targets - stiffness * p)` by damped Newton steps, from these scores.
fn settled(mut scores: Vec<f32>, targets: &[f32], stiffness: f32) -> Vec<f32> {
    let mut chances = probabilities(&scores);
    for _ in 0..24 {
        let gap = |at: usize, scores: &[f32]| scores[at] + stiffness * chances[at] - targets[at];
        let weight = |at: usize| chances[at] / (1.0 + stiffness * chances[at]);
        let all = 0..scores.len();
        let shift =
            all.clone().map(|at| weight(at) * gap(at, &scores)).sum::<f32>() / all.clone().map(weight).sum::<f32>();
        let mut largest = 0.0f32;
        for at in all {
            let step = (gap(at, &scores) - shift) / (1.0 + stiffness * chances[at]);
            scores[at] -= step.clamp(-1.0, 1.0);
            largest = largest.max(step.abs());
        }
        chances = probabilities(&scores);
        if largest < 0.1 {
            break;
        }
    }
    chances
}

impl Softmax {
    fn centred(&self, vector: &[f32]) -> Vec<f32> {
        vector.iter().zip(&self.mean).map(|(value, mean)| value - mean).chain([BIAS]).collect()
    }

    /// `freedom` is the inverse of the penalty.
    pub fn train(rows: &[FeatureRow], classes: usize, terms: usize, freedom: f32) -> Self {
        let width = rows.first().map_or(0, |row| row.vector.len());
        let mean =
            (0..width).map(|at| rows.iter().map(|row| row.vector[at]).sum::<f32>() / rows.len() as f32).collect();
        let mut model = Self { mean, by_class: vec![vec![0.0; width + 1]; classes], by_term: Vec::new() };
        let (mut by_term, mut duals) = (vec![0.0f32; terms * classes], vec![0.0f32; rows.len() * classes]);
        let mut contenders: Vec<Vec<usize>> = vec![Vec::new(); rows.len()];
        for epoch in 0..EPOCHS_MAX {
            let mut largest = 0.0f32;
            for at in shuffled(rows.len(), epoch) {
                pause::point();
                let (row, duals) = (&rows[at], &mut duals[at * classes..][..classes]);
                let (vector, freedom) = (model.centred(row.vector), freedom * row.weight);
                let score = |class: &usize| {
                    let words = row.terms.iter().map(|(term, value)| value * by_term[*term as usize * classes + class]);
                    dot(&model.by_class[*class], &vector) as f32 + words.sum::<f32>()
                };
                let mut scores = vec![f32::MIN; classes];
                if EPOCHS_IN_FULL.contains(&epoch) {
                    scores = model.by_class.iter().map(|weights| dot(weights, &vector) as f32).collect();
                    for (term, value) in &row.terms {
                        let weights = &by_term[*term as usize * classes..][..classes];
                        scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += value * weight);
                    }
                } else {
                    contenders[at].iter().for_each(|class| scores[*class] = score(class));
                }
                let stiffness = freedom
                    * (dot(&vector, &vector) as f32 + row.terms.iter().map(|(_, value)| value * value).sum::<f32>());
                let floor = scores.iter().copied().fold(f32::MIN, f32::max) - HOPELESS;
                let live: Vec<usize> = (0..classes)
                    .filter(|class| {
                        scores[*class] > floor
                            || scores[*class] > f32::MIN && duals[*class] != 0.0
                            || *class == row.class
                    })
                    .collect();
                let truth = |class: usize| f32::from(class == row.class);
                let targets: Vec<f32> =
                    live.iter().map(|class| scores[*class] + stiffness * (truth(*class) - duals[*class])).collect();
                let chances = settled(live.iter().map(|class| scores[*class]).collect(), &targets, stiffness);
                contenders[at].clear();
                for (class, chance) in live.into_iter().zip(chances) {
                    contenders[at].extend((chance >= CHANCE_MIN || class == row.class).then_some(class));
                    let change = truth(class) - chance - duals[class];
                    largest = largest.max(change.abs() * stiffness);
                    if change.abs() * stiffness > TOLERANCE {
                        duals[class] += change;
                        let step = freedom * change;
                        model.by_class[class]
                            .iter_mut()
                            .zip(&vector)
                            .for_each(|(weight, value)| *weight += step * value);
                        row.terms
                            .iter()
                            .for_each(|(term, value)| by_term[*term as usize * classes + class] += step * value);
                    }
                }
            }
            if largest < 5.0 * TOLERANCE {
                break;
            }
        }
        let kept = |weights: &[f32]| {
            (0..).zip(weights.iter().copied()).filter(|(_, weight)| weight.abs() >= WEIGHT_MIN).collect()
        };
        model.by_term = by_term.chunks(classes).map(kept).collect();
        model
    }

    pub fn scores(&self, vector: &[f32], terms: &[(u32, f32)]) -> Vec<f32> {
        pause::point();
        let vector = self.centred(vector);
        let mut scores: Vec<f32> = self.by_class.iter().map(|weights| dot(weights, &vector) as f32).collect();
        for (term, value) in terms {
            self.by_term[*term as usize]
                .iter()
                .for_each(|(class, weight)| scores[usize::from(*class)] += value * weight);
        }
        scores
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_sure_rows_outweigh_many_unsure_ones() {
        let row = |n: u32| FeatureRow {
            vector: &[],
            terms: vec![(0, 1.0)],
            class: usize::from(n < 30),
            weight: if n < 30 { 1.0 } else { 0.1 },
        };
        let model = Softmax::train(&(0..130).map(row).collect::<Vec<_>>(), 2, 1, 0.5);
        let chance = probabilities(&model.scores(&[], &[(0, 1.0)]))[1];
        assert!((chance - 0.75).abs() < 0.05, "{chance}");
    }

    #[test]
    fn it_learns_the_odds_of_noisy_classes() {
        let row = |n: u32| FeatureRow {
            vector: &[],
            terms: vec![(n % 2, 1.0)],
            class: usize::from(n % 2 == 1 && n % 8 != 1),
            weight: 1.0,
        };
        let model = Softmax::train(&(0..400).map(row).collect::<Vec<_>>(), 2, 2, 0.5);
        let chance = |term: u32| probabilities(&model.scores(&[], &[(term, 1.0)]))[1];
        assert!(chance(0) < 0.05 && (chance(1) - 0.75).abs() < 0.1, "{} {}", chance(0), chance(1));
    }
}
