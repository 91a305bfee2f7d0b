//! The kernels in plain loops, which the compiler vectorizes for any processor.

use std::array::from_fn;

use super::{BLOCK, Block, Lanes, PANEL, Quads, SIGNS, Strided};

pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    work()
}

pub fn multiply(panel: &[Quads], rows: &[[u8; 4]], sums: &mut [[i32; PANEL]]) {
    // Unpacked once for all rows, so that each input meets a plain row of weights.
    let unpacked = |quads: &Quads| from_fn(|input| from_fn(|output| i16::from(quads.0[output][input])));
    let weights: Vec<[[i16; PANEL]; 4]> = panel.iter().map(unpacked).collect();
    for (row, out) in rows.chunks(panel.len()).zip(sums) {
        let mut sums = [0; PANEL];
        for (inputs, weights) in row.as_flattened().as_chunks::<2>().0.iter().zip(weights.as_flattened().chunks(2)) {
            let [first, second] = inputs.map(i16::from);
            for output in 0..PANEL {
                sums[output] += i32::from(first * weights[0][output] + second * weights[1][output]);
            }
        }
        *out = sums;
    }
}

pub fn rotate(row: &[[f32; BLOCK]], out: &mut [Block]) -> (f32, f32) {
    let (mut lowest, mut highest) = (0.0f32, 0.0f32);
    for (block, Block(out)) in row.iter().zip(out) {
        *out = from_fn(|at| block[at] * SIGNS[at]);
        // Each stage pairs neighbours, and moves its results so that the next can too.
        for _ in 0..BLOCK.ilog2() {
            let before = *out;
            for at in 0..BLOCK / 2 {
                out[at] = before[2 * at] + before[2 * at + 1];
                out[at + BLOCK / 2] = before[2 * at] - before[2 * at + 1];
            }
        }
        (lowest, highest) = (out.iter().copied().fold(lowest, f32::min), out.iter().copied().fold(highest, f32::max));
    }
    (lowest, highest)
}

pub fn weigh(weights: Strided, rows: &[Lanes], out: &mut [Lanes]) {
    for (number, out) in out.iter_mut().enumerate() {
        let mut sums = Lanes::default();
        for (column, row) in rows.iter().enumerate() {
            let weight = weights.values[number * weights.row_stride + column * weights.column_stride];
            sums.0.iter_mut().zip(row.0).for_each(|(sum, value)| *sum += weight * value);
        }
        *out = sums;
    }
}
