//! Stored responses. A backend keeps its own, and knows nothing of those that habitus wrote.

use super::grant::Grant;
use super::{App, ServedMind, access, forward, paths, relay};
use crate::backend::Remote;
use crate::services::Services;
use anyhow::ensure;
use axum::Extension;
use axum::extract::{Query, Request, State};
use axum::http::Method;
use axum::response::Response;
use habitus_method::{Error, RequestId};
use habitus_protocol::{Dialect, Face, Failure, Incoming, StoredResponse, exact, is_our_response};
use habitus_store::Store;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// A longer chain is more than a request may hold.
const CHAIN_MAX: usize = 2_000;

const HOMES_MAX: usize = 20_000;
const PAGE_ITEMS: usize = 20;

#[derive(serde::Deserialize)]
struct Page {
    order: Option<String>,
    after: Option<String>,
    limit: Option<usize>,
}

/// Stores a request's response, for the key that asked.
pub struct Keeper {
    pub mind: Arc<ServedMind>,
    pub grant: Arc<Grant>,
    pub id: RequestId,
    pub request: Arc<Incoming>,
}

impl Keeper {
    pub fn keep(self, response: Option<Value>) {
        let Some(stored) = response.map(|response| StoredResponse::new(&self.request, response)) else { return };
        let (Self { mind, grant, id, .. }, text) = (self, exact::text(&json!(stored)));
        let save = move |services: &mut Services| {
            ensure!(services.store.waiting().home_of(id)?.is_none(), Error::unusable("its reply is not yet recorded"));
            services.store.writing(|| services.store.responses().save(id, &stored.id, grant.id(), &text))
        };
        mind.tell_until_stored(save, (), |error| tracing::warn!("a response was not stored: {error:#}"));
    }
}

/// Which backend made each of the latest responses, also of those that have no copy here.
#[derive(Default)]
pub struct Homes(Mutex<[HashMap<String, Arc<Remote>>; 2]>);

impl Homes {
    pub fn note(&self, id: &str, remote: &Arc<Remote>) {
        let [newer, older] = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if newer.len() >= HOMES_MAX {
            *older = std::mem::take(newer);
        }
        newer.insert(id.to_owned(), remote.clone());
    }

    fn of(&self, id: &str) -> Option<Arc<Remote>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().find_map(|homes| homes.get(id).cloned())
    }
}

/// With the model that it was meant for.
fn find(store: &Store, id: &str, grant: &Grant) -> anyhow::Result<Option<(StoredResponse, Option<String>)>> {
    let Some((text, model)) = store.responses().find(id, grant.id())? else { return Ok(None) };
    Ok(Some((serde_json::from_value(exact::parse(text.as_bytes())?)?, model)))
}

fn out_of_reach(error: anyhow::Error) -> Failure {
    Failure::new(503, format!("the stored response cannot be read now: {error:#}"))
}

/// Gives a request the responses that it follows. If `has_to_be_read` is false, only where the backend lacks them.
pub async fn follow(
    mind: &ServedMind,
    grant: &Arc<Grant>,
    request: &mut Incoming,
    has_to_be_read: bool,
) -> Result<(), Failure> {
    if let ids @ [_, ..] = &request.referenced_responses()[..] {
        let (ids, grant) = (ids.to_vec(), grant.clone());
        let read = move |services: &mut Services| {
            let found = ids.iter().take(CHAIN_MAX).filter_map(|id| find(&services.store, id, &grant).transpose());
            found.map(|found| Ok(found?.0)).collect::<anyhow::Result<Vec<_>>>()
        };
        request.resolve(&mind.look_up(read).await.map_err(out_of_reach)?);
    }
    let Some(latest) = request.previous_response().filter(|id| has_to_be_read || is_our_response(id)) else {
        return Ok(());
    };
    let (mut next, grant, latest) = (Some(latest.to_owned()), grant.clone(), latest.to_owned());
    let read = move |services: &mut Services| {
        let mut chain = Vec::new();
        while let Some(id) = next.take().filter(|_| chain.len() < CHAIN_MAX) {
            let Some((stored, _)) = find(&services.store, &id, &grant)? else { break };
            next.clone_from(&stored.previous);
            chain.push(stored);
        }
        chain.reverse();
        Ok(chain)
    };
    let chain = match mind.look_up(read).await {
        Err(error) if is_our_response(&latest) => return Err(out_of_reach(error)),
        chain => chain.unwrap_or_default(),
    };
    request.follow(chain);
    Ok(())
}

/// `/responses/ID`, and what is below it.
pub async fn stored(
    State(app): State<Arc<App>>,
    Extension(mind): Extension<Arc<ServedMind>>,
    Extension(grant): Extension<Arc<Grant>>,
    request: Request,
) -> Response {
    let (head, body) = access::taken_apart(request).await;
    let (uri, method) = (head.uri.clone(), head.method.clone());
    let (path, _) = paths::plain(uri.path());
    let rest = path.trim_start_matches("/v1/responses/");
    let (id, part) = rest.split_once('/').unwrap_or((rest, ""));
    // These take a request, which may follow a response of ours.
    if let ("input_tokens" | "compact", Ok(mut request)) = (rest, Incoming::read(Face::Responses, body.clone())) {
        let followed = follow(&mind, &grant, &mut request, false).await;
        return match followed.and_then(|()| request.outgoing(Face::Responses, &Default::default(), &Default::default()))
        {
            Ok(body) => forward::pass(&app, head, body, None).await,
            Err(failure) => relay::failed(Dialect::OpenAi, &failure),
        };
    }
    let (own_id, deletes) = (id.to_owned(), method == Method::DELETE && part.is_empty());
    let work = move |services: &mut Services| {
        let found = find(&services.store, &own_id, &grant)?;
        if deletes && found.is_some() {
            services.store.writing(|| services.store.responses().delete(&own_id))?;
        }
        Ok(found)
    };
    let found = mind.look_up(work).await;
    if !is_our_response(id) {
        let model = found.ok().flatten().and_then(|(_, model)| model);
        let by_its_model = || Some(app.models.backends.running(Some(&model?))?.first().clone());
        return forward::pass(&app, head, body, app.response_homes.of(id).or_else(by_its_model).as_ref()).await;
    }
    let answer = found.map_err(out_of_reach).and_then(|found| {
        let (stored, _) = found.ok_or_else(|| Failure::new(404, format!("Response with id '{id}' not found.")))?;
        match (method.as_str(), part) {
            ("GET", "") => Ok(stored.object().clone()),
            ("GET", "input_items") => {
                let Query(Page { order, after, limit }) = Query::try_from_uri(&uri).map_err(Failure::invalid)?;
                Ok(stored.input_page(
                    order.is_some_and(|order| order == "asc"),
                    after.as_deref(),
                    limit.unwrap_or(PAGE_ITEMS),
                ))
            }
            ("DELETE", "") => Ok(json!({"id": id, "object": "response", "deleted": true})),
            _ => Err(Failure::invalid("this response has ended, and can only be read or deleted")),
        }
    });
    answer.map_or_else(
        |failure| relay::failed(Dialect::OpenAi, &failure),
        |body| relay::json(Default::default(), exact::text(&body)),
    )
}
