//! Keeps a mind's vectors, all from one embedder, and places what has been embedded.

use super::linking;
use crate::backend::Models;
use crate::background::{Clients, Warnings};
use crate::clock::Clock;
use crate::engine::Engine;
use anyhow::{Result, ensure};
use habitus_cognition::memory::belief::Kind;
use habitus_cognition::spaces::gist;
use habitus_core::cycle::Event;
use habitus_method::WordVectors;
use habitus_method::stats::dot;
use habitus_models::Embedder;
use habitus_store::{Durability, Store, Unplaced};
use std::sync::Arc;

/// Texts are embedded and committed this many at a time, so that a dream that is cut off loses little.
const AT_ONCE: usize = 512;
const BETWEEN_YIELDS: usize = 64;
/// A longer text may take several milliseconds to embed.
const LONG_BYTES: u32 = 360;
const BELIEFS_AT_ONCE: usize = 200;
const BETWEEN_PAUSES: usize = 128;
/// A stored vector may be that of a text within its own, so several are tried.
const SAMPLES: u32 = 16;
/// Older releases computed with floats, and the embedder now does with bytes.
const SAME_VECTOR: f64 = 0.995;

fn check_name(store: &Store, models: &Models) -> Result<()> {
    let (held, own) = (store.vectors().embedder_name()?, &models.embedder_name);
    ensure!(held == *own, "this mind's vectors are from {held}, and the configured embedder is {own}");
    Ok(())
}

