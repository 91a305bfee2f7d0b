//! A model's reply, gathered from a stream or a whole body of any format.

use crate::{Face, Failure, anthropic, chat, exact, ids, items, responses, signatures, text};
use habitus_method::{Output, tools};
use serde_json::{Map, Value, json};
use std::borrow::Cow;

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
    /// The backend's id for it, if it gave one.
    pub id: String,
    /// The model as the backend named it.
    pub model: String,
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
    /// How many of the prompt's tokens the backend's cache held.
    pub cached_tokens: usize,
    /// The stop sequence that ended it, if the backend named it.
    pub stop_sequence: Option<String>,
    /// Signed reasoning that the backend wants back in a tool round, as `reasoning_details`.
    pub signatures: Vec<Value>,
    /// A Responses backend's final object.
    pub response: Option<Value>,
    /// Each token with its log probability, in the form of chat completions.
    pub logprobs: Vec<Value>,
    /// Of all its tokens, if the backend gave them.
    pub log_probability: Option<f64>,
    /// The backend's fields that no format knows.
    pub unknown: Map<String, Value>,
}

pub(crate) const CALLS_MAX: usize = 1_024;
const OPENAI_FIELDS: [&str; 6] = ["id", "object", "created", "model", "choices", "usage"];
const OLLAMA_FIELDS: [&str; 15] = [
    "logprobs",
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

fn json_text(arguments: &Value) -> Cow<'_, str> {
    match arguments {
        Value::String(json) => json.into(),
        Value::Null => "".into(),
        object => exact::text(object).into(),
    }
}

/// The text of a thinking part. Mistral has a list of parts where Anthropic has a string.
pub(crate) fn thoughts(part: &Value) -> impl Iterator<Item = &str> {
    let thinking = &part["thinking"];
    thinking.as_str().into_iter().chain(items(thinking).iter().map(|part| text(&part["text"])))
}

impl WireCall {
    /// A tool starts as soon as its call is read, so no id is ever used twice.
    pub fn new(name: &str, arguments: &Value) -> Self {
        Self { id: ids::call(), name: name.to_owned(), arguments: json_text(arguments).into_owned(), index: None }
    }

    /// With the id that a backend or a client gave it, if that is one.
    pub(crate) fn with_id(id: &Value, name: &Value, arguments: &Value) -> Self {
        let id = id.as_str().filter(|id| !id.is_empty()).map_or_else(ids::call, str::to_owned);
        Self { id, name: text(name).to_owned(), arguments: json_text(arguments).into_owned(), index: None }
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

pub(crate) fn counts(prompt: &Value, completion: &Value) -> Option<(usize, usize)> {
    Some((prompt.as_u64().unwrap_or(0) as usize, completion.as_u64()? as usize))
}

fn opened_reasoning(text: &str) -> Option<(&'static str, &'static str)> {
    REASONING_MARKS.into_iter().find(|(open, _)| text.trim_start().starts_with(open))
}

/// An answer without the model, for which no tokens are billed.
impl From<Output> for Reply {
    fn from(output: Output) -> Self {
        let whole = Self { finish: Some("stop".to_owned()), usage: Some((0, 0)), ..Self::default() };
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
            Face::Responses => responses::absorb(self, piece),
            Face::Messages => anthropic::absorb(self, piece),
            Face::OllamaChat | Face::OllamaGenerate => self.absorb_ollama(piece),
        }
    }

    /// Takes the id and the model from the first piece that has them.
    pub(crate) fn absorb_names(&mut self, piece: &Value) {
        for (own, name) in [(&mut self.id, "id"), (&mut self.model, "model")] {
            if own.is_empty() {
                own.push_str(text(&piece[name]));
            }
        }
    }

    /// Each piece of a stream repeats most of them.
    fn absorb_unknown(&mut self, piece: &Value, known: &[&str]) {
        for (name, value) in piece.as_object().into_iter().flatten() {
            if !known.contains(&name.as_str()) && self.unknown.get(name) != Some(value) {
                self.unknown.insert(name.clone(), value.clone());
            }
        }
    }

    pub(crate) fn absorb_logprobs(&mut self, tokens: &Value) {
        // Ollama leaves out the lists that are empty, and OpenAI's clients require them.
        let with_bytes = |token: &Value| {
            let bytes = token.get("bytes").cloned().unwrap_or_else(|| text(&token["token"]).as_bytes().into());
            json!({"token": token["token"], "logprob": token["logprob"], "bytes": bytes})
        };
        for token in items(tokens) {
            let Some(logprob) = token["logprob"].as_f64() else { continue };
            *self.log_probability.get_or_insert(0.0) += logprob.min(0.0);
            let mut entry = with_bytes(token);
            entry["top_logprobs"] = items(&token["top_logprobs"]).iter().map(with_bytes).collect();
            self.logprobs.push(entry);
        }
    }

    fn absorb_openai(&mut self, piece: &Value) {
        self.absorb_names(piece);
        self.absorb_unknown(piece, &OPENAI_FIELDS);
        let usage = &piece["usage"];
        if let Some(counts) = counts(&usage["prompt_tokens"], &usage["completion_tokens"]) {
            // DeepSeek has a name of its own.
            let cached = [&usage["prompt_tokens_details"]["cached_tokens"], &usage["prompt_cache_hit_tokens"]];
            self.cached_tokens = cached.into_iter().find_map(Value::as_u64).unwrap_or(0) as usize;
            self.usage = Some(counts);
        }
        let Some(choice) = items(&piece["choices"]).iter().find(|choice| choice["index"].as_u64().unwrap_or(0) == 0)
        else {
            return;
        };
        self.text += text(&choice["text"]);
        self.absorb_logprobs(&choice["logprobs"]["content"]);
        let delta = choice.get("delta");
        self.absorb_message(delta.unwrap_or_else(|| &choice["message"]), delta.is_some());
        if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
            self.end(reason);
            // vLLM and SGLang name the sequence.
            self.stop_sequence = choice["stop_reason"].as_str().or(choice["matched_stop"].as_str()).map(str::to_owned);
        }
        if !choice["error"].is_null() {
            self.fail(&choice["error"]);
        }
    }

