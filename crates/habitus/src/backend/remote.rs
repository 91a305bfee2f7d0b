//! One backend: the format that it gets a request in, and the model that it is asked for.

use super::endpoint::{Endpoint, Errand};
use super::envelope::Envelope;
use super::habits::{Habits, OPTIONAL};
use super::health::{Condition, Health, is_an_outage};
use super::listing::Listing;
use super::routes::OptionalRoutes;
use super::window::Windows;
use super::{Call, Upstream};
use crate::config::{Backend, Protocol};
use anyhow::Result;
use habitus_protocol::{Changes, Dialect, Face, Failure, exact, ollama};
use reqwest::header::HeaderValue;
use serde_json::json;
use std::borrow::Cow;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Stands for the model that clients used last, or else the first that the backend lists.
pub const UNNAMED: &str = "default";
/// Anyone may ask whether the server is ready, so the backend is asked at most this often.
const PROBE_KEPT: Duration = Duration::from_secs(2);

pub struct Remote {
    pub name: String,
    /// The model that gets every request, if the owner chose one.
    pub model: Option<String>,
    pub endpoint: Endpoint,
    pub listing: Listing,
    pub logprobs: bool,
    pub(super) health: Health,
    pub(super) habits: Habits,
    pub(super) windows: Windows,
    routes: OptionalRoutes,
    /// The window that the owner wants of Ollama.
    window: Option<u32>,
    probed: tokio::sync::Mutex<Option<(Instant, Condition)>>,
}

/// The optional field of a request that a refusal is about.
fn optional_field(sent: &[u8], refusal: &Failure) -> Option<&'static str> {
    let sent = exact::parse(sent).ok().filter(|_| [400, 422].contains(&refusal.status))?;
    let is_named = |name: &str| refusal.param() == Some(name) || refusal.message.contains(name);
    OPTIONAL
        .into_iter()
        .find(|name| sent.get(name).is_some() && (is_named(name) || *name == "reasoning_effort" && is_named("effort")))
}

