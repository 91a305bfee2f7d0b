//! Keeps a mind's vectors, all from one embedder, and places what has been embedded.

use crate::backend::Models;
use crate::background::{Clients, Warnings};
use crate::clock::Clock;
use crate::engine::Engine;
use anyhow::{Result, ensure};
use habitus_core::cycle::Event;
use habitus_store::{Durability, Store, Unplaced};
use std::sync::Arc;

/// Texts are embedded and committed this many at a time, so that a dream that is cut off loses little.
const AT_ONCE: usize = 512;
const BELIEFS_AT_ONCE: usize = 200;
const BETWEEN_PAUSES: usize = 128;

/// Another process may have moved the mind to its own embedder.
pub fn check_embedder(store: &Store, own: &str) -> Result<()> {
    let held = store.vectors().embedder()?;
    ensure!(held == own, "this mind's vectors are from {held}, and the configured embedder is {own}");
    Ok(())
}

#[derive(Clone, Copy)]
pub struct Embeddings<'a> {
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub clock: Clock,
    pub warnings: &'a Warnings,
    pub clients: &'a Clients,
    pub engine: Engine<'a>,
}

impl Embeddings<'_> {
    /// Each text's vector. Those that are new are stored.
    pub fn vectors(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let (own, mut all) = (self.models.embedder_name.clone(), Vec::new());
        for some in texts.chunks(AT_ONCE) {
            check_embedder(self.store, &own)?;
            let stored = |text: &&str| {
                Ok(self.store.texts().find(text)?.map(|id| self.store.vectors().vector(id)).transpose()?.flatten())
            };
            let stored: Vec<Option<Vec<f32>>> = some.iter().map(stored).collect::<Result<_>>()?;
            let missing = some.iter().zip(&stored).filter(|(_, vector)| vector.is_none());
            let (missing, mut fresh): (Vec<String>, _) =
                (missing.map(|(text, _)| (*text).to_owned()).collect(), Vec::new());
            if !missing.is_empty() {
                fresh = self.models.embed(&missing)?;
                self.engine.submit(Durability::Logged, |store| {
                    check_embedder(store, &own)?;
                    missing
                        .iter()
                        .zip(&fresh)
                        .try_for_each(|(text, vector)| store.vectors().save_vector(store.texts().keep(text)?, vector))
                        .map(|()| None)
                })?;
            }
            let mut fresh = fresh.into_iter();
            all.extend(stored.into_iter().filter_map(|vector| vector.or_else(|| fresh.next())));
        }
        Ok(all)
    }

    /// Whether the embedder could be had.
    fn embed_and_place(&self, all: &[Unplaced], event: Option<Event>) -> Result<bool> {
        let texts: Vec<String> = all.iter().map(|own| self.store.texts().text(own.input)).collect::<Result<_>>()?;
        if let Err(error) = self.vectors(&texts.iter().map(String::as_str).collect::<Vec<_>>()) {
            self.warnings
                .add(format!("the examples cannot guide the model until `habitus dream` has embedded them: {error:#}"));
            return Ok(false);
        }
        let now = self.clock.now();
        self.engine.submit(Durability::Logged, |store| store.placement().place(all, now).map(|()| event)).map(|_| true)
    }

    /// Puts new examples in spaces. Without the embedder they wait for a later dream.
    pub fn place_examples(&self) -> Result<usize> {
        let mut placed = 0;
        while let examples = self.store.placement().unplaced(AT_ONCE)?
            && !examples.is_empty()
            && self.embed_and_place(&examples, Some(Event::Placed { examples: examples.len() }))?
        {
            placed += examples.len();
        }
        Ok(placed)
    }

    /// Does the same for the latest requests that went to the model without an embedding.
    pub fn place_requests(&self, most: usize) -> Result<usize> {
        let (requests, through) = self.store.placement().unplaced_requests(most)?;
        for (done, some) in requests.chunks(BETWEEN_PAUSES).enumerate() {
            if !self.embed_and_place(some, None)? {
                return Ok(done * BETWEEN_PAUSES);
            }
            self.clients.give_way();
        }
        self.engine
            .submit(Durability::Logged, |store| store.placement().note_placed_through(through).map(|()| None))?;
        Ok(requests.len())
    }

    pub fn embed_kept_spaces(&self) -> Result<()> {
        for (space, members) in self.store.spaces().unembedded_spaces()? {
            self.vectors(&members.iter().map(String::as_str).collect::<Vec<_>>())?;
            self.engine.submit(Durability::Logged, |store| store.spaces().refit_space(space).map(|()| None))?;
        }
        Ok(())
    }

    /// Without the embedder, beliefs are found by their words until a later try.
    pub fn embed_beliefs(&self) -> Result<()> {
        let own = self.models.embedder_name.clone();
        while let (ids, texts) =
            self.store.beliefs().unembedded_beliefs(BELIEFS_AT_ONCE)?.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()
            && !ids.is_empty()
        {
            let vectors = match check_embedder(self.store, &own).and_then(|()| self.models.embed_statements(&texts)) {
                Ok(vectors) => vectors,
                Err(error) => {
                    self.warnings.add(format!("facts are recalled by their words alone: {error:#}"));
                    break;
                }
            };
            self.engine.submit(Durability::Logged, |store| {
                check_embedder(store, &own)?;
                ids.iter()
                    .zip(&vectors)
                    .try_for_each(|(id, vector)| store.beliefs().save_belief_vector(*id, vector))
                    .map(|()| None)
            })?;
        }
        Ok(())
    }
}
