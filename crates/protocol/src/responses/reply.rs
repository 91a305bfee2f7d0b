//! Gathers a Responses reply.

use super::to_chat::reasoning;
use crate::reply::{CALLS_MAX, counts};
use crate::{Reply, WireCall, items, text};
use serde_json::Value;

/// Commentary is what a model says on its way to the answer.
fn is_commentary(item: &Value) -> bool {
    item["phase"] == "commentary"
}

fn absorb_call(reply: &mut Reply, item: &Value) {
    if reply.calls.len() < CALLS_MAX {
        reply.calls.push(WireCall::with_id(&item["call_id"], &item["name"], &item["arguments"]));
    }
}

/// The final output holds all that a stream's events did, and takes its place.
fn absorb_output(reply: &mut Reply, output: &[Value]) {
    (reply.text, reply.reasoning, reply.refusal) = Default::default();
    (reply.calls, reply.logprobs, reply.log_probability) = Default::default();
    for item in output {
        match text(&item["type"]) {
            "message" if !is_commentary(item) => {
                reply.absorb_message(item, false);
                items(&item["content"]).iter().for_each(|part| reply.absorb_logprobs(&part["logprobs"]));
            }
            "function_call" => absorb_call(reply, item),
            "reasoning" => reply.reasoning.extend(reasoning(item)),
            _ => {}
        }
    }
}

fn absorb_response(reply: &mut Reply, response: &Value) {
    reply.absorb_names(response);
    let (status, output) = (response["status"].as_str(), items(&response["output"]));
    if matches!(status, Some("in_progress" | "queued")) {
        return;
    }
    // Some servers leave it empty at the end of a stream.
    if !output.is_empty() {
        absorb_output(reply, output);
    } else if response["output"].is_null() {
        reply.text += text(&response["output_text"]);
    }
    let usage = &response["usage"];
    reply.usage = counts(&usage["input_tokens"], &usage["output_tokens"]).or(reply.usage);
    reply.cached_tokens = usage["input_tokens_details"]["cached_tokens"].as_u64().unwrap_or(0) as usize;
    let is_cut = |item: &Value| ["incomplete", "in_progress"].contains(&text(&item["status"]));
    match status {
        Some("failed") => reply.fail(&response["error"]),
        Some("incomplete") => reply.end(response["incomplete_details"]["reason"].as_str().unwrap_or("length")),
        _ if output.iter().any(is_cut) => reply.end("length"),
        Some(status) => reply.end(status),
        None => {}
    }
    // One whose output was only in its events would leave a hole in a stored history.
    let lacks_output = output.is_empty() && !(reply.text.is_empty() && reply.calls.is_empty());
    if status.is_some() && !lacks_output {
        reply.response = Some(response.clone());
    }
}

fn absorb_item(reply: &mut Reply, item: &Value) {
    if item["type"] == "function_call" {
        absorb_call(reply, item);
    } else if is_commentary(item) {
        let said: String = items(&item["content"]).iter().map(|part| text(&part["text"])).collect();
        reply.text.truncate(reply.text.strip_suffix(&said).map_or(reply.text.len(), str::len));
    }
}

/// Adds a whole response, or an event of a stream.
pub(crate) fn absorb(reply: &mut Reply, piece: &Value) {
    match text(&piece["type"]) {
        "response.output_text.delta" => {
            reply.text += text(&piece["delta"]);
            reply.absorb_logprobs(&piece["logprobs"]);
        }
        "response.reasoning_text.delta" | "response.reasoning_summary_text.delta" => {
            reply.reasoning += text(&piece["delta"])
        }
        "response.refusal.delta" => reply.refusal += text(&piece["delta"]),
        "response.output_item.done" => absorb_item(reply, &piece["item"]),
        "error" => reply.fail(piece.get("error").unwrap_or(piece)),
        kind => match piece.get("response") {
            Some(response) => absorb_response(reply, response),
            None if kind.starts_with("response.") => {}
            None => absorb_response(reply, piece),
        },
    }
}
