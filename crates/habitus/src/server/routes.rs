//! Every route of the server.

use super::access::{self, Door};
use super::grant::Grant;
use super::relay::{failed, json_or_failure};
use super::{App, ServedMind, catalog, embeddings, events, exchange, forward, mcp, memory, owner, page};
use anyhow::{Context, Result};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, Uri};
use axum::middleware::from_fn_with_state;
use axum::response::Response;
use axum::routing::{MethodRouter, any, get, post};
use axum::{Extension, Json, Router};
use habitus_cognition::expansion::Thinking;
use habitus_protocol::{Dialect, Face, Failure, Incoming};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::Arc;
use tower_http::cors::{AllowHeaders, CorsLayer};

type Shared = State<Arc<App>>;

/// Clients such as curl often send JSON under another content type, so the type is not checked.
pub fn parsed(body: &[u8]) -> Result<Value, Failure> {
    match serde_json::from_slice::<Value>(body) {
        Ok(object) if object.is_object() => Ok(object),
        Ok(_) => Err(Failure::invalid("the request must be a JSON object")),
        Err(error) => Err(Failure::invalid(format!("the request is not valid JSON: {error}"))),
    }
}

fn thinking(headers: &HeaderMap) -> Result<Option<Thinking>, Failure> {
    let read = |value: &HeaderValue| match value.to_str().unwrap_or_default().to_lowercase().as_str() {
        "auto" => Ok(Thinking::Auto),
        "1" | "true" | "yes" | "on" => Ok(Thinking::Forced),
        "0" | "false" | "no" | "off" => Ok(Thinking::Off),
        _ => Err(Failure::invalid("`x-habitus-think` takes on, off or auto")),
    };
    headers.get("x-habitus-think").map(read).transpose()
}

fn waives(headers: &HeaderMap) -> Result<Option<String>, Failure> {
    const BYTES_MAX: usize = 500;
    let read = |value: &HeaderValue| match std::str::from_utf8(value.as_bytes()) {
        Ok(parts) if parts.len() <= BYTES_MAX => Ok(parts.to_owned()),
        _ => Err(Failure::invalid(format!(
            "`x-habitus-waive` takes `reasons`, or up to {BYTES_MAX} bytes of field names with commas between"
        ))),
    };
    headers.get("x-habitus-waive").map(read).transpose()
}

fn face(face: Face) -> MethodRouter<Arc<App>> {
    chat(face, false)
}

pub fn chat(face: Face, is_from_the_page: bool) -> MethodRouter<Arc<App>> {
    post(
        async move |State(app): Shared,
                    Extension(mind): Extension<Arc<ServedMind>>,
                    Extension(grant): Extension<Arc<Grant>>,
                    headers: HeaderMap,
                    body: Bytes| {
            let bypasses = headers.get("x-habitus-bypass").is_some_and(|value| {
                !["0", "false", "no", "off"].iter().any(|no| value.as_bytes().eq_ignore_ascii_case(no.as_bytes()))
            });
            let read = |body| {
                let (thinking, request) = (thinking(&headers)?, Incoming::new(face, body)?);
                let user = headers.get("x-openwebui-user-id").map(|id| String::from_utf8_lossy(id.as_bytes()));
                let client = grant.client(request.end_user(user.as_deref())).filter(|_| !is_from_the_page);
                Ok((exchange::Preferences { client, thinking, waives: waives(&headers)?, is_from_the_page }, request))
            };
            match habitus_protocol::exact::request(&body).and_then(read) {
                Ok((preferences, request)) => {
                    exchange::answer(app, (!bypasses).then_some(mind), request, preferences, &headers).await
                }
                Err(failure) => failed(face.dialect(), &failure),
            }
        },
    )
}

fn embedding(route: embeddings::EmbeddingRoute) -> MethodRouter<Arc<App>> {
    post(async move |State(app): Shared, uri: Uri, headers: HeaderMap, body: Bytes| {
        json_or_failure(
            access::dialect(uri.path()),
            async { embeddings::embed(&app, route, parsed(&body)?, &headers).await }.await,
        )
    })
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

async fn wrong_method(method: Method, uri: Uri) -> Response {
    failed(access::dialect(uri.path()), &Failure::new(405, format!("{} does not take {method}", uri.path())))
}

pub fn router(app: Arc<App>, doors: Arc<[Door]>) -> Result<Router> {
    let origins = app.settings.allowed_origins.iter().map(|origin| {
        HeaderValue::from_str(origin.trim_end_matches('/'))
            .with_context(|| format!("{origin:?} in allowed_origins is no origin"))
    });
    let cors = CorsLayer::new()
        .allow_origin(origins.collect::<Result<Vec<_>>>()?)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(["x-habitus-id", "x-habitus-path"].map(HeaderName::from_static));
    let openai = Router::new()
        .route("/v1/chat/completions", face(Face::Chat))
        .route("/v1/responses", face(Face::Responses))
        .route("/v1/embeddings", embedding(embeddings::EmbeddingRoute::OpenAi))
        .route("/v1/models", get(async |State(app): Shared| Json(catalog::models(&app).await)))
        .route(
            "/v1/models/{*name}",
            get(async |State(app): Shared, Path(name): Path<String>| {
                json_or_failure(Dialect::OpenAi, catalog::model(&app, &name).await)
            }),
        );
    let ollama = Router::new()
        .route("/api/chat", face(Face::OllamaChat))
        .route("/api/generate", face(Face::OllamaGenerate))
        .route("/api/embed", embedding(embeddings::EmbeddingRoute::Ollama))
        .route("/api/embeddings", embedding(embeddings::EmbeddingRoute::OldOllama))
        .route("/api/tags", get(async |State(app): Shared| Json(catalog::tags(&app).await)))
        .route("/api/ps", get(async |State(app): Shared| Json(catalog::running(&app).await)))
        .route("/api/version", get(async |State(app): Shared| Json(catalog::version(&app).await)))
        .route(
            "/api/show",
            post(async |State(app): Shared, body: Bytes| {
                json_or_failure(Dialect::Ollama, async { catalog::show(&app, parsed(&body)?).await }.await)
            }),
        );
    let own = owner::router()
        .route("/v1/recall", on_a_mind(|mind, request| async move { memory::recall(&mind, request).await }))
        .route("/v1/observe", on_a_mind(|mind, request| async move { memory::observe(&mind, request, "HTTP").await }))
        .route("/v1/events", get(events::stream))
        .route("/metrics", get(super::metrics::scrape))
        .route("/mcp", any(mcp::over_http));
    Ok(openai
        .merge(ollama)
        .merge(own)
        .method_not_allowed_fallback(wrong_method)
        .fallback(forward::other_route)
        .layer(DefaultBodyLimit::disable())
        .layer(from_fn_with_state((app.clone(), doors), access::admit))
        .route("/health", get(async || Json(json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")}))))
        .merge(page::router())
        .layer(cors)
        .layer(from_fn_with_state(app.clone(), access::check_sender))
        .with_state(app))
}
