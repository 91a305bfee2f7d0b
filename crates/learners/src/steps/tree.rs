//! When a plan is the right one: a decision tree over signs. A split has to pay for the choice of its sign.

use super::novelty::Novelty;
use super::plan::EXAMPLES_MIN;
use super::signs::{Kind, Names, Sign, Signs};
use habitus_method::Commons;
use habitus_method::folds::{FOLDS, mixed};
use habitus_method::pause;
use habitus_method::proof::doubt_cap;
use habitus_method::stats::tally;
use libm::{lgamma, log};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};

const DEPTH_MAX: usize = 12;
const RIVALS_MAX: usize = 32;
/// A prior this far below 1 expects a branch to be always right or always wrong.
const PRIOR: f64 = 0.2;
/// A field with more values names things, and a split on one of them would only remember a customer.
const VALUES_MAX: usize = 12;
/// In nats, beyond the choice among its kind.
const WORD_COST: f64 = 2.0;
/// Each further kind of sign has to lower the loss by this share.
const MARGIN: f64 = 0.05;
const COURSE_COST_SHARE: f64 = 0.3;
/// The kinds of sign that a tree may use, the fewest first.
const REPERTOIRES: [&[Kind]; 4] = [
    &[Kind::Course],
    &[Kind::Course, Kind::Word],
    &[Kind::Course, Kind::Structure, Kind::Value, Kind::Comparison],
    &[Kind::Course, Kind::Structure, Kind::Value, Kind::Comparison, Kind::Word, Kind::Name],
];
/// With so many subjects, a tree that explains every case has found the rule.
const SUBJECTS_FOR_A_RULE: usize = 12;
/// With so many and no error, a branch is among the surest, which the proof tests together.
const SURE_CASES: usize = 20;
/// The errors that a smaller branch is taken to have beside those that were seen, and what one subject counts for.
const UNSEEN_ERRORS: f64 = 0.4;
pub const CASES_A_SUBJECT: usize = 3;
/// A model varies if a tree leaves this share unexplained. Each branch then has so many more cases, like all the plan's.
const VARYING_SHARE: f64 = 0.1;
const BORROWED_CASES: f64 = 6.0;
/// As a share of the ceiling. A branch looks surest to the fold that holds its errors, so the surer ones count alike.
const VARYING_DOUBT_MIN: f64 = 0.7;

/// A state in which the plan had a reply.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub signs: &'a Signs,
    pub is_right: bool,
    /// The same for the cases of one customer, which share so much that they count as one.
    pub subject: u64,
    /// It follows the user's words, and no tool's result.
    pub is_first: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Test {
    Has(u64),
    Says(u64),
    /// The number is at least the second bound, or else at most the first. The examples leave those between open.
    Over(u64, f64, f64),
}

