//! The mind's state, the operator's controls, the audit log and dreams.

use super::Call;
use crate::driver::{DreamKind, Driver};
use crate::report::{lesson, overview, records};
use anyhow::Result;
use habitus_core::cycle::{Control, Feature};
use serde::Deserialize;
use serde_json::Value;

pub fn state(driver: &mut Driver, _: &Call) -> Result<Value> {
    crate::report::state::state(driver)
}

pub fn control(driver: &mut Driver, call: &Call) -> Result<Value> {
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
        Order::Cycle => driver.operate(Control::Cycle),
        Order::Pause => driver.operate(Control::Pause),
        Order::Resume => driver.operate(Control::Resume),
        Order::Reload => driver.operate(Control::Reload),
        Order::ResetWorkspace => driver.operate(Control::ResetWorkspace),
        Order::ResetMotivation => driver.operate(Control::ResetMotivation),
        Order::Focus { text } => driver.focus(&text),
        Order::Weight { feature, weight } => driver.operate(Control::Weight(feature, weight)),
    }?;
    state(driver, call)
}

pub fn audit(driver: &mut Driver, call: &Call) -> Result<Value> {
    driver.store.audit_log(call.limit()?)?.iter().rev().map(|own| records::episode(&driver.store, own)).collect()
}

pub fn dreams(driver: &mut Driver, call: &Call) -> Result<Value> {
    Ok(driver.store.dreams(call.limit()?)?.iter().map(overview::dream).collect())
}

pub fn dream(driver: &mut Driver, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wanted {
        #[serde(default)]
        kind: DreamKind,
    }
    let dream = driver.dream(call.body::<Wanted>()?.kind, 0)?;
    lesson::of_dream(driver, &dream)
}
