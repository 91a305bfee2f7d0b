//! Anthropic's Messages format: its requests as chat requests, and its replies.

use crate::reply::CALLS_MAX;
use crate::{Reply, WireCall, carry, items, others, text};
use serde_json::{Value, json};

/// Fields that are translated, or that say only how a reply is made and billed.
const OWN_FIELDS: [&str; 12] = [
    "system",
    "messages",
    "tools",
    "tool_choice",
    "stop_sequences",
    "thinking",
    "output_config",
    "output_format",
    "cache_control",
    "anthropic_version",
    "anthropic_beta",
    "betas",
];

fn part(block: &Value) -> Option<Value> {
    let source = &block["source"];
    let url = match (text(&block["type"]), text(&source["type"])) {
        ("text", _) => return Some(json!({"type": "text", "text": block["text"]})),
        ("image", "base64") => format!("data:{};base64,{}", text(&source["media_type"]), text(&source["data"])),
        ("image", "url") => text(&source["url"]).to_owned(),
        _ => return None,
    };
    Some(json!({"type": "image_url", "image_url": {"url": url}}))
}

fn joined<'a>(blocks: impl IntoIterator<Item = &'a Value>) -> Option<Value> {
    let parts: Vec<Value> = blocks.into_iter().map(part).collect::<Option<_>>()?;
    let texts: Option<Vec<&str>> = parts.iter().map(|part| part["text"].as_str()).collect();
    Some(texts.map_or_else(|| parts.clone().into(), |texts| texts.join("\n").into()))
}

fn content(content: &Value) -> Option<Value> {
    content.as_array().map_or_else(|| Some(content.clone()), joined)
}

fn call(block: &Value) -> WireCall {
    WireCall { id: text(&block["id"]).to_owned(), ..WireCall::new(text(&block["name"]), &block["input"]) }
}

/// The results in a user's message become messages of their own, before any words that come with them.
fn add_message(message: &Value, messages: &mut Vec<Value>) -> Option<()> {
    let Some(blocks) = message["content"].as_array() else {
        messages.push(message.clone());
        return Some(());
    };
    let (mut said, mut calls, before) = (Vec::new(), Vec::new(), messages.len());
    for block in blocks {
        match text(&block["type"]) {
            "thinking" | "redacted_thinking" => {}
            "tool_use" => calls.push(call(block).as_openai()),
            "tool_result" => {
                let mut result = json!({"role": "tool", "tool_call_id": block["tool_use_id"], "content": ""});
                carry(&mut result, "content", &content(&block["content"])?);
                if block["is_error"] == true {
                    result["is_error"] = true.into();
                }
                messages.push(result);
            }
            _ => said.push(block),
        }
    }
    if !said.is_empty() || messages.len() == before {
        let mut translated = message.clone();
        translated["content"] = joined(said)?;
        if !calls.is_empty() {
            translated["tool_calls"] = calls.into();
        }
        messages.push(translated);
    }
    Some(())
}

/// `None` for a tool that Anthropic's servers run or define.
fn tool(tool: &Value) -> Option<Value> {
    if tool["function"].is_object() {
        return Some(tool.clone());
    }
    let fields = others(tool, &["type", "cache_control"]).into_iter();
    let function: Value = fields
        .map(|(name, value)| (if name == "input_schema" { "parameters".to_owned() } else { name }, value))
        .collect();
    tool["input_schema"].is_object().then(|| json!({"type": "function", "function": function}))
}

/// `None` if it has a block or a tool that chat requests lack.
pub fn to_chat(request: &Value) -> Option<Value> {
    let (mut chat, mut messages) = (Value::from(others(request, &OWN_FIELDS)), Vec::new());
    let system = content(&request["system"])?;
    if !text(&system).is_empty() {
        messages.push(json!({"role": "system", "content": system}));
    }
    items(&request["messages"]).iter().try_for_each(|message| add_message(message, &mut messages))?;
    chat["messages"] = messages.into();
    if let tools @ [_, ..] = items(&request["tools"]) {
        chat["tools"] = tools.iter().map(tool).collect::<Option<_>>()?;
        let choice = &request["tool_choice"];
        let translated = match text(&choice["type"]) {
            "any" => "required".into(),
            "tool" => json!({"type": "function", "function": {"name": choice["name"]}}),
            kind @ ("auto" | "none") => kind.into(),
            _ => choice.clone(),
        };
        carry(&mut chat, "tool_choice", &translated);
        carry(&mut chat, "parallel_tool_calls", &choice["disable_parallel_tool_use"].as_bool().map(|is| !is).into());
    }
    let formats = [&request["output_config"]["format"], &request["output_format"]];
    if let Some(format) = formats.into_iter().find(|format| format["schema"].is_object()) {
        chat["response_format"] =
            json!({"type": "json_schema", "json_schema": {"name": "reply", "schema": format["schema"]}});
    }
    carry(&mut chat, "stop", &request["stop_sequences"]);
    carry(&mut chat, "reasoning_effort", &request["output_config"]["effort"]);
    Some(chat)
}

