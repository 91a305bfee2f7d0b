//! What happens to a mind. Events are stored as JSON, so a name here is part of the store's format.

use super::{Budget, Caller, Feature, MindMode, Purpose, Stock};
use habitus_cognition::expansion::{Decision, Thinking};
use habitus_cognition::memory::belief::Moment;
use habitus_cognition::records::{Deed, Line, Matter, Probe};
use habitus_method::contexts::Mode;
use habitus_method::{
    ActionId, BeliefId, ContextId, GoalId, MethodId, ObservationId, QuestionId, RequestId, SpaceId, TextId,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Asked(Submission),
    /// A request went straight to the model, and its text was not kept.
    Passed {
        reason: String,
    },
    Embedded {
        request: RequestId,
        has_vector: bool,
    },
    Replied {
        request: RequestId,
        purpose: Purpose,
        reply: ModelReply,
    },
    Judged {
        request: RequestId,
        verdict: Verdict,
    },
    Taught {
        contexts: Vec<ContextId>,
        examples: usize,
    },
    Learned {
        context: ContextId,
        changed: Vec<MethodId>,
    },
    Placed {
        examples: usize,
    },
    /// The owner approved, disabled, edited or imported a method.
    Steered {
        method: MethodId,
        action: String,
    },
    /// The owner made, named, linked, merged, archived or restored a space.
    SpaceSteered {
        space: SpaceId,
        action: String,
    },
    /// The owner set a context's mode, or gave it the configured one again.
    ModeSet {
        context: ContextId,
        mode: Option<Mode>,
    },
    /// The owner set a context's `max_error`, or gave it the configured one again.
    CeilingSet {
        context: ContextId,
        max_error: Option<f64>,
    },
    /// The owner named a context, or took its name away.
    ContextNamed {
        context: ContextId,
    },
    /// An imitation has taken over, or waits for the owner.
    Announced {
        method: MethodId,
        line: Line,
    },
    SpotChecked {
        request: RequestId,
        agreed: bool,
    },
    /// A method's answer waited for earlier audits, and was never sent.
    Withdrawn {
        request: RequestId,
    },
    Told {
        statements: Vec<Statement>,
    },
    Forgotten(Forgetting),
    BeliefJudged {
        belief: BeliefId,
        is_true: bool,
    },
    GoalSet {
        text: TextId,
        priority: f64,
        deadline: Option<Moment>,
    },
    GoalChanged {
        goal: GoalId,
        change: GoalChange,
    },
    Responded {
        question: QuestionId,
        response: QuestionResponse,
    },
    ActionRequested(Deed),
    ActionMoved {
        action: ActionId,
        step: ActionMove,
    },
    Operated(Control),
    /// Time has passed, and the observations through this one have settled.
    Tick {
        through: ObservationId,
        backlog: usize,
    },
    Job {
        mode: MindMode,
        has_ended: bool,
    },
    Reflected(Stock),
    Wondered(Probe),
    RanLow(Budget),
    /// Work outside the cycle found something that the owner must be told.
    Warned {
        line: Line,
    },
    /// A reflection has looked at the agenda. With its pick go the runs on that since there was news.
    Mused {
        pick: Option<(QuestionId, usize)>,
        has_model: bool,
    },
    Expanded {
        matter: Matter,
        topic: TextId,
        decision: Decision,
        report: TextId,
    },
}

impl Event {
    /// The request whose trace this event is part of.
    pub fn request(&self, own_id: habitus_method::EventId) -> Option<RequestId> {
        match self {
            Self::Asked(_) | Self::Passed { .. } => Some(RequestId(own_id.0)),
            Self::Embedded { request, .. }
            | Self::Replied { request, .. }
            | Self::Expanded { matter: Matter::Request(request), .. }
            | Self::Judged { request, .. }
            | Self::Withdrawn { request }
            | Self::SpotChecked { request, .. } => Some(*request),
            _ => None,
        }
    }

    /// The request that was waiting for it.
    pub(super) fn resumes(&self) -> Option<RequestId> {
        match self {
            Self::Embedded { request, .. }
            | Self::Replied { request, .. }
            | Self::Expanded { matter: Matter::Request(request), .. } => Some(*request),
            _ => None,
        }
    }

