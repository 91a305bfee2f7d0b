//! What a cycle produces: steps for the log, changes to the tables, and work for the driver.

use super::{Features, Guidance, Reading, Request, Subject};
use crate::conversation::Conversation;
use crate::{ContextId, EventId, ExampleId, MethodId, RequestId, SpaceId, TextId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Outcome {
    pub steps: Vec<Step>,
    pub writes: Vec<Write>,
    pub effects: Vec<Effect>,
}

/// How an answer was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Path {
    Compiled,
    Procedure,
    Guided,
    Declined,
}

impl Path {
    pub fn name(self) -> &'static str {
        match self {
            Self::Compiled => "compiled",
            Self::Procedure => "procedure",
            Self::Guided => "guided",
            Self::Declined => "declined",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Answer,
    /// Read the request as a call to a known method.
    Rewrite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recognition {
    /// In a space that has a method which answers.
    Recognized,
    Familiar,
    Novel,
}

/// The named events of a cycle, as `trace` shows them. A field named `text`, `why` or `advice` is a text id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum Step {
    ThoughtCandidate {
        subject: Subject,
        features: Features,
        score: f64,
    },
    ThoughtSelected {
        subject: Subject,
    },
    WorkspaceBroadcast {
        size: usize,
    },
    TaughtAnswer {
        example: ExampleId,
    },
    MethodAnswered {
        method: MethodId,
    },
    /// The context is in shadow, so the model answers all the same.
    WouldAnswer {
        text: TextId,
    },
    PassedThrough {
        reason: String,
    },
    MethodDeclined {
        method: MethodId,
        why: TextId,
    },
    /// Its code raised an error or reached a limit.
    MethodFailed {
        method: MethodId,
        why: TextId,
    },
    Recognition {
        result: Recognition,
        spaces: Vec<(SpaceId, f64)>,
    },
    WorkingMemory {
        examples: Vec<ExampleId>,
        mistakes: Vec<ExampleId>,
        method: Option<MethodId>,
        advice: Option<TextId>,
    },
    ModelCall {
        purpose: Purpose,
    },
    CallAccepted {
        method: MethodId,
        text: TextId,
    },
    CallRefused {
        why: TextId,
    },
    SpotCheckQueued,
    Answered {
        path: Path,
        text: TextId,
    },
    Declined {
        why: TextId,
    },
    ModelFailed {
        why: TextId,
    },
    Confirmed,
    Corrected {
        text: TextId,
    },
    Quarantined {
        text: TextId,
    },
    MethodSuspended {
        method: MethodId,
    },
    CycleCompleted {
        events: usize,
        candidates: usize,
        admitted: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    pub id: RequestId,
    pub request: Request,
    pub path: Path,
    /// The answer, or why there is none.
    pub text: TextId,
    /// What a confirmation would verify: the answer without its explanation. `None` if it was cut off.
    pub result: Option<TextId>,
    pub method: Option<MethodId>,
    /// How the method read the request, or else its first reading.
    pub reading: Reading,
    /// What habitus would have answered, in a context that is in shadow.
    pub shadow: Option<TextId>,
    pub model_calls: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Write {
    Answer(Answer),
    /// Puts a request in a space, or in a new one.
    Place {
        context: ContextId,
        input: TextId,
        space: Option<SpaceId>,
    },
    /// Makes this the request's verified answer, in place of any other.
    Verify {
        request: RequestId,
        output: TextId,
        is_correction: bool,
        batch: EventId,
    },
    /// Records a known mistake, and withdraws it if it was a verified answer.
    Quarantine {
        request: RequestId,
        output: TextId,
        batch: EventId,
    },
    Suspend(MethodId),
    QueueSpotCheck(RequestId, MethodId),
    Failure {
        method: MethodId,
        why: TextId,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Prompt {
    /// The request as it came, with these additions.
    Guided(Guidance),
    Rewrite(Conversation),
}

impl Prompt {
    pub fn purpose(&self) -> Purpose {
        match self {
            Self::Guided(_) => Purpose::Answer,
            Self::Rewrite(_) => Purpose::Rewrite,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Effect {
    Deliver(Answer),
    Embed {
        request: RequestId,
        input: TextId,
    },
    CallModel {
        request: RequestId,
        prompt: Prompt,
    },
    Learn(ContextId),
    /// The request cannot be met, for this reason.
    Fail(String),
}
