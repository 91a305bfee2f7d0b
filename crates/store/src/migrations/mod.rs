//! Brings a mind of any released format up to the present one.

mod retired_facts;
mod rooms;

use crate::{Durability, Store};
use anyhow::{Result, bail};
use habitus_method::Error;
use rusqlite::ErrorCode;
use std::time::Duration;

/// Migration N takes the format from N - 1 to N. A released migration never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("001_mind.sql"),
    include_str!("002_fits.sql"),
    include_str!("003_memory.sql"),
    include_str!("004_spaces.sql"),
    include_str!("005_retention.sql"),
    include_str!("006_gate.sql"),
    concat!(
        include_str!("007_privacy.sql"),
        include_str!("007_undo.sql"),
        include_str!("007_facts.sql"),
        include_str!("007_devices.sql"),
        include_str!("007_spaces.sql"),
    ),
    include_str!("008_proof.sql"),
    include_str!("009_tagger.sql"),
    include_str!("010_steps.sql"),
    concat!(include_str!("011_proxy.sql"), include_str!("011_promotion.sql")),
    concat!(include_str!("012_sensors.sql"), include_str!("012_links.sql")),
    include_str!("013_page.sql"),
];
pub const FORMAT: usize = MIGRATIONS.len();
/// "habt"
const APPLICATION_ID: i64 = 0x6861_6274;
const ROOMS_MERGED_IN: usize = 6;
const FACTS_RESTORED_IN: usize = 7;

pub fn version(store: &Store) -> Result<usize> {
    let marks = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id";
    let (version, application, tables): (i64, i64, i64) = store.db.query_row(marks, [], |row| row.try_into())?;
    if application != APPLICATION_ID && tables > 0 {
        bail!("it is another program's database");
    }
    match usize::try_from(version) {
        Ok(version) if version <= MIGRATIONS.len() => Ok(version),
        _ => bail!(
            Error::unusable(format!("it has format {version}, and this habitus reads up to {}", MIGRATIONS.len()))
                .hint("upgrade habitus")
        ),
    }
}

/// SQLite does not wait for the lock that this change needs. A file that has WAL already needs none.
fn switch_to_wal(store: &Store) -> rusqlite::Result<()> {
    let switch = || store.db.pragma_update(None, "journal_mode", "WAL");
    for _ in 0..200 {
        match switch().map_err(|error| error.sqlite_error_code()) {
            Ok(()) => return Ok(()),
            Err(Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen)) => break,
            Err(_) => std::thread::sleep(Duration::from_millis(10)),
        }
    }
    switch()
}

/// A part of format 11 that comes early, since the steps in Rust look texts up.
fn index_texts(store: &Store) -> Result<()> {
    if !store.db.table_exists(None, "text_index")? {
        store.db.execute_batch(include_str!("011_text_index.sql"))?;
    }
    Ok(())
}

pub fn migrate(store: &Store) -> Result<()> {
    let is_current = version(store)? == MIGRATIONS.len();
    // A backup has the present format and no WAL. One that cannot be written can still be read.
    let switched = switch_to_wal(store);
    if is_current {
        return Ok(());
    }
    switched?;
    store.lock(Durability::Synced)?;
    let migrated = || {
        for (before, migration) in MIGRATIONS.iter().enumerate().skip(version(store)?) {
            store.db.execute_batch(migration)?;
            index_texts(store)?;
            if before + 1 == ROOMS_MERGED_IN {
                rooms::merge(store)?;
            }
            if before + 1 == FACTS_RESTORED_IN {
                retired_facts::restore(store)?;
            }
            store.db.pragma_update(None, "user_version", before as i64 + 1)?;
        }
        Ok(store.db.pragma_update(None, "application_id", APPLICATION_ID)?)
    };
    store.end(migrated())
}
