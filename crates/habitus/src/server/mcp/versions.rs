//! The tools that list a method's versions and restore one.

use crate::report::method::Method;
use crate::report::versions;
use crate::server::ServedMind;
use crate::server::teaching::{Id, failure};
use habitus_method::MethodId;
use habitus_protocol::Failure;
use rmcp::model::Tool;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;

pub fn tools() -> [Tool; 2] {
    let id = json!({"type": "string", "description": "The method's id, which ends its tool's name"});
    let version = json!({"type": "integer", "description": "By default the one before the latest change"});
    let tools = [
        (
            "method_versions",
            "Lists what a method was before each change. The last is the current one.",
            json!({"id": id}),
        ),
        ("restore_method", "Puts an earlier version of a method back, whole.", json!({"id": id, "version": version})),
    ];
    tools.map(|(name, description, properties)| {
        super::tool(name.to_owned(), description.to_owned(), properties, &["id"])
    })
}

#[derive(Deserialize)]
pub struct Named {
    id: Id,
    version: Option<u32>,
}

pub async fn list(mind: Arc<ServedMind>, Named { id, .. }: Named) -> Result<Value, Failure> {
    mind.look(move |services| Ok(json!({"versions": versions::list(services, MethodId(id.0))?}))).await.map_err(failure)
}

pub async fn restore(mind: Arc<ServedMind>, Named { id, version }: Named) -> Result<Method, Failure> {
    let work = move |services: &mut crate::services::Services| {
        services.method_versions().restore(MethodId(id.0), version)?;
        Method::of(services, MethodId(id.0))
    };
    mind.teach(work).await.map_err(failure)
}
