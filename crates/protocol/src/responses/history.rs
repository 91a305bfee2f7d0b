//! The items that a request stands on: its own, and those of the stored responses that it continues or refers to.

use super::StoredResponse;
use crate::{Failure, ids, is_our_response, items, text};
use serde_json::{Value, json};
use std::borrow::Cow;

pub(crate) const UNKNOWN_HISTORY: &str = "continues a response whose history is not stored here";

pub(crate) fn not_found(id: &str) -> Failure {
    let id: String = id.chars().take(100).collect();
    Failure::invalid(format!(
        "the response {id:?}, or one before it, is not stored here; send the earlier items in `input`"
    ))
    .coded("previous_response_not_found")
}

pub(crate) fn previous(request: &Value) -> Option<&str> {
    request["previous_response_id"].as_str().filter(|id| !id.is_empty())
}

/// A reference may leave out its type.
pub(super) fn is_a_reference(item: &Value) -> bool {
    item["type"] == "item_reference" || item["type"].is_null() && item["role"].is_null() && item["id"].is_string()
}

pub(crate) fn referenced(request: &Value) -> Vec<String> {
    let references = items(&request["input"]).iter().filter(|item| is_a_reference(item));
    let mut responses: Vec<String> = references.filter_map(|item| ids::response_of_item(text(&item["id"]))).collect();
    responses.sort();
    responses.dedup();
    responses
}

#[derive(Default)]
pub(crate) struct History {
    /// Oldest first. Each continues the one before it, and the request continues the last.
    chain: Vec<StoredResponse>,
    /// The request's input, with items in the place of references.
    resolved: Option<Vec<Value>>,
}

impl History {
    /// Keeps what links up with the request.
    pub fn follow(&mut self, request: &Value, mut chain: Vec<StoredResponse>) {
        let (mut wanted, mut start) = (previous(request), chain.len());
        while start > 0 && wanted == Some(&chain[start - 1].id) {
            start -= 1;
            wanted = chain[start].previous.as_deref();
        }
        self.chain = chain.split_off(start);
    }

    pub fn resolve(&mut self, request: &Value, responses: &[StoredResponse]) {
        let mut input = self.own(request).into_owned();
        for item in input.iter_mut().filter(|item| is_a_reference(item)) {
            let owner = ids::response_of_item(text(&item["id"]));
            let response = responses.iter().find(|response| Some(&response.id) == owner.as_ref());
            if let Some(found) = response.and_then(|response| response.output().find(|own| own["id"] == item["id"])) {
                *item = found.clone();
            }
        }
        self.resolved = Some(input);
    }

    /// The request's own input, as a list.
    pub(super) fn own<'a>(&'a self, request: &'a Value) -> Cow<'a, [Value]> {
        match (&self.resolved, &request["input"]) {
            (Some(resolved), _) => resolved.into(),
            (None, Value::String(said)) => vec![json!({"role": "user", "content": said})].into(),
            (None, input) => items(input).into(),
        }
    }

    /// All items before the request's own.
    pub(super) fn earlier(&self, request: &Value) -> Result<impl Iterator<Item = &Value>, &'static str> {
        let reaches_start = self.chain.first().map_or(previous(request).is_none(), |first| first.previous.is_none());
        if !reaches_start || self.chain.iter().any(|response| response.has_unseen_input) {
            return Err(UNKNOWN_HISTORY);
        }
        Ok(self.chain.iter().flat_map(StoredResponse::items))
    }

    /// The last response that the backend knows, if any, and the items between it and the request's own.
    pub(super) fn since_backend(&self, request: &Value) -> Result<(Option<String>, Vec<Value>), Failure> {
        let start = self.chain.iter().rposition(|response| !is_our_response(&response.id)).map_or(0, |at| at + 1);
        let ours = &self.chain[start..];
        match ours.first().map_or(previous(request), |first| first.previous.as_deref()) {
            Some(id) if is_our_response(id) => Err(not_found(id)),
            id => Ok((id.map(str::to_owned), ours.iter().flat_map(StoredResponse::items).cloned().collect())),
        }
    }
}
