//! Logistic regression by stochastic gradient descent, in a fixed order. The build uses it too.

const EPOCHS: usize = 24;
const FIRST_STEP: f32 = 0.8;
/// The weight of the penalty on large weights, against the loss of all examples together.
const PENALTY: f32 = 0.04;
/// A prime, so that stepping by it visits each example once, with the labels mixed.
const STRIDE: usize = 1_000_003;

/// A label, and the features that are not 0.
pub type Row = (usize, Vec<(usize, f32)>);

/// The labels of a file, and its examples. A line `[label]` stands above the examples that have it.
pub fn labelled(file: &str) -> (Vec<&str>, Vec<(usize, &str)>) {
    let (mut labels, mut examples, mut current) = (Vec::new(), Vec::new(), 0);
    for line in file.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            Some(label) => {
                current = labels.iter().position(|own| *own == label).unwrap_or(labels.len());
                labels.extend((current == labels.len()).then_some(label));
            }
            None => examples.push((current, line)),
        }
    }
    (labels, examples)
}

pub fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = libm::expf(*score - highest));
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
}

/// For each feature, a weight for each label.
pub fn fit(rows: &[Row], features: usize, labels: usize) -> Vec<f32> {
    let mut weights = vec![0.0; features * labels];
    for epoch in 0..EPOCHS {
        let step = FIRST_STEP * (1.0 - epoch as f32 / EPOCHS as f32);
        weights.iter_mut().for_each(|weight| *weight *= 1.0 - step * PENALTY);
        for (label, own) in (0..rows.len()).map(|at| &rows[(at * STRIDE + epoch * 101) % rows.len()]) {
            let mut errors = vec![0.0; labels];
            for (at, value) in own {
                errors.iter_mut().zip(&weights[at * labels..]).for_each(|(score, weight)| *score += weight * value);
            }
            softmax(&mut errors);
            errors[*label] -= 1.0;
            for (at, value) in own {
                weights[at * labels..]
                    .iter_mut()
                    .zip(&errors)
                    .for_each(|(weight, error)| *weight -= step * error * value);
            }
        }
    }
    weights
}
