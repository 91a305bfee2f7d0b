//! The reports of the latest dreams.

use crate::Store;
use anyhow::Result;
use serde_json::Value;

const KEPT: i64 = 500;

pub struct DreamRecord {
    pub id: i64,
    pub kind: String,
    pub at: i64,
    pub is_finished: bool,
    pub phases: Value,
}

#[derive(Clone, Copy)]
pub struct Dreams<'a> {
    pub(crate) store: &'a Store,
}

impl Dreams<'_> {
    /// With id 0 it is a new one. Returns its id.
    pub fn save_dream(&self, dream: &DreamRecord) -> Result<i64> {
        let DreamRecord { id, kind, at, is_finished, phases } = dream;
        let sql = "INSERT OR REPLACE INTO dreams VALUES (nullif(?, 0), ?, ?, ?, ?)";
        let id = self.store.insert(sql, (id, kind, at, is_finished, phases.to_string()))?;
        // The latest of each kind stays, since the schedule goes by it.
        let sql = "DELETE FROM dreams WHERE id <= ? AND id NOT IN (SELECT max(id) FROM dreams GROUP BY kind)";
        self.store.change(sql, [id - KEPT]).map(|_| id)
    }

    /// The latest first.
    pub fn dreams(&self, most: u32) -> Result<Vec<DreamRecord>> {
        self.store.rows("SELECT * FROM dreams ORDER BY id DESC LIMIT ?", [most], |row| {
            let (id, kind, at, is_finished, phases): (_, _, _, _, String) = row.try_into()?;
            Ok(DreamRecord { id, kind, at, is_finished, phases: serde_json::from_str(&phases)? })
        })
    }

    /// When a dream of this kind or a whole one last began, or else the mind's first cycle.
    pub fn last_dream(&self, kind: &str) -> Result<Option<i64>> {
        let sql = "SELECT coalesce(max(at), (SELECT at FROM cycles ORDER BY number LIMIT 1)) FROM dreams WHERE kind IN (?, 'whole')";
        Ok(self.store.value::<Option<i64>>(sql, [kind])?.flatten())
    }
}
