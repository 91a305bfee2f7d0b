//! Finds beliefs by their words, their vectors and their place in a chat.

use crate::Store;
use crate::vectors::{short, vector_in};
use anyhow::Result;
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::links::{EARLIER_MAX, SUCCESSOR_MIN, SUCCESSORS_MAX};
use habitus_cognition::memory::ranking::{CROWDED_MIN, RERANKED, SHORTLIST, Similarity, contrasted, rarity, reranked};
use habitus_cognition::memory::turns::{self, Turn};
use habitus_cognition::memory::words::terms;
use habitus_method::BeliefId;
use habitus_method::stats::dot;
use std::cell::Ref;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

const TERMS_MAX: usize = 64;

struct Held {
    belief: BeliefId,
    vector: Vec<f32>,
    turn: Turn,
}

/// The vectors that have been read, so that a recall reads only those that are new.
#[derive(Default)]
pub struct HeldVectors {
    embedder: String,
    through: i64,
    vectors: Vec<Held>,
    places: HashMap<BeliefId, usize>,
    speakers: BTreeSet<String>,
}

impl HeldVectors {
    fn of(&self, belief: BeliefId) -> Option<&Held> {
        self.places.get(&belief).map(|at| &self.vectors[*at])
    }

    fn speakers(&self) -> Vec<&str> {
        self.speakers.iter().map(String::as_str).collect()
    }
}

/// Scores texts as answers to the query, if it can.
pub type Rerank<'a> = &'a dyn Fn(&[String]) -> Option<Vec<f32>>;

/// What is left out is not looked at.
#[derive(Clone, Copy, Default)]
pub struct Query<'a> {
    pub text: Option<&'a str>,
    pub vector: Option<&'a [f32]>,
    /// That of [`Search::without_speakers`].
    pub unnamed: Option<&'a [f32]>,
    pub rerank: Option<Rerank<'a>>,
}

type Found = Vec<(Belief, Similarity)>;

fn sort(found: &mut [(Belief, Similarity)]) {
    found.sort_by(|a, b| b.1.score().total_cmp(&a.1.score()));
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub(crate) store: &'a Store,
}

