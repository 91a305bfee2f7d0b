//! A dense layer with 8-bit weights. Each row of inputs is rounded by itself, so no other row affects its result.

use anyhow::{Result, ensure};

use super::kernels::{BLOCK, PANEL, Processor, Quads};
use super::rounding::{Grid, Rounder};
use crate::safetensors::Safetensors;

pub struct DenseLinear {
    /// Panel after panel, in the order in which they are read. The last is padded with zeros.
    weights: Vec<Quads>,
    panels: Vec<Panel>,
    inputs: usize,
    outputs: usize,
    processor: Processor,
}

/// What turns the sums of a panel into its outputs.
#[repr(align(64))]
struct Panel {
    steps: [f32; PANEL],
    /// The product with a row of ones.
    totals: [f32; PANEL],
    bias: [f32; PANEL],
}

impl Panel {
    #[inline(always)]
    fn add_to(&self, out: &mut [f32], sums: &[i32; PANEL], Grid { lowest, step }: Grid) {
        for (at, out) in (0..PANEL).zip(out) {
            *out += sums[at] as f32 * step * self.steps[at] + lowest * self.totals[at] + self.bias[at];
        }
    }
}

impl DenseLinear {
    /// Layers with the same inputs become one, with their outputs side by side.
    pub fn read(file: &Safetensors, names: &[String], inputs: usize, processor: Processor) -> Result<Self> {
        let (mut weights, mut bias) = (Vec::new(), Vec::new());
        for name in names {
            let (own, name) = (file.values(&format!("{name}.bias"))?, format!("{name}.weight"));
            ensure!(file.shape(&name)? == [own.len(), inputs] && !own.is_empty(), "{name} has the wrong shape");
            weights.push(file.values(&name)?);
            bias.extend(own);
        }
        Ok(Self::new(&weights.iter().flat_map(|own| own.chunks(inputs)).collect::<Vec<_>>(), &bias, processor))
    }

    /// `rows` has the weights of each output.
    fn new(rows: &[&[f32]], bias: &[f32], processor: Processor) -> Self {
        let (inputs, outputs) = (rows[0].len(), rows.len());
        let (mut rounder, mut rounded) =
            (Rounder::new(inputs, processor), vec![[0; 4]; inputs.next_multiple_of(BLOCK) / 4]);
        let mut weights = vec![Quads([[0; 4]; PANEL]); outputs.div_ceil(PANEL) * rounded.len()];
        let mut panels = Vec::new();
        for ((rows, bias), weights) in rows.chunks(PANEL).zip(bias.chunks(PANEL)).zip(weights.chunks_mut(rounded.len()))
        {
            let mut panel = Panel { steps: [0.0; PANEL], totals: [0.0; PANEL], bias: [0.0; PANEL] };
            panel.bias[..bias.len()].copy_from_slice(bias);
            for (output, row) in rows.iter().enumerate() {
                let (step, total) = processor.vectorized(
                    #[inline(always)]
                    || {
                        let step = rounder.weights(row, rounded.as_flattened_mut());
                        (step, rounded.as_flattened().iter().map(|weight| i32::from(*weight)).sum::<i32>())
                    },
                );
                (panel.steps[output], panel.totals[output]) = (step, step * total as f32);
                weights.iter_mut().zip(&rounded).for_each(|(quads, quad)| quads.0[output] = *quad);
            }
            panels.push(panel);
        }
        Self { weights, panels, inputs, outputs, processor }
    }

    pub fn outputs(&self) -> usize {
        self.outputs
    }

    pub fn add_to(&self, out: &mut [f32], rows: &[f32]) {
        self.processor.vectorized(
            #[inline(always)]
            || self.add_inline(out, rows),
        );
    }

    #[inline(always)]
    fn add_inline(&self, out: &mut [f32], rows: &[f32]) {
        let (count, quads) = (rows.len() / self.inputs, self.weights.len() / self.panels.len());
        let (mut rounder, mut rounded) = (Rounder::new(self.inputs, self.processor), vec![[0; 4]; count * quads]);
        let mut grids = Vec::with_capacity(count);
        for (row, rounded) in rows.chunks(self.inputs).zip(rounded.chunks_mut(quads)) {
            grids.push(rounder.inputs(row, rounded.as_flattened_mut()));
        }
        let mut sums = vec![[0; PANEL]; count];
        for (number, (panel, weights)) in self.panels.iter().zip(self.weights.chunks(quads)).enumerate() {
            self.processor.multiply(weights, &rounded, &mut sums);
            let outputs = number * PANEL..self.outputs.min((number + 1) * PANEL);
            for ((out, sums), grid) in out.chunks_mut(self.outputs).zip(&sums).zip(&grids) {
                match out[outputs.clone()].as_mut_array::<PANEL>() {
                    // With its length known, the loop is unrolled.
                    Some(whole) => panel.add_to(whole, sums, *grid),
                    None => panel.add_to(&mut out[outputs.clone()], sums, *grid),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_product_is_close_and_the_same_on_every_processor_whatever_is_left_over() {
        let values = |count: usize, seed: usize| -> Vec<f32> {
            (0..count).map(|at| ((at + seed).pow(3) % 1009) as f32 / 504.0 - 1.0).collect()
        };
        for (count, inputs, outputs) in [(1, 1, 1), (6, 5, 32), (7, 130, 33), (13, 384, 70)] {
            let (weights, mut rows, bias) =
                (values(outputs * inputs, 7), values(count * inputs, 3), values(outputs, 9));
            rows.iter_mut().step_by(inputs).for_each(|first| *first = 50.0);
            let weights: Vec<_> = weights.chunks(inputs).collect();
            let on = |processor| {
                let mut out = vec![1.0; count * outputs];
                DenseLinear::new(&weights, &bias, processor).add_to(&mut out, &rows);
                out
            };
            let out = on(Processor::fastest());
            assert!(Processor::all().all(|processor| on(processor) == out));
            for (at, found) in out.iter().enumerate() {
                let (row, output) = (&rows[at / outputs * inputs..], at % outputs);
                let product: f32 = weights[output].iter().zip(row).map(|(a, b)| a * b).sum();
                assert!((found - (1.0 + product + bias[output])).abs() < 1.5, "{found} for {product} of {inputs}");
            }
        }
    }
}
