//! A model's reply, gathered from a stream or a whole body of any format.

use crate::{Face, fresh_id, items, others, text};
use habitus_method::{Output, tools};
use serde_json::{Map, Value, json};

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
    pub calls: Vec<WireCall>,
    /// Why it ended, in OpenAI's words. `None` until it has.
    pub finish: Option<String>,
    /// The prompt's tokens and the reply's.
    pub usage: Option<(usize, usize)>,
    /// The backend's fields that no format knows.
    pub unknown: Map<String, Value>,
}

const CALLS_MAX: usize = 1_024;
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
            object => object.to_string(),
        };
        Self { id: fresh_id("call_"), name: name.to_owned(), arguments, index: None }
    }

    pub fn arguments_text(&self) -> &str {
        if self.arguments.trim().is_empty() { "{}" } else { &self.arguments }
    }

    pub fn parsed_arguments(&self) -> Option<Value> {
        serde_json::from_str(self.arguments_text()).ok().filter(Value::is_object)
    }

    pub fn as_openai(&self) -> Value {
        json!({"id": self.id, "type": "function", "function": {"name": self.name, "arguments": self.arguments_text()}})
    }
}

fn counts(prompt: &Value, completion: &Value) -> Option<(usize, usize)> {
    Some((prompt.as_u64().unwrap_or(0) as usize, completion.as_u64()? as usize))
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
    /// What it comes to, without reasoning, and whether that is whole and may be learned.
    pub fn output(&self) -> (Output, bool) {
        let has_ended = matches!(self.finish.as_deref(), Some("stop" | "tool_calls"));
        let parsed = |call: &WireCall| {
            Some(tools::Call { tool: call.name.clone(), arguments: serde_json::from_str(call.arguments_text()).ok()? })
        };
        match self.calls.iter().map(parsed).collect::<Option<Vec<_>>>() {
            Some(calls) if !calls.is_empty() => (Output::Calls(calls), has_ended),
            calls => {
                let text = self.text.rsplit("</think>").next().unwrap_or_default().trim();
                (
                    Output::written(text),
                    has_ended && calls.is_some() && !text.is_empty() && !text.starts_with("<think>"),
                )
            }
        }
    }

    /// Adds one piece of a stream, or a whole body.
    pub fn absorb(&mut self, face: Face, piece: &Value) {
        match face {
            Face::Chat | Face::Responses => self.absorb_openai(piece),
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
        let message = choice.get("delta").unwrap_or(&choice["message"]);
        self.text += text(&message["content"]);
        self.reasoning += message["reasoning_content"].as_str().unwrap_or(text(&message["reasoning"]));
        for call in items(&message["tool_calls"]) {
            let function = &call["function"];
            let next = WireCall::new(text(&function["name"]), &function["arguments"]);
            let (index, id) = (call["index"].as_u64(), call["id"].as_str().filter(|id| !id.is_empty()));
            // Some servers give every call the index 0.
            let latest = self.calls.iter().rposition(|earlier| index.is_some() && earlier.index == index);
            match latest.filter(|at| id.is_none_or(|id| id == self.calls[*at].id)) {
                Some(at) => self.calls[at].arguments += &next.arguments,
                None if self.calls.len() < CALLS_MAX => {
                    self.calls.push(WireCall { id: id.map_or(next.id, str::to_owned), index, ..next });
                }
                None => {}
            }
        }
        if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
            self.finish = Some(reason.to_owned());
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
            self.finish = Some(piece["done_reason"].as_str().unwrap_or("stop").to_owned());
            self.usage = counts(&piece["prompt_eval_count"], &piece["eval_count"]);
        }
    }

    pub fn finish_reason(&self) -> &str {
        match self.finish.as_deref().unwrap_or("stop") {
            "stop" if !self.calls.is_empty() => "tool_calls",
            reason => reason,
        }
    }
}
