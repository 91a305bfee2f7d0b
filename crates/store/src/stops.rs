//! The wordings that a tool's error has stopped, and the devices that have gone missing.

use crate::Store;
use anyhow::Result;
use habitus_method::{ExampleId, TextId};

/// A tool's result follows its call within this many requests.
const REQUESTS_MAX: i64 = 10_000;
const CANDIDATES_MAX: i64 = 50;

#[derive(Clone, Copy)]
pub struct Stops<'a> {
    pub(crate) store: &'a Store,
}

impl Stops<'_> {
    pub fn has_any(&self) -> Result<bool> {
        self.store
            .steady("has_stops", || Ok(self.store.count("SELECT 1 FROM stops WHERE NOT is_lifted LIMIT 1", [])? > 0))
    }

    /// The latest example at the time when the wording was stopped, if it is.
    pub fn stopped_after(&self, wording: u64) -> Result<Option<ExampleId>> {
        let sql = "SELECT examples_through FROM stops WHERE wording = ? AND NOT is_lifted";
        Ok(self.store.value(sql, [wording.cast_signed()])?.map(ExampleId))
    }

    /// Returns whether the owner is to be told, which is so unless they were after `quiet_since`.
    pub fn stop(&self, wording: u64, now: i64, quiet_since: i64) -> Result<bool> {
        let wording = wording.cast_signed();
        let told: Option<i64> =
            self.store.value("SELECT told_at FROM stops WHERE wording = ? AND told_at > ?", [wording, quiet_since])?;
        let row = [wording, self.store.examples().last_example()?.0, told.unwrap_or(now)];
        self.store.change("INSERT OR REPLACE INTO stops VALUES (?, 0, ?, ?)", row).map(|_| told.is_none())
    }

    pub fn lift(&self, wording: u64) -> Result<()> {
        self.store.change("UPDATE stops SET is_lifted = 1 WHERE wording = ?", [wording.cast_signed()]).map(drop)
    }

    /// The latest answers to requests that ended with this text, and whether each came without the model.
    pub fn answers_to(&self, said: TextId) -> Result<Vec<(TextId, bool)>> {
        let sql =
            "SELECT text, path IN ('procedure', 'compiled') FROM requests CROSS JOIN texts ON texts.id = conversation
            WHERE requests.id > coalesce((SELECT id FROM requests ORDER BY id DESC LIMIT 1 OFFSET ?), 0)
                AND body ->> '$.turns[#-1][1]' = ?
            ORDER BY requests.id DESC LIMIT ?";
        self.store.rows(sql, [REQUESTS_MAX, said.0, CANDIDATES_MAX], |row| Ok((TextId(row.get(0)?), row.get(1)?)))
    }

    /// The conversation and the output of the latest verified calls of a tool after this example.
    pub fn verified_calls(&self, tool: &str, after: ExampleId) -> Result<Vec<(TextId, TextId)>> {
        let sql = "SELECT conversation, output FROM verified CROSS JOIN texts ON texts.id = output
            WHERE verified.id > ? AND instr(body, ?) ORDER BY verified.id DESC LIMIT ?";
        self.store.rows(sql, (after.0, tool, CANDIDATES_MAX), |row| Ok((TextId(row.get(0)?), TextId(row.get(1)?))))
    }

    /// Returns whether that is news.
    pub fn note_missing(&self, name: u64) -> Result<bool> {
        Ok(self.store.change("INSERT OR IGNORE INTO missing_devices VALUES (?)", [name.cast_signed()])? > 0)
    }
}
