//! Spaces: their map, and what the owner does to them.

use super::endpoint::ApiCall;
use super::query::{Offset, PageSize};
use crate::report::schema;
use crate::report::spaces::{self, SpaceDetails, SpaceMap};
use crate::server::teaching::Id;
use crate::services::{NewSpace, Services, SpaceChange};
use anyhow::Result;
use habitus_cognition::spaces::SpaceStanding;
use habitus_cognition::spaces::graph::EdgeKind;
use habitus_method::{ContextId, SpaceId};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct SpaceQuery {
    #[serde(default)]
    limit: PageSize,
    #[serde(default)]
    offset: Offset,
    /// The archived ones instead.
    #[serde(default)]
    archived: bool,
}

pub fn map(services: &mut Services, ApiCall { query, .. }: ApiCall<SpaceQuery>) -> Result<SpaceMap> {
    let standing = query.archived.then_some(SpaceStanding::Archived);
    let all = services.store.spaces().spaces(standing, query.limit.after(query.offset)?)?;
    spaces::map(services, all.get(query.offset.count()..).unwrap_or_default())
}

pub fn show(services: &mut Services, call: ApiCall) -> Result<SpaceDetails> {
    spaces::details(services, SpaceId(call.id))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSpaceBody {
    name: String,
    about: Option<String>,
    parent: Option<Id>,
    context: Option<Id>,
}

pub fn create(
    services: &mut Services,
    _: ApiCall,
    NewSpaceBody { name, about, parent, context }: NewSpaceBody,
) -> Result<SpaceDetails> {
    let (parent, context) = (parent.map(|id| SpaceId(id.0)), context.map(|id| ContextId(id.0)));
    let made =
        services.space_editor().create_space(&NewSpace { name: &name, about: about.as_deref(), parent, context })?;
    spaces::changed(services, made)
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub enum SpaceEdit {
    Promote {
        name: Option<String>,
    },
    Dismiss,
    Archive,
    Restore,
    Merge {
        to: Id,
    },
    /// Undoes the last merge into it.
    Unmerge,
    Link {
        #[schemars(with = "schema::EdgeKind")]
        kind: EdgeKind,
        to: Id,
        weight: Option<f64>,
    },
    Unlink {
        #[schemars(with = "Option<schema::EdgeKind>")]
        kind: Option<EdgeKind>,
        to: Id,
    },
}

pub fn change(services: &mut Services, call: ApiCall, change: SpaceEdit) -> Result<SpaceDetails> {
    let change = match change {
        SpaceEdit::Promote { name } => SpaceChange::Promote(name),
        SpaceEdit::Dismiss => SpaceChange::Dismiss,
        SpaceEdit::Archive => SpaceChange::Archive,
        SpaceEdit::Restore => SpaceChange::Restore,
        SpaceEdit::Merge { to } => SpaceChange::MergeInto(SpaceId(to.0)),
        SpaceEdit::Unmerge => SpaceChange::Unmerge,
        SpaceEdit::Link { kind, to, weight } => SpaceChange::Link(kind, SpaceId(to.0), weight.unwrap_or(1.0)),
        SpaceEdit::Unlink { kind, to } => SpaceChange::Unlink(kind, SpaceId(to.0)),
    };
    let changed = services.space_editor().change_space(SpaceId(call.id), &change)?;
    spaces::changed(services, (changed, false))
}
