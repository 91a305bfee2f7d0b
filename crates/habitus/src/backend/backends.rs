//! Which backend gets a request, and which get it when that one fails.

use super::envelope::Envelope;
use super::health::is_an_outage;
use super::remote::{Remote, UNNAMED};
use crate::config::{Backend, Config, DEFAULT_NAME, EMBEDDINGS_NAME};
use anyhow::{Context, Result};
use habitus_protocol::Failure;
use std::borrow::Cow;
use std::sync::Arc;

/// A backend, and then its fallbacks.
pub struct Chain {
    pub patterns: Vec<String>,
    pub remotes: Vec<Arc<Remote>>,
}

#[derive(Default)]
pub struct Backends {
    named: Vec<Chain>,
    default: Option<Chain>,
    embeddings: Option<Chain>,
}

fn fits(pattern: &str, name: &str) -> bool {
    let [pattern, name] = [pattern, name].map(|own| own.strip_suffix(":latest").unwrap_or(own));
    match pattern.split_once('*') {
        Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => pattern == name,
    }
}

impl Chain {
    pub fn first(&self) -> &Arc<Remote> {
        &self.remotes[0]
    }

    /// Tries each until one is not out. If all are, the first one's failure is returned.
    pub async fn attempt<'a, T, F: Future<Output = Result<T, Failure>>>(
        &'a self,
        envelope: &'a Envelope,
        work: impl Fn(&'a Arc<Remote>, Cow<'a, Envelope>) -> F,
    ) -> Result<T, Failure> {
        let (mut first_failure, last) = (None, self.remotes.len() - 1);
        for (at, remote) in self.remotes.iter().enumerate() {
            if at < last && remote.health.is_resting() {
                continue;
            }
            // The client's key is for the backend that it chose.
            let own = if at == 0 {
                Cow::Borrowed(envelope)
            } else {
                Cow::Owned(Envelope { credential: None, ..envelope.clone() })
            };
            let outcome = work(remote, own).await;
            remote.note(envelope, &outcome);
            match outcome {
                Err(failure) if is_an_outage(&failure) || first_failure.is_some() => {
                    if at < last {
                        tracing::debug!(backend = remote.name, status = failure.status, "falling back");
                    }
                    first_failure.get_or_insert(failure);
                }
                outcome => return outcome,
            }
        }
        Err(first_failure.expect("the last one is always tried"))
    }
}

impl Backends {
    pub fn new(config: &Config) -> Result<Self> {
        let sections = [(DEFAULT_NAME, &config.backend), (EMBEDDINGS_NAME, &config.embeddings)];
        let settings = config.backends.iter().map(|own| (own.name.as_str(), own)).chain(sections);
        let mut all: Vec<(Arc<Remote>, &Backend)> = Vec::new();
        for (name, own) in settings.filter(|(_, own)| !own.url.is_empty()) {
            let remote = Remote::new(name, own);
            let remote = if name == DEFAULT_NAME {
                remote
            } else {
                remote.with_context(|| format!("cannot use the backend {name:?}"))
            };
            all.push((remote?.into(), own));
        }
        let mut backends = Self::default();
        for (remote, own) in &all {
            let named = |name: &String| all.iter().map(|(other, _)| other).find(|other| other.name == *name);
            let fallbacks = own.fallback.iter().filter(|name| **name != remote.name).filter_map(named);
            let chain = Chain {
                patterns: own.models.clone(),
                remotes: [remote].into_iter().chain(fallbacks).cloned().collect(),
            };
            match remote.name.as_str() {
                DEFAULT_NAME => backends.default = Some(chain),
                EMBEDDINGS_NAME => backends.embeddings = Some(chain),
                _ => backends.named.push(chain),
            }
        }
        Ok(backends)
    }

    /// Those that clients can ask for a reply, the default first.
    pub fn offered(&self) -> impl Iterator<Item = &Chain> {
        self.default.iter().chain(self.named.iter().filter(|chain| !chain.patterns.is_empty()))
    }

    pub fn embeddings(&self) -> Option<&Chain> {
        self.embeddings.as_ref()
    }

    pub fn all(&self) -> impl Iterator<Item = &Chain> {
        self.default.iter().chain(&self.named).chain(&self.embeddings)
    }

    /// The one of `[[backends]]` that has this name among its models.
    pub fn matching(&self, model: &str) -> Option<&Chain> {
        self.named.iter().find(|chain| chain.patterns.iter().any(|pattern| fits(pattern, model)))
    }

    /// For a model as a client names it.
    pub fn serving(&self, model: Option<&str>) -> Option<&Chain> {
        model.and_then(|name| self.matching(name)).or(self.default.as_ref())
    }

    /// For a model as the mind knows it, which may be the name that a backend puts in the client's place.
    pub fn running(&self, model: Option<&str>) -> Option<&Chain> {
        let runs_it = |chain: &&Chain| model.is_some() && chain.first().model.as_deref() == model;
        self.offered().find(runs_it).or_else(|| self.serving(model.filter(|name| *name != UNNAMED)))
    }
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn a_star_stands_for_any_text_and_the_latest_tag_for_none() {
        assert!(fits("claude-*", "claude-x") && fits("*-mini", "o-mini") && fits("*", "a") && fits("a:latest", "a"));
        assert!(!fits("a*a", "a") && !fits("claude-*", "my-claude-x") && !fits("a", "ab"));
    }
}
