//! Multiplies by Q4_K and Q6_K matrices on processors without AVX-512 VNNI, where candle's kernels are slow.
//!
//! The weights are used where they lie in the file, so loading copies nothing.

mod blocks;
mod kernels;

use std::borrow::Cow;
use std::sync::OnceLock;

use candle_core::quantized::{GgmlDType, QTensor};

use blocks::{BLOCK, Q4K, Q6K, QuantizedInputs};
use kernels::{PANEL, ROWS};

/// How many outputs a thread takes at a time.
const STRIP: usize = 4 * PANEL;

pub fn is_faster() -> bool {
    !is_x86_feature_detected!("avx512vnni")
}

/// `None` for another format, shape or processor.
pub fn product(weights: &QTensor, rows: &[f32]) -> Option<Vec<f32>> {
    let is_able =
        is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") && is_x86_feature_detected!("f16c");
    let (outputs, inputs) = weights.shape().dims2().ok().filter(|(outputs, _)| is_able && outputs % PANEL == 0)?;
    let Ok(Cow::Borrowed(bytes)) = weights.data() else { return None };
    // SAFETY: the processor has just reported the features.
    match weights.dtype() {
        GgmlDType::Q4K => Some(unsafe { multiply::<Q4K>(bytes.as_chunks().0, rows, inputs, outputs) }),
        GgmlDType::Q6K => Some(unsafe { multiply::<Q6K>(bytes.as_chunks().0, rows, inputs, outputs) }),
        _ => None,
    }
}

#[target_feature(enable = "avx2,f16c,fma")]
fn multiply<const BYTES: usize>(weights: &[[u8; BYTES]], rows: &[f32], inputs: usize, outputs: usize) -> Vec<f32> {
    let (count, blocks) = (rows.len() / inputs, inputs / BLOCK);
    // A short tile repeats the last row, whose extra sums are dropped.
    let padded = if count == 1 { 1 } else { count.next_multiple_of(ROWS) };
    let rounded =
        |at: usize| QuantizedInputs::round(&rows.as_chunks().0[(at % padded).min(count - 1) * blocks + at / padded]);
    let rounded: Vec<QuantizedInputs> = (0..blocks * padded).map(rounded).collect();
    let strips: Vec<_> = weights.chunks(STRIP * blocks).map(|strip| (strip, OnceLock::new())).collect();
    candle_core::utils::barrier_pool().execute_chunked(strips.len(), |taken| {
        for (strip, result) in &strips[taken] {
            let mut sums = vec![[0.0; PANEL]; strip.len() / blocks / PANEL * padded];
            for (panel, sums) in strip.chunks(PANEL * blocks).zip(sums.chunks_mut(padded)) {
                if count == 1 {
                    kernels::with_one(panel, &rounded, sums)
                } else {
                    kernels::with_many(panel, &rounded, sums)
                }
            }
            result.get_or_init(|| sums);
        }
    });
    let panels = strips.iter().flat_map(|(_, result)| result.get().expect("the pool ran every strip").chunks(padded));
    let panels: Vec<_> = panels.collect();
    let mut out = Vec::with_capacity(count * outputs);
    (0..count).for_each(|row| panels.iter().for_each(|panel| out.extend_from_slice(&panel[row])));
    out
}

#[cfg(test)]
mod tests {
    use candle_core::{Device, Tensor};
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn products_are_those_of_the_dequantized_weights() -> anyhow::Result<()> {
        let mut random = rand::rngs::StdRng::seed_from_u64(1);
        let mut matrix = |rows: usize, inputs: usize, centre: f32| {
            let values =
                (0..rows * inputs).map(|at| centre + random.random_range(-1.0..1.0) / (1 + at / 16 % 5) as f32);
            Tensor::from_iter(values, &Device::Cpu)?.reshape((rows, inputs))
        };
        for format in [GgmlDType::Q4K, GgmlDType::Q6K] {
            // Values that all lie far from zero bring the 16-bit sums nearest to overflow.
            for (count, inputs, outputs, centre) in
                [(1, 512, 80, 0.0), (2, 256, 16, 0.0), (9, 768, 144, 0.0), (4, 256, 16, 50.0)]
            {
                let weights = QTensor::quantize(&matrix(outputs, inputs, centre)?, format)?;
                let rows = matrix(count, inputs, centre)?;
                let expected: Vec<f32> =
                    rows.matmul(&weights.dequantize(&Device::Cpu)?.t()?)?.flatten_all()?.to_vec1()?;
                let Some(found) = product(&weights, &rows.flatten_all()?.to_vec1()?) else {
                    assert!(!is_x86_feature_detected!("avx2"));
                    return Ok(());
                };
                let largest = expected.iter().fold(0.0, |largest, value| value.abs().max(largest));
                assert_eq!(found.len(), expected.len());
                for (found, expected) in found.iter().zip(&expected) {
                    assert!(
                        (found - expected).abs() < 0.015 * largest,
                        "{format:?}, {count} rows: {found}, not {expected}"
                    );
                }
            }
        }
        Ok(())
    }
}
