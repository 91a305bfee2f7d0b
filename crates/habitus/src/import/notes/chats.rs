//! The chat exports of ChatGPT, Claude and Open WebUI, as the turns that were kept of each chat.

use crate::import::MAX_FILE_BYTES;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub const PACKED_NAME: &str = "conversations.json";

/// The chats of an archive, as one JSON value after another. A large export has them in several files.
pub fn unpacked(path: &Path) -> Result<Vec<u8>> {
    let mut archive = zip::ZipArchive::new(File::open(path)?).context("it is no zip file, or one that was cut off")?;
    let mut bytes = Vec::new();
    for at in 0..archive.len() {
        let file = archive.by_index(at)?;
        let name =
            file.enclosed_name().and_then(|own| Some(own.file_name()?.to_str()?.to_lowercase())).unwrap_or_default();
        if name.starts_with("conversations") && name.ends_with(".json") {
            file.take(MAX_FILE_BYTES + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
            ensure!(
                bytes.len() as u64 <= MAX_FILE_BYTES,
                "its chats are over the limit of {} MB",
                MAX_FILE_BYTES >> 20
            );
        }
    }
    ensure!(!bytes.is_empty(), "it holds no {PACKED_NAME}");
    Ok(bytes)
}

/// An edited message starts a branch, and only the one that leads to the last message counts.
fn branch<'a>(nodes: &'a Value, last: &Value, parent: &str) -> Vec<&'a Value> {
    let latest = || {
        nodes.as_object()?.values().rfind(|node| ["children", "childrenIds"].iter().all(|own| node[own][0].is_null()))
    };
    let last = last.as_str().and_then(|id| nodes.get(id)).or_else(latest);
    let path = std::iter::successors(last, |node| nodes.get(node[parent].as_str()?));
    let mut path: Vec<&Value> = path.take(nodes.as_object().map_or(0, |all| all.len())).collect();
    path.reverse();
    path
}

/// Pictures, files and custom instructions have no words of the chat.
fn words(parts: &Value) -> String {
    let word = |part: &Value| part.as_str().or(part["text"].as_str()).map(str::to_owned);
    parts
        .as_array()
        .map_or_else(|| word(parts), |parts| Some(Vec::from_iter(parts.iter().filter_map(word)).join("\n")))
        .unwrap_or_default()
}

fn turn(role: &Value, words: String, times: [&Value; 2]) -> Value {
    let time = times.into_iter().find(|time| !time.is_null() && time.as_f64() != Some(0.0));
    json!({"role": role.as_str().unwrap_or("system"), "content": words, "time": time})
}

/// `None` if it is no chat of these programs.
pub fn turns(chat: &Value) -> Option<Vec<Value>> {
    if chat["mapping"].is_object() {
        let messages =
            branch(&chat["mapping"], &chat["current_node"], "parent").into_iter().map(|node| &node["message"]);
        let shown = messages.filter(|own| own["metadata"]["is_visually_hidden_from_conversation"] != true);
        let one = |own: &Value| {
            turn(&own["author"]["role"], words(&own["content"]["parts"]), [&own["create_time"], &chat["create_time"]])
        };
        return Some(shown.map(one).collect());
    }
    if let Some(messages) = chat["chat_messages"].as_array() {
        let one = |own: &Value| {
            let text =
                Some(words(&own["text"])).filter(|text| !text.is_empty()).unwrap_or_else(|| words(&own["content"]));
            turn(&own["sender"], text, [&own["created_at"], &chat["created_at"]])
        };
        let by_id = |own: &Value| Some((own["uuid"].as_str()?.to_owned(), own.clone()));
        // Older exports name no parents.
        return Some(match messages.last().filter(|last| last["parent_message_uuid"].is_string()) {
            Some(last) => {
                let nodes = Value::Object(messages.iter().filter_map(by_id).collect());
                branch(&nodes, &last["uuid"], "parent_message_uuid").into_iter().map(one).collect()
            }
            None => messages.iter().map(one).collect(),
        });
    }
    let inner = if chat["chat"].is_object() { &chat["chat"] } else { chat };
    let messages = match &inner["history"] {
        history if history["messages"].is_object() => branch(&history["messages"], &history["currentId"], "parentId"),
        _ => chat["chat"]["messages"].as_array()?.iter().collect(),
    };
    Some(
        messages
            .into_iter()
            .map(|own| turn(&own["role"], words(&own["content"]), [&own["timestamp"], &chat["created_at"]]))
            .collect(),
    )
}

/// Exports list the latest chat first, and a correction has to come after what it corrects.
pub fn oldest_first(rows: &[Value]) -> Vec<&Value> {
    let start = |chat: &Value| {
        let time = ["create_time", "created_at"].into_iter().map(|name| &chat[name]).find(|time| !time.is_null());
        (time.and_then(Value::as_f64).map(|seconds| seconds as i64), time.and_then(Value::as_str).map(str::to_owned))
    };
    let mut rows: Vec<&Value> = rows.iter().collect();
    if rows.first().is_some_and(|first| turns(first).is_some()) {
        rows.sort_by_cached_key(|chat| start(chat));
    }
    rows
}
