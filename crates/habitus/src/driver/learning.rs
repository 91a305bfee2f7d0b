//! Teaching and feedback, and the learning job that follows them.

use super::runner::Runner;
use super::{Driver, Refused, Urge, as_wasm};
use crate::import::MAX_TEXT_BYTES;
use crate::store::{Durability, NewExample, Store, StoredMethod, Taken};
use anyhow::{Result, bail};
use habitus_core::cycle::{Effect, Event, Verdict};
use habitus_learners::keep_for_code;
use habitus_method::conversation::without_clock;
use habitus_method::{ContextId, MethodId, RequestId, Stage, Standing, Value, Workbench};
use habitus_synthesis::learn::{self, Case, Known, Lesson, Proposal, Unlearned};
use habitus_synthesis::{CodeMethod, Origin, Wording};
use std::collections::{BTreeMap, BTreeSet};

/// Learning starts again if another process changed the context meanwhile.
pub(super) const TRIES_MAX: usize = 50;

/// What one round of learning did in one context.
pub struct Learned {
    pub context: ContextId,
    /// The methods that are new or changed.
    pub changed: Vec<MethodId>,
    pub outdated: usize,
    pub unlearned: Vec<Unlearned>,
}

impl Learned {
    pub(super) fn only(context: ContextId, changed: Vec<MethodId>) -> Self {
        Self { context, changed, outdated: 0, unlearned: Vec::new() }
    }
}

pub struct Teaching {
    pub taken: Taken,
    pub learned: Vec<Learned>,
}

pub(super) struct Bench<'a> {
    pub runner: &'a mut Runner,
    pub stored: BTreeMap<[u8; 16], String>,
    pub used: BTreeMap<[u8; 16], String>,
}

impl Workbench for Bench<'_> {
    fn run(&mut self, code: &str, args: &[Value]) -> Result<Value, String> {
        self.runner.run(code, args)
    }

    fn recall(&mut self, search: &str) -> Option<String> {
        let key = Store::search_key(search);
        let outcome = self.used.get(&key).or(self.stored.get(&key))?.clone();
        self.used.insert(key, outcome.clone());
        Some(outcome)
    }

    fn remember(&mut self, search: &str, outcome: &str) {
        self.used.insert(Store::search_key(search), outcome.to_owned());
    }
}

/// Imported code runs only in the sandbox.
pub(super) fn stage(method: &CodeMethod, standing: &Standing) -> Stage {
    match standing.stage() {
        Stage::Compiled if method.origin == Origin::Imported || as_wasm(method).is_err() => Stage::Active,
        stage => stage,
    }
}

pub(super) fn known(stored: &[StoredMethod]) -> Vec<Known> {
    let known = |old: &StoredMethod| Known {
        id: Some(old.listed.id),
        method: old.method.clone(),
        standing: old.standing.clone(),
    };
    stored.iter().map(known).collect()
}

/// Without the free text that only a form could learn.
pub(super) fn for_code(mut cases: Vec<Case>, methods: &[StoredMethod]) -> Vec<Case> {
    let standings = methods.iter().map(|stored| &stored.standing);
    keep_for_code(
        &mut cases,
        &standings.flat_map(|standing| standing.cases.iter().chain(&standing.suspects)).copied().collect(),
    );
    cases
}

fn has_new_rules(before: &[StoredMethod], lesson: &Lesson) -> bool {
    let is_known = |new: &Known| {
        let Some(old) = before.iter().find(|old| Some(old.listed.id) == new.id) else { return false };
        let had = |wording: &Wording| old.method.wordings.iter().any(|own| own.template == wording.template);
        old.method.code == new.method.code && new.method.wordings.iter().all(had)
    };
    !lesson.methods.iter().all(is_known)
}

