//! Writes a reply in the format that its client asked for, whole or as a stream.

use crate::anthropic::MessageWriter;
use crate::responses::ResponseWriter;
use crate::usage::{Usage, with_unknown};
use crate::{Face, Failure, Incoming, Reply, WireCall, exact, ids, named_event, signatures};
use habitus_method::conversation::estimated_tokens;
use serde_json::{Value, json};
use std::time::Instant;

pub struct Writer {
    face: Face,
    id: String,
    model: String,
    created: jiff::Timestamp,
    started: Instant,
    wants_usage: bool,
    /// habitus may ask a backend for them where the client did not.
    wants_logprobs: bool,
    /// For where the backend counts no tokens.
    prompt_tokens: usize,
    format: Format,
    written: Written,
}

enum Format {
    Chat,
    Ollama,
    Responses(ResponseWriter),
    Messages(MessageWriter),
}

/// How much of the reply has been written.
#[derive(Default)]
struct Written {
    text: usize,
    reasoning: usize,
    logprobs: usize,
}

/// Open WebUI merges calls that have the same index.
fn ollama_call((index, call): (usize, &&WireCall)) -> Value {
    json!({"id": call.id, "function": {"index": index, "name": call.name, "arguments": call.parsed_arguments()}})
}

impl Writer {
    pub fn new(request: &Incoming) -> Self {
        let (created, model) = (jiff::Timestamp::now(), request.written_model().unwrap_or("habitus").to_owned());
        let wants_logprobs = request.chat().is_some_and(|chat| chat["logprobs"] == true);
        let id = match request.face {
            Face::Responses => ids::response(),
            Face::Messages => ids::fresh("msg_"),
            _ => ids::fresh("chatcmpl-"),
        };
        let format = match request.face {
            Face::Chat => Format::Chat,
            Face::OllamaChat | Face::OllamaGenerate => Format::Ollama,
            Face::Responses => {
                Format::Responses(ResponseWriter::new(request, &id, &model, created.as_second(), wants_logprobs))
            }
            Face::Messages => Format::Messages(MessageWriter::new(&id, &model)),
        };
        Self {
            face: request.face,
            id,
            model,
            created,
            started: Instant::now(),
            wants_usage: request.body["stream_options"]["include_usage"] == true,
            wants_logprobs,
            prompt_tokens: request.estimated_tokens(),
            format,
            written: Written::default(),
        }
    }

    #[cfg(test)]
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Sets what a Responses object says of being stored. Call it before anything is written.
    pub fn stored(&mut self, is_stored: bool) {
        if let Format::Responses(response) = &mut self.format {
            response.is_stored = is_stored;
        }
    }

    /// The object that a Responses client gets for this reply. `None` for other clients, and for a failure.
    pub fn response_object(&self, reply: &Reply) -> Option<Value> {
        let is_response = self.face == Face::Responses && reply.unless_failed().is_ok();
        is_response.then(|| self.body(reply))
    }

