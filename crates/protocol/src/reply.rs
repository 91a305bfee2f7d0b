//! A model's reply, gathered from a stream or a whole body of any format.

use crate::{Face, Failure, exact, fresh_id, items, others, text};
use habitus_method::{Output, tools};
use serde_json::{Map, Value, json};

/// How models open and close their reasoning, where a backend leaves it in the text.
const REASONING_MARKS: [(&str, &str); 6] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|channel|>analysis", "<|channel|>final<|message|>"),
];

#[derive(Clone, Debug, Default)]
pub struct WireCall {
    pub id: String,
    pub name: String,
    /// JSON text.
    pub arguments: String,
    /// What the later pieces of a stream call it.
    pub index: Option<u64>,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub text: String,
    pub reasoning: String,
    /// What the model said in place of an answer.
    pub refusal: String,
    pub calls: Vec<WireCall>,
    /// Why it ended, in OpenAI's words. `None` until it has.
    pub finish: Option<String>,
    /// What the backend said of a failure in mid-reply.
    pub error: String,
    /// The model may not have seen all of the prompt.
    pub is_prompt_cut: bool,
    /// The prompt's tokens and the reply's.
    pub usage: Option<(usize, usize)>,
    /// Of all its tokens, if the backend gave them.
    pub log_probability: Option<f64>,
    /// The backend's fields that no format knows.
    pub unknown: Map<String, Value>,
}

pub(crate) const CALLS_MAX: usize = 1_024;
const OPENAI_FIELDS: [&str; 6] = ["id", "object", "created", "model", "choices", "usage"];
const OLLAMA_FIELDS: [&str; 14] = [
    "model",
    "created_at",
    "message",
    "response",
    "thinking",
    "done",
    "done_reason",
    "context",
    "total_duration",
    "load_duration",
    "prompt_eval_count",
    "prompt_eval_duration",
    "eval_count",
    "eval_duration",
];

impl WireCall {
    /// A tool starts as soon as its call is read, so no id is ever used twice.
    pub fn new(name: &str, arguments: &Value) -> Self {
        let arguments = match arguments {
            Value::String(json) => json.clone(),
            Value::Null => String::new(),
            object => exact::text(object),
        };
        Self { id: fresh_id("call_"), name: name.to_owned(), arguments, index: None }
    }

    pub fn arguments_text(&self) -> &str {
        if ["", "null"].contains(&self.arguments.trim()) { "{}" } else { &self.arguments }
    }

    pub fn parsed_arguments(&self) -> Option<Value> {
        exact::parse(self.arguments_text().as_bytes()).ok().filter(Value::is_object)
    }

    pub fn as_openai(&self) -> Value {
        json!({"id": self.id, "type": "function", "function": {"name": self.name, "arguments": self.arguments_text()}})
    }
}

/// A finish reason in OpenAI's words. One that is not known stays as it is, and is never taken for a whole reply's.
pub fn finish_reason(written: &str) -> String {
    let reason = match written.to_ascii_lowercase().as_str() {
        "stop" | "eos" | "eos_token" | "end_turn" | "stop_sequence" | "complete" | "completed" => "stop",
        "tool_calls" | "tool_call" | "function_call" | "tool_use" => "tool_calls",
        "length" | "max_tokens" | "max_output_tokens" | "model_length" | "model_context_window_exceeded" => "length",
        "content_filter" | "refusal" | "safety" | "recitation" => "content_filter",
        "abort" | "cancelled" | "failed" | "insufficient_system_resource" | "malformed_function_call" => "error",
        other if other.contains("error") => "error",
        _ => written,
    };
    reason.to_owned()
}

fn counts(prompt: &Value, completion: &Value) -> Option<(usize, usize)> {
    Some((prompt.as_u64().unwrap_or(0) as usize, completion.as_u64()? as usize))
}

fn opened_reasoning(text: &str) -> Option<(&'static str, &'static str)> {
    REASONING_MARKS.into_iter().find(|(open, _)| text.trim_start().starts_with(open))
}

impl From<Output> for Reply {
    fn from(output: Output) -> Self {
        let whole = Self { finish: Some("stop".to_owned()), ..Self::default() };
        match output {
            Output::Text(text) | Output::Json(text) => Self { text, ..whole },
            Output::Calls(calls) => Self {
                calls: calls.into_iter().map(|call| WireCall::new(&call.tool, &call.arguments.into())).collect(),
                ..whole
            },
        }
    }
}

