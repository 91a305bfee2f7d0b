//! What reads a text beside the embedder: the classifiers' heads, and the reranker. Each is loaded when first needed.

use super::EMBEDDER_RETRY;
use anyhow::{Result, anyhow};
use habitus_cognition::classifier::{Classifier, Head, Leaning};
use habitus_cognition::spaces::gist;
use habitus_models::{Embedder, Reranker};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::time::Instant;

/// A longer text is read by its start. That takes a few milliseconds at most, so a cycle may do it.
const READ_BYTES_MAX: usize = 300;

type Trained = Arc<(Arc<Embedder>, Head)>;

#[derive(Default)]
pub struct Readers {
    /// Empty for none.
    pub reranker_name: String,
    heads: RwLock<HashMap<&'static str, Trained>>,
    reranker: OnceLock<Reranker>,
    /// Held while one is loaded, with the reranker's last failure.
    loading: Mutex<Option<(String, Instant)>>,
}

fn inputs(embedder: &Embedder, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
    let starts = Vec::from_iter(texts.iter().map(|text| gist(&text[..text.floor_char_boundary(READ_BYTES_MAX)])));
    embedder.embed_layers(&Vec::from_iter(starts.iter().map(String::as_str)))
}

impl Readers {
    fn head(&self, classifier: &Classifier) -> Option<Trained> {
        self.heads.read().unwrap_or_else(PoisonError::into_inner).get(classifier.name).cloned()
    }

    pub fn has_a_head(&self, classifier: &Classifier) -> bool {
        self.head(classifier).is_some()
    }

    /// The first time for an embedder, this takes seconds.
    pub fn load_head(&self, classifier: &'static Classifier, embedder: Arc<Embedder>) -> Result<()> {
        let _loading = (!self.has_a_head(classifier)).then(|| self.loading.lock());
        if !self.has_a_head(classifier) {
            let fit = || Ok(classifier.fit_a_head(inputs(&embedder, &classifier.examples())?).0);
            let head = Head(embedder.derived(classifier.name, &classifier.source(), fit)?);
            self.heads.write().unwrap_or_else(PoisonError::into_inner).insert(classifier.name, (embedder, head).into());
        }
        Ok(())
    }

    /// Loads nothing, so a cycle may ask.
    pub fn leaning(&self, classifier: &Classifier, text: &str) -> Leaning {
        self.leanings(classifier, &[text]).remove(0)
    }

    /// Many texts at once are faster.
    pub fn leanings(&self, classifier: &Classifier, texts: &[&str]) -> Vec<Leaning> {
        let read = |own: Trained| Some(inputs(&own.0, texts).ok()?.iter().map(|input| own.1.leaning(input)).collect());
        self.head(classifier).and_then(read).unwrap_or_else(|| vec![Leaning::default(); texts.len()])
    }

    pub fn lacks_the_reranker(&self) -> bool {
        !self.reranker_name.is_empty() && self.reranker.get().is_none()
    }

    pub fn load_reranker(&self) -> Result<()> {
        let mut failure = self.loading.lock().unwrap_or_else(PoisonError::into_inner);
        failure.take_if(|(_, at)| at.elapsed() > EMBEDDER_RETRY);
        if failure.is_none() && self.lacks_the_reranker() {
            match Reranker::load(&self.reranker_name) {
                Ok(reranker) => drop(self.reranker.set(reranker)),
                Err(error) => *failure = Some((format!("{error:#}"), Instant::now())),
            }
        }
        failure.as_ref().map_or(Ok(()), |(why, _)| Err(anyhow!("{why}")))
    }

    /// Loads nothing either.
    pub fn rerank(&self, question: &str, texts: &[String]) -> Option<Vec<f32>> {
        self.reranker.get()?.scores(question, texts).ok()
    }
}
