//! A chat request as a Messages request. Anthropic refuses fields that it does not know, so only those are written.

use super::settings;
use crate::messages::CONSTRAINTS;
use crate::{
    Failure, WireCall, append, carry, chat, exact, ids, is_set, items, items_mut, remove, rounds, signatures, text,
};
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};

/// Anthropic has no mode for JSON without a schema.
const ONLY_JSON: &str = "Reply with one JSON object and nothing else.";
/// The schema of a reply may not have these.
const BOUNDS: [&str; 9] = [
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "maxItems",
    "uniqueItems",
];

fn source(url: &str) -> Value {
    match url.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
        Some((kind, data)) => json!({"type": "base64", "media_type": kind, "data": data}),
        None => json!({"type": "url", "url": url}),
    }
}

/// Anthropic refuses blank text.
fn text_block(text: &str) -> Option<Value> {
    (!text.trim().is_empty()).then(|| json!({"type": "text", "text": text}))
}

fn block(part: &Value) -> Result<Option<Value>, Failure> {
    let file = text(&part["file"]["file_data"]);
    let block = match text(&part["type"]) {
        kind if kind.ends_with("text") => text_block(text(&part["text"])),
        "refusal" => text_block(text(&part["refusal"])),
        "thinking" => None,
        "image_url" => {
            let url = part["image_url"].as_str().unwrap_or(text(&part["image_url"]["url"]));
            Some(json!({"type": "image", "source": source(url)}))
        }
        "file" if file.starts_with("data:application/pdf") => Some(json!({"type": "document", "source": source(file)})),
        _ => {
            let kind = &part["type"];
            return Err(Failure::invalid(format!(
                "an Anthropic backend takes text, images and PDFs, and not this {kind} part"
            )));
        }
    };
    Ok(block.map(|block| cached_like(part, block)))
}

fn cached_like(original: &Value, mut translated: Value) -> Value {
    carry(&mut translated, "cache_control", &original["cache_control"]);
    translated
}

fn blocks(content: &Value) -> Result<Vec<Value>, Failure> {
    match content {
        Value::Null => Ok(Vec::new()),
        Value::String(text) => Ok(text_block(text).into_iter().collect()),
        Value::Array(parts) if parts.iter().all(|part| part["type"].is_string()) => {
            parts.iter().filter_map(|part| block(part).transpose()).collect()
        }
        data => Ok(text_block(&exact::text(data)).into_iter().collect()),
    }
}

/// Anthropic wants ids of few characters, each used once. Some servers number their calls anew in each reply.
#[derive(Default)]
struct CallIds {
    used: HashSet<String>,
    latest: HashMap<String, String>,
}

impl CallIds {
    fn of_call(&mut self, given: &str) -> String {
        let is_plain =
            !given.is_empty() && given.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        let id = match is_plain && !self.used.contains(given) {
            true => given.to_owned(),
            false => ids::call_from(&format!("{given} {}", self.used.len())),
        };
        self.used.insert(id.clone());
        self.latest.insert(given.to_owned(), id.clone());
        id
    }

    fn of_result<'a>(&'a self, given: &'a str) -> &'a str {
        self.latest.get(given).map_or(given, String::as_str)
    }
}

fn result(message: &Value, ids: &CallIds) -> Result<Value, Failure> {
    let mut result = json!({"type": "tool_result", "tool_use_id": ids.of_result(text(&message["tool_call_id"]))});
    for mut block in blocks(&message["content"])? {
        carry(&mut result, "cache_control", &remove(&mut block, "cache_control"));
        append(&mut result, "content", [block]);
    }
    carry(&mut result, "is_error", &message["is_error"].as_bool().into());
    Ok(result)
}

/// Reasoning without Anthropic's signature is left out.
fn reply_blocks(message: &Value, ids: &mut CallIds) -> Result<Vec<Value>, Failure> {
    let mut said: Vec<Value> = items(&message[signatures::FIELD]).iter().filter_map(signatures::as_block).collect();
    said.extend(blocks(&message["content"])?);
    said.extend(text_block(text(&message["refusal"])));
    for call in items(&message["tool_calls"]) {
        let input = WireCall::new("", &call["function"]["arguments"]).parsed_arguments();
        let input = input.ok_or_else(|| Failure::invalid("the arguments of a tool call are not a JSON object"))?;
        let id = ids.of_call(text(&call["id"]));
        said.push(json!({"type": "tool_use", "id": id, "name": call["function"]["name"], "input": input}));
    }
    Ok(said)
}

fn add_messages(request: &mut Value, chat: &Value) -> Result<(), Failure> {
    let (mut given, mut ids) = (items(&chat["messages"]).to_vec(), CallIds::default());
    rounds::link_results(&mut given);
    let mut messages: Vec<Value> = Vec::new();
    for message in &given {
        let (role, mut said) = match text(&message["role"]) {
            "system" | "developer" => ("system", blocks(&message["content"])?),
            "user" => ("user", blocks(&message["content"])?),
            "tool" => ("user", vec![result(message, &ids)?]),
            "assistant" => ("assistant", reply_blocks(message, &mut ids)?),
            role => return Err(Failure::invalid(format!("an Anthropic backend has no role {role:?}"))),
        };
        if let Some(last) = said.last_mut() {
            carry(last, "cache_control", &message["cache_control"]);
        }
        match messages.last_mut() {
            _ if role == "system" => append(request, "system", said),
            Some(last) if last["role"] == role => append(last, "content", said),
            _ if said.is_empty() => {}
            _ => messages.push(json!({"role": role, "content": said})),
        }
    }
    if messages.is_empty() {
        return Err(Failure::invalid(
            "an Anthropic backend needs a message that is not empty, beside any instructions",
        ));
    }
    request["messages"] = messages.into();
    Ok(())
}

