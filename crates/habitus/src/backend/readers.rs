//! What reads a text beside the embedder: the classifiers' heads, and the reranker. Each is loaded when first needed.

use super::{EMBEDDER_RETRY, requests};
use anyhow::{Result, anyhow};
use habitus_cognition::classifier::{Classifier, Head, Leaning};
use habitus_models::{Embedder, Reranker};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::time::Instant;

#[derive(Default)]
pub struct Readers {
    /// Empty for none.
    pub reranker_name: String,
    heads: RwLock<HashMap<&'static str, Arc<Head>>>,
    reranker: OnceLock<Reranker>,
    /// Held while one is loaded, with the reranker's last failure.
    loading: Mutex<Option<(String, Instant)>>,
}

impl Readers {
    pub fn head(&self, classifier: &Classifier) -> Option<Arc<Head>> {
        self.heads.read().unwrap_or_else(PoisonError::into_inner).get(classifier.name).cloned()
    }

    /// The first time for an embedder, this takes seconds.
    pub fn load_head(&self, classifier: &'static Classifier, embedder: &Embedder) -> Result<Arc<Head>> {
        if let Some(head) = self.head(classifier) {
            return Ok(head);
        }
        let _loading = self.loading.lock();
        let head = Arc::new(Head(embedder.derived(classifier.name, &classifier.source(), || {
            let examples = Vec::from_iter(classifier.examples().into_iter().map(str::to_owned));
            Ok(classifier.fit_a_head(&requests::embed(embedder, &examples)?).0)
        })?));
        self.heads.write().unwrap_or_else(PoisonError::into_inner).insert(classifier.name, head.clone());
        Ok(head)
    }

    /// Loads nothing, so a cycle may ask.
    pub fn leaning(&self, classifier: &Classifier, vector: Option<&[f32]>) -> Leaning {
        self.head(classifier).zip(vector).map(|(head, vector)| head.leaning(vector)).unwrap_or_default()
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
