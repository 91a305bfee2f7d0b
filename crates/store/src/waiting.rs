//! The requests that wait for a job, such as the model's reply.

use crate::Store;
use anyhow::Result;
use habitus_core::cycle::Pending;
use habitus_method::{BeliefId, ContextId, RequestId};

/// A request whose job has been silent this long belonged to a process that died.
const MILLIS_MAX: i64 = 6 * 3_600_000;

#[derive(Clone, Copy)]
pub struct Waiting<'a> {
    pub(crate) store: &'a Store,
}

impl Waiting<'_> {
    pub fn add(&self, request: RequestId, pending: &Pending, now: i64) -> Result<()> {
        self.store.put_off(|mut unwritten| drop(unwritten.waiting.insert(request, (pending.clone(), now))))
    }

    pub fn take(&self, request: RequestId) -> Result<Option<Pending>> {
        if let Some((pending, _)) = self.store.unwritten.borrow_mut().waiting.remove(&request) {
            return Ok(Some(pending));
        }
        let read = |row: &rusqlite::Row| Ok(serde_json::from_str(row.get_ref(0)?.as_str()?)?);
        let pending = self.store.rows("SELECT body FROM waiting WHERE request = ?", [request.0], read)?.pop();
        self.store.append("DELETE FROM waiting WHERE request = ?", [request.0]).map(|_| pending)
    }

    /// The most specific context of a request. `None` if it does not wait.
    pub fn home_of(&self, request: RequestId) -> Result<Option<ContextId>> {
        if let Some((pending, _)) = self.store.unwritten.borrow().waiting.get(&request) {
            return Ok(Some(pending.home()));
        }
        let sql = "SELECT body ->> '$.request.readings[0].context' FROM waiting WHERE request = ?";
        Ok(self.store.value(sql, [request.0])?.map(ContextId))
    }

    pub fn requests(&self) -> Result<Vec<RequestId>> {
        self.store.write_out()?;
        Ok(self.store.ids("SELECT request FROM waiting", [])?.into_iter().map(RequestId).collect())
    }

    /// Drops those that were erased, or that an erased belief was recalled for.
    pub(crate) fn drop_erased(&self, is_erased: impl Fn(RequestId) -> bool, beliefs: &[BeliefId]) -> Result<()> {
        let read = |row: &rusqlite::Row| {
            Ok((RequestId(row.get(0)?), serde_json::from_str::<Pending>(row.get_ref(1)?.as_str()?)?))
        };
        self.store.write_out()?;
        for (request, pending) in self.store.rows("SELECT request, body FROM waiting", [], read)? {
            if is_erased(request) || pending.beliefs().any(|belief| beliefs.contains(&belief)) {
                self.take(request)?;
            }
        }
        Ok(())
    }

    /// By the time of the latest cycle.
    pub(crate) fn drop_abandoned(&self) -> Result<()> {
        let sql = "DELETE FROM waiting WHERE since < (SELECT at FROM cycles ORDER BY number DESC LIMIT 1) - ?";
        self.store.write_out()?;
        self.store.change(sql, [MILLIS_MAX]).map(drop)
    }
}
