//! The language model, wherever it runs, and the embedder. Each is loaded when something first needs it.

mod embedded;
mod ollama;
mod received;
mod remote;
mod requests;
mod upstream;
mod words;

pub use remote::{Remote, client_for};
pub use upstream::Upstream;
pub use words::WordCache;

use anyhow::{Result, anyhow};
use habitus_method::WordVectors;
use habitus_method::conversation::estimated_tokens;
use habitus_models::{DEFAULT_EMBEDDER, DEFAULT_MODEL, Embedder, LanguageModel};
use habitus_protocol::{Dialect, Face, Failure, Outgoing, Reply};
use habitus_store::Spent;
use serde_json::Value;
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A failure to load the embedder is kept this long, so that a batch does not wait for the network on every row.
const EMBEDDER_RETRY: Duration = Duration::from_secs(300);
const SILENCE: Duration = Duration::from_millis(200);

/// All network work runs here, whichever thread asks for it.
pub static RUNTIME: LazyLock<tokio::runtime::Runtime> =
    LazyLock::new(|| tokio::runtime::Runtime::new().expect("the system starts threads"));

enum Speaker {
    None,
    Embedded(Arc<embedded::Embedded>),
    Remote(Box<Remote>),
}

type Loaded = Result<Arc<Embedder>, String>;

pub struct Models {
    speaker: Speaker,
    pub embedder_name: String,
    embedder: Mutex<Option<(Loaded, Instant)>>,
    pub words: WordCache,
}

/// What a model replied, as the mind keeps it.
#[derive(Clone)]
pub struct Completion {
    pub text: String,
    /// It ended by itself, and may be learned.
    pub is_whole: bool,
    pub spent: Spent,
}

/// A request that has gone to the model.
pub struct Sent {
    pub bytes: usize,
    pub offers_tools: bool,
    pub started: Instant,
}

impl Sent {
    /// `request` is a chat request, or Ollama's.
    pub fn now(request: &Value, bytes: usize) -> Self {
        Self { bytes, offers_tools: !habitus_protocol::items(&request["tools"]).is_empty(), started: Instant::now() }
    }
}

impl Completion {
    pub fn new(reply: &Reply, model: &str, &Sent { bytes: prompt_bytes, offers_tools, started }: &Sent) -> Self {
        let (output, is_whole) = reply.output();
        let text = output.to_stored(offers_tools);
        let estimate = || (estimated_tokens(prompt_bytes), estimated_tokens(text.len() + reply.reasoning.len()));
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
            speaker: Speaker::None,
            embedder_name: DEFAULT_EMBEDDER.to_owned(),
            words: WordCache::default(),
            embedder: Mutex::default(),
        }
    }

    pub fn with_embedder(self, name: &str) -> Self {
        Self { embedder_name: name.trim().to_owned(), ..self }
    }

    pub fn new(settings: &crate::config::Backend) -> Result<Self> {
        let speaker = match (settings.url.as_str(), settings.model.as_str()) {
            ("", name) => {
                Speaker::Embedded(embedded::Embedded::new(if name.is_empty() { DEFAULT_MODEL } else { name }))
            }
            _ => Speaker::Remote(Remote::new(settings)?.into()),
        };
        Ok(Self { speaker, ..Self::none() })
    }

    pub fn remote(&self) -> Option<&Remote> {
        if let Speaker::Remote(remote) = &self.speaker { Some(remote) } else { None }
    }

    pub fn dialect(&self) -> Option<Dialect> {
        self.remote().map(|remote| remote.dialect)
    }

    /// The model that answers a request which names this one. `None` if no model may be used.
    pub fn name<'a>(&'a self, asked_for: Option<&'a str>) -> Option<&'a str> {
        match &self.speaker {
            Speaker::None => None,
            Speaker::Embedded(embedded) => Some(&embedded.name),
            Speaker::Remote(remote) => Some(remote.model.as_deref().or(asked_for).unwrap_or(remote::UNNAMED)),
        }
    }

    /// Whether the language model can be used without a download.
    pub fn is_at_hand(&self) -> bool {
        self.remote().is_some() || self.name(None).is_some_and(LanguageModel::is_at_hand)
    }

    /// Loads the embedded model now, with any download, and not in the first call.
    pub fn load(&self) -> Result<()> {
        if let Speaker::Embedded(embedded) = &self.speaker { embedded.load() } else { Ok(()) }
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

    pub fn embed_words(&self, texts: &[&str]) -> Result<Vec<WordVectors>> {
        words::embed_words(&*self.embedder()?, texts)
    }

    /// With their numbers, which tell a weight from a date.
    pub fn embed_statements(&self, statements: &[String]) -> Result<Vec<Vec<f32>>> {
        self.embedder()?.embed_whole(&statements.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// Dropping the future, or what it returns, stops the model's work.
    pub async fn call(&self, request: Outgoing) -> Result<Upstream, Failure> {
        match &self.speaker {
            Speaker::None => Err(Failure::new(422, "this needs a language model\nhint: leave out --no-model")),
            Speaker::Embedded(embedded) => embedded.call(&request.body).await,
            Speaker::Remote(remote) => remote.call(request).await,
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
        let sent = Sent::now(&body, body["messages"].to_string().len());
        let model = self.name(body["model"].as_str()).unwrap_or_default().to_owned();
        body["stream"] = true.into();
        let (models, (sender, receiver)) = (self.clone(), std::sync::mpsc::channel());
        let task = RUNTIME.spawn(async move {
            let ended = async {
                let (mut upstream, mut shown) = (models.call(Outgoing { face: Face::Chat, body, purpose }).await?, 0);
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
