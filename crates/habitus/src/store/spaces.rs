//! Vectors, spaces, and the lookups that rank by them.

use super::Store;
use super::methods::listed;
use anyhow::{Context, Result};
use habitus_core::cycle::{Listed, Nearby, Recalled, Standpoint};
use habitus_core::methods::evidence::ACTIVE_CASES;
use habitus_core::spaces::{Centroid, MEMBERSHIP_MIN, Region, dot};
use habitus_core::{ContextId, ExampleId, SpaceId, TextId};
use std::collections::{BTreeMap, BTreeSet};

const NEARBY_MAX: usize = 8;
/// Recall reads a space's latest examples, and offers the likest few of each kind.
const READ_MAX: i64 = 1_000;
const OFFERED_MAX: usize = 3;

struct Space {
    id: SpaceId,
    centroid: Centroid,
    region: Region,
}

/// An example that is in no space yet.
pub struct Unplaced {
    id: ExampleId,
    context: ContextId,
    pub input: TextId,
    is_right: bool,
}

pub(super) fn to_bytes(vector: &[f32]) -> Vec<u8> {
    vector.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(super) fn vector_in(row: &rusqlite::Row, column: &str) -> Result<Vec<f32>> {
    Ok(row.get_ref(column)?.as_blob()?.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect())
}

fn space(row: &rusqlite::Row) -> Result<Space> {
    let region = Region { scope: row.get("scope")?, confidence: row.get("confidence")?, used_at: row.get("used_at")? };
    Ok(Space { id: SpaceId(row.get("id")?), centroid: Centroid { sum: vector_in(row, "centroid")? }, region })
}

/// Four decimals rank well enough, and keep the log short.
pub(super) fn short(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

impl Store {
    pub fn vector(&self, input: TextId) -> Result<Option<Vec<f32>>> {
        Ok(self.rows("SELECT vector FROM vectors WHERE input = ?", [input.0], |row| vector_in(row, "vector"))?.pop())
    }

    fn known_vector(&self, input: TextId) -> Result<Vec<f32>> {
        self.vector(input)?.with_context(|| format!("text {input} has no vector"))
    }

    pub fn save_vector(&self, input: TextId, vector: &[f32]) -> Result<()> {
        self.change("INSERT OR IGNORE INTO vectors VALUES (?, ?)", (input.0, to_bytes(vector))).map(drop)
    }

    pub fn share_vector(&self, from: TextId, to: TextId) -> Result<()> {
        self.change("INSERT OR IGNORE INTO vectors SELECT ?, vector FROM vectors WHERE input = ?", [to.0, from.0])
            .map(drop)
    }

    /// The embedder that made all the vectors here.
    pub fn embedder(&self) -> Result<String> {
        Ok(self.setting("embedder")?.unwrap_or_else(|| habitus_models::DEFAULT_EMBEDDER.to_owned()))
    }

    /// Drops all that the old embedder made. Examples are then placed again.
    pub fn change_embedder(&self, name: &str) -> Result<()> {
        self.db.execute_batch(
            "UPDATE examples SET space = NULL WHERE space IS NOT NULL; DELETE FROM space_sources; DELETE FROM spaces; DELETE FROM vectors;
                DELETE FROM belief_vectors; UPDATE recallable SET is_embedded = 0",
        )?;
        self.set("embedder", name)
    }

    fn spaces(&self, context: ContextId) -> Result<Vec<Space>> {
        self.rows("SELECT * FROM spaces WHERE context = ?", [context.0], space)
    }

    pub fn space_count(&self) -> Result<usize> {
        self.count("SELECT count(*) FROM spaces", [])
    }

    pub fn nearby(&self, context: ContextId, input: TextId) -> Result<Vec<Nearby>> {
        let vector = self.known_vector(input)?;
        let near = |space: Space| Nearby {
            space: space.id,
            distance: short(space.centroid.distance(&vector)),
            region: space.region,
        };
        let mut nearby: Vec<Nearby> = self.spaces(context)?.into_iter().map(near).collect();
        nearby.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        nearby.truncate(NEARBY_MAX);
        Ok(nearby)
    }

    /// The first verified example of the space that is furthest from a vector.
    pub fn distant_example(&self, vector: &[f32]) -> Result<Option<(ExampleId, String)>> {
        let spaces = self.rows("SELECT * FROM spaces WHERE id IN (SELECT space FROM verified)", [], space)?;
        let distances = spaces.iter().map(|space| (space.id, space.centroid.distance(vector)));
        let Some((furthest, _)) = distances.max_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(None) };
        let sql = "SELECT id, input FROM verified WHERE space = ? ORDER BY id LIMIT 1";
        Ok(self.rows(sql, [furthest.0], |row| Ok((ExampleId(row.get(0)?), self.text(TextId(row.get(1)?))?)))?.pop())
    }

    /// A suspect example is in quarantine: it is never shown to the model.
    pub fn recall(&self, space: SpaceId, input: TextId) -> Result<Vec<Standpoint>> {
        let vector = self.known_vector(input)?;
        let sql = "SELECT examples.id, input, output, status = 'wrong', vector FROM examples JOIN vectors USING (input)
            WHERE space = ? AND (status IN ('taught', 'confirmed', 'corrected') OR status = 'wrong' AND request IS NOT NULL)
              AND NOT EXISTS (SELECT 1 FROM method_sources WHERE example = examples.id AND is_suspect)
            ORDER BY examples.id DESC LIMIT ?";
        let mut held = self.rows(sql, [space.0, READ_MAX], |row| {
            Ok((
                short(dot(&vector_in(row, "vector")?, &vector)),
                ExampleId(row.get(0)?),
                TextId(row.get(1)?),
                TextId(row.get(2)?),
                row.get::<_, bool>(3)?,
            ))
        })?;
        // The request's own mistakes come before those of requests that only differ in their numbers.
        held.sort_by(|a, b| b.0.total_cmp(&a.0).then((b.2 == input).cmp(&(a.2 == input))));
        let (mistakes, examples): (Vec<_>, Vec<_>) = held.into_iter().partition(|(.., is_wrong)| *is_wrong);
        let mut found = Vec::new();
        let mut offer = |similarity: f64, recalled: Recalled| found.push(Standpoint { recalled, similarity });
        examples
            .iter()
            .take(OFFERED_MAX)
            .for_each(|&(similarity, id, input, output, _)| offer(similarity, Recalled::Example { id, input, output }));
        mistakes
            .iter()
            .take(OFFERED_MAX)
            .for_each(|&(similarity, id, input, output, _)| offer(similarity, Recalled::Mistake { id, input, output }));
        if let Some(&(similarity, id, example, ..)) = examples.first() {
            let sql = "SELECT methods.* FROM methods JOIN method_sources ON method = id WHERE example = ? AND stage IN ('active', 'compiled')";
            let advice = "SELECT advice.text FROM advice JOIN verified ON id = example WHERE space = ? AND advice.text IS NOT NULL ORDER BY abs(id - ?) LIMIT 1";
            if let Some(method) = self.rows(sql, [id.0], listed)?.pop() {
                offer(similarity, Recalled::Method { method, example });
            } else if let Some(text) = self.value(advice, [space.0, id.0])? {
                offer(similarity, Recalled::Advice { text: TextId(text) });
            }
        }
        Ok(found)
    }

    /// A candidate with ten cases may be called too: the answer counts as guided, and says what was computed.
    pub fn callable(&self, context: ContextId, input: TextId) -> Result<Vec<(Listed, TextId, f64)>> {
        let vector = self.known_vector(input)?;
        let sql = "SELECT methods.id AS id, methods.context AS context, stage, body, imitates, is_approved, input, vector FROM examples JOIN vectors USING (input)
            JOIN method_sources ON example = examples.id AND NOT is_suspect JOIN methods ON methods.id = method
            WHERE space = ? AND (stage IN ('active', 'compiled') OR stage = 'candidate'
                AND (SELECT count(*) FROM method_sources own WHERE own.method = methods.id AND NOT own.is_suspect) >= ?)
            ORDER BY examples.id DESC LIMIT ?";
        let mut found = Vec::new();
        for near in self.nearby(context, input)? {
            found.extend(self.rows(sql, [near.space.0, ACTIVE_CASES as i64, READ_MAX], |row| {
                Ok((listed(row)?, TextId(row.get("input")?), short(dot(&vector_in(row, "vector")?, &vector))))
            })?);
        }
        found.sort_by(|a, b| b.2.total_cmp(&a.2));
        let mut seen = BTreeSet::new();
        Ok(found.into_iter().filter(|(method, ..)| seen.insert(method.id)).take(NEARBY_MAX).collect())
    }

    fn new_space(&self, context: ContextId) -> Result<Space> {
        let Region { scope, confidence, used_at } = Region::NEW;
        let id =
            self.insert("INSERT INTO spaces VALUES (NULL, ?, x'', ?, ?, ?)", (context.0, scope, confidence, used_at))?;
        Ok(Space { id: SpaceId(id), centroid: Centroid { sum: Vec::new() }, region: Region::NEW })
    }

    /// An input moves a centroid only once.
    fn join(&self, space: &mut Space, input: TextId, vector: &[f32], is_verified: bool) -> Result<()> {
        if self.change("INSERT OR IGNORE INTO space_sources VALUES (?, ?)", [space.id.0, input.0])? > 0 {
            space.centroid.absorb(vector, is_verified);
        }
        let row = (to_bytes(&space.centroid.sum), space.region.confidence, space.region.used_at, space.id.0);
        self.change("UPDATE spaces SET centroid = ?, confidence = ?, used_at = ? WHERE id = ?", row).map(drop)
    }

    pub fn place_request(&self, context: ContextId, input: TextId, id: Option<SpaceId>, now: i64) -> Result<()> {
        let known = self.rows("SELECT * FROM spaces WHERE id = ?", [id.map(|id| id.0)], space)?.pop();
        let mut space = known.map_or_else(|| self.new_space(context), Ok)?;
        space.region.used_at = Some(now);
        self.join(&mut space, input, &self.known_vector(input)?, false)
    }

    pub fn unplaced(&self, most: usize) -> Result<Vec<Unplaced>> {
        let sql = "SELECT id, context, input, status != 'wrong' FROM examples
            WHERE space IS NULL AND status IN ('taught', 'confirmed', 'corrected', 'wrong')
              AND (SELECT hash FROM texts WHERE id = input) IS NOT NULL ORDER BY id LIMIT ?";
        self.rows(sql, [most as i64], |row| {
            Ok(Unplaced {
                id: ExampleId(row.get(0)?),
                context: ContextId(row.get(1)?),
                input: TextId(row.get(2)?),
                is_right: row.get(3)?,
            })
        })
    }

    /// Puts each example in the space that it belongs to most, or in a new one. Warmth plays no part.
    pub fn place_examples(&self, examples: &[Unplaced]) -> Result<()> {
        let mut loaded: BTreeMap<ContextId, Vec<Space>> = BTreeMap::new();
        for example in examples {
            let spaces = match loaded.entry(example.context) {
                std::collections::btree_map::Entry::Occupied(entry) => entry.into_mut(),
                std::collections::btree_map::Entry::Vacant(entry) => entry.insert(self.spaces(example.context)?),
            };
            let vector = self.known_vector(example.input)?;
            let memberships = spaces
                .iter()
                .map(|space| Region { used_at: None, ..space.region }.membership(space.centroid.distance(&vector), 0));
            let best = memberships
                .enumerate()
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .filter(|(_, membership)| *membership >= MEMBERSHIP_MIN);
            if best.is_none() {
                spaces.push(self.new_space(example.context)?);
            }
            let last = spaces.len() - 1;
            let space = &mut spaces[best.map_or(last, |(at, _)| at)];
            space.region.note_outcome(example.is_right);
            self.join(space, example.input, &vector, example.is_right)?;
            self.change("UPDATE examples SET space = ? WHERE id = ?", [space.id.0, example.id.0])?;
        }
        Ok(())
    }
}
