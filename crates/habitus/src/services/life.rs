//! The mind's life between requests: observations, timers, jobs, and what the owner tells it to do.

use super::active_learning::ActiveLearning;
use super::binding::Binder;
use super::expansion::Expander;
use super::memory::checked;
use crate::clock::Clock;
use crate::config::Config;
use crate::engine::Engine;
use crate::library::Catalog;
use anyhow::{Context, Result, ensure};
use habitus_cognition::memory::belief::Moment;
use habitus_cognition::records::{Action, Expectation, Goal, Observation, Question, RecordQuery};
use habitus_cognition::sensors::EntityState;
use habitus_core::cycle::{Control, Event, MindMode, Path, Stock};
use habitus_method::{Error, ObservationId};
use habitus_store::{Durability, Store};

/// Observations that come this close together are read together, and compete for attention.
const SETTLE_MILLIS: i64 = 250;
/// A cycle may leave something to think about. This many more follow at once.
const AFTERTHOUGHTS_MAX: usize = 30;
pub const RELOADS: &str = "reloads";

pub struct SensorReport {
    pub text: String,
    pub source: String,
    pub when: Moment,
    pub is_urgent: bool,
    pub is_pinned: bool,
    /// What the source knows beside its words.
    pub state: Option<EntityState>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Priority {
    Low,
    #[default]
    Normal,
    High,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Prompting {
    /// More observations may be on their way.
    Settled,
    /// Time has passed too.
    Timer,
    /// A command has sent all that it has.
    Command,
}

#[derive(Clone, Copy)]
pub struct Life<'a> {
    pub store: &'a Store,
    pub config: &'a Config,
    pub clock: Clock,
    pub active_learning: ActiveLearning<'a>,
    pub catalog: Catalog<'a>,
    pub engine: Engine<'a>,
    pub expander: Expander<'a>,
    pub binder: Binder<'a>,
}

impl Life<'_> {
    /// `deadline` is a time as people type it. Returns the goal's id.
    pub fn set_goal(&self, text: &str, deadline: Option<&str>, priority: Priority) -> Result<i64> {
        let deadline = deadline.map(|typed| self.clock.read_moment(typed)).transpose()?;
        let priority = match priority {
            Priority::Low => 0.3,
            Priority::Normal => 0.6,
            Priority::High => 1.0,
        };
        let event = |store: &Store| {
            Ok(Event::GoalSet { text: store.texts().keep(checked(text, "a goal")?)?, priority, deadline })
        };
        self.engine.command(event)?.context("the goal was not stored")
    }

    pub fn focus(&self, text: &str) -> Result<()> {
        self.engine
            .command(|store| Ok(Event::Operated(Control::Focus(store.texts().keep(checked(text, "a focus")?)?))))
            .map(drop)
    }

    pub fn operate(&self, control: Control) -> Result<()> {
        if let Control::Weight(_, weight) = control {
            ensure!((0.0..=10.0).contains(&weight), Error::refused("a weight must be from 0 to 10"));
        }
        self.engine
            .command(|store| {
                if control == Control::Reload {
                    store.settings().set(RELOADS, &store.log().next_event_id()?.to_string())?;
                }
                Ok(Event::Operated(control))
            })
            .map(drop)
    }

    /// Stores all or none. A later cycle reads them.
    pub fn observe(&self, reports: &[SensorReport]) -> Result<Vec<ObservationId>> {
        ensure!(!reports.is_empty(), Error::refused("there is nothing to observe"));
        let (received, config, mut ids) = (self.clock.now(), self.config.clone(), Vec::new());
        self.engine.submit(Durability::Synced, |store| {
            for SensorReport { text, source, when, is_urgent, is_pinned, state } in reports {
                let (source, text) = (checked(source, "a source")?, checked(text, "an observation")?);
                let state = state.clone().or_else(|| EntityState::of_text(text, source));
                ids.push(ObservationId(store.records().file(&Observation {
                    id: ObservationId(0),
                    text: store.texts().keep(text)?,
                    source: store.texts().keep(source)?,
                    when: *when,
                    received,
                    trust: config.trust_in(source),
                    is_urgent: *is_urgent,
                    is_pinned: *is_pinned,
                    sign: None,
                    reported: state.map(|state| store.sensors().keep(&state)).transpose()?,
                })?));
            }
            Ok(None)
        })?;
        Ok(ids)
    }

