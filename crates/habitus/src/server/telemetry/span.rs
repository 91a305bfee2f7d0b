//! One request, from its arrival to the end of its reply. It is given no text, and keeps only what looks like an id.

use super::instruments::Measures;
use super::{Operation, Recorder};
use crate::report::breakdown::{OTHER, is_an_id};
use axum::http::HeaderMap;
use habitus_core::cycle::Path;
use habitus_method::RequestId;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{Span as _, SpanKind, Status, TraceContextExt, Tracer};
use opentelemetry::{Context, KeyValue, StringValue, Value};
use opentelemetry_http::{HeaderExtractor, HeaderInjector};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use std::sync::Arc;
use std::time::Instant;

/// How a reply ended. An empty `id` or `model` is left out.
pub struct Ending<'a> {
    pub id: &'a str,
    pub model: &'a str,
    pub finish: Option<&'a str>,
    /// The prompt's tokens and the reply's, if the model counted them.
    pub usage: Option<(usize, usize)>,
}

/// It ends when it is dropped. The default one is inert.
#[derive(Default)]
pub struct Span(Option<Box<Notes>>);

/// The last that was noted counts, since a method or another backend may answer after a failure.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Cancelled,
    Answered,
    Failed(u16),
}

struct Backend {
    provider: String,
    host: String,
    port: u16,
}

#[derive(Default)]
struct Reply {
    id: Option<String>,
    model: Option<String>,
    finish: Option<String>,
    usage: Option<(usize, usize)>,
}

struct Notes {
    recorder: Arc<Recorder>,
    trace: Option<opentelemetry_sdk::trace::Span>,
    operation: Operation,
    started: Instant,
    requested_model: Option<String>,
    request: Option<RequestId>,
    path: Option<&'static str>,
    backend: Option<Backend>,
    first_chunk_seconds: Option<f64>,
    reply: Reply,
    outcome: Outcome,
}

/// A client or a backend can put any text where an id belongs.
fn as_an_id(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| if is_an_id(text) { text } else { OTHER }.to_owned())
}

impl Span {
    pub(super) fn begin(
        recorder: Arc<Recorder>,
        operation: Operation,
        requested_model: Option<&str>,
        headers: &HeaderMap,
    ) -> Self {
        let trace = recorder.tracer.as_ref().map(|tracer| {
            let parent = TraceContextPropagator::new().extract_with_context(&Context::new(), &HeaderExtractor(headers));
            tracer.span_builder(operation.name()).with_kind(SpanKind::Client).start_with_context(tracer, &parent)
        });
        Self(Some(Box::new(Notes {
            recorder,
            trace,
            operation,
            started: Instant::now(),
            requested_model: requested_model.and_then(as_an_id),
            request: None,
            path: None,
            backend: None,
            first_chunk_seconds: None,
            reply: Reply::default(),
            outcome: Outcome::Cancelled,
        })))
    }

    /// Makes the backend's span a child of this one. Without traces, the headers stay as they are.
    pub fn propagate(&self, headers: &mut HeaderMap) {
        let Some(trace) = self.0.as_ref().and_then(|notes| notes.trace.as_ref()) else { return };
        let context = Context::new().with_remote_span_context(trace.span_context().clone());
        TraceContextPropagator::new().inject_context(&context, &mut HeaderInjector(headers));
        if trace.span_context().trace_state().header().is_empty() {
            headers.remove("tracestate");
        }
    }

    /// `path` is the name of a `Path`. A method's answer needs no other note.
    pub fn routed(&mut self, id: Option<RequestId>, path: &'static str) {
        let Some(notes) = &mut self.0 else { return };
        (notes.request, notes.path) = (id, Some(path));
        if notes.is_local() {
            notes.outcome = Outcome::Answered;
        }
    }

    /// `host` is empty for the embedded model.
    pub fn called(&mut self, provider: &str, host: &str, port: u16) {
        let Some(notes) = &mut self.0 else { return };
        notes.backend = Some(Backend { provider: provider.to_owned(), host: host.to_owned(), port });
    }

    /// For a stream. Only the first call counts.
    pub fn first_chunk(&mut self) {
        let Some(notes) = self.0.as_mut().filter(|notes| notes.first_chunk_seconds.is_none()) else { return };
        notes.first_chunk_seconds = Some(notes.started.elapsed().as_secs_f64());
    }

