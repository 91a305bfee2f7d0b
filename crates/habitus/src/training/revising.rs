//! The job of a learner that trains incrementally: each of its methods is a row, with the examples that it rests on.

use super::workbench::{Bench, Searches};
use super::{Lessons, RoundIo, Trainer, known, stage, unlearned_in};
use crate::library::NewEvidence;
use anyhow::Result;
use habitus_method::gate::Outcome;
use habitus_method::proof::Settlement;
use habitus_method::trial::Dispute;
use habitus_method::{ContextId, ExampleId, Known, MethodId, Standing, TrainingSet};
use habitus_store::{Durability, Imitated, OpenDispute, StoredMethod, Stuck, search_key};
use habitus_synthesis::learn::{Need, Unlearned};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{Attempt, CodeMethod};
use std::collections::BTreeMap;

/// A learner's notes are stored among the searches' outcomes, under this name.
const NOTES: &str = "searched replies";

#[derive(Clone, Copy)]
pub enum Supervision<'a> {
    Owner,
    /// The replies that the known methods have not been checked on.
    NewReplies(&'a Imitated),
    AllReplies(&'a Imitated),
}

pub struct Revising<'a> {
    trainer: Trainer<'a>,
    context: ContextId,
    teacher: Supervision<'a>,
    /// A quick look passes over the examples up to this one.
    passed_over: i64,
    /// The sandbox's, when the job began.
    outages: usize,
    revision: usize,
    before: Vec<StoredMethod>,
    /// For each method of the lessons.
    evidence: Vec<NewEvidence>,
}

fn stuck(unlearned: &[Unlearned]) -> Vec<Stuck> {
    let why = |need: Need| match need {
        Need::MoreExamples(_) => "too few so far",
        Need::DifferentAnswers => "all have the same reply, which proves no rule",
        Need::ARule => "no rule gives the model's replies",
    };
    let wordings = unlearned.iter().map(|left| Stuck {
        wording: left.wording.clone(),
        replies: left.examples.len(),
        why: why(left.need).to_owned(),
    });
    wordings.collect()
}

impl<'a> Revising<'a> {
    pub fn new(trainer: Trainer<'a>, context: ContextId, teacher: Supervision<'a>) -> Result<Self> {
        let passed_over = if matches!(teacher, Supervision::Owner) {
            trainer.store.lessons().long_unexplained_through(context)?
        } else {
            0
        };
        Ok(Self {
            trainer,
            context,
            teacher,
            passed_over,
            outages: trainer.runner.outages.get(),
            revision: 0,
            before: Vec::new(),
            evidence: Vec::new(),
        })
    }

    fn model(&self) -> Option<&'a str> {
        match self.teacher {
            Supervision::Owner => None,
            Supervision::NewReplies(imitated) | Supervision::AllReplies(imitated) => Some(&imitated.model),
        }
    }

    /// What asking the model again has made of the known methods' disputes.
    fn settled(&self) -> Result<BTreeMap<ExampleId, Settlement>> {
        let (disputes, mut all) = (self.trainer.store.disputes(), BTreeMap::new());
        for dispute in self.before.iter().flat_map(|old| &old.standing.trial).flat_map(|trial| &trial.disputes) {
            let settlement =
                disputes.request_of(dispute.example)?.map(|request| disputes.settlement(request)).transpose()?;
            all.extend(settlement.flatten().map(|settlement| (dispute.example, settlement)));
        }
        Ok(all)
    }

    /// Only a method that is mostly right could gain from asking the model again.
    fn open_disputes(&self, method: MethodId, Known { body, standing, .. }: &Known) -> Result<()> {
        let Trainer { store, runner, .. } = self.trainer;
        let trial =
            standing.trial.iter().filter(|trial| trial.is_worth_offering() && !standing.disabled && !standing.approved);
        for Dispute { example, answer, .. } in trial.flat_map(|trial| &trial.disputes) {
            let Some(request) = store.disputes().request_of(*example)? else { continue };
            if store.disputes().open(OpenDispute { request, context: self.context, method, answer: *answer })?
                && let Attempt::Answer(text) = runner
                    .attempt(&serde_json::from_str(body)?, &Utterance::new(&store.examples().example(*example)?.input))
            {
                store.disputes().keep_answer(request, &text)?;
            }
        }
        Ok(())
    }

    /// What the gate is to learn of a method. `checks` are those of an imitation.
    fn evidence_for(&self, new: &Known, set: &TrainingSet, checks: &[(ExampleId, Outcome)]) -> Result<NewEvidence> {
        let (evidence, coverage) = (self.trainer.evidence, self.trainer.store.coverage());
        let has_some = new.id.map(|id| coverage.coverage_revision(id)).transpose()?.flatten().is_some();
        let is_carried = new.standing.trial.as_ref().is_some_and(|trial| trial.carried.is_some());
        let checks = match self.teacher {
            // The examples behind its evidence are in another mind.
            Supervision::AllReplies(_) if is_carried => return evidence.of_further(self.context, checks.to_vec()),
            Supervision::AllReplies(_) => checks.to_vec(),
            Supervision::NewReplies(_) if has_some => return evidence.of_further(self.context, checks.to_vec()),
            Supervision::Owner if has_some && set.known.contains(new) => return Ok(NewEvidence::Further(Vec::new())),
            _ => {
                let right = new.standing.cases.iter().map(|id| (*id, Outcome::Agreed));
                right.chain(new.standing.suspects.iter().map(|id| (*id, Outcome::Differed))).collect()
            }
        };
        evidence.of_all(self.context, checks, &[])
    }

    /// Returns its id, and whether it is new or changed. `old` is as it was read, and as it is stored.
    fn save_known(&self, new: &Known, old: Option<(&Known, &StoredMethod)>) -> Result<(MethodId, bool)> {
        let (store, standing) = (self.trainer.store, &new.standing);
        if let Some((old, StoredMethod { listed, .. })) = old {
            if old == new {
                return Ok((listed.id, false));
            }
            // Most rounds of imitation only add checks.
            if standing.trial.is_some() && old.body == new.body && old.standing.cases == standing.cases {
                store.methods().save_standing(listed.id, standing, standing.stage())?;
                return Ok((listed.id, listed.stage != standing.stage()));
            }
        }
        let method = serde_json::from_str(&new.body)?;
        let id = store.methods().save_method(new.id, self.context, &method, standing, stage(&method, standing))?;
        let has_only_seen_more = old.is_some_and(|(old, _)| {
            old.body == new.body
                && old.standing == Standing { seen_through: old.standing.seen_through, ..standing.clone() }
        });
        Ok((id, !has_only_seen_more))
    }
}

