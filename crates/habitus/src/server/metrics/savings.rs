//! A mind's savings, spending and errors as metrics. All are gauges, since estimates are revised and rows regrouped.

use crate::report::breakdown::{Breakdown, Figures, Tally};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use std::sync::atomic::AtomicU64;

type Labels = Vec<(&'static str, String)>;
type Gauges = Family<Labels, Gauge<f64, AtomicU64>>;

/// A figure that is `None` gets no series.
fn set<const N: usize>(gauges: &[Gauges; N], labels: &Labels, figures: [Option<f64>; N]) {
    for (family, figure) in gauges.iter().zip(figures) {
        if let Some(figure) = figure {
            family.get_or_create(labels).set(figure);
        }
    }
}

pub fn register(registry: &mut Registry, breakdown: &Breakdown) {
    let mut gauges = |(name, help): (&str, &str)| {
        let family = Gauges::default();
        registry.register(name, help, family.clone());
        family
    };
    let traffic = [
        ("context_requests", "The requests that a context has had"),
        ("context_local_answers", "Those that were answered without the model"),
        ("error_ceiling", "The share of a context's answers that may be wrong"),
    ];
    let saved = [
        ("saved_calls", "Calls that were not needed, net of the mind's own"),
        ("saved_tokens", "Their tokens"),
        ("saved_seconds", "Their time"),
        ("saved_money", "Their price"),
    ];
    let spent = [
        ("spent_calls", "Calls to the model, for clients' answers or for the mind itself"),
        ("spent_tokens", "Their tokens"),
        ("spent_money", "Their price"),
    ];
    let errors = [
        ("checks", "Answers of methods that were checked, by the model or by feedback"),
        ("failed_checks", "Those that were found wrong"),
        ("error_ratio", "The share of the checks that failed"),
    ];
    let (traffic, saved, spent, errors) =
        (traffic.map(&mut gauges), saved.map(&mut gauges), spent.map(&mut gauges), errors.map(&mut gauges));
    let count = |count: i64| Some(count as f64);

    for (context, row) in &breakdown.contexts {
        let labels = vec![("context", context.clone())];
        set(&traffic, &labels, [count(row.requests), count(row.without_model), row.max_error]);
    }
    for ((context, model), Figures { saved: net, answers, own, by_model, by_feedback }) in &breakdown.pairs {
        let pair = vec![("context", context.clone()), ("model", model.clone())];
        let with = |label, value: &str| [pair.clone(), vec![(label, value.to_owned())]].concat();
        set(&saved, &pair, [count(net.calls_saved), count(net.tokens_saved), Some(net.seconds_saved), net.money_saved]);
        for (purpose, worth) in [("answer", answers), ("own", own)] {
            let figures = [count(worth.calls_saved), count(worth.tokens_saved), worth.money_saved];
            set(&spent, &with("purpose", purpose), figures);
        }
        for (by, Tally { checks, wrong }) in [("model", *by_model), ("feedback", *by_feedback)] {
            let ratio = (checks > 0).then(|| wrong as f64 / checks as f64);
            set(&errors, &with("by", by), [count(checks), count(wrong), ratio]);
        }
    }
}
