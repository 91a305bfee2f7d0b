//! A Messages request as a chat request.

use crate::{WireCall, append, carry, carry_others, chat, is_set, items, others, signatures, text};
use serde_json::{Value, json};

const BLOCKS: &str = "has a document or another block that a chat request lacks";
const TOOLS: &str = "has tools that Anthropic's servers run or define";
/// Fields that are translated, or that say only how a reply is made and billed.
const OWN_FIELDS: [&str; 22] = [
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
    "metadata",
    "service_tier",
    "speed",
    "inference_geo",
    "diagnostics",
    "user_profile_id",
    "workspace_id",
    "container",
    "mcp_servers",
    "context_management",
];
/// OpenAI refuses a longer `user`.
const USER_BYTES_MAX: usize = 64;

fn part(block: &Value) -> Option<Value> {
    let source = &block["source"];
    let url = match (text(&block["type"]), text(&source["type"])) {
        ("text", _) => return Some(chat::text_part(block)),
        ("image", "base64") => format!("data:{};base64,{}", text(&source["media_type"]), text(&source["data"])),
        ("image", "url") => text(&source["url"]).to_owned(),
        _ => return None,
    };
    Some(json!({"type": "image_url", "image_url": {"url": url}}))
}

fn joined<'a>(blocks: impl IntoIterator<Item = &'a Value>) -> Option<Value> {
    blocks.into_iter().map(part).collect::<Option<_>>().map(chat::content_of)
}

fn content(content: &Value) -> Option<Value> {
    content.as_array().map_or_else(|| Some(content.clone()), joined)
}

fn result(block: &Value) -> Option<Value> {
    let mut result = json!({"role": "tool", "tool_call_id": block["tool_use_id"], "content": ""});
    carry(&mut result, "content", &content(&block["content"])?);
    carry_others(&mut result, block, &["type", "role", "tool_use_id", "content", "cache_control"]);
    Some(result)
}

/// The results in a user's message become messages of their own, before any words that come with them.
fn add_message(message: &Value, messages: &mut Vec<Value>) -> Option<()> {
    let Some(blocks) = message["content"].as_array() else {
        messages.push(message.clone());
        return Some(());
    };
    let mut translated = Value::from(others(message, &["content"]));
    let (mut said, mut reasoning, before) = (Vec::new(), String::new(), messages.len());
    for block in blocks {
        match text(&block["type"]) {
            "thinking" => reasoning += text(&block["thinking"]),
            "redacted_thinking" => {
                append(&mut translated, signatures::FIELD, signatures::unpacked(text(&block["data"])))
            }
            "tool_use" => {
                let call = WireCall::with_id(&block["id"], &block["name"], &block["input"]);
                append(&mut translated, "tool_calls", [call.as_openai()]);
                carry(&mut translated, "toolset_name", &block["toolset_name"]);
            }
            "tool_result" => messages.push(result(block)?),
            _ => said.push(block),
        }
    }
    if !reasoning.is_empty() {
        translated["reasoning_content"] = reasoning.into();
    }
    if !said.is_empty() || messages.len() == before {
        translated["content"] = joined(said)?;
        messages.push(translated);
    }
    Some(())
}

fn instructions(request: &Value) -> Option<Vec<Value>> {
    let system = content(&request["system"])?;
    Some(if is_set(&system) { vec![json!({"role": "system", "content": system})] } else { Vec::new() })
}

/// The place of the message that holds this turn of the conversation.
pub(crate) fn place_of_turn(request: &Value, turn: usize) -> usize {
    let (mut turns, messages) = (instructions(request).unwrap_or_default(), items(&request["messages"]));
    let holds_it = |message| add_message(message, &mut turns).is_none() || turns.len() > turn;
    messages.iter().position(holds_it).unwrap_or(messages.len())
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

fn effort(request: &Value) -> Option<&str> {
    let (thinking, named) = (&request["thinking"], request["output_config"]["effort"].as_str());
    match thinking["budget_tokens"].as_u64() {
        _ if thinking["type"] == "disabled" => Some("none"),
        _ if named.is_some() => named,
        Some(..4_096) => Some("low"),
        Some(..16_384) => Some("medium"),
        Some(_) => Some("high"),
        None => None,
    }
}

/// Or why a chat request cannot say it.
pub(crate) fn to_chat(request: &Value) -> Result<Value, &'static str> {
    if is_set(&request["container"]) || is_set(&request["mcp_servers"]) {
        return Err("uses a container or MCP servers");
    }
    let (mut chat, mut messages) = (Value::from(others(request, &OWN_FIELDS)), instructions(request).ok_or(BLOCKS)?);
    items(&request["messages"]).iter().try_for_each(|message| add_message(message, &mut messages)).ok_or(BLOCKS)?;
    chat["messages"] = messages.into();
    if let tools @ [_, ..] = items(&request["tools"]) {
        chat["tools"] = tools.iter().map(tool).collect::<Option<_>>().ok_or(TOOLS)?;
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
    carry(&mut chat, "reasoning_effort", &effort(request).into());
    let user = request["metadata"]["user_id"].as_str().filter(|user| user.len() <= USER_BYTES_MAX);
    carry(&mut chat, "user", &user.into());
    let config = others(&request["output_config"], &["effort", "format"]);
    if config.values().any(is_set) {
        chat["output_config"] = config.into();
    }
    // The conversation holds no thinking, so clearing that changes nothing in it.
    let management = &request["context_management"];
    if !items(&management["edits"]).iter().all(super::thinking::clears_thinking) {
        chat["context_management"] = management.clone();
    }
    Ok(chat)
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert_eq!(to_chat(&json!({"messages": [], "tools": [{"type": "web_search_20250305"}]})).ok(), None);
    }
}
