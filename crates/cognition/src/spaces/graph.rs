//! The edges between spaces, the activation that spreads along them, and the credit that flows back.

use habitus_method::SpaceId;
use serde::{Deserialize, Serialize};

const HOPS_MAX: usize = 2;
const ACTIVE_MAX: usize = 6;
const ACTIVATION_MIN: f64 = 0.2;
/// The share of a surprise that an edge learns. Each edge further back on the path learns half as much.
const LEARNING_RATE: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EdgeKind {
    #[serde(alias = "contained-by")]
    ContainedBy,
    Overlaps,
    Feeds,
    Inhibits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EdgeAuthor {
    Owner,
    Dream,
    Feedback,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub from: SpaceId,
    pub to: SpaceId,
    pub kind: EdgeKind,
    pub weight: f64,
    pub by: EdgeAuthor,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Active {
    pub space: SpaceId,
    pub activation: f64,
    /// From the request's own space to this one.
    pub path: Vec<SpaceId>,
    /// How strongly the owner has said that it should be drawn on.
    pub vouched: f64,
}

/// The spaces that are active in the end, and each edge that changed something, with the activation that it left.
pub type Spread = (Vec<Active>, Vec<(Edge, f64)>);

/// Spreads breadth-first from the spaces that a request is in, its own first.
pub fn spread<E>(
    direct: &[(SpaceId, f64)],
    mut edges_from: impl FnMut(SpaceId) -> Result<Vec<Edge>, E>,
) -> Result<Spread, E> {
    let start = |&(space, activation): &(SpaceId, f64)| {
        let mut path = vec![direct[0].0, space];
        path.dedup();
        (Active { space, activation, path, vouched: 0.0 }, 0)
    };
    let mut active: Vec<(Active, usize)> = direct.iter().map(start).collect();
    let (mut followed, mut at) = (Vec::new(), 0);
    let mut brakes: Vec<(Edge, f64)> = Vec::new();
    while let Some((source, hops)) = active.get(at).cloned() {
        at += 1;
        let braked = brakes.iter().filter(|(edge, _)| edge.to == source.space).map(|(_, force)| 1.0 - force);
        let strength = source.activation * braked.product::<f64>();
        if hops == HOPS_MAX || strength < ACTIVATION_MIN {
            continue;
        }
        for edge in edges_from(source.space)?.into_iter().filter(|edge| !source.path.contains(&edge.to)) {
            let activation = strength * edge.weight * if edge.kind == EdgeKind::Feeds { 0.9 } else { 0.7 };
            let is_vouched =
                edge.kind == EdgeKind::Feeds && edge.by == EdgeAuthor::Owner && (at == 1 || source.vouched > 0.0);
            let (path, vouched) = ([&source.path[..], &[edge.to]].concat(), if is_vouched { activation } else { 0.0 });
            let reached = Active { space: edge.to, activation, path, vouched };
            let has_room = active.len() < ACTIVE_MAX || edge.by == EdgeAuthor::Owner && at == 1;
            match active.iter_mut().find(|(own, _)| own.space == edge.to) {
                _ if edge.kind == EdgeKind::Inhibits => {
                    brakes.push((edge, strength * edge.weight));
                    continue;
                }
                Some((known, _)) if activation > known.activation => *known = reached,
                Some((known, _)) if vouched > known.vouched => known.vouched = vouched,
                None if activation >= ACTIVATION_MIN && has_room => active.push((reached, hops + 1)),
                _ => continue,
            }
            followed.push((edge, activation));
        }
    }
    for (edge, force) in brakes {
        if let Some((target, _)) = active.iter_mut().find(|(own, _)| own.space == edge.to) {
            (target.activation, target.vouched) = (target.activation * (1.0 - force), target.vouched * (1.0 - force));
            followed.push((edge, target.activation));
        }
    }
    Ok((active.into_iter().map(|(own, _)| own).filter(|own| own.activation >= ACTIVATION_MIN).collect(), followed))
}

/// A learned edge's next weight: above zero it feeds, and below it inhibits. `error` is the outcome less its forecast.
pub fn credited(weight: f64, error: f64, hops_back: usize) -> f64 {
    (weight + LEARNING_RATE * error / (1 << hops_back) as f64).clamp(-1.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reached(direct: &[(i64, f64)], edges: &[(i64, EdgeKind, i64)]) -> Vec<Vec<i64>> {
        let edge =
            |&(from, kind, to)| Edge { from: SpaceId(from), to: SpaceId(to), kind, weight: 1.0, by: EdgeAuthor::Dream };
        let from = |space| Ok::<_, ()>(edges.iter().map(edge).filter(|edge| edge.from == space).collect());
        let direct: Vec<_> = direct.iter().map(|(space, membership)| (SpaceId(*space), *membership)).collect();
        spread(&direct, from).unwrap().0.iter().map(|own| own.path.iter().map(|space| space.0).collect()).collect()
    }

    #[test]
    fn activation_stops_at_two_hops_six_spaces_and_a_cycle() {
        let chain = [(1, 2), (2, 1), (2, 3), (3, 4)].map(|(from, to)| (from, EdgeKind::Feeds, to));
        assert_eq!(reached(&[(1, 1.0)], &chain), [vec![1], vec![1, 2], vec![1, 2, 3]]);
        let star: Vec<_> = (2..20).map(|to| (1, EdgeKind::Overlaps, to)).collect();
        assert_eq!(reached(&[(1, 1.0)], &star).len(), ACTIVE_MAX);
    }

    #[test]
    fn an_inhibited_space_drops_out_and_passes_nothing_on() {
        let edges = [(1, EdgeKind::Inhibits, 2), (2, EdgeKind::Feeds, 3), (2, EdgeKind::Inhibits, 1)];
        assert_eq!(reached(&[(1, 0.9), (2, 0.8)], &edges), [vec![1]]);
    }

    #[test]
    fn credit_follows_surprise_and_thins_along_the_path() {
        assert_eq!([credited(0.0, 0.8, 0), credited(0.0, 0.8, 1), credited(0.0, -0.2, 0)], [0.4, 0.2, -0.1]);
    }
}
