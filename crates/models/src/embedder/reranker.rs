//! Scores how well each of a few texts answers a question, with a cross-encoder of the BERT kind.

use anyhow::{Context, Result, ensure};

use super::linear::DenseLinear;
use super::{Embedder, in_batches};

/// Of the question, and of each text. A longer one is judged by its start.
const TOKENS_MAX: usize = 96;

pub struct Reranker {
    encoder: Embedder,
    pooler: DenseLinear,
    classifier: DenseLinear,
}

impl Reranker {
    /// Loads a hub model, downloading it on first use.
    pub fn load(name: &str) -> Result<Self> {
        let encoder = Embedder::load(name)?;
        let layer = |layer| encoder.bert.linear(layer).with_context(|| format!("{name} is no cross-encoder"));
        let (pooler, classifier) = (layer("bert.pooler.dense")?, layer("classifier")?);
        ensure!(classifier.outputs() == 1, "{name} gives several scores for a pair, and a reranker gives one");
        Ok(Self { encoder, pooler, classifier })
    }

    /// In log-odds.
    pub fn scores(&self, question: &str, texts: &[String]) -> Result<Vec<f32>> {
        let tokens = &self.encoder.tokens;
        let (most, mut asked) = (TOKENS_MAX.min(tokens.room(&[]) / 3), tokens.all(question)?);
        asked.truncate(most);
        let first = tokens.framed(&[], &asked)?;
        let pair = |text: &String| Ok([&first[..], &tokens.second(text, most)?].concat());
        let pairs: Vec<Vec<u32>> = texts.iter().map(pair).collect::<Result<_>>()?;
        let score = |state: Vec<f32>| {
            let (mut pooled, mut score) = (vec![0.0; self.pooler.outputs()], [0.0]);
            self.pooler.add_to(&mut pooled, &state);
            pooled.iter_mut().for_each(|value| *value = value.tanh());
            self.classifier.add_to(&mut score, &pooled);
            score[0]
        };
        Ok(in_batches(&pairs, |batch| self.encoder.bert.pair_states(batch, first.len()))?
            .into_iter()
            .map(score)
            .collect())
    }
}
