//! Which of a chat request's tool results belongs to which call.

use crate::reply::CALLS_MAX;
use crate::{items, text};
use serde_json::Value;

/// A round is a message with the tools' results that follow it.
fn is_same_round(_: &Value, next: &Value) -> bool {
    next["role"] == "tool"
}

/// The place of each result's call: by its id, or else by its tool's name, or else by their order.
pub(crate) fn calls_of(results: &[Value], calls: &[Value]) -> Vec<Option<usize>> {
    let rules: [fn(&Value, &Value) -> bool; 3] = [
        |result, call| !text(&call["id"]).is_empty() && result["tool_call_id"] == call["id"],
        |result, call| {
            let name = result["tool_name"].as_str().or(result["name"].as_str());
            name.is_some_and(|name| call["function"]["name"] == name)
        },
        |_, _| true,
    ];
    let (mut places, mut open) = (vec![None; results.len()], Vec::from_iter(0..calls.len().min(CALLS_MAX)));
    for fits in rules {
        for (result, place) in results.iter().zip(&mut places).filter(|(_, place)| place.is_none()) {
            *place = open.iter().position(|at| fits(result, &calls[*at])).map(|at| open.remove(at));
        }
    }
    places
}

/// Gives each tool's result that lacks one the id of its call.
pub(crate) fn link_results(messages: &mut [Value]) {
    for (message, results) in messages.chunk_by_mut(is_same_round).filter_map(<[Value]>::split_first_mut) {
        let calls = items(&message["tool_calls"]);
        for (place, result) in calls_of(results, calls).into_iter().zip(results) {
            if let Some(at) = place.filter(|_| text(&result["tool_call_id"]).is_empty()) {
                result["tool_call_id"] = calls[at]["id"].clone();
            }
        }
    }
}

/// The messages with results in the order of their calls, since a conversation keeps no ids. `None` if a gap would
/// make that misleading.
pub(crate) fn in_order(messages: &[Value]) -> Option<Vec<&Value>> {
    let mut ordered = Vec::with_capacity(messages.len());
    for (message, results) in messages.chunk_by(is_same_round).filter_map(<[Value]>::split_first) {
        ordered.push(message);
        if results.is_empty() {
            continue;
        }
        let mut placed: Vec<_> = calls_of(results, items(&message["tool_calls"])).into_iter().zip(results).collect();
        placed.sort_by_key(|(place, _)| place.unwrap_or(usize::MAX));
        if placed.iter().enumerate().any(|(at, (place, _))| place.is_some_and(|place| place != at)) {
            return None;
        }
        ordered.extend(placed.into_iter().map(|(_, result)| result));
    }
    Some(ordered)
}
