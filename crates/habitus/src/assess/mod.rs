//! Plays a log of past calls to an empty mind, with the logged replies in the place of the model.

mod estimate;
pub mod html;

use crate::backend::{Completion, Models};
use crate::config::{Config, Learning, Prices};
use crate::import::Row;
use crate::report::contexts::{ContextReport, Savings, Selection, report_of, worth};
use crate::services::{Asking, Next, Services, Setup};
use crate::training::RetrainTrigger;
use anyhow::Result;
use estimate::Estimator;
use habitus_core::cycle::{Path, Purpose};
use habitus_method::RequestId;
use habitus_method::contexts::Mode;
use habitus_method::conversation::{Conversation, estimated_tokens};
use habitus_store::{Spending, Spent};
use serde::Serialize;

/// The mind learns after this many requests, about as a busy server does.
const ROUND: usize = 20;
const PERIODS_MAX: usize = 30;
const PERIOD_REQUESTS_MIN: usize = 10;
/// So many of the answers that differ are kept to be shown.
const DIFFERENCES_MAX: usize = 200;

#[derive(Serialize)]
pub struct Assessment {
    pub max_error: f64,
    /// The log was played at another ceiling.
    pub is_estimate: bool,
    /// The answers without the model that differ from the logged reply.
    pub wrong: usize,
    pub savings: Savings,
    /// The share of the last fifth of the log that was answered without the model.
    pub last_fifth: f64,
    pub contexts: Vec<ContextReport>,
}

/// A run of the log's requests, at the configured ceiling.
#[derive(Clone, Default)]
pub struct Period {
    /// Microseconds since 1970, if the log has times.
    pub started: Option<i64>,
    pub requests: usize,
    pub without_model: usize,
    pub wrong: usize,
}

/// An answer without the model that is unlike the logged reply.
#[derive(Serialize)]
pub struct Difference {
    pub line: u64,
    pub request: String,
    pub logged: String,
    pub answer: String,
}

pub struct Findings {
    /// The lowest first.
    pub ceilings: Vec<Assessment>,
    /// What all the log's usable calls were worth.
    pub spent: Savings,
    /// The share of the last fifth's cost that was saved.
    pub late_money_share: f64,
    pub periods: Vec<Period>,
    /// The first of them.
    pub differences: Vec<Difference>,
}

/// The requests that were answered without the model under one ceiling.
#[derive(Default)]
struct Spared {
    calls: Vec<Spending>,
    wrong: usize,
    in_last_fifth: usize,
}

fn said(row: &Row, request: &Conversation, model: &str) -> Completion {
    let text = row.output.clone().unwrap_or_default();
    let prompt_bytes = request.bytes() + request.tools.as_ref().map_or(0, String::len);
    let (prompt_tokens, completion_tokens) =
        row.logged.usage.unwrap_or((estimated_tokens(prompt_bytes), estimated_tokens(text.len())));
    Completion {
        text,
        is_whole: true,
        spent: Spent {
            model: model.to_owned(),
            prompt_tokens,
            completion_tokens,
            micros: row.logged.micros.unwrap_or(0),
            probability: None,
        },
    }
}

/// The request's id, and if the mind answered it alone, its answer and whether that differs from the log.
fn play(
    services: &Services,
    models: &Models,
    row: &Row,
    request: &Conversation,
    said: &Completion,
) -> Result<(RequestId, Option<(String, bool)>)> {
    let (max_tokens, stops, sampling) = (row.logged.max_tokens, row.logged.stops.clone(), row.logged.sampling.clone());
    let asking = Asking { max_tokens, stops, sampling, ..Asking::new(request.clone(), Some(&said.spent.model)) };
    let mut next = services.exchange().begin(&asking)?;
    while let Next::Embed { request, inputs, texts } = next {
        next = services.exchange().embedded(request, &inputs, models.embed(&texts))?;
    }
    Ok(match next {
        Next::Done(answer) | Next::Forget(_, answer) => {
            let is_wrong = !services.catalog().are_alike(answer.method, &answer.text, &said.text)?;
            (answer.id.unwrap_or_default(), (answer.path != Path::Declined).then_some((answer.text, is_wrong)))
        }
        Next::Call { request, .. } => {
            services.exchange().replied(request, Purpose::Answer, &Ok(said.clone())).map(|_| (request, None))?
        }
        // No context is off and no fact is known, so none of these happens.
        Next::Embed { request, .. }
        | Next::Prepare { request, .. }
        | Next::Expand(request, _)
        | Next::Pass(request) => (request, None),
    })
}

/// One for each context and model.
fn summed(mut calls: Vec<Spending>) -> Vec<Spending> {
    calls.sort_by(|a, b| (a.context, &a.model).cmp(&(b.context, &b.model)));
    calls.dedup_by(|call, sum| {
        let is_alike = (call.context, &call.model) == (sum.context, &sum.model);
        if is_alike {
            sum.count += call.count;
            sum.prompt_tokens += call.prompt_tokens;
            sum.completion_tokens += call.completion_tokens;
            sum.micros += call.micros;
        }
        is_alike
    });
    calls
}

