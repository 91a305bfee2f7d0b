//! Takes a client's request through the mind, and on to the model if it must.

use super::relay::{self, RelayedCall, failed};
use super::{App, ServedMind, forward};
use crate::backend::{Completion, RUNTIME, Sent};
use crate::services::{Asking, Delivered, Next, Services, rewrite_request};
use anyhow::Result;
use axum::response::Response;
use habitus_cognition::expansion::{Report, Thinking};
use habitus_core::cycle::{HUNG_UP, Path, Prompt, Purpose};
use habitus_method::conversation::Conversation;
use habitus_method::{Guidance, Output, RequestId};
use habitus_protocol::{Face, Failure, Incoming, Outgoing, Reply, chat};
use std::sync::Arc;
use std::time::Instant;

/// A request that the mind waits to hear the end of. If this is dropped, the client has hung up.
pub struct OpenRequest(Option<(Arc<ServedMind>, RequestId)>);

impl OpenRequest {
    /// Returns once the reply is stored, so that feedback on it can follow at once.
    pub async fn close(mut self, reply: Result<Completion, String>) {
        if let Some(task) = self.record(reply) {
            let _ = task.await;
        }
    }

    fn record(&mut self, reply: Result<Completion, String>) -> Option<tokio::task::JoinHandle<()>> {
        let ((mind, id), has_failed) = (self.0.take()?, reply.is_err());
        Some(RUNTIME.spawn(async move {
            if let (Err(error), false) = (
                mind.step(move |services| services.exchange().replied(id, Purpose::Answer, reply), drop).await,
                has_failed,
            ) {
                tracing::warn!("the reply to request {id} was not recorded: {error:#}");
            }
        }))
    }
}

impl Drop for OpenRequest {
    fn drop(&mut self) {
        self.record(Err(HUNG_UP.to_owned()));
    }
}

/// What a client wants of the mind, beside its request.
#[derive(Clone, Copy, Default)]
pub struct Preferences {
    /// Whether to think further. `None` leaves it to the configuration.
    pub thinking: Option<Thinking>,
    /// It comes from the page, and is treated as `ask` treats one.
    pub is_the_owners: bool,
}

enum Plan {
    Answered(Delivered),
    AskTheModel { id: Option<RequestId>, guidance: Guidance, open: OpenRequest },
}

impl Plan {
    fn pass(id: Option<RequestId>) -> Self {
        Self::AskTheModel { id, guidance: Guidance::default(), open: OpenRequest(None) }
    }
}

/// One cycle. `Open` is made beside it, so that it exists even if the client leaves meanwhile.
async fn step(
    mind: &Arc<ServedMind>,
    mut before: OpenRequest,
    cycle: impl FnOnce(&mut Services) -> Result<Next> + Send + 'static,
) -> Result<(Next, OpenRequest)> {
    let owner = mind.clone();
    let open = move |next: Next| {
        before.0 = match next {
            Next::Embed { request, .. } | Next::Call { request, .. } | Next::Expand(request, _) => {
                Some((owner, request))
            }
            Next::Done(_) | Next::Pass(_) => None,
        };
        (next, before)
    };
    mind.step(cycle, open).await
}

/// If this call fails the request still gets its own, and with it the backend's own error.
async fn rewritten(app: &App, prompt: &Conversation, model: &str) -> Completion {
    let (started, mut body) = (Instant::now(), rewrite_request(prompt));
    body["model"] = model.into();
    let reply = async {
        let _place = app.join_queue()?;
        let mut upstream = app.models.call(Outgoing { face: Face::Chat, body, purpose: Some("rewrite") }).await?;
        while !upstream.has_ended() {
            upstream.advance().await?;
        }
        Ok::<_, Failure>(upstream.reply)
    };
    Completion::new(
        &reply.await.unwrap_or_default(),
        model,
        &Sent { bytes: prompt.bytes(), offers_tools: false, started },
    )
}

