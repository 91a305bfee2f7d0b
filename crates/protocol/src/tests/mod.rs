//! Tests that take a request or a reply through several formats.

mod anthropic;
mod properties;
mod requests;
mod responses;
pub mod samples;
mod tool_rounds;

use crate::{Changes, Face, Incoming, Reply, Writer, exact};
use habitus_method::Guidance;
use serde_json::{Value, json};

const FACES: [Face; 5] = [Face::Chat, Face::Responses, Face::Messages, Face::OllamaChat, Face::OllamaGenerate];

fn incoming(face: Face, body: &Value) -> Incoming {
    Incoming::read(face, exact::text(body).into()).unwrap()
}

fn guided(request: &Incoming, to: Face, guidance: &Guidance) -> Value {
    exact::parse(&request.outgoing(to, guidance, &Changes::default()).unwrap()).unwrap()
}

fn sent(face: Face, body: &Value, to: Face) -> Value {
    guided(&incoming(face, body), to, &Guidance::default())
}

fn guidance(before: usize) -> Guidance {
    Guidance { examples: vec![("Q".to_owned(), "A".to_owned())], before, notes: Some("Note. ".to_owned()) }
}

fn user(content: impl Into<Value>) -> Value {
    json!({"role": "user", "content": content.into()})
}

fn assistant(content: impl Into<Value>) -> Value {
    json!({"role": "assistant", "content": content.into()})
}

/// A short request that every face takes.
fn greeting(face: Face) -> Value {
    match face {
        Face::Responses => json!({"model": "m", "input": "Hi", "include": [crate::responses::LOGPROBS]}),
        Face::OllamaGenerate => json!({"model": "m", "prompt": "Hi", "logprobs": true}),
        Face::Messages => json!({"model": "m", "messages": [user("Hi")]}),
        _ => {
            json!({"model": "m", "messages": [user("Hi")], "logprobs": true, "stream_options": {"include_usage": true}})
        }
    }
}

fn pieces(stream: &str) -> Vec<Value> {
    let lines = stream.lines().map(|line| line.strip_prefix("data: ").unwrap_or(line));
    lines.filter(|line| line.starts_with('{')).map(|line| exact::parse(line.as_bytes()).unwrap()).collect()
}

fn gathered(face: Face, pieces: &[Value]) -> Reply {
    let mut reply = Reply::default();
    pieces.iter().for_each(|piece| reply.absorb(face, piece));
    reply
}

fn written(face: Face, reply: &Reply) -> Value {
    exact::parse(Writer::new(&incoming(face, &greeting(face))).whole(reply).as_bytes()).unwrap()
}
