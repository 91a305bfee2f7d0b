//! Chooses the few replies that search is shown, in several ways, since any of them may be wrong.

use super::super::group::{Group, groups};
use super::super::revise::{assemble, attempt};
use super::super::{Case, KnownMethod, Unlearned, needs};
use super::effort::Effort;
use super::{Tried, compare};
use crate::{Attempt, CodeMethod};
use habitus_method::agreement::{conclusion, is_prose};
use habitus_method::conversation::tool_calls;
use habitus_method::evidence::{ACTIVE_CASES, CANDIDATE_CASES};
use habitus_method::stats::tally;
use habitus_method::trial::TrialCheck;
use habitus_method::{ExampleId, Value, Workbench};
use habitus_text::tokenize;
use std::collections::{BTreeMap, BTreeSet};

/// How many unexplained replies a wording needs, how many of them are searched, and how many in all.
const WORDING_MIN: usize = 12;
const WORDING_MAX: usize = 32;
const SAMPLED_MAX: usize = 600;
/// Unrelated requests often share a pattern with free text, and searching them is wasted.
const FREE_WORDING_MIN: usize = 24;
/// How many of a method's replies are searched again with the new ones, and how many that it differs from.
const KEPT_MAX: usize = 200;
const DISSENT_MAX: usize = 12;
const SLOPPY_ONE_IN: usize = 20;
/// Runs of this many replies are searched alone, in the hope that one has few wrong ones.
const RUN: usize = 10;
const COMPUTED_BYTES_MAX: usize = 400;

#[derive(Default)]
pub struct Curriculum<'a> {
    /// What the known methods were fitted to.
    kept: Vec<Case>,
    /// The latest replies that they differ from.
    dissent: Vec<Case>,
    /// For each that the model often differs from, replies that it gets right and was not fitted to.
    /// These have no slips for a program to bend around, so they may give a plainer one.
    confirmed: Vec<Vec<Case>>,
    /// Replies that none of them answers, by wording, and whether that has no free text.
    open: Vec<(Vec<&'a Case>, bool)>,
    /// The replies that were picked whatever they say. Leaving them out of a trial does not bend it.
    pub sampled: BTreeSet<ExampleId>,
}

/// A worked answer, cut down to its result.
fn distilled(reply: &Case) -> Option<Case> {
    let result = if is_prose(&reply.output) { conclusion(&reply.input.text, &reply.output)? } else { &reply.output };
    Some(Case { output: result.to_owned(), ..reply.clone() })
}

/// The replies that a program could write: made of the request's words, of values, and of stock phrases.
fn computable(replies: &[&Case]) -> BTreeSet<ExampleId> {
    let words = |reply: &&Case| {
        let is_short = reply.output.len() <= COMPUTED_BYTES_MAX && tool_calls(&reply.output).is_none();
        let tokens = is_short.then(|| tokenize(&reply.output))?;
        Some((reply.id, tokens.into_iter().filter(|token| token.is_word()).map(|token| token.key).collect()))
    };
    let words: BTreeMap<ExampleId, BTreeSet<String>> = replies.iter().filter_map(words).collect();
    let spread = tally(words.values().flatten());
    let is_computable = |reply: &&&Case| {
        let request = reply.input.text.to_lowercase();
        let is_new = |word: &&String| spread[word] < CANDIDATE_CASES && !request.contains(word.as_str());
        words.get(&reply.id).is_some_and(|words| !is_prose(&reply.output) || words.iter().filter(is_new).count() <= 1)
    };
    replies.iter().filter(is_computable).map(|reply| reply.id).collect()
}

fn unanswered<'a>(replies: &[&'a Case], methods: &[Tried]) -> Vec<&'a Case> {
    let is_open = |at: &usize| methods.iter().all(|tried| tried.answers[*at].is_none());
    let open: Vec<&Case> = (0..replies.len()).filter(is_open).map(|at| replies[at]).collect();
    let computable = computable(&open);
    open.into_iter()
        .filter(|reply| {
            computable.contains(&reply.id) || distilled(reply).is_some_and(|short| short.output != reply.output)
        })
        .collect()
}

