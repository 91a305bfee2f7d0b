//! Renews an imitation's checks from the examples that a refit held out.
//!
//! A classifier of 3,000 examples would otherwise answer for the mistakes that it made with 300.

use crate::library::Fitted;
use anyhow::Result;
use habitus_method::checks::RoundCheck;
use habitus_method::proof::{Band, Check, Ledger};
use habitus_method::{ExampleId, TrainingSet};
use habitus_store::{OpenDispute, Progress, Store};
use std::collections::HashMap;

/// So many of its latest mistakes may be put to the model again.
const DISPUTES_MAX: usize = 50;

fn recheck_rounds(
    store: &Store,
    Progress { context, model, .. }: &Progress,
    methods: &[Fitted],
    ledger: &mut Ledger,
) -> Result<()> {
    let rechecked: Vec<_> = methods.iter().filter_map(|own| Some((own, own.method.held_out_rounds()?))).collect();
    // A trial goes by what was predicted before its reply came.
    if rechecked.is_empty() || matches!(store.lineage().parent(*context)?, Some((_, false))) {
        return Ok(());
    }
    let mut draws = store.rounds().draws((*context, model))?;
    for ancestor in store.lineage().trusted_ancestors(*context)? {
        draws.extend(store.rounds().draws((ancestor, model))?);
    }
    for (fitted, held_out) in rechecked {
        let Some((_, steering)) = store.fits().part(*context, model, &fitted.key)? else { continue };
        let check = |own: &RoundCheck| {
            let draw = draws
                .get(&own.round)
                .filter(|draw| steering.drifted_at.is_none() || draw.request.0 >= steering.watched_from)?;
            let errors = errors_of(own.is_right, draw.errors);
            Some(Check { band: Band::of(own.doubt), drawn: draw.band, errors, said: Vec::new(), predicted: Vec::new() })
        };
        ledger.recheck(fitted.prover(&steering), &Vec::from_iter(held_out.iter().filter_map(check)), &[]);
    }
    Ok(())
}

/// `asked` is what asking again made of the request, if it was disputed.
fn errors_of(is_right: bool, asked: Option<f64>) -> f64 {
    if is_right { asked.filter(|errors| *errors < 1.0).unwrap_or(0.0) } else { asked.unwrap_or(1.0).max(1.0) }
}

/// It runs in the transaction that stores the fit.
pub fn recheck(store: &Store, progress: &Progress, set: &TrainingSet, methods: &[Fitted]) -> Result<()> {
    let Progress { context, model, .. } = progress;
    let rechecked = || methods.iter().filter(|own| own.method.needs_proof() && !own.method.held_out().is_empty());
    if set.imitates.is_none() {
        return Ok(());
    }
    let mut stored = store.ledgers().read(*context, model)?;
    stored.ledger.keep_only(&methods.iter().map(|own| own.prover(&Default::default())).collect::<Vec<_>>());
    let split: HashMap<ExampleId, f64> = store.disputes().split_examples(*context)?.into_iter().collect();
    let drawn: HashMap<ExampleId, Band> = store.ledgers().bands((*context, model))?.into_iter().collect();
    for fitted @ Fitted { method, .. } in rechecked() {
        let Some((id, steering)) = store.fits().part(*context, model, &fitted.key)? else { continue };
        let mut held_out =
            Vec::from_iter(method.held_out().iter().filter(|own| Some(own.example) > steering.drifted_at));
        let check = |own: &habitus_method::checks::Check| {
            let at = set.examples.binary_search_by_key(&own.example, |example| example.id).ok()?;
            let said = method.labels_in(&set.examples[at].output);
            let errors = errors_of(own.is_right, split.get(&own.example).copied());
            // Which labels of a wrong record were right is not kept, so all count as lost.
            Some(Check {
                band: Band::of(own.doubt),
                drawn: drawn.get(&own.example).copied().unwrap_or(Band::DECLINED),
                errors,
                predicted: if own.is_right { said.clone() } else { Vec::new() },
                said,
            })
        };
        stored.ledger.recheck(
            fitted.prover(&steering),
            &held_out.iter().filter_map(|own| check(own)).collect::<Vec<_>>(),
            &method.labels(),
        );
        held_out.retain(|own| !own.is_right && Band::of(own.doubt) < Band::DECLINED);
        held_out.sort_by_key(|own| std::cmp::Reverse(own.example));
        for own in held_out.into_iter().take(DISPUTES_MAX) {
            let (Some(request), Some(check)) = (store.disputes().request_of(own.example)?, check(own)) else {
                continue;
            };
            store.disputes().open(OpenDispute { request, context: *context, method: id, answer: own.answer })?;
            stored.ledger.dispute(fitted.prover(&steering), false, request, own.answer, check);
        }
    }
    recheck_rounds(store, progress, methods, &mut stored.ledger)?;
    stored.ledger.earn(set.max_error);
    store.ledgers().save(*context, model, &stored)
}