fn tool(tool: &Value) -> Result<Value, Failure> {
    let function = &tool["function"];
    if !function["name"].is_string() {
        return Err(Failure::invalid(format!(
            "an Anthropic backend takes functions, and not this {} tool",
            tool["type"]
        )));
    }
    let mut schema =
        if function["parameters"].is_object() { function["parameters"].clone() } else { json!({"properties": {}}) };
    schema["type"] = "object".into();
    let mut translated = json!({"name": function["name"], "input_schema": schema});
    for name in ["description", "input_examples", "cache_control"] {
        carry(&mut translated, name, &function[name]);
    }
    if function["strict"] == true {
        translated["strict"] = true.into();
        close_schema(&mut translated["input_schema"]);
    }
    Ok(cached_like(tool, translated))
}

fn add_tools(request: &mut Value, chat: &Value) -> Result<(), Failure> {
    let tools @ [_, ..] = items(&chat["tools"]) else { return Ok(()) };
    request["tools"] = tools.iter().map(tool).collect::<Result<_, _>>()?;
    let (asked, is_serial) = (&chat["tool_choice"], chat["parallel_tool_calls"] == false);
    let mut choice = match (asked.as_str(), asked["function"]["name"].as_str()) {
        (_, Some(name)) => json!({"type": "tool", "name": name}),
        (Some("required" | "any"), _) => json!({"type": "any"}),
        (Some(kind @ ("auto" | "none")), _) => json!({"type": kind}),
        _ if asked.is_null() && is_serial => json!({"type": "auto"}),
        _ if asked.is_null() => return Ok(()),
        _ => {
            return Err(Failure::invalid(
                "an Anthropic backend takes `auto`, `none`, `required` or one function as `tool_choice`",
            ));
        }
    };
    if is_serial && asked != "none" {
        choice["disable_parallel_tool_use"] = true.into();
    }
    request["tool_choice"] = choice;
    Ok(())
}

/// Anthropic enforces only closed objects without bounds. The model still reads a bound in the description.
fn close_schema(schema: &mut Value) {
    if schema["properties"].is_object() && schema["additionalProperties"].is_null() {
        schema["additionalProperties"] = false.into();
    }
    for name in BOUNDS {
        let bound = remove(schema, name);
        if !bound.is_null() {
            let described = format!("{} ({name}: {})", text(&schema["description"]), exact::text(&bound));
            schema["description"] = described.trim_start().into();
        }
    }
    for name in ["properties", "$defs", "definitions"] {
        if let Some(Value::Object(named)) = schema.get_mut(name) {
            named.values_mut().for_each(close_schema);
        }
    }
    for name in ["anyOf", "allOf"] {
        items_mut(schema, name).iter_mut().for_each(close_schema);
    }
    if let Some(item) = schema.get_mut("items") {
        close_schema(item);
    }
}

fn add_format(request: &mut Value, format: &Value) {
    let mut schema = format["json_schema"]["schema"].clone();
    if schema.is_object() {
        close_schema(&mut schema);
        request["output_config"]["format"] = json!({"type": "json_schema", "schema": schema});
    } else if text(&format["type"]).starts_with("json") {
        append(request, "system", text_block(ONLY_JSON));
    }
}

pub(crate) fn from_chat(chat: &Value) -> Result<Value, Failure> {
    if chat["n"].as_u64().is_some_and(|count| count > 1) {
        return Err(Failure::invalid("an Anthropic backend writes one reply, so `n` must be 1"));
    }
    if let Some(name) =
        ["audio", "functions", "web_search_options"].iter().chain(&CONSTRAINTS).find(|name| is_set(&chat[name]))
    {
        return Err(Failure::invalid(format!("an Anthropic backend has nothing like `{name}`")));
    }
    let mut request = json!({});
    for name in ["model", "stream", "cache_control", "context_management"] {
        carry(&mut request, name, &chat[name]);
    }
    if chat["output_config"].is_object() {
        request["output_config"] = chat["output_config"].clone();
    }
    add_messages(&mut request, chat)?;
    add_tools(&mut request, chat)?;
    add_format(&mut request, &chat["response_format"]);
    // It refuses a sequence that is only white space.
    let stops = chat::stops(chat).into_iter().filter(|stop| !stop.trim().is_empty());
    append(&mut request, "stop_sequences", stops.map(Value::from));
    if let Some(user) = chat["safety_identifier"].as_str().or(chat["user"].as_str()) {
        request["metadata"] = json!({"user_id": user});
    }
    settings::add(&mut request, chat);
    Ok(request)
}
