//! What happens to a mind. Events are stored as JSON, so a name here is part of the store's format.

use super::Purpose;
use crate::contexts::Mode;
use crate::{ContextId, MethodId, RequestId, TextId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Asked(Request),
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
        reply: Reply,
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
    /// The owner set a context's mode, or gave it the configured one again.
    ModeSet {
        context: ContextId,
        mode: Option<Mode>,
    },
    SpotChecked {
        request: RequestId,
        agreed: bool,
    },
}

impl Event {
    /// The request whose trace this event is part of.
    pub fn request(&self, own_id: crate::EventId) -> Option<RequestId> {
        match self {
            Self::Asked(_) | Self::Passed { .. } => Some(RequestId(own_id.0)),
            Self::Embedded { request, .. }
            | Self::Replied { request, .. }
            | Self::Judged { request, .. }
            | Self::SpotChecked { request, .. } => Some(*request),
            Self::Taught { .. }
            | Self::Learned { .. }
            | Self::Placed { .. }
            | Self::Steered { .. }
            | Self::ModeSet { .. } => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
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
pub enum Reply {
    Finished(TextId),
    /// Stopped by the token limit or by the caller. It is shown, and never learned.
    Cut(TextId),
    Failed(TextId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Right,
    /// With the right answer, if it was given.
    Wrong(Option<TextId>),
}
