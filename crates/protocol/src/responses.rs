//! OpenAI's Responses format: its requests as chat requests, and a reply as its object and events.

use crate::{Reply, WireCall, carry, exact, fresh_id, items, others, text};
use serde_json::{Value, json};

/// Fields that are translated, or that only a server with stored responses can use.
const OWN_FIELDS: [&str; 14] = [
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
];

fn content(content: &Value) -> Option<Value> {
    let part = |part: &Value| match text(&part["type"]) {
        "input_text" | "output_text" | "text" => Some(json!({"type": "text", "text": part["text"]})),
        "input_image" => Some(json!({"type": "image_url", "image_url": {"url": part["image_url"].as_str()?}})),
        _ => None,
    };
    let Some(parts) = content.as_array() else { return Some(content.clone()) };
    let parts: Vec<Value> = parts.iter().map(part).collect::<Option<_>>()?;
    let texts: Option<Vec<&str>> = parts.iter().map(|part| part["text"].as_str()).collect();
    Some(texts.map_or_else(|| parts.clone().into(), |texts| texts.join("\n").into()))
}

fn messages(request: &Value) -> Option<Vec<Value>> {
    let instructions = request["instructions"].as_str().map(|text| json!({"role": "system", "content": text}));
    let plain = request["input"].as_str().map(|text| json!({"role": "user", "content": text}));
    let mut messages: Vec<Value> = instructions.into_iter().chain(plain).collect();
    for item in items(&request["input"]) {
        let last = messages.last_mut();
        match (item["type"].as_str().unwrap_or("message"), text(&item["role"])) {
            // Some chat templates refuse a second system message.
            ("message", "system" | "developer") => match last.filter(|last| last["role"] == "system") {
                Some(last) => {
                    last["content"] =
                        format!("{}\n\n{}", text(&last["content"]), content(&item["content"])?.as_str()?).into()
                }
                None => messages.push(json!({"role": "system", "content": content(&item["content"])?})),
            },
            ("message", _) => {
                let mut message = Value::from(others(item, &["type", "id", "status", "phase"]));
                message["content"] = content(&item["content"])?;
                messages.push(message);
            }
            ("function_call", _) => {
                let call = WireCall {
                    id: text(&item["call_id"]).to_owned(),
                    ..WireCall::new(text(&item["name"]), &item["arguments"])
                };
                match last.filter(|last| last["role"] == "assistant") {
                    Some(last) => {
                        last["tool_calls"] =
                            items(&last["tool_calls"]).iter().cloned().chain([call.as_openai()]).collect()
                    }
                    None => {
                        messages.push(json!({"role": "assistant", "content": "", "tool_calls": [call.as_openai()]}))
                    }
                }
            }
            ("function_call_output", _) => {
                messages.push(
                    json!({"role": "tool", "tool_call_id": item["call_id"], "content": content(&item["output"])?}),
                );
            }
            ("reasoning", _) => {}
            _ => return None,
        }
    }
    Some(messages)
}

/// `None` if it has an item, a part or a tool that chat requests lack.
pub(super) fn to_chat(request: &Value) -> Option<Value> {
    let mut chat = Value::from(others(request, &OWN_FIELDS));
    chat["messages"] = messages(request)?.into();
    let tool = |tool: &Value| {
        (tool["type"] == "function").then(|| json!({"type": "function", "function": others(tool, &["type"])}))
    };
    if let tools @ [_, ..] = items(&request["tools"]) {
        chat["tools"] = tools.iter().map(tool).collect::<Option<_>>()?;
        let choice = &request["tool_choice"];
        carry(&mut chat, "tool_choice", &if choice.is_object() { tool(choice)? } else { choice.clone() });
    }
    let format = &request["text"]["format"];
    match text(&format["type"]) {
        "json_schema" => {
            chat["response_format"] = json!({"type": "json_schema", "json_schema": others(format, &["type"])})
        }
        "json_object" => chat["response_format"] = format.clone(),
        _ => {}
    }
    carry(&mut chat, "max_completion_tokens", &request["max_output_tokens"]);
    carry(&mut chat, "reasoning_effort", &request["reasoning"]["effort"]);
    Some(chat)
}

/// One response, as it grows.
pub(super) struct Response {
    object: Value,
    message_id: String,
    has_message: bool,
    events: usize,
}

fn text_part(text: &str) -> Value {
    json!({"type": "output_text", "text": text, "annotations": [], "logprobs": []})
}

fn refusal_part(refusal: &str) -> Value {
    json!({"type": "refusal", "refusal": refusal})
}

fn call_item(call: &WireCall) -> Value {
    json!({
        "type": "function_call", "id": format!("fc_{}", call.id), "call_id": call.id, "name": call.name,
        "arguments": call.arguments_text(), "status": "completed",
    })
}

