//! Where a context stands: whether it saves, the cause if not, how far it has to go, and what would help.

use crate::library::Entry;
use crate::services::Services;
use anyhow::Result;
use habitus_method::agreement::is_prose;
use habitus_method::contexts::Mode;
use habitus_method::proof::betting::PROOF;
use habitus_method::{ContextId, Stage};
use habitus_text::display::{counted, percent};
use schemars::JsonSchema;
use serde::Serialize;

/// The ceilings that a report compares, beside the context's own.
pub const CEILINGS: [f64; 3] = [0.01, 0.02, 0.05];
/// What audits leave of the requests that an imitation could answer.
pub const UNAUDITED: f64 = 0.91;
/// With fewer replies, it is too early to say that nothing can be learned.
const REPLIES_MIN: i64 = 100;
/// A higher ceiling is worth naming if it answers this much more of the requests.
const GAIN_MIN: f64 = 0.1;

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ContextState")]
pub enum State {
    /// A method answers.
    Saving,
    /// More requests may be all that it takes.
    Learning,
    /// A step of the owner's would let a method answer.
    Waiting,
    /// Nothing has been found that could answer within the ceiling.
    Stuck,
    Off,
}

/// The share of the requests so far that could be answered under a ceiling, once that is proven, net of audits.
#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct CeilingForecast {
    pub max_error: f64,
    pub share: f64,
}

/// Parts of the replies that only the model can write.
#[derive(Serialize, JsonSchema)]
pub struct Waiver {
    pub method: String,
    pub parts: Vec<String>,
    /// The share of the requests that could be answered without them.
    pub share: f64,
}

/// The next step, for a program.
#[derive(Clone, Serialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Remedy {
    RaiseCeiling {
        max_error: f64,
    },
    Waive {
        method: String,
    },
    Approve {
        method: String,
    },
    /// Set the mode to `auto`.
    Automate,
    Teach,
    /// Change what the client sends.
    ChangeRequests,
}

/// In words, and for a program.
type NextStep = Option<(String, Remedy)>;

fn teach() -> NextStep {
    Some(("teach examples of the job: `habitus teach FILE`".to_owned(), Remedy::Teach))
}

#[derive(Serialize, JsonSchema)]
pub struct Outlook {
    pub state: State,
    /// Why nothing is saved.
    pub cause: Option<String>,
    /// About how many more requests a takeover needs, if more would do.
    pub calls_needed: Option<usize>,
    /// The one step of the owner's that would help most.
    pub next_step: Option<String>,
    pub remedy: Option<Remedy>,
    pub ceilings: Vec<CeilingForecast>,
    pub waiver: Option<Waiver>,
}

/// One of a context's methods.
struct Prospect {
    entry: Entry,
    calls_needed: Option<usize>,
    is_proven: bool,
    is_worth_offering: bool,
    /// For each ceiling, how many of the requests so far it could answer.
    answerable: Vec<f64>,
    need: Option<String>,
}

fn prospects(services: &Services, context: ContextId, ceilings: &[f64], requests: f64) -> Result<Vec<Prospect>> {
    let (store, catalog, mut all) = (&services.store, services.catalog(), Vec::new());
    let max_error = catalog.max_error_of(context)?;
    for stored in store.methods().methods(Some(context))? {
        let Some(entry) = catalog.entry(stored.listed.id, None)? else { continue };
        let (trial, answered) = (stored.standing.trial.as_ref(), store.requests().answered_by(entry.id)? as f64);
        let tally = trial.map(|trial| trial.tally()).unwrap_or_default();
        let within = |ceiling: &f64| if tally.rate() <= 0.7 * ceiling { answered + tally.checks } else { 0.0 };
        // Only some of the context's requests are its to check.
        let checks = trial.and_then(|_| tally.checks_needed(max_error, PROOF));
        all.push(Prospect {
            calls_needed: checks.map(|checks| (checks * (requests / (tally.checks + 32.0)).max(1.0)).ceil() as usize),
            is_proven: stored.listed.stage.answers(),
            is_worth_offering: trial.is_none_or(|trial| trial.is_worth_offering()),
            answerable: ceilings.iter().map(within).collect(),
            need: super::code::what_it_needs(&stored).or(entry.need()),
            entry,
        });
    }
    for entry in catalog.fitted_that_matter(Some(context))?.into_iter().filter(|own| own.method.needs_proof()) {
        let own = &entry.description;
        all.push(Prospect {
            calls_needed: own.requests_needed,
            is_proven: own.lack.is_none(),
            is_worth_offering: own.is_worth_offering,
            answerable: ceilings.iter().map(|ceiling| catalog.answerable(&entry, *ceiling)).collect::<Result<_>>()?,
            need: entry.need(),
            entry,
        });
    }
    Ok(all)
}

