//! What a cycle produces: steps for the log, changes to the tables, and work for the driver.

use super::{Noted, Reading, Step, Submission, Verdict};
use habitus_cognition::records::Action;
use habitus_method::conversation::Conversation;
use habitus_method::{BeliefId, ContextId, EventId, Guidance, MethodId, RequestId, SpaceId, TextId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Outcome {
    pub steps: Vec<Step>,
    pub writes: Vec<Write>,
    pub effects: Vec<Effect>,
    /// The records that it has stored already.
    pub filed: Vec<serde_json::Value>,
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
    /// Answer the request in a word, beside that call's result.
    Confirm,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    pub id: RequestId,
    pub request: Submission,
    pub path: Path,
    /// The answer, or why there is none.
    pub text: TextId,
    /// What a confirmation would verify. `None` if it was cut off.
    pub result: Option<TextId>,
    pub method: Option<MethodId>,
    /// How the method read the request, or else its first reading.
    pub reading: Reading,
    /// What habitus would have answered, in a context that is in shadow.
    pub shadow: Option<TextId>,
    pub model_calls: u32,
    /// The forecast chance that it is right.
    pub confidence: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Write {
    Answer(Box<Answer>),
    /// The request waits for a job.
    Wait(RequestId, Box<super::Pending>),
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
    /// The request got an example by this path of spaces.
    Draw(RequestId, Vec<SpaceId>),
    /// Records a verdict and its outcome, and undoes all that the request's last one did.
    Judge {
        request: RequestId,
        verdict: Verdict,
        batch: EventId,
    },
    /// The gate held this answer back, and the model has now given its own.
    Compare {
        method: MethodId,
        conversation: TextId,
        answer: TextId,
        reply: TextId,
    },
    Watch(MethodId, crate::audit::Watch),
    Audited {
        request: RequestId,
        method: MethodId,
        answer: TextId,
        reply: TextId,
        agreed: bool,
    },
    /// Queues spot checks of a method's latest answers.
    SecondOpinion(MethodId),
    Suspend(MethodId),
    QueueSpotCheck(RequestId, MethodId),
    Failure {
        method: MethodId,
        why: TextId,
    },
    /// The belief was picked up from the request, or recalled for it.
    Use {
        request: RequestId,
        belief: BeliefId,
        is_origin: bool,
    },
    /// Takes the answers that rest on this belief out of play.
    OutdateAnswers(BeliefId),
    /// The same for answers from memory that this new fact bears on.
    OutdateAnswersLike(TextId),
    /// The later was said in reply to the earlier, and is so likely a change.
    Link {
        earlier: BeliefId,
        later: BeliefId,
        change: f64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Prompt {
    /// The request as it came, with these additions.
    Guided(Guidance),
    /// The request as it came, in the place of this method's answer.
    Audit(MethodId),
    Rewrite(Conversation),
    Confirm(Conversation),
}

impl Prompt {
    pub fn purpose(&self) -> Purpose {
        match self {
            Self::Guided(_) | Self::Audit(_) => Purpose::Answer,
            Self::Rewrite(_) => Purpose::Rewrite,
            Self::Confirm(_) => Purpose::Confirm,
        }
    }
}

/// What the request's next cycle is better off for, beside its vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Needs {
    pub hearing: bool,
    pub deciding: bool,
    pub recalling: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Effect {
    Deliver(Answer),
    Embed {
        request: RequestId,
        inputs: Vec<TextId>,
        needs: Needs,
    },
    /// The answer is to be sent once these facts are erased.
    Forget(Vec<BeliefId>, Answer),
    CallModel {
        request: RequestId,
        prompt: Prompt,
    },
    Expand(super::Brief),
    Learn(ContextId),
    /// The request cannot be met, for this reason.
    Fail(String),
    /// What the owner asked for cannot be done, and the cycle is to be undone.
    Refuse(habitus_method::Error),
    Noted(Noted),
    /// The id of the goal or the action that the owner asked for.
    Made(i64),
    Perform(Action),
}
