//! OpenAI chat requests, the form in which habitus reads every request.

use crate::messages::IN_MESSAGES;
use crate::{WireCall, credentials, items, text};
use habitus_method::Guidance;
use habitus_method::conversation::{Conversation, Role, SPEAKER, tool_calls};
use serde_json::{Map, Value, json};
use std::collections::VecDeque;

pub fn of_conversation(conversation: &Conversation) -> Value {
    let options = conversation.options();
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
    let extras = conversation.extras.as_deref().and_then(|extras| serde_json::from_str::<Map<_, _>>(extras).ok());
    for (name, value) in extras.unwrap_or_default() {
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

/// Gives each tool's result that lacks one the id of its call, by their order.
pub(super) fn link_results(messages: &mut [Value]) {
    let mut open = VecDeque::new();
    for message in messages {
        if message["role"] != "tool" {
            open = items(&message["tool_calls"]).iter().map(|call| call["id"].clone()).collect();
        } else if let Some(id) = open.pop_front().filter(|_| message["tool_call_id"].is_null()) {
            message["tool_call_id"] = id;
        }
    }
}

/// Works on Ollama's messages too.
pub fn guide(request: &mut Value, guidance: &Guidance) {
    let Some(messages) = request["messages"].as_array_mut() else { return };
    if let (Some(notes), Some(last)) = (&guidance.notes, messages.last_mut()) {
        match &mut last["content"] {
            Value::Array(parts) => parts.insert(0, json!({"type": "text", "text": notes})),
            content => *content = format!("{notes}{}", text(content)).into(),
        }
    }
    let pairs = guidance.examples.iter().flat_map(|(input, output)| {
        [json!({"role": "user", "content": input}), json!({"role": "assistant", "content": output})]
    });
    let at = guidance.before.min(messages.len());
    messages.splice(at..at, pairs);
}

pub fn max_tokens(request: &Value) -> Option<usize> {
    request["max_completion_tokens"].as_u64().or(request["max_tokens"].as_u64()).map(|most| most as usize)
}

pub fn stops(request: &Value) -> Vec<String> {
    let stops =
        if request["stop"].is_string() { std::slice::from_ref(&request["stop"]) } else { items(&request["stop"]) };
    stops.iter().map(text).filter(|stop| !stop.is_empty()).map(str::to_owned).collect()
}

pub fn offers_tools(request: &Value) -> bool {
    !items(&request["tools"]).is_empty() && request["tool_choice"] != "none"
}