    /// Of a stream.
    pub fn content_type(&self) -> &'static str {
        match self.format {
            Format::Ollama => "application/x-ndjson",
            _ => "text/event-stream",
        }
    }

    fn usage(&self, reply: &Reply) -> Usage {
        let (prompt, completion) = reply.usage.unwrap_or_else(|| {
            let calls: usize = reply.calls.iter().map(|call| call.name.len() + call.arguments.len()).sum();
            let bytes = reply.text.len() + reply.reasoning.len() + reply.refusal.len() + calls;
            (self.prompt_tokens, estimated_tokens(bytes))
        });
        Usage { prompt, cached: reply.cached_tokens.min(prompt), completion }
    }

    fn openai_usage(&self, reply: &Reply) -> Value {
        let usage = self.usage(reply);
        let mut counts = json!({"prompt_tokens": usage.prompt, "completion_tokens": usage.completion, "total_tokens": usage.total()});
        if usage.cached > 0 {
            counts["prompt_tokens_details"] = json!({"cached_tokens": usage.cached});
        }
        counts
    }

    fn logprobs<'a>(&self, reply: &'a Reply, from: usize) -> &'a [Value] {
        reply.logprobs.get(from..).filter(|_| self.wants_logprobs).unwrap_or_default()
    }

    fn unwritten_logprobs<'a>(&mut self, reply: &'a Reply) -> &'a [Value] {
        let from = std::mem::replace(&mut self.written.logprobs, reply.logprobs.len());
        self.logprobs(reply, from)
    }

    fn completion(&self, object: &str, choices: Vec<Value>) -> Value {
        let mut completion =
            json!({"id": self.id, "object": object, "created": self.created.as_second(), "model": self.model});
        completion["choices"] = choices.into();
        completion
    }

    fn chunk(&self, delta: Value) -> String {
        self.scored_chunk(delta, &[], None)
    }

    fn scored_chunk(&self, delta: Value, logprobs: &[Value], finish_reason: Option<&str>) -> String {
        let mut choice = json!({"index": 0, "delta": null, "finish_reason": finish_reason});
        choice["delta"] = delta;
        if !logprobs.is_empty() {
            choice["logprobs"] = json!({"content": logprobs});
        }
        let mut chunk = self.completion("chat.completion.chunk", vec![choice]);
        if self.wants_usage {
            chunk["usage"] = Value::Null;
        }
        format!("data: {}\n\n", exact::text(&chunk))
    }

    fn ollama_line(&self, text: &str, reasoning: &str, calls: &[&WireCall], logprobs: &[Value]) -> Value {
        let mut line = json!({"model": self.model, "created_at": jiff::Timestamp::now().to_string(), "done": false});
        let said = match self.face {
            Face::OllamaGenerate => {
                line["response"] = text.into();
                &mut line
            }
            _ => {
                line["message"] = json!({"role": "assistant", "content": text});
                &mut line["message"]
            }
        };
        if !reasoning.is_empty() {
            said["thinking"] = reasoning.into();
        }
        if !calls.is_empty() {
            said["tool_calls"] = calls.iter().enumerate().map(ollama_call).collect();
        }
        if !logprobs.is_empty() {
            line["logprobs"] = logprobs.into();
        }
        line
    }

    fn ollama_end(&self, mut line: Value, reply: &Reply) -> Value {
        let (Usage { prompt, completion, .. }, nanos) =
            (self.usage(reply), self.started.elapsed().as_nanos().max(1) as u64);
        let reason = match reply.finish_reason() {
            _ if !reply.refusal.is_empty() => "refusal",
            "tool_calls" => "stop",
            reason => reason,
        };
        let counts = [("prompt_eval_count", prompt as u64), ("eval_count", completion as u64), ("load_duration", 0)];
        // Clients divide by these durations.
        let durations = [("total_duration", nanos), ("prompt_eval_duration", 1), ("eval_duration", nanos)];
        counts.into_iter().chain(durations).for_each(|(name, value)| line[name] = value.into());
        (line["done"], line["done_reason"]) = (true.into(), reason.into());
        with_unknown(line, reply)
    }

    pub fn whole(&self, reply: &Reply) -> String {
        exact::text(
            &reply.unless_failed().map_or_else(|failure| failure.body(self.face.dialect()), |_| self.body(reply)),
        )
    }

    fn body(&self, reply: &Reply) -> Value {
        match &self.format {
            Format::Chat => self.chat_body(reply),
            Format::Responses(response) => response.whole(reply, self.usage(reply)),
            Format::Messages(message) => message.whole(reply, self.usage(reply)),
            Format::Ollama => {
                let text = [reply.text.as_str(), &reply.refusal].concat();
                let line = self.ollama_line(&text, &reply.reasoning, &reply.whole_calls(), self.logprobs(reply, 0));
                self.ollama_end(line, reply)
            }
        }
    }

    fn chat_body(&self, reply: &Reply) -> Value {
        let calls = reply.whole_calls();
        let content = (!reply.text.is_empty() || calls.is_empty() && reply.refusal.is_empty()).then_some(&reply.text);
        let mut message = json!({"role": "assistant", "content": content});
        if !reply.reasoning.is_empty() {
            message["reasoning"] = reply.reasoning.as_str().into();
        }
        crate::append(&mut message, signatures::FIELD, signatures::wanted_back(reply));
        if !reply.refusal.is_empty() {
            message["refusal"] = reply.refusal.as_str().into();
        }
        let signed = |call: &WireCall| signatures::with_signature(call.as_openai(), &reply.signatures);
        crate::append(&mut message, "tool_calls", calls.into_iter().map(signed));
        let mut choice = json!({"index": 0, "message": null, "logprobs": null, "finish_reason": reply.finish_reason()});
        choice["message"] = message;
        if let logprobs @ [_, ..] = self.logprobs(reply, 0) {
            choice["logprobs"] = json!({"content": logprobs});
        }
        let mut completion = self.completion("chat.completion", vec![choice]);
        completion["usage"] = self.openai_usage(reply);
        with_unknown(completion, reply)
    }

    pub fn opening(&mut self) -> String {
        match &mut self.format {
            Format::Chat => self.chunk(json!({"role": "assistant", "content": ""})),
            Format::Responses(response) => response.opening(),
            Format::Messages(message) => message.opening(),
            Format::Ollama => String::new(),
        }
    }

    /// The text and reasoning that are new. Calls wait for the end: some clients drop text that follows one.
    pub fn progress(&mut self, reply: &Reply) -> String {
        let text = reply.text.get(self.written.text..).unwrap_or_default();
        let reasoning = reply.reasoning.get(self.written.reasoning..).unwrap_or_default();
        (self.written.text, self.written.reasoning) = (reply.text.len(), reply.reasoning.len());
        let logprobs = if text.is_empty() { &[] } else { self.unwritten_logprobs(reply) };
        match &mut self.format {
            _ if text.is_empty() && reasoning.is_empty() => String::new(),
            Format::Responses(response) => response.progress(reasoning, text, logprobs),
            Format::Messages(message) => message.progress(reasoning, text),
            Format::Ollama => exact::text(&self.ollama_line(text, reasoning, &[], logprobs)) + "\n",
            Format::Chat => {
                let mut events = String::new();
                if !reasoning.is_empty() {
                    events += &self.chunk(json!({"reasoning": reasoning}));
                }
                if !text.is_empty() {
                    events += &self.scored_chunk(json!({"content": text}), logprobs, None);
                }
                events
            }
        }
    }

    pub fn closing(&mut self, reply: &Reply) -> String {
        let (events, usage) = (self.progress(reply), self.usage(reply));
        if let Err(failure) = reply.unless_failed() {
            return events + &self.failure(&failure);
        }
        let logprobs = self.unwritten_logprobs(reply);
        let rest = match &mut self.format {
            Format::Chat => self.chat_closing(reply, logprobs),
            Format::Ollama => self.ollama_closing(reply, logprobs),
            Format::Responses(response) => response.closing(reply, usage),
            Format::Messages(message) => message.closing(reply, usage),
        };
        events + &rest
    }

    fn ollama_closing(&self, reply: &Reply, logprobs: &[Value]) -> String {
        let (calls, mut lines) = (reply.whole_calls(), String::new());
        if !calls.is_empty() || !reply.refusal.is_empty() {
            lines = exact::text(&self.ollama_line(&reply.refusal, "", &calls, &[])) + "\n";
        }
        lines + &exact::text(&self.ollama_end(self.ollama_line("", "", &[], logprobs), reply)) + "\n"
    }

    fn chat_closing(&self, reply: &Reply, logprobs: &[Value]) -> String {
        let mut events = String::new();
        if !reply.refusal.is_empty() {
            events += &self.chunk(json!({"refusal": reply.refusal}));
        }
        if let details @ [_, ..] = signatures::wanted_back(reply).as_slice() {
            events += &self.chunk(json!({signatures::FIELD: details}));
        }
        for (index, call) in reply.whole_calls().iter().enumerate() {
            let opened = json!({"index": index, "id": call.id, "type": "function", "function": {"name": call.name, "arguments": ""}});
            let opened = signatures::with_signature(opened, &reply.signatures);
            let arguments = json!({"index": index, "function": {"arguments": call.arguments_text()}});
            events.extend([opened, arguments].map(|piece| self.chunk(json!({"tool_calls": [piece]}))));
        }
        events += &self.scored_chunk(json!({}), logprobs, Some(reply.finish_reason()));
        if self.wants_usage {
            let mut chunk = self.completion("chat.completion.chunk", Vec::new());
            chunk["usage"] = self.openai_usage(reply);
            events += &format!("data: {chunk}\n\n");
        }
        events + "data: [DONE]\n\n"
    }

    pub fn failure(&mut self, failure: &Failure) -> String {
        let body = failure.body(self.face.dialect());
        match &mut self.format {
            Format::Chat => format!("data: {body}\n\n"),
            Format::Responses(response) => response.failure(body),
            Format::Messages(_) => named_event(&body),
            Format::Ollama => format!("{body}\n"),
        }
    }
}
