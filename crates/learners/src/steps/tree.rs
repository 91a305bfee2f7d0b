//! When a plan is the right one: a decision tree over signs. A split has to pay for the choice of its sign.

use super::novelty::Novelty;
use super::plan::EXAMPLES_MIN;
use super::signs::{Kind, Names, Sign, Signs};
use habitus_method::stats::tally;
use libm::{lgamma, log};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

const DEPTH_MAX: usize = 12;
/// A prior this far below 1 expects a branch to be always right or always wrong.
const PRIOR: f64 = 0.2;
/// A field with more values names things, and a split on one of them would only remember a customer.
const VALUES_MAX: usize = 12;
/// In nats, beyond the choice among its kind.
const WORD_COST: f64 = 2.0;

/// A state in which the plan had a reply, and whether that was the model's.
pub type Case<'a> = (&'a Signs, bool);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Test {
    Has(u64),
    /// The number is at least the second bound, or else at most the first. The examples leave those between open.
    Over(u64, f64, f64),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Leaf {
    pub right: usize,
    pub wrong: usize,
    /// The tests on the way to it, in words.
    pub conditions: Vec<String>,
    pub novelty: Novelty,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Tree(Node);

#[derive(Debug, Serialize, Deserialize)]
enum Node {
    Never,
    Leaf(Leaf),
    /// The side that fails the test comes first.
    Split(Test, Box<[Tree; 2]>),
}

impl Test {
    /// A missing number is not over.
    fn passes(self, signs: &Signs) -> Option<bool> {
        match self {
            Self::Has(id) => Some(signs.has(id)),
            Self::Over(id, low, high) => match signs.numbers.get(&id) {
                Some(number) if *number > low => (*number >= high).then_some(true),
                _ => Some(false),
            },
        }
    }

    fn in_words(self, names: &Names) -> [String; 2] {
        let name = |id| names.get(&id).map_or("", String::as_str);
        match self {
            Self::Has(id) => [format!("not ({})", name(id)), name(id).to_owned()],
            Self::Over(id, low, high) => {
                [format!("{} is at most {low}", name(id)), format!("{} is at least {high}", name(id))]
            }
        }
    }
}

/// The log of the chance of so many wrong and right cases, at any rate.
fn evidence([wrong, right]: [usize; 2]) -> f64 {
    let beta = |a: f64, b: f64| lgamma(a) + lgamma(b) - lgamma(a + b);
    beta(wrong as f64 + PRIOR, right as f64 + PRIOR) - beta(PRIOR, PRIOR)
}

fn counted<'a>(cases: impl IntoIterator<Item = &'a Case<'a>>) -> [usize; 2] {
    let mut counts = [0, 0];
    cases.into_iter().for_each(|(_, is_right)| counts[usize::from(*is_right)] += 1);
    counts
}

fn best_test(cases: &[Case]) -> Option<Test> {
    let all = counted(cases);
    let gain = |some: [usize; 2]| evidence(some) + evidence([all[0] - some[0], all[1] - some[1]]) - evidence(all);
    let (mut counts, mut numbers) =
        (HashMap::<u64, (Sign, [usize; 2])>::new(), BTreeMap::<u64, Vec<(f64, bool)>>::new());
    for (signs, is_right) in cases {
        signs
            .all
            .iter()
            .for_each(|sign| counts.entry(sign.id).or_insert((*sign, [0, 0])).1[usize::from(*is_right)] += 1);
        signs.numbers.iter().for_each(|(id, number)| numbers.entry(*id).or_default().push((*number, *is_right)));
    }
    let mut counts = Vec::from_iter(counts.into_values());
    counts.sort();
    let values = tally(counts.iter().map(|(sign, _)| sign.family));
    counts.retain(|(sign, own)| {
        (2..cases.len()).contains(&(own[0] + own[1]))
            && (sign.kind != Kind::Value || values[&sign.family] <= VALUES_MAX)
    });
    let choices = tally(counts.iter().map(|(sign, _)| sign.kind));
    let cost = |kind: Kind| log(choices[&kind] as f64 + 1.0) + if kind == Kind::Word { WORD_COST } else { 0.0 };
    let mut tests: Vec<(f64, Test)> =
        counts.iter().map(|(sign, own)| (gain(*own) - cost(sign.kind), Test::Has(sign.id))).collect();
    let choice_of_number = log(numbers.len() as f64 + 1.0);
    for (id, mut seen) in numbers {
        seen.sort_by(|a, b| b.0.total_cmp(&a.0));
        let runs: Vec<&[(f64, bool)]> = seen.chunk_by(|a, b| a.0 == b.0).collect();
        let (mut over, cost) = ([0, 0], choice_of_number + log(runs.len() as f64));
        for pair in runs.windows(2) {
            pair[0].iter().for_each(|(_, is_right)| over[usize::from(*is_right)] += 1);
            tests.push((gain(over) - cost, Test::Over(id, pair[1][0].0, pair[0][0].0)));
        }
    }
    tests.into_iter().filter(|(gain, _)| *gain > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, test)| test)
}

impl Tree {
    pub fn grow(cases: &[Case], names: &Names, conditions: &[String]) -> Self {
        let [wrong, right] = counted(cases);
        if right < EXAMPLES_MIN {
            return Self(Node::Never);
        }
        Self(match (wrong > 0 && conditions.len() < DEPTH_MAX).then(|| best_test(cases)).flatten() {
            Some(test) => {
                let (passing, failing): (Vec<Case>, Vec<Case>) =
                    cases.iter().partition(|(signs, _)| test.passes(signs) == Some(true));
                let [no, yes] = test.in_words(names).map(|condition| [conditions, &[condition]].concat());
                Node::Split(test, Box::new([Self::grow(&failing, names, &no), Self::grow(&passing, names, &yes)]))
            }
            None if wrong >= right => Node::Never,
            None => Node::Leaf(Leaf { right, wrong, conditions: conditions.to_vec(), novelty: Novelty::of(cases) }),
        })
    }

    pub fn leaf(&self, signs: &Signs) -> Option<&Leaf> {
        match &self.0 {
            Node::Never => None,
            Node::Leaf(leaf) => Some(leaf),
            Node::Split(test, sides) => sides[usize::from(test.passes(signs)?)].leaf(signs),
        }
    }

    pub fn leaves(&self) -> Vec<&Leaf> {
        match &self.0 {
            Node::Never => Vec::new(),
            Node::Leaf(leaf) => vec![leaf],
            Node::Split(_, sides) => sides.iter().flat_map(Self::leaves).collect(),
        }
    }
}
