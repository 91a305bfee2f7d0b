//! What each context has saved, and what keeps it from saving more.

use super::code::what_it_needs;
use super::schema;
use crate::config::Prices;
use crate::library::Entry;
use crate::services::Services;
use anyhow::Result;
use habitus_method::contexts::{Frame, Mode};
use habitus_method::trial::clean_checks_needed;
use habitus_method::{ContextId, Stage};
use habitus_store::{Spending, Store};
use habitus_text::display::{counted, excerpt};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;

/// What is saved is net of the calls that the mind made for itself.
#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Savings {
    pub requests: i64,
    pub without_model: i64,
    pub own_calls: i64,
    pub calls_saved: i64,
    pub tokens_saved: i64,
    pub seconds_saved: f64,
    /// Null if no model has a price.
    pub money_saved: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
pub struct ContextReport {
    pub id: String,
    #[schemars(with = "schema::Mode")]
    pub mode: Mode,
    /// The start of its fixed text.
    pub label: String,
    pub savings: Savings,
    /// In shadow mode, the answers held back.
    pub held_back: i64,
    /// Those of them that were the model's too.
    pub held_back_agreed: i64,
    /// The requests that the model got again.
    pub repeats: i64,
    /// Those that it then answered differently.
    pub repeats_changed: i64,
    pub blockers: Vec<String>,
}

pub struct Report {
    pub savings: Savings,
    /// The busiest first.
    pub contexts: Vec<ContextReport>,
}

impl std::ops::AddAssign for Savings {
    fn add_assign(&mut self, other: Self) {
        self.requests += other.requests;
        self.without_model += other.without_model;
        self.own_calls += other.own_calls;
        self.calls_saved += other.calls_saved;
        self.tokens_saved += other.tokens_saved;
        self.seconds_saved += other.seconds_saved;
        self.money_saved = self.money_saved.into_iter().chain(other.money_saved).reduce(|a, b| a + b);
    }
}

pub fn label(store: &Store, context: ContextId) -> Result<String> {
    let definition = store.contexts().context(context)?;
    let texts: Vec<String> = definition.turns.iter().map(|(_, text)| Frame::shown(text)).collect();
    let options =
        definition.options().as_object().map(|options| options.keys().cloned().collect::<Vec<_>>().join(", "));
    let text = if texts.is_empty() { "(no instructions)".to_owned() } else { excerpt(&texts.join(" / ")) };
    Ok(options.map_or(text.clone(), |options| format!("{text} [{options}]")))
}

