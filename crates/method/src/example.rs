//! What learners learn from.

use crate::conversation::Role;
use crate::tools::Scene;
use crate::{ExampleId, RoundId};
use std::sync::Arc;

/// A request with its answer: one that was verified, a known mistake, or a model's own reply.
#[derive(Clone, Debug)]
pub struct Example {
    pub id: ExampleId,
    /// The dates and times of its instructions, each in brackets.
    pub clock: String,
    /// The variable text of the request.
    pub text: String,
    /// As it is stored. See [`crate::Output::from_stored`].
    pub output: String,
    pub weight: Weight,
    pub author: Author,
    /// A model's own reply, which nobody has verified.
    pub is_observed: bool,
    /// A code method has its wording.
    pub is_computed: bool,
    /// That method is past being a candidate.
    pub is_answered: bool,
    /// How often the tool then reported success.
    pub successes: usize,
    /// How likely the model was to give this very reply, if the backend said.
    pub probability: Option<f32>,
    pub scene: Scene,
}

impl Example {
    /// One that the owner taught. Until [`Self::without_clock`], its text is the whole input.
    pub fn new(id: ExampleId, input: &str, output: &str) -> Self {
        Self {
            id,
            clock: String::new(),
            text: input.to_owned(),
            output: output.to_owned(),
            weight: Weight::Verified { batch: 0 },
            author: Author::Owner,
            is_observed: false,
            is_computed: false,
            is_answered: false,
            successes: 0,
            probability: None,
            scene: Scene::default(),
        }
    }

    /// Moves the clock out of its text. See [`crate::contexts::Frame::stamps_max`].
    pub fn without_clock(mut self, stamps_max: usize) -> Self {
        let length = self.text.len() - crate::conversation::without_clock(&self.text, stamps_max).len();
        self.clock = self.text.drain(..length).collect();
        self
    }
}

/// Who wrote an output. A person or their program has verified it either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Owner,
    /// A model, in its own words.
    Model,
    /// A method, after a model had read the request as a call to it.
    Call,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Taught or confirmed, together with the other examples of this batch. It may be a slip.
    Verified { batch: i64 },
    /// A correction, which is never taken for a slip.
    Binding,
    /// The output is known to be wrong.
    Rejected,
}

/// A reply to a request that offers tools, with all the turns before it. Unlike an example, it may be a repeat.
#[derive(Clone)]
pub struct ToolReply {
    pub id: RoundId,
    pub turns: Vec<(Role, Arc<str>)>,
    pub scene: Scene,
    /// As it is stored.
    pub reply: String,
    pub is_wrong: bool,
    /// It was given under earlier instructions.
    pub is_inherited: bool,
}