    pub fn replied(&mut self, &Ending { id, model, finish, usage }: &Ending) {
        let Some(notes) = &mut self.0 else { return };
        notes.reply = Reply { id: as_an_id(id), model: as_an_id(model), finish: finish.and_then(as_an_id), usage };
        notes.outcome = Outcome::Answered;
    }

    pub fn failed(&mut self, status: u16) {
        let Some(notes) = &mut self.0 else { return };
        notes.outcome = Outcome::Failed(status);
    }
}

impl Notes {
    fn is_local(&self) -> bool {
        self.path.is_some_and(|path| path == Path::Procedure.name() || path == Path::Compiled.name())
    }

    /// Those that metrics have too, but for the models. Each has few values.
    fn attributes(&self) -> Vec<KeyValue> {
        let backend = self.backend.as_ref().filter(|_| !self.is_local());
        let provider = backend.map_or(StringValue::from("habitus"), |backend| backend.provider.clone().into());
        let mut all = vec![
            KeyValue::new("gen_ai.operation.name", self.operation.name()),
            KeyValue::new("gen_ai.provider.name", provider),
        ];
        if let Some(Backend { host, port, .. }) = backend.filter(|backend| !backend.host.is_empty()) {
            all.push(KeyValue::new("server.address", host.clone()));
            all.push(KeyValue::new("server.port", i64::from(*port)));
        }
        all.extend(self.path.map(|path| KeyValue::new("habitus.path", path)));
        if self.outcome == Outcome::Answered {
            all.push(KeyValue::new("habitus.answered_by", if self.is_local() { "method" } else { "model" }));
        }
        all
    }

    fn models(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let models = [("gen_ai.request.model", &self.requested_model), ("gen_ai.response.model", &self.reply.model)];
        models.into_iter().filter_map(|(key, name)| Some((key, name.as_deref()?)))
    }

    fn bounded(&self, model: &str) -> StringValue {
        self.recorder.models.bounded(model, self.outcome == Outcome::Answered)
    }

    /// Those that only a span has.
    fn details(&self, measures: &Measures) -> Vec<KeyValue> {
        let mut all = Vec::from_iter(self.models().map(|(key, name)| KeyValue::new(key, name.to_owned())));
        all.extend(self.request.map(|id| KeyValue::new("habitus.request.id", id.0)));
        all.extend(self.reply.id.clone().map(|id| KeyValue::new("gen_ai.response.id", id)));
        let reasons = self.reply.finish.clone().map(|reason| Value::Array(vec![StringValue::from(reason)].into()));
        all.extend(reasons.map(|reasons| KeyValue::new("gen_ai.response.finish_reasons", reasons)));
        if let Some(seconds) = measures.first_chunk_seconds {
            all.push(KeyValue::new("gen_ai.request.stream", true));
            all.push(KeyValue::new("gen_ai.response.time_to_first_chunk", seconds));
        }
        if let Some((input, output)) = measures.usage {
            all.push(KeyValue::new("gen_ai.usage.input_tokens", input as i64));
            if self.operation == Operation::Chat {
                all.push(KeyValue::new("gen_ai.usage.output_tokens", output as i64));
            }
        }
        all
    }
}

impl Drop for Notes {
    fn drop(&mut self) {
        let measures = Measures {
            seconds: self.started.elapsed().as_secs_f64(),
            first_chunk_seconds: self.first_chunk_seconds,
            // Nobody bills for a method's answer.
            usage: self.reply.usage.filter(|_| !self.is_local()),
        };
        let error = match self.outcome {
            Outcome::Answered => None,
            Outcome::Cancelled => Some(KeyValue::new("error.type", "cancelled")),
            Outcome::Failed(status) => Some(KeyValue::new("error.type", status.to_string())),
        };
        let mut attributes = self.attributes();
        if let Some(mut trace) = self.trace.take().filter(|trace| trace.is_recording()) {
            // Collectors make metrics of spans' names too.
            if let Some(model) = &self.requested_model {
                trace.update_name(format!("{} {}", self.operation.name(), self.bounded(model)));
            }
            trace.set_attributes(attributes.iter().cloned().chain(self.details(&measures)).chain(error.clone()));
            if error.is_some() {
                trace.set_status(Status::error(""));
            }
            trace.end();
        }
        if let Some(instruments) = &self.recorder.instruments {
            attributes.extend(self.models().map(|(key, name)| KeyValue::new(key, self.bounded(name))));
            instruments.record(self.operation, &measures, &attributes, error);
        }
    }
}
