//! The requests on which the model and an imitation differed, which may be put to the model again.

use crate::Store;
use anyhow::Result;
use habitus_method::proof::Settlement;
use habitus_method::{ContextId, ExampleId, MethodId, RequestId};

#[derive(Clone, Copy)]
pub struct OpenDispute {
    pub request: RequestId,
    pub context: ContextId,
    pub method: MethodId,
    /// The digest of the meaning of the method's answer.
    pub answer: u64,
}

/// What asking again has cost and found in one context.
pub struct DisputeRecord {
    pub calls: usize,
    /// For the latest that were put to the model, whether it took its reply back.
    pub overturned: Vec<bool>,
    /// How many are settled, asked or not.
    pub settled: usize,
}

#[derive(Clone, Copy)]
pub struct Disputes<'a> {
    pub(crate) store: &'a Store,
}

impl Disputes<'_> {
    /// A request is disputed once, by the first method that differs on it. Says whether this is that one.
    pub fn open(&self, dispute: OpenDispute) -> Result<bool> {
        let row = [dispute.request.0, dispute.context.0, dispute.method.0, dispute.answer.cast_signed()];
        self.store
            .change("INSERT OR IGNORE INTO disputes (request, context, method, answer) VALUES (?, ?, ?, ?)", row)
            .map(|added| added > 0)
    }

    /// Keeps the method's answer, so that the owner can judge between it and the model's.
    pub fn keep_answer(&self, request: RequestId, answer: &str) -> Result<()> {
        let text = self.store.texts().keep(answer)?;
        self.store.change("UPDATE disputes SET text = ? WHERE request = ?", [text.0, request.0]).map(drop)
    }

    pub fn request_of(&self, example: ExampleId) -> Result<Option<RequestId>> {
        Ok(self
            .store
            .value("SELECT request FROM examples WHERE id = ? AND request NOT NULL", [example.0])?
            .map(RequestId))
    }

    pub fn latest_open(&self) -> Result<Option<OpenDispute>> {
        let sql =
            "SELECT request, context, method, answer FROM disputes WHERE errors IS NULL ORDER BY request DESC LIMIT 1";
        let read = |row: &rusqlite::Row| {
            let (request, context, method, answer): (_, _, _, i64) = row.try_into()?;
            let (request, context, method) = (RequestId(request), ContextId(context), MethodId(method));
            Ok(OpenDispute { request, context, method, answer: answer.cast_unsigned() })
        };
        Ok(self.store.rows(sql, [], read)?.pop())
    }

    pub fn is_open(&self, request: RequestId) -> Result<bool> {
        Ok(self.store.count("SELECT errors IS NULL FROM disputes WHERE request = ?", [request.0])? > 0)
    }

    pub fn settle(&self, request: RequestId, calls: usize, errors: f64) -> Result<()> {
        self.store
            .change("UPDATE disputes SET calls = ?, errors = ? WHERE request = ?", (calls as i64, errors, request.0))
            .map(drop)
    }

    pub fn settlement(&self, request: RequestId) -> Result<Option<Settlement>> {
        let read =
            |row: &rusqlite::Row| Ok(Settlement { answer: row.get::<_, i64>(0)?.cast_unsigned(), errors: row.get(1)? });
        Ok(self
            .store
            .rows("SELECT answer, errors FROM disputes WHERE request = ? AND errors NOT NULL", [request.0], read)?
            .pop())
    }

    /// The examples on which the model varied, each with what its dispute counts as.
    pub fn split_examples(&self, context: ContextId) -> Result<Vec<(ExampleId, f64)>> {
        let sql = "SELECT id, errors FROM disputes CROSS JOIN examples USING (request) WHERE disputes.context = ? AND errors != 1";
        self.store.rows(sql, [context.0], |row| Ok((ExampleId(row.get(0)?), row.get(1)?)))
    }

    pub fn record(&self, context: ContextId, latest: usize) -> Result<DisputeRecord> {
        let sql =
            "SELECT request, errors < 1 FROM disputes WHERE context = ? AND calls > 0 ORDER BY request DESC LIMIT ?";
        let asked: Vec<(i64, bool)> = self.store.rows(sql, [context.0, latest as i64], |row| Ok(row.try_into()?))?;
        Ok(DisputeRecord {
            calls: self.store.count("SELECT sum(calls) FROM disputes WHERE context = ?", [context.0])?,
            settled: self.store.count("SELECT count(errors) FROM disputes WHERE context = ?", [context.0])?,
            overturned: asked.into_iter().map(|(_, is_overturned)| is_overturned).collect(),
        })
    }
}
