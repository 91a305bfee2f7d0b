//! Edits a request for a backend that has the Responses API, and knows nothing of what habitus answered.

use super::history::{History, is_a_reference, previous};
use super::to_chat::items_before_turn;
use crate::{Face, Failure, guidance, ids, is_our_response, items, remove, signatures, text};
use habitus_method::Guidance;
use serde_json::Value;

fn is_ours(item: &Value) -> bool {
    ids::response_of_item(text(&item["id"])).is_some() || text(&item["encrypted_content"]).starts_with(signatures::OURS)
}

pub(crate) fn holds_ours(request: &Value) -> bool {
    previous(request).is_some_and(is_our_response) || items(&request["input"]).iter().any(is_ours)
}

/// OpenAI looks up every id, and takes no reasoning but its own.
fn disown(input: &mut Vec<Value>) -> Result<(), Failure> {
    input.retain(|item| !(is_ours(item) && (item["type"] == "reasoning" || text(&item["id"]).starts_with("rs_"))));
    for item in input.iter_mut().filter(|item| is_ours(item)) {
        if is_a_reference(item) {
            return Err(Failure::invalid(format!(
                "the item {} is not stored here; send it whole in `input`",
                item["id"]
            )));
        }
        remove(item, "id");
    }
    Ok(())
}

pub(crate) fn edit(request: &mut Value, history: &History, guidance: &Guidance) -> Result<(), Failure> {
    let (known, mut input) = history.since_backend(request)?;
    let own = history.own(request);
    input.extend_from_slice(&own);
    // The backend holds the start of the history. Examples that belong there go before the last message.
    let at = history.earlier(request).ok().filter(|_| !guidance.examples.is_empty()).and_then(|earlier| {
        let all: Vec<&Value> = earlier.chain(own.iter()).collect();
        items_before_turn(request, &all, guidance.before).checked_sub(all.len() - input.len())
    });
    match known {
        Some(id) => request["previous_response_id"] = id.into(),
        None => drop(remove(request, "previous_response_id")),
    }
    request["input"] = input.into();
    guidance::add(request, Face::Responses, at.unwrap_or(usize::MAX), guidance);
    request["input"].as_array_mut().map_or(Ok(()), disown)
}
