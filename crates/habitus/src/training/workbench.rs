//! What a learner may use while it trains: the sandbox, the embedder, and the outcomes of earlier searches.

use super::Embeddings;
use crate::library::Runner;
use habitus_method::{Value, WordVectors, Workbench};
use habitus_store::search_key;
use std::collections::BTreeMap;

pub type Searches = BTreeMap<[u8; 16], String>;

pub struct Bench<'a> {
    pub runner: &'a Runner,
    pub embeddings: Embeddings<'a>,
    pub stored: Searches,
    /// Only these are kept.
    pub used: Searches,
    pub lacked_the_embedder: bool,
}

/// Learners come here often, so this is where a long round gives way to a burst.
impl Workbench for Bench<'_> {
    fn run(&mut self, code: &str, args: &[Value]) -> Result<Value, String> {
        self.embeddings.clients.sit_out_a_burst();
        self.runner.run(code, args)
    }

    fn recall(&mut self, search: &str) -> Option<String> {
        self.embeddings.clients.sit_out_a_burst();
        let key = search_key(search);
        let outcome = self.used.get(&key).or(self.stored.get(&key))?.clone();
        self.used.insert(key, outcome.clone());
        Some(outcome)
    }

    fn remember(&mut self, search: &str, outcome: &str) {
        self.used.insert(search_key(search), outcome.to_owned());
    }

    fn embed(&mut self, texts: &[&str]) -> Option<Vec<Vec<f32>>> {
        self.unless_it_failed(self.embeddings.vectors(texts))
    }

    fn embed_words(&mut self, texts: &[&str]) -> Option<Vec<WordVectors>> {
        self.unless_it_failed(self.embeddings.word_vectors(texts))
    }
}

impl Bench<'_> {
    fn unless_it_failed<T>(&mut self, vectors: anyhow::Result<T>) -> Option<T> {
        if let Err(error) = &vectors {
            let warning =
                format!("labels are learned from words alone, until `habitus dream` can embed them: {error:#}");
            self.embeddings.warnings.add(warning);
            self.lacked_the_embedder = true;
        }
        vectors.ok()
    }
}