    pub(crate) fn fail(&mut self, error: &Value) {
        error["message"].as_str().unwrap_or(text(error)).clone_into(&mut self.error);
        self.end("error");
    }

    /// A later piece does not undo a failure.
    pub(crate) fn end(&mut self, reason: &str) {
        if self.finish.as_deref() != Some("error") {
            self.finish = Some(finish_reason(reason));
        }
    }

    pub(crate) fn absorb_message(&mut self, message: &Value, is_piece: bool) {
        let content = &message["content"];
        self.text += text(content);
        for part in items(content) {
            self.text += if text(&part["type"]).ends_with("text") { text(&part["text"]) } else { "" };
            self.refusal += text(&part["refusal"]);
            self.reasoning.extend(thoughts(part));
        }
        self.refusal += text(&message["refusal"]);
        self.reasoning += chat::reasoning(message);
        let old_form = Some(&message["function_call"]).filter(|call| call.is_object());
        for call in items(&message["tool_calls"]).iter().chain(old_form) {
            self.absorb_call(call, is_piece);
        }
    }

    fn absorb_call(&mut self, call: &Value, is_piece: bool) {
        let function = call.get("function").unwrap_or(call);
        let (name, index) = (text(&function["name"]), call["index"].as_u64());
        // Some servers give every call the index 0 or none, and some give no ids.
        let is_continued = |earlier: &WireCall| match text(&call["id"]) {
            "" => name.is_empty() || name == earlier.name && exact::parse(earlier.arguments.as_bytes()).is_err(),
            id => id == earlier.id,
        };
        let earlier = self.calls.iter().rposition(|earlier| is_piece && earlier.index == index);
        let at = earlier.filter(|at| is_continued(&self.calls[*at])).unwrap_or(self.calls.len());
        if let Some(earlier) = self.calls.get_mut(at) {
            earlier.arguments += &json_text(&function["arguments"]);
        } else if at < CALLS_MAX {
            self.calls
                .push(WireCall { index, ..WireCall::with_id(&call["id"], &function["name"], &function["arguments"]) });
        } else {
            return;
        }
        self.signatures.extend(signatures::of_call(&self.calls[at].id, call));
    }

    fn absorb_ollama(&mut self, piece: &Value) {
        self.absorb_names(piece);
        self.absorb_unknown(piece, &OLLAMA_FIELDS);
        self.absorb_logprobs(&piece["logprobs"]);
        let message = piece.get("message").unwrap_or(piece);
        self.text += message["content"].as_str().unwrap_or(text(&piece["response"]));
        self.reasoning += text(&message["thinking"]);
        let calls = items(&message["tool_calls"]).iter().map(|call| &call["function"]);
        let calls = calls.take(CALLS_MAX.saturating_sub(self.calls.len()));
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
