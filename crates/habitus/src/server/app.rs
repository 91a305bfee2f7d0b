//! What every request can reach, and the places that bound its work.

use super::metrics::Metrics;
use super::responses::Homes;
use super::telemetry::Telemetry;
use crate::backend::{Models, RUNTIME};
use crate::config::Config;
use crate::services::Setup;
use anyhow::Result;
use habitus_protocol::Failure;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

const SUBSCRIBERS_MAX: usize = 32;
/// Audits have this many places of their own at the embedded model, so that other requests cannot crowd them out.
const AUDITS_MAX: usize = 64;
/// Backends have their own limits. This one only bounds the server's memory.
const REMOTE_CALLS_MAX: usize = 10_000;

pub struct App {
    pub settings: crate::config::Server,
    pub models: Arc<Models>,
    pub passes_client_keys: bool,
    /// A place for each request that is at the embedded model or waits for it.
    queue: Arc<Semaphore>,
    audits: Arc<Semaphore>,
    remote_calls: Arc<Semaphore>,
    /// One for each core.
    embedders: Arc<Semaphore>,
    /// Held by the one client whose own texts are being embedded.
    pub bulk_embedding: Mutex<()>,
    pub subscribers: Arc<Semaphore>,
    /// Event streams end then, or a stop would wait for them.
    pub is_stopping: AtomicBool,
    pub response_homes: Homes,
    pub metrics: Metrics,
    pub telemetry: Telemetry,
}

fn join(places: &Arc<Semaphore>, most: usize) -> Result<OwnedSemaphorePermit, Failure> {
    places.clone().try_acquire_owned().map_err(|_| {
        let mut failure = Failure::new(429, format!("{most} requests already wait for the model, which is the limit"));
        failure.headers = [("retry-after".to_owned(), "1".to_owned())].into();
        failure
    })
}

impl App {
    pub fn new(config: &Config, setup: &Setup) -> Result<Arc<Self>> {
        let places = |count| Arc::new(Semaphore::new(count));
        Ok(Arc::new(Self {
            settings: config.server.clone(),
            models: setup.models.clone(),
            passes_client_keys: setup.models.backends.all().any(|chain| chain.first().endpoint.passes_client_key),
            queue: places(config.server.max_queue),
            audits: places(AUDITS_MAX),
            remote_calls: places(REMOTE_CALLS_MAX),
            embedders: places(std::thread::available_parallelism().map_or(1, usize::from)),
            bulk_embedding: Mutex::default(),
            subscribers: places(SUBSCRIBERS_MAX),
            is_stopping: AtomicBool::new(false),
            response_homes: Homes::default(),
            metrics: Metrics::new(),
            telemetry: Telemetry::start(config)?,
        }))
    }

    /// The requests that are at the embedded model or wait for it.
    pub fn queued(&self) -> usize {
        self.settings.max_queue - self.queue.available_permits()
    }

    /// Those at any model.
    pub fn in_flight(&self) -> usize {
        self.queued() + REMOTE_CALLS_MAX - self.remote_calls.available_permits()
    }

    pub fn join_remote_calls(&self) -> Result<OwnedSemaphorePermit, Failure> {
        join(&self.remote_calls, REMOTE_CALLS_MAX)
    }

    pub fn join_queue(&self, model: Option<&str>, is_an_audit: bool) -> Result<OwnedSemaphorePermit, Failure> {
        if !self.models.is_embedded(model) {
            return self.join_remote_calls();
        }
        let own_place = is_an_audit.then(|| self.audits.clone().try_acquire_owned().ok()).flatten();
        own_place.map_or_else(|| join(&self.queue, self.settings.max_queue), Ok)
    }

    /// Runs work of the embedder's when a core is free. If the future is dropped before that, it never starts.
    pub async fn embedding<T: Send + 'static>(&self, work: impl FnOnce(&Models) -> T + Send + 'static) -> Result<T> {
        let (core, models) = (self.embedders.clone().acquire_owned().await?, self.models.clone());
        Ok(RUNTIME.spawn_blocking(move || (work(&models), core).0).await?)
    }
}
