//! Which answers rest on which beliefs. A confirmed answer is reused, so it has to lapse when its facts change.

use super::Store;
use anyhow::Result;
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::reliance::{is_about, may_rest_on};
use habitus_method::{BeliefId, ExampleId, RequestId, TextId};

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

    /// Whether a belief that an answer may rest on has changed since.
    pub(super) fn rests_on_the_past(&self, request: RequestId, input: TextId, answer: TextId) -> Result<bool> {
        let is_gone = |belief: &BeliefId| {
            self.count("SELECT 1 FROM recallable WHERE belief = ?", [belief.0]).is_ok_and(|held| held == 0)
        };
        Ok(self.relied_on(request, input, answer)?.iter().any(is_gone))
    }

    /// The recalled beliefs that this answer to a request may rest on.
    pub(super) fn relied_on(&self, request: RequestId, input: TextId, answer: TextId) -> Result<Vec<BeliefId>> {
        let mut relied_on = Vec::new();
        for belief in self.beliefs_of(request, false)? {
            relied_on.extend(
                may_rest_on(&self.text(input)?, &self.text(answer)?, &self.text(belief.text)?).then_some(belief.id),
            );
        }
        Ok(relied_on)
    }

    pub(super) fn note_reliance(&self, example: ExampleId, beliefs: &[BeliefId]) -> Result<()> {
        beliefs
            .iter()
            .try_for_each(|belief| self.change("INSERT INTO reliances VALUES (?, ?)", [example.0, belief.0]).map(drop))
    }

    pub fn outdate_answers(&self, belief: BeliefId) -> Result<()> {
        let sql = "SELECT example FROM reliances CROSS JOIN verified ON id = example WHERE belief = ?";
        self.rows(sql, [belief.0], |row| Ok(ExampleId(row.get(0)?)))?
            .into_iter()
            .try_for_each(|example| self.outdate(example))
    }

    /// "I play chess" changes the answer to "What do I play?", though it supersedes nothing.
    pub fn outdate_answers_like(&self, fact: TextId) -> Result<()> {
        let sql = "SELECT DISTINCT example, input FROM reliances CROSS JOIN verified ON id = example";
        for (example, input) in self.rows(sql, [], |row| Ok((ExampleId(row.get(0)?), TextId(row.get(1)?))))? {
            if is_about(&self.text(input)?, &self.text(fact)?) {
                self.outdate(example)?;
            }
        }
        Ok(())
    }
}
