//! The log: events, one row for each cycle, the current state and snapshots of earlier ones.

use crate::Store;
use anyhow::{Result, ensure};
use habitus_core::cycle::{Event, MindMode, RULES, State};
use habitus_method::{ContextId, Error, EventId, RequestId};
use sha2::{Digest, Sha256};

const JUST_SAVED: &str = "state";
/// The setting that counts the eras that were ended early.
const EARLY_ERAS: &str = "early_eras";
const SNAPSHOT_EVERY: u64 = 1_000;
const IDS_RESERVED: i64 = 1_024;

/// The ids that a connection gives its next events.
#[derive(Clone, Copy)]
pub(crate) struct EventIds {
    next: i64,
    /// A commit has set aside those up to this one.
    reserved: i64,
}

pub struct CycleRecord {
    pub number: u64,
    pub at: i64,
    pub rules: u32,
    pub cursor: EventId,
    /// JSON arrays.
    pub inputs: String,
    pub steps: String,
    pub digest: [u8; 16],
    pub micros: i64,
}

pub fn digest(text: impl AsRef<[u8]>) -> [u8; 16] {
    let hash = Sha256::digest(text);
    std::array::from_fn(|at| hash[at])
}

fn record(row: &rusqlite::Row) -> Result<CycleRecord> {
    let (number, at, rules, cursor, inputs, steps, digest, micros): (i64, _, _, _, _, _, _, _) = row.try_into()?;
    Ok(CycleRecord { number: number as u64, at, rules, cursor: EventId(cursor), inputs, steps, digest, micros })
}

#[derive(Clone, Copy)]
pub struct Log<'a> {
    pub(crate) store: &'a Store,
}

