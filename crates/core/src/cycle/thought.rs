//! What processes offer to attention.

use super::{Features, Process, Recalled};
use habitus_cognition::records::{Concern, Doubt, Line};
use habitus_method::{ActionId, BeliefId, EventId, GoalId, MethodId, ObservationId, QuestionId, RequestId, TextId};
use serde::{Deserialize, Serialize};

/// A thought's kind, with the records that it rests on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Event(EventId),
    Recollection(RequestId, Recalled),
    Observation(ObservationId),
    /// A fact that bears on an observation.
    Reminder(ObservationId, BeliefId),
    Association {
        cause: ObservationId,
        effect: ObservationId,
    },
    Prediction {
        hypothesis: BeliefId,
        cause: ObservationId,
    },
    FailedPrediction(i64),
    Goal(GoalId, Concern),
    Progress {
        goal: GoalId,
        observation: ObservationId,
        percent: u8,
    },
    Blocker {
        goal: GoalId,
        observation: ObservationId,
    },
    Question(Doubt),
    Warning(Warning),
    /// With the number of the owner's rule.
    Reaction(ObservationId, usize),
    Interruption(ActionId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "budget", rename_all = "snake_case")]
pub enum Budget {
    SpotChecks,
    /// Observations come faster than they are read.
    Observations,
    Agenda,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Warning {
    /// With the sign that keeps coming back.
    Loop(TextId),
    ConfidenceJump(BeliefId),
    OldContradiction(QuestionId),
    LowBudget(Budget),
    MethodErrors(MethodId),
    ModelFailures,
    ProcessFailed(Process),
}

/// Thoughts that share one are repeats of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RepeatKey {
    Sign(TextId),
    Warning(Warning),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Thought {
    pub subject: Subject,
    pub features: Features,
    pub summary: Option<Line>,
    pub fingerprint: Option<RepeatKey>,
    /// It needs no place: someone waits on it, or leaving it out would lose or bias something.
    pub is_binding: bool,
}

impl Thought {
    pub fn new(subject: Subject, features: Features) -> Self {
        Self { subject, features, summary: None, fingerprint: None, is_binding: false }
    }

    pub fn saying(self, summary: Line) -> Self {
        Self { summary: Some(summary), ..self }
    }

    pub fn binding(self) -> Self {
        Self { is_binding: true, ..self }
    }
}
