//! A client's request, and what the mind reads of it.

use crate::responses::{self, History, StoredResponse};
use crate::{Dialect, Face, Failure, anthropic, chat, exact, is_set, items, ollama, text};
use bytes::Bytes;
use habitus_method::conversation::{Conversation, Role};
use serde_json::Value;
use std::sync::Arc;

const MODEL_BYTES_MAX: usize = 256;
const STOPS_MAX: usize = 64;
/// Home Assistant tests a server with a dummy tool and this limit.
const TEST_TOKENS: usize = 3;

pub struct Incoming {
    pub face: Face,
    /// Shared with the request's writer, since a response repeats its tools and instructions.
    pub body: Arc<Value>,
    /// What the mind reads, or why the request goes straight to the model.
    pub conversation: Result<Conversation, &'static str>,
    /// The body as the client wrote it.
    pub(crate) bytes: Option<Bytes>,
    pub(crate) history: History,
    /// The same as a chat request, or why there is none. `None` where the body is one.
    translated: Option<Result<Value, &'static str>>,
    /// The model's name, where the route gave it.
    named_model: Option<String>,
}

/// Open WebUI asks for titles, tags and follow-ups with prompts that quote a whole chat.
pub fn is_a_clients_own_task(conversation: &Conversation) -> bool {
    conversation.turns.iter().any(|(_, text)| text.starts_with("### Task:"))
}

fn check(face: Face, body: &Value) -> Result<(), &'static str> {
    let is_list = |value: &Value| value.as_array().is_some_and(|items| items.iter().all(Value::is_object));
    let is_ollama = face.dialect() == Dialect::Ollama;
    let mut has_messages = false;
    for (name, value) in body.as_object().ok_or("the request must be a JSON object")? {
        has_messages |= name == "messages" && !items(value).is_empty();
        return Err(match name.as_str() {
            _ if value.is_null() => continue,
            "model" if value.as_str().is_none_or(|name| name.len() > MODEL_BYTES_MAX) => {
                "`model` must be a name of up to 256 bytes"
            }
            "messages" if !value.is_array() || !items(value).iter().all(|message| message["role"].is_string()) => {
                "`messages` must be a list of objects, each with a `role`"
            }
            "tools" if !is_list(value) => "`tools` must be a list of objects",
            "stream" if !value.is_boolean() => "`stream` must be true or false",
            "options" if is_ollama && !value.is_object() => "`options` must be an object",
            "prompt" if face == Face::OllamaGenerate && !value.is_string() => "`prompt` must be a string",
            "input" if face == Face::Responses && !value.is_string() && !is_list(value) => {
                "`input` must be a text or a list of items"
            }
            "previous_response_id" if face == Face::Responses && !value.is_string() => {
                "`previous_response_id` must be a string"
            }
            _ => continue,
        });
    }
    match face {
        Face::Chat | Face::Messages if !has_messages => Err("`messages` must be a list with at least one message"),
        _ => Ok(()),
    }
}

pub(super) fn readable(chat: &Value) -> Result<Conversation, &'static str> {
    let is_several = chat["n"].as_u64().is_some_and(|count| count > 1) || is_set(&chat["logprobs"]);
    if is_several || is_set(&chat["audio"]) || is_set(&chat["functions"]) || chat::stops(chat).len() > STOPS_MAX {
        return Err("asks for more than a plain reply");
    }
    if chat.get(chat::PROVIDER).is_some_and(|rules| rules.to_string().len() > chat::PROVIDER_BYTES_MAX) {
        return Err("has a `provider` that is too long to keep");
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

pub(super) fn ollama_to_chat(face: Face, body: &Value) -> Result<Value, &'static str> {
    if face == Face::OllamaGenerate && ["raw", "suffix", "template", "context"].iter().any(|name| is_set(&body[name])) {
        return Err("has `raw`, `suffix`, `template` or `context`");
    }
    Ok(ollama::to_chat(body))
}

impl Incoming {
    /// Keeps the bytes, so that a backend can get just what the client sent.
    pub fn read(face: Face, bytes: Bytes) -> Result<Self, Failure> {
        let body = exact::request(&bytes)?;
        Ok(Self { bytes: Some(bytes), ..Self::new(face, body)? })
    }

    pub fn new(face: Face, body: Value) -> Result<Self, Failure> {
        check(face, &body).map_err(Failure::invalid)?;
        let mut request = Self {
            face,
            body: body.into(),
            conversation: Err("has not been read"),
            bytes: None,
            history: History::default(),
            translated: None,
            named_model: None,
        };
        request.read_conversation();
        Ok(request)
    }

    fn read_conversation(&mut self) {
        self.translated = match self.face {
            Face::Chat => None,
            Face::Responses => Some(responses::to_chat(&self.body, &self.history)),
            Face::Messages => Some(anthropic::to_chat(&self.body)),
            Face::OllamaChat | Face::OllamaGenerate => Some(ollama_to_chat(self.face, &self.body)),
        };
        self.conversation = self.chat_or_reason().and_then(readable);
    }

    pub(crate) fn chat_or_reason(&self) -> Result<&Value, &'static str> {
        self.translated.as_ref().map_or(Ok(&self.body), |chat| chat.as_ref().map_err(|reason| *reason))
    }

    /// The same as an OpenAI chat request, if one can say all of it.
    pub fn chat(&self) -> Option<&Value> {
        self.chat_or_reason().ok()
    }

    pub fn is_streamed(&self) -> bool {
        self.body["stream"].as_bool().unwrap_or(self.face.dialect() == Dialect::Ollama)
    }

    /// Ollama's clients load and unload a model by sending it nothing.
    pub fn only_loads(&self) -> bool {
        self.face.dialect() == Dialect::Ollama && self.chat().is_some_and(|chat| items(&chat["messages"]).is_empty())
    }

    /// Azure goes by the deployment in the path, whatever the body says.
    pub fn name_model(&mut self, name: &str) {
        self.named_model = Some(name.to_owned()).filter(|name| name.len() <= MODEL_BYTES_MAX);
    }

    /// With any tag.
    pub(crate) fn written_model(&self) -> Option<&str> {
        [self.named_model.as_deref().unwrap_or_default(), text(&self.body["model"])]
            .into_iter()
            .find(|name| !name.is_empty())
    }

    /// Ollama's clients add the tag `latest` to a name that has none.
    pub fn model(&self) -> Option<&str> {
        let name = self.written_model()?;
        Some(name.strip_suffix(":latest").unwrap_or(name)).filter(|name| !name.is_empty())
    }

    pub fn uses_a_stored_prompt(&self) -> bool {
        self.face == Face::Responses && is_set(&self.body["prompt"])
    }

    pub fn previous_response(&self) -> Option<&str> {
        responses::previous(&self.body).filter(|_| self.face == Face::Responses)
    }

    /// Gives it the responses that it continues, oldest first.
    pub fn follow(&mut self, chain: Vec<StoredResponse>) {
        if self.previous_response().is_some() {
            self.history.follow(&self.body, chain);
            self.read_conversation();
        }
    }

    /// The ids of our responses whose items it names by `item_reference`. See [`Self::resolve`].
    pub fn referenced_responses(&self) -> Vec<String> {
        if self.face == Face::Responses { responses::referenced(&self.body) } else { Vec::new() }
    }

    /// Puts these responses' items in the place of the references to them.
    pub fn resolve(&mut self, responses: &[StoredResponse]) {
        if self.face == Face::Responses && !responses.is_empty() {
            self.history.resolve(&self.body, responses);
            self.read_conversation();
        }
    }
}
