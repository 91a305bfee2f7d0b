//! Statements, transactions, groups of them that commit together, and the wait for the lock.

use crate::faults::explained;
use crate::{LOCK_WAIT_SECONDS, Store, WAL_PAGES};
use anyhow::{Result, ensure};
use rusqlite::types::FromSql;
use rusqlite::{OptionalExtension, Params, Row};
use std::cell::Cell;
use std::time::{Duration, Instant};

const ANSWERING_CACHE_KB: i64 = 8 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    /// Survives the process's death. A power cut may lose it.
    Logged,
    /// On the disk before the commit returns.
    Synced,
}

/// SQLite's own handler soon sleeps for tens of milliseconds, and most transactions here take less than one.
pub(super) fn waits<const SECONDS: i32>(tries: i32) -> bool {
    const QUICK_TRIES: i32 = 200;
    thread_local!(static SINCE: Cell<Instant> = Cell::new(Instant::now()));
    if tries == 0 {
        SINCE.set(Instant::now());
    }
    std::thread::sleep(Duration::from_micros(if tries < QUICK_TRIES { 50 } else { 1_000 }));
    // By the clock, since a sleep on a busy machine takes longer than it was asked to.
    tries < QUICK_TRIES || SINCE.get().elapsed().as_secs() < SECONDS as u64
}