    pub fn mode(&self) -> Result<MindMode> {
        Ok(self.store.log().state()?.wakefulness.mode_at(self.clock.now()))
    }

    /// Whether the passing of time alone could give the mind something to think.
    fn is_waiting(&self) -> Result<bool> {
        let (store, state, now) = (self.store, self.store.log().state()?, self.clock.now());
        let mode = state.wakefulness.mode_at(now);
        let changes_mode = mode != state.wakefulness.mode
            || mode == MindMode::Awake && state.cycle > 0 && state.wakefulness.is_quiet(now);
        let counts = [
            store.records().open_count::<Goal>()?,
            store.records().open_count::<Expectation>()?,
            store.records().open_count::<Question>()?,
            store.records().open_count::<Action>()?,
        ];
        let has_due = state.feed.map(|feed| store.sensors().has_due(feed.clock(now))).transpose()? == Some(true);
        Ok(changes_mode
            || has_due
            || counts != [0; 4]
            || !store.records().records("beliefs", RecordQuery::Doubted)?.is_empty())
    }

    /// Runs the cycles that are due.
    pub fn think(&self, prompting: Prompting) -> Result<()> {
        let (now, mut afterthoughts) = (self.clock.now(), 0);
        let waits = prompting != Prompting::Command && self.clock.0.is_none();
        let is_settled = |received: i64| !waits || (now - received).abs() >= SETTLE_MILLIS;
        if prompting != Prompting::Settled
            || self.store.records().next_batch(self.store.log().state()?.observed_through, is_settled)?.is_some()
        {
            self.binder.catch_up()?;
        }
        let mut is_due = prompting != Prompting::Settled && self.is_waiting()?;
        if prompting == Prompting::Command {
            self.engine.keep_within_size()?;
        }
        loop {
            let state = self.store.log().state()?;
            let has_batch = self.store.records().next_batch(state.observed_through, is_settled)?.is_some();
            let is_unfinished = state.wants_a_cycle(now)
                && afterthoughts < AFTERTHOUGHTS_MAX
                && (prompting != Prompting::Settled || afterthoughts > 0);
            if state.wakefulness.mode == MindMode::Paused || !(has_batch || is_due || is_unfinished) {
                return Ok(());
            }
            self.engine.submit(Durability::Logged, |store| {
                let after = store.log().state()?.observed_through;
                let (through, backlog) = store.records().next_batch(after, is_settled)?.unwrap_or((after, 0));
                Ok(Some(Event::Tick { through, backlog }))
            })?;
            (is_due, afterthoughts) = (false, if has_batch { 1 } else { afterthoughts + 1 });
        }
    }

    pub fn stock(&self) -> Result<Stock> {
        let store = &self.store;
        let [compiled, procedure, guided, declined] = [Path::Compiled, Path::Procedure, Path::Guided, Path::Declined]
            .map(|path| store.ledger().requests_by_path(path));
        let stages = store
            .methods()
            .methods(None)?
            .into_iter()
            .map(|stored| stored.listed.stage)
            .chain(self.catalog.all_fitted(None)?.into_iter().map(|stored| stored.stage));
        let without_the_model = compiled? + procedure?;
        Ok(Stock {
            methods: stages.filter(|stage| stage.answers()).count(),
            facts: store.beliefs().fact_count()?,
            requests: without_the_model + guided? + declined?,
            without_the_model,
        })
    }

    /// Takes stock, looks for questions that would settle methods, and thinks over an item of the agenda.
    pub fn reflect(&self) -> Result<()> {
        self.engine.during(MindMode::Reflecting, || {
            self.active_learning.question_candidates()?;
            let stock = self.stock().context("cannot take stock")?;
            self.engine.submit(Durability::Logged, |_| Ok(Some(Event::Reflected(stock))))?;
            self.expander.muse()
        })
    }

    pub fn run_low(&self, budget: habitus_core::cycle::Budget) -> Result<()> {
        self.engine.submit(Durability::Logged, |_| Ok(Some(Event::RanLow(budget)))).map(drop)
    }
}
