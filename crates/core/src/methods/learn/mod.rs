//! Learns the methods of one context from all its verified examples.
//!
//! The result depends only on the examples and on the methods known before. Searches are
//! remembered by the workbench, so the cost follows what is new.

mod assemble;
mod check;
mod draft;
mod finish;
mod group;
mod imitation;
mod joining;
mod names;
mod needs;
mod revise;
mod solve;
mod supplied;
mod twins;

pub use imitation::Imitation;
pub use needs::{Need, Unlearned};
pub use revise::learn;

pub(crate) use finish::has_constants;

use super::template::{Pattern, Utterance};
use super::{Method, Standing, Value};
use crate::{ExampleId, MethodId};

/// What learning needs from outside.
pub trait Workbench {
    /// Runs Python in the sandbox.
    fn run(&mut self, code: &str, args: &[Value]) -> Result<Value, String>;
    /// An outcome saves time and never changes a lesson, so it may outlive one that is discarded.
    fn recall(&mut self, search: &str) -> Option<String>;
    fn remember(&mut self, search: &str, outcome: &str);
}

#[derive(Clone, Debug)]
pub struct Case {
    pub id: ExampleId,
    pub input: Utterance,
    pub output: String,
    pub weight: Weight,
    pub author: Author,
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

#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    /// `None` for a method that is not stored yet.
    pub id: Option<MethodId>,
    pub method: Method,
    pub standing: Standing,
}

/// Code that a model wrote for the examples of one pattern.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub pattern: Pattern,
    pub code: String,
    pub model: String,
}

#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// Every method of the context. One that was known and is missing here was merged into another.
    pub methods: Vec<Known>,
    /// Examples of a rule that has since changed.
    pub outdated: Vec<ExampleId>,
    pub unlearned: Vec<Unlearned>,
}
