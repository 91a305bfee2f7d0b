//! A method as the owner sees and steers it.

use crate::evidence::error_bound;
use crate::{ExampleId, Stage};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// By a field's dotted name: the JSON that the owner has given it, or `None` to drop it.
pub type FieldRules = BTreeMap<String, Option<String>>;

/// What outlasts a refit. It is stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Steering {
    pub approved: bool,
    pub disabled: bool,
    /// It was wrong too often in use, so only examples after this one count as checks.
    pub drifted_at: Option<ExampleId>,
    /// Audits showed that the model had changed by this example. Unlike `drifted_at`, it outlasts an approval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed_at: Option<ExampleId>,
    /// Its answers to requests up to this one are accounted for.
    pub watched_from: i64,
    pub fields: FieldRules,
    /// The parts of a reply that only the model can write may be filled with stand-ins.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_waived: bool,
    /// For an imported method whose trial has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probation: Option<Probation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Probation {
    Passed,
    /// The model here does not agree with it.
    Failed,
    /// A method that was learned here, or imported later, has its job.
    Superseded,
}

/// What the evidence is held to.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub max_error: f64,
    pub is_imitation: bool,
    pub is_approved: bool,
    pub checks_after: ExampleId,
}

#[derive(Clone, Debug, Default)]
pub struct Description {
    /// Such as `label` or `record`.
    pub kind: &'static str,
    pub name: String,
    pub examples: usize,
    /// Of the held-out examples: all, those that it answered, and those that it got wrong.
    pub held_out: usize,
    pub checks: usize,
    pub errors: usize,
    /// What the evidence lacks. Approval overrules it.
    pub lack: Option<String>,
    /// About how many more requests would prove it, if that can be told.
    pub requests_needed: Option<usize>,
    /// The fields that nothing but the model can write, unless they are waived. Approval does not help.
    pub prose: Vec<String>,
    /// Those of them that only explain the decision, such as a reason or a confidence.
    pub reasons: Vec<String>,
    pub is_worth_offering: bool,
    /// The most doubt that its held-out examples allow in an answer.
    pub doubt_max: f32,
    /// The same for a request that the model has had before, where that has a proof of its own.
    pub seen_doubt_max: Option<f32>,
    /// For a record form, the names of its fields.
    pub fields: Vec<String>,
    /// The guarded kinds of device that it acts on, with commas between.
    pub guarded: Option<String>,
    /// The tools that it calls outside the home, unless their annotations say that they only read.
    pub may_change: Vec<String>,
    /// It reads a request's embedding.
    pub needs_vector: bool,
    /// It is suspended if its answers prove wrong more often than the ceiling allows.
    pub is_watched: bool,
    /// Its wordings, labels or fields, a line each.
    pub details: Vec<String>,
    /// A few inputs whose answers would settle its doubts.
    pub settling: Vec<String>,
    /// For a method of commands, what each wording does.
    pub commands: Vec<crate::tools::Command>,
}

impl Steering {
    pub fn terms(&self, max_error: f64, is_imitation: bool) -> Terms {
        Terms { max_error, is_imitation, is_approved: self.approved, checks_after: self.drifted_at.unwrap_or_default() }
    }
}

impl Description {
    pub fn error_bound(&self) -> f64 {
        error_bound(self.errors, self.checks)
    }

    pub fn stage(&self, steering: &Steering, needs_approval: bool) -> Stage {
        if steering.disabled {
            Stage::Disabled
        } else if !self.prose.is_empty() && !steering.is_waived {
            Stage::Candidate
        } else if steering.approved || self.lack.is_none() && !needs_approval {
            Stage::Active
        } else if steering.drifted_at.is_some() && self.lack.is_some() {
            Stage::Suspended
        } else {
            Stage::Candidate
        }
    }
}
