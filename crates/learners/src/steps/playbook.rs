//! The rules of one agent: for each situation, the plans that have followed it, and when each is right.

use super::examples::{Example, examples, is_a_step, vocabulary};
use super::plan::{Plan, meaning};
use super::signs::{Names, Signs};
use super::state::{Column, Reader, State, Vocabulary};
use super::tree::{CASES_A_SUBJECT, Case, Tree};
use habitus_method::Commons;
use habitus_method::checks::RoundCheck;
use habitus_method::folds::{FOLDS, hash, mixed};
use habitus_method::proof::doubt_cap;
use habitus_method::tools::{Call, Scene, Trail, may_change};
use habitus_method::{Output, TrainingSet};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Only the latest examples of each situation are read.
const EXAMPLES_MAX: usize = 1_500;
/// Whether a plan could be followed is a sign for the others, once it has so many examples.
const TELLING_SUPPORT: usize = 10;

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
    /// By each method's key, how it did on the rounds of subjects that were held out.
    pub checks: BTreeMap<String, Vec<RoundCheck>>,
}

pub enum Step<'a> {
    Unknown,
    Sure(&'a Rule, Output, f32),
    Doubtful(&'a Rule, String),
}

/// Each plan's reply in one state, and the state's signs.
type Survey = (Vec<Option<Output>>, Signs);

/// What the trees make of a survey. Each names a plan by its place.
enum Choice {
    Sure(usize, f32),
    Split(usize),
    /// With the sign or the number that is amiss.
    Novel(usize, u64),
}

/// Whether a loop has items left is one of the signs.
fn survey<'a>(plans: impl Iterator<Item = &'a Plan>, state: &State, names: Option<&mut Names>) -> Survey {
    let (mut replies, mut signs) = (Vec::new(), Vec::new());
    for plan in plans {
        let reply = plan.reply(state);
        if let Some(Output::Calls(calls)) = reply.as_ref().filter(|_| plan.support >= TELLING_SUPPORT) {
            signs.extend(
                calls.iter().any(|call| !state.calls.contains(&call)).then(|| ("it could call", plan.to_string())),
            );
        }
        for (key, (is_every, family)) in plan
            .said()
            .flat_map(|key| [(false, "the user has just said"), (true, "the user has said")].map(|own| (key, own)))
        {
            signs.extend(state.has(&Column::Said { is_every, key: key.clone() }).then(|| (family, key.clone())));
        }
        replies.push(reply);
    }
    (replies, Signs::of(state, &signs, names))
}

fn choose<'a>(trees: impl Iterator<Item = &'a Tree>, (replies, signs): &Survey, max_error: f64) -> Option<Choice> {
    let with_a_reply = trees.zip(replies).enumerate().filter(|(_, (_, reply))| reply.is_some());
    let reached =
        with_a_reply.filter_map(|(at, (tree, _))| tree.leaf(signs).map(|leaf| (at, leaf, leaf.doubt(max_error))));
    let mut likely: Vec<_> = reached.filter(|(.., doubt)| *doubt <= doubt_cap(max_error)).collect();
    likely.sort_by(|a, b| a.2.total_cmp(&b.2));
    let mut familiar = likely.iter().filter(|(_, leaf, _)| leaf.novelty.in_signs(signs).is_none());
    let Some(&(best, _, doubt)) = familiar.next() else {
        return likely.first().and_then(|(at, leaf, _)| Some(Choice::Novel(*at, leaf.novelty.in_signs(signs)?)));
    };
    let meant = |at: usize| replies[at].as_ref().map(|own| meaning(&own.to_string()));
    Some(if familiar.all(|(other, ..)| meant(*other) == meant(best)) {
        Choice::Sure(best, doubt)
    } else {
        Choice::Split(best)
    })
}

impl Rule {
    fn new(plan: Plan, tree: Tree, Example { round, trail, .. }: &Example) -> Self {
        let changing = Call::all_in(&round.reply).into_iter().filter(|call| may_change(call, &round.scene));
        let may_change = BTreeSet::from_iter(changing.map(|call| call.tool));
        let tools = Vec::from_iter(plan.tools()).join(" ");
        let key = match (tools.is_empty(), may_change.is_empty()) {
            (true, _) => "report".to_owned(),
            (false, true) => format!("step {tools}"),
            // An approval holds for what it showed, and for no other source of an argument.
            (false, false) => format!("deed {tools} {:x}", plan.digest()),
        };
        let example = (trail.current.said.to_owned(), round.reply.clone());
        Self { key, plan, tree, may_change: may_change.into_iter().collect(), example }
    }
}

impl Playbook {
    pub fn learn(set: &TrainingSet) -> Self {
        let (examples, mut situations) = (examples(&set.rounds), BTreeMap::<_, Vec<_>>::new());
        // Without a loop, a first call is a command or a record.
        if examples.iter().all(|own| own.trail.current.rounds.is_empty()) {
            return Self::default();
        }
        let mut book = Self { vocabulary: vocabulary(&examples, &set.instructions), ..Self::default() };
        examples.iter().for_each(|own| situations.entry(State::situation(&own.trail)).or_default().push(own));
        for (situation, all) in situations {
            let rules = book.rules_of(&all[all.len().saturating_sub(EXAMPLES_MAX)..], set.max_error);
            book.rules.extend(rules.iter().any(|rule| !rule.tree.leaves().is_empty()).then_some((situation, rules)));
        }
        book
    }

