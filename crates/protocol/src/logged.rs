//! Requests and replies as logs hold them. No route names their format, so their shape must.

use crate::{Face, Reply, anthropic, exact, incoming, is_set, items, others, responses, text};
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Chat,
    Responses,
    Anthropic,
    Ollama,
}

pub struct LoggedReply {
    /// It has no finish reason if the log keeps none.
    pub reply: Reply,
    /// `None` for a bare message, which any format may have.
    pub format: Option<Format>,
}

fn has_type(value: &Value, types: &[&str]) -> bool {
    types.contains(&text(&value["type"]))
}

fn format_of_request(request: &Value, replied: Option<Format>) -> Format {
    let (messages, tools) = (items(&request["messages"]), items(&request["tools"]));
    let parts = || messages.iter().flat_map(|message| items(&message["content"]));
    let has_any = |names: &[&str]| names.iter().any(|name| is_set(&request[name]));
    let may_be_responses = !tools.iter().any(|tool| tool["function"].is_object());
    let is_responses = replied == Some(Format::Responses)
        || has_any(&["max_output_tokens", "previous_response_id"])
        || request["text"]["format"].is_object()
        || messages.iter().any(|item| has_type(item, &["function_call", "function_call_output", "reasoning"]))
        || tools.iter().any(|tool| tool["type"] == "function" && tool["name"].is_string());
    let is_anthropic = has_any(&["system", "stop_sequences", "anthropic_version"])
        || parts().any(|part| has_type(part, &["tool_use", "tool_result", "thinking", "redacted_thinking"]))
        || tools.iter().any(|tool| tool["input_schema"].is_object());
    let has_images = messages.iter().any(|message| is_set(&message["images"]));
    match replied {
        _ if messages.is_empty() && !request["input"].is_null() => Format::Responses,
        _ if messages.is_empty() || has_images => Format::Ollama,
        Some(format @ (Format::Ollama | Format::Anthropic)) => format,
        _ if is_responses && may_be_responses => Format::Responses,
        _ if is_anthropic => Format::Anthropic,
        None if has_any(&["format", "options", "raw", "suffix"]) => Format::Ollama,
        _ => Format::Chat,
    }
}

/// A request of any format as a chat request. `replied` is the format of its reply, if that is known.
pub fn to_chat(request: &Value, replied: Option<Format>) -> Result<Value> {
    ensure!(
        !is_set(&request["previous_response_id"]) && !is_set(&request["conversation"]),
        "the request continues a stored conversation, which the log does not hold"
    );
    let has_messages = !items(&request["messages"]).is_empty();
    match format_of_request(request, replied) {
        Format::Chat => Ok(request.clone()),
        Format::Responses => {
            // A log holds the finished reply, even of a request that ran in the background.
            let mut own = Value::from(others(request, &["messages", "background"]));
            if has_messages {
                own["input"] = request["messages"].clone();
            }
            responses::to_chat(&own, &responses::History::default())
                .ok()
                .context("the request has a file or a built-in tool, and only text can be read")
        }
        Format::Anthropic => anthropic::to_chat(request)
            .ok()
            .context("the request has an image, a document or a built-in tool, and only text can be read"),
        Format::Ollama => {
            let is_chat = has_messages && !is_set(&request["raw"]) && !is_set(&request["suffix"]);
            incoming::ollama_to_chat(if is_chat { Face::OllamaChat } else { Face::OllamaGenerate }, request)
                .ok()
                .context("the request has `raw`, `suffix`, `template` or `context`, so its prompt is not known")
        }
    }
}

/// Why the server would pass this chat request on, and learn nothing from it.
pub fn reason_to_pass(chat: &Value) -> Option<&'static str> {
    incoming::readable(chat).err()
}

fn is_an_item(item: &Value) -> bool {
    match text(&item["type"]) {
        "message" => items(&item["content"]).iter().any(|part| has_type(part, &["output_text", "refusal"])),
        "reasoning" => item["summary"].is_array(),
        kind => kind.ends_with("_call") && item["status"].is_string() || item["call_id"].is_string(),
    }
}

/// Strict, since an answer may be JSON with some of these names.
fn format_of_reply(piece: &Value) -> Option<Format> {
    let (choice, kind) = (&piece["choices"][0], text(&piece["type"]));
    let is_message = |message: &Value| ["content", "tool_calls", "role"].iter().any(|name| message.get(name).is_some());
    let is_chat = text(&piece["object"]).starts_with("chat.completion")
        || is_message(&choice["message"])
        || choice["delta"].is_object()
        || choice["text"].is_string() && choice.get("finish_reason").is_some();
    let is_anthropic = piece.get("stop_reason").is_some() && is_message(piece)
        || kind.starts_with("content_block_")
        || ["message_start", "message_delta", "message_stop"].contains(&kind);
    let is_ollama = (is_message(&piece["message"]) || piece["response"].is_string())
        && (piece["done"].is_boolean() || piece["done_reason"].is_string() || piece["eval_count"].is_number());
    let is_responses = piece["object"] == "response"
        || kind.starts_with("response.")
        || items(&piece["output"]).iter().any(is_an_item);
    let formats = [
        (is_chat, Format::Chat),
        (is_responses, Format::Responses),
        (is_anthropic, Format::Anthropic),
        (is_ollama, Format::Ollama),
    ];
    formats.into_iter().find_map(|(is_so, format)| is_so.then_some(format))
}

