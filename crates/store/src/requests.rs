//! Requests that were answered or declined.

use crate::{Store, named};
use anyhow::Result;
use habitus_core::cycle::{Answer, Past, Reading, Submission};
use habitus_method::agreement::is_same_reply;
use habitus_method::conversation::{Conversation, estimated_tokens};
use habitus_method::{ContextId, MethodId, RequestId, TextId};
use rusqlite::params;
use std::collections::HashSet;

pub struct StoredRequest {
    pub past: Past,
    pub input: TextId,
    pub model_calls: u32,
    pub home: ContextId,
    pub model: Option<String>,
    /// As JSON, with the ids of its stop sequences.
    pub sampling: Option<String>,
}

/// All that two requests have in common if one is a repeat of the other.
pub struct SameRequest {
    conversation: TextId,
    model: Option<String>,
    /// The client's key and end user, or `None` for the owner.
    caller: Option<TextId>,
    pub sampling: Option<String>,
    /// Only requests before this one count.
    before: RequestId,
}

impl SameRequest {
    pub fn of(request: &Submission) -> Self {
        let (conversation, model, caller) = (request.conversation, request.model.clone(), request.caller.text());
        Self { conversation, model, caller, sampling: sampling(request), before: RequestId(i64::MAX) }
    }
}

fn sampling(request: &Submission) -> Option<String> {
    if request.stops.is_empty() {
        return request.sampling.clone();
    }
    let mut fields = request.sampling.as_deref().and_then(habitus_method::json::object_in).unwrap_or_default();
    fields.insert("stop".to_owned(), serde_json::json!(request.stops));
    Some(serde_json::Value::from(fields).to_string())
}

const CAME_AT: &str =
    "coalesce(came_at, (SELECT at FROM cycles WHERE cursor >= requests.id ORDER BY cursor LIMIT 1), 0)";

/// When a request came, and what became of its forecast.
pub struct Listing {
    pub at: i64,
    pub confidence: Option<f64>,
    pub is_right: Option<bool>,
}

#[derive(Clone, Copy)]
pub struct Requests<'a> {
    pub(crate) store: &'a Store,
}

