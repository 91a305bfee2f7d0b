//! Who may ask, and how much: `Host`, `Origin`, the key and the size of a request.

use super::grant::{Grant, scope_of};
use super::relay::failed;
use super::{App, ServedMind};
use crate::config::Key;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, header};
use axum::middleware::Next;
use axum::response::Response;
use futures_util::StreamExt;
use habitus_protocol::{Dialect, Failure};
use sha2::{Digest, Sha256};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use subtle::ConstantTimeEq;

const UPLOAD_LIMIT: Duration = Duration::from_secs(120);
/// A client that is still sending does not read its refusal, so the rest is thrown away for this long.
const DISCARD_LIMIT: Duration = Duration::from_secs(10);

/// A mind, the digest of the key to it if it needs one, and what that key may do.
pub struct Door {
    key: Option<[u8; 32]>,
    mind: Arc<ServedMind>,
    grant: Arc<Grant>,
}

impl Door {
    pub fn locked(key: &Key, secret: &str, mind: Arc<ServedMind>) -> Self {
        let digest = Sha256::digest(secret).into();
        Self { key: Some(digest), mind, grant: Grant::of(key, &digest).into() }
    }

    pub fn open(callers_are_owner: bool, mind: Arc<ServedMind>) -> Self {
        Self { key: None, mind, grant: Grant::without_a_key(callers_are_owner).into() }
    }
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// A web page can point a name of its own at this machine, and cannot do that with an address.
fn check_host_and_origin(app: &App, headers: &HeaderMap) -> Result<(), Failure> {
    let host = text(headers, header::HOST).unwrap_or_default();
    let authority = host.parse::<Authority>().ok().filter(|_| !host.contains('@'));
    let name = authority.as_ref().map_or("", |authority| authority.host());
    let is_allowed = |allowed: &str| allowed.eq_ignore_ascii_case(name) || allowed.eq_ignore_ascii_case(host);
    let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    if !is_address && !is_allowed("localhost") && !app.settings.allowed_hosts.iter().any(|allowed| is_allowed(allowed))
    {
        return Err(Failure::new(
            403,
            format!("the host {host:?} is not allowed; add its name to allowed_hosts in the configuration"),
        ));
    }
    let Some(origin) = text(headers, header::ORIGIN) else { return Ok(()) };
    let is_own = origin.split_once("://").is_some_and(|(_, authority)| authority.eq_ignore_ascii_case(host));
    match is_own
        || app.settings.allowed_origins.iter().any(|allowed| allowed.trim_end_matches('/').eq_ignore_ascii_case(origin))
    {
        true => Ok(()),
        false => Err(Failure::new(
            403,
            format!("the origin {origin:?} is not allowed; add it to allowed_origins in the configuration"),
        )),
    }
}

fn opened<'a>(doors: &'a [Door], headers: &HeaderMap, path: &str) -> Result<&'a Door, Failure> {
    let bearer = text(headers, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    let given = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map_or("", |(_, key)| key.trim());
    let given = Sha256::digest(given);
    let opened = doors.iter().find(|door| door.key.is_none_or(|key| key.ct_eq(&given[..]).into()));
    let refusal = || {
        Failure::new(401, "the API key is missing or wrong; send it as `Authorization: Bearer KEY`")
            .coded("invalid_api_key")
    };
    let door = opened.ok_or_else(refusal)?;
    scope_of(path).map_or(Ok(()), |scope| door.grant.require(scope)).map(|()| door)
}

fn discard(mut body: axum::body::BodyDataStream) {
    tokio::spawn(tokio::time::timeout(DISCARD_LIMIT, async move { while let Some(Ok(_)) = body.next().await {} }));
}

async fn within_limit(body: Body, headers: &HeaderMap, most: usize) -> Result<Body, Failure> {
    let declared = text(headers, header::CONTENT_LENGTH).and_then(|length| length.parse().ok()).unwrap_or(0);
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    while bytes.len().max(declared) <= most {
        let Some(chunk) = chunks.next().await else { return Ok(bytes.into()) };
        bytes.extend_from_slice(&chunk.map_err(|error| Failure::invalid(format!("the request broke off: {error}")))?);
    }
    discard(chunks);
    Err(Failure::new(413, format!("the request is over the limit of {most} bytes (max_request_bytes)")))
}

pub fn dialect(path: &str) -> Dialect {
    if path.starts_with("/api/") { Dialect::Ollama } else { Dialect::OpenAi }
}

/// For every route.
pub async fn check_sender(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let response = match check_host_and_origin(&app, request.headers()) {
        Ok(()) => next.run(request).await,
        Err(failure) => failed(dialect(request.uri().path()), &failure),
    };
    app.metrics.note_status(response.status());
    response
}

/// For the routes that reach a mind or the model. It hands the mind and the key's grant on as extensions.
pub async fn admit(State((app, doors)): State<(Arc<App>, Arc<[Door]>)>, request: Request, next: Next) -> Response {
    let (mut parts, body) = request.into_parts();
    let admitted = match opened(&doors, &parts.headers, parts.uri.path()) {
        Ok(Door { mind, grant, .. }) => {
            parts.extensions.insert(mind.clone());
            parts.extensions.insert(grant.clone());
            let read =
                tokio::time::timeout(UPLOAD_LIMIT, within_limit(body, &parts.headers, app.settings.max_request_bytes));
            read.await.unwrap_or_else(|_| Err(Failure::new(408, "the request took too long to arrive")))
        }
        Err(failure) => {
            discard(body.into_data_stream());
            Err(failure)
        }
    };
    match admitted {
        Ok(body) => next.run(Request::from_parts(parts, body)).await,
        Err(failure) => failed(dialect(parts.uri.path()), &failure),
    }
}
