//! Learns from one model's own replies in one context, where nobody says which are right.
//!
//! A method is fitted to a few of the replies. All others check it, and those checks alone let it answer.

mod curriculum;
mod effort;
mod selection;

use super::revise::attempt;
use super::{Case, KnownMethod, Revision};
use crate::{Attempt, CodeMethod};
use curriculum::Curriculum;
use habitus_method::gate::Outcome;
use habitus_method::proof::Settlement;
use habitus_method::trial::TrialCheck;
use habitus_method::{Author, ExampleId, Weight, Workbench};
use std::collections::{BTreeMap, BTreeSet};

pub struct Imitation<'a> {
    pub model: &'a str,
    /// The model's replies, in the order of their numbers.
    pub replies: &'a [Case],
    /// What the owner has verified. It overrules the model.
    pub verified: &'a [Case],
    /// What asking the model again made of disputed replies.
    pub settled: &'a BTreeMap<ExampleId, Settlement>,
    pub max_error: f64,
}

/// A method, with its answer to each reply's request and how that compares. `None` where it declines.
struct Tried {
    known: KnownMethod,
    answers: Vec<Option<(String, TrialCheck)>>,
}

impl Tried {
    fn checks(&self) -> impl Iterator<Item = Option<TrialCheck>> {
        self.answers.iter().map(|answer| answer.as_ref().map(|(_, check)| *check))
    }
}

fn compare(method: &CodeMethod, reply: &Case, workbench: &mut dyn Workbench) -> Option<(String, TrialCheck)> {
    let Attempt::Answer(answer) = attempt(method, reply, workbench) else { return None };
    let check = match (reply.author, reply.weight) {
        (Author::Model, Weight::Verified { .. }) => TrialCheck::by_meaning(&reply.input.text, &reply.output, &answer),
        _ => TrialCheck::of(&reply.output, &answer),
    };
    Some((answer, check))
}

fn outcome(reply: &Case, check: TrialCheck) -> (ExampleId, Outcome) {
    (reply.id, Outcome::of(check != TrialCheck::Different))
}

impl Imitation<'_> {
    /// Checks the known methods on the replies that they have not met.
    pub fn check(&self, known: &[KnownMethod], workbench: &mut dyn Workbench) -> Revision {
        let (mut methods, mut checks) = (known.to_vec(), vec![Vec::new(); known.len()]);
        for (KnownMethod { method, standing, .. }, own) in methods.iter_mut().zip(&mut checks) {
            let Some(trial) = &mut standing.trial else { continue };
            for reply in &self.replies[self.replies.partition_point(|reply| reply.id <= trial.checked_through)..] {
                if let Some((answer, check)) = compare(method, reply, workbench) {
                    trial.note(reply.id, &answer, check);
                    own.push(outcome(reply, check));
                }
                trial.checked_through = reply.id;
            }
            trial.settle(|example| self.settled.get(&example).copied());
        }
        methods.iter_mut().for_each(|known| self.judge(known, workbench));
        Revision { methods, checks, ..Revision::default() }
    }

    /// Also searches for methods that explain more of the replies.
    ///
    /// Takes and returns the replies that have had a search. Those count only if the lesson is kept.
    pub fn refit(
        &self,
        known: &[KnownMethod],
        searched: &BTreeSet<ExampleId>,
        workbench: &mut dyn Workbench,
    ) -> (Revision, BTreeSet<ExampleId>) {
        let is_refuted = |KnownMethod { standing, .. }: &KnownMethod| {
            !standing.approved && !standing.disabled && standing.trial.as_ref().is_some_and(|trial| trial.is_refuted())
        };
        let (refuted, known): (Vec<KnownMethod>, Vec<KnownMethod>) =
            self.check(known, workbench).methods.into_iter().partition(is_refuted);
        // The replies that a refuted method explained follow a rule that the model has left.
        let mut is_outdated = |reply: &&Case| {
            refuted.iter().any(|old| {
                compare(&old.method, reply, workbench).is_some_and(|(_, check)| check != TrialCheck::Different)
            })
        };
        let (outdated, replies): (Vec<&Case>, Vec<&Case>) = self.replies.iter().partition(|reply| is_outdated(reply));

        let tried = |known: KnownMethod, workbench: &mut dyn Workbench| Tried {
            answers: replies.iter().map(|reply| compare(&known.method, reply, workbench)).collect(),
            known,
        };
        let old: Vec<Tried> = known.into_iter().map(|known| tried(known, workbench)).collect();
        let mut effort = effort::Effort::after(searched);
        let curriculum = Curriculum::new(&replies, &old, &mut effort);
        let mut fresh = Vec::new();
        for known in curriculum.fit(workbench) {
            let wide = tried(known, workbench);
            // Where the model differs only beyond the examples, it follows another rule there.
            let narrow = wide.checks().any(|check| check == Some(TrialCheck::Different)).then(|| {
                let mut known = wide.known.clone();
                known.method.wordings.iter_mut().for_each(|wording| wording.limits.extend(wording.usual.clone()));
                tried(known, workbench)
            });
            fresh.extend([wide].into_iter().chain(narrow));
        }
        let chosen = selection::choose(self.model, &replies, &curriculum.sampled, old, fresh);
        let unlearned = curriculum::unlearned(&replies, &chosen);
        let outcomes = |tried: &Tried| {
            replies.iter().zip(tried.checks()).filter_map(|(reply, check)| Some(outcome(reply, check?))).collect()
        };
        let checks = chosen.iter().map(outcomes).collect();
        let mut methods: Vec<KnownMethod> = chosen.into_iter().map(|tried| tried.known).collect();
        methods.iter_mut().for_each(|known| self.judge(known, workbench));
        let outdated = outdated.iter().map(|reply| reply.id).collect();
        (Revision { methods, outdated, unlearned, checks }, effort.searched())
    }

    fn judge(&self, KnownMethod { method, standing, .. }: &mut KnownMethod, workbench: &mut dyn Workbench) {
        standing.trial.iter_mut().for_each(|trial| trial.judge(self.max_error));
        let mut since_approval = self.verified.iter().filter(|case| case.id > standing.seen_through);
        standing.suspended = since_approval.any(|case| {
            compare(method, case, workbench).is_some_and(|(answer, check)| match case.weight {
                Weight::Rejected => check == TrialCheck::Same,
                Weight::Binding => check != TrialCheck::Same,
                Weight::Verified { .. } => {
                    check == TrialCheck::Different && TrialCheck::of(&answer, &case.output) == check
                }
            })
        });
    }
}