impl RoundIo for Revising<'_> {
    fn durability(&self) -> Durability {
        if matches!(self.teacher, Supervision::Owner) { Durability::Synced } else { Durability::Logged }
    }

    fn read(&mut self) -> Result<(TrainingSet, Searches)> {
        let (store, context, model) = (self.trainer.store, self.context, self.model());
        (self.revision, self.before) =
            (store.contexts().revision(context)?, store.methods().methods_of(context, model)?);
        let unchecked = self.before.iter().filter_map(|old| Some(old.standing.trial.as_ref()?.checked_through)).min();
        let mut examples = match self.teacher {
            Supervision::Owner => store.examples().cases(context, self.passed_over)?,
            Supervision::NewReplies(_) if unchecked.is_none() => Vec::new(),
            Supervision::NewReplies(imitated) => {
                [store.examples().cases(context, 0)?, store.replies().replies(imitated, unchecked)?].concat()
            }
            Supervision::AllReplies(imitated) => {
                [store.examples().cases(context, 0)?, store.replies().replies(imitated, None)?].concat()
            }
        };
        examples.sort_by_key(|example| example.id);
        let only_checks = matches!(self.teacher, Supervision::NewReplies(_));
        let searches = if only_checks { Searches::new() } else { store.methods().searches(context, model)? };
        let set = TrainingSet {
            examples,
            imitates: model.map(str::to_owned),
            max_error: self.trainer.catalog.max_error_of(context)?,
            settled: self.settled()?,
            known: self.before.iter().map(known).collect::<Result<_>>()?,
            notes: searches.get(&search_key(NOTES)).cloned(),
            only_checks,
            ..TrainingSet::default()
        };
        Ok((set, searches))
    }

    fn prepare(&mut self, set: &TrainingSet, lessons: &Lessons) -> Result<bool> {
        // An old example may speak against a new rule or wording.
        let must_read_all = self.passed_over > 0 && lessons.iter().any(|(_, lesson)| lesson.has_new_rules);
        if must_read_all {
            self.passed_over = 0;
            return Ok(false);
        }
        let mut evidence = Vec::new();
        for (_, lesson) in lessons {
            for (at, new) in lesson.known.iter().enumerate() {
                evidence.push(self.evidence_for(new, set, lesson.checks.get(at).map_or(&[], Vec::as_slice))?);
            }
        }
        self.evidence = evidence;
        Ok(true)
    }

    fn save(&mut self, set: &TrainingSet, lessons: &Lessons, bench: &Bench) -> Result<Option<Vec<MethodId>>> {
        let (store, context) = (self.trainer.store, self.context);
        if store.contexts().revision(context)? != self.revision {
            return Ok(None);
        }
        let (mut used, mut changed) = (bench.used.clone(), Vec::new());
        used.extend(lessons.iter().filter_map(|(_, lesson)| Some((search_key(NOTES), lesson.notes.clone()?))));
        store.methods().save_searches((context, self.model()), &bench.stored, &used)?;
        let known = || lessons.iter().flat_map(|(_, lesson)| &lesson.known);
        for merged in self.before.iter().filter(|old| known().all(|new| new.id != Some(old.listed.id))) {
            store.methods().remove_method(merged.listed.id)?;
        }
        let outdated: Vec<_> = lessons.iter().flat_map(|(_, lesson)| &lesson.outdated).collect();
        outdated.iter().try_for_each(|example| store.examples().outdate(**example))?;
        for (new, evidence) in known().zip(&self.evidence) {
            let old = set.known.iter().zip(&self.before).find(|(old, _)| old.id == new.id);
            if let Some((_, old)) = old.filter(|(old, _)| self.model().is_none() && old.body != new.body)
                && serde_json::from_str::<CodeMethod>(&new.body)?.code != old.method.code
            {
                store.relearnings().note(old, &outdated)?;
            }
            let (id, has_changed) = self.save_known(new, old)?;
            self.trainer.evidence.save(id, context, evidence)?;
            self.open_disputes(id, new)?;
            if has_changed {
                changed.push(id);
            }
        }
        match self.teacher {
            Supervision::Owner => {
                let is_settled = outdated.is_empty() && self.trainer.runner.outages.get() == self.outages;
                store.lessons().save_lesson(context, &unlearned_in(lessons)?, is_settled)?;
            }
            Supervision::NewReplies(imitated) => store.replies().save_progress(imitated, None)?,
            Supervision::AllReplies(imitated) => {
                store.replies().save_progress(imitated, Some(&stuck(&unlearned_in(lessons)?)))?
            }
        }
        Ok(Some(changed))
    }
}