impl Reply {
    fn has_ended(&self) -> bool {
        matches!(self.finish.as_deref(), Some("stop" | "tool_calls"))
    }

    /// The calls that a client may run. In a reply that broke off, no arguments may mean that they had yet to come.
    pub fn whole_calls(&self) -> Vec<&WireCall> {
        let is_stopped = matches!(self.finish.as_deref(), Some("error" | "content_filter"));
        let is_whole = |call: &&WireCall| {
            let has_arguments = !call.arguments.trim().is_empty() || self.has_ended() || self.finish.is_none();
            !is_stopped && has_arguments && !call.name.is_empty() && call.parsed_arguments().is_some()
        };
        self.calls.iter().filter(is_whole).collect()
    }

    /// The text without reasoning.
    pub fn answer(&self) -> &str {
        // A chat template may have written `<think>` itself.
        let close = opened_reasoning(&self.text).map_or("</think>", |(_, close)| close);
        self.text.rsplit(close).next().unwrap_or_default().trim()
    }

    /// Why it must not be learned.
    pub fn flaw(&self) -> Option<String> {
        let is_rounded = |call: &WireCall| call.parsed_arguments().as_ref().is_some_and(exact::has_long_integer);
        let flaw = match self.finish.as_deref() {
            Some("error") => "the reply ended in an error",
            Some(reason) if !self.has_ended() => return Some(format!("the reply was cut short ({reason})")),
            None => "the reply has no finish reason, so it may be incomplete",
            _ if !self.refusal.is_empty() => "the reply is a refusal",
            _ if self.is_prompt_cut => "the prompt may have been cut to fit the model's window",
            _ if self.whole_calls().len() < self.calls.len() => {
                "a tool call has no name, or its arguments are not a whole JSON object"
            }
            _ if self.calls.iter().any(is_rounded) => "a tool call has an integer of over 64 bits",
            _ if !self.calls.is_empty() => return None,
            _ if let Some((open, _)) = opened_reasoning(self.answer()) => {
                return Some(format!("the reply was cut short inside {open}"));
            }
            _ if self.answer().is_empty() => "the reply is empty",
            _ => return None,
        };
        Some(flaw.to_owned())
    }

    /// What it comes to, without reasoning, and whether that is whole and may be learned.
    pub fn output(&self) -> (Output, bool) {
        let parsed = |call: &WireCall| {
            Some(tools::Call { tool: call.name.clone(), arguments: serde_json::from_str(call.arguments_text()).ok()? })
        };
        let output = match self.whole_calls().into_iter().map(parsed).collect::<Option<Vec<_>>>() {
            Some(calls) if !calls.is_empty() => Output::Calls(calls),
            _ if self.answer().is_empty() => Output::written(&self.refusal),
            _ => Output::written(self.answer()),
        };
        (output, self.flaw().is_none())
    }

    /// Only chat completions have a finish reason for a failure, so any other client must get an error.
    pub fn unless_failed(&self) -> Result<&Self, Failure> {
        match (self.finish.as_deref(), self.error.as_str()) {
            (Some("error"), "") => Err(Failure::new(502, "the backend's reply ended in an error")),
            (Some("error"), said) => Err(Failure::new(502, format!("the backend's reply ended in an error: {said}"))),
            _ => Ok(self),
        }
    }

    /// Adds one piece of a stream, or a whole body.
    pub fn absorb(&mut self, face: Face, piece: &Value) {
        match face {
            Face::Chat => self.absorb_openai(piece),
            Face::Responses => self.absorb_response(piece),
            Face::OllamaChat | Face::OllamaGenerate => self.absorb_ollama(piece),
        }
    }

