//! One SQLite file per mind. `migrations/` holds the schema.

mod contexts;
mod copies;
mod dreams;
mod examples;
mod export;
mod faults;
mod fits;
mod forgetting;
mod imitation;
mod lessons;
mod log;
mod methods;
mod model_work;
mod outcomes;
mod pruning;
mod recall;
mod records;
mod requests;
mod retention;
mod samples;
mod spaces;
mod spending;
mod texts;
mod transactions;
mod uses;
mod vectors;

pub use copies::{back_up, check_place, draft_for, replaced, restore};
pub use dreams::DreamRecord;
pub use examples::{NewExample, Taken};
pub use export::Cell as Exported;
pub use faults::Unusable;
pub use fits::{Progress, StoredFit};
pub use forgetting::Erased;
pub use imitation::{Imitated, Stuck};
pub use log::{CycleRecord, digest};
pub use methods::StoredMethod;
pub use outcomes::{Bin, Period};
pub use requests::{Listing, StoredRequest};
pub use spaces::{Reshaped, Space, Unplaced};
pub use spending::Spent;
pub use transactions::Durability;

use anyhow::{Context, Result, bail};
use faults::explained;
use habitus_core::cycle::State;
use habitus_method::contexts::Frame;
use habitus_method::{ContextId, TextId};
use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Row};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

/// Migration N takes the format from N - 1 to N. A released migration never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001_mind.sql"),
    include_str!("migrations/002_fits.sql"),
    include_str!("migrations/003_memory.sql"),
    include_str!("migrations/004_spaces.sql"),
    include_str!("migrations/005_retention.sql"),
];
/// "habt"
const APPLICATION_ID: i64 = 0x6861_6274;
const LOCK_WAIT_SECONDS: i32 = 60;
/// The WAL is moved into the file, and started afresh, at this many pages.
const WAL_PAGES: i64 = 8_000;
const WAL_BYTES_KEPT: i64 = 64 << 20;

pub struct Store {
    db: Connection,
    /// The frames that have been read. A context's definition never changes.
    frames: RefCell<Vec<(ContextId, Frame)>>,
    /// The fits that have been read. A refit has another id.
    fits: RefCell<HashMap<(ContextId, String), StoredFit>>,
    scenes: RefCell<samples::SceneCache>,
    belief_vectors: RefCell<recall::HeldVectors>,
    atlases: RefCell<spaces::Atlases>,
    durability: Cell<Durability>,
    /// What the texts of this transaction are dated with.
    era: Cell<i64>,
    /// The first few texts of this transaction, which it is sure to read again.
    just_kept: RefCell<Vec<(TextId, String)>>,
    /// The state that was last read or saved, with its JSON.
    state: RefCell<(String, State)>,
    is_in_a_group: Cell<bool>,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let opened = || {
            let store = Self::configured(Connection::open(path)?)?;
            store.migrate()?;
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
        db.pragma_update(None, "wal_autocheckpoint", WAL_PAGES)?;
        db.pragma_update(None, "journal_size_limit", WAL_BYTES_KEPT)?;
        Ok(Self {
            db,
            frames: RefCell::default(),
            fits: RefCell::default(),
            scenes: RefCell::default(),
            belief_vectors: RefCell::default(),
            atlases: RefCell::default(),
            durability: Durability::Logged.into(),
            era: 0.into(),
            just_kept: RefCell::default(),
            state: RefCell::default(),
            is_in_a_group: false.into(),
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

    fn version(&self) -> Result<usize> {
        let marks = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id";
        let (version, application, tables): (i64, i64, i64) = self.db.query_row(marks, [], |row| row.try_into())?;
        if application != APPLICATION_ID && tables > 0 {
            bail!("it is another program's database");
        }
        match usize::try_from(version) {
            Ok(version) if version <= MIGRATIONS.len() => Ok(version),
            _ => bail!(
                "it has format {version}, and this habitus reads up to {}\nhint: upgrade habitus",
                MIGRATIONS.len()
            ),
        }
    }

    fn migrate(&self) -> Result<()> {
        if self.version()? == MIGRATIONS.len() {
            return Ok(());
        }
        // SQLite does not wait for the lock that this change needs.
        let mut attempts = (0..200).map(|_| {
            self.db
                .pragma_update(None, "journal_mode", "WAL")
                .inspect_err(|_| std::thread::sleep(Duration::from_millis(10)))
        });
        if !attempts.any(|attempt| attempt.is_ok()) {
            self.db.pragma_update(None, "journal_mode", "WAL")?;
        }
        self.lock(Durability::Synced)?;
        let migrated = || {
            for (version, migration) in MIGRATIONS.iter().enumerate().skip(self.version()?) {
                self.db.execute_batch(migration)?;
                self.db.pragma_update(None, "user_version", version as i64 + 1)?;
            }
            Ok(self.db.pragma_update(None, "application_id", APPLICATION_ID)?)
        };
        self.end(migrated())
    }

    pub fn drop_caches(&self) {
        self.frames.take();
        self.fits.take();
        self.scenes.take();
        self.belief_vectors.take();
        self.atlases.take();
    }

    fn prepared(&self, sql: &str) -> Result<rusqlite::CachedStatement<'_>> {
        self.db.prepare_cached(sql).map_err(explained)
    }

    fn change(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.prepared(sql)?.execute(params).map_err(explained)
    }

    fn insert(&self, sql: &str, params: impl Params) -> Result<i64> {
        self.prepared(sql)?.insert(params).map_err(explained)
    }

    fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        self.prepared(sql)?.query_row(params, |row| row.get(0)).optional().map_err(explained)
    }

    fn count(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.value::<Option<i64>>(sql, params)?.flatten().unwrap_or(0) as usize)
    }

    fn rows<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>> {
        self.prepared(sql)?.query_and_then(params, read)?.collect::<Result<_>>().map_err(explained)
    }

    fn ids(&self, sql: &str, params: impl Params) -> Result<Vec<i64>> {
        self.rows(sql, params, |row| Ok(row.get(0)?))
    }

    pub fn setting(&self, name: &str) -> Result<Option<String>> {
        self.value("SELECT value FROM settings WHERE name = ?", [name])
    }

    pub fn set(&self, name: &str, value: &str) -> Result<()> {
        self.change("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, value]).map(drop)
    }

    pub fn unset(&self, name: &str) -> Result<()> {
        self.change("DELETE FROM settings WHERE name = ?", [name]).map(drop)
    }
}

fn name_of(variant: impl serde::Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}

/// Reads a column that holds the name of a variant.
fn named<T: serde::de::DeserializeOwned>(name: String) -> Result<T> {
    Ok(serde_json::from_value(name.into())?)
}