fn share_of(answerable: f64, requests: f64) -> f64 {
    habitus_method::stats::rounded(UNAUDITED * (answerable / requests).min(1.0))
}

/// One for each of the prospects' ceilings. Empty if nothing imitates.
fn imitated_shares(all: &[Prospect], requests: f64) -> Vec<f64> {
    let free = || all.iter().filter(|one| !one.entry.needs_a_waiver());
    let ceilings = free().find(|one| one.entry.imitates.is_some()).map_or(0, |one| one.answerable.len());
    (0..ceilings).map(|at| share_of(free().map(|one| one.answerable[at]).sum(), requests)).collect()
}

/// The share of a context's requests that could be answered under each ceiling. Where labels or records were taught,
/// it is the share of their held-out examples. Empty if no method's answers depend on a ceiling.
pub fn forecasts(services: &Services, context: ContextId, ceilings: &[f64], requests: i64) -> Result<Vec<f64>> {
    let requests = requests.max(1) as f64;
    let mut all = prospects(services, context, ceilings, requests)?;
    all.retain(|one| one.entry.stage != Stage::Disabled);
    let imitated = imitated_shares(&all, requests);
    let taught = all.iter().map(|one| &one.entry).filter(|own| own.imitates.is_none() && own.listed.is_none());
    let Some(entry) = taught.max_by_key(|own| own.description.held_out).filter(|_| imitated.is_empty()) else {
        return Ok(imitated);
    };
    let share = |ceiling: &f64| {
        let own = entry.method.describe(entry.steering.terms(*ceiling, false));
        if own.lack.is_some() { 0.0 } else { own.checks as f64 / own.held_out.max(1) as f64 }
    };
    Ok(ceilings.iter().map(share).collect())
}

/// The cause and the step, where the model's replies have given no method.
fn without_a_method(services: &Services, context: ContextId, requests: f64) -> Result<(State, String, NextStep)> {
    let store = &services.store;
    let imitations = store.replies().imitations(context)?;
    let replies: i64 = imitations.iter().map(|own| own.observed).sum();
    let latest = store.replies().latest_replies(context, REPLIES_MIN)?;
    let prose = latest.iter().filter(|reply| is_prose(reply) && !reply.starts_with(['{', '`'])).count();
    let commonest = habitus_method::stats::tally(&latest).into_values().max().unwrap_or(0);
    let change = |step: &str| Some((step.to_owned(), Remedy::ChangeRequests));
    Ok(match replies {
        0 if store.contexts().unstored(context)? > 0 => {
            let cause = "its requests set \"store\": false, so nothing is learned from them";
            (State::Waiting, cause.to_owned(), change("have the client leave out \"store\": false"))
        }
        0 if requests >= 20.0 => {
            (State::Stuck, "no whole reply of the model has stood without earlier turns or facts".to_owned(), teach())
        }
        _ if 2 * prose > latest.len() && latest.len() >= 20 => {
            let cause = "the replies are prose, which only the model can write, and too few requests repeat";
            (State::Stuck, cause.to_owned(), change("ask for a label or a JSON record, if the job allows it"))
        }
        ..REPLIES_MIN => {
            let cause = format!("it has had only {}", counted(replies.max(1) as usize, "different request"));
            (State::Learning, cause, None)
        }
        _ if 10 * commonest >= 9 * latest.len() => {
            let cause =
                "nearly all replies are the same, and nothing in the requests tells when the model gives another";
            (State::Stuck, cause.to_owned(), teach())
        }
        _ => (State::Stuck, "no rule, label or field was found that gives the model's replies".to_owned(), teach()),
    })
}

