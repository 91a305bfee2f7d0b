//! Spaces, and what they hold.

pub mod edges;
pub mod finding;
pub mod merging;
pub mod owning;
pub mod placing;
pub mod recalling;
pub mod reshaping;

pub(super) use finding::Atlases;
pub use placing::Unplaced;
pub use reshaping::Reshaped;

use crate::vectors::{to_bytes, vector_in};
use crate::{Store, name_of, named};
use anyhow::Result;
use habitus_cognition::spaces::{Centroid, Member, Region, SpaceStanding, fitted, keywords};
use habitus_method::{ContextId, Error, ExampleId, MethodId, SpaceId, TextId};

/// A centroid and a scope are worked out from this many members at most, the weightiest first.
const FITTED_MAX: i64 = 2_000;

#[derive(Clone)]
pub struct Space {
    pub id: SpaceId,
    pub context: ContextId,
    pub centroid: Centroid,
    pub region: Region,
    pub standing: SpaceStanding,
    pub name: Option<TextId>,
    has_news: bool,
}

pub struct Holdings {
    /// Different requests and examples.
    pub members: usize,
    pub examples: usize,
    pub mistakes: usize,
    pub methods: Vec<MethodId>,
}

fn space(row: &rusqlite::Row) -> Result<Space> {
    Ok(Space {
        id: SpaceId(row.get("id")?),
        context: ContextId(row.get("context")?),
        centroid: Centroid { sum: vector_in(row, "centroid")? },
        region: Region {
            scope: row.get("scope")?,
            confidence: row.get("confidence")?,
            outcomes: row.get("outcomes")?,
            used_at: row.get("used_at")?,
        },
        standing: named(row.get("standing")?)?,
        name: row.get::<_, Option<i64>>("name")?.map(TextId),
        has_news: row.get("has_news")?,
    })
}

impl Space {
    fn is_live(&self) -> bool {
        self.standing != SpaceStanding::Archived
    }
}

const READ_FOR_A_LABEL: u32 = 30;

#[derive(Clone, Copy)]
pub struct Spaces<'a> {
    pub(crate) store: &'a Store,
}

