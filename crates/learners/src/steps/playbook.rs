//! The rules of one agent: for each situation, the plans that have followed it, and when each is right.

use super::plan::{Plan, meaning};
use super::signs::{Names, Signs};
use super::state::{Reader, State, Vocabulary, place_of};
use super::tree::{Case, Leaf, Tree};
use crate::results::words;
use habitus_method::folds::hash;
use habitus_method::gate::Outcome;
use habitus_method::proof::doubt_cap;
use habitus_method::tools::{Call, Scene, Trail, stays_in_the_home};
use habitus_method::{Output, RoundId, ToolReply, TrainingSet};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Only the latest examples of each situation are read.
const EXAMPLES_MAX: usize = 1_000;
const KNOWN_VALUES_MAX: usize = 300;
const KNOWN_VALUE_BYTES: std::ops::RangeInclusive<usize> = 3..=40;
/// The errors that a branch is taken to have beside those that were seen.
const UNSEEN_ERRORS: f64 = 0.4;

#[derive(Serialize, Deserialize)]
pub struct Rule {
    /// That of its method.
    pub key: String,
    pub plan: Plan,
    pub tree: Tree,
    /// Its tools that are not known to only read.
    pub may_change: Vec<String>,
    /// The user's words and the reply, in the latest example that it explains.
    pub example: (String, String),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Playbook {
    /// By the tools whose results they follow.
    pub rules: BTreeMap<String, Vec<Rule>>,
    vocabulary: Vocabulary,
    pub checks: Vec<(RoundId, Outcome)>,
}

pub enum Step<'a> {
    Unknown,
    Sure(&'a Rule, Output, f32),
    Doubtful(&'a Rule, String),
}

/// A house's commands and their confirmations have learners of their own, which know its devices and rooms.
fn is_a_step(trail: &Trail, scene: &Scene) -> bool {
    scene.house().is_empty() || trail.current.done().any(|done| !stays_in_the_home(&done.call, scene))
}

fn vocabulary(examples: &[(&ToolReply, Trail)], instructions: &str) -> Vocabulary {
    let mut all =
        Vocabulary { fixed: words(instructions).map(|word| hash(&[&word])).collect(), ..Vocabulary::default() };
    for (round, trail) in examples.iter().rev() {
        let said = trail.current.said.to_lowercase();
        for call in Call::all_in(&round.reply) {
            let is_a_name = |text: &str| {
                KNOWN_VALUE_BYTES.contains(&text.len()) && !text.contains(|own: char| own.is_numeric() || own == '@')
            };
            for (name, text) in
                call.texts().filter(|(_, text)| is_a_name(text) && place_of(&said, &text.to_lowercase()).is_some())
            {
                let known = all.values.entry(name.to_owned()).or_default();
                let is_new = known.len() < KNOWN_VALUES_MAX && known.iter().all(|own| !own.eq_ignore_ascii_case(text));
                known.extend(is_new.then(|| text.to_owned()));
            }
        }
    }
    all
}

/// Each plan's reply, and the signs. Whether a loop has items left is one of those.
fn survey<'a>(
    plans: impl Iterator<Item = &'a Plan>,
    state: &State,
    names: Option<&mut Names>,
) -> (Vec<Option<Output>>, Signs) {
    let (mut replies, mut open) = (Vec::new(), Vec::new());
    for plan in plans {
        replies.push(plan.reply(state));
        if matches!(replies.last(), Some(Some(Output::Calls(calls))) if calls.iter().any(|call| !state.calls.contains(&call)))
        {
            open.push(plan.to_string());
        }
    }
    (replies, Signs::of(state, &open, names))
}

impl Leaf {
    /// Errors that were seen weigh so that a branch with twice the ceiling of them is never answered.
    pub fn doubt(&self, max_error: f64) -> f32 {
        let weight = (f64::from(doubt_cap(max_error)) / (2.0 * max_error)).max(1.0);
        ((weight * self.wrong as f64 + UNSEEN_ERRORS) / (self.right + self.wrong + 1) as f64) as f32
    }
}

impl Playbook {
    pub fn learn(set: &TrainingSet) -> Self {
        let trails = set.rounds.iter().filter_map(|round| Some((round, Trail::of(&round.turns)?)));
        let examples: Vec<_> = trails.filter(|(round, trail)| is_a_step(trail, &round.scene)).collect();
        let (mut book, mut situations) = (
            Self { vocabulary: vocabulary(&examples, &set.instructions), ..Self::default() },
            BTreeMap::<_, Vec<_>>::new(),
        );
        // Without a loop, a first call is a command or a record.
        if examples.iter().all(|(_, trail)| trail.current.rounds.is_empty()) {
            return Self::default();
        }
        examples.iter().for_each(|own| situations.entry(State::situation(&own.1)).or_default().push(own));
        for (situation, all) in situations {
            let rules = book.rules_of(&all[all.len().saturating_sub(EXAMPLES_MAX)..], set.max_error);
            book.rules.extend(rules.iter().any(|rule| !rule.tree.leaves().is_empty()).then_some((situation, rules)));
        }
        book
    }

