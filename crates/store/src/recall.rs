//! Finds beliefs by their words and their vectors.

use crate::Store;
use crate::vectors::{short, to_bytes, vector_in};
use anyhow::Result;
use habitus_cognition::memory::belief::{Belief, Kind};
use habitus_cognition::memory::ranking::{CROWDED_MIN, SHORTLIST, Similarity, contrasted, rarity};
use habitus_cognition::memory::words::terms;
use habitus_cognition::records::RecordQuery;
use habitus_method::BeliefId;
use habitus_method::stats::dot;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

const TERMS_MAX: usize = 64;

/// The vectors that have been read, so that a recall reads only those that are new.
#[derive(Default)]
pub struct HeldVectors {
    embedder: String,
    through: i64,
    vectors: Vec<(BeliefId, Vec<f32>)>,
}

#[derive(Clone, Copy)]
pub struct Beliefs<'a> {
    pub(crate) store: &'a Store,
}

impl Beliefs<'_> {
    pub(super) fn index(&self, belief: &Belief) -> Result<()> {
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
    pub(super) fn indexed_text(&self, belief: &Belief) -> Result<String> {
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
    pub(super) fn index_words_again(&self) -> Result<()> {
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

    pub fn unembedded_beliefs(&self, most: usize) -> Result<Vec<(BeliefId, String)>> {
        let waiting = "id IN (SELECT belief FROM recallable WHERE NOT is_embedded LIMIT ?)";
        let waiting: Vec<Belief> = self.store.records().all_where(waiting, -1, [most as i64])?;
        waiting.iter().map(|belief| Ok((belief.id, self.indexed_text(belief)?))).collect()
    }

    pub fn save_belief_vector(&self, belief: BeliefId, vector: &[f32]) -> Result<()> {
        if self
            .store
            .change("UPDATE recallable SET is_embedded = 1 WHERE belief = ? AND NOT is_embedded", [belief.0])?
            > 0
        {
            self.store
                .change("INSERT INTO belief_vectors (belief, vector) VALUES (?, ?)", (belief.0, to_bytes(vector)))?;
        }
        Ok(())
    }

    /// The share of the text's weight that each belief covers.
    fn coverage(&self, text: &str, beliefs: usize) -> Result<HashMap<BeliefId, f64>> {
        let (mut covered, mut whole) = (HashMap::new(), 0.0);
        for term in terms(text).iter().take(TERMS_MAX) {
            let sql = "SELECT rowid FROM belief_words WHERE belief_words MATCH ?";
            let holders = self
                .store
                .rows(sql, [format!("\"{}\"", term.replace('"', "\"\""))], |row| Ok(BeliefId(row.get(0)?)))?;
            let weight = rarity(holders.len(), beliefs);
            whole += weight;
            holders.into_iter().for_each(|belief| *covered.entry(belief).or_insert(0.0) += weight);
        }
        covered.values_mut().for_each(|weight| *weight = short(*weight / whole));
        Ok(covered)
    }

    fn similarities(&self, vector: &[f32], beliefs: usize) -> Result<Vec<(BeliefId, f64)>> {
        let (mut held, embedder) = (self.store.belief_vectors.borrow_mut(), self.store.vectors().embedder()?);
        if held.embedder != embedder || held.vectors.len() > 2 * beliefs + 100 {
            *held = HeldVectors { embedder, ..HeldVectors::default() };
        }
        let sql = "SELECT id, belief, vector FROM belief_vectors WHERE id > ? ORDER BY id";
        for (id, belief, own) in self
            .store
            .rows(sql, [held.through], |row| Ok((row.get(0)?, BeliefId(row.get(1)?), vector_in(row, "vector")?)))?
        {
            held.through = id;
            held.vectors.push((belief, own));
        }
        let fitting = held.vectors.iter().filter(|(_, own)| own.len() == vector.len());
        Ok(fitting.map(|(belief, own)| (*belief, short(dot(own, vector)))).collect())
    }

    fn contrast(&self, request: &[f32], found: &mut [(Belief, Similarity)]) {
        let (held, wanted) =
            (self.store.belief_vectors.borrow(), BTreeSet::from_iter(found.iter().map(|(belief, _)| belief.id)));
        let own: HashMap<BeliefId, &[f32]> =
            held.vectors.iter().filter(|(id, _)| wanted.contains(id)).map(|(id, vector)| (*id, &vector[..])).collect();
        let embedded = found.iter_mut().filter(|(_, likeness)| likeness.vector.is_some());
        let (likenesses, vectors): (Vec<_>, Vec<&[f32]>) =
            embedded.map(|(belief, likeness)| (likeness, own[&belief.id])).unzip();
        likenesses
            .into_iter()
            .zip(contrasted(request, &vectors))
            .for_each(|(likeness, cosine)| likeness.vector = Some(short(cosine)));
        found.sort_by(|a, b| b.1.score().total_cmp(&a.1.score()));
    }

    /// The latest others on its topic, in the order in which they were said.
    pub fn linked(&self, belief: &Belief) -> Result<Vec<Belief>> {
        Ok(belief.linked_among(self.store.records().find_all(RecordQuery::Linked(belief.topic))?))
    }

    /// Like [`Self::likest_apart`], each with its linked beliefs, which share its score and don't count towards
    /// `most`. One that a later statement may have changed comes after that statement.
    pub fn likest(
        &self,
        text: Option<&str>,
        vector: Option<&[f32]>,
        most: usize,
        is_wanted: impl Fn(&Belief) -> bool,
    ) -> Result<Vec<(Belief, Similarity)>> {
        let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
        for (best, likeness) in self.likest_apart(text, vector, most, &is_wanted)? {
            let mut group = self.linked(&best)?;
            group.retain(&is_wanted);
            let best_id = best.id;
            group.push(best);
            let all = group.clone();
            group.sort_by_key(|own| match own.follower(&all).is_some() {
                false => (false, own.id != best_id, Reverse(own.order())),
                true => (true, true, Reverse(own.order())),
            });
            found.extend(group.into_iter().filter(|own| seen.insert(own.id)).map(|own| (own, likeness)));
        }
        Ok(found)
    }

    /// The beliefs most like a text, its vector or both, the likest first. Of equals, the later comes first.
    /// One that is linked to a better one is left out, so that a fact's history crowds out no other fact.
    pub fn likest_apart(
        &self,
        text: Option<&str>,
        vector: Option<&[f32]>,
        most: usize,
        is_wanted: impl Fn(&Belief) -> bool,
    ) -> Result<Vec<(Belief, Similarity)>> {
        let beliefs = self.belief_count()?;
        let crowded = vector.filter(|_| beliefs >= CROWDED_MIN);
        let mut covered = text.map(|text| self.coverage(text, beliefs)).transpose()?;
        let mut ranked: Vec<(f64, BeliefId, Similarity)> = Vec::new();
        let mut rank = |belief, likeness: Similarity| ranked.push((likeness.score(), belief, likeness));
        for (belief, similarity) in
            vector.map(|vector| self.similarities(vector, beliefs)).transpose()?.unwrap_or_default()
        {
            let words = covered.as_mut().map(|covered| covered.remove(&belief).unwrap_or(0.0));
            rank(belief, Similarity { words, vector: Some(similarity) });
        }
        covered
            .into_iter()
            .flatten()
            .for_each(|(belief, words)| rank(belief, Similarity { words: Some(words), vector: None }));
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let mut found: Vec<(Belief, Similarity)> = Vec::new();
        for (_, id, likeness) in ranked {
            if found.len() == most.max(crowded.map_or(0, |_| SHORTLIST)) {
                break;
            }
            let is_offered = |belief: &Belief| belief.is_recallable() && is_wanted(belief);
            let Some(belief) = self.store.records().get::<Belief>(id.0)?.filter(is_offered) else { continue };
            let comes_with_another = match found.iter().find(|(known, _)| known.topic == belief.topic) {
                Some((known, _)) => self.linked(known)?.iter().any(|linked| linked.id == id),
                None => false,
            };
            if !comes_with_another && found.iter().all(|(known, _)| known.id != id) {
                found.push((belief, likeness));
            }
        }
        crowded.into_iter().for_each(|vector| self.contrast(vector, &mut found));
        found.truncate(most);
        Ok(found)
    }
}
