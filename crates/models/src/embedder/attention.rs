//! Self-attention within one text. Each query has a lane of its own, so no sum runs across a vector.

use std::array::from_fn;

use super::kernels::{LANES, Lanes, Processor, Strided};
use crate::math;

#[derive(Clone, Copy)]
pub struct Attention {
    pub width: usize,
    pub heads: usize,
    pub processor: Processor,
}

/// Turns scores into weights, and returns their sum.
#[inline(always)]
fn exponentiate(scores: &mut [Lanes]) -> [f32; LANES] {
    let (mut highest, mut sum) = (scores[0].0, [0.0; LANES]);
    for Lanes(own) in &*scores {
        highest = from_fn(|at| if own[at] > highest[at] { own[at] } else { highest[at] });
    }
    for Lanes(own) in scores {
        for at in 0..LANES {
            own[at] = math::exp(own[at] - highest[at]);
            sum[at] += own[at];
        }
    }
    sum
}

impl Attention {
    /// `text` has a query, a key and a value for each token. `mixed` gets a row for each token from `first` on.
    pub fn mix(self, text: &[f32], first: usize, mixed: &mut [f32]) {
        let Self { width, heads, processor } = self;
        let (stride, head_width) = (3 * width, width / heads);
        let scale = (head_width as f32).sqrt().recip();
        let mut scores = vec![Lanes::default(); text.len() / stride];
        let mut columns = vec![Lanes::default(); head_width];
        for head in (0..width).step_by(head_width) {
            let keys = Strided { values: &text[width + head..], row_stride: stride, column_stride: 1 };
            let values = Strided { values: &text[2 * width + head..], row_stride: 1, column_stride: stride };
            for (queries, mixed) in text[first * stride..].chunks(LANES * stride).zip(mixed.chunks_mut(LANES * width)) {
                for (lane, query) in (0..LANES).zip(queries.chunks(stride)) {
                    columns.iter_mut().zip(&query[head..]).for_each(|(column, value)| column.0[lane] = value * scale);
                }
                processor.weigh(keys, &columns, &mut scores);
                let sums = processor.vectorized(
                    #[inline(always)]
                    || exponentiate(&mut scores),
                );
                processor.weigh(values, &scores, &mut columns);
                for (lane, row) in (0..LANES).zip(mixed.chunks_mut(width)) {
                    let share = sums[lane].recip();
                    row[head..].iter_mut().zip(&columns).for_each(|(out, column)| *out = column.0[lane] * share);
                }
            }
        }
    }
}
