//! Which spaces are near a vector.

use super::{Space, Store};
use crate::vectors::{short, vector_in};
use anyhow::Result;
use habitus_cognition::spaces::Atlas;
use habitus_core::cycle::Nearby;
use habitus_method::{ContextId, SpaceId, TextId};
use std::collections::HashMap;
use std::collections::hash_map::Entry;

pub(super) const NEARBY_MAX: usize = 8;
const ATLASES_MAX: usize = 256;

/// The index of each context that has been searched.
#[derive(Default)]
pub(crate) struct Atlases {
    by_context: HashMap<ContextId, Atlas>,
    /// The last row of `space_changes` that they show.
    through: i64,
}

/// Some spaces, held for many searches among them.
pub(super) struct Chart {
    /// In the order of their ids.
    pub spaces: Vec<Space>,
    atlas: Atlas,
}

fn ranked<T: std::borrow::Borrow<Space>>(spaces: Vec<T>, vector: &[f32], most: usize) -> Vec<(T, f64)> {
    let with_distance = |space: T| {
        let distance = short(space.borrow().centroid.distance(vector));
        (space, distance)
    };
    let mut all: Vec<_> = spaces.into_iter().map(with_distance).collect();
    all.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0.borrow().id.cmp(&b.0.borrow().id)));
    all.truncate(most);
    all
}

impl Chart {
    pub fn new(spaces: Vec<Space>) -> Self {
        let mut atlas = Atlas::default();
        spaces.iter().for_each(|space| atlas.set(space.id, Some(&space.centroid.sum)));
        Self { spaces, atlas }
    }

    /// The nearest first, each with its distance.
    pub fn nearest(&self, vector: &[f32], most: usize) -> Vec<(&Space, f64)> {
        let space = |id| &self.spaces[self.spaces.partition_point(|own| own.id < id)];
        ranked(self.atlas.candidates(vector, most).into_iter().map(space).collect(), vector, most)
    }
}

#[derive(Clone, Copy)]
pub struct SpaceIndex<'a> {
    pub(crate) store: &'a Store,
}

impl SpaceIndex<'_> {
    fn update_atlases(&self, held: &mut Atlases) -> Result<()> {
        let sql = "SELECT (SELECT min(id) FROM space_changes), (SELECT max(id) FROM space_changes)";
        let (first, last) = self.store.rows(sql, [], |row| Ok(<(Option<i64>, Option<i64>)>::try_from(row)?))?[0];
        let (first, last) = (first.unwrap_or(0), last.unwrap_or(0));
        if first > held.through + 1 || held.by_context.len() >= ATLASES_MAX {
            held.by_context.clear();
        }
        if !held.by_context.is_empty() && last > held.through {
            for id in self.store.ids("SELECT DISTINCT space FROM space_changes WHERE id > ?", [held.through])? {
                let space = self.store.spaces().find_space(SpaceId(id))?.filter(Space::is_live);
                for (context, atlas) in &mut held.by_context {
                    let own = space.as_ref().filter(|space| space.context == *context);
                    atlas.set(SpaceId(id), own.map(|space| &space.centroid.sum[..]));
                }
            }
        }
        held.through = last;
        Ok(())
    }

    /// The nearest first, each with its distance.
    pub(super) fn nearest(&self, context: ContextId, vector: &[f32]) -> Result<Vec<(Space, f64)>> {
        let mut held = self.store.atlases.borrow_mut();
        self.update_atlases(&mut held)?;
        let atlas = match held.by_context.entry(context) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let mut atlas = Atlas::default();
                let sql = "SELECT id, centroid FROM spaces WHERE context = ? AND standing != 'archived' ORDER BY id";
                self.store.rows(sql, [context.0], |row| {
                    atlas.set(SpaceId(row.get(0)?), Some(&vector_in(row, "centroid")?));
                    Ok(())
                })?;
                entry.insert(atlas)
            }
        };
        let candidates = atlas.candidates(vector, NEARBY_MAX).into_iter();
        let spaces =
            candidates.filter_map(|id| self.store.spaces().find_space(id).transpose()).collect::<Result<_>>()?;
        Ok(ranked(spaces, vector, NEARBY_MAX))
    }

    pub fn nearby(&self, context: ContextId, input: TextId) -> Result<Vec<Nearby>> {
        self.near_vector(context, &self.store.vectors().known_vector(input)?)
    }

    pub fn near_vector(&self, context: ContextId, vector: &[f32]) -> Result<Vec<Nearby>> {
        let near = |(space, distance): (Space, f64)| Nearby { space: space.id, distance, region: space.region };
        Ok(self.nearest(context, vector)?.into_iter().map(near).collect())
    }
}
