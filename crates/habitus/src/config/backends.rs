//! `[backend]`, `[[backends]]` and `[embeddings]`.

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The names of `[backend]` and `[embeddings]`.
pub const DEFAULT_NAME: &str = "default";
pub const EMBEDDINGS_NAME: &str = "embeddings";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    /// Chat completions, and whichever of Responses and Messages it turns out to have.
    OpenAi,
    /// Chat completions alone.
    Chat,
    Anthropic,
    Ollama,
    Azure,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Backend {
    pub name: String,
    /// The names that clients ask it by. Each may have one `*`.
    pub models: Vec<String>,
    pub url: String,
    protocol: String,
    pub model: String,
    pub key_env: String,
    pub passes_client_key: bool,
    pub headers: BTreeMap<String, String>,
    pub header_envs: BTreeMap<String, String>,
    pub fallback: Vec<String>,
    pub context_window: u32,
    pub timeout_seconds: u64,
    pub logprobs: bool,
}

impl Default for Backend {
    fn default() -> Self {
        Self {
            name: String::new(),
            models: Vec::new(),
            url: String::new(),
            protocol: String::new(),
            model: String::new(),
            key_env: String::new(),
            passes_client_key: false,
            headers: BTreeMap::new(),
            header_envs: BTreeMap::new(),
            fallback: Vec::new(),
            context_window: 0,
            // As long as the official clients wait.
            timeout_seconds: 600,
            logprobs: false,
        }
    }
}

impl Backend {
    /// `None` if it is left to the URL.
    pub fn protocol(&self) -> Result<Option<Protocol>> {
        Ok(Some(match self.protocol.trim().to_lowercase().as_str() {
            "" => return Ok(None),
            "openai" => Protocol::OpenAi,
            "chat" => Protocol::Chat,
            "anthropic" => Protocol::Anthropic,
            "ollama" => Protocol::Ollama,
            "azure" => Protocol::Azure,
            other => bail!("`protocol` is {other:?}, and takes openai, chat, anthropic, ollama or azure"),
        }))
    }
}

pub(super) fn check(default: &Backend, embeddings: &Backend, others: &[Backend]) -> Result<()> {
    for section in [default, embeddings] {
        ensure!(section.name.is_empty() && section.models.is_empty(), "`name` and `models` belong in [[backends]]");
    }
    for (at, Backend { name, url, models, .. }) in others.iter().enumerate() {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        ensure!(
            !name.is_empty() && name.chars().all(is_plain),
            "each of [[backends]] needs a `name` of letters, digits, dots, dashes and underscores"
        );
        let is_taken = others[..at].iter().any(|other| other.name == *name);
        ensure!(!is_taken && name != DEFAULT_NAME && name != EMBEDDINGS_NAME, "two backends are named {name:?}");
        ensure!(!url.trim().is_empty(), "the backend {name:?} needs a `url`");
        if let Some(pattern) = models.iter().find(|own| own.matches('*').count() > 1) {
            bail!("{pattern:?} in `models` has more than one *");
        }
    }
    for backend in [default, embeddings].into_iter().chain(others) {
        backend.protocol()?;
        ensure!(backend.timeout_seconds > 0, "`timeout_seconds` must be at least 1");
        ensure!(backend.fallback.is_empty() || !backend.url.is_empty(), "a backend with a `fallback` needs a `url`");
        for name in &backend.fallback {
            let is_known =
                others.iter().any(|other| other.name == *name) || name == DEFAULT_NAME && !default.url.is_empty();
            ensure!(is_known, "`fallback` has {name:?}, and no backend has that name");
        }
    }
    Ok(())
}
