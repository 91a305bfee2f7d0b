//! Turns a typed function into a handler, together with the schemas of what it takes and gives.

use super::query::{AnyQuery, NoQuery};
use crate::server::relay::json_or_failure;
use crate::server::routes::on_a_mind;
use crate::server::teaching::failure;
use crate::server::{App, ServedMind};
use crate::services::Services;
use anyhow::Result;
use axum::Extension;
use axum::body::Bytes;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, Query};
use axum::http::Uri;
use axum::routing::{MethodFilter, MethodRouter, on};
use habitus_method::Error;
use habitus_protocol::{Dialect, Failure};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::Arc;

pub type Describe = fn(&mut SchemaGenerator) -> Schema;

/// A body's schema as JSON, and the other media types that it may have.
pub struct BodySchema {
    pub json: Describe,
    pub others: &'static [&'static str],
}

impl BodySchema {
    pub fn of<T: JsonSchema>() -> Self {
        Self { json: SchemaGenerator::subschema_for::<T>, others: &[] }
    }

    pub fn or(self, others: &'static [&'static str]) -> Self {
        Self { others, ..self }
    }
}

pub struct Endpoint {
    pub handler: MethodRouter<Arc<App>>,
    pub query: Describe,
    /// A POST has one, and a GET has none.
    pub body: Option<BodySchema>,
    pub reply: BodySchema,
}

/// Which of the mind's lanes does the work, so that no control waits behind a search.
#[derive(Clone, Copy)]
pub enum Lane {
    Read,
    Quick,
    Slow,
}

pub type PathId = Result<Option<Path<i64>>, PathRejection>;

pub struct ApiCall<Q = NoQuery> {
    /// 0 for a route that takes none.
    pub id: i64,
    pub query: Q,
}

impl<Q: DeserializeOwned> ApiCall<Q> {
    pub fn read(path: PathId, uri: &Uri) -> Result<Self, Failure> {
        let id = path.map_err(|_| Failure::new(404, "an id is a whole number"))?.map_or(0, |id| id.0);
        let query = Query::<AnyQuery>::try_from_uri(uri).and_then(|_| Query::try_from_uri(uri));
        Ok(Self { id, query: query.map_err(|error| Failure::invalid(error.body_text()))?.0 })
    }
}

fn in_lane<Q: DeserializeOwned + Send + 'static>(
    verb: MethodFilter,
    lane: Lane,
    work: impl Fn(&mut Services, ApiCall<Q>, &[u8]) -> Result<Value> + Copy + Send + Sync + 'static,
) -> MethodRouter<Arc<App>> {
    erased(
        verb,
        lane,
        Arc::new(move |path, uri, body| {
            let call = ApiCall::read(path, uri)?;
            Ok(Box::new(move |services| work(services, call, &body)))
        }),
    )
}

type Job = Box<dyn FnOnce(&mut Services) -> Result<Value> + Send>;
type Prepare = Arc<dyn Fn(PathId, &Uri, Bytes) -> Result<Job, Failure> + Send + Sync>;

/// It is not generic, so axum's and the lanes' code is compiled once for all routes.
fn erased(verb: MethodFilter, lane: Lane, prepare: Prepare) -> MethodRouter<Arc<App>> {
    on(verb, async move |Extension(mind): Extension<Arc<ServedMind>>, path: PathId, uri: Uri, body: Bytes| {
        let done = async {
            let job = prepare(path, &uri, body)?;
            match lane {
                Lane::Read => mind.look(job).await,
                Lane::Quick => mind.remember(job).await,
                Lane::Slow => mind.teach(job).await,
            }
            .map_err(failure)
        };
        json_or_failure(Dialect::OpenAi, done.await)
    })
}

pub fn get<Q, R>(work: fn(&mut Services, ApiCall<Q>) -> Result<R>) -> Endpoint
where
    Q: DeserializeOwned + JsonSchema + Send + 'static,
    R: Serialize + JsonSchema + 'static,
{
    let handler = in_lane(MethodFilter::GET, Lane::Read, move |services, call, _| Ok(json!(work(services, call)?)));
    Endpoint { handler, query: Q::json_schema, body: None, reply: BodySchema::of::<R>() }
}

pub fn post<Q, B, R>(lane: Lane, work: fn(&mut Services, ApiCall<Q>, B) -> Result<R>) -> Endpoint
where
    Q: DeserializeOwned + JsonSchema + Send + 'static,
    B: DeserializeOwned + JsonSchema + 'static,
    R: Serialize + JsonSchema + 'static,
{
    let handler = in_lane(MethodFilter::POST, lane, move |services, call, body| {
        let body = serde_json::from_slice(body)
            .map_err(|error| Error::refused(format!("the request does not fit this route: {error}")))?;
        Ok(json!(work(services, call, body)?))
    });
    Endpoint { handler, query: Q::json_schema, body: Some(BodySchema::of::<B>()), reply: BodySchema::of::<R>() }
}

/// A POST whose work is also an MCP tool, and picks its own lane.
pub fn shared<B, R, F>(work: fn(Arc<ServedMind>, B) -> F) -> Endpoint
where
    B: DeserializeOwned + JsonSchema + Send + 'static,
    R: Serialize + JsonSchema + 'static,
    F: Future<Output = Result<R, Failure>> + Send + 'static,
{
    Endpoint {
        handler: on_a_mind(work),
        query: NoQuery::json_schema,
        body: Some(BodySchema::of::<B>()),
        reply: BodySchema::of::<R>(),
    }
}
