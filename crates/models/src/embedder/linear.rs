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

/// `gemm` stops at AVX2 unless it is built a second time, for all its types.
#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::{__m512, _mm512_fmadd_ps, _mm512_set1_ps, _mm512_setzero_ps};
    use std::mem::transmute;

    use super::{Linear, PANEL, math};

    /// The rows whose sums stay in registers together.
    const ROWS: usize = 6;

    #[target_feature(enable = "avx512f")]
    pub fn add_products(linear: &Linear, out: &mut [f32], rows: &[f32]) {
        let (inputs, outputs) = (linear.inputs, linear.bias.len());
        for (first, width, panel) in linear.panels() {
            for (tile, out) in rows.chunks(ROWS * inputs).zip(out.chunks_mut(ROWS * outputs)) {
                // A short tile repeats its last row, whose extra sums are dropped.
                let row = |index: usize| &tile[(index * inputs).min(tile.len() - inputs)..][..panel.len()];
                let sums = products(std::array::from_fn(row), panel);
                for (out, sums) in out.chunks_mut(outputs).zip(&sums) {
                    math::add(&mut out[first..first + width], sums);
                }
            }
        }
    }

    /// Written with intrinsics, since the compiler vectorizes the plain loop only in some builds.
    #[target_feature(enable = "avx512f")]
    fn products(rows: [&[f32]; ROWS], panel: &[[f32; PANEL]]) -> [[f32; PANEL]; ROWS] {
        let mut sums = [[_mm512_setzero_ps(); 2]; ROWS];
        for (input, weights) in panel.iter().enumerate() {
            // SAFETY: both types are 32 floats.
            let [low, high] = unsafe { transmute::<[f32; PANEL], [__m512; 2]>(*weights) };
            for row in 0..ROWS {
                let value = _mm512_set1_ps(rows[row][input]);
                sums[row] = [_mm512_fmadd_ps(low, value, sums[row][0]), _mm512_fmadd_ps(high, value, sums[row][1])];
            }
        }
        // SAFETY: both types are 32 floats for each row.
        unsafe { transmute::<[[__m512; 2]; ROWS], [[f32; PANEL]; ROWS]>(sums) }
    }
}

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
        }
    }
}
