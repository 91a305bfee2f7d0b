//! What happens to a mind. Events are stored as JSON, so a name here is part of the store's format.

use super::Purpose;
use crate::{ContextId, MethodId, RequestId, TextId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Asked(Request),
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
    SpotChecked {
        request: RequestId,
        agreed: bool,
    },
}

impl Event {
    /// The request whose trace this event is part of.
    pub fn request(&self, own_id: crate::EventId) -> Option<RequestId> {
        match self {
            Self::Asked(_) => Some(RequestId(own_id.0)),
            Self::Embedded { request, .. }
            | Self::Replied { request, .. }
            | Self::Judged { request, .. }
            | Self::SpotChecked { request, .. } => Some(*request),
            Self::Taught { .. } | Self::Learned { .. } | Self::Placed { .. } | Self::Steered { .. } => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The whole message list. Identical requests have the same id.
    pub conversation: TextId,
    /// What methods read.
    pub input: TextId,
    /// The contexts whose methods may answer, the most specific first. Never empty.
    pub contexts: Vec<ContextId>,
    pub permits: Permits,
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
