//! `[telemetry]`, with the standard `OTEL_` variables over it.

use crate::config;
use anyhow::Result;
use reqwest::Url;
use std::collections::HashMap;
use std::time::Duration;

pub struct Settings {
    /// `None` if they are not sent.
    pub traces: Option<Url>,
    pub metrics: Option<Url>,
    /// The exporter adds those of the environment.
    pub headers: HashMap<String, String>,
    /// These three are `None` where a variable is set, which the SDK reads by itself.
    pub service_name: Option<String>,
    pub sample_ratio: Option<f64>,
    pub interval: Option<Duration>,
    pub latest_names: bool,
}

/// By the standard, an empty variable is an unset one.
fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn says(name: &str, word: &str) -> bool {
    variable(name).is_some_and(|text| text.split(',').any(|item| item.trim().eq_ignore_ascii_case(word)))
}

/// `signal` is "traces" or "metrics".
fn destination(signal: &str, is_wanted: bool, endpoint: &str) -> Result<Option<Url>> {
    let upper = signal.to_uppercase();
    if !is_wanted || says("OTEL_SDK_DISABLED", "true") || says(&format!("OTEL_{upper}_EXPORTER"), "none") {
        return Ok(None);
    }
    let url_in = |name: &str| variable(name).map(|text| config::Telemetry::url(name, &text)).transpose();
    if let Some(whole) = url_in(&format!("OTEL_EXPORTER_OTLP_{upper}_ENDPOINT"))? {
        return Ok(Some(whole));
    }
    let mut url = match url_in("OTEL_EXPORTER_OTLP_ENDPOINT")? {
        Some(base) => base,
        None if endpoint.is_empty() => return Ok(None),
        None => config::Telemetry::url("endpoint", endpoint)?,
    };
    url.set_path(&format!("{}/v1/{signal}", url.path().trim_end_matches('/')));
    Ok(Some(url))
}

impl Settings {
    pub fn read(own: &config::Telemetry) -> Result<Self> {
        let (traces, metrics) =
            (destination("traces", own.traces, &own.endpoint)?, destination("metrics", own.metrics, &own.endpoint)?);
        // A cluster may set it for all its programs, so it is no reason not to serve.
        if (traces.is_some() || metrics.is_some()) && says("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc") {
            tracing::warn!("telemetry is sent over HTTP and not gRPC: name the collector's HTTP port, usually 4318");
        }
        let is_named = variable("OTEL_SERVICE_NAME").is_some()
            || variable("OTEL_RESOURCE_ATTRIBUTES").is_some_and(|pairs| {
                pairs.split(',').filter_map(|pair| pair.split_once('=')).any(|(key, _)| key.trim() == "service.name")
            });
        let interval = Duration::from_secs(own.interval_seconds.into());
        Ok(Self {
            traces,
            metrics,
            headers: own.headers.clone(),
            service_name: (!is_named).then(|| own.service_name.clone()),
            sample_ratio: variable("OTEL_TRACES_SAMPLER").is_none().then_some(own.sample_ratio),
            interval: variable("OTEL_METRIC_EXPORT_INTERVAL").is_none().then_some(interval),
            latest_names: own.latest_names || says("OTEL_SEMCONV_STABILITY_OPT_IN", "gen_ai_latest_experimental"),
        })
    }
}
