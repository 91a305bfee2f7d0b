//! Contexts as the page shows them: over time, with their measured error, and at other ceilings.

use super::contexts::{ContextReport, Savings, Selection, report_of, worth};
use super::outlook::forecasts;
use super::overview::Tally;
use super::schema;
use crate::clock::written;
use crate::services::Services;
use anyhow::Result;
use habitus_method::ContextId;
use habitus_store::{Spending, Stretch};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::HashMap;

const PERIODS_MAX: usize = 24;
/// A context's own is added to these.
const CEILINGS: [f64; 9] = [0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2];

#[derive(Serialize, JsonSchema)]
pub struct Jobs {
    /// Of the whole mind.
    savings: Savings,
    /// How many jobs it has.
    total: usize,
    /// The busiest first.
    jobs: Vec<Job>,
}

#[derive(Serialize, JsonSchema)]
struct Job {
    #[serde(flatten)]
    report: ContextReport,
    /// Whether its mode is the configured one, for want of its own.
    follows_default: bool,
    /// Equal runs of its requests, as far as they are still in the log.
    periods: Vec<JobPeriod>,
    /// The sum of their checks.
    error: Tally,
    /// Those that nobody has judged.
    disagreements: i64,
    /// Empty where no method's answers depend on the ceiling.
    forecasts: Vec<JobForecast>,
}

#[derive(Serialize, JsonSchema)]
struct JobPeriod {
    #[schemars(with = "schema::Time")]
    from: String,
    requests: i64,
    without_model: i64,
    /// Comparisons with the model: audits, spot checks, and answers that were held back in shadow.
    checks: i64,
    /// Those that differed, unless the model took its reply back or the owner sided with the method.
    wrong: i64,
}

/// What a ceiling would have saved of the requests so far, had it been proven from the start.
#[derive(Serialize, JsonSchema)]
struct JobForecast {
    max_error: f64,
    share: f64,
    calls: i64,
    /// At the mean price of the context's calls. Null if no model has a price.
    money: Option<f64>,
}

fn period(&Stretch { started, requests, without_model, checks, wrong }: &Stretch) -> JobPeriod {
    JobPeriod { from: written(started), requests, without_model, checks, wrong }
}

fn job_forecasts(
    services: &Services,
    id: ContextId,
    report: &ContextReport,
    calls: &[Spending],
) -> Result<Vec<JobForecast>> {
    let mut ceilings =
        Vec::from_iter(CEILINGS.into_iter().filter(|own| *own != report.max_error).chain([report.max_error]));
    ceilings.sort_by(f64::total_cmp);
    let mut paid = Savings::default();
    calls.iter().filter(|own| own.context == id).for_each(|own| paid += worth(own, 1, &services.config.prices));
    let requests = report.savings.requests;
    let priced = |(max_error, share): (f64, f64)| {
        let calls = share * requests as f64;
        let money = paid.money_saved.map(|money| money * calls / paid.calls_saved.max(1) as f64);
        JobForecast { max_error, share, calls: calls.round() as i64, money }
    };
    let shares = forecasts(services, id, &ceilings, requests)?;
    Ok(ceilings.into_iter().zip(shares).map(priced).collect())
}

pub fn jobs(services: &Services, selection: Selection) -> Result<Jobs> {
    let (store, prices) = (&services.store, &services.config.prices);
    let report = report_of(services, prices, store.ledger().spared_calls()?, None, selection)?;
    let ids = report.contexts.iter().map(|own| Ok(ContextId(own.id.parse()?))).collect::<Result<Vec<_>>>()?;
    let (timelines, open) = (store.timelines().of(&ids, PERIODS_MAX)?, store.disagreements().counts()?);
    let (open, calls) = (HashMap::<_, _>::from_iter(open), store.ledger().answer_calls()?);
    let job = |((report, id), runs): ((ContextReport, ContextId), Vec<Stretch>)| {
        Ok(Job {
            follows_default: store.contexts().mode(id)?.is_none(),
            periods: runs.iter().map(period).collect(),
            error: Tally::of(runs.iter().fold((0, 0), |sum, run| (sum.0 + run.checks, sum.1 + run.wrong))),
            disagreements: open.get(&id).copied().unwrap_or(0),
            forecasts: job_forecasts(services, id, &report, &calls)?,
            report,
        })
    };
    let jobs = report.contexts.into_iter().zip(ids).zip(timelines).map(job).collect::<Result<_>>()?;
    Ok(Jobs { savings: report.savings, total: report.total, jobs })
}
