//! The vectors of a text's tokens. They are too large to store, so they wait here between a job and its cycle.

use anyhow::Result;
use habitus_method::WordVectors;
use habitus_models::{Embedder, TokenStates};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A request whose vectors are pushed out before its cycle goes to the model.
const TEXTS_MAX: usize = 256;
/// A vector of length 1 is scaled by this before it is rounded to a byte a number. Few numbers then reach the limit.
const SCALE: f32 = 500.0;
/// The vectors of so many texts are held before they are packed.
const AT_ONCE: usize = 256;

type Entries = VecDeque<(u64, Option<Arc<WordVectors>>)>;

/// Texts are known by their digests. One with no vectors has been asked for.
#[derive(Default)]
pub struct WordCache {
    hasher: RandomState,
    entries: Mutex<Entries>,
}

pub fn embed_words(embedder: &Embedder, texts: &[&str]) -> Result<Vec<WordVectors>> {
    let packed = |TokenStates { spans, width, values }| WordVectors {
        spans,
        width,
        values: values.into_iter().map(|own: f32| (SCALE * own).round() as i8).collect(),
    };
    let mut all = Vec::new();
    for some in texts.chunks(AT_ONCE) {
        all.extend(embedder.embed_tokens(some)?.into_iter().map(packed));
    }
    Ok(all)
}

impl WordCache {
    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// If they are not here, the next embedding of this text brings them.
    pub fn get_or_ask(&self, text: &str) -> Option<Arc<WordVectors>> {
        let (key, mut entries) = (self.hasher.hash_one(text), self.entries());
        if let Some((_, vectors)) = entries.iter().find(|(own, _)| *own == key) {
            return vectors.clone();
        }
        entries.truncate(TEXTS_MAX - 1);
        entries.push_front((key, None));
        None
    }

    pub fn is_asked_for(&self, text: &str) -> bool {
        let key = self.hasher.hash_one(text);
        self.entries().iter().any(|(own, vectors)| *own == key && vectors.is_none())
    }

    /// Embeds those of the texts that have been asked for.
    pub fn fill(&self, embedder: &Embedder, texts: &[String]) -> Result<()> {
        let wanted: Vec<&str> = texts.iter().map(String::as_str).filter(|text| self.is_asked_for(text)).collect();
        for (text, vectors) in wanted.iter().zip(embed_words(embedder, &wanted)?) {
            let key = self.hasher.hash_one(text);
            if let Some((_, own)) = self.entries().iter_mut().find(|(own, _)| *own == key) {
                *own = Some(Arc::new(vectors));
            }
        }
        Ok(())
    }
}
