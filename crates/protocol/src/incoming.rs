//! A client's request: what the mind reads of it, and what a backend gets.

use crate::{Dialect, Face, Failure, Outgoing, chat, items, ollama, responses, text};
use habitus_method::Guidance;
use habitus_method::conversation::{Conversation, Role};
use serde_json::{Value, json};

const MODEL_BYTES_MAX: usize = 256;
const STOPS_MAX: usize = 64;
/// Home Assistant tests a server with a dummy tool and this limit.
const TEST_TOKENS: usize = 3;

pub struct Incoming {
    pub face: Face,
    pub body: Value,
    /// The same as an OpenAI chat request, if one can say all of it.
    pub chat: Option<Value>,
    /// What the mind reads, or why the request goes straight to the model.
    pub conversation: Result<Conversation, &'static str>,
}

/// Open WebUI asks for titles, tags and follow-ups with prompts that quote a whole chat.
pub fn is_a_clients_own_task(conversation: &Conversation) -> bool {
    conversation.turns.iter().any(|(_, text)| text.starts_with("### Task:"))
}

pub(super) fn is_set(value: &Value) -> bool {
    !(value.is_null() || value == false || value == "" || value.as_array().is_some_and(Vec::is_empty))
}

fn check(face: Face, body: &Value) -> Result<(), &'static str> {
    let is_list = |value: &Value| value.as_array().is_some_and(|items| items.iter().all(Value::is_object));
    let has_roles = items(&body["messages"]).iter().all(|message| message["role"].is_string());
    let faults = [
        (!body.is_object(), "the request must be a JSON object"),
        (
            !body["model"].is_null() && body["model"].as_str().is_none_or(|name| name.len() > MODEL_BYTES_MAX),
            "`model` must be a name of up to 256 bytes",
        ),
        (
            face == Face::Chat && items(&body["messages"]).is_empty(),
            "`messages` must be a list with at least one message",
        ),
        (
            !(body["messages"].is_null() || is_list(&body["messages"]) && has_roles),
            "`messages` must be a list of objects, each with a `role`",
        ),
        (!body["tools"].is_null() && !is_list(&body["tools"]), "`tools` must be a list of objects"),
        (!body["stream"].is_null() && !body["stream"].is_boolean(), "`stream` must be true or false"),
        (
            face.dialect() == Dialect::Ollama && !body["options"].is_null() && !body["options"].is_object(),
            "`options` must be an object",
        ),
        (
            face == Face::OllamaGenerate && !body["prompt"].is_null() && !body["prompt"].is_string(),
            "`prompt` must be a string",
        ),
        (
            face == Face::Responses
                && !(is_set(&body["input"]) && (body["input"].is_string() || is_list(&body["input"]))),
            "`input` must be a text or a list of items",
        ),
        (
            face == Face::Responses && (is_set(&body["previous_response_id"]) || is_set(&body["conversation"])),
            "responses are not stored, so `previous_response_id` and `conversation` cannot be used; send the earlier items in `input`",
        ),
    ];
    faults.into_iter().find(|(is_so, _)| *is_so).map_or(Ok(()), |(_, fault)| Err(fault))
}

pub(super) fn readable(chat: &Value) -> Result<Conversation, &'static str> {
    let is_several = chat["n"].as_u64().is_some_and(|count| count > 1) || is_set(&chat["logprobs"]);
    if is_several || is_set(&chat["audio"]) || is_set(&chat["functions"]) || chat::stops(chat).len() > STOPS_MAX {
        return Err("asks for more than a plain reply");
    }
    let conversation = chat::conversation(chat).map_err(|_| "has content other than text")?;
    match conversation.turns.last() {
        _ if conversation.bytes() > habitus_method::conversation::MAX_TEXT_BYTES => Err("has over 64 KB of text"),
        _ if is_a_clients_own_task(&conversation) => Err("is one of Open WebUI's own tasks"),
        _ if chat::offers_tools(chat) && chat::max_tokens(chat).is_some_and(|most| most <= TEST_TOKENS) => {
            Err("is a client's test of the server")
        }
        Some((Role::Tool, _)) => Ok(conversation),
        Some((Role::User, text)) if !text.is_empty() => Ok(conversation),
        _ => Err("does not end with a user's message"),
    }
}

/// `None` if a chat request cannot say all of it.
pub(super) fn to_chat(face: Face, body: &Value) -> Option<Value> {
    match face {
        Face::Chat => Some(body.clone()),
        Face::Responses => responses::to_chat(body),
        Face::OllamaGenerate if ["raw", "suffix", "template", "context"].iter().any(|name| is_set(&body[name])) => None,
        Face::OllamaChat | Face::OllamaGenerate => Some(ollama::to_chat(body)),
    }
}

impl Incoming {
    pub fn new(face: Face, body: Value) -> Result<Self, Failure> {
        check(face, &body).map_err(Failure::invalid)?;
        let chat = to_chat(face, &body);
        let conversation = chat.as_ref().map_or(Err("has fields that a chat request lacks"), readable);
        Ok(Self { face, body, chat, conversation })
    }

    pub fn is_streamed(&self) -> bool {
        self.body["stream"].as_bool().unwrap_or(self.face.dialect() == Dialect::Ollama)
    }

    /// Ollama's clients load and unload a model by sending it nothing.
    pub fn only_loads(&self) -> bool {
        self.chat.as_ref().is_some_and(|chat| items(&chat["messages"]).is_empty())
    }

    /// Ollama's clients add the tag `latest` to a name that has none.
    pub fn model(&self) -> Option<&str> {
        let name = text(&self.body["model"]);
        Some(name.strip_suffix(":latest").unwrap_or(name)).filter(|name| !name.is_empty())
    }

    /// The request as it came if the backend speaks its dialect, and otherwise as a chat request.
    pub fn outgoing(&self, backend: Option<Dialect>, guidance: &Guidance) -> Result<Outgoing, Failure> {
        let is_unguided = guidance.examples.is_empty() && guidance.notes.is_none();
        let is_native = backend == Some(self.face.dialect())
            && match self.face {
                Face::Chat | Face::OllamaChat => true,
                Face::OllamaGenerate => is_unguided,
                Face::Responses => false,
            };
        let (face, mut body) = match &self.chat {
            _ if is_native => (self.face, self.body.clone()),
            Some(chat) => (Face::Chat, chat.clone()),
            None => {
                let what = if self.face == Face::Responses {
                    "built-in tools, files and references"
                } else {
                    "`raw`, `suffix`, `template` and `context`"
                };
                return Err(Failure::invalid(format!("{what} need a backend that has /{} itself", self.face.route())));
            }
        };
        if face != self.face {
            crate::carry(&mut body, "model", &self.model().into());
            if backend == Some(Dialect::Ollama) {
                ["options", "keep_alive", "think"]
                    .iter()
                    .for_each(|name| crate::carry(&mut body, name, &self.body[name]));
            } else if self.is_streamed() {
                body["stream_options"] = json!({"include_usage": true});
            }
        }
        if !is_unguided {
            chat::guide(&mut body, guidance);
        }
        Ok(Outgoing { face, body, purpose: None })
    }
}
