//! Remembering and recalling.

use super::upgrade::Upgrade;
use crate::backend::Models;
use crate::background::Warnings;
use crate::engine::Engine;
use crate::training::{Embeddings, check_embedder};
use anyhow::{Result, ensure};
use habitus_cognition::classifier::{Classifier, MESSAGES, REQUESTS};
use habitus_cognition::memory::STATEMENT_BYTES_MAX;
use habitus_cognition::memory::belief::{Belief, Moment};
use habitus_cognition::memory::message::to_remember;
use habitus_cognition::memory::ranking::{CROWDED_MIN, Similarity};
use habitus_core::cycle::{Effect, Event, Needs, Noted, OWNER, Statement};
use habitus_method::Error;
use habitus_store::{Durability, Query, Store};
use std::sync::Arc;

const SOURCE_BYTES_MAX: usize = 500;
/// A longer request is material to work on, and recalls nothing.
pub const QUERY_BYTES_MAX: usize = 4_000;
/// Statements are committed this many at a time, so that no request waits long for the lock.
const AT_ONCE: usize = 200;
/// `recall` leaves out what is less like the text than this.
const SCORE_MIN: f64 = 0.1;

pub struct Telling {
    pub text: String,
    pub when: Moment,
    /// Someone other than the owner.
    pub source: Option<String>,
    pub file: Option<String>,
    pub replaces: Option<habitus_method::BeliefId>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum By {
    Both,
    Words,
    Vectors,
}

/// `what` names it in a refusal.
pub fn checked<'a>(text: &'a str, what: &str) -> Result<&'a str> {
    let most = if what == "a source" { SOURCE_BYTES_MAX } else { STATEMENT_BYTES_MAX };
    ensure!(!text.trim().is_empty(), Error::refused(format!("{what} cannot be empty")));
    ensure!(
        text.len() <= most,
        Error::refused(format!("{what} may have at most {most} bytes, and this has {}", text.len()))
    );
    Ok(text.trim())
}

fn heads(needs: Needs) -> impl Iterator<Item = &'static Classifier> {
    [(needs.hearing, &MESSAGES), (needs.deciding, &REQUESTS)]
        .into_iter()
        .filter(|(is_needed, _)| *is_needed)
        .map(|(_, own)| own)
}

fn wants_the_reranker(store: &Store, models: &Models) -> Result<bool> {
    Ok(models.readers.lacks_the_reranker() && store.beliefs().belief_count()? >= CROWDED_MIN)
}

/// A correction that was just spoken has to be linked before the next question. An import is left to the next dream.
fn has_a_little_news(store: &Store) -> Result<bool> {
    Ok((1..AT_ONCE).contains(&store.beliefs().unembedded_count(AT_ONCE)?))
}

/// Whether [`Memory::prepare`] has nothing to do.
pub(super) fn is_prepared(store: &Store, models: &Models, needs: Needs) -> Result<bool> {
    let lacks_a_head = heads(needs).any(|classifier| !models.readers.has_a_head(classifier));
    Ok(!(lacks_a_head || needs.recalling && (has_a_little_news(store)? || wants_the_reranker(store, models)?)))
}

#[derive(Clone, Copy)]
pub struct Memory<'a> {
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub warnings: &'a Warnings,
    pub embeddings: Embeddings<'a>,
    pub engine: Engine<'a>,
    pub upgrade: Upgrade<'a>,
}

impl Memory<'_> {
    /// Each is on the disk when this returns. If any is refused, none is stored.
    pub fn remember(&self, tellings: &[Telling]) -> Result<Vec<Noted>> {
        for telling in tellings {
            checked(&telling.text, "a fact")?;
            telling.source.as_ref().map(|source| checked(source, "a source")).transpose()?;
        }
        let mut noted = Vec::new();
        for some in tellings.chunks(AT_ONCE) {
            let effects = self.engine.submit(Durability::Synced, |store| {
                let statement = |Telling { text, when, source, file, replaces }: &Telling| {
                    anyhow::Ok(Statement {
                        text: store.texts().keep(to_remember(text).unwrap_or(text.trim()))?,
                        source: store.texts().keep(source.as_deref().or(file.as_deref()).unwrap_or(OWNER).trim())?,
                        is_owners: source.as_ref().is_none_or(|source| source.trim().eq_ignore_ascii_case(OWNER)),
                        is_from_a_file: file.is_some(),
                        replaces: *replaces,
                        when: *when,
                    })
                };
                Ok(Some(Event::Told { statements: some.iter().map(statement).collect::<Result<_>>()? }))
            })?;
            noted.extend(
                effects
                    .into_iter()
                    .filter_map(|effect| if let Effect::Noted(noted) = effect { Some(noted) } else { None }),
            );
        }
        Ok(noted)
    }

    /// Leaves no trace of the text.
    pub fn recall_beliefs(&self, text: &str, by: By, most: usize) -> Result<Vec<(Belief, Similarity)>> {
        ensure!(!text.trim().is_empty(), Error::refused("there is nothing to recall by"));
        ensure!(
            text.len() <= QUERY_BYTES_MAX,
            Error::refused(format!("the text to recall by may have at most {QUERY_BYTES_MAX} bytes"))
        );
        let mut vectors = Vec::new();
        if by != By::Words && self.store.beliefs().has_beliefs()? {
            self.embed_news()?;
            let unnamed = if by == By::Both { self.store.search().without_speakers(text)? } else { None };
            let texts = Vec::from_iter([text.to_owned()].into_iter().chain(unnamed));
            match check_embedder(self.store, self.models).and_then(|()| self.models.embed(&texts)) {
                Ok(embedded) => vectors = embedded,
                Err(error) if by == By::Vectors => return Err(error),
                Err(error) => self.warnings.add(format!("facts are recalled by their words alone: {error:#}")),
            }
        }
        let rerank = |texts: &[String]| self.models.readers.rerank(text, texts).filter(|_| by == By::Both);
        let [vector, unnamed] = [0, 1].map(|at| vectors.get(at).map(Vec::as_slice));
        let query = Query { text: (by != By::Vectors).then_some(text), vector, unnamed, rerank: Some(&rerank) };
        let mut found = self.store.search().likest(query, most, |_| true)?;
        found.retain(|(_, likeness)| likeness.score() - likeness.context.min(0.0) >= SCORE_MIN);
        Ok(found)
    }

    /// Embeds the beliefs that have no vector yet, and loads the reranker once there are enough for it.
    pub fn embed_news(&self) -> Result<()> {
        self.upgrade.catch_up()?;
        self.embeddings.embed_beliefs()?;
        self.load_reranker()
    }

    fn load_reranker(&self) -> Result<()> {
        if wants_the_reranker(self.store, self.models)?
            && let Err(error) = self.models.readers.load_reranker()
        {
            self.warnings.add(format!("facts are recalled without the reranker: {error:#}"));
        }
        Ok(())
    }

    /// Gets ready what a request of the owner's is about to be read with. It goes on without what cannot be had.
    pub fn prepare(&self, needs: Needs) -> Result<()> {
        for classifier in heads(needs) {
            let _ = self.models.load_head(classifier);
        }
        if needs.recalling && has_a_little_news(self.store)? {
            self.embeddings.embed_beliefs()?;
        }
        if needs.recalling { self.load_reranker() } else { Ok(()) }
    }
}
