//! Dreams: work that nobody waits for, in seven phases.
//!
//! Each phase works outside any transaction and commits in small pieces, so a dream that is cut off loses nothing.

use super::clustering::Organizer;
use super::disputes::Arbiter;
use super::imitation::Imitator;
use super::life::Life;
use super::maintenance::Maintenance;
use super::spot_checks::SpotChecker;
use super::transfer::Transfer;
use super::tutor::Tutor;
use super::upgrade::Upgrade;
use crate::backend::Models;
use crate::background::Clients;
use crate::clock::Clock;
use crate::engine::Engine;
use crate::training::{Embeddings, Learned, RetrainTrigger, Trainer};
use anyhow::{Result, ensure};
use habitus_core::cycle::{Control, MindMode};
use habitus_method::Error;
use habitus_store::{AnswerSource, DreamRecord, Durability, Store, StoredMethod};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Instant;

/// One dream's budget of model calls, by what they are for.
const PROPOSALS_MAX: usize = 4;
const ADVICE_MAX: usize = 2;
/// How many requests a dream embeds at most.
const LIGHT_REQUESTS_MAX: usize = 256;
const DEEP_REQUESTS_MAX: usize = 2_000;

const PHASES: [&str; 7] = ["place", "organize", "learn", "prune", "recheck", "compile", "transfer"];

/// What a phase changed.
pub type Changes = Vec<(&'static str, usize)>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum DreamKind {
    /// Place what is new in spaces
    Light,
    /// Also organize, learn, prune, recheck and compile
    Deep,
    /// Try methods on other jobs
    Creative,
    /// All seven phases
    #[default]
    Whole,
}

impl DreamKind {
    pub fn name(self) -> &'static str {
        ["light", "deep", "creative", "whole"][self as usize]
    }

    fn phases(self) -> RangeInclusive<usize> {
        [0..=0, 0..=5, 6..=6, 0..=6][self as usize].clone()
    }
}

#[derive(Default)]
pub struct Dream {
    pub placed: usize,
    pub learned: Vec<Learned>,
    pub proposals: usize,
    pub advice: usize,
    pub spot_checks: usize,
    pub dissents: usize,
    pub phases: Vec<Value>,
}

#[derive(Clone, Copy)]
pub struct Dreamer<'a> {
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub clock: Clock,
    pub clients: &'a Clients,
    pub arbiter: Arbiter<'a>,
    pub embeddings: Embeddings<'a>,
    pub engine: Engine<'a>,
    pub imitator: Imitator<'a>,
    pub life: Life<'a>,
    pub maintenance: Maintenance<'a>,
    pub organizer: Organizer<'a>,
    pub spot_checker: SpotChecker<'a>,
    pub trainer: Trainer<'a>,
    pub transfer: Transfer<'a>,
    pub tutor: Tutor<'a>,
    pub upgrade: Upgrade<'a>,
}

