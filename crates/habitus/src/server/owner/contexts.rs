//! Contexts, which the page calls jobs: their reports, names, modes and ceilings.

use super::endpoint::ApiCall;
use super::query::{Offset, PageSize};
use crate::report::contexts::{self, ContextReport, Selection};
use crate::report::jobs::{self, Jobs};
use crate::report::names::ContextNames;
use crate::report::schema;
use crate::services::Services;
use anyhow::Result;
use habitus_method::contexts::{Frame, Mode};
use habitus_method::{ContextId, Error};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
pub struct ContextQuery {
    #[serde(default)]
    limit: PageSize,
    #[serde(default)]
    offset: Offset,
    /// Only this one.
    context: Option<i64>,
}

impl ContextQuery {
    fn selection(&self) -> Result<Selection> {
        let page = Selection::Page { skipped: self.offset.count(), most: self.limit.checked()? as usize };
        Ok(self.context.map_or(page, |id| Selection::Only(ContextId(id))))
    }
}

pub fn jobs(services: &mut Services, call: ApiCall<ContextQuery>) -> Result<Jobs> {
    jobs::jobs(services, call.query.selection()?)
}

#[derive(Serialize, JsonSchema)]
pub struct ContextName {
    id: String,
    name: String,
}

pub fn names(services: &mut Services, _: ApiCall) -> Result<Vec<ContextName>> {
    let names = ContextNames::read(&services.store)?;
    names.listed().map(|id| Ok(ContextName { id: id.to_string(), name: names.of(id)? })).collect()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["name"]))]
pub struct Naming {
    #[serde(deserialize_with = "Option::deserialize")]
    #[schemars(with = "Option<String>")]
    name: Option<String>,
}

pub fn set_name(services: &mut Services, call: ApiCall, Naming { name }: Naming) -> Result<ContextName> {
    services.steward().set_name(ContextId(call.id), name.as_deref())?;
    Ok(ContextName { id: call.id.to_string(), name: ContextNames::read(&services.store)?.of(ContextId(call.id))? })
}

#[derive(Serialize, JsonSchema)]
pub struct FixedText {
    /// A message's role, or `options` for the fields that shape a reply, such as its format.
    role: &'static str,
    /// With `{…}` where requests vary.
    content: String,
}

pub fn fixed_text(services: &mut Services, call: ApiCall) -> Result<Vec<FixedText>> {
    let missing = |_| Error::not_found(format!("context {}", call.id));
    let definition = services.store.contexts().context(ContextId(call.id)).map_err(missing)?;
    let options = definition
        .tools
        .is_some()
        .then(|| FixedText { role: "options", content: format!("{:#}", definition.options()) });
    let turns =
        definition.turns.iter().map(|(role, text)| FixedText { role: role.name(), content: Frame::shown(text) });
    Ok(turns.chain(options).collect())
}

#[derive(Serialize, JsonSchema)]
pub struct Context {
    #[serde(flatten)]
    report: ContextReport,
    /// Whether its mode is the configured one, for want of its own.
    follows_default: bool,
}

pub fn list(services: &mut Services, call: ApiCall<ContextQuery>) -> Result<Vec<Context>> {
    let contexts = contexts::report(services, &services.config.prices, call.query.selection()?)?.contexts;
    let view = |report: ContextReport| {
        let follows_default = services.store.contexts().mode(ContextId(report.id.parse()?))?.is_none();
        Ok(Context { report, follows_default })
    };
    contexts.into_iter().map(view).collect()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["mode"]))]
pub struct Setting {
    // With this, the field may be null and may not be missing.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schemars(with = "Option<schema::Mode>")]
    mode: Option<Mode>,
}

#[derive(Serialize, JsonSchema)]
pub struct ContextMode {
    id: String,
    #[schemars(with = "schema::Mode")]
    mode: Mode,
}

pub fn set_mode(services: &mut Services, call: ApiCall, Setting { mode }: Setting) -> Result<ContextMode> {
    services.steward().set_mode(ContextId(call.id), mode)?;
    Ok(ContextMode { id: call.id.to_string(), mode: mode.unwrap_or(services.config.learning.mode) })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["max_error"]))]
pub struct CeilingSetting {
    /// From 0.001 to 0.5.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schemars(with = "Option<f64>")]
    max_error: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
pub struct ContextCeiling {
    id: String,
    max_error: f64,
}

pub fn set_max_error(services: &mut Services, call: ApiCall, setting: CeilingSetting) -> Result<ContextCeiling> {
    services.steward().set_max_error(ContextId(call.id), setting.max_error)?;
    Ok(ContextCeiling { id: call.id.to_string(), max_error: services.catalog().max_error_of(ContextId(call.id))? })
}
