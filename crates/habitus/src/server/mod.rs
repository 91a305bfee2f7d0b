//! `serve` and `mcp`: the mind behind OpenAI's, Anthropic's and Ollama's routes, and MCP.

mod access;
mod answering;
mod app;
mod audits;
mod catalog;
mod chat;
mod dreams;
mod embeddings;
mod events;
mod exchange;
mod feedback;
mod forgetting;
mod forward;
mod front;
mod grant;
mod heartbeat;
mod listener;
mod mcp;
mod memory;
mod metrics;
mod mind;
mod open_request;
mod owner;
mod page;
mod paths;
mod readiness;
mod relay;
mod responses;
mod routes;
pub mod scheduler;
mod teaching;
mod telemetry;

use crate::backend::{Chain, Models, RUNTIME};
use crate::config::{Config, DEFAULT_NAME, Key, Scope};
use crate::services::Setup;
use anyhow::{Context, Result};
use app::App;
use axum::ServiceExt;
use axum::serve::ListenerExt;
use mind::ServedMind;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

/// Only this crate's events, since those of libraries may quote a request.
fn start_logging(config: &Config) -> Result<()> {
    use tracing_subscriber::layer::SubscriberExt;
    let own =
        tracing_subscriber::filter::Targets::new().with_target("habitus", config.server.log.parse::<tracing::Level>()?);
    let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(std::io::stderr);
    Ok(tracing::subscriber::set_global_default(tracing_subscriber::registry().with(lines).with(own))?)
}

/// Made before the port opens, so that no signal finds the default handler.
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    Ok(async move {
        #[cfg(unix)]
        let terminated = terminate.recv();
        #[cfg(not(unix))]
        let terminated = std::future::pending::<()>();
        tokio::select! {
            _ = terminated => {}
            _ = tokio::signal::ctrl_c() => {}
        }
    })
}

fn describe_models(models: &Models) {
    for remote in models.backends.all().map(Chain::first) {
        match remote.name.as_str() {
            DEFAULT_NAME => eprintln!("The model is at {}.", remote.endpoint.address()),
            name => eprintln!("The backend {name} is at {}.", remote.endpoint.address()),
        }
    }
    match models.embedded_name() {
        Some(name) => eprintln!("The model is {name}, embedded. It loads when a request first needs it."),
        None if models.name(None).is_none() => eprintln!("There is no model: what no method answers gets 422."),
        None => {}
    }
}

/// Serves until SIGTERM or Ctrl-C. A dream that is under way is dropped, which loses nothing.
pub fn serve(config: Config, setup: Setup, home: &Path, default_mind: &str) -> Result<()> {
    let callers_are_owner = config.server.callers_are_owner;
    let keys = config.server_keys(default_mind)?;
    let address = config.server.address(!keys.is_empty())?;
    start_logging(&config)?;
    RUNTIME.block_on(async {
        let stop = stop_signal()?;
        let listener = listener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
        let (app, mut minds) = (App::new(&config, &setup)?, BTreeMap::new());
        let mut mind = |name: &str| {
            if !minds.contains_key(name) {
                minds.insert(name.to_owned(), ServedMind::open(&crate::home::mind_path(home, name)?, &setup, &app)?);
            }
            anyhow::Ok(Arc::clone(&minds[name]))
        };
        let mut doors = Vec::new();
        for (secret, key) in &keys {
            doors.push(access::Door::locked(key, secret, mind(key.mind.as_deref().unwrap_or(default_mind))?));
        }
        if keys.is_empty() {
            doors.push(access::Door::open(callers_are_owner, mind(default_mind)?));
        }
        println!("Listening on http://{}", listener.local_addr()?);
        match keys.is_empty() || keys.iter().any(|(_, key)| key.scopes.contains(&Scope::Owner)) {
            true => eprintln!("Open that address in a browser to see and steer the mind."),
            false => eprintln!("No key opens the page: set HABITUS_OWNER_KEY to see and steer the mind in a browser."),
        }
        let speaks_for_the_owner = |(_, key): &(_, Key)| key.callers_are_owner || key.scopes.contains(&Scope::Owner);
        if (config.memory.pick_up_over_http || config.expansion.over_http)
            && !callers_are_owner
            && !keys.iter().any(speaks_for_the_owner)
        {
            tracing::warn!(
                "`pick_up_over_http` and `over_http` are for your own requests, and none is: set `callers_are_owner`"
            );
        }
        describe_models(&app.models);
        let (stopping, stopped) = tokio::sync::oneshot::channel();
        // Without this a short reply can wait 40 ms for the client's acknowledgement.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        let (shared, front) = (app.clone(), front::Front::new(app.clone(), doors)?);
        let service = tower::service_fn(move |request| Box::pin(front.clone().serve(request))).into_make_service();
        let server = axum::serve(listener, service).with_graceful_shutdown(async move {
            stop.await;
            shared.is_stopping.store(true, Ordering::Relaxed);
            let _ = stopping.send(());
        });
        let patience = async {
            let _ = stopped.await;
            tokio::time::sleep(Duration::from_secs(config.server.shutdown_seconds)).await;
        };
        tokio::select! {
            served = server => served?,
            () = patience => tracing::warn!("stopped with requests still in flight"),
        }
        for mind in minds.values() {
            mind.catch_up().await;
        }
        app.telemetry.shutdown();
        for (name, _) in minds.iter().filter(|(_, mind)| !mind.scheduler.stop()) {
            tracing::info!("mind {name} was in the middle of a dream, which the next start takes up");
        }
        Ok(())
    })
}

/// Serves MCP until standard input closes.
pub fn serve_stdio(config: Config, setup: Setup, home: &Path, mind: &str) -> Result<()> {
    start_logging(&config)?;
    let app = App::new(&config, &setup)?;
    let mind = ServedMind::open(&crate::home::mind_path(home, mind)?, &setup, &app)?;
    RUNTIME.block_on(async {
        let stop = stop_signal()?;
        let served = tokio::select! {
            served = mcp::over_stdio(app.clone(), mind) => served,
            () = stop => Ok(()),
        };
        app.telemetry.shutdown();
        served
    })
}
