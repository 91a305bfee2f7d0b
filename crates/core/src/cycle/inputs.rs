//! The cycle's only view of the world. Each lookup is recorded, so that replay needs none of them.

use super::{Claimant, Job, Judgement, Lapse, Link, Objection, Path, Pending, Reader, Remembered, Submission, Yield};
use crate::audit::{Finding, Watch};
use crate::router::{Ballot, Poll};
use habitus_cognition::classifier::{Classifier, Leaning};
use habitus_cognition::records::RecordQuery;
use habitus_cognition::spaces::Region;
use habitus_cognition::spaces::graph::Edge;
use habitus_method::conversation::Conversation;
use habitus_method::{BeliefId, ContextId, ExampleId, GoalId, MethodId, RequestId, SpaceId, Stage, TextId, Value};
use habitus_synthesis::CodeMethod;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Store(String),
    /// A text that the cycle needs has been erased.
    Erased,
    /// In a replay, the cycle did something else than the record says.
    Diverged(String),
}

/// What is known of one exact request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verified {
    pub answer: Option<(ExampleId, TextId)>,
    pub mistakes: Vec<TextId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub id: MethodId,
    pub context: ContextId,
    pub stage: Stage,
    /// The method as JSON. A changed method has another text.
    pub body: TextId,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_imitation: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_approved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nearby {
    pub space: SpaceId,
    pub distance: f64,
    pub region: Region,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recalled {
    Example {
        id: ExampleId,
        input: TextId,
        output: TextId,
    },
    Mistake {
        id: ExampleId,
        input: TextId,
        output: TextId,
    },
    /// A method in plain words, from a model's worked answer that came out right.
    Advice {
        text: TextId,
    },
    /// With the input of its example that is nearest to the request.
    Method {
        method: Listed,
        example: TextId,
    },
    Belief(BeliefId),
}

impl Recalled {
    pub fn belief(&self) -> Option<BeliefId> {
        if let Self::Belief(id) = self { Some(*id) } else { None }
    }
}

/// Something that a space holds, and how like the request it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standpoint {
    pub recalled: Recalled,
    pub similarity: f64,
}

/// A request that was answered or declined.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Past {
    pub conversation: TextId,
    /// Where an example made from it belongs.
    pub context: ContextId,
    pub path: Path,
    pub text: TextId,
    pub result: Option<TextId>,
    pub method: Option<MethodId>,
    /// A belief that its answer rests on has changed since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_stale: bool,
}

/// What was expected of an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forecast {
    pub confidence: f64,
    pub spaces: Vec<SpaceId>,
}

pub trait Tables {
    // These two never change, so they are not recorded.
    fn text(&mut self, id: TextId) -> Result<String, Fault>;
    fn method(&mut self, body: TextId) -> Result<Arc<CodeMethod>, Fault>;

    fn keep(&mut self, text: &str) -> Result<TextId, Fault>;
    /// Takes a request out of those that wait. `None` if it was dropped meanwhile.
    fn resume(&mut self, request: RequestId) -> Result<Option<Pending>, Fault>;
    fn verified(&mut self, conversation: TextId, reader: Reader) -> Result<Verified, Fault>;
    fn poll(&mut self, request: &Submission, poll: Poll) -> Result<Option<Ballot>, Fault>;
    /// Why the gate does not let this answer out.
    fn gate(&mut self, request: &Submission, claimant: Claimant, answer: TextId) -> Result<Option<Objection>, Fault>;
    /// Runs code of this method, or says how it failed.
    fn run(&mut self, method: Listed, code: &str, args: &[Value]) -> Result<Result<Value, String>, Fault>;
    /// The spaces nearest to an embedded input, the nearest first.
    fn nearby(&mut self, context: ContextId, input: TextId) -> Result<Vec<Nearby>, Fault>;
    /// The strongest edges from a space.
    fn edges(&mut self, space: SpaceId) -> Result<Vec<Edge>, Fault>;
    fn forecast(&mut self, request: RequestId) -> Result<Option<Forecast>, Fault>;
    /// The verdict that holds for a request.
    fn judgement(&mut self, request: RequestId) -> Result<Option<Judgement>, Fault>;
    /// A space's examples, mistakes and methods that are most like an embedded input, the likest first.
    fn recall(&mut self, space: SpaceId, input: TextId, reader: Reader) -> Result<Vec<Standpoint>, Fault>;
    /// The methods that a model may call, with the example of each that is most like an embedded input.
    fn callable(
        &mut self,
        context: ContextId,
        input: TextId,
        reader: Reader,
    ) -> Result<Vec<(Listed, TextId, f64)>, Fault>;
    fn past(&mut self, request: RequestId) -> Result<Option<Past>, Fault>;
    /// `None` for a method that is not audited, since the owner has taught or approved it.
    fn watch(&mut self, method: MethodId, answer: TextId, is_unusual: bool) -> Result<Option<Watch>, Fault>;
    fn finding(
        &mut self,
        request: &Submission,
        method: MethodId,
        answer: TextId,
        reply: TextId,
    ) -> Result<Finding, Fault>;
    /// A random number from 0 up to 1.
    fn draw(&mut self, request: &Submission) -> Result<f64, Fault>;
    fn records(&mut self, table: &str, query: RecordQuery) -> Result<Vec<serde_json::Value>, Fault>;
    /// With id 0 it is a new record.
    fn file(&mut self, table: &str, id: i64, is_open: bool, body: &serde_json::Value) -> Result<i64, Fault>;
    /// The beliefs most like a text, the likest first, and how many there are in all. For a request, without
    /// those picked up from it, and with the text without its speakers. Otherwise only facts, and by words alone.
    fn remembered(
        &mut self,
        text: TextId,
        request: Option<(RequestId, Option<TextId>)>,
    ) -> Result<(Vec<Remembered>, usize), Fault>;
    /// The links that these beliefs bring with them.
    fn links(&mut self, beliefs: &[BeliefId]) -> Result<Vec<Link>, Fault>;
    /// The later facts that may have replaced one, as seen from an embedded request.
    fn successors(&mut self, fact: BeliefId, request: TextId) -> Result<Vec<BeliefId>, Fault>;
    /// What a classifier's head makes of an embedded text.
    fn leaning(&mut self, classifier: &'static Classifier, text: TextId) -> Result<Leaning, Fault>;
    /// Whether the one sign has followed the other more often than chance would have it, by this time.
    fn beats_chance(&mut self, cause: TextId, effect: TextId, at: i64) -> Result<bool, Fault>;
    /// The goals that a sensor is held to.
    fn measured_goals(&mut self) -> Result<Vec<GoalId>, Fault>;
    /// The method that answered a request, and how many of how many of its latest answers were wrong.
    fn record_of_method(&mut self, request: RequestId) -> Result<Option<(MethodId, usize, usize)>, Fault>;
    /// The configured [`habitus_cognition::records::Rules`], as JSON.
    fn rules(&mut self) -> Result<TextId, Fault>;
    /// How many seconds the local clock is ahead of UTC at this time.
    fn offset(&mut self, at: i64) -> i32;
    fn pool(&mut self, jobs: Vec<Job>) -> Vec<Result<Yield, Lapse>>;
}

pub struct Inputs<'a> {
    tables: &'a mut dyn Tables,
    /// The inputs that were recorded, or in a replay those that were used, each after a comma.
    tape: Vec<u8>,
    /// What is left to play. `None` while recording.
    unplayed: Option<std::vec::IntoIter<&'a RawValue>>,
}