impl Remote {
    pub fn new(name: &str, settings: &Backend) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            model: Some(settings.model.clone()).filter(|model| !model.is_empty()),
            endpoint: Endpoint::new(settings)?,
            listing: Listing::default(),
            logprobs: settings.logprobs,
            health: Health::default(),
            habits: Habits::default(),
            windows: Windows::default(),
            routes: OptionalRoutes::default(),
            window: Some(settings.context_window).filter(|window| *window > 0),
            probed: None.into(),
        })
    }

    pub fn dialect(&self) -> Dialect {
        self.usual_face().dialect()
    }

    /// Its maker or kind, in OpenTelemetry's words.
    pub fn provider(&self) -> &'static str {
        match self.endpoint.protocol {
            Protocol::OpenAi | Protocol::Chat => "openai",
            Protocol::Anthropic => "anthropic",
            Protocol::Ollama => "ollama",
            Protocol::Azure => "azure.ai.openai",
        }
    }

    /// What any request can be translated to.
    fn usual_face(&self) -> Face {
        match self.endpoint.protocol {
            Protocol::OpenAi | Protocol::Chat | Protocol::Azure => Face::Chat,
            Protocol::Anthropic => Face::Messages,
            Protocol::Ollama => Face::OllamaChat,
        }
    }

    /// Whether it is worth sending a request of Responses or Messages as it is.
    pub fn may_have(&self, face: Face) -> bool {
        match (self.endpoint.protocol, face) {
            (Protocol::Anthropic, face) => face == Face::Messages,
            (Protocol::Chat, _) | (Protocol::Azure, Face::Messages) => false,
            // Only Ollama's own routes can set its window.
            (Protocol::Ollama, _) if self.window.is_some() => false,
            _ => self.routes.may_have(face),
        }
    }

    /// The model for a request, where that is not the one that it names.
    pub async fn other_model(&self, asked_for: Option<&str>, envelope: &Envelope) -> Option<Cow<'_, str>> {
        if self.model.is_some() || asked_for.is_some() {
            return self.model.as_deref().filter(|own| asked_for != Some(own)).map(Cow::Borrowed);
        }
        let model = match self.habits.latest_model() {
            None => self.listing.first_for_chat(&self.endpoint, envelope).await,
            latest => latest,
        };
        Some(model.map_or(UNNAMED.into(), Cow::Owned))
    }

    pub fn note<T>(&self, envelope: &Envelope, outcome: &Result<T, Failure>) {
        match outcome {
            Ok(_) => self.health.note_success(),
            // One client's key says nothing of the backend, and nor does its rate limit.
            Err(failure) if failure.status < 500 && self.endpoint.leaves_the_key_to(envelope) => {}
            Err(failure) if failure.status == 401 => self.health.note_failure(Condition::RefusesTheKey),
            Err(failure) if is_an_outage(failure) => self.health.note_failure(Condition::Failing),
            Err(_) => {}
        }
    }

    /// By its latest calls, and by asking it for its models.
    pub async fn condition(&self) -> Condition {
        let (mut probed, nobodys) = (self.probed.lock().await, Envelope::default());
        let asked = match probed.filter(|(at, _)| at.elapsed() < PROBE_KEPT) {
            Some((_, condition)) => condition,
            None => {
                let condition =
                    match self.listing.fresh(&self.endpoint, &nobodys, false).await.map_err(|own| own.status) {
                        Err(401) if !self.endpoint.leaves_the_key_to(&nobodys) => Condition::RefusesTheKey,
                        Err(500 | 502..) => Condition::Failing,
                        // It need not have a list, or let this key see it.
                        _ => Condition::Ok,
                    };
                probed.insert((Instant::now(), condition)).1
            }
        };
        if asked == Condition::Ok { self.health.condition() } else { asked }
    }

    async fn call_on(self: &Arc<Self>, face: Face, call: &Call<'_>) -> Result<Upstream, Failure> {
        let Call { request, guidance, envelope, purpose, .. } = *call;
        let other = match request.uses_a_stored_prompt() {
            // That names its own model.
            true => self.model.as_deref().map(Cow::Borrowed),
            false => self.other_model(request.model(), envelope).await,
        };
        let model = other.as_deref().or(request.model()).unwrap_or_default().trim_end_matches(":latest");
        let is_ollama = face.dialect() == Dialect::Ollama;
        let mut settings = purpose.filter(|_| is_ollama).map(|_| self.habits.ollama_settings(model));
        if let Some(window) = self.window.filter(|_| is_ollama) {
            ollama::fill_in(settings.get_or_insert_default(), &json!({"options": {"num_ctx": window}}));
        }
        // An Azure client names its model in the path.
        let lacks_the_name = envelope.azure_path.is_some()
            && request.body["model"].as_str() != request.model()
            && self.endpoint.protocol != Protocol::Azure;
        let changes = Changes {
            model: other.as_deref().or(request.model().filter(|_| lacks_the_name)),
            logprobs: call.wants_logprobs && self.logprobs && face == Face::Chat,
            ollama_settings: settings.as_ref(),
            without: &[],
        };
        let mut envelope = Cow::Borrowed(envelope);
        if let Some(purpose) = purpose {
            envelope.to_mut().headers.insert("x-habitus-purpose", HeaderValue::from_static(purpose));
        }
        // A deployment in the path would choose the model.
        let is_native = face == request.face && (other.is_none() || envelope.azure_path.is_none());
        // An own call may have the settings of a client of another format.
        let translated = request.chat().filter(|_| face != request.face || purpose.is_some());
        let mut without = translated.map(|chat| self.habits.refused_in_translations(model, chat)).unwrap_or_default();
        let refused_before = without.len();
        let response = loop {
            let body = request.outgoing(face, guidance, &Changes { without: &without, ..changes })?;
            match self.endpoint.send(Errand { is_native, ..Errand::post(face.path(), &envelope, body.clone()) }).await {
                Err(refusal)
                    if translated.is_some()
                        && let Some(field) = optional_field(&body, &refusal) =>
                {
                    without.push(field)
                }
                response => {
                    break response
                        .map_err(|failure| failure.native(face == request.face && face == Face::Messages))?;
                }
            }
        };
        if let Some(chat) = translated.filter(|_| without.len() > refused_before) {
            self.habits.note_refused_in_translations(model, chat, &without[refused_before..]);
        }
        if purpose.is_none() && !model.is_empty() {
            self.habits.note(model, request, is_ollama);
        }
        Ok(Upstream::remote(self.clone(), response, face, request.is_streamed()))
    }

    /// In the client's own format where the backend has that, and otherwise in its usual one.
    pub(super) async fn call(self: &Arc<Self>, call: &Call<'_>) -> Result<Upstream, Failure> {
        let (request, usual) = (call.request, self.usual_face());
        let is_unguided = call.guidance.examples.is_empty() && call.guidance.notes.is_none();
        match request.face {
            Face::OllamaGenerate if usual == Face::OllamaChat && is_unguided => self.call_on(request.face, call).await,
            own @ (Face::Responses | Face::Messages) if own != usual && self.may_have(own) => {
                match self.call_on(own, call).await {
                    Err(failure) if self.routes.is_missing(request, &failure) => {
                        self.call_on(usual, call).await.inspect(|_| self.routes.note(own, false))
                    }
                    native => native.inspect(|_| self.routes.note(own, true)),
                }
            }
            _ => self.call_on(usual, call).await,
        }
    }
}
