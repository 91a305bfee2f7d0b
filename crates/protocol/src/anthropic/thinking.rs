//! Keeps a Messages request within Anthropic's rules for thinking, where habitus wrote some of its turns.

use crate::signatures::{self, OURS};
use crate::{ids, items, remove, text};
use serde_json::Value;

fn is_thinking(block: &Value) -> bool {
    matches!(text(&block["type"]), "thinking" | "redacted_thinking")
}

fn is_our_thinking(block: &Value) -> bool {
    is_thinking(block) && ["signature", "data"].iter().any(|name| text(&block[name]).starts_with(OURS))
}

/// Whether an edit in `context_management` is about thinking.
pub(super) fn clears_thinking(edit: &Value) -> bool {
    text(&edit["type"]).starts_with("clear_thinking")
}

/// Where the assistant's present turn starts. A turn goes on through its tool rounds.
fn turn_start(messages: &[Value]) -> usize {
    let is_a_question = |message: &Value| {
        message["role"] == "user" && !items(&message["content"]).iter().any(|block| block["type"] == "tool_result")
    };
    messages.iter().rposition(is_a_question).map_or(0, |at| at + 1)
}

/// With a budget for thinking, a turn under way must have started with a signed block. Adaptive thinking needs none.
pub(super) fn turn_lacks_thinking(messages: &[Value]) -> bool {
    let first = messages[turn_start(messages)..].iter().find(|message| message["role"] == "assistant");
    first.is_some_and(|message| !is_thinking(&message["content"][0]))
}

fn is_refused(request: &Value) -> bool {
    request["thinking"]["type"] == "enabled" && turn_lacks_thinking(items(&request["messages"]))
}

/// Whether [`mend`] has work to do that is of habitus's making.
pub(crate) fn holds_ours(request: &Value) -> bool {
    let messages = items(&request["messages"]);
    let blocks = |from: usize| messages[from..].iter().flat_map(|message| items(&message["content"]));
    let is_our_call = |block: &Value| block["type"] == "tool_use" && ids::is_our_call(text(&block["id"]));
    blocks(0).any(is_our_thinking) || is_refused(request) && blocks(turn_start(messages)).any(is_our_call)
}

/// A turn under way may hold no thinking once that is off.
pub(super) fn drop_from_turn(messages: &mut [Value]) {
    let start = turn_start(messages);
    for blocks in messages[start..].iter_mut().filter_map(|message| message.get_mut("content")?.as_array_mut()) {
        blocks.retain(|block| !is_thinking(block));
    }
}

/// Takes out the blocks that Anthropic did not sign, and turns thinking off if the turn then lacks it.
pub(crate) fn mend(request: &mut Value) {
    let has_budget = request["thinking"]["type"] == "enabled";
    let Some(messages) = request["messages"].as_array_mut() else { return };
    messages.retain_mut(|message| {
        let Some(blocks) = message.get_mut("content").and_then(Value::as_array_mut) else { return true };
        let ours: Vec<Value> = blocks.extract_if(.., |block| is_our_thinking(block)).collect();
        let details = ours.iter().flat_map(|block| signatures::unpacked(text(&block["data"])));
        blocks.splice(0..0, details.filter_map(|detail| signatures::as_block(&detail)));
        ours.is_empty() || !blocks.is_empty()
    });
    if has_budget && turn_lacks_thinking(messages) {
        drop_from_turn(messages);
        remove(request, "thinking");
        if let Some(Value::Array(edits)) = request.pointer_mut("/context_management/edits") {
            edits.retain(|edit| !clears_thinking(edit));
        }
    }
}
