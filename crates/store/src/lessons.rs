//! What learning last made of each context, so that its cost follows what is new.

use crate::Store;
use anyhow::Result;
use habitus_method::ContextId;
use habitus_synthesis::learn::Unlearned;

/// Of the examples that earlier learning could make nothing of, a quick look reads this many of the latest.
const REREAD_MAX: i64 = 5_000;

#[derive(Clone, Copy)]
pub struct Lessons<'a> {
    pub(crate) store: &'a Store,
}

impl Lessons<'_> {
    /// All that learning reads, in brief.
    fn basis(&self, context: ContextId) -> Result<[u8; 16]> {
        let sql = "SELECT json_array(revision, (SELECT count(*) FROM verified WHERE context = ?1),
            (SELECT json_group_array(json_array(id, stage, body, standing)) FROM methods WHERE context = ?1 AND imitates IS NULL))
            FROM contexts WHERE id = ?1";
        Ok(crate::search_key(&self.store.value::<String>(sql, [context.0])?.unwrap_or_default()))
    }

    /// Unless it `is_settled`, learning from the same examples again may give more.
    pub fn save_lesson(&self, context: ContextId, unlearned: &[Unlearned], is_settled: bool) -> Result<()> {
        let basis = is_settled.then(|| self.basis(context)).transpose()?;
        let row = (context.0, self.store.examples().last_example()?.0, basis, serde_json::to_string(unlearned)?);
        self.store.change("INSERT OR REPLACE INTO lessons VALUES (?, ?, ?, ?)", row).map(drop)
    }

    /// The wordings that have no method, if nothing has changed since they were found.
    pub fn standing_lesson(&self, context: ContextId) -> Result<Option<Vec<Unlearned>>> {
        let sql = "SELECT unlearned FROM lessons WHERE context = ? AND basis = ?";
        let unlearned: Option<String> = self.store.value(sql, (context.0, self.basis(context)?))?;
        Ok(unlearned.and_then(|unlearned| serde_json::from_str(&unlearned).ok()))
    }

    /// A quick look passes over the examples up to this one, unless a method rests on them. 0 in most contexts.
    pub fn long_unexplained_through(&self, context: ContextId) -> Result<i64> {
        let sql =
            "SELECT id FROM verified WHERE context = ?1 AND id <= (SELECT through FROM lessons WHERE context = ?1)
            ORDER BY id DESC LIMIT 1 OFFSET ?2";
        Ok(self.store.value(sql, [context.0, REREAD_MAX])?.unwrap_or(0))
    }
}
