//! Methods, the examples that they come from, and the index that finds them.

use crate::{Store, digest, named};
use anyhow::{Context, Result};
use habitus_core::cycle::Listed;
use habitus_method::{ContextId, Error, ExampleId, MethodId, Stage, Standing, TextId};
use habitus_synthesis::CodeMethod;
use habitus_synthesis::template::Utterance;
use std::collections::{BTreeMap, BTreeSet};

const METHODS_A_WORD: usize = 4;

pub struct StoredMethod {
    pub listed: Listed,
    pub method: CodeMethod,
    pub standing: Standing,
    pub failures: i64,
    pub last_failure: Option<String>,
}

pub(super) fn listed(row: &rusqlite::Row) -> Result<Listed> {
    Ok(Listed {
        id: MethodId(row.get("id")?),
        context: ContextId(row.get("context")?),
        stage: named(row.get("stage")?)?,
        body: TextId(row.get("body")?),
        is_imitation: row.get::<_, Option<String>>("imitates")?.is_some(),
        is_approved: row.get("is_approved")?,
    })
}

/// A standing's examples are stored as the method's sources.
fn summary(standing: &Standing) -> Result<String> {
    Ok(serde_json::to_string(&Standing { cases: Vec::new(), suspects: Vec::new(), ..standing.clone() })?)
}

/// Search changes between versions, so an outcome holds only for the version that found it.
pub fn search_key(search: &str) -> [u8; 16] {
    digest(format!("{} {search}", env!("CARGO_PKG_VERSION")))
}

type Anchors = std::sync::Arc<[(String, Listed)]>;

#[derive(Clone, Copy)]
pub struct Methods<'a> {
    pub(crate) store: &'a Store,
}

