//! Turns answers, failures and the model's replies into HTTP responses.

use super::App;
use super::open_request::OpenRequest;
use super::responses::Keeper;
use super::telemetry::{Ending, Span};
use crate::backend::{Call, Completion, Document, Envelope, Remote, Sent, Upstream};
use crate::services::Delivered;
use axum::Json;
use axum::body::Body;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use habitus_method::Guidance;
use habitus_protocol::{Dialect, Face, Failure, Incoming, Reply, Writer};
use serde_json::Value;
use std::convert::Infallible;
use std::sync::Arc;
use tokio::sync::OwnedSemaphorePermit;

pub fn failed(dialect: Dialect, failure: &Failure) -> Response {
    let status = StatusCode::from_u16(failure.status).unwrap_or(StatusCode::BAD_GATEWAY);
    let mut response = (status, json(HeaderMap::new(), failure.bytes(dialect))).into_response();
    let headers = response.headers_mut();
    for (name, value) in failure.headers.iter() {
        if let (Ok(name), Ok(value)) = (name.parse::<HeaderName>(), value.parse()) {
            headers.append(name, value);
        }
    }
    if status == StatusCode::UNAUTHORIZED {
        headers.entry(header::WWW_AUTHENTICATE).or_insert(HeaderValue::from_static("Bearer"));
    }
    response
}

pub fn json_or_failure(dialect: Dialect, result: Result<Value, Failure>) -> Response {
    result.map_or_else(|failure| failed(dialect, &failure), |body| Json(body).into_response())
}

fn typed(mut headers: HeaderMap, kind: &'static str, body: Body) -> Response {
    if !headers.get(header::CONTENT_TYPE).is_some_and(|own| own.as_bytes().starts_with(kind.as_bytes())) {
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    }
    let mut response = Response::new(body);
    *response.headers_mut() = headers;
    response
}

/// With the backend's headers.
pub fn json(headers: HeaderMap, body: impl Into<Body>) -> Response {
    typed(headers, "application/json", body.into())
}

pub fn document(Document { json: value, headers, bytes }: Document) -> Response {
    json(headers, bytes.unwrap_or_else(|| value.to_string().into()))
}

fn streamed(mut headers: HeaderMap, kind: &'static str, body: Body) -> Response {
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-cache"));
    // nginx would otherwise hold the stream back.
    headers.insert("x-accel-buffering", HeaderValue::from_static("no"));
    typed(headers, kind, body)
}

fn writer_for(request: &Incoming, keeper: Option<&Keeper>) -> Writer {
    let mut writer = Writer::new(request);
    writer.stored(keeper.is_some());
    writer
}

/// A reply that is at hand, in the form that the client asked for.
pub fn written(request: &Incoming, reply: &Reply, keeper: Option<Keeper>) -> Response {
    let mut writer = writer_for(request, keeper.as_ref());
    let response = match request.is_streamed() {
        true => streamed(HeaderMap::new(), writer.content_type(), (writer.opening() + &writer.closing(reply)).into()),
        false => json(HeaderMap::new(), writer.whole(reply)),
    };
    keeper.into_iter().for_each(|keeper| keeper.keep(writer.response_object(reply)));
    response
}

/// `None` is the embedded model.
pub fn note_backend(span: &mut Span, remote: Option<&Remote>) {
    let (host, port) = remote.map(|remote| remote.endpoint.host_and_port()).unwrap_or_default();
    span.called(remote.map_or("habitus", Remote::provider), host, port);
}

/// All that goes with a request on its way to the model.
pub struct Outbound<'a> {
    pub request: &'a Incoming,
    pub envelope: &'a Envelope,
    pub guidance: Guidance,
    pub open: OpenRequest,
    pub keeper: Option<Keeper>,
}

/// A client's call to the model. The response owns it, so a client that hangs up drops it, and that stops the model.
pub struct RelayedCall {
    app: Arc<App>,
    upstream: Upstream,
    open: Option<OpenRequest>,
    writer: Writer,
    keeper: Option<Keeper>,
    span: Span,
    /// The backend writes just what the client reads, so its bytes pass unchanged.
    is_verbatim: bool,
    model: String,
    /// A fallback's other model answers. Its reply says nothing of the model that the request was meant for.
    is_a_stand_in: bool,
    follows_a_response: bool,
    sent: Sent,
    _place: Option<OwnedSemaphorePermit>,
}