fn absorb_usage(reply: &mut Reply, usage: &Value) {
    let count = |name: &str| usage[name].as_u64().map(|count| count as usize);
    let Some(written) = count("output_tokens") else { return };
    // `input_tokens` leaves out what the cache held.
    let read = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"].into_iter().filter_map(count);
    let read = read.reduce(usize::saturating_add).or(reply.usage.map(|(read, _)| read));
    reply.usage = Some((read.unwrap_or(0), written));
}

/// Adds one event of a stream, or a whole message.
pub fn absorb(reply: &mut Reply, piece: &Value) {
    let (delta, block, index) = (&piece["delta"], &piece["content_block"], piece["index"].as_u64());
    match text(&piece["type"]) {
        "message_start" => absorb_usage(reply, &piece["message"]["usage"]),
        "content_block_start" if block["type"] == "tool_use" && reply.calls.len() < CALLS_MAX => {
            reply.calls.push(WireCall { arguments: String::new(), index, ..call(block) });
        }
        "content_block_start" => reply.text += text(&block["text"]),
        "content_block_delta" => {
            reply.text += text(&delta["text"]);
            reply.reasoning += text(&delta["thinking"]);
            if let Some(call) = reply.calls.last_mut().filter(|call| call.index == index) {
                call.arguments += text(&delta["partial_json"]);
            }
        }
        "error" => {
            text(&piece["error"]["message"]).clone_into(&mut reply.error);
            reply.end("error");
        }
        _ => {
            reply.absorb_message(piece, false);
            let blocks = items(&piece["content"]);
            reply.reasoning.extend(blocks.iter().map(|block| text(&block["thinking"])));
            reply.calls.extend(blocks.iter().filter(|block| block["type"] == "tool_use").map(call).take(CALLS_MAX));
            absorb_usage(reply, &piece["usage"]);
            if let Some(reason) = piece["stop_reason"].as_str().or(delta["stop_reason"].as_str()) {
                reply.end(reason);
            }
            // A call that the limit fell in is closed as though it were whole.
            if let (Some("length"), Some(last), Some(call)) =
                (reply.finish.as_deref(), blocks.last(), reply.calls.last_mut())
                && last["type"] == "tool_use"
            {
                call.arguments.clear();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat;

    #[test]
    fn a_tool_round_reads_as_the_same_chat_request() {
        let schema = json!({"type": "object"});
        let used = |id: &str| json!({"type": "tool_use", "id": id, "name": "get", "input": {"of": id}});
        let result =
            |id: &str| json!({"type": "tool_result", "tool_use_id": id, "content": [{"type": "text", "text": id}]});
        let request = json!({
            "system": [{"type": "text", "text": "Be brief.", "cache_control": {"type": "ephemeral"}}],
            "max_tokens": 9, "thinking": {"type": "adaptive"}, "tool_choice": {"type": "any"},
            "tools": [{"name": "get", "input_schema": schema}],
            "messages": [
                {"role": "user", "content": "Both?"},
                {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm"}, used("a"), used("b")]},
                {"role": "user", "content": [result("b"), result("a")]},
            ],
        });
        let called = |id: &str| json!({"function": {"name": "get", "arguments": {"of": id}}});
        let same = json!({
            "tools": [{"type": "function", "function": {"name": "get", "parameters": schema}}], "tool_choice": "required",
            "messages": [
                {"role": "system", "content": "Be brief."}, {"role": "user", "content": "Both?"},
                {"role": "assistant", "tool_calls": [called("a"), called("b")]},
                {"role": "tool", "content": "a"}, {"role": "tool", "content": "b"},
            ],
        });
        assert_eq!(chat::conversation(&to_chat(&request).unwrap()).unwrap(), chat::conversation(&same).unwrap());
        assert_eq!(to_chat(&json!({"messages": [], "tools": [{"type": "web_search_20250305"}]})), None);
    }

    #[test]
    fn a_stream_comes_to_the_whole_message() {
        let usage = json!({"input_tokens": 5, "cache_read_input_tokens": 20, "output_tokens": 1});
        let piece = |json: &str| json!({"type": "content_block_delta", "index": 0, "delta": {"partial_json": json}});
        let block = json!({"type": "tool_use", "id": "a", "name": "dim", "input": {}});
        let mut reply = Reply::default();
        for event in [
            json!({"type": "message_start", "message": {"usage": usage}}),
            json!({"type": "content_block_start", "index": 0, "content_block": block}),
            piece("{\"to\":"),
            piece("5}"),
            json!({"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 7}}),
        ] {
            assert!(reply.flaw().is_some());
            absorb(&mut reply, &event);
        }
        assert_eq!(reply.output().0.to_string(), r#"{"name":"dim","arguments":{"to":5}}"#);
        assert_eq!((reply.flaw(), reply.usage), (None, Some((25, 7))));
    }
}
