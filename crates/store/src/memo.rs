//! What every request reads and few cycles change, held from one group of cycles to the next.
//!
//! It is emptied when another connection has committed, and at each write of this one but [`Store::append`].

use crate::Store;
use anyhow::Result;
use std::any::Any;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

const ENTRIES_MAX: usize = 2_048;

#[derive(Default)]
pub(crate) struct Memo {
    /// SQLite's count of other connections' commits.
    version: i64,
    /// By the digests of their keys.
    entries: HashMap<u64, Box<dyn Any + Send>>,
}

impl Memo {
    pub fn clear(&mut self) {
        if !self.entries.is_empty() {
            self.entries.clear();
        }
    }

    /// To be called with the write lock. Says whether no other connection has committed.
    pub fn check(&mut self, version: i64) -> bool {
        let is_the_same = std::mem::replace(&mut self.version, version) == version;
        if !is_the_same {
            self.clear();
        }
        is_the_same
    }
}

impl Store {
    /// Outside a group nothing is held, since another connection may write at any time.
    pub(crate) fn recalled<T: Clone + 'static>(&self, key: &impl Hash) -> Option<T> {
        let entries = &self.memo.borrow().entries;
        self.is_in_a_group.get().then(|| entries.get(&entries.hasher().hash_one(key))?.downcast_ref().cloned())?
    }

    pub(crate) fn memorize<T: Send + 'static>(&self, key: &impl Hash, value: T) {
        let entries = &mut self.memo.borrow_mut().entries;
        if entries.len() >= ENTRIES_MAX {
            entries.clear();
        }
        if self.is_in_a_group.get() {
            entries.insert(entries.hasher().hash_one(key), Box::new(value));
        }
    }

    pub(crate) fn forget(&self, key: &impl Hash) {
        let entries = &mut self.memo.borrow_mut().entries;
        entries.remove(&entries.hasher().hash_one(key));
    }

    /// `read` must not depend on what is appended. The key starts with a name of its own.
    pub(crate) fn steady<T: Clone + Send + 'static>(
        &self,
        key: impl Hash,
        read: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        match self.recalled(&key) {
            Some(value) => Ok(value),
            None if self.is_in_a_group.get() => read().inspect(|value| self.memorize(&key, value.clone())),
            None => read(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_by_any_connection_and_an_undone_one_are_seen_at_once() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (store, other) = (Store::open(&folder.path().join("a.db"))?, Store::open(&folder.path().join("a.db"))?);
        store.uses_savepoints.set(true);
        let read = || store.settings().number("a");
        for (writer, value) in [(&other, 1), (&store, 2), (&other, 3)] {
            writer.writing(|| writer.settings().set("a", &value.to_string()))?;
            store.begin_group()?;
            assert_eq!([read()?, read()?], [value; 2]);
            let undone = store.writing::<()>(|| {
                store.settings().set("a", "9")?;
                anyhow::bail!("{}", read()?)
            });
            assert_eq!((undone.unwrap_err().to_string(), read()?), ("9".to_owned(), value));
            store.end_group()?;
        }
        Ok(())
    }
}
