//! The language model, wherever it runs, and the embedder. Each is loaded when something first needs it.

mod backends;
mod embedded;
mod endpoint;
mod envelope;
mod habits;
mod health;
mod listing;
mod readers;
mod received;
mod remote;
mod requests;
mod routes;
mod upstream;
mod window;
mod words;

pub use backends::{Backends, Chain};
pub use endpoint::{Errand, client_for};
pub use envelope::{CREDENTIALS, Envelope, inward, key_in};
pub use health::Condition;
pub use listing::entries;
pub use readers::Readers;
pub use received::Document;
pub use remote::Remote;
pub use upstream::Upstream;
pub use words::WordCache;

use crate::config::Config;
use anyhow::{Result, anyhow};
use habitus_cognition::classifier::{Classifier, Leaning};
use habitus_method::Guidance;
use habitus_method::WordVectors;
use habitus_method::conversation::estimated_tokens;
use habitus_models::{DEFAULT_EMBEDDER, DEFAULT_MODEL, Embedder, LanguageModel};
use habitus_protocol::{Changes, Face, Failure, Incoming, Reply, exact};
use habitus_store::Spent;
use serde_json::Value;
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};
use tokio::sync::OwnedSemaphorePermit;

/// A failure to load the embedder is kept this long, so that a batch does not wait for the network on every row.
const EMBEDDER_RETRY: Duration = Duration::from_secs(300);
const SILENCE: Duration = Duration::from_millis(200);

/// All network work runs here, whichever thread asks for it. One core is left to the cycles.
pub static RUNTIME: LazyLock<tokio::runtime::Runtime> = LazyLock::new(|| {
    let workers = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
    tokio::runtime::Builder::new_multi_thread()
        .worker_threads(workers)
        .enable_all()
        .build()
        .expect("the system starts threads")
});

type Loaded = Result<Arc<Embedder>, String>;

pub struct Models {
    pub backends: Backends,
    /// For the requests that no backend takes.
    embedded: Option<Arc<embedded::Embedded>>,
    pub embedder_name: String,
    embedder: Mutex<Option<(Loaded, Instant)>>,
    pub words: WordCache,
    pub readers: Readers,
}

/// What a model replied, as the mind keeps it.
#[derive(Clone)]
pub struct Completion {
    pub text: String,
    /// It ended by itself, and may be learned.
    pub is_whole: bool,
    pub spent: Spent,
}

/// A request on its way to a model.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub request: &'a Incoming,
    pub guidance: &'a Guidance,
    pub envelope: &'a Envelope,
    /// Only a backend that has `logprobs` on is asked for them.
    pub wants_logprobs: bool,
    /// Set where habitus asks for itself.
    pub purpose: Option<&'static str>,
}

/// A place in a queue. The embedded model takes it over, so that it is free once the reply is written, read or not.
type Place = Option<OwnedSemaphorePermit>;

/// A request that has gone to the model.
pub struct Sent {
    /// An estimate, for where the backend counts none.
    pub tokens: usize,
    pub offers_tools: bool,
    pub started: Instant,
}

impl Sent {
    pub fn now(request: &Incoming) -> Self {
        let offers_tools = !habitus_protocol::items(&request.body["tools"]).is_empty();
        Self { tokens: request.estimated_tokens(), offers_tools, started: Instant::now() }
    }
}

impl Completion {
    pub fn new(reply: &Reply, model: &str, &Sent { tokens, offers_tools, started }: &Sent) -> Self {
        let (output, is_whole) = reply.output();
        let text = output.to_stored(offers_tools);
        let estimate = || (tokens, estimated_tokens(text.len() + reply.reasoning.len()));
        let (prompt_tokens, completion_tokens) = reply.usage.unwrap_or_else(estimate);
        let spent = Spent {
            model: model.to_owned(),
            prompt_tokens,
            completion_tokens,
            micros: started.elapsed().as_micros() as u64,
            probability: reply.log_probability.map(f64::exp),
        };
        Self { text, is_whole, spent }
    }
}

impl Models {
    pub fn none() -> Self {
        Self {
            backends: Backends::default(),
            embedded: None,
            embedder_name: DEFAULT_EMBEDDER.to_owned(),
            words: WordCache::default(),
            readers: Readers::default(),
            embedder: Mutex::default(),
        }
    }

