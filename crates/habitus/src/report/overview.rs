//! How the mind is doing: its need of the model, its errors, its forecasts and its dreams.

use super::contexts::{Savings, total_savings};
use super::{inbox, schema};
use crate::clock::written;
use crate::services::Services;
use anyhow::Result;
use habitus_core::cycle::MindMode;
use habitus_method::evidence::error_bound;
use habitus_store::{DreamRecord, Store};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

const PERIODS_MAX: usize = 24;

#[derive(Serialize, JsonSchema)]
pub struct Overview {
    #[schemars(with = "schema::MindMode")]
    mode: MindMode,
    requests: usize,
    without_model: usize,
    methods: usize,
    facts: usize,
    examples: usize,
    spaces: usize,
    in_play: usize,
    inbox: usize,
    savings: Savings,
    periods: Vec<Period>,
    max_error: f64,
    errors: Errors,
    calibration: Calibration,
}

#[derive(Serialize, JsonSchema)]
struct Period {
    #[schemars(with = "schema::Time")]
    from: String,
    requests: i64,
    needed_the_model: i64,
}

#[derive(Serialize, JsonSchema)]
struct Errors {
    without_model: Tally,
    with_model: Tally,
    spot_checks: Tally,
}

#[derive(Serialize, JsonSchema)]
pub struct Tally {
    checked: i64,
    wrong: i64,
    /// The 95% upper bound on the share that is wrong.
    bound: f64,
}

impl Tally {
    pub fn of((checked, wrong): (i64, i64)) -> Self {
        Self { checked, wrong, bound: error_bound(wrong as usize, checked as usize) }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Calibration {
    pub answers: i64,
    /// The expected calibration error, over ten bins.
    pub error: Option<f64>,
    bins: Vec<Bin>,
}

#[derive(Serialize, JsonSchema)]
struct Bin {
    answers: i64,
    forecast: f64,
    right: f64,
}

#[derive(Serialize, JsonSchema)]
pub struct Dream {
    id: String,
    #[schemars(with = "schema::DreamKind")]
    kind: String,
    #[schemars(with = "schema::Time")]
    at: String,
    finished: bool,
    #[schemars(with = "Vec<schema::Phase>")]
    phases: Value,
}

pub fn calibration(store: &Store) -> Result<Calibration> {
    let bin = |habitus_store::Bin { answers, forecast, right }| Bin { answers, forecast, right };
    let bins: Vec<Bin> = store.outcomes().calibration()?.into_iter().map(bin).collect();
    let answers: i64 = bins.iter().map(|bin| bin.answers).sum();
    let gaps: f64 = bins.iter().map(|bin| bin.answers as f64 * (bin.forecast - bin.right).abs()).sum();
    Ok(Calibration { answers, error: (answers > 0).then(|| gaps / answers as f64), bins })
}

/// The methods, and the examples, mistakes and advice that a model may be shown.
pub fn in_play(services: &Services) -> Result<usize> {
    Ok(services.store.pruning().guidance_count()?
        + services.store.methods().methods(None)?.len()
        + services.catalog().all_fitted(None)?.len())
}

pub fn dream(record: &DreamRecord) -> Dream {
    let DreamRecord { id, kind, at, is_finished, phases } = record;
    Dream { id: id.to_string(), kind: kind.clone(), at: written(*at), finished: *is_finished, phases: phases.clone() }
}

pub fn overview(services: &Services) -> Result<Overview> {
    let (store, stock) = (&services.store, services.life().stock()?);
    let period = |own: &habitus_store::Stretch| Period {
        from: written(own.started),
        requests: own.requests,
        needed_the_model: own.requests - own.without_model,
    };
    let periods = store.timelines().overall(PERIODS_MAX)?;
    Ok(Overview {
        mode: services.life().mode()?,
        requests: stock.requests,
        without_model: stock.without_the_model,
        methods: stock.methods,
        facts: stock.facts,
        examples: store.examples().verified_count()?,
        spaces: store.spaces().space_count()?,
        in_play: in_play(services)?,
        inbox: inbox::everything(services)?.len(),
        savings: total_savings(store, &services.config.prices)?,
        periods: periods.iter().map(period).collect(),
        max_error: services.config.learning.max_error,
        errors: Errors {
            without_model: Tally::of(store.outcomes().errors(false)?),
            with_model: Tally::of(store.outcomes().errors(true)?),
            spot_checks: Tally::of(store.outcomes().dissents()?),
        },
        calibration: calibration(store)?,
    })
}
