//! The vectors of requests, all from one embedder.

use crate::Store;
use anyhow::{Context, Result};
use habitus_method::TextId;

pub(super) fn to_bytes(vector: &[f32]) -> Vec<u8> {
    vector.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(super) fn vector_in(row: &rusqlite::Row, column: &str) -> Result<Vec<f32>> {
    Ok(row.get_ref(column)?.as_blob()?.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect())
}

/// Four decimals rank well enough, and keep the log short.
pub(super) fn short(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

/// A mind that names no embedder has this one.
const UNNAMED_EMBEDDER: &str = "sentence-transformers/all-MiniLM-L6-v2";

#[derive(Clone, Copy)]
pub struct Vectors<'a> {
    pub(crate) store: &'a Store,
}

impl Vectors<'_> {
    pub fn vector(&self, input: TextId) -> Result<Option<Vec<f32>>> {
        Ok(self
            .store
            .rows("SELECT vector FROM vectors WHERE input = ?", [input.0], |row| vector_in(row, "vector"))?
            .pop())
    }

    pub(super) fn known_vector(&self, input: TextId) -> Result<Vec<f32>> {
        self.vector(input)?.with_context(|| format!("text {input} has no vector"))
    }

    pub fn save_vector(&self, input: TextId, vector: &[f32]) -> Result<()> {
        self.store.change("INSERT OR IGNORE INTO vectors VALUES (?, ?)", (input.0, to_bytes(vector))).map(drop)
    }

    pub fn share_vector(&self, from: TextId, to: TextId) -> Result<()> {
        self.store
            .change("INSERT OR IGNORE INTO vectors SELECT ?, vector FROM vectors WHERE input = ?", [to.0, from.0])
            .map(drop)
    }

    /// The embedder that made all the vectors here.
    pub fn embedder(&self) -> Result<String> {
        Ok(self.store.settings().setting("embedder")?.unwrap_or_else(|| UNNAMED_EMBEDDER.to_owned()))
    }

    /// The same, without the mark of a later revision.
    pub fn embedder_name(&self) -> Result<String> {
        Ok(self.embedder()?.split('@').next().unwrap_or_default().to_owned())
    }

    /// Of that embedder's files. A mind from an older release has none.
    pub fn fingerprint(&self) -> Result<Option<String>> {
        self.store.settings().setting("embedder_fingerprint")
    }

    pub fn set_fingerprint(&self, fingerprint: &str) -> Result<()> {
        self.store.settings().set("embedder_fingerprint", fingerprint)
    }

    pub fn has_vectors(&self) -> Result<bool> {
        Ok(self.store.count("SELECT 1 FROM vectors UNION ALL SELECT 1 FROM belief_vectors LIMIT 1", [])? > 0)
    }

    /// The latest requests that have a vector, each with it.
    pub fn latest(&self, most: u32) -> Result<Vec<(String, Vec<f32>)>> {
        let sql = "SELECT body, vector FROM vectors JOIN texts ON id = input WHERE body IS NOT NULL ORDER BY input DESC LIMIT ?";
        self.store.rows(sql, [most], |row| Ok((row.get(0)?, vector_in(row, "vector")?)))
    }

    /// Drops all that the old embedder made. The owner's spaces keep their members, and wait for their vectors.
    pub fn change_embedder(&self, name: &str) -> Result<()> {
        self.store.db.execute_batch(
            "UPDATE spaces SET centroid = iif(standing IN ('explicit', 'archived') OR id IN
                    (SELECT source FROM edges WHERE author = 'owner' UNION SELECT target FROM edges WHERE author = 'owner'), x'', centroid);
                UPDATE examples SET space = NULL WHERE space IN (SELECT id FROM spaces WHERE centroid != x'');
                DELETE FROM space_sources WHERE space IN (SELECT id FROM spaces WHERE centroid != x'');
                DELETE FROM spaces WHERE centroid != x'';
                DELETE FROM vectors; DELETE FROM belief_vectors; UPDATE recallable SET is_embedded = 0",
        )?;
        self.store.reshaping().note_reshaping()?;
        self.store.settings().set("embedder", name)
    }
}