impl Methods<'_> {
    /// Each anchor of a context with its method, in the methods' order. `None` if there are too many to go through.
    fn few_anchors(&self, context: ContextId, model: Option<&str>) -> Result<Option<Anchors>> {
        const FEW: usize = 32;
        self.store.steady(("anchors", context, model), || {
            if self.store.count("SELECT count(*) FROM (SELECT 1 FROM anchors WHERE context = ? LIMIT ?)", (context.0, FEW as i64 + 1))? > FEW {
                return Ok(None);
            }
            let sql = "SELECT methods.*, word FROM anchors CROSS JOIN methods ON methods.id = method
                WHERE anchors.context = ?1 AND (imitates IS NULL OR stage = 'active' AND (is_approved OR ?2 IS NULL OR imitates = ?2))";
            let mut anchors = self.store.rows(sql, (context.0, model), |row| Ok((row.get("word")?, listed(row)?)))?;
            anchors.sort_by_key(|(_, listed): &(String, Listed)| listed.id);
            Ok(Some(anchors.into()))
        })
    }

    /// Whether a shortlist could have a method that imitates, or one that does not.
    pub fn may_list(&self, context: ContextId, model: Option<&str>, imitating: bool) -> Result<bool> {
        let anchors = self.few_anchors(context, model)?;
        Ok(anchors.is_none_or(|anchors| anchors.iter().any(|(_, listed)| listed.is_imitation == imitating)))
    }

    pub fn shortlist(&self, context: ContextId, request: &Utterance, model: Option<&str>) -> Result<Vec<Listed>> {
        if let Some(anchors) = self.few_anchors(context, model)? {
            let has = |word: &str| word.is_empty() || request.tokens.iter().any(|token| token.key == word);
            let mut found: Vec<Listed> = anchors.iter().filter(|(word, _)| has(word)).map(|(_, own)| *own).collect();
            found.dedup();
            return Ok(found);
        }
        let words: BTreeSet<&str> = request.tokens.iter().map(|token| token.key.as_str()).chain([""]).collect();
        // `IN` and `ORDER BY` would each make a temporary table, which costs more than all the lookups.
        let sql = "SELECT methods.* FROM json_each(?2) CROSS JOIN anchors ON anchors.context = ?1 AND word = value
            CROSS JOIN methods ON methods.id = method
            WHERE imitates IS NULL OR stage = 'active' AND (is_approved OR ?3 IS NULL OR imitates = ?3)";
        let mut found = self.store.rows(sql, (context.0, serde_json::to_string(&words)?, model), listed)?;
        found.sort_by_key(|listed| listed.id);
        found.dedup();
        Ok(found)
    }

    fn stored(&self, row: &rusqlite::Row) -> Result<StoredMethod> {
        let listed = listed(row)?;
        let sources = |are_suspects: bool| {
            self.store.rows(
                "SELECT example FROM method_sources WHERE method = ? AND is_suspect = ? ORDER BY example",
                (listed.id.0, are_suspects),
                |row| Ok(ExampleId(row.get(0)?)),
            )
        };
        Ok(StoredMethod {
            listed,
            method: serde_json::from_str(&self.store.texts().text(listed.body)?)?,
            standing: Standing {
                cases: sources(false)?,
                suspects: sources(true)?,
                ..serde_json::from_str(row.get_ref("standing")?.as_str()?)?
            },
            failures: row.get("failures")?,
            last_failure: row
                .get::<_, Option<i64>>("last_failure")?
                .map(|id| self.store.texts().text(TextId(id)))
                .transpose()?,
        })
    }

    /// The methods of one context, or of all.
    pub fn methods(&self, context: Option<ContextId>) -> Result<Vec<StoredMethod>> {
        self.store.rows(
            "SELECT * FROM methods WHERE ?1 IS NULL OR context = ?1 ORDER BY id",
            [context.map(|id| id.0)],
            |row| self.stored(row),
        )
    }

    /// The methods of a context that imitate this model, or with none, those from verified examples.
    pub fn methods_of(&self, context: ContextId, model: Option<&str>) -> Result<Vec<StoredMethod>> {
        let sql = "SELECT * FROM methods WHERE context = ? AND imitates IS ? ORDER BY id";
        self.store.rows(sql, (context.0, model), |row| self.stored(row))
    }

    /// Those that verified examples could prove.
    pub fn candidates(&self) -> Result<Vec<StoredMethod>> {
        self.store.rows("SELECT * FROM methods WHERE stage = 'candidate' AND imitates IS NULL ORDER BY id", [], |row| {
            self.stored(row)
        })
    }

    pub fn method(&self, id: MethodId) -> Result<StoredMethod> {
        let found = self.store.rows("SELECT * FROM methods WHERE id = ?", [id.0], |row| self.stored(row))?.pop();
        found
            .ok_or_else(|| Error::not_found(format!("method {id}")).hint("`habitus method list` shows them all"))
            .map_err(anyhow::Error::from)
    }

    /// Stores a new method, or a new state of a known one.
    pub fn save_method(
        &self,
        id: Option<MethodId>,
        context: ContextId,
        method: &CodeMethod,
        standing: &Standing,
        stage: Stage,
    ) -> Result<MethodId> {
        let body = self.store.texts().keep(&serde_json::to_string(method)?)?;
        let summary = summary(standing)?;
        id.map(|id| self.date_body(id)).transpose()?;
        let sql = "INSERT INTO methods (id, context, stage, body, standing, imitates, is_approved) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
            ON CONFLICT DO UPDATE SET stage = ?3, body = ?4, standing = ?5, imitates = ?6, is_approved = ?7 RETURNING id";
        let imitates = standing.trial.as_ref().map(|trial| &trial.model);
        let id: i64 = self
            .store
            .value(sql, (id.map(|id| id.0), context.0, stage.name(), body.0, summary, imitates, standing.approved))?
            .context("the method was not stored")?;
        self.store.change("DELETE FROM method_sources WHERE method = ?", [id])?;
        for (examples, are_suspects) in [(&standing.cases, false), (&standing.suspects, true)] {
            for example in examples {
                self.store
                    .change("INSERT OR IGNORE INTO method_sources VALUES (?, ?, ?)", (id, example.0, are_suspects))?;
            }
        }
        self.store.change("DELETE FROM anchors WHERE method = ?", [id])?;
        for wording in &method.wordings {
            // A long word is a rare one, unless many methods have it already.
            let load = |word| {
                let sql = "SELECT count(*) FROM anchors WHERE context = ? AND word = ?";
                Ok((
                    self.store.count(sql, (context.0, word))? / METHODS_A_WORD,
                    std::cmp::Reverse(str::len(word)),
                    word,
                ))
            };
            let words: Vec<_> = wording.template.reading.pattern.anchors().map(load).collect::<Result<_>>()?;
            let word = words.iter().min().map_or("", |(.., word)| word);
            self.store.change("INSERT OR IGNORE INTO anchors VALUES (?, ?, ?)", (context.0, word, id))?;
        }
        self.store.contexts().revise(context)?;
        Ok(MethodId(id))
    }

    /// For a method whose code and examples are as they were.
    pub fn save_standing(&self, id: MethodId, standing: &Standing, stage: Stage) -> Result<()> {
        self.store
            .change("UPDATE methods SET stage = ?, standing = ? WHERE id = ?", (stage.name(), summary(standing)?, id.0))
            .map(drop)
    }

    /// Replay needs a method's old text for as long as the cycles that ran it are kept.
    fn date_body(&self, id: MethodId) -> Result<()> {
        let sql = "UPDATE texts SET era = ?1 WHERE era < ?1 AND id = (SELECT body FROM methods WHERE id = ?2)";
        self.store.change(sql, [self.store.era.get(), id.0]).map(drop)
    }

    pub fn remove_method(&self, id: MethodId) -> Result<()> {
        self.date_body(id)?;
        self.store.change("DELETE FROM coverage WHERE method = ?", [id.0])?;
        self.store.change("DELETE FROM methods WHERE id = ?", [id.0]).map(drop)
    }

    pub fn suspend(&self, id: MethodId) -> Result<()> {
        let sql = "UPDATE methods SET stage = 'suspended', standing = json_set(standing, '$.suspended', json('true')) WHERE id = ? AND stage != 'disabled'";
        self.store.change(sql, [id.0]).map(drop)
    }

    pub fn note_failure(&self, id: MethodId, why: TextId) -> Result<()> {
        self.store
            .change("UPDATE methods SET failures = failures + 1, last_failure = ? WHERE id = ?", [why.0, id.0])
            .map(drop)
    }

    pub fn searches(&self, context: ContextId, model: Option<&str>) -> Result<BTreeMap<[u8; 16], String>> {
        Ok(self
            .store
            .rows("SELECT key, outcome FROM searches WHERE context = ? AND model IS ?", (context.0, model), |row| {
                Ok(row.try_into()?)
            })?
            .into_iter()
            .collect())
    }

    /// Keeps the outcomes that are still in use, and no others.
    pub fn save_searches(
        &self,
        (context, model): (ContextId, Option<&str>),
        before: &BTreeMap<[u8; 16], String>,
        used: &BTreeMap<[u8; 16], String>,
    ) -> Result<()> {
        for (key, _) in before.iter().filter(|(key, outcome)| used.get(*key) != Some(outcome)) {
            self.store
                .change("DELETE FROM searches WHERE context = ? AND model IS ? AND key = ?", (context.0, model, key))?;
        }
        for (key, outcome) in used.iter().filter(|(key, outcome)| before.get(*key) != Some(outcome)) {
            self.store
                .change("INSERT OR REPLACE INTO searches VALUES (?, ?, ?, ?)", (key, context.0, model, outcome))?;
        }
        Ok(())
    }

    /// `None` if it is no method of an incremental learner.
    pub fn listing(&self, id: MethodId) -> Result<Option<(Listed, Option<String>)>> {
        self.store.steady(("listing", id), || {
            Ok(self
                .store
                .rows("SELECT * FROM methods WHERE id = ?", [id.0], |row| Ok((listed(row)?, row.get("imitates")?)))?
                .pop())
        })
    }
}
