//! What other ceilings would have saved, from the same pass.
//!
//! Each has a ledger of its own, which gets the forecasts of the one mind's methods and the logged replies. So they
//! share its training and the share of answers that its gate and audits let through, and have no watch for drift.

use crate::library::Fit;
use crate::report::outlook::UNAUDITED;
use crate::services::Services;
use crate::training::Examiner;
use anyhow::Result;
use habitus_method::proof::{Band, Check, Ledger, Prover};
use habitus_method::trial::TrialCheck;
use habitus_method::{ContextId, MethodId, RequestId};
use habitus_store::StoredMethod;
use habitus_synthesis::Attempt;
use habitus_synthesis::template::Utterance;
use std::collections::HashMap;
use std::sync::Arc;

/// One method's forecast for a request, checked against the log.
struct Trial {
    method: MethodId,
    learner: String,
    pool: String,
    key: String,
    is_seen: bool,
    /// Nothing but a proof stands between it and answering.
    is_free: bool,
    check: Check,
}

#[derive(Default)]
struct Ceiling {
    max_error: f64,
    ledgers: HashMap<(ContextId, String), Ledger>,
    /// As of the last round.
    proven: HashMap<MethodId, [Option<Band>; 2]>,
    /// An answer is given each time that this reaches 1.
    credit: f64,
}

pub struct Estimator {
    ceilings: Vec<Ceiling>,
    /// The code methods of each context and model, as of the last round.
    code: HashMap<(ContextId, String), Vec<StoredMethod>>,
    /// The fits that the ledgers have been renewed from.
    fits: HashMap<(ContextId, String), Arc<Fit>>,
    /// The requests that the mind's own methods were sure enough of, and those that it then answered.
    passed: (f64, f64),
}

impl Estimator {
    pub fn new(ceilings: impl Iterator<Item = f64>) -> Self {
        let ceilings = ceilings.map(|max_error| Ceiling { max_error, ..Ceiling::default() }).collect();
        Self { ceilings, code: HashMap::new(), fits: HashMap::new(), passed: (10.0, 10.0 * UNAUDITED) }
    }

    pub fn end_round(&mut self, services: &Services) -> Result<()> {
        self.code.clear();
        for (job, fit) in &mut self.fits {
            let Some(now) = services.catalog().fit(job.0, &job.1)?.filter(|now| !Arc::ptr_eq(now, fit)) else {
                continue;
            };
            // The mind's ledger has just been renewed from the held-out examples, and so are these.
            let (_, renewed) = services.catalog().ledger(job.0, &job.1)?;
            for fitted in now.methods.iter().filter(|own| !own.method.held_out().is_empty()) {
                let ledgers = self.ceilings.iter_mut().map(|ceiling| ceiling.ledgers.entry(job.clone()).or_default());
                ledgers.for_each(|ledger| ledger.adopt(fitted.prover(&Default::default()), &renewed));
            }
            *fit = now;
        }
        for ceiling in &mut self.ceilings {
            ceiling.ledgers.values_mut().for_each(|ledger| ledger.earn(ceiling.max_error));
            ceiling.proven.clear();
        }
        Ok(())
    }

