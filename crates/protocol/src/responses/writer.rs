//! Writes a reply as a response object, or as its events.

use crate::usage::{Usage, with_unknown};
use crate::{Incoming, Reply, carry, ids, items, named_event, signatures, text};
use serde_json::{Value, json};
use std::sync::Arc;

/// The fields of a request that its response repeats.
const ECHOED: [&str; 12] = [
    "instructions",
    "tools",
    "tool_choice",
    "parallel_tool_calls",
    "metadata",
    "temperature",
    "top_p",
    "text",
    "max_output_tokens",
    "previous_response_id",
    "reasoning",
    "truncation",
];

/// The items that are streamed as they grow.
#[derive(Clone, Copy, PartialEq)]
enum Growing {
    Reasoning,
    Text,
}

pub(crate) struct ResponseWriter {
    pub is_stored: bool,
    request: Arc<Value>,
    id: String,
    model: String,
    created: i64,
    wants_logprobs: bool,
    /// In the order of the output.
    opened: Vec<Growing>,
    events: usize,
}

fn text_part(text: &str, logprobs: &[Value]) -> Value {
    json!({"type": "output_text", "text": text, "annotations": [], "logprobs": logprobs})
}

fn summary_part(text: &str) -> Value {
    json!({"type": "summary_text", "text": text})
}

fn refusal_part(refusal: &str) -> Value {
    json!({"type": "refusal", "refusal": refusal})
}

impl ResponseWriter {
    pub fn new(request: &Incoming, id: &str, model: &str, created: i64, wants_logprobs: bool) -> Self {
        Self {
            is_stored: false,
            request: request.body.clone(),
            id: id.to_owned(),
            model: model.to_owned(),
            created,
            wants_logprobs,
            opened: Vec::new(),
            events: 0,
        }
    }

    fn object(&self) -> Value {
        let mut object = json!({
            "id": self.id, "object": "response", "created_at": self.created, "model": self.model, "status": "in_progress",
            "output": [], "error": null, "incomplete_details": null, "usage": null, "store": self.is_stored,
            "tools": [], "tool_choice": "auto", "parallel_tool_calls": true, "metadata": {},
        });
        for name in ECHOED {
            carry(&mut object, name, &self.request[name]);
        }
        object
    }

    fn message(&self, index: usize, content: Option<Value>, status: &str) -> Value {
        let id = ids::item("msg", &self.id, index);
        json!({"type": "message", "id": id, "role": "assistant", "status": status, "content": content.as_slice()})
    }

    fn reasoning(&self, index: usize, summary: Option<Value>) -> Value {
        json!({"type": "reasoning", "id": ids::item("rs", &self.id, index), "summary": summary.as_slice()})
    }

