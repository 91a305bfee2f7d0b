//! `/metrics`, for Prometheus.

mod counts;
mod savings;

pub use counts::Metrics;

use super::grant::Grant;
use super::{App, ServedMind};
use crate::config::Scope;
use crate::report::breakdown::breakdown;
use axum::Extension;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;
use std::sync::Arc;

const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Any key gets the server's counts. What the mind's other clients use and spend needs a scope.
pub async fn scrape(
    State(app): State<Arc<App>>,
    Extension(mind): Extension<Arc<ServedMind>>,
    Extension(grant): Extension<Arc<Grant>>,
) -> impl IntoResponse {
    let mut registry = Registry::with_prefix("habitus");
    registry.register_collector(Box::new(app.metrics.clone()));
    let queued = ConstGauge::new(app.in_flight() as i64);
    registry.register("queue_depth", "Requests that are at the model or wait for it", queued);
    if grant.has(Scope::Metrics) {
        // The counts matter most when the mind is in trouble, so that does not fail the scrape.
        let read = mind.look(|services| services.store.reading(|| breakdown(services))).await;
        registry.register("mind_up", "Whether the mind could be read", ConstGauge::new(i64::from(read.is_ok())));
        match read {
            Ok(breakdown) => savings::register(&mut registry, &breakdown),
            Err(error) => tracing::warn!("/metrics cannot read the mind: {error:#}"),
        }
    }
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry).expect("a string takes any text");
    ([(header::CONTENT_TYPE, CONTENT_TYPE)], text)
}
