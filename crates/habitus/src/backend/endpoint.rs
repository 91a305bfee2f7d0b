//! Where a backend is, and how a request gets there with its key.

use super::envelope::{API_KEY, CREDENTIALS, Envelope, X_API_KEY, key_in};
use super::received::{Document, Received, broken};
use crate::config::{Backend, Protocol};
use anyhow::{Context, Result, ensure};
use axum::body::Bytes;
use base64::prelude::{BASE64_STANDARD, Engine};
use habitus_protocol::{Failure, Secrets, names_a_credential};
use reqwest::header::{AUTHORIZATION, CONTENT_LENGTH, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, Method, Request, Url};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const CONNECT_LIMIT: Duration = Duration::from_secs(15);
/// After a burst, the connections beyond this many are closed.
const IDLE_CONNECTIONS_MAX: usize = 256;
pub const NO_RESPONSE: &str = "no_response";
const ANTHROPIC_VERSION: &str = "2023-06-01";
const JSON: HeaderValue = HeaderValue::from_static("application/json");

pub struct Endpoint {
    pub protocol: Protocol,
    is_guessed: bool,
    /// Without its login.
    base: Url,
    /// The path that the server's own routes start at. Not every OpenAI base shows it.
    root: Option<String>,
    credential: Option<(HeaderName, HeaderValue)>,
    pub passes_client_key: bool,
    headers: HeaderMap,
    keys: Vec<String>,
    secrets: Arc<Secrets>,
    silence_limit: Duration,
    /// Made on first use: reading the system's certificates takes longer than a procedure's answer.
    client: OnceLock<reqwest::Result<Client>>,
}

/// One request to a backend.
pub struct Errand<'a> {
    pub method: Method,
    /// As this server would have it: below `/v1`, or at the root.
    pub path: &'a str,
    pub envelope: &'a Envelope,
    /// The body is in the client's format, so its query and its Azure path hold too.
    pub is_native: bool,
    pub body: Bytes,
    pub is_json: bool,
    pub limit: Option<Duration>,
}

impl<'a> Errand<'a> {
    pub fn get(path: &'a str, envelope: &'a Envelope, limit: Duration) -> Self {
        Self { method: Method::GET, is_json: false, limit: Some(limit), ..Self::post(path, envelope, Bytes::new()) }
    }

    pub fn post(path: &'a str, envelope: &'a Envelope, body: impl Into<Bytes>) -> Self {
        Self { method: Method::POST, path, envelope, is_native: false, body: body.into(), is_json: true, limit: None }
    }
}

/// A URL's login as a header's token, with its password or else its user.
fn login_in(url: &Url) -> Option<(String, String)> {
    let decoded = |text: &str| {
        let mut url = url.clone();
        url.set_query(Some(&format!("={}", text.replace('+', "%2B").replace('&', "%26"))));
        url.query_pairs().map(|(_, value)| value).collect::<String>()
    };
    let (user, password) = (decoded(url.username()), url.password().map(decoded));
    let login = format!("{user}:{}", password.as_deref().unwrap_or_default());
    (login != ":").then(|| (BASE64_STANDARD.encode(login), password.unwrap_or(user)))
}

fn guessed_protocol(url: &Url) -> Protocol {
    match (url.host_str().unwrap_or_default(), url.path().trim_end_matches('/')) {
        ("api.anthropic.com", "") => Protocol::Anthropic,
        (host, "" | "/openai") if host.ends_with(".azure.com") => Protocol::Azure,
        (_, "") => Protocol::Ollama,
        _ => Protocol::OpenAi,
    }
}

fn secret_value(text: &str) -> Result<HeaderValue> {
    let mut value = HeaderValue::from_str(text).ok().context("a backend's key or header has a line break in it")?;
    value.set_sensitive(true);
    Ok(value)
}

fn credential(protocol: Protocol, key: &str) -> Result<(HeaderName, HeaderValue)> {
    Ok(match protocol {
        Protocol::Anthropic => (X_API_KEY, secret_value(key)?),
        Protocol::Azure => (API_KEY, secret_value(key)?),
        _ => (AUTHORIZATION, secret_value(&format!("Bearer {key}"))?),
    })
}

