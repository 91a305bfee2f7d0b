//! The transformer: tokens in, a score for each next token out.

use std::sync::Arc;

use anyhow::{Context, Result};
use candle_core::quantized::QTensor;
use candle_core::{Device, Tensor};
use rayon::prelude::*;

use super::architecture::Architecture;
use super::attention::{self, LayerHistory};
use super::gguf::Gguf;
use super::linear::Linear;
use crate::math;

/// A prompt is read this many tokens at a time, which bounds the working memory.
const READ_TOKENS: usize = 128;

/// Holds only weights. All that a chat leaves behind is in its [`History`].
pub struct Decoder {
    architecture: Architecture,
    words: Arc<QTensor>,
    layers: Vec<DecoderLayer>,
    output_norm: RmsNorm,
    output: Linear,
}

pub struct History {
    tokens: Vec<u32>,
    layers: Vec<LayerHistory>,
}

impl Decoder {
    pub fn read(gguf: &Gguf, architecture: Architecture) -> Result<Self> {
        let width = architecture.width;
        let words = gguf.token_table("token_embd.weight", width)?;
        let output = if gguf.has("output.weight") { gguf.token_table("output.weight", width)? } else { words.clone() };
        let layers = (0..architecture.layers)
            .into_par_iter()
            .map(|index| DecoderLayer::read(gguf, &architecture, index))
            .collect::<Result<_>>()?;
        Ok(Self {
            words,
            layers,
            output_norm: RmsNorm {
                gain: gguf.vector("output_norm.weight", width)?,
                epsilon: architecture.norm_epsilon,
            },
            output: Linear::new(output, None)?,
            architecture,
        })
    }

    pub fn window(&self) -> usize {
        self.architecture.window
    }

    pub fn history(&self) -> History {
        History {
            tokens: Vec::new(),
            layers: self.layers.iter().map(|_| LayerHistory::new(&self.architecture)).collect(),
        }
    }

    /// Keeps the tokens that `prompt` starts with, and says how many they are. Its last is always left to be read.
    pub fn rewind(&self, history: &mut History, prompt: &[u32], capacity_tokens: usize) -> usize {
        let shared = history.tokens.iter().zip(prompt).take_while(|(read, next)| read == next).count();
        let kept = shared.min(prompt.len().saturating_sub(1));
        history.tokens.truncate(kept);
        history.layers.iter_mut().for_each(|layer| layer.rewind(&self.architecture, kept, capacity_tokens));
        kept
    }

    /// Adds `tokens` to the history, and gives the logits of the one to follow them.
    ///
    /// `is_wanted` is asked between runs of tokens. If it says no, there are no logits.
    pub fn logits(
        &self,
        tokens: &[u32],
        history: &mut History,
        is_wanted: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Vec<f32>>> {
        let architecture = &self.architecture;
        let mut states = Vec::new();
        for (index, run) in tokens.chunks(READ_TOKENS).enumerate() {
            if index > 0 && !is_wanted() {
                return Ok(None);
            }
            states = self.words.embedding(&Tensor::new(run, &Device::Cpu)?)?.flatten_all()?.to_vec1()?;
            if architecture.family.is_gemma() {
                math::scale(&mut states, (architecture.width as f32).sqrt());
            }
            for (layer, history) in self.layers.iter().zip(&mut history.layers) {
                layer.attend(architecture, &mut states, history)?;
                layer.feed_forward(architecture, &mut states)?;
            }
            history.tokens.extend(run);
        }
        let last = states.rchunks(architecture.width).next().context("the prompt is empty")?;
        Ok(Some(self.output.apply(&self.output_norm.apply(last.to_vec()))?))
    }
}

struct DecoderLayer {
    index: usize,
    attention_norm: RmsNorm,
    query: Linear,
    key: Linear,
    value: Linear,
    query_norm: Option<RmsNorm>,
    key_norm: Option<RmsNorm>,
    attention_out: Linear,
    after_attention_norm: Option<RmsNorm>,
    feed_norm: RmsNorm,
    gate: Linear,
    up: Linear,
    down: Linear,
    after_feed_norm: Option<RmsNorm>,
}

impl DecoderLayer {
    fn read(gguf: &Gguf, architecture: &Architecture, index: usize) -> Result<Self> {
        let &Architecture { width, inner_width, heads, key_heads, head_width, .. } = architecture;
        let linear = |name: &str, from, to| gguf.linear(&format!("blk.{index}.{name}"), from, to);
        let weight = |name: &str| format!("blk.{index}.{name}.weight");
        let norm = |gain| RmsNorm { gain, epsilon: architecture.norm_epsilon };
        Ok(Self {
            index,
            attention_norm: norm(gguf.vector(&weight("attn_norm"), width)?),
            query: linear("attn_q", width, heads * head_width)?,
            key: linear("attn_k", width, key_heads * head_width)?,
            value: linear("attn_v", width, key_heads * head_width)?,
            query_norm: gguf.optional_vector(&weight("attn_q_norm"), head_width)?.map(norm),
            key_norm: gguf.optional_vector(&weight("attn_k_norm"), head_width)?.map(norm),
            attention_out: linear("attn_output", heads * head_width, width)?,
            after_attention_norm: gguf.optional_vector(&weight("post_attention_norm"), width)?.map(norm),
            feed_norm: norm(gguf.vector(&weight("ffn_norm"), width)?),
            gate: linear("ffn_gate", width, inner_width)?,
            up: linear("ffn_up", width, inner_width)?,
            down: linear("ffn_down", inner_width, width)?,
            after_feed_norm: gguf.optional_vector(&weight("post_ffw_norm"), width)?.map(norm),
        })
    }

    fn attend(&self, architecture: &Architecture, states: &mut [f32], history: &mut LayerHistory) -> Result<()> {
        let input = self.attention_norm.apply(states.to_vec());
        let queries = normalized(&self.query_norm, self.query.apply(&input)?);
        let keys = normalized(&self.key_norm, self.key.apply(&input)?);
        let values = self.value.apply(&input)?;
        let mixed = attention::attend(architecture, self.index, history, queries, keys, &values);
        math::add(states, &normalized(&self.after_attention_norm, self.attention_out.apply(&mixed)?));
        Ok(())
    }

    fn feed_forward(&self, architecture: &Architecture, states: &mut [f32]) -> Result<()> {
        let input = self.feed_norm.apply(states.to_vec());
        let (gates, mut inner) = (self.gate.apply(&input)?, self.up.apply(&input)?);
        let gated = inner.iter_mut().zip(&gates);
        if architecture.family.is_gemma() {
            gated.for_each(|(value, &gate)| *value *= math::gelu_tanh(gate));
        } else {
            gated.for_each(|(value, &gate)| *value *= math::silu(gate));
        }
        math::add(states, &normalized(&self.after_feed_norm, self.down.apply(&inner)?));
        Ok(())
    }
}

struct RmsNorm {
    gain: Vec<f32>,
    epsilon: f32,
}

impl RmsNorm {
    fn apply(&self, mut rows: Vec<f32>) -> Vec<f32> {
        for row in rows.chunks_mut(self.gain.len()) {
            let mean_square = math::sum_by(row, |value| value * value) / row.len() as f32;
            let scale = (mean_square + self.epsilon).sqrt().recip();
            row.iter_mut().zip(&self.gain).for_each(|(value, gain)| *value *= scale * gain);
        }
        rows
    }
}

fn normalized(norm: &Option<RmsNorm>, rows: Vec<f32>) -> Vec<f32> {
    match norm {
        Some(norm) => norm.apply(rows),
        None => rows,
    }
}
