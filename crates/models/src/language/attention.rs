//! Causal attention with rotary positions, over a history kept in half precision.

use std::sync::OnceLock;

use half::f16;
use half::slice::HalfFloatSliceExt;

use super::architecture::Architecture;
use crate::format::Family;
use crate::math::{self, MatrixView};

/// The history is widened to `f32` this many tokens at a time, to stay in the first-level cache.
const BLOCK_TOKENS: usize = 64;

pub struct LayerHistory {
    tokens: usize,
    heads: Vec<HeadHistory>,
}

#[derive(Clone, Default)]
struct HeadHistory {
    keys: Vec<f16>,
    values: Vec<f16>,
}

impl LayerHistory {
    pub fn new(architecture: &Architecture) -> Self {
        Self { tokens: 0, heads: vec![HeadHistory::default(); architecture.key_heads] }
    }

    pub fn rewind(&mut self, architecture: &Architecture, tokens: usize, capacity_tokens: usize) {
        self.tokens = tokens;
        for values in self.heads.iter_mut().flat_map(|head| [&mut head.keys, &mut head.values]) {
            values.truncate(tokens * architecture.head_width);
            values.reserve_exact((capacity_tokens - tokens) * architecture.head_width);
        }
    }
}

/// Adds some tokens to the history, and returns what each of them draws from it.
pub fn attend(
    architecture: &Architecture,
    layer: usize,
    history: &mut LayerHistory,
    mut queries: Vec<f32>,
    mut keys: Vec<f32>,
    values: &[f32],
) -> Vec<f32> {
    let &Architecture { heads, key_heads, head_width, .. } = architecture;
    let reach = architecture.reach(layer);
    let first = history.tokens;
    let rows = queries.chunks_mut(heads * head_width).zip(keys.chunks_mut(key_heads * head_width));
    for (query, key) in rows {
        let position = history.tokens as f32;
        let turns: Vec<_> = reach.frequencies.iter().map(|rate| (position * rate).sin_cos()).collect();
        for head in query.chunks_mut(head_width).chain(key.chunks_mut(head_width)) {
            rotate(head, &turns, architecture.family);
        }
        history.tokens += 1;
    }
    for (index, (key, value)) in keys.chunks(head_width).zip(values.chunks(head_width)).enumerate() {
        let head = &mut history.heads[index % key_heads];
        append(&mut head.keys, key);
        append(&mut head.values, value);
    }

    // The query heads that share a key head form a group, and go over its history together.
    let group_width = heads / key_heads * head_width;
    let results = vec![OnceLock::new(); key_heads];
    // candle's own pool, whose threads are still spinning after the last matrix product.
    candle_core::utils::barrier_pool().execute_chunked(key_heads, |groups| {
        for group in groups {
            let rows: Vec<_> = queries.chunks(group_width).skip(group).step_by(key_heads).collect();
            results[group]
                .get_or_init(|| attend_group(architecture, reach.tokens, &history.heads[group], &rows.concat(), first));
        }
    });
    let mut mixed = queries;
    for (index, out) in mixed.chunks_mut(group_width).enumerate() {
        let result = results[index % key_heads].get().expect("the pool ran every group");
        out.copy_from_slice(&result[index / key_heads * group_width..][..group_width]);
    }
    mixed
}

/// `queries` has a row for each head of the group, for each token from position `first` on.
fn attend_group(
    architecture: &Architecture,
    reach_tokens: usize,
    history: &HeadHistory,
    queries: &[f32],
    first: usize,
) -> Vec<f32> {
    let width = architecture.head_width;
    let group_heads = architecture.heads / architecture.key_heads;
    let oldest = (first + 1).saturating_sub(reach_tokens);
    let (keys, values) = (&history.keys[oldest * width..], &history.values[oldest * width..]);
    let span = keys.len() / width;
    let mut buffer = vec![0.0; BLOCK_TOKENS * width];

    let mut scores = vec![0.0; queries.len() / width * span];
    for (index, block) in keys.chunks(buffer.len()).enumerate() {
        let keys = widen(block, &mut buffer, width).transposed();
        let out = &mut scores[index * BLOCK_TOKENS..];
        math::add_product(out, span, MatrixView::new(queries, width), keys, architecture.score_scale);
    }
    for (row, scores) in scores.chunks_mut(span).enumerate() {
        let end = first + row / group_heads + 1 - oldest;
        let start = end.saturating_sub(reach_tokens);
        if let Some(cap) = architecture.score_cap {
            scores[start..end].iter_mut().for_each(|score| *score = cap * (*score / cap).tanh());
        }
        math::softmax(&mut scores[start..end]);
        scores[..start].fill(0.0);
        scores[end..].fill(0.0);
    }
    let mut mixed = vec![0.0; queries.len()];
    for (index, block) in values.chunks(buffer.len()).enumerate() {
        let weights = MatrixView::new(&scores, span).columns(index * BLOCK_TOKENS, block.len() / width);
        math::add_product(&mut mixed, width, weights, widen(block, &mut buffer, width), 1.0);
    }
    mixed
}

fn rotate(head: &mut [f32], turns: &[(f32, f32)], family: Family) {
    for (pair, &(sin, cos)) in turns.iter().enumerate() {
        let (a, b) = match family {
            Family::Llama => (2 * pair, 2 * pair + 1),
            _ => (pair, pair + turns.len()),
        };
        (head[a], head[b]) = (head[a] * cos - head[b] * sin, head[a] * sin + head[b] * cos);
    }
}

fn append(history: &mut Vec<f16>, row: &[f32]) {
    let start = history.len();
    history.resize(start + row.len(), f16::ZERO);
    history[start..].convert_from_f32_slice(row);
}

fn widen<'a>(block: &[f16], buffer: &'a mut [f32], width: usize) -> MatrixView<'a> {
    let buffer = &mut buffer[..block.len()];
    block.convert_to_f32_slice(buffer);
    MatrixView::new(buffer, width)
}
