//! Finds the request and the reply among the fields of a record that no known tool wrote.

use super::calls::Call;
use super::columns::{self, Side, key};
use super::record::{Cell, Field, Record, nested};
use super::{Columns, Wanted, langchain};
use anyhow::{Result, bail, ensure};
use habitus_protocol::items;
use habitus_protocol::messages::CONSTRAINTS;
use habitus_protocol::raw_json::{self, Object};
use habitus_text::tidy::tidy;
use serde_json::{Value, json};

/// The keys of fields that hold a whole request, if anything.
const WHOLE_REQUESTS: [&str; 3] = ["request", "body", "payload"];
const MESSAGE_LISTS: [&str; 3] = ["messages", "conversations", "conversation"];
/// The keys of fields that the model read before the input, in that order.
const INSTRUCTIONS: [&str; 10] = [
    "system",
    "sysprompt",
    "systemprompt",
    "systemmessage",
    "systeminstruction",
    "developer",
    "instructions",
    "instruction",
    "context",
    "passage",
];
const MEDIA: [&str; 9] =
    ["image", "images", "imageurl", "imagepath", "audio", "audios", "video", "videos", "attachments"];
/// The fields of a request that shape its reply, wherever a log keeps them.
pub const SHAPING: [&str; 4] = ["tools", "functions", "tool_choice", "response_format"];
/// The same, but these names mean other things in a row that names no model.
pub const SETTINGS: [&str; 12] = [
    "format",
    "options",
    "raw",
    "suffix",
    "max_tokens",
    "max_completion_tokens",
    "max_output_tokens",
    "stop",
    "stop_sequences",
    "output_config",
    "output_format",
    "previous_response_id",
];

pub fn names_a_request(name: &str) -> bool {
    let key = key(name);
    [WHOLE_REQUESTS, MESSAGE_LISTS].as_flattened().contains(&key.as_str()) || key == "requestbody"
}

/// HTTP logs and batch files keep a request or response under `body`.
pub fn without_envelope(logged: Value) -> Value {
    Some(nested(logged["body"].clone())).filter(Value::is_object).unwrap_or(logged)
}

fn is_a_request(value: &Value, key: &str) -> bool {
    let has = |names: &[&str]| names.iter().any(|name| !value[name].is_null());
    let is_surely_one = WHOLE_REQUESTS.contains(&key) || has(&["model", "instructions", "system"]);
    ["messages", "input"].iter().any(|name| langchain::are_messages(&value[name]))
        || is_surely_one && has(&["input", "prompt", "contents"])
}

/// The field that holds messages or a whole request, with those. A field `input`, or the one that the flag names,
/// wins over all others.
pub fn structured<'r, 'a>(record: &'r Record<'a>, columns: &Columns) -> Option<(&'r Field<'a>, Value)> {
    let named = columns.input.as_deref().map(key).or(record.get("input").map(|_| "input".to_owned()));
    let mut fields: Vec<&Field> = match named {
        Some(named) => record.filled().filter(|field| field.key == named).collect(),
        None => record
            .filled()
            .filter(|field| names_a_request(&field.key) || Side::Input.usually_named(&field.key))
            .collect(),
    };
    fields.sort_by_key(|field| field.key != "messages");
    fields.into_iter().find_map(|field| {
        let value = without_envelope(field.cell.value());
        (langchain::are_messages(&value) || is_a_request(&value, &field.key) || is_broken_json(&value))
            .then_some((field, value))
    })
}

