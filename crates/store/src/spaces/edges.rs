//! The edges between spaces: the owner's, those that dreams work out, and those that feedback teaches.

use super::finding::Chart;
use super::{Space, Store};
use crate::vectors::short;
use crate::{name_of, named};
use anyhow::Result;
use habitus_cognition::spaces::graph::{Edge, EdgeAuthor, EdgeKind, credited};
use habitus_cognition::spaces::{RIVAL_MARGIN, Region, SpaceStanding};
use habitus_method::{ContextId, RequestId, SpaceId};
use std::collections::BTreeSet;

/// Activation follows this many of a space's edges, the owner's first.
const FOLLOWED_MAX: i64 = 8;
const NEIGHBOURS: usize = 4;
/// An emergent space with fewer members has no shape yet.
const SHAPED_MEMBERS: i64 = 3;
const SAMPLE: i64 = 100;
const SHARED_MIN: f64 = 0.2;
/// A parent is this many times as wide as its child.
const WIDER: f64 = 1.3;
/// Beyond this, two centroids share a way of asking at most, however loose either space is.
const CHILD_DISTANCE_MAX: f64 = 0.55;

fn edge(row: &rusqlite::Row) -> Result<Edge> {
    let (from, to, kind, weight, by) = row.try_into()?;
    Ok(Edge { from: SpaceId(from), to: SpaceId(to), kind: named(kind)?, weight, by: named(by)? })
}

/// The child's centroid lies in it. Among emergent spaces that means well inside, or every wide one would be a parent.
fn contains(parent: &Space, child: &Space, distance: f64) -> bool {
    let scope = parent.region.scope / if parent.standing == SpaceStanding::Explicit { 1.0 } else { WIDER };
    let is_above = parent.region.scope > child.region.scope * WIDER
        || parent.standing == SpaceStanding::Explicit && !child.standing.is_owners();
    is_above && distance <= CHILD_DISTANCE_MAX && Region { scope, ..parent.region }.holds(distance)
}

fn shares(own: &Space, other: &Space, member: &[f32]) -> bool {
    let distance = other.centroid.distance(member);
    other.region.holds(distance) && distance <= own.centroid.distance(member) + RIVAL_MARGIN
}

#[derive(Clone, Copy)]
pub struct Edges<'a> {
    pub(crate) store: &'a Store,
}