impl Store {
    pub(super) fn prepared(&self, sql: &str) -> Result<rusqlite::CachedStatement<'_>> {
        let statement = self.db.prepare_cached(sql).map_err(explained)?;
        if !statement.readonly() {
            self.memo.borrow_mut().clear();
        }
        Ok(statement)
    }

    /// For the writes of every request, which change nothing that is read as [`Self::steady`].
    pub(super) fn append(&self, sql: &str, params: impl Params) -> Result<i64> {
        self.db.prepare_cached(sql).and_then(|mut statement| statement.execute(params)).map_err(explained)?;
        Ok(self.db.last_insert_rowid())
    }

    pub(super) fn change(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.prepared(sql)?.execute(params).map_err(explained)
    }

    pub(super) fn insert(&self, sql: &str, params: impl Params) -> Result<i64> {
        self.prepared(sql)?.insert(params).map_err(explained)
    }

    pub(super) fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        self.prepared(sql)?.query_row(params, |row| row.get(0)).optional().map_err(explained)
    }

    pub(super) fn count(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.value::<Option<i64>>(sql, params)?.flatten().unwrap_or(0) as usize)
    }

    pub(super) fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.prepared(sql)?.query_and_then(params, read)?.collect::<Result<_>>().map_err(explained)
    }

    pub(super) fn ids(&self, sql: &str, params: impl Params) -> Result<Vec<i64>> {
        self.rows(sql, params, |row| Ok(row.get(0)?))
    }

    /// For a connection that answers requests, and has something better to do than to wait long.
    pub fn tune_for_answers<const WAIT_SECONDS: i32>(&mut self) -> Result<()> {
        self.db.pragma_update(None, "temp_store", "MEMORY")?;
        // Each text is looked for on a page of its index at random.
        self.db.pragma_update(None, "cache_size", -ANSWERING_CACHE_KB)?;
        // Another connection calls `checkpoint`. This one steps in only if that falls far behind.
        self.db.pragma_update(None, "wal_autocheckpoint", 4 * WAL_PAGES)?;
        Ok(self.db.busy_handler(Some(waits::<WAIT_SECONDS>))?)
    }

    /// Takes the write lock. Caches are checked under it, so other processes' changes are always seen.
    pub fn begin(&self, durability: Durability) -> Result<()> {
        if self.is_in_a_group.get() {
            assert!(durability == Durability::Logged, "a group is not synced");
            ensure!(!self.db.is_autocommit(), "an earlier failure has undone its group");
            self.just_kept.borrow_mut().clear();
            self.changes_before.set(self.db.total_changes());
            if self.uses_savepoints.get() {
                self.change("SAVEPOINT one", [])?;
            }
        } else {
            self.end_streak();
            self.lock(durability)?;
        }
        let indexed = if self.is_in_a_group.get() { Ok(()) } else { self.text_index().catch_up() };
        match indexed.and_then(|()| self.log().era_after(self.log().cycle_count()? as u64)) {
            Ok(era) => self.era.set(era),
            Err(error) => return self.end(Err(error)),
        }
        Ok(())
    }

    /// Drops what one group hands on to the next.
    fn end_streak(&self) {
        self.event_ids.take();
        self.unindexed.take();
    }

    pub(super) fn lock(&self, durability: Durability) -> Result<()> {
        if self.durability.get() != durability {
            let level = if durability == Durability::Synced { "FULL" } else { "NORMAL" };
            self.db.pragma_update(None, "synchronous", level)?;
            self.durability.set(durability);
        }
        self.append("BEGIN IMMEDIATE", []).map(drop)
    }

    /// Gives `work` one view of the tables, without blocking writers.
    pub fn reading<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.change("BEGIN", [])?;
        self.end(work())
    }

    /// Commits if the work succeeded, and otherwise undoes all of it.
    pub fn end<T>(&self, work: Result<T>) -> Result<T> {
        let is_in_a_group = self.is_in_a_group.get();
        // In a group they hold until the next transaction begins.
        if !is_in_a_group {
            self.just_kept.borrow_mut().clear();
        }
        let committed = work.and_then(|value| match (is_in_a_group, self.uses_savepoints.get()) {
            (false, _) => self.change("COMMIT", []).map(|_| value),
            (true, true) => self.change("RELEASE one", []).map(|_| value),
            (true, false) => Ok(value),
        });
        if committed.is_err() {
            // Ids that were rolled back will be given out again.
            self.drop_caches();
            let undo = match (is_in_a_group, self.uses_savepoints.get()) {
                (true, true) => "ROLLBACK TO one; RELEASE one",
                (true, false) if self.db.total_changes() == self.changes_before.get() => "",
                _ => "ROLLBACK",
            };
            self.uses_savepoints.update(|uses| uses || is_in_a_group && !undo.is_empty());
            if !undo.is_empty() {
                self.unwritten.take();
                self.end_streak();
            }
            // On a full disk, SQLite has rolled back by itself.
            if !self.db.is_autocommit() {
                // After a panic there may be no savepoint, and the first error says more.
                let _ = self.db.execute_batch(undo);
            }
        }
        committed
    }

    /// One transaction, for work that is no cycle.
    pub fn writing<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.begin(Durability::Logged)?;
        self.end(work())
    }

    /// Until `end_group`, no transaction is committed. Savepoints are dear, so the first that fails after writing
    /// undoes its whole group. From then on each succeeds or fails by itself.
    pub fn begin_group(&self) -> Result<()> {
        self.lock(Durability::Logged)?;
        match self.value("PRAGMA data_version", []) {
            Ok(version) if self.memo.borrow_mut().check(version.unwrap_or_default()) => {}
            Ok(_) => self.end_streak(),
            Err(error) => return self.end(Err(error)),
        }
        self.is_in_a_group.set(true);
        Ok(())
    }

    pub fn end_group(&self) -> Result<()> {
        let written = self.write_out();
        self.is_in_a_group.set(false);
        self.end(written)
    }

    /// Undoes all the transactions of a group, so that nothing of them reaches the file.
    pub fn abandon_group(&self) {
        self.is_in_a_group.set(false);
        let _: Result<()> = self.end(Err(anyhow::anyhow!("it is abandoned")));
    }

    /// Whether another connection has the write lock. It then waits `WAIT_SECONDS` again, as before.
    pub fn is_locked<const WAIT_SECONDS: i32>(&mut self) -> Result<bool> {
        self.db.busy_handler(Some(waits::<0>))?;
        let tried = self.db.execute_batch("BEGIN IMMEDIATE; ROLLBACK");
        self.db.busy_handler(Some(waits::<WAIT_SECONDS>))?;
        Ok(tried.is_err_and(|error| error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy)))
    }

    /// Moves what it can of the WAL into the file, so that no writer has to.
    pub fn checkpoint(&mut self) -> Result<()> {
        let pages = self.rows("PRAGMA wal_checkpoint(PASSIVE)", [], |row| Ok(row.get::<_, i64>(1)?))?[0];
        // Writers that take turns never leave it the quiet moment in which it starts afresh, so they are held up.
        if pages > WAL_PAGES {
            self.db.busy_handler(Some(waits::<0>))?;
            let restarted = self.value::<i64>("PRAGMA wal_checkpoint(RESTART)", []);
            self.db.busy_handler(Some(waits::<LOCK_WAIT_SECONDS>))?;
            restarted?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_failure_that_wrote_undoes_its_group_and_nothing_shows_before_the_end() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (store, other) = (Store::open(&folder.path().join("a.db"))?, Store::open(&folder.path().join("a.db"))?);
        store.begin_group()?;
        store.writing(|| store.texts().keep("lost"))?;
        assert!(store.writing::<()>(|| anyhow::bail!("it wrote nothing")).is_err());
        assert!(store.texts().find("lost")?.is_some());
        assert!(store.writing::<()>(|| store.texts().keep("undone").and(Err(anyhow::anyhow!("it failed")))).is_err());
        assert!(store.writing(|| store.texts().keep("late")).is_err() && store.end_group().is_err());
        assert_eq!([other.texts().find("lost")?, other.texts().find("late")?], [None; 2]);

        store.begin_group()?;
        store.writing(|| store.texts().keep("first"))?;
        assert!(store.writing::<()>(|| store.texts().keep("undone").and(Err(anyhow::anyhow!("it failed")))).is_err());
        let last = store.writing(|| store.texts().keep("last"))?;
        assert_eq!(other.texts().find("first")?, None);
        store.end_group()?;
        assert!(other.texts().find("first")?.is_some() && other.texts().find("undone")?.is_none());
        assert_eq!([store.texts().text(last)?, other.texts().text(last)?], ["last"; 2]);
        Ok(())
    }
}
