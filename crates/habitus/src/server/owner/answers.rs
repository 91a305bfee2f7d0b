//! The overview, requests, and the disagreements over them.

use super::endpoint::ApiCall;
use super::query::{Offset, PageSize};
use crate::report::disagreements::{self, Disagreement};
use crate::report::overview::{self, Overview};
use crate::report::requests::{self, PATHS, Request, RequestDetails};
use crate::services::Services;
use anyhow::{Result, ensure};
use habitus_method::conversation::Conversation;
use habitus_method::{ContextId, Error, RequestId};
use habitus_store::RequestFilter;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const SEARCH_BYTES_MAX: usize = 500;

pub fn overview(services: &mut Services, _: ApiCall) -> Result<Overview> {
    overview::overview(services)
}

#[derive(Deserialize, JsonSchema)]
pub struct RequestQuery {
    #[serde(default)]
    limit: PageSize,
    /// The latest id to include.
    through: Option<i64>,
    /// Words that the last message or the answer must all have, in any letter case. At most 500 bytes.
    search: Option<String>,
    /// A time, such as 2026-03-05T18:30Z. A day alone stands for its start.
    since: Option<String>,
    /// The same. A day alone stands for its end.
    until: Option<String>,
    context: Option<i64>,
    /// Any of procedure, compiled, guided, declined and failed, with commas between them.
    path: Option<String>,
    /// A name that the client gave its end user.
    user: Option<String>,
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

pub fn requests(services: &mut Services, ApiCall { query, .. }: ApiCall<RequestQuery>) -> Result<Vec<Request>> {
    let words = given(&query.search).unwrap_or_default().to_owned();
    ensure!(words.len() <= SEARCH_BYTES_MAX, Error::refused(format!("a search has at most {SEARCH_BYTES_MAX} bytes")));
    let paths = Vec::from_iter(
        given(&query.path).into_iter().flat_map(|all| all.split(',')).map(|own| own.trim().to_lowercase()),
    );
    ensure!(
        paths.iter().all(|own| PATHS.contains(&own.as_str())),
        Error::refused(format!("`path` takes {}", PATHS.join(", ")))
    );
    let span = |typed: &Option<String>| given(typed).map(|typed| services.clock.read_span(typed)).transpose();
    let filter = RequestFilter {
        through: query.through.map(RequestId),
        words,
        since: span(&query.since)?.map(|span| *span.start()),
        until: span(&query.until)?.map(|span| *span.end()),
        context: query.context.map(ContextId),
        paths,
        user: given(&query.user).map(str::to_owned),
    };
    requests::list(&services.store, &filter, query.limit.checked()?)
}

pub fn request(services: &mut Services, call: ApiCall) -> Result<RequestDetails> {
    requests::details(&services.store, RequestId(call.id))
}

#[derive(Deserialize, JsonSchema)]
pub struct DisagreementQuery {
    #[serde(default)]
    limit: PageSize,
    #[serde(default)]
    offset: Offset,
    context: Option<i64>,
}

pub fn disagreements(
    services: &mut Services,
    ApiCall { query, .. }: ApiCall<DisagreementQuery>,
) -> Result<Vec<Disagreement>> {
    disagreements::list(services, query.context.map(ContextId), query.offset.0, query.limit.checked()?)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LoneMessage {
    text: String,
    /// Its instructions.
    system: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Correction {
    answer: Option<String>,
    /// Whether the message seems to mean the same after any turns.
    stands_alone: bool,
}

pub fn correction(
    services: &mut Services,
    _: ApiCall,
    LoneMessage { text, system }: LoneMessage,
) -> Result<Correction> {
    let answer = services.standalone().correction_of(&Conversation::single(given(&system), text.trim()))?;
    Ok(Correction { answer, stands_alone: habitus_cognition::memory::message::stands_alone(text.trim()) })
}
