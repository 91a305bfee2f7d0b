//! The routes that ask a model for a reply, and how their streams end.

use crate::text;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    OpenAi,
    Anthropic,
    Ollama,
}

/// A route that asks a model for a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Chat,
    Responses,
    Messages,
    OllamaChat,
    OllamaGenerate,
}

impl Face {
    pub fn dialect(self) -> Dialect {
        match self {
            Self::Chat | Self::Responses => Dialect::OpenAi,
            Self::Messages => Dialect::Anthropic,
            Self::OllamaChat | Self::OllamaGenerate => Dialect::Ollama,
        }
    }

    pub fn path(self) -> &'static str {
        match self {
            Self::Chat => "/v1/chat/completions",
            Self::Responses => "/v1/responses",
            Self::Messages => "/v1/messages",
            Self::OllamaChat => "/api/chat",
            Self::OllamaGenerate => "/api/generate",
        }
    }

    /// A chat stream has none: it ends with `[DONE]`, which is no JSON.
    pub fn is_last_event(&self, piece: &Value) -> bool {
        match self {
            Self::Chat => false,
            Self::Responses => {
                matches!(text(&piece["type"]), "response.completed" | "response.incomplete" | "response.failed")
            }
            Self::Messages => piece["type"] == "message_stop",
            Self::OllamaChat | Self::OllamaGenerate => piece["done"] == true,
        }
    }

    /// Whether an event or a whole body reports that the backend failed.
    pub fn error_in(&self, piece: &Value) -> bool {
        let is_own_kind = match self {
            Self::Chat => piece["object"] == "error",
            Self::Responses => {
                matches!(text(&piece["type"]), "error" | "response.failed") || piece["status"] == "failed"
            }
            Self::Messages => piece["type"] == "error",
            Self::OllamaChat | Self::OllamaGenerate => false,
        };
        is_own_kind || !piece["error"].is_null()
    }
}
