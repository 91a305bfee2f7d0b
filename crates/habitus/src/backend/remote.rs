//! A model behind an OpenAI-compatible server or Ollama.

use super::Upstream;
use anyhow::{Context, Result, ensure};
use habitus_protocol::{Dialect, Face, Failure, Outgoing, items, ollama};
use reqwest::header::{CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Client, Method, RequestBuilder, Response, Url};
use serde_json::Value;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// Stands for whichever model the backend lists first.
pub const UNNAMED: &str = "default";
const CONNECT_LIMIT: Duration = Duration::from_secs(15);
/// Home Assistant waits five seconds for the list of models.
const LIST_LIMIT: Duration = Duration::from_secs(3);
pub(super) const REPLY_BYTES_MAX: usize = 256 << 20;

pub struct Remote {
    pub dialect: Dialect,
    /// The model that gets every request, if the owner chose one.
    pub model: Option<String>,
    base: Url,
    key: Option<String>,
    window: u32,
    silence_limit: Duration,
    /// Made on first use: reading the system's certificates takes longer than a procedure's answer.
    client: OnceLock<reqwest::Result<Client>>,
    last_list: Mutex<Option<Value>>,
}

pub(super) fn broken(error: reqwest::Error, what: &str) -> Failure {
    let status = if error.is_timeout() { 504 } else { 502 };
    Failure::new(status, format!("{what}: {:#}", anyhow::Error::from(error.without_url())))
}

