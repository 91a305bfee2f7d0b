//! An OpenTelemetry collector on loopback, which keeps what it is sent.

use opentelemetry_proto::tonic::collector::metrics::v1::ExportMetricsServiceRequest;
use opentelemetry_proto::tonic::collector::trace::v1::ExportTraceServiceRequest;
use opentelemetry_proto::tonic::common::v1::{AnyValue, KeyValue, any_value};
use opentelemetry_proto::tonic::metrics::v1::metric::Data;
use opentelemetry_proto::tonic::metrics::v1::{HistogramDataPoint, Metric};
use opentelemetry_proto::tonic::trace::v1::Span;
use prost::Message;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub struct Export {
    /// In lower case.
    pub head: String,
    pub body: Vec<u8>,
}

pub struct Collector {
    pub url: String,
    exports: Arc<Mutex<Vec<Export>>>,
}

fn plain(value: &AnyValue) -> Value {
    match value.value.as_ref().unwrap() {
        any_value::Value::StringValue(text) => text.as_str().into(),
        any_value::Value::BoolValue(flag) => (*flag).into(),
        any_value::Value::IntValue(number) => (*number).into(),
        any_value::Value::DoubleValue(number) => (*number).into(),
        any_value::Value::ArrayValue(list) => list.values.iter().map(plain).collect(),
        other => panic!("{other:?}"),
    }
}

/// As a JSON object.
pub fn attributes(pairs: &[KeyValue]) -> Value {
    pairs.iter().map(|pair| (pair.key.clone(), plain(pair.value.as_ref().unwrap()))).collect()
}

impl Collector {
    pub fn new() -> Self {
        Self::start(true)
    }

    /// It reads each export, and never answers.
    pub fn stuck() -> Self {
        Self::start(false)
    }

    fn start(answers: bool) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let collector = Self { url: format!("http://{}", listener.local_addr().unwrap()), exports: Arc::default() };
        let exports = collector.exports.clone();
        std::thread::spawn(move || {
            let mut waiting = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let mut reader = BufReader::new(&stream);
                let lines = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let head = lines.collect::<Vec<_>>().join("\n").to_lowercase();
                let length = head.lines().find_map(|line| line.strip_prefix("content-length:")?.trim().parse().ok());
                let mut body = vec![0; length.unwrap_or(0)];
                if reader.read_exact(&mut body).is_ok() {
                    exports.lock().unwrap().push(Export { head, body });
                }
                match answers {
                    true => {
                        drop(stream.write_all(b"HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"))
                    }
                    false => waiting.push(stream),
                }
            }
        });
        collector
    }

    /// Those to a path that ends so.
    pub fn exports(&self, path: &str) -> Vec<Export> {
        let is_to = |export: &&Export| export.head.split(' ').nth(1).is_some_and(|own| own.ends_with(path));
        self.exports.lock().unwrap().iter().filter(is_to).cloned().collect()
    }

    /// In the order that they began.
    pub fn spans(&self) -> Vec<Span> {
        let decoded = |export: Export| ExportTraceServiceRequest::decode(&export.body[..]).unwrap().resource_spans;
        let scopes = self.exports("/v1/traces").into_iter().flat_map(decoded).flat_map(|own| own.scope_spans);
        let mut spans: Vec<_> = scopes.flat_map(|own| own.spans).collect();
        spans.sort_by_key(|span| span.start_time_unix_nano);
        spans
    }

    /// The resource's attributes and the metrics, as they were last sent.
    pub fn metrics(&self) -> (Value, Vec<Metric>) {
        let export = self.exports("/v1/metrics").pop().expect("no metrics came");
        let mut latest = ExportMetricsServiceRequest::decode(&export.body[..]).unwrap().resource_metrics.remove(0);
        (attributes(&latest.resource.unwrap().attributes), latest.scope_metrics.remove(0).metrics)
    }

    pub fn histogram(&self, name: &str) -> Vec<HistogramDataPoint> {
        match self.metrics().1.into_iter().find(|metric| metric.name == name).and_then(|metric| metric.data) {
            Some(Data::Histogram(histogram)) => histogram.data_points,
            other => panic!("{name} is {other:?}"),
        }
    }
}
