//! The mind's state, the operator's controls, the audit log and dreams.

use super::Call;
use crate::report::{lesson, overview, records};
use crate::services::{DreamKind, Services};
use anyhow::Result;
use habitus_core::cycle::{Control, Feature};
use serde::Deserialize;
use serde_json::Value;

pub fn state(services: &mut Services, _: &Call) -> Result<Value> {
    crate::report::state::state(services)
}

pub fn control(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(tag = "action", rename_all = "snake_case")]
    enum Order {
        Cycle,
        Pause,
        Resume,
        Reload,
        ResetWorkspace,
        ResetMotivation,
        Focus { text: String },
        Weight { feature: Feature, weight: f64 },
    }
    match call.body()? {
        Order::Cycle => services.life().operate(Control::Cycle),
        Order::Pause => services.life().operate(Control::Pause),
        Order::Resume => services.life().operate(Control::Resume),
        Order::Reload => services.life().operate(Control::Reload),
        Order::ResetWorkspace => services.life().operate(Control::ResetWorkspace),
        Order::ResetMotivation => services.life().operate(Control::ResetMotivation),
        Order::Focus { text } => services.life().focus(&text),
        Order::Weight { feature, weight } => services.life().operate(Control::Weight(feature, weight)),
    }?;
    state(services, call)
}

pub fn audit(services: &mut Services, call: &Call) -> Result<Value> {
    services
        .store
        .records()
        .audit_log(call.limit()?)?
        .iter()
        .rev()
        .map(|own| records::episode(&services.store, own))
        .collect()
}

pub fn dreams(services: &mut Services, call: &Call) -> Result<Value> {
    Ok(services.store.dreams().dreams(call.limit()?)?.iter().map(overview::dream).collect())
}

pub fn dream(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wanted {
        #[serde(default)]
        kind: DreamKind,
    }
    let dream = services.dreamer().dream(call.body::<Wanted>()?.kind, 0)?;
    lesson::of_dream(services, &dream)
}
