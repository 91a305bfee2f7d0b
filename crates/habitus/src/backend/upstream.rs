//! A reply as it arrives from the model.

use super::Remote;
use super::embedded::Piece;
use super::received::{Content, Received};
use axum::body::Bytes;
use habitus_protocol::{Dialect, Face, Failure, Reply, exact};
use reqwest::header::HeaderMap;
use serde_json::Value;
use std::sync::Arc;
use tokio::sync::mpsc::UnboundedReceiver;

pub struct Upstream {
    /// All that has arrived.
    pub reply: Reply,
    /// The format of the bytes that `advance` returns, and whether they are a stream's.
    pub format: Option<(Face, bool)>,
    /// The backend's, as the client may have them.
    pub headers: HeaderMap,
    /// `None` for the embedded model.
    pub remote: Option<Arc<Remote>>,
    source: UpstreamBody,
    sent: Bytes,
}

enum UpstreamBody {
    Whole(Received, Face),
    Lines(LineStream),
    Embedded(Option<Piece>, UnboundedReceiver<Piece>),
    /// It failed, and what came before the failure has yet to be passed on.
    Failed(Failure),
    Ended,
}

struct LineStream {
    response: Received,
    face: Face,
}

/// Returns whether it is the last piece.
fn absorb(reply: &mut Reply, face: Face, json: &[u8]) -> Result<bool, Failure> {
    let piece = exact::parse(json).ok().filter(Value::is_object);
    let piece = piece.ok_or_else(|| Failure::of_backend(502, "the backend sent no JSON", json))?;
    let has_failed = face.error_in(&piece);
    // In these formats a failure is an event like any other, which the client gets as it is.
    let is_an_event =
        matches!(face, Face::Responses | Face::Messages) && (piece["type"].is_string() || piece["status"].is_string());
    if has_failed && !is_an_event {
        return Err(Failure::of_backend(502, "the backend failed", json));
    }
    reply.absorb(face, &piece);
    Ok(has_failed || face.is_last_event(&piece))
}

fn ensure_finished(reply: &Reply) -> Result<(), Failure> {
    let unfinished = || Failure::new(502, "the backend's reply ended without a finish reason, so it may be incomplete");
    reply.finish.as_ref().map(drop).ok_or_else(unfinished)
}

impl LineStream {
    /// Whether this line ends the stream.
    fn read_line(&self, reply: &mut Reply, line: &[u8]) -> Result<bool, Failure> {
        let is_ollama = self.face.dialect() == Dialect::Ollama;
        match if is_ollama { Some(line) } else { line.strip_prefix(b"data:") }.map(<[u8]>::trim_ascii) {
            None | Some(b"") => Ok(false),
            Some(b"[DONE]") => ensure_finished(reply).map(|()| true),
            Some(json) => absorb(reply, self.face, json),
        }
    }

    /// Adds the next whole lines to `raw`, and says whether they end the stream.
    async fn read(&mut self, reply: &mut Reply, raw: &mut Vec<u8>) -> Result<bool, Failure> {
        let lines = self.response.lines().await?;
        for line in lines.iter().flat_map(|lines| lines.split_inclusive(|byte| *byte == b'\n')) {
            let is_last = self.read_line(reply, line)?;
            raw.extend_from_slice(line);
            if is_last {
                if self.face.dialect() != Dialect::Ollama {
                    raw.extend_from_slice(if line.ends_with(b"\r\n") { b"\r\n" } else { b"\n" });
                }
                return Ok(true);
            }
        }
        if lines.is_none() { ensure_finished(reply).map(|()| true) } else { Ok(false) }
    }
}

impl Upstream {
    pub(super) fn remote(remote: Arc<Remote>, mut response: Received, face: Face, asks_for_a_stream: bool) -> Self {
        let is_stream = match face.dialect() {
            Dialect::Ollama => asks_for_a_stream || response.content == Content::JsonLines,
            _ => response.content == Content::Events,
        };
        let (headers, sent) = (response.take_headers(), response.sent.clone());
        let source = match is_stream {
            true => UpstreamBody::Lines(LineStream { response, face }),
            false => UpstreamBody::Whole(response, face),
        };
        Self { reply: Reply::default(), format: Some((face, is_stream)), headers, remote: Some(remote), source, sent }
    }

    pub(super) fn embedded(first: Piece, rest: UnboundedReceiver<Piece>) -> Self {
        Self {
            reply: Reply::default(),
            format: None,
            headers: HeaderMap::new(),
            remote: None,
            source: UpstreamBody::Embedded(Some(first), rest),
            sent: Bytes::new(),
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.source, UpstreamBody::Ended)
    }

    /// Waits for more of the reply, and returns the bytes that the backend sent for it.
    pub async fn advance(&mut self) -> Result<Vec<u8>, Failure> {
        let mut raw = Vec::new();
        self.source = match std::mem::replace(&mut self.source, UpstreamBody::Ended) {
            UpstreamBody::Ended => return Ok(raw),
            UpstreamBody::Failed(failure) => return Err(failure),
            UpstreamBody::Whole(mut response, face) => {
                raw = response.whole().await?;
                absorb(&mut self.reply, face, &raw)?;
                let Reply { text, calls, refusal, id, .. } = &self.reply;
                // A response that runs in the background has only its id so far.
                if text.is_empty()
                    && calls.is_empty()
                    && refusal.is_empty()
                    && (face != Face::Responses || id.is_empty())
                {
                    ensure_finished(&self.reply)?;
                }
                UpstreamBody::Ended
            }
            UpstreamBody::Lines(mut lines) => match lines.read(&mut self.reply, &mut raw).await {
                Ok(true) => {
                    lines.response.drain();
                    UpstreamBody::Ended
                }
                Ok(false) => UpstreamBody::Lines(lines),
                Err(failure) => UpstreamBody::Failed(failure),
            },
            UpstreamBody::Embedded(first, mut rest) => match if first.is_some() { first } else { rest.recv().await } {
                Some(Piece::Text(text)) => {
                    self.reply.text += &text;
                    UpstreamBody::Embedded(None, rest)
                }
                Some(Piece::End(end)) => {
                    self.reply = Reply { text: std::mem::take(&mut self.reply.text), ..*end? };
                    UpstreamBody::Ended
                }
                None => return Err(super::embedded::crashed()),
            },
        };
        if let (true, Some(remote), Some((face, _))) = (self.has_ended(), &self.remote, self.format) {
            let sent = std::mem::take(&mut self.sent);
            self.reply.is_prompt_cut = remote.windows.may_have_cut(&remote.endpoint, face, sent, &self.reply).await;
        }
        Ok(raw)
    }
}
