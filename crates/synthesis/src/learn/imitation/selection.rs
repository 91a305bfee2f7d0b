//! Picks among known and fresh methods those that explain the most replies, and passes trials on.

use super::super::Case;
use super::super::finish::tighten;
use super::Tried;
use crate::Origin;
use habitus_method::ExampleId;
use habitus_method::trial::{Trial, TrialCheck};
use std::collections::BTreeSet;

impl Tried {
    /// A method that agrees with a model in three cases of five breaks even.
    fn score(&self) -> i64 {
        let points = |check: TrialCheck| match check {
            TrialCheck::Same => 20,
            TrialCheck::Reworded => 19,
            TrialCheck::Different => -30,
        };
        self.checks().flatten().map(points).sum()
    }

    fn is_carried(&self) -> bool {
        self.known.standing.trial.as_ref().is_some_and(|trial| trial.carried.is_some())
    }

    fn answered(&self) -> impl Iterator<Item = usize> {
        self.answers.iter().enumerate().filter(|(_, answer)| answer.is_some()).map(|(at, _)| at)
    }

    /// A method that is kept is not fitted again, so it takes any guards that it lacks from the replies it explains.
    fn tighten(&mut self, replies: &[&Case]) {
        let explained = replies.iter().zip(&self.answers).filter_map(|(reply, answer)| {
            let (answer, check) = answer.as_ref()?;
            (*check != TrialCheck::Different).then_some((&reply.input, answer.as_str()))
        });
        if self.known.method.origin == Origin::Search {
            tighten(&mut self.known.method, &explained.collect::<Vec<_>>());
        }
    }

    /// Whether the other answers most of what this one does.
    fn is_covered_by(&self, other: &Self) -> bool {
        self.answered().filter(|at| other.answers[*at].is_some()).count() * 2 > self.answered().count()
    }

    fn never_differs_from(&self, other: &Self) -> bool {
        self.answered().all(|at| other.answers[at].is_none() || other.answers[at] == self.answers[at])
    }

    /// What the owner approved may grow within its wordings, and may not change.
    fn may_replace(&self, old: &Self) -> bool {
        let (ours, theirs) = (&self.known.method, &old.known.method);
        !old.known.standing.approved || self.never_differs_from(old) && ours.wordings.len() == theirs.wordings.len()
    }
}

/// The trial of a fresh method: its forerunners' checks where it answers as they did, and the replies new to both.
fn trial(model: &str, heir: &Tried, forerunners: &[&Tried], replies: &[&Case], sampled: &BTreeSet<ExampleId>) -> Trial {
    let mut trial = Trial::new(model, replies.last().map(|reply| reply.id).unwrap_or_default());
    let alike: Vec<&&Tried> = forerunners.iter().filter(|old| heir.never_differs_from(old)).collect();
    alike.iter().filter_map(|old| old.known.standing.trial.as_ref()).for_each(|earlier| trial.take_over_from(earlier));
    for ((at, reply), answer) in replies.iter().enumerate().zip(&heir.answers) {
        let is_fresh = !sampled.contains(&reply.id)
            && heir.known.standing.cases.binary_search(&reply.id).is_err()
            && alike.iter().all(|old| old.answers[at].is_none());
        answer.iter().filter(|_| is_fresh).for_each(|(answer, check)| trial.note(reply.id, answer, *check));
    }
    trial
}

pub fn choose(
    model: &str,
    replies: &[&Case],
    sampled: &BTreeSet<ExampleId>,
    old: Vec<Tried>,
    mut fresh: Vec<Tried>,
) -> Vec<Tried> {
    // Among equals, the method with more wordings pools more evidence.
    fresh.sort_by_cached_key(|tried| std::cmp::Reverse((tried.score(), tried.known.method.wordings.len())));
    let mut chosen = old;
    chosen.iter_mut().for_each(|old| old.tighten(replies));
    for mut heir in fresh {
        // An import knows more than the replies here show, so it stays beside a method that explains more of them.
        let (imported, forerunners): (Vec<&Tried>, Vec<&Tried>) =
            chosen.iter().filter(|other| other.is_covered_by(&heir)).partition(|other| other.is_carried());
        if !imported.is_empty() && heir.score() <= imported.iter().map(|other| other.score()).sum() {
            continue;
        }
        let is_known = chosen.iter().any(|other| heir.is_covered_by(other) && !other.is_covered_by(&heir));
        let before: i64 = forerunners.iter().map(|other| other.score()).sum();
        let is_better = heir.score() > before.max(0) || heir.score() == before && forerunners.len() > 1;
        if is_known || !is_better || !forerunners.iter().all(|other| heir.may_replace(other)) {
            continue;
        }
        heir.known.standing.trial = Some(trial(model, &heir, &forerunners, replies, sampled));
        heir.known.standing.disabled = forerunners.iter().chain(&imported).any(|other| other.known.standing.disabled);
        if let Some(eldest) = forerunners.iter().max_by_key(|other| other.known.standing.approved) {
            heir.known.id = eldest.known.id;
            heir.known.method.name.clone_from(&eldest.known.method.name);
            heir.known.standing.approved = eldest.known.standing.approved;
            heir.known.standing.seen_through = eldest.known.standing.seen_through;
        }
        chosen.retain(|other| other.is_carried() || !other.is_covered_by(&heir));
        chosen.push(heir);
    }
    chosen
}