impl Edges<'_> {
    pub fn edges_from(&self, space: SpaceId) -> Result<Vec<Edge>> {
        let sql = "SELECT edges.* FROM edges JOIN spaces ON id = target WHERE source = ? AND standing != 'archived'
            ORDER BY author != 'owner', kind != 'inhibits', weight DESC, target LIMIT ?";
        self.store.rows(sql, [space.0, FOLLOWED_MAX], edge)
    }

    /// In either direction.
    pub fn edges_of(&self, space: SpaceId) -> Result<Vec<Edge>> {
        self.store.rows("SELECT * FROM edges WHERE source = ?1 OR target = ?1", [space.0], edge)
    }

    /// The owner's edge takes the place of any like it. No other does.
    pub fn link(&self, Edge { from, to, kind, weight, by }: Edge) -> Result<usize> {
        let sql = "INSERT INTO edges VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET weight = ?4, author = ?5 WHERE ?5 = 'owner'";
        self.store.change(sql, (from.0, to.0, name_of(kind), short(weight), name_of(by)))
    }

    pub fn unlink(&self, from: SpaceId, to: SpaceId, kind: Option<EdgeKind>) -> Result<usize> {
        let sql = "DELETE FROM edges WHERE source = ?1 AND target = ?2 AND (?3 IS NULL OR kind = ?3)";
        self.store.change(sql, (from.0, to.0, kind.map(name_of)))
    }

    /// Works out the edges of these spaces and of their neighbours, and stores nothing.
    pub fn draw_edges(&self, context: ContextId, changed: &BTreeSet<SpaceId>) -> Result<Vec<(SpaceId, Vec<Edge>)>> {
        let mut spaces = Vec::new();
        for space in self.store.spaces().live_spaces(context)? {
            let sql = "SELECT 1 FROM space_sources WHERE space = ? LIMIT 1 OFFSET ?";
            let has_shape = space.standing.is_owners() || self.store.count(sql, [space.id.0, SHAPED_MEMBERS - 1])? > 0;
            if has_shape {
                spaces.push(space);
            }
        }
        let owned = Chart::new(spaces.iter().filter(|space| space.standing.is_owners()).cloned().collect());
        let (all, mut redrawn) = (Chart::new(spaces), changed.clone());
        for space in all.spaces.iter().filter(|space| changed.contains(&space.id)) {
            let reach = if space.standing.is_owners() { all.spaces.len() } else { NEIGHBOURS + 1 };
            let near = all.nearest(&space.centroid.direction(), reach);
            redrawn.extend(near.iter().filter(|(_, distance)| space.region.holds(*distance)).map(|(own, _)| own.id));
        }
        let edges_of = |space: &Space| {
            let (members, direction) = (self.store.spaces().members(space.id, SAMPLE)?, space.centroid.direction());
            let mut others = [all.nearest(&direction, NEIGHBOURS + 1), owned.nearest(&direction, NEIGHBOURS)].concat();
            let mut seen = BTreeSet::from([space.id]);
            others.retain(|(other, _)| seen.insert(other.id));
            let edge = |(other, distance): (&Space, f64)| {
                let shared = members.iter().filter(|member| shares(space, other, &member.vector)).count() as f64
                    / members.len().max(1) as f64;
                let (kind, weight) = if contains(other, space, distance) {
                    (EdgeKind::ContainedBy, other.region.membership(distance, i64::MAX))
                } else if shared >= SHARED_MIN && !contains(space, other, distance) {
                    (EdgeKind::Overlaps, shared)
                } else {
                    return None;
                };
                Some(Edge { from: space.id, to: other.id, kind, weight, by: EdgeAuthor::Dream })
            };
            Ok((space.id, others.into_iter().filter_map(edge).collect()))
        };
        all.spaces.iter().filter(|space| redrawn.contains(&space.id)).map(edges_of).collect()
    }

    /// They take the place of each space's earlier ones. Returns how many are new.
    pub fn save_drawn_edges(&self, drawn: Vec<(SpaceId, Vec<Edge>)>) -> Result<usize> {
        let mut new = 0;
        for (space, edges) in drawn {
            let before = self.store.rows(
                "DELETE FROM edges WHERE source = ? AND author = 'dream' RETURNING *",
                [space.0],
                edge,
            )?;
            for edge in edges {
                let is_new = !before.iter().any(|old| old.to == edge.to && old.kind == edge.kind);
                // Either may have been merged away since.
                if self.store.count("SELECT count(*) FROM spaces WHERE id IN (?, ?)", [space.0, edge.to.0])? == 2 {
                    new += usize::from(self.link(edge)? > 0 && is_new);
                }
            }
        }
        Ok(new)
    }

    pub fn note_draw(&self, request: RequestId, path: &[SpaceId]) -> Result<()> {
        // A dream may have merged a space away since the request was recognized.
        let sql = "INSERT OR IGNORE INTO draws SELECT ?1, ?2, ?3, ?4 WHERE (SELECT count(*) FROM spaces WHERE id IN (?2, ?3)) = 2";
        for (hops_back, step) in path.windows(2).rev().enumerate() {
            self.store.change(sql, [request.0, step[0].0, step[1].0, hops_back as i64])?;
        }
        Ok(())
    }

    pub fn credit_draws(&self, request: RequestId, error: f64) -> Result<()> {
        let sql = "SELECT source, target, hops_back FROM draws WHERE request = ?";
        for (from, to, hops_back) in self.store.rows(sql, [request.0], |row| Ok(<(i64, i64, u32)>::try_from(row)?))? {
            let sql = "DELETE FROM edges WHERE source = ? AND target = ? AND author = 'feedback' RETURNING iif(kind = 'feeds', weight, -weight)";
            let before: f64 = self.store.rows(sql, [from, to], |row| Ok(row.get::<_, f64>(0)?))?.iter().sum();
            let weight = credited(before, error, hops_back as usize);
            let kind = if weight > 0.0 { EdgeKind::Feeds } else { EdgeKind::Inhibits };
            self.link(Edge {
                from: SpaceId(from),
                to: SpaceId(to),
                kind,
                weight: weight.abs(),
                by: EdgeAuthor::Feedback,
            })?;
        }
        Ok(())
    }
}
