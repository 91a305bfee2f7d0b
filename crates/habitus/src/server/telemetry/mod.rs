//! OpenTelemetry traces and metrics by the GenAI conventions. Nothing runs until a collector is configured.

mod collector;
mod instruments;
mod model_names;
mod settings;
mod span;

pub use span::{Ending, Span};

use crate::config::Config;
use anyhow::{Context, Result};
use axum::http::HeaderMap;
use collector::exporting;
use instruments::Instruments;
use model_names::ModelNames;
use opentelemetry::metrics::MeterProvider;
use opentelemetry::trace::TracerProvider;
use opentelemetry::{InstrumentationScope, KeyValue};
use opentelemetry_otlp::{MetricExporter, SpanExporter};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::metrics::{PeriodicReader, SdkMeterProvider};
use opentelemetry_sdk::trace::{Sampler, SdkTracer, SdkTracerProvider};
use reqwest::Url;
use settings::Settings;
use std::sync::Arc;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Chat,
    Embeddings,
}

impl Operation {
    fn name(self) -> &'static str {
        match self {
            Self::Chat => "chat",
            Self::Embeddings => "embeddings",
        }
    }
}

/// What the spans of requests write to.
struct Recorder {
    tracer: Option<SdkTracer>,
    instruments: Option<Instruments>,
    models: ModelNames,
}

/// Each provider sends from a thread of its own, and drops what it has no room for, so no request waits for it.
pub struct Telemetry {
    recorder: Option<Arc<Recorder>>,
    traces: Option<SdkTracerProvider>,
    metrics: Option<SdkMeterProvider>,
}

fn resource(settings: &Settings) -> Resource {
    let name = settings.service_name.clone().map(|name| KeyValue::new("service.name", name));
    Resource::builder().with_attributes(name).with_attribute(KeyValue::new("service.version", VERSION)).build()
}

fn traces(url: &Url, settings: &Settings) -> Result<SdkTracerProvider> {
    let exporter = exporting(SpanExporter::builder().with_http(), "traces", url, settings)?.build()?;
    let mut provider = SdkTracerProvider::builder().with_resource(resource(settings)).with_batch_exporter(exporter);
    if let Some(ratio) = settings.sample_ratio {
        provider = provider.with_sampler(Sampler::ParentBased(Box::new(Sampler::TraceIdRatioBased(ratio))));
    }
    Ok(provider.build())
}

fn metrics(url: &Url, settings: &Settings) -> Result<SdkMeterProvider> {
    let exporter = exporting(MetricExporter::builder().with_http(), "metrics", url, settings)?.build()?;
    let mut reader = PeriodicReader::builder(exporter);
    if let Some(interval) = settings.interval {
        reader = reader.with_interval(interval);
    }
    Ok(SdkMeterProvider::builder().with_resource(resource(settings)).with_reader(reader.build()).build())
}

impl Telemetry {
    pub fn start(config: &Config) -> Result<Self> {
        let settings = Settings::read(&config.telemetry)?;
        let traces = settings.traces.as_ref().map(|url| traces(url, &settings).context("cannot send traces"));
        let traces = traces.transpose()?;
        let metrics = settings.metrics.as_ref().map(|url| metrics(url, &settings).context("cannot send metrics"));
        let metrics = metrics.transpose()?;
        let scope = || InstrumentationScope::builder("habitus").with_version(VERSION).build();
        let meter = metrics.as_ref().map(|provider| provider.meter_with_scope(scope()));
        let recorder = Recorder {
            tracer: traces.as_ref().map(|provider| provider.tracer_with_scope(scope())),
            instruments: meter.map(|meter| Instruments::new(&meter, settings.latest_names)),
            models: ModelNames::default(),
        };
        Ok(Self { recorder: (traces.is_some() || metrics.is_some()).then(|| recorder.into()), traces, metrics })
    }

    /// The span continues the trace that the client's headers name.
    pub fn begin(&self, operation: Operation, requested_model: Option<&str>, headers: &HeaderMap) -> Span {
        let begun = |recorder: &Arc<Recorder>| Span::begin(recorder.clone(), operation, requested_model, headers);
        self.recorder.as_ref().map(begun).unwrap_or_default()
    }

    /// Sends what is left, and blocks for at most five seconds. The client of the collector logs any failure.
    pub fn shutdown(&self) {
        std::thread::scope(|threads| {
            if let Some(provider) = &self.traces {
                threads.spawn(|| drop(provider.shutdown()));
            }
            if let Some(provider) = &self.metrics {
                let _ = provider.shutdown();
            }
        });
    }
}