/// Returns the methods that are new or changed.
pub(super) fn save(
    store: &Store,
    context: ContextId,
    before: &[StoredMethod],
    lesson: &Lesson,
) -> Result<Vec<MethodId>> {
    for merged in before.iter().filter(|old| lesson.methods.iter().all(|new| new.id != Some(old.listed.id))) {
        store.remove_method(merged.listed.id)?;
    }
    lesson.outdated.iter().try_for_each(|example| store.outdate(*example))?;
    let mut changed = Vec::new();
    for Known { id, method, standing } in &lesson.methods {
        let old = before.iter().find(|old| Some(old.listed.id) == *id);
        if old.is_some_and(|old| old.method == *method && old.standing == *standing) {
            continue;
        }
        // Most rounds of imitation only add checks.
        if let Some(old) =
            old.filter(|old| standing.trial.is_some() && old.method == *method && old.standing.cases == standing.cases)
        {
            store.save_standing(old.listed.id, standing, standing.stage())?;
            changed.extend((old.listed.stage != standing.stage()).then_some(old.listed.id));
            continue;
        }
        let id = store.save_method(*id, context, method, standing, stage(method, standing))?;
        let same_apart_from_progress = |old: &StoredMethod| {
            old.method == *method
                && old.standing == Standing { seen_through: old.standing.seen_through, ..standing.clone() }
        };
        changed.extend((!old.is_some_and(same_apart_from_progress)).then_some(id));
    }
    Ok(changed)
}

impl Driver {
    /// Takes all the examples or none, and learns from them at once.
    pub fn teach(&mut self, examples: &[NewExample]) -> Result<Teaching> {
        self.catch_up()?;
        let mut taken = Taken::default();
        self.submit(Durability::Synced, |store| {
            super::imitating::keep_frames_of(store, examples)?;
            taken = store.teach(examples, store.next_event_id()?)?;
            Ok(taken
                .has_changes
                .then(|| Event::Taught { contexts: taken.contexts.iter().copied().collect(), examples: taken.added }))
        })?;
        // Also where nothing is new: an earlier run may have been stopped before it had learned.
        let mut learned: Vec<Learned> =
            taken.contexts.iter().map(|context| self.learn_all(*context, Urge::Asked)).collect::<Result<_>>()?;
        if taken.has_changes && self.models.is_at_hand() {
            self.ask_for_code(&mut learned, 1)?;
        }
        self.place_examples()?;
        self.wonder()?;
        Ok(Teaching { taken, learned })
    }

    /// `correction` is the right answer to a request that was answered wrongly or not at all.
    pub fn feedback(&mut self, request: RequestId, is_right: bool, correction: Option<&str>) -> Result<Vec<Learned>> {
        let correction = correction.map(str::trim);
        if !(1..=MAX_TEXT_BYTES).contains(&correction.map_or(1, str::len)) {
            let fault = if correction == Some("") {
                "is empty".to_owned()
            } else {
                format!("has more than the limit of {MAX_TEXT_BYTES} bytes")
            };
            bail!(Refused(format!("the answer {fault}")));
        }
        let effects = self.submit(Durability::Synced, |store| {
            let verdict = if is_right {
                Verdict::Right
            } else {
                Verdict::Wrong(correction.map(|text| store.keep(text)).transpose()?)
            };
            Ok(Some(Event::Judged { request, verdict }))
        })?;
        let contexts =
            effects.iter().filter_map(|effect| if let Effect::Learn(context) = effect { Some(*context) } else { None });
        let (past, mut learned) = (self.store.request(request)?.map(|request| request.past), Vec::new());
        let of_round = past.as_ref().map(|past| self.store.context_of_round(past.conversation)).transpose()?.flatten();
        self.catch_up()?;
        for context in contexts.chain(of_round).collect::<BTreeSet<_>>() {
            let urge = if is_right { Urge::Confirmed } else { Urge::Corrected };
            learned.push(Learned { unlearned: Vec::new(), ..self.learn_all(context, urge)? });
        }
        if let Some(method) = past.and_then(|past| past.method).filter(|_| !is_right)
            && self.watch(method)?
        {
            learned.iter_mut().take(1).for_each(|learned| learned.changed.push(method));
        }
        self.place_examples()?;
        self.wonder()?;
        Ok(learned)
    }

