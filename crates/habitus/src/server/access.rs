//! Who may ask, and how much: `Host`, `Origin`, the key and the size of a request.

use super::grant::{Grant, scope_of};
use super::{App, ServedMind, paths};
use crate::backend::{CREDENTIALS, Envelope, inward, key_in};
use crate::config::Key;
use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use futures_util::StreamExt;
use habitus_protocol::Failure;
use sha2::{Digest, Sha256};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use subtle::ConstantTimeEq;

/// For a client whose usual header holds its own key to the backend.
const OWN_KEY: HeaderName = HeaderName::from_static("x-habitus-key");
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
pub fn check_host_and_origin(app: &App, headers: &HeaderMap) -> Result<(), Failure> {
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

pub fn minds(doors: &[Door]) -> Arc<[Arc<ServedMind>]> {
    let is_first = |(at, door): &(usize, &Door)| !doors[..*at].iter().any(|other| Arc::ptr_eq(&other.mind, &door.mind));
    doors.iter().enumerate().filter(is_first).map(|(_, door)| door.mind.clone()).collect()
}

/// A key that the client sent and that opens nothing here, in its header.
#[derive(Clone)]
struct ClientsKey(HeaderName, HeaderValue);

/// Finds the door that a request's key opens, and hands its mind and its grant on as extensions.
fn open(app: &App, doors: &[Door], head: &mut Parts) -> Result<(), Failure> {
    let (mut opened, mut theirs) = (doors.iter().find(|door| door.key.is_none()), None);
    let names = [OWN_KEY].into_iter().chain(CREDENTIALS).filter(|_| opened.is_none() || app.passes_client_keys);
    for name in Vec::from_iter(names) {
        let Some(value) = head.headers.get(&name).filter(|value| !key_in(&name, value).is_empty()) else { continue };
        let digest: [u8; 32] = Sha256::digest(key_in(&name, value)).into();
        match doors.iter().find(|door| door.key.is_some_and(|key| key.ct_eq(&digest).into())) {
            Some(door) => opened = opened.or(Some(door)),
            None if name != OWN_KEY => theirs = theirs.or(Some((ClientsKey(name, value.clone()), digest))),
            None => {}
        }
    }
    let refusal = || {
        Failure::new(
            401,
            "the API key is missing or wrong; send it as `Authorization: Bearer KEY`, `x-api-key` or `api-key`",
        )
        .coded("invalid_api_key")
    };
    let Door { mind, grant, .. } = opened.ok_or_else(refusal)?;
    scope_of(head.uri.path()).map_or(Ok(()), |scope| grant.require(scope))?;
    head.extensions.insert(mind.clone());
    match theirs.filter(|_| app.passes_client_keys) {
        Some((key, digest)) => {
            head.extensions.insert(key);
            head.extensions.insert(Arc::new(grant.with_a_clients_key(&digest)))
        }
        None => head.extensions.insert(grant.clone()),
    };
    Ok(())
}

/// Takes all that goes on to a backend out of a request's head.
pub fn envelope(head: &mut Parts) -> Envelope {
    Envelope {
        headers: inward(std::mem::take(&mut head.headers)),
        credential: head.extensions.remove().map(|ClientsKey(name, value)| (name, value)),
        query: head.uri.query().map(str::to_owned),
        azure_path: paths::is_azures(head.uri.path()).then(|| head.uri.path().to_owned()),
    }
}

/// For a request that was admitted, whose body is all here.
pub async fn taken_apart(request: Request) -> (Parts, Bytes) {
    let (head, body) = request.into_parts();
    (head, axum::body::to_bytes(body, usize::MAX).await.expect("it is in memory"))
}

fn discard(mut body: axum::body::BodyDataStream) {
    tokio::spawn(tokio::time::timeout(DISCARD_LIMIT, async move { while let Some(Ok(_)) = body.next().await {} }));
}

async fn within_limit(body: Body, headers: &HeaderMap, most: usize) -> Result<Bytes, Failure> {
    let declared = text(headers, header::CONTENT_LENGTH).and_then(|length| length.parse().ok()).unwrap_or(0);
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    while bytes.len().max(declared) <= most {
        let Some(chunk) = chunks.next().await else { return Ok(bytes.into()) };
        bytes.extend_from_slice(&chunk.map_err(|error| Failure::invalid(format!("the request broke off: {error}")))?);
    }
    discard(chunks);
    Err(Failure::new(413, format!("the request is over the limit of {most} bytes (max_request_bytes)")))
}

/// For the routes that reach a mind or the model. Returns the request's body.
pub async fn admit(app: &App, doors: &[Door], head: &mut Parts, body: Body) -> Result<Bytes, Failure> {
    if let Err(refusal) = open(app, doors, head) {
        discard(body.into_data_stream());
        return Err(refusal);
    }
    let read = tokio::time::timeout(UPLOAD_LIMIT, within_limit(body, &head.headers, app.settings.max_request_bytes));
    read.await.unwrap_or_else(|_| Err(Failure::new(408, "the request took too long to arrive")))
}
