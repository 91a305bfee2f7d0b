//! The BERT encoder. The texts of a batch lie end to end, one row to a token, with no padding.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Deserialize;

use super::attention::Attention;
use super::kernels::{LANES, Processor};
use super::linear::DenseLinear;
use super::usage::Pooling;
use crate::math;
use crate::safetensors::Safetensors;

/// The rows that go through a layer together. They stay in cache, and fewer are not worth a second thread.
pub const CHUNK_ROWS: usize = 64;

#[derive(Deserialize)]
pub struct BertConfig {
    hidden_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    max_position_embeddings: usize,
    layer_norm_eps: f32,
    /// The length that the model was trained to embed.
    max_seq_length: Option<usize>,
}

impl BertConfig {
    pub fn window(&self) -> usize {
        self.max_seq_length.unwrap_or(usize::MAX).min(self.max_position_embeddings)
    }
}

pub struct Bert {
    /// Stays mapped for the word table, which is half the file and is read a row at a time.
    file: Safetensors,
    word_table: String,
    positions: Vec<f32>,
    /// A row for each text of a pair.
    segments: Vec<f32>,
    norm: LayerNorm,
    layers: Vec<EncoderLayer>,
    width: usize,
    attention: Attention,
    processor: Processor,
}

impl Bert {
    pub fn read(path: &Path, config: &BertConfig, processor: Processor) -> Result<Self> {
        let (width, heads) = (config.hidden_size, config.num_attention_heads);
        ensure!(width > 0 && width.is_multiple_of(heads), "{heads} heads cannot share a width of {width}");
        let file = Safetensors::open(path)?;
        let nested = file.names().iter().any(|name| name.starts_with("bert."));
        let root = if nested { "bert." } else { "" };
        let table = |name: &str| format!("{root}embeddings.{name}_embeddings.weight");
        let layers = (0..config.num_hidden_layers)
            .into_par_iter()
            .map(|index| EncoderLayer::read(&file, &format!("{root}encoder.layer.{index}"), config, processor))
            .collect::<Result<_>>()?;
        Ok(Self {
            word_table: table("word"),
            positions: file.rows(&table("position"), 0..config.window())?,
            segments: file.values(&table("token_type"))?,
            norm: LayerNorm::read(&file, &format!("{root}embeddings"), config)?,
            layers,
            width,
            attention: Attention { width, heads, processor },
            processor,
            file,
        })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn embed(&self, texts: &[Vec<u32>], pooling: Pooling) -> Result<Vec<Vec<f32>>> {
        let (states, spans) = self.states(texts, self.layers.len(), usize::MAX)?;
        Ok(spans.into_iter().map(|span| self.pooled(&states[span], pooling)).collect())
    }

    /// Three rows of unit length for each text: its vector, and from halfway up the mean of its tokens and the one at
    /// `first_at`. Those two still hold a sentence's form, which the vector has lost.
    pub fn embed_layers(&self, texts: &[Vec<u32>], pooling: Pooling, first_at: usize) -> Result<Vec<Vec<f32>>> {
        let (mut states, spans) = self.states(texts, self.half(), usize::MAX)?;
        let middle = states.clone();
        self.run(&self.layers[self.half()..], &mut states, &spans);
        let rows = |span: Range<usize>| {
            let first = middle[span.clone()].chunks(self.width).take(first_at + 1).next_back().unwrap_or_default();
            [self.pooled(&states[span.clone()], pooling), self.pool(&middle[span]), self.pool(first)].concat()
        };
        Ok(spans.into_iter().map(rows).collect())
    }

    fn half(&self) -> usize {
        self.layers.len().div_ceil(2)
    }

    /// For each text, a row of unit length for each token. They are from halfway up, since the upper layers blur the
    /// tokens into the sentence.
    pub fn token_states(&self, texts: &[Vec<u32>]) -> Result<Vec<Vec<f32>>> {
        let (states, spans) = self.states(texts, self.half(), usize::MAX)?;
        Ok(spans
            .into_iter()
            .map(|span| states[span].chunks(self.width).flat_map(|row| self.pool(row)).collect())
            .collect())
    }

    /// The first token's row for each pair of texts, whose second starts at the same token in all.
    pub fn pair_states(&self, pairs: &[Vec<u32>], second_at: usize) -> Result<Vec<Vec<f32>>> {
        ensure!(self.segments.len() >= 2 * self.width, "this model reads no pairs of texts");
        let (states, spans) = self.states(pairs, self.layers.len(), second_at)?;
        Ok(spans.into_iter().map(|span| states[span][..self.width].to_vec()).collect())
    }

    /// A dense layer on top of the encoder.
    pub fn linear(&self, name: &str) -> Result<DenseLinear> {
        DenseLinear::read(&self.file, &[name.to_owned()], self.width, self.processor)
    }

    /// The rows after so many layers, and where each text's lie.
    fn states(&self, texts: &[Vec<u32>], layers: usize, second_at: usize) -> Result<(Vec<f32>, Vec<Range<usize>>)> {
        let mut states = Vec::new();
        let mut spans = Vec::new();
        for text in texts {
            let start = states.len();
            for (at, (&token, position)) in text.iter().zip(self.positions.chunks(self.width)).enumerate() {
                let token = token as usize;
                let mut row = self.file.rows(&self.word_table, token..token + 1)?;
                math::add(&mut row, position);
                math::add(&mut row, &self.segments[usize::from(at >= second_at) * self.width..][..self.width]);
                states.extend(row);
            }
            spans.push(start..states.len());
        }
        self.norm.apply(&mut states, self.processor);
        self.run(&self.layers[..layers], &mut states, &spans);
        Ok((states, spans))
    }

    fn run(&self, layers: &[EncoderLayer], states: &mut [f32], spans: &[Range<usize>]) {
        let (width, rows) = (self.width, states.len() / self.width);
        let chunk = rows.div_ceil(rows.div_ceil(CHUNK_ROWS)).next_multiple_of(LANES);
        let mut projected = vec![0.0; 3 * states.len()];
        for layer in layers {
            for_each_chunk(&mut projected, 3 * chunk * width, |start, projected| {
                projected.fill(0.0);
                layer.project.add_to(projected, &states[start / 3..][..projected.len() / 3]);
            });
            for_each_chunk(states, chunk * width, |start, states| {
                let mut mixed = vec![0.0; states.len()];
                for span in spans {
                    let (from, to) = (span.start.max(start), span.end.min(start + states.len()));
                    if from < to {
                        let text = &projected[3 * span.start..3 * span.end];
                        self.attention.mix(text, (from - span.start) / width, &mut mixed[from - start..to - start]);
                    }
                }
                layer.finish(states, &mixed, self.processor);
            });
        }
    }

    fn pooled(&self, states: &[f32], pooling: Pooling) -> Vec<f32> {
        match pooling {
            Pooling::Mean => self.pool(states),
            Pooling::Cls => self.pool(&states[..self.width]),
        }
    }

    fn pool(&self, states: &[f32]) -> Vec<f32> {
        let mut sum = vec![0.0; self.width];
        states.chunks(self.width).for_each(|row| math::add(&mut sum, row));
        math::normalize(&mut sum);
        sum
    }
}

/// `work` is also told where its chunk starts. A single chunk stays on the calling thread.
fn for_each_chunk(values: &mut [f32], size: usize, work: impl Fn(usize, &mut [f32]) + Sync) {
    if values.len() <= size {
        return work(0, values);
    }
    values.par_chunks_mut(size).enumerate().for_each(|(number, chunk)| work(number * size, chunk));
}

struct EncoderLayer {
    /// To a query, a key and a value.
    project: DenseLinear,
    attention_out: DenseLinear,
    attention_norm: LayerNorm,
    up: DenseLinear,
    down: DenseLinear,
    output_norm: LayerNorm,
}

impl EncoderLayer {
    fn read(file: &Safetensors, layer: &str, config: &BertConfig, processor: Processor) -> Result<Self> {
        let linear = |names: &[&str], inputs: usize| {
            let names: Vec<_> = names.iter().map(|name| format!("{layer}.{name}")).collect();
            DenseLinear::read(file, &names, inputs, processor)
        };
        let norm = |name: &str| LayerNorm::read(file, &format!("{layer}.{name}"), config);
        let width = config.hidden_size;
        let up = linear(&["intermediate.dense"], width)?;
        Ok(Self {
            project: linear(&["attention.self.query", "attention.self.key", "attention.self.value"], width)?,
            attention_out: linear(&["attention.output.dense"], width)?,
            attention_norm: norm("attention.output")?,
            down: linear(&["output.dense"], up.outputs())?,
            up,
            output_norm: norm("output")?,
        })
    }

