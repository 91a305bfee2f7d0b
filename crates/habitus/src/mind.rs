//! The library's interface. Its types are its own, so that the inside can change freely.

use crate::backend::Models;
use crate::clock::Clock;
use crate::config::{Config, Learning};
use crate::filing::NewExample;
use crate::report::versions::{self, MethodVersion};
use crate::services::{By, Consent, Services, Setup, Sink, TaughtRows, Telling, Unwanted};
use habitus_core::cycle::Path;
use habitus_method::conversation::{Conversation, MAX_TEXT_BYTES};
use habitus_method::{MethodId, RequestId};
use habitus_store::Store;
use std::path::PathBuf;

/// Why something failed. Its text names the cause.
#[derive(Debug)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Error {}

fn failed(error: impl Into<anyhow::Error>) -> Error {
    Error(format!("{:#}", error.into()))
}

/// Start from `Options::default()`, and set the fields that you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The folder that holds minds. By default, `habitus` in the user's data folder.
    pub home: Option<PathBuf>,
    /// The mind's name. By default, `default`.
    pub mind: Option<String>,
    /// A Hugging Face name or a GGUF file. By default no language model is used, and what no method answers is declined.
    pub model: Option<String>,
    /// The `habitus` binary that runs learned code. By default this program: see [`crate::serve_sandbox_if_asked`].
    pub worker: Option<PathBuf>,
    /// The share of its answers that a label or record method may get wrong. By default 0.02.
    pub max_error: Option<f64>,
    /// A Hugging Face name. If it is not the mind's, the examples are embedded again. By default the mind's own.
    pub embedder: Option<String>,
    /// Labels, tools and argument values that are never answered without the model.
    pub always_ask: Vec<String>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// For [`Mind::confirm`], [`Mind::correct`] and [`Mind::undo`]. `None` if the mind could not record the request.
    pub id: Option<i64>,
    /// `None` if the request was declined.
    pub text: Option<String>,
    /// Why it was declined.
    pub reason: Option<String>,
    pub model_calls: u32,
    /// The method that gave it, for [`Mind::edit`] and [`Mind::versions`].
    pub method: Option<i64>,
}

/// A method as it is now, or as it was before a change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Version {
    /// For [`Mind::restore`].
    pub number: u32,
    /// Where its code is from, or what the owner has said of its fields.
    pub summary: String,
    /// Python, for a code method.
    pub code: Option<String>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fact {
    /// For [`Mind::forget`].
    pub id: i64,
    pub text: String,
    /// How well it fits, up to 1.
    pub score: f64,
    /// Who said it, and when, in RFC 3339.
    pub source: String,
    pub said_at: String,
}

pub struct Mind(Services);

impl Mind {
    pub fn open(options: &Options) -> Result<Self, Error> {
        let open = || {
            let home = crate::home::folder(options.home.as_deref())?;
            let path = crate::home::mind_path(&home, options.mind.as_deref().unwrap_or("default"))?;
            let worker = options.worker.clone().map_or_else(std::env::current_exe, Ok)?;
            let defaults = Config::default();
            let Config { mut backend, learning, .. } = defaults.clone();
            let learning = Learning {
                max_error: options.max_error.unwrap_or(learning.max_error),
                embedder: options.embedder.clone().map_or_else(|| Store::open(&path)?.vectors().embedder_name(), Ok)?,
                always_ask_tools: options.always_ask.clone(),
                always_ask_labels: options.always_ask.clone(),
                ..learning
            };
            learning.check()?;
            let models = match options.model.clone() {
                Some(model) => {
                    backend.model = model;
                    Models::new(&Config { backend, ..defaults.clone() })?
                }
                None => Models::none(),
            };
            let (models, clock) =
                (models.with_readers(&learning.embedder, &defaults.memory.reranker).into(), Clock::default());
            Services::open(
                &path,
                &Setup {
                    models,
                    worker,
                    config: Config { learning, ..defaults }.into(),
                    config_source: None,
                    clock,
                    learners: Default::default(),
                },
            )
        };
        open().map(Self).map_err(failed)
    }

