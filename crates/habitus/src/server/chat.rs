//! The routes that ask for a reply: what a request's headers want of the mind.

use super::exchange::{self, Preferences};
use super::grant::Grant;
use super::relay::failed;
use super::{App, ServedMind, access, paths, responses};
use crate::backend::Envelope;
use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue};
use axum::response::Response;
use axum::routing::{MethodRouter, post};
use habitus_cognition::expansion::Thinking;
use habitus_protocol::{Face, Failure, Incoming};
use std::sync::Arc;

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

async fn read_and_answer(
    app: Arc<App>,
    mut head: Parts,
    body: Bytes,
    face: Face,
    is_from_the_page: bool,
) -> Result<Response, Failure> {
    let mut request = Incoming::read(face, body)?;
    if let (_, Some(deployment)) = paths::plain(head.uri.path()) {
        request.name_model(deployment);
    }
    let mind: Arc<ServedMind> = head.extensions.remove().expect("it was admitted");
    let grant: Arc<Grant> = head.extensions.remove().expect("it was admitted");
    let bypasses = head.headers.get("x-habitus-bypass").is_some_and(|value| {
        !["0", "false", "no", "off"].iter().any(|no| value.as_bytes().eq_ignore_ascii_case(no.as_bytes()))
    });
    responses::follow(&mind, &grant, &mut request, !bypasses).await?;
    let user = head.headers.get("x-openwebui-user-id").map(|id| String::from_utf8_lossy(id.as_bytes()));
    let preferences = Preferences {
        client: grant.client(request.end_user(user.as_deref())).filter(|_| !is_from_the_page),
        thinking: thinking(&head.headers)?,
        waives: waives(&head.headers)?,
        envelope: if is_from_the_page { Envelope::default() } else { access::envelope(&mut head) },
        grant,
        is_from_the_page,
    };
    Ok(exchange::answer(app, (!bypasses).then_some(mind), request, preferences).await)
}

/// For a request that was admitted.
pub async fn answer(app: Arc<App>, head: Parts, body: Bytes, face: Face, is_from_the_page: bool) -> Response {
    read_and_answer(app, head, body, face, is_from_the_page)
        .await
        .unwrap_or_else(|failure| failed(face.dialect(), &failure))
}

pub fn route(face: Face, is_from_the_page: bool) -> MethodRouter<Arc<App>> {
    post(async move |State(app): State<Arc<App>>, request: Request| {
        let (head, body) = access::taken_apart(request).await;
        answer(app, head, body, face, is_from_the_page).await
    })
}
