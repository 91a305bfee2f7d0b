//! Takes a client's request through the mind, and on to the model if it must.

use super::grant::Grant;
use super::open_request::OpenRequest;
use super::relay::{self, Outbound, RelayedCall, failed};
use super::responses::Keeper;
use super::telemetry::{Ending, Operation, Span};
use super::{App, ServedMind};
use crate::backend::{Completion, Envelope, Sent};
use crate::services::{Asking, Client, Delivered, Glimpse, Next, Services, rewrite_request};
use anyhow::Result;
use axum::http::{HeaderName, HeaderValue};
use axum::response::Response;
use habitus_cognition::expansion::{Report, Thinking};
use habitus_core::cycle::{Path, Prompt};
use habitus_method::conversation::{Conversation, estimated_tokens};
use habitus_method::{Guidance, Output, RequestId};
use habitus_protocol::{Dialect, Face, Failure, Incoming, Reply, chat};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

const ID: HeaderName = HeaderName::from_static("x-habitus-id");
const PATH: HeaderName = HeaderName::from_static("x-habitus-path");

/// Who asks, and what they want of the mind beside their request.
pub struct Preferences {
    /// `None` for the owner.
    pub client: Option<Client>,
    /// Whether to think further. `None` leaves it to the configuration.
    pub thinking: Option<Thinking>,
    /// The parts of a reply that the client can do without, with commas between.
    pub waives: Option<String>,
    /// It is treated as `ask` treats one.
    pub is_from_the_page: bool,
    pub envelope: Envelope,
    pub grant: Arc<Grant>,
}

enum Plan {
    Answered(Delivered),
    AskTheModel { id: Option<RequestId>, guidance: Guidance, open: OpenRequest },
}

/// An answer was taken back before it was sent.
struct Withdrawn {
    /// Its audits have not ended in time.
    is_late: bool,
}

impl Plan {
    fn pass(id: Option<RequestId>) -> Self {
        Self::AskTheModel { id, guidance: Guidance::default(), open: OpenRequest::default() }
    }
}

/// If this call fails the request still gets its own, and with it the backend's own error.
async fn rewritten(app: &App, prompt: &Conversation, request: &Incoming, envelope: &Envelope) -> Completion {
    let (started, mut body) = (Instant::now(), rewrite_request(prompt));
    let model = app.models.name(request.model()).unwrap_or_default();
    body["model"] = model.into();
    request.body.get(chat::PROVIDER).into_iter().for_each(|rules| body[chat::PROVIDER] = rules.clone());
    let reply = async {
        let mut place = Some(app.join_queue(Some(model), false)?);
        let mut upstream = app.models.call_for_itself(body, Some("rewrite"), envelope, &mut place).await?;
        while !upstream.has_ended() {
            upstream.advance().await?;
        }
        Ok::<_, Failure>(upstream.reply)
    };
    Completion::new(
        &reply.await.unwrap_or_default(),
        model,
        &Sent { tokens: estimated_tokens(prompt.bytes()), offers_tools: false, started },
    )
}

async fn unstored(app: &App, mind: &ServedMind, asking: Asking) -> Result<Plan> {
    let (asking, mut vectors) = (Arc::new(Asking { thinking: Thinking::Off, ..asking }), HashMap::new());
    loop {
        let (own, known) = (asking.clone(), vectors.clone());
        match mind.answer(move |services| services.unstored().glimpse(&own, &known)).await? {
            Glimpse::Answer(answer) => return Ok(Plan::Answered(answer)),
            Glimpse::Call(id, guidance) => {
                return Ok(Plan::AskTheModel { id: Some(id), guidance, open: OpenRequest::default() });
            }
            Glimpse::Embed(texts) => {
                let wanted = texts.clone();
                let mut found = app.embedding(move |models| models.embed(&wanted)).await?.into_iter().flatten();
                vectors.extend(texts.into_iter().map(|text| (text, found.next())));
            }
        }
    }
}

