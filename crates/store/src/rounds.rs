//! Rounds: the replies to requests that offer tools, each with the user's last words and the calls before it.

use crate::{Store, name_of};
use anyhow::Result;
use habitus_method::proof::Band;
use habitus_method::{ContextId, RequestId, RoundId, TextId};
use rusqlite::params;
use std::collections::HashMap;

const ROUNDS_MAX: i64 = 4_000;
/// A condition on a row of `rounds`, for the call that is bound to the third parameter.
const IS_LATER: &str =
    "EXISTS (SELECT 1 FROM calls WHERE request = rounds.request AND purpose = 'answer' AND calls.id > ?3)";

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ToolResult {
    /// A success with no data.
    Bare,
    Data,
    Failed,
    /// No tool has been called since the user's words.
    Asked,
}

#[derive(Clone, Copy)]
pub struct RoundRow {
    pub conversation: TextId,
    pub command: TextId,
    pub call: TextId,
    pub reply: TextId,
    pub is_wrong: bool,
}

pub struct Draw {
    pub request: RequestId,
    pub band: Band,
    pub errors: Option<f64>,
}

pub struct StoredRound {
    pub id: RoundId,
    pub context: ContextId,
    pub conversation: TextId,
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
        let sql = "UPDATE rounds SET result = 'replaced' WHERE ?1 = '' AND model = '' AND conversation = ?2 AND (reply = ?3 OR NOT is_wrong AND NOT ?4)";
        self.store.change(sql, (model, conversation.0, reply.0, is_wrong))?;
        let row = params![context.0, model, conversation.0, command.0, call.0, name_of(result), reply.0, is_wrong];
        self.store
            .insert("INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL, NULL)", row)
            .map(drop)
    }

    /// The context of the command that a stored request follows up, if it does.
    pub fn context_of_round(&self, conversation: TextId) -> Result<Option<ContextId>> {
        Ok(self
            .store
            .value("SELECT context FROM rounds WHERE conversation = ? ORDER BY id DESC", [conversation.0])?
            .map(ContextId))
    }

    /// A model's latest rounds here and under earlier instructions, and those with a verdict against their reply. The
    /// earliest come first, and none is from a call after `through_call`.
    pub fn latest(
        &self,
        context: ContextId,
        ancestors: &[ContextId],
        model: &str,
        through_call: i64,
    ) -> Result<Vec<StoredRound>> {
        let sql = format!(
            "SELECT * FROM (SELECT id, context, conversation, reply, is_wrong FROM rounds
                WHERE context IN (SELECT value FROM json_each(?1)) AND result != 'replaced' AND (model = ?2 OR is_wrong) AND NOT {IS_LATER}
                ORDER BY id DESC LIMIT ?4) ORDER BY id"
        );
        let contexts = serde_json::to_string(&[&[context], ancestors].concat())?;
        self.store.rows(&sql, (contexts, model, through_call, ROUNDS_MAX), |row| {
            let (id, context, conversation, reply, is_wrong) = row.try_into()?;
            Ok(StoredRound {
                id: RoundId(id),
                context: ContextId(context),
                conversation: TextId(conversation),
                reply: TextId(reply),
                is_wrong,
            })
        })
    }

    /// How many of a model's rounds are from calls after this one.
    pub fn after(&self, (context, model): (ContextId, &str), call: i64) -> Result<usize> {
        let sql = "SELECT count(*) FROM calls CROSS JOIN rounds USING (request)
            WHERE calls.id > ?3 AND purpose = 'answer' AND rounds.context = ?1 AND rounds.model = ?2";
        self.store.count(sql, (context.0, model, call))
    }

    /// For each of a model's rounds: its request, the band that it was in when that came, and what asking again made of it.
    pub fn draws(&self, (context, model): (ContextId, &str)) -> Result<HashMap<RoundId, Draw>> {
        let sql = "SELECT id, request, band, errors FROM rounds LEFT JOIN disputes USING (request) WHERE rounds.context = ? AND model = ? AND request NOT NULL";
        let read = |row: &rusqlite::Row| {
            let (id, request, band, errors): (_, _, Option<u8>, _) = row.try_into()?;
            Ok((
                RoundId(id),
                Draw { request: RequestId(request), band: band.map_or(Band::DECLINED, Band::numbered), errors },
            ))
        };
        Ok(self.store.rows(sql, (context.0, model), read)?.into_iter().collect())
    }

    /// How many different messages of users a context's first rounds have.
    pub fn messages(&self, context: ContextId) -> Result<usize> {
        self.store.count(
            "SELECT count(DISTINCT said) FROM (SELECT said FROM rounds WHERE context = ? LIMIT 200)",
            [context.0],
        )
    }

    /// The model's first reply to this request was a slip, and this is its usual one.
    pub fn correct(&self, request: RequestId, usual: TextId) -> Result<()> {
        self.store.change("UPDATE rounds SET reply = ? WHERE request = ?", [usual.0, request.0]).map(drop)
    }

    /// The conversation and the answer of the latest requests, and then of the latest verified examples.
    pub fn latest_exchanges(&self, most_of_each: i64) -> Result<Vec<(TextId, TextId)>> {
        let sql = "SELECT * FROM (SELECT conversation, text FROM requests ORDER BY id DESC LIMIT ?1)
            UNION ALL SELECT * FROM (SELECT conversation, output FROM verified ORDER BY id DESC LIMIT ?1)";
        self.store.rows(sql, [most_of_each], |row| Ok((TextId(row.get(0)?), TextId(row.get(1)?))))
    }

    /// Each command with its call, and how often that has succeeded and failed.
    pub fn results(&self, context: ContextId) -> Result<Vec<(TextId, TextId, u32, u32)>> {
        let sql = "SELECT said, call, sum(result != 'failed'), sum(result = 'failed') FROM rounds WHERE context = ? AND result != 'asked' GROUP BY said, call";
        self.store
            .rows(sql, [context.0], |row| Ok((TextId(row.get(0)?), TextId(row.get(1)?), row.get(2)?, row.get(3)?)))
    }
}
