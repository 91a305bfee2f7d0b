//! A learner turns a context's examples into methods.

use crate::gate::Outcome;
use crate::proof::Settlement;
use crate::{Commons, Example, ExampleId, FieldRules, Method, MethodId, Standing, ToolReply, Value, WordVectors};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub trait Learner: Sync {
    /// What it has learned is stored under this name.
    fn name(&self) -> &'static str;

    /// Raised when what it has stored can no longer be read, or would come out differently. It is then trained again.
    fn format(&self) -> u32 {
        1
    }

    fn matching(&self) -> Matching;

    fn training(&self) -> Training {
        Training::FromScratch
    }

    /// Whether its methods hold beyond the very context that they were learned in: in a frame inside it, and
    /// if they were taught without a list of tools, under any list.
    fn is_portable(&self) -> bool {
        false
    }

    /// Whether its methods weigh rival rules themselves, and so may answer where a searched method is in doubt.
    fn settles_doubts(&self) -> bool {
        false
    }

    /// Whether its methods are asked about a request that ends with a tool's result.
    fn follows_tools(&self) -> bool {
        false
    }

    /// The learners with the same pool share a [proof](crate::proof). They must never predict the same request.
    fn pool(&self) -> &'static str {
        self.name()
    }

    /// The same examples must give the same lesson.
    fn train(&self, set: &TrainingSet, workbench: &mut dyn Workbench) -> Lesson;

    /// The methods in a [`Lesson::fit`], or the one in a [`Known::body`]. `None` if the bytes are damaged.
    fn load(&self, bytes: &[u8]) -> Option<Vec<Arc<dyn Method>>>;

    /// A [`Lesson::fit`] for another mind, with no text that `commons` does not share. It has those of the methods
    /// with these keys that can do without the rest, and may have others. `None` if nothing of it can travel.
    fn shared(&self, _fit: &[u8], _keys: &[String], _commons: &dyn Commons) -> Option<Vec<u8>> {
        None
    }
}

/// How a learner's methods tell that a request is theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matching {
    /// By its very words.
    Wording,
    /// By what it is like. Such a method never gets a request that one of the other kind knows and has declined.
    Resemblance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Training {
    /// It fits all its methods anew, when enough examples are new.
    FromScratch,
    /// It revises its known methods with each new example, so they can be edited and exported one by one.
    Incremental,
}

/// All that a context has to learn from: what was verified, and the replies of at most one model.
#[derive(Default)]
pub struct TrainingSet {
    /// In the order of their ids.
    pub examples: Vec<Example>,
    /// The earliest first.
    pub rounds: Vec<ToolReply>,
    /// Words that an edit of the instructions has added or removed. Older examples say nothing of requests with these.
    pub edited: BTreeSet<String>,
    /// The model whose replies are to be imitated.
    pub imitates: Option<String>,
    /// How many requests that model has had again.
    pub repeats: usize,
    /// What asking it again made of the replies that known methods dispute.
    pub settled: BTreeMap<ExampleId, Settlement>,
    pub instructions: String,
    /// All the context's fixed text, and then a paragraph for each `enum` and description in its schemas.
    pub prompt: String,
    /// The client makes the model call one tool, so a call is a form to fill and no command.
    pub forces_a_tool: bool,
    pub max_error: f64,
    /// The owner's rules for the fields of each method, by its key.
    pub rules: BTreeMap<String, FieldRules>,
    /// For an incremental learner: its methods so far, and its [`Lesson::notes`]. The others get the verified code
    /// methods that answer.
    pub known: Vec<Known>,
    pub notes: Option<String>,
    /// The known methods are only to be checked on the new examples.
    pub only_checks: bool,
}

/// One method of an incremental learner.
#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    /// `None` for a method that is not stored yet.
    pub id: Option<MethodId>,
    pub body: String,
    pub standing: Standing,
}

#[derive(Default)]
pub struct Lesson {
    /// All the methods of a learner that trains from scratch. Empty if it found none.
    pub fit: Vec<u8>,
    /// They read nearly all the examples, so what they decline is a look-alike, and no job for a resemblance.
    pub is_exclusive: bool,
    /// All the methods of an incremental learner. One that was known and is missing was merged into another.
    pub known: Vec<Known>,
    /// For each of those that imitate: how it did on the set's replies.
    pub checks: Vec<Vec<(ExampleId, Outcome)>>,
    /// Some of those follow a rule that none did before, so old examples may speak against them.
    pub has_new_rules: bool,
    /// Examples of a rule that has since changed.
    pub outdated: Vec<ExampleId>,
    /// The groups of examples that it found no method for, as JSON.
    pub unlearned: Option<String>,
    /// For its next training. They count only if this lesson is kept.
    pub notes: Option<String>,
}

/// What learning needs from outside.
pub trait Workbench {
    /// Runs Python in the sandbox.
    fn run(&mut self, code: &str, args: &[Value]) -> Result<Value, String>;
    /// An outcome saves time and never changes a lesson, so it may outlive one that is discarded.
    fn recall(&mut self, search: &str) -> Option<String>;
    fn remember(&mut self, search: &str, outcome: &str);

    /// A vector for each text, or `None` if there is no embedder.
    fn embed(&mut self, _texts: &[&str]) -> Option<Vec<Vec<f32>>> {
        None
    }

    /// The same for each token of each text.
    fn embed_words(&mut self, _texts: &[&str]) -> Option<Vec<WordVectors>> {
        None
    }
}
