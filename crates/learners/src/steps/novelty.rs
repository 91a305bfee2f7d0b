//! Tells a state that is unlike all in which a step was right. It may be a branch that has not come yet.

use super::signs::{Kind, Sign, Signs};
use super::tree::Case;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The guarded families together may decline this share of the usual states, by Good and Turing's estimate.
const DECLINED_SHARE_MAX: f64 = 0.02;
/// Where the words choose the branch, a message may have as many new ones as this share of the examples had.
const USUAL_SHARE: f64 = 0.9;
/// Any message may ask for something else if it has more than this many beyond the examples' upper quartile.
const NEW_WORDS_MARGIN: usize = 2;
/// Up to this share of errors may be a rare branch. More are the model's own whim, and no sign of theirs is an omen.
const RARE_SHARE: f64 = 0.05;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Novelty {
    /// The families that seldom bring anything new, and all the signs that those have had.
    closed: BTreeSet<u64>,
    known: BTreeSet<u64>,
    /// The calls and fields that were always there.
    needed: Vec<u64>,
    /// The signs that have come only where the step was wrong.
    omens: BTreeSet<u64>,
    ranges: Vec<(u64, f64, f64)>,
    /// All the words that it has had, and how many new ones a message may bring.
    words: Option<(BTreeSet<u64>, usize)>,
}

/// How often a sign has come, and its subject while there is only one.
type Counts = BTreeMap<Sign, (usize, Option<u64>)>;

fn closed_families(right: &[&Case], counts: &Counts) -> BTreeSet<u64> {
    let mut surprises: BTreeMap<u64, usize> = counts.keys().map(|sign| (sign.family, 0)).collect();
    for case in right {
        let families =
            BTreeSet::from_iter(case.signs.all.iter().filter(|sign| counts[sign].1.is_some()).map(|sign| sign.family));
        families.into_iter().for_each(|family| *surprises.entry(family).or_default() += 1);
    }
    let (mut families, mut spent) = (Vec::from_iter(surprises), 0);
    families.sort_by_key(|(_, surprises)| *surprises);
    let is_affordable = |(_, surprises): &(u64, usize)| {
        spent += surprises;
        spent as f64 <= DECLINED_SHARE_MAX * right.len() as f64
    };
    families.into_iter().take_while(is_affordable).map(|(family, _)| family).collect()
}

/// A range is widened by its own width, but not towards a case that was wrong.
fn ranges(right: &[&Case], wrong: &[&Case]) -> Vec<(u64, f64, f64)> {
    let mut seen = BTreeMap::<u64, (f64, f64)>::new();
    for (id, (number, _)) in right.iter().flat_map(|case| &case.signs.numbers) {
        let (least, most) = seen.entry(*id).or_insert((*number, *number));
        (*least, *most) = (least.min(*number), most.max(*number));
    }
    let widened = |(id, (least, most)): (u64, (f64, f64))| {
        let slack = |is_beyond: &dyn Fn(f64) -> bool| {
            let is_near = wrong.iter().any(|case| case.signs.numbers.get(&id).is_some_and(|(own, _)| is_beyond(*own)));
            if is_near { 0.0 } else { most - least }
        };
        (id, least - slack(&|own| own < least), most + slack(&|own| own > most))
    };
    seen.into_iter().map(widened).collect()
}

impl Novelty {
    pub fn of(cases: &[Case], goes_by_words: bool) -> Self {
        let (right, wrong): (Vec<&Case>, Vec<&Case>) = cases.iter().partition(|case| case.is_right);
        let mut counts = Counts::new();
        for (case, sign) in right.iter().flat_map(|case| case.signs.all.iter().map(move |sign| (case, sign))) {
            let (count, only) = counts.entry(*sign).or_insert((0, Some(case.subject)));
            (*count, *only) = (*count + 1, only.filter(|only| *only == case.subject));
        }
        let ids = |is_wanted: &dyn Fn(&Sign, usize) -> bool| {
            BTreeSet::from_iter(counts.iter().filter(|(sign, own)| is_wanted(sign, own.0)).map(|(sign, _)| sign.id))
        };
        let needed = ids(&|sign, count| sign.kind <= Kind::Structure && count == right.len()).into_iter().collect();
        // The proof answers for a step that the model itself takes only as a rule.
        if wrong.len() > 1 && wrong.len() as f64 > RARE_SHARE * cases.len() as f64 {
            return Self { needed, ..Self::default() };
        }
        let closed = closed_families(&right, &counts);
        let is_an_omen = |sign: &&Sign| sign.kind <= Kind::Word && !counts.contains_key(sign);
        let is_rare = |sign: &&Sign| sign.kind == Kind::Word && counts[sign].1.is_some();
        let mut new_words: Vec<usize> =
            right.iter().map(|case| case.signs.all.iter().filter(is_rare).count()).collect();
        new_words.sort();
        let quantile = |share: f64| new_words[(share * (right.len() - 1) as f64) as usize];
        let most = match right[0].is_first {
            // Only the words ask for a first step, and one new verb may ask for another.
            true => quantile(0.5),
            false => quantile(if goes_by_words { USUAL_SHARE } else { 1.0 }).min(quantile(0.75) + NEW_WORDS_MARGIN),
        };
        Self {
            known: ids(&|sign, _| closed.contains(&sign.family)),
            needed,
            omens: wrong.iter().flat_map(|case| &case.signs.all).filter(is_an_omen).map(|sign| sign.id).collect(),
            ranges: ranges(&right, &wrong),
            words: Some((ids(&|sign, _| sign.kind == Kind::Word), most)),
            closed,
        }
    }

    /// The digest of a sign or a number that is amiss.
    pub fn in_signs(&self, signs: &Signs) -> Option<u64> {
        let is_new = |sign: &&Sign| {
            self.closed.contains(&sign.family) && !self.known.contains(&sign.id) || self.omens.contains(&sign.id)
        };
        let one_too_many = |(known, most): &(BTreeSet<u64>, usize)| {
            signs.all.iter().filter(|sign| sign.kind == Kind::Word && !known.contains(&sign.id)).nth(*most)
        };
        let is_outside = |(id, least, most): &&(u64, f64, f64)| {
            signs.numbers.get(id).is_some_and(|(own, _)| own < least || own > most)
        };
        (signs.all.iter().find(is_new).or_else(|| self.words.as_ref().and_then(one_too_many)).map(|sign| sign.id))
            .or_else(|| self.ranges.iter().find(is_outside).map(|(id, ..)| *id))
            .or_else(|| self.needed.iter().copied().find(|id| !signs.has(*id)))
    }
}
