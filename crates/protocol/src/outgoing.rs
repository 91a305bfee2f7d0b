//! What a backend gets for a client's request.

use crate::providers::Provider;
use crate::{
    Dialect, Face, Failure, Incoming, anthropic, append, carry, chat, exact, guidance, items, items_mut, ollama,
    remove, responses, text,
};
use bytes::Bytes;
use habitus_method::Guidance;
use serde_json::{Value, json};

/// What is to differ from the client's request, beside any guidance.
#[derive(Default)]
pub struct Changes<'a> {
    pub model: Option<&'a str>,
    /// Asks for them, where the format has them.
    pub logprobs: bool,
    /// Filled in where a request to Ollama lacks them.
    pub ollama_settings: Option<&'a Value>,
    /// The fields that the backend has refused, of a translation or of habitus's own call.
    pub without: &'a [&'static str],
}

impl Changes<'_> {
    fn lacks_logprobs(&self, face: Face, body: &Value) -> bool {
        self.logprobs
            && match face {
                Face::Messages => false,
                Face::Responses => !responses::wants_logprobs(body),
                _ => body["logprobs"] != true,
            }
    }

    fn settings(&self, face: Face) -> Option<&Value> {
        self.ollama_settings.filter(|_| face.dialect() == Dialect::Ollama)
    }

    fn would_alter(&self, face: Face, body: &Value) -> bool {
        self.model.is_some_and(|model| body["model"] != model)
            || !self.without.is_empty()
            || self.lacks_logprobs(face, body)
            || self.settings(face).is_some_and(|settings| ollama::lacks(body, settings))
    }

    fn apply(&self, face: Face, body: &mut Value) {
        carry(body, "model", &self.model.into());
        if self.lacks_logprobs(face, body) {
            match face {
                Face::Responses => append(body, "include", [responses::LOGPROBS.into()]),
                _ => body["logprobs"] = true.into(),
            }
        }
        if let Some(settings) = self.settings(face) {
            ollama::fill_in(body, settings);
        }
    }
}

fn is_guided(guidance: &Guidance) -> bool {
    !guidance.examples.is_empty() || guidance.notes.is_some()
}

/// Only Anthropic has a flag for a tool that failed.
fn spell_out_errors(chat: &mut Value) {
    for message in items_mut(chat, "messages") {
        if remove(message, "is_error") == true {
            match &mut message["content"] {
                Value::Array(parts) => parts.insert(0, json!({"type": "text", "text": "Error:"})),
                content => *content = format!("Error: {}", text(content)).into(),
            }
        }
    }
}

impl Incoming {
    /// The body for the backend's route `to`: the client's very bytes if nothing has to change, its own JSON with
    /// edits if the formats are the same, and otherwise a translation.
    pub fn outgoing(&self, to: Face, guidance: &Guidance, changes: &Changes) -> Result<Bytes, Failure> {
        let model = changes.model.or(self.model());
        let provider = || Provider::of(model.unwrap_or_default());
        let mut body = if to != self.face {
            self.translation(to, guidance, model)?
        } else if is_guided(guidance) || changes.would_alter(to, &self.body) || self.needs_mending(provider) {
            self.edited(guidance, provider())?
        } else {
            return Ok(self.bytes.clone().unwrap_or_else(|| exact::text(&self.body).into()));
        };
        changes.apply(to, &mut body);
        for name in changes.without {
            remove(&mut body, name);
        }
        Ok(exact::text(&body).into())
    }

    /// Whether it holds something of habitus's making that a backend of its own format would refuse.
    fn needs_mending(&self, provider: impl Fn() -> Provider) -> bool {
        match self.face {
            Face::Chat => items(&self.body["messages"]).len() > 1 && provider().refuses_our_calls(&self.body),
            Face::Messages => anthropic::holds_ours(&self.body),
            Face::Responses => responses::holds_ours(&self.body),
            Face::OllamaChat | Face::OllamaGenerate => false,
        }
    }

    fn edited(&self, guidance: &Guidance, provider: Provider) -> Result<Value, Failure> {
        let (mut body, needs_mending) = (Value::clone(&self.body), self.needs_mending(|| provider));
        match self.face {
            Face::Chat | Face::OllamaChat => {
                chat::guide(&mut body, guidance);
                if needs_mending {
                    provider.mend_calls(&mut body);
                }
            }
            Face::Messages => {
                if is_guided(guidance) {
                    let at = anthropic::place_of_turn(&body, guidance.before);
                    guidance::add(&mut body, Face::Messages, at, guidance);
                }
                if needs_mending {
                    anthropic::mend(&mut body);
                }
            }
            Face::Responses if needs_mending || is_guided(guidance) => {
                responses::edit(&mut body, &self.history, guidance)?
            }
            Face::OllamaGenerate if is_guided(guidance) => {
                return Err(Failure::invalid("/api/generate has no place for examples; send the request to /api/chat"));
            }
            Face::Responses | Face::OllamaGenerate => {}
        }
        Ok(body)
    }

    fn translation(&self, to: Face, guidance: &Guidance, model: Option<&str>) -> Result<Value, Failure> {
        // A chat request carries it on, for the backend to read or refuse.
        if self.uses_a_stored_prompt() && to != Face::Chat {
            return Err(self.untranslatable("uses a stored prompt"));
        }
        let mut chat = self.chat_or_reason().map_err(|reason| self.untranslatable(reason))?.clone();
        carry(&mut chat, "model", &model.into());
        chat::guide(&mut chat, guidance);
        if self.face == Face::Messages {
            remove(&mut chat, "context_management");
            remove(&mut chat, "output_config");
        }
        if chat["logprobs"] != true {
            remove(&mut chat, "top_logprobs");
        }
        match to {
            Face::Chat => {
                spell_out_errors(&mut chat);
                Provider::of(model.unwrap_or_default()).fit(&mut chat);
                if self.is_streamed() {
                    chat["stream_options"] = json!({"include_usage": true});
                }
                Ok(chat)
            }
            Face::OllamaChat => {
                spell_out_errors(&mut chat);
                if self.face.dialect() == Dialect::Ollama {
                    for name in ["options", "keep_alive", "think", "truncate", "shift"] {
                        carry(&mut chat, name, &self.body[name]);
                    }
                } else if self.face == Face::Messages && self.body["thinking"]["type"] == "enabled" {
                    // Few of Ollama's models have levels.
                    chat["think"] = true.into();
                }
                ollama::from_chat(&chat)
            }
            Face::Messages => {
                // The other backends think unless they are told not to.
                if self.body["think"] == true && chat::effort(&chat).is_empty() {
                    chat["reasoning_effort"] = "medium".into();
                }
                anthropic::from_chat(&chat)
            }
            Face::Responses | Face::OllamaGenerate => {
                Err(Failure::invalid(format!("a request to {} cannot be sent to {}", self.face.path(), to.path())))
            }
        }
    }

    fn untranslatable(&self, reason: &str) -> Failure {
        match self.previous_response() {
            Some(id) if reason == responses::UNKNOWN_HISTORY => responses::not_found(id),
            _ => Failure::invalid(format!(
                "the request {reason}, so it needs a backend that has {} itself",
                self.face.path()
            )),
        }
    }
}
