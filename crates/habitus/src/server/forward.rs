//! Requests that habitus does not read at all, passed to a backend as they are.

use super::grant::Grant;
use super::relay::failed;
use super::{App, access, paths};
use crate::backend::{Chain, Errand, Remote};
use crate::config::Scope;
use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, header};
use axum::response::{IntoResponse, Response};
use habitus_protocol::{Dialect, Face, Failure, Incoming};
use serde_json::json;
use std::sync::Arc;

/// Browsers and MCP clients look for the first two here. A client whose base lacks `/v1` would teach nothing.
const NEVER_PASSED: [&str; 4] = ["/favicon.ico", "/.well-known/", "/chat/completions", "/v1/mind"];
/// These change the backend or its account.
const MANAGING: [&str; 9] = [
    "/api/blobs",
    "/api/copy",
    "/api/create",
    "/api/delete",
    "/api/push",
    "/api/signout",
    "/v1/organization",
    "/v1/load_",
    "/v1/unload_",
];

/// The backend's key goes with a request, so a client's key must not open all that it does. Servers keep their
/// administration at the root.
fn is_for_the_owner(method: &Method, path: &str) -> bool {
    !path.starts_with("/v1/") && !path.starts_with("/api/")
        || MANAGING.iter().any(|start| path.starts_with(start))
        || method == Method::DELETE && path.starts_with("/v1/models")
}

/// A path is judged as it is written, so one that a server could read as another is refused.
fn check(path: &str) -> Result<(), Failure> {
    let is_escaped = |code: &str| {
        let byte = code.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || b".\\_".contains(&byte))
    };
    let lower = path.to_lowercase().replace("%2f", "/");
    let is_odd =
        lower.contains("//") || lower.contains('\\') || lower.split('/').any(|part| part == "." || part == "..");
    match is_odd || lower.split('%').skip(1).any(is_escaped) {
        true => Err(Failure::invalid("the path has an empty, relative or needlessly escaped part")),
        false => Ok(()),
    }
}

fn no_route(head: &Parts) -> Failure {
    let (method, path) = (&head.method, head.uri.path());
    Failure::new(
        404,
        format!(
            "there is no route {method} {path}, and no backend for it; the OpenAI base is /v1, and the root is for Anthropic's and Ollama's clients"
        ),
    )
}

/// The one that the request names, or that a chat with its model would go to, or else the first of the client's kind.
fn backend_for<'a>(app: &'a App, head: &Parts, model: Option<&str>) -> Result<&'a Arc<Remote>, Failure> {
    let backends = &app.models.backends;
    if let Some(name) = head.headers.get("x-habitus-backend") {
        let named = backends.offered().map(Chain::first).find(|remote| remote.name == *name);
        return named.ok_or_else(|| Failure::new(404, format!("there is no backend {name:?}")));
    }
    let dialect = paths::dialect(head.uri.path(), &head.headers);
    let of_its_kind = || backends.offered().find(|chain| chain.first().dialect() == dialect);
    let chain = match model {
        // Only Ollama has these routes, and a model that is to be pulled is on no list yet.
        Some(name) if dialect == Dialect::Ollama => {
            backends.matching(name).or_else(of_its_kind).or(backends.serving(None))
        }
        Some(_) => backends.serving(model),
        None => of_its_kind().or(backends.offered().next()),
    };
    chain.map(Chain::first).ok_or_else(|| no_route(head))
}

async fn passed(app: &App, mut head: Parts, body: Bytes, to: Option<&Arc<Remote>>) -> Result<Response, Failure> {
    #[derive(serde::Deserialize)]
    struct Named {
        model: String,
    }
    let (uri, named) = (head.uri.clone(), serde_json::from_slice::<Named>(&body).ok());
    let (path, deployment) = paths::plain(uri.path());
    if NEVER_PASSED.iter().any(|start| path.starts_with(start)) {
        return Err(no_route(&head));
    }
    check(uri.path())?;
    let model = deployment.or(named.as_ref().map(|named| named.model.as_str()));
    let remote = to.map_or_else(|| backend_for(app, &head, model), Ok)?;
    let envelope = access::envelope(&mut head);
    if is_for_the_owner(&head.method, &path.to_lowercase().replace("%2f", "/")) {
        head.extensions.get::<Arc<Grant>>().expect("it was admitted").require(Scope::Owner)?;
    }
    let place = app.join_remote_calls()?;
    let errand =
        Errand { method: head.method, is_native: true, is_json: false, ..Errand::post(&path, &envelope, body) };
    let mut response = remote.endpoint.exchange(errand).await?;
    if response.status().is_redirection() && response.status() != 304 {
        return Err(remote.endpoint.failure(response).await);
    }
    let (status, mut headers) = (response.status(), response.take_headers());
    // A file that someone uploaded must not run as a page of this server, beside the owner's.
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static("sandbox"));
    let chunks = futures_util::stream::try_unfold((response, place), async |(mut response, place)| {
        Ok::<_, Failure>(response.next_piece().await?.map(|chunk| (chunk, (response, place))))
    });
    let mut passed = Response::new(Body::from_stream(chunks));
    (*passed.status_mut(), *passed.headers_mut()) = (status, headers);
    Ok(passed)
}

/// To this backend, or else to the one that the request itself points to.
pub async fn pass(app: &App, head: Parts, body: Bytes, to: Option<&Arc<Remote>>) -> Response {
    let dialect = paths::dialect(head.uri.path(), &head.headers);
    passed(app, head, body, to).await.unwrap_or_else(|failure| failed(dialect, &failure))
}

pub async fn other_route(State(app): State<Arc<App>>, request: Request) -> Response {
    let (head, body) = access::taken_apart(request).await;
    pass(&app, head, body, None).await
}

/// Anthropic's clients count a prompt's tokens before they send it. Any other backend's count is an estimate.
pub async fn count_tokens(State(app): State<Arc<App>>, request: Request) -> Response {
    let (head, body) = access::taken_apart(request).await;
    let counted = async {
        let request = Incoming::read(Face::Messages, body.clone())?;
        let remote = app.models.backends.serving(request.model()).map(Chain::first);
        if let Some(remote) = remote.filter(|remote| remote.may_have(Face::Messages) && remote.model.is_none()) {
            let response = passed(&app, head, body, Some(remote)).await?;
            if remote.dialect() == Dialect::Anthropic || ![404, 405, 501].contains(&response.status().as_u16()) {
                return Ok(response);
            }
        }
        Ok(Json(json!({"input_tokens": request.estimated_tokens()})).into_response())
    };
    counted.await.unwrap_or_else(|failure| failed(Dialect::Anthropic, &failure))
}
