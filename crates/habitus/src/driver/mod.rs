//! The one driver. It commits cycles, runs their effects as jobs, and feeds the results back as events.

mod acting;
mod asking;
mod consulting;
mod dreaming;
mod embedding;
mod exchange;
mod expanding;
mod fitting;
mod gathering;
mod imitating;
mod learning;
mod living;
mod organizing;
mod parts;
mod policy;
mod pool;
mod remembering;
mod replay;
mod runner;
mod shaping;
#[cfg(test)]
mod simulation;
mod spot_checking;
mod steering;
mod tables;
mod tending;
mod transferring;
mod tutor;
mod wondering;

pub use asking::{Sink, rewrite_request};
pub use dreaming::{Dream, DreamKind};
pub use exchange::{Answer, Asking, Next};
pub use expanding::{Run, Watcher};
pub use fitting::Urge;
pub use learning::{Learned, Teaching};
pub use living::{Priority, Prompting, Report};
pub use parts::StoredPart;
pub use remembering::{By, STATEMENT_BYTES_MAX, Telling, checked};
pub use runner::WORKER_ARGUMENT;
pub use shaping::{NewSpace, SpaceChange, checked_name};
pub use steering::{CODE_BYTES_MAX, as_python, as_wasm};
pub use tutor::FAILURES_IN_A_ROW_MAX;

use crate::backend::Models;
use crate::clock::Clock;
use crate::config::{Config, Learning};
use crate::store::{CycleRecord, Durability, Store, digest};
use anyhow::{Result, anyhow};
use habitus_cognition::expansion::Strategy;
use habitus_core::cycle::{self, Effect, Event, Fault, Inputs, Outcome, RULES, Write};
use habitus_method::{EventId, TextId};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{Attempt, CodeMethod};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

/// What all the drivers of one process have in common.
#[derive(Clone)]
pub struct Setup {
    pub models: Arc<Models>,
    /// A program that runs the sandbox when it is given [`WORKER_ARGUMENT`].
    pub worker: PathBuf,
    pub config: Arc<Config>,
    /// The file that was named, and the home, from which a reload reads the configuration.
    pub config_source: Option<(Option<PathBuf>, PathBuf)>,
    pub clock: Clock,
}

pub struct Driver {
    pub store: Store,
    pub path: PathBuf,
    pub clock: Clock,
    pub config: Arc<Config>,
    config_source: Option<(Option<PathBuf>, PathBuf)>,
    /// The mind's forgettings and its last reload, as this driver knows them.
    refreshed: Option<(usize, Option<String>)>,
    pool: pool::Pool,
    runner: runner::Runner,
    models: Arc<Models>,
    pub learning: Learning,
    /// Parsed methods, by the text that holds them.
    methods: HashMap<TextId, Arc<CodeMethod>>,
    parts: parts::Cache,
    schemas: policy::Schemas,
    has_caught_up: bool,
    /// How many requests it has seen through for a caller that waits.
    asked: u64,
    /// Troubles that did not stop the work, for the caller to show.
    pub warnings: Vec<String>,
    /// Shows the progress of an expansion.
    pub on_step: fn(Strategy),
    /// Whether a client waits for the embedded model, so that the mind's own work must give way.
    pub is_needed: Arc<dyn Fn() -> bool + Send + Sync>,
}

/// The caller asked for something that cannot be done. The mind is sound.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refused(pub String);

fn describe(fault: Fault) -> anyhow::Error {
    match fault {
        Fault::Store(why) | Fault::Diverged(why) => anyhow!(why),
        Fault::Erased => anyhow!("a text that this needs has been erased"),
    }
}

/// Binds all that a cycle read to all that it did.
fn seal(
    at: i64,
    events: &[(EventId, Event)],
    tape: &[serde_json::Value],
    outcome: &Outcome,
    state: &impl serde::Serialize,
) -> Result<[u8; 16]> {
    Ok(digest(&serde_json::to_string(&(at, events, tape, outcome, state))?))
}

impl Driver {
    pub fn open(path: &Path, setup: &Setup) -> Result<Self> {
        let Setup { models, worker, config, config_source, clock } = setup.clone();
        let (store, runner) = (Store::open(path)?, runner::Runner::new(worker));
        let mut driver = Self {
            store,
            path: path.to_owned(),
            clock,
            learning: config.learning.clone(),
            config,
            config_source,
            refreshed: None,
            pool: Default::default(),
            runner,
            models,
            methods: HashMap::new(),
            parts: Default::default(),
            schemas: Default::default(),
            has_caught_up: false,
            asked: 0,
            warnings: Vec::new(),
            on_step: |_| {},
            is_needed: Arc::new(|| false),
        };
        driver.refresh().map(|()| driver)
    }

