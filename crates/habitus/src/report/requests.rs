//! Requests, with how they were answered.

use super::steps::of_cycle;
use crate::clock::written;
use anyhow::{Context, Result, ensure};
use habitus_core::cycle::Path;
use habitus_method::RequestId;
use habitus_method::conversation::tool_calls;
use habitus_store::{Listing, Store};
use serde_json::{Value, json};

/// A list shows the start of each text.
const LISTED_CHARS_MAX: usize = 600;

pub fn trace(store: &Store, id: RequestId) -> Result<Vec<Value>> {
    let cycles = store.log().cycles_of(id)?;
    ensure!(
        !cycles.is_empty() || !(1..=store.retention().expired()?.event).contains(&id.0),
        "request {id} has left the log\nhint: `max_megabytes` in [retention] sets how much is kept"
    );
    ensure!(!cycles.is_empty(), "there is no request {id}\nhint: `habitus ask` shows each request's id");
    Ok(cycles.iter().map(|cycle| of_cycle(store, cycle)).collect::<Result<Vec<_>>>()?.concat())
}

fn summary(store: &Store, listing: &Listing, chars_max: usize) -> Result<Value> {
    let request =
        store.requests().request(listing.id)?.with_context(|| format!("there is no request {}", listing.id))?;
    let start = |text: &str| {
        text.char_indices().nth(chars_max).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
    };
    let (past, conversation) = (&request.past, store.texts().conversation(request.past.conversation)?);
    let (text, is_declined) = (start(&store.texts().text(past.text)?), past.path == Path::Declined);
    let verified = store
        .examples()
        .verified(past.conversation)?
        .answer
        .filter(|(_, own)| is_declined || Some(*own) != past.result);
    Ok(json!({
        "id": listing.id.to_string(), "at": written(listing.at), "input": start(conversation.turns.last().map_or("", |(_, text)| text)),
        "answer": (!is_declined).then_some(&text), "reason": is_declined.then_some(&text), "path": past.path,
        "method": past.method.map(|id| id.to_string()), "model": request.model, "model_calls": request.model_calls,
        "context": request.home.to_string(), "instructions": super::contexts::label(store, request.home)?,
        "confidence": listing.confidence, "right": listing.is_right, "can_confirm": past.result.is_some() && !past.is_stale,
        "correction": verified.map(|(_, own)| store.texts().text(own)).transpose()?.map(|own| start(&own)),
    }))
}

/// The latest first.
pub fn list(store: &Store, through: RequestId, most: u32) -> Result<Value> {
    store.requests().listings(through, most)?.iter().map(|listing| summary(store, listing, LISTED_CHARS_MAX)).collect()
}

pub fn details(store: &Store, id: RequestId) -> Result<Value> {
    let request =
        store.requests().request(id)?.with_context(|| format!("there is no request {id} whose text was kept"))?;
    let conversation = store.texts().conversation(request.past.conversation)?;
    let mut fields =
        summary(store, store.requests().listings(id, 1)?.first().context("it has been forgotten")?, usize::MAX)?;
    let calls = tool_calls(&store.texts().text(request.past.text)?).unwrap_or_default();
    fields["messages"] =
        conversation.turns.iter().map(|(role, content)| json!({"role": role, "content": content})).collect();
    fields["tools"] = habitus_protocol::items(&conversation.options()["tools"])
        .iter()
        .map(|tool| tool.get("function").unwrap_or(tool).clone())
        .collect();
    fields["calls"] =
        calls.into_iter().map(|(name, arguments)| json!({"name": name, "arguments": arguments})).collect();
    fields["steps"] = if id.0 > store.retention().expired()?.event { trace(store, id)? } else { Vec::new() }.into();
    Ok(fields)
}
