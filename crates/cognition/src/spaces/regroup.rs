//! Splits spaces that hold two clusters, merges those that are one, and moves members that are nearer to another.

use super::{Region, length};
use habitus_method::stats::dot;
use std::collections::BTreeMap;

/// Two clusters are one if their members are this alike across them, as a share of how alike they are within each.
const KINSHIP_MIN: f64 = 0.72;
/// Tight clusters are single wordings, and much of what two wordings share is their form. They need more.
const TIGHTNESS_PRICE: f64 = 0.3;
const USUAL_COHESION: f64 = 0.4;
/// A small cluster is taken to be loose: it starts with this many pairs that are this alike.
const PRIOR_PAIRS: f64 = 3.0;
const PRIOR_COHESION: f64 = 0.17;
/// What is one space already stays one a little longer, so that dreams do not undo each other.
const INERTIA: f64 = 0.04;
/// A lone member joins a cluster whose centroid is this like it.
const COMPANY_MIN: f64 = 0.4;
/// Until it has this many members, the owner's space is a heading above other spaces, and swallows none.
const ESTABLISHED: f64 = 5.0;
const ROUNDS: usize = 2;
/// A member may move to this many clusters, those that are likest to its own.
const DESTINATIONS: usize = 48;

pub struct Gathered {
    /// The owner's: it keeps all its members, and may gain more.
    pub is_fixed: bool,
    /// It has new members, so it may have come apart.
    pub has_news: bool,
    pub members: Vec<Vec<f32>>,
}

#[derive(Default)]
struct Cluster {
    members: Vec<usize>,
    sum: Vec<f32>,
    /// The mean likeness of its pairs of members.
    cohesion: f64,
    length: f64,
    /// The owner's space that it is.
    fixed: Option<usize>,
    /// Two settled clusters have been compared in an earlier dream.
    is_settled: bool,
}

impl Cluster {
    fn of(members: Vec<usize>, vectors: &[&[f32]], fixed: Option<usize>) -> Self {
        let mut cluster = Self { fixed, ..Self::default() };
        members.iter().for_each(|member| cluster.add(&[*member], vectors[*member]));
        cluster
    }

    fn count(&self) -> f64 {
        self.members.len() as f64
    }

    fn add(&mut self, members: &[usize], sum: &[f32]) {
        self.members.extend(members);
        self.sum.resize(sum.len(), 0.0);
        self.sum.iter_mut().zip(sum).for_each(|(own, more)| *own += more);
        self.length = length(&self.sum);
        let (count, alike) = (self.count(), self.length * self.length - self.count());
        self.cohesion = ((alike + PRIOR_PAIRS * PRIOR_COHESION) / (count * (count - 1.0) + PRIOR_PAIRS)).max(0.05);
    }

    fn likeness(&self, vector: &[f32]) -> f64 {
        dot(&self.sum, vector) / self.length
    }

    fn kinship(&self, other: &Self) -> f64 {
        let is_a_heading = |one: &Self, other: &Self| {
            one.fixed.is_some() && (other.fixed.is_some() || one.count() < ESTABLISHED && other.count() >= ESTABLISHED)
        };
        if other.members.is_empty() || is_a_heading(self, other) || is_a_heading(other, self) {
            return f64::MIN;
        }
        let across = dot(&self.sum, &other.sum) / (self.count() * other.count());
        let within = libm::sqrt(self.cohesion * other.cohesion);
        across / within - TIGHTNESS_PRICE * (within - USUAL_COHESION)
    }
}

