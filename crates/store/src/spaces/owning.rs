//! The owner's spaces: their names, and their way into the archive and back.

use super::merging::Merges;
use super::{Space, Store, space};
use anyhow::{Result, bail, ensure};
use habitus_cognition::spaces::{SEED_WEIGHT, SpaceStanding};
use habitus_method::{ContextId, Error, SpaceId, TextId};
use std::collections::BTreeSet;

/// An archived space is offered for one whose centroid is this near its name or its centroid.
const LIKE_DISTANCE: f64 = 0.45;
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

    /// The archived space that is nearest to this one, if any is near. It is only ever offered to the owner.
    pub fn archived_like(&self, space: &Space) -> Result<Option<Space>> {
        let (spaces, vector, mut near) = (self.store.spaces(), space.centroid.direction(), Vec::new());
        let is_a_name = spaces.holdings(space.id)?.members == 0;
        let archived = spaces.spaces(Some(SpaceStanding::Archived), u32::MAX)?;
        for own in archived.into_iter().filter(|own| own.context == space.context && own.id != space.id) {
            let seeds = spaces.members(own.id, -1)?.into_iter().filter(|member| member.is_seed);
            let to_seeds = seeds.map(|seed| 1.0 - habitus_method::stats::dot(&seed.vector, &vector));
            let allowance = if is_a_name && spaces.holdings(own.id)?.members > 0 { NAME_TO_CENTROID } else { 0.0 };
            let distance = to_seeds.fold(own.centroid.distance(&vector) - allowance, f64::min);
            if distance <= LIKE_DISTANCE {
                near.push((own, distance));
            }
        }
        Ok(near.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(own, _)| own))
    }

    /// Another of the owner's spaces that has this name. An archived one keeps its name for its return.
    pub fn namesake(&self, id: SpaceId, name: &str) -> Result<Option<Space>> {
        let (own, others): (Vec<_>, Vec<_>) = self.spaces_named(name)?.into_iter().partition(|space| space.id == id);
        let had_it = own.iter().any(|space| space.standing.is_owners());
        let is_a_rival = |other: &Space| match other.standing {
            SpaceStanding::Archived => !had_it,
            standing => standing == SpaceStanding::Explicit,
        };
        Ok(others.into_iter().find(is_a_rival))
    }

    pub(super) fn check_name(&self, id: SpaceId, name: &str) -> Result<()> {
        match self.namesake(id, name)? {
            Some(Space { id, standing: SpaceStanding::Archived, .. }) => {
                bail!(
                    Error::refused(format!("space {id}, which is archived, has that name already"))
                        .hint("restore it, or choose another name")
                )
            }
            Some(Space { id, .. }) => bail!(Error::refused(format!("space {id} has that name already"))),
            None => Ok(()),
        }
    }

    fn adopt(&self, mut space: Space, name: &str, seed: Option<(TextId, f64)>, now: i64) -> Result<()> {
        self.check_name(space.id, name)?;
        (space.standing, space.name, space.has_news) =
            (SpaceStanding::Explicit, Some(self.store.texts().keep(name)?), true);
        self.store.spaces().save_space(&space)?;
        if let Some((seed, weight)) = seed {
            let sql = "INSERT INTO space_sources VALUES (?1, ?2, ?3, 1, ?4, NULL) ON CONFLICT DO UPDATE SET is_seed = 1, weight = max(weight, ?3)";
            self.store.change(sql, (space.id.0, seed.0, weight, now))?;
        }
        self.store.spaces().refit_space(space.id)?;
        self.store.reshaping().note_reshaping()?;
        self.store
            .edges()
            .save_drawn_edges(self.store.edges().draw_edges(space.context, &BTreeSet::from([space.id]))?)
            .map(drop)
    }

    /// `seed` must have its vector. Says whether an archived space of that very name has returned in its place.
    pub fn create_space(&self, context: ContextId, name: &str, seed: TextId, now: i64) -> Result<(SpaceId, bool)> {
        let is_here = |own: &Space| own.context == context && own.standing == SpaceStanding::Archived;
        let returning = self.spaces_named(name)?.into_iter().find(is_here);
        let (has_returned, space) =
            (returning.is_some(), returning.map_or_else(|| self.store.spaces().new_space(context), Ok)?);
        let (id, name) = (space.id, if has_returned { self.store.spaces().label(&space)? } else { name.to_owned() });
        self.adopt(space, &name, Some((seed, SEED_WEIGHT)), now).map(|()| (id, has_returned))
    }

    /// Makes a space the owner's, under a name that has its vector.
    pub fn name_space(&self, id: SpaceId, name: &str, now: i64) -> Result<()> {
        let space = self.store.spaces().space(id)?;
        let has_a_seed = self
            .store
            .count("SELECT 1 FROM space_sources WHERE space = ? AND is_seed AND merged_from IS NULL", [id.0])?
            > 0;
        let seed = (!has_a_seed).then_some((self.store.texts().keep(name)?, PROMOTED_SEED_WEIGHT));
        self.adopt(space, name, seed, now)
    }

    pub fn set_standing(&self, id: SpaceId, standing: SpaceStanding) -> Result<()> {
        self.store.reshaping().note_reshaping()?;
        self.store.spaces().save_space(&Space { standing, ..self.store.spaces().space(id)? })
    }

    pub fn merges(&self) -> Merges<'_> {
        Merges { store: self.store }
    }

    /// Examples must not cross from one context to another.
    pub(super) fn check_related(&self, one: SpaceId, other: SpaceId) -> Result<()> {
        ensure!(one != other, Error::refused("that needs two different spaces"));
        ensure!(
            self.store.spaces().space(one)?.context == self.store.spaces().space(other)?.context,
            Error::refused(format!("spaces {one} and {other} are in different contexts"))
        );
        self.check_live(other)
    }

    pub fn check_live(&self, id: SpaceId) -> Result<()> {
        ensure!(
            self.store.spaces().space(id)?.is_live(),
            Error::refused(format!("space {id} is archived")).hint(format!("`habitus space restore {id}`"))
        );
        Ok(())
    }

    /// For the two ends of an edge.
    pub fn check_pair(&self, one: SpaceId, other: SpaceId) -> Result<()> {
        self.check_related(one, other).and_then(|()| self.check_live(one))
    }
}