/// The wordings that recur, and that no method explains.
pub fn unlearned(replies: &[&Case], methods: &[Tried]) -> Vec<Unlearned> {
    let mut open = unanswered(replies, methods);
    open.retain(|reply| !methods.iter().any(|tried| is_worded_like(&tried.known.method, reply)));
    let mut left = needs::unlearned(&groups(&open), BTreeSet::new());
    left.retain(|left| left.examples.len() >= CANDIDATE_CASES);
    left
}

fn is_worded_like(method: &CodeMethod, reply: &Case) -> bool {
    method.wordings.iter().any(|wording| wording.template.reading.fill(&reply.input).is_some())
}

fn latest<T>(mut all: Vec<T>, most: usize) -> Vec<T> {
    all.split_off(all.len().saturating_sub(most))
}

fn fitted(
    cases: impl Iterator<Item = impl std::borrow::Borrow<Case>>,
    workbench: &mut dyn Workbench,
) -> Vec<KnownMethod> {
    let cases: BTreeMap<ExampleId, _> = cases.map(|case| (case.borrow().id, case)).collect();
    assemble(&cases.values().map(|case| case.borrow()).collect::<Vec<_>>(), &[], RUN, workbench).0
}

/// Search remembers its outcomes by the examples' numbers, and a distilled reply has its original's.
struct Apart<'a>(&'a mut dyn Workbench);

impl Workbench for Apart<'_> {
    fn run(&mut self, code: &str, args: &[Value]) -> Result<Value, String> {
        self.0.run(code, args)
    }

    fn recall(&mut self, search: &str) -> Option<String> {
        self.0.recall(&format!("distilled {search}"))
    }

    fn remember(&mut self, search: &str, outcome: &str) {
        self.0.remember(&format!("distilled {search}"), outcome);
    }
}

/// The replies that one program explains, if it explains most of those that it answers.
fn consensus(replies: &[Case], workbench: &mut dyn Workbench) -> Option<Vec<Case>> {
    for run in replies.windows(RUN).rev().step_by(RUN / 2) {
        for KnownMethod { mut method, .. } in fitted(run.iter(), workbench) {
            // Its doubts come from having seen so few. The replies that it then gets right settle them.
            for wording in &mut method.wordings {
                wording.rivals.clear();
                wording.limits.clear();
            }
            let mut agrees =
                |reply: &&Case| compare(&method, reply, workbench).is_some_and(|(_, check)| check == TrialCheck::Same);
            let agreeing: Vec<Case> = replies.iter().filter(|reply| agrees(reply)).cloned().collect();
            if agreeing.len() >= ACTIVE_CASES && agreeing.len() * 2 >= replies.len() {
                return Some(agreeing);
            }
        }
    }
    None
}

