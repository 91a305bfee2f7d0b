//! Gathers a Messages reply.

use crate::reply::CALLS_MAX;
use crate::{Reply, WireCall, items, signatures, text};
use serde_json::Value;

fn call(block: &Value) -> WireCall {
    WireCall::with_id(&block["id"], &block["name"], &block["input"])
}

fn absorb_usage(reply: &mut Reply, usage: &Value) {
    let count = |name: &str| usage[name].as_u64().map(|count| count as usize);
    let Some(written) = count("output_tokens") else { return };
    reply.cached_tokens = count("cache_read_input_tokens").unwrap_or(reply.cached_tokens);
    // `input_tokens` leaves out what the cache held. A stream's last count may repeat only some of the parts.
    let parts = ["input_tokens", "cache_creation_input_tokens"].into_iter().filter_map(count);
    let read = parts.fold(reply.cached_tokens, usize::saturating_add);
    reply.usage = Some((read.max(reply.usage.map_or(0, |(read, _)| read)), written));
}

fn open_block(reply: &mut Reply, block: &Value, index: Option<u64>) {
    reply.text += text(&block["text"]);
    reply.reasoning += text(&block["thinking"]);
    reply.signatures.extend(signatures::of_block(block));
    if block["type"] == "tool_use" && reply.calls.len() < CALLS_MAX {
        let mut call = WireCall { index, ..call(block) };
        // An empty input stands for the one that is to come.
        if call.arguments == "{}" {
            call.arguments.clear();
        }
        reply.calls.push(call);
    }
}

fn extend_block(reply: &mut Reply, delta: &Value, index: Option<u64>) {
    if let Some(piece) = delta["text"].as_str() {
        reply.text += piece;
    } else if let Some(piece) = delta["partial_json"].as_str() {
        if let Some(call) = reply.calls.iter_mut().rfind(|call| call.index == index) {
            call.arguments += piece;
        }
    } else {
        reply.reasoning += text(&delta["thinking"]);
        if let Some(signed) = reply.signatures.last_mut() {
            signatures::extend(signed, delta);
        }
    }
}

fn absorb_end(reply: &mut Reply, end: &Value, usage: &Value) {
    absorb_usage(reply, usage);
    if let Some(reason) = end["stop_reason"].as_str() {
        reply.end(reason);
        reply.stop_sequence = end["stop_sequence"].as_str().map(str::to_owned);
    }
}

/// Adds one event of a stream, or a whole message.
pub(crate) fn absorb(reply: &mut Reply, piece: &Value) {
    match text(&piece["type"]) {
        "content_block_delta" => extend_block(reply, &piece["delta"], piece["index"].as_u64()),
        "content_block_start" => open_block(reply, &piece["content_block"], piece["index"].as_u64()),
        "content_block_stop" | "message_stop" | "ping" => {}
        "message_start" => {
            reply.absorb_names(&piece["message"]);
            absorb_usage(reply, &piece["message"]["usage"]);
        }
        "message_delta" => absorb_end(reply, &piece["delta"], &piece["usage"]),
        "error" => reply.fail(&piece["error"]),
        _ => {
            reply.absorb_names(piece);
            reply.absorb_message(piece, false);
            let blocks = items(&piece["content"]);
            reply.signatures.extend(blocks.iter().filter_map(signatures::of_block));
            reply.calls.extend(blocks.iter().filter(|block| block["type"] == "tool_use").map(call).take(CALLS_MAX));
            absorb_end(reply, piece, &piece["usage"]);
            // A call that the limit fell in is closed as though it were whole.
            if let (Some("length"), Some(last), Some(call)) =
                (reply.finish.as_deref(), blocks.last(), reply.calls.last_mut())
                && last["type"] == "tool_use"
            {
                call.arguments.clear();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_stream_comes_to_the_whole_message() {
        let usage = json!({"input_tokens": 5, "cache_read_input_tokens": 20, "output_tokens": 1});
        let piece = |json: &str| json!({"type": "content_block_delta", "index": 0, "delta": {"partial_json": json}});
        let block = json!({"type": "tool_use", "id": "a", "name": "dim", "input": {}});
        let mut reply = Reply::default();
        for event in [
            json!({"type": "message_start", "message": {"usage": usage}}),
            json!({"type": "content_block_start", "index": 0, "content_block": block}),
            piece("{\"to\":"),
            piece("5}"),
            json!({"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 7}}),
        ] {
            assert!(reply.flaw().is_some());
            absorb(&mut reply, &event);
        }
        assert_eq!(reply.output().0.to_string(), r#"{"name":"dim","arguments":{"to":5}}"#);
        assert_eq!((reply.flaw(), reply.usage), (None, Some((25, 7))));
    }
}
