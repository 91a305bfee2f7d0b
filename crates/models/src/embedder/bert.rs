//! The BERT encoder. The texts of a batch lie end to end, one row to a token, with no padding.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use serde::Deserialize;

use super::linear::DenseLinear;
use crate::math::{self, MatrixView};
use crate::safetensors::Safetensors;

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
    first_segment: Vec<f32>,
    norm: LayerNorm,
    layers: Vec<EncoderLayer>,
    width: usize,
    heads: usize,
}

impl Bert {
    pub fn read(path: &Path, config: &BertConfig) -> Result<Self> {
        let file = Safetensors::open(path)?;
        let nested = file.names().iter().any(|name| name.starts_with("bert."));
        let root = if nested { "bert." } else { "" };
        let table = |name: &str| format!("{root}embeddings.{name}_embeddings.weight");
        let layers = (0..config.num_hidden_layers)
            .into_par_iter()
            .map(|index| EncoderLayer::read(&file, &format!("{root}encoder.layer.{index}"), config))
            .collect::<Result<_>>()?;
        Ok(Self {
            word_table: table("word"),
            positions: file.rows(&table("position"), 0..config.window())?,
            first_segment: file.rows(&table("token_type"), 0..1)?,
            norm: LayerNorm::read(&file, &format!("{root}embeddings"), config)?,
            layers,
            width: config.hidden_size,
            heads: config.num_attention_heads,
            file,
        })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn embed(&self, texts: &[Vec<u32>]) -> Result<Vec<Vec<f32>>> {
        let (states, spans) = self.states(texts, self.layers.len())?;
        Ok(spans.into_iter().map(|span| self.pool(&states[span])).collect())
    }

    /// For each text, a row of unit length for each token. They are from halfway up, since the upper layers blur the
    /// tokens into the sentence.
    pub fn token_states(&self, texts: &[Vec<u32>]) -> Result<Vec<Vec<f32>>> {
        let (states, spans) = self.states(texts, self.layers.len().div_ceil(2))?;
        Ok(spans
            .into_iter()
            .map(|span| states[span].chunks(self.width).flat_map(|row| self.pool(row)).collect())
            .collect())
    }

    /// The rows after so many layers, and where each text's lie.
    fn states(&self, texts: &[Vec<u32>], layers: usize) -> Result<(Vec<f32>, Vec<Range<usize>>)> {
        let mut states = Vec::new();
        let mut spans = Vec::new();
        for text in texts {
            let start = states.len();
            for (&token, position) in text.iter().zip(self.positions.chunks(self.width)) {
                let token = token as usize;
                let mut row = self.file.rows(&self.word_table, token..token + 1)?;
                math::add(&mut row, position);
                math::add(&mut row, &self.first_segment);
                states.extend(row);
            }
            spans.push(start..states.len());
        }
        self.norm.apply(&mut states);
        for layer in &self.layers[..layers] {
            let projected = [&layer.query, &layer.key, &layer.value].map(|to| to.apply(&states));
            let mut mixed = vec![0.0; states.len()];
            for span in &spans {
                let text = projected.each_ref().map(|rows| &rows[span.clone()]);
                self.attend(text, &mut mixed[span.clone()]);
            }
            layer.attention_out.add_to(&mut states, &mixed);
            layer.attention_norm.apply(&mut states);
            let mut inner = layer.up.apply(&states);
            inner.iter_mut().for_each(|value| *value = math::gelu(*value));
            layer.down.add_to(&mut states, &inner);
            layer.output_norm.apply(&mut states);
        }
        Ok((states, spans))
    }

    fn attend(&self, projected: [&[f32]; 3], mixed: &mut [f32]) {
        let tokens = mixed.len() / self.width;
        let head_width = self.width / self.heads;
        let scale = (head_width as f32).sqrt().recip();
        let mut scores = vec![0.0; tokens * tokens];
        for head in 0..self.heads {
            let [queries, keys, values] =
                projected.map(|rows| MatrixView::new(rows, self.width).columns(head * head_width, head_width));
            scores.fill(0.0);
            math::add_product(&mut scores, tokens, queries, keys.transposed(), scale);
            scores.chunks_mut(tokens).for_each(math::softmax);
            let out = &mut mixed[head * head_width..];
            math::add_product(out, self.width, MatrixView::new(&scores, tokens), values, 1.0);
        }
    }

    fn pool(&self, states: &[f32]) -> Vec<f32> {
        let mut sum = vec![0.0; self.width];
        states.chunks(self.width).for_each(|row| math::add(&mut sum, row));
        let length = math::sum_by(&sum, |value| value * value).sqrt();
        math::scale(&mut sum, length.max(f32::EPSILON).recip());
        sum
    }
}

struct EncoderLayer {
    query: DenseLinear,
    key: DenseLinear,
    value: DenseLinear,
    attention_out: DenseLinear,
    attention_norm: LayerNorm,
    up: DenseLinear,
    down: DenseLinear,
    output_norm: LayerNorm,
}

impl EncoderLayer {
    fn read(file: &Safetensors, layer: &str, config: &BertConfig) -> Result<Self> {
        let linear = |name: &str| DenseLinear::read(file, &format!("{layer}.{name}"));
        let norm = |name: &str| LayerNorm::read(file, &format!("{layer}.{name}"), config);
        Ok(Self {
            query: linear("attention.self.query")?,
            key: linear("attention.self.key")?,
            value: linear("attention.self.value")?,
            attention_out: linear("attention.output.dense")?,
            attention_norm: norm("attention.output")?,
            up: linear("intermediate.dense")?,
            down: linear("output.dense")?,
            output_norm: norm("output")?,
        })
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

    fn apply(&self, rows: &mut [f32]) {
        let width = self.gain.len();
        for row in rows.chunks_mut(width) {
            let mean = math::sum_by(row, |value| value) / width as f32;
            let variance = math::sum_by(row, |value| (value - mean).powi(2)) / width as f32;
            let scale = (variance + self.epsilon).sqrt().recip();
            for ((value, gain), bias) in row.iter_mut().zip(&self.gain).zip(&self.bias) {
                *value = (*value - mean) * scale * gain + bias;
            }
        }
    }
}