impl<'a> Search<'a> {
    fn held(&self, beliefs: usize) -> Result<Ref<'a, HeldVectors>> {
        let (mut held, embedder) = (self.store.belief_vectors.borrow_mut(), self.store.vectors().embedder()?);
        if held.embedder != embedder || held.vectors.len() > 2 * beliefs + 100 {
            *held = HeldVectors { embedder, ..HeldVectors::default() };
        }
        let read = |row: &rusqlite::Row| {
            let turn = serde_json::from_str(row.get_ref(3)?.as_str()?)?;
            Ok((row.get(0)?, Held { belief: BeliefId(row.get(1)?), vector: vector_in(row, "vector")?, turn }))
        };
        let sql = "SELECT id, belief, vector, turn FROM belief_vectors WHERE id > ? ORDER BY id";
        for (id, own) in self.store.rows(sql, [held.through], read)? {
            let HeldVectors { through, vectors, places, speakers, .. } = &mut *held;
            *through = id;
            speakers.extend(own.turn.speaker.clone());
            places.insert(own.belief, vectors.len());
            vectors.push(own);
        }
        drop(held);
        Ok(self.store.belief_vectors.borrow())
    }

    /// `None` if it names no one who has spoken.
    pub fn without_speakers(&self, text: &str) -> Result<Option<String>> {
        Ok(turns::without_names(text, &self.held(self.store.beliefs().belief_count()?)?.speakers()))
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

    /// All that have a vector or a word of the query, the likest first. Of equals, the later comes first.
    fn ranked(&self, query: Query, beliefs: usize) -> Result<Vec<(f64, BeliefId, Similarity)>> {
        let (mut covered, mut all) = (query.text.map(|text| self.coverage(text, beliefs)).transpose()?, Vec::new());
        if let Some(vector) = query.vector {
            let held = self.held(beliefs)?;
            let mut turns = Vec::with_capacity(held.vectors.len());
            for own in held.vectors.iter().filter(|own| own.vector.len() == vector.len()) {
                let asked = query.unnamed.filter(|_| own.turn.speaker.is_some()).unwrap_or(vector);
                let words = covered.as_mut().map(|covered| covered.remove(&own.belief).unwrap_or(0.0));
                let likeness = Similarity { words, vector: Some(short(dot(&own.vector, asked))), context: 0.0 };
                turns.push((&own.turn, likeness.score()));
                all.push((own.belief, likeness));
            }
            let context = query.text.map(|text| turns::context(text, &held.speakers(), &turns)).unwrap_or_default();
            all.iter_mut().zip(context).for_each(|((_, likeness), context)| likeness.context = short(context));
        }
        let by_words = |(belief, words)| (belief, Similarity { words: Some(words), vector: None, context: 0.0 });
        all.extend(covered.into_iter().flatten().map(by_words));
        let mut ranked = Vec::from_iter(all.into_iter().map(|(belief, likeness)| (likeness.score(), belief, likeness)));
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        Ok(ranked)
    }

    /// A turn is left as it is: what it has in common with the others is the subject of their chat.
    fn contrast(&self, request: &[f32], found: &mut [(Belief, Similarity)]) {
        let held = self.store.belief_vectors.borrow();
        let note = |id| held.of(id).filter(|own| own.turn.speaker.is_none()).map(|own| &own.vector[..]);
        let embedded = found.iter_mut().filter(|(_, likeness)| likeness.vector.is_some());
        let (likenesses, vectors): (Vec<_>, Vec<&[f32]>) =
            embedded.filter_map(|(belief, likeness)| Some((likeness, note(belief.id)?))).unzip();
        likenesses
            .into_iter()
            .zip(contrasted(request, &vectors))
            .for_each(|(likeness, cosine)| likeness.vector = Some(short(cosine)));
        sort(found);
    }

    fn rerank(&self, rerank: Rerank, best: &mut [(Belief, Similarity)]) -> Result<()> {
        let texts =
            best.iter().map(|(belief, _)| self.store.beliefs().indexed_text(belief)).collect::<Result<Vec<_>>>()?;
        let (scores, held) = (rerank(&texts).unwrap_or_default(), self.store.belief_vectors.borrow());
        for ((belief, likeness), score) in best.iter_mut().zip(&scores) {
            let is_a_turn = held.of(belief.id).is_some_and(|own| own.turn.speaker.is_some());
            likeness.context = short(likeness.context + reranked(f64::from(score - scores[0]), is_a_turn));
        }
        let level = best.first().map_or(0.0, |(_, likeness)| likeness.score());
        sort(best);
        // The best keeps the level of the first, so that thresholds hold.
        let excess = best.first().map_or(0.0, |(_, likeness)| likeness.score()) - level;
        best.iter_mut().for_each(|(_, likeness)| likeness.context = short(likeness.context - excess));
        Ok(())
    }

    /// The beliefs most like a query, the likest first. One on the topic of a better one is left out, so that a fact's
    /// history crowds out no other fact.
    pub fn likest_apart(&self, query: Query, most: usize, is_wanted: impl Fn(&Belief) -> bool) -> Result<Found> {
        let (beliefs, mut found) = (self.store.beliefs().belief_count()?, Found::new());
        let crowded = query.vector.filter(|_| beliefs >= CROWDED_MIN);
        for (_, id, likeness) in self.ranked(query, beliefs)? {
            if found.len() == most.max(crowded.map_or(0, |_| SHORTLIST)) {
                break;
            }
            let is_offered = |belief: &Belief| belief.is_recallable() && is_wanted(belief);
            let Some(belief) = self.store.records().get::<Belief>(id.0)?.filter(is_offered) else { continue };
            let comes_with_another = match found.iter().find(|(known, _)| known.topic == belief.topic) {
                Some((known, _)) => self.store.beliefs().linked(known)?.iter().any(|linked| linked.id == id),
                None => false,
            };
            if !comes_with_another && found.iter().all(|(known, _)| known.id != id) {
                found.push((belief, likeness));
            }
        }
        if let Some(vector) = crowded {
            self.contrast(vector, &mut found);
            let best = RERANKED.min(found.len());
            query.rerank.map(|rerank| self.rerank(rerank, &mut found[..best])).transpose()?;
        }
        found.truncate(most);
        Ok(found)
    }

    /// Like [`Self::likest_apart`], with their linked beliefs, which share their scores and don't count towards `most`.
    /// Those of one topic stand together, the latest first. The facts that links bring come last.
    pub fn likest(&self, query: Query, most: usize, is_wanted: impl Fn(&Belief) -> bool) -> Result<Found> {
        let (mut found, mut seen) = (Found::new(), BTreeSet::new());
        for (best, likeness) in self.likest_apart(query, most, &is_wanted)? {
            let mut group = self.store.beliefs().linked(&best)?;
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
        for link in self.store.links().brought_by(&Vec::from_iter(found.iter().map(|(own, _)| own.id)))? {
            let ends = [link.earlier, link.later];
            let likeness = found.iter().find(|(own, _)| ends.contains(&own.id)).map(|(_, likeness)| *likeness);
            for id in ends.into_iter().filter(|id| seen.insert(*id)) {
                found.extend(self.store.records().get::<Belief>(id.0)?.filter(&is_wanted).zip(likeness));
            }
        }
        Ok(found)
    }

    /// The facts said before an embedded one that are most like it, the likest first. What one person says in a chat is
    /// mostly about themselves, so only their own count, unless it is the owner's note.
    pub fn likest_before(&self, fact: &Belief, text: &str) -> Result<Vec<(BeliefId, f64)>> {
        let beliefs = self.store.beliefs().belief_count()?;
        let (covered, held) = (self.coverage(text, beliefs)?, self.held(beliefs)?);
        let Some(own) = held.of(fact.id) else { return Ok(Vec::new()) };
        let is_personal = habitus_cognition::memory::speaker::depends_on_the_speaker(text);
        let is_before = |other: &&Held| {
            other.turn.is_a_fact
                && (other.turn.when.at, other.belief) < (own.turn.when.at, own.belief)
                && (other.turn.speaker == own.turn.speaker || !is_personal)
        };
        let score = |other: &Held| {
            let words = covered.get(&other.belief).copied().or(Some(0.0));
            (other.belief, Similarity { words, vector: Some(dot(&own.vector, &other.vector)), context: 0.0 }.score())
        };
        let mut found: Vec<(BeliefId, f64)> = held.vectors.iter().filter(is_before).map(score).collect();
        let by_score = |a: &(BeliefId, f64), b: &(BeliefId, f64)| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0));
        if found.len() > EARLIER_MAX {
            found.select_nth_unstable_by(EARLIER_MAX, by_score);
            found.truncate(EARLIER_MAX);
        }
        found.sort_by(by_score);
        Ok(found)
    }

    /// What a fact's speaker has said since that is most like both it and a request, the likest first.
    pub fn successors(&self, fact: BeliefId, request: &[f32]) -> Result<Vec<BeliefId>> {
        let held = self.held(self.store.beliefs().belief_count()?)?;
        let Some(own) = held.of(fact).filter(|own| own.turn.is_a_fact) else { return Ok(Vec::new()) };
        let is_later = |other: &&Held| {
            other.turn.is_a_fact && other.turn.when.at > own.turn.when.at && other.turn.speaker == own.turn.speaker
        };
        let score =
            |other: &Held| (other.belief, dot(&own.vector, &other.vector).midpoint(dot(request, &other.vector)));
        let mut found: Vec<_> =
            held.vectors.iter().filter(is_later).map(score).filter(|own| own.1 >= SUCCESSOR_MIN).collect();
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(found.into_iter().take(SUCCESSORS_MAX).map(|(id, _)| id).collect())
    }
}
