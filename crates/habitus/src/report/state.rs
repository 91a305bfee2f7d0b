//! The mind as it is now: its mode, workspace, motivation and self-model.

use super::schema;
use super::steps::{by_feature, of_cycle};
use crate::clock::written;
use crate::services::Services;
use anyhow::Result;
use habitus_cognition::records::{Action, Expectation, Goal, Observation, Question};
use habitus_core::cycle::{AFFECTS, DRIVES, MindMode, RepeatKey, Subject};
use habitus_method::EventId;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};

/// A thought fades from the workspace within this many cycles.
const CYCLES_HELD: u64 = 25;

#[derive(Serialize, JsonSchema)]
pub struct State {
    #[schemars(with = "schema::MindMode")]
    mode: MindMode,
    focus: Option<String>,
    cycles: u64,
    unread_observations: i64,
    workspace: Vec<Thought>,
    suppressed: Vec<Suppressed>,
    #[schemars(with = "schema::Levels")]
    drives: Map<String, Value>,
    #[schemars(with = "schema::Levels")]
    affect: Map<String, Value>,
    #[schemars(with = "schema::Levels")]
    weights: Value,
    #[serde(rename = "self")]
    self_model: SelfModel,
}

#[derive(Serialize, JsonSchema)]
struct Thought {
    kind: Option<String>,
    /// What it is about. The shape depends on `kind`.
    subject: Value,
    summary: Option<String>,
    activation: f64,
    score: Option<f64>,
    #[schemars(with = "Option<schema::Levels>")]
    features: Value,
}

/// Something that the mind ignores for a while.
#[derive(Serialize, JsonSchema)]
struct Suppressed {
    text: String,
    #[schemars(with = "schema::Time")]
    until: String,
}

#[derive(Serialize, JsonSchema)]
struct SelfModel {
    methods: usize,
    facts: usize,
    requests: usize,
    without_the_model: usize,
    failed_of_latest_10_calls: u32,
    predictions_scored: u32,
    came_true: u32,
    brier_score: Option<f64>,
    open_predictions: usize,
    open_goals: usize,
    open_questions: usize,
    open_actions: usize,
}

fn levels(levels: impl Iterator<Item = (Value, Option<f64>)>) -> Map<String, Value> {
    levels.map(|(name, level)| (name.as_str().unwrap_or_default().to_owned(), level.unwrap_or(0.0).into())).collect()
}

pub fn state(services: &Services) -> Result<State> {
    let (store, now) = (&services.store, services.clock.now());
    let mut state = store.log().state()?;
    state.motivation.fade_until(now);
    let cycles = store.log().cycles_after(state.cycle.saturating_sub(CYCLES_HELD))?;
    let steps = cycles.iter().map(|cycle| of_cycle(store, cycle)).collect::<Result<Vec<_>>>()?.concat();
    let thought = |(subject, activation): &(Subject, f64)| {
        let event =
            if let Subject::Event(id) = subject { store.log().events(EventId(id.0 - 1), *id)?.pop() } else { None };
        let event = event.map(|(id, event)| {
            format!("{} (event {id})", json!(event)["event"].as_str().unwrap_or_default().replace('_', " "))
        });
        let subject = json!(subject);
        let offered = steps
            .iter()
            .rev()
            .find(|step| step["step"] == "thought_candidate" && step["subject"] == subject)
            .unwrap_or(&Value::Null);
        Ok(Thought {
            kind: subject.as_object().and_then(|subject| subject.keys().next().cloned()),
            subject,
            summary: event.or_else(|| offered["summary"].as_str().map(str::to_owned)),
            activation: *activation,
            score: offered["score"].as_f64(),
            features: offered["features"].clone(),
        })
    };
    let loops = state.attention.suppressed.iter().filter(|(_, until)| *until > now);
    let loops =
        loops.filter_map(|(print, until)| if let RepeatKey::Sign(sign) = print { Some((*sign, *until)) } else { None });
    let (motivation, own, stock) = (&state.motivation, &state.self_model, services.life().stock()?);
    let suppressed = |(sign, until)| Ok(Suppressed { text: store.texts().text(sign)?, until: written(until) });
    let records = store.records();
    Ok(State {
        mode: state.wakefulness.mode_at(now),
        focus: state.wakefulness.focus.map(|text| store.texts().text(text)).transpose()?,
        cycles: state.cycle,
        unread_observations: records.last_id::<Observation>()?.saturating_sub(state.observed_through.0).max(0),
        workspace: state.attention.workspace.iter().map(thought).collect::<Result<_>>()?,
        suppressed: loops.map(suppressed).collect::<Result<_>>()?,
        drives: levels(DRIVES.iter().map(|(drive, ..)| (json!(drive), motivation.drives.get(drive).copied()))),
        affect: levels(AFFECTS.iter().map(|(which, ..)| (json!(which), motivation.affect.get(which).copied()))),
        weights: by_feature(motivation.weights(&state.weights, services.config.motives())),
        self_model: SelfModel {
            methods: stock.methods,
            facts: stock.facts,
            requests: stock.requests,
            without_the_model: stock.without_the_model,
            failed_of_latest_10_calls: own.failed_calls(),
            predictions_scored: own.predictions,
            came_true: own.came_true,
            brier_score: own.brier_score(),
            open_predictions: records.open_count::<Expectation>()?,
            open_goals: records.open_count::<Goal>()?,
            open_questions: records.open_count::<Question>()?,
            open_actions: records.open_count::<Action>()?,
        },
    })
}
