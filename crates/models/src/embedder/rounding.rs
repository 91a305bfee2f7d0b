//! Rounds rows of inputs and of weights to a byte a number.
//!
//! A few of BERT's numbers are far larger than the rest, and would set a coarse step for their whole row. So inputs and
//! weights are first given the same rotation, which spreads those out and leaves every product as it was.

use super::kernels::{BLOCK, Block, INPUT_MAX, Processor};

/// Adding this leaves the nearest integer in the low bits of the mantissa.
const ROUNDER: f32 = 12_582_912.0;

/// A rounded number stands for `lowest + step · number`.
#[derive(Clone, Copy)]
pub struct Grid {
    pub lowest: f32,
    pub step: f32,
}

/// Rounds one row after another.
pub struct Rounder {
    processor: Processor,
    /// Zeros fill up a row's last block.
    padded: Vec<[f32; BLOCK]>,
    rotated: Vec<Block>,
}

impl Rounder {
    pub fn new(width: usize, processor: Processor) -> Self {
        let blocks = width.div_ceil(BLOCK);
        Self { processor, padded: vec![[0.0; BLOCK]; blocks], rotated: vec![Block([0.0; BLOCK]); blocks] }
    }

    fn rotate(&mut self, row: &[f32]) -> (f32, f32) {
        let (mut blocks, rest) = row.as_chunks();
        if !rest.is_empty() {
            self.padded.as_flattened_mut()[..row.len()].copy_from_slice(row);
            blocks = &self.padded;
        }
        self.processor.rotate(blocks, &mut self.rotated)
    }

    /// The low byte is that of the nearest integer.
    #[inline(always)]
    fn round<T>(&self, out: &mut [T], Grid { lowest, step }: Grid, narrow: impl Fn(u32) -> T) {
        for (out, block) in out.as_chunks_mut::<BLOCK>().0.iter_mut().zip(&self.rotated) {
            for (out, value) in out.iter_mut().zip(&block.0) {
                *out = narrow(((value - lowest) * step.recip() + ROUNDER).to_bits());
            }
        }
    }

    #[inline(always)]
    pub fn inputs(&mut self, row: &[f32], out: &mut [u8]) -> Grid {
        let (lowest, highest) = self.rotate(row);
        let step = ((highest - lowest) / f32::from(INPUT_MAX)).max(f32::MIN_POSITIVE);
        // The mask matters only if a damaged model gives no numbers.
        self.round(out, Grid { lowest, step }, |bits| bits as u8 & INPUT_MAX);
        Grid { lowest, step }
    }

    /// Returns what one step is worth in a product with rounded inputs.
    #[inline(always)]
    pub fn weights(&mut self, row: &[f32], out: &mut [i8]) -> f32 {
        let (lowest, highest) = self.rotate(row);
        let step = (highest.max(-lowest) / f32::from(i8::MAX)).max(f32::MIN_POSITIVE);
        self.round(out, Grid { lowest: 0.0, step }, |bits| bits as i8);
        // Both rotations have made their rows longer.
        step / BLOCK as f32
    }
}
