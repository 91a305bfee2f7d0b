//! The one training loop, for all learners, and when it runs.

mod champion;
mod compiling;
mod embeddings;
mod examining;
mod fitting;
mod linking;
mod rechecking;
mod revising;
mod rounds;
mod trigger;
mod workbench;

pub use compiling::{as_wasm, stage};
pub use embeddings::{Embeddings, check_embedder};
pub use examining::{Examiner, examine};
pub use trigger::RetrainTrigger;

use crate::engine::Engine;
use crate::filing::SceneCache;
use crate::library::{Catalog, GateEvidence, Runner};
use anyhow::{Result, bail};
use fitting::Fitting;
use habitus_core::cycle::Event;
use habitus_learners::REPEATS_MIN;
use habitus_learners::code::CodeLearner;
use habitus_method::conversation::without_clock;
use habitus_method::pause;
use habitus_method::{ContextId, Error, ExampleId, Known, Learner, Lesson, Matching, MethodId, Training, TrainingSet};
use habitus_store::{AnswerSource, Durability, Imitated, Progress, Store, StoredMethod};
use habitus_synthesis::learn::{Proposal, Unlearned};
use revising::{Revising, Supervision};
use std::sync::Arc;
use workbench::{Bench, Searches};

/// Training starts again if another process changed the context meanwhile.
const TRIES_MAX: usize = 50;

/// What one round of learning did in one context.
pub struct Learned {
    pub context: ContextId,
    /// The methods that are new or changed.
    pub changed: Vec<MethodId>,
    pub outdated: usize,
    pub unlearned: Vec<Unlearned>,
}

impl Learned {
    pub fn only(context: ContextId, changed: Vec<MethodId>) -> Self {
        Self { context, changed, outdated: 0, unlearned: Vec::new() }
    }
}

type Lessons<'a> = [(&'a dyn Learner, Lesson)];

/// Where one round of training reads from and writes to. There is one for each [`Training`].
trait RoundIo {
    fn durability(&self) -> Durability;

    /// With the stored outcomes of searches. It runs under one view of the tables.
    fn read(&mut self) -> Result<(TrainingSet, Searches)>;

    /// Does what is slow before the lock is taken. Says whether the lessons will do, or must be learned again.
    fn prepare(&mut self, set: &TrainingSet, lessons: &Lessons) -> Result<bool>;

    /// `None` if what was read is out of date. Otherwise the methods that are new or changed.
    fn save(&mut self, set: &TrainingSet, lessons: &Lessons, bench: &Bench) -> Result<Option<Vec<MethodId>>>;
}

#[derive(Clone, Copy)]
pub struct Trainer<'a> {
    pub store: &'a Store,
    pub engine: Engine<'a>,
    pub catalog: Catalog<'a>,
    pub evidence: GateEvidence<'a>,
    pub embeddings: Embeddings<'a>,
    pub runner: &'a Runner,
    pub scenes: &'a SceneCache,
}

fn known(stored: &StoredMethod) -> Result<Known> {
    let body = serde_json::to_string(&stored.method)?;
    Ok(Known { id: Some(stored.listed.id), body, standing: stored.standing.clone() })
}

fn unlearned_in(lessons: &Lessons) -> Result<Vec<Unlearned>> {
    let listed = lessons.iter().filter_map(|(_, lesson)| lesson.unlearned.as_deref());
    Ok(listed.map(serde_json::from_str::<Vec<Unlearned>>).collect::<Result<Vec<_>, _>>()?.concat())
}

