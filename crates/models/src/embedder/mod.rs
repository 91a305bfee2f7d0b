//! Turns texts into vectors with a sentence-transformers model of the BERT kind.

mod attention;
mod bert;
mod files;
mod kernels;
mod linear;
mod reranker;
mod rounding;
mod tokens;
mod usage;

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tokenizers::Encoding;

use crate::hub::Hub;
use crate::math;
use bert::{Bert, BertConfig, CHUNK_ROWS};
use files::{CONFIG, TOKENIZER, WEIGHTS};
use kernels::Processor;
pub use reranker::Reranker;
use tokens::Tokens;
use usage::Usage;

/// Few enough for the rows of a batch to stay in cache.
const BATCH_TOKENS: usize = 256;
/// Fewer bytes are cut into tokens sooner than another thread wakes.
const SHARED_BYTES_MIN: usize = 2048;

pub struct Embedder {
    tokens: Tokens,
    bert: Bert,
    usage: Usage,
    prompt: Vec<u32>,
    fingerprint: String,
    folder: PathBuf,
}

/// The tokens of one text, as far as the model's window reaches.
pub struct TokenStates {
    /// The bytes of each.
    pub spans: Vec<Range<usize>>,
    pub width: usize,
    /// A row of unit length for each.
    pub values: Vec<f32>,
}

impl Embedder {
    /// Loads a hub model, downloading it on first use.
    pub fn load(name: &str) -> Result<Self> {
        Self::load_from(&Hub::from_env()?, name)
    }

    pub fn load_from(hub: &Hub, name: &str) -> Result<Self> {
        let folder = hub.folder(name)?;
        let (fingerprint, usage) = files::fetch(hub, name, &folder)?;
        Self::read(&folder, fingerprint, usage)
            .with_context(|| format!("cannot load {name}; delete {} to download it again", folder.display()))
    }

    /// Whether it has been downloaded.
    pub fn is_at_hand(name: &str) -> bool {
        Hub::from_env().and_then(|hub| hub.folder(name)).is_ok_and(|folder| folder.join(WEIGHTS).exists())
    }

    /// Differs between two revisions of a model, or two ways to pool or prompt it, whose vectors must not be compared.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// The fingerprint that it would have once loaded, if that can be told without reading it.
    pub fn known_fingerprint(name: &str) -> Option<String> {
        files::known_fingerprint(name, &Hub::from_env().and_then(|hub| hub.folder(name)).ok()?)
    }

    fn read(folder: &Path, fingerprint: String, usage: Usage) -> Result<Self> {
        let config: BertConfig = serde_json::from_slice(&fs::read(folder.join(CONFIG))?)?;
        let (tokens, bert) = rayon::join(
            || Tokens::read(&folder.join(TOKENIZER), config.window()),
            || Bert::read(&folder.join(WEIGHTS), &config, Processor::fastest()),
        );
        let tokens = tokens?;
        let prompt = tokens.all(&usage.prompt)?;
        ensure!(tokens.room(&prompt) > 0, "its window has no room for a text");
        Ok(Self { tokens, bert: bert?, usage, prompt, fingerprint, folder: folder.to_owned() })
    }

    /// Numbers that are made from its vectors of `source`, and kept in the cache. They are made again if either changes.
    pub fn derived(&self, name: &str, source: &str, make: impl FnOnce() -> Result<Vec<f32>>) -> Result<Vec<f32>> {
        files::derived(&self.folder, name, &[&self.fingerprint, source].concat(), make)
    }

    fn default_prompt(&self) -> &[u32] {
        if self.usage.is_default_prompt { &self.prompt } else { &[] }
    }

    fn vectors(&self, texts: &[Vec<u32>]) -> Result<Vec<Vec<f32>>> {
        in_batches(texts, |batch| self.bert.embed(batch, self.usage.pooling))
    }