    pub fn is_the_owners(&self) -> bool {
        match self {
            Self::Responded { response, .. } => *response != QuestionResponse::Lapse,
            Self::ActionMoved { step, .. } => [ActionMove::Approve, ActionMove::Deny].contains(step),
            Self::Judged { .. }
            | Self::Taught { .. }
            | Self::Steered { .. }
            | Self::SpaceSteered { .. }
            | Self::ModeSet { .. }
            | Self::CeilingSet { .. }
            | Self::ContextNamed { .. }
            | Self::Told { .. }
            | Self::Forgotten(_)
            | Self::BeliefJudged { .. }
            | Self::GoalSet { .. }
            | Self::GoalChanged { .. }
            | Self::ActionRequested(_)
            | Self::Operated(_) => true,
            _ => false,
        }
    }
}

/// A request, as the log keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    /// The whole message list. Identical requests have the same id.
    pub conversation: TextId,
    /// The contexts whose methods may answer, the most specific first. Never empty.
    pub readings: Vec<Reading>,
    /// Where examples are recalled from. With none, the request is not embedded.
    pub guided_by: Option<Reading>,
    /// The model that it is meant for. Methods that imitate another do not answer.
    pub model: Option<String>,
    /// The mode of the first reading's context.
    pub mode: Mode,
    pub permits: Permits,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_tokens: Option<usize>,
    /// The client wants a reply to end before any of these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stops: Vec<TextId>,
    /// How the model is to sample: a JSON object of numbers and short words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sampling: Option<String>,
    /// The parts of a reply that the client can do without, with commas between.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waives: Option<TextId>,
    /// The text that beliefs are recalled by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recalls: Option<TextId>,
    /// The same without the speakers whom it names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recalls_unnamed: Option<TextId>,
    /// It may ask to forget facts, and whoever takes it through can erase them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_forget: bool,
    /// The source of the facts that are picked up from it, if any may be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hears: Option<TextId>,
    #[serde(default, skip_serializing_if = "Thinking::is_off")]
    pub thinking: Thinking,
    /// A method was called as a tool. The request is then its context and its arguments, with no other part.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_a_tool_call: bool,
    #[serde(default, skip_serializing_if = "Caller::is_the_owner")]
    pub caller: Caller,
}

/// A context that a request fits, and the text that its methods read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub context: ContextId,
    pub input: TextId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Permits {
    pub model: bool,
    /// Taught answers and methods. Without them the model gets only examples.
    pub methods: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ModelReply {
    Finished(TextId),
    /// Stopped by the token limit or by the caller. It is shown, and never learned.
    Cut(TextId),
    Failed(TextId),
    /// The backend failed before anything reached the caller.
    Unavailable(TextId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Right,
    /// With the right answer, if it was given.
    Wrong(Option<TextId>),
    /// The request's latest verdict is taken back, and the one before it holds again.
    TakenBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub text: TextId,
    pub source: TextId,
    /// It names no one else as its source.
    pub is_owners: bool,
    pub is_from_a_file: bool,
    /// The belief that the owner retires with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<BeliefId>,
    pub when: Moment,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forgetting {
    pub beliefs: Vec<BeliefId>,
    /// The topics of those that were contested.
    pub contested: Vec<TextId>,
    /// How many requests were erased in all.
    #[serde(default)]
    pub erased: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalChange {
    /// In percent.
    Progress(u8),
    Blocker(Option<TextId>),
    Deadline(Option<Moment>),
    Drop,
    /// Takes up one that is done or dropped, at this percentage.
    Reopen(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QuestionResponse {
    Answer(TextId),
    Dismiss,
    Pursue,
    /// Its method has moved on.
    Lapse,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionMove {
    Approve,
    Deny,
    Start,
    Finish(TextId),
    Fail(TextId),
    /// No answer came, so it may or may not have taken effect.
    LoseTrack,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "control", content = "value", rename_all = "snake_case")]
pub enum Control {
    Cycle,
    Pause,
    Resume,
    Focus(TextId),
    ResetWorkspace,
    ResetMotivation,
    Reload,
    /// The owner has had it dream. The dream itself is a job.
    Dream,
    Weight(Feature, f64),
}
