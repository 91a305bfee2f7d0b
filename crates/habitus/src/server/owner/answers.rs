//! The overview, requests and contexts.

use super::endpoint::ApiCall;
use super::query::{Latest, PageSize};
use crate::report::contexts::{self, ContextReport};
use crate::report::overview::{self, Overview};
use crate::report::requests::{self, Request, RequestDetails};
use crate::report::schema;
use crate::services::Services;
use anyhow::Result;
use habitus_method::contexts::Mode;
use habitus_method::{ContextId, RequestId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub fn overview(services: &mut Services, _: ApiCall) -> Result<Overview> {
    overview::overview(services)
}

#[derive(Deserialize, JsonSchema)]
pub struct RequestQuery {
    #[serde(default)]
    limit: PageSize,
    /// The latest id to include.
    through: Option<i64>,
}

pub fn requests(services: &mut Services, ApiCall { query, .. }: ApiCall<RequestQuery>) -> Result<Vec<Request>> {
    requests::list(&services.store, RequestId(query.through.unwrap_or(i64::MAX)), query.limit.checked()?)
}

pub fn request(services: &mut Services, call: ApiCall) -> Result<RequestDetails> {
    requests::details(&services.store, RequestId(call.id))
}

#[derive(Serialize, JsonSchema)]
pub struct Context {
    #[serde(flatten)]
    report: ContextReport,
    /// Whether its mode is the configured one, for want of its own.
    follows_default: bool,
}

pub fn contexts(services: &mut Services, call: ApiCall<Latest>) -> Result<Vec<Context>> {
    let contexts = contexts::report(services, &services.config.prices)?.contexts;
    let view = |report: ContextReport| {
        let follows_default = services.store.contexts().mode(ContextId(report.id.parse()?))?.is_none();
        Ok(Context { report, follows_default })
    };
    contexts.into_iter().take(call.query.limit.checked()? as usize).map(view).collect()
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
