//! What each method was before the owner changed it.

use crate::{Store, name_of, named};
use anyhow::Result;
use habitus_method::{ContextId, Example, ExampleId, MethodId, Stage, Standing, Steering, TextId};
use habitus_synthesis::CodeMethod;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Edit,
    Import,
    Restore,
    Field,
}

pub enum VersionContent {
    Code(Box<CodeMethod>, Standing),
    /// A fit is derived from the examples and from this.
    Fitted(Steering),
}

pub struct StoredVersion {
    /// From 1, for each method.
    pub number: u32,
    pub stage: Stage,
    pub content: VersionContent,
    /// What took its place, and when. `None` for the method as it is now.
    pub replaced: Option<(Change, i64)>,
}

impl Change {
    pub fn name(self) -> String {
        name_of(self)
    }
}

#[derive(Clone, Copy)]
pub struct Versions<'a> {
    pub(crate) store: &'a Store,
}

impl Versions<'_> {
    pub fn current_number(&self, id: MethodId) -> Result<u32> {
        let sql = "SELECT max(number) FROM method_versions WHERE method = ?1 OR part = ?1";
        Ok(self.store.count(sql, [id.0])? as u32 + 1)
    }

    /// Keeps a code method as it is now.
    pub fn keep_code(&self, id: MethodId, change: Change, now: i64) -> Result<()> {
        let standing = serde_json::to_string(&self.store.methods().method(id)?.standing)?;
        let sql = "INSERT INTO method_versions SELECT NULL, methods.id, NULL, ?, stage, body, ?, trained, trials, ?, ?
            FROM methods LEFT JOIN coverage ON method = methods.id WHERE methods.id = ?";
        self.store.change(sql, (self.current_number(id)?, standing, change.name(), now, id.0)).map(drop)
    }

    pub fn keep_fitted(&self, id: MethodId, steering: &Steering, stage: Stage, change: Change, now: i64) -> Result<()> {
        let body = self.store.texts().keep(&serde_json::to_string(steering)?)?;
        let sql = "INSERT INTO method_versions VALUES (NULL, NULL, ?, ?, ?, ?, NULL, NULL, NULL, ?, ?)";
        self.store.change(sql, (id.0, self.current_number(id)?, stage.name(), body.0, change.name(), now)).map(drop)
    }

    /// The earliest first, without those whose text was erased.
    pub fn versions_of(&self, id: MethodId) -> Result<Vec<StoredVersion>> {
        let sql = "SELECT number, stage, texts.body, standing, replaced_by, replaced_at FROM method_versions own
            JOIN texts ON texts.id = own.body WHERE (method = ?1 OR part = ?1) AND texts.body IS NOT NULL ORDER BY number";
        self.store.rows(sql, [id.0], |row| {
            let (number, stage, body, standing, change, at): (_, _, String, Option<String>, _, _) = row.try_into()?;
            let content = match standing {
                Some(standing) => VersionContent::Code(serde_json::from_str(&body)?, serde_json::from_str(&standing)?),
                None => VersionContent::Fitted(serde_json::from_str(&body)?),
            };
            Ok(StoredVersion { number, stage: named(stage)?, content, replaced: Some((named(change)?, at)) })
        })
    }

    pub fn restore_coverage(&self, id: MethodId, number: u32) -> Result<()> {
        self.store.change("DELETE FROM coverage WHERE method = ?", [id.0])?;
        let sql = "INSERT INTO coverage (method, context, trained, trials) SELECT method, context, trained, trials
            FROM method_versions JOIN methods ON methods.id = method WHERE method = ? AND number = ? AND trained IS NOT NULL";
        self.store.change(sql, (id.0, number)).map(drop)
    }

    /// A kept standing, without the examples that have left play, expired or been erased since.
    pub fn with_examples_left(&self, mut standing: Standing) -> Result<Standing> {
        let sql = "SELECT id FROM examples WHERE id IN (SELECT value FROM json_each(?))
            AND +status IN ('taught', 'confirmed', 'corrected', 'observed') ORDER BY id";
        for examples in [&mut standing.cases, &mut standing.suspects] {
            *examples = self.store.ids(sql, [serde_json::to_string(examples)?])?.into_iter().map(ExampleId).collect();
        }
        Ok(standing)
    }

    /// The examples that were retired as being of an earlier rule.
    pub fn retired(&self, context: ContextId) -> Result<Vec<Example>> {
        let sql = "SELECT examples.id, inputs.body, outputs.body FROM examples
            JOIN texts inputs ON inputs.id = input JOIN texts outputs ON outputs.id = output
            WHERE context = ? AND status = 'outdated' AND inputs.body IS NOT NULL AND outputs.body IS NOT NULL
              AND examples.id NOT IN (SELECT example FROM reliances) ORDER BY examples.id";
        self.store.rows(sql, [context.0], |row| {
            let (id, input, output): (_, String, String) = row.try_into()?;
            Ok(Example::new(ExampleId(id), &input, &output))
        })
    }

    /// Brings retired examples back. One that has been answered anew or marked wrong since counts as replaced.
    pub fn reinstate(&self, examples: &[ExampleId]) -> Result<()> {
        let sql = "UPDATE examples AS own SET status = CASE
                WHEN EXISTS (SELECT 1 FROM examples WHERE conversation = own.conversation
                    AND (+status IN ('taught', 'confirmed', 'corrected') OR +status = 'wrong' AND output = own.output)) THEN 'replaced'
                WHEN own.request IS NULL THEN 'taught'
                WHEN own.output IS (SELECT result FROM requests WHERE id = own.request) THEN 'confirmed'
                ELSE 'corrected' END
            WHERE own.id = ? AND own.status = 'outdated'";
        examples.iter().rev().try_for_each(|id| self.store.change(sql, [id.0]).map(drop))
    }

    /// For erasure. Drops the versions whose text `must_go`, and what else was kept of the methods of these contexts
    /// that may rest on an erased example. Returns the texts that they held.
    pub(crate) fn forget(&self, contexts: &[ContextId], must_go: impl Fn(TextId) -> bool) -> Result<Vec<TextId>> {
        let mut gone = Vec::new();
        for table in ["method_versions", "relearnings"] {
            for body in self.store.ids(&format!("SELECT body FROM {table}"), [])? {
                if must_go(TextId(body)) {
                    self.store.change(&format!("DELETE FROM {table} WHERE body = ?"), [body])?;
                    gone.push(body);
                }
            }
        }
        // A digest of a short secret could be guessed.
        self.store.change("UPDATE method_versions SET trials = '[]' WHERE trials IS NOT NULL", [])?;
        let within = "method IN (SELECT id FROM methods WHERE context IN (SELECT value FROM json_each(?)))";
        let contexts = serde_json::to_string(contexts)?;
        self.store
            .change(&format!("UPDATE method_versions SET trained = NULL, trials = NULL WHERE {within}"), [&contexts])?;
        gone.extend(self.store.ids(&format!("DELETE FROM relearnings WHERE {within} RETURNING body"), [&contexts])?);
        Ok(gone.into_iter().map(TextId).collect())
    }
}
