//! Rounds: a command, its call, the tool's result, and the reply that followed.

use crate::{Store, name_of};
use anyhow::Result;
use habitus_method::{ContextId, TextId};
use rusqlite::params;

const ROUNDS_MAX: i64 = 2_000;

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ToolResult {
    /// A success with no data.
    Bare,
    Data,
    Failed,
}

#[derive(Clone, Copy)]
pub struct RoundRow {
    pub conversation: TextId,
    pub command: TextId,
    pub call: TextId,
    pub reply: TextId,
    pub is_wrong: bool,
}

#[derive(Clone, Copy)]
pub struct Rounds<'a> {
    pub(crate) store: &'a Store,
}

impl Rounds<'_> {
    /// `model` is empty for a verdict, which takes the place of earlier ones on the request.
    pub fn add_round(&self, context: ContextId, model: &str, result: ToolResult, round: RoundRow) -> Result<()> {
        let RoundRow { conversation, command, call, reply, is_wrong } = round;
        let sql = "UPDATE rounds SET result = 'data' WHERE ?1 = '' AND model = '' AND conversation = ?2 AND result = 'bare' AND (reply = ?3 OR NOT is_wrong AND NOT ?4)";
        self.store.change(sql, (model, conversation.0, reply.0, is_wrong))?;
        let row = params![context.0, model, conversation.0, command.0, call.0, name_of(result), reply.0, is_wrong];
        self.store.insert("INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", row).map(drop)
    }

    /// The context of the command that a stored request follows up, if it does.
    pub fn context_of_round(&self, conversation: TextId) -> Result<Option<ContextId>> {
        Ok(self
            .store
            .value("SELECT context FROM rounds WHERE conversation = ? ORDER BY id DESC", [conversation.0])?
            .map(ContextId))
    }

    /// The latest rounds with a bare success, and those with a verdict against their reply.
    pub fn bare_rounds(&self, context: ContextId, model: &str) -> Result<Vec<RoundRow>> {
        let sql = "SELECT conversation, said, call, reply, is_wrong FROM rounds
            WHERE context = ?1 AND result = 'bare' AND (model = ?2 OR is_wrong) ORDER BY id DESC LIMIT ?3";
        self.store.rows(sql, (context.0, model, ROUNDS_MAX), |row| {
            let text = |at: usize| row.get(at).map(TextId);
            Ok(RoundRow {
                conversation: text(0)?,
                command: text(1)?,
                call: text(2)?,
                reply: text(3)?,
                is_wrong: row.get(4)?,
            })
        })
    }

    /// The conversation and the answer of the latest requests, and then of the latest verified examples.
    pub fn latest_exchanges(&self, most_of_each: i64) -> Result<Vec<(TextId, TextId)>> {
        let sql = "SELECT * FROM (SELECT conversation, text FROM requests ORDER BY id DESC LIMIT ?1)
            UNION ALL SELECT * FROM (SELECT conversation, output FROM verified ORDER BY id DESC LIMIT ?1)";
        self.store.rows(sql, [most_of_each], |row| Ok((TextId(row.get(0)?), TextId(row.get(1)?))))
    }

    /// Each command with its call, and how often that has succeeded and failed.
    pub fn results(&self, context: ContextId) -> Result<Vec<(TextId, TextId, u32, u32)>> {
        let sql = "SELECT said, call, sum(result != 'failed'), sum(result = 'failed') FROM rounds WHERE context = ? GROUP BY said, call";
        self.store
            .rows(sql, [context.0], |row| Ok((TextId(row.get(0)?), TextId(row.get(1)?), row.get(2)?, row.get(3)?)))
    }
}
