//! Requests that were answered or declined.

use crate::{Store, named};
use anyhow::Result;
use habitus_core::cycle::{Answer, Past, Reading};
use habitus_method::agreement::is_same_reply;
use habitus_method::conversation::{Conversation, estimated_tokens};
use habitus_method::{ContextId, MethodId, RequestId, TextId};
use rusqlite::params;

pub struct StoredRequest {
    pub past: Past,
    pub input: TextId,
    pub model_calls: u32,
    pub home: ContextId,
    pub model: Option<String>,
}

/// When a request came, and what became of its forecast.
pub struct Listing {
    pub id: RequestId,
    pub at: i64,
    pub confidence: Option<f64>,
    pub is_right: Option<bool>,
}

#[derive(Clone, Copy)]
pub struct Requests<'a> {
    pub(crate) store: &'a Store,
}

impl Requests<'_> {
    /// The requests up to this one, the latest first.
    pub fn listings(&self, through: RequestId, most: u32) -> Result<Vec<Listing>> {
        let sql = "SELECT id, coalesce(came_at, (SELECT at FROM cycles WHERE cursor >= id ORDER BY cursor LIMIT 1)), confidence, is_right
            FROM requests WHERE id <= ? ORDER BY id DESC LIMIT ?";
        self.store.rows(sql, (through.0, most), |row| {
            let (id, at, confidence, is_right) = row.try_into()?;
            Ok(Listing { id: RequestId(id), at, confidence, is_right })
        })
    }

    pub fn save_answer(&self, answer: &Answer) -> Result<()> {
        let Answer { id, request, path, text, result, method, reading, shadow, model_calls, confidence } = answer;
        let reply = self.store.texts().text(*text)?;
        let shadow = shadow.filter(|_| result.is_some()).map(|shadow| self.store.texts().text(shadow)).transpose()?;
        let conversation = Conversation { extras: None, ..self.store.texts().conversation(request.conversation)? };
        let size = conversation.into_texts().map(|text| text.len()).sum();
        let row = params![
            id.0,
            request.conversation.0,
            reading.input.0,
            reading.context.0,
            path.name(),
            text.0,
            result.map(|result| result.0),
            method.map(|method| method.0),
            model_calls,
            request.readings[0].context.0,
            request.model,
            estimated_tokens(size) as i64,
            estimated_tokens(reply.len()) as i64,
            shadow.map(|shadow| is_same_reply(&reply, &shadow)),
            confidence,
            request.caller.text().map(|text| text.0),
            request.caller.reader_of(*id).0,
        ];
        let sql =
            "INSERT INTO requests (id, conversation, input, context, path, text, result, method, model_calls, home,
                model, prompt_tokens, completion_tokens, shadow_agreed, confidence, caller, reader)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        self.store.insert(sql, row).map(drop)
    }

    /// For an answer that was never sent.
    pub fn withdraw(&self, id: RequestId) -> Result<()> {
        self.store.change("DELETE FROM requests WHERE id = ?", [id.0]).map(drop)
    }

    pub fn request(&self, id: RequestId) -> Result<Option<StoredRequest>> {
        let read = |row: &rusqlite::Row| {
            let past = Past {
                conversation: TextId(row.get("conversation")?),
                context: ContextId(row.get("context")?),
                path: named(row.get("path")?)?,
                text: TextId(row.get("text")?),
                result: row.get::<_, Option<i64>>("result")?.map(TextId),
                method: row.get::<_, Option<i64>>("method")?.map(MethodId),
                is_stale: self.store.uses().rests_on_the_past(
                    id,
                    TextId(row.get("input")?),
                    TextId(row.get("text")?),
                )?,
            };
            let (input, home) = (TextId(row.get("input")?), ContextId(row.get("home")?));
            Ok(StoredRequest { past, input, model_calls: row.get("model_calls")?, home, model: row.get("model")? })
        };
        Ok(self.store.rows("SELECT * FROM requests WHERE id = ?", [id.0], read)?.pop())
    }

    /// The latest requests, the earliest of them first, each with its conversation.
    pub fn latest_requests(&self, most: usize) -> Result<Vec<(RequestId, TextId)>> {
        let sql = "SELECT * FROM (SELECT id, conversation FROM requests ORDER BY id DESC LIMIT ?) ORDER BY id";
        self.store.rows(sql, [most as i64], |row| Ok((RequestId(row.get(0)?), TextId(row.get(1)?))))
    }

    /// The conversations of a context's latest requests that no method answered, the latest first.
    pub fn latest_unanswered(&self, context: ContextId, most: usize) -> Result<Vec<TextId>> {
        let sql = "SELECT conversation FROM (SELECT * FROM requests ORDER BY id DESC LIMIT 1000)
            WHERE context = ? AND path IN ('guided', 'declined') ORDER BY id DESC LIMIT ?";
        self.store.rows(sql, [context.0, most as i64], |row| Ok(TextId(row.get(0)?)))
    }

    /// Files a request under a context that was found after it came.
    pub fn move_request(&self, id: RequestId, home: Reading) -> Result<()> {
        let sql = "UPDATE requests SET home = ?1, context = iif(method IS NULL, ?1, context), input = iif(method IS NULL, ?2, input) WHERE id = ?3";
        self.store.change(sql, [home.context.0, home.input.0, id.0])?;
        self.store.change("UPDATE calls SET context = ? WHERE request = ?", [home.context.0, id.0])?;
        let sql = "UPDATE examples SET status = 'lapsed' WHERE conversation = (SELECT conversation FROM requests WHERE id = ?1) AND request = ?1 AND status = 'observed'";
        self.store.change(sql, [id.0]).map(drop)
    }

    pub fn note_pass(&self, reason: &str) -> Result<()> {
        self.store
            .change("INSERT INTO passes VALUES (?, 1) ON CONFLICT DO UPDATE SET requests = requests + 1", [reason])
            .map(drop)
    }

    pub fn passes(&self) -> Result<Vec<(String, i64)>> {
        self.store.rows("SELECT * FROM passes ORDER BY requests DESC", [], |row| Ok(row.try_into()?))
    }
}
