//! A dense layer that is fast for the few rows of a short request.
//!
//! Reading the weights is then most of the work. So they are stored in the order in which they are
//! used, and each is used for several rows while it is in a register.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::math::{self, MatrixView};
use crate::safetensors::Safetensors;

/// How many outputs are computed together.
const PANEL: usize = 32;
/// The panels of a product with at most this many rows are shared out among a few threads.
const SHARED_ROWS_MAX: usize = 256;
const SHARES_MAX: usize = 4;

pub struct DenseLinear {
    /// Panel after panel, each with a row for each input. The last is padded with zeros.
    weights: Vec<[f32; PANEL]>,
    bias: Vec<f32>,
    inputs: usize,
}

impl DenseLinear {
    pub fn read(file: &Safetensors, name: &str) -> Result<Self> {
        let bias = file.values(&format!("{name}.bias"))?;
        let name = format!("{name}.weight");
        let (shape, outputs) = (file.shape(&name)?, bias.len());
        ensure!(shape.len() == 2 && shape[0] == outputs && !shape.contains(&0), "{name} has the wrong shape");
        let mut linear =
            Self { weights: Vec::with_capacity(outputs.div_ceil(PANEL) * shape[1]), bias, inputs: shape[1] };
        for first in (0..outputs).step_by(PANEL) {
            linear.push_panel(&file.rows(&name, first..outputs.min(first + PANEL))?);
        }
        Ok(linear)
    }

    /// `strip` has a row for each output, as the file does.
    fn push_panel(&mut self, strip: &[f32]) {
        let weight = |input: usize, output: usize| strip.get(output * self.inputs + input).copied().unwrap_or(0.0);
        self.weights.extend((0..self.inputs).map(|input| std::array::from_fn(|output| weight(input, output))));
    }

    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let mut out = vec![0.0; rows.len() / self.inputs * self.bias.len()];
        self.add_to(&mut out, rows);
        out
    }

    pub fn add_to(&self, out: &mut [f32], rows: &[f32]) {
        self.add_by(fastest_kernel(), out, rows);
    }

    fn add_by(&self, kernel: Kernel, out: &mut [f32], rows: &[f32]) {
        let (count, outputs) = (rows.len() / self.inputs, self.bias.len());
        let mut sums = vec![[0.0; PANEL]; outputs.div_ceil(PANEL) * count];
        // Many rows are a batch, and the other threads have batches of their own.
        let shares = if count > SHARED_ROWS_MAX { 1 } else { rayon::current_num_threads().min(SHARES_MAX) };
        let panels = outputs.div_ceil(PANEL).div_ceil(shares);
        sums.par_chunks_mut(panels * count).zip(self.weights.par_chunks(panels * self.inputs)).for_each(
            |(sums, weights)| {
                for (sums, panel) in sums.chunks_mut(count).zip(weights.chunks(self.inputs)) {
                    // SAFETY: a kernel is chosen only if the processor has its features.
                    unsafe { kernel(panel, rows, sums) }
                }
            },
        );
        for (row, out) in out.chunks_mut(outputs).enumerate() {
            math::add(out, &self.bias);
            out.chunks_mut(PANEL).zip(sums.chunks(count)).for_each(|(out, sums)| math::add(out, &sums[row]));
        }
    }
}

/// Multiplies some rows by one panel, into zeroed sums.
type Kernel = unsafe fn(panel: &[[f32; PANEL]], rows: &[f32], sums: &mut [[f32; PANEL]]);

