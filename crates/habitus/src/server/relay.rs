//! Turns answers, failures and the model's replies into HTTP responses.

use super::App;
use super::open_request::OpenRequest;
use super::telemetry::{Ending, Span};
use crate::backend::{Completion, Sent, Upstream};
use crate::services::Delivered;
use axum::Json;
use axum::body::Body;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use habitus_method::Guidance;
use habitus_protocol::{Dialect, Failure, Incoming, Reply, Writer};
use serde_json::Value;
use std::convert::Infallible;
use std::sync::Arc;
use tokio::sync::OwnedSemaphorePermit;

pub fn failed(dialect: Dialect, failure: &Failure) -> Response {
    let status = StatusCode::from_u16(failure.status).unwrap_or(StatusCode::BAD_GATEWAY);
    let mut response = (status, Json(failure.body(dialect))).into_response();
    let headers = response.headers_mut();
    if let Some(wait) = failure.retry_after.as_ref().and_then(|wait| wait.parse().ok()) {
        headers.insert(header::RETRY_AFTER, wait);
    }
    if status == StatusCode::UNAUTHORIZED {
        headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}

pub fn json_or_failure(dialect: Dialect, result: Result<Value, Failure>) -> Response {
    result.map_or_else(|failure| failed(dialect, &failure), |body| Json(body).into_response())
}

fn streamed(content_type: &'static str, body: Body) -> Response {
    let headers = [(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, "no-cache")];
    // nginx would otherwise hold the stream back.
    (headers, [("x-accel-buffering", "no")], body).into_response()
}

/// A reply that is at hand, in the form that the client asked for.
pub fn written(request: &Incoming, reply: &Reply) -> Response {
    let mut writer = Writer::new(request);
    match request.is_streamed() {
        true => streamed(writer.content_type(), (writer.opening() + &writer.closing(reply)).into()),
        false => Json(writer.whole(reply)).into_response(),
    }
}

/// A client's call to the model. The response owns it, so a client that hangs up drops it, and that stops the model.
pub struct RelayedCall {
    app: Arc<App>,
    upstream: Upstream,
    open: Option<OpenRequest>,
    writer: Writer,
    /// The backend writes just what the client reads, so its bytes pass unchanged.
    is_verbatim: bool,
    model: String,
    sent: Sent,
    span: Span,
    _place: OwnedSemaphorePermit,
}

impl RelayedCall {
    /// If the backend is down or overloaded for an audit, the error is its method's answer.
    pub async fn respond(
        app: &Arc<App>,
        request: &Incoming,
        guidance: &Guidance,
        open: OpenRequest,
        span: &mut Span,
    ) -> Result<Response, Delivered> {
        let sent =
            Sent::now(&request.body, request.conversation.as_ref().map_or(0, |conversation| conversation.bytes()));
        let (writer, dialect) = (Writer::new(request), request.face.dialect());
        let own_place = open.is_an_audit().then(|| app.audits.clone().try_acquire_owned().ok()).flatten();
        let place = match own_place.map_or_else(|| app.join_queue(), Ok) {
            Ok(place) => place,
            Err(full) => {
                open.close(Err(full.message.clone())).await;
                return Ok(failed(dialect, &full));
            }
        };
        let outgoing = request.outgoing(app.models.dialect(), guidance).map(|mut outgoing| {
            if open.wants_logprobs && app.models.dialect() == Some(Dialect::OpenAi) {
                outgoing.body["logprobs"] = true.into();
            }
            outgoing
        });
        let (mut headers, (provider, host, port)) = (Default::default(), app.models.provider());
        span.called(provider, host, port);
        span.propagate(&mut headers);
        let upstream = match async { app.models.call_with(outgoing?, headers).await }.await {
            Ok(upstream) => upstream,
            Err(refusal) if refusal.status < 500 && refusal.status != 429 => {
                open.close(Err(refusal.message.clone())).await;
                return Ok(failed(dialect, &refusal));
            }
            Err(failure) => {
                return open
                    .fall_back(failure.message.clone())
                    .await
                    .map_or_else(|| Ok(failed(dialect, &failure)), Err);
            }
        };
        let call = Self {
            app: app.clone(),
            is_verbatim: upstream.format == Some((request.face, request.is_streamed())),
            upstream,
            open: Some(open),
            writer,
            model: app.models.name(request.model()).unwrap_or_default().to_owned(),
            sent,
            span: std::mem::take(span),
            _place: place,
        };
        Ok(match request.is_streamed() {
            true => call.stream(),
            false => call.whole().await.unwrap_or_else(|failure| failed(dialect, &failure)),
        })
    }

    /// The next of the backend's bytes. The last are returned only once the mind has the reply.
    async fn advance(&mut self) -> Result<Vec<u8>, Failure> {
        let raw = self.upstream.advance().await;
        if let Some(open) = self.open.take_if(|_| self.upstream.has_ended()) {
            let said = raw.as_ref().map(|_| Completion::new(&self.upstream.reply, &self.model, &self.sent));
            self.app.metrics.note_call(said.as_ref().ok().map(|said| &said.spent));
            let Reply { finish, usage, .. } = &self.upstream.reply;
            match &said {
                Ok(_) => self.span.replied(&Ending { id: "", model: "", finish: finish.as_deref(), usage: *usage }),
                Err(failure) => self.span.failed(failure.status),
            }
            open.close(said.map_err(|failure| failure.message.clone())).await;
        }
        raw
    }

    async fn whole(mut self) -> Result<Response, Failure> {
        let mut raw = Vec::new();
        while !self.upstream.has_ended() {
            raw = self.advance().await?;
        }
        Ok(match self.is_verbatim {
            true => ([(header::CONTENT_TYPE, "application/json")], raw).into_response(),
            false => Json(self.writer.whole(self.upstream.reply.unless_failed()?)).into_response(),
        })
    }

    async fn next_bytes(&mut self) -> Vec<u8> {
        match self.advance().await.inspect(|_| self.span.first_chunk()) {
            Ok(raw) if self.is_verbatim => raw,
            Ok(_) if self.upstream.has_ended() => self.writer.closing(&self.upstream.reply).into(),
            Ok(_) => self.writer.progress(&self.upstream.reply).into(),
            Err(failure) => self.writer.failure(&failure).into(),
        }
    }

    fn stream(mut self) -> Response {
        use futures_util::{StreamExt, stream};
        let content_type = self.writer.content_type();
        let opening = if self.is_verbatim { Vec::new() } else { self.writer.opening().into() };
        let rest = stream::unfold(self, async |mut call| match call.upstream.has_ended() {
            true => None,
            false => Some((call.next_bytes().await, call)),
        });
        streamed(content_type, Body::from_stream(stream::iter([opening]).chain(rest).map(Ok::<_, Infallible>)))
    }
}