pub fn client_for(url: &Url, silence_limit: Duration) -> reqwest::Result<Client> {
    // Deprecated for lacking post-quantum key exchange, but lighter to build than aws-lc.
    #[allow(deprecated)]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = Client::builder()
        .user_agent(concat!("habitus/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_LIMIT)
        .read_timeout(silence_limit)
        // Requests go to what the owner configured, and nowhere else.
        .redirect(reqwest::redirect::Policy::none());
    let is_local = matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
    let builder = if is_local { builder.no_proxy() } else { builder };
    if url.scheme() == "http" { builder.tls_certs_only([]) } else { builder }.build()
}

impl Remote {
    pub fn new(settings: &crate::config::Backend) -> Result<Self> {
        let hint = "hint: give an OpenAI base such as http://localhost:8080/v1, or an Ollama root such as http://localhost:11434";
        let base = Url::parse(settings.url.trim()).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        let base = base.with_context(|| format!("`{}` is no backend's URL\n{hint}", settings.url))?;
        ensure!(
            !base.path().ends_with("/chat/completions") && !base.path().ends_with("/api/chat"),
            "the backend's URL names a route\n{hint}"
        );
        Ok(Self {
            dialect: if base.path() == "/" { Dialect::Ollama } else { Dialect::OpenAi },
            model: Some(settings.model.clone()).filter(|model| !model.is_empty()),
            base,
            key: std::env::var(&settings.key_env).ok().filter(|key| !key.is_empty()),
            window: settings.context_window,
            silence_limit: Duration::from_secs(settings.timeout_seconds),
            client: OnceLock::new(),
            last_list: Mutex::default(),
        })
    }

    /// Without any password or query, since clients see it in errors.
    pub fn address(&self) -> String {
        self.base.origin().ascii_serialization() + self.base.path().trim_end_matches('/')
    }

    pub fn request(&self, method: Method, route: &str) -> Result<RequestBuilder, Failure> {
        let client = self
            .client
            .get_or_init(|| client_for(&self.base, self.silence_limit))
            .as_ref()
            .map_err(|error| Failure::new(500, error))?;
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{route}", self.base.path().trim_end_matches('/')));
        let request = client.request(method, url);
        Ok(match &self.key {
            Some(key) => request.bearer_auth(key),
            None => request,
        })
    }

    pub fn post(&self, route: &str, body: &Value) -> Result<RequestBuilder, Failure> {
        Ok(self.request(Method::POST, route)?.header(CONTENT_TYPE, "application/json").body(body.to_string()))
    }

    /// Any status but a success is a failure.
    pub async fn send(&self, request: RequestBuilder) -> Result<Response, Failure> {
        let response = request
            .send()
            .await
            .map_err(|error| broken(error, &format!("the backend at {} does not answer", self.address())))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let retry_after = response.headers().get(RETRY_AFTER).and_then(|value| Some(value.to_str().ok()?.to_owned()));
        let guess = if status == 404 && self.dialect == Dialect::Ollama {
            " (taken for Ollama; an OpenAI base ends in /v1)"
        } else {
            ""
        };
        let what = format!("the backend at {}{guess} answered {status}", self.address());
        let mut failure = Failure::of_backend(
            if status.is_redirection() { 502 } else { status.as_u16() },
            &what,
            &whole_body(response).await?,
        );
        failure.retry_after = retry_after;
        Err(failure)
    }

    pub async fn json(&self, request: RequestBuilder) -> Result<Value, Failure> {
        let body = whole_body(self.send(request).await?).await?;
        let object = serde_json::from_slice(&body).ok().filter(Value::is_object);
        object.ok_or_else(|| Failure::of_backend(502, "the backend sent no JSON", &body))
    }

    /// The backend's list of models in its own format, or the last that it gave.
    pub async fn list(&self) -> Option<Value> {
        let route = if self.dialect == Dialect::Ollama { "api/tags" } else { "models" };
        let fresh = self.json(self.request(Method::GET, route).ok()?.timeout(LIST_LIMIT)).await.ok();
        let mut last = self.last_list.lock().unwrap_or_else(PoisonError::into_inner);
        *last = fresh.filter(|list| !self.names_in(list).is_empty()).or(last.take());
        last.clone()
    }

    pub fn names_in(&self, list: &Value) -> Vec<String> {
        let (field, name) = if self.dialect == Dialect::Ollama { ("models", "name") } else { ("data", "id") };
        items(&list[field]).iter().filter_map(|model| Some(model[name].as_str()?.to_owned())).collect()
    }

    pub async fn choose_model(&self, body: &mut Value) {
        if let Some(model) = &self.model {
            body["model"] = model.as_str().into();
        } else if body["model"].as_str().is_none_or(|name| name.is_empty() || name == UNNAMED) {
            let known = self.last_list.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let list = if known.is_some() { known } else { self.list().await };
            body["model"] =
                list.and_then(|list| self.names_in(&list).into_iter().next()).unwrap_or(UNNAMED.to_owned()).into();
        }
    }

    pub(super) async fn call(&self, Outgoing { mut face, mut body, purpose }: Outgoing) -> Result<Upstream, Failure> {
        self.choose_model(&mut body).await;
        if self.dialect == Dialect::Ollama {
            if face == Face::Chat {
                (face, body) = (Face::OllamaChat, ollama::from_chat(&body)?);
            }
            ollama::forbid_truncation(&mut body, self.window);
        }
        let mut request = self.post(face.route(), &body)?;
        if let Some(purpose) = purpose {
            request = request.header("x-habitus-purpose", purpose);
        }
        let response = self.send(request).await?;
        let kind = response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default();
        let is_stream = match self.dialect {
            Dialect::OpenAi => kind.starts_with("text/event-stream"),
            Dialect::Ollama => body["stream"] != false || kind.contains("ndjson"),
        };
        Ok(Upstream::remote(response, face, is_stream))
    }
}

pub(super) async fn whole_body(mut response: Response) -> Result<Vec<u8>, Failure> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| broken(error, "the backend's reply broke off"))? {
        body.extend_from_slice(&chunk);
        if body.len() > REPLY_BYTES_MAX {
            return Err(too_large());
        }
    }
    Ok(body)
}

pub(super) fn too_large() -> Failure {
    Failure::new(502, format!("the backend's reply is over the limit of {} MB", REPLY_BYTES_MAX >> 20))
}