impl Requests<'_> {
    /// The latest that had a model to go to, the latest first: each one's context, and whether the model was spared.
    /// Audits are left out, since a run of them has a notice of its own.
    pub fn latest_paths(&self, most: usize) -> Result<Vec<(ContextId, bool)>> {
        let sql = "SELECT home, model_calls = 0 FROM (SELECT * FROM requests ORDER BY id DESC LIMIT ?) AS latest
            WHERE model NOT NULL AND path != 'declined'
            AND (model_calls = 0 OR NOT EXISTS (SELECT 1 FROM spot_checks WHERE request = latest.id))";
        self.store.rows(sql, [most as i64], |row| Ok((ContextId(row.get(0)?), row.get(1)?)))
    }

    pub fn listing(&self, id: RequestId) -> Result<Option<Listing>> {
        let read = |row: &rusqlite::Row| {
            let (at, confidence, is_right) = row.try_into()?;
            Ok(Listing { at, confidence, is_right })
        };
        let sql = format!("SELECT {CAME_AT}, confidence, is_right FROM requests WHERE id = ?");
        Ok(self.store.rows(&sql, [id.0], read)?.pop())
    }

    pub fn save_answer(&self, answer: &Answer) -> Result<()> {
        let Answer { id, request, path, text, result, method, reading, shadow, model_calls, confidence } = answer;
        let texts = self.store.texts();
        let agrees = |shadow| anyhow::Ok(is_same_reply(&texts.text(*text)?, &texts.text(shadow)?));
        let conversation = Conversation { extras: None, ..texts.outline(request.conversation)? };
        let size = conversation.into_texts().map(|text| texts.length(text)).sum::<Result<_>>()?;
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
            estimated_tokens(texts.length(*text)?) as i64,
            shadow.filter(|_| result.is_some()).map(agrees).transpose()?,
            confidence,
            request.caller.text().map(|text| text.0),
            request.caller.reader_of(*id).0,
            sampling(request),
        ];
        let sql =
            "INSERT INTO requests (id, conversation, input, context, path, text, result, method, model_calls, home,
                model, prompt_tokens, completion_tokens, shadow_agreed, confidence, caller, reader, sampling)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        self.store.append(sql, row).map(drop)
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
            Ok(StoredRequest {
                past,
                input,
                model_calls: row.get("model_calls")?,
                home,
                model: row.get("model")?,
                sampling: row.get("sampling")?,
            })
        };
        Ok(self.store.rows("SELECT * FROM requests WHERE id = ?", [id.0], read)?.pop())
    }

    /// A stored request as a repeat of earlier ones, and when it came.
    pub fn as_repeat(&self, id: RequestId) -> Result<Option<(SameRequest, i64)>> {
        let read = |row: &rusqlite::Row| {
            let (conversation, model, caller, sampling, at): (_, _, Option<i64>, _, _) = row.try_into()?;
            Ok((
                SameRequest {
                    conversation: TextId(conversation),
                    model,
                    caller: caller.map(TextId),
                    sampling,
                    before: id,
                },
                at,
            ))
        };
        let sql = format!("SELECT conversation, model, caller, sampling, {CAME_AT} FROM requests WHERE id = ?");
        Ok(self.store.rows(&sql, [id.0], read)?.pop())
    }

    /// The model's last two whole replies to it, the latest first, each with its time. Left out are those that the model did not stand by, those that facts
    /// had a part in, and those from before its context was last taught or corrected.
    pub fn latest_replies(&self, request: &SameRequest) -> Result<Vec<(TextId, i64)>> {
        let since = |status| {
            format!(
                "id > coalesce((SELECT batch FROM examples WHERE context = home AND status = '{status}' ORDER BY id DESC LIMIT 1), 0)"
            )
        };
        let sql = format!(
            "SELECT result, {CAME_AT} FROM requests WHERE conversation = ? AND path = 'guided' AND id < ? AND model IS ? AND caller IS ?
                AND sampling IS ? AND result NOT NULL AND method IS NULL AND {} AND {}
                AND NOT EXISTS (SELECT 1 FROM disputes WHERE request = requests.id AND (errors < 1 OR calls > 1))
                AND NOT EXISTS (SELECT 1 FROM belief_uses WHERE request = requests.id) ORDER BY id DESC LIMIT 2",
            since("taught"),
            since("corrected")
        );
        let SameRequest { conversation, model, caller, sampling, before } = request;
        let values = (conversation.0, before.0, model, caller.map(|id| id.0), sampling);
        self.store.rows(&sql, values, |row| Ok((TextId(row.get(0)?), row.get(1)?)))
    }

    /// The model that a context's clients used last, or else any client, among the latest requests.
    pub fn latest_model(&self, context: ContextId) -> Result<Option<String>> {
        let sql = "SELECT model FROM (SELECT id, home, model, path FROM requests ORDER BY id DESC LIMIT 1000)
            WHERE path = 'guided' AND model != 'default' ORDER BY home = ? DESC, id DESC LIMIT 1";
        self.store.value(sql, [context.0])
    }

    /// The latest restriction on providers that a context's clients have set, as JSON.
    pub fn latest_provider(&self, context: ContextId) -> Result<Option<String>> {
        let sql = "SELECT sampling -> 'provider' AS provider FROM (SELECT id, home, context, sampling FROM requests ORDER BY id DESC LIMIT 10000)
            WHERE ? IN (home, context) AND provider NOT NULL ORDER BY id DESC LIMIT 1";
        self.store.value(sql, [context.0])
    }

    pub fn answered_by(&self, method: MethodId) -> Result<usize> {
        self.store.count("SELECT count(*) FROM requests WHERE method = ?", [method.0])
    }

    /// The latest requests, the earliest of them first, each with its conversation. A text that several have counts
    /// once towards `bytes`.
    pub fn latest_requests(&self, most: usize, bytes: usize) -> Result<Vec<(RequestId, TextId)>> {
        let sql = "SELECT id, conversation FROM requests ORDER BY id DESC LIMIT ?";
        let latest = self.store.rows(sql, [most as i64], |row| Ok((RequestId(row.get(0)?), TextId(row.get(1)?))))?;
        let (texts, mut counted, mut size, mut found) = (self.store.texts(), HashSet::new(), 0, Vec::new());
        for (id, conversation) in latest {
            for text in texts.outline(conversation)?.into_texts().filter(|text| counted.insert(*text)) {
                size += texts.length(text)?;
            }
            if size > bytes {
                break;
            }
            found.push((id, conversation));
        }
        found.reverse();
        Ok(found)
    }

    /// The conversations of a context's latest requests that no method answered, the latest first.
    pub fn latest_unanswered(&self, context: ContextId, most: usize) -> Result<Vec<TextId>> {
        let sql = "SELECT conversation FROM (SELECT * FROM requests ORDER BY id DESC LIMIT 1000)
            WHERE context = ? AND path IN ('guided', 'declined') ORDER BY id DESC LIMIT ?";
        self.store.rows(sql, [context.0, most as i64], |row| Ok(TextId(row.get(0)?)))
    }

    /// Files a request under a context that was found after it came. That takes the ceiling of the one that it was in.
    pub fn move_request(&self, id: RequestId, home: Reading) -> Result<()> {
        let sql = "UPDATE contexts SET max_error = (SELECT max_error FROM requests JOIN contexts old ON old.id = home WHERE requests.id = ?)
            WHERE id = ? AND max_error IS NULL";
        self.store.change(sql, [id.0, home.context.0])?;
        let sql = "UPDATE requests SET home = ?1, context = iif(method IS NULL, ?1, context), input = iif(method IS NULL, ?2, input) WHERE id = ?3";
        self.store.change(sql, [home.context.0, home.input.0, id.0])?;
        self.store.change("UPDATE calls SET context = ? WHERE request = ?", [home.context.0, id.0])?;
        let sql = "UPDATE examples SET status = 'lapsed' WHERE conversation = (SELECT conversation FROM requests WHERE id = ?1) AND request = ?1 AND status = 'observed'";
        self.store.change(sql, [id.0]).map(drop)
    }

    pub fn note_pass(&self, reason: &str) -> Result<()> {
        self.store
            .append("INSERT INTO passes VALUES (?, 1) ON CONFLICT DO UPDATE SET requests = requests + 1", [reason])
            .map(drop)
    }

    pub fn passes(&self) -> Result<Vec<(String, i64)>> {
        self.store.rows("SELECT * FROM passes ORDER BY requests DESC", [], |row| Ok(row.try_into()?))
    }
}
