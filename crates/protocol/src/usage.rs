//! What every format reports beside a reply's words.

use crate::Reply;
use serde_json::Value;

/// The tokens that a reply reports.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    /// With those that were cached.
    pub prompt: usize,
    pub cached: usize,
    pub completion: usize,
}

impl Usage {
    pub fn total(self) -> usize {
        self.prompt.saturating_add(self.completion)
    }
}

pub(crate) fn with_unknown(mut body: Value, reply: &Reply) -> Value {
    for (name, value) in &reply.unknown {
        if body.get(name).is_none() {
            body[name] = value.clone();
        }
    }
    body
}
