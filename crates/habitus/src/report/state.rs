//! The mind as it is now: its mode, workspace, motivation and self-model.

use super::steps::{by_feature, of_cycle};
use crate::services::Services;
use anyhow::Result;
use habitus_cognition::records::{Action, Goal, Prediction, Question};
use habitus_core::cycle::{AFFECTS, DRIVES, Fingerprint, Subject};
use habitus_method::EventId;
use serde_json::{Map, Value, json};

/// A thought fades from the workspace within this many cycles.
const CYCLES_HELD: u64 = 25;

fn levels(levels: impl Iterator<Item = (Value, Option<f64>)>) -> Map<String, Value> {
    levels.map(|(name, level)| (name.as_str().unwrap_or_default().to_owned(), level.unwrap_or(0.0).into())).collect()
}

pub fn state(services: &Services) -> Result<Value> {
    let (store, now) = (&services.store, services.clock.now());
    let mut state = store.log().state()?;
    state.motivation.fade_until(now);
    let cycles = store.log().cycles_after(state.cycle.saturating_sub(CYCLES_HELD))?;
    let steps = cycles.iter().map(|cycle| of_cycle(store, cycle)).collect::<Result<Vec<_>>>()?.concat();
    let thought = |(subject, activation): &(Subject, f64)| {
        let event =
            if let Subject::Event(id) = subject { store.log().events(EventId(id.0 - 1), *id)?.pop() } else { None };
        let event = event.map(|(id, event)| {
            json!(format!("{} (event {id})", json!(event)["event"].as_str().unwrap_or_default().replace('_', " ")))
        });
        let subject = json!(subject);
        let offered = steps
            .iter()
            .rev()
            .find(|step| step["step"] == "thought_candidate" && step["subject"] == subject)
            .unwrap_or(&Value::Null);
        let kind = subject.as_object().and_then(|subject| subject.keys().next());
        let summary = event.as_ref().unwrap_or(&offered["summary"]);
        Ok(
            json!({"kind": kind, "subject": subject, "summary": summary, "activation": activation, "score": offered["score"], "features": offered["features"]}),
        )
    };
    let loops = state.attention.suppressed.iter().filter(|(_, until)| *until > now);
    let loops = loops
        .filter_map(|(print, until)| if let Fingerprint::Sign(sign) = print { Some((*sign, *until)) } else { None });
    let (motivation, own, stock) = (&state.motivation, &state.self_model, services.life().stock()?);
    Ok(json!({
        "mode": state.wakefulness.mode_at(now),
        "focus": state.wakefulness.focus.map(|text| store.texts().text(text)).transpose()?,
        "cycles": state.cycle,
        "unread_observations": store.records().last_id::<habitus_cognition::records::Observation>()?.saturating_sub(state.observed_through.0).max(0),
        "workspace": state.attention.workspace.iter().map(thought).collect::<Result<Value>>()?,
        "suppressed": loops.map(|(sign, until)| Ok(json!({"text": store.texts().text(sign)?, "until": crate::clock::written(until)}))).collect::<Result<Value>>()?,
        "drives": levels(DRIVES.iter().map(|(drive, ..)| (json!(drive), motivation.drives.get(drive).copied()))),
        "affect": levels(AFFECTS.iter().map(|(which, ..)| (json!(which), motivation.affect.get(which).copied()))),
        "weights": by_feature(motivation.weights(&state.weights)),
        "self": {
            "methods": stock.methods, "facts": stock.facts, "requests": stock.requests, "without_the_model": stock.without_the_model,
            "failed_of_latest_10_calls": own.failed_calls(), "predictions_scored": own.predictions, "came_true": own.came_true,
            "brier_score": own.brier_score(), "open_predictions": store.records().open_count::<Prediction>()?, "open_goals": store.records().open_count::<Goal>()?,
            "open_questions": store.records().open_count::<Question>()?, "open_actions": store.records().open_count::<Action>()?,
        },
    }))
}
