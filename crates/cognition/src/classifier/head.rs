//! A network with one hidden layer, on what the embedder makes of a text. It is trained in a fixed order.

use super::training::softmax;
use habitus_method::folds::mixed;
use habitus_method::stats::{dot, rounded};
use serde::{Deserialize, Serialize};

const HIDDEN: usize = 64;
const EPOCHS: u64 = 8;
const FIRST_STEP: f32 = 0.03;
/// The length that inputs have on average, once they are centred.
const INPUT_LENGTH: f32 = 3.0;
/// One in so many hidden units sits out each example.
const DROPPED: u64 = 3;

/// A row for each hidden unit, and then one for each label. A row ends with its bias.
pub struct Head(pub Vec<f32>);

/// A head's score for each label. It is empty where there is no embedder, or no head.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leaning(pub(super) Vec<f64>);

fn apply(row: &[f32], input: &[f32]) -> f32 {
    dot(&row[..input.len()], input) as f32 + row[input.len()]
}

fn add(row: &mut [f32], times: f32, input: &[f32]) {
    row.iter_mut().zip(input).for_each(|(weight, value)| *weight += times * value);
}

fn descend(row: &mut [f32], step: f32, input: &[f32]) {
    add(row, -step, input);
    row[input.len()] -= step;
}

impl Head {
    pub fn leaning(&self, input: &[f32]) -> Leaning {
        let (first, second) = self.0.split_at(HIDDEN * (input.len() + 1));
        let hidden = Vec::from_iter(first.chunks(input.len() + 1).map(|row| apply(row, input).max(0.0)));
        Leaning(second.chunks(HIDDEN + 1).map(|row| rounded(apply(row, &hidden).into())).collect())
    }

    /// Each example is a label and an input.
    pub(super) fn fit(mut examples: Vec<(usize, Vec<f32>)>, labels: usize) -> Self {
        let (count, width) = (examples.len() as f32, examples.first().map_or(0, |(_, input)| input.len()));
        let mut mean = vec![0.0; width];
        examples.iter().for_each(|(_, input)| add(&mut mean, 1.0 / count, input));
        examples.iter_mut().for_each(|(_, input)| add(input, -1.0, &mean));
        let scale =
            INPUT_LENGTH / libm::sqrtf(examples.iter().map(|(_, own)| dot(own, own) as f32).sum::<f32>() / count);
        examples.iter_mut().flat_map(|(_, input)| input).for_each(|value| *value *= scale);

        let mut draws = (0..).map(mixed);
        let mut start = |count| Vec::from_iter(draws.by_ref().take(count).map(|own| (own % 2_001) as f32 / 1e4 - 0.1));
        let (mut first, mut second) = (start(HIDDEN * (width + 1)), start(labels * (HIDDEN + 1)));
        let kept = 1.0 - 1.0 / DROPPED as f32;
        for epoch in 0..EPOCHS {
            examples.sort_by_cached_key(|_| draws.next());
            for (at, (label, input)) in examples.iter().enumerate() {
                let step = FIRST_STEP * (1.0 - (epoch as f32 + at as f32 / count) / EPOCHS as f32);
                let unit = |(row, draw): (&[f32], u64)| {
                    if draw.is_multiple_of(DROPPED) { 0.0 } else { apply(row, input).max(0.0) / kept }
                };
                let hidden = Vec::from_iter(first.chunks(width + 1).zip(&mut draws).map(unit));
                let mut errors = Vec::from_iter(second.chunks(HIDDEN + 1).map(|row| apply(row, &hidden)));
                softmax(&mut errors);
                errors[*label] -= 1.0;
                let mut blame = [0.0; HIDDEN];
                for (row, error) in second.chunks_mut(HIDDEN + 1).zip(errors) {
                    add(&mut blame, error / kept, row);
                    descend(row, step * error, &hidden);
                }
                for ((row, blame), _) in first.chunks_mut(width + 1).zip(blame).zip(hidden).filter(|own| own.1 > 0.0) {
                    descend(row, step * blame, input);
                }
            }
        }
        // The weights take over the centring and the scale.
        for row in first.chunks_mut(width + 1) {
            row[..width].iter_mut().for_each(|weight| *weight *= scale);
            row[width] -= dot(&row[..width], &mean) as f32;
        }
        Self([first, second].concat())
    }
}