impl RelayedCall {
    /// If the backend is down or overloaded for an audit, the error is its method's answer, with what it still needs.
    pub async fn respond(
        app: &Arc<App>,
        Outbound { request, envelope, guidance, open, keeper }: Outbound<'_>,
        mut span: Span,
    ) -> Result<Response, Box<(Delivered, Option<Keeper>, Span)>> {
        let sent = Sent::now(request);
        let refuse = |open: OpenRequest, mut span: Span, refusal: Failure| {
            open.close(Err(refusal.message.clone()));
            span.failed(refusal.status);
            Ok(failed(request.face.dialect(), &refusal))
        };
        let mut place = match app.join_queue(request.model(), open.is_an_audit()) {
            Ok(place) => Some(place),
            Err(full) => return refuse(open, span, full),
        };
        let first = app.models.backend_for(request.model()).map(|chain| &**chain.first());
        note_backend(&mut span, first);
        let call = Call { request, guidance: &guidance, envelope, wants_logprobs: open.wants_logprobs, purpose: None };
        let upstream = match app.models.call(call, &mut place).await {
            Ok(upstream) => upstream,
            Err(refusal) if refusal.status < 500 && refusal.status != 429 => return refuse(open, span, refusal),
            Err(failure) => {
                return match open.fall_back(failure.message.clone()).await {
                    Some(answer) => Err((answer, keeper, span).into()),
                    None => refuse(OpenRequest::default(), span, failure),
                };
            }
        };
        let meant = app.models.name(request.model()).unwrap_or_default();
        let is_the_first = |remote: &&Arc<Remote>| first.is_none_or(|first| first.name == remote.name);
        let model = match upstream.remote.as_ref().filter(|remote| !is_the_first(remote)) {
            Some(fallback) => fallback.model.as_deref().or(request.model()).unwrap_or(&fallback.name),
            None => meant,
        };
        note_backend(&mut span, upstream.remote.as_deref());
        let call = Self {
            app: app.clone(),
            is_verbatim: upstream.format == Some((request.face, request.is_streamed())),
            is_a_stand_in: model != meant,
            follows_a_response: request.previous_response().is_some(),
            model: model.to_owned(),
            upstream,
            open: Some(open),
            writer: writer_for(request, keeper.as_ref()),
            keeper,
            span,
            sent,
            _place: place,
        };
        Ok(match request.is_streamed() {
            true => call.stream(),
            false => call.whole().await.unwrap_or_else(|failure| failed(request.face.dialect(), &failure)),
        })
    }

    /// The next of the backend's bytes. The mind is told of the reply before the last are returned.
    async fn advance(&mut self) -> Result<Vec<u8>, Failure> {
        let raw = self.upstream.advance().await;
        let Some(open) = self.open.take_if(|_| self.upstream.has_ended()) else { return raw };
        let Reply { id, model, finish, usage, .. } = &self.upstream.reply;
        match &raw {
            Ok(_) => self.span.replied(&Ending { id, model, finish: finish.as_deref(), usage: *usage }),
            Err(failure) => self.span.failed(failure.status),
        }
        let said = raw.as_ref().map(|_| Completion::new(&self.upstream.reply, &self.model, &self.sent));
        // A backend that stores no responses may ignore the one before, and answer the last message alone.
        let stores_none = |response: &Value| response["store"] != true && !response["previous_response_id"].is_string();
        let lacked_the_history =
            self.follows_a_response && self.upstream.reply.response.as_ref().is_some_and(stores_none);
        let is_comparable = !self.is_a_stand_in && !lacked_the_history;
        let said = said.map(|said| Completion { is_whole: said.is_whole && is_comparable, ..said });
        if let (Some(remote), Some((Face::Responses, _))) = (&self.upstream.remote, self.upstream.format) {
            self.app.response_homes.note(id, remote);
        }
        self.app.metrics.note_call(said.as_ref().ok().map(|said| &said.spent));
        open.close(said.map_err(|failure| failure.message.clone()));
        raw
    }

    /// Once the client's own form of the reply is written.
    fn keep(&mut self) {
        if let Some(keeper) = self.keeper.take() {
            let reply = &mut self.upstream.reply;
            keeper.keep(if self.is_verbatim { reply.response.take() } else { self.writer.response_object(reply) });
        }
    }

    async fn whole(mut self) -> Result<Response, Failure> {
        let mut body = Vec::new();
        while !self.upstream.has_ended() {
            body = self.advance().await?;
        }
        if !self.is_verbatim {
            body = self.writer.whole(self.upstream.reply.unless_failed()?).into();
        }
        self.keep();
        Ok(json(self.upstream.headers, body))
    }

    async fn next_bytes(&mut self) -> Vec<u8> {
        let bytes = match self.advance().await {
            Ok(raw) if self.is_verbatim => raw,
            Ok(_) if self.upstream.has_ended() => self.writer.closing(&self.upstream.reply).into(),
            Ok(_) => self.writer.progress(&self.upstream.reply).into(),
            Err(failure) => return self.writer.failure(&failure).into(),
        };
        self.span.first_chunk();
        if self.upstream.has_ended() {
            self.keep();
        }
        bytes
    }

    fn stream(mut self) -> Response {
        use futures_util::{StreamExt, stream};
        let (headers, kind) = (std::mem::take(&mut self.upstream.headers), self.writer.content_type());
        let opening = if self.is_verbatim { Vec::new() } else { self.writer.opening().into() };
        let rest = stream::unfold(self, async |mut call| match call.upstream.has_ended() {
            true => None,
            false => Some((call.next_bytes().await, call)),
        });
        streamed(headers, kind, Body::from_stream(stream::iter([opening]).chain(rest).map(Ok::<_, Infallible>)))
    }
}
