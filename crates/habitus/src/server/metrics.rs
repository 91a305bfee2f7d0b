//! Counts since the server started, for Prometheus.

use axum::http::StatusCode;
use habitus_core::cycle::Path;
use habitus_store::Spent;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use std::time::Duration;

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Label<T> = [(&'static str, T); 1];

pub struct Metrics {
    registry: Registry,
    requests: Family<Label<&'static str>, Counter>,
    seconds: Family<Label<&'static str>, Histogram>,
    responses: Family<Label<u16>, Counter>,
    calls: Family<Label<&'static str>, Counter>,
    tokens: Family<Label<&'static str>, Counter>,
    queued: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("habitus"),
            requests: Family::default(),
            seconds: Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.00025, 4.0, 10))),
            responses: Family::default(),
            calls: Family::default(),
            tokens: Family::default(),
            queued: Gauge::default(),
        };
        let Self { registry, requests, seconds, responses, calls, tokens, queued } = &mut metrics;
        registry.register("requests", "Requests for a reply, by how it was made", requests.clone());
        registry.register("response_seconds", "The time until a reply begins", seconds.clone());
        registry.register("http_responses", "Responses on all routes, by status", responses.clone());
        registry.register("model_replies", "The model's replies to clients, by how they ended", calls.clone());
        registry.register("model_tokens", "The tokens of those replies and their prompts", tokens.clone());
        registry.register("queue_depth", "Requests that are at the model or wait for it", queued.clone());
        for path in [Path::Compiled, Path::Procedure, Path::Guided, Path::Declined] {
            requests.get_or_create(&[("path", path.name())]).inc_by(0);
        }
        metrics
    }

    pub fn note_answer(&self, path: Path, took: Duration) {
        self.requests.get_or_create(&[("path", path.name())]).inc();
        self.seconds.get_or_create(&[("path", path.name())]).observe(took.as_secs_f64());
    }

    pub fn note_status(&self, status: StatusCode) {
        self.responses.get_or_create(&[("status", status.as_u16())]).inc();
    }

    /// `None` for a reply that broke off.
    pub fn note_call(&self, spent: Option<&Spent>) {
        self.calls.get_or_create(&[("outcome", if spent.is_some() { "ended" } else { "broken" })]).inc();
        for (kind, tokens) in
            spent.iter().flat_map(|spent| [("prompt", spent.prompt_tokens), ("completion", spent.completion_tokens)])
        {
            self.tokens.get_or_create(&[("kind", kind)]).inc_by(tokens as u64);
        }
    }

    pub fn render(&self, queued: usize) -> String {
        self.queued.set(queued as i64);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}