    fn rules_of(&mut self, examples: &[&(&ToolReply, Trail)], max_error: f64) -> Vec<Rule> {
        let (mut reader, mut names) = (Reader::default(), Names::new());
        let states: Vec<State> =
            examples.iter().map(|(_, trail)| State::new(trail, &self.vocabulary, &mut reader)).collect();
        let rounds: Vec<&ToolReply> = examples.iter().map(|(round, _)| *round).collect();
        let right = states.iter().zip(&rounds).filter(|(_, round)| !round.is_wrong);
        let plans = Plan::explaining(&Vec::from_iter(right.map(|(state, round)| (state, &*round.reply))));
        if plans.is_empty() {
            return Vec::new();
        }
        let surveys: Vec<_> = states.iter().map(|state| survey(plans.iter(), state, Some(&mut names))).collect();
        let meant: Vec<String> = rounds.iter().map(|round| meaning(&round.reply)).collect();
        let rule = |(index, plan): (usize, Plan)| {
            let case = |at: usize| {
                let is_same = meaning(&surveys[at].0[index].as_ref()?.to_string()) == meant[at];
                // Another reply that was wrong says nothing of this one.
                (is_same || !rounds[at].is_wrong).then_some((at, (&surveys[at].1, is_same && !rounds[at].is_wrong)))
            };
            let (places, cases): (Vec<usize>, Vec<Case>) = (0..rounds.len()).filter_map(case).unzip();
            let (tree, mut latest) = (Tree::grow(&cases, &names, &[]), 0);
            for (at, (signs, is_right)) in places.into_iter().zip(&cases) {
                if tree.leaf(signs).is_some_and(|leaf| leaf.doubt(max_error) <= doubt_cap(max_error)) {
                    self.checks.push((rounds[at].id, if *is_right { Outcome::Unchecked } else { Outcome::Differed }));
                }
                latest = if *is_right { at } else { latest };
            }
            let (scene, reply) = (&rounds[latest].scene, &rounds[latest].reply);
            let is_safe = |call: &Call| scene.tools().only_reads(&call.tool) || stays_in_the_home(call, scene);
            let may_change = BTreeSet::from_iter(
                Call::all_in(reply).into_iter().filter(|call| !is_safe(call)).map(|call| call.tool),
            );
            let tools = Vec::from_iter(plan.tools()).join(" ");
            let key = match (tools.is_empty(), may_change.is_empty()) {
                (true, _) => "report".to_owned(),
                (false, true) => format!("step {tools}"),
                // An approval holds for what it showed, and for no other source of an argument.
                (false, false) => format!("deed {tools} {:x}", plan.digest()),
            };
            let example = (states[latest].trail.current.said.to_owned(), reply.clone());
            Rule { key, plan, tree, may_change: may_change.into_iter().collect(), example }
        };
        plans.into_iter().enumerate().map(rule).collect()
    }

    pub fn next(&self, trail: &Trail, scene: &Scene, max_error: f64) -> Step<'_> {
        let Some(rules) = self.rules.get(&State::situation(trail)).filter(|_| is_a_step(trail, scene)) else {
            return Step::Unknown;
        };
        let state = State::new(trail, &self.vocabulary, &mut Reader::default());
        let plans = || rules.iter().map(|rule| &rule.plan);
        let (replies, signs) = survey(plans(), &state, None);
        let likely =
            rules.iter().zip(replies).filter_map(|(rule, reply)| Some((rule, reply?, rule.tree.leaf(&signs)?)));
        let mut likely: Vec<_> = likely.filter(|(.., leaf)| leaf.doubt(max_error) <= doubt_cap(max_error)).collect();
        likely.sort_by(|a, b| a.2.doubt(max_error).total_cmp(&b.2.doubt(max_error)));
        let familiar: Vec<_> = likely.iter().filter(|(.., leaf)| leaf.novelty.in_signs(&signs).is_none()).collect();
        match (&familiar[..], likely.first()) {
            ([(rule, reply, leaf), others @ ..], _) => {
                match others.iter().all(|(_, other, _)| meaning(&other.to_string()) == meaning(&reply.to_string())) {
                    true => Step::Sure(rule, reply.clone(), leaf.doubt(max_error)),
                    false => Step::Doubtful(rule, "two steps have followed in such a case".to_owned()),
                }
            }
            (_, Some((rule, _, leaf))) => {
                let mut names = Names::new();
                survey(plans(), &state, Some(&mut names));
                let why = match leaf.novelty.in_signs(&signs).and_then(|id| names.get(&id)) {
                    Some(name) => format!("this is unlike its examples: {name}"),
                    None => "a call or a field that all its examples had is missing".to_owned(),
                };
                Step::Doubtful(rule, why)
            }
            _ => Step::Unknown,
        }
    }
}