fn context_report(
    services: &Services,
    context: ContextId,
    savings: Savings,
    [held_back, held_back_agreed, cut]: [i64; 3],
) -> Result<ContextReport> {
    let (store, max_error) = (&services.store, services.config.learning.max_error);
    let (mode, imitations, methods) = (
        store.contexts().mode(context)?.unwrap_or(services.config.learning.mode),
        store.replies().imitations(context)?,
        store.methods().methods(Some(context))?,
    );
    let (repeats, repeats_changed) =
        imitations.iter().fold((0, 0), |sum, one| (sum.0 + one.repeats, sum.1 + one.changes));
    let mut blockers = Vec::from_iter(match mode {
        Mode::Off => Some("it is off, so nothing is learned".to_owned()),
        Mode::Shadow => Some(format!(
            "it is in shadow: {held_back} answers were held back, and the model gave the same in {held_back_agreed}"
        )),
        Mode::Approve | Mode::Auto => None,
    });
    if repeats_changed as f64 > max_error * repeats as f64 {
        blockers.push(format!(
            "the model disagrees with itself on {repeats_changed} of {}, and max_error is {}%; lower its temperature, or teach or approve",
            counted(repeats as usize, "repeated request"),
            max_error * 100.0
        ));
    }
    for stored in methods.iter().filter(|stored| stored.listed.stage != Stage::Disabled) {
        let need = match &stored.standing.trial {
            Some(trial) if stored.listed.stage == Stage::Candidate && trial.same() == trial.checks() => Some(format!(
                "it has {} of the {} clean checks that it needs",
                trial.checks(),
                clean_checks_needed(max_error)
            )),
            _ => what_it_needs(stored)
                .or((mode == Mode::Approve && !stored.standing.approved).then(|| "it waits for approval".to_owned())),
        };
        blockers
            .extend(need.map(|need| format!("method {} ({}): {need}", stored.listed.id, excerpt(&stored.method.name))));
    }
    let mut fitted = services.catalog().fitted_that_matter(Some(context))?;
    fitted.sort_by_key(|stored| (stored.description.prose.is_empty(), std::cmp::Reverse(stored.description.examples)));
    let need = |stored: &Entry| {
        Some(format!("method {} ({}): {}", stored.id, excerpt(&stored.description.name), stored.need()?))
    };
    blockers.extend(fitted.iter().filter(|stored| stored.stage != Stage::Disabled).filter_map(need));
    // A wording without a rule is no news where a label or record method reads it.
    let stuck = imitations.iter().filter(|_| fitted.is_empty()).flat_map(|imitated| &imitated.stuck);
    blockers.extend(
        stuck.map(|stuck| {
            format!("“{}” ({}): {}", excerpt(&stuck.wording), counted(stuck.replies, "request"), stuck.why)
        }),
    );
    if let unstored @ 1.. = store.contexts().unstored(context)? {
        let requests = counted(unstored, "request");
        blockers
            .push(format!("nothing is learned from {requests} with \"store\": false, and no imitation answers those"));
    }
    if cut > 0 {
        blockers.push(format!("nothing is learned from {}", counted(cut as usize, "cut-off or empty answer")));
    }
    if blockers.is_empty() && methods.is_empty() && fitted.is_empty() && savings.requests > savings.without_model {
        blockers.push("no wording recurs yet with replies that a program could write".to_owned());
    }
    let (id, label) = (context.to_string(), label(store, context)?);
    Ok(ContextReport { id, mode, label, savings, held_back, held_back_agreed, repeats, repeats_changed, blockers })
}

pub fn report(services: &Services, prices: &Prices) -> Result<Report> {
    report_of(services, prices, services.store.ledger().spared_calls()?)
}

/// For where it is known what the spared calls would have cost.
pub fn report_of(services: &Services, prices: &Prices, spared: Vec<Spending>) -> Result<Report> {
    let store = &services.store;
    let idle = store.contexts().taught_contexts()?.into_iter().chain(store.contexts().steered_contexts()?);
    let mut all: BTreeMap<ContextId, (Savings, [i64; 3])> = idle.map(|context| (context, Default::default())).collect();
    for (context, [requests, without_model, rest @ ..]) in store.ledger().traffic()? {
        all.insert(context, (Savings { requests, without_model, ..Savings::default() }, rest));
    }
    for (spendings, sign) in [(spared, 1), (store.ledger().own_calls()?, -1)] {
        for spending in spendings {
            all.entry(spending.context).or_default().0 += Savings {
                own_calls: if sign < 0 { spending.count } else { 0 },
                calls_saved: sign * spending.count,
                tokens_saved: sign * (spending.prompt_tokens + spending.completion_tokens).round() as i64,
                seconds_saved: sign as f64 * spending.micros / 1e6,
                money_saved: prices
                    .of(&spending.model, spending.prompt_tokens, spending.completion_tokens)
                    .map(|money| sign as f64 * money),
                ..Savings::default()
            };
        }
    }
    let mut savings = Savings {
        requests: store.requests().passes()?.iter().map(|(_, requests)| requests).sum(),
        ..Savings::default()
    };
    all.values().for_each(|(own, _)| savings += *own);
    // The contexts that have expired count only in the total.
    all.remove(&ContextId(0));
    let contexts = all.into_iter().map(|(context, (savings, rest))| context_report(services, context, savings, rest));
    let mut contexts: Vec<ContextReport> = contexts.collect::<Result<_>>()?;
    contexts.sort_by_key(|context| std::cmp::Reverse(context.savings.requests));
    Ok(Report { savings, contexts })
}