    /// Runs `work`, and makes a panic in it an error that leaves the driver fit for use.
    pub fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.refresh().and_then(|()| work(self))))
            .unwrap_or_else(|_| {
                self.methods.clear();
                self.store.end(Err(anyhow!("habitus has a bug: this work panicked")))
            })
    }

    /// Commits all the cycles of `work` together. If that fails, none of them has happened.
    pub fn grouped(&mut self, work: impl FnOnce(&mut Self)) -> Result<()> {
        self.store.begin_group()?;
        work(self);
        self.store.end_group().inspect_err(|_| self.methods.clear())
    }

    /// From here on nothing is kept: all goes to a copy of the mind in memory.
    pub fn detach(&mut self) -> Result<()> {
        self.store = self.store.scratch_copy()?;
        Ok(())
    }

    /// One transaction: the changes that `prepare` makes, the event that it returns, and the cycle that reads it.
    fn submit(
        &mut self,
        durability: Durability,
        prepare: impl FnOnce(&Store) -> Result<Option<Event>>,
    ) -> Result<Vec<Effect>> {
        self.store.begin(durability)?;
        let effects = prepare(&self.store).and_then(|event| event.map_or(Ok(Vec::new()), |event| self.cycle(&event)));
        // Text ids that were rolled back will be given out again.
        self.store.end(effects).inspect_err(|_| self.methods.clear())
    }

    fn cycle(&mut self, event: &Event) -> Result<Vec<Effect>> {
        let (started, at) = (Instant::now(), self.clock.now());
        let mut state = self.store.load_state()?;
        self.store.append_event(event)?;
        let events = self.store.events(state.cursor, EventId(i64::MAX))?;
        let mut inputs = Inputs::live(self);
        let outcome = cycle::run(&mut state, at, &events, &mut inputs).map_err(describe)?;
        let tape = inputs.into_tape();
        if let Some(Effect::Refuse(why)) = outcome.effects.iter().find(|effect| matches!(effect, Effect::Refuse(_))) {
            return Err(Refused(why.clone()).into());
        }
        outcome.writes.iter().try_for_each(|write| self.apply(write, at))?;
        let json = serde_json::value::to_raw_value(&state)?;
        let record = CycleRecord {
            number: state.cycle,
            at,
            rules: RULES,
            cursor: state.cursor,
            inputs: serde_json::to_string(&tape)?,
            steps: serde_json::to_string(&outcome.steps)?,
            digest: seal(at, &events, &tape, &outcome, &json)?,
            micros: started.elapsed().as_micros() as i64,
        };
        self.store.save_cycle(&record, &state, json.get())?;
        // Replay loses the state at an erased text, and finds it again here.
        if matches!(event, Event::Forgotten(_)) {
            self.store.save_snapshot(&state)?;
        }
        Ok(outcome.effects)
    }

    fn apply(&self, write: &Write, now: i64) -> Result<()> {
        match *write {
            Write::Answer(ref answer) => self.store.save_answer(answer),
            Write::Place { context, input, space } => self.store.place_request(context, input, space, now),
            Write::Verify { request, output, is_correction, batch } => {
                self.store.verify(request, output, is_correction, batch)
            }
            Write::Quarantine { request, output, batch } => self.store.quarantine(request, output, batch),
            Write::Draw(request, ref path) => self.store.note_draw(request, path),
            Write::Judge { request, is_right, error } => self.store.judge(request, is_right, error),
            Write::SecondOpinion(method) => self.store.queue_second_opinions(method),
            Write::Suspend(method) => self.store.suspend(method),
            Write::QueueSpotCheck(request, method) => self.store.queue_spot_check(request, method),
            Write::Failure { method, why } => self.store.note_failure(method, why),
            Write::Use { request, belief, is_origin } => self.store.note_use(request, belief, is_origin),
            Write::OutdateAnswers(belief) => self.store.outdate_answers(belief),
            Write::OutdateAnswersLike(fact) => self.store.outdate_answers_like(fact),
        }
    }

    /// What a method would answer, whatever its stage. Nothing is recorded.
    pub fn try_method(&mut self, method: &CodeMethod, request: &Utterance) -> Attempt {
        method.attempt(request, &mut |code, args| self.runner.run(code, args))
    }

    /// Returns how many cycles left the log.
    pub fn keep_within_size(&self) -> Result<usize> {
        self.store.keep_within(u64::from(self.config.retention.max_megabytes) * 1_000_000)
    }

    pub fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
