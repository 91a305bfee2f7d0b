//! Which answers rest on which beliefs. A confirmed answer is reused, so it has to lapse when its facts change.

use crate::Store;
use anyhow::Result;
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::links::SURE_CHANGE;
use habitus_cognition::memory::message::chance_of_a_change;
use habitus_cognition::memory::reliance::{is_about, may_rest_on};
use habitus_method::{BeliefId, ExampleId, RequestId, TextId};

#[derive(Clone, Copy)]
pub struct Uses<'a> {
    pub(crate) store: &'a Store,
}

impl Uses<'_> {
    /// Whether any belief had a part in a request.
    pub fn has_used(&self, request: RequestId) -> Result<bool> {
        Ok(self.store.count("SELECT 1 FROM belief_uses WHERE request = ? LIMIT 1", [request.0])? > 0)
    }

    pub fn note_use(&self, request: RequestId, belief: BeliefId, is_origin: bool) -> Result<()> {
        self.store
            .change("INSERT OR IGNORE INTO belief_uses VALUES (?, ?, ?)", (request.0, belief.0, is_origin))
            .map(drop)
    }

    /// Those that were picked up from a request, or those that were recalled for it.
    pub fn beliefs_of(&self, request: RequestId, are_origins: bool) -> Result<Vec<Belief>> {
        self.store.records().all_where(
            "id IN (SELECT belief FROM belief_uses WHERE request = ? AND is_origin = ?)",
            -1,
            (request.0, are_origins),
        )
    }

    /// Whether a belief that an answer may rest on has changed since.
    pub(super) fn rests_on_the_past(&self, request: RequestId, input: TextId, answer: TextId) -> Result<bool> {
        let is_gone = |belief: &BeliefId| {
            self.store.count("SELECT 1 FROM recallable WHERE belief = ?", [belief.0]).is_ok_and(|held| held == 0)
        };
        let (relied_on, recalled) = (self.relied_on(request, input, answer)?, self.beliefs_of(request, false)?);
        for belief in recalled.iter().filter(|belief| relied_on.contains(&belief.id)) {
            let sql = "SELECT 1 FROM belief_uses WHERE request = ? AND belief = ?";
            let corrections = self.store.links().corrections(belief.id)?.first().map(|link| link.later);
            for later in
                self.store.beliefs().linked(belief)?.pop().map(|latest| latest.id).into_iter().chain(corrections)
            {
                if self.store.count(sql, [request.0, later.0])? == 0 {
                    return Ok(true);
                }
            }
        }
        Ok(relied_on.iter().any(is_gone))
    }

    /// The recalled beliefs that this answer to a request may rest on.
    pub fn relied_on(&self, request: RequestId, input: TextId, answer: TextId) -> Result<Vec<BeliefId>> {
        let mut relied_on = Vec::new();
        for belief in self.beliefs_of(request, false)? {
            if may_rest_on(
                &self.store.texts().text(input)?,
                &self.store.texts().text(answer)?,
                &self.store.texts().text(belief.text)?,
            ) {
                relied_on.push(belief.id);
            }
        }
        Ok(relied_on)
    }

    pub fn note_reliance(&self, example: ExampleId, beliefs: &[BeliefId]) -> Result<()> {
        beliefs.iter().try_for_each(|belief| {
            self.store.change("INSERT INTO reliances VALUES (?, ?)", [example.0, belief.0]).map(drop)
        })
    }

    pub fn outdate_answers(&self, belief: BeliefId) -> Result<()> {
        let sql = "SELECT example FROM reliances CROSS JOIN verified ON id = example WHERE belief = ?";
        self.store
            .rows(sql, [belief.0], |row| Ok(ExampleId(row.get(0)?)))?
            .into_iter()
            .try_for_each(|example| self.store.examples().outdate(example))
    }

    /// "I play chess" changes the answer to "What do I play?", though it supersedes nothing. What a change
    /// is about is not known until it is embedded, so no answer from memory outlasts one.
    pub fn outdate_answers_like(&self, fact: TextId) -> Result<()> {
        let sql = "SELECT example, input, (SELECT text FROM beliefs WHERE id = belief) FROM reliances CROSS JOIN verified ON id = example";
        let read = |row: &rusqlite::Row| Ok((ExampleId(row.get(0)?), TextId(row.get(1)?), TextId(row.get(2)?)));
        for (example, input, relied_on) in self.store.rows(sql, [], read)? {
            let (texts, fact) = (self.store.texts(), self.store.texts().text(fact)?);
            let is_a_change = chance_of_a_change(&fact, &Default::default()) >= SURE_CHANGE / 2.0;
            if is_a_change || is_about(&texts.text(input)?, &fact) || is_about(&texts.text(relied_on)?, &fact) {
                self.store.examples().outdate(example)?;
            }
        }
        Ok(())
    }
}
