//! The index of the beliefs that recall may offer: their words, and their vectors.

pub(crate) mod links;
pub(crate) mod search;

use crate::Store;
use crate::vectors::to_bytes;
use anyhow::Result;
use habitus_cognition::memory::belief::{Belief, Kind};
use habitus_cognition::memory::turns::{Turn, labelled};
use habitus_cognition::memory::words::terms;
use habitus_cognition::records::RecordQuery;
use habitus_method::BeliefId;

/// A belief that waits for its vector.
pub struct Unembedded {
    pub belief: Belief,
    /// Without its speaker.
    pub text: String,
    turn: Turn,
}

#[derive(Clone, Copy)]
pub struct Beliefs<'a> {
    pub(crate) store: &'a Store,
}

impl Beliefs<'_> {
    pub(crate) fn index(&self, belief: &Belief) -> Result<()> {
        let id = belief.id.0;
        self.store.change(
            "UPDATE beliefs SET is_doubted = ?1 WHERE id = ?2 AND is_doubted != ?1",
            (belief.wants_a_question(), id),
        )?;
        let was_recallable = self.store.count("SELECT 1 FROM recallable WHERE belief = ?", [id])? > 0;
        if belief.is_recallable() {
            let sql = "INSERT INTO recallable (belief, is_fact) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET is_fact = ?2";
            self.store.change(sql, (id, belief.kind == Kind::Fact))?;
        }
        match (was_recallable, belief.is_recallable()) {
            (false, true) => self.index_words(belief),
            (true, false) => {
                self.store.change("DELETE FROM recallable WHERE belief = ?", [id])?;
                self.store.change("DELETE FROM belief_words WHERE rowid = ?", [id]).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Anna's "I live in Porto" has to be found by her name.
    pub(crate) fn indexed_text(&self, belief: &Belief) -> Result<String> {
        let text = self.store.texts().text(belief.text)?;
        if belief.kind != Kind::Fact || belief.is_owners {
            return Ok(text);
        }
        Ok(format!("{}: {text}", self.store.texts().text(belief.source)?))
    }

    fn index_words(&self, belief: &Belief) -> Result<()> {
        let terms = Vec::from_iter(terms(&self.indexed_text(belief)?)).join(" ");
        self.store.change("INSERT INTO belief_words (rowid, terms) VALUES (?, ?)", (belief.id.0, terms)).map(drop)
    }

    /// A deleted row's words stay in the index until that is made again.
    pub(crate) fn index_words_again(&self) -> Result<()> {
        self.store.change("INSERT INTO belief_words (belief_words) VALUES ('delete-all')", [])?;
        let all = self.store.records().all_where("id IN (SELECT belief FROM recallable)", -1, [])?;
        all.iter().try_for_each(|belief| self.index_words(belief))
    }

    pub fn has_beliefs(&self) -> Result<bool> {
        self.store.steady("has_beliefs", || Ok(self.store.count("SELECT 1 FROM recallable LIMIT 1", [])? > 0))
    }

    pub fn belief_count(&self) -> Result<usize> {
        self.store.count("SELECT count(*) FROM recallable", [])
    }

    pub fn fact_count(&self) -> Result<usize> {
        self.store.count("SELECT count(*) FROM recallable WHERE is_fact", [])
    }

    /// "Anna: …" is Anna's turn only where she takes turns with another. "Van: blue" is a note under a heading.
    fn takes_turns(&self, name: &str, id: BeliefId) -> Result<bool> {
        let near: Vec<Belief> = self.store.records().find_all(RecordQuery::Run(id.0 - 4, id.0 + 3))?;
        let texts = near.iter().map(|own| self.store.texts().text(own.text)).collect::<Result<Vec<_>>>()?;
        let mut names = Vec::from_iter(texts.iter().filter_map(|text| Some(labelled(text)?.0)));
        names.dedup();
        Ok(names.iter().filter(|own| **own == name).count() >= 2)
    }

    pub fn unembedded_beliefs(&self, most: usize) -> Result<Vec<Unembedded>> {
        let waiting = "id IN (SELECT belief FROM recallable WHERE NOT is_embedded LIMIT ?)";
        let prepared = |belief: Belief| {
            let (whole, is_a_fact) = (self.store.texts().text(belief.text)?, belief.kind == Kind::Fact);
            let source =
                (is_a_fact && !belief.is_owners).then(|| self.store.texts().text(belief.source)).transpose()?;
            let (speaker, text) = match labelled(&whole).filter(|_| is_a_fact) {
                Some((name, rest)) if source.as_deref() == Some(name) || self.takes_turns(name, belief.id)? => {
                    (Some(name.to_owned()), rest)
                }
                _ => (source, whole.as_str()),
            };
            let turn = Turn { is_a_fact, speaker, when: belief.when, bytes: text.len(), asks: text.ends_with('?') };
            Ok(Unembedded { text: text.to_owned(), turn, belief })
        };
        self.store.records().all_where(waiting, -1, [most as i64])?.into_iter().map(prepared).collect()
    }

    /// Up to `most`.
    pub fn unembedded_count(&self, most: usize) -> Result<usize> {
        self.store.count("SELECT count(*) FROM (SELECT 1 FROM recallable WHERE NOT is_embedded LIMIT ?)", [most as i64])
    }

    pub fn save_belief_vector(&self, Unembedded { belief, turn, .. }: &Unembedded, vector: &[f32]) -> Result<()> {
        if self
            .store
            .change("UPDATE recallable SET is_embedded = 1 WHERE belief = ? AND NOT is_embedded", [belief.id.0])?
            > 0
        {
            let row = (belief.id.0, to_bytes(vector), serde_json::to_string(turn)?);
            self.store.change("INSERT INTO belief_vectors (belief, vector, turn) VALUES (?, ?, ?)", row)?;
        }
        Ok(())
    }

    /// The latest others on its topic, in the order in which they were said.
    pub fn linked(&self, belief: &Belief) -> Result<Vec<Belief>> {
        Ok(belief.linked_among(self.store.records().find_all(RecordQuery::Linked(belief.topic))?))
    }
}
