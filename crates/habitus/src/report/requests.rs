//! Requests, with how they were answered.

use super::schema;
use super::steps::of_cycle;
use crate::clock::written;
use crate::services::Client;
use anyhow::{Result, ensure};
use habitus_core::cycle::Path;
use habitus_method::conversation::{Role, tool_calls};
use habitus_method::{Error, RequestId};
use habitus_store::{Listing, Store};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

/// A list shows the start of each text.
const LISTED_CHARS_MAX: usize = 600;

#[derive(Serialize, JsonSchema)]
pub struct Request {
    id: String,
    #[schemars(with = "schema::Time")]
    at: String,
    input: String,
    answer: Option<String>,
    /// Why it was declined.
    reason: Option<String>,
    #[schemars(with = "schema::Path")]
    path: Path,
    method: Option<String>,
    model: Option<String>,
    /// The names that the client gave its end user.
    user: Vec<String>,
    model_calls: u32,
    context: String,
    instructions: String,
    /// The forecast chance that the answer is right.
    confidence: Option<f64>,
    /// The latest verdict.
    right: Option<bool>,
    can_confirm: bool,
    /// It has a verdict that can be taken back.
    can_undo: bool,
    /// The verified answer, if it is another.
    correction: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct RequestDetails {
    #[serde(flatten)]
    summary: Request,
    messages: Vec<Message>,
    /// The functions that the client offered.
    #[schemars(with = "Vec<schema::Object>")]
    tools: Vec<Value>,
    calls: Vec<Call>,
    #[schemars(with = "Vec<schema::Step>")]
    steps: Vec<Value>,
}

#[derive(Serialize, JsonSchema)]
pub struct Message {
    #[schemars(with = "String")]
    role: Role,
    content: String,
}

#[derive(Serialize, JsonSchema)]
struct Call {
    name: String,
    arguments: Value,
}

pub fn trace(store: &Store, id: RequestId) -> Result<Vec<Value>> {
    let cycles = store.log().cycles_of(id)?;
    ensure!(
        !cycles.is_empty() || !(1..=store.retention().expired()?.event).contains(&id.0),
        Error::refused(format!("request {id} has left the log"))
            .hint("`max_megabytes` in [retention] sets how much is kept")
    );
    ensure!(
        !cycles.is_empty(),
        Error::not_found(format!("request {id}")).hint("`habitus ask` shows each request's id")
    );
    Ok(cycles.iter().map(|cycle| of_cycle(store, cycle)).collect::<Result<Vec<_>>>()?.concat())
}

fn summary(store: &Store, listing: &Listing, chars_max: usize) -> Result<Request> {
    let request =
        store.requests().request(listing.id)?.ok_or_else(|| Error::not_found(format!("request {}", listing.id)))?;
    let start = |text: &str| {
        text.char_indices().nth(chars_max).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
    };
    let (past, conversation) = (&request.past, store.texts().conversation(request.past.conversation)?);
    let (text, is_declined) = (start(&store.texts().text(past.text)?), past.path == Path::Declined);
    let verified = store
        .examples()
        .verified_for(past.conversation, store.readers().reader_of(listing.id)?)?
        .answer
        .filter(|(_, own)| is_declined || Some(*own) != past.result);
    Ok(Request {
        id: listing.id.to_string(),
        at: written(listing.at),
        input: start(conversation.turns.last().map_or("", |(_, text)| text)),
        answer: (!is_declined).then(|| text.clone()),
        reason: is_declined.then_some(text),
        path: past.path,
        method: past.method.map(|id| id.to_string()),
        model: request.model,
        user: Client::of(store, listing.id)?.flatten().map(|client| client.user).unwrap_or_default(),
        model_calls: request.model_calls,
        context: request.home.to_string(),
        instructions: super::contexts::label(store, request.home)?,
        confidence: listing.confidence,
        right: listing.is_right,
        can_confirm: past.result.is_some() && !past.is_stale,
        can_undo: store.verdicts().verdict_on(listing.id)?.is_some(),
        correction: verified.map(|(_, own)| store.texts().text(own)).transpose()?.map(|own| start(&own)),
    })
}

/// The latest first.
pub fn list(store: &Store, through: RequestId, most: u32) -> Result<Vec<Request>> {
    store.requests().listings(through, most)?.iter().map(|listing| summary(store, listing, LISTED_CHARS_MAX)).collect()
}

pub fn details(store: &Store, id: RequestId) -> Result<RequestDetails> {
    let request =
        store.requests().request(id)?.ok_or_else(|| Error::not_found(format!("request {id} whose text was kept")))?;
    let conversation = store.texts().conversation(request.past.conversation)?;
    let listing = store.requests().listings(id, 1)?.pop().ok_or_else(|| Error::refused("it has been forgotten"))?;
    let calls = tool_calls(&store.texts().text(request.past.text)?).unwrap_or_default();
    let options = conversation.options();
    let tools = habitus_protocol::items(&options["tools"]).iter().map(|tool| tool.get("function").unwrap_or(tool));
    Ok(RequestDetails {
        summary: summary(store, &listing, usize::MAX)?,
        messages: conversation.turns.iter().cloned().map(|(role, content)| Message { role, content }).collect(),
        tools: tools.cloned().collect(),
        calls: calls.into_iter().map(|(name, arguments)| Call { name, arguments }).collect(),
        steps: if id.0 > store.retention().expired()?.event { trace(store, id)? } else { Vec::new() },
    })
}
