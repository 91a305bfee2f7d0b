//! Spaces: their map, and what the owner does to them.

use super::{Call, Id};
use crate::report::spaces;
use crate::services::{NewSpace, Services, SpaceChange};
use anyhow::Result;
use habitus_cognition::spaces::Standing;
use habitus_cognition::spaces::graph::EdgeKind;
use habitus_method::{ContextId, SpaceId};
use serde::Deserialize;
use serde_json::Value;

pub fn map(services: &mut Services, call: &Call) -> Result<Value> {
    spaces::map(
        services,
        &services.store.spaces().spaces(call.wish.archived.then_some(Standing::Archived), call.limit()?)?,
    )
}

pub fn show(services: &mut Services, call: &Call) -> Result<Value> {
    spaces::details(services, SpaceId(call.id))
}

pub fn create(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wanted {
        name: String,
        about: Option<String>,
        parent: Option<Id>,
        context: Option<Id>,
    }
    let Wanted { name, about, parent, context } = call.body()?;
    let (parent, context) = (parent.map(|id| SpaceId(id.0)), context.map(|id| ContextId(id.0)));
    let made =
        services.space_editor().create_space(&NewSpace { name: &name, about: about.as_deref(), parent, context })?;
    spaces::changed(services, made)
}

pub fn change(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
    enum Change {
        Promote { name: Option<String> },
        Dismiss,
        Archive,
        Restore,
        Merge { to: Id },
        Link { kind: EdgeKind, to: Id, weight: Option<f64> },
        Unlink { kind: Option<EdgeKind>, to: Id },
    }
    let change = match call.body()? {
        Change::Promote { name } => SpaceChange::Promote(name),
        Change::Dismiss => SpaceChange::Dismiss,
        Change::Archive => SpaceChange::Archive,
        Change::Restore => SpaceChange::Restore,
        Change::Merge { to } => SpaceChange::MergeInto(SpaceId(to.0)),
        Change::Link { kind, to, weight } => SpaceChange::Link(kind, SpaceId(to.0), weight.unwrap_or(1.0)),
        Change::Unlink { kind, to } => SpaceChange::Unlink(kind, SpaceId(to.0)),
    };
    let changed = services.space_editor().change_space(SpaceId(call.id), &change)?;
    spaces::changed(services, changed)
}
