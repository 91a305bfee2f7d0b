//! Ways of doing one thing that the examples do not tell apart, each with its length in bits.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A way that is so much longer than the shortest has no say.
pub const SLACK_BITS: f32 = 10.0;
const WAYS_MAX: usize = 32;

/// The shortest first. There is at least one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ways<T>(Vec<(T, f32)>);

/// What some ways give for one input, each with its share of their weight. Ways that give nothing are left out.
pub type Shares<T> = BTreeMap<T, f32>;

pub fn weight(bits: f32) -> f32 {
    libm::exp2f(-bits)
}

impl<T> Ways<T> {
    pub fn new(all: impl IntoIterator<Item = (T, f32)>) -> Option<Self> {
        let mut all = Vec::from_iter(all);
        all.sort_by(|a, b| a.1.total_cmp(&b.1));
        let least = all.first()?.1;
        all.truncate(all.partition_point(|(_, bits)| *bits <= least + SLACK_BITS).min(WAYS_MAX));
        Some(Self(all))
    }

    pub fn best(&self) -> &T {
        &self.0[0].0
    }

    pub fn bits(&self) -> f32 {
        self.0[0].1
    }

    pub fn all(&self) -> &[(T, f32)] {
        &self.0
    }

    /// `give` has the shares of what one way gives.
    pub fn shares<R: Ord, I: IntoIterator<Item = (R, f32)>>(&self, mut give: impl FnMut(&T) -> I) -> Shares<R> {
        let (total, mut shares) =
            (self.0.iter().map(|(_, bits)| weight(bits - self.bits())).sum::<f32>(), Shares::new());
        for (way, bits) in &self.0 {
            for (result, share) in give(way) {
                *shares.entry(result).or_default() += share * weight(bits - self.bits()) / total;
            }
        }
        shares
    }

    pub fn results<R: Ord>(&self, mut give: impl FnMut(&T) -> Option<R>) -> Shares<R> {
        self.shares(|way| give(way).map(|result| (result, 1.0)))
    }
}

/// Puts together those with the same results, in the order in which the results first come.
pub fn grouped<K: Clone + Eq + std::hash::Hash, T>(all: impl IntoIterator<Item = (K, T)>) -> Vec<(K, Vec<T>)> {
    let (mut places, mut groups) = (std::collections::HashMap::new(), Vec::<(K, Vec<T>)>::new());
    for (key, member) in all {
        let place = match places.get(&key) {
            Some(place) => *place,
            None => {
                groups.push((key.clone(), Vec::new()));
                *places.entry(key).or_insert(groups.len() - 1)
            }
        };
        groups[place].1.push(member);
    }
    groups
}
