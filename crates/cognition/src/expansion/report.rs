//! What a run hands back to the cycle.

use super::{Findings, OutputMode, Strategy};
use habitus_method::BeliefId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    /// `None` if the run failed, and `validation_errors` then says why.
    pub result: Option<Findings>,
    pub validation_errors: Vec<String>,
    pub strategies_used: Vec<Strategy>,
    /// Findings that cited nothing, or what does not exist.
    pub dropped: usize,
    /// The records, as the model read them.
    pub notes: String,
    pub read: Vec<BeliefId>,
    pub through: BeliefId,
    pub model: Option<String>,
    pub model_calls: u32,
    pub completion_tokens: usize,
    pub millis: u64,
}

impl Report {
    pub fn failure(why: impl Into<String>) -> Self {
        Self { validation_errors: vec![why.into()], ..Self::default() }
    }

    pub fn mode(&self) -> OutputMode {
        self.result.as_ref().map_or(OutputMode::Direct, |found| found.recommended_output_mode)
    }
}
