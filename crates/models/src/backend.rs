//! A language model behind an OpenAI-compatible server.

use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use crate::{Turn, http};

const STALL_LIMIT: Duration = Duration::from_secs(300);
const REPLY_BYTES_MAX: u64 = 64 << 20;
const ERROR_CHARS_MAX: usize = 300;

pub struct Backend {
    agent: ureq::Agent,
    url: String,
    model: Option<String>,
    key: Option<String>,
}

impl Backend {
    /// `base` ends before `/chat/completions`, as `http://localhost:8080/v1`.
    pub fn new(base: &str, model: Option<String>, key: Option<String>) -> Self {
        Self {
            agent: http::agent(STALL_LIMIT),
            url: format!("{}/chat/completions", base.trim_end_matches('/')),
            model,
            key,
        }
    }

    /// The reply, and whether it ended by itself. `on_text` returns false to stop it.
    pub fn chat(
        &self,
        turns: &[Turn],
        max_tokens: usize,
        on_text: &mut dyn FnMut(&str) -> bool,
    ) -> Result<(String, bool)> {
        let messages: Vec<Value> =
            turns.iter().map(|turn| json!({"role": turn.role, "content": turn.content})).collect();
        let model = self.model.as_deref().unwrap_or("default");
        let body =
            json!({"model": model, "messages": messages, "max_tokens": max_tokens, "temperature": 0, "stream": true});
        let mut request = self.agent.post(&self.url).content_type("application/json");
        if let Some(key) = &self.key {
            request = request.header("authorization", format!("Bearer {key}"));
        }
        let response =
            request.send(body.to_string()).with_context(|| format!("cannot reach the backend at {}", self.url))?;
        let (status, is_stream) = (response.status(), response.body().mime_type() == Some("text/event-stream"));
        let mut reader = BufReader::new(response.into_body().into_reader().take(REPLY_BYTES_MAX));
        let events: Box<dyn Iterator<Item = std::io::Result<String>>> = if is_stream && status.is_success() {
            Box::new(
                reader
                    .lines()
                    .filter_map(|line| line.map(|line| line.strip_prefix("data:").map(str::to_owned)).transpose()),
            )
        } else {
            let whole = std::io::read_to_string(&mut reader).context("the backend's reply broke off")?;
            ensure!(status.is_success(), "the backend at {} answered {status}: {}", self.url, excerpt(&whole));
            Box::new(std::iter::once(Ok(whole)))
        };
        let mut text = String::new();
        for event in events {
            let event = event.context("the backend's reply broke off")?;
            if event.trim() == "[DONE]" {
                break;
            }
            let chunk: Value = serde_json::from_str(&event)
                .with_context(|| format!("the backend sent no JSON: {}", excerpt(&event)))?;
            ensure!(chunk["error"].is_null(), "the backend failed: {}", excerpt(&event));
            let choice = &chunk["choices"][0];
            let piece =
                choice["delta"]["content"].as_str().or(choice["message"]["content"].as_str()).unwrap_or_default();
            text += piece;
            if !on_text(piece) {
                return Ok((text, false));
            }
            if let Some(reason) = choice["finish_reason"].as_str() {
                return Ok((text, reason == "stop"));
            }
        }
        bail!("the backend's reply ended without a finish reason, so it may be incomplete")
    }
}

fn excerpt(text: &str) -> String {
    text.trim().chars().take(ERROR_CHARS_MAX).collect()
}