    pub fn with_readers(mut self, embedder: &str, reranker: &str) -> Self {
        self.readers.reranker_name = reranker.trim().to_owned();
        Self { embedder_name: embedder.trim().to_owned(), ..self }
    }

    pub fn new(config: &Config) -> Result<Self> {
        let (backends, name) = (Backends::new(config)?, config.backend.model.as_str());
        // Beside other backends, a misspelt name must not start a download.
        let is_wanted = config.backend.url.is_empty() && (!name.is_empty() || backends.offered().next().is_none());
        let embedded = is_wanted.then(|| embedded::Embedded::new(if name.is_empty() { DEFAULT_MODEL } else { name }));
        Ok(Self { backends, embedded, ..Self::none() })
    }

    pub fn embedded_name(&self) -> Option<&str> {
        self.embedded.as_ref().map(|embedded| embedded.name.as_str())
    }

    /// Whether a request that names this model goes to the embedded one.
    pub fn is_embedded(&self, asked_for: Option<&str>) -> bool {
        self.embedded.is_some() && self.backends.running(asked_for).is_none()
    }

    /// With neither a default backend nor the embedded model, a request that names none goes to the first backend.
    fn or_the_first<'a>(&'a self, chain: Option<&'a Chain>, asked_for: Option<&str>) -> Option<&'a Chain> {
        let is_unnamed = asked_for.is_none_or(|name| name == remote::UNNAMED);
        chain.or_else(|| self.backends.offered().next().filter(|_| is_unnamed && self.embedded.is_none()))
    }

