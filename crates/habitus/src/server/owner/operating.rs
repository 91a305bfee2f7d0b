//! The mind's state, the operator's controls, the audit log and dreams.

use super::endpoint::ApiCall;
use super::query::Latest;
use crate::report::lesson::{self, DreamLesson};
use crate::report::overview::{self, Dream};
use crate::report::records::Episode;
use crate::report::schema;
use crate::report::state::{self, State};
use crate::services::{DreamKind, Services};
use anyhow::Result;
use habitus_core::cycle::{Control, Feature};
use schemars::JsonSchema;
use serde::Deserialize;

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

pub fn audit(services: &mut Services, call: ApiCall<Latest>) -> Result<Vec<Episode>> {
    let log = services.store.records().audit_log(call.query.limit.checked()?)?;
    log.iter().rev().map(|own| Episode::of(&services.store, own)).collect()
}

pub fn dreams(services: &mut Services, call: ApiCall<Latest>) -> Result<Vec<Dream>> {
    Ok(services.store.dreams().dreams(call.query.limit.checked()?)?.iter().map(overview::dream).collect())
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewDream {
    #[serde(default)]
    #[schemars(with = "schema::DreamKind")]
    kind: DreamKind,
}

pub fn dream(services: &mut Services, _: ApiCall, NewDream { kind }: NewDream) -> Result<DreamLesson> {
    let dream = services.dreamer().dream(kind, 0)?;
    lesson::of_dream(services, &dream)
}