async fn plan(app: &Arc<App>, mind: &Arc<ServedMind>, request: &Incoming, preferences: Preferences) -> Result<Plan> {
    let (conversation, fields) = match (&request.conversation, &request.chat) {
        (Ok(conversation), Some(fields)) => (conversation.clone(), fields),
        (reason, _) => {
            let reason = reason.as_ref().err().copied().unwrap_or_default();
            return Ok(Plan::pass(mind.step(move |services| services.exchange().pass(reason), Some).await?));
        }
    };
    let model = app.models.name(request.model());
    let asking =
        Asking { max_tokens: chat::max_tokens(fields), stops: chat::stops(fields), ..Asking::new(conversation, model) };
    let Preferences { thinking, is_the_owners } = preferences;
    let begin = move |services: &mut Services| {
        let (memory, expansion) = (&services.config.memory, &services.config.expansion);
        let (is_heard, may_think) = match is_the_owners {
            true => (memory.pick_up_in_ask, expansion.in_ask),
            false => (memory.pick_up_over_http, expansion.over_http),
        };
        let thinking = thinking.unwrap_or(Thinking::of(None, may_think));
        services.exchange().begin(&Asking { is_heard, thinking, always_embeds: is_the_owners, ..asking })
    };
    let (mut next, mut open) = step(mind, OpenRequest(None), begin).await?;
    loop {
        (next, open) = match next {
            Next::Done(answer) => return Ok(Plan::Answered(answer)),
            Next::Pass(id) => return Ok(Plan::pass(Some(id))),
            Next::Call { request, prompt: Prompt::Guided(guidance) } => {
                return Ok(Plan::AskTheModel { id: Some(request), guidance, open });
            }
            Next::Call { request, prompt: Prompt::Rewrite(prompt) } => {
                let said = rewritten(app, &prompt, model.unwrap_or_default()).await;
                step(mind, open, move |services| services.exchange().replied(request, Purpose::Rewrite, Ok(said)))
                    .await?
            }
            Next::Expand(_, brief) => {
                let run = match app.join_queue() {
                    Ok(_place) => mind.expand(brief.clone(), model.map(str::to_owned)).await?,
                    Err(full) => Report::failure(full.message).into(),
                };
                step(mind, open, move |services| services.expander().expanded(&brief, run)).await?
            }
            Next::Embed { request, inputs, texts } => {
                let models = app.models.clone();
                let vector = RUNTIME.spawn_blocking(move || models.embed(&texts)).await?;
                step(mind, open, move |services| services.exchange().embedded(request, &inputs, vector)).await?
            }
        };
    }
}

/// With no mind, the request goes straight to the model and leaves no trace.
pub async fn answer(
    app: Arc<App>,
    mind: Option<Arc<ServedMind>>,
    request: Incoming,
    preferences: Preferences,
) -> Response {
    let (started, dialect) = (Instant::now(), request.face.dialect());
    let is_native = app.models.dialect() == Some(dialect);
    if request.only_loads() && !is_native {
        let reason = if request.body["keep_alive"] == 0 { "unload" } else { "load" };
        return relay::written(&request, &Reply { finish: Some(reason.to_owned()), ..Reply::default() });
    }
    let plan = match mind.filter(|_| !request.only_loads()) {
        Some(mind) => plan(&app, &mind, &request, preferences).await.unwrap_or_else(|error| {
            tracing::warn!("the mind failed, so the model answers alone: {error:#}");
            Plan::pass(None)
        }),
        None => Plan::pass(None),
    };
    let (id, path, mut response) = match plan {
        Plan::Answered(Delivered { id, path: path @ Path::Declined, text, .. }) => {
            (id, path, failed(dialect, &Failure::new(422, format!("declined: {text}")).coded("declined")))
        }
        Plan::Answered(Delivered { id, path, text, .. }) => (
            id,
            path,
            relay::written(
                &request,
                &Output::from_stored(&text, request.chat.as_ref().is_some_and(chat::offers_tools)).into(),
            ),
        ),
        Plan::AskTheModel { id, .. } if request.chat.is_none() && request.face == Face::Responses && is_native => {
            (id, Path::Guided, forward::whole_request(&app, request).await)
        }
        Plan::AskTheModel { id, guidance, open } => {
            let path = if app.models.name(None).is_some() { Path::Guided } else { Path::Declined };
            (id, path, RelayedCall::respond(&app, &request, &guidance, open).await)
        }
    };
    tracing::debug!(
        id = id.map(|id| id.0),
        path = path.name(),
        status = response.status().as_u16(),
        micros = started.elapsed().as_micros(),
        "request"
    );
    app.metrics.note_answer(path, started.elapsed());
    let headers = response.headers_mut();
    headers.insert("x-habitus-path", axum::http::HeaderValue::from_static(path.name()));
    id.into_iter().for_each(|id| drop(headers.insert("x-habitus-id", id.0.into())));
    response
}