    fn rules_of(&mut self, examples: &[&Example], max_error: f64) -> Vec<Rule> {
        let (mut reader, mut names) = (Reader::default(), Names::new());
        let states: Vec<State> =
            examples.iter().map(|own| State::new(&own.trail, &self.vocabulary, &mut reader)).collect();
        let right = states.iter().zip(examples).filter(|(_, own)| !own.round.is_wrong);
        let plans = Plan::explaining(&Vec::from_iter(right.map(|(state, own)| (state, &*own.round.reply))));
        if plans.is_empty() {
            return Vec::new();
        }
        let surveys: Vec<Survey> = states.iter().map(|state| survey(plans.iter(), state, Some(&mut names))).collect();
        let meant: Vec<String> = examples.iter().map(|own| meaning(&own.round.reply)).collect();
        // Before any result, what the likeliest plan would ask for tells the subject.
        let asked =
            |at: usize| hash(&[&surveys[at].0.iter().flatten().next().map(ToString::to_string).unwrap_or_default()]);
        let subjects: Vec<u64> =
            (0..examples.len()).map(|at| examples[at].subject.unwrap_or_else(|| asked(at))).collect();
        let case = |plan: usize, at: usize| {
            let (is_same, is_wrong) =
                (meaning(&surveys[at].0[plan].as_ref()?.to_string()) == meant[at], examples[at].round.is_wrong);
            // Another reply that was wrong says nothing of this one.
            (is_same || !is_wrong).then_some(Case {
                signs: &surveys[at].1,
                is_right: is_same && !is_wrong,
                subject: subjects[at],
                is_first: examples[at].trail.current.rounds.is_empty(),
            })
        };
        let fold_of = |subject: u64| mixed(!subject) as usize % FOLDS;
        let (mut rules, mut folds) = (Vec::new(), Vec::from_iter((0..FOLDS).map(|_| Vec::new())));
        for (index, plan) in plans.into_iter().enumerate() {
            let (places, cases): (Vec<usize>, Vec<Case>) =
                (0..examples.len()).filter_map(|at| Some((at, case(index, at)?))).unzip();
            let (kinds, latest) =
                (Tree::repertoire(&cases), cases.iter().rposition(|own| own.is_right).map_or(0, |at| places[at]));
            for (fold, trees) in folds.iter_mut().enumerate() {
                let seen: Vec<Case> = cases.iter().copied().filter(|own| fold_of(own.subject) != fold).collect();
                trees.push(Tree::learn(&seen, kinds, &names));
            }
            rules.push(Rule::new(plan, Tree::learn(&cases, kinds, &names), examples[latest]));
        }
        let mut checked = BTreeMap::<(usize, u64), usize>::new();
        for (at, survey) in surveys.iter().enumerate() {
            if let Some(Choice::Sure(plan, doubt)) = choose(folds[fold_of(subjects[at])].iter(), survey, max_error) {
                // Where a model varies, it goes one way for all of a subject, so more of those would be no new checks.
                let count = checked.entry((plan, subjects[at])).or_default();
                *count += 1;
                if *count > CASES_A_SUBJECT && rules[plan].tree.varies() {
                    continue;
                }
                let check = case(plan, at).map(|own| RoundCheck {
                    round: examples[at].round.id,
                    doubt,
                    is_right: own.is_right,
                });
                self.checks.entry(rules[plan].key.clone()).or_default().extend(check);
            }
        }
        rules
    }

    /// A rule speaks against the others of its situation, so they go with it, unless it is too rare to count.
    pub fn share(&mut self, commons: &dyn Commons) {
        self.rules.retain(|situation, rules| {
            let counts = |rule: &Rule| rule.plan.support >= TELLING_SUPPORT || !rule.tree.leaves().is_empty();
            rules.retain(|rule| counts(rule) || rule.plan.is_shared(commons));
            !commons.is_private(situation) && rules.iter().all(|rule| rule.plan.is_shared(commons))
        });
        for rule in self.rules.values_mut().flatten() {
            rule.example = ("…".to_owned(), rule.plan.to_string());
            rule.tree.share(commons);
        }
        self.checks.retain(|key, _| self.rules.values().flatten().any(|rule| rule.key == *key));
        self.vocabulary.values.retain(|argument, values| {
            values.retain(|value| commons.shares(value));
            commons.shares(argument)
        });
    }

    pub fn next(&self, trail: &Trail, scene: &Scene, max_error: f64) -> Step<'_> {
        let Some(rules) = self.rules.get(&State::situation(trail)).filter(|_| is_a_step(trail, scene)) else {
            return Step::Unknown;
        };
        let state = State::new(trail, &self.vocabulary, &mut Reader::default());
        let plans = || rules.iter().map(|rule| &rule.plan);
        let mut own = survey(plans(), &state, None);
        match choose(rules.iter().map(|rule| &rule.tree), &own, max_error) {
            None => Step::Unknown,
            Some(Choice::Sure(at, doubt)) => {
                own.0[at].take().map_or(Step::Unknown, |reply| Step::Sure(&rules[at], reply, doubt))
            }
            Some(Choice::Split(at)) => Step::Doubtful(&rules[at], "two steps have followed in such a case".to_owned()),
            Some(Choice::Novel(at, id)) => {
                let mut names = Names::new();
                survey(plans(), &state, Some(&mut names));
                let missing = || "a call or a field that all its examples had is missing".to_owned();
                Step::Doubtful(
                    &rules[at],
                    names.get(&id).map_or_else(missing, |name| format!("this is unlike its examples: {name}")),
                )
            }
        }
    }
}
