//! Which answers rest on which beliefs. A confirmed answer is reused, so it has to lapse when its facts change.

use super::Store;
use anyhow::Result;
use habitus_core::conversation::tool_calls;
use habitus_core::memory::belief::{Belief, Kind};
use habitus_core::memory::words::{overlap, terms};
use habitus_core::{BeliefId, ContextId, ExampleId, RequestId, TextId};

/// A new fact bears on a request if they share this much.
const OVERLAP_MIN: f64 = 0.5;

impl Store {
    pub fn note_use(&self, request: RequestId, belief: BeliefId, is_origin: bool) -> Result<()> {
        self.change("INSERT OR IGNORE INTO belief_uses VALUES (?, ?, ?)", (request.0, belief.0, is_origin)).map(drop)
    }

    /// Those that were picked up from a request, or those that were recalled for it.
    pub fn beliefs_of(&self, request: RequestId, are_origins: bool) -> Result<Vec<Belief>> {
        self.all_where(
            "id IN (SELECT belief FROM belief_uses WHERE request = ? AND is_origin = ?)",
            -1,
            (request.0, are_origins),
        )
    }

    /// A verified answer is stale from the start if a belief that it rests on has changed since its request.
    pub fn rests_on_the_past(&self, request: RequestId) -> Result<bool> {
        let sql =
            "SELECT 1 FROM belief_uses JOIN beliefs ON id = belief WHERE request = ? AND NOT is_open AND NOT is_origin";
        Ok(self.count(sql, [request.0])? > 0)
    }

    fn outdate_where(&self, condition: &str, id: i64, is_stale: impl Fn(&str, &str) -> bool) -> Result<()> {
        let sql = format!(
            "SELECT DISTINCT examples.id, context, input, output FROM belief_uses CROSS JOIN examples USING (request)
                WHERE status IN ('confirmed', 'corrected', 'observed') AND NOT is_origin AND {condition}"
        );
        for (example, context, input, output) in
            self.rows(&sql, [id], |row| Ok(<(i64, i64, i64, i64)>::try_from(row)?))?
        {
            if is_stale(&self.text(TextId(input))?, &self.text(TextId(output))?) {
                self.outdate(ExampleId(example))?;
                self.revise(ContextId(context))?;
            }
        }
        Ok(())
    }

    /// A command stays right though the state of its device changes.
    pub fn outdate_answers(&self, belief: BeliefId) -> Result<()> {
        let fact = self.get::<Belief>(belief.0)?.filter(|belief| belief.kind == Kind::Fact);
        let held = fact.map(|fact| self.text(fact.text)).transpose()?.map(|text| terms(&text)).unwrap_or_default();
        self.outdate_where("belief = ?", belief.0, |input, output| {
            tool_calls(output).is_none() || !(&terms(output) - &terms(input)).is_disjoint(&held)
        })
    }

    pub fn outdate_answers_like(&self, fact: TextId) -> Result<()> {
        let own = terms(&self.text(fact)?);
        let sql = "request IN (SELECT request FROM examples WHERE status IN ('confirmed', 'corrected') AND ?)";
        let has_uses = self.count("SELECT 1 FROM belief_uses WHERE NOT is_origin LIMIT 1", [])? > 0;
        if !has_uses {
            return Ok(());
        }
        self.outdate_where(sql, 1, |input, output| {
            tool_calls(output).is_none() && overlap(&own, &terms(input)) >= OVERLAP_MIN
        })
    }
}
