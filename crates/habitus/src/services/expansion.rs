//! Runs the ladder of expansion within its budget, for a request or for an item of the agenda.

use super::exchange::{Exchange, Next};
use super::gathering::Gatherer;
use super::own_calls::greedy_request;
use super::upgrade::Upgrade;
use crate::backend::Models;
use crate::config::Config;
use crate::engine::Engine;
use crate::filing::ContextFinder;
use crate::training::Embeddings;
use anyhow::Result;
use habitus_cognition::expansion::{Ladder, RESULT_SCHEMA, Report, STEP_SCHEMA, Settings, Strategy, Thinker};
use habitus_cognition::records::{Matter, Question};
use habitus_core::cycle::{Brief, Effect, Event};
use habitus_method::conversation::Conversation;
use habitus_store::{Durability, Spent, Store};
use serde_json::{Value, json};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

static RESULT: LazyLock<jsonschema::Validator> = LazyLock::new(|| {
    let schema = serde_json::from_str(RESULT_SCHEMA).expect("the result's schema is JSON");
    jsonschema::validator_for(&schema).expect("the result's schema is valid")
});
/// A backend may ignore the token limit.
const REPLY_BYTES_MAX: usize = 8_000;

/// Who waits for a run.
pub struct Watcher<'a> {
    /// The model that the request names.
    pub model: Option<&'a str>,
    pub since: Instant,
    pub has_left: &'a dyn Fn() -> bool,
}

impl Watcher<'_> {
    pub fn none() -> Self {
        Self { model: None, since: Instant::now(), has_left: &|| false }
    }
}

/// A run that has ended, and is not yet recorded.
pub struct Run {
    report: Report,
    calls: Vec<Spent>,
    forgettings: usize,
}

impl From<Report> for Run {
    fn from(report: Report) -> Self {
        Self { report, calls: Vec::new(), forgettings: 0 }
    }
}

struct Budgeted<'a> {
    models: &'a Arc<Models>,
    settings: &'a Settings,
    watcher: &'a Watcher<'a>,
    on_step: fn(Strategy),
    deadline: Instant,
    calls: Vec<Spent>,
}

impl Budgeted<'_> {
    fn tokens(&self) -> usize {
        self.calls.iter().map(|call| call.completion_tokens).sum()
    }
}

impl Thinker for Budgeted<'_> {
    fn ask(&mut self, prompt: &Conversation, schema: &Value, max_tokens: usize) -> Result<Option<String>, String> {
        if self.calls.len() >= self.settings.max_calls as usize || self.tokens() + max_tokens > self.settings.max_tokens
        {
            return Ok(None);
        }
        let mut request = greedy_request(prompt, max_tokens);
        request["response_format"] =
            json!({"type": "json_schema", "json_schema": {"name": STEP_SCHEMA, "schema": schema}});
        self.watcher.model.into_iter().for_each(|model| request["model"] = model.into());
        let mut bytes = 0;
        let mut goes_on = |piece: &str| {
            bytes += piece.len();
            bytes <= REPLY_BYTES_MAX && Instant::now() < self.deadline && !(self.watcher.has_left)()
        };
        let said = self.models.chat(request, Some("expansion"), &mut goes_on).map_err(|error| format!("{error:#}"))?;
        self.calls.push(said.spent);
        match said.is_whole {
            true => Ok(Some(said.text)),
            false if Instant::now() >= self.deadline => {
                Err(format!("it timed out after {} s", self.settings.max_seconds))
            }
            false => Err("the model's reply was cut off".to_owned()),
        }
    }

    fn embed(&mut self, texts: &[String]) -> Option<Vec<Vec<f32>>> {
        self.models.embed_statements(texts).ok()
    }

    fn begin(&mut self, step: Strategy) {
        (self.on_step)(step);
    }
}

#[derive(Clone, Copy)]
pub struct Expander<'a> {
    pub store: &'a Store,
    pub config: &'a Config,
    pub models: &'a Arc<Models>,
    pub on_step: fn(Strategy),
    pub embeddings: Embeddings<'a>,
    pub engine: Engine<'a>,
    pub exchange: Exchange<'a>,
    pub gatherer: Gatherer<'a>,
    pub upgrade: Upgrade<'a>,
}

