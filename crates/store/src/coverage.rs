//! What each method's checks show of the parts of requests that it does not read.

use crate::Store;
use anyhow::Result;
use habitus_method::gate::{Fingerprint, Outcome, Trained};
use habitus_method::{ContextId, MethodId, TextId};

#[derive(Default)]
pub struct StoredCoverage {
    pub trained: Trained,
    /// The answers that the gate held back and that were compared with the model's, each by its conversation.
    pub trials: Vec<(TextId, Fingerprint, Outcome)>,
}

#[derive(Clone, Copy)]
pub struct CoverageRows<'a> {
    pub(crate) store: &'a Store,
}

impl CoverageRows<'_> {
    /// Another after each change. `None` if the method has no coverage.
    pub fn coverage_revision(&self, method: MethodId) -> Result<Option<i64>> {
        self.store
            .steady(("coverage", method), || self.store.value("SELECT id FROM coverage WHERE method = ?", [method.0]))
    }

    pub fn coverage_of(&self, method: MethodId) -> Result<StoredCoverage> {
        let read = |row: &rusqlite::Row| {
            let (trained, trials) = (row.get_ref(0)?.as_str()?, row.get_ref(1)?.as_str()?);
            Ok(StoredCoverage { trained: serde_json::from_str(trained)?, trials: serde_json::from_str(trials)? })
        };
        Ok(self
            .store
            .rows("SELECT trained, trials FROM coverage WHERE method = ?", [method.0], read)?
            .pop()
            .unwrap_or_default())
    }

    pub fn save_coverage(&self, method: MethodId, context: ContextId, coverage: &StoredCoverage) -> Result<()> {
        let (trained, trials) = (serde_json::to_string(&coverage.trained)?, serde_json::to_string(&coverage.trials)?);
        self.store
            .insert("INSERT OR REPLACE INTO coverage VALUES (NULL, ?, ?, ?, ?)", (method.0, context.0, trained, trials))
            .map(drop)
    }
}
