//! What a group of cycles writes only at its end, since a later cycle of the group may well replace it.

use crate::Store;
use anyhow::Result;
use habitus_core::cycle::Pending;
use habitus_method::RequestId;
use std::cell::RefMut;
use std::collections::BTreeMap;

#[derive(Default)]
pub(crate) struct Unwritten {
    /// The state that the store holds is newer than its row, and ran under these rules.
    pub rules: Option<u32>,
    /// Each with the time since which it waits.
    pub waiting: BTreeMap<RequestId, (Pending, i64)>,
}

impl Store {
    /// Must follow a write of the same transaction, so that a failure undoes the whole group.
    pub(crate) fn put_off(&self, note: impl FnOnce(RefMut<Unwritten>)) -> Result<()> {
        note(self.unwritten.borrow_mut());
        // A savepoint could not undo it.
        if self.is_in_a_group.get() && !self.uses_savepoints.get() { Ok(()) } else { self.write_out() }
    }

    /// Must come before any statement on `mind` or `waiting`.
    pub(crate) fn write_out(&self) -> Result<()> {
        let Unwritten { rules, waiting } = self.unwritten.take();
        // A group that was undone has nothing left to write.
        if self.is_in_a_group.get() && self.db.is_autocommit() {
            return Ok(());
        }
        if let Some(rules) = rules {
            let sql = "INSERT INTO mind VALUES (1, ?1, ?2) ON CONFLICT DO UPDATE SET rules = ?1, state = ?2";
            let (json, state) = &mut *self.state.borrow_mut();
            *json = serde_json::to_string(state)?;
            self.append(sql, (rules, &*json))?;
        }
        waiting.into_iter().try_for_each(|(request, (pending, since))| {
            let row = (request.0, since, serde_json::to_string(&pending)?);
            self.append("INSERT INTO waiting VALUES (?, ?, ?)", row).map(drop)
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::{CycleRecord, Store};
    use anyhow::Result;
    use habitus_core::cycle::{Pending, RULES};
    use habitus_method::{ContextId, EventId, RequestId};

    const PENDING: &str = r#"{"model_calls": 0, "why": 1, "request": {"conversation": 1, "mode": "auto",
        "readings": [{"context": 7, "input": 1}], "permits": {"model": true, "methods": true}}}"#;

    /// Leaves the request of its number waiting, and ends the one before.
    fn cycle(store: &Store, number: i64, fails: bool) -> Result<()> {
        store.writing(|| {
            let (mut state, pending) = (store.log().load_state()?, serde_json::from_str::<Pending>(PENDING)?);
            state.cycle += 1;
            let (inputs, steps, cursor) = (String::new(), String::new(), EventId(number));
            let record = CycleRecord {
                number: state.cycle,
                at: 0,
                rules: RULES,
                cursor,
                inputs,
                steps,
                digest: [0; 16],
                micros: 0,
            };
            store.log().save_cycle(&record, state)?;
            store.waiting().take(RequestId(number - 1))?;
            store.waiting().add(RequestId(number), &pending, 0)?;
            if fails { anyhow::bail!("it failed") } else { Ok(()) }
        })
    }

    #[test]
    fn a_group_leaves_the_state_and_the_waiting_requests_of_its_last_cycle_that_stands() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (store, other) = (Store::open(&folder.path().join("a.db"))?, Store::open(&folder.path().join("a.db"))?);
        // The first failure undoes its whole group, and a later one only itself.
        for (numbers, ends_badly, standing) in [([1, 2, 3], false, 3), ([4, 5, 6], true, 3), ([4, 5, 6], true, 5)] {
            store.begin_group()?;
            cycle(&store, numbers[0], false)?;
            assert_eq!(store.waiting().home_of(RequestId(numbers[0]))?, Some(ContextId(7)));
            cycle(&store, numbers[1], false)?;
            assert_eq!(cycle(&store, numbers[2], ends_badly).is_err(), ends_badly);
            assert_eq!(store.end_group().is_ok(), standing >= numbers[0]);
            for reader in [&other, &store] {
                assert_eq!(reader.log().state()?.cycle, standing as u64);
                assert_eq!(reader.waiting().requests()?, [RequestId(standing)]);
                assert_eq!(reader.waiting().home_of(RequestId(standing))?, Some(ContextId(7)));
            }
        }
        Ok(())
    }
}
