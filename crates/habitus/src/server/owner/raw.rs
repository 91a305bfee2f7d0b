//! The endpoints that need more than a mind and JSON of one shape. Others parse their bodies, so the types here only
//! describe the usual form.

use super::endpoint::{ApiCall, BodySchema, Endpoint, PathId};
use super::methods::{self, ExportQuery};
use super::query::NoQuery;
use crate::report::lesson::{FeedbackLesson, TeachingLesson};
use crate::report::requests::Message;
use crate::report::schema::Object;
use crate::server::feedback::{self, Feedback};
use crate::server::grant::Grant;
use crate::server::relay::{failed, json_or_failure};
use crate::server::teaching::{self, FileOptions, failure};
use crate::server::{ServedMind, routes};
use axum::Extension;
use axum::body::Bytes;
use axum::extract::Query;
use axum::http::Uri;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use habitus_protocol::{Dialect, Face};
use schemars::JsonSchema;
use serde_json::json;
use std::sync::Arc;

#[derive(JsonSchema)]
#[expect(dead_code)]
struct ChatBody {
    messages: Vec<Message>,
    model: Option<String>,
    stream: Option<bool>,
}

#[derive(JsonSchema)]
#[expect(dead_code)]
struct ExamplesBody {
    examples: Vec<ExampleBody>,
    /// The instructions that they belong to.
    system: Option<String>,
}

#[derive(JsonSchema)]
#[expect(dead_code)]
struct ExampleBody {
    input: String,
    output: String,
}

pub fn chat() -> Endpoint {
    Endpoint {
        handler: crate::server::chat::route(Face::Chat, true),
        query: NoQuery::json_schema,
        body: Some(BodySchema::of::<ChatBody>()),
        reply: BodySchema::of::<Object>().or(&["text/event-stream"]),
    }
}

pub fn teach() -> Endpoint {
    let handler = post(async |Extension(mind): Extension<Arc<ServedMind>>, uri: Uri, body: Bytes| {
        let options = Query::try_from_uri(&uri).map_or_else(|_| FileOptions::default(), |query| query.0);
        let lesson = teaching::teach(&mind, body, "HTTP", options).await;
        json_or_failure(Dialect::OpenAi, lesson.map(|lesson| json!(lesson)))
    });
    Endpoint {
        handler,
        query: FileOptions::json_schema,
        body: Some(BodySchema::of::<ExamplesBody>().or(&["application/octet-stream"])),
        reply: BodySchema::of::<TeachingLesson>(),
    }
}

pub fn feedback() -> Endpoint {
    let handler = post(
        async |Extension(mind): Extension<Arc<ServedMind>>, Extension(grant): Extension<Arc<Grant>>, body: Bytes| {
            let judged = async { feedback::of_an_asker(&mind, grant, routes::parsed(&body)?).await };
            json_or_failure(Dialect::OpenAi, judged.await)
        },
    );
    let (body, reply) = (Some(BodySchema::of::<Feedback>()), BodySchema::of::<FeedbackLesson>());
    Endpoint { handler, query: NoQuery::json_schema, body, reply }
}

pub fn export() -> Endpoint {
    let handler = get(async |Extension(mind): Extension<Arc<ServedMind>>, path: PathId, uri: Uri| {
        let exported = async {
            let call = ApiCall::read(path, &uri)?;
            mind.look(move |services| methods::export(services, call)).await.map_err(failure)
        };
        exported.await.map_or_else(|failure| failed(Dialect::OpenAi, &failure), IntoResponse::into_response)
    });
    Endpoint {
        handler,
        query: ExportQuery::json_schema,
        body: None,
        reply: BodySchema::of::<Object>().or(&["text/x-python", "application/wasm"]),
    }
}