    fn absorb_openai(&mut self, piece: &Value) {
        self.unknown.extend(others(piece, &OPENAI_FIELDS));
        self.usage = counts(&piece["usage"]["prompt_tokens"], &piece["usage"]["completion_tokens"]).or(self.usage);
        let Some(choice) = items(&piece["choices"]).iter().find(|choice| choice["index"].as_u64().unwrap_or(0) == 0)
        else {
            return;
        };
        self.text += text(&choice["text"]);
        for token in items(&choice["logprobs"]["content"]).iter().filter_map(|token| token["logprob"].as_f64()) {
            *self.log_probability.get_or_insert(0.0) += token.min(0.0);
        }
        self.absorb_message(choice.get("delta").unwrap_or(&choice["message"]), choice.get("delta").is_some());
        if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
            self.end(reason);
        }
        if !choice["error"].is_null() {
            choice["error"]["message"].as_str().unwrap_or(text(&choice["error"])).clone_into(&mut self.error);
            self.end("error");
        }
    }

    /// A later piece does not undo a failure.
    pub(crate) fn end(&mut self, reason: &str) {
        if self.finish.as_deref() != Some("error") {
            self.finish = Some(finish_reason(reason));
        }
    }

    pub(crate) fn absorb_message(&mut self, message: &Value, is_piece: bool) {
        self.text += text(&message["content"]);
        for part in items(&message["content"]) {
            self.text += if text(&part["type"]).ends_with("text") { text(&part["text"]) } else { "" };
            self.refusal += text(&part["refusal"]);
        }
        self.refusal += text(&message["refusal"]);
        self.reasoning += message["reasoning_content"].as_str().unwrap_or(text(&message["reasoning"]));
        let old_form = Some(&message["function_call"]).filter(|call| call.is_object());
        for call in items(&message["tool_calls"]).iter().chain(old_form) {
            let function = call.get("function").unwrap_or(call);
            let next = WireCall::new(text(&function["name"]), &function["arguments"]);
            let (index, id) = (call["index"].as_u64(), call["id"].as_str().filter(|id| !id.is_empty()));
            // Some servers give every call the index 0 or none, and some give no ids.
            let is_continued = |earlier: &&mut WireCall| match id {
                Some(id) => id == earlier.id,
                None if next.name.is_empty() => true,
                None => next.name == earlier.name && exact::parse(earlier.arguments.as_bytes()).is_err(),
            };
            let count = self.calls.len();
            match self.calls.iter_mut().rfind(|earlier| is_piece && earlier.index == index).filter(is_continued) {
                Some(earlier) => earlier.arguments += &next.arguments,
                None if count < CALLS_MAX => {
                    self.calls.push(WireCall { id: id.map_or(next.id, str::to_owned), index, ..next });
                }
                None => {}
            }
        }
    }

    /// Adds a whole response, or an event of a stream. The last event holds all that the others did.
    fn absorb_response(&mut self, piece: &Value) {
        let response = piece.get("response").unwrap_or(piece);
        if ["in_progress", "queued"].contains(&text(&response["status"])) {
            return;
        }
        for item in items(&response["output"]) {
            // Commentary is what a model says on its way to the answer.
            if item["type"] == "message" && item["phase"] != "commentary" {
                self.absorb_message(item, false);
            } else if item["type"] == "function_call" && self.calls.len() < CALLS_MAX {
                let call = WireCall::new(text(&item["name"]), &item["arguments"]);
                self.calls.push(WireCall { id: item["call_id"].as_str().map_or(call.id, str::to_owned), ..call });
            }
        }
        if response["output"].is_null() {
            self.text += text(&response["output_text"]);
        }
        self.usage = counts(&response["usage"]["input_tokens"], &response["usage"]["output_tokens"]).or(self.usage);
        let is_cut = |item: &Value| ["incomplete", "in_progress"].contains(&text(&item["status"]));
        match response["status"].as_str() {
            Some("incomplete") => self.end(response["incomplete_details"]["reason"].as_str().unwrap_or("length")),
            _ if items(&response["output"]).iter().any(is_cut) => self.end("length"),
            Some(status) => self.end(status),
            None => {}
        }
    }

    fn absorb_ollama(&mut self, piece: &Value) {
        self.unknown.extend(others(piece, &OLLAMA_FIELDS));
        let message = piece.get("message").unwrap_or(piece);
        self.text += message["content"].as_str().unwrap_or(text(&piece["response"]));
        self.reasoning += text(&message["thinking"]);
        let calls = items(&message["tool_calls"]).iter().map(|call| &call["function"]);
        self.calls.extend(calls.map(|function| WireCall::new(text(&function["name"]), &function["arguments"])));
        if piece["done"] == true {
            self.end(piece["done_reason"].as_str().filter(|reason| !reason.is_empty()).unwrap_or("stop"));
            self.usage = counts(&piece["prompt_eval_count"], &piece["eval_count"]);
        }
    }

    pub fn finish_reason(&self) -> &str {
        match self.finish.as_deref().unwrap_or("stop") {
            // vLLM says `tool_calls` even where the limit fell inside one.
            "stop" | "tool_calls" if self.whole_calls().len() < self.calls.len() => "length",
            "stop" if !self.calls.is_empty() => "tool_calls",
            reason => reason,
        }
    }
}
