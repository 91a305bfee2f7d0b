//! A dense layer that is fast for the few rows of a short request.
//!
//! Reading the weights is then most of the work. So they are stored in the order in which they are
//! used, and each is used for several rows while it is in a register.

use anyhow::{Result, ensure};

use crate::math::{self, View};
use crate::safetensors::Safetensors;

/// How many outputs are computed together.
const PANEL: usize = 32;

pub struct Linear {
    /// Panel after panel, each with a row for each input. The last is padded with zeros.
    weights: Vec<[f32; PANEL]>,
    bias: Vec<f32>,
    inputs: usize,
}

impl Linear {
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
        out.chunks_mut(self.bias.len()).for_each(|row| math::add(row, &self.bias));
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512f") {
            // SAFETY: the processor has just reported the feature.
            return unsafe { avx512::add_products(self, out, rows) };
        } else if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
            // SAFETY: the same.
            return unsafe { avx2::add_products(self, out, rows) };
        }
        self.add_products(out, rows);
    }

    fn add_products(&self, out: &mut [f32], rows: &[f32]) {
        for (first, width, panel) in self.panels() {
            let weights = View::new(panel.as_flattened(), PANEL).columns(0, width);
            math::add_product(&mut out[first..], self.bias.len(), View::new(rows, self.inputs), weights, 1.0);
        }
    }

    /// Each panel's first output, its number of outputs, and its weights.
    fn panels(&self) -> impl Iterator<Item = (usize, usize, &[[f32; PANEL]])> {
        let firsts = (0..).step_by(PANEL);
        firsts
            .zip(self.weights.chunks(self.inputs))
            .map(|(first, panel)| (first, PANEL.min(self.bias.len() - first), panel))
    }
}

/// `gemm` packs the weights again for each product, and stops at AVX2 unless it is built a second time.
#[cfg(target_arch = "x86_64")]
macro_rules! kernel {
    ($name:ident, $features:literal, $rows:literal, $vector:ident, $zero:ident, $splat:ident, $fmadd:ident) => {
        mod $name {
            use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch, $fmadd, $splat, $vector, $zero};
            use std::mem::transmute;

            use super::{Linear, PANEL, math};

            /// The rows whose sums stay in registers together.
            const ROWS: usize = $rows;
            const VECTORS: usize = size_of::<[f32; PANEL]>() / size_of::<$vector>();

            #[target_feature(enable = $features)]
            pub fn add_products(linear: &Linear, out: &mut [f32], rows: &[f32]) {
                let (inputs, outputs) = (linear.inputs, linear.bias.len());
                let step = size_of::<[f32; PANEL]>().div_ceil(rows.len().div_ceil(ROWS * inputs).max(1));
                for (first, width, panel) in linear.panels() {
                    // Each tile fetches its share of the next panel, so that memory and arithmetic overlap.
                    let mut ahead = panel.as_ptr_range().end.cast::<i8>();
                    for (tile, out) in rows.chunks(ROWS * inputs).zip(out.chunks_mut(ROWS * outputs)) {
                        // A short tile repeats its last row, whose extra sums are dropped.
                        let row = |index: usize| &tile[(index * inputs).min(tile.len() - inputs)..][..panel.len()];
                        let sums = products(std::array::from_fn(row), panel, ahead, step);
                        ahead = ahead.wrapping_add(step * inputs);
                        for (out, sums) in out.chunks_mut(outputs).zip(&sums) {
                            math::add(&mut out[first..first + width], sums);
                        }
                    }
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
            let mut linear = Linear { weights: Vec::new(), bias: vec![0.0; outputs], inputs };
            weights.chunks(PANEL * inputs).for_each(|strip| linear.push_panel(strip));
            let dot = |row: &[f32], column: &[f32]| row.iter().zip(column).map(|(a, b)| a * b).sum::<f32>();
            let expected: Vec<f32> = rows
                .chunks(inputs)
                .flat_map(|row| weights.chunks(inputs).map(move |column| dot(row, column)))
                .collect();
            let check = |kernel: &dyn Fn(&mut [f32])| {
                let mut out = vec![0.0; expected.len()];
                kernel(&mut out);
                assert_eq!(out, expected, "{count} rows of {inputs}, to {outputs}");
            };
            check(&|out| linear.add_to(out, &rows));
            check(&|out| linear.add_products(out, &rows));
            #[cfg(target_arch = "x86_64")]
            if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
                // SAFETY: the processor has just reported the features.
                check(&|out| unsafe { avx2::add_products(&linear, out, &rows) });
            }
        }
    }
}
