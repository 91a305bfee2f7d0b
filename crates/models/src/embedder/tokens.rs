//! Cuts a text into the embedder's tokens, and chooses those that fit its window.

use std::path::Path;

use anyhow::{Error, Result, ensure};
use tokenizers::{Encoding, Tokenizer};

/// Most texts fill the window within this many bytes a token.
const TOKEN_BYTES_USUAL: usize = 8;
/// WordPiece gives up on longer words, so text past this many bytes a token is not worth reading.
const TOKEN_BYTES_MAX: usize = 100;
const PIECES_MAX: usize = 12;

pub struct Tokens {
    tokenizer: Tokenizer,
    /// The marks that the model puts around a text.
    pub opening: Vec<u32>,
    closing: Vec<u32>,
    window: usize,
}

impl Tokens {
    pub fn read(path: &Path, window: usize) -> Result<Self> {
        let mut tokenizer = Tokenizer::from_file(path).map_err(Error::from_boxed)?;
        tokenizer.with_padding(None).with_truncation(None).map_err(Error::from_boxed)?;
        tokenizer.set_encode_special_tokens(true);
        let marked = tokenizer.encode_fast("a", true).map_err(Error::from_boxed)?;
        let (ids, is_mark) = (marked.get_ids(), marked.get_special_tokens_mask());
        let opening = ids[..is_mark.iter().take_while(|own| **own == 1).count()].to_vec();
        let closing = ids[ids.len() - is_mark.iter().rev().take_while(|own| **own == 1).count()..].to_vec();
        Ok(Self { tokenizer, opening, closing, window })
    }

    pub fn marks(&self) -> usize {
        self.opening.len() + self.closing.len()
    }

    /// How many of a text's own tokens fit behind this prompt.
    pub fn room(&self, prompt: &[u32]) -> usize {
        self.window.saturating_sub(self.marks() + prompt.len())
    }

    /// Without marks.
    pub fn all(&self, text: &str) -> Result<Vec<u32>> {
        Ok(self.tokenizer.encode_fast(text, false).map_err(Error::from_boxed)?.get_ids().to_vec())
    }

    /// At least those that fill the window, with their bytes.
    pub fn start(&self, text: &str) -> Result<Encoding> {
        let encode = |text: &str| self.tokenizer.encode(text, false).map_err(Error::from_boxed);
        let within = |bytes: usize| &text[..text.floor_char_boundary(self.window * bytes)];
        if text.len() > self.window * TOKEN_BYTES_USUAL
            && let Some((words, _)) = within(TOKEN_BYTES_USUAL).rsplit_once(' ')
            && let enough = encode(words)?
            && enough.len() >= self.window
        {
            return Ok(enough);
        }
        encode(within(TOKEN_BYTES_MAX))
    }

    /// What the model reads: as many of the tokens as fit, with the prompt and the marks.
    pub fn framed(&self, prompt: &[u32], own: &[u32]) -> Result<Vec<u32>> {
        let all = [&self.opening, prompt, &own[..own.len().min(self.room(prompt))], &self.closing].concat();
        ensure!(!all.is_empty(), "this embedder cannot embed an empty text");
        Ok(all)
    }

    /// What follows a framed first text in a pair.
    pub fn second(&self, text: &str, most: usize) -> Result<Vec<u32>> {
        let mut own = self.all(text)?;
        own.truncate(most);
        Ok([&own[..], &self.closing].concat())
    }

    /// The whole text in even pieces that fit. Of a very long one, pieces from all over.
    pub fn pieces(&self, prompt: &[u32], text: &str) -> Result<Vec<Vec<u32>>> {
        let all = self.all(text)?;
        let count = all.len().div_ceil(self.room(prompt)).max(1);
        let (taken, edge) = (count.min(PIECES_MAX), |number: usize| all.len() * number / count);
        let numbers = (0..taken).map(|nth| nth * (count - 1) / (taken - 1).max(1));
        numbers.map(|number| self.framed(prompt, &all[edge(number)..edge(number + 1)])).collect()
    }

    /// So many tokens from each end of the text.
    pub fn ends(&self, prompt: &[u32], text: &str, each: usize) -> Result<Vec<u32>> {
        let mut all = self.all(text)?;
        if all.len() > 2 * each {
            all.drain(each..all.len() - each);
        }
        self.framed(prompt, &all)
    }
}
