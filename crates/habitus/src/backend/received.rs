//! A backend's response. All that is read of it comes through here, with the backend's key masked.

use habitus_protocol::{Failure, Secrets};
use reqwest::header::{CONTENT_TYPE, HeaderName, RETRY_AFTER};
use reqwest::{Request, RequestBuilder, Response, StatusCode};
use serde_json::Value;
use std::sync::Arc;

const REPLY_BYTES_MAX: usize = 256 << 20;

pub struct Received {
    response: Box<Response>,
    request: Option<Box<Request>>,
    secrets: Arc<Secrets>,
    /// What has come and has not been handed on.
    unread: Vec<u8>,
    received: usize,
    has_ended: bool,
}

pub(super) fn broken(error: reqwest::Error, what: &str) -> Failure {
    let status = if error.is_timeout() { 504 } else { 502 };
    Failure::new(status, format!("{what}: {:#}", anyhow::Error::from(error.without_url())))
}

impl Received {
    pub(super) async fn after(request: RequestBuilder, secrets: Arc<Secrets>) -> reqwest::Result<Self> {
        let (client, request) = request.build_split();
        let request = request?;
        let copy = request.try_clone().map(Box::new);
        let response = client.execute(request).await?.into();
        Ok(Self { response, request: copy, secrets, unread: Vec::new(), received: 0, has_ended: false })
    }

    fn sent(&self) -> &[u8] {
        self.request.as_ref().and_then(|request| request.body()?.as_bytes()).unwrap_or_default()
    }

    pub fn status(&self) -> StatusCode {
        self.response.status()
    }

    fn header(&self, name: HeaderName) -> Option<&str> {
        self.response.headers().get(name)?.to_str().ok()
    }

    pub fn content_type(&self) -> Option<String> {
        let whole = self.header(CONTENT_TYPE)?;
        let (kind, parameters) = whole.split_at(whole.find(';').unwrap_or(whole.len()));
        Some(kind.to_owned() + &self.secrets.mask_text(parameters, self.sent()))
    }

    async fn read_more(&mut self) -> Result<(), Failure> {
        let chunk = self.response.chunk().await.map_err(|error| broken(error, "the backend's reply broke off"))?;
        self.has_ended = chunk.is_none();
        self.received += chunk.as_ref().map_or(0, |chunk| chunk.len());
        if self.received > REPLY_BYTES_MAX {
            let message = format!("the backend's reply is over the limit of {} MB", REPLY_BYTES_MAX >> 20);
            return Err(Failure::new(502, message));
        }
        self.unread.extend_from_slice(chunk.as_deref().unwrap_or_default());
        Ok(())
    }

    pub(super) async fn whole(&mut self) -> Result<Vec<u8>, Failure> {
        while !self.has_ended {
            self.read_more().await?;
        }
        let body = std::mem::take(&mut self.unread);
        Ok(match self.status().is_success() {
            true => self.secrets.mask_reply(body, self.sent()),
            false => self.secrets.mask_error(&body, self.sent()),
        })
    }

    pub(super) async fn json(mut self) -> Result<Value, Failure> {
        let body = self.whole().await?;
        let object = serde_json::from_slice(&body).ok().filter(Value::is_object);
        object.ok_or_else(|| Failure::of_backend(502, "the backend sent no JSON", &body))
    }

    /// For a status that is no success.
    pub(super) async fn failure(mut self, what: &str) -> Failure {
        let status = if self.status().is_redirection() { 502 } else { self.status().as_u16() };
        let mut failure = match self.whole().await {
            Ok(body) => Failure::of_backend(status, what, &body),
            Err(failure) => failure,
        };
        failure.retry_after = self.header(RETRY_AFTER).map(|wait| self.secrets.mask_text(wait, self.sent()));
        failure
    }

    /// The next whole lines, so that no key is split between two pieces. `None` at the end.
    pub(super) async fn lines(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        let mut whole = 0;
        while whole == 0 && !self.has_ended {
            let searched = self.unread.len();
            self.read_more().await?;
            if self.has_ended && searched > 0 {
                self.unread.push(b'\n');
            }
            whole = self.unread[searched..].iter().rposition(|byte| *byte == b'\n').map_or(0, |at| searched + at + 1);
        }
        let lines: Vec<u8> = self.unread.drain(..whole).collect();
        let masked = |line: &[u8]| self.secrets.mask_reply(line.to_vec(), self.sent());
        Ok((whole > 0).then(|| lines.split_inclusive(|byte| *byte == b'\n').flat_map(masked).collect()))
    }

    /// The next piece of a body of any type. `None` at the end.
    pub async fn next_piece(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        let kind = self.header(CONTENT_TYPE).unwrap_or_default();
        if kind.starts_with("text/event-stream") || kind.contains("ndjson") {
            return self.lines().await;
        }
        if kind.starts_with("text/") || kind.contains("json") {
            return if self.has_ended { Ok(None) } else { self.whole().await.map(Some) };
        }
        let chunk = self.response.chunk().await.map_err(|error| broken(error, "the backend's reply broke off"))?;
        Ok(chunk.map(Vec::from))
    }
}
