//! The mind's state, the operator's controls, the audit log and dreams.

use super::endpoint::ApiCall;
use super::query::Paged;
use crate::report::lesson::{self, DreamLesson};
use crate::report::overview::{self, Dream};
use crate::report::records::Episode;
use crate::report::state::{self, State};
use crate::report::{audit, inbox, schema};
use crate::services::{DreamKind, Services};
use anyhow::Result;
use habitus_core::cycle::{Control, Feature, MindMode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Serialize, JsonSchema)]
pub struct Pulse {
    /// Its name.
    mind: String,
    #[schemars(with = "schema::MindMode")]
    mode: MindMode,
    /// Differs from the last one if anything in the mind may have changed.
    revision: String,
    inbox: usize,
    disagreements: i64,
}

pub fn pulse(services: &mut Services, _: ApiCall) -> Result<Pulse> {
    let store = &services.store;
    Ok(Pulse {
        mind: services.path.file_stem().unwrap_or_default().display().to_string(),
        mode: services.life().mode()?,
        revision: format!("{}.{}", store.log().cycle_count()?, store.revision()?),
        inbox: inbox::everything(services)?.len(),
        disagreements: store.disagreements().counts()?.iter().map(|(_, count)| count).sum(),
    })
}

pub fn state(services: &mut Services, _: ApiCall) -> Result<State> {
    state::state(services)
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Order {
    Cycle,
    Pause,
    Resume,
    Reload,
    ResetWorkspace,
    ResetMotivation,
    Focus {
        text: String,
    },
    Weight {
        #[schemars(with = "schema::Feature")]
        feature: Feature,
        weight: f64,
    },
}

pub fn control(services: &mut Services, call: ApiCall, order: Order) -> Result<State> {
    match order {
        Order::Cycle => services.life().operate(Control::Cycle),
        Order::Pause => services.life().operate(Control::Pause),
        Order::Resume => services.life().operate(Control::Resume),
        Order::Reload => services.reloader().reload(),
        Order::ResetWorkspace => services.life().operate(Control::ResetWorkspace),
        Order::ResetMotivation => services.life().operate(Control::ResetMotivation),
        Order::Focus { text } => services.life().focus(&text),
        Order::Weight { feature, weight } => services.life().operate(Control::Weight(feature, weight)),
    }?;
    state(services, call)
}

pub fn audit(services: &mut Services, call: ApiCall<Paged>) -> Result<Vec<Episode>> {
    audit::entries(services, call.query.offset.count(), call.query.end()?)
}

pub fn dreams(services: &mut Services, call: ApiCall<Paged>) -> Result<Vec<Dream>> {
    Ok(services
        .store
        .dreams()
        .dreams(call.query.end()?)?
        .iter()
        .skip(call.query.offset.count())
        .map(overview::dream)
        .collect())
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewDream {
    #[serde(default)]
    #[schemars(with = "schema::DreamKind")]
    kind: DreamKind,
}

pub fn dream(services: &mut Services, _: ApiCall, NewDream { kind }: NewDream) -> Result<DreamLesson> {
    let dream = services.dreamer().dream_on_request(kind, 0)?;
    lesson::of_dream(services, &dream)
}