impl Spaces<'_> {
    fn find_space(&self, id: SpaceId) -> Result<Option<Space>> {
        Ok(self.store.rows("SELECT * FROM spaces WHERE id = ?", [id.0], space)?.pop())
    }

    pub fn space(&self, id: SpaceId) -> Result<Space> {
        self.find_space(id)?
            .ok_or_else(|| Error::not_found(format!("space {id}")).hint("`habitus space list` shows them"))
            .map_err(anyhow::Error::from)
    }

    /// Those that can match a request.
    fn live_spaces(&self, context: ContextId) -> Result<Vec<Space>> {
        self.store.rows(
            "SELECT * FROM spaces WHERE context = ? AND standing != 'archived' ORDER BY id",
            [context.0],
            space,
        )
    }

    /// The owner's first, and then the largest. With no standing named, all but the archived.
    pub fn spaces(&self, standing: Option<SpaceStanding>, most: u32) -> Result<Vec<Space>> {
        let sql = "SELECT * FROM spaces WHERE iif(?1 IS NULL, standing != 'archived', standing = ?1)
            ORDER BY standing != 'explicit', (SELECT count(*) FROM space_sources WHERE space = id) DESC, id LIMIT ?2";
        self.store.rows(sql, (standing.map(name_of), most), space)
    }

    pub fn space_count(&self) -> Result<usize> {
        self.store.count("SELECT count(*) FROM spaces WHERE standing != 'archived'", [])
    }

    pub fn holdings(&self, id: SpaceId) -> Result<Holdings> {
        let methods =
            "SELECT DISTINCT method FROM examples JOIN method_sources ON example = id WHERE space = ? ORDER BY method";
        Ok(Holdings {
            members: self.store.count("SELECT count(*) FROM space_sources WHERE space = ? AND NOT is_seed", [id.0])?,
            examples: self.store.count("SELECT count(*) FROM verified WHERE space = ?", [id.0])?,
            mistakes: self.store.count(
                "SELECT count(*) FROM examples WHERE space = ? AND status = 'wrong' AND request IS NOT NULL",
                [id.0],
            )?,
            methods: self.store.rows(methods, [id.0], |row| Ok(MethodId(row.get(0)?)))?,
        })
    }

    /// The start of each of its latest members.
    pub fn member_texts(&self, id: SpaceId, most: u32) -> Result<Vec<String>> {
        let sql = "SELECT substr(body, 1, 300) FROM space_sources JOIN texts ON texts.id = input
            WHERE space = ? AND NOT is_seed AND body IS NOT NULL ORDER BY input DESC LIMIT ?";
        self.store.rows(sql, (id.0, most), |row| Ok(row.get(0)?))
    }

    pub fn mistakes_in(&self, id: SpaceId, most: u32) -> Result<Vec<ExampleId>> {
        let sql = "SELECT id FROM examples WHERE space = ? AND status = 'wrong' AND request IS NOT NULL ORDER BY id DESC LIMIT ?";
        self.store.rows(sql, (id.0, most), |row| Ok(ExampleId(row.get(0)?)))
    }

    fn new_space(&self, context: ContextId) -> Result<Space> {
        let sql = "INSERT INTO spaces (context, centroid, scope, confidence) VALUES (?, x'', ?, 0)";
        self.space(SpaceId(self.store.insert(sql, (context.0, Region::NEW.scope))?))
    }

    fn save_space(&self, space: &Space) -> Result<()> {
        let Space { id, centroid, region, standing, name, has_news, .. } = space;
        let Region { scope, confidence, outcomes, used_at } = region;
        let sql = "UPDATE spaces SET centroid = ?, scope = ?, confidence = ?, outcomes = ?, used_at = ?, standing = ?, name = ?, has_news = ? WHERE id = ?";
        let (centroid, name) = (to_bytes(&centroid.sum), name.map(|name| name.0));
        self.store
            .change(sql, (centroid, scope, confidence, outcomes, used_at, name_of(standing), name, has_news, id.0))
            .map(drop)
    }

    fn members(&self, id: SpaceId, most: i64) -> Result<Vec<Member>> {
        let sql = "SELECT vector, weight, is_seed FROM
            (SELECT * FROM space_sources WHERE space = ? ORDER BY weight DESC, input DESC LIMIT ?) JOIN vectors USING (input)";
        self.store.rows(sql, [id.0, most], |row| {
            Ok(Member { vector: vector_in(row, "vector")?, weight: row.get("weight")?, is_seed: row.get("is_seed")? })
        })
    }

    /// Works its centroid and scope out again. An emergent space that has no member left goes.
    pub fn refit_space(&self, id: SpaceId) -> Result<()> {
        let Some(mut space) = self.find_space(id)? else { return Ok(()) };
        if !space.standing.is_owners()
            && self.store.count("SELECT 1 FROM space_sources WHERE space = ? LIMIT 1", [id.0])? == 0
        {
            self.store.change("UPDATE examples SET space = NULL WHERE space = ?", [id.0])?;
            return self.store.change("DELETE FROM spaces WHERE id = ?", [id.0]).map(drop);
        }
        (space.centroid, space.region.scope) = fitted(&self.members(id, FITTED_MAX)?);
        self.save_space(&space)
    }

    /// For texts that are being forgotten, as a JSON array. A model may have named a space after one.
    pub(super) fn drop_from_spaces(&self, texts: &str) -> Result<()> {
        let these = "IN (SELECT value FROM json_each(?1))";
        // The owner's name for a space comes with a seed.
        let sql = format!(
            "UPDATE spaces SET name = NULL WHERE standing != 'explicit'
                AND NOT (standing = 'archived' AND EXISTS (SELECT 1 FROM space_sources WHERE space = id AND is_seed))
                AND (name {these} OR id IN (SELECT space FROM space_sources WHERE input {these}))"
        );
        self.store.change(&sql, [texts])?;
        self.store.change(&format!("UPDATE merged_spaces SET name = NULL WHERE name {these}"), [texts])?;
        self.store.reshaping().note_reshaping()?;
        let left =
            self.store.ids(&format!("DELETE FROM space_sources WHERE input {these} RETURNING space"), [texts])?;
        std::collections::BTreeSet::from_iter(left).into_iter().try_for_each(|id| self.refit_space(SpaceId(id)))
    }

    /// The spaces that have lost their centroid to a change of embedder, each with its members.
    pub fn unembedded_spaces(&self) -> Result<Vec<(SpaceId, Vec<String>)>> {
        let members =
            "SELECT body FROM space_sources JOIN texts ON texts.id = input WHERE space = ? AND body IS NOT NULL";
        self.store.rows("SELECT id FROM spaces WHERE centroid = x''", [], |row| {
            let id = row.get(0)?;
            Ok((SpaceId(id), self.store.rows(members, [id], |row| Ok(row.get(0)?))?))
        })
    }

    /// Its name, or else its keywords.
    pub fn label(&self, space: &Space) -> Result<String> {
        let label = match space.name {
            Some(name) => self.store.texts().text(name)?,
            None => keywords(&self.member_texts(space.id, READ_FOR_A_LABEL)?),
        };
        Ok(if label.is_empty() { format!("space {}", space.id) } else { label })
    }
}
