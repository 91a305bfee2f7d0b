//! The exporters' way to the collector: the HTTP client that all our calls use, which follows no redirect.

use super::settings::Settings;
use crate::backend::{RUNTIME, client_for};
use anyhow::Result;
use opentelemetry_http::{Bytes, HttpClient, HttpError, Request, Response};
use opentelemetry_otlp::{Protocol, WithExportConfig, WithHttpConfig};
use reqwest::Url;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const EXPORT_LIMIT: Duration = Duration::from_secs(10);

#[derive(Debug)]
struct Collector {
    client: reqwest::Client,
    signal: &'static str,
    is_failing: AtomicBool,
}

impl Collector {
    /// Only a change is logged, so a collector that is down does not fill the log.
    fn note(&self, trouble: Option<String>) {
        match (self.is_failing.swap(trouble.is_some(), Ordering::Relaxed), trouble) {
            (false, Some(trouble)) => tracing::warn!("the collector does not take {}: {trouble}", self.signal),
            (true, None) => tracing::info!("the collector takes {} again", self.signal),
            _ => {}
        }
    }
}

#[async_trait::async_trait]
impl HttpClient for Collector {
    async fn send_bytes(&self, request: Request<Bytes>) -> Result<Response<Bytes>, HttpError> {
        let (client, mut request) = (self.client.clone(), reqwest::Request::try_from(request)?);
        *request.timeout_mut() = Some(EXPORT_LIMIT);
        // An exporter's thread has no runtime.
        let sent = RUNTIME.spawn(async move { client.execute(request).await }).await?;
        // The URL may hold a secret.
        let reply = sent.map_err(|error| anyhow::Error::from(error.without_url()));
        let reply = reply.inspect_err(|error| self.note(Some(format!("{error:#}"))))?;
        self.note((!reply.status().is_success()).then(|| format!("it answered with status {}", reply.status())));
        // The status and `retry-after` decide whether to try again. The body is of no use.
        let mut response = Response::new(Bytes::new());
        (*response.status_mut(), *response.headers_mut()) = (reply.status(), reply.headers().clone());
        Ok(response)
    }
}

pub fn exporting<B: WithExportConfig + WithHttpConfig>(
    exporter: B,
    signal: &'static str,
    url: &Url,
    settings: &Settings,
) -> Result<B> {
    let collector = Collector { client: client_for(url, EXPORT_LIMIT)?, signal, is_failing: false.into() };
    tracing::info!("{signal} go to the collector at {}", url.origin().ascii_serialization());
    Ok(exporter
        .with_protocol(Protocol::HttpBinary)
        .with_endpoint(url.as_str())
        .with_headers(settings.headers.clone())
        .with_http_client(collector))
}
