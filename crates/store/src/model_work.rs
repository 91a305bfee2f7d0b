//! What the model was asked outside any request: code, advice and spot checks.

use crate::Store;
use anyhow::Result;
use habitus_method::{ExampleId, MethodId, RequestId, TextId};
use serde::Serialize;

/// How often a model's code has passed the checks.
#[derive(Serialize)]
pub struct ModelRecord {
    pub model: String,
    pub proposed: i64,
    pub passed: i64,
    /// Those whose code raised an error or reached a limit.
    pub failed_to_run: i64,
    pub last_failure: Option<String>,
}

#[derive(Serialize)]
pub struct SpotChecks {
    pub agreed: usize,
    /// The requests on which the model differed, and that nobody has judged since.
    pub dissents: Vec<RequestId>,
}

#[derive(Clone, Copy)]
pub struct ModelWork<'a> {
    pub(crate) store: &'a Store,
}

impl ModelWork<'_> {
    pub fn save_proposal(
        &self,
        model: &str,
        example: ExampleId,
        code: &str,
        passed: bool,
        failure: Option<&str>,
    ) -> Result<()> {
        let failure = failure.map(|failure| self.store.texts().keep(failure)).transpose()?.map(|id| id.0);
        self.store
            .insert(
                "INSERT INTO proposals VALUES (NULL, ?, ?, ?, ?, ?)",
                (model, example.0, self.store.texts().keep(code)?.0, passed, failure),
            )
            .map(drop)
    }

    pub fn proposals_for(&self, model: &str, example: ExampleId) -> Result<usize> {
        self.store.count("SELECT count(*) FROM proposals WHERE model = ? AND example = ?", (model, example.0))
    }

    /// How many of a model's proposals have failed since its last that passed.
    pub fn failures_in_a_row(&self, model: &str) -> Result<usize> {
        let last_pass = "SELECT coalesce(max(id), 0) FROM proposals WHERE model = ?1 AND passed";
        self.store.count(&format!("SELECT count(*) FROM proposals WHERE model = ?1 AND id > ({last_pass})"), [model])
    }

    pub fn model_records(&self) -> Result<Vec<ModelRecord>> {
        let last_failure = "SELECT body FROM proposals own JOIN texts ON texts.id = failure WHERE own.model = proposals.model ORDER BY own.id DESC";
        self.store.rows(
            &format!(
                "SELECT model, count(*), sum(passed), count(failure), ({last_failure}) FROM proposals GROUP BY model"
            ),
            [],
            |row| {
                let (model, proposed, passed, failed_to_run, last_failure) = row.try_into()?;
                Ok(ModelRecord { model, proposed, passed, failed_to_run, last_failure })
            },
        )
    }

    pub fn save_advice(&self, example: ExampleId, model: &str, advice: Option<&str>) -> Result<()> {
        let text = advice.map(|advice| self.store.texts().keep(advice)).transpose()?.map(|id| id.0);
        self.store.change("INSERT OR REPLACE INTO advice VALUES (?, ?, ?)", (example.0, model, text)).map(drop)
    }

    /// `None` if no model was asked about the example, and `Some(None)` if it got it wrong.
    pub fn advice(&self, example: ExampleId) -> Result<Option<Option<String>>> {
        self.store.value("SELECT body FROM advice LEFT JOIN texts ON texts.id = text WHERE example = ?", [example.0])
    }

    pub fn queue_spot_check(&self, request: RequestId, method: MethodId) -> Result<()> {
        self.store.insert("INSERT INTO spot_checks (request, method) VALUES (?, ?)", [request.0, method.0]).map(drop)
    }

    /// The latest first.
    pub fn queued_spot_checks(&self, most: usize) -> Result<Vec<RequestId>> {
        self.store.rows(
            "SELECT request FROM spot_checks WHERE reply IS NULL ORDER BY request DESC LIMIT ?",
            [most as i64],
            |row| Ok(RequestId(row.get(0)?)),
        )
    }

    pub fn save_spot_check(&self, request: RequestId, reply: TextId, agreed: bool) -> Result<()> {
        self.store
            .change("UPDATE spot_checks SET reply = ?, agreed = ? WHERE request = ?", (reply.0, agreed, request.0))
            .map(drop)
    }

    pub fn spot_checks(&self, method: MethodId) -> Result<SpotChecks> {
        let open =
            "SELECT request FROM spot_checks JOIN requests ON id = request WHERE spot_checks.method = ? AND NOT agreed
            AND NOT EXISTS (SELECT 1 FROM examples WHERE conversation = requests.conversation AND examples.model IS NULL AND +status != 'undone') ORDER BY request";
        Ok(SpotChecks {
            agreed: self.store.count("SELECT count(*) FROM spot_checks WHERE method = ? AND agreed", [method.0])?,
            dissents: self.store.rows(open, [method.0], |row| Ok(RequestId(row.get(0)?)))?,
        })
    }
}