/// The log is played at the configured ceiling, and the `others` are estimated beside it.
///
/// The rows are taken in the order of their times if all have one, and otherwise as they stand.
pub fn assess(
    mut log: Vec<(Row, Conversation)>,
    setup: &Setup,
    prices: &Prices,
    others: &[f64],
    on_progress: &dyn Fn(usize),
) -> Result<Findings> {
    if log.iter().all(|(row, _)| row.logged.at.is_some() || row.turns.is_empty()) {
        log.sort_by_key(|(row, _)| row.logged.at);
    }
    // A log has one reply to each request.
    let learning = Learning { mode: Mode::Auto, ask_again: false, ..setup.config.learning.clone() };
    let ceilings = Vec::from_iter(
        [learning.max_error].into_iter().chain(others.iter().copied().filter(|own| *own != learning.max_error)),
    );
    let config = Config { learning, ..(*setup.config).clone() }.into();
    let services = Services::open(":memory:".as_ref(), &Setup { config, ..setup.clone() })?;
    services.upgrade().catch_up()?;
    let (mut estimator, mut spared) =
        (Estimator::new(ceilings[1..].iter().copied()), Vec::from_iter(ceilings.iter().map(|_| Spared::default())));
    let (total, fifth) = (log.len(), log.len().div_ceil(5));
    let mut periods = vec![Period::default(); (total / PERIOD_REQUESTS_MIN).clamp(1, PERIODS_MAX)];
    let (mut late_cost, mut late_saving) = (0.0, 0.0);
    let (period_count, mut spent, mut differences) = (periods.len(), Savings::default(), Vec::new());
    for (at, (row, request)) in log.into_iter().enumerate() {
        if at % ROUND == 0 {
            while services.arbiter().settle_one()? {}
            services.imitator().imitate(RetrainTrigger::Busy)?;
            estimator.end_round(&services)?;
            on_progress(at);
        }
        let period = &mut periods[at * period_count / total];
        (period.started, period.requests) = (period.started.or(row.logged.at), period.requests + 1);
        if row.turns.is_empty() {
            services.exchange().pass("cannot be learned from")?;
            continue;
        }
        let said = said(&row, &request, row.logged.model.as_deref().unwrap_or("the model"));
        let (id, played) = play(&services, &setup.models, &row, &request, &said)?;
        let job = (services.store.log().home_of(id)?, said.spent.model.clone());
        // A call that is spared is worth what the log says it cost.
        let call = || Spending {
            context: job.0,
            model: job.1.clone(),
            count: 1,
            prompt_tokens: said.spent.prompt_tokens as f64,
            completion_tokens: said.spent.completion_tokens as f64,
            micros: said.spent.micros as f64,
        };
        let paid = worth(&call(), 1, prices);
        spent += paid;
        let verdict = played.as_ref().map(|(_, is_wrong)| *is_wrong);
        let cost = paid.money_saved.filter(|_| at + fifth >= total).unwrap_or(0.0);
        (late_cost, late_saving) = (late_cost + cost, late_saving + verdict.map_or(0.0, |_| cost));
        period.without_model += usize::from(verdict.is_some());
        period.wrong += usize::from(verdict == Some(true));
        if let Some((answer, true)) = played.filter(|_| differences.len() < DIFFERENCES_MAX) {
            let request = request.turns.last().map(|(_, text)| text.clone()).unwrap_or_default();
            differences.push(Difference { line: row.line, request, logged: said.text.clone(), answer });
        }
        for (spared, is_wrong) in
            spared.iter_mut().zip([verdict].into_iter().chain(estimator.play(&services, id, &job, &said.text)?))
        {
            let Some(is_wrong) = is_wrong else { continue };
            spared.calls.push(call());
            spared.wrong += usize::from(is_wrong);
            spared.in_last_fifth += usize::from(at + fifth >= total);
        }
    }
    services.imitator().imitate(RetrainTrigger::Routine)?;
    let assessment = |(max_error, Spared { calls, wrong, in_last_fifth }): (&f64, Spared)| {
        let (is_estimate, last_fifth) = (*max_error != ceilings[0], in_last_fifth as f64 / fifth as f64);
        let mut savings = Savings { requests: total as i64, without_model: calls.len() as i64, ..Savings::default() };
        let (calls, mut contexts) = (summed(calls), Vec::new());
        calls.iter().for_each(|own| savings += worth(own, 1, prices));
        if !is_estimate {
            contexts = report_of(&services, prices, calls, Some(&Default::default()), Selection::All)?.contexts;
        }
        Ok(Assessment { max_error: *max_error, is_estimate, wrong, savings, last_fifth, contexts })
    };
    let mut all: Vec<Assessment> = ceilings.iter().zip(spared).map(assessment).collect::<Result<_>>()?;
    all.sort_by(|a, b| a.max_error.total_cmp(&b.max_error));
    let late_money_share = if late_cost > 0.0 { late_saving / late_cost } else { 0.0 };
    Ok(Findings { ceilings: all, spent, late_money_share, periods, differences })
}
