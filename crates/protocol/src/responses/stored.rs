//! A response as it is kept, for clients that fetch it or continue from it.

use crate::{Incoming, exact, ids, is_set, items, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Its JSON is a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredResponse {
    pub id: String,
    pub previous: Option<String>,
    /// The request's own items, with those that it referred to in their place.
    #[serde(with = "exact_json")]
    input: Value,
    #[serde(with = "exact_json")]
    object: Value,
    /// The backend added a prompt or a conversation that it stores.
    #[serde(default)]
    pub(super) has_unseen_input: bool,
}

/// The mark of a long integer holds only in this process, so these are stored as text.
mod exact_json {
    use super::{Deserialize, Value, exact};

    pub fn serialize<S: serde::Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&exact::text(value))
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
        exact::parse(String::deserialize(deserializer)?.as_bytes()).map_err(serde::de::Error::custom)
    }
}

impl StoredResponse {
    pub fn new(request: &Incoming, object: Value) -> Self {
        Self {
            id: text(&object["id"]).to_owned(),
            previous: request.previous_response().map(str::to_owned),
            input: request.history.own(&request.body).into_owned().into(),
            object,
            has_unseen_input: is_set(&request.body["prompt"]) || is_set(&request.body["conversation"]),
        }
    }

    /// Write it with [`exact::text`].
    pub fn object(&self) -> &Value {
        &self.object
    }

    pub(super) fn output(&self) -> impl Iterator<Item = &Value> {
        items(&self.object["output"]).iter().filter(|item| item.is_object())
    }

    /// Its input, and then its output.
    pub(super) fn items(&self) -> impl Iterator<Item = &Value> {
        items(&self.input).iter().chain(self.output())
    }

    /// A listed item has an id, and a listed message has its type and parts.
    fn listed(&self, (place, item): (usize, &Value)) -> Value {
        let (mut item, is_message) = (item.clone(), item["role"].is_string());
        if is_message {
            item["type"] = "message".into();
            if let Value::String(said) = &item["content"] {
                item["content"] = match item["role"] == "assistant" {
                    true => json!([{"type": "output_text", "text": said, "annotations": []}]),
                    false => json!([{"type": "input_text", "text": said}]),
                };
            }
        }
        if item["status"].is_null() {
            item["status"] = "completed".into();
        }
        if item["id"].is_null() {
            item["id"] = ids::item(if is_message { "msg" } else { "fc" }, &self.id, format_args!("in{place}")).into();
        }
        item
    }

    /// The request's items, for a query with `order`, `after` and `limit`.
    pub fn input_page(&self, is_ascending: bool, after: Option<&str>, limit: usize) -> Value {
        let given = items(&self.input).iter().filter(|item| item.is_object());
        let mut data: Vec<Value> = given.enumerate().map(|item| self.listed(item)).collect();
        if !is_ascending {
            data.reverse();
        }
        if let Some(after) = after {
            data.drain(..data.iter().position(|item| item["id"] == after).map_or(data.len(), |at| at + 1));
        }
        let has_more = data.len() > limit;
        data.truncate(limit);
        let [first, last] = [data.first(), data.last()].map(|item| item.map(|item| &item["id"]));
        json!({"object": "list", "data": data, "first_id": first, "last_id": last, "has_more": has_more})
    }
}
