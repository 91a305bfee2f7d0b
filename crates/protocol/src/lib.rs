//! The formats that clients and backends speak. No I/O happens here.
//!
//! Every request is read as an OpenAI chat request, and every reply as a [`Reply`]. Where the
//! client and the backend speak the same format, neither is rewritten from those.

mod anthropic;
mod caller;
pub mod chat;
mod credentials;
pub mod exact;
mod face;
mod failure;
mod guidance;
mod ids;
mod incoming;
pub mod logged;
pub mod messages;
pub mod ollama;
mod outgoing;
mod providers;
pub mod raw_json;
mod reply;
mod responses;
mod rounds;
mod secrets;
mod signatures;
#[cfg(test)]
mod tests;
mod tokens;
mod truncation;
mod usage;
mod writer;

pub use credentials::names_a_credential;
pub use face::{Dialect, Face};
pub use failure::Failure;
pub use ids::is_our_response;
pub use incoming::{Incoming, is_a_clients_own_task};
pub use outgoing::Changes;
pub use reply::{Reply, WireCall, finish_reason};
pub use responses::StoredResponse;
pub use secrets::Secrets;
pub use truncation::PromptSize;
pub use writer::Writer;

use serde_json::{Map, Value};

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

/// Copies those of `from`'s fields that are set, apart from the named ones.
fn carry_others(object: &mut Value, from: &Value, named: &[&str]) {
    for (name, value) in from.as_object().into_iter().flatten() {
        if !named.contains(&name.as_str()) && is_set(value) {
            object[name] = value.clone();
        }
    }
}

fn is_set(value: &Value) -> bool {
    !(value.is_null() || value == false || value == "" || value.as_array().is_some_and(Vec::is_empty))
}

/// The items of a field that is a list. Unlike indexing, it adds no field.
fn items_mut<'a>(object: &'a mut Value, name: &str) -> &'a mut [Value] {
    object.get_mut(name).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

/// Adds to a field that is a list, or makes it one.
fn append(object: &mut Value, name: &str, more: impl IntoIterator<Item = Value>) {
    for item in more {
        match &mut object[name] {
            Value::Array(list) => list.push(item),
            other => *other = vec![item].into(),
        }
    }
}

/// Takes a field out of an object, and keeps the others in their order.
fn remove(object: &mut Value, name: &str) -> Value {
    object.as_object_mut().and_then(|fields| fields.shift_remove(name)).unwrap_or_default()
}

/// A server-sent event that is named by its `type`.
fn named_event(event: &Value) -> String {
    format!("event: {}\ndata: {}\n\n", text(&event["type"]), exact::text(event))
}
