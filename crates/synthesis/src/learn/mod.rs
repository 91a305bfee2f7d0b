//! Learns the methods of one context from all its verified examples.
//!
//! The result depends only on the examples and on the methods known before. Searches are
//! remembered by the workbench, so the cost follows what is new.

mod assemble;
mod check;
mod draft;
mod finish;
mod group;
mod guarding;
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

use crate::CodeMethod;
use crate::template::{Pattern, Utterance};
use habitus_method::gate::Outcome;
use habitus_method::{Author, ExampleId, MethodId, Standing, Weight};

#[derive(Clone, Debug)]
pub struct Case {
    pub id: ExampleId,
    pub input: Utterance,
    pub output: String,
    pub weight: Weight,
    pub author: Author,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KnownMethod {
    /// `None` for a method that is not stored yet.
    pub id: Option<MethodId>,
    pub method: CodeMethod,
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
pub struct Revision {
    /// Every method of the context. One that was known and is missing here was merged into another.
    pub methods: Vec<KnownMethod>,
    /// Examples of a rule that has since changed.
    pub outdated: Vec<ExampleId>,
    pub unlearned: Vec<Unlearned>,
    /// For each of the methods, if they imitate: how it did on each of the replies given that it answers.
    pub checks: Vec<Vec<(ExampleId, Outcome)>>,
}