impl Dreamer<'_> {
    /// A dream never starts the download of a language model.
    pub fn dream(&self, kind: DreamKind, spot_checks_max: usize) -> Result<Dream> {
        ensure!(!self.store.log().is_paused()?, Error::refused("the mind is paused").hint("`habitus mind resume`"));
        self.upgrade.catch_up()?;
        let mode = if kind == DreamKind::Light { MindMode::Consolidating } else { MindMode::Dreaming };
        let dream = self.engine.during(mode, || self.dream_on(kind, spot_checks_max))?;
        if matches!(kind, DreamKind::Deep | DreamKind::Whole) {
            self.life.reflect()?;
        }
        Ok(dream)
    }

    /// One that the owner asked for, which the audit log shows.
    pub fn dream_on_request(&self, kind: DreamKind, spot_checks_max: usize) -> Result<Dream> {
        let dream = self.dream(kind, spot_checks_max)?;
        self.life.operate(Control::Dream).map(|()| dream)
    }

    /// A light dream, if there is anything for it to do.
    pub fn consolidate(&self) -> Result<()> {
        let store = &self.store;
        let is_idle = store.placement().unplaced(1, u32::MAX)?.is_empty()
            && store.beliefs().unembedded_beliefs(1)?.is_empty()
            && store.placement().unplaced_requests(1)?.0.is_empty();
        if is_idle || self.models.embedder().is_err() { Ok(()) } else { self.dream(DreamKind::Light, 0).map(drop) }
    }

    fn save_dream(&self, record: &mut DreamRecord) -> Result<()> {
        self.engine
            .submit(Durability::Logged, |store| {
                record.id = store.dreams().save_dream(record)?;
                Ok(None)
            })
            .map(drop)
    }

    fn dream_on(&self, kind: DreamKind, spot_checks_max: usize) -> Result<Dream> {
        let (mut dream, at) = (Dream::default(), self.clock.now());
        let before = if kind == DreamKind::Light { Vec::new() } else { self.store.methods().methods(None)? };
        let mut record = DreamRecord { id: 0, kind: kind.name().to_owned(), at, is_finished: false, phases: json!([]) };
        for phase in kind.phases() {
            self.save_dream(&mut record)?;
            self.clients.give_way();
            if self.store.log().is_paused()? || self.clients.is_stopping() {
                return Ok(dream);
            }
            let started = Instant::now();
            let changes = match phase {
                0 => self.place_news(kind, &mut dream)?,
                1 => self.organizer.organize()?,
                2 => self.give_birth(kind, &before, &mut dream, spot_checks_max)?,
                3 => self.maintenance.prune()?,
                4 => self.maintenance.recheck(&before)?,
                5 => self.maintenance.compile_earned(&before)?,
                _ => self.transfer.transfer(&mut dream.learned)?,
            };
            let changes: Map<_, _> = changes.into_iter().map(|(name, count)| (name.to_owned(), count.into())).collect();
            let millis = started.elapsed().as_millis() as u64;
            dream.phases.push(json!({"phase": phase, "name": PHASES[phase], "changes": changes, "millis": millis}));
            record.phases = json!(dream.phases);
        }
        record.is_finished = true;
        self.save_dream(&mut record).map(|()| dream)
    }

    fn place_news(&self, kind: DreamKind, dream: &mut Dream) -> Result<Changes> {
        self.embeddings.embed_beliefs()?;
        dream.placed = self.embeddings.place_examples()?;
        let requests = self.embeddings.place_requests(if kind == DreamKind::Light {
            LIGHT_REQUESTS_MAX
        } else {
            DEEP_REQUESTS_MAX
        })?;
        Ok(vec![("examples_placed", dream.placed), ("requests_placed", requests)])
    }

    fn give_birth(
        &self,
        kind: DreamKind,
        before: &[StoredMethod],
        dream: &mut Dream,
        spot_checks_max: usize,
    ) -> Result<Changes> {
        let trigger = if kind == DreamKind::Whole { RetrainTrigger::Asked } else { RetrainTrigger::Routine };
        for context in self.store.contexts().taught_contexts()? {
            let learned = self.trainer.learn_what_is_new(context)?;
            dream.learned.push(self.trainer.fit_after(learned, trigger)?);
        }
        self.trainer.refit_all(None, AnswerSource::Verified, trigger)?;
        if self.models.is_at_hand() {
            dream.proposals = self.tutor.ask_for_code(&mut dream.learned, PROPOSALS_MAX)?;
            dream.advice = self.tutor.ask_for_advice(&dream.learned, ADVICE_MAX)?;
            while !self.clients.are_waiting() && self.arbiter.settle_one()? {}
            while dream.spot_checks < spot_checks_max
                && let Some(agreed) = self.spot_checker.spot_check()?
            {
                dream.spot_checks += 1;
                dream.dissents += usize::from(!agreed);
            }
        }
        dream.learned.extend(self.imitator.imitate(trigger)?);
        let is_new = |own: &&StoredMethod| before.iter().all(|old| old.listed.id != own.listed.id);
        let born = self.store.methods().methods(None)?.iter().filter(is_new).count();
        let changed: usize = dream.learned.iter().map(|learned| learned.changed.len()).sum();
        Ok(vec![
            ("methods_born", born),
            ("methods_revised", changed.saturating_sub(born)),
            ("proposals", dream.proposals),
            ("advice", dream.advice),
            ("spot_checks", dream.spot_checks),
            ("dissents", dream.dissents),
        ])
    }
}
