//! The stage of a method, and the evidence that earns it. These types are stored as JSON.

use crate::ExampleId;
use crate::evidence::{self, ACTIVE_CASES, COMPILED_CASES, COMPILED_CONFIDENCE, PROOF_BITS};
use crate::trial::Trial;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Candidate,
    Active,
    Compiled,
    /// Contradicted by a correction or by newer examples, and not yet relearned.
    Suspended,
    Disabled,
}

impl Stage {
    pub fn answers(self) -> bool {
        matches!(self, Self::Active | Self::Compiled)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Candidate => "candidate",
            Self::Active => "active",
            Self::Compiled => "compiled",
            Self::Suspended => "suspended",
            Self::Disabled => "disabled",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The verified examples that the method gets right.
    pub cases: Vec<ExampleId>,
    /// Those that it takes to be wrong.
    pub suspects: Vec<ExampleId>,
    /// The evidence beyond the program's length. A chance fit is under 1 in 2 to this power.
    pub surplus_bits: f64,
    /// Examples up to this one shaped the program. Later ones only check it.
    pub fitted_through: ExampleId,
    /// Examples up to this one are accounted for. A later one that disagrees suspends the method.
    pub seen_through: ExampleId,
    pub approved: bool,
    pub disabled: bool,
    pub suspended: bool,
    /// For a method that imitates a model. Its `cases` are then that model's replies, which nobody has verified.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trial: Option<Trial>,
}

impl Standing {
    pub fn verified(&self) -> usize {
        if self.trial.is_some() { 0 } else { self.cases.len() }
    }

    pub fn confidence(&self) -> f64 {
        (self.cases.len() + 1) as f64 / (self.cases.len() + self.suspects.len() + 2) as f64
    }

    /// How many examples the program was not fitted to, and how many of those it gets wrong.
    pub fn checks(&self) -> (usize, usize) {
        if let Some(trial) = &self.trial {
            return (trial.checks(), trial.checks() - trial.same());
        }
        let later = |examples: &[ExampleId]| examples.iter().filter(|id| **id > self.fitted_through).count();
        (later(&self.cases) + later(&self.suspects), later(&self.suspects))
    }

    pub fn error_bound(&self) -> f64 {
        let (checks, errors) = self.checks();
        evidence::error_bound(errors, checks)
    }

    /// The stage that the evidence has earned. `Compiled` also needs code that compiles.
    pub fn stage(&self) -> Stage {
        let is_proven = match &self.trial {
            Some(trial) => trial.is_within_ceiling,
            None => self.cases.len() >= ACTIVE_CASES && self.surplus_bits >= PROOF_BITS,
        };
        if self.disabled {
            Stage::Disabled
        } else if self.suspended {
            Stage::Suspended
        } else if !is_proven && !self.approved {
            Stage::Candidate
        } else if self.verified() >= COMPILED_CASES && self.confidence() > COMPILED_CONFIDENCE {
            Stage::Compiled
        } else {
            Stage::Active
        }
    }
}