pub fn spells_messages(text: &str) -> bool {
    ["role", "content"]
        .iter()
        .all(|name| ['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{name}{quote}"))))
}

/// Messages that a spreadsheet cut off, or that Python printed with single quotes.
fn is_broken_json(value: &Value) -> bool {
    let text = value.as_str().unwrap_or_default().trim_start();
    let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(16).collect();
    let opening = opening.replace('\'', "\"");
    ["[{\"role\":", "[{\"content\":", "{\"messages\":["].iter().any(|start| opening.starts_with(start))
        || opening.starts_with("{\"model\":") && text.contains("messages")
}

fn instructions(record: &Record, taken: &[String]) -> Result<String> {
    let mut texts = Vec::new();
    // Those of a multiple-choice question. Beside a model, they are Ollama's options and OpenAI's choices.
    let choices = if record.has("model") { &[][..] } else { &["choices", "options"] };
    for cell in INSTRUCTIONS
        .iter()
        .chain(choices)
        .filter(|key| !taken.iter().any(|own| own == *key))
        .filter_map(|key| record.get(key))
    {
        let value = cell.value();
        let blocks: Option<Vec<&str>> = items(&value).iter().map(|block| block["text"].as_str()).collect();
        match blocks.filter(|blocks| !blocks.is_empty()) {
            Some(blocks) => texts.push(blocks.join("\n")),
            // Ollama's reply has its tokens under `context`.
            None if value[0].is_number() && record.has("done") => {}
            None => texts.push(tidy(&cell.text()?)),
        }
    }
    texts.retain(|text| !text.is_empty());
    texts.dedup();
    Ok(texts.join("\n\n"))
}

/// Earlier turns, as messages or as pairs of texts.
fn history(record: &Record) -> Result<Vec<Value>> {
    let history = record.value(&["history", "chathistory"]);
    if history.is_null() || langchain::are_messages(&history) {
        return Ok(items(&history).to_vec());
    }
    let pair = |pair: &Value| match items(pair) {
        [asked, said] => {
            Some([json!({"role": "user", "content": asked}), json!({"role": "assistant", "content": said})])
        }
        _ => None,
    };
    Ok(match history.as_array().and_then(|pairs| pairs.iter().map(pair).collect::<Option<Vec<_>>>()) {
        Some(pairs) => pairs.concat(),
        None => vec![json!({"role": "system", "content": Cell::of(&history).text()?})],
    })
}

/// Bedrock's parts of text name no type.
fn with_typed_parts(message: &Value) -> Value {
    let mut message = message.clone();
    let is_text = |part: &Value| part["text"].is_string() && part.as_object().is_some_and(|fields| fields.len() == 1);
    if message["role"] != "tool"
        && let Some(parts) = message.get_mut("content").and_then(Value::as_array_mut)
        && parts.iter().all(is_text)
    {
        parts.iter_mut().for_each(|part| part["type"] = "text".into());
    }
    message
}

/// The request of a row that keeps its parts in fields beside the messages.
fn assembled(record: &Record, messages: &[Value], taken: &[String]) -> Result<Value> {
    let is_free = |key: &str| !taken.iter().any(|own| own == key);
    if let Some(field) = record.filled().find(|field| MEDIA.contains(&field.key.as_str()) && is_free(&field.key)) {
        bail!("the row has {:?}, and only text can be read; delete the row, or that column", field.name);
    }
    let system = instructions(record, taken)?;
    let is_repeated = messages.first().is_some_and(|first| first["content"].as_str().map(tidy) == Some(system.clone()));
    let mut all =
        Vec::from_iter((!system.is_empty() && !is_repeated).then(|| json!({"role": "system", "content": system})));
    if is_free("history") {
        all.extend(history(record)?);
    }
    all.extend(messages.iter().map(with_typed_parts));
    let mut request = json!({"messages": all});
    let settings = if record.has("model") { &SETTINGS[..] } else { &[] };
    for field in record.filled().filter(|field| is_free(&field.key)) {
        let is_it = |name: &&&str| name.bytes().filter(|byte| *byte != b'_').eq(field.key.bytes());
        if let Some(name) = SHAPING.iter().chain(&CONSTRAINTS).chain(settings).find(is_it) {
            request[*name] = field.cell.value();
        }
    }
    let text = record.value(&["text"]);
    if text["format"].is_object() && is_free("text") {
        request["text"] = text;
    }
    Ok(request)
}

/// A last message's content that is no string, with its numbers as they are written.
fn written_content(list: &Cell) -> Option<String> {
    let Cell::Json(list) = list else { return None };
    let content = Object::of(raw_json::array(list)?.last()?)?.get("content")?;
    (!content.get().starts_with(['"', '['])).then(|| raw_json::text(content).ok())?
}

/// For what [`structured`] found.
pub fn call<'a>(
    (field, mut value): (&Field, Value),
    record: &Record<'a>,
    columns: &Columns,
    wanted: Wanted,
) -> Result<Call<'a>> {
    ensure!(
        !value.is_string(),
        "the messages in {:?} are not valid JSON; write them whole, with double quotes",
        field.name
    );
    ensure!(value["contents"].is_null(), "the request is in Gemini's format, which is not read");
    let last = value.get("messages").unwrap_or(&value).as_array().and_then(|messages| messages.last());
    let ends_with_reply = last.is_some_and(|last| langchain::message(last)["role"] == "assistant");
    let names = record.names();
    let has_output = columns.output.is_some() || names.iter().any(|name| Side::Output.usually_named(name));
    let output = match (has_output && wanted != Wanted::Requests).then(|| columns::choose_output(&names, columns)) {
        // Beside a whole chat, a `label` is about its reply.
        Some(chosen) if ends_with_reply && columns.output.is_none() => {
            chosen.ok().filter(|at| ["response", "completion", "output"].contains(&record.fields[*at].key.as_str()))
        }
        chosen => chosen.transpose()?,
    };
    let output = output.map(|at| &record.fields[at]);
    let keys: Vec<String> = output.into_iter().chain([field]).map(|field| field.key.clone()).collect();
    if let (Some(last), Some(content)) =
        (value.as_array_mut().and_then(|all| all.last_mut()), written_content(&field.cell))
        && last.get("content").is_some()
    {
        last["content"] = content.into();
    }
    let request = if value.is_array() { assembled(record, items(&value), &keys)? } else { value };
    let reply = output.map(|field| field.cell.clone());
    Ok(Call { request, reply, keys, is_logged: true, overrides_last: columns.output.is_some() })
}

