//! Counts since the server started. Each has a fixed place, so a request takes no lock and hashes nothing.

use axum::http::StatusCode;
use habitus_core::cycle::Path;
use habitus_store::Spent;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeLabelValue, NoLabelSet};
use prometheus_client::metrics::MetricType;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const PATHS: [Path; 4] = [Path::Compiled, Path::Procedure, Path::Guided, Path::Declined];
/// In seconds. The last is the encoder's mark for infinity.
const BOUNDS: [f64; 11] = [0.00025, 0.001, 0.004, 0.016, 0.064, 0.256, 1.024, 4.096, 16.384, 65.536, f64::MAX];
/// A status has three digits.
const STATUSES: usize = 1_000;

/// The library's histogram takes a lock.
#[derive(Debug, Default)]
struct Times {
    buckets: [AtomicU64; BOUNDS.len()],
    micros: AtomicU64,
}

#[derive(Debug)]
struct Counts {
    /// By `Path`.
    times: [Times; PATHS.len()],
    statuses: [AtomicU64; STATUSES],
    ended: AtomicU64,
    broken: AtomicU64,
    prompt_tokens: AtomicU64,
    completion_tokens: AtomicU64,
}

#[derive(Clone, Debug)]
pub struct Metrics(Arc<Counts>);

impl Metrics {
    pub fn new() -> Self {
        Self(Arc::new(Counts {
            times: Default::default(),
            statuses: [const { AtomicU64::new(0) }; STATUSES],
            ended: 0.into(),
            broken: 0.into(),
            prompt_tokens: 0.into(),
            completion_tokens: 0.into(),
        }))
    }

    pub fn note_answer(&self, path: Path, took: Duration) {
        let (times, seconds) = (&self.0.times[path as usize], took.as_secs_f64());
        times.buckets[BOUNDS.partition_point(|bound| *bound < seconds)].fetch_add(1, Relaxed);
        times.micros.fetch_add(took.as_micros() as u64, Relaxed);
    }

    pub fn note_status(&self, status: StatusCode) {
        self.0.statuses[usize::from(status.as_u16())].fetch_add(1, Relaxed);
    }

    /// `None` for a reply that broke off.
    pub fn note_call(&self, spent: Option<&Spent>) {
        let Some(spent) = spent else {
            self.0.broken.fetch_add(1, Relaxed);
            return;
        };
        self.0.ended.fetch_add(1, Relaxed);
        self.0.prompt_tokens.fetch_add(spent.prompt_tokens as u64, Relaxed);
        self.0.completion_tokens.fetch_add(spent.completion_tokens as u64, Relaxed);
    }
}

fn counters<V: EncodeLabelValue>(
    encoder: &mut DescriptorEncoder,
    (name, help): (&str, &str),
    label: &str,
    counts: impl IntoIterator<Item = (V, u64)>,
) -> fmt::Result {
    let mut family = encoder.encode_descriptor(name, help, None, MetricType::Counter)?;
    counts.into_iter().try_for_each(|(value, count)| {
        family.encode_family(&[(label, value)])?.encode_counter::<NoLabelSet, _, u64>(&count, None)
    })
}

impl Collector for Metrics {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let Counts { times, statuses, ended, broken, prompt_tokens, completion_tokens } = &*self.0;
        let paths = PATHS.map(|path| {
            let Times { buckets, micros } = &times[path as usize];
            let buckets = Vec::from_iter(BOUNDS.into_iter().zip(buckets.iter().map(|count| count.load(Relaxed))));
            let count: u64 = buckets.iter().map(|(_, count)| count).sum();
            (path.name(), count, micros.load(Relaxed) as f64 / 1e6, buckets)
        });
        let requests = paths.iter().map(|(path, count, ..)| (*path, *count));
        counters(&mut encoder, ("requests", "Requests for a reply, by how it was made."), "path", requests)?;

        let help = "The time until a reply begins.";
        let mut family = encoder.encode_descriptor("response_seconds", help, None, MetricType::Histogram)?;
        for (path, count, seconds, buckets) in &paths {
            family
                .encode_family(&[("path", *path)])?
                .encode_histogram::<NoLabelSet>(*seconds, *count, buckets, None)?;
        }

        let seen = (0u16..).zip(statuses.iter().map(|count| count.load(Relaxed))).filter(|(_, count)| *count > 0);
        counters(&mut encoder, ("http_responses", "Responses on all routes, by status."), "status", seen)?;
        let replies = [("ended", ended.load(Relaxed)), ("broken", broken.load(Relaxed))];
        let about = ("model_replies", "The model's replies to clients, by how they ended.");
        counters(&mut encoder, about, "outcome", replies)?;
        let tokens = [("prompt", prompt_tokens.load(Relaxed)), ("completion", completion_tokens.load(Relaxed))];
        counters(&mut encoder, ("model_tokens", "The tokens of those replies and their prompts."), "kind", tokens)
    }
}
