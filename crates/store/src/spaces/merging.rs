//! The owner's merges, and their undoing.

use super::{Space, Store};
use crate::{name_of, named};
use anyhow::{Context, Result};
use habitus_cognition::spaces::{Centroid, Region, SpaceStanding};
use habitus_method::{Error, SpaceId, TextId};
use std::collections::BTreeSet;

/// The space `?1`, and those that had been merged into it.
const FAMILY: &str = "WITH RECURSIVE family (id) AS
    (SELECT ?1 UNION SELECT space FROM merged_spaces JOIN family ON heir = family.id) SELECT id FROM family";

#[derive(Clone, Copy)]
pub struct Merges<'a> {
    pub(super) store: &'a Store,
}

impl Merges<'_> {
    /// The heir still has to be refitted.
    pub fn merge(&self, gone: SpaceId, heir: SpaceId) -> Result<()> {
        self.store.owned_spaces().check_related(gone, heir)?;
        let (old, before) = (self.store.spaces().space(gone)?, self.store.spaces().space(heir)?.region);
        let mut after = before;
        after.absorb(old.region);
        // A model may have named any other after a text that is forgotten later.
        let name = old.name.filter(|_| old.standing.is_owners()).map(|name| name.0);
        let Region { confidence, outcomes, used_at, .. } = old.region;
        let (gained_confidence, gained_outcomes) =
            (after.confidence - before.confidence, after.outcomes - before.outcomes);
        let number = self.store.insert(
            "INSERT INTO merged_spaces VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                gone.0,
                heir.0,
                name_of(old.standing),
                name,
                confidence,
                outcomes,
                used_at,
                gained_confidence,
                gained_outcomes,
            ),
        )?;
        let sql = "INSERT INTO merged_edges SELECT ?1, own.*, NOT EXISTS (SELECT 1 FROM edges WHERE kind = own.kind
                AND source = iif(own.source = ?2, ?3, own.source) AND target = iif(own.target = ?2, ?3, own.target))
            FROM edges AS own WHERE (source = ?2 OR target = ?2) AND author != 'dream'";
        self.store.change(sql, [number, gone.0, heir.0])?;
        let sql = "UPDATE space_sources SET merged_from = ?1 WHERE space = ?1 AND merged_from IS NULL";
        self.store.change(sql, [gone.0])?;
        self.store.reshaping().merge_space(gone, heir)
    }

    /// The space that was last merged into this one.
    pub fn last_merged(&self, heir: SpaceId) -> Result<Option<SpaceId>> {
        let sql = "SELECT space FROM merged_spaces WHERE heir = ? ORDER BY number DESC LIMIT 1";
        Ok(self.store.value(sql, [heir.0])?.map(SpaceId))
    }

    /// Brings back the space that was last merged into this one. Members that have come since stay.
    pub fn undo(&self, heir: SpaceId) -> Result<SpaceId> {
        let mut kept = self.store.spaces().space(heir)?;
        let id = self.last_merged(heir)?.context(Error::refused(format!("nothing was merged into space {heir}")))?;
        let read = |row: &rusqlite::Row| {
            let (confidence, outcomes, used_at) = (row.get("confidence")?, row.get("outcomes")?, row.get("used_at")?);
            let space = Space {
                id,
                context: kept.context,
                centroid: Centroid::default(),
                region: Region { confidence, outcomes, used_at, ..Region::NEW },
                standing: named(row.get("standing")?)?,
                name: row.get::<_, Option<i64>>("name")?.map(TextId),
                has_news: true,
            };
            let gained: (f64, f64) = (row.get("heir_confidence")?, row.get("heir_outcomes")?);
            Ok((row.get::<_, i64>("number")?, space, gained))
        };
        let (number, space, gained) =
            self.store.rows("SELECT * FROM merged_spaces WHERE space = ?", [id.0], read)?.remove(0);
        if let Some(name) = space.name.filter(|_| space.standing == SpaceStanding::Explicit) {
            self.store.owned_spaces().check_name(id, &self.store.texts().text(name)?)?;
        }
        let sql = "INSERT INTO spaces (id, context, centroid, scope, confidence) VALUES (?, ?, x'', 0, 0)";
        self.store.change(sql, [id.0, space.context.0])?;
        self.store.spaces().save_space(&space)?;
        kept.region.confidence = (kept.region.confidence - gained.0).clamp(0.0, 1.0);
        kept.region.outcomes = (kept.region.outcomes - gained.1).max(0.0);
        self.store.spaces().save_space(&kept)?;

        self.return_members(id, heir)?;
        self.return_edges(number, id, heir)?;
        self.store.change("DELETE FROM merged_spaces WHERE number = ?", [number])?;
        self.store.reshaping().note_reshaping()?;
        [id, heir].into_iter().try_for_each(|own| self.store.spaces().refit_space(own))?;
        if self.store.spaces().find_space(id)?.is_none() {
            return Ok(heir);
        }
        let drawn = self.store.edges().draw_edges(space.context, &BTreeSet::from([id, heir]))?;
        self.store.edges().save_drawn_edges(drawn).map(|_| id)
    }

    fn return_members(&self, id: SpaceId, heir: SpaceId) -> Result<()> {
        let sql = format!(
            "UPDATE space_sources SET space = ?1, merged_from = nullif(merged_from, ?1)
            WHERE space = ?2 AND merged_from IN ({FAMILY})"
        );
        self.store.change(&sql, [id.0, heir.0])?;
        let sql = "UPDATE examples SET space = ?1 WHERE space = ?2 AND input IN (SELECT input FROM space_sources WHERE space = ?1)";
        self.store.change(sql, [id.0, heir.0]).map(drop)
    }

    fn return_edges(&self, merge: i64, id: SpaceId, heir: SpaceId) -> Result<()> {
        let sql = "DELETE FROM edges WHERE (source, target, kind) IN
            (SELECT iif(source = ?2, ?3, source), iif(target = ?2, ?3, target), kind FROM merged_edges WHERE merge = ?1 AND is_inherited)";
        self.store.change(sql, [merge, id.0, heir.0])?;
        let sql = "INSERT INTO edges SELECT source, target, kind, weight, author FROM merged_edges
            WHERE merge = ? AND source IN (SELECT id FROM spaces) AND target IN (SELECT id FROM spaces)";
        self.store.change(sql, [merge]).map(drop)
    }
}
