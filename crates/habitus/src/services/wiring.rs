//! Owns what services work with, and hands each service what it uses.

use super::actions::ActionRunner;
use super::active_learning::ActiveLearning;
use super::announcements::Announcer;
use super::audits::Auditor;
use super::binding::Binder;
use super::clustering::Organizer;
use super::dialogue::Dialogue;
use super::disputes::Arbiter;
use super::dreams::Dreamer;
use super::exchange::Exchange;
use super::expansion::Expander;
use super::forgetting::Eraser;
use super::gathering::Gatherer;
use super::imitation::Imitator;
use super::life::{Life, RELOADS};
use super::maintenance::Maintenance;
use super::memory::Memory;
use super::method_files::MethodFiles;
use super::own_calls::OwnCalls;
use super::promotion::{Exporter, Importer};
use super::reloading::Reloader;
use super::spaces::SpaceEditor;
use super::spot_checks::SpotChecker;
use super::standalone::Standalone;
use super::steering::Steward;
use super::teaching::Teacher;
use super::transfer::Transfer;
use super::tryout::Tryout;
use super::tutor::Tutor;
use super::unstored::Unstored;
use super::upgrade::Upgrade;
use super::versions::MethodVersions;
use crate::backend::Models;
use crate::background::{Clients, Warnings};
use crate::clock::Clock;
use crate::config::Config;
use crate::engine::{Caches, Engine, Pool};
use crate::filing::ReplyGatherer;
use crate::library::{Catalog, GateEvidence, Gatekeeper, Learners, Pollster, Runner, SchemaCache};
use crate::training::{Embeddings, Trainer};
use anyhow::Result;
use habitus_cognition::expansion::Strategy;
use habitus_method::Error;
use habitus_store::Store;
use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What all the services of one process have in common.
#[derive(Clone)]
pub struct Setup {
    pub models: Arc<Models>,
    /// A program that runs the sandbox when it is given [`crate::library::WORKER_ARGUMENT`].
    pub worker: PathBuf,
    pub config: Arc<Config>,
    /// The file that was named, and the home, from which a reload reads the configuration.
    pub config_source: Option<(Option<PathBuf>, PathBuf)>,
    pub clock: Clock,
    pub learners: Learners,
}

/// One connection to a mind, with a sandbox and caches of its own. It is for one thread at a time.
pub struct Services {
    pub store: Store,
    pub path: PathBuf,
    pub clock: Clock,
    pub config: Arc<Config>,
    pub runner: Runner,
    pub warnings: Warnings,
    pub clients: Clients,
    pub pool: RefCell<Pool>,
    /// Shows the progress of an expansion.
    pub on_step: fn(Strategy),
    config_source: Option<(Option<PathBuf>, PathBuf)>,
    /// The mind's forgettings and its last reload, as they are known here.
    refreshed: Option<(usize, Option<String>)>,
    models: Arc<Models>,
    learners: Learners,
    caches: Caches,
    schemas: SchemaCache,
    has_caught_up: Cell<bool>,
    /// How many requests were seen through for a caller that waits.
    asked: Cell<u64>,
}

impl Services {
    pub fn open(path: &Path, setup: &Setup) -> Result<Self> {
        let Setup { models, worker, config, config_source, clock, learners } = setup.clone();
        let mut opened = Self {
            store: Store::open(path)?,
            path: path.to_owned(),
            clock,
            config,
            runner: Runner::new(worker),
            warnings: Warnings::default(),
            clients: Clients::default(),
            on_step: |_| {},
            config_source,
            refreshed: None,
            models,
            learners,
            pool: RefCell::default(),
            caches: Caches::default(),
            schemas: SchemaCache::default(),
            has_caught_up: Cell::new(false),
            asked: Cell::new(0),
        };
        opened.refresh()?;
        if let Err(error) = opened.upgrade().finish_migration() {
            opened.warnings.add(format!("some methods wait to be trained again; run `habitus dream`: {error:#}"));
        }
        Ok(opened)
    }

