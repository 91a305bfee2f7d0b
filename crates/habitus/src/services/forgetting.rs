//! Erases facts and requests for good, or shows what that would take.

use super::actions::remove_note;
use super::exchange::Delivered;
use super::memory::{By, Memory, checked};
use crate::backend::Models;
use crate::background::Warnings;
use crate::engine::{Caches, Engine};
use crate::training::{Embeddings, RetrainTrigger, Trainer};
use anyhow::{Result, bail, ensure};
use habitus_cognition::memory::mention::whole_words;
use habitus_core::cycle::{Event, Forgetting};
use habitus_method::{BeliefId, Error, RequestId};
use habitus_store::{Durability, Erased, Store, Target};
use habitus_text::display::{counted, excerpt};
use std::sync::Arc;

/// What the owner has named.
pub enum Unwanted {
    Fact(i64),
    /// Those of them that are still there.
    Facts(Vec<BeliefId>),
    /// A fact's words, or words that facts and requests have.
    Words(String),
    Request(RequestId),
    User(String),
}

/// What becomes of the taught rows that an erasure reaches.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TaughtRows {
    Erase,
    Keep,
}

/// How far the owner has agreed to what was not named exactly.
#[derive(Clone, Copy, Default)]
pub struct Consent {
    /// To all that has the words.
    pub all: bool,
    pub taught: Option<TaughtRows>,
    /// To all that it showed.
    pub has_seen_a_preview: bool,
}

/// Why nothing was erased.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hesitation {
    /// A preview was asked for.
    Preview,
    /// The words fit more than one fact.
    Several,
    Taught,
}

/// What was erased, or with a hesitation what would be.
pub struct Erasure {
    pub erased: Erased,
    pub hesitation: Option<Hesitation>,
}

impl Erasure {
    /// Why it needs the owner's word, if it does.
    pub fn doubt(&self) -> Option<String> {
        let Erased { beliefs, requests, taught, .. } = &self.erased;
        Some(match self.hesitation? {
            Hesitation::Preview => return None,
            Hesitation::Several if beliefs.is_empty() => {
                format!(
                    "{} and {} have these words",
                    counted(requests.len(), "request"),
                    counted(taught.len(), "taught row")
                )
            }
            Hesitation::Several => {
                let ids: Vec<String> = beliefs.iter().take(20).map(ToString::to_string).collect();
                format!("{} facts have these words ({})", beliefs.len(), ids.join(", "))
            }
            Hesitation::Taught => {
                let rows = taught.iter().take(5).map(|row| format!("{} “{}”", row.source, excerpt(&row.text)));
                format!(
                    "{} would go with it, such as {}",
                    counted(taught.len(), "taught row"),
                    Vec::from_iter(rows).join(", ")
                )
            }
        })
    }
}

#[derive(Clone, Copy)]
pub struct Eraser<'a> {
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub warnings: &'a Warnings,
    pub path: &'a std::path::Path,
    pub caches: &'a Caches,
    pub embeddings: Embeddings<'a>,
    pub engine: Engine<'a>,
    pub memory: Memory<'a>,
    pub trainer: Trainer<'a>,
}

