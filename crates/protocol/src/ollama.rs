//! Between Ollama's requests and OpenAI's.

use crate::{Failure, WireCall, carry, chat, ids, items, others, rounds, text};
use serde_json::{Value, json};

/// The sampling options that both dialects have under one name.
const SHARED_OPTIONS: [&str; 8] =
    ["temperature", "top_p", "top_k", "min_p", "seed", "stop", "frequency_penalty", "presence_penalty"];
/// Fields that are translated, or that mean nothing to the other dialect.
const OLLAMA_ONLY: [&str; 15] = [
    "messages",
    "prompt",
    "system",
    "images",
    "format",
    "options",
    "keep_alive",
    "think",
    "truncate",
    "shift",
    "raw",
    "suffix",
    "template",
    "context",
    "tools",
];
const OPENAI_ONLY: [&str; 8] = [
    "messages",
    "max_tokens",
    "max_completion_tokens",
    "response_format",
    "stream_options",
    "tool_choice",
    "reasoning_effort",
    "tools",
];

fn image_part(base64: &Value) -> Value {
    let kind = match text(base64) {
        data if data.starts_with("/9j/") => "jpeg",
        data if data.starts_with("UklGR") => "webp",
        _ => "png",
    };
    json!({"type": "image_url", "image_url": {"url": format!("data:image/{kind};base64,{}", text(base64))}})
}

fn message_to_chat((place, message): (usize, &Value)) -> Value {
    let mut translated = Value::from(others(message, &["images", "tool_calls", "thinking"]));
    translated["content"] = match (message["content"].is_null(), items(&message["images"])) {
        (true, []) => "".into(),
        (false, []) => message["content"].clone(),
        (_, images) => [json!({"type": "text", "text": text(&message["content"])})]
            .into_iter()
            .chain(images.iter().map(image_part))
            .collect(),
    };
    if !text(&message["thinking"]).is_empty() {
        translated["reasoning_content"] = message["thinking"].clone();
    }
    let call = |(at, call): (usize, &Value)| {
        // The same id in each request keeps the backend's prompt cache working.
        let id = call["id"].as_str().filter(|id| !id.is_empty());
        let id = id.map_or_else(|| ids::call_from(&format!("{place} {at}")), str::to_owned);
        WireCall { id, ..WireCall::new(text(&call["function"]["name"]), &call["function"]["arguments"]) }.as_openai()
    };
    if let calls @ [_, ..] = items(&message["tool_calls"]) {
        translated["tool_calls"] = calls.iter().enumerate().map(call).collect();
    }
    translated
}