impl Log<'_> {
    /// The state to run the next cycle on. Under new rules it is first saved as a snapshot.
    pub fn load_state(&self) -> Result<State> {
        if let Some(state) = self.just_saved(State::clone) {
            return Ok(state);
        }
        self.store.write_out()?;
        let saved: Option<(u32, String)> =
            self.store.rows("SELECT rules, state FROM mind", [], |row| Ok(row.try_into()?))?.pop();
        let rules = saved.as_ref().map(|(rules, _)| *rules);
        ensure!(
            rules.is_none_or(|rules| rules <= RULES),
            Error::unusable("a newer habitus has used this mind").hint("upgrade habitus")
        );
        let state = saved.map_or(Ok(State::default()), |(_, state)| self.parsed_state(state))?;
        if rules != Some(RULES) {
            self.save_snapshot(&state)?;
        }
        Ok(state)
    }

    /// Reads the state that this connection has saved, if nothing can have changed it since.
    fn just_saved<T>(&self, read: impl FnOnce(&State) -> T) -> Option<T> {
        self.store.recalled::<()>(&JUST_SAVED).map(|()| read(&self.store.state.borrow().1))
    }

    fn parsed_state(&self, json: String) -> Result<State> {
        let mut held = self.store.state.borrow_mut();
        if held.0.is_empty() || held.0 != json {
            let state = serde_json::from_str(&json)?;
            *held = (json, state);
        }
        Ok(held.1.clone())
    }

    /// For reading only.
    pub fn state(&self) -> Result<State> {
        self.saved_state()?.map_or(Ok(State::default()), |state| self.parsed_state(state))
    }

    pub fn is_paused(&self) -> Result<bool> {
        let is_paused = |state: &State| state.wakefulness.mode == MindMode::Paused;
        self.just_saved(is_paused).map_or_else(|| Ok(is_paused(&self.state()?)), Ok)
    }

    /// Texts are dated coarsely, so that one which keeps coming is seldom written again.
    pub(crate) fn era_after(&self, cycle: u64) -> Result<i64> {
        Ok((cycle / SNAPSHOT_EVERY) as i64 + self.store.settings().number(EARLY_ERAS)?)
    }

    /// Ends the era if this connection has written more text in it than this. Says whether it has.
    pub(crate) fn end_era_over(&self, bytes: u64) -> Result<bool> {
        if self.store.written_in_era.get() <= bytes {
            return Ok(false);
        }
        self.store.written_in_era.set(0);
        self.store.settings().set(EARLY_ERAS, &(self.store.settings().number(EARLY_ERAS)? + 1).to_string())?;
        self.save_snapshot(&self.state()?).map(|()| true)
    }

    pub fn save_snapshot(&self, state: &State) -> Result<()> {
        let row = (state.cycle as i64, serde_json::to_string(state)?, self.era_after(state.cycle)?);
        self.store.append("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", row).map(drop)
    }

    pub fn snapshot(&self, cycle: u64) -> Result<Option<State>> {
        let state: Option<String> = self.store.value("SELECT state FROM snapshots WHERE cycle = ?", [cycle as i64])?;
        Ok(state.map(|state| serde_json::from_str(&state)).transpose()?)
    }

    pub fn saved_state(&self) -> Result<Option<String>> {
        self.store.write_out()?;
        self.store.value("SELECT state FROM mind", [])
    }

    pub fn next_event_id(&self) -> Result<EventId> {
        if let Some(ids) = self.store.event_ids.get().filter(|_| self.store.is_in_a_group.get()) {
            return Ok(EventId(ids.next));
        }
        Ok(EventId(self.store.count("SELECT seq FROM sqlite_sequence WHERE name = 'events'", [])? as i64 + 1))
    }

    pub fn append_event(&self, event: &Event) -> Result<EventId> {
        let id = self.next_event_id()?;
        self.store.forget(&JUST_SAVED);
        let row = (id.0, event.request(id).map(|request| request.0), serde_json::to_string(event)?);
        self.store.append("INSERT INTO events VALUES (?, ?, ?)", row)?;
        let reserved = self.store.event_ids.get().map_or(0, |ids| ids.reserved);
        self.store.event_ids.set(self.store.is_in_a_group.get().then_some(EventIds { next: id.0 + 1, reserved }));
        Ok(id)
    }

    /// Whether this group's events have ids that no other will get, even if the group is never committed.
    pub fn are_ids_reserved(&self) -> bool {
        self.store.event_ids.get().is_some_and(|ids| ids.next <= ids.reserved)
    }

    /// Sets ids aside for the groups after this one, so it must be its last step. Those that stay unused leave a gap.
    pub fn reserve_ids(&self) -> Result<()> {
        // On a full disk the group is gone, and with it the lock.
        let ids = self.store.event_ids.get().filter(|_| !self.store.db.is_autocommit());
        if let Some(ids) = ids.filter(|ids| ids.reserved - ids.next < IDS_RESERVED / 2) {
            let reserved = ids.next + IDS_RESERVED;
            self.store.append("UPDATE sqlite_sequence SET seq = ? WHERE name = 'events'", [reserved])?;
            self.store.event_ids.set(Some(EventIds { reserved, ..ids }));
        }
        Ok(())
    }

    /// The most specific context of a request, which may still wait for its answer.
    pub fn home_of(&self, request: RequestId) -> Result<ContextId> {
        Ok(ContextId(
            self.store.count("SELECT body ->> '$.readings[0].context' FROM events WHERE id = ?", [request.0])? as i64,
        ))
    }

    /// The conversation of a request, which may still wait for its answer.
    pub fn conversation_of(&self, request: RequestId) -> Result<habitus_method::TextId> {
        Ok(habitus_method::TextId(
            self.store.count("SELECT body ->> '$.conversation' FROM events WHERE id = ?", [request.0])? as i64,
        ))
    }

    pub fn events(&self, after: EventId, through: EventId) -> Result<Vec<(EventId, Event)>> {
        self.store.rows(
            "SELECT id, body FROM events WHERE id > ? AND id <= ? ORDER BY id",
            [after.0, through.0],
            |row| Ok((EventId(row.get(0)?), serde_json::from_str(row.get_ref(1)?.as_str()?)?)),
        )
    }

    pub fn save_cycle(&self, cycle: &CycleRecord, state: State) -> Result<()> {
        let CycleRecord { number, at, rules, cursor, inputs, steps, digest, micros } = cycle;
        self.store.append(
            "INSERT INTO cycles VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (*number as i64, at, rules, cursor.0, inputs, steps, digest, micros),
        )?;
        if number.is_multiple_of(SNAPSHOT_EVERY) {
            self.store.written_in_era.set(0);
            self.save_snapshot(&state)?;
        }
        self.store.state.replace((String::new(), state));
        self.store.memorize(&JUST_SAVED, ());
        self.store.put_off(|mut unwritten| unwritten.rules = Some(*rules))
    }

    /// The next cycles after this one, a page at a time.
    pub fn cycles_after(&self, number: u64) -> Result<Vec<CycleRecord>> {
        self.store.rows("SELECT * FROM cycles WHERE number > ? ORDER BY number LIMIT 1000", [number as i64], record)
    }

    pub fn cycles_of(&self, request: RequestId) -> Result<Vec<CycleRecord>> {
        let reading = "SELECT (SELECT min(cursor) FROM cycles WHERE cursor >= events.id) FROM events WHERE request = ? AND id > ?";
        let sql = format!("SELECT * FROM cycles WHERE cursor IN ({reading}) ORDER BY number");
        self.store.rows(&sql, [request.0, self.store.retention().expired()?.event], record)
    }

    pub fn cycle_count(&self) -> Result<usize> {
        self.just_saved(|state| state.cycle as usize)
            .map_or_else(|| self.store.count("SELECT max(number) FROM cycles", []), Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reserved_id_is_given_once_whatever_becomes_of_its_group() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (store, other) = (Store::open(&folder.path().join("a.db"))?, Store::open(&folder.path().join("a.db"))?);
        let append = |to: &Store| to.writing(|| to.log().append_event(&Event::Passed { reason: String::new() }));
        let (mut random, mut last_given, mut early) = (fastrand::Rng::with_seed(1), EventId(0), 0);
        for _ in 0..300 {
            store.begin_group()?;
            let mut last = last_given;
            for _ in 0..random.usize(1..400) {
                last = append(&store)?;
                assert!(last > last_given);
                if store.log().are_ids_reserved() {
                    (last_given, early) = (last, early + 1);
                }
            }
            if random.bool() {
                store.log().reserve_ids()?;
            }
            match random.u8(..4) {
                0 => store.abandon_group(),
                _ => last_given = store.end_group().map(|()| last)?,
            }
            if let Some(writer) = [&store, &other].get(random.usize(..8)) {
                let id = append(writer)?;
                assert!(std::mem::replace(&mut last_given, id) < id);
            }
        }
        assert!(early > 10_000, "{early}");
        Ok(())
    }
}