async fn recorded(
    app: &Arc<App>,
    mind: &Arc<ServedMind>,
    (incoming, asking): (&Incoming, Asking),
    preferences: &Preferences,
) -> Result<Result<Plan, Withdrawn>> {
    let (&Preferences { thinking, is_from_the_page, .. }, model) = (preferences, asking.model.clone());
    let wants_logprobs = Arc::new(AtomicBool::new(false));
    let wish = wants_logprobs.clone();
    let begin = move |services: &mut Services| {
        wish.store(services.exchange().wants_logprobs(&asking)?, Ordering::Relaxed);
        let (memory, expansion) = (&services.config.memory, &services.config.expansion);
        let (is_heard, may_think) = match is_from_the_page {
            true => (memory.pick_up_in_ask, expansion.in_ask),
            false => (memory.pick_up_over_http, expansion.over_http),
        };
        let thinking = thinking.unwrap_or(Thinking::of(None, may_think));
        services.exchange().begin(&Asking {
            is_heard,
            may_forget: true,
            thinking,
            always_embeds: is_from_the_page,
            ..asking
        })
    };
    let (mut next, mut open, mut held) = OpenRequest::default().step(mind, begin).await?;
    open.wants_logprobs = wants_logprobs.load(Ordering::Relaxed);
    let answer = loop {
        (next, open, held) = match next {
            Next::Done(answer) => break answer,
            Next::Forget(facts, answer) => {
                break mind.teach(move |services| Ok(services.eraser().forget_as_told(facts, answer))).await?;
            }
            Next::Prepare { request, inputs, needs } => {
                mind.remember(move |services| services.memory().prepare(needs)).await?;
                open.step(mind, move |services| services.exchange().embedding(request, inputs)).await?
            }
            Next::Pass(id) => return Ok(Ok(Plan::pass(Some(id)))),
            Next::Call { request, prompt: Prompt::Guided(guidance) } => {
                return Ok(Ok(Plan::AskTheModel { id: Some(request), guidance, open }));
            }
            Next::Call { request, prompt: Prompt::Audit(_) } => {
                return Ok(Ok(Plan::AskTheModel { id: Some(request), guidance: Guidance::default(), open }));
            }
            Next::Call { request, prompt: ref own @ (Prompt::Rewrite(ref prompt) | Prompt::Confirm(ref prompt)) } => {
                let (purpose, said) = (own.purpose(), rewritten(app, prompt, incoming, &preferences.envelope).await);
                open.step(mind, move |services| services.exchange().replied(request, purpose, &Ok(said))).await?
            }
            Next::Expand(_, brief) => {
                let run = match app.join_queue(model.as_deref(), false) {
                    Ok(_place) => mind.expand(brief.clone(), model.clone()).await?,
                    Err(full) => Report::failure(full.message).into(),
                };
                open.step(mind, move |services| services.expander().expanded(&brief, run)).await?
            }
            Next::Embed { request, inputs, texts } => {
                let vector = app.embedding(move |models| models.embed(&texts)).await?;
                open.step(mind, move |services| services.exchange().embedded(request, &inputs, vector)).await?
            }
        };
    };
    drop(open);
    let (Some(held), Some(id), Some(method)) = (held, answer.id, answer.method) else {
        return Ok(Ok(Plan::Answered(answer)));
    };
    let (have_ended, text) = (held.wait().await, answer.text.clone());
    let release = move |services: &mut Services| services.auditor().release(id, method, &text, have_ended);
    Ok(if mind.step(release).await? { Ok(Plan::Answered(answer)) } else { Err(Withdrawn { is_late: !have_ended }) })
}

