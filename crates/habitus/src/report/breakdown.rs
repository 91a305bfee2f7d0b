//! Savings, spending and errors by context and model, in a bounded number of rows.

use super::contexts::{Savings, worth};
use crate::services::Services;
use anyhow::Result;
use habitus_method::ContextId;
use habitus_store::{Checked, Spending};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

const CONTEXTS_MAX: usize = 100;
const PAIRS_MAX: usize = 200;
const NAME_BYTES_MAX: usize = 128;
/// Stands for all that has no row of its own.
pub const OTHER: &str = "other";
/// Stands for no context, and for no model.
const NONE: &str = "none";

/// Whether a text from outside has the form of an id, as a model's name has. Such a text needs no escaping.
pub fn is_an_id(text: &str) -> bool {
    (1..=NAME_BYTES_MAX).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:/@+".contains(&byte))
}

#[derive(Default)]
pub struct Traffic {
    pub requests: i64,
    pub without_model: i64,
    /// `None` for a row that is no single context.
    pub max_error: Option<f64>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub checks: i64,
    pub wrong: i64,
}

#[derive(Default)]
pub struct Figures {
    /// Net of the mind's own calls.
    pub saved: Savings,
    /// What the calls for clients were worth.
    pub answers: Savings,
    /// What the mind's own calls were worth.
    pub own: Savings,
    /// Audits and spot checks.
    pub by_model: Tally,
    pub by_feedback: Tally,
}

#[derive(Default)]
pub struct Breakdown {
    pub contexts: BTreeMap<String, Traffic>,
    /// By context and model.
    pub pairs: BTreeMap<(String, String), Figures>,
}

/// The contexts, and the pairs of a context and a model, that have rows of their own.
struct Shown<'a> {
    contexts: BTreeSet<ContextId>,
    pairs: BTreeSet<(String, &'a str)>,
}

fn busiest<K: Ord>(counts: impl Iterator<Item = (K, i64)>, most: usize) -> BTreeSet<K> {
    let mut sums = BTreeMap::<K, i64>::new();
    counts.for_each(|(key, count)| *sums.entry(key).or_default() += count);
    let mut sums = Vec::from_iter(sums);
    sums.sort_by_key(|(_, count)| Reverse(*count));
    sums.into_iter().take(most).map(|(key, _)| key).collect()
}

impl<'a> Shown<'a> {
    fn of(traffic: &[(ContextId, [i64; 5])], spendings: impl Iterator<Item = &'a Spending>) -> Self {
        // Context 0 has the totals of those that have expired.
        let requests = traffic.iter().filter(|(id, _)| *id != ContextId(0)).map(|(id, counts)| (*id, counts[0]));
        let shown = Self { contexts: busiest(requests, CONTEXTS_MAX), pairs: BTreeSet::new() };
        let named = spendings.filter(|own| is_an_id(&own.model));
        let calls = named.map(|own| ((shown.context(own.context), own.model.as_str()), own.count));
        Self { pairs: busiest(calls, PAIRS_MAX), ..shown }
    }

    fn context(&self, id: ContextId) -> String {
        if self.contexts.contains(&id) { id.to_string() } else { OTHER.to_owned() }
    }

    fn pair(&self, context: ContextId, model: &str) -> (String, String) {
        let pair = (self.context(context), model);
        let unnamed = if model.is_empty() { NONE } else { OTHER };
        let model = if self.pairs.contains(&pair) { model } else { unnamed };
        (pair.0, model.to_owned())
    }
}

pub fn breakdown(services: &Services) -> Result<Breakdown> {
    let (ledger, outcomes, prices) = (services.store.ledger(), services.store.outcomes(), &services.config.prices);
    let (traffic, spared, own, answers) =
        (ledger.traffic()?, ledger.spared_calls()?, ledger.own_calls()?, ledger.answer_calls()?);
    let (shown, mut all) = (Shown::of(&traffic, spared.iter().chain(&own).chain(&answers)), Breakdown::default());

    for (id, [requests, without_model, ..]) in &traffic {
        let row = all.contexts.entry(shown.context(*id)).or_default();
        row.requests += requests;
        row.without_model += without_model;
        row.max_error = shown.contexts.contains(id).then(|| services.catalog().max_error_of(*id)).transpose()?;
    }
    for (_, requests) in services.store.requests().passes()? {
        all.contexts.entry(NONE.to_owned()).or_default().requests += requests;
    }

    let mut add = |spendings: &[Spending], sign, part: fn(&mut Figures) -> &mut Savings| {
        for spending in spendings {
            let figures = all.pairs.entry(shown.pair(spending.context, &spending.model)).or_default();
            *part(figures) += worth(spending, sign, prices);
        }
    };
    add(&spared, 1, |figures| &mut figures.saved);
    add(&own, -1, |figures| &mut figures.saved);
    add(&own, 1, |figures| &mut figures.own);
    add(&answers, 1, |figures| &mut figures.answers);

    let mut count = |checked: Vec<Checked>, part: fn(&mut Figures) -> &mut Tally| {
        for Checked { context, model, checks, wrong } in checked {
            let tally = part(all.pairs.entry(shown.pair(context, &model)).or_default());
            tally.checks += checks;
            tally.wrong += wrong;
        }
    };
    count(outcomes.dissents_by_context()?, |figures| &mut figures.by_model);
    count(outcomes.errors_by_context()?, |figures| &mut figures.by_feedback);
    Ok(all)
}
