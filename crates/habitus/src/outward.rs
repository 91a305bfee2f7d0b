//! Calls to the webhook and the MCP servers that the owner has configured.

use crate::backend::{RUNTIME, client_for};
use crate::config::McpServer;
use anyhow::{Context, Result, anyhow, ensure};
use habitus_core::cycle::ACTION_MILLIS_MAX;
use reqwest::Url;
use rmcp::model::{CallToolRequestParams, ProtocolVersion};
use rmcp::service::RunningService;
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::{ClientLifecycleMode, ClientServiceExt, RoleClient, ServiceError};
use serde_json::{Map, Value};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use tokio::process::{Child, Command};
use tokio::time::timeout;

const WEBHOOK_LIMIT: Duration = Duration::from_secs(10);
const ACTION_LIMIT: Duration = Duration::from_millis(ACTION_MILLIS_MAX as u64);
/// What a program needs to start, on Unix and on Windows. Any other variable may hold a secret.
const BASIC_VARIABLES: &str = "HOME LANG LC_ALL LC_CTYPE LOGNAME PATH SHELL TERM TMPDIR TZ USER \
    XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME \
    APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATHEXT PROCESSOR_ARCHITECTURE PROGRAMFILES SYSTEMDRIVE \
    SYSTEMROOT TEMP TMP USERNAME USERPROFILE";
/// Without these, a second habitus would keep its mind in another place than the owner's commands do.
const OWN_FOLDERS: [&str; 2] = ["HABITUS_HOME", "HABITUS_CACHE"];

pub enum Trouble {
    Failed(anyhow::Error),
    /// The call was sent, and no answer came.
    Unknown,
}

impl From<anyhow::Error> for Trouble {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

fn wait_for<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Result<T> {
    let (sender, receiver) = std::sync::mpsc::channel();
    RUNTIME.spawn(async move { sender.send(work.await).is_ok() });
    Ok(receiver.recv()?)
}

pub fn post(url: &str, body: &Value) -> Result<()> {
    let url = Url::parse(url)?;
    let request = client_for(&url, WEBHOOK_LIMIT)?
        .post(url)
        .timeout(WEBHOOK_LIMIT)
        .header("content-type", "application/json")
        .body(body.to_string());
    // A webhook's URL is often its secret.
    let status = wait_for(async { request.send().await })?.map_err(reqwest::Error::without_url)?.status();
    ensure!(status.is_success(), "it answered with status {status}");
    Ok(())
}

fn command(server: &McpServer) -> Result<Command> {
    let mut command = Command::new(&server.command[0]);
    command.args(&server.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let is_habitus = Path::new(&server.command[0]).file_stem().is_some_and(|name| name == "habitus");
    let inherited = BASIC_VARIABLES.split(' ').chain(OWN_FOLDERS.into_iter().filter(|_| is_habitus));
    let inherited = inherited.chain(server.pass_env.iter().map(String::as_str));
    command.env_clear().envs(inherited.filter_map(|name| Some((name, std::env::var_os(name)?))));
    if let Some(name) = &server.key_env {
        command.env(name, key(name)?);
    }
    command.envs(&server.env).kill_on_drop(true);
    Ok(command)
}

fn key(variable: &str) -> Result<String> {
    std::env::var(variable).with_context(|| format!("its key is to be read from {variable}"))
}

/// A server that is a program runs until its `Child` is dropped.
async fn connect(
    server: &McpServer,
    lifecycle: ClientLifecycleMode,
) -> Result<(RunningService<RoleClient, ()>, Option<Child>)> {
    let Some(url) = &server.url else {
        let mut child = command(server)?.spawn().with_context(|| format!("cannot start {}", server.command[0]))?;
        let pipes = child.stdout.take().zip(child.stdin.take()).context("it has no pipes")?;
        return Ok((().serve_with_lifecycle(pipes, lifecycle).await?, Some(child)));
    };
    let mut settings = StreamableHttpClientTransportConfig::with_uri(url.as_str());
    // A new session would send the call a second time.
    settings.reinit_on_expired_session = false;
    if let Some(name) = &server.key_env {
        settings = settings.auth_header(key(name)?);
    }
    let transport = StreamableHttpClientTransport::with_client(client_for(&Url::parse(url)?, ACTION_LIMIT)?, settings);
    Ok((().serve_with_lifecycle(transport, lifecycle).await?, None))
}

async fn call(server: McpServer, request: CallToolRequestParams) -> Result<String, Trouble> {
    let either = ClientLifecycleMode::Auto {
        preferred_versions: vec![ProtocolVersion::V_2026_07_28],
        legacy_version: Some(ProtocolVersion::LATEST_WITH_INITIALIZE),
    };
    let connected = async {
        match connect(&server, either).await {
            // Some older servers exit or fail on any request that comes before the handshake.
            Err(_) => connect(&server, ClientLifecycleMode::Initialize).await,
            connected => connected,
        }
    };
    let (client, _child) = timeout(ACTION_LIMIT / 2, connected)
        .await
        .unwrap_or_else(|_| Err(anyhow!("it does not answer")))
        .context("cannot reach the MCP server")?;
    let called = timeout(ACTION_LIMIT, client.call_tool(request)).await;
    let _ = timeout(Duration::from_secs(2), client.cancel()).await;
    let result = match called {
        Ok(Ok(result)) => result,
        Ok(Err(ServiceError::McpError(error))) => {
            return Err(anyhow!("the server refused the call: {}", error.message).into());
        }
        Ok(Err(_)) | Err(_) => return Err(Trouble::Unknown),
    };
    let text =
        result.content.iter().filter_map(|block| Some(block.as_text()?.text.as_str())).collect::<Vec<_>>().join("\n");
    let text = result.structured_content.filter(|_| text.is_empty()).map_or(text, |content| content.to_string());
    if result.is_error == Some(true) { Err(anyhow!("the tool reported an error: {text}").into()) } else { Ok(text) }
}

pub fn call_tool(server: &McpServer, tool: &str, arguments: Map<String, Value>) -> Result<String, Trouble> {
    let request = CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments);
    wait_for(call(server.clone(), request)).unwrap_or(Err(Trouble::Unknown))
}