fn ensure_text(message: &Value) -> Result<()> {
    let readable = ["text", "output_text", "refusal", "thinking", "redacted_thinking", "reasoning", "tool_use"];
    if let Some(part) = items(&message["content"]).iter().find(|part| !has_type(part, &readable)) {
        bail!("the reply has a part of type {}, and only text can be read", part["type"]);
    }
    ensure!(
        !is_set(&message["images"]) && !is_set(&message["audio"]),
        "the reply has an image or a sound, and only text can be read"
    );
    Ok(())
}

fn gathered(format: Format, pieces: &[Value]) -> Result<LoggedReply> {
    let mut reply = Reply::default();
    for piece in pieces {
        ensure!(piece["error"].is_null(), "the response is an error, not a reply");
        [piece, &piece["message"], &piece["choices"][0]["message"]].into_iter().try_for_each(ensure_text)?;
        match format {
            Format::Chat => reply.absorb(Face::Chat, piece),
            Format::Responses => reply.absorb(Face::Responses, piece),
            Format::Anthropic => reply.absorb(Face::Messages, piece),
            Format::Ollama => reply.absorb(Face::OllamaChat, piece),
        }
    }
    if let [whole] = pieces {
        let choice = &whole["choices"][0];
        ensure!(choice.get("delta").is_none(), "the response is one piece of a stream; log the whole reply");
        if let Some(reason) = whole["done_reason"].as_str() {
            reply.end(reason);
        }
    }
    let has_a_place_for_it = |piece: &Value| {
        piece["choices"][0].get("finish_reason").is_some()
            || ["stop_reason", "done", "status", "type"].iter().any(|name| piece.get(name).is_some())
    };
    ensure!(
        reply.finish.is_some() || pieces.len() == 1 && !has_a_place_for_it(&pieces[0]),
        "the reply has no finish reason, so it may be incomplete"
    );
    Ok(LoggedReply { reply, format: Some(format) })
}

fn of_message(message: &Value) -> Result<LoggedReply> {
    ensure_text(message)?;
    let mut reply = Reply::default();
    reply.absorb(Face::Messages, message);
    if let Some(reason) = message["finish_reason"].as_str() {
        reply.end(reason);
    }
    Ok(LoggedReply { reply, format: None })
}

/// The pieces of a stream that was logged as it came.
fn stream_in(logged: &str) -> Option<Vec<Value>> {
    let lines = logged.lines().map(|line| line.strip_prefix("data:").unwrap_or(line).trim());
    let lines =
        lines.filter(|line| !["", "[DONE]"].contains(line) && !line.starts_with("event:") && !line.starts_with(':'));
    lines.map(|line| exact::parse(line.as_bytes()).ok().filter(Value::is_object)).collect()
}

/// A whole body, the pieces of a stream, or the message alone. `None` if it is none of them, and so a plain answer.
pub fn reply(logged: &Value) -> Option<Result<LoggedReply>> {
    let is_said = |message: &Value| {
        message["role"] == "assistant"
            && ["content", "tool_calls", "function_call"].iter().any(|name| message.get(name).is_some())
    };
    let streamed = logged.as_str().and_then(stream_in);
    let pieces = streamed.as_deref().or(logged.as_array().map(Vec::as_slice)).unwrap_or(std::slice::from_ref(logged));
    if let Some(format) = pieces.iter().find_map(format_of_reply) {
        return Some(gathered(format, pieces));
    }
    let first = pieces.first().filter(|_| streamed.is_none())?;
    if pieces.iter().any(is_an_item) {
        Some(gathered(Format::Responses, &[json!({"output": pieces})]))
    } else if is_said(first) {
        Some(of_message(first))
    } else if is_said(&first["message"]) {
        // The choice of a completion has the reason beside the message.
        let mut message = first["message"].clone();
        crate::carry(&mut message, "finish_reason", &first["finish_reason"]);
        Some(of_message(&message))
    } else if first["type"] == "text" && first["text"].is_string()
        || first["type"] == "tool_use"
        || first["type"] == "thinking"
    {
        logged.is_array().then(|| of_message(&json!({"content": pieces})))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_background_request_is_read() {
        assert!(to_chat(&json!({"input": "Hi", "background": true}), None).is_ok());
    }
}