/// Merges the closest kin, again and again.
fn merged(mut clusters: Vec<Cluster>, kinship_min: f64) -> Vec<Cluster> {
    let closest = |clusters: &[Cluster], at: usize| {
        let others = (0..clusters.len()).filter(|other| *other != at);
        let kin = others.map(|other| (clusters[at].kinship(&clusters[other]), other, clusters[other].members.len()));
        kin.filter(|(kinship, ..)| *kinship >= kinship_min).max_by(|a, b| a.0.total_cmp(&b.0))
    };
    // Each cluster's closest kin, with the size which that had. An entry is stale if the size has changed.
    let mut kin: Vec<_> =
        (0..clusters.len()).map(|at| (!clusters[at].is_settled).then(|| closest(&clusters, at)).flatten()).collect();
    while let Some((at, (_, other, size))) =
        kin.iter().enumerate().filter_map(|(at, own)| Some((at, (*own)?))).max_by(|a, b| a.1.0.total_cmp(&b.1.0))
    {
        if clusters[other].members.len() == size {
            let gone = std::mem::take(&mut clusters[other]);
            clusters[at].add(&gone.members, &gone.sum);
            clusters[at].fixed = clusters[at].fixed.or(gone.fixed);
            (clusters[at].is_settled, kin[other]) = (false, None);
        }
        kin[at] = closest(&clusters, at);
    }
    clusters.retain(|cluster| !cluster.members.is_empty());
    clusters
}

