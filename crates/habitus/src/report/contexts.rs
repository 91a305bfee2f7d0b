//! What each context has saved, and what keeps it from saving more.

use super::code::what_it_needs;
use super::names::ContextNames;
use super::outlook::{Outlook, outlook};
use super::schema;
use crate::config::Prices;
use crate::library::Entry;
use crate::services::Services;
use anyhow::Result;
use habitus_method::contexts::{Frame, Mode};
use habitus_method::proof::betting::clean_checks_needed;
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

/// The savings of the last 24 hours, 7 days and 30 days, as far as their requests are still in the log.
#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Recent {
    pub day: Savings,
    pub week: Savings,
    pub month: Savings,
}

#[derive(Serialize, JsonSchema)]
pub struct ContextReport {
    pub id: String,
    /// The owner's for it, or else one from its instructions.
    pub name: String,
    #[schemars(with = "schema::Mode")]
    pub mode: Mode,
    /// The start of its fixed text.
    pub label: String,
    pub max_error: f64,
    pub savings: Savings,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recent: Option<Recent>,
    #[serde(flatten)]
    pub outlook: Outlook,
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
    /// How many contexts there are to select from.
    pub total: usize,
    /// The busiest first.
    pub contexts: Vec<ContextReport>,
}

/// The contexts that a report is to have.
#[derive(Clone, Copy)]
pub enum Selection {
    All,
    Only(ContextId),
    Page { skipped: usize, most: usize },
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
    (context, name): (ContextId, String),
    (savings, recent): (Savings, Option<Recent>),
    [held_back, held_back_agreed, cut]: [i64; 3],
) -> Result<ContextReport> {
    let (store, max_error) = (&services.store, services.catalog().max_error_of(context)?);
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
            "the model disagrees with itself on {repeats_changed} of {}, and max_error is {}%; a lower temperature would help",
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
    let outlook = outlook(services, context, savings.requests, savings.without_model)?;
    if blockers.is_empty() && savings.requests > savings.without_model {
        blockers.extend(outlook.cause.clone());
    }
    let (id, label) = (context.to_string(), label(store, context)?);
    Ok(ContextReport {
        id,
        name,
        mode,
        label,
        max_error,
        savings,
        recent,
        outlook,
        held_back,
        held_back_agreed,
        repeats,
        repeats_changed,
        blockers,
    })
}

/// What calls are worth. `sign` is 1 for those that were spared, and -1 for the mind's own.
pub fn worth(spending: &Spending, sign: i64, prices: &Prices) -> Savings {
    Savings {
        own_calls: if sign < 0 { spending.count } else { 0 },
        calls_saved: sign * spending.count,
        tokens_saved: sign * (spending.prompt_tokens + spending.completion_tokens).round() as i64,
        seconds_saved: sign as f64 * spending.micros / 1e6,
        money_saved: prices
            .of(&spending.model, spending.prompt_tokens, spending.completion_tokens)
            .map(|money| sign as f64 * money),
        ..Savings::default()
    }
}

type ByContext = BTreeMap<ContextId, Savings>;

/// From each context's requests and those that needed no model, and from the spared calls and the mind's own.
fn summed(traffic: Vec<(ContextId, i64, i64)>, spendings: [Vec<Spending>; 2], prices: &Prices) -> ByContext {
    let counted =
        |(context, requests, without_model)| (context, Savings { requests, without_model, ..Savings::default() });
    let mut all: ByContext = traffic.into_iter().map(counted).collect();
    for (spendings, sign) in spendings.iter().zip([1, -1]) {
        spendings.iter().for_each(|own| *all.entry(own.context).or_default() += worth(own, sign, prices));
    }
    all
}

/// The savings of the last day, week and month. Periods that start at the same event are added up once.
fn recent(services: &Services, prices: &Prices) -> Result<[ByContext; 3]> {
    let (ledger, mut periods, mut before) = (services.store.ledger(), <[ByContext; 3]>::default(), None);
    for (at, days) in [1, 7, 30].into_iter().enumerate() {
        let first = ledger.first_event_since(services.clock.now() - days * 86_400_000)?;
        periods[at] = match before.replace(first) == Some(first) {
            true => periods[at - 1].clone(),
            false => summed(ledger.traffic_since(first)?, ledger.since(first)?, prices),
        };
    }
    Ok(periods)
}

fn by_context(
    store: &Store,
    prices: &Prices,
    traffic: &[(ContextId, [i64; 5])],
    spared: Vec<Spending>,
) -> Result<(Savings, ByContext)> {
    let traffic = traffic.iter().map(|&(context, [requests, local, ..])| (context, requests, local));
    let all = summed(traffic.collect(), [spared, store.ledger().own_calls()?], prices);
    let mut total = Savings {
        requests: store.requests().passes()?.iter().map(|(_, requests)| requests).sum(),
        ..Savings::default()
    };
    all.values().for_each(|own| total += *own);
    Ok((total, all))
}

pub fn total_savings(store: &Store, prices: &Prices) -> Result<Savings> {
    Ok(by_context(store, prices, &store.ledger().traffic()?, store.ledger().spared_calls()?)?.0)
}

pub fn report(services: &Services, prices: &Prices, selection: Selection) -> Result<Report> {
    report_of(services, prices, services.store.ledger().spared_calls()?, Some(&recent(services, prices)?), selection)
}

/// For where it is known what the spared calls would have cost.
pub fn report_of(
    services: &Services,
    prices: &Prices,
    spared: Vec<Spending>,
    recent: Option<&[ByContext; 3]>,
    selection: Selection,
) -> Result<Report> {
    let (store, traffic) = (&services.store, services.store.ledger().traffic()?);
    let (savings, mut all) = by_context(store, prices, &traffic, spared)?;
    for context in store.contexts().taught_contexts()?.into_iter().chain(store.contexts().steered_contexts()?) {
        all.entry(context).or_default();
    }
    // The contexts that have expired count only in the total.
    all.remove(&ContextId(0));
    let (total, mut all) = (all.len(), Vec::from_iter(all));
    all.sort_by_key(|(_, savings)| std::cmp::Reverse(savings.requests));
    match selection {
        Selection::All => {}
        Selection::Only(wanted) => all.retain(|(context, _)| *context == wanted),
        Selection::Page { skipped, most } => all = all.into_iter().skip(skipped).take(most).collect(),
    }
    let traffic: BTreeMap<_, _> = traffic.into_iter().map(|(context, [_, _, rest @ ..])| (context, rest)).collect();
    let names = ContextNames::read(store)?;
    let of_context = |(context, savings): (ContextId, Savings)| {
        let recent = recent.map(|periods| {
            let [day, week, month] = periods.each_ref().map(|period| period.get(&context).copied().unwrap_or_default());
            Recent { day, week, month }
        });
        let counts = traffic.get(&context).copied().unwrap_or_default();
        context_report(services, (context, names.of(context)?), (savings, recent), counts)
    };
    Ok(Report { savings, total, contexts: all.into_iter().map(of_context).collect::<Result<_>>()? })
}
