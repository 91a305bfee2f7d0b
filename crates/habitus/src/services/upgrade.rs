//! Brings a mind up to date after an upgrade, or a change of its embedder.

use crate::background::Warnings;
use crate::engine::Engine;
use crate::training::{Embeddings, RetrainTrigger, Trainer};
use anyhow::Result;
use habitus_store::{AnswerSource, Durability, Store};
use std::cell::Cell;

const MUST_RELEARN: &str = "must_relearn";

#[derive(Clone, Copy)]
pub struct Upgrade<'a> {
    pub store: &'a Store,
    pub warnings: &'a Warnings,
    pub has_caught_up: &'a Cell<bool>,
    pub embeddings: Embeddings<'a>,
    pub engine: Engine<'a>,
    pub trainer: Trainer<'a>,
}

impl Upgrade<'_> {
    /// A migration leaves methods to be trained again, and nothing should be read before they are.
    pub fn finish_migration(&self) -> Result<()> {
        if self.store.settings().setting(MUST_RELEARN)?.is_some() { self.catch_up() } else { Ok(()) }
    }

    /// Once in the life of these services, so that two processes with different settings do not take turns.
    pub fn catch_up(&self) -> Result<()> {
        if self.has_caught_up.replace(true) {
            return Ok(());
        }
        if let Err(error) = self.store.erasure().scrub() {
            self.warnings.add(format!("{error:#}"));
        }
        if !self.embeddings.follow_embedder(|store| store.settings().set(MUST_RELEARN, "yes"))? {
            return Ok(());
        }
        if self.store.settings().setting(MUST_RELEARN)?.is_some() {
            for context in self.store.contexts().taught_contexts()? {
                self.trainer.learn(context, &[])?;
                for imitated in self.store.replies().imitations(context)? {
                    if !self.store.methods().methods_of(context, Some(&imitated.model))?.is_empty() {
                        self.trainer.search_imitations(&imitated)?;
                    }
                }
            }
            self.trainer.refit_all(None, AnswerSource::Verified, RetrainTrigger::Asked)?;
            self.trainer.refit_all(None, AnswerSource::Models, RetrainTrigger::Asked)?;
            self.embeddings.embed_kept_spaces()?;
            self.embeddings.place_examples()?;
            self.embeddings.embed_beliefs()?;
            self.engine.submit(Durability::Logged, |store| store.settings().unset(MUST_RELEARN).map(|()| None))?;
        }
        Ok(())
    }
}
