//! The checks of fitted imitations, and how far through a context's requests they have come.

use crate::Store;
use anyhow::{Context, Result};
use habitus_method::proof::{Band, Ledger};
use habitus_method::{ContextId, ExampleId, RequestId};

#[derive(Clone, Default)]
pub struct StoredLedger {
    /// Another at each change, and 0 if none is stored.
    pub revision: i64,
    pub through_call: i64,
    pub through_request: RequestId,
    /// The replies up to this one have been checked, so a fit may read them.
    pub through_example: ExampleId,
    /// How many requests it has gone through.
    pub requests: usize,
    pub ledger: Ledger,
}

#[derive(Clone, Copy)]
pub struct Ledgers<'a> {
    pub(crate) store: &'a Store,
}

impl Ledgers<'_> {
    pub fn revision(&self, context: ContextId, model: &str) -> Result<i64> {
        self.store.steady(("ledger", context, model), || {
            let sql = "SELECT id FROM ledgers WHERE context = ? AND model = ?";
            Ok(self.store.value(sql, (context.0, model))?.unwrap_or(0))
        })
    }

    pub fn read(&self, context: ContextId, model: &str) -> Result<StoredLedger> {
        let sql = "SELECT id, through_call, through_request, through_example, requests, body FROM ledgers WHERE context = ? AND model = ?";
        let read = |row: &rusqlite::Row| {
            let (revision, through_call, request, example, requests, body): (_, _, _, _, i64, Vec<u8>) =
                row.try_into()?;
            Ok(StoredLedger {
                revision,
                through_call,
                through_request: RequestId(request),
                through_example: ExampleId(example),
                requests: requests as usize,
                ledger: postcard::from_bytes(&body).ok().with_context(|| format!("ledger {revision} is damaged"))?,
            })
        };
        Ok(self.store.rows(sql, (context.0, model), read)?.pop().unwrap_or_default())
    }

    /// Does nothing if another has been stored since it was read.
    pub fn save(&self, context: ContextId, model: &str, own: &StoredLedger) -> Result<()> {
        if self.revision(context, model)? != own.revision {
            return Ok(());
        }
        let (call, request, example) = (own.through_call, own.through_request.0, own.through_example.0);
        let row = (context.0, model, call, request, example, own.requests as i64, postcard::to_allocvec(&own.ledger)?);
        self.store.insert("INSERT OR REPLACE INTO ledgers VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }

    pub(crate) fn forget_strays(&self, context: ContextId) -> Result<()> {
        let models = self.store.rows("SELECT model FROM ledgers WHERE context = ?", [context.0], |row| Ok(row.get(0)?));
        models?.iter().try_for_each(|model: &String| {
            let mut stored = self.read(context, model)?;
            stored.ledger.forget_strays();
            self.save(context, model, &stored)
        })
    }

    /// The contexts that the model has answered in after this call.
    pub fn contexts_with_news(&self, call: i64) -> Result<Vec<ContextId>> {
        self.store.rows("SELECT DISTINCT +context FROM calls WHERE id > ?", [call], |row| Ok(ContextId(row.get(0)?)))
    }

    /// The calls in this range that gave a whole reply, each with its request, and the example that it became.
    pub fn replies(
        &self,
        (context, model): (ContextId, &str),
        (after, through): (i64, i64),
        most: usize,
    ) -> Result<Vec<(i64, RequestId, Option<ExampleId>)>> {
        let sql = "SELECT calls.id, request, (SELECT max(id) FROM examples WHERE request = calls.request AND +status = 'observed')
            FROM calls INDEXED BY calls_by_context CROSS JOIN requests ON requests.id = request
            WHERE calls.context = ?1 AND purpose = 'answer' AND calls.id > ?3 AND calls.id <= ?4
                AND requests.model = ?2 AND result IS NOT NULL AND method IS NULL ORDER BY calls.id LIMIT ?5";
        self.store.rows(sql, (context.0, model, after, through, most as i64), |row| {
            Ok((row.get(0)?, RequestId(row.get(1)?), row.get::<_, Option<i64>>(2)?.map(ExampleId)))
        })
    }

    /// The requests in this range that a method answered.
    pub fn answers(
        &self,
        (context, model): (ContextId, &str),
        after: RequestId,
        through: RequestId,
    ) -> Result<Vec<RequestId>> {
        let sql = "SELECT id FROM requests WHERE id > ? AND id <= ? AND home = ? AND model = ? AND +method IS NOT NULL AND path != 'guided'";
        self.store.rows(sql, (after.0, through.0, context.0, model), |row| Ok(RequestId(row.get(0)?)))
    }

    pub fn note_band(&self, request: RequestId, band: Band) -> Result<()> {
        self.store.change("UPDATE rounds SET band = ? WHERE request = ?", (band.number(), request.0))?;
        self.store.change("UPDATE examples SET band = ? WHERE request = ?", (band.number(), request.0)).map(drop)
    }

    /// The band that each of a model's replies was in when its request came, if it was in one.
    pub fn bands(&self, (context, model): (ContextId, &str)) -> Result<Vec<(ExampleId, Band)>> {
        let sql =
            "SELECT id, band FROM examples WHERE context = ? AND status = 'observed' AND model = ? AND band NOT NULL";
        self.store.rows(sql, (context.0, model), |row| Ok((ExampleId(row.get(0)?), Band::numbered(row.get(1)?))))
    }

    /// How many of a model's replies come after this one.
    pub fn replies_after(&self, (context, model): (ContextId, &str), example: ExampleId) -> Result<usize> {
        let sql = "SELECT count(*) FROM examples INDEXED BY examples_by_context WHERE context = ? AND status = 'observed' AND model = ? AND id > ?";
        self.store.count(sql, (context.0, model, example.0))
    }
}
