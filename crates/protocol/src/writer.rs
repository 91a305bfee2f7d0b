//! Writes a reply in the format that its client asked for, whole or as a stream.

use crate::responses::Response;
use crate::{Face, Failure, Incoming, Reply, WireCall, exact, fresh_id};
use habitus_method::conversation::estimated_tokens;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use std::time::Instant;

pub struct Writer {
    face: Face,
    id: String,
    model: String,
    created: jiff::Timestamp,
    started: Instant,
    wants_usage: bool,
    /// For where the backend counts no tokens.
    prompt_bytes: usize,
    response: Option<Response>,
    /// How many bytes of the reply's text and reasoning have been written.
    written: (usize, usize),
}

/// Open WebUI merges calls that have the same index.
fn ollama_call((index, call): (usize, &&WireCall)) -> Value {
    json!({"id": call.id, "function": {"index": index, "name": call.name, "arguments": call.parsed_arguments()}})
}

impl Writer {
    pub fn new(request: &Incoming) -> Self {
        let (created, model) = (jiff::Timestamp::now(), request.body["model"].as_str().unwrap_or("habitus").to_owned());
        Self {
            face: request.face,
            id: fresh_id("chatcmpl-"),
            response: (request.face == Face::Responses)
                .then(|| Response::new(&request.body, &model, created.as_second())),
            model,
            created,
            started: Instant::now(),
            wants_usage: request.body["stream_options"]["include_usage"] == true,
            prompt_bytes: request.conversation.as_ref().map_or(0, |conversation| conversation.bytes()),
            written: (0, 0),
        }
    }