    /// All that follows attention, in which each row is on its own.
    fn finish(&self, states: &mut [f32], mixed: &[f32], processor: Processor) {
        self.attention_out.add_to(states, mixed);
        self.attention_norm.apply(states, processor);
        let mut inner = vec![0.0; states.len() / self.down.outputs() * self.up.outputs()];
        self.up.add_to(&mut inner, states);
        processor.vectorized(
            #[inline(always)]
            || {
                for value in &mut inner {
                    *value = math::gelu(*value);
                }
            },
        );
        self.down.add_to(states, &inner);
        self.output_norm.apply(states, processor);
    }
}

struct LayerNorm {
    gain: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl LayerNorm {
    fn read(file: &Safetensors, name: &str, config: &BertConfig) -> Result<Self> {
        Ok(Self {
            gain: file.values(&format!("{name}.LayerNorm.weight"))?,
            bias: file.values(&format!("{name}.LayerNorm.bias"))?,
            epsilon: config.layer_norm_eps,
        })
    }

    fn apply(&self, rows: &mut [f32], processor: Processor) {
        processor.vectorized(
            #[inline(always)]
            || self.apply_inline(rows),
        );
    }

    #[inline(always)]
    fn apply_inline(&self, rows: &mut [f32]) {
        let width = self.gain.len();
        for row in rows.chunks_mut(width) {
            let mean = math::sum_by(row, |value| value) / width as f32;
            let variance = math::sum_by(row, |value| (value - mean) * (value - mean)) / width as f32;
            let scale = (variance + self.epsilon).sqrt().recip();
            for ((value, gain), bias) in row.iter_mut().zip(&self.gain).zip(&self.bias) {
                *value = (*value - mean) * scale * gain + bias;
            }
        }
    }
}