impl Eraser<'_> {
    /// With whether there is no doubt about what is meant.
    fn target(&self, unwanted: &Unwanted, all: bool) -> Result<(Target, bool)> {
        let nothing = Target::default();
        Ok(match unwanted {
            Unwanted::Fact(id) => {
                let missing = || Error::not_found(format!("fact {id}")).hint("`habitus recall` shows each fact's id");
                (Target { beliefs: vec![self.store.records().get(*id)?.ok_or_else(missing)?], ..nothing }, true)
            }
            Unwanted::Facts(ids) => {
                let beliefs = ids.iter().filter_map(|id| self.store.records().get(id.0).transpose());
                (Target { beliefs: beliefs.collect::<Result<_>>()?, ..nothing }, true)
            }
            Unwanted::Words(words) => {
                let words = checked(words, "what is to be forgotten")?;
                ensure!(!whole_words(words).is_empty(), Error::refused("what is to be forgotten has no words"));
                let (beliefs, is_exact) = self.store.erasure().beliefs_saying(words)?;
                let is_sure = is_exact || beliefs.len() == 1;
                (Target { words: (all || beliefs.is_empty()).then(|| words.to_owned()), beliefs, ..nothing }, is_sure)
            }
            Unwanted::Request(id) => (Target { request: Some(*id), ..nothing }, true),
            Unwanted::User(user) => (Target { user: Some(checked(user, "a user")?.to_owned()), ..nothing }, true),
        })
    }

    fn nothing_has(&self, words: &str) -> Result<Error> {
        let missing =
            Error::not_found("fact with all of these words, and no request or example with them in this order");
        let Some((nearest, _)) = self.memory.recall_beliefs(words, By::Both, 1)?.pop() else { return Ok(missing) };
        Ok(missing.hint(format!("the nearest is {}: {}", nearest.id, excerpt(&self.store.texts().text(nearest.text)?))))
    }

    /// The owner has said yes to forgetting these facts. Taught rows were not shown, so they stay.
    pub fn forget_as_told(&self, facts: Vec<BeliefId>, answer: Delivered) -> Delivered {
        let consent = Consent { taught: Some(TaughtRows::Keep), ..Consent::default() };
        let text = match self.forget(&Unwanted::Facts(facts), consent, false).map(|erasure| erasure.erased.kept) {
            Ok(kept) if kept.is_empty() => answer.text,
            Ok(kept) => format!(
                "Forgotten, but it still stands in {}. `habitus forget --all` shows and erases those.",
                counted(kept.len(), "other text")
            ),
            Err(error) => format!("It may not be forgotten: {error:#}"),
        };
        Delivered { text, ..answer }
    }

    /// When this returns with no hesitation, the words are gone from the mind's files.
    pub fn forget(&self, unwanted: &Unwanted, consent: Consent, is_a_preview: bool) -> Result<Erasure> {
        let (mut target, is_sure) = self.target(unwanted, consent.all)?;
        target.keeps_taught = consent.taught == Some(TaughtRows::Keep);
        // A word that the embedder has to spell in pieces is no common one.
        let embedder = self.models.embedder().ok();
        let pieces = |word: &str| embedder.as_ref().and_then(|embedder| embedder.token_count(word).ok());
        let (one_piece, mut erased, mut hesitation) = (pieces("a"), Erased::default(), None);
        // A preview is the erasure itself, undone, so it cannot differ from it.
        let submitted = self.engine.submit(Durability::Synced, |store| {
            erased = store.erasure().erase(&target, &|word| one_piece.is_none() || pieces(word) > one_piece)?;
            let hesitations = [
                (is_a_preview || target.words.is_some() && erased.is_empty(), Hesitation::Preview),
                (!is_sure && !consent.all && !consent.has_seen_a_preview, Hesitation::Several),
                (
                    !erased.taught.is_empty() && consent.taught.is_none() && !consent.has_seen_a_preview,
                    Hesitation::Taught,
                ),
            ];
            hesitation = hesitations.into_iter().find(|(is_so, _)| *is_so).map(|(_, own)| own);
            ensure!(hesitation.is_none(), "it is undone");
            Ok(Some(Event::Forgotten(Forgetting {
                beliefs: erased.beliefs.clone(),
                contested: erased.contested.clone(),
                erased: erased.requests.len(),
            })))
        });
        if hesitation.is_some() {
            if let Some(words) = target.words.as_ref().filter(|_| erased.is_empty()) {
                match erased.kept.first() {
                    None => bail!(self.nothing_has(words)?),
                    Some(text) => {
                        bail!(Error::refused(format!("only what stays has these words, such as “{}”", excerpt(text))))
                    }
                }
            }
            return Ok(Erasure { erased, hesitation });
        }
        submitted?;
        self.caches.clear();
        self.store.drop_caches();
        erased.actions.iter().try_for_each(|action| remove_note(self.path, *action))?;
        self.store.erasure().scrub()?;
        for aside in habitus_store::replaced(self.path) {
            self.warnings.add(format!("{}, which a restore set aside, is left as it was", aside.display()));
        }
        for context in &erased.contexts {
            self.trainer.learn_all(*context, RetrainTrigger::Now)?;
        }
        self.embeddings.place_examples()?;
        Ok(Erasure { erased, hesitation: None })
    }
}