    /// A vector of unit length for each text, as sentence-transformers makes it. Long text is cut to the window.
    pub fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let framed = |text: &str| self.tokens.framed(self.default_prompt(), self.tokens.start(text)?.get_ids());
        self.vectors(&for_each_text(texts, framed)?)
    }

    /// Each text is read as a query, and a long one is the mean of its pieces.
    pub fn embed_whole(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let pieces = for_each_text(texts, |text| self.tokens.pieces(&self.prompt, text))?;
        let mut vectors = self.vectors(&pieces.concat())?.into_iter();
        let mean = |pieces: &Vec<Vec<u32>>| {
            let mut sum = vectors.next().unwrap_or_default();
            if pieces.len() > 1 {
                vectors.by_ref().take(pieces.len() - 1).for_each(|vector| math::add(&mut sum, &vector));
                math::normalize(&mut sum);
            }
            sum
        };
        Ok(pieces.iter().map(mean).collect())
    }

    /// Like [`Self::embed_whole`], but the model reads only so many tokens from each end of a text.
    pub fn embed_ends(&self, texts: &[&str], each: usize) -> Result<Vec<Vec<f32>>> {
        self.vectors(&for_each_text(texts, |text| self.tokens.ends(&self.prompt, text, each))?)
    }

    /// What a classifier of sentences reads: each one's vector, and two rows from the middle layer.
    pub fn embed_layers(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let framed = for_each_text(texts, |text| self.tokens.framed(&self.prompt, self.tokens.start(text)?.get_ids()))?;
        let first_at = self.tokens.opening.len() + self.prompt.len();
        in_batches(&framed, |batch| self.bert.embed_layers(batch, self.usage.pooling, first_at))
    }

    pub fn embed_tokens(&self, texts: &[&str]) -> Result<Vec<TokenStates>> {
        let encodings = for_each_text(texts, |text| self.tokens.start(text))?;
        let framed: Vec<_> =
            encodings.iter().map(|own| self.tokens.framed(&[], own.get_ids())).collect::<Result<_>>()?;
        let (all, width) = (in_batches(&framed, |batch| self.bert.token_states(batch))?, self.bert.width());
        let of_text = |(encoding, states): (&Encoding, Vec<f32>)| {
            let rows = || states.chunks(width).skip(self.tokens.opening.len()).take(self.tokens.room(&[]));
            let own = || encoding.get_offsets().iter().zip(rows()).filter(|((start, end), _)| start < end);
            let spans = own().map(|((start, end), _)| *start..*end).collect();
            TokenStates { spans, width, values: own().flat_map(|(_, row)| row).copied().collect() }
        };
        Ok(encodings.iter().zip(all).map(of_text).collect())
    }

    /// The length of the whole text, with the marks that the model puts around it.
    pub fn token_count(&self, text: &str) -> Result<usize> {
        Ok(self.tokens.all(text)?.len() + self.tokens.marks())
    }

    /// The highest [`Self::token_count`] of a text that [`Self::embed`] does not cut.
    pub fn tokens_max(&self) -> usize {
        self.tokens.room(self.default_prompt()) + self.tokens.marks()
    }
}

fn for_each_text<T: Send>(texts: &[&str], work: impl Fn(&str) -> Result<T> + Sync) -> Result<Vec<T>> {
    if texts.len() == 1 || texts.iter().map(|text| text.len()).sum::<usize>() < SHARED_BYTES_MIN {
        return texts.iter().map(|text| work(text)).collect();
    }
    texts.par_iter().map(|text| work(text)).collect()
}

/// A short request stays on its own thread, and so never waits for the pool.
fn in_batches(texts: &[Vec<u32>], work: impl Fn(&[Vec<u32>]) -> Result<Vec<Vec<f32>>> + Sync) -> Result<Vec<Vec<f32>>> {
    match texts.iter().map(Vec::len).sum() {
        0 => Ok(Vec::new()),
        1..=CHUNK_ROWS => work(texts),
        // On a thread of the pool, which then shares out each layer without a further hand-over.
        _ => rayon::scope(|_| {
            let all: Vec<_> = batches(texts).into_par_iter().map(&work).collect::<Result<_>>()?;
            Ok(all.into_iter().flatten().collect())
        }),
    }
}

/// Runs of texts with about equal numbers of tokens. Nothing is padded, so lengths may mix.
fn batches(mut texts: &[Vec<u32>]) -> Vec<&[Vec<u32>]> {
    let mut batches = Vec::new();
    while !texts.is_empty() {
        let mut tokens = 0;
        let last = texts.iter().position(|text| {
            tokens += text.len();
            tokens >= BATCH_TOKENS
        });
        let (batch, rest) = texts.split_at(last.map_or(texts.len(), |last| last + 1));
        batches.push(batch);
        texts = rest;
    }
    batches
}