pub fn client_for(url: &Url, silence_limit: Duration) -> reqwest::Result<Client> {
    // Deprecated for lacking post-quantum key exchange, but lighter to build than aws-lc.
    #[allow(deprecated)]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = Client::builder()
        .user_agent(concat!("habitus/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_LIMIT)
        .read_timeout(silence_limit)
        .pool_max_idle_per_host(IDLE_CONNECTIONS_MAX)
        // Requests go to what the owner configured, and nowhere else.
        .redirect(reqwest::redirect::Policy::none());
    let is_local = matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
    let builder = if is_local { builder.no_proxy() } else { builder };
    if url.scheme() == "http" { builder.tls_certs_only([]) } else { builder }.build()
}

impl Endpoint {
    pub fn new(settings: &Backend) -> Result<Self> {
        let hint = "hint: give an OpenAI base such as http://localhost:8080/v1, or an Ollama root such as http://localhost:11434";
        let base = Url::parse(settings.url.trim()).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        let mut base = base.with_context(|| format!("`{}` is no backend's URL\n{hint}", settings.url))?;
        let path = base.path().trim_end_matches('/').to_owned();
        let routes = ["/chat/completions", "/api/chat", "/v1/messages", "/v1/responses"];
        ensure!(!routes.iter().any(|route| path.ends_with(route)), "the backend's URL names a route\n{hint}");
        let stated = settings.protocol()?;
        let protocol = stated.unwrap_or_else(|| guessed_protocol(&base));
        let root = match (protocol, path.strip_suffix("/v1")) {
            (Protocol::OpenAi | Protocol::Chat, root) => root.or(path.is_empty().then_some("")),
            (Protocol::Azure, root) => Some(root.unwrap_or(&path).trim_end_matches("/openai")),
            (_, root) => root.or(Some(&path)),
        };

        let key = std::env::var(&settings.key_env).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        // A short value in the query is a setting, such as a version.
        let in_query = base.query_pairs().filter(|(name, value)| value.len() > 20 || names_a_credential(name));
        let mut secrets: Vec<String> = in_query.map(|(_, value)| value.into_owned()).chain(key.clone()).collect();
        let mut headers = HeaderMap::new();
        if let Some((token, password)) = login_in(&base) {
            headers.insert(AUTHORIZATION, secret_value(&format!("Basic {token}"))?);
            secrets.extend([token, password]);
            let _ = (base.set_password(None), base.set_username(""));
        }
        let from_the_environment = settings.header_envs.iter().map(|(name, variable)| {
            let value = std::env::var(variable).with_context(|| format!("`header_envs` needs the variable {variable}"));
            value.map(|value| (name, value, true))
        });
        let written = settings.headers.iter().map(|(name, value)| Ok((name, value.clone(), names_a_credential(name))));
        for header in written.chain(from_the_environment) {
            let (name, value, is_secret) = header?;
            let name: HeaderName = name.parse().ok().with_context(|| format!("{name:?} is no header's name"))?;
            headers.insert(name, secret_value(value.trim())?);
            secrets.extend(value.split_whitespace().next_back().filter(|_| is_secret).map(str::to_owned));
        }
        Ok(Self {
            protocol,
            is_guessed: stated.is_none(),
            root: root.map(str::to_owned),
            base,
            credential: key.map(|key| credential(protocol, &key)).transpose()?,
            passes_client_key: settings.passes_client_key,
            headers,
            secrets: Secrets::new(secrets.clone()).into(),
            keys: secrets,
            silence_limit: Duration::from_secs(settings.timeout_seconds),
            client: OnceLock::new(),
        })
    }

    /// Without any query, since clients see it in errors.
    pub fn address(&self) -> String {
        self.base.origin().ascii_serialization() + &self.secrets.mask_text(self.base.path().trim_end_matches('/'), b"")
    }

    /// Whether no key, login or client's key goes with its requests.
    pub fn is_anonymous(&self) -> bool {
        self.keys.is_empty() && !self.passes_client_key
    }

    pub fn is_ollama(&self) -> bool {
        self.protocol == Protocol::Ollama
    }

    pub fn host_and_port(&self) -> (&str, u16) {
        (self.base.host_str().unwrap_or_default(), self.base.port_or_known_default().unwrap_or_default())
    }

    /// Whether the key that the backend sees is the client's to answer for.
    pub fn leaves_the_key_to(&self, envelope: &Envelope) -> bool {
        self.passes_client_key && (envelope.credential.is_some() || self.credential.is_none())
    }

    fn url(&self, &Errand { path, envelope, is_native, .. }: &Errand) -> Result<Url, Failure> {
        let azure_path = envelope.azure_path.as_deref().filter(|_| is_native && self.protocol == Protocol::Azure);
        let path = match (self.protocol, self.root.as_deref(), path.strip_prefix("/v1/")) {
            (Protocol::OpenAi | Protocol::Chat, _, Some(route)) => {
                [self.base.path().trim_end_matches('/'), "/", route].concat()
            }
            (_, Some(root), _) if let Some(own) = azure_path => [root, own].concat(),
            (Protocol::Azure, Some(root), Some(_)) => [root, "/openai", path].concat(),
            (_, Some(root), _) => [root, path].concat(),
            (_, None, _) => {
                return Err(Failure::new(404, format!("there is no route {path} below the backend's base")));
            }
        };
        let mut url = self.base.clone();
        url.set_path(&path);
        if let Some(query) = envelope.query.as_deref().filter(|_| is_native) {
            let (ours, name) =
                (self.base.query().unwrap_or_default(), |pair: &str| pair.split('=').next().map(str::to_owned));
            // Azure's version belongs to Azure's own path.
            let has_left_azure = envelope.azure_path.is_some() && azure_path.is_none();
            let is_kept = |pair: &&str| {
                !(has_left_azure && pair.starts_with("api-version=")
                    || ours.split('&').any(|own| name(own) == name(pair)))
            };
            let pairs = ours.split('&').chain(query.split('&').filter(is_kept)).filter(|pair| !pair.is_empty());
            url.set_query(Some(Vec::from_iter(pairs).join("&")).filter(|query| !query.is_empty()).as_deref());
        }
        Ok(url)
    }

    fn headers(&self, &Errand { envelope, is_native, is_json, .. }: &Errand) -> HeaderMap {
        let mut headers = envelope.headers.clone();
        // Clients such as curl often send JSON under another type.
        if is_json && !headers.get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(JSON.as_bytes())) {
            headers.insert(CONTENT_TYPE, JSON);
        }
        if self.protocol == Protocol::Anthropic {
            headers.entry("anthropic-version").or_insert(HeaderValue::from_static(ANTHROPIC_VERSION));
        }
        headers.extend(self.credential.clone());
        for (name, value) in &self.headers {
            headers.insert(name, value.clone());
        }
        if let Some((name, value)) = envelope.credential.as_ref().filter(|_| self.passes_client_key) {
            CREDENTIALS.iter().for_each(|name| drop(headers.remove(name)));
            let is_azures = |is_azure| is_azure == (self.protocol == Protocol::Azure);
            match is_native && is_azures(envelope.azure_path.is_some()) {
                true => headers.extend([(name.clone(), value.clone())]),
                false => headers.extend(credential(self.protocol, key_in(name, value)).ok()),
            }
        }
        headers
    }

    /// A failure's words are stored, and may repeat the client's key.
    fn secrets_with(&self, envelope: &Envelope) -> Arc<Secrets> {
        match envelope.credential.as_ref().filter(|_| self.passes_client_key) {
            Some((name, value)) => {
                Secrets::new(self.keys.iter().cloned().chain([key_in(name, value).to_owned()])).into()
            }
            None => self.secrets.clone(),
        }
    }

    /// The response, whatever its status.
    pub async fn exchange(&self, errand: Errand<'_>) -> Result<Received, Failure> {
        let client = self.client.get_or_init(|| client_for(&self.base, self.silence_limit));
        let client = client.as_ref().map_err(|error| Failure::new(500, error))?;
        let mut request = Request::new(errand.method.clone(), self.url(&errand)?);
        (*request.headers_mut(), *request.timeout_mut()) = (self.headers(&errand), errand.limit);
        if !errand.body.is_empty() || errand.method == Method::POST {
            // hyper leaves it out for an empty body, and some servers then answer 411.
            request.headers_mut().insert(CONTENT_LENGTH, errand.body.len().into());
            *request.body_mut() = Some(errand.body.clone().into());
        }
        match client.execute(request).await {
            Ok(response) => Ok(Received::new(response, errand.body, self.secrets_with(errand.envelope))),
            Err(error) => {
                let is_down = error.is_connect();
                let failure = broken(error, &format!("the backend at {} does not answer", self.address()));
                Err(if is_down { failure } else { failure.coded(NO_RESPONSE) })
            }
        }
    }

    /// Any status but a success is a failure.
    pub async fn send(&self, errand: Errand<'_>) -> Result<Received, Failure> {
        let response = self.exchange(errand).await?;
        if response.status().is_success() { Ok(response) } else { Err(self.failure(response).await) }
    }

    pub async fn failure(&self, response: Received) -> Failure {
        let status = response.status();
        let guess = if status == 404 && self.is_guessed && self.protocol == Protocol::Ollama {
            " (taken for Ollama; an OpenAI base ends in /v1, and `protocol` names any other kind)"
        } else {
            ""
        };
        response.failure(&format!("the backend at {}{guess} answered {status}", self.address())).await
    }

    pub async fn json(&self, errand: Errand<'_>) -> Result<Document, Failure> {
        self.send(errand).await?.document().await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(backend: &str, path: &str, query: Option<&str>, azure_path: Option<&str>) -> String {
        let endpoint = Endpoint::new(&toml::from_str(backend).unwrap()).unwrap();
        let (query, azure_path) = (query.map(str::to_owned), azure_path.map(str::to_owned));
        let envelope = Envelope { query, azure_path, ..Envelope::default() };
        let errand = Errand { is_native: true, ..Errand::post(path, &envelope, "") };
        endpoint.url(&errand).map_or_else(|failure| failure.status.to_string(), String::from)
    }

    #[test]
    fn each_kind_of_backend_gets_a_route_where_it_has_it() {
        let (chat, deployed) = ("/v1/chat/completions", Some("/openai/deployments/d/chat/completions"));
        let cases = [
            ("url = 'http://a/v1/'", chat, Some("x=1"), None, "http://a/v1/chat/completions?x=1"),
            ("url = 'http://a/v1'", "/tokenize", None, None, "http://a/tokenize"),
            ("url = 'http://a/v1beta/openai'", "/tokenize", None, None, "404"),
            ("url = 'http://a'\nprotocol = 'OpenAI'", chat, None, None, "http://a/chat/completions"),
            ("url = 'http://a/v1?v=1'", chat, Some("v=2&b"), None, "http://a/v1/chat/completions?v=1&b"),
            ("url = 'http://a/v1'", chat, Some("api-version=1"), deployed, "http://a/v1/chat/completions"),
            ("url = 'https://api.anthropic.com'", "/v1/messages", None, None, "https://api.anthropic.com/v1/messages"),
            ("url = 'http://a/x/v1'\nprotocol = 'anthropic'", "/v1/messages", None, None, "http://a/x/v1/messages"),
            ("url = 'http://a/o'\nprotocol = 'ollama'", "/api/chat", None, None, "http://a/o/api/chat"),
            (
                "url = 'https://r.openai.azure.com'",
                chat,
                None,
                None,
                "https://r.openai.azure.com/openai/v1/chat/completions",
            ),
            (
                "url = 'http://a/openai'\nprotocol = 'azure'",
                chat,
                Some("api-version=1"),
                deployed,
                "http://a/openai/deployments/d/chat/completions?api-version=1",
            ),
        ];
        for (backend, path, query, azure_path, expected) in cases {
            assert_eq!(url(backend, path, query, azure_path), expected, "{backend}");
        }
    }
}
