//! A method predicts, says how sure it is, says which parts of a request it reads, and describes itself.

use crate::checks::{Check, RoundCheck};
use crate::gate::{Outcome, Part};
use crate::proof::Label;
use crate::tools::{Round, Scene};
use crate::{Description, ExampleId, Output, Request, RoundId, Terms, Value};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

pub trait Method: Send + Sync {
    /// Names it among the methods of its context. The owner's approval goes by this, and outlasts training.
    fn key(&self) -> String;

    fn predict(&self, query: &Query, runtime: &mut dyn Runtime) -> Prediction;

    /// Whether its prediction accounts for this part. All methods read the context and the last message.
    fn reads(&self, _part: Part) -> bool {
        false
    }

    fn describe(&self, terms: Terms) -> Description;

    /// How it fared on each of its examples when that was held out. The gate learns from these which parts matter.
    fn checks(&self, terms: Terms) -> Vec<(ExampleId, Outcome)>;

    /// The same for the rounds that it learned from.
    fn round_checks(&self) -> &[(RoundId, Outcome)] {
        &[]
    }

    /// Whether it has to be [proven](crate::proof) as an imitation. If not, it only follows another method's answer.
    fn needs_proof(&self) -> bool {
        true
    }

    /// Its best guess at each example that was held out from it, if it keeps those. They take the place of its
    /// earlier checks, and show whether a refit is worse.
    fn held_out(&self) -> &[Check] {
        &[]
    }

    /// The same for rounds, if it learns from those in folds.
    fn held_out_rounds(&self) -> Option<&[RoundCheck]> {
        None
    }

    /// The same for replies that mean the same.
    fn meaning(&self, reply: &str, _scene: &Scene) -> String {
        crate::agreement::meaning(reply)
    }

    /// Whether a reply comes to the same as its own answer.
    fn agrees(&self, reply: &str, answer: &str, scene: &Scene) -> bool {
        reply == answer || self.meaning(reply, scene) == self.meaning(answer, scene)
    }

    /// The values of its closed sets. Its proof has to be fair to each.
    fn labels(&self) -> Vec<Label> {
        Vec::new()
    }

    /// What a reply has in the place of those.
    fn labels_in(&self, _reply: &str) -> Vec<Label> {
        Vec::new()
    }

    /// Whether such a reply to such a text is its to give, so that no rule needs to be found for it.
    fn covers(&self, _text: &str, _reply: &str) -> bool {
        false
    }

    /// Whether a reply is among those that it gives. `None` if they are no closed set.
    fn could_give(&self, _reply: &str) -> Option<bool> {
        None
    }

    /// The part of a text that it wants a vector for.
    fn embeds<'a>(&self, _text: &'a str) -> Option<&'a str> {
        None
    }
}

/// How far a searched program and its code are known to agree. Until they are, both are computed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    Unproven,
    Proven,
    /// Proven, and its code runs as WebAssembly.
    Compiled,
}

/// What a prediction needs from outside.
pub trait Runtime {
    /// Runs Python, or says how it failed.
    fn run(&mut self, code: &str, args: &[Value]) -> Result<Value, String>;
    /// `None` if the text has not been embedded yet.
    fn vector(&mut self, text: &str) -> Option<Vec<f32>>;

    fn trust(&self) -> Trust {
        Trust::Unproven
    }

    /// `None` if its tokens have not been embedded yet.
    fn word_vectors(&mut self, _text: &str) -> Option<Arc<WordVectors>> {
        None
    }

    /// What the context's verified code methods now answer to another text, if they may and agree.
    fn computed(&mut self, _text: &str) -> Option<String> {
        None
    }

    /// What the model last replied to this very request from this caller, unless that has expired.
    fn earlier_reply(&mut self) -> Option<EarlierReply> {
        None
    }
}

/// The embedder's vector for each of its tokens in one text.
#[derive(Default)]
pub struct WordVectors {
    /// The bytes of each token, in order.
    pub spans: Vec<std::ops::Range<usize>>,
    pub width: usize,
    /// A row for each token, all on one scale.
    pub values: Vec<i8>,
}

