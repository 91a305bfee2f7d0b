//! The demo's stage: a scripted model on loopback, the real server in front of it, and a client of that server.

mod script;

pub use script::{Question, Script, finale};

use crate::backend::client_for;
use anyhow::{Context, Result, ensure};
use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use fastrand::Rng;
use script::{MODEL, PRICES};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// An instant model would outrun learning, as no real one does.
const MODEL_PAUSE: Duration = Duration::from_millis(8);
const PATIENCE: Duration = Duration::from_secs(120);

struct ScriptedModel {
    script: Script,
    random: Mutex<Rng>,
    calls: AtomicUsize,
}

impl ScriptedModel {
    async fn reply(&self, request: Value) -> Response {
        self.calls.fetch_add(1, Ordering::Relaxed);
        tokio::time::sleep(MODEL_PAUSE).await;
        let mut response =
            self.script.response(&request, &mut self.random.lock().unwrap_or_else(PoisonError::into_inner));
        if request["stream"] != true {
            return Json(response).into_response();
        }
        (response["object"], response["choices"][0]["delta"]) =
            ("chat.completion.chunk".into(), response["choices"][0]["message"].take());
        ([(CONTENT_TYPE, "text/event-stream")], format!("data: {response}\n\ndata: [DONE]\n\n")).into_response()
    }

    /// Returns its OpenAI base.
    async fn start(self: Arc<Self>) -> Result<String> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.context("cannot listen on loopback")?;
        let url = format!("http://{}/v1", listener.local_addr()?);
        let routes = axum::Router::new()
            .route(
                "/v1/models",
                get(async || Json(json!({"object": "list", "data": [{"id": MODEL, "object": "model"}]}))),
            )
            .route("/v1/chat/completions", post(async move |Json(request): Json<Value>| self.reply(request).await));
        tokio::spawn(axum::serve(listener, routes).into_future());
        Ok(url)
    }
}

/// `habitus serve`, in a home that goes when this does.
struct TemporaryServer {
    child: Child,
    home: tempfile::TempDir,
}

impl TemporaryServer {
    /// Returns its URL too.
    fn start(backend: &str) -> Result<(Self, String)> {
        let home = tempfile::tempdir()?;
        let prices = format!("[prices]\n\"*\" = {{ input = {:?}, output = {:?} }}\n", PRICES.0, PRICES.1);
        std::fs::write(home.path().join("config.toml"), prices)?;
        let mut command = Command::new(std::env::current_exe()?);
        // The owner's keys, settings and collector have no part in it.
        for (name, _) in std::env::vars_os().filter(|(name, _)| name != "HABITUS_CACHE") {
            if ["HABITUS_", "OTEL_"].iter().any(|start| name.to_string_lossy().starts_with(start)) {
                command.env_remove(name);
            }
        }
        command.arg("--home").arg(home.path()).args(["--mind", "demo", "--backend", backend, "serve", "--port", "0"]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(std::fs::File::create(home.path().join("log"))?);
        let (mut server, mut greeting) = (Self { child: command.spawn()?, home }, String::new());
        BufReader::new(server.child.stdout.as_mut().context("it has no output")?).read_line(&mut greeting)?;
        let log = || std::fs::read_to_string(server.home.path().join("log")).unwrap_or_default();
        let url = greeting
            .trim()
            .strip_prefix("Listening on ")
            .with_context(|| format!("the server did not start: {}", log()))?
            .to_owned();
        Ok((server, url))
    }
}

impl Drop for TemporaryServer {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// What a client got.
pub struct Served {
    pub id: String,
    pub answer: String,
    pub needed_the_model: bool,
}

pub struct Stage {
    pub url: String,
    client: reqwest::Client,
    model: Arc<ScriptedModel>,
    _server: TemporaryServer,
}

impl Stage {
    pub async fn set() -> Result<Self> {
        let model =
            Arc::new(ScriptedModel { script: Script::new(), random: Rng::with_seed(1).into(), calls: 0.into() });
        let (_server, url) = TemporaryServer::start(&model.clone().start().await?)?;
        Ok(Self { client: client_for(&url.parse()?, PATIENCE)?, url, model, _server })
    }

    pub fn script(&self) -> &Script {
        &self.model.script
    }

    /// As the model counts them, with those that habitus made for itself.
    pub fn model_calls(&self) -> usize {
        self.model.calls.load(Ordering::Relaxed)
    }

    async fn json_of(response: reqwest::Response) -> Result<Value> {
        let (status, body) = (response.status(), response.text().await?);
        ensure!(status.is_success(), "the demo's server answered {status}: {body}");
        Ok(serde_json::from_str(&body)?)
    }

    pub async fn ask(&self, body: &Value) -> Result<Served> {
        let response =
            self.client.post(format!("{}/v1/chat/completions", self.url)).body(body.to_string()).send().await?;
        let [id, path] = ["x-habitus-id", "x-habitus-path"]
            .map(|name| response.headers().get(name).and_then(|own| own.to_str().ok()).unwrap_or_default().to_owned());
        let answer =
            Self::json_of(response).await?["choices"][0]["message"]["content"].as_str().unwrap_or_default().to_owned();
        Ok(Served { id, answer, needed_the_model: !["procedure", "compiled"].contains(&path.as_str()) })
    }

    /// From the owner's API.
    pub async fn read(&self, path: &str) -> Result<Value> {
        Self::json_of(self.client.get(format!("{}/v1/mind/{path}", self.url)).send().await?).await
    }
}
