//! What calls to the model cost, and what the calls that were not needed would have cost.

use super::Store;
use anyhow::Result;
use habitus_core::{ContextId, RequestId};
use rusqlite::params;

/// One call.
#[derive(Clone, Debug, Default)]
pub struct Spent {
    pub model: String,
    pub prompt_tokens: usize,
    pub completion_tokens: usize,
    pub micros: u64,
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

impl Store {
    pub fn save_call(
        &self,
        purpose: &str,
        request: Option<RequestId>,
        context: ContextId,
        spent: &Spent,
    ) -> Result<()> {
        let Spent { model, prompt_tokens, completion_tokens, micros } = spent;
        let row = params![
            purpose,
            request.map(|id| id.0),
            context.0,
            model,
            *prompt_tokens as i64,
            *completion_tokens as i64,
            *micros as i64
        ];
        self.insert("INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }

    pub fn tokens_written_for(&self, request: RequestId) -> Result<usize> {
        self.count("SELECT sum(completion_tokens) FROM calls WHERE request = ?", [request.0])
    }

    /// The calls that habitus made for itself.
    pub fn own_calls(&self) -> Result<Vec<Spending>> {
        let sql = "SELECT context, model, count(*), total(prompt_tokens), total(completion_tokens), total(micros)
            FROM calls WHERE purpose != 'answer' GROUP BY context, model";
        self.rows(sql, [], spending)
    }

    /// The requests that the model did not have to answer. Each is priced as the mean of the calls behind its
    /// method's examples, or else by its size and the mean time of its context's calls.
    pub fn spared_calls(&self) -> Result<Vec<Spending>> {
        let sql = "WITH by_method AS (
                SELECT method, avg(prompt_tokens) AS prompt, avg(completion_tokens) AS completion, avg(micros) AS micros
                FROM method_sources JOIN examples ON examples.id = example JOIN calls USING (request)
                WHERE purpose = 'answer' GROUP BY method
            ), by_context AS (SELECT context AS home, avg(micros) AS micros FROM calls WHERE purpose = 'answer' GROUP BY context)
            SELECT home, coalesce(model, ''), count(*), total(coalesce(prompt, prompt_tokens)),
                total(coalesce(completion, completion_tokens)), total(coalesce(by_method.micros, by_context.micros))
            FROM requests LEFT JOIN by_method USING (method) LEFT JOIN by_context USING (home)
            WHERE path IN ('procedure', 'compiled') OR method IS NOT NULL GROUP BY home, model";
        self.rows(sql, [], spending)
    }

    /// For each context: its requests, those answered without the model, those held back in shadow,
    /// those of them on which the model agreed, and the model's replies that were cut off.
    pub fn traffic(&self) -> Result<Vec<(ContextId, [i64; 5])>> {
        let sql = "SELECT home, count(*), sum(path IN ('procedure', 'compiled')), count(shadow_agreed), coalesce(sum(shadow_agreed), 0),
            sum(path = 'guided' AND result IS NULL) FROM requests GROUP BY home";
        self.rows(sql, [], |row| {
            Ok((ContextId(row.get(0)?), [row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?, row.get(5)?]))
        })
    }
}
