//! A context's methods as a file, out and in. The file's bytes pass as they are.

use super::endpoint::{ApiCall, BodySchema, Endpoint, PathId};
use crate::report::promotion::ImportedContext;
use crate::server::ServedMind;
use crate::server::relay::{failed, json_or_failure};
use crate::server::teaching::failure;
use crate::services::{ContextFile, Services};
use anyhow::{Context, Result};
use axum::Extension;
use axum::body::Bytes;
use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use habitus_method::{ContextId, Error, MethodId};
use habitus_protocol::Dialect;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;

#[derive(Deserialize, JsonSchema)]
struct ChosenMethods {
    /// Their ids, with commas between. By default all of the context's.
    methods: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct TrialModel {
    /// The model to try them on. By default the one that they imitate.
    for_model: Option<String>,
}

fn exported(services: &Services, ApiCall { id, query }: ApiCall<ChosenMethods>) -> Result<Response> {
    let ids = query.methods.iter().flat_map(|ids| ids.split(',')).map(|id| id.trim().parse().ok().map(MethodId));
    let chosen: Vec<_> =
        ids.collect::<Option<_>>().context(Error::refused("`methods` takes ids with commas between"))?;
    let headers = [
        (header::CONTENT_TYPE, "application/json".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"context-{id}.json\"")),
    ];
    Ok((headers, services.exporter().export(ContextId(id), &chosen)?.write()?).into_response())
}

fn imported(services: &Services, call: &ApiCall<TrialModel>, body: &[u8]) -> Result<Value> {
    let text = crate::import::decode("the file", body).map_err(|error| Error::refused(error.to_string()))?;
    let arrived = ContextFile::read(&text)
        .and_then(|file| Ok((services.importer().import(&file, call.query.for_model.as_deref())?, file)));
    let (arrival, file) = arrived.context("cannot import the file")?;
    Ok(json!(ImportedContext::of(services, &file, &arrival)?))
}

pub fn export() -> Endpoint {
    let handler = get(async |Extension(mind): Extension<Arc<ServedMind>>, path: PathId, uri: Uri| {
        let done = async {
            let call = ApiCall::read(path, &uri)?;
            mind.look(move |services| exported(services, call)).await.map_err(failure)
        };
        done.await.unwrap_or_else(|failure| failed(Dialect::OpenAi, &failure))
    });
    Endpoint { handler, query: ChosenMethods::json_schema, body: None, reply: BodySchema::of::<ContextFile>() }
}

pub fn import() -> Endpoint {
    let handler = post(async |Extension(mind): Extension<Arc<ServedMind>>, path: PathId, uri: Uri, body: Bytes| {
        let done = async {
            let call = ApiCall::read(path, &uri)?;
            mind.teach(move |services| imported(services, &call, &body)).await.map_err(failure)
        };
        json_or_failure(Dialect::OpenAi, done.await)
    });
    let (body, reply) = (Some(BodySchema::of::<ContextFile>()), BodySchema::of::<ImportedContext>());
    Endpoint { handler, query: TrialModel::json_schema, body, reply }
}