    /// Takes pairs of a request and its answer, all or none, and learns from them at once.
    pub fn teach(
        &mut self,
        examples: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<(), Error> {
        let mut checked = Vec::new();
        for (number, (input, output)) in (1..).zip(examples) {
            let (conversation, output) = (
                Conversation::single(None, within_limits(input.as_ref())?),
                within_limits(output.as_ref())?.to_owned(),
            );
            checked.push(NewExample { conversation, output, source: ("library".to_owned(), number) });
        }
        self.0.teacher().teach(&checked).map(drop).map_err(failed)
    }

    pub fn ask(&mut self, request: &str) -> Result<Answer, Error> {
        let sink = &mut Sink { max_tokens: Sink::TOKENS, on_text: &mut |_| true };
        let answer = self
            .0
            .dialogue()
            .map_err(failed)?
            .ask(&Conversation::single(None, request.trim()), true, sink)
            .map_err(failed)?;
        let (text, reason) =
            if answer.path == Path::Declined { (None, Some(answer.text)) } else { (Some(answer.text), None) };
        let method = answer.method.map(|id| id.0);
        Ok(Answer { id: answer.id.map(|id| id.0), text, reason, model_calls: answer.model_calls, method })
    }

    /// Stores a fact for the model's later answers, and returns its id. Earlier facts on the same thing stay.
    pub fn remember(&mut self, fact: &str) -> Result<i64, Error> {
        let telling = Telling {
            text: fact.to_owned(),
            when: crate::clock::moment(self.0.clock.now()),
            source: None,
            file: None,
            replaces: None,
        };
        let noted = self.0.memory().remember(&[telling]).map_err(failed)?;
        self.0.memory().embed_news().map(|()| noted[0].belief.0).map_err(failed)
    }

    /// The facts that bear on a text, the best first, each with the facts that are linked to it.
    pub fn recall(&mut self, text: &str, most: usize) -> Result<Vec<Fact>, Error> {
        let found = self.0.memory().recall_beliefs(text, By::Both, most).map_err(failed)?.into_iter();
        found
            .map(|(belief, likeness)| {
                Ok(Fact {
                    id: belief.id.0,
                    text: self.0.store.texts().text(belief.text).map_err(failed)?,
                    score: likeness.score(),
                    source: self.0.store.texts().text(belief.source).map_err(failed)?,
                    said_at: crate::clock::written_as_said(belief.when),
                })
            })
            .collect()
    }

    /// Erases a fact, and the answers, examples and methods that came from it. If taught examples give the fact
    /// away, it fails and names them: see [`Mind::forget_with_examples`].
    pub fn forget(&mut self, id: i64) -> Result<(), Error> {
        self.erase(Unwanted::Fact(id), None)
    }

    /// As [`Mind::forget`], and erases those taught examples too.
    pub fn forget_with_examples(&mut self, id: i64) -> Result<(), Error> {
        self.erase(Unwanted::Fact(id), Some(TaughtRows::Erase))
    }

    /// Erases a request, its answer, and what was learned from them.
    pub fn forget_request(&mut self, id: i64) -> Result<(), Error> {
        self.erase(Unwanted::Request(RequestId(id)), Some(TaughtRows::Keep))
    }

    fn erase(&self, unwanted: Unwanted, taught: Option<TaughtRows>) -> Result<(), Error> {
        let erasure = self.0.eraser().forget(&unwanted, Consent { taught, ..Consent::default() }, false);
        erasure.map_err(failed)?.doubt().map_or(Ok(()), |doubt| Err(Error(format!("{doubt}, so nothing is forgotten"))))
    }

    pub fn confirm(&mut self, id: i64) -> Result<(), Error> {
        self.0.teacher().feedback(RequestId(id), true, None).map(drop).map_err(failed)
    }

    /// Marks an answer wrong, and gives the right one if it is known.
    pub fn correct(&mut self, id: i64, right_answer: Option<&str>) -> Result<(), Error> {
        self.0
            .teacher()
            .feedback(RequestId(id), false, right_answer.map(within_limits).transpose()?)
            .map(drop)
            .map_err(failed)
    }

    /// Takes back the latest verdict on an answer, and all that it changed. The one before it holds again.
    pub fn undo(&mut self, id: i64) -> Result<(), Error> {
        self.0.teacher().take_back(RequestId(id)).map(drop).map_err(failed)
    }

    /// Gives a code method other Python, which the examples then check. What it was is kept as a version.
    pub fn edit(&mut self, method: i64, code: &str) -> Result<(), Error> {
        self.0.steward().edit(MethodId(method), code).map(drop).map_err(failed)
    }

    /// The earliest first. The last is the method as it is now.
    pub fn versions(&mut self, method: i64) -> Result<Vec<Version>, Error> {
        let all = versions::list(&self.0, MethodId(method)).map_err(failed)?.into_iter();
        Ok(all.map(|MethodVersion { version, summary, code, .. }| Version { number: version, summary, code }).collect())
    }

    /// Puts a version back whole. With `None`, the one before the latest change.
    pub fn restore(&mut self, method: i64, version: Option<u32>) -> Result<(), Error> {
        self.0.method_versions().restore(MethodId(method), version).map(drop).map_err(failed)
    }
}

fn within_limits(text: &str) -> Result<&str, Error> {
    match text.trim() {
        text if (1..=MAX_TEXT_BYTES).contains(&text.len()) => Ok(text),
        text => Err(Error(format!(
            "a request or an answer must have 1 to {MAX_TEXT_BYTES} bytes, and this has {}",
            text.len()
        ))),
    }
}
