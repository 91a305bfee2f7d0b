//! The size of a prompt, for where no model has counted it.

use crate::Incoming;
use habitus_method::conversation::estimated_tokens;
use serde_json::Value;

/// An image costs by its pixels, of which its encoding says little. This makes it 1,500 tokens.
const IMAGE_BYTES: usize = 6_000;

/// The text in messages or items of any format.
fn text_bytes(value: &Value) -> usize {
    let field = |(name, value): (&String, &Value)| match name.as_str() {
        "role" | "type" | "id" | "signature" | "encrypted_content" | "cache_control" => 0,
        "image_url" => IMAGE_BYTES,
        "images" => IMAGE_BYTES * crate::items(value).len(),
        _ => text_bytes(value),
    };
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(text_bytes).sum(),
        Value::Object(_) if value["type"] == "image" => IMAGE_BYTES,
        Value::Object(fields) => fields.iter().map(field).sum(),
        _ => 0,
    }
}

/// About the length of its JSON, without writing that.
fn json_bytes(value: &Value) -> usize {
    match value {
        Value::Null => 0,
        Value::String(text) => text.len() + 2,
        Value::Array(items) => items.iter().map(|item| json_bytes(item) + 1).sum(),
        Value::Object(fields) => fields.iter().map(|(name, value)| name.len() + 4 + json_bytes(value)).sum(),
        _ => 4,
    }
}

impl Incoming {
    /// The tokens of its prompt, with the tools.
    pub fn estimated_tokens(&self) -> usize {
        estimated_tokens(match &self.conversation {
            Ok(conversation) => conversation.bytes() + conversation.tools.as_ref().map_or(0, String::len),
            Err(_) => {
                let request = self.chat().unwrap_or(&self.body);
                let texts = ["system", "instructions", "messages", "input", "prompt", "suffix"];
                texts.iter().map(|name| text_bytes(&request[name])).sum::<usize>() + json_bytes(&request["tools"])
            }
        })
    }
}
