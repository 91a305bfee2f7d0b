//! One SQLite file per mind. `migrations/` holds the schema.
//!
//! A [`Store`] is the connection and its transactions. All else is in the repositories that it hands out.

mod announcements;
mod audits;
mod context_names;
mod contexts;
mod copies;
mod coverage;
mod disagreements;
mod disputes;
mod dreams;
mod examples;
mod export;
mod faults;
mod fits;
mod forgetting;
mod imitation;
mod imports;
mod ledgers;
mod lessons;
mod lineage;
mod log;
mod memo;
mod methods;
mod migrations;
mod model_work;
mod outcomes;
mod pruning;
mod readers;
mod recall;
mod records;
mod relearnings;
mod request_search;
mod requests;
mod responses;
mod retention;
mod rounds;
mod sensors;
mod settings;
mod spaces;
mod spending;
mod stops;
mod text_index;
mod texts;
mod timelines;
mod transactions;
mod unwritten;
mod uses;
mod vectors;
mod verdicts;
mod versions;
mod waiting;

pub use announcements::Announced;
pub use copies::{back_up, check_place, draft_for, inspect, put_in_place, replaced, restore};
pub use coverage::StoredCoverage;
pub use disagreements::{Comparison, Disagreement};
pub use disputes::OpenDispute;
pub use dreams::DreamRecord;
pub use examples::{ExampleRow, ExampleVerdict, StoredExample};
pub use export::ExportedValue;
pub use fits::{AnswerSource, FitSection, NewFit, Progress};
pub use forgetting::{Erased, Target, TaughtRow};
pub use imitation::{Imitated, NewReply, ReplyRow, Stuck};
pub use imports::{CarriedMethod, CarriedProof, ImportRow};
pub use ledgers::StoredLedger;
pub use log::{CycleRecord, digest};
pub use methods::{StoredMethod, search_key};
pub use migrations::FORMAT;
pub use outcomes::{Bin, Checked};
pub use readers::Utterances;
pub use recall::Unembedded;
pub use recall::search::Query;
pub use request_search::{FailedRequest, RequestFilter};
pub use requests::{Listing, SameRequest, StoredRequest};
pub use rounds::{RoundRow, StoredRound, ToolResult};
pub use spaces::{Reshaped, Space, Unplaced};
pub use spending::{Spending, Spent};
pub use timelines::Stretch;
pub use transactions::Durability;
pub use verdicts::{Claim, StoredVerdict};
pub use versions::{Change, StoredVersion, VersionContent};

use anyhow::{Context, Result};
use faults::explained;
use habitus_core::cycle::State;
use habitus_method::contexts::Frame;
use habitus_method::{ContextId, TextId};
use rusqlite::Connection;
use std::cell::{Cell, RefCell};
use std::path::Path;
use std::time::Duration;

const LOCK_WAIT_SECONDS: i32 = 60;
/// The WAL is moved into the file, and started afresh, at this many pages.
const WAL_PAGES: i64 = 8_000;
const WAL_BYTES_KEPT: i64 = 64 << 20;

pub struct Store {
    db: Connection,
    /// The frames that have been read. A context's definition never changes.
    frames: RefCell<Vec<(ContextId, Frame)>>,
    names: RefCell<context_names::HeldNames>,
    belief_vectors: RefCell<recall::search::HeldVectors>,
    atlases: RefCell<spaces::Atlases>,
    durability: Cell<Durability>,
    /// What the texts of this transaction are dated with.
    era: Cell<i64>,
    /// The bytes of this connection's new texts.
    written_in_era: Cell<u64>,
    /// Long texts have ended an era since retention last looked.
    is_growing_fast: Cell<bool>,
    /// The first few texts of this transaction, which it is sure to read again.
    just_kept: RefCell<Vec<(TextId, String)>>,
    /// The state that was last read or saved, with its JSON once it has been written.
    state: RefCell<(String, State)>,
    is_in_a_group: Cell<bool>,
    uses_savepoints: Cell<bool>,
    /// How many rows had been changed when the latest transaction of a group began.
    changes_before: Cell<u64>,
    memo: RefCell<memo::Memo>,
    unwritten: RefCell<unwritten::Unwritten>,
    /// These two hold only from one group to the next, while nothing is undone and no other connection commits.
    event_ids: Cell<Option<log::EventIds>>,
    unindexed: RefCell<Option<text_index::Unindexed>>,
}

macro_rules! repositories {
    ($($name:ident: $($repository:ident)::+,)*) => {
        impl Store {$(
            pub fn $name(&self) -> $($repository)::+<'_> {
                $($repository)::+ { store: self }
            }
        )*}
    };
}

