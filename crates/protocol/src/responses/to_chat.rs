//! A Responses request as a chat request.

use super::history::{History, previous};
use crate::{WireCall, append, carry, carry_others, chat, is_set, items, others, signatures, text};
use serde_json::{Value, json};

/// What `include` holds to ask for log probabilities.
pub(crate) const LOGPROBS: &str = "message.output_text.logprobs";
const ITEMS: &str = "has a file, a reference or another item that a chat request lacks";
const TOOLS: &str = "has built-in tools";
/// Fields that are translated, or that say only how a response is stored, sent and cached.
const OWN_FIELDS: [&str; 19] = [
    "input",
    "instructions",
    "tools",
    "tool_choice",
    "text",
    "max_output_tokens",
    "reasoning",
    "store",
    "include",
    "metadata",
    "truncation",
    "stream_options",
    "previous_response_id",
    "conversation",
    "background",
    "background_options",
    "max_tool_calls",
    "prompt_cache_options",
    "storage_routing",
];

pub(crate) fn wants_logprobs(request: &Value) -> bool {
    items(&request["include"]).iter().any(|wanted| wanted == LOGPROBS)
}

fn part(part: &Value) -> Option<Value> {
    match text(&part["type"]) {
        "input_text" | "output_text" | "text" => Some(chat::text_part(part)),
        "refusal" => Some(json!({"type": "text", "text": part["refusal"]})),
        "input_image" => {
            let mut image = json!({"url": part["image_url"].as_str()?});
            carry(&mut image, "detail", &part["detail"]);
            Some(json!({"type": "image_url", "image_url": image}))
        }
        _ => None,
    }
}

fn content(content: &Value) -> Option<Value> {
    let Some(parts) = content.as_array() else { return Some(content.clone()) };
    parts.iter().map(part).collect::<Option<_>>().map(chat::content_of)
}

/// The text of a reasoning item, or else its summary.
pub(super) fn reasoning(item: &Value) -> impl Iterator<Item = &str> {
    let parts = if is_set(&item["content"]) { &item["content"] } else { &item["summary"] };
    items(parts).iter().map(|part| text(&part["text"]))
}

#[derive(Default)]
struct Messages<'a> {
    all: Vec<Value>,
    /// The reasoning items that wait for the assistant's next message or call.
    thoughts: Vec<&'a Value>,
}

impl<'a> Messages<'a> {
    fn new(request: &Value) -> Self {
        let instructions = request["instructions"].as_str().map(|text| json!({"role": "system", "content": text}));
        Self { all: instructions.into_iter().collect(), ..Self::default() }
    }

    fn add_instructions(&mut self, said: Value) -> Option<()> {
        // Some chat templates refuse a second system message.
        match self.all.last_mut().filter(|last| last["role"] == "system") {
            Some(last) => last["content"] = format!("{}\n\n{}", last["content"].as_str()?, said.as_str()?).into(),
            None => self.all.push(json!({"role": "system", "content": said})),
        }
        Some(())
    }

    fn add_call(&mut self, item: &Value) -> Option<()> {
        if self.all.last().is_none_or(|last| last["role"] != "assistant") {
            self.all.push(json!({"role": "assistant", "content": ""}));
        }
        let (last, call) =
            (self.all.last_mut()?, WireCall::with_id(&item["call_id"], &item["name"], &item["arguments"]));
        append(last, "tool_calls", [call.as_openai()]);
        append(last, "namespace", item.get("namespace").filter(|name| is_set(name)).cloned());
        Some(())
    }

