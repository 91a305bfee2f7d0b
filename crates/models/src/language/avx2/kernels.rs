//! The products of a panel of weights with one row of inputs, or with many.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::blocks::{Q4K, QuantizedInputs, Weights, spread, transposed};

/// How many outputs are computed together.
pub const PANEL: usize = 16;
/// The rows of inputs whose sums stay in registers together.
pub const ROWS: usize = 4;

/// One block of each of eight outputs, turned so that a vector has the same four weights of all of them.
struct Turned {
    quants: [__m256i; 64],
    /// For each 16 weights.
    scales: [__m256i; 16],
    floors: [__m256i; 8],
    steps: [f32; 8],
    floor_steps: [f32; 8],
}

impl Turned {
    #[target_feature(enable = "avx2,f16c")]
    fn fill<'a, const BYTES: usize>(&mut self, block_of: impl Fn(usize) -> &'a [u8; BYTES]) {
        let mut parts = [[_mm256_setzero_si256(); 8]; 10];
        for (output, (step, floor_step)) in self.steps.iter_mut().zip(&mut self.floor_steps).enumerate() {
            let weights = Weights::read(block_of(output));
            (0..8).for_each(|part| parts[part][output] = weights.quants[part]);
            (parts[8][output], parts[9][output]) = (weights.scales, weights.floors);
            (*step, *floor_step) = (weights.step, weights.floor_step);
        }
        for (turned, part) in self.quants.as_chunks_mut().0.iter_mut().zip(parts) {
            *turned = transposed(part);
        }
        for (at, pair) in transposed(parts[8]).into_iter().enumerate() {
            let first = at % 4 * 4 + at / 4;
            self.scales[first] = _mm256_blend_epi16::<0xaa>(pair, _mm256_slli_epi32::<16>(pair));
            self.scales[first + 2] = _mm256_blend_epi16::<0x55>(pair, _mm256_srli_epi32::<16>(pair));
        }
        self.floors = transposed(parts[9]);
    }
}

#[target_feature(enable = "avx2")]
fn repeated(vectors: &[__m256i], word: usize) -> __m256i {
    assert!(word < 8 * vectors.len());
    // SAFETY: a vector is eight such words, and this one is within the slice.
    _mm256_set1_epi32(unsafe { vectors.as_ptr().cast::<i32>().add(word).read() })
}

#[inline(never)]
#[target_feature(enable = "avx2,fma")]
fn add_products<const BYTES: usize>(
    weights: &[Turned; 2],
    inputs: &[QuantizedInputs; ROWS],
    out: &mut [[f32; PANEL]; ROWS],
) {
    // So many products of four can be added before 16 bits overflow.
    let run = if BYTES == Q4K { 8 } else { 2 };
    let zeros = [[_mm256_setzero_si256(); 2]; ROWS];
    let (mut sums, mut floors) = (zeros, zeros);
    for first in (0..64).step_by(run) {
        for side in 0..2 {
            let mut short = [_mm256_setzero_si256(); ROWS];
            for four in first..first + run {
                for row in 0..ROWS {
                    let product = _mm256_maddubs_epi16(weights[side].quants[four], repeated(&inputs[row].quants, four));
                    short[row] = _mm256_add_epi16(short[row], product);
                }
            }
            for row in 0..ROWS {
                let scaled = _mm256_madd_epi16(short[row], weights[side].scales[first / 4]);
                sums[row][side] = _mm256_add_epi32(sums[row][side], scaled);
            }
        }
    }
    for row in 0..ROWS {
        for (side, weights) in weights.iter().enumerate() {
            for pair in 0..8 {
                let sum = repeated(std::slice::from_ref(&inputs[row].sums), pair);
                floors[row][side] = _mm256_add_epi32(floors[row][side], _mm256_madd_epi16(weights.floors[pair], sum));
            }
            // SAFETY: a vector is eight such numbers.
            let [sums, floors] =
                unsafe { transmute::<[__m256i; 2], [[i32; 8]; 2]>([sums[row][side], floors[row][side]]) };
            for at in 0..8 {
                let product = weights.steps[at] * sums[at] as f32 - weights.floor_steps[at] * floors[at] as f32;
                out[row][8 * side + at] += inputs[row].step * product;
            }
        }
    }
}

/// `inputs` has the first block of every row, then the second, and so on. `out` has a multiple of [`ROWS`] rows.
#[target_feature(enable = "avx2,f16c,fma")]
pub fn with_many<const BYTES: usize>(panel: &[[u8; BYTES]], inputs: &[QuantizedInputs], out: &mut [[f32; PANEL]]) {
    let blocks = panel.len() / PANEL;
    // SAFETY: it is plain numbers.
    let mut turned: [Turned; 2] = unsafe { std::mem::zeroed() };
    for (block, inputs) in inputs.chunks(out.len()).enumerate() {
        for (side, turned) in turned.iter_mut().enumerate() {
            turned.fill(|output| &panel[(8 * side + output) * blocks + block]);
        }
        for (inputs, out) in inputs.as_chunks().0.iter().zip(out.as_chunks_mut().0) {
            add_products::<BYTES>(&turned, inputs, out);
        }
    }
}

/// Reading the weights is most of the work here, so they are used as they lie.
#[target_feature(enable = "avx2,f16c,fma")]
pub fn with_one<const BYTES: usize>(panel: &[[u8; BYTES]], inputs: &[QuantizedInputs], out: &mut [[f32; PANEL]]) {
    for (blocks, out) in panel.chunks(inputs.len()).zip(&mut out[0]) {
        let mut total = _mm256_setzero_ps();
        for (block, inputs) in blocks.iter().zip(inputs) {
            let (weights, mut sum) = (Weights::read(block), _mm256_setzero_si256());
            for part in 0..8 {
                let products = _mm256_maddubs_epi16(weights.quants[part], inputs.quants[part]);
                sum = _mm256_add_epi32(sum, _mm256_madd_epi16(products, spread(weights.scales, part)));
            }
            let floors = _mm256_cvtepi32_ps(_mm256_madd_epi16(weights.floors, inputs.sums));
            let floors = _mm256_mul_ps(floors, _mm256_set1_ps(weights.floor_step));
            let product = _mm256_fmsub_ps(_mm256_cvtepi32_ps(sum), _mm256_set1_ps(weights.step), floors);
            total = _mm256_fmadd_ps(product, _mm256_set1_ps(inputs.step), total);
        }
        // SAFETY: a vector is eight such numbers.
        *out = unsafe { transmute::<__m256, [f32; 8]>(total) }.iter().sum();
    }
}