/// Another process may have moved the mind to its own embedder, or to another revision. This loads the embedder.
pub fn check_embedder(store: &Store, models: &Models) -> Result<()> {
    check_name(store, models)?;
    let embedder = models.embedder()?;
    ensure!(
        store.vectors().fingerprint()?.is_none_or(|held| held == embedder.fingerprint()),
        "this mind's vectors are from another revision of {}; a restart embeds them again",
        models.embedder_name
    );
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
    /// Whether the embedder gives the vectors that are stored, for a mind that has not recorded its revision.
    fn reproduces_vectors(&self) -> Result<bool> {
        let samples = self.store.vectors().latest(SAMPLES)?;
        for (text, stored) in &samples {
            // Those releases read all of a long request.
            let fresh = self.models.embed_statements(&[gist(text)])?.concat();
            if fresh.len() == stored.len() && dot(&fresh, stored) >= SAME_VECTOR {
                return Ok(true);
            }
        }
        Ok(samples.is_empty())
    }

    fn record_fingerprint(&self, fingerprint: &str) -> Result<()> {
        let record = |store: &Store| {
            if check_name(store, self.models).is_ok() && store.vectors().fingerprint()?.is_none() {
                store.vectors().set_fingerprint(fingerprint)?;
            }
            Ok(None)
        };
        self.engine.submit(Durability::Logged, record).map(drop)
    }

    /// The configured embedder, if the mind's vectors are another's or another revision's. Nothing is loaded where
    /// the fingerprints settle it.
    fn successor(&self) -> Result<Option<Arc<Embedder>>> {
        let (name, held) = (&self.models.embedder_name, self.store.vectors().fingerprint()?);
        if check_name(self.store, self.models).is_err() {
            return self.models.embedder().map(Some);
        }
        match (&held, Embedder::known_fingerprint(name)) {
            (Some(held), Some(known)) if *held == known => return Ok(None),
            (None, Some(known)) if !self.store.vectors().has_vectors()? || !Embedder::is_at_hand(name) => {
                return self.record_fingerprint(&known).map(|()| None);
            }
            _ => {}
        }
        // Whatever needs the embedder will say that it is missing.
        let Ok(embedder) = self.models.embedder() else { return Ok(None) };
        match held {
            Some(held) => Ok((held != embedder.fingerprint()).then_some(embedder)),
            None if self.reproduces_vectors()? => self.record_fingerprint(embedder.fingerprint()).map(|()| None),
            None => Ok(Some(embedder)),
        }
    }

    /// Drops the vectors if the embedder has changed, and runs `then` in the same transaction.
    /// Says whether the mind is now with the configured embedder.
    pub fn follow_embedder(&self, then: impl FnOnce(&Store) -> Result<()>) -> Result<bool> {
        let name = &self.models.embedder_name;
        let embedder = match self.successor() {
            Ok(Some(embedder)) => embedder,
            Ok(None) => return Ok(true),
            // Nothing is dropped for an embedder that does not load.
            Err(error) => {
                let has_the_name = check_name(self.store, self.models).is_ok();
                let task = if has_the_name { "check the revision of" } else { "change the embedder to" };
                self.warnings.add(format!("cannot {task} {name}: {error:#}"));
                return Ok(has_the_name);
            }
        };
        let fingerprint = embedder.fingerprint();
        self.engine.submit(Durability::Synced, |store| {
            if check_name(store, self.models).is_err() {
                store.vectors().change_embedder(name)?;
            } else if store.vectors().fingerprint()?.is_none_or(|held| held != fingerprint) {
                // What was fitted to the old vectors is known by this name, so it must differ.
                store.vectors().change_embedder(&format!("{name}@{fingerprint}"))?;
            }
            store.vectors().set_fingerprint(fingerprint)?;
            then(store).map(|()| None)
        })?;
        Ok(true)
    }

    /// Each text's vector. Those that are new are stored.
    pub fn vectors(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let mut all = Vec::new();
        for some in texts.chunks(AT_ONCE) {
            check_name(self.store, self.models)?;
            let stored = |text: &&str| {
                Ok(self.store.texts().find(text)?.map(|id| self.store.vectors().vector(id)).transpose()?.flatten())
            };
            let stored: Vec<Option<Vec<f32>>> = some.iter().map(stored).collect::<Result<_>>()?;
            let missing = some.iter().zip(&stored).filter(|(_, vector)| vector.is_none());
            let (missing, mut fresh): (Vec<String>, _) =
                (missing.map(|(text, _)| (*text).to_owned()).collect(), Vec::new());
            if !missing.is_empty() {
                fresh = self.yielding(&missing, |few| self.models.embed(few))?;
                self.engine.submit(Durability::Logged, |store| {
                    check_embedder(store, self.models)?;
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

    /// The vectors of each text's tokens. They are not stored.
    pub fn word_vectors(&self, texts: &[&str]) -> Result<Vec<WordVectors>> {
        check_embedder(self.store, self.models)?;
        self.yielding(texts, |few| self.models.embed_words(few))
    }

    /// Embedding takes every core, so it stops soon when a burst of requests begins.
    fn yielding<T, V>(&self, texts: &[T], embed: impl Fn(&[T]) -> Result<Vec<V>>) -> Result<Vec<V>> {
        let mut all = Vec::new();
        for few in texts.chunks(BETWEEN_YIELDS) {
            self.clients.sit_out_a_burst();
            all.extend(embed(few)?);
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
        self.place_all_but_long_ones(usize::MAX)
    }

    /// For one who waits: after the first `count` examples, the long ones are left to a dream.
    pub fn place_all_but_long_ones(&self, count: usize) -> Result<usize> {
        let mut placed = 0;
        while let (most, bytes) = if placed < count { (count - placed, u32::MAX) } else { (AT_ONCE, LONG_BYTES) }
            && let examples = self.store.placement().unplaced(most.min(AT_ONCE), bytes)?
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

    /// Links the facts among them too. Without the embedder, beliefs are found by their words until a later try.
    pub fn embed_beliefs(&self) -> Result<()> {
        while let waiting = self.store.beliefs().unembedded_beliefs(BELIEFS_AT_ONCE)?
            && !waiting.is_empty()
        {
            let texts = Vec::from_iter(waiting.iter().map(|own| own.text.clone()));
            let vectors =
                match check_embedder(self.store, self.models).and_then(|()| self.models.embed_statements(&texts)) {
                    Ok(vectors) => vectors,
                    Err(error) => {
                        self.warnings.add(format!("facts are recalled by their words alone: {error:#}"));
                        break;
                    }
                };
            self.engine.submit(Durability::Logged, |store| {
                check_embedder(store, self.models)?;
                waiting
                    .iter()
                    .zip(&vectors)
                    .try_for_each(|(own, vector)| store.beliefs().save_belief_vector(own, vector))
                    .map(|()| None)
            })?;
            let facts = waiting.iter().filter(|own| own.belief.kind == Kind::Fact);
            let links = linking::links(self.store, self.models, &facts.collect::<Vec<_>>())?;
            if !links.is_empty() {
                self.engine.submit(Durability::Logged, |store| {
                    links.iter().try_for_each(|link| store.links().add(*link)).map(|()| None)
                })?;
            }
        }
        Ok(())
    }
}
