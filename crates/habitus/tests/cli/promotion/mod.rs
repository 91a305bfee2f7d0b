//! A context's methods go from one mind to another.

mod files;
mod privacy;
mod trials;

use crate::harness::{Mind, text};
use crate::server::harness::{CHAT, Response, Server};
use serde_json::Value;

/// 37 clean checks prove this ceiling.
const LAX: &str = "[learning]\nmax_error = 0.1\nask_again = false\n";

/// The file for the context of the mind's first method.
#[track_caller]
fn exported(mind: &Mind) -> String {
    mind.run(&["context", "export", text(&mind.methods()[0]["context"])]).success()
}

#[track_caller]
fn import(mind: &Mind, file: &str) -> Value {
    mind.json(&["context", "import", mind.write("context.json", file)])
}

/// Sends the requests, and has the mind go through the replies.
fn send(mind: &Mind, server: &Server, requests: impl Iterator<Item = Value>) -> Vec<Response> {
    let responses = requests.map(|request| server.post(CHAT, &request)).collect();
    mind.json(&["dream"]);
    responses
}

fn local(responses: &[Response]) -> usize {
    responses.iter().filter(|own| own.needed_no_model()).count()
}

fn imported(mind: &Mind) -> Vec<Value> {
    mind.methods().into_iter().filter(|own| own["imported"] == true).collect()
}
