//! What calls to the model cost, and what the calls that were not needed would have cost.

use crate::Store;
use anyhow::Result;
use habitus_core::cycle::Path;
use habitus_method::{ContextId, EventId, RequestId};
use rusqlite::params;

/// One call.
#[derive(Clone, Debug, Default)]
pub struct Spent {
    pub model: String,
    pub prompt_tokens: usize,
    pub completion_tokens: usize,
    pub micros: u64,
    /// How likely the model was to give this very reply, if the backend said.
    pub probability: Option<f64>,
}

/// Some calls or requests of one context and model, added up.
pub struct Spending {
    pub context: ContextId,
    pub model: String,
    pub count: i64,
    pub prompt_tokens: f64,
    pub completion_tokens: f64,
    pub micros: f64,
}

fn spending(row: &rusqlite::Row) -> Result<Spending> {
    let (context, model, count, prompt_tokens, completion_tokens, micros) = row.try_into()?;
    Ok(Spending { context: ContextId(context), model, count, prompt_tokens, completion_tokens, micros })
}

/// What a row of `past_spending` adds up, as its column `is_own` says.
#[derive(Clone, Copy)]
enum Total {
    Spared = 0,
    Own = 1,
    Answers = 2,
}

fn made(which_calls: &str) -> String {
    format!(
        "SELECT context, model, count(*), total(prompt_tokens), total(completion_tokens), total(micros)
            FROM calls WHERE {which_calls} GROUP BY context, model"
    )
}

fn own(which_calls: &str) -> String {
    made(&format!("purpose != 'answer' AND {which_calls}"))
}

fn answers(which_calls: &str) -> String {
    made(&format!("+purpose = 'answer' AND {which_calls}"))
}

/// Each is priced as the mean of the calls behind its method's examples, and a fitted method's as the mean of its
/// context's calls. Any other is priced by its size and the mean time of those.
fn spared(which_requests: &str) -> String {
    let is_fitted = "method NOT IN (SELECT method FROM method_sources) AND method IS NOT NULL";
    format!(
        "WITH by_method AS (
                SELECT method, avg(prompt_tokens) AS prompt, avg(completion_tokens) AS completion, avg(micros) AS micros
                FROM method_sources JOIN examples ON examples.id = example JOIN calls USING (request)
                WHERE purpose = 'answer' GROUP BY method
            ), by_context AS (
                SELECT context AS home, avg(prompt_tokens) AS prompt, avg(completion_tokens) AS completion, avg(micros) AS micros
                FROM calls WHERE purpose = 'answer' GROUP BY context
            )
            SELECT home, coalesce(model, ''), count(*),
                total(coalesce(by_method.prompt, iif({is_fitted}, by_context.prompt, NULL), prompt_tokens)),
                total(coalesce(by_method.completion, iif({is_fitted}, by_context.completion, NULL), completion_tokens)),
                total(coalesce(by_method.micros, by_context.micros))
            FROM requests LEFT JOIN by_method USING (method) LEFT JOIN by_context USING (home)
            WHERE (path IN ('procedure', 'compiled') OR method IS NOT NULL) AND {which_requests} GROUP BY home, model"
    )
}

/// Rows like those of `past_traffic`.
fn traffic(which_requests: &str) -> String {
    format!(
        "SELECT home, path, count(*), sum(model_calls), count(shadow_agreed), coalesce(sum(shadow_agreed), 0),
            sum(path = 'guided' AND result IS NULL) FROM requests WHERE {which_requests} GROUP BY home, path"
    )
}

#[derive(Clone, Copy)]
pub struct Ledger<'a> {
    pub(crate) store: &'a Store,
}

