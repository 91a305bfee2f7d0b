//! Finds a text by its digest.
//!
//! Each entry goes to a page at random, and those pages would be half of what a busy server writes. So in a burst the
//! newest texts are held in memory, and entered in batches. Other connections find them by a scan.

use crate::Store;
use anyhow::Result;
use habitus_method::TextId;
use std::collections::HashMap;

const LAG_MAX: usize = 16_384;

/// All the texts that the index lacks.
pub(crate) type Unindexed = HashMap<[u8; 16], TextId>;

#[derive(Clone, Copy)]
pub struct TextIndex<'a> {
    pub(crate) store: &'a Store,
}

impl TextIndex<'_> {
    pub(crate) fn find(&self, hash: [u8; 16]) -> Result<Option<TextId>> {
        let sql = match self.store.unindexed.borrow().as_ref().filter(|_| self.store.is_in_a_group.get()) {
            Some(unindexed) if unindexed.contains_key(&hash) => return Ok(Some(unindexed[&hash])),
            Some(_) => "SELECT text FROM text_index WHERE hash = ?",
            None => {
                "SELECT text FROM text_index WHERE hash = ?1
                UNION ALL SELECT id FROM texts WHERE id > (SELECT after FROM text_index_lag) AND hash = ?1"
            }
        };
        Ok(self.store.value(sql, [hash])?.map(TextId))
    }

    pub(crate) fn add(&self, hash: [u8; 16], id: TextId) -> Result<()> {
        match self.store.unindexed.borrow_mut().as_mut() {
            Some(unindexed) => drop(unindexed.insert(hash, id)),
            None => drop(self.store.append("INSERT INTO text_index VALUES (?, ?)", (hash, id.0))?),
        }
        Ok(())
    }

    /// Leaves this group's new texts out of the index.
    pub fn let_lag(&self) -> Result<()> {
        if self.store.unindexed.borrow().as_ref().is_none_or(|unindexed| unindexed.len() >= LAG_MAX) {
            self.catch_up()?;
            self.store.append("INSERT INTO text_index_lag SELECT coalesce(max(id), 0) FROM texts", [])?;
            self.store.unindexed.replace(Some(Unindexed::new()));
        }
        Ok(())
    }

    pub fn is_lagging(&self) -> bool {
        self.store.unindexed.borrow().is_some()
    }

    /// Needs the write lock.
    pub fn catch_up(&self) -> Result<()> {
        self.store.unindexed.take();
        if let Some(after) = self.store.value::<i64>("SELECT after FROM text_index_lag", [])? {
            let sql = "INSERT OR IGNORE INTO text_index SELECT hash, id FROM texts WHERE id > ? AND hash NOT NULL ORDER BY +hash";
            self.store.append(sql, [after])?;
            self.store.append("DELETE FROM text_index_lag", [])?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_has_one_id_for_all_connections_however_the_index_lags() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let stores = [Store::open(&folder.path().join("a.db"))?, Store::open(&folder.path().join("a.db"))?];
        let (mut random, mut committed) = (fastrand::Rng::with_seed(2), HashMap::<String, TextId>::new());
        for round in 1..400 {
            let (store, mut kept) = (&stores[usize::from(random.u8(..5) == 0)], committed.clone());
            let is_grouped = random.u8(..5) > 0;
            if is_grouped {
                store.begin_group()?;
                match random.u8(..4) {
                    0 => {}
                    1 => store.text_index().catch_up()?,
                    _ => store.text_index().let_lag()?,
                }
            }
            for text in (0..6).map(|_| random.u32(..4 * round).to_string()) {
                let id = store.writing(|| store.texts().keep(&text))?;
                assert_eq!(*kept.entry(text).or_insert(id), id);
            }
            match (is_grouped, random.u8(..6)) {
                (true, 0) => store.abandon_group(),
                (true, _) => committed = store.end_group().map(|()| kept)?,
                (false, _) => {
                    // The newest goes, so that its id is given again.
                    let newest = TextId(store.count("SELECT max(id) FROM texts", [])? as i64);
                    store.writing(|| store.change("DELETE FROM texts WHERE id = ?", [newest.0]))?;
                    committed = kept.into_iter().filter(|(_, id)| *id != newest).collect();
                }
            }
            for (reader, text) in stores.iter().cycle().zip((0..20).map(|_| random.u32(..4 * round).to_string())) {
                assert_eq!(reader.texts().find(&text)?, committed.get(&text).copied());
            }
        }
        assert_eq!(stores[0].count("SELECT count(*) FROM texts", [])?, committed.len());
        Ok(())
    }
}