async fn plan(app: &Arc<App>, mind: &Arc<ServedMind>, request: &Incoming, preferences: &Preferences) -> Result<Plan> {
    let (conversation, fields) = match (&request.conversation, request.chat()) {
        (Ok(conversation), Some(fields)) => (conversation, fields),
        (reason, _) => {
            let reason = reason.as_ref().err().copied().unwrap_or_default();
            return Ok(Plan::pass(Some(mind.step(move |services| services.exchange().pass(reason)).await?)));
        }
    };
    let asking = |uses_methods| Asking {
        client: preferences.client.clone(),
        max_tokens: chat::max_tokens(fields),
        stops: chat::stops(fields),
        sampling: chat::sampling(fields),
        waives: preferences.waives.clone(),
        uses_methods,
        ..Asking::new(conversation.clone(), app.models.name(request.model()))
    };
    if !request.may_be_stored() {
        return unstored(app, mind, asking(true)).await;
    }
    let (mut uses_methods, mut is_a_retry) = (true, false);
    loop {
        match recorded(app, mind, (request, asking(uses_methods)), preferences).await? {
            Ok(plan) => return Ok(plan),
            // After a dissent the second try is an audit. A third would have waited too long.
            Err(Withdrawn { is_late }) => (uses_methods, is_a_retry) = (!is_late && !is_a_retry, true),
        }
    }
}

fn delivered(request: &Incoming, answer: &Delivered, keeper: Option<Keeper>, mut span: Span) -> Response {
    span.routed(answer.id, answer.path.name());
    if answer.path == Path::Declined {
        span.failed(422);
        return failed(
            request.face.dialect(),
            &Failure::new(422, format!("declined: {}", answer.text)).coded("declined"),
        );
    }
    let reply: Reply = Output::from_stored(&answer.text, request.chat().is_some_and(chat::offers_tools)).into();
    span.replied(&Ending { id: "", model: "", finish: Some(reply.finish_reason()), usage: None });
    relay::written(request, &reply, keeper)
}

/// With no mind, the request goes straight to the model and leaves no trace.
pub async fn answer(
    app: Arc<App>,
    mind: Option<Arc<ServedMind>>,
    request: Incoming,
    mut preferences: Preferences,
) -> Response {
    let (started, request) = (Instant::now(), Arc::new(request));
    let backend = app.models.backend_for(request.model());
    if request.only_loads() && backend.is_none_or(|chain| chain.first().dialect() != Dialect::Ollama) {
        let reason = if request.body["keep_alive"] == 0 { "unload" } else { "load" };
        return relay::written(&request, &Reply { finish: Some(reason.to_owned()), ..Reply::default() }, None);
    }
    let mut span = app.telemetry.begin(Operation::Chat, request.model(), &preferences.envelope.headers);
    span.propagate(&mut preferences.envelope.headers);
    let plan = match mind.as_ref().filter(|_| !request.only_loads()) {
        Some(mind) => plan(&app, mind, &request, &preferences).await.unwrap_or_else(|error| {
            // That is logged once, and not for each request.
            if error.to_string() != super::answering::LOCKED {
                tracing::warn!("the mind failed, so the model answers alone: {error:#}");
            }
            Plan::pass(None)
        }),
        None => Plan::pass(None),
    };
    let keeper = |id: Option<RequestId>| {
        let mind = mind.filter(|_| request.face == Face::Responses && request.may_be_stored())?;
        Some(Keeper { mind, grant: preferences.grant, id: id?, request: request.clone() })
    };
    let (id, path, mut response) = match plan {
        Plan::Answered(answer) => (answer.id, answer.path, delivered(&request, &answer, keeper(answer.id), span)),
        Plan::AskTheModel { id, guidance, open } => {
            let path = if app.models.name(None).is_some() { Path::Guided } else { Path::Declined };
            span.routed(id, path.name());
            // What the mind may not keep is not kept as a response either.
            let keeper = keeper(id.filter(|_| open.is_awaited()));
            let outbound = Outbound { request: &request, envelope: &preferences.envelope, guidance, open, keeper };
            match RelayedCall::respond(&app, outbound, span).await.map_err(|instead| *instead) {
                Ok(response) => (id, path, response),
                Err((answer, keeper, span)) => (id, answer.path, delivered(&request, &answer, keeper, span)),
            }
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
    headers.insert(PATH, HeaderValue::from_static(path.name()));
    id.into_iter().for_each(|id| drop(headers.insert(ID, id.0.into())));
    response
}