    /// Code first, since a head must not learn what is computed.
    pub(super) fn learn_all(&mut self, context: ContextId, urge: Urge) -> Result<Learned> {
        let learned = self.learn(context, &[])?;
        self.fit_after(learned, urge)
    }

    /// As [`Self::learn`], but it does no work if nothing has changed since the last time.
    pub(super) fn learn_what_is_new(&mut self, context: ContextId) -> Result<Learned> {
        match self.store.standing_lesson(context)? {
            Some(unlearned) => Ok(Learned { unlearned, ..Learned::only(context, Vec::new()) }),
            None => self.learn(context, &[]),
        }
    }

    pub(super) fn fit_after(&mut self, mut learned: Learned, urge: Urge) -> Result<Learned> {
        let context = learned.context;
        let is_thorough = [Urge::Asked, Urge::Routine].contains(&urge);
        let urge = if is_thorough && !learned.changed.is_empty() { Urge::Now } else { urge };
        learned.changed.extend(self.refit_verified(Some(context), urge)?);
        learned.changed.extend(self.refit_imitations(Some(context), urge)?);
        // Wordings that a label or record method answers need no rule.
        if !learned.unlearned.is_empty()
            && self
                .parts(Some(context))?
                .iter()
                .any(|part| part.imitates.is_none() && (part.stage.answers() || !part.part.prose.is_empty()))
        {
            let is_taken = |left: &Unlearned| {
                let example = self.store.example(left.examples[0])?;
                let fit = self.store.fit(context, "")?;
                anyhow::Ok(fit.is_some_and(|stored| stored.fit.covers(without_clock(&example.input), &example.output)))
            };
            learned.unlearned.retain(|left| !is_taken(left).unwrap_or(false));
        }
        Ok(learned)
    }

    /// Searches outside any transaction, and then commits the result as an event.
    pub(super) fn learn(&mut self, context: ContextId, proposals: &[Proposal]) -> Result<Learned> {
        let (mut used, mut passed_over) = (BTreeMap::new(), self.store.long_unexplained_through(context)?);
        let outages = self.runner.outages;
        for _ in 0..TRIES_MAX {
            self.store.begin_reading()?;
            let read = (|| {
                Ok((
                    self.store.revision(context)?,
                    self.store.cases(context, passed_over)?,
                    self.store.methods_of(context, None)?,
                    self.store.searches(context, None)?,
                ))
            })();
            let (revision, cases, before, stored) = self.store.end(read)?;
            let mut bench = Bench { runner: &mut self.runner, stored, used };
            let lesson = learn::learn(&for_code(cases, &before), &known(&before), proposals, &mut bench);
            let stored = bench.stored;
            used = bench.used;
            // An old example may speak against a new rule or wording.
            if passed_over > 0 && has_new_rules(&before, &lesson) {
                passed_over = 0;
                continue;
            }
            let (mut saved, is_settled) = (None, lesson.outdated.is_empty() && self.runner.outages == outages);
            self.submit(Durability::Synced, |store| {
                if store.revision(context)? != revision {
                    return Ok(None);
                }
                store.save_searches((context, None), &stored, &used)?;
                let changed = saved.insert(save(store, context, &before, &lesson)?);
                store.save_lesson(context, &lesson.unlearned, is_settled)?;
                Ok((!changed.is_empty()).then(|| Event::Learned { context, changed: changed.clone() }))
            })?;
            if let Some(mut changed) = saved {
                // What was just verified may contradict a method that imitates.
                for imitated in self.store.imitations(context)? {
                    changed.extend(self.review(&imitated, false)?.changed);
                }
                return Ok(Learned { context, changed, outdated: lesson.outdated.len(), unlearned: lesson.unlearned });
            }
        }
        bail!(
            "other processes keep changing this mind, so it could not finish learning\nhint: the examples are stored; run `habitus dream`"
        )
    }
}
