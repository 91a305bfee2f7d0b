//! Writes a reply as a message, or as its events.

use crate::signatures::{self, OURS};
use crate::usage::Usage;
use crate::{Reply, WireCall, named_event};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Thinking,
    Text,
}

pub(crate) struct MessageWriter {
    id: String,
    model: String,
    /// The block that is being streamed.
    open: Option<Block>,
    /// How many blocks have ended.
    index: usize,
}

fn call_block(call: &WireCall, input: Value) -> Value {
    json!({"type": "tool_use", "id": call.id, "name": call.name, "input": input})
}

/// Clients send such a block back unread, so it can carry another provider's signatures.
fn carrier(reply: &Reply) -> Option<Value> {
    signatures::packed(reply).map(|data| json!({"type": "redacted_thinking", "data": data}))
}

fn stop_reason(reply: &Reply) -> &'static str {
    match reply.finish_reason() {
        _ if !reply.refusal.is_empty() => "refusal",
        "content_filter" => "refusal",
        "tool_calls" if !reply.calls.is_empty() => "tool_use",
        "stop" if reply.stop_sequence.is_some() => "stop_sequence",
        "stop" | "tool_calls" => "end_turn",
        "pause_turn" => "pause_turn",
        // A reply that ended in an unknown way must not pass for a whole one.
        _ => "max_tokens",
    }
}

fn ending(reply: &Reply) -> (&'static str, Option<&str>) {
    let reason = stop_reason(reply);
    (reason, reply.stop_sequence.as_deref().filter(|_| reason == "stop_sequence"))
}

fn counts(usage: Usage) -> Value {
    json!({
        "input_tokens": usage.prompt - usage.cached, "cache_creation_input_tokens": 0,
        "cache_read_input_tokens": usage.cached, "output_tokens": usage.completion,
    })
}

impl MessageWriter {
    pub fn new(id: &str, model: &str) -> Self {
        Self { id: id.to_owned(), model: model.to_owned(), open: None, index: 0 }
    }

    fn message(&self, usage: Usage) -> Value {
        json!({
            "id": self.id, "type": "message", "role": "assistant", "model": self.model, "content": [],
            "stop_reason": null, "stop_sequence": null, "usage": counts(usage),
        })
    }

    pub fn whole(&self, reply: &Reply, usage: Usage) -> Value {
        let (mut blocks, text) = (Vec::new(), [reply.text.as_str(), &reply.refusal].concat());
        if !reply.reasoning.is_empty() {
            blocks.push(json!({"type": "thinking", "thinking": reply.reasoning, "signature": OURS}));
        }
        if !text.is_empty() {
            blocks.push(json!({"type": "text", "text": text}));
        }
        blocks.extend(carrier(reply));
        blocks.extend(reply.whole_calls().into_iter().map(|call| call_block(call, call.parsed_arguments().into())));
        let (mut message, (reason, sequence)) = (self.message(usage), ending(reply));
        (message["content"], message["stop_reason"], message["stop_sequence"]) =
            (blocks.into(), reason.into(), sequence.into());
        message
    }

    /// The counts are not known yet. Those at the end replace them.
    pub fn opening(&self) -> String {
        named_event(
            &json!({"type": "message_start", "message": self.message(Usage { prompt: 0, cached: 0, completion: 0 })}),
        )
    }

    fn start(&self, block: Value) -> String {
        named_event(&json!({"type": "content_block_start", "index": self.index, "content_block": block}))
    }

    fn delta(&self, kind: &str, name: &str, piece: &str) -> String {
        named_event(&json!({"type": "content_block_delta", "index": self.index, "delta": {"type": kind, name: piece}}))
    }

    fn stop(&mut self) -> String {
        self.index += 1;
        named_event(&json!({"type": "content_block_stop", "index": self.index - 1}))
    }

    /// Ends the open block unless it is of this kind, and starts one that is.
    fn switch(&mut self, next: Option<Block>) -> String {
        let ended = match std::mem::replace(&mut self.open, next) {
            open if open == next => return String::new(),
            Some(Block::Thinking) => self.delta("signature_delta", "signature", OURS) + &self.stop(),
            Some(Block::Text) => self.stop(),
            None => String::new(),
        };
        match next {
            Some(Block::Thinking) => ended + &self.start(json!({"type": "thinking", "thinking": "", "signature": ""})),
            Some(Block::Text) => ended + &self.start(json!({"type": "text", "text": ""})),
            None => ended,
        }
    }

    pub fn progress(&mut self, reasoning: &str, text: &str) -> String {
        let mut events = String::new();
        if !reasoning.is_empty() {
            events += &self.switch(Some(Block::Thinking));
            events += &self.delta("thinking_delta", "thinking", reasoning);
        }
        if !text.is_empty() {
            events += &self.switch(Some(Block::Text));
            events += &self.delta("text_delta", "text", text);
        }
        events
    }

    pub fn closing(&mut self, reply: &Reply, usage: Usage) -> String {
        let mut events = self.progress("", &reply.refusal) + &self.switch(None);
        if let Some(block) = carrier(reply) {
            events += &(self.start(block) + &self.stop());
        }
        for call in reply.whole_calls() {
            events += &self.start(call_block(call, json!({})));
            events += &(self.delta("input_json_delta", "partial_json", call.arguments_text().trim()) + &self.stop());
        }
        let (reason, sequence) = ending(reply);
        let end = json!({"type": "message_delta", "delta": {"stop_reason": reason, "stop_sequence": sequence}, "usage": counts(usage)});
        events + &named_event(&end) + &named_event(&json!({"type": "message_stop"}))
    }
}
