//! What providers of chat completions demand beyond the format. They are known by the model's name.

use crate::{append, chat, ids, items, items_mut, remove, signatures, text};
use serde_json::{Value, json};

/// Google documents this for calls that no Gemini model made.
const UNSIGNED: &str = "skip_thought_signature_validator";
const MISTRAL: [&str; 8] =
    ["mistral", "mixtral", "ministral", "magistral", "codestral", "devstral", "pixtral", "voxtral"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Provider {
    /// From version 3 on.
    Gemini,
    DeepSeek,
    Mistral,
    /// OpenAI's reasoning models.
    Reasoning,
    Other,
}

impl Provider {
    pub fn of(model: &str) -> Self {
        let model = model.to_ascii_lowercase();
        let has_any = |names: &[&str]| names.iter().any(|name| model.contains(name));
        let starts = |family: &str, versions: std::ops::RangeInclusive<char>| {
            model.strip_prefix(family).is_some_and(|rest| rest.starts_with(|first| versions.contains(&first)))
        };
        if has_any(&["gemini"]) && !has_any(&["gemini-1.", "gemini-2."]) {
            Self::Gemini
        } else if has_any(&["deepseek"]) {
            Self::DeepSeek
        } else if has_any(&MISTRAL) {
            Self::Mistral
        } else if starts("o", '1'..='9') || starts("gpt-", '5'..='9') {
            Self::Reasoning
        } else {
            Self::Other
        }
    }

    /// Whether it would refuse this chat request for a call that habitus made.
    pub fn refuses_our_calls(self, request: &Value) -> bool {
        let is_refused = |message: &Value| {
            let calls = items(&message["tool_calls"]);
            let is_ours = calls.iter().any(|call| ids::is_our_call(text(&call["id"])));
            is_ours
                && (self == Self::Gemini && lacks_signature(message)
                    || self == Self::DeepSeek && lacks_reasoning(message))
        };
        matches!(self, Self::Gemini | Self::DeepSeek) && items(&request["messages"]).iter().any(is_refused)
    }

    /// Gives the calls in a chat request what their provider wants back with them.
    pub fn mend_calls(self, request: &mut Value) {
        let messages = items_mut(request, "messages");
        if messages.iter().all(|message| items(&message["tool_calls"]).is_empty()) {
            return;
        }
        for message in messages {
            match self {
                Self::Gemini => sign_calls(message),
                // It wants the field on every message of the assistant's. Some of its models refuse an empty one.
                Self::DeepSeek if message["role"] == "assistant" && lacks_reasoning(message) => {
                    let reasoning = Some(chat::reasoning(message)).filter(|reasoning| !reasoning.is_empty());
                    message["reasoning_content"] = reasoning.unwrap_or(" ").into();
                }
                Self::Mistral => {
                    shorten(message.get_mut("tool_call_id"));
                    items_mut(message, "tool_calls").iter_mut().for_each(|call| shorten(call.get_mut("id")));
                }
                _ => {}
            }
        }
    }

    /// Fits a chat request that was translated, whose client could not know the provider's rules.
    pub fn fit(self, request: &mut Value) {
        self.mend_calls(request);
        for message in items_mut(request, "messages") {
            remove(message, signatures::FIELD);
            if self == Self::Mistral {
                remove(message, "reasoning_content");
            }
        }
        if let Some(messages) = request["messages"].as_array_mut() {
            move_images_out_of_results(messages);
        }
        if self == Self::Mistral {
            remove(request, "user");
        }
        let (refused, taken) = match self {
            Self::Reasoning => ("max_tokens", "max_completion_tokens"),
            Self::Mistral | Self::DeepSeek => ("max_completion_tokens", "max_tokens"),
            _ => return,
        };
        let limit = remove(request, refused);
        crate::carry(request, taken, &limit);
    }
}

/// Of parallel calls, only the first is signed.
fn lacks_signature(message: &Value) -> bool {
    items(&message["tool_calls"]).first().is_some_and(|first| first["extra_content"].is_null())
}

fn lacks_reasoning(message: &Value) -> bool {
    !message["reasoning_content"].is_string()
}

fn sign_calls(message: &mut Value) {
    let details = items(&message[signatures::FIELD]).to_vec();
    for call in items_mut(message, "tool_calls") {
        *call = signatures::with_signature(call.take(), &details);
    }
    if lacks_signature(message) {
        signatures::sign(&mut message["tool_calls"][0], UNSIGNED);
    }
}

fn shorten(id: Option<&mut Value>) {
    if let Some(Value::String(id)) = id
        && !ids::is_nine_characters(id)
    {
        *id = ids::call_from(id);
    }
}

/// Only a user's message may hold an image, so one after the round's results takes them.
fn move_images_out_of_results(messages: &mut Vec<Value>) {
    let mut shown = json!({"role": "user"});
    let mut rest = std::mem::take(messages).into_iter().peekable();
    while let Some(mut message) = rest.next() {
        if message["role"] == "tool"
            && let Value::Array(parts) = &mut message["content"]
        {
            append(&mut shown, "content", parts.extract_if(.., |part| part["type"] == "image_url"));
            message["content"] = chat::content_of(std::mem::take(parts));
        }
        messages.push(message);
        if shown["content"].is_array() && rest.peek().is_none_or(|next| next["role"] != "tool") {
            messages.push(std::mem::replace(&mut shown, json!({"role": "user"})));
        }
    }
}
