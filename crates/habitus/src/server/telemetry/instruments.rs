//! The conventions' metrics, under the names of semantic conventions 1.41 or those of GenAI conventions 0.1.

use super::Operation;
use opentelemetry::KeyValue;
use opentelemetry::metrics::{Counter, Histogram, Meter};

/// The conventions give each histogram this many bounds.
const BOUNDS: i32 = 14;

enum Tokens {
    /// One histogram, in which an attribute tells input from output.
    ByType(Histogram<u64>),
    /// Each pair is for input and output.
    Apart { chats: [Histogram<u64>; 2], totals: [Counter<u64>; 2], embeddings: Histogram<u64> },
}

pub struct Instruments {
    chat_seconds: Histogram<f64>,
    embedding_seconds: Histogram<f64>,
    first_chunk_seconds: Histogram<f64>,
    tokens: Tokens,
}

/// What one request took.
pub struct Measures {
    pub seconds: f64,
    pub first_chunk_seconds: Option<f64>,
    pub usage: Option<(usize, usize)>,
}

fn bounds(first: f64, factor: f64) -> Vec<f64> {
    (0..BOUNDS).map(|step| first * factor.powi(step)).collect()
}

impl Instruments {
    pub fn new(meter: &Meter, latest_names: bool) -> Self {
        let seconds = |name: &str, about: &'static str| {
            let histogram = meter.f64_histogram(format!("gen_ai.client.{name}")).with_description(about);
            histogram.with_unit("s").with_boundaries(bounds(0.01, 2.0)).build()
        };
        let tokens = |name: &str| {
            let histogram =
                meter.u64_histogram(format!("gen_ai.client.{name}")).with_description("Tokens of a request");
            histogram.with_unit("{token}").with_boundaries(bounds(1.0, 4.0)).build()
        };
        let total = |name: &str| {
            let counter = meter.u64_counter(format!("gen_ai.client.{name}")).with_description("Tokens used");
            counter.with_unit("{token}").build()
        };
        let (whole, first) = ("The time until a reply has ended", "The time until a stream's first chunk");
        if !latest_names {
            let duration = seconds("operation.duration", whole);
            return Self {
                chat_seconds: duration.clone(),
                embedding_seconds: duration,
                first_chunk_seconds: seconds("operation.time_to_first_chunk", first),
                tokens: Tokens::ByType(tokens("token.usage")),
            };
        }
        Self {
            chat_seconds: seconds("inference.duration", whole),
            embedding_seconds: seconds("embeddings.duration", whole),
            first_chunk_seconds: seconds("inference.time_to_first_chunk", first),
            tokens: Tokens::Apart {
                chats: ["inference.operation.input_tokens", "inference.operation.output_tokens"].map(tokens),
                totals: ["inference.usage.input_tokens", "inference.usage.output_tokens"].map(total),
                embeddings: tokens("embeddings.operation.input_tokens"),
            },
        }
    }

    /// Only the duration has the attribute `error`.
    pub fn record(&self, operation: Operation, measures: &Measures, attributes: &[KeyValue], error: Option<KeyValue>) {
        let with = |more: Option<KeyValue>| Vec::from_iter(attributes.iter().cloned().chain(more));
        let is_chat = operation == Operation::Chat;
        if is_chat { &self.chat_seconds } else { &self.embedding_seconds }.record(measures.seconds, &with(error));
        if let Some(seconds) = measures.first_chunk_seconds {
            self.first_chunk_seconds.record(seconds, attributes);
        }
        let Some((input, output)) = measures.usage else { return };
        let counts = [("input", input as u64), ("output", output as u64)];
        for (at, (kind, count)) in counts.into_iter().enumerate().take(if is_chat { 2 } else { 1 }) {
            match &self.tokens {
                Tokens::ByType(usage) => usage.record(count, &with(Some(KeyValue::new("gen_ai.token.type", kind)))),
                Tokens::Apart { chats, totals, .. } if is_chat => {
                    chats[at].record(count, attributes);
                    totals[at].add(count, &with(Some(KeyValue::new("gen_ai.token.modality", "unknown"))));
                }
                Tokens::Apart { embeddings, .. } => embeddings.record(count, attributes),
            }
        }
    }
}
