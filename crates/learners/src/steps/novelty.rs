//! Tells a state that is unlike all in which a step was right. It may be a branch that has not come yet.

use super::signs::{Kind, Signs};
use super::tree::Case;
use habitus_method::stats::tally;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The guarded families together may decline this share of the usual states, by Good and Turing's estimate.
const DECLINED_SHARE_MAX: f64 = 0.02;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Novelty {
    /// The families that seldom bring anything new, and all the signs that those have had.
    closed: BTreeSet<u64>,
    known: BTreeSet<u64>,
    /// The calls and fields that were always there.
    needed: Vec<u64>,
    /// The values that have come only where the step was wrong.
    ominous: BTreeSet<u64>,
    ranges: Vec<(u64, f64, f64)>,
}

impl Novelty {
    pub fn of(cases: &[Case]) -> Self {
        let those =
            |wanted: bool| cases.iter().filter(move |(_, is_right)| *is_right == wanted).map(|(signs, _)| *signs);
        let (right, counts) = (those(true).count(), tally(those(true).flat_map(|signs| &signs.all)));
        let mut surprises: BTreeMap<u64, usize> = counts.keys().map(|sign| (sign.family, 0)).collect();
        for signs in those(true) {
            let families =
                BTreeSet::from_iter(signs.all.iter().filter(|sign| counts[sign] == 1).map(|sign| sign.family));
            families.into_iter().for_each(|family| *surprises.entry(family).or_default() += 1);
        }
        let mut families = Vec::from_iter(surprises);
        families.sort_by_key(|(_, surprises)| *surprises);
        let mut spent = 0;
        let is_affordable = |(_, surprises): &&(u64, usize)| {
            spent += surprises;
            spent as f64 <= DECLINED_SHARE_MAX * right as f64
        };
        let closed: BTreeSet<u64> = families.iter().take_while(is_affordable).map(|(family, _)| *family).collect();
        let mut ranges = BTreeMap::<u64, (f64, f64)>::new();
        for (id, number) in those(true).flat_map(|signs| &signs.numbers) {
            let (least, most) = ranges.entry(*id).or_insert((*number, *number));
            (*least, *most) = (least.min(*number), most.max(*number));
        }
        // A range is widened by its own width, but not towards a case that was wrong.
        let widened = |(id, (least, most)): (u64, (f64, f64))| {
            let slack = |is_beyond: &dyn Fn(f64) -> bool| {
                let is_near = those(false).any(|signs| signs.numbers.get(&id).is_some_and(|own| is_beyond(*own)));
                if is_near { 0.0 } else { most - least }
            };
            (id, least - slack(&|own| own < least), most + slack(&|own| own > most))
        };
        let unlucky = those(false)
            .flat_map(|signs| &signs.all)
            .filter(|sign| sign.kind != Kind::Word && !counts.contains_key(sign));
        Self {
            known: counts.keys().filter(|sign| closed.contains(&sign.family)).map(|sign| sign.id).collect(),
            needed: counts
                .iter()
                .filter(|(sign, count)| sign.kind == Kind::Structure && **count == right)
                .map(|(sign, _)| sign.id)
                .collect(),
            ominous: unlucky.map(|sign| sign.id).collect(),
            ranges: ranges.into_iter().map(widened).collect(),
            closed,
        }
    }

    /// The digest of a sign or a number that is amiss.
    pub fn in_signs(&self, signs: &Signs) -> Option<u64> {
        let is_new = |sign: &&super::signs::Sign| {
            self.closed.contains(&sign.family) && !self.known.contains(&sign.id) || self.ominous.contains(&sign.id)
        };
        let is_outside =
            |(id, least, most): &&(u64, f64, f64)| signs.numbers.get(id).is_some_and(|own| own < least || own > most);
        (signs.all.iter().find(is_new).map(|sign| sign.id))
            .or_else(|| self.ranges.iter().find(is_outside).map(|(id, ..)| *id))
            .or_else(|| self.needed.iter().copied().find(|id| !signs.has(*id)))
    }
}