repositories! {
    announcements: announcements::Announcements,
    audits: audits::Audits,
    beliefs: recall::Beliefs,
    contexts: contexts::Contexts,
    coverage: coverage::CoverageRows,
    derived_names: context_names::DerivedNames,
    disagreements: disagreements::Disagreements,
    disputes: disputes::Disputes,
    dreams: dreams::Dreams,
    edges: spaces::edges::Edges,
    erasure: forgetting::Erasure,
    examples: examples::Examples,
    export: export::Export,
    fits: fits::Fits,
    imports: imports::Imports,
    ledgers: ledgers::Ledgers,
    lessons: lessons::Lessons,
    links: recall::links::Links,
    log: log::Log,
    methods: methods::Methods,
    model_work: model_work::ModelWork,
    outcomes: outcomes::Outcomes,
    owned_spaces: spaces::owning::OwnedSpaces,
    placement: spaces::placing::Placement,
    pruning: pruning::Pruning,
    readers: readers::Readers,
    records: records::Records,
    relearnings: relearnings::Relearnings,
    replies: imitation::Replies,
    request_search: request_search::RequestSearch,
    requests: requests::Requests,
    reshaping: spaces::reshaping::Reshaping,
    responses: responses::Responses,
    retention: retention::Retention,
    lineage: lineage::Lineage,
    rounds: rounds::Rounds,
    search: recall::search::Search,
    sensors: sensors::Sensors,
    settings: settings::Settings,
    space_contents: spaces::recalling::SpaceContents,
    space_index: spaces::finding::SpaceIndex,
    spaces: spaces::Spaces,
    ledger: spending::Ledger,
    stops: stops::Stops,
    sweeper: retention::unneeded::Sweeper,
    text_index: text_index::TextIndex,
    texts: texts::Texts,
    timelines: timelines::Timelines,
    uses: uses::Uses,
    vectors: vectors::Vectors,
    verdicts: verdicts::VerdictRows,
    versions: versions::Versions,
    waiting: waiting::Waiting,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let opened = || {
            let store = Self::configured(Connection::open(path)?)?;
            migrations::migrate(&store)?;
            anyhow::Ok(store)
        };
        opened().map_err(explained).with_context(|| format!("cannot open the mind at {}", path.display()))
    }

    fn configured(mut db: Connection) -> Result<Self> {
        db.busy_handler(Some(transactions::waits::<LOCK_WAIT_SECONDS>))?;
        db.set_prepared_statement_cache_capacity(256);
        // Otherwise SQLite plans some statements again for each new value of a parameter.
        db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL")?;
        // On macOS a plain sync leaves the data in the drive's cache.
        db.pragma_update(None, "fullfsync", true)?;
        db.pragma_update(None, "wal_autocheckpoint", WAL_PAGES)?;
        db.pragma_update(None, "journal_size_limit", WAL_BYTES_KEPT)?;
        Ok(Self {
            db,
            frames: RefCell::default(),
            names: RefCell::default(),
            belief_vectors: RefCell::default(),
            atlases: RefCell::default(),
            durability: Durability::Logged.into(),
            era: 0.into(),
            written_in_era: 0.into(),
            is_growing_fast: false.into(),
            just_kept: RefCell::default(),
            state: RefCell::default(),
            is_in_a_group: false.into(),
            uses_savepoints: false.into(),
            changes_before: 0.into(),
            memo: RefCell::default(),
            unwritten: RefCell::default(),
            event_ids: None.into(),
            unindexed: RefCell::default(),
        })
    }

    /// A copy in memory, for work that must leave no trace.
    pub fn scratch_copy(&self) -> Result<Self> {
        let mut copy = Connection::open_in_memory()?;
        rusqlite::backup::Backup::new(&self.db, &mut copy)?.run_to_completion(
            i32::MAX,
            Duration::from_millis(10),
            None,
        )?;
        Self::configured(copy)
    }

    /// Another number once any other connection has committed.
    pub fn revision(&self) -> Result<usize> {
        self.count("PRAGMA data_version", [])
    }

    pub fn drop_caches(&self) {
        self.memo.borrow_mut().clear();
        self.just_kept.take();
        self.frames.take();
        self.names.take();
        self.belief_vectors.take();
        self.atlases.take();
    }
}

fn name_of(variant: impl serde::Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}

/// Reads a column that holds the name of a variant.
fn named<T: serde::de::DeserializeOwned>(name: String) -> Result<T> {
    Ok(serde_json::from_value(name.into())?)
}