/// `saved` is how many of the context's `requests` were answered without the model.
pub fn outlook(services: &Services, context: ContextId, requests: i64, saved: i64) -> Result<Outlook> {
    let (mode, max_error) = (services.catalog().mode_of(context)?, services.catalog().max_error_of(context)?);
    let mut ceilings = Vec::from_iter(CEILINGS.into_iter().filter(|own| *own != max_error).chain([max_error]));
    ceilings.sort_by(f64::total_cmp);
    let (own, requests) = (ceilings.partition_point(|ceiling| *ceiling < max_error), requests.max(1) as f64);
    let mut all = prospects(services, context, &ceilings, requests)?;
    let is_all_disabled = !all.is_empty() && all.iter().all(|one| one.entry.stage == Stage::Disabled);
    all.retain(|one| is_all_disabled || one.entry.stage != Stage::Disabled);
    let last = ceilings.len() - 1;
    all.sort_by(|a, b| b.is_proven.cmp(&a.is_proven).then(b.answerable[last].total_cmp(&a.answerable[last])));
    let forecast = |(max_error, share): (&f64, f64)| CeilingForecast { max_error: *max_error, share };
    let ceilings = Vec::from_iter(ceilings.iter().zip(imitated_shares(&all, requests)).map(forecast));
    let waiver = all.iter().find(|one| one.entry.needs_a_waiver()).map(|one| Waiver {
        method: one.entry.id.to_string(),
        parts: one.entry.description.prose.clone(),
        share: share_of(one.answerable[own], requests),
    });
    let higher = ceilings.iter().skip(own + 1).find(|other| other.share >= ceilings[own].share + GAIN_MIN).map(|other| {
        let (ceiling, share) = (other.max_error, percent(other.share));
        let step = format!("allow {} wrong answers, to answer about {share} of the requests: `habitus context max-error {context} {ceiling}`", percent(ceiling));
        (step, Remedy::RaiseCeiling { max_error: ceiling })
    });
    let waive = waiver.as_ref().map(|Waiver { method, parts, share }| {
        let gain =
            if *share > 0.0 { format!(", to answer about {} of the requests", percent(*share)) } else { String::new() };
        (
            format!("do without {}{gain}: `habitus method waive {method}`", parts.join(" and ")),
            Remedy::Waive { method: method.clone() },
        )
    });
    let cause_of = |one: &Prospect| Some(format!("{}: {}", one.entry.title(), one.need.as_ref()?));
    let approving = |step: &str, one: &Prospect| {
        let method = one.entry.id.to_string();
        Some((format!("{step}: `habitus method approve {method}`"), Remedy::Approve { method }))
    };
    let approve = |one: &Prospect| approving("check it, and approve it", one);
    let unproven = || all.iter().filter(|one| !one.is_proven);
    // A cache of a few repeats may be proven first, and is not what the owner waits for.
    let least = unproven().next().map_or(0.0, |widest| widest.answerable[last] / 5.0);
    let on_trial = unproven().filter(|one| one.calls_needed.is_some() && one.answerable[last] >= least);
    let nearest = on_trial.min_by_key(|one| one.calls_needed);
    let to_auto = Some((format!("let proven methods answer: `habitus context mode {context} auto`"), Remedy::Automate));
    let answers = all.iter().any(|one| one.entry.stage.answers());
    let (state, cause, next_step) = match (mode, all.first()) {
        (Mode::Off, _) => (State::Off, Some("it is off".to_owned()), to_auto),
        (Mode::Shadow, _) if answers => (State::Waiting, Some("it is in shadow mode".to_owned()), to_auto),
        _ if answers || saved > 0 && all.iter().any(|one| one.entry.may_answer()) => {
            (State::Saving, None, waive.or(higher))
        }
        (_, Some(best)) if best.entry.needs_a_waiver() && !is_all_disabled => (State::Waiting, cause_of(best), waive),
        (_, Some(best)) if best.is_proven || is_all_disabled => (State::Waiting, cause_of(best), approve(best)),
        _ if let Some(nearest) = nearest => (State::Learning, cause_of(nearest), higher),
        (_, Some(best)) if best.entry.description.kind == "repeat" => {
            let step = approving("send a temperature of 0, or have replies repeated all the same", best);
            let cause = "requests repeat, but the model's replies to them vary or are sampled prose";
            (State::Waiting, Some(cause.to_owned()), step)
        }
        (_, Some(best)) if higher.is_some() || best.is_worth_offering => {
            (State::Waiting, cause_of(best), higher.or(approve(best)))
        }
        (_, Some(best)) => (State::Stuck, cause_of(best), teach()),
        // Only taught answers are given.
        (_, None) if saved > 0 => (State::Saving, None, None),
        (_, None) => {
            without_a_method(services, context, requests).map(|(state, cause, step)| (state, Some(cause), step))?
        }
    };
    let unproven = (state == State::Learning && all.is_empty())
        .then(|| habitus_method::proof::betting::clean_checks_needed(max_error) + 32);
    let calls_needed = nearest
        .and_then(|one| one.calls_needed)
        .filter(|_| !answers)
        .or(unproven.map(|calls| calls.saturating_sub(requests as usize).max(1)));
    let (next_step, remedy) = next_step.unzip();
    Ok(Outlook { state, cause, calls_needed, next_step, remedy, ceilings, waiver })
}