/// Other tests that part the cases in the same way, each with whether it is the reverse. Any may be the real reason.
type Rivals = Vec<(Test, bool)>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Leaf {
    pub right: usize,
    pub wrong: usize,
    /// How many subjects it was right for.
    subjects: usize,
    /// Where the model varies, the share of all the plan's cases that were wrong.
    base_rate: Option<f64>,
    /// The tests on the way to it, in words.
    pub conditions: Vec<String>,
    pub novelty: Novelty,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Tree(Node);

#[derive(Debug, Serialize, Deserialize)]
enum Node {
    Leaf(Leaf),
    /// The side that fails the test comes first.
    Split(Test, Rivals, #[serde(deserialize_with = "habitus_method::nesting::bounded")] Box<[Tree; 2]>),
}

impl Test {
    /// A missing number is not over.
    fn passes(self, signs: &Signs) -> Option<bool> {
        match self {
            Self::Has(id) | Self::Says(id) => Some(signs.has(id)),
            Self::Over(id, low, high) => match signs.numbers.get(&id) {
                Some((number, _)) if *number > low => (*number >= high).then_some(true),
                _ => Some(false),
            },
        }
    }

    fn sides<'a>(self, cases: &[Case<'a>]) -> [Vec<Case<'a>>; 2] {
        <[_; 2]>::from(cases.iter().partition(|case| self.passes(case.signs) != Some(true)))
    }

    fn in_words(self, names: &Names) -> [String; 2] {
        let name = |id| names.get(&id).map_or("", String::as_str);
        match self {
            Self::Has(id) | Self::Says(id) => [format!("not ({})", name(id)), name(id).to_owned()],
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

fn counted(cases: &[Case]) -> [usize; 2] {
    [false, true].map(|wanted| cases.iter().filter(|case| case.is_right == wanted).count())
}

/// Each test with its gain, less what its choice costs.
fn tests(cases: &[Case], kinds: &[Kind]) -> Vec<(f64, Test)> {
    let all = counted(cases);
    let gain = |some: [usize; 2]| evidence(some) + evidence([all[0] - some[0], all[1] - some[1]]) - evidence(all);
    let (mut counts, mut numbers) =
        (HashMap::<u64, (Sign, [usize; 2])>::new(), BTreeMap::<(Kind, u64), Vec<(f64, bool)>>::new());
    for Case { signs, is_right, .. } in cases {
        for sign in signs.all.iter().filter(|sign| kinds.contains(&sign.kind)) {
            counts.entry(sign.id).or_insert((*sign, [0, 0])).1[usize::from(*is_right)] += 1;
        }
        for (id, (number, kind)) in signs.numbers.iter().filter(|(_, (_, kind))| kinds.contains(kind)) {
            numbers.entry((*kind, *id)).or_default().push((*number, *is_right));
        }
    }
    let mut counts = Vec::from_iter(counts.into_values());
    counts.sort();
    let values = tally(counts.iter().map(|(sign, _)| sign.family));
    counts.retain(|(sign, own)| {
        (2..cases.len()).contains(&(own[0] + own[1]))
            && (sign.kind != Kind::Value || values[&sign.family] <= VALUES_MAX)
    });
    let choices = tally(counts.iter().map(|(sign, _)| sign.kind).chain(numbers.keys().map(|(kind, _)| *kind)));
    // Few signs tell of the course, and a tree of those alone has to hold for other subjects anyway.
    let rebate = if kinds == [Kind::Course] { COURSE_COST_SHARE } else { 1.0 };
    let cost =
        |kind: Kind| rebate * log(choices[&kind] as f64 + 1.0) + if kind >= Kind::Word { WORD_COST } else { 0.0 };
    let test = |sign: &Sign| if sign.kind == Kind::Word { Test::Says(sign.id) } else { Test::Has(sign.id) };
    let mut tests: Vec<(f64, Test)> =
        counts.iter().map(|(sign, own)| (gain(*own) - cost(sign.kind), test(sign))).collect();
    for ((kind, id), mut seen) in numbers {
        seen.sort_by(|a, b| b.0.total_cmp(&a.0));
        let runs: Vec<&[(f64, bool)]> = seen.chunk_by(|a, b| a.0 == b.0).collect();
        let (mut over, cost) = ([0, 0], cost(kind) + rebate * log(runs.len() as f64));
        for pair in runs.windows(2) {
            pair[0].iter().for_each(|(_, is_right)| over[usize::from(*is_right)] += 1);
            tests.push((gain(over) - cost, Test::Over(id, pair[1][0].0, pair[0][0].0)));
        }
    }
    tests
}

fn best_test(cases: &[Case], kinds: &[Kind]) -> Option<Test> {
    let paying = tests(cases, kinds).into_iter().filter(|(gain, _)| *gain > 0.0);
    paying.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, test)| test)
}

fn rivals(test: Test, cases: &[Case], kinds: &[Kind]) -> Rivals {
    let mut others = tests(cases, &Vec::from_iter(kinds.iter().copied().filter(|kind| *kind != Kind::Name)));
    others.sort_by(|a, b| b.0.total_cmp(&a.0));
    let alike = |(_, other): (f64, Test)| {
        let differs = |case: &Case| test.passes(case.signs) != other.passes(case.signs);
        let is_reverse = differs(&cases[0]);
        cases.iter().all(|case| differs(case) == is_reverse).then_some((other, is_reverse))
    };
    others.into_iter().filter_map(alike).take(RIVALS_MAX).collect()
}

impl Leaf {
    /// Errors that were seen weigh so that a branch with twice the ceiling of them is never answered.
    pub fn doubt(&self, max_error: f64) -> f32 {
        let (all, wrong) = ((self.right + self.wrong) as f64, self.wrong as f64);
        let weight = (f64::from(doubt_cap(max_error)) / (2.0 * max_error)).max(1.0);
        (match self.base_rate {
            Some(rate) => {
                ((weight * wrong + BORROWED_CASES * rate) / (all + BORROWED_CASES)).max(VARYING_DOUBT_MIN * max_error)
            }
            None if self.wrong == 0 && self.right >= SURE_CASES => 0.0,
            None => {
                weight * wrong / (all + 1.0) + UNSEEN_ERRORS / (all.min((CASES_A_SUBJECT * self.subjects) as f64) + 1.0)
            }
        }) as f32
    }

    fn is_a_branch(&self) -> bool {
        self.right >= EXAMPLES_MIN && self.right > self.wrong
    }
}

impl Tree {
    fn grow(cases: &[Case], kinds: &[Kind], depth: usize) -> Self {
        pause::point();
        let [wrong, right] = counted(cases);
        Self(
            match (wrong > 0 && right >= EXAMPLES_MIN && depth < DEPTH_MAX).then(|| best_test(cases, kinds)).flatten() {
                Some(test) => {
                    let sides = test.sides(cases).map(|side| Self::grow(&side, kinds, depth + 1));
                    Node::Split(test, Rivals::new(), Box::new(sides))
                }
                None => Node::Leaf(Leaf { right, wrong, ..Leaf::default() }),
            },
        )
    }

    /// The log loss on subjects that were held out.
    fn loss(cases: &[Case], kinds: &[Kind]) -> f64 {
        let of_fold = |fold: usize| {
            let (unseen, seen): (Vec<Case>, Vec<Case>) =
                cases.iter().partition(|case| mixed(case.subject) as usize % FOLDS == fold);
            let tree = Self::grow(&seen, kinds, 0);
            let chance = |case: &Case| {
                let (right, wrong) = tree.reached(case.signs).map_or((0, 0), |leaf| (leaf.right, leaf.wrong));
                ((if case.is_right { right } else { wrong }) as f64 + 0.5) / ((right + wrong) as f64 + 1.0)
            };
            unseen.iter().map(|case| -log(chance(case))).sum::<f64>()
        };
        (0..FOLDS).map(of_fold).sum()
    }

    /// Where a model varies, a tree finds something in a customer's address to explain it. So the signs are chosen by
    /// how they hold for other subjects.
    pub fn repertoire(cases: &[Case]) -> &'static [Kind] {
        let subjects = BTreeSet::from_iter(cases.iter().map(|case| case.subject)).len();
        let all = REPERTOIRES[REPERTOIRES.len() - 1];
        let whole = Self::grow(cases, all, 0);
        let leaves = whole.all_leaves();
        if leaves.iter().all(|leaf| leaf.wrong == 0 || leaf.right == 0)
            && (leaves.len() == 1 || subjects >= SUBJECTS_FOR_A_RULE * leaves.len())
        {
            return all;
        }
        let losses = REPERTOIRES
            .into_iter()
            .map(|kinds| (Self::loss(cases, kinds) * (1.0 + MARGIN * kinds.len() as f64), kinds));
        losses.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(all, |(_, kinds)| kinds)
    }

    pub fn learn(cases: &[Case], kinds: &[Kind], names: &Names) -> Self {
        let mut tree = Self::grow(cases, kinds, 0);
        let unexplained: usize = tree.all_leaves().iter().map(|leaf| leaf.right.min(leaf.wrong)).sum();
        let [wrong, right] = counted(cases);
        let base_rate = (unexplained > 1 && unexplained as f64 > VARYING_SHARE * right as f64)
            .then(|| wrong as f64 / cases.len() as f64);
        tree.finish(cases, (names, kinds, base_rate), &[], false);
        tree
    }

    fn finish(
        &mut self,
        cases: &[Case],
        (names, kinds, base_rate): (&Names, &[Kind], Option<f64>),
        conditions: &[String],
        goes_by_words: bool,
    ) {
        match &mut self.0 {
            Node::Leaf(leaf) if leaf.is_a_branch() => {
                leaf.base_rate = base_rate;
                leaf.subjects =
                    BTreeSet::from_iter(cases.iter().filter(|case| case.is_right).map(|case| case.subject)).len();
                (leaf.conditions, leaf.novelty) = (conditions.to_vec(), Novelty::of(cases, goes_by_words));
            }
            Node::Leaf(_) => {}
            Node::Split(test, others, sides) => {
                *others = rivals(*test, cases, kinds);
                for ((side, cases), condition) in sides.iter_mut().zip(test.sides(cases)).zip(test.in_words(names)) {
                    side.finish(
                        &cases,
                        (names, kinds, base_rate),
                        &[conditions, &[condition]].concat(),
                        goes_by_words || matches!(test, Test::Says(_)),
                    );
                }
            }
        }
    }

    fn reached(&self, signs: &Signs) -> Option<&Leaf> {
        match &self.0 {
            Node::Leaf(leaf) => Some(leaf),
            Node::Split(test, rivals, sides) => {
                let passes = test.passes(signs)?;
                let agrees = |(other, is_reverse): &(Test, bool)| other.passes(signs) == Some(passes != *is_reverse);
                sides[usize::from(passes)].reached(signs).filter(|_| rivals.iter().all(agrees))
            }
        }
    }

    fn all_leaves(&self) -> Vec<&Leaf> {
        match &self.0 {
            Node::Leaf(leaf) => vec![leaf],
            Node::Split(.., sides) => sides.iter().flat_map(Self::all_leaves).collect(),
        }
    }

    /// The branch that these signs lead to, if the plan is mostly right there.
    pub fn leaf(&self, signs: &Signs) -> Option<&Leaf> {
        self.reached(signs).filter(|leaf| leaf.is_a_branch())
    }

    pub fn varies(&self) -> bool {
        self.leaves().iter().any(|leaf| leaf.base_rate.is_some())
    }

    pub fn leaves(&self) -> Vec<&Leaf> {
        self.all_leaves().into_iter().filter(|leaf| leaf.is_a_branch()).collect()
    }
}

impl Tree {
    /// Its tests are digests. Only their descriptions have words.
    pub fn share(&mut self, commons: &dyn Commons) {
        match &mut self.0 {
            Node::Leaf(leaf) => {
                for condition in leaf.conditions.iter_mut().filter(|own| commons.is_private(own)) {
                    "a test holds whose words were not exported".clone_into(condition);
                }
            }
            Node::Split(.., sides) => sides.iter_mut().for_each(|side| side.share(commons)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_that_is_nested_without_end_is_refused() {
        let leaf = || Tree(Node::Leaf(Leaf::default()));
        let deep = (0..100).fold(leaf(), |tree, _| Tree(Node::Split(Test::Has(0), Vec::new(), [tree, leaf()].into())));
        let bytes = postcard::to_allocvec(&deep).unwrap();
        assert!(postcard::from_bytes::<Tree>(&bytes[..4].repeat(500_000)).is_err());
        assert_eq!(postcard::from_bytes::<Tree>(&bytes).unwrap().all_leaves().len(), 101);
    }
}
