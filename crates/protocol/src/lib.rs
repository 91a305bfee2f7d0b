//! The formats that clients and backends speak. No I/O happens here.
//!
//! Every request is read as an OpenAI chat request, and every reply as a [`Reply`]. Where the
//! client and the backend speak the same format, neither is rewritten from those.

pub mod anthropic;
mod caller;
pub mod chat;
mod credentials;
pub mod exact;
mod failure;
mod incoming;
pub mod logged;
pub mod messages;
pub mod ollama;
pub mod raw_json;
mod reply;
mod responses;
mod secrets;
mod truncation;
mod writer;

pub use credentials::names_a_credential;
pub use failure::Failure;
pub use incoming::{Incoming, is_a_clients_own_task};
pub use reply::{Reply, WireCall, finish_reason};
pub use secrets::Secrets;
pub use truncation::PromptSize;
pub use writer::Writer;

use serde_json::{Map, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    OpenAi,
    Ollama,
}

/// A route that asks a model for a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Chat,
    Responses,
    OllamaChat,
    OllamaGenerate,
}

impl Face {
    pub fn dialect(self) -> Dialect {
        match self {
            Self::Chat | Self::Responses => Dialect::OpenAi,
            Self::OllamaChat | Self::OllamaGenerate => Dialect::Ollama,
        }
    }

    /// Below an OpenAI base or an Ollama root.
    pub fn route(self) -> &'static str {
        match self {
            Self::Chat => "chat/completions",
            Self::Responses => "responses",
            Self::OllamaChat => "api/chat",
            Self::OllamaGenerate => "api/generate",
        }
    }
}

/// A request on its way to a model, in the format of `face`.
pub struct Outgoing {
    pub face: Face,
    pub body: Value,
    /// Set where habitus asks for itself.
    pub purpose: Option<&'static str>,
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// An object's fields, apart from the named ones.
fn others(object: &Value, named: &[&str]) -> Map<String, Value> {
    let fields = object.as_object().into_iter().flatten();
    fields
        .filter(|(name, _)| !named.contains(&name.as_str()))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect()
}

/// Sets a field of an object, unless the value is null.
fn carry(object: &mut Value, name: &str, value: &Value) {
    if !value.is_null() {
        object[name] = value.clone();
    }
}

fn fresh_id(prefix: &str) -> String {
    format!("{prefix}{:024x}", fastrand::u128(..1 << 96))
}
