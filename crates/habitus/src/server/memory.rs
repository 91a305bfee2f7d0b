//! Remembering, recalling and observing, for HTTP and MCP.

use super::ServedMind;
use super::teaching::failure;
use crate::import::notes::{self, NOTES_MAX, Note};
use crate::report::memory::{self, NotedFact, NotedTotals};
use crate::services::{By, SensorReport, Services, Telling};
use anyhow::{Result, ensure};
use habitus_cognition::memory::belief::Moment;
use habitus_method::Error;
use habitus_protocol::Failure;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::sync::Arc;

const RECALLED_MAX: u64 = 100;

fn dated(services: &Services, request: &Value) -> Result<Vec<(Note, Moment)>> {
    let read = || {
        let notes = notes::of_json(request, &Note::default())?;
        ensure!((1..=NOTES_MAX).contains(&notes.len()), "a request must hold 1 to {NOTES_MAX} statements");
        notes
            .into_iter()
            .map(|note| services.clock.read_past(note.time.as_deref()).map(|when| (note, when)))
            .collect::<Result<Vec<_>>>()
    };
    read().map_err(|error| Error::refused(format!("{error:#}")).into())
}

// `notes::of_json` reads it, and also takes lists and other names for the fields.
#[derive(Deserialize, JsonSchema)]
pub struct StatementsBody(#[schemars(with = "Statement")] Value);

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes the usual form")]
struct Statement {
    text: String,
    /// Who says so, if not the owner.
    source: Option<String>,
    /// When it was said, if not now.
    time: Option<String>,
    /// The id of a fact that no longer holds.
    replaces: Option<String>,
}

/// One statement gives its fact, and a list gives totals.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum RememberReply {
    One(NotedFact),
    Many(NotedTotals),
}

pub async fn remember(
    mind: Arc<ServedMind>,
    StatementsBody(request): StatementsBody,
) -> Result<RememberReply, Failure> {
    let work = move |services: &mut Services| {
        let telling = |(note, when): (Note, Moment)| Telling {
            text: note.text,
            when,
            source: note.source,
            file: None,
            replaces: note.replaces,
        };
        let noted =
            services.memory().remember(&dated(services, &request)?.into_iter().map(telling).collect::<Vec<_>>())?;
        // Many at once are left to the next dream, and are found by their words until then.
        if noted.len() <= 100 {
            services.memory().embed_news()?;
        }
        if request["text"].is_string() {
            memory::noted(&services.store, &noted[0]).map(RememberReply::One)
        } else {
            Ok(RememberReply::Many(memory::totals(&noted)))
        }
    };
    mind.remember(work).await.map_err(failure)
}

pub async fn recall(mind: &ServedMind, request: Value) -> Result<Value, Failure> {
    let text = request["text"].as_str().or(request["query"].as_str());
    let text = text.ok_or_else(|| Failure::invalid("`text` must hold what to recall by"))?.to_owned();
    let most = if request["limit"].is_null() {
        Some(5)
    } else {
        request["limit"].as_u64().filter(|most| (1..=RECALLED_MAX).contains(most))
    };
    let most = most.ok_or_else(|| Failure::invalid(format!("`limit` must be from 1 to {RECALLED_MAX}")))?;
    let work = move |services: &mut Services| {
        let found = services.memory().recall_beliefs(&text, By::Both, most as usize)?;
        Ok(json!({"facts": memory::recalled(&services.store, &found)?}))
    };
    mind.remember(work).await.map_err(failure)
}

pub async fn observe(mind: &ServedMind, request: Value, face: &'static str) -> Result<Value, Failure> {
    let work = move |services: &mut Services| {
        let report = |(note, when): (Note, Moment)| SensorReport {
            text: note.text,
            source: note.source.unwrap_or(face.to_owned()),
            when,
            is_urgent: note.is_urgent,
            is_pinned: false,
            state: note.state,
        };
        let ids = services.life().observe(&dated(services, &request)?.into_iter().map(report).collect::<Vec<_>>())?;
        Ok(json!({"ids": ids.iter().map(ToString::to_string).collect::<Vec<_>>()}))
    };
    let taken = match mind.answer(work.clone()).await {
        // The lane of answers waits for no lock, and an alarm must not be lost to that.
        Err(error) if error.to_string() == super::answering::LOCKED => mind.remember(work).await,
        taken => taken,
    };
    taken.map_err(failure)
}
