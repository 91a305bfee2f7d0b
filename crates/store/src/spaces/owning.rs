//! The owner's spaces: their names, and their way into the archive and back.

use super::{Space, Store, space};
use anyhow::{Result, bail, ensure};
use habitus_cognition::spaces::{SEED_WEIGHT, SpaceStanding};
use habitus_method::{ContextId, Error, SpaceId, TextId};
use std::collections::BTreeSet;

/// An archived space returns for a new one whose name or centroid is this near its own.
const RETURN_DISTANCE: f64 = 0.45;
/// A name lies this much further from its requests than from another name for them.
const NAME_TO_CENTROID: f64 = 0.15;
/// A promoted space has its shape already. Its name only keeps it from ever being empty.
const PROMOTED_SEED_WEIGHT: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct OwnedSpaces<'a> {
    pub(crate) store: &'a Store,
}

impl OwnedSpaces<'_> {
    /// In any letter case. The owner's come first, and the archived last.
    pub fn spaces_named(&self, name: &str) -> Result<Vec<Space>> {
        let sql = "SELECT * FROM spaces WHERE name IS NOT NULL ORDER BY standing = 'archived', standing != 'explicit', id DESC";
        let mut found = Vec::new();
        for space in self.store.rows(sql, [], space)? {
            let own = space.name.map(|own| self.store.texts().text(own)).transpose()?.unwrap_or_default();
            if own.to_lowercase() == name.trim().to_lowercase() {
                found.push(space);
            }
        }
        Ok(found)
    }

    fn archived_like(&self, context: ContextId, name: &str, vector: &[f32], is_a_name: bool) -> Result<Option<Space>> {
        let is_here = |own: &Space| own.context == context && own.standing == SpaceStanding::Archived;
        let mut near = Vec::from_iter(self.spaces_named(name)?.into_iter().find(is_here).map(|own| (own, -1.0)));
        for own in self.store.spaces().spaces(Some(SpaceStanding::Archived), u32::MAX)?.into_iter().filter(is_here) {
            let seeds = self.store.spaces().members(own.id, -1)?.into_iter().filter(|member| member.is_seed);
            let to_seeds = seeds.map(|seed| 1.0 - habitus_method::stats::dot(&seed.vector, vector));
            let allowance =
                if is_a_name && self.store.spaces().holdings(own.id)?.members > 0 { NAME_TO_CENTROID } else { 0.0 };
            let distance = to_seeds.fold(own.centroid.distance(vector) - allowance, f64::min);
            if distance <= RETURN_DISTANCE {
                near.push((own, distance));
            }
        }
        Ok(near.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(own, _)| own))
    }

    fn adopt(&self, mut space: Space, name: &str, seed: Option<(TextId, f64)>, now: i64) -> Result<()> {
        let is_taken = |own: &Space| own.id != space.id && own.standing == SpaceStanding::Explicit;
        if let Some(other) = self.spaces_named(name)?.into_iter().find(is_taken) {
            bail!(Error::refused(format!("space {} has that name already", other.id)));
        }
        (space.standing, space.name, space.has_news) =
            (SpaceStanding::Explicit, Some(self.store.texts().keep(name)?), true);
        self.store.spaces().save_space(&space)?;
        if let Some((seed, weight)) = seed {
            let sql = "INSERT INTO space_sources VALUES (?1, ?2, ?3, 1, ?4) ON CONFLICT DO UPDATE SET is_seed = 1, weight = max(weight, ?3)";
            self.store.change(sql, (space.id.0, seed.0, weight, now))?;
        }
        self.store.spaces().refit_space(space.id)?;
        self.store.reshaping().note_reshaping()?;
        self.store
            .edges()
            .save_drawn_edges(self.store.edges().draw_edges(space.context, &BTreeSet::from([space.id]))?)
            .map(drop)
    }

    /// `seed` must have its vector. Says whether an archived space has returned in its place.
    pub fn create_space(&self, context: ContextId, name: &str, seed: TextId, now: i64) -> Result<(SpaceId, bool)> {
        let returning = self.archived_like(context, name, &self.store.vectors().known_vector(seed)?, true)?;
        let (has_returned, space) =
            (returning.is_some(), returning.map_or_else(|| self.store.spaces().new_space(context), Ok)?);
        let id = space.id;
        self.adopt(space, name, Some((seed, SEED_WEIGHT)), now).map(|()| (id, has_returned))
    }

    /// Makes a space the owner's, under a name that has its vector. An archived space like it returns into it.
    pub fn name_space(&self, id: SpaceId, name: &str, now: i64) -> Result<bool> {
        let space = self.store.spaces().space(id)?;
        let is_new = !space.standing.is_owners();
        let returning = self.archived_like(space.context, name, &space.centroid.direction(), false)?.filter(|_| is_new);
        returning.as_ref().map(|archived| self.store.reshaping().merge_space(archived.id, id)).transpose()?;
        let seed = (is_new || space.name.is_none()).then_some((self.store.texts().keep(name)?, PROMOTED_SEED_WEIGHT));
        self.adopt(self.store.spaces().space(id)?, name, seed, now).map(|()| returning.is_some())
    }

    pub fn set_standing(&self, id: SpaceId, standing: SpaceStanding) -> Result<()> {
        self.store.reshaping().note_reshaping()?;
        self.store.spaces().save_space(&Space { standing, ..self.store.spaces().space(id)? })
    }

    pub fn merge_spaces(&self, gone: SpaceId, heir: SpaceId) -> Result<()> {
        self.check_pair(gone, heir)?;
        self.store.reshaping().merge_space(gone, heir)
    }

    /// Examples must not cross from one context to another.
    pub fn check_pair(&self, one: SpaceId, other: SpaceId) -> Result<()> {
        ensure!(one != other, Error::refused("that needs two different spaces"));
        let (one, other) = (self.store.spaces().space(one)?, self.store.spaces().space(other)?);
        ensure!(
            one.context == other.context,
            Error::refused(format!("spaces {} and {} are in different contexts", one.id, other.id))
        );
        match [one, other].iter().find(|space| space.standing == SpaceStanding::Archived) {
            Some(Space { id, .. }) => {
                bail!(Error::refused(format!("space {id} is archived")).hint(format!("`habitus space restore {id}`")))
            }
            None => Ok(()),
        }
    }
}