/// LangSmith's datasets wrap each side in an object, as `{"inputs": {"question": …}, "outputs": {"answer": …}}`.
fn unwrapped<'a>(cell: &Cell<'a>, key: &str, side: Side) -> Cell<'a> {
    let Cell::Json(json) = cell else { return cell.clone() };
    match Object::of(json).filter(|_| ["inputs", "outputs"].contains(&key)).as_ref().map(|object| &object.0[..]) {
        Some([(name, only)]) if side.usually_named(name) => Cell::Json(only),
        _ => cell.clone(),
    }
}

/// For a record whose input is a text.
pub fn plain<'a>(record: &Record<'a>, input: &str, output: Option<&str>) -> Result<Call<'a>> {
    // In the Alpaca format, a task that needs no input is all in its instruction.
    let input = if record.get(input).is_none() && record.get("instruction").is_some() { "instruction" } else { input };
    let text = unwrapped(record.only(input)?, input, Side::Input).text()?;
    let reply = output.map(|key| record.only(key).map(|cell| unwrapped(cell, key, Side::Output))).transpose()?;
    let keys: Vec<String> = output.into_iter().chain([input]).map(str::to_owned).collect();
    // A `prompt` that ends with the input is the same request written out, and a short `task` only sorts the rows.
    let is_an_order = |key: &&str| {
        let order = record.word(&[key]);
        !keys.iter().any(|own| own == key)
            && order.split_whitespace().count() >= if *key == "task" { 3 } else { 1 }
            && !order.ends_with(&tidy(&text).to_lowercase())
    };
    let order = ["prompt", "task"].into_iter().find(is_an_order).and_then(|key| record.get(key));
    let order = order.map(Cell::text).transpose()?.map(|order| json!({"role": "system", "content": tidy(&order)}));
    let messages = Vec::from_iter(order.into_iter().chain([json!({"role": "user", "content": text})]));
    let request = assembled(record, &messages, &keys)?;
    Ok(Call { request, reply, keys, is_logged: false, overrides_last: false })
}
