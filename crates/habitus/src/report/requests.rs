//! Requests, with how they were answered.

use super::names::ContextNames;
use super::steps::of_cycle;
use super::{schema, why};
use crate::clock::written;
use crate::services::Client;
use anyhow::{Result, ensure};
use habitus_cognition::memory::message::stands_alone;
use habitus_core::cycle::Path;
use habitus_method::conversation::{Conversation, Role, tool_calls};
use habitus_method::{ContextId, Error, RequestId};
use habitus_store::{FailedRequest, RequestFilter, Store, StoredRequest};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

/// A list shows the start of each text.
const LISTED_CHARS_MAX: usize = 600;
const FAILED: &str = "failed";
pub const PATHS: [&str; 5] = ["procedure", "compiled", "guided", "declined", FAILED];

#[derive(Default, Serialize, JsonSchema)]
pub struct Request {
    id: String,
    #[schemars(with = "schema::Time")]
    at: String,
    input: String,
    answer: Option<String>,
    /// Why it was declined, or how its call failed.
    reason: Option<String>,
    #[schemars(extend("enum" = PATHS))]
    path: &'static str,
    /// A sentence on why it went that way.
    why: String,
    method: Option<String>,
    model: Option<String>,
    /// The names that the client gave its end user.
    user: Vec<String>,
    model_calls: u32,
    context: String,
    context_name: String,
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
    /// If it is the owner's and has earlier turns: whether its last message seems to mean the same without them.
    stands_alone: Option<bool>,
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

fn start_of(text: &str, chars_max: usize) -> String {
    text.char_indices().nth(chars_max).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Reads requests for one reply.
pub struct RequestReader<'a> {
    store: &'a Store,
    names: ContextNames<'a>,
    chars_max: usize,
}

/// A request, with all that was read for it.
struct Found {
    summary: Request,
    conversation: Conversation,
    steps: Vec<Value>,
}

impl<'a> RequestReader<'a> {
    /// With whole texts.
    pub fn new(store: &'a Store) -> Result<Self> {
        Ok(Self { store, names: ContextNames::read(store)?, chars_max: usize::MAX })
    }

    /// What any request has, however it ended.
    fn outline(&self, id: RequestId, home: ContextId, conversation: &Conversation) -> Result<Request> {
        Ok(Request {
            id: id.to_string(),
            input: start_of(conversation.turns.last().map_or("", |(_, text)| text), self.chars_max),
            context: home.to_string(),
            // The context of a request that failed may have expired.
            context_name: self.names.of(home).unwrap_or_default(),
            instructions: super::contexts::label(self.store, home).unwrap_or_default(),
            ..Request::default()
        })
    }

    fn answered(&self, id: RequestId, request: StoredRequest, steps: Vec<Value>) -> Result<Found> {
        let (store, past) = (self.store, &request.past);
        let listing = store.requests().listing(id)?.ok_or_else(|| Error::refused("it has been forgotten"))?;
        let (conversation, is_declined) = (store.texts().conversation(past.conversation)?, past.path == Path::Declined);
        let text = start_of(&store.texts().text(past.text)?, self.chars_max);
        let verified = store.examples().verified_for(past.conversation, store.readers().reader_of(id)?)?.answer;
        let correction = verified.filter(|(_, own)| is_declined || Some(*own) != past.result);
        let summary = Request {
            at: written(listing.at),
            why: why::of_an_answer(past, &text, &steps),
            answer: (!is_declined).then(|| text.clone()),
            reason: is_declined.then_some(text),
            path: past.path.name(),
            method: past.method.map(|id| id.to_string()),
            model: request.model.clone(),
            user: Client::of(store, id)?.flatten().map(|client| client.user).unwrap_or_default(),
            model_calls: request.model_calls,
            confidence: listing.confidence,
            right: listing.is_right,
            can_confirm: past.result.is_some() && !past.is_stale,
            can_undo: store.verdicts().verdict_on(id)?.is_some(),
            correction: correction
                .map(|(_, own)| store.texts().text(own))
                .transpose()?
                .map(|own| start_of(&own, self.chars_max)),
            ..self.outline(id, request.home, &conversation)?
        };
        Ok(Found { summary, conversation, steps })
    }

    fn failed(&self, id: RequestId, request: FailedRequest, steps: Vec<Value>) -> Result<Found> {
        let conversation = self.store.texts().conversation(request.conversation)?;
        let client = request.caller.map(|caller| Client::read(self.store, caller)).transpose()?;
        let summary = Request {
            at: written(request.at),
            why: why::of_a_failure(&steps),
            reason: Some(start_of(&self.store.texts().text(request.why)?, self.chars_max)),
            path: FAILED,
            model: request.model,
            user: client.map(|client| client.user).unwrap_or_default(),
            model_calls: 1,
            ..self.outline(id, request.home, &conversation)?
        };
        Ok(Found { summary, conversation, steps })
    }

    fn read(&self, id: RequestId) -> Result<Found> {
        let store = self.store;
        let steps = || if id.0 > store.retention().expired()?.event { trace(store, id) } else { Ok(Vec::new()) };
        match store.requests().request(id)? {
            Some(request) => self.answered(id, request, steps()?),
            None => {
                let missing = || Error::not_found(format!("request {id} whose text was kept"));
                self.failed(id, store.request_search().failed(id)?.ok_or_else(missing)?, steps()?)
            }
        }
    }

    /// With its trace.
    pub fn summary(&self, id: RequestId) -> Result<(Request, Vec<Value>)> {
        self.read(id).map(|found| (found.summary, found.steps))
    }
}

/// The latest first.
pub fn list(store: &Store, filter: &RequestFilter, most: u32) -> Result<Vec<Request>> {
    // One of them might otherwise be erased before it is read.
    store.reading(|| {
        let reader = RequestReader { chars_max: LISTED_CHARS_MAX, ..RequestReader::new(store)? };
        store.request_search().find(filter, most as usize)?.into_iter().map(|id| Ok(reader.read(id)?.summary)).collect()
    })
}

pub fn details(store: &Store, id: RequestId) -> Result<RequestDetails> {
    let Found { summary, conversation, steps } = RequestReader::new(store)?.read(id)?;
    let (calls, options) = (summary.answer.as_deref().and_then(tool_calls).unwrap_or_default(), conversation.options());
    let tools = habitus_protocol::items(&options["tools"]).iter().map(|tool| tool.get("function").unwrap_or(tool));
    let has_history =
        conversation.has_history() && conversation.ends_with_user() && Client::of(store, id)?.flatten().is_none();
    Ok(RequestDetails {
        stands_alone: has_history.then(|| stands_alone(&summary.input)),
        summary,
        messages: conversation.turns.into_iter().map(|(role, content)| Message { role, content }).collect(),
        tools: tools.cloned().collect(),
        calls: calls.into_iter().map(|(name, arguments)| Call { name, arguments }).collect(),
        steps,
    })
}
