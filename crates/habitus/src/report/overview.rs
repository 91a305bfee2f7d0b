//! How the mind is doing: its need of the model, its errors, its forecasts and its dreams.

use super::contexts::report;
use super::inbox;
use crate::clock::written;
use crate::services::Services;
use anyhow::Result;
use habitus_method::evidence::error_bound;
use habitus_store::{Bin, DreamRecord, Period, Store};
use serde_json::{Value, json};

const PERIODS_MAX: usize = 24;
/// A share of fewer requests than this would be mostly noise.
const PERIOD_REQUESTS_MIN: usize = 5;

/// `error` is the mean gap between forecast and outcome over ten bins, weighted by their answers.
pub fn calibration(store: &Store) -> Result<Value> {
    let bins = store.outcomes().calibration()?;
    let answers: i64 = bins.iter().map(|bin| bin.answers).sum();
    let gaps: f64 =
        bins.iter().map(|Bin { answers, forecast, right }| *answers as f64 * (forecast - right).abs()).sum();
    Ok(json!({"answers": answers, "error": (answers > 0).then(|| gaps / answers as f64), "bins": bins}))
}

/// The methods, and the examples, mistakes and advice that a model may be shown.
pub fn in_play(services: &Services) -> Result<usize> {
    Ok(services.store.pruning().guidance_count()?
        + services.store.methods().methods(None)?.len()
        + services.catalog().all_fitted(None)?.len())
}

pub fn dream(record: &DreamRecord) -> Value {
    let DreamRecord { id, kind, at, is_finished, phases } = record;
    json!({"id": id.to_string(), "kind": kind, "at": written(*at), "finished": is_finished, "phases": phases})
}

pub fn overview(services: &Services) -> Result<Value> {
    let (store, stock) = (&services.store, services.life().stock()?);
    let period = |Period { started, requests, with_model }: &Period| json!({"from": written(*started), "requests": requests, "needed_the_model": with_model});
    let periods = store.outcomes().periods((stock.requests / PERIOD_REQUESTS_MIN).clamp(1, PERIODS_MAX))?;
    let tally = |(checked, wrong): (i64, i64)| json!({"checked": checked, "wrong": wrong, "bound": error_bound(wrong as usize, checked as usize)});
    Ok(json!({
        "mode": services.life().mode()?, "requests": stock.requests, "without_model": stock.without_the_model, "methods": stock.methods,
        "facts": stock.facts, "examples": store.examples().verified_count()?, "spaces": store.spaces().space_count()?, "in_play": in_play(services)?,
        "inbox": inbox::everything(services)?.len(), "savings": report(services, &services.config.prices)?.savings,
        "periods": periods.iter().map(period).collect::<Value>(), "max_error": services.config.learning.max_error,
        "errors": {"without_model": tally(store.outcomes().errors(false)?), "with_model": tally(store.outcomes().errors(true)?), "spot_checks": tally(store.outcomes().dissents()?)},
        "calibration": calibration(store)?,
    }))
}
