//! Keeps a mind's vectors, all from one embedder, and brings the mind up to date after a change or an upgrade.

use super::{Driver, Urge};
use crate::store::{Durability, Store, Unplaced};
use anyhow::{Result, ensure};
use habitus_core::cycle::Event;

/// Texts are embedded and committed this many at a time, so that a dream that is cut off loses little.
const AT_ONCE: usize = 512;
const BETWEEN_PAUSES: usize = 128;
const MUST_RELEARN: &str = "must_relearn";

/// Another process may have moved the mind to its own embedder.
pub(super) fn check_embedder(store: &Store, own: &str) -> Result<()> {
    let held = store.embedder()?;
    ensure!(held == own, "this mind's vectors are from {held}, and the configured embedder is {own}");
    Ok(())
}

impl Driver {
    /// Each text's vector. Those that are new are stored.
    pub(super) fn vectors(&mut self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let (own, mut all) = (self.models.embedder_name.clone(), Vec::new());
        for some in texts.chunks(AT_ONCE) {
            check_embedder(&self.store, &own)?;
            let stored =
                |text: &&str| Ok(self.store.find(text)?.map(|id| self.store.vector(id)).transpose()?.flatten());
            let stored: Vec<Option<Vec<f32>>> = some.iter().map(stored).collect::<Result<_>>()?;
            let missing = some.iter().zip(&stored).filter(|(_, vector)| vector.is_none());
            let (missing, mut fresh): (Vec<String>, _) =
                (missing.map(|(text, _)| (*text).to_owned()).collect(), Vec::new());
            if !missing.is_empty() {
                fresh = self.models.embed(&missing)?;
                self.submit(Durability::Logged, |store| {
                    check_embedder(store, &own)?;
                    missing
                        .iter()
                        .zip(&fresh)
                        .try_for_each(|(text, vector)| store.save_vector(store.keep(text)?, vector))
                        .map(|()| None)
                })?;
            }
            let mut fresh = fresh.into_iter();
            all.extend(stored.into_iter().filter_map(|vector| vector.or_else(|| fresh.next())));
        }
        Ok(all)
    }

    /// Whether the embedder could be had.
    fn embed_and_place(&mut self, all: &[Unplaced], event: Option<Event>) -> Result<bool> {
        let texts: Vec<String> = all.iter().map(|own| self.store.text(own.input)).collect::<Result<_>>()?;
        if let Err(error) = self.vectors(&texts.iter().map(String::as_str).collect::<Vec<_>>()) {
            self.warn(format!(
                "the examples cannot guide the model until `habitus dream` has embedded them: {error:#}"
            ));
            return Ok(false);
        }
        let now = self.clock.now();
        self.submit(Durability::Logged, |store| store.place(all, now).map(|()| event)).map(|_| true)
    }

    /// Puts new examples in spaces. Without the embedder they wait for a later dream.
    pub fn place_examples(&mut self) -> Result<usize> {
        let mut placed = 0;
        while let examples = self.store.unplaced(AT_ONCE)?
            && !examples.is_empty()
            && self.embed_and_place(&examples, Some(Event::Placed { examples: examples.len() }))?
        {
            placed += examples.len();
        }
        Ok(placed)
    }

    /// Does the same for the latest requests that went to the model without an embedding.
    pub(super) fn place_requests(&mut self, most: usize) -> Result<usize> {
        let (requests, through) = self.store.unplaced_requests(most)?;
        for (done, some) in requests.chunks(BETWEEN_PAUSES).enumerate() {
            if !self.embed_and_place(some, None)? {
                return Ok(done * BETWEEN_PAUSES);
            }
            self.give_way();
        }
        self.submit(Durability::Logged, |store| store.note_placed_through(through).map(|()| None))?;
        Ok(requests.len())
    }

    fn embed_kept_spaces(&mut self) -> Result<()> {
        for (space, members) in self.store.unembedded_spaces()? {
            self.vectors(&members.iter().map(String::as_str).collect::<Vec<_>>())?;
            self.submit(Durability::Logged, |store| store.refit_space(space).map(|()| None))?;
        }
        Ok(())
    }

    /// Once in a driver's life, so that two processes with different settings do not take turns.
    pub fn catch_up(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.has_caught_up, true) {
            return Ok(());
        }
        if let Err(error) = self.store.scrub() {
            self.warn(format!("{error:#}"));
        }
        let own = self.models.embedder_name.clone();
        if self.store.embedder()? != own {
            // Nothing is dropped for an embedder that does not load.
            if let Err(error) = self.models.embedder() {
                self.warn(format!("cannot change the embedder to {own}: {error:#}"));
                return Ok(());
            }
            self.submit(Durability::Synced, |store| {
                if store.embedder()? != own {
                    store.change_embedder(&own)?;
                }
                store.set(MUST_RELEARN, "yes").map(|()| None)
            })?;
        }
        if self.store.setting(MUST_RELEARN)?.is_some() {
            for context in self.store.taught_contexts()? {
                self.learn(context, &[])?;
            }
            self.refit_verified(None, Urge::Asked)?;
            self.refit_imitations(None, Urge::Asked)?;
            self.embed_kept_spaces()?;
            self.place_examples()?;
            self.embed_beliefs()?;
            self.submit(Durability::Logged, |store| store.unset(MUST_RELEARN).map(|()| None))?;
        }
        Ok(())
    }
}
