//! One run of expansion: what it read, what it reported, and what was kept of it.

use habitus_method::{BeliefId, QuestionId, RequestId, TextId};
use serde::{Deserialize, Serialize};

/// What is thought about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Matter {
    Request(RequestId),
    Agenda(QuestionId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expansion {
    #[serde(default)]
    pub id: i64,
    pub at: i64,
    pub matter: Matter,
    /// The request's words, or the question's.
    pub topic: TextId,
    /// A [`crate::expansion::Report`] as JSON.
    pub report: TextId,
    pub read: Vec<BeliefId>,
    /// The latest belief that there was.
    pub through: BeliefId,
    pub is_material: bool,
    pub kept: Kept,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    pub contradictions: usize,
    /// Each with the records that it rests on, its suspect first.
    pub hypotheses: Vec<(BeliefId, Vec<BeliefId>)>,
    pub agenda_items: Vec<QuestionId>,
    pub questions: usize,
    pub memories: usize,
    /// The model's words in all of these.
    pub texts: Vec<TextId>,
}