impl Ledger<'_> {
    pub fn save_call(
        &self,
        purpose: &str,
        request: Option<RequestId>,
        context: ContextId,
        spent: &Spent,
    ) -> Result<()> {
        let Spent { model, prompt_tokens, completion_tokens, micros, probability } = spent;
        let row = params![
            purpose,
            request.map(|id| id.0),
            context.0,
            model,
            *prompt_tokens as i64,
            *completion_tokens as i64,
            *micros as i64,
            probability
        ];
        self.store.append("INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }

    /// How likely the model was to give its reply to this request, if the backend said.
    pub fn probability_of(&self, request: RequestId) -> Result<Option<f64>> {
        self.store.value(
            "SELECT probability FROM calls WHERE request = ? AND +purpose = 'answer' AND probability NOT NULL",
            [request.0],
        )
    }

    pub fn tokens_written_for(&self, request: RequestId) -> Result<usize> {
        self.store.count("SELECT sum(completion_tokens) FROM calls WHERE request = ?", [request.0])
    }

    fn spending(&self, total: Total, present: &str) -> Result<Vec<Spending>> {
        let past = "SELECT context, model, calls, prompt_tokens, completion_tokens, micros FROM past_spending WHERE is_own = ?";
        Ok([self.store.rows(present, [], spending)?, self.store.rows(past, [total as i64], spending)?]
            .into_iter()
            .flatten()
            .collect())
    }

    /// The calls that habitus made for itself.
    pub fn own_calls(&self) -> Result<Vec<Spending>> {
        self.spending(Total::Own, &own("true"))
    }

    /// The calls that answered clients.
    pub fn answer_calls(&self) -> Result<Vec<Spending>> {
        self.spending(Total::Answers, &answers("true"))
    }

    /// The requests that the model did not have to answer.
    pub fn spared_calls(&self) -> Result<Vec<Spending>> {
        self.spending(Total::Spared, &spared("true"))
    }

    /// The spared calls and its own, from this event on, as far as they are still in the log.
    pub fn since(&self, event: EventId) -> Result<[Vec<Spending>; 2]> {
        let later = "id >= coalesce((SELECT min(id) FROM calls WHERE request >= ?1), (SELECT max(id) FROM calls WHERE request < ?1) + 1, 0)";
        let spared = self.store.rows(&spared("requests.id >= ?"), [event.0], spending)?;
        Ok([spared, self.store.rows(&own(later), [event.0], spending)?])
    }

    /// For each context: its requests from this event on, and those answered without the model.
    pub fn traffic_since(&self, event: EventId) -> Result<Vec<(ContextId, i64, i64)>> {
        let sql =
            "SELECT home, count(*), sum(path IN ('procedure', 'compiled')) FROM requests WHERE id >= ? GROUP BY home";
        self.store.rows(sql, [event.0], |row| Ok((ContextId(row.get(0)?), row.get(1)?, row.get(2)?)))
    }

    /// The first event of the log that came at this time or later. Cycles are too large to scan, so it bisects.
    pub fn first_event_since(&self, at: i64) -> Result<EventId> {
        let (mut low, mut high, mut event) =
            (0, self.store.log().cycle_count()? as i64 + 1, self.store.log().next_event_id()?);
        while low < high {
            let (middle, sql) =
                (i64::midpoint(low, high), "SELECT at, cursor FROM cycles WHERE number >= ? ORDER BY number LIMIT 1");
            match self.store.rows(sql, [middle], |row| Ok(<(i64, i64)>::try_from(row)?))?.pop() {
                Some((own, _)) if own < at => low = middle + 1,
                found => (high, event) = (middle, found.map_or(event, |(_, cursor)| EventId(cursor))),
            }
        }
        Ok(event)
    }

    /// For each context: its requests, those answered without the model, those held back in shadow,
    /// those of them on which the model agreed, and the model's replies that were cut off.
    pub fn traffic(&self) -> Result<Vec<(ContextId, [i64; 5])>> {
        let sql = format!(
            "SELECT context, sum(requests), sum(requests * (path IN ('procedure', 'compiled'))), sum(held_back), sum(agreed), sum(cut)
                FROM (SELECT * FROM past_traffic UNION ALL {}) GROUP BY context",
            traffic("true")
        );
        self.store.rows(&sql, [], |row| {
            Ok((ContextId(row.get(0)?), [row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?, row.get(5)?]))
        })
    }

    pub fn requests_by_path(&self, path: Path) -> Result<usize> {
        let past = self.store.count("SELECT sum(requests) FROM past_traffic WHERE path = ?", [path.name()])?;
        Ok(past + self.store.count("SELECT count(*) FROM requests WHERE path = ?", [path.name()])?)
    }

    pub fn model_calls(&self) -> Result<usize> {
        let past = self.store.count("SELECT sum(model_calls) FROM past_traffic", [])?;
        Ok(past + self.store.count("SELECT sum(model_calls) FROM requests", [])?)
    }

    /// Keeps the totals of these requests, which are about to go. `ids` is a JSON array.
    pub(super) fn total_requests(&self, ids: &str) -> Result<()> {
        let which = "id IN (SELECT value FROM json_each(?))";
        self.store.change(&format!("INSERT INTO past_traffic {}", traffic(which)), [ids])?;
        self.keep_total(Total::Spared, &spared(which), [ids])
    }

    fn keep_total(&self, total: Total, rows: &str, params: impl rusqlite::Params) -> Result<()> {
        self.store
            .change(&format!("INSERT INTO past_spending SELECT {}, * FROM ({rows})", total as i64), params)
            .map(drop)
    }

    /// Replaces these calls by their totals. The last call stays, so that its number is not given out again.
    pub(super) fn expire_calls(&self, which: &str, params: impl rusqlite::Params + Copy) -> Result<()> {
        let which = format!("{which} AND id < (SELECT max(id) FROM calls)");
        self.keep_total(Total::Own, &own(&which), params)?;
        self.keep_total(Total::Answers, &answers(&which), params)?;
        self.store.change(&format!("DELETE FROM calls WHERE {which}"), params).map(drop)
    }

    /// Leaves one row of totals for each context that is left.
    pub(super) fn merge_totals(&self) -> Result<()> {
        let context = "iif(context IN (SELECT id FROM contexts), context, 0)";
        let merged = [
            (
                "past_traffic",
                format!("{context}, path, sum(requests), sum(model_calls), sum(held_back), sum(agreed), sum(cut)"),
                "1, 2",
            ),
            (
                "past_spending",
                format!(
                    "is_own, {context}, model, sum(calls), sum(prompt_tokens), sum(completion_tokens), sum(micros)"
                ),
                "1, 2, 3",
            ),
        ];
        for (table, columns, keys) in merged {
            let last = self.store.count(&format!("SELECT max(rowid) FROM {table}"), [])? as i64;
            self.store.change(&format!("INSERT INTO {table} SELECT {columns} FROM {table} GROUP BY {keys}"), [])?;
            self.store.change(&format!("DELETE FROM {table} WHERE rowid <= ?"), [last])?;
        }
        Ok(())
    }
}
