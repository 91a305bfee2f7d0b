//! Turns texts into vectors with a sentence-transformers model of the BERT kind.

mod bert;
mod files;
mod linear;

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Error, Result, ensure};
use rayon::prelude::*;
use tokenizers::{Encoding, Tokenizer, TruncationParams};

use crate::hub::Hub;
use bert::{Bert, BertConfig};
use files::{CONFIG, TOKENIZER, WEIGHTS};

/// Enough rows to keep the matrix products busy, and few enough to stay in cache.
const BATCH_TOKENS: usize = 384;
/// WordPiece gives up on longer words, so text past this many bytes a token is not worth reading.
const TOKEN_BYTES_MAX: usize = 100;
const PIECES_MAX: usize = 12;

pub struct Embedder {
    tokenizer: Tokenizer,
    /// The same without truncation, copied when first needed.
    counter: OnceLock<Tokenizer>,
    bert: Bert,
    window: usize,
    fingerprint: String,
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
        let fingerprint = files::fetch(hub, name, &folder)?;
        Self::read(&folder, fingerprint)
            .with_context(|| format!("cannot load {name}; delete {} to download it again", folder.display()))
    }

    /// Whether it has been downloaded.
    pub fn is_at_hand(name: &str) -> bool {
        Hub::from_env().and_then(|hub| hub.folder(name)).is_ok_and(|folder| folder.join(WEIGHTS).exists())
    }

    /// Differs between two revisions of a model, whose vectors must not be compared.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// The fingerprint that it would have once loaded, if that can be told without reading it.
    pub fn known_fingerprint(name: &str) -> Option<String> {
        files::known_fingerprint(name, &Hub::from_env().and_then(|hub| hub.folder(name)).ok()?)
    }

    fn read(folder: &Path, fingerprint: String) -> Result<Self> {
        let config: BertConfig = serde_json::from_slice(&fs::read(folder.join(CONFIG))?)?;
        let (tokenizer, bert) =
            rayon::join(|| Tokenizer::from_file(folder.join(TOKENIZER)), || Bert::read(&folder.join(WEIGHTS), &config));
        let window = config.window();
        let mut tokenizer = tokenizer.map_err(Error::from_boxed)?;
        let truncation = TruncationParams { max_length: window, ..Default::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation)).map_err(Error::from_boxed)?;
        tokenizer.set_encode_special_tokens(true);
        Ok(Self { tokenizer, counter: OnceLock::new(), bert: bert?, window, fingerprint })
    }

    /// One mean-pooled vector of unit length for each text. Long text is cut to the model's window.
    pub fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        if let [text] = texts {
            // On a thread of the pool, which then shares out each product without a further hand-over.
            return rayon::scope(|_| self.bert.embed(&[self.tokens(text)?]));
        }
        let tokens: Vec<_> = texts.par_iter().map(|text| self.tokens(text)).collect::<Result<_>>()?;
        let vectors: Vec<_> = batches(&tokens).par_iter().map(|batch| self.bert.embed(batch)).collect::<Result<_>>()?;
        Ok(vectors.into_iter().flatten().collect())
    }

    pub fn embed_tokens(&self, texts: &[&str]) -> Result<Vec<TokenStates>> {
        let encode = |text: &&str| self.tokenizer.encode(self.readable(text), true).map_err(Error::from_boxed);
        let encodings: Vec<_> = texts.par_iter().map(encode).collect::<Result<_>>()?;
        let (tokens, width): (Vec<_>, _) =
            (encodings.iter().map(|own| own.get_ids().to_vec()).collect(), self.bert.width());
        let all = rayon::scope(|_| {
            batches(&tokens).par_iter().map(|batch| self.bert.token_states(batch)).collect::<Result<Vec<_>>>()
        })?;
        let of_text = |(encoding, states): (&Encoding, Vec<f32>)| {
            // The marks that the model puts around a text stand for no bytes.
            let own =
                || encoding.get_offsets().iter().zip(states.chunks(width)).filter(|((start, end), _)| start < end);
            let spans = own().map(|((start, end), _)| *start..*end).collect();
            TokenStates { spans, width, values: own().flat_map(|(_, row)| row).copied().collect() }
        };
        Ok(encodings.iter().zip(all.into_iter().flatten()).map(of_text).collect())
    }

    /// Like [`Self::embed`], but a long text is the mean of its pieces. Of a very long one, pieces from all over.
    pub fn embed_whole(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let pieces: Vec<Vec<&str>> = texts.iter().map(|text| self.pieces(text)).collect::<Result<_>>()?;
        let mut vectors = self.embed(&pieces.concat())?.into_iter();
        let mean = |pieces: &Vec<&str>| {
            let add =
                |sum: Vec<f32>, vector: Vec<f32>| sum.iter().zip(vector).map(|(sum, value)| sum + value).collect();
            let sum = vectors.by_ref().take(pieces.len()).reduce(add).unwrap_or_default();
            let length = if pieces.len() > 1 { sum.iter().map(|value| value * value).sum::<f32>().sqrt() } else { 1.0 };
            sum.into_iter().map(|value| value / length).collect()
        };
        Ok(pieces.iter().map(mean).collect())
    }

    fn pieces<'a>(&self, text: &'a str) -> Result<Vec<&'a str>> {
        // A token has at least one byte, so a short text needs no count.
        let tokens = if text.len() + 2 <= self.window { 0 } else { self.token_count(text)? };
        if tokens <= self.window {
            return Ok(vec![text]);
        }
        // Tokens are spread unevenly, so each piece leaves some room.
        let count = (tokens + tokens / 8).div_ceil(self.window);
        let edge = |number: usize| {
            let at = text.floor_char_boundary(text.len() * number / count);
            if at == 0 { at } else { at + text[at..].find(' ').filter(|space| *space < 20).unwrap_or(0) }
        };
        let taken = count.min(PIECES_MAX);
        Ok((0..taken)
            .map(|nth| nth * (count - 1) / (taken - 1))
            .map(|number| &text[edge(number)..edge(number + 1)])
            .collect())
    }

    /// The length of the whole text, with the marks that the model puts around it.
    pub fn token_count(&self, text: &str) -> Result<usize> {
        let counter = self.counter.get_or_init(|| {
            let mut counter = self.tokenizer.clone();
            counter.with_truncation(None).expect("only a setting can be invalid, not its absence");
            counter
        });
        Ok(counter.encode_fast(text, true).map_err(Error::from_boxed)?.len())
    }

    /// The highest [`Self::token_count`] of a text that is embedded whole.
    pub fn tokens_max(&self) -> usize {
        self.window
    }

    fn readable<'a>(&self, text: &'a str) -> &'a str {
        &text[..text.floor_char_boundary(self.window * TOKEN_BYTES_MAX)]
    }

    fn tokens(&self, text: &str) -> Result<Vec<u32>> {
        let encoding = self.tokenizer.encode_fast(self.readable(text), true).map_err(Error::from_boxed)?;
        ensure!(!encoding.is_empty(), "this embedder cannot embed an empty text");
        Ok(encoding.get_ids().to_vec())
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