    pub fn content_type(&self) -> &'static str {
        match self.face {
            Face::Chat | Face::Responses => "text/event-stream",
            Face::OllamaChat | Face::OllamaGenerate => "application/x-ndjson",
        }
    }

    fn usage(&self, reply: &Reply) -> (usize, usize) {
        reply.usage.unwrap_or_else(|| {
            (estimated_tokens(self.prompt_bytes), estimated_tokens(reply.output().0.to_string().len()))
        })
    }

    fn openai_usage(&self, reply: &Reply) -> Value {
        let (prompt, completion) = self.usage(reply);
        json!({"prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": prompt + completion})
    }

    fn completion(&self, object: &str, choices: Value) -> Value {
        json!({"id": self.id, "object": object, "created": self.created.as_second(), "model": self.model, "choices": choices})
    }

    fn chunk(&self, delta: Value, finish_reason: Option<&str>) -> String {
        let mut chunk = self
            .completion("chat.completion.chunk", json!([{"index": 0, "delta": delta, "finish_reason": finish_reason}]));
        if self.wants_usage {
            chunk["usage"] = Value::Null;
        }
        format!("data: {chunk}\n\n")
    }

    fn ollama_line(&self, text: &str, reasoning: &str, calls: &[&WireCall]) -> Value {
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
        line
    }

    fn ollama_end(&self, mut line: Value, reply: &Reply) -> Value {
        let ((prompt, completion), nanos) = (self.usage(reply), self.started.elapsed().as_nanos().max(1) as u64);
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

    pub fn whole(&self, reply: &Reply) -> Box<RawValue> {
        let body = reply.unless_failed().map_or_else(|failure| failure.body(self.face.dialect()), |_| self.body(reply));
        RawValue::from_string(exact::text(&body)).expect("it was written as JSON")
    }

    fn body(&self, reply: &Reply) -> Value {
        let calls = reply.whole_calls();
        if let Some(response) = &self.response {
            return with_unknown(response.whole(reply, self.usage(reply)), reply);
        }
        if self.face != Face::Chat {
            let text = [reply.text.as_str(), &reply.refusal].concat();
            return self.ollama_end(self.ollama_line(&text, &reply.reasoning, &calls), reply);
        }
        let content = (!reply.text.is_empty() || calls.is_empty() && reply.refusal.is_empty()).then_some(&reply.text);
        let mut message = json!({"role": "assistant", "content": content});
        if !reply.reasoning.is_empty() {
            message["reasoning"] = reply.reasoning.as_str().into();
        }
        if !reply.refusal.is_empty() {
            message["refusal"] = reply.refusal.as_str().into();
        }
        if !calls.is_empty() {
            message["tool_calls"] = calls.into_iter().map(WireCall::as_openai).collect();
        }
        let choice = json!({"index": 0, "message": message, "logprobs": null, "finish_reason": reply.finish_reason()});
        let mut completion = self.completion("chat.completion", json!([choice]));
        completion["usage"] = self.openai_usage(reply);
        with_unknown(completion, reply)
    }

    pub fn opening(&mut self) -> String {
        match (&mut self.response, self.face) {
            (Some(response), _) => response.opening(),
            (_, Face::Chat) => self.chunk(json!({"role": "assistant", "content": ""}), None),
            _ => String::new(),
        }
    }

    /// The text and reasoning that are new. Calls wait for the end: some clients drop text that follows one.
    pub fn progress(&mut self, reply: &Reply) -> String {
        let (text, reasoning) = (&reply.text[self.written.0..], &reply.reasoning[self.written.1..]);
        self.written = (reply.text.len(), reply.reasoning.len());
        match (&mut self.response, self.face) {
            (Some(response), _) if !text.is_empty() => response.text(text),
            (None, Face::Chat) => [("reasoning", reasoning), ("content", text)]
                .iter()
                .filter(|(_, piece)| !piece.is_empty())
                .map(|(name, piece)| self.chunk(json!({*name: piece}), None))
                .collect(),
            (None, _) if !text.is_empty() || !reasoning.is_empty() => {
                format!("{}\n", self.ollama_line(text, reasoning, &[]))
            }
            _ => String::new(),
        }
    }

    pub fn closing(&mut self, reply: &Reply) -> String {
        let (mut events, usage) = (self.progress(reply), self.usage(reply));
        if let Err(failure) = reply.unless_failed() {
            return events + &self.failure(&failure);
        }
        let calls = reply.whole_calls();
        if let Some(response) = &mut self.response {
            return events + &response.closing(reply, usage);
        }
        if self.face != Face::Chat {
            if !calls.is_empty() || !reply.refusal.is_empty() {
                events += &format!("{}\n", exact::text(&self.ollama_line(&reply.refusal, "", &calls)));
            }
            return format!("{events}{}\n", exact::text(&self.ollama_end(self.ollama_line("", "", &[]), reply)));
        }
        if !reply.refusal.is_empty() {
            events += &self.chunk(json!({"refusal": reply.refusal}), None);
        }
        for (index, call) in calls.iter().enumerate() {
            let opened = json!({"index": index, "id": call.id, "type": "function", "function": {"name": call.name, "arguments": ""}});
            let arguments = json!({"index": index, "function": {"arguments": call.arguments_text()}});
            events.extend([opened, arguments].map(|piece| self.chunk(json!({"tool_calls": [piece]}), None)));
        }
        events += &self.chunk(json!({}), Some(reply.finish_reason()));
        if self.wants_usage {
            let mut chunk = self.completion("chat.completion.chunk", json!([]));
            chunk["usage"] = self.openai_usage(reply);
            events += &format!("data: {chunk}\n\n");
        }
        events + "data: [DONE]\n\n"
    }

    pub fn failure(&mut self, failure: &Failure) -> String {
        let body = failure.body(self.face.dialect());
        match (&mut self.response, self.face) {
            (Some(response), _) => response.failure(body),
            (_, Face::Chat) => format!("data: {body}\n\n"),
            _ => format!("{body}\n"),
        }
    }
}

fn with_unknown(mut body: Value, reply: &Reply) -> Value {
    for (name, value) in &reply.unknown {
        if body.get(name).is_none() {
            body[name] = value.clone();
        }
    }
    body
}
