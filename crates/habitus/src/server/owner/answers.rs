//! The overview, requests and contexts.

use super::Call;
use crate::report::{contexts, overview, requests};
use crate::services::Services;
use anyhow::Result;
use habitus_method::contexts::Mode;
use habitus_method::{ContextId, RequestId};
use serde::Deserialize;
use serde_json::{Value, json};

pub fn overview(services: &mut Services, _: &Call) -> Result<Value> {
    overview::overview(services)
}

pub fn requests(services: &mut Services, call: &Call) -> Result<Value> {
    requests::list(&services.store, RequestId(call.wish.through.unwrap_or(i64::MAX)), call.limit()?)
}

pub fn request(services: &mut Services, call: &Call) -> Result<Value> {
    requests::details(&services.store, RequestId(call.id))
}

pub fn contexts(services: &mut Services, call: &Call) -> Result<Value> {
    let contexts = contexts::report(services, &services.config.prices)?.contexts;
    let view = |context: &contexts::ContextReport| {
        let mut fields = json!(context);
        fields["follows_default"] = services.store.contexts().mode(ContextId(context.id.parse()?))?.is_none().into();
        Ok(fields)
    };
    contexts.iter().take(call.limit()? as usize).map(view).collect()
}

pub fn set_mode(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Setting {
        // With this, the field may be null and may not be missing.
        #[serde(deserialize_with = "Option::deserialize")]
        mode: Option<Mode>,
    }
    let Setting { mode } = call.body()?;
    services.steward().set_mode(ContextId(call.id), mode)?;
    Ok(json!({"id": call.id.to_string(), "mode": mode.unwrap_or(services.config.learning.mode)}))
}
