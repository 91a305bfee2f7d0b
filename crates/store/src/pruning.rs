//! Takes things out of play. No example is ever deleted here.

use crate::Store;
use crate::vectors::vector_in;
use anyhow::Result;
use habitus_cognition::spaces::{Plasticity, representatives};
use habitus_method::{ExampleId, MethodId, SpaceId};
use std::collections::{BTreeMap, BTreeSet};

const KEPT_IN_PLAY: usize = 3;
/// The examples that stay in play are chosen from a method's latest.
const CANDIDATES_MAX: i64 = 500;
const UNUSED_MILLIS: i64 = 30 * 86_400_000;
const RELIABILITY_MIN: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Pruning<'a> {
    pub(crate) store: &'a Store,
}

impl Pruning<'_> {
    /// The methods that have more examples in play than they need.
    pub fn methods_to_prune(&self, cases_min: usize) -> Result<Vec<MethodId>> {
        let sql = "SELECT method FROM method_sources JOIN methods ON methods.id = method JOIN verified ON verified.id = example
            WHERE NOT is_suspect AND stage IN ('candidate', 'active', 'compiled') AND space IS NOT NULL GROUP BY method
            HAVING count(*) >= ?1 AND (sum(NOT is_archived) != max(?2, count(DISTINCT space))
                OR count(DISTINCT space) > count(DISTINCT iif(is_archived, NULL, space)))";
        self.store.rows(sql, [cases_min as i64, KEPT_IN_PLAY as i64], |row| Ok(MethodId(row.get(0)?)))
    }

    /// Leaves the method one example in each of its spaces, and three at least. Returns how many more are archived.
    pub fn archive_covered(&self, method: MethodId) -> Result<usize> {
        let sql =
            "SELECT id, space, vector FROM method_sources JOIN verified ON id = example JOIN vectors USING (input)
            WHERE method = ? AND NOT is_suspect AND space IS NOT NULL ORDER BY is_archived, id DESC LIMIT ?";
        let rows = self.store.rows(sql, [method.0, CANDIDATES_MAX], |row| {
            Ok(((ExampleId(row.get(0)?), SpaceId(row.get(1)?)), vector_in(row, "vector")?))
        })?;
        let (examples, vectors): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let mut by_space: BTreeMap<SpaceId, Vec<usize>> = BTreeMap::new();
        examples.iter().enumerate().for_each(|(at, (_, space))| by_space.entry(*space).or_default().push(at));
        let typical = |own: &Vec<usize>| {
            own[representatives(&own.iter().map(|at| vectors[*at].clone()).collect::<Vec<_>>(), Vec::new(), 1)[0]]
        };
        let kept = representatives(&vectors, by_space.values().map(typical).collect(), KEPT_IN_PLAY);
        let kept = serde_json::to_string(&kept.iter().map(|at| examples[*at].0).collect::<Vec<_>>())?;
        self.store
            .change("UPDATE examples SET is_archived = 0 WHERE id IN (SELECT value FROM json_each(?))", [&kept])?;
        let sql = "UPDATE examples SET is_archived = 1 WHERE NOT is_archived AND space IS NOT NULL AND id NOT IN (SELECT value FROM json_each(?))
            AND id IN (SELECT example FROM method_sources WHERE method = ? AND NOT is_suspect)";
        self.store.change(sql, (kept, method.0))
    }

    /// Takes requests that nobody verified out of spaces that have not proved reliable, after a month unused.
    /// A young space keeps all of them, until it is itself unused for as long.
    pub fn drop_stale_members(&self, now: i64) -> Result<usize> {
        let stale = "NOT is_seed AND at < ?1 AND NOT EXISTS (SELECT 1 FROM examples WHERE input = space_sources.input AND +space = space_sources.space)";
        let (before, mut dropped) = (now - UNUSED_MILLIS, 0);
        let ids = self.store.rows(&format!("SELECT space FROM space_sources WHERE {stale}"), [before], |row| {
            Ok(SpaceId(row.get(0)?))
        })?;
        for id in BTreeSet::from_iter(ids) {
            let space = self.store.spaces().space(id)?;
            let is_in_use =
                self.store.count("SELECT max(at) >= ? FROM space_sources WHERE space = ?", [before, id.0])? > 0;
            let is_young = is_in_use && Plasticity::of(self.store.spaces().holdings(id)?.members) == Plasticity::High;
            if !is_young && !space.standing.is_owners() && space.region.reliability(now) < RELIABILITY_MIN {
                dropped += self
                    .store
                    .change(&format!("DELETE FROM space_sources WHERE {stale} AND space = ?2"), [before, id.0])?;
                self.store.reshaping().note_reshaping()?;
                self.store.spaces().refit_space(id)?;
            }
        }
        Ok(dropped)
    }

    pub fn archived_count(&self) -> Result<usize> {
        let sql = "SELECT count(*) FROM verified WHERE id IN (SELECT example FROM covered)
            OR space IN (SELECT id FROM spaces WHERE standing = 'archived')";
        self.store.count(sql, [])
    }

    /// The examples, mistakes and pieces of advice that a model may be shown.
    pub fn guidance_count(&self) -> Result<usize> {
        let sql = "SELECT (SELECT count(*) FROM examples WHERE status = 'wrong' AND request IS NOT NULL) + (SELECT count(text) FROM advice)";
        Ok(self.store.examples().verified_count()? - self.archived_count()? + self.store.count(sql, [])?)
    }
}
