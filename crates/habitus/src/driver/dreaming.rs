//! Dreams: work that nobody waits for, in seven phases.
//!
//! Each phase works outside any transaction and commits in small pieces, so a dream that is cut off loses nothing.

use super::{Driver, Learned, Urge};
use crate::store::{DreamRecord, Durability, StoredMethod};
use anyhow::{Result, ensure};
use habitus_core::cycle::MindMode;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// One dream's budget of model calls, by what they are for.
const PROPOSALS_MAX: usize = 4;
const ADVICE_MAX: usize = 2;
/// How many requests a dream embeds at most.
const LIGHT_REQUESTS_MAX: usize = 256;
const DEEP_REQUESTS_MAX: usize = 2_000;
/// A server that is never quiet must still get to dream.
const PATIENCE: Duration = Duration::from_secs(3);

const PHASES: [&str; 7] = ["place", "organize", "learn", "prune", "recheck", "compile", "transfer"];

/// What a phase changed.
pub(super) type Changes = Vec<(&'static str, usize)>;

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

impl Driver {
    /// A dream never starts the download of a language model.
    pub fn dream(&mut self, kind: DreamKind, spot_checks_max: usize) -> Result<Dream> {
        ensure!(!self.store.is_paused()?, "the mind is paused\nhint: `habitus mind resume`");
        self.catch_up()?;
        let mode = if kind == DreamKind::Light { MindMode::Consolidating } else { MindMode::Dreaming };
        let dream = self.during(mode, |driver| driver.dream_on(kind, spot_checks_max))?;
        if matches!(kind, DreamKind::Deep | DreamKind::Whole) {
            self.reflect()?;
        }
        Ok(dream)
    }

    /// A light dream, if there is anything for it to do.
    pub fn consolidate(&mut self) -> Result<()> {
        let store = &self.store;
        let is_idle = store.unplaced(1)?.is_empty()
            && store.unembedded_beliefs(1)?.is_empty()
            && store.unplaced_requests(1)?.0.is_empty();
        if is_idle || self.models.embedder().is_err() { Ok(()) } else { self.dream(DreamKind::Light, 0).map(drop) }
    }

    /// Waits a little while a client needs the processor.
    pub(super) fn give_way(&self) {
        let started = Instant::now();
        while (self.is_needed)() && started.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn save_dream(&mut self, record: &mut DreamRecord) -> Result<()> {
        self.submit(Durability::Logged, |store| {
            record.id = store.save_dream(record)?;
            Ok(None)
        })
        .map(drop)
    }

    fn dream_on(&mut self, kind: DreamKind, spot_checks_max: usize) -> Result<Dream> {
        let (mut dream, at) = (Dream::default(), self.clock.now());
        let before = if kind == DreamKind::Light { Vec::new() } else { self.store.methods(None)? };
        let mut record = DreamRecord { id: 0, kind: kind.name().to_owned(), at, is_finished: false, phases: json!([]) };
        for phase in kind.phases() {
            self.save_dream(&mut record)?;
            self.give_way();
            if self.store.is_paused()? {
                return Ok(dream);
            }
            let started = Instant::now();
            let changes = match phase {
                0 => self.place_news(kind, &mut dream)?,
                1 => self.organize()?,
                2 => self.give_birth(kind, &before, &mut dream, spot_checks_max)?,
                3 => self.prune()?,
                4 => self.recheck(&before)?,
                5 => self.compile_earned(&before)?,
                _ => self.transfer(&mut dream.learned)?,
            };
            let changes: Map<_, _> = changes.into_iter().map(|(name, count)| (name.to_owned(), count.into())).collect();
            let millis = started.elapsed().as_millis() as u64;
            dream.phases.push(json!({"phase": phase, "name": PHASES[phase], "changes": changes, "millis": millis}));
            record.phases = json!(dream.phases);
        }
        record.is_finished = true;
        self.save_dream(&mut record).map(|()| dream)
    }

    fn place_news(&mut self, kind: DreamKind, dream: &mut Dream) -> Result<Changes> {
        self.embed_beliefs()?;
        dream.placed = self.place_examples()?;
        let requests =
            self.place_requests(if kind == DreamKind::Light { LIGHT_REQUESTS_MAX } else { DEEP_REQUESTS_MAX })?;
        Ok(vec![("examples_placed", dream.placed), ("requests_placed", requests)])
    }

    fn give_birth(
        &mut self,
        kind: DreamKind,
        before: &[StoredMethod],
        dream: &mut Dream,
        spot_checks_max: usize,
    ) -> Result<Changes> {
        let urge = if kind == DreamKind::Whole { Urge::Asked } else { Urge::Routine };
        for context in self.store.taught_contexts()? {
            let learned = self.learn_what_is_new(context)?;
            dream.learned.push(self.fit_after(learned, urge)?);
        }
        self.refit_verified(None, urge)?;
        if self.models.is_at_hand() {
            dream.proposals = self.ask_for_code(&mut dream.learned, PROPOSALS_MAX)?;
            dream.advice = self.ask_for_advice(&dream.learned, ADVICE_MAX)?;
            while dream.spot_checks < spot_checks_max
                && let Some(agreed) = self.spot_check()?
            {
                dream.spot_checks += 1;
                dream.dissents += usize::from(!agreed);
            }
        }
        dream.learned.extend(self.imitate(urge)?);
        let is_new = |own: &&StoredMethod| before.iter().all(|old| old.listed.id != own.listed.id);
        let born = self.store.methods(None)?.iter().filter(is_new).count();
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
