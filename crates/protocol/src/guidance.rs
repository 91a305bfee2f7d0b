//! Puts examples and notes into a request of any format.

use crate::{Face, items, text};
use habitus_method::Guidance;
use serde_json::{Value, json};

fn is_a_result(part: &Value) -> bool {
    part["type"] == "tool_result"
}

/// Whether the client wants the prompt cached up to and including this part or message.
fn is_a_breakpoint(value: &Value) -> bool {
    let is_marked = !value["cache_control"].is_null() || !value["prompt_cache_breakpoint"].is_null();
    is_marked || items(&value["content"]).iter().any(is_a_breakpoint)
}

/// Anthropic's users' messages also carry the tools' results.
fn is_said_by_the_user(message: &Value) -> bool {
    message["role"] == "user" && !items(&message["content"]).last().is_some_and(is_a_result)
}

/// How many leading parts nothing may come before: results follow their calls, and a cached prefix stays as it is.
fn fixed_parts(parts: &[Value]) -> usize {
    parts.iter().rposition(|part| is_a_result(part) || is_a_breakpoint(part)).map_or(0, |at| at + 1)
}

/// Where examples that are wanted `at` a message can go. It may split that message.
fn make_room(messages: &mut Vec<Value>, at: usize, is_all_cached: bool) -> Option<usize> {
    let last = messages.iter().rposition(is_said_by_the_user)?;
    let is_cached = is_all_cached || messages.iter().skip(at).any(is_a_breakpoint);
    let mut at = if is_cached { last } else { at.min(last) };
    let is_in_a_round = |message: &Value| {
        message["role"] == "tool"
            || message["type"] == "function_call_output"
            || message["role"] == "user" && !is_said_by_the_user(message)
    };
    if is_in_a_round(&messages[at]) {
        at += messages[at..].iter().position(is_said_by_the_user)?;
    }
    // The last part is the question, which follows the examples even if it is marked.
    let parts = items(&messages[at]["content"]);
    let fixed = fixed_parts(&parts[..parts.len().saturating_sub(1)]);
    if fixed > 0 {
        let moved: Vec<Value> = messages[at]["content"].as_array_mut()?.drain(..fixed).collect();
        messages.insert(at, json!({"role": "user", "content": moved}));
        at += 1;
    }
    Some(at)
}

fn add_notes(message: &mut Value, face: Face, notes: &str) {
    match &mut message["content"] {
        Value::Array(parts) => {
            let kind = if face == Face::Responses { "input_text" } else { "text" };
            parts.insert(fixed_parts(parts), json!({"type": kind, "text": notes}));
        }
        content => *content = format!("{notes}{}", text(content)).into(),
    }
}

/// `at` counts the request's own messages or items.
pub(crate) fn add(request: &mut Value, face: Face, at: usize, guidance: &Guidance) {
    let is_all_cached = !request["cache_control"].is_null();
    let list = if face == Face::Responses { "input" } else { "messages" };
    let Some(messages) = request.get_mut(list).and_then(Value::as_array_mut) else { return };
    if !guidance.examples.is_empty()
        && let Some(at) = make_room(messages, at, is_all_cached)
    {
        let pairs = guidance.examples.iter().flat_map(|(input, output)| {
            [json!({"role": "user", "content": input}), json!({"role": "assistant", "content": output})]
        });
        messages.splice(at..at, pairs);
    }
    if let (Some(notes), Some(last)) = (&guidance.notes, messages.iter_mut().rfind(|message| message["role"] == "user"))
    {
        add_notes(last, face, notes);
    }
}
