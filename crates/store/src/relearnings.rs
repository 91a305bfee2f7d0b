//! What code methods were before verdicts changed their rules, so that learning can start again from there.

use crate::{Store, StoredMethod};
use anyhow::Result;
use habitus_method::{ContextId, EventId, ExampleId, MethodId, Stage, Standing, TextId};

#[derive(Clone, Copy)]
pub struct Relearnings<'a> {
    pub(crate) store: &'a Store,
}

impl Relearnings<'_> {
    /// Keeps a method whose code learning is about to change, if it has yet to account for a verdict.
    /// `outdated` are all the examples that this learning retires.
    pub fn note(&self, old: &StoredMethod, outdated: &[&ExampleId]) -> Result<()> {
        let StoredMethod { listed, standing, .. } = old;
        let sql = "SELECT min(batch) FROM examples WHERE context = ? AND id > ?
            AND status IN ('confirmed', 'corrected', 'wrong') AND request IS NOT NULL";
        let since = self.store.count(sql, [listed.context.0, standing.seen_through.0])? as i64;
        if since == 0 {
            return Ok(());
        }
        let is_its = |id: &&&ExampleId| {
            ***id > standing.seen_through || standing.cases.binary_search(id).is_ok() || standing.suspects.contains(id)
        };
        let outdated = serde_json::to_string(&outdated.iter().filter(is_its).collect::<Vec<_>>())?;
        let until = self.store.log().next_event_id()?.0;
        let row = (listed.id.0, since, until, listed.body.0, serde_json::to_string(standing)?, outdated);
        self.store.insert("INSERT INTO relearnings VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }

    /// Puts back the methods and examples that this verdict helped to change. They answer once they are learned again.
    pub fn rewind(&self, context: ContextId, verdict: EventId) -> Result<()> {
        // The latest first, so that the earliest state is the one that stays.
        let sql = "SELECT own.id, method, own.body, own.standing, outdated FROM relearnings own JOIN methods ON methods.id = method
            WHERE context = ?1 AND since <= ?2 AND ?2 < until ORDER BY own.id DESC";
        let kept = self
            .store
            .rows(sql, [context.0, verdict.0], |row| Ok(<(i64, i64, i64, String, String)>::try_from(row)?))?;
        for (id, method, body, json, outdated) in kept {
            let now = self.store.methods().method(MethodId(method))?;
            let text = self.store.texts().text_unless_erased(TextId(body))?;
            // The owner's code has overruled both rules.
            let Some(text) = text.filter(|_| !now.method.is_supplied()) else { continue };
            self.store.versions().reinstate(&serde_json::from_str::<Vec<ExampleId>>(&outdated)?)?;
            let standing = self.store.versions().with_examples_left(serde_json::from_str(&json)?)?;
            let standing = Standing { suspended: true, disabled: now.standing.disabled, ..standing };
            let stage = if standing.disabled { Stage::Disabled } else { Stage::Suspended };
            self.store.methods().save_method(
                Some(now.listed.id),
                context,
                &serde_json::from_str(&text)?,
                &standing,
                stage,
            )?;
            // Later ones started from a rule that has now never been.
            let sql = "UPDATE relearnings SET body = ?, standing = ? WHERE method = ? AND id > ?";
            self.store.change(sql, (body, json, method, id))?;
            self.store.change("DELETE FROM relearnings WHERE id = ?", [id])?;
        }
        Ok(())
    }
}