    fn trials(
        &mut self,
        services: &Services,
        id: RequestId,
        job: &(ContextId, String),
        reply: &str,
    ) -> Result<Vec<Trial>> {
        let (store, catalog, mut all) = (&services.store, services.catalog(), Vec::new());
        let Some(mut stored) = store.requests().request(id)? else { return Ok(all) };
        let (was_answered, mut was_sure) = (stored.past.method.take().is_some(), false);
        if !self.code.contains_key(job) {
            self.code.insert(job.clone(), store.methods().methods_of(job.0, Some(&job.1))?);
        }
        let input = store.texts().text(stored.input)?;
        for StoredMethod { listed, method, .. } in &self.code[job] {
            let Attempt::Answer(answer) = services.runner.attempt(method, &Utterance::new(&input)) else { continue };
            let errors = f64::from(TrialCheck::by_meaning(&input, reply, &answer) != TrialCheck::Same);
            let check = Check {
                band: Band::default(),
                drawn: Band::default(),
                errors,
                said: Vec::new(),
                predicted: Vec::new(),
            };
            let is_seen = crate::filing::ReplyFiler { store, scenes: services.trainer().scenes }.had_before(
                (job.0, &job.1),
                &store.texts().conversation(stored.past.conversation)?,
                &input,
                &answer,
                id,
            )?;
            was_sure |= listed.stage.answers();
            all.push(Trial {
                method: listed.id,
                learner: listed.id.to_string(),
                pool: listed.id.to_string(),
                key: String::new(),
                is_seen,
                is_free: true,
                check,
            });
        }
        if let Some(fit) = catalog.fit(job.0, &job.1)? {
            self.fits.entry(job.clone()).or_insert_with(|| fit.clone());
            let examiner = Examiner::new(services.trainer(), &fit)?;
            let (request, forecasts) = examiner.forecasts(id, &stored)?;
            for forecast in forecasts {
                let (Some(entry), (fitted, _)) = (catalog.fitted(forecast.method)?, examiner.method(forecast.method))
                else {
                    continue;
                };
                let own = &entry.description;
                let doubt_max = own.seen_doubt_max.filter(|_| forecast.is_seen).unwrap_or(-1.0).max(own.doubt_max);
                was_sure |= entry.stage.answers() && forecast.band.doubt_max() <= doubt_max;
                all.push(Trial {
                    method: entry.id,
                    learner: fitted.learner.to_owned(),
                    pool: fitted.pool.to_owned(),
                    key: fitted.key.clone(),
                    is_seen: forecast.is_seen,
                    is_free: !entry.needs_approval && !entry.needs_a_waiver(),
                    check: examiner.check(&forecast, &request, reply).0,
                });
            }
            for ceiling in self.ceilings.iter_mut().filter(|ceiling| ceiling.proven.is_empty()) {
                examiner.note_labels(ceiling.ledgers.entry(job.clone()).or_default());
            }
        }
        self.passed = (self.passed.0 + f64::from(was_sure), self.passed.1 + f64::from(was_sure && was_answered));
        Ok(all)
    }

    /// For each ceiling: `None` if the model would have been asked, or else whether the answer is unlike its reply.
    pub fn play(
        &mut self,
        services: &Services,
        id: RequestId,
        job: &(ContextId, String),
        reply: &str,
    ) -> Result<Vec<Option<bool>>> {
        let (trials, passed) = (self.trials(services, id, job, reply)?, self.passed.1 / self.passed.0);
        fn prover(trial: &Trial) -> Prover<'_> {
            Prover { learner: &trial.learner, pool: &trial.pool, key: &trial.key, since: None }
        }
        let play = |Ceiling { max_error, ledgers, proven, credit }: &mut Ceiling| {
            if trials.is_empty() {
                return None;
            }
            let ledger = ledgers.entry(job.clone()).or_default();
            let mut is_proven = |trial: &&Trial| {
                let [new, seen] = *proven
                    .entry(trial.method)
                    .or_insert_with(|| ledger.verdict(prover(trial), false, *max_error).proven);
                trial.is_free && Some(trial.check.band) <= new.max(seen.filter(|_| trial.is_seen))
            };
            if let Some(trial) = trials.iter().find(|trial| is_proven(trial)) {
                *credit += passed;
                if *credit >= 1.0 {
                    *credit -= 1.0;
                    ledger.stratum(prover(trial), trial.is_seen).count_unchecked(trial.check.band);
                    return Some(trial.check.errors > 0.0);
                }
            }
            trials.iter().for_each(|trial| ledger.stratum(prover(trial), trial.is_seen).count(&trial.check, 1.0));
            None
        };
        Ok(self.ceilings.iter_mut().map(play).collect())
    }
}
