//! Messages as LangChain, ShareGPT and other libraries write them down, in the form that a model's API got them.

use anyhow::{Result, bail};
use habitus_protocol::items;
use serde_json::{Map, Value, json};

fn role(written: &str) -> Option<&'static str> {
    Some(match written.trim().to_lowercase().trim_end_matches("chunk").trim_end_matches("message") {
        "user" | "human" => "user",
        "assistant" | "ai" | "gpt" => "assistant",
        "system" => "system",
        "developer" => "developer",
        "tool" | "function" | "observation" => "tool",
        _ => return None,
    })
}

fn call(call: &Value) -> Value {
    match call.get("args") {
        Some(arguments) => json!({"id": call["id"], "function": {"name": call["name"], "arguments": arguments}}),
        None => call.clone(),
    }
}

/// A serialized message keeps its fields one level down.
fn fields(written: &Value) -> &Value {
    [&written["kwargs"], &written["data"]].into_iter().find(|inner| inner.get("content").is_some()).unwrap_or(written)
}

fn of_fields(role: &str, fields: &Value) -> Value {
    let more = &fields["additional_kwargs"];
    let mut parts = items(&fields["content"]).to_vec();
    let in_parts: Vec<Value> = parts.iter().filter(|part| part["type"] == "tool_call").cloned().collect();
    let lists = [items(&fields["tool_calls"]), items(&more["tool_calls"]), &in_parts];
    let calls = lists.into_iter().find(|calls| !calls.is_empty()).unwrap_or_default();
    let calls: Vec<Value> = calls.iter().chain(items(&fields["invalid_tool_calls"])).map(call).collect();
    // Each call is among the parts too, in its provider's form.
    let dropped: &[&str] =
        if calls.is_empty() { &["reasoning"] } else { &["reasoning", "tool_call", "tool_use", "function_call"] };
    parts.retain(|part| !dropped.iter().any(|kind| part["type"] == *kind));
    let parts = parts.into_iter().map(|part| match part.as_str().or(part["text"].as_str()) {
        Some(text) => json!({"type": "text", "text": text}),
        None => part,
    });
    let content = if fields["content"].is_array() { parts.collect() } else { fields["content"].clone() };
    json!({
        "role": role, "content": content, "tool_calls": calls, "tool_call_id": fields["tool_call_id"],
        "name": fields["name"], "refusal": more["refusal"], "function_call": more["function_call"],
    })
}

/// Anything else stays as it is.
pub fn message(written: &Value) -> Value {
    let named = |value: &Value| value.as_str().and_then(role);
    let Some(object) = written.as_object() else { return written.clone() };
    let lower = |(name, value): (&String, &Value)| match name.to_lowercase() {
        lower if ["role", "content"].contains(&lower.as_str()) => (lower, value.clone()),
        _ => (name.clone(), value.clone()),
    };
    let mut message = Value::from(object.iter().map(lower).collect::<Map<_, _>>());
    let inner = fields(written);
    let kinds =
        [&message["role"], &inner["role"], &written["type"], items(&written["id"]).last().unwrap_or(&Value::Null)];
    let is_langchains = written["role"].is_null() && message["role"].is_null()
        || ["additional_kwargs", "response_metadata"].iter().any(|name| written.get(name).is_some())
        || items(&written["tool_calls"]).iter().any(|call| call.get("args").is_some())
        || items(&written["content"]).iter().any(|part| part["type"] == "tool_call" || part["type"] == "reasoning");
    let kind = kinds.into_iter().find_map(named);
    match (kind, named(&written["from"])) {
        (Some(role), _) if is_langchains && inner.get("content").is_some() => of_fields(role, inner),
        (Some(role), _) if !message["role"].is_null() => {
            message["role"] = role.into();
            message
        }
        (_, Some(role)) if written.get("value").is_some() => {
            json!({"role": role, "content": written["value"], "weight": written["weight"]})
        }
        _ => message,
    }
}

/// LangChain logs a list of chats, of which there is one.
fn chat(list: &Value) -> &[Value] {
    match items(list) {
        [only] if only[0].is_object() => items(only),
        messages => messages,
    }
}

pub fn are_messages(list: &Value) -> bool {
    let is_one = |message: Value| {
        message["role"].is_string() && ["content", "tool_calls"].iter().any(|name| message.get(name).is_some())
    };
    chat(list).iter().map(message).any(is_one)
}

pub fn request(mut request: Value) -> Value {
    for name in ["messages", "input"] {
        if are_messages(&request[name]) {
            request[name] = chat(&request[name]).iter().map(message).collect();
        }
    }
    request
}

fn completion(written: &Value, info: &Value) -> Value {
    let (fields, metadata) = (fields(written), &fields(written)["response_metadata"]);
    let mut choice = json!({"message": message(written)});
    let names = ["finish_reason", "stop_reason", "done_reason", "status"];
    if let Some(reason) = [info, metadata].iter().flat_map(|part| names.map(|name| &part[name])).find_map(Value::as_str)
    {
        choice["finish_reason"] = reason.into();
    }
    let usage = &fields["usage_metadata"];
    json!({"choices": [choice], "usage": {"prompt_tokens": usage["input_tokens"], "completion_tokens": usage["output_tokens"]}})
}

/// What a run of a model returned, as a completion. `None` if LangChain did not write it.
pub fn reply(written: &Value) -> Result<Option<Value>> {
    if let Some(first) = items(&written["generations"]).first() {
        let generation = first.get(0).unwrap_or(first);
        let plain = json!({"role": "assistant", "content": generation["text"]});
        let said = Some(&generation["message"]).filter(|said| said.is_object()).unwrap_or(&plain);
        return Ok(Some(completion(said, &generation["generation_info"])));
    }
    let is_said = |said: &Value| message(said)["role"] == "assistant";
    let only =
        written.as_object().filter(|fields| fields.keys().all(|name| name == "output" || name == "usage_metadata"));
    Ok(match items(&written["messages"]) {
        [said] if is_said(said) => Some(completion(said, &Value::Null)),
        [.., said] if is_said(said) => bail!("the output is several messages, and not one reply"),
        _ if only.is_some() && is_said(&written["output"]) => {
            reply(&written["output"])?.or(Some(written["output"].clone()))
        }
        _ if is_said(written) && message(written) != *written => Some(completion(written, &Value::Null)),
        _ => None,
    })
}