/// A request to `/api/chat` or `/api/generate`.
pub(super) fn to_chat(request: &Value) -> Value {
    let mut messages: Vec<Value> = items(&request["messages"]).iter().enumerate().map(message_to_chat).collect();
    if !text(&request["prompt"]).is_empty() || !items(&request["images"]).is_empty() {
        let system = request["system"].as_str().filter(|system| !system.is_empty());
        messages.extend(system.map(|system| json!({"role": "system", "content": system})));
        messages.push(message_to_chat((
            0,
            &json!({"role": "user", "content": request["prompt"], "images": request["images"]}),
        )));
    }
    rounds::link_results(&mut messages);
    for message in messages.iter_mut().filter_map(Value::as_object_mut) {
        message.shift_remove("tool_name");
    }
    let (mut translated, options) = (Value::from(others(request, &OLLAMA_ONLY)), &request["options"]);
    translated["messages"] = messages.into();
    translated["stream"] = (request["stream"] != false).into();
    SHARED_OPTIONS.iter().for_each(|name| carry(&mut translated, name, &options[name]));
    if options["num_predict"].as_u64().is_some_and(|most| most > 0) {
        translated["max_tokens"] = options["num_predict"].clone();
    }
    if !items(&request["tools"]).is_empty() {
        translated["tools"] = request["tools"].clone();
    }
    if request["think"].is_string() {
        translated["reasoning_effort"] = request["think"].clone();
    } else if request["think"] == false {
        translated["reasoning_effort"] = "none".into();
    }
    match &request["format"] {
        format if format == "json" => translated["response_format"] = json!({"type": "json_object"}),
        schema @ Value::Object(_) => {
            translated["response_format"] =
                json!({"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}});
        }
        _ => {}
    }
    translated
}

fn message_from_chat(message: &Value, earlier: &[Value]) -> Result<Value, Failure> {
    let mut translated =
        Value::from(others(message, &["tool_calls", "reasoning", "reasoning_content", "reasoning_details"]));
    if message["role"] == "developer" {
        translated["role"] = "system".into();
    }
    let (mut texts, mut images) = (Vec::from_iter(message["content"].as_str()), Vec::new());
    let mut thinking = chat::reasoning(message).to_owned();
    for part in items(&message["content"]) {
        if part["type"] == "thinking" {
            thinking.extend(crate::reply::thoughts(part));
            continue;
        }
        let url = part["image_url"].as_str().unwrap_or(text(&part["image_url"]["url"]));
        match (part["text"].as_str(), url.split_once(";base64,")) {
            (Some(text), _) => texts.push(text),
            (_, Some((_, data))) => images.push(data),
            _ => {
                return Err(Failure::invalid(format!(
                    "an Ollama backend takes text and images as data URLs, and not this {} part",
                    part["type"]
                )));
            }
        }
    }
    translated["content"] = texts.join("\n").into();
    if !thinking.is_empty() {
        translated["thinking"] = thinking.into();
    }
    if !images.is_empty() {
        translated["images"] = images.into();
    }
    let call = |call: &Value| {
        let arguments = WireCall::new("", &call["function"]["arguments"]).parsed_arguments();
        let arguments =
            arguments.ok_or_else(|| Failure::invalid("the arguments of a tool call are not a JSON object"))?;
        Ok(json!({"id": call["id"], "function": {"name": call["function"]["name"], "arguments": arguments}}))
    };
    if let calls @ [_, ..] = items(&message["tool_calls"]) {
        translated["tool_calls"] = calls.iter().map(call).collect::<Result<_, Failure>>()?;
    }
    // Some servers number their calls anew in each reply.
    let mut calls = earlier.iter().rev().flat_map(|earlier| items(&earlier["tool_calls"]));
    if let Some(call) = message.get("tool_call_id").and_then(|id| calls.find(|call| call["id"] == *id)) {
        translated["tool_name"] = call["function"]["name"].clone();
    }
    Ok(translated)
}

/// A request for `/api/chat`.
pub(crate) fn from_chat(request: &Value) -> Result<Value, Failure> {
    if request["n"].as_u64().is_some_and(|count| count > 1) {
        return Err(Failure::invalid("an Ollama backend writes one reply, so `n` must be 1"));
    }
    let (mut translated, mut options) =
        (Value::from(others(request, &[&OPENAI_ONLY[..], &SHARED_OPTIONS].concat())), json!({}));
    let messages = items(&request["messages"]);
    translated["messages"] = messages
        .iter()
        .enumerate()
        .map(|(at, message)| message_from_chat(message, &messages[..at]))
        .collect::<Result<_, _>>()?;
    translated["stream"] = (request["stream"] == true).into();
    SHARED_OPTIONS.iter().for_each(|name| carry(&mut options, name, &request[name]));
    if request["stop"].is_string() {
        options["stop"] = chat::stops(request).into();
    }
    carry(&mut options, "num_predict", &chat::max_tokens(request).into());
    others(&request["options"], &[]).into_iter().for_each(|(name, value)| options[name] = value);
    translated["options"] = options;
    if chat::offers_tools(request) {
        let chosen = &request["tool_choice"]["function"]["name"];
        let tools =
            items(&request["tools"]).iter().filter(|tool| chosen.is_null() || tool["function"]["name"] == *chosen);
        translated["tools"] = tools.cloned().collect();
    }
    match text(&request["response_format"]["type"]) {
        "json_object" => translated["format"] = "json".into(),
        "json_schema" => translated["format"] = request["response_format"]["json_schema"]["schema"].clone(),
        _ => {}
    }
    let think = match chat::effort(request) {
        "none" => false.into(),
        "minimal" | "low" => "low".into(),
        "medium" => "medium".into(),
        "high" | "xhigh" | "max" => "high".into(),
        _ => request["chat_template_kwargs"]["enable_thinking"].as_bool().into(),
    };
    if request["think"].is_null() {
        carry(&mut translated, "think", &think);
    }
    Ok(translated)
}

/// The settings of a request that say how its model is loaded and run. A call with others would reload it.
pub fn model_settings(request: &Value) -> Value {
    let mut settings = json!({"options": {}});
    for name in ["keep_alive", "think", "shift"] {
        carry(&mut settings, name, &request[name]);
    }
    for name in ["num_ctx", "num_batch", "num_gpu", "main_gpu", "num_thread", "use_mmap"] {
        carry(&mut settings["options"], name, &request["options"][name]);
    }
    settings
}

/// Whether [`fill_in`] would change the request.
pub(crate) fn lacks(request: &Value, settings: &Value) -> bool {
    match settings {
        Value::Object(settings) => settings.iter().any(|(name, setting)| lacks(&request[name], setting)),
        setting => request.is_null() && !setting.is_null(),
    }
}

/// Gives a request those of these settings that it lacks.
pub fn fill_in(request: &mut Value, settings: &Value) {
    match settings {
        Value::Object(settings) if request.is_object() || request.is_null() => {
            for (name, setting) in settings {
                if lacks(&request[name], setting) {
                    fill_in(&mut request[name], setting);
                }
            }
        }
        setting if request.is_null() => *request = setting.clone(),
        _ => {}
    }
}
