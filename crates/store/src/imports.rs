//! Fitted methods from another mind, with the proof that they came with.

use crate::{FitSection, Store, StoredLedger};
use anyhow::{Context, Result};
use habitus_method::proof::Ledger;
use habitus_method::{ContextId, ExampleId, MethodId, RequestId};
use serde::{Deserialize, Serialize};

/// A query for the methods whose evidence for the gate came in a file, and cannot be gathered again.
pub(crate) const IMPORTED_METHODS: &str =
    "SELECT method FROM parts JOIN imports ON imports.context = parts.context AND shelf = parts.model
    UNION SELECT id FROM methods WHERE standing -> '$.trial.carried' NOT NULL";

#[derive(Clone)]
pub struct ImportRow {
    pub id: i64,
    pub context: ContextId,
    /// Its parts and its checks are filed under this, in the place of a model.
    pub shelf: String,
    pub model: Option<String>,
    pub embedder: String,
}

/// One method, as its own mind's ledger knew it.
#[derive(Clone, Serialize, Deserialize)]
pub struct CarriedMethod {
    pub learner: String,
    pub key: String,
    /// It was stopped at this example of that mind's, and only later checks count.
    pub since: Option<ExampleId>,
    /// It was the only one of its pool there.
    pub is_alone: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CarriedProof {
    /// `None` for taught methods, whose checks are in their fit.
    pub ledger: Option<Ledger>,
    pub methods: Vec<CarriedMethod>,
}

impl CarriedProof {
    /// A ledger as a file holds it.
    pub fn ledger_bytes(ledger: &Ledger) -> Result<Vec<u8>> {
        Ok(postcard::to_allocvec(ledger)?)
    }

    pub fn read_ledger(bytes: &[u8]) -> Option<Ledger> {
        postcard::from_bytes(bytes).ok()
    }
}

/// The texts among a fit's numbers. Only their lengths tell where they end.
fn texts_in(mut bytes: &[u8]) -> Vec<&str> {
    const LONG_BYTES: usize = 128;
    let mut texts = Vec::new();
    while !bytes.is_empty() {
        let text = postcard::from_bytes::<&str>(bytes).ok();
        let text =
            text.filter(|text| !text.contains(|c: char| c.is_control() && !c.is_whitespace())).unwrap_or_default();
        texts.extend(Some(text).filter(|text| !text.is_empty()));
        // A short one may be chance, and hide a real one.
        bytes = &bytes[if text.len() < LONG_BYTES { 1 } else { text.len() }..];
    }
    texts
}

#[derive(Clone, Copy)]
pub struct Imports<'a> {
    pub(crate) store: &'a Store,
}

impl Imports<'_> {
    /// Those of one context or of all, the latest first.
    pub fn imports(&self, context: Option<ContextId>) -> Result<Vec<ImportRow>> {
        let sql = "SELECT id, context, shelf, model, embedder FROM imports WHERE context BETWEEN ? AND ?
            AND length(body) > 0 ORDER BY +id DESC";
        let read = |row: &rusqlite::Row| {
            let (id, context, shelf, model, embedder) = row.try_into()?;
            Ok(ImportRow { id, context: ContextId(context), shelf, model, embedder })
        };
        let span = context.map_or([0, i64::MAX], |own| [own.0; 2]);
        self.store.steady(("imports", context), || self.store.rows(sql, span, read))
    }

    /// `None` if another process has just dropped it.
    pub fn content(&self, id: i64) -> Result<Option<(Vec<FitSection>, CarriedProof)>> {
        let body: Option<Vec<u8>> =
            self.store.value("SELECT body FROM imports WHERE id = ? AND length(body) > 0", [id])?;
        body.map(|body| postcard::from_bytes(&body).ok().with_context(|| format!("import {id} is damaged"))).transpose()
    }

    /// The code methods that came with a proof.
    pub fn imported_code(&self) -> Result<Vec<MethodId>> {
        let sql = "SELECT id FROM methods WHERE imitates NOT NULL AND standing -> '$.trial.carried' NOT NULL";
        Ok(self.store.ids(sql, [])?.into_iter().map(MethodId).collect())
    }

    pub fn has(&self, context: ContextId, shelf: &str) -> Result<bool> {
        Ok(self.store.count("SELECT 1 FROM imports WHERE context = ? AND shelf = ?", (context.0, shelf))? > 0)
    }

    /// Returns its methods. Only the replies that come after this check them.
    pub fn add(
        &self,
        (context, shelf): (ContextId, &str),
        model: Option<&str>,
        sections: &[FitSection],
        proof: &CarriedProof,
    ) -> Result<Vec<MethodId>> {
        let store = self.store;
        let row = (context.0, shelf, model, store.vectors().embedder()?, postcard::to_allocvec(&(sections, proof))?);
        store.insert("INSERT INTO imports VALUES (NULL, ?, ?, ?, ?, ?)", row)?;
        let start = StoredLedger {
            through_call: store.count("SELECT max(id) FROM calls", [])? as i64,
            through_request: RequestId(store.log().next_event_id()?.0),
            ..StoredLedger::default()
        };
        store.ledgers().save(context, shelf, &start)?;
        proof.methods.iter().map(|own| store.fits().keep_part(context, shelf, &own.key)).collect()
    }

    /// The first model that has replied in a context after this call.
    pub fn first_model_after(&self, context: ContextId, call: i64) -> Result<Option<String>> {
        let sql = "SELECT requests.model FROM calls INDEXED BY calls_by_context CROSS JOIN requests ON requests.id = request
            WHERE calls.context = ? AND purpose = 'answer' AND calls.id > ? AND requests.model NOT NULL AND result NOT NULL
            ORDER BY calls.id LIMIT 1";
        self.store.value(sql, [context.0, call])
    }

    pub fn set_model(&self, id: i64, model: &str) -> Result<()> {
        self.store.change("UPDATE imports SET model = ? WHERE id = ? AND model IS NULL", (model, id)).map(drop)
    }

    /// Its row stays, so that the same file brings nothing new.
    pub fn retire(&self, id: i64) -> Result<()> {
        self.store.change("UPDATE imports SET body = x'' WHERE id = ?", [id]).map(drop)
    }

    /// Erases those whose texts have something to be forgotten. Says how many methods went.
    pub(crate) fn forget(&self, must_go: impl Fn(&str) -> bool) -> Result<usize> {
        let going = self.store.rows("SELECT context, shelf, body FROM imports", [], |row| {
            let (context, shelf, body): (i64, String, Vec<u8>) = row.try_into()?;
            // A phrase may be a list of words, and JSON is read as such only by itself.
            let texts = texts_in(&body);
            let is_hit = must_go(&texts.join("\n")) || texts.iter().any(|text| text.starts_with('{') && must_go(text));
            Ok(is_hit.then_some((context, shelf)))
        })?;
        let mut methods = 0;
        for (context, shelf) in going.into_iter().flatten() {
            let (own, place) = ("WHERE context = ? AND model = ?", (context, &shelf));
            self.store
                .change(&format!("DELETE FROM coverage WHERE method IN (SELECT method FROM parts {own})"), place)?;
            methods += self.store.change(&format!("DELETE FROM parts {own}"), place)?;
            self.store.change(&format!("DELETE FROM ledgers {own}"), place)?;
            self.store.change("DELETE FROM imports WHERE context = ? AND shelf = ?", place)?;
        }
        Ok(methods)
    }
}
