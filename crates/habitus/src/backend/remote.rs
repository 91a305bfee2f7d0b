//! A model behind an OpenAI-compatible server or Ollama.

use super::Upstream;
use super::ollama::{LoadedModels, WindowCheck};
use super::received::{Received, broken};
use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use habitus_protocol::{
    Dialect, Face, Failure, Outgoing, PromptSize, Secrets, exact, items, names_a_credential, ollama,
};
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, Method, RequestBuilder, Url};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// Stands for whichever model the backend lists first.
pub const UNNAMED: &str = "default";
const CONNECT_LIMIT: Duration = Duration::from_secs(15);
/// Home Assistant waits five seconds for the list of models.
const LIST_LIMIT: Duration = Duration::from_secs(3);

pub struct Remote {
    pub dialect: Dialect,
    /// The model that gets every request, if the owner chose one.
    pub model: Option<String>,
    pub(super) base: Url,
    key: Option<String>,
    secrets: Arc<Secrets>,
    /// The window that the owner wants of Ollama.
    window: Option<u32>,
    loaded: Arc<LoadedModels>,
    silence_limit: Duration,
    /// Made on first use: reading the system's certificates takes longer than a procedure's answer.
    client: OnceLock<reqwest::Result<Client>>,
    last_list: Mutex<Option<Value>>,
}

/// A URL's password and the long values of its query, also as they are sent and as a server would read them.
fn secrets_in(url: &Url) -> Vec<String> {
    let decoded = |text: &str| {
        let mut url = url.clone();
        url.set_query(Some(&format!("={}", text.replace('+', "%2B").replace('&', "%26"))));
        url.query_pairs().map(|(_, value)| value).collect::<String>()
    };
    let (user, password) = (decoded(url.username()), url.password().map(decoded));
    let login = format!("{user}:{}", password.as_deref().unwrap_or_default());
    let header = (login != ":").then(|| BASE64_STANDARD.encode(login));
    // A short one is a setting, such as a version.
    let values = url.query_pairs().filter(|(name, value)| value.len() > 20 || names_a_credential(name));
    values.map(|(_, value)| value.into_owned()).chain([password.unwrap_or(user)]).chain(header).collect()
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
        let key = std::env::var(&settings.key_env).ok().filter(|key| !key.is_empty());
        Ok(Self {
            dialect: if base.path() == "/" { Dialect::Ollama } else { Dialect::OpenAi },
            model: Some(settings.model.clone()).filter(|model| !model.is_empty()),
            secrets: Secrets::new(key.iter().cloned().chain(secrets_in(&base))).into(),
            base,
            key,
            window: Some(settings.context_window).filter(|window| *window > 0),
            loaded: Arc::default(),
            silence_limit: Duration::from_secs(settings.timeout_seconds),
            client: OnceLock::new(),
            last_list: Mutex::default(),
        })
    }

    /// Without any password or query, since clients see it in errors.
    pub fn address(&self) -> String {
        self.base.origin().ascii_serialization() + &self.secrets.mask_text(self.base.path().trim_end_matches('/'), b"")
    }

    pub fn request(&self, method: Method, route: &str) -> Result<RequestBuilder, Failure> {
        self.request_at(method, &format!("{}/{route}", self.base.path().trim_end_matches('/')))
    }

    fn request_at(&self, method: Method, path: &str) -> Result<RequestBuilder, Failure> {
        let client = self
            .client
            .get_or_init(|| client_for(&self.base, self.silence_limit))
            .as_ref()
            .map_err(|error| Failure::new(500, error))?;
        let mut url = self.base.clone();
        url.set_path(path);
        let request = client.request(method, url);
        Ok(match &self.key {
            Some(key) => request.bearer_auth(key),
            None => request,
        })
    }

    pub fn post(&self, route: &str, body: &Value) -> Result<RequestBuilder, Failure> {
        Ok(self.request(Method::POST, route)?.header(CONTENT_TYPE, "application/json").body(exact::text(body)))
    }

    /// Any status but a success is a failure.
    pub async fn send(&self, request: RequestBuilder) -> Result<Received, Failure> {
        let response = Received::after(request, self.secrets.clone())
            .await
            .map_err(|error| broken(error, &format!("the backend at {} does not answer", self.address())))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let guess = if status == 404 && self.dialect == Dialect::Ollama {
            " (taken for Ollama; an OpenAI base ends in /v1)"
        } else {
            ""
        };
        Err(response.failure(&format!("the backend at {}{guess} answered {status}", self.address())).await)
    }

    pub async fn json(&self, request: RequestBuilder) -> Result<Value, Failure> {
        self.send(request).await?.json().await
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

    pub(super) async fn call(
        &self,
        Outgoing { mut face, mut body, purpose }: Outgoing,
        headers: reqwest::header::HeaderMap,
    ) -> Result<Upstream, Failure> {
        self.choose_model(&mut body).await;
        let model = body["model"].as_str().unwrap_or_default().trim_end_matches(":latest").to_owned();
        if self.dialect == Dialect::Ollama {
            if face == Face::Chat {
                (face, body) = (Face::OllamaChat, ollama::from_chat(&body)?);
            }
            if purpose.is_some() {
                ollama::fill_in(&mut body, &self.loaded.settings_for(&model));
            }
            if let Some(window) = self.window {
                ollama::fill_in(&mut body, &json!({"options": {"num_ctx": window}}));
            }
        }
        let mut request = self.post(face.route(), &body)?.headers(headers);
        if let Some(purpose) = purpose {
            request = request.header("x-habitus-purpose", purpose);
        }
        let response = self.send(request).await?;
        if self.dialect == Dialect::Ollama && purpose.is_none() {
            self.loaded.note_request(&model, &body);
        }
        let kind = response.content_type().unwrap_or_default();
        let is_stream = match self.dialect {
            Dialect::OpenAi => kind.starts_with("text/event-stream"),
            Dialect::Ollama => body["stream"] != false || kind.contains("ndjson"),
        };
        let root = self.base.path().trim_end_matches('/').trim_end_matches("/v1");
        let check = WindowCheck {
            size: PromptSize::of(&body),
            model,
            dialect: self.dialect,
            running: self.request_at(Method::GET, &format!("{root}/api/ps"))?,
            loaded: self.loaded.clone(),
        };
        Ok(Upstream::remote(response, face, is_stream, check))
    }
}