impl Response {
    pub fn new(request: &Value, model: &str, created: i64) -> Self {
        let mut object = json!({
            "id": fresh_id("resp_"), "object": "response", "created_at": created, "model": model, "status": "in_progress",
            "output": [], "error": null, "incomplete_details": null, "usage": null, "store": false,
            "tools": [], "tool_choice": "auto", "parallel_tool_calls": true, "metadata": {},
        });
        for name in [
            "instructions",
            "tools",
            "tool_choice",
            "parallel_tool_calls",
            "metadata",
            "temperature",
            "top_p",
            "text",
            "max_output_tokens",
        ] {
            carry(&mut object, name, &request[name]);
        }
        Self { object, message_id: fresh_id("msg_"), has_message: false, events: 0 }
    }

    fn message(&self, content: Vec<Value>, status: &str) -> Value {
        json!({"type": "message", "id": self.message_id, "role": "assistant", "status": status, "content": content})
    }

    pub fn whole(&self, reply: &Reply, (input, output): (usize, usize)) -> Value {
        let (status, cut_by) = match reply.finish_reason() {
            "stop" | "tool_calls" => ("completed", None),
            "length" => ("incomplete", Some("max_output_tokens")),
            "content_filter" => ("incomplete", Some("content_filter")),
            _ => ("incomplete", None),
        };
        let mut object = self.object.clone();
        let refusal = (!reply.refusal.is_empty()).then(|| {
            let mut message = self.message(vec![refusal_part(&reply.refusal)], status);
            message["id"] = fresh_id("msg_").into();
            message
        });
        let message = (!reply.text.is_empty()).then(|| self.message(vec![text_part(&reply.text)], status));
        object["output"] =
            message.into_iter().chain(refusal).chain(reply.whole_calls().into_iter().map(call_item)).collect();
        object["status"] = status.into();
        object["incomplete_details"] = cut_by.map(|reason| json!({"reason": reason})).into();
        object["usage"] = json!({
            "input_tokens": input, "output_tokens": output, "total_tokens": input + output,
            "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
            "output_tokens_details": {"reasoning_tokens": 0},
        });
        object
    }

    fn event(&mut self, kind: &str, mut fields: Value) -> String {
        fields["type"] = kind.into();
        fields["sequence_number"] = self.events.into();
        self.events += 1;
        format!("event: {kind}\ndata: {}\n\n", exact::text(&fields))
    }

    fn text_event(&mut self, kind: &str, name: &str, value: Value) -> String {
        self.event(
            kind,
            json!({"item_id": self.message_id, "output_index": 0, "content_index": 0, "logprobs": [], name: value}),
        )
    }

    pub fn opening(&mut self) -> String {
        ["response.created", "response.in_progress"]
            .map(|kind| self.event(kind, json!({"response": self.object})))
            .concat()
    }

    pub fn text(&mut self, piece: &str) -> String {
        let mut events = String::new();
        if !std::mem::replace(&mut self.has_message, true) {
            let item = self.message(Vec::new(), "in_progress");
            events += &self.event("response.output_item.added", json!({"output_index": 0, "item": item}));
            events += &self.text_event("response.content_part.added", "part", text_part(""));
        }
        events + &self.text_event("response.output_text.delta", "delta", piece.into())
    }

    fn refusal(&mut self, item: &Value, index: usize, refusal: &str) -> String {
        let mut opened = item.clone();
        (opened["content"], opened["status"]) = (json!([]), "in_progress".into());
        let mut events = self.event("response.output_item.added", json!({"output_index": index, "item": opened}));
        for (kind, name, value) in [
            ("content_part.added", "part", refusal_part("")),
            ("refusal.delta", "delta", refusal.into()),
            ("refusal.done", "refusal", refusal.into()),
            ("content_part.done", "part", refusal_part(refusal)),
        ] {
            let fields = json!({"item_id": item["id"], "output_index": index, "content_index": 0, name: value});
            events += &self.event(&format!("response.{kind}"), fields);
        }
        events
    }

    pub fn closing(&mut self, reply: &Reply, usage: (usize, usize)) -> String {
        let (whole, mut events) = (self.whole(reply, usage), String::new());
        for (index, item) in items(&whole["output"]).iter().enumerate() {
            if item["content"][0]["type"] == "refusal" {
                events += &self.refusal(item, index, &reply.refusal);
            } else if item["type"] == "message" {
                events += &self.text_event("response.output_text.done", "text", reply.text.as_str().into());
                events += &self.text_event("response.content_part.done", "part", text_part(&reply.text));
            } else {
                let mut opened = item.clone();
                (opened["arguments"], opened["status"]) = ("".into(), "in_progress".into());
                events += &self.event("response.output_item.added", json!({"output_index": index, "item": opened}));
                for (kind, name) in [("delta", "delta"), ("done", "arguments")] {
                    let fields = json!({"item_id": item["id"], "output_index": index, "name": item["name"], name: item["arguments"]});
                    events += &self.event(&format!("response.function_call_arguments.{kind}"), fields);
                }
            }
            events += &self.event("response.output_item.done", json!({"output_index": index, "item": item}));
        }
        events + &self.event(&format!("response.{}", text(&whole["status"])), json!({"response": whole}))
    }

    /// The SDKs raise an event that has `error`, and other clients read `message`.
    pub fn failure(&mut self, mut body: Value) -> String {
        for name in ["message", "code", "param"] {
            body[name] = body["error"][name].clone();
        }
        self.event("error", body)
    }
}