fn kernels() -> impl Iterator<Item = Kernel> {
    #[cfg(target_arch = "x86_64")]
    let own = [
        is_x86_feature_detected!("avx512f").then_some(avx512::multiply as Kernel),
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")).then_some(avx2::multiply as Kernel),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let own = [None];
    own.into_iter().flatten().chain([multiply as Kernel])
}

fn fastest_kernel() -> Kernel {
    kernels().next().unwrap_or(multiply)
}

fn multiply(panel: &[[f32; PANEL]], rows: &[f32], sums: &mut [[f32; PANEL]]) {
    let (rows, weights) = (MatrixView::new(rows, panel.len()), MatrixView::new(panel.as_flattened(), PANEL));
    math::add_product(sums.as_flattened_mut(), PANEL, rows, weights, 1.0);
}

/// `gemm` packs the weights again for each product, and stops at AVX2 unless it is built a second time.
#[cfg(target_arch = "x86_64")]
macro_rules! kernel {
    ($name:ident, $features:literal, $rows:literal, $vector:ident, $zero:ident, $splat:ident, $fmadd:ident) => {
        mod $name {
            use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch, $fmadd, $splat, $vector, $zero};
            use std::mem::transmute;

            use super::PANEL;

            /// The rows whose sums stay in registers together.
            const ROWS: usize = $rows;
            const VECTORS: usize = size_of::<[f32; PANEL]>() / size_of::<$vector>();

            #[target_feature(enable = $features)]
            pub fn multiply(panel: &[[f32; PANEL]], rows: &[f32], sums: &mut [[f32; PANEL]]) {
                let inputs = panel.len();
                // Each tile fetches its share of the next panel, so that memory and arithmetic overlap.
                let step = size_of::<[f32; PANEL]>().div_ceil(sums.len().div_ceil(ROWS));
                let mut ahead = panel.as_ptr_range().end.cast::<i8>();
                for (tile, sums) in rows.chunks(ROWS * inputs).zip(sums.chunks_mut(ROWS)) {
                    // A short tile repeats its last row, whose extra sums are dropped.
                    let row = |index: usize| &tile[(index * inputs).min(tile.len() - inputs)..][..inputs];
                    let all = products(std::array::from_fn(row), panel, ahead, step);
                    sums.copy_from_slice(&all[..sums.len()]);
                    ahead = ahead.wrapping_add(step * inputs);
                }
            }

            /// Written with intrinsics, since the compiler vectorizes the plain loop only in some builds.
            #[target_feature(enable = $features)]
            fn products(
                rows: [&[f32]; ROWS],
                panel: &[[f32; PANEL]],
                ahead: *const i8,
                step: usize,
            ) -> [[f32; PANEL]; ROWS] {
                let mut sums = [[$zero(); VECTORS]; ROWS];
                for (input, weights) in panel.iter().enumerate() {
                    _mm_prefetch::<_MM_HINT_T1>(ahead.wrapping_add(input * step));
                    let mut values = [$zero(); ROWS];
                    for row in 0..ROWS {
                        values[row] = $splat(rows[row][input]);
                    }
                    // SAFETY: both types are 32 floats.
                    let weights = unsafe { transmute::<[f32; PANEL], [$vector; VECTORS]>(*weights) };
                    for part in 0..VECTORS {
                        for row in 0..ROWS {
                            sums[row][part] = $fmadd(weights[part], values[row], sums[row][part]);
                        }
                    }
                }
                // SAFETY: both types are 32 floats for each row.
                unsafe { transmute::<[[$vector; VECTORS]; ROWS], [[f32; PANEL]; ROWS]>(sums) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
kernel!(avx512, "avx512f", 6, __m512, _mm512_setzero_ps, _mm512_set1_ps, _mm512_fmadd_ps);
#[cfg(target_arch = "x86_64")]
kernel!(avx2, "avx2,fma", 3, __m256, _mm256_setzero_ps, _mm256_set1_ps, _mm256_fmadd_ps);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_gives_the_plain_product_whatever_is_left_over() {
        // Small whole numbers keep the sums exact in any order.
        let values = |count: usize, step: usize| (0..count).map(|at| (at * step % 11) as f32 - 5.0).collect::<Vec<_>>();
        for (count, inputs, outputs) in [(1, 1, 1), (6, 5, 32), (7, 9, 33), (13, 40, 70)] {
            let (weights, rows) = (values(outputs * inputs, 7), values(count * inputs, 3));
            let mut linear = DenseLinear { weights: Vec::new(), bias: vec![0.0; outputs], inputs };
            weights.chunks(PANEL * inputs).for_each(|strip| linear.push_panel(strip));
            let dot = |row: &[f32], column: &[f32]| row.iter().zip(column).map(|(a, b)| a * b).sum::<f32>();
            let expected: Vec<f32> = rows
                .chunks(inputs)
                .flat_map(|row| weights.chunks(inputs).map(move |column| dot(row, column)))
                .collect();
            for kernel in kernels() {
                let mut out = vec![0.0; expected.len()];
                linear.add_by(kernel, &mut out, &rows);
                assert_eq!(out, expected, "{count} rows of {inputs}, to {outputs}");
            }
        }
    }
}
