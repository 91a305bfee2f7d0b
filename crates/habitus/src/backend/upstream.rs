//! A reply as it arrives from the model.

use super::embedded::Piece;
use super::ollama::WindowCheck;
use super::received::Received;
use habitus_protocol::{Dialect, Face, Failure, Reply, exact};
use serde_json::Value;
use tokio::sync::mpsc::UnboundedReceiver;

pub struct Upstream {
    /// All that has arrived.
    pub reply: Reply,
    /// The format of the bytes that `advance` returns, and whether they are a stream's.
    pub format: Option<(Face, bool)>,
    source: UpstreamBody,
    window_check: Option<Box<WindowCheck>>,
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

fn absorb(reply: &mut Reply, face: Face, json: &[u8]) -> Result<(), Failure> {
    let piece = exact::parse(json).ok().filter(Value::is_object);
    let piece = piece.ok_or_else(|| Failure::of_backend(502, "the backend sent no JSON", json))?;
    if !piece["error"].is_null() || piece["object"] == "error" {
        return Err(Failure::of_backend(502, "the backend failed", json));
    }
    reply.absorb(face, &piece);
    Ok(())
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
            Some(json) => absorb(reply, self.face, json).map(|()| is_ollama && reply.finish.is_some()),
        }
    }

    /// Adds the next whole lines to `raw`, and says whether they end the stream.
    async fn read(&mut self, reply: &mut Reply, raw: &mut Vec<u8>) -> Result<bool, Failure> {
        let lines = self.response.lines().await?;
        for line in lines.iter().flat_map(|lines| lines.split_inclusive(|byte| *byte == b'\n')) {
            let is_last = self.read_line(reply, line)?;
            raw.extend_from_slice(line);
            if is_last {
                if self.face.dialect() == Dialect::OpenAi {
                    raw.push(b'\n');
                }
                return Ok(true);
            }
        }
        if lines.is_none() { ensure_finished(reply).map(|()| true) } else { Ok(false) }
    }
}

impl Upstream {
    pub(super) fn remote(response: Received, face: Face, is_stream: bool, check: WindowCheck) -> Self {
        let source = match is_stream {
            true => UpstreamBody::Lines(LineStream { response, face }),
            false => UpstreamBody::Whole(response, face),
        };
        Self { reply: Reply::default(), format: Some((face, is_stream)), source, window_check: Some(check.into()) }
    }

    pub(super) fn embedded(first: Piece, rest: UnboundedReceiver<Piece>) -> Self {
        Self {
            reply: Reply::default(),
            format: None,
            source: UpstreamBody::Embedded(Some(first), rest),
            window_check: None,
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.source, UpstreamBody::Ended)
    }

    /// Waits for more of the reply, and returns the bytes that the backend sent for it.
    pub async fn advance(&mut self) -> Result<Vec<u8>, Failure> {
        let mut raw = Vec::new();
        self.source = match std::mem::replace(&mut self.source, UpstreamBody::Ended) {
            UpstreamBody::Ended => UpstreamBody::Ended,
            UpstreamBody::Failed(failure) => return Err(failure),
            UpstreamBody::Whole(mut response, face) => {
                raw = response.whole().await?;
                absorb(&mut self.reply, face, &raw)?;
                if self.reply.text.is_empty() && self.reply.calls.is_empty() && self.reply.refusal.is_empty() {
                    ensure_finished(&self.reply)?;
                }
                UpstreamBody::Ended
            }
            UpstreamBody::Lines(mut lines) => match lines.read(&mut self.reply, &mut raw).await {
                Ok(true) => UpstreamBody::Ended,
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
        let has_ended = self.has_ended();
        if let Some(check) = self.window_check.take_if(|_| has_ended) {
            self.reply.is_prompt_cut = check.may_be_cut(&self.reply).await;
        }
        Ok(raw)
    }
}
