//! The links from facts to the later ones that may correct them.

use crate::Store;
use anyhow::Result;
use habitus_cognition::memory::links::{BROUGHT_MAX, LATER_MAX, is_close};
use habitus_core::cycle::Link;
use habitus_method::BeliefId;
use std::collections::BTreeSet;

/// So many of the facts that are recalled first bring their weak links too.
const BEST: usize = 2;

#[derive(Clone, Copy)]
pub struct Links<'a> {
    pub(crate) store: &'a Store,
}

impl Links<'_> {
    /// Does nothing if either is gone. What rested on the earlier alone is no longer reused.
    pub fn add(&self, Link { earlier, later, likeness, change, is_a_reply }: Link) -> Result<()> {
        let sql = "INSERT INTO links SELECT ?1, ?2, ?3, ?4, ?5 WHERE (SELECT count(*) FROM beliefs WHERE id IN (?1, ?2)) = 2
            ON CONFLICT DO UPDATE SET likeness = max(likeness, ?3), change = max(change, ?4), is_a_reply = max(is_a_reply, ?5)";
        self.store.change(sql, (earlier.0, later.0, likeness, change, is_a_reply))?;
        self.store.uses().outdate_answers(earlier)
    }

    /// The best of a fact's links at one end, whose other end is not retired.
    fn best(&self, [own, other]: [&str; 2], fact: BeliefId, most: usize) -> Result<Vec<Link>> {
        let sql = format!(
            "SELECT earlier, later, likeness, change, is_a_reply FROM links JOIN recallable ON belief = {other} WHERE {own} = ?
            ORDER BY max(likeness, 0.5 * is_a_reply) + 0.3 * change DESC, later DESC LIMIT ?"
        );
        self.store.rows(&sql, [fact.0, most as i64], |row| {
            let (earlier, later, likeness, change, is_a_reply) = row.try_into()?;
            Ok(Link { earlier: BeliefId(earlier), later: BeliefId(later), likeness, change, is_a_reply })
        })
    }

    pub fn corrections(&self, fact: BeliefId) -> Result<Vec<Link>> {
        self.best(["earlier", "later"], fact, LATER_MAX)
    }

    /// What a fact is most likely about.
    pub fn subject(&self, fact: BeliefId) -> Result<Option<Link>> {
        Ok(self.best(["later", "earlier"], fact, 1)?.pop())
    }

    /// For facts with the best first: what each is about, its corrections, and theirs. Each link has an end among the
    /// facts, or among the links before it.
    pub fn brought_by(&self, facts: &[BeliefId]) -> Result<Vec<Link>> {
        let (mut links, mut known) = (Vec::<Link>::new(), BTreeSet::from_iter(facts.iter().copied()));
        let (mut waiting, mut at) = (facts.to_vec(), 0);
        while let Some(fact) = waiting.get(at).copied() {
            let subject = if at < facts.len() { self.subject(fact)? } else { None };
            for link in self.corrections(fact)?.into_iter().chain(subject) {
                let other = if link.earlier == fact { link.later } else { link.earlier };
                // No fact goes without its best correction, however many the others have brought.
                let has_room = waiting.len() < facts.len() + BROUGHT_MAX
                    || at < facts.len() && links.iter().all(|own| own.earlier != fact) && other == link.later;
                let is_worth_it = at < BEST || is_close(link.likeness, link.is_a_reply);
                if !links.contains(&link) && (known.contains(&other) || has_room && is_worth_it) {
                    links.push(link);
                    waiting.extend(known.insert(other).then_some(other));
                }
            }
            at += 1;
        }
        Ok(links)
    }
}
