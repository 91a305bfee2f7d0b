//! OpenAI chat requests, the form in which habitus reads every request.

use crate::messages::IN_MESSAGES;
use crate::rounds::link_results;
use crate::{Face, WireCall, credentials, exact, items, others, text};
use habitus_method::Guidance;
use habitus_method::conversation::{Conversation, Role, SPEAKER, tool_calls};
use serde_json::{Value, json};

pub fn of_conversation(conversation: &Conversation) -> Value {
    let parsed =
        |json: &Option<String>| exact::parse(json.as_deref().unwrap_or_default().as_bytes()).unwrap_or_default();
    let options = parsed(&conversation.tools);
    let message = |(role, content): &(Role, String)| match tool_calls(content) {
        Some(calls) if *role == Role::Assistant && options.get("tools").is_some() => {
            let calls: Value =
                calls.iter().map(|(name, arguments)| WireCall::new(name, arguments).as_openai()).collect();
            json!({"role": "assistant", "content": "", "tool_calls": calls})
        }
        _ => json!({"role": role.name(), "content": content}),
    };
    let mut messages: Vec<Value> = conversation.turns.iter().map(message).collect();
    link_results(&mut messages);
    let mut request = options;
    for (name, value) in others(&parsed(&conversation.extras), &[]) {
        if name == SPEAKER {
            let last = messages.iter_mut().rfind(|message| message["role"] == "user");
            last.into_iter().for_each(|message| message["name"] = value.clone());
        } else if !name.starts_with(IN_MESSAGES) && !credentials::is_masked(&value) {
            request[name] = value;
        }
    }
    request["messages"] = messages.into();
    request
}

/// What the mind reads of a chat request, whether a client sent it or a log holds it.
pub fn conversation(request: &Value) -> anyhow::Result<Conversation> {
    crate::messages::read(request)
}

/// Works on Ollama's messages too.
pub fn guide(request: &mut Value, guidance: &Guidance) {
    crate::guidance::add(request, Face::Chat, guidance.before, guidance);
}

pub fn max_tokens(request: &Value) -> Option<usize> {
    request["max_completion_tokens"].as_u64().or(request["max_tokens"].as_u64()).map(|most| most as usize)
}

/// OpenRouter's field for who may see a request.
pub const PROVIDER: &str = "provider";
pub(crate) const PROVIDER_BYTES_MAX: usize = 2_000;

/// The fields that say how a reply is sampled and by whom, as JSON. Stop sequences are text, and are left out.
pub fn sampling(request: &Value) -> Option<String> {
    const FIELDS: [&str; 16] = [
        "temperature",
        "top_p",
        "top_k",
        "min_p",
        "typical_p",
        "seed",
        "frequency_penalty",
        "presence_penalty",
        "repetition_penalty",
        "repeat_penalty",
        "reasoning",
        "reasoning_effort",
        "think",
        "max_tokens",
        "max_completion_tokens",
        PROVIDER,
    ];
    const VALUE_BYTES_MAX: usize = 64;
    let mut set = Vec::new();
    for (name, value) in request.as_object()?.iter().filter(|(_, value)| !value.is_null()) {
        if let Some(place) = FIELDS.iter().position(|field| field == name) {
            set.push((place, name, serde_json::to_string(value).ok()?));
        }
    }
    set.retain(|(_, name, json)| json.len() <= if *name == PROVIDER { PROVIDER_BYTES_MAX } else { VALUE_BYTES_MAX });
    set.sort();
    let fields: Vec<String> = set.iter().map(|(_, name, json)| format!("\"{name}\":{json}")).collect();
    (!fields.is_empty()).then(|| format!("{{{}}}", fields.join(",")))
}

pub fn stops(request: &Value) -> Vec<String> {
    let stops =
        if request["stop"].is_string() { std::slice::from_ref(&request["stop"]) } else { items(&request["stop"]) };
    stops.iter().map(text).filter(|stop| !stop.is_empty()).map(str::to_owned).collect()
}

pub fn offers_tools(request: &Value) -> bool {
    !items(&request["tools"]).is_empty() && request["tool_choice"] != "none"
}

/// Servers differ in where a message has its reasoning.
pub(crate) fn reasoning(message: &Value) -> &str {
    let homes = ["reasoning_content", "reasoning"].into_iter();
    homes.map(|name| text(&message[name])).find(|reasoning| !reasoning.is_empty()).unwrap_or_default()
}

/// OpenRouter has the effort inside `reasoning`.
pub(crate) fn effort(request: &Value) -> &str {
    request["reasoning_effort"].as_str().unwrap_or_else(|| text(&request["reasoning"]["effort"]))
}

/// Those fields of another format's text part that could change a reply stay on it.
pub(crate) fn text_part(part: &Value) -> Value {
    const HARMLESS: [&str; 9] = [
        "type",
        "text",
        "annotations",
        "logprobs",
        "citations",
        "parsed",
        "parsed_output",
        "cache_control",
        "prompt_cache_breakpoint",
    ];
    let mut translated = json!({"type": "text", "text": part["text"]});
    crate::carry_others(&mut translated, part, &HARMLESS);
    translated
}

/// Parts that are only text become one string, which every backend takes.
pub(crate) fn content_of(mut parts: Vec<Value>) -> Value {
    let is_plain = |part: &Value| part["text"].is_string() && part.as_object().is_some_and(|part| part.len() == 2);
    match parts.as_mut_slice() {
        [only] if is_plain(only) => only["text"].take(),
        all if all.iter().all(is_plain) => {
            all.iter().map(|part| text(&part["text"])).collect::<Vec<_>>().join("\n").into()
        }
        _ => parts.into(),
    }
}
