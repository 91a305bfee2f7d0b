//! One method of a fit, as the owner sees and steers it.

use crate::evidence::error_bound;
use crate::{ExampleId, Stage};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Label,
    #[default]
    Record,
    Confirmation,
}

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
    /// Its answers to requests up to this one are accounted for.
    pub watched_from: i64,
    pub fields: FieldRules,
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
pub struct Part {
    pub kind: Kind,
    pub name: String,
    pub examples: usize,
    /// Of the held-out examples: all, those that it answered, and those that it got wrong.
    pub held_out: usize,
    pub checks: usize,
    pub errors: usize,
    /// What the evidence lacks. Approval overrules it.
    pub lack: Option<String>,
    /// The fields that nothing but the model can write. Approval does not help.
    pub prose: Vec<String>,
    pub is_worth_offering: bool,
    /// For a form, the threshold that its held-out examples allow.
    pub doubt_max: f32,
    /// For a record form, the names of its fields.
    pub fields: Vec<String>,
    /// It acts on a lock, a cover or an alarm.
    pub guarded: Option<String>,
    /// Its wordings, labels or fields, a line each.
    pub details: Vec<String>,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Label => "label",
            Self::Record => "record",
            Self::Confirmation => "confirmation",
        }
    }
}

impl Steering {
    pub fn terms(&self, max_error: f64, is_imitation: bool) -> Terms {
        Terms { max_error, is_imitation, is_approved: self.approved, checks_after: self.drifted_at.unwrap_or_default() }
    }
}

impl Part {
    pub fn error_bound(&self) -> f64 {
        error_bound(self.errors, self.checks)
    }

    pub fn stage(&self, steering: &Steering, needs_approval: bool) -> Stage {
        match () {
            () if steering.disabled => Stage::Disabled,
            () if !self.prose.is_empty() => Stage::Candidate,
            () if steering.approved || self.lack.is_none() && !needs_approval => Stage::Active,
            () if steering.drifted_at.is_some() && self.lack.is_some() => Stage::Suspended,
            () => Stage::Candidate,
        }
    }
}
