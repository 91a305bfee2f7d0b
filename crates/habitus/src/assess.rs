//! Plays a log of past calls to an empty mind, with the logged replies in the place of the model.

use crate::backend::{Completion, Models};
use crate::config::{Learning, Prices};
use crate::import::Row;
use crate::report::contexts::{ContextReport, Savings, report_of};
use crate::services::{Asking, Next, Services, Setup};
use crate::training::RetrainTrigger;
use anyhow::{Result, anyhow};
use habitus_core::cycle::{Path, Purpose};
use habitus_method::contexts::Mode;
use habitus_method::conversation::{Conversation, estimated_tokens};
use habitus_store::{Spending, Spent};
use serde::Serialize;

pub const CEILINGS: [f64; 3] = [0.01, 0.02, 0.05];
/// The mind learns after this many requests, about as a busy server does.
const ROUND: usize = 20;

#[derive(Serialize)]
pub struct Assessment {
    pub max_error: f64,
    /// The answers without the model that differ from the logged reply.
    pub wrong: usize,
    pub savings: Savings,
    pub contexts: Vec<ContextReport>,
}

fn said(row: &Row, request: &Conversation, model: &str) -> Completion {
    let text = row.output.clone().unwrap_or_default();
    let (prompt_tokens, completion_tokens) =
        row.logged.usage.unwrap_or((estimated_tokens(request.bytes()), estimated_tokens(text.len())));
    Completion {
        text,
        is_whole: true,
        spent: Spent {
            model: model.to_owned(),
            prompt_tokens,
            completion_tokens,
            micros: row.logged.micros.unwrap_or(0),
        },
    }
}

/// Whether the mind answered it alone, and differently. A call that is spared is worth what the log says it cost.
fn play(
    services: &mut Services,
    models: &Models,
    row: &Row,
    request: &Conversation,
    spared: &mut Vec<Spending>,
) -> Result<bool> {
    if row.turns.is_empty() {
        return services.exchange().pass("cannot be learned from").map(|_| false);
    }
    let model = row.logged.model.as_deref().unwrap_or("the model");
    let said = said(row, request, model);
    let (max_tokens, stops) = (row.logged.max_tokens, row.logged.stops.clone());
    let mut next =
        services.exchange().begin(&Asking { max_tokens, stops, ..Asking::new(request.clone(), Some(model)) })?;
    while let Next::Embed { request, inputs, texts } = next {
        next = services.exchange().embedded(request, &inputs, models.embed(&texts))?;
    }
    match next {
        Next::Done(answer) => {
            if let Some(id) = answer.id.filter(|_| answer.path != Path::Declined) {
                spared.push(Spending {
                    context: services.store.log().home_of(id)?,
                    model: model.to_owned(),
                    count: 1,
                    prompt_tokens: said.spent.prompt_tokens as f64,
                    completion_tokens: said.spent.completion_tokens as f64,
                    micros: said.spent.micros as f64,
                });
            }
            if let Some(id) = services.store.model_work().queued_spot_checks(1)?.pop() {
                services.store.ledger().save_call(
                    "spot_check",
                    None,
                    services.store.log().home_of(id)?,
                    &said.spent,
                )?;
                services.spot_checker().spot_checked(id, &said)?;
            }
            Ok(!services.catalog().are_alike(answer.method, &answer.text, &said.text)?)
        }
        Next::Call { request, .. } => services.exchange().replied(request, Purpose::Answer, Ok(said)).map(|_| false),
        // No context is off, so neither happens.
        Next::Embed { .. } | Next::Expand(..) | Next::Pass(_) => Ok(false),
    }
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

fn assess_at(max_error: f64, log: &[(Row, Conversation)], setup: &Setup, prices: &Prices) -> Result<Assessment> {
    let learning = Learning { max_error, mode: Mode::Auto, ..setup.config.learning.clone() };
    let config = crate::config::Config { learning, ..(*setup.config).clone() }.into();
    let (mut services, mut wrong) = (Services::open(":memory:".as_ref(), &Setup { config, ..setup.clone() })?, 0);
    services.upgrade().catch_up()?;
    let mut spared = Vec::new();
    for round in log.chunks(ROUND) {
        for (row, request) in round {
            wrong += usize::from(play(&mut services, &setup.models, row, request, &mut spared)?);
        }
        services.imitator().imitate(RetrainTrigger::Busy)?;
    }
    services.imitator().imitate(RetrainTrigger::Asked)?;
    let report = report_of(&services, prices, summed(spared))?;
    Ok(Assessment { max_error, wrong, savings: report.savings, contexts: report.contexts })
}

/// The rows are taken in the order of their times if all have one, and otherwise as they stand.
pub fn assess(mut log: Vec<(Row, Conversation)>, setup: &Setup, prices: &Prices) -> Result<Vec<Assessment>> {
    if log.iter().all(|(row, _)| row.logged.at.is_some() || row.turns.is_empty()) {
        log.sort_by_key(|(row, _)| row.logged.at);
    }
    std::thread::scope(|scope| {
        let runs = CEILINGS.map(|max_error| {
            scope.spawn({
                let log = &log;
                move || assess_at(max_error, log, setup, prices)
            })
        });
        runs.into_iter().map(|run| run.join().map_err(|_| anyhow!("the assessment failed"))?).collect()
    })
}
