//! The mind's life between requests: observations, timers, jobs, and what the owner tells it to do.

use super::remembering::checked;
use super::{Driver, Refused};
use crate::store::{Durability, Store};
use anyhow::{Context, Result, ensure};
use habitus_cognition::memory::belief::Moment;
use habitus_cognition::records::{Action, Goal, Observation, Prediction, Query, Question};
use habitus_core::cycle::{Control, Effect, Event, MindMode, Path, Stock};
use habitus_method::ObservationId;

/// Observations that come this close together are read together, and compete for attention.
const SETTLE_MILLIS: i64 = 250;
/// A cycle may leave something to think about. This many more follow at once.
const AFTERTHOUGHTS_MAX: usize = 30;
const RELOADS: &str = "reloads";

pub struct Report {
    pub text: String,
    pub source: String,
    pub when: Moment,
    pub is_urgent: bool,
    pub is_pinned: bool,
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

impl Driver {
    /// An event of the owner's. It is on the disk when this returns, with the id of what it made.
    pub fn command(&mut self, event: impl FnOnce(&Store) -> Result<Event>) -> Result<Option<i64>> {
        let effects = self.submit(Durability::Synced, |store| event(store).map(Some))?;
        Ok(effects.iter().find_map(|effect| if let Effect::Made(id) = effect { Some(*id) } else { None }))
    }

    /// `deadline` is a time as people type it. Returns the goal's id.
    pub fn set_goal(&mut self, text: &str, deadline: Option<&str>, priority: Priority) -> Result<i64> {
        let deadline = deadline.map(|typed| self.clock.read(typed).map(crate::clock::moment)).transpose()?;
        let priority = match priority {
            Priority::Low => 0.3,
            Priority::Normal => 0.6,
            Priority::High => 1.0,
        };
        let event =
            |store: &Store| Ok(Event::GoalSet { text: store.keep(checked(text, "a goal")?)?, priority, deadline });
        self.command(event)?.context("the goal was not stored")
    }

    pub fn focus(&mut self, text: &str) -> Result<()> {
        self.command(|store| Ok(Event::Operated(Control::Focus(store.keep(checked(text, "a focus")?)?)))).map(drop)
    }

    pub fn operate(&mut self, control: Control) -> Result<()> {
        if let Control::Weight(_, weight) = control {
            ensure!((0.0..=10.0).contains(&weight), "a weight must be from 0 to 10");
        }
        self.command(|store| {
            if control == Control::Reload {
                store.set(RELOADS, &store.next_event_id()?.to_string())?;
            }
            Ok(Event::Operated(control))
        })
        .map(drop)
    }

    /// Catches up with what other processes have forgotten or reloaded.
    pub fn refresh(&mut self) -> Result<()> {
        let now = (self.store.forgettings()?, self.store.setting(RELOADS)?);
        let Some(before) = self.refreshed.replace(now.clone()).filter(|before| *before != now) else { return Ok(()) };
        self.methods.clear();
        self.store.drop_caches();
        if let Some((named, home)) = self.config_source.clone().filter(|_| before.1 != now.1) {
            match crate::config::Config::load(named.as_deref(), &home) {
                Ok(config) => {
                    self.learning =
                        crate::config::Learning { embedder: self.learning.embedder.clone(), ..config.learning.clone() };
                    (self.config, self.parts) = (config.into(), Default::default());
                }
                Err(error) => self.warn(format!("the old configuration stays: {error:#}")),
            }
        }
        Ok(())
    }

    /// Stores all or none. A later cycle reads them.
    pub fn observe(&mut self, reports: &[Report]) -> Result<Vec<ObservationId>> {
        ensure!(!reports.is_empty(), Refused("there is nothing to observe".to_owned()));
        let (received, config, mut ids) = (self.clock.now(), self.config.clone(), Vec::new());
        self.submit(Durability::Synced, |store| {
            for Report { text, source, when, is_urgent, is_pinned } in reports {
                let source = checked(source, "a source")?;
                ids.push(ObservationId(store.file(&Observation {
                    id: ObservationId(0),
                    text: store.keep(checked(text, "an observation")?)?,
                    source: store.keep(source)?,
                    when: *when,
                    received,
                    trust: config.trust_in(source),
                    is_urgent: *is_urgent,
                    is_pinned: *is_pinned,
                    sign: None,
                })?));
            }
            Ok(None)
        })?;
        Ok(ids)
    }