impl Trainer<'_> {
    /// Trains outside any transaction, and commits the result as an event if it still holds.
    fn train(&self, context: ContextId, learners: &[&dyn Learner], job: &mut dyn RoundIo) -> Result<Learned> {
        let (mut used, clients) = (Searches::new(), self.embeddings.clients.clone());
        let give_way: pause::Hook = Arc::new(move || clients.sit_out_a_burst());
        for _ in 0..TRIES_MAX {
            let (set, stored) = self.store.reading(|| job.read())?;
            let mut bench =
                Bench { runner: self.runner, embeddings: self.embeddings, stored, used, lacked_the_embedder: false };
            let mut lessons: Vec<(&dyn Learner, Lesson)> = Vec::new();
            for learner in learners {
                self.embeddings.clients.sit_out_a_burst();
                // A resemblance would answer a command that merely sounds like a known one.
                if learner.matching() == Matching::Wording || !lessons.iter().any(|(_, lesson)| lesson.is_exclusive) {
                    lessons.push((*learner, pause::during(Some(give_way.clone()), || learner.train(&set, &mut bench))));
                }
            }
            let mut saved = None;
            if job.prepare(&set, &lessons)? {
                self.engine.submit(job.durability(), |_| {
                    saved = job.save(&set, &lessons, &bench)?;
                    Ok(saved
                        .clone()
                        .filter(|changed| !changed.is_empty())
                        .map(|changed| Event::Learned { context, changed }))
                })?;
            }
            if let Some(changed) = saved {
                let outdated = lessons.iter().map(|(_, lesson)| lesson.outdated.len()).sum();
                return Ok(Learned { context, changed, outdated, unlearned: unlearned_in(&lessons)? });
            }
            used = bench.used;
        }
        bail!(
            Error::unusable("other processes keep changing this mind, so it could not finish learning")
                .hint("the examples are stored; run `habitus dream`")
        )
    }

    /// Has the incremental learners revise their methods from what is verified.
    pub fn learn(&self, context: ContextId, proposals: &[Proposal]) -> Result<Learned> {
        let with_proposals = CodeLearner { proposals };
        let learners: Vec<&dyn Learner> = match proposals {
            [] => self.catalog.learners.that_train(Training::Incremental),
            _ => vec![&with_proposals],
        };
        let mut learned = self.train(context, &learners, &mut Revising::new(*self, context, Supervision::Owner)?)?;
        // What was just verified may contradict a method that imitates.
        for imitated in self.store.replies().imitations(context)? {
            learned.changed.extend(self.check_imitations(&imitated)?.changed);
        }
        Ok(learned)
    }

    /// Checks the owner's change to a code method. What answers beside that method must not outlast the change.
    pub fn learn_after_steering(&self, context: ContextId) -> Result<()> {
        self.learn(context, &[])?;
        let stands_beside =
            |name: &str| self.catalog.learners.0.iter().any(|own| own.name() == name && own.settles_doubts());
        if self.catalog.fits(context)?.iter().flat_map(|fit| &fit.methods).any(|own| stands_beside(own.learner)) {
            for source in [AnswerSource::Verified, AnswerSource::Models] {
                self.refit_all(Some(context), source, RetrainTrigger::Now)?;
            }
        }
        Ok(())
    }

    fn revise_imitations(&self, imitated: &Imitated, teacher: Supervision) -> Result<Learned> {
        let (context, learners) = (imitated.context, self.catalog.learners.that_train(Training::Incremental));
        Ok(Learned::only(
            context,
            self.train(context, &learners, &mut Revising::new(*self, context, teacher)?)?.changed,
        ))
    }

    /// Checks their methods on a model's new replies.
    pub fn check_imitations(&self, imitated: &Imitated) -> Result<Learned> {
        self.revise_imitations(imitated, Supervision::NewReplies(imitated))
    }

    /// Also looks for methods that explain more of its replies.
    pub fn search_imitations(&self, imitated: &Imitated) -> Result<Learned> {
        self.revise_imitations(imitated, Supervision::AllReplies(imitated))
    }

    /// Has the other learners train from scratch, if that is due. Returns the methods that are new or changed.
    ///
    /// An imitation is first checked on the replies that it is about to learn from.
    pub fn refit(&self, progress: &Progress, trigger: RetrainTrigger) -> Result<Vec<MethodId>> {
        let (job, mut changed) = ((progress.context, progress.model.as_str()), Vec::new());
        if progress.model.is_empty() {
            return match self.refit_through(progress, ExampleId(i64::MAX), trigger)? {
                Some(fitted) => Ok(fitted),
                None => self.refit_all(Some(progress.context), AnswerSource::Verified, trigger),
            };
        }
        loop {
            let examined = examine(*self, job, &progress.model)?;
            changed.extend(examined.changed);
            let Some(now) = self.store.reading(|| self.examined_progress(job, examined.through))? else { break };
            let trigger = if examined.is_behind { RetrainTrigger::Busy } else { trigger };
            let Some(fitted) = self.refit_through(&now, examined.through, trigger)? else { continue };
            changed.extend(fitted);
            if !examined.is_behind {
                break;
            }
        }
        changed.sort();
        changed.dedup();
        Ok(changed)
    }

    /// Without the replies that no fit may read yet. It needs one view of the tables, since more keep coming.
    fn examined_progress(
        &self,
        job @ (context, model): (ContextId, &str),
        through: ExampleId,
    ) -> Result<Option<Progress>> {
        let (ledgers, all) = (self.store.ledgers(), self.backlog(Some(context), AnswerSource::Models)?);
        let unread = ledgers.replies_after(job, through)?
            + self.store.rounds().after(job, ledgers.read(context, model)?.through_call)?;
        Ok(all.into_iter().find(|own| own.model == model).map(|own| Progress { all: own.all - unread as i64, ..own }))
    }

    /// From a model's replies up to `through`. `None` if another fit was stored meanwhile, so that what is due may differ.
    fn refit_through(
        &self,
        progress: &Progress,
        through: ExampleId,
        trigger: RetrainTrigger,
    ) -> Result<Option<Vec<MethodId>>> {
        let learners = self.catalog.learners.that_train(Training::FromScratch);
        let goes_by_wording = || {
            let fit = self.catalog.fit(progress.context, &progress.model)?;
            Ok(fit.is_some_and(|fit| fit.methods.iter().any(|method| !method.goes_by_resemblance)))
        };
        let is_quick = || {
            let fit = self.catalog.fit(progress.context, &progress.model)?;
            let methods = || fit.iter().flat_map(|fit| &fit.methods);
            Ok(methods().any(|own| !own.method.round_checks().is_empty())
                && methods().all(|own| !own.goes_by_resemblance))
        };
        if !trigger.is_due(progress, goes_by_wording)? && !trigger.is_due_for_rounds(progress, is_quick)? {
            return Ok(Some(Vec::new()));
        }
        // What the owner has said or changed overrules the champion.
        let is_a_challenge = !progress.model.is_empty()
            && !progress.is_stale
            && ![RetrainTrigger::Now, RetrainTrigger::Corrected].contains(&trigger);
        let mut job = Fitting::new(*self, progress, through, is_a_challenge);
        let learned = self.train(progress.context, &learners, &mut job)?;
        Ok((!job.is_overtaken).then_some(learned.changed))
    }

    /// How much there is to fit to, in one context or in all.
    pub fn backlog(&self, context: Option<ContextId>, source: AnswerSource) -> Result<Vec<Progress>> {
        self.store.fits().progress(context, source, &self.catalog.learners.signature(), 2 * REPEATS_MIN)
    }

    pub fn refit_all(
        &self,
        context: Option<ContextId>,
        source: AnswerSource,
        trigger: RetrainTrigger,
    ) -> Result<Vec<MethodId>> {
        let fitted = self.backlog(context, source)?.into_iter().map(|progress| self.refit(&progress, trigger));
        Ok(fitted.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Code first, since nothing else must learn what is computed.
    pub fn learn_all(&self, context: ContextId, trigger: RetrainTrigger) -> Result<Learned> {
        self.fit_after(self.learn(context, &[])?, trigger)
    }

    /// As [`Self::learn`], but it does no work if nothing has changed since the last time.
    pub fn learn_what_is_new(&self, context: ContextId) -> Result<Learned> {
        match self.store.lessons().standing_lesson(context)? {
            Some(unlearned) => Ok(Learned { unlearned, ..Learned::only(context, Vec::new()) }),
            None => self.learn(context, &[]),
        }
    }

    pub fn fit_after(&self, mut learned: Learned, trigger: RetrainTrigger) -> Result<Learned> {
        let context = Some(learned.context);
        let is_thorough = [RetrainTrigger::Asked, RetrainTrigger::Routine].contains(&trigger);
        let trigger = if is_thorough && !learned.changed.is_empty() { RetrainTrigger::Now } else { trigger };
        learned.changed.extend(self.refit_all(context, AnswerSource::Verified, trigger)?);
        learned.changed.extend(self.refit_all(context, AnswerSource::Models, trigger)?);
        let mut verified = if learned.unlearned.is_empty() { Vec::new() } else { self.catalog.all_fitted(context)? };
        verified.retain(|entry| entry.imitates.is_none());
        // Wordings that another learner's method answers need no rule.
        if verified.iter().any(|entry| entry.stage.answers() || !entry.description.prose.is_empty()) {
            learned.unlearned.retain(|left| {
                !self.store.examples().example(left.examples[0]).is_ok_and(|example| {
                    verified
                        .iter()
                        .any(|entry| entry.method.covers(without_clock(&example.input, usize::MAX), &example.output))
                })
            });
        }
        Ok(learned)
    }
}
