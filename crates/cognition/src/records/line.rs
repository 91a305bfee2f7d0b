//! A sentence of the mind's own. Users' words stay outside it, so that forgetting them needs no search here.

use crate::memory::belief::Belief;
use habitus_method::TextId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// With `{}` for each text.
    pub pattern: String,
    pub texts: Vec<TextId>,
}

impl Line {
    pub fn new(pattern: impl Into<String>, texts: impl Into<Vec<TextId>>) -> Self {
        Self { pattern: pattern.into(), texts: texts.into() }
    }

    pub fn plain(pattern: impl Into<String>) -> Self {
        Self::new(pattern, [])
    }

    pub fn between(earlier: &Belief, later: &Belief) -> Self {
        Self::new(
            "Which is right? (1) {} says “{}” (2) {} says “{}”",
            [earlier.source, earlier.text, later.source, later.text],
        )
    }

    pub fn and(mut self, next: Self) -> Self {
        self.pattern += &format!(" {}", next.pattern);
        self.texts.extend(next.texts);
        self
    }

    pub fn spelled<E>(&self, mut text: impl FnMut(TextId) -> Result<String, E>) -> Result<String, E> {
        let (mut spelled, mut texts) = (String::new(), self.texts.iter());
        for piece in self.pattern.split("{}") {
            spelled += piece;
            spelled += &texts.next().map(|id| text(*id)).transpose()?.unwrap_or_default();
        }
        Ok(spelled)
    }
}