impl Expander<'_> {
    /// Holds no lock, and changes nothing.
    pub fn expand(&self, brief: &Brief, watcher: &Watcher) -> Run {
        self.climb(brief, watcher).unwrap_or_else(|error| Report::failure(format!("{error:#}")).into())
    }

    fn climb(&self, brief: &Brief, watcher: &Watcher) -> Result<Run> {
        let (forgettings, settings) = (self.store.erasure().forgettings()?, &self.config.expansion);
        let (case, through) = self.gatherer.gather(brief)?;
        // A download is no part of the budget.
        let loading = Instant::now();
        self.models.load()?;
        let started = watcher.since + loading.elapsed();
        let deadline = started + Duration::from_secs(settings.max_seconds);
        let mut thinker =
            Budgeted { models: self.models, settings, watcher, on_step: self.on_step, deadline, calls: Vec::new() };
        let mut ladder = Ladder::new(&case, &mut thinker);
        let mut errors = Vec::from_iter(ladder.climb().err());
        let (read, Ladder { mut found, notes, dropped, .. }) = (ladder.beliefs(), ladder);
        found.analogies.retain(|analogy| settings.keeps_analogy(analogy.scores));
        found.bisociations.retain(|bisociation| settings.keeps_bisociation(bisociation.scores));
        if errors.is_empty() {
            let result = json!(found);
            errors.extend(
                RESULT.iter_errors(&result).map(|error| format!("{} does not fit the schema", error.instance_path())),
            );
        }
        let report = Report {
            strategies_used: found.strategies_used.clone(),
            result: errors.is_empty().then_some(found),
            validation_errors: errors,
            dropped,
            notes,
            read,
            through,
            model: self.models.name(watcher.model).map(str::to_owned),
            model_calls: thinker.calls.len() as u32,
            completion_tokens: thinker.tokens(),
            millis: started.elapsed().as_millis() as u64,
        };
        Ok(Run { report, calls: thinker.calls, forgettings })
    }

    pub fn expanded(&self, brief: &Brief, run: Run) -> Result<Next> {
        self.exchange.advance(|store| run.recorded(store, brief))
    }

    /// Thinks one item of the agenda over, if there is one that has news.
    pub fn muse(&self) -> Result<()> {
        if !self.config.expansion.while_reflecting {
            return Ok(());
        }
        // News for an item is found by meaning.
        if self.store.records().open_count::<Question>()? > 0 && self.models.is_at_hand() {
            self.upgrade.catch_up()?;
            self.embeddings.embed_beliefs()?;
        }
        let event = Event::Mused { pick: self.gatherer.pick()?, has_model: self.models.is_at_hand() };
        if let Some(Effect::Expand(brief)) = self.engine.submit(Durability::Logged, |_| Ok(Some(event)))?.pop() {
            let run = self.expand(&brief, &Watcher::none());
            self.engine.submit(Durability::Logged, |store| run.recorded(store, &brief).map(Some))?;
        }
        Ok(())
    }
}

impl Run {
    fn recorded(mut self, store: &Store, brief: &Brief) -> Result<Event> {
        if !self.report.read.is_empty() && store.erasure().forgettings()? != self.forgettings {
            self.report = Report::failure("something was forgotten while it ran");
        }
        let (request, context) = match brief.matter {
            Matter::Request(id) => (Some(id), store.log().home_of(id)?),
            Matter::Agenda(_) => (None, ContextFinder(store).readings(&Conversation::single(None, "?"))?[0].context),
        };
        self.calls.iter().try_for_each(|call| store.ledger().save_call("expansion", request, context, call))?;
        let report = store.texts().keep(&serde_json::to_string(&self.report)?)?;
        Ok(Event::Expanded { matter: brief.matter, topic: brief.topic, decision: brief.decision.clone(), report })
    }
}