pub struct EarlierReply {
    /// As it is stored.
    pub text: String,
    /// The request sets a temperature of 0.
    pub is_greedy: bool,
    /// Whether the reply before it was the same, if there was one.
    pub has_recurred: Option<bool>,
    /// The owner wants it repeated, whatever it is.
    pub is_approved: bool,
}

/// A request, as one of its contexts reads it.
pub struct Query<'a> {
    pub request: &'a Request,
    /// The variable text, after the clock.
    pub input: &'a str,
    /// The context holds all the earlier turns.
    pub knows_history: bool,
    /// Set if a tool has just reported that it carried out the command in `input`.
    pub follows: Option<&'a Round>,
    pub max_error: f64,
    shared: RefCell<Vec<(usize, Rc<dyn Any>)>>,
}

impl<'a> Query<'a> {
    pub fn new(request: &'a Request, input: &'a str, max_error: f64) -> Self {
        let knows_history = !request.conversation.has_history();
        Self { request, input, knows_history, follows: None, max_error, shared: RefCell::default() }
    }

    /// The variable text alone.
    pub fn text(&self) -> &'a str {
        self.input.strip_prefix(&self.request.clock).unwrap_or(self.input)
    }

    /// Does once the work that the methods of one `owner` have in common.
    pub fn shared<O, T: 'static>(&self, owner: &O, work: impl FnOnce() -> T) -> Rc<T> {
        let owner = std::ptr::from_ref(owner).addr();
        let is_its = |(own, done): &(usize, Rc<dyn Any>)| done.clone().downcast().ok().filter(|_| *own == owner);
        if let Some(done) = self.shared.borrow().iter().find_map(is_its) {
            return done;
        }
        let done = Rc::new(work());
        self.shared.borrow_mut().push((owner, done.clone()));
        done
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Prediction {
    /// The request is not of its kind.
    Unlike,
    /// This text has to be embedded first.
    NeedsVector(String),
    /// The request is of its kind, but outside what it knows. Another method may answer.
    Abstain(String),
    /// Its examples leave the answer open, so no method should give one.
    Veto(String),
    Guess(Guess),
}

/// A method's best reply. The gate says whether that is good enough.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    /// `None` if it could not finish one.
    pub output: Option<Output>,
    /// The estimated chance that it is wrong.
    pub doubt: f32,
    /// Why it must not be given, however small the doubt.
    pub objection: Option<String>,
    /// It goes beyond the values that were seen, so it is spot-checked more often.
    pub is_unusual: bool,
    /// This very text was verified.
    pub is_repeat: bool,
    /// Whether the model has had this request before, if its last message alone does not tell.
    pub is_seen: Option<bool>,
    /// The verified examples that are most like the request, the nearest first. They help the model.
    pub nearest: Vec<ExampleId>,
}

impl Guess {
    pub fn sure(output: Output) -> Self {
        Self {
            output: Some(output),
            doubt: 0.0,
            objection: None,
            is_unusual: false,
            is_repeat: false,
            is_seen: None,
            nearest: Vec::new(),
        }
    }

    /// Lower for answers that would be given sooner. Infinite where there is an objection.
    pub fn rank(&self) -> f32 {
        if self.objection.is_some() { f32::INFINITY } else { self.doubt }
    }

    /// The output, or why the method is not sure enough of it.
    pub fn within(&self, doubt_max: f32) -> Result<&Output, String> {
        let percent = |doubt: f32| 100.0 * (1.0 - doubt.max(0.0));
        match (&self.objection, &self.output) {
            (Some(why), _) => Err(why.clone()),
            (None, Some(output)) if self.doubt <= doubt_max => Ok(output),
            _ => Err(format!("it is {:.1}% sure, and needs {:.1}%", percent(self.doubt), percent(doubt_max))),
        }
    }
}
