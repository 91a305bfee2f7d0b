//! Trains the classifiers' weights for words from the examples in `labelled/`.

#[path = "src/classifier/features.rs"]
mod features;
#[path = "src/classifier/training.rs"]
mod training;

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

/// A feature of fewer examples says little, and would double the weights.
const EXAMPLES_MIN: usize = 2;
const EPOCHS: usize = 24;
const FIRST_STEP: f32 = 0.8;
/// The weight of the penalty on large weights, against the loss of all examples together.
const PENALTY: f32 = 0.04;
/// A prime, so that stepping by it visits each example once, with the labels mixed.
const STRIDE: usize = 1_000_003;

/// A label, and the features that are not 0.
type Row = (usize, Vec<(usize, f32)>);

/// Logistic regression by stochastic gradient descent, in a fixed order. For each feature, a weight for each label.
fn fit(rows: &[Row], features: usize, labels: usize) -> Vec<f32> {
    let mut weights = vec![0.0; features * labels];
    for epoch in 0..EPOCHS {
        let step = FIRST_STEP * (1.0 - epoch as f32 / EPOCHS as f32);
        weights.iter_mut().for_each(|weight| *weight *= 1.0 - step * PENALTY);
        for (label, own) in (0..rows.len()).map(|at| &rows[(at * STRIDE + epoch * 101) % rows.len()]) {
            let mut errors = vec![0.0; labels];
            for (at, value) in own {
                errors.iter_mut().zip(&weights[at * labels..]).for_each(|(score, weight)| *score += weight * value);
            }
            training::softmax(&mut errors);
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

/// A line of labels. Then, in the order of their hashes, each feature's hash and its weight for each label.
fn trained(file: &str) -> Vec<u8> {
    let (labels, examples) = training::labelled(file);
    let hashes: Vec<Vec<(u32, f32)>> = examples.iter().map(|(_, text)| features::features(text)).collect();
    let mut counts = BTreeMap::<u32, usize>::new();
    hashes.iter().flatten().for_each(|(hash, _)| *counts.entry(*hash).or_default() += 1);
    let known: Vec<u32> =
        counts.into_iter().filter(|(_, count)| *count >= EXAMPLES_MIN).map(|(hash, _)| hash).collect();
    let row = |(own, (label, _)): (&Vec<(u32, f32)>, &(usize, &str))| {
        (*label, own.iter().filter_map(|(hash, value)| Some((known.binary_search(hash).ok()?, *value))).collect())
    };
    let weights = fit(&Vec::from_iter(hashes.iter().zip(&examples).map(row)), known.len(), labels.len());
    let mut bytes = format!("{}\n", labels.join(" ")).into_bytes();
    for (hash, own) in known.iter().zip(weights.chunks(labels.len())) {
        bytes.extend(hash.to_le_bytes());
        bytes.extend(own.iter().flat_map(|weight| ((weight * features::WEIGHT_STEPS) as i16).to_le_bytes()));
    }
    bytes
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=labelled");
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    for name in ["effects", "limits", "messages", "records", "requests"] {
        fs::write(Path::new(&out).join(name), trained(&fs::read_to_string(format!("labelled/{name}.txt"))?))?;
    }
    Ok(())
}