    pub fn mode(&self) -> Result<MindMode> {
        Ok(self.store.state()?.wakefulness.mode_at(self.clock.now()))
    }

    /// Whether the passing of time alone could give the mind something to think.
    fn is_waiting(&self) -> Result<bool> {
        let (store, state, now) = (&self.store, self.store.state()?, self.clock.now());
        let mode = state.wakefulness.mode_at(now);
        let changes_mode = mode != state.wakefulness.mode
            || mode == MindMode::Awake && state.cycle > 0 && state.wakefulness.is_quiet(now);
        let counts = [
            store.open_count::<Goal>()?,
            store.open_count::<Prediction>()?,
            store.open_count::<Question>()?,
            store.open_count::<Action>()?,
        ];
        Ok(changes_mode || counts != [0; 4] || !store.records("beliefs", Query::Doubted)?.is_empty())
    }

    /// Runs the cycles that are due.
    pub fn think(&mut self, prompting: Prompting) -> Result<()> {
        let (now, mut afterthoughts) = (self.clock.now(), 0);
        let waits = prompting != Prompting::Command && self.clock.0.is_none();
        let is_settled = |received: i64| !waits || (now - received).abs() >= SETTLE_MILLIS;
        let mut is_due = prompting != Prompting::Settled && self.is_waiting()?;
        if prompting == Prompting::Command {
            self.keep_within_size()?;
        }
        loop {
            let state = self.store.state()?;
            let has_batch = self.store.next_batch(state.observed_through, is_settled)?.is_some();
            let is_unfinished = state.wants_a_cycle(now)
                && afterthoughts < AFTERTHOUGHTS_MAX
                && (prompting != Prompting::Settled || afterthoughts > 0);
            if state.wakefulness.mode == MindMode::Paused || !(has_batch || is_due || is_unfinished) {
                return Ok(());
            }
            self.submit(Durability::Logged, |store| {
                let after = store.state()?.observed_through;
                let (through, backlog) = store.next_batch(after, is_settled)?.unwrap_or((after, 0));
                Ok(Some(Event::Tick { through, backlog }))
            })?;
            (is_due, afterthoughts) = (false, if has_batch { 1 } else { afterthoughts + 1 });
        }
    }

    /// Puts the mind in a job's mode while the work runs.
    pub fn during<T>(&mut self, mode: MindMode, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.submit(Durability::Logged, |_| Ok(Some(Event::Job { mode, has_ended: false })))?;
        let done = work(self);
        let ended = self.submit(Durability::Logged, |_| Ok(Some(Event::Job { mode, has_ended: true })));
        done.and_then(|value| ended.map(|_| value))
    }

    pub fn stock(&self) -> Result<Stock> {
        let store = &self.store;
        let [compiled, procedure, guided, declined] =
            [Path::Compiled, Path::Procedure, Path::Guided, Path::Declined].map(|path| store.requests_by_path(path));
        let stages = store
            .methods(None)?
            .into_iter()
            .map(|stored| stored.listed.stage)
            .chain(self.parts(None)?.into_iter().map(|stored| stored.stage));
        let without_the_model = compiled? + procedure?;
        Ok(Stock {
            methods: stages.filter(|stage| stage.answers()).count(),
            facts: store.fact_count()?,
            requests: without_the_model + guided? + declined?,
            without_the_model,
        })
    }

    /// Takes stock, looks for questions that would settle methods, and thinks over an item of the agenda.
    pub fn reflect(&mut self) -> Result<()> {
        self.during(MindMode::Reflecting, |driver| {
            driver.wonder()?;
            let stock = driver.stock().context("cannot take stock")?;
            driver.submit(Durability::Logged, |_| Ok(Some(Event::Reflected(stock))))?;
            driver.muse()
        })
    }

    pub fn run_low(&mut self, budget: habitus_core::cycle::Budget) -> Result<()> {
        self.submit(Durability::Logged, |_| Ok(Some(Event::RanLow(budget)))).map(drop)
    }
}