pub(super) fn unreadable(error: serde_json::Error) -> Fault {
    Fault::Diverged(format!("a record cannot be read: {error}"))
}

impl<'a> Inputs<'a> {
    pub fn live(tables: &'a mut dyn Tables) -> Self {
        Self { tables, tape: Vec::with_capacity(512), unplayed: None }
    }

    pub fn replaying(tables: &'a mut dyn Tables, tape: &'a str) -> Result<Self, Fault> {
        let entries: Vec<&RawValue> = serde_json::from_str(tape).map_err(unreadable)?;
        Ok(Self { unplayed: Some(entries.into_iter()), ..Self::live(tables) })
    }

    /// As a JSON array.
    pub fn into_tape(self) -> String {
        ["[", std::str::from_utf8(self.tape.get(1..).unwrap_or_default()).expect("it is JSON"), "]"].concat()
    }

    pub(super) fn look<T: Serialize + DeserializeOwned>(
        &mut self,
        live: impl FnOnce(&mut dyn Tables) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.tape.push(b',');
        if let Some(unplayed) = &mut self.unplayed {
            let entry = unplayed
                .next()
                .ok_or_else(|| Fault::Diverged("it asked for more inputs than were recorded".to_owned()))?;
            self.tape.extend_from_slice(entry.get().as_bytes());
            return serde_json::from_str(entry.get()).map_err(unreadable);
        }
        let value = live(self.tables)?;
        serde_json::to_writer(&mut self.tape, &value).map_err(unreadable)?;
        Ok(value)
    }

    pub(super) fn text(&mut self, id: TextId) -> Result<String, Fault> {
        self.tables.text(id)
    }

    /// A replay reads the texts behind a recorded input, so that one which was altered or erased is noticed.
    pub(super) fn vouch_for(&mut self, request: &Submission, answer: TextId) -> Result<(), Fault> {
        if self.unplayed.is_some() {
            self.conversation(request)?;
            request
                .readings
                .iter()
                .map(|reading| reading.input)
                .chain([answer])
                .try_for_each(|id| self.text(id).map(drop))?;
        }
        Ok(())
    }

    pub(super) fn method(&mut self, body: TextId) -> Result<Arc<CodeMethod>, Fault> {
        self.tables.method(body)
    }

    /// Who spoke in which turn, without the texts.
    pub(super) fn outline(&mut self, request: &Submission) -> Result<Conversation<TextId>, Fault> {
        serde_json::from_str(&self.text(request.conversation)?).map_err(unreadable)
    }

    pub(super) fn conversation(&mut self, request: &Submission) -> Result<Conversation, Fault> {
        self.outline(request)?.try_map(|id| self.text(*id))
    }

    pub(super) fn keep(&mut self, text: &str) -> Result<TextId, Fault> {
        let id = self.look(|tables| tables.keep(text))?;
        if self.unplayed.is_some() && self.text(id)? != text {
            return Err(Fault::Diverged("it wrote another text than the recorded one".to_owned()));
        }
        Ok(id)
    }

    /// Arguments and results may hold users' text, so they are kept as a text and not on the tape.
    pub(super) fn run(&mut self, method: Listed, code: &str, args: &[Value]) -> Result<Result<Value, String>, Fault> {
        let mut fresh = None;
        let call: TextId = self.look(|tables| {
            let result = tables.run(method, code, args)?;
            let call = tables.keep(&serde_json::to_string(&(args, &result)).map_err(unreadable)?)?;
            fresh = Some(result);
            Ok(call)
        })?;
        if let Some(result) = fresh {
            return Ok(result);
        }
        let (recorded_args, result): (Vec<Value>, _) = serde_json::from_str(&self.text(call)?).map_err(unreadable)?;
        if recorded_args == args {
            Ok(result)
        } else {
            Err(Fault::Diverged("it ran code on other arguments".to_owned()))
        }
    }
}
