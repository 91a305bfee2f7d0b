//! The trial of imported methods: checks them on this mind's model, and lets them answer, stops them or retires them.

use crate::engine::Engine;
use crate::library::{Entry, FIRST_MODEL, Fit, Imported};
use crate::training::{Learned, Trainer, examine};
use anyhow::Result;
use habitus_cognition::records::Line;
use habitus_core::cycle::Event;
use habitus_method::checks::has_drifted;
use habitus_method::contexts::Mode;
use habitus_method::proof::betting::TRIAL_CHECKS;
use habitus_method::proof::{Ledger, Tally};
use habitus_method::{
    ContextId, Limits, MethodId, Prediction, Probation, Query, RequestId, Runtime, Stage, Steering, Value,
};
use habitus_store::{Durability, Imitated, ImportRow, Store, StoredMethod};

/// The methods of a pool share a trial, and each needs so many checks of its own.
const OWN_CHECKS_MIN: f64 = 5.0;
/// Fewer dissents fail no method. With more than the second, a verdict does not wait for the model to be asked again.
const ERRORS_MIN: f64 = 3.0;
const DISPUTED_MAX: f64 = 15.0;
/// A method that is learned here has mostly the examples that an import declined, so it needs more of them.
const EXAMPLES_TIMES: usize = 2;

/// It lets a method say whether a request is of its kind, and no more.
pub(super) struct NoRuntime;

impl Runtime for NoRuntime {
    fn run(&mut self, _: &str, _: &[Value]) -> Result<Value, String> {
        Err(String::new())
    }

    fn vector(&mut self, _: &str) -> Option<Vec<f32>> {
        None
    }
}

/// The checks here are tested often, so alone they have to show twice the ceiling.
fn is_refuted([mut all, here]: [Tally; 2], max_error: f64) -> bool {
    all += here;
    here.errors >= ERRORS_MIN
        && (all.exceeds(max_error, 1.5) || has_drifted(here.errors as usize, here.checks as usize, 2.0 * max_error))
}

#[derive(Clone, Copy)]
pub struct Prober<'a> {
    pub store: &'a Store,
    pub engine: Engine<'a>,
    pub trainer: Trainer<'a>,
}