    /// Catches up with what other processes have forgotten or reloaded.
    pub fn refresh(&mut self) -> Result<()> {
        let now = (self.store.erasure().forgettings()?, self.store.settings().setting(RELOADS)?);
        let Some(before) = self.refreshed.replace(now.clone()).filter(|before| *before != now) else { return Ok(()) };
        self.caches.clear();
        self.store.drop_caches();
        if let Some(source) = self.config_source.as_ref().filter(|_| before.1 != now.1) {
            match super::reloading::read(source) {
                Ok(mut config) => {
                    config.learning.embedder.clone_from(&self.config.learning.embedder);
                    self.config = config.into();
                }
                Err(error) => self.reloader().report(&error),
            }
        }
        Ok(())
    }

    /// Runs `work`, and makes a panic in it an error that leaves the services fit for use.
    pub fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.refresh().and_then(|()| work(self))))
            .unwrap_or_else(|_| {
                self.caches.clear();
                self.store.end(Err(Error::Bug("this work panicked".into()).into()))
            })
    }

    /// Commits all the cycles of `work` together. If that fails, none of them has happened.
    pub fn grouped(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.store.begin_group()?;
        work(self)
            .inspect_err(|_| self.store.abandon_group())
            .and_then(|()| self.store.end_group())
            .inspect_err(|_| self.caches.clear())
    }

    /// From here on nothing is kept: all goes to a copy of the mind in memory.
    pub fn detach(&mut self) -> Result<()> {
        self.store = self.store.scratch_copy()?;
        Ok(())
    }

    pub fn active_learning(&self) -> ActiveLearning<'_> {
        ActiveLearning { store: &self.store, runner: &self.runner, engine: self.engine() }
    }

    pub fn actor(&self) -> ActionRunner<'_> {
        ActionRunner {
            store: &self.store,
            config: &self.config,
            clock: self.clock,
            warnings: &self.warnings,
            path: &self.path,
            engine: self.engine(),
            life: self.life(),
        }
    }

    pub fn catalog(&self) -> Catalog<'_> {
        Catalog { store: &self.store, config: &self.config, learners: &self.learners, loaded: &self.caches.loaded }
    }

    /// Each request first catches up with other processes first.
    pub fn dialogue(&mut self) -> Result<Dialogue<'_>> {
        self.refresh()?;
        Ok(Dialogue {
            store: &self.store,
            config: &self.config,
            models: &self.models,
            warnings: &self.warnings,
            asked: &self.asked,
            embeddings: self.embeddings(),
            engine: self.engine(),
            eraser: self.eraser(),
            exchange: self.exchange(),
            expander: self.expander(),
            upgrade: self.upgrade(),
        })
    }

    pub fn dreamer(&self) -> Dreamer<'_> {
        Dreamer {
            store: &self.store,
            models: &self.models,
            clock: self.clock,
            clients: &self.clients,
            arbiter: self.arbiter(),
            embeddings: self.embeddings(),
            engine: self.engine(),
            imitator: self.imitator(),
            life: self.life(),
            maintenance: self.maintenance(),
            organizer: self.organizer(),
            spot_checker: self.spot_checker(),
            trainer: self.trainer(),
            transfer: self.transfer(),
            tutor: self.tutor(),
            upgrade: self.upgrade(),
        }
    }

    fn embeddings(&self) -> Embeddings<'_> {
        Embeddings {
            store: &self.store,
            models: &self.models,
            clock: self.clock,
            warnings: &self.warnings,
            clients: &self.clients,
            engine: self.engine(),
        }
    }

    pub fn engine(&self) -> Engine<'_> {
        Engine {
            store: &self.store,
            config: &self.config,
            clock: self.clock,
            pollster: self.pollster(),
            gatekeeper: self.gatekeeper(),
            pool: &self.pool,
            readers: &self.models.readers,
            caches: &self.caches,
        }
    }

    fn evidence(&self) -> GateEvidence<'_> {
        GateEvidence {
            store: &self.store,
            catalog: self.catalog(),
            scenes: &self.caches.scenes,
            held_evidence: &self.caches.held_evidence,
        }
    }

    pub fn auditor(&self) -> Auditor<'_> {
        Auditor { store: &self.store, config: &self.config, catalog: self.catalog(), engine: self.engine() }
    }

    pub fn unstored(&self) -> Unstored<'_> {
        Unstored { store: &self.store, caches: &self.caches, catalog: self.catalog(), exchange: self.exchange() }
    }

    pub fn exchange(&self) -> Exchange<'_> {
        Exchange {
            store: &self.store,
            config: &self.config,
            models: &self.models,
            warnings: &self.warnings,
            engine: self.engine(),
        }
    }

    pub fn expander(&self) -> Expander<'_> {
        Expander {
            store: &self.store,
            config: &self.config,
            models: &self.models,
            on_step: self.on_step,
            embeddings: self.embeddings(),
            engine: self.engine(),
            exchange: self.exchange(),
            gatherer: self.gatherer(),
            upgrade: self.upgrade(),
        }
    }

    fn gatekeeper(&self) -> Gatekeeper<'_> {
        Gatekeeper {
            store: &self.store,
            clock: self.clock,
            catalog: self.catalog(),
            pollster: self.pollster(),
            evidence: self.evidence(),
            schemas: &self.schemas,
            private_words: &self.caches.private_words,
        }
    }

    fn gatherer(&self) -> Gatherer<'_> {
        Gatherer { store: &self.store, models: &self.models, clock: self.clock }
    }

    pub fn imitator(&self) -> Imitator<'_> {
        Imitator {
            store: &self.store,
            scenes: &self.caches.scenes,
            announcer: Announcer { store: &self.store, catalog: self.catalog(), engine: self.engine() },
            auditor: self.auditor(),
            engine: self.engine(),
            gatherer: self.reply_gatherer(),
            trainer: self.trainer(),
        }
    }

    fn reply_gatherer(&self) -> ReplyGatherer<'_> {
        ReplyGatherer { store: &self.store, scenes: &self.caches.scenes, clients: &self.clients }
    }

    pub fn arbiter(&self) -> Arbiter<'_> {
        Arbiter {
            store: &self.store,
            config: &self.config,
            scenes: &self.caches.scenes,
            catalog: self.catalog(),
            engine: self.engine(),
            gatherer: self.reply_gatherer(),
            own_calls: self.own_calls(),
        }
    }

    pub fn life(&self) -> Life<'_> {
        Life {
            store: &self.store,
            config: &self.config,
            clock: self.clock,
            active_learning: self.active_learning(),
            catalog: self.catalog(),
            engine: self.engine(),
            expander: self.expander(),
            binder: Binder { store: &self.store, models: &self.models, clock: self.clock, engine: self.engine() },
        }
    }

    fn maintenance(&self) -> Maintenance<'_> {
        Maintenance {
            store: &self.store,
            clock: self.clock,
            runner: &self.runner,
            warnings: &self.warnings,
            engine: self.engine(),
            steward: self.steward(),
        }
    }

    pub fn memory(&self) -> Memory<'_> {
        Memory {
            store: &self.store,
            models: &self.models,
            warnings: &self.warnings,
            embeddings: self.embeddings(),
            engine: self.engine(),
            upgrade: self.upgrade(),
        }
    }

    pub fn eraser(&self) -> Eraser<'_> {
        Eraser {
            store: &self.store,
            models: &self.models,
            warnings: &self.warnings,
            path: &self.path,
            caches: &self.caches,
            embeddings: self.embeddings(),
            engine: self.engine(),
            memory: self.memory(),
            trainer: self.trainer(),
        }
    }

    pub fn method_files(&self) -> MethodFiles<'_> {
        MethodFiles { runner: &self.runner, store: &self.store, engine: self.engine(), trainer: self.trainer() }
    }

    pub fn exporter(&self) -> Exporter<'_> {
        Exporter { store: &self.store, scenes: self.trainer().scenes, catalog: self.catalog() }
    }

    pub fn importer(&self) -> Importer<'_> {
        Importer {
            store: &self.store,
            models: &self.models,
            runner: &self.runner,
            catalog: self.catalog(),
            engine: self.engine(),
            upgrade: self.upgrade(),
        }
    }

    pub fn method_versions(&self) -> MethodVersions<'_> {
        MethodVersions {
            store: &self.store,
            runner: &self.runner,
            catalog: self.catalog(),
            engine: self.engine(),
            trainer: self.trainer(),
        }
    }

    fn organizer(&self) -> Organizer<'_> {
        Organizer { store: &self.store, models: &self.models, engine: self.engine(), own_calls: self.own_calls() }
    }

    pub fn own_calls(&self) -> OwnCalls<'_> {
        OwnCalls { models: &self.models, warnings: &self.warnings, clients: &self.clients, engine: self.engine() }
    }

    fn pollster(&self) -> Pollster<'_> {
        Pollster {
            store: &self.store,
            clock: self.clock,
            catalog: self.catalog(),
            runner: &self.runner,
            words: &self.models.words,
            scenes: &self.caches.scenes,
            last_request: &self.caches.last_request,
        }
    }

    pub fn reloader(&self) -> Reloader<'_> {
        let (source, warnings) = (self.config_source.as_ref(), &self.warnings);
        Reloader { source, warnings, engine: self.engine(), life: self.life() }
    }

    pub fn space_editor(&self) -> SpaceEditor<'_> {
        SpaceEditor {
            store: &self.store,
            models: &self.models,
            clock: self.clock,
            embeddings: self.embeddings(),
            engine: self.engine(),
            upgrade: self.upgrade(),
        }
    }

    pub fn spot_checker(&self) -> SpotChecker<'_> {
        SpotChecker {
            store: &self.store,
            scenes: &self.caches.scenes,
            auditor: self.auditor(),
            catalog: self.catalog(),
            engine: self.engine(),
            evidence: self.evidence(),
            own_calls: self.own_calls(),
            steward: self.steward(),
        }
    }

    pub fn steward(&self) -> Steward<'_> {
        Steward {
            store: &self.store,
            runner: &self.runner,
            catalog: self.catalog(),
            engine: self.engine(),
            trainer: self.trainer(),
        }
    }

    pub fn standalone(&self) -> Standalone<'_> {
        Standalone { store: &self.store, exchange: self.exchange(), teacher: self.teacher() }
    }

    pub fn teacher(&self) -> Teacher<'_> {
        Teacher {
            is_the_owner: true,
            store: &self.store,
            models: &self.models,
            scenes: &self.caches.scenes,
            active_learning: self.active_learning(),
            embeddings: self.embeddings(),
            engine: self.engine(),
            steward: self.steward(),
            trainer: self.trainer(),
            tutor: self.tutor(),
            upgrade: self.upgrade(),
        }
    }

    pub fn trainer(&self) -> Trainer<'_> {
        Trainer {
            store: &self.store,
            engine: self.engine(),
            catalog: self.catalog(),
            evidence: self.evidence(),
            embeddings: self.embeddings(),
            runner: &self.runner,
            scenes: &self.caches.scenes,
        }
    }

    fn transfer(&self) -> Transfer<'_> {
        Transfer {
            store: &self.store,
            models: &self.models,
            runner: &self.runner,
            engine: self.engine(),
            own_calls: self.own_calls(),
            trainer: self.trainer(),
        }
    }

    pub fn tryout(&self) -> Tryout<'_> {
        Tryout {
            store: &self.store,
            models: &self.models,
            runner: &self.runner,
            learners: &self.learners,
            catalog: self.catalog(),
            embeddings: self.embeddings(),
        }
    }

    fn tutor(&self) -> Tutor<'_> {
        Tutor {
            store: &self.store,
            models: &self.models,
            runner: &self.runner,
            engine: self.engine(),
            own_calls: self.own_calls(),
            trainer: self.trainer(),
        }
    }

    pub fn upgrade(&self) -> Upgrade<'_> {
        Upgrade {
            store: &self.store,
            warnings: &self.warnings,
            has_caught_up: &self.has_caught_up,
            embeddings: self.embeddings(),
            engine: self.engine(),
            trainer: self.trainer(),
        }
    }
}