fn likest(likenesses: impl Iterator<Item = f64>) -> Option<(usize, f64)> {
    likenesses.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The clusters within one space.
fn split(members: Vec<usize>, vectors: &[&[f32]]) -> Vec<Cluster> {
    let mut pieces: Vec<Cluster> = Vec::new();
    for member in members {
        let nearest = likest(pieces.iter().map(|piece| piece.likeness(vectors[member])));
        match nearest.filter(|(_, likeness)| Region::NEW.holds(1.0 - likeness)) {
            Some((at, _)) => pieces[at].add(&[member], vectors[member]),
            None => pieces.push(Cluster::of(vec![member], vectors, None)),
        }
    }
    merged(pieces, KINSHIP_MIN - INERTIA)
}

/// With the cluster itself, and in order.
fn destinations(clusters: &[Cluster], home: usize) -> Vec<usize> {
    let own = &clusters[home];
    let others = (0..clusters.len()).filter(|at| *at != home && !(own.is_settled && clusters[*at].is_settled));
    let mut others: Vec<(f64, usize)> = others.map(|at| (clusters[at].likeness(&own.sum), at)).collect();
    if others.len() > DESTINATIONS {
        others.select_nth_unstable_by(DESTINATIONS, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        others.truncate(DESTINATIONS);
    }
    let mut near: Vec<usize> = others.into_iter().map(|(_, at)| at).chain([home]).collect();
    near.sort_unstable();
    near
}

/// Puts each member in the cluster that is likest without it.
fn moved(clusters: &[Cluster], vectors: &[&[f32]], is_pinned: &[bool]) -> Vec<Cluster> {
    let mut members = vec![Vec::new(); clusters.len()];
    for (home, own) in clusters.iter().enumerate() {
        let near = destinations(clusters, home);
        for &member in &own.members {
            let along = dot(&own.sum, vectors[member]);
            let to_the_rest = (along - 1.0) / libm::sqrt((own.length * own.length - 2.0 * along + 1.0).max(1e-9));
            let likeness = |&at: &usize| match own.members.len() {
                _ if at != home => clusters[at].likeness(vectors[member]),
                _ if is_pinned[member] => f64::MAX,
                1 => COMPANY_MIN,
                _ => to_the_rest,
            };
            members[likest(near.iter().map(likeness)).map_or(home, |(at, _)| near[at])].push(member);
        }
    }
    let filled = members.into_iter().zip(clusters).filter(|(members, _)| !members.is_empty());
    let cluster = |(members, before): (Vec<usize>, &Cluster)| {
        let is_settled = before.is_settled && members == before.members;
        Cluster { is_settled, ..Cluster::of(members, vectors, before.fixed) }
    };
    filled.map(cluster).collect()
}

/// Where each member of each space belongs: the number of one of these spaces, or a higher one for a new space.
pub fn regroup(spaces: &[Gathered]) -> Vec<Vec<usize>> {
    let vectors: Vec<&[f32]> = spaces.iter().flat_map(|space| &space.members).map(Vec::as_slice).collect();
    let (mut origins, mut clusters) = (Vec::new(), Vec::new());
    for (at, space) in spaces.iter().enumerate().filter(|(_, space)| !space.members.is_empty()) {
        let members: Vec<usize> = (origins.len()..origins.len() + space.members.len()).collect();
        origins.extend(members.iter().map(|_| at));
        match space.has_news && !space.is_fixed {
            true => clusters.extend(split(members, &vectors)),
            false => clusters.push(Cluster {
                is_settled: !space.has_news,
                ..Cluster::of(members, &vectors, space.is_fixed.then_some(at))
            }),
        }
    }
    let is_pinned: Vec<bool> = origins.iter().map(|origin| spaces[*origin].is_fixed).collect();
    for _ in 0..ROUNDS {
        clusters = moved(&merged(clusters, KINSHIP_MIN), &vectors, &is_pinned);
    }
    // A space lives on in the cluster that has most of it.
    let mut claims: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for (at, cluster) in clusters.iter().enumerate() {
        cluster.members.iter().for_each(|member| *claims.entry((origins[*member], at)).or_default() += 1);
    }
    let mut claims: Vec<_> = claims.into_iter().collect();
    claims.sort_by_key(|(_, members)| std::cmp::Reverse(*members));
    let mut numbers: Vec<Option<usize>> = clusters.iter().map(|cluster| cluster.fixed).collect();
    let mut is_taken: Vec<bool> = spaces.iter().map(|space| space.is_fixed).collect();
    for ((origin, at), _) in claims {
        if numbers[at].is_none() && !std::mem::replace(&mut is_taken[origin], true) {
            numbers[at] = Some(origin);
        }
    }
    let mut homes = vec![0; vectors.len()];
    for (at, cluster) in clusters.iter().enumerate() {
        cluster.members.iter().for_each(|member| homes[*member] = numbers[at].unwrap_or(spaces.len() + at));
    }
    let mut homes = homes.into_iter();
    spaces.iter().map(|space| homes.by_ref().take(space.members.len()).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spaces::Centroid;

    /// Each is the axis of its topic, with an axis of its own.
    fn space(is_fixed: bool, topics: &[usize], next_axis: &mut usize) -> Gathered {
        let member = |topic: &usize| {
            let mut sum = vec![0.0; 200];
            *next_axis += 1;
            (sum[*topic], sum[*next_axis]) = (1.0, 1.0);
            Centroid { sum }.direction()
        };
        Gathered { is_fixed, has_news: true, members: topics.iter().map(member).collect() }
    }

    #[test]
    fn any_first_grouping_ends_with_one_space_for_each_topic() {
        for seed in 1..40_usize {
            let topics: Vec<usize> = (0..36).map(|at| (at * seed / 3 + at / 5) % 4).collect();
            let mut axis = 4;
            let spaces: Vec<Gathered> = topics.chunks(1 + seed % 12).map(|own| space(false, own, &mut axis)).collect();
            let homes = regroup(&spaces).concat();
            for (one, other) in (0..36).flat_map(|one| (0..one).map(move |other| (one, other))) {
                assert_eq!(homes[one] == homes[other], topics[one] == topics[other], "seed {seed}");
            }
        }
    }

    #[test]
    fn the_owners_spaces_are_neither_split_nor_merged_away() {
        let mut axis = 4;
        let spaces = [(true, [0, 0, 0, 1, 1, 1]), (true, [2; 6]), (true, [2; 6]), (false, [3; 6])];
        let homes = regroup(&spaces.map(|(is_fixed, topics)| space(is_fixed, &topics, &mut axis)));
        assert_eq!(homes, [[0; 6], [1; 6], [2; 6], [3; 6]]);
    }
}