impl Prober<'_> {
    /// Imported code that was taught is tried on the first model that replies in its context.
    pub fn assign_code(&self, imitated: &Imitated) -> Result<()> {
        let waiting = || self.store.methods().methods_of(imitated.context, Some(FIRST_MODEL));
        if waiting()?.is_empty() {
            return Ok(());
        }
        let assigned = |store: &Store| {
            for StoredMethod { listed, method, mut standing, .. } in waiting()? {
                standing.trial.iter_mut().for_each(|trial| trial.model.clone_from(&imitated.model));
                store.methods().save_method(Some(listed.id), listed.context, &method, &standing, listed.stage)?;
            }
            Ok(None)
        };
        self.engine.submit(Durability::Logged, assigned).map(drop)
    }

    fn model_of(&self, row: &ImportRow) -> Result<Option<String>> {
        if row.model.is_some() {
            return Ok(row.model.clone());
        }
        let since = self.store.ledgers().read(row.context, &row.shelf)?.through_call;
        let first = self.store.imports().first_model_after(row.context, since)?;
        if let Some(model) = &first {
            self.engine.submit(Durability::Logged, |store| store.imports().set_model(row.id, model).map(|()| None))?;
        }
        Ok(first)
    }

    /// By a method with its key that answers: one of a later import, or one that was learned here from more examples.
    fn is_superseded(&self, fit: &Fit, entry: &Entry) -> Result<bool> {
        let (catalog, key) = (self.trainer.catalog, entry.method.key());
        for other in catalog.fits(fit.context)?.iter().take_while(|other| other.shelf != fit.shelf) {
            for fitted in other.methods.iter().filter(|own| own.key == key && other.model == fit.model) {
                let has_its_job = |heir: Entry| {
                    heir.stage.answers()
                        && (heir.is_imported
                            || heir.description.examples >= EXAMPLES_TIMES * entry.description.examples)
                };
                if catalog.fitted_entry(other, fitted, catalog.mode_of(fit.context)?)?.is_some_and(has_its_job) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn awaits_the_model(&self, ledger: &Ledger) -> Result<bool> {
        ledger.disputed().into_iter().try_fold(false, |any, request| Ok(any || self.store.disputes().is_open(request)?))
    }

    /// The methods whose standing has changed, each with its new one.
    fn verdicts(&self, fit: &Fit) -> Result<Vec<(MethodId, Probation)>> {
        let catalog = self.trainer.catalog;
        let ((_, ledger), max_error) = (catalog.ledger(fit.context, &fit.shelf)?, catalog.max_error_of(fit.context)?);
        let (mut tried, mut verdicts) = (Vec::new(), Vec::new());
        for imported in fit.methods.iter().filter_map(|fitted| Imported::of(fitted, fit.proof.as_ref()?)) {
            let Some(entry) = catalog.fitted_entry(fit, imported.fitted, Mode::Auto)? else { continue };
            if self.is_superseded(fit, &entry)? {
                verdicts.push((entry.id, Probation::Superseded));
            } else if entry.method.needs_proof() && entry.steering.probation != Some(Probation::Failed) {
                tried.extend(imported.tallies(&ledger, max_error).map(|own| (entry, imported.fitted.pool, own)));
            }
        }
        for (entry, pool, tallies @ [_, own]) in &tried {
            let mut pooled = Tally::default();
            tried.iter().filter(|other| other.1 == *pool).for_each(|(.., [_, here])| pooled += *here);
            if is_refuted(*tallies, max_error) {
                let is_final = own.errors >= DISPUTED_MAX || !self.awaits_the_model(&ledger)?;
                verdicts.extend(is_final.then_some((entry.id, Probation::Failed)));
            } else if pooled.passes(TRIAL_CHECKS, max_error) && own.passes(OWN_CHECKS_MIN, max_error) {
                verdicts.extend(entry.steering.probation.is_none().then_some((entry.id, Probation::Passed)));
            }
        }
        Ok(verdicts)
    }

    fn judge(&self, row: &ImportRow) -> Result<Vec<MethodId>> {
        let (catalog, context) = (self.trainer.catalog, row.context);
        let Some(fit) = catalog.fit(context, &row.shelf)? else { return Ok(Vec::new()) };
        let verdicts = self.verdicts(&fit)?;
        for &(id, verdict) in &verdicts {
            self.engine.submit(Durability::Logged, |store| {
                // Another process may have judged it meanwhile.
                let is_open = |own: &Entry| match verdict {
                    Probation::Passed => own.steering.probation.is_none(),
                    _ => own.steering.probation != Some(verdict),
                };
                let Some(entry) = catalog.fitted(id)?.filter(is_open) else { return Ok(None) };
                store.fits().steer_part(id, &Steering { probation: Some(verdict), ..entry.steering })?;
                let steerings = store.fits().steerings(context, &row.shelf)?;
                if steerings.iter().all(|(_, own)| own.probation == Some(Probation::Superseded)) {
                    store.imports().retire(row.id)?;
                }
                let line = Line::plain(format!(
                    "In context {context}, the model differs too often from the imported method {id}, so that has failed its trial."
                ));
                Ok(Some(match verdict {
                    Probation::Failed => Event::Warned { line },
                    _ => Event::Learned { context, changed: vec![id] },
                }))
            })?;
        }
        Ok(verdicts.into_iter().map(|(id, _)| id).collect())
    }

    /// Checks the imported fits on the model's new replies.
    pub fn review(&self) -> Result<Vec<Learned>> {
        let mut learned = Vec::new();
        for row in self.store.imports().imports(None)? {
            let (Some(model), mut changed) = (self.model_of(&row)?, Vec::new()) else { continue };
            loop {
                let examined = examine(self.trainer, (row.context, &model), &row.shelf)?;
                changed.extend(examined.changed.into_iter().chain(self.judge(&row)?));
                if !examined.is_behind {
                    break;
                }
            }
            changed.sort();
            changed.dedup();
            learned.extend((!changed.is_empty()).then(|| Learned::only(row.context, changed)));
        }
        Ok(learned)
    }

    /// The imported methods that answer, or yet may.
    pub fn in_play(&self) -> Result<Vec<Entry>> {
        let (catalog, mut all) = (self.trainer.catalog, Vec::new());
        let mut contexts = Vec::from_iter(self.store.imports().imports(None)?.into_iter().map(|row| row.context));
        contexts.sort();
        contexts.dedup();
        for context in contexts {
            all.extend(catalog.all_fitted(Some(context))?.into_iter().filter(|entry| entry.is_imported));
        }
        for id in self.store.imports().imported_code()? {
            all.extend(catalog.entry(id, None)?);
        }
        all.retain(|own| {
            !matches!(own.stage, Stage::Disabled | Stage::Suspended)
                && own.steering.probation != Some(Probation::Failed)
        });
        Ok(all)
    }

    /// Whether a request is one of these methods'. A new frame would take it out of their context.
    pub fn is_claimed(&self, id: RequestId, methods: &[Entry]) -> Result<bool> {
        let stored = if methods.is_empty() { None } else { self.store.requests().request(id)? };
        let is_in = |context: ContextId| methods.iter().any(|own| own.context == context);
        let Some(stored) = stored.filter(|own| is_in(own.home)) else { return Ok(false) };
        let request =
            self.trainer.scenes.request(self.store.texts().conversation(stored.past.conversation)?, Limits::default());
        let input = self.store.texts().text(stored.input)?;
        let query = Query::new(&request, &input, self.trainer.catalog.max_error_of(stored.home)?);
        let mut own = methods.iter().filter(|own| own.context == stored.home);
        Ok(own.any(|own| own.method.predict(&query, &mut NoRuntime) != Prediction::Unlike))
    }
}
