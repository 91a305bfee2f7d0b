//! Signed reasoning, which Anthropic and Gemini want back in a tool round.
//!
//! It has the form of OpenRouter's `reasoning_details`, which many chat clients send back. For other clients it is
//! packed into a field that they treat as opaque.

use crate::{Reply, text};
use serde_json::{Value, json};

/// Its place in a chat message.
pub(crate) const FIELD: &str = "reasoning_details";
/// Starts each signature and each opaque field that habitus wrote.
pub(crate) const OURS: &str = "habitus:";
const ANTHROPIC: &str = "anthropic-claude-v1";
const GEMINI: &str = "google-gemini-v1";

pub(crate) fn of_block(block: &Value) -> Option<Value> {
    match text(&block["type"]) {
        "thinking" => Some(json!({
            "type": "reasoning.text", "text": text(&block["thinking"]), "signature": text(&block["signature"]), "format": ANTHROPIC,
        })),
        "redacted_thinking" => {
            Some(json!({"type": "reasoning.encrypted", "data": text(&block["data"]), "format": ANTHROPIC}))
        }
        _ => None,
    }
}

/// Adds the next piece of a streamed thinking block.
pub(crate) fn extend(detail: &mut Value, delta: &Value) {
    for (own, theirs) in [("text", "thinking"), ("signature", "signature")] {
        if let Some(Value::String(so_far)) = detail.get_mut(own) {
            so_far.push_str(text(&delta[theirs]));
        }
    }
}

fn is_signed(detail: &Value) -> bool {
    ["signature", "data"].iter().map(|name| text(&detail[name])).any(|seal| !seal.is_empty() && !seal.starts_with(OURS))
}

/// The thinking block, if Anthropic signed it.
pub(crate) fn as_block(detail: &Value) -> Option<Value> {
    match text(&detail["type"]) {
        _ if detail["format"] != ANTHROPIC || !is_signed(detail) => None,
        "reasoning.text" => {
            Some(json!({"type": "thinking", "thinking": text(&detail["text"]), "signature": detail["signature"]}))
        }
        "reasoning.encrypted" => Some(json!({"type": "redacted_thinking", "data": detail["data"]})),
        _ => None,
    }
}

/// Gemini's signature on a chat call.
pub(crate) fn of_call(id: &str, call: &Value) -> Option<Value> {
    let signature = call["extra_content"]["google"]["thought_signature"].as_str()?;
    Some(json!({"type": "reasoning.encrypted", "id": id, "data": signature, "format": GEMINI}))
}

pub(crate) fn sign(call: &mut Value, signature: &str) {
    if call.is_object() {
        call["extra_content"] = json!({"google": {"thought_signature": signature}});
    }
}

/// A chat call with the signature that Gemini gave it, if any.
pub(crate) fn with_signature(mut call: Value, details: &[Value]) -> Value {
    if let Some(detail) = details.iter().find(|detail| detail["format"] == GEMINI && detail["id"] == call["id"]) {
        sign(&mut call, text(&detail["data"]));
    }
    call
}

/// Only a reply with calls needs any. OpenAI's Python client needs an index on each entry of a streamed list.
pub(crate) fn wanted_back(reply: &Reply) -> Vec<Value> {
    let signed = reply.signatures.iter().filter(|detail| !reply.calls.is_empty() && is_signed(detail));
    let mut details: Vec<Value> = signed.cloned().collect();
    for (index, detail) in details.iter_mut().enumerate() {
        detail["index"] = index.into();
    }
    details
}

pub(crate) fn packed(reply: &Reply) -> Option<String> {
    let details = wanted_back(reply);
    (!details.is_empty()).then(|| format!("{OURS}{}", Value::from(details)))
}

pub(crate) fn unpacked(opaque: &str) -> Vec<Value> {
    opaque.strip_prefix(OURS).and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}