    /// For a model as a client names it. `None` leaves it to the embedded one.
    pub fn backend_for<'a>(&'a self, asked_for: Option<&str>) -> Option<&'a Chain> {
        self.or_the_first(self.backends.serving(asked_for), asked_for)
    }

    /// The model that answers a request which names this one. `None` if no model may be used.
    pub fn name<'a>(&'a self, asked_for: Option<&'a str>) -> Option<&'a str> {
        match self.backend_for(asked_for) {
            Some(chain) => Some(chain.first().model.as_deref().or(asked_for).unwrap_or(remote::UNNAMED)),
            None => self.embedded_name().or(self.backends.offered().next().and(asked_for)),
        }
    }

    /// Whether the language model can be used without a download.
    pub fn is_at_hand(&self) -> bool {
        self.embedded_name().map_or(self.backends.offered().next().is_some(), LanguageModel::is_at_hand)
    }

    /// Loads the embedded model now, with any download, and not in the first call.
    pub fn load(&self) -> Result<()> {
        self.embedded.as_ref().map_or(Ok(()), |embedded| embedded.load())
    }

    pub fn embedder(&self) -> Result<Arc<Embedder>> {
        let mut held = self.embedder.lock().unwrap_or_else(PoisonError::into_inner);
        held.take_if(|(loaded, at)| loaded.is_err() && at.elapsed() > EMBEDDER_RETRY);
        let load = || {
            (Embedder::load(&self.embedder_name).map(Arc::new).map_err(|error| format!("{error:#}")), Instant::now())
        };
        held.get_or_insert_with(load).0.clone().map_err(|why| anyhow!(why))
    }

    pub fn embed(&self, requests: &[String]) -> Result<Vec<Vec<f32>>> {
        let embedder = self.embedder()?;
        self.words.fill(&embedder, requests)?;
        requests::embed(&embedder, requests)
    }

    /// What a classifier's head makes of a text. Nothing, without the embedder.
    pub fn leaning(&self, classifier: &'static Classifier, text: &str) -> Leaning {
        drop(self.load_head(classifier));
        self.readers.leaning(classifier, text)
    }

    pub fn load_head(&self, classifier: &'static Classifier) -> Result<()> {
        self.readers.load_head(classifier, self.embedder()?)
    }

    pub fn embed_words(&self, texts: &[&str]) -> Result<Vec<WordVectors>> {
        words::embed_words(&*self.embedder()?, texts)
    }

    /// With their numbers, which tell a weight from a date.
    pub fn embed_statements(&self, statements: &[String]) -> Result<Vec<Vec<f32>>> {
        self.embedder()?.embed_whole(&statements.iter().map(String::as_str).collect::<Vec<_>>())
    }

    async fn call_embedded(&self, call: Call<'_>, place: &mut Place) -> Result<Upstream, Failure> {
        match (&self.embedded, call.request.model().filter(|_| self.backends.offered().next().is_some())) {
            (Some(embedded), _) => {
                let chat = call.request.outgoing(Face::Chat, call.guidance, &Changes::default())?;
                embedded.call(&exact::request(&chat)?, place.take()).await
            }
            (None, Some(name)) => {
                Err(Failure::new(404, format!("no backend has the model {name:?}")).coded("model_not_found"))
            }
            (None, None) => Err(Failure::new(422, "this needs a language model\nhint: leave out --no-model")),
        }
    }

    /// For a client. Dropping the future, or what it returns, stops the model's work.
    pub async fn call(&self, call: Call<'_>, place: &mut Place) -> Result<Upstream, Failure> {
        let Some(chain) = self.backend_for(call.request.model()) else {
            return self.call_embedded(call, place).await;
        };
        chain
            .attempt(call.envelope, |remote, envelope| async move {
                remote.call(&Call { envelope: &envelope, ..call }).await
            })
            .await
    }

    /// A chat request of habitus's own making. It is about one model, so it has no fallback.
    pub async fn call_for_itself(
        &self,
        mut body: Value,
        purpose: Option<&'static str>,
        envelope: &Envelope,
        place: &mut Place,
    ) -> Result<Upstream, Failure> {
        let (asked_for, guidance) = (body["model"].as_str().map(str::to_owned), &Guidance::default());
        let (asked_for, envelope) =
            (asked_for.as_deref(), &Envelope { azure_path: None, query: None, ..envelope.clone() });
        let Some(remote) = self.or_the_first(self.backends.running(asked_for), asked_for).map(Chain::first) else {
            let request = &Incoming::new(Face::Chat, body)?;
            return self
                .call_embedded(Call { request, guidance, envelope, wants_logprobs: false, purpose }, place)
                .await;
        };
        let other = remote.other_model(asked_for.filter(|name| *name != remote::UNNAMED), envelope).await;
        let model = other.as_deref().or(asked_for).unwrap_or_default();
        body["model"] = model.into();
        let (model, is_greedy) =
            (model.trim_end_matches(":latest"), body["temperature"] == 0 && body["max_tokens"].is_u64());
        loop {
            let mut body = body.clone();
            body.as_object_mut()
                .filter(|_| is_greedy)
                .into_iter()
                .for_each(|fields| remote.habits.adapt(model, fields));
            let request = &Incoming::new(Face::Chat, body)?;
            match remote.call(&Call { request, guidance, envelope, wants_logprobs: false, purpose }).await {
                Err(refusal) if is_greedy && remote.habits.learn_from(model, &refusal) => {}
                outcome => return outcome,
            }
        }
    }

    /// Blocks until the reply to a chat request has ended, or `on_text` returns false. It gets empty pieces while the
    /// model is silent.
    pub fn chat(
        self: &Arc<Self>,
        mut body: Value,
        purpose: Option<&'static str>,
        on_text: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Completion> {
        let sent = Sent::now(&Incoming::new(Face::Chat, body.clone())?);
        let asked_for = body["model"].as_str();
        let own = self.backends.running(asked_for).and_then(|chain| chain.first().model.as_deref());
        let model = own.or(self.name(asked_for)).unwrap_or_default().to_owned();
        body["stream"] = true.into();
        let (models, (sender, receiver)) = (self.clone(), std::sync::mpsc::channel());
        let task = RUNTIME.spawn(async move {
            let ended = async {
                let (mut upstream, mut shown) =
                    (models.call_for_itself(body, purpose, &Envelope::default(), &mut None).await?, 0);
                while !upstream.has_ended() {
                    upstream.advance().await?;
                    let _ = sender.send(Ok(upstream.reply.text[shown..].to_owned()));
                    shown = upstream.reply.text.len();
                }
                Ok::<_, Failure>(upstream.reply)
            };
            let _ = sender.send(Err(ended.await));
        });
        let mut so_far = Reply::default();
        let reply = loop {
            let received = receiver.recv_timeout(SILENCE);
            match received
                .or_else(|error| if error == RecvTimeoutError::Timeout { Ok(Ok(String::new())) } else { Err(error) })?
            {
                Ok(piece) => {
                    so_far.text += &piece;
                    if !on_text(&piece) {
                        task.abort();
                        break so_far;
                    }
                }
                Err(ended) => break ended?,
            }
        };
        Ok(Completion::new(&reply, &model, &sent))
    }
}
