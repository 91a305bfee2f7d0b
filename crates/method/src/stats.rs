//! Counting, comparing vectors, and rounding.

use std::collections::BTreeMap;

/// Something less like the request than this would only mislead the model.
pub const SIMILARITY_MIN: f64 = 0.4;

pub fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

pub fn commonest<T: Ord>(items: impl IntoIterator<Item = T>) -> Option<T> {
    tally(items).into_iter().max_by_key(|(_, count)| *count).map(|(item, _)| item)
}

pub fn dot(a: &[f32], b: &[f32]) -> f64 {
    // Separate sums let the compiler use vector instructions.
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0f32; 16];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        (0..16).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    f64::from(sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>())
}

/// Three decimals keep the log short.
pub fn rounded(value: f64) -> f64 {
    libm::round(value * 1000.0) / 1000.0 + 0.0
}
