//! A backend's response. All that is read of it comes through here, with the backend's key masked.

use super::envelope;
use axum::body::Bytes;
use habitus_protocol::{Failure, Secrets};
use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::{Response, StatusCode};
use serde_json::Value;
use std::sync::Arc;
use std::time::Duration;

const REPLY_BYTES_MAX: usize = 256 << 20;
const DRAIN_LIMIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Events,
    JsonLines,
    /// JSON, or the words of a failure.
    Text,
    /// A transcript or a file, in which a word may well be a piece of a key.
    Prose,
    Binary,
}

pub struct Received {
    response: Box<Response>,
    pub(super) content: Content,
    /// The request's body.
    pub(super) sent: Bytes,
    secrets: Arc<Secrets>,
    /// What has come and has not been handed on.
    unread: Vec<u8>,
    received: usize,
    has_ended: bool,
}

/// A JSON object that a client may get.
#[derive(Default)]
pub struct Document {
    pub json: Value,
    pub headers: HeaderMap,
    /// As the backend wrote it. Whoever changes `json` drops these.
    pub bytes: Option<Vec<u8>>,
}

impl From<Value> for Document {
    fn from(json: Value) -> Self {
        Self { json, ..Self::default() }
    }
}

pub(super) fn broken(error: reqwest::Error, what: &str) -> Failure {
    let status = if error.is_timeout() { 504 } else { 502 };
    Failure::new(status, format!("{what}: {:#}", anyhow::Error::from(error.without_url())))
}

impl Received {
    pub(super) fn new(response: Response, sent: Bytes, secrets: Arc<Secrets>) -> Self {
        let content = match response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default()
        {
            kind if kind.starts_with("text/event-stream") => Content::Events,
            kind if kind.contains("ndjson") => Content::JsonLines,
            kind if kind.contains("json") || !response.status().is_success() => Content::Text,
            kind if kind.starts_with("text/") => Content::Prose,
            _ => Content::Binary,
        };
        Self { response: response.into(), content, sent, secrets, unread: Vec::new(), received: 0, has_ended: false }
    }

    pub fn status(&self) -> StatusCode {
        self.response.status()
    }

    /// Those that the client gets too. They can be taken once.
    pub fn take_headers(&mut self) -> HeaderMap {
        envelope::outward(std::mem::take(self.response.headers_mut()), &self.secrets, &self.sent)
    }

    async fn chunk(&mut self) -> Result<Option<Bytes>, Failure> {
        self.response.chunk().await.map_err(|error| broken(error, "the backend's reply broke off"))
    }

    async fn read_more(&mut self) -> Result<(), Failure> {
        let chunk = self.chunk().await?;
        self.has_ended = chunk.is_none();
        self.received += chunk.as_ref().map_or(0, |chunk| chunk.len());
        if self.received > REPLY_BYTES_MAX {
            let message = format!("the backend's reply is over the limit of {} MB", REPLY_BYTES_MAX >> 20);
            return Err(Failure::new(502, message));
        }
        self.unread.extend_from_slice(chunk.as_deref().unwrap_or_default());
        Ok(())
    }

    async fn unmasked(&mut self) -> Result<Vec<u8>, Failure> {
        while !self.has_ended {
            self.read_more().await?;
        }
        Ok(std::mem::take(&mut self.unread))
    }

    pub(super) async fn whole(&mut self) -> Result<Vec<u8>, Failure> {
        let body = self.unmasked().await?;
        Ok(match self.status().is_success() {
            true => self.secrets.mask_reply(body, &self.sent),
            false => self.secrets.mask_error(&body, &self.sent),
        })
    }

    pub(super) async fn document(mut self) -> Result<Document, Failure> {
        let bytes = self.whole().await?;
        let json = serde_json::from_slice(&bytes).ok().filter(Value::is_object);
        let json = json.ok_or_else(|| Failure::of_backend(502, "the backend sent no JSON", &bytes))?;
        Ok(Document { json, headers: self.take_headers(), bytes: Some(bytes) })
    }

    /// For a status that is no success.
    pub(super) async fn failure(mut self, what: &str) -> Failure {
        let is_a_redirect = self.status().is_redirection();
        let mut failure = match self.whole().await {
            Ok(body) => Failure::of_backend(if is_a_redirect { 502 } else { self.status().as_u16() }, what, &body),
            Err(failure) => failure,
        };
        // The body is written anew.
        let headers = if is_a_redirect { HeaderMap::new() } else { self.take_headers() };
        let kept = headers.iter().filter(|(name, _)| !name.as_str().starts_with("content-"));
        failure.headers =
            kept.filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.to_owned()))).collect();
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
        let rest = self.unread.split_off(whole);
        let lines = std::mem::replace(&mut self.unread, rest);
        if whole == 0 || self.secrets.is_empty() {
            return Ok((whole > 0).then_some(lines));
        }
        let masked = |line: &[u8]| self.secrets.mask_reply(line.to_vec(), &self.sent);
        Ok(Some(lines.split_inclusive(|byte| *byte == b'\n').flat_map(masked).collect()))
    }

    /// The next piece of a body of any type. `None` at the end.
    pub async fn next_piece(&mut self) -> Result<Option<Bytes>, Failure> {
        Ok(match self.content {
            _ if self.has_ended => None,
            Content::Binary => self.chunk().await?,
            _ if self.secrets.is_empty() => self.chunk().await?,
            Content::Events | Content::JsonLines => self.lines().await?.map(Bytes::from),
            Content::Text => Some(self.whole().await?.into()),
            Content::Prose => Some(self.unmasked().await.map(|text| self.secrets.mask_whole_keys(text))?.into()),
        })
    }

    /// Reads what follows a stream's last event, since only then can its connection be used again.
    pub(super) fn drain(mut self) {
        tokio::spawn(tokio::time::timeout(DRAIN_LIMIT, async move { while let Ok(Some(_)) = self.chunk().await {} }));
    }
}
