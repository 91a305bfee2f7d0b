//! Every route of the server.

use super::embeddings::EmbeddingRoute;
use super::relay::{failed, json_or_failure};
use super::{
    App, ServedMind, catalog, chat, embeddings, events, forward, mcp, memory, owner, page, paths, readiness, responses,
};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderMap, Method, Uri};
use axum::response::Response;
use axum::routing::{MethodRouter, any, get, post};
use axum::{Extension, Json, Router};
use habitus_protocol::{Dialect, Face, Failure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::Arc;

type Shared = State<Arc<App>>;

/// Clients such as curl often send JSON under another content type, so the type is not checked.
pub fn parsed(body: &[u8]) -> Result<Value, Failure> {
    match serde_json::from_slice::<Value>(body) {
        Ok(object) if object.is_object() => Ok(object),
        Ok(_) => Err(Failure::invalid("the request must be a JSON object")),
        Err(error) => Err(Failure::invalid(format!("the request is not valid JSON: {error}"))),
    }
}

/// Runs typed work on a JSON object, which is a request's body or a tool's arguments.
pub async fn with_json<B: DeserializeOwned, R: Serialize, F: Future<Output = Result<R, Failure>>>(
    work: fn(Arc<ServedMind>, B) -> F,
    mind: Arc<ServedMind>,
    request: Value,
) -> Result<Value, Failure> {
    let request = serde_json::from_value(request).map_err(|error| Failure::invalid(error.to_string()))?;
    Ok(json!(work(mind, request).await?))
}

pub fn on_a_mind<B, R, F>(work: fn(Arc<ServedMind>, B) -> F) -> MethodRouter<Arc<App>>
where
    B: DeserializeOwned + Send + 'static,
    R: Serialize + 'static,
    F: Future<Output = Result<R, Failure>> + Send + 'static,
{
    post(async move |Extension(mind): Extension<Arc<ServedMind>>, body: Bytes| {
        json_or_failure(Dialect::OpenAi, async { with_json(work, mind, parsed(&body)?).await }.await)
    })
}

async fn wrong_method(method: Method, uri: Uri, headers: HeaderMap) -> Response {
    failed(paths::dialect(uri.path(), &headers), &Failure::new(405, format!("{} does not take {method}", uri.path())))
}

/// The routes of the APIs that clients know.
fn of_models() -> Router<Arc<App>> {
    let mut router = Router::new()
        .route("/v1/messages", chat::route(Face::Messages, false))
        .route("/v1/messages/count_tokens", post(forward::count_tokens))
        .route("/api/chat", chat::route(Face::OllamaChat, false))
        .route("/api/generate", chat::route(Face::OllamaGenerate, false))
        .route("/api/embed", embeddings::route(EmbeddingRoute::Ollama))
        .route("/api/embeddings", embeddings::route(EmbeddingRoute::OldOllama))
        .route("/api/tags", get(catalog::models))
        .route("/api/ps", get(catalog::state))
        .route("/api/version", get(catalog::state))
        .route("/api/show", post(catalog::show));
    for base in ["/v1"].into_iter().chain(paths::AZURE_BASES) {
        // OpenAI lists its stored completions at the first of these.
        router = router
            .route(&format!("{base}/chat/completions"), chat::route(Face::Chat, false).get(forward::other_route))
            .route(&format!("{base}/embeddings"), embeddings::route(EmbeddingRoute::OpenAi))
            .route(&format!("{base}/responses"), chat::route(Face::Responses, false))
            .route(&format!("{base}/responses/{{*rest}}"), any(responses::stored));
        if !base.contains('{') {
            router = router
                .route(&format!("{base}/models"), get(catalog::models))
                .route(&format!("{base}/models/{{*name}}"), get(catalog::model).delete(forward::other_route));
        }
    }
    router
}

pub const PROBES: [&str; 2] = ["/health", "/ready"];

/// The probes and the page's own files.
pub fn keyless(minds: Arc<[Arc<ServedMind>]>) -> Router<Arc<App>> {
    let [health, ready] = PROBES;
    page::router()
        .route(health, get(async || Json(json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")}))))
        .route(ready, get(async move |State(app): Shared| readiness::check(&app, &minds).await))
}

/// For a request whose key has been checked, and whose body has been read.
pub fn admitted() -> Router<Arc<App>> {
    let own = owner::router()
        .route("/v1/recall", on_a_mind(|mind, request| async move { memory::recall(&mind, request).await }))
        .route("/v1/observe", on_a_mind(|mind, request| async move { memory::observe(&mind, request, "HTTP").await }))
        .route("/v1/events", get(events::stream))
        .route("/metrics", get(super::metrics::scrape))
        .route("/mcp", any(mcp::over_http));
    of_models()
        .merge(own)
        .method_not_allowed_fallback(wrong_method)
        .fallback(forward::other_route)
        .layer(DefaultBodyLimit::disable())
}
