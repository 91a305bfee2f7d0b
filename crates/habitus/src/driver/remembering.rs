//! Remembering, recalling and forgetting.

use super::embedding::check_embedder;
use super::{Driver, Refused, Urge};
use crate::store::{Durability, Erased};
use anyhow::{Result, bail, ensure};
use habitus_cognition::memory::belief::{Belief, Moment};
use habitus_cognition::memory::message::to_remember;
use habitus_cognition::memory::ranking::Likeness;
use habitus_core::cycle::{Effect, Event, Forgetting, Noted, OWNER, Statement};

pub const STATEMENT_BYTES_MAX: usize = 2_000;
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
    ensure!(!text.trim().is_empty(), Refused(format!("{what} cannot be empty")));
    ensure!(text.len() <= most, Refused(format!("{what} may have at most {most} bytes, and this has {}", text.len())));
    Ok(text.trim())
}

impl Driver {
    /// Each is on the disk when this returns. If any is refused, none is stored.
    pub fn remember(&mut self, tellings: &[Telling]) -> Result<Vec<Noted>> {
        for telling in tellings {
            checked(&telling.text, "a fact")?;
            telling.source.as_ref().map(|source| checked(source, "a source")).transpose()?;
        }
        let mut noted = Vec::new();
        for some in tellings.chunks(AT_ONCE) {
            let effects = self.submit(Durability::Synced, |store| {
                let statement = |Telling { text, when, source, file }: &Telling| {
                    anyhow::Ok(Statement {
                        text: store.keep(to_remember(text).unwrap_or(text.trim()))?,
                        source: store.keep(source.as_deref().or(file.as_deref()).unwrap_or(OWNER).trim())?,
                        is_owners: source.as_ref().is_none_or(|source| source.trim().eq_ignore_ascii_case(OWNER)),
                        is_from_a_file: file.is_some(),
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

    /// Without the embedder, beliefs are found by their words until a later try.
    pub fn embed_beliefs(&mut self) -> Result<()> {
        self.catch_up()?;
        let own = self.models.embedder_name.clone();
        while let (ids, texts) = self.store.unembedded_beliefs(AT_ONCE)?.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()
            && !ids.is_empty()
        {
            let vectors = match check_embedder(&self.store, &own).and_then(|()| self.models.embed_statements(&texts)) {
                Ok(vectors) => vectors,
                Err(error) => {
                    self.warn(format!("facts are recalled by their words alone: {error:#}"));
                    break;
                }
            };
            self.submit(Durability::Logged, |store| {
                check_embedder(store, &own)?;
                ids.iter()
                    .zip(&vectors)
                    .try_for_each(|(id, vector)| store.save_belief_vector(*id, vector))
                    .map(|()| None)
            })?;
        }
        Ok(())
    }

    /// Leaves no trace of the text.
    pub fn recall_beliefs(&mut self, text: &str, by: By, most: usize) -> Result<Vec<(Belief, Likeness)>> {
        ensure!(!text.trim().is_empty(), Refused("there is nothing to recall by".to_owned()));
        ensure!(
            text.len() <= QUERY_BYTES_MAX,
            Refused(format!("the text to recall by may have at most {QUERY_BYTES_MAX} bytes"))
        );
        let mut vector = None;
        if by != By::Words && self.store.has_beliefs()? {
            self.embed_beliefs()?;
            match check_embedder(&self.store, &self.models.embedder_name)
                .and_then(|()| self.models.embed(&[text.to_owned()]))
            {
                Ok(mut vectors) => vector = vectors.pop(),
                Err(error) if by == By::Vectors => return Err(error),
                Err(error) => self.warn(format!("facts are recalled by their words alone: {error:#}")),
            }
        }
        let mut found = self.store.likest((by != By::Vectors).then_some(text), vector.as_deref(), most, |_| true)?;
        found.retain(|(_, likeness)| likeness.score() >= SCORE_MIN);
        Ok(found)
    }

    /// The beliefs that an id or a text names, and whether there is no doubt about which.
    pub fn beliefs_named(&mut self, name: &str) -> Result<(Vec<Belief>, bool)> {
        let name = checked(name, "what is to be forgotten")?;
        if let Ok(id) = name.parse() {
            let belief = self.store.get(id)?;
            return belief.map(|belief| (vec![belief], true)).ok_or_else(|| {
                Refused(format!("there is no fact {id}\nhint: `habitus recall` shows each fact's id")).into()
            });
        }
        let (found, is_exact) = self.store.beliefs_saying(name)?;
        if found.is_empty() {
            let nearest = self.recall_beliefs(name, By::Both, 1)?.pop();
            let hint = nearest.map(|(belief, _)| {
                self.store
                    .text(belief.text)
                    .map(|text| format!("\nhint: the nearest is {}: {}", belief.id, crate::report::excerpt(&text)))
            });
            bail!(Refused(format!(
                "there is no fact with all of these words{}",
                hint.transpose()?.unwrap_or_default()
            )));
        }
        Ok((found, is_exact))
    }

    /// When this returns, the words are gone from the mind's files.
    pub fn forget(&mut self, beliefs: &[Belief]) -> Result<Erased> {
        // A word that the embedder has to spell in pieces is no common one.
        let embedder = self.models.embedder().ok();
        let pieces = |word: &str| embedder.as_ref().and_then(|embedder| embedder.token_count(word).ok());
        let one_piece = pieces("a");
        let mut erased = Erased::default();
        self.submit(Durability::Synced, |store| {
            erased = store.erase(beliefs, &|word| one_piece.is_none() || pieces(word) > one_piece)?;
            let pending = store.load_state()?;
            let requests = erased.requests.iter().copied().filter(|request| pending.waits_for(*request)).collect();
            Ok(Some(Event::Forgotten(Forgetting {
                beliefs: erased.beliefs.clone(),
                contested: erased.contested.clone(),
                requests,
            })))
        })?;
        self.refresh()?;
        erased.actions.iter().try_for_each(|action| self.remove_note(*action))?;
        self.store.scrub()?;
        for aside in crate::store::replaced(&self.path) {
            self.warn(format!("{}, which a restore set aside, is left as it was", aside.display()));
        }
        for context in &erased.contexts {
            self.learn_all(*context, Urge::Now)?;
        }
        self.place_examples()?;
        Ok(erased)
    }
}