    fn output(&self, reply: &Reply, status: &str) -> Vec<Value> {
        let (mut kinds, packed) = (self.opened.clone(), signatures::packed(reply));
        let has_reasoning = !reply.reasoning.is_empty();
        for (kind, is_needed) in [(Growing::Reasoning, has_reasoning), (Growing::Text, !reply.text.is_empty())] {
            if is_needed && !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        let logprobs = if self.wants_logprobs { reply.logprobs.as_slice() } else { &[] };
        let item = |(index, kind)| match kind {
            Growing::Reasoning => self.reasoning(index, Some(summary_part(&reply.reasoning))),
            Growing::Text => self.message(index, Some(text_part(&reply.text, logprobs)), status),
        };
        let mut output: Vec<Value> = kinds.into_iter().enumerate().map(item).collect();
        if !reply.refusal.is_empty() {
            output.push(self.message(output.len(), Some(refusal_part(&reply.refusal)), status));
        }
        if let Some(packed) = packed {
            let mut carrier = self.reasoning(output.len(), None);
            carrier["encrypted_content"] = packed.into();
            output.push(carrier);
        }
        for call in reply.whole_calls() {
            output.push(json!({
                "type": "function_call", "id": ids::item("fc", &self.id, output.len()), "call_id": call.id, "name": call.name,
                "arguments": call.arguments_text(), "status": "completed",
            }));
        }
        output
    }

    pub fn whole(&self, reply: &Reply, usage: Usage) -> Value {
        let (status, cut_by) = match reply.finish_reason() {
            "stop" | "tool_calls" => ("completed", None),
            "length" => ("incomplete", Some("max_output_tokens")),
            "content_filter" => ("incomplete", Some("content_filter")),
            _ => ("incomplete", None),
        };
        let mut object = self.object();
        object["output"] = self.output(reply, status).into();
        object["status"] = status.into();
        object["incomplete_details"] = cut_by.map(|reason| json!({"reason": reason})).into();
        object["usage"] = json!({
            "input_tokens": usage.prompt, "output_tokens": usage.completion, "total_tokens": usage.total(),
            "input_tokens_details": {"cached_tokens": usage.cached, "cache_write_tokens": 0},
            "output_tokens_details": {"reasoning_tokens": 0},
        });
        with_unknown(object, reply)
    }

    fn event(&mut self, kind: &str, mut fields: Value) -> String {
        fields["type"] = kind.into();
        fields["sequence_number"] = self.events.into();
        self.events += 1;
        named_event(&fields)
    }

    fn item_event(&mut self, step: &str, index: usize, item: &Value) -> String {
        self.event(&format!("response.output_item.{step}"), json!({"output_index": index, "item": item}))
    }

    /// An event about the only part of an item. `prefix` starts the item's id.
    fn part_event(&mut self, kind: &str, (prefix, index): (&str, usize), mut fields: Value) -> String {
        (fields["item_id"], fields["output_index"]) = (ids::item(prefix, &self.id, index).into(), index.into());
        match prefix {
            "rs" => fields["summary_index"] = 0.into(),
            "msg" => fields["content_index"] = 0.into(),
            _ => {}
        }
        self.event(&format!("response.{kind}"), fields)
    }

    pub fn opening(&mut self) -> String {
        let object = self.object();
        ["response.created", "response.in_progress"].map(|kind| self.event(kind, json!({"response": object}))).concat()
    }

    /// The item's place in the output. It is announced the first time.
    fn open(&mut self, kind: Growing, events: &mut String) -> usize {
        if let Some(index) = self.opened.iter().position(|open| *open == kind) {
            return index;
        }
        let index = self.opened.len();
        self.opened.push(kind);
        let (item, prefix, event, part) = match kind {
            Growing::Reasoning => (self.reasoning(index, None), "rs", "reasoning_summary_part.added", summary_part("")),
            Growing::Text => {
                (self.message(index, None, "in_progress"), "msg", "content_part.added", text_part("", &[]))
            }
        };
        *events += &self.item_event("added", index, &item);
        *events += &self.part_event(event, (prefix, index), json!({"part": part}));
        index
    }

    pub fn progress(&mut self, reasoning: &str, text: &str, logprobs: &[Value]) -> String {
        let mut events = String::new();
        if !reasoning.is_empty() {
            let index = self.open(Growing::Reasoning, &mut events);
            events += &self.part_event("reasoning_summary_text.delta", ("rs", index), json!({"delta": reasoning}));
        }
        if !text.is_empty() {
            let index = self.open(Growing::Text, &mut events);
            events +=
                &self.part_event("output_text.delta", ("msg", index), json!({"delta": text, "logprobs": logprobs}));
        }
        events
    }

    /// All of an item's events that have not been sent.
    fn finish(&mut self, index: usize, item: &Value) -> String {
        let (part, summary, mut empty) = (&item["content"][0], &item["summary"][0], item.clone());
        let (prefix, steps) = match text(&item["type"]) {
            "function_call" => {
                (empty["arguments"], empty["status"]) = ("".into(), "in_progress".into());
                (
                    "fc",
                    vec![
                        ("function_call_arguments.delta", json!({"delta": item["arguments"]})),
                        ("function_call_arguments.done", json!({"name": item["name"], "arguments": item["arguments"]})),
                    ],
                )
            }
            "reasoning" if summary.is_null() => ("rs", Vec::new()),
            "reasoning" => (
                "rs",
                vec![
                    ("reasoning_summary_text.done", json!({"text": summary["text"]})),
                    ("reasoning_summary_part.done", json!({"part": summary})),
                ],
            ),
            _ if part["type"] == "refusal" => {
                (empty["content"], empty["status"]) = (json!([]), "in_progress".into());
                (
                    "msg",
                    vec![
                        ("content_part.added", json!({"part": refusal_part("")})),
                        ("refusal.delta", json!({"delta": part["refusal"]})),
                        ("refusal.done", json!({"refusal": part["refusal"]})),
                        ("content_part.done", json!({"part": part})),
                    ],
                )
            }
            _ => (
                "msg",
                vec![
                    ("output_text.done", json!({"text": part["text"], "logprobs": part["logprobs"]})),
                    ("content_part.done", json!({"part": part})),
                ],
            ),
        };
        let mut events =
            if index < self.opened.len() { String::new() } else { self.item_event("added", index, &empty) };
        for (kind, fields) in steps {
            events += &self.part_event(kind, (prefix, index), fields);
        }
        events + &self.item_event("done", index, item)
    }

    pub fn closing(&mut self, reply: &Reply, usage: Usage) -> String {
        let whole = self.whole(reply, usage);
        let events: String =
            items(&whole["output"]).iter().enumerate().map(|(index, item)| self.finish(index, item)).collect();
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