    /// `None` for an item that chat requests lack.
    fn add(&mut self, item: &'a Value) -> Option<()> {
        match (item["type"].as_str().unwrap_or("message"), text(&item["role"])) {
            ("message", "") => return None,
            ("message", "system" | "developer") => self.add_instructions(content(&item["content"])?)?,
            ("message", _) => {
                let mut message = Value::from(others(item, &["type", "id", "status", "phase", "content"]));
                message["content"] = content(&item["content"])?;
                self.all.push(message);
            }
            ("function_call", _) => self.add_call(item)?,
            ("function_call_output", _) => {
                let mut result =
                    json!({"role": "tool", "tool_call_id": item["call_id"], "content": content(&item["output"])?});
                carry_others(
                    &mut result,
                    item,
                    &["type", "id", "status", "call_id", "output", "role", "content", "caller"],
                );
                self.all.push(result);
            }
            ("reasoning", _) => {
                self.thoughts.push(item);
                return Some(());
            }
            _ => return None,
        }
        let (thoughts, last) = (std::mem::take(&mut self.thoughts), self.all.last_mut()?);
        if !thoughts.is_empty() && last["role"] == "assistant" {
            let thought: String = [text(&last["reasoning_content"])]
                .into_iter()
                .chain(thoughts.iter().copied().flat_map(reasoning))
                .collect();
            if !thought.is_empty() {
                last["reasoning_content"] = thought.into();
            }
            append(
                last,
                signatures::FIELD,
                thoughts.iter().flat_map(|item| signatures::unpacked(text(&item["encrypted_content"]))),
            );
        }
        Some(())
    }
}

/// How many items make the turns before this one. Reasoning stays with what it led to.
pub(super) fn items_before_turn(request: &Value, all: &[&Value], turn: usize) -> usize {
    let mut messages = Messages::new(request);
    for (at, item) in all.iter().enumerate() {
        let start = at - messages.thoughts.len();
        if messages.add(item).is_none() || messages.all.len() > turn {
            return start;
        }
    }
    all.len()
}

fn add_tools(chat: &mut Value, request: &Value) -> Option<()> {
    let tool = |tool: &Value| {
        (tool["type"] == "function").then(|| json!({"type": "function", "function": others(tool, &["type"])}))
    };
    if let tools @ [_, ..] = items(&request["tools"]) {
        chat["tools"] = tools.iter().map(tool).collect::<Option<_>>()?;
        let choice = &request["tool_choice"];
        carry(chat, "tool_choice", &if choice.is_object() { tool(choice)? } else { choice.clone() });
    }
    Some(())
}

fn add_settings(chat: &mut Value, request: &Value) -> Result<(), &'static str> {
    let format = &request["text"]["format"];
    match text(&format["type"]) {
        "json_schema" => {
            chat["response_format"] = json!({"type": "json_schema", "json_schema": others(format, &["type"])})
        }
        "json_object" => chat["response_format"] = format.clone(),
        "text" | "" => {}
        _ => return Err("has a format that a chat request lacks"),
    }
    // Such as `verbosity`, which a chat request has at its top.
    for (name, value) in others(&request["text"], &["format"]) {
        carry(chat, &if name == "verbosity" { name } else { format!("text_{name}") }, &value);
    }
    for (name, value) in others(&request["reasoning"], &["summary", "generate_summary", "context"]) {
        if !(name == "mode" && value == "standard") {
            carry(chat, &format!("reasoning_{name}"), &value);
        }
    }
    carry(chat, "max_completion_tokens", &request["max_output_tokens"]);
    if wants_logprobs(request) {
        chat["logprobs"] = true.into();
    }
    Ok(())
}

/// Or why a chat request cannot say it.
pub(crate) fn to_chat(request: &Value, history: &History) -> Result<Value, &'static str> {
    let obstacles = [
        (is_set(&request["conversation"]), "continues a stored conversation"),
        (is_set(&request["background"]), "is to run in the background"),
        (!is_set(&request["input"]) && previous(request).is_none(), "has no `input`"),
        (
            is_set(&request["instructions"]) && !request["instructions"].is_string(),
            "has instructions that are not text",
        ),
    ];
    if let Some((_, reason)) = obstacles.into_iter().find(|(is_so, _)| *is_so) {
        return Err(reason);
    }
    let (own, mut messages) = (history.own(request), Messages::new(request));
    history.earlier(request)?.chain(own.iter()).try_for_each(|item| messages.add(item)).ok_or(ITEMS)?;
    let mut chat = Value::from(others(request, &OWN_FIELDS));
    chat["messages"] = messages.all.into();
    add_tools(&mut chat, request).ok_or(TOOLS)?;
    add_settings(&mut chat, request)?;
    Ok(chat)
}