impl<'a> Curriculum<'a> {
    pub fn new(replies: &[&'a Case], known: &[Tried], effort: &mut Effort) -> Self {
        let mut curriculum = Self::default();
        let unanswered = unanswered(replies, known);
        for tried in known {
            let own = &tried.known.standing.cases;
            let with = |wanted: &dyn Fn(&Case, Option<TrialCheck>) -> bool| -> Vec<&Case> {
                replies
                    .iter()
                    .zip(tried.checks())
                    .filter(|(reply, check)| wanted(reply, *check))
                    .map(|(reply, _)| *reply)
                    .collect()
            };
            let is_distilled = with(&|_, check| check == Some(TrialCheck::Reworded)).len()
                > with(&|_, check| check == Some(TrialCheck::Same)).len();
            if is_distilled {
                continue;
            }
            // A method that came from another context was fitted to nothing here.
            let kept = match own.is_empty() {
                true => latest(with(&|_, check| check == Some(TrialCheck::Same)), WORDING_MAX),
                false => latest(with(&|reply, _| own.binary_search(&reply.id).is_ok()), KEPT_MAX),
            };
            curriculum.kept.extend(kept.into_iter().cloned());
            let dissent =
                with(&|reply, check| check == Some(TrialCheck::Different) && reply.output.len() <= COMPUTED_BYTES_MAX);
            let confirmed =
                with(&|reply, check| check == Some(TrialCheck::Same) && own.binary_search(&reply.id).is_err());
            let is_sloppy = dissent.len() * SLOPPY_ONE_IN > confirmed.len() && confirmed.len() >= WORDING_MAX;
            if is_sloppy && effort.spend_on(confirmed.iter().map(|reply| reply.id)) {
                curriculum.confirmed.push(latest(confirmed, 2 * WORDING_MAX).into_iter().cloned().collect());
            }
            let ids = || dissent.iter().map(|reply| reply.id);
            let is_hopeless = effort.spent_on(ids()) >= DISSENT_MAX;
            if effort.spend_on(ids()) && !is_hopeless {
                curriculum.dissent.extend(latest(dissent, DISSENT_MAX).into_iter().cloned());
            }
        }
        let mut taken: BTreeSet<ExampleId> = curriculum.kept.iter().map(|case| case.id).collect();
        for group in groups(&unanswered) {
            let Group { members, .. } = group.without(&taken);
            let is_declined =
                || members.iter().all(|member| known.iter().any(|old| is_worded_like(&old.known.method, member.case)));
            let needed = if group.has_text() { FREE_WORDING_MIN } else { WORDING_MIN };
            let is_constant = || members.iter().all(|member| member.case.output == members[0].case.output);
            if members.is_empty()
                || (members.len() < needed || is_constant()) && !is_declined()
                || curriculum.sampled.len() >= SAMPLED_MAX
            {
                continue;
            }
            taken.extend(members.iter().map(|member| member.case.id));
            if !effort.spend_on(members.iter().map(|member| member.case.id)) {
                continue;
            }
            // A wording this common is worth more runs.
            let most = if members.len() >= 4 * WORDING_MAX { 2 * WORDING_MAX } else { WORDING_MAX };
            let sample = latest(members.iter().map(|member| member.case).collect(), most);
            curriculum.sampled.extend(sample.iter().map(|case| case.id));
            curriculum.open.push((sample, !group.has_text()));
        }
        curriculum
    }

    /// Every method that some choice of the replies gives. Many overlap.
    pub fn fit(&self, workbench: &mut dyn Workbench) -> Vec<KnownMethod> {
        let sampled: Vec<&Case> = self.open.iter().flat_map(|(sample, _)| sample).copied().collect();
        let computable = computable(&self.kept.iter().chain(sampled.iter().copied()).collect::<Vec<_>>());
        let plain = || self.kept.iter().chain(sampled.iter().copied().filter(|reply| computable.contains(&reply.id)));
        let mut found = if sampled.is_empty() { Vec::new() } else { fitted(plain(), workbench) };
        if !self.dissent.is_empty() {
            found.extend(fitted(plain().chain(&self.dissent), workbench));
        }
        self.confirmed.iter().for_each(|replies| found.extend(fitted(replies.iter(), workbench)));
        let (mut agreed, mut results) = (Vec::new(), Vec::new());
        for (sample, is_typed) in &self.open {
            let mut is_explained = |reply: &&&Case| {
                found.iter().any(|known| matches!(attempt(&known.method, reply, workbench), Attempt::Answer(_)))
            };
            if sample.iter().filter(|reply| is_explained(reply)).count() * 2 >= sample.len() {
                continue;
            }
            let whole: Vec<Case> =
                sample.iter().filter(|reply| computable.contains(&reply.id)).copied().cloned().collect();
            let mut short: Vec<Case> = sample
                .iter()
                .filter(|reply| *is_typed && is_prose(&reply.output))
                .filter_map(|reply| distilled(reply))
                .collect();
            // Free text has many readings, and searching runs of each is slow: only replies that vary get that.
            let varies = tally(whole.iter().map(|reply| &reply.output)).len() * 2 > whole.len();
            if let Some(agreeing) = (*is_typed || varies).then(|| consensus(&whole, workbench)).flatten() {
                agreed.extend(agreeing);
                short.clear();
            }
            results.extend(consensus(&short, &mut Apart(workbench)).into_iter().flatten());
        }
        if !agreed.is_empty() {
            found.extend(fitted(self.kept.iter().chain(&agreed), workbench));
        }
        found.extend(fitted(results.iter(), &mut Apart(workbench)));
        found
    }
}
