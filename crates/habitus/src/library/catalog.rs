//! Loads the methods that learners have stored, and lists them.

use super::Runner;
use super::imported::{FIRST_MODEL, Imported, as_imported};
use super::{Entry, proven};
use crate::config::Config;
use anyhow::{Context, Result};
use habitus_core::cycle::Listed;
use habitus_method::contexts::Mode;
use habitus_method::proof::{Ledger, Prover};
use habitus_method::{ContextId, Description, Learner, Method, MethodId, Probation, Stage, Steering, TextId, Training};
use habitus_store::{CarriedProof, FitSection, Store};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{Attempt, CodeMethod, Origin};
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

const FITS_MAX: usize = 64;
const METHODS_MAX: usize = 2_000;

/// The registered learners, in the order in which they are trained and asked.
#[derive(Clone)]
pub struct Learners(pub Arc<[&'static dyn Learner]>);

impl Default for Learners {
    fn default() -> Self {
        Self(habitus_learners::ALL.into())
    }
}

impl Learners {
    pub fn that_train(&self, training: Training) -> Vec<&'static dyn Learner> {
        self.0.iter().copied().filter(|learner| learner.training() == training).collect()
    }

    /// A fit that others have made is stale.
    pub fn signature(&self) -> String {
        let named = |learner: &dyn Learner| format!("{}:{}", learner.name(), learner.format());
        self.that_train(Training::FromScratch).into_iter().map(named).collect::<Vec<_>>().join(" ")
    }

    pub fn reader_of(&self, section: &FitSection) -> Option<&'static dyn Learner> {
        self.0.iter().copied().find(|own| own.name() == section.learner && own.format() == section.format)
    }

    /// The methods in a fit's sections. One that no learner here can read has none, until it is trained again.
    pub fn load(&self, sections: &[FitSection]) -> Result<Vec<Fitted>> {
        let mut all = Vec::new();
        for section @ FitSection { learner: name, bytes, .. } in sections {
            if let Some(learner) = self.reader_of(section) {
                let methods = learner.load(bytes).with_context(|| format!("a fit of {name} is damaged"))?;
                all.extend(methods.into_iter().map(|method| Fitted {
                    learner: learner.name(),
                    pool: learner.pool(),
                    follows_tools: learner.follows_tools(),
                    goes_by_resemblance: learner.matching() == habitus_method::Matching::Resemblance,
                    key: method.key(),
                    method,
                }));
            }
        }
        Ok(all)
    }
}

pub struct Fitted {
    pub learner: &'static str,
    pub pool: &'static str,
    pub follows_tools: bool,
    pub goes_by_resemblance: bool,
    pub key: String,
    pub method: Arc<dyn Method>,
}

impl Fitted {
    pub fn prover(&self, steering: &Steering) -> Prover<'_> {
        Prover { learner: self.learner, pool: self.pool, key: &self.key, since: steering.drifted_at }
    }
}

/// The methods of one context, from its verified examples, from one model's replies or from a file.
pub struct Fit {
    /// Negative for an import.
    pub id: i64,
    pub context: ContextId,
    /// Empty for what is verified.
    pub model: String,
    pub embedder: String,
    pub methods: Vec<Fitted>,
    /// Its parts and its ledger are filed under this. It is the model, but for an import.
    pub shelf: String,
    /// Set for an import.
    pub proof: Option<CarriedProof>,
}

impl Fit {
    /// Whether a method shares its proof with no other.
    pub fn is_alone(&self, fitted: &Fitted) -> bool {
        self.methods.iter().filter(|other| other.pool == fitted.pool && other.method.needs_proof()).count() == 1
    }
}

/// All that a description follows from: the fit, the ledger, the ceiling and the steering.
type Grounds = (i64, i64, f64, Steering);
type Revised<T> = (i64, Arc<T>);
type Described = (Arc<dyn Method>, Arc<Description>);

/// What has been parsed. Each entry is checked against the store, or never changes.
#[derive(Default)]
pub struct LoadedMethods {
    fits: RefCell<HashMap<(ContextId, String), Arc<Fit>>>,
    ledgers: RefCell<HashMap<(ContextId, String), Revised<Ledger>>>,
    /// Thresholds are slow to find.
    descriptions: RefCell<HashMap<MethodId, (Grounds, Arc<Description>)>>,
    by_body: RefCell<HashMap<TextId, Described>>,
    code: RefCell<HashMap<TextId, Arc<CodeMethod>>>,
}

impl LoadedMethods {
    pub fn clear(&self) {
        self.fits.take();
        self.ledgers.take();
        self.descriptions.take();
        self.by_body.take();
        self.code.take();
    }
}

/// A full cache starts afresh.
pub(super) fn hold<K: Hash + Eq, V: Clone>(cache: &RefCell<HashMap<K, V>>, most: usize, key: K, value: V) -> V {
    let mut cache = cache.borrow_mut();
    if cache.len() >= most {
        cache.clear();
    }
    cache.insert(key, value.clone());
    value
}

#[derive(Clone, Copy)]
pub struct Catalog<'a> {
    pub store: &'a Store,
    pub config: &'a Config,
    pub learners: &'a Learners,
    pub loaded: &'a LoadedMethods,
}

impl Catalog<'_> {
    /// The verified fit comes first, and imports come last.
    pub fn fits(&self, context: ContextId) -> Result<Vec<Arc<Fit>>> {
        let mut found = Vec::new();
        for row in self.store.fits().fits_of(context)? {
            let key = (context, row.model.clone());
            let known = self.loaded.fits.borrow().get(&key).filter(|known| known.id == row.id).cloned();
            if let Some(known) = known {
                found.push(known);
            } else if let Some(sections) = self.store.fits().sections(row.id)? {
                let methods = self.learners.load(&sections)?;
                let (shelf, model, embedder) = (row.model.clone(), row.model, row.embedder);
                let fit = Fit { id: row.id, context, model, embedder, methods, shelf, proof: None };
                found.push(hold(&self.loaded.fits, FITS_MAX, key, fit.into()));
            }
        }
        for row in self.store.imports().imports(Some(context))? {
            let (key, model) = ((context, row.shelf.clone()), row.model.unwrap_or_else(|| FIRST_MODEL.to_owned()));
            let known =
                self.loaded.fits.borrow().get(&key).filter(|own| own.id == -row.id && own.model == model).cloned();
            if let Some(known) = known {
                found.push(known);
            } else if let Some((sections, proof)) = self.store.imports().content(row.id)? {
                let (methods, shelf, embedder) =
                    (as_imported(self.learners.load(&sections)?, &proof), row.shelf, row.embedder);
                let fit = Fit { id: -row.id, context, model, embedder, methods, shelf, proof: Some(proof) };
                found.push(hold(&self.loaded.fits, FITS_MAX, key, fit.into()));
            }
        }
        Ok(found)
    }

    pub fn fit(&self, context: ContextId, shelf: &str) -> Result<Option<Arc<Fit>>> {
        Ok(self.fits(context)?.into_iter().find(|fit| fit.shelf == shelf))
    }

    /// The code method that a text holds. `None` if that has been erased.
    pub fn code(&self, body: TextId) -> Result<Option<Arc<CodeMethod>>> {
        if let Some(method) = self.loaded.code.borrow().get(&body) {
            return Ok(Some(method.clone()));
        }
        let Some(json) = self.store.texts().text_unless_erased(body)? else { return Ok(None) };
        Ok(Some(hold(&self.loaded.code, METHODS_MAX, body, serde_json::from_str(&json)?)))
    }

    /// What the verified and imported code methods of a context answer, if they may in this mode, and none is in doubt.
    pub fn computed(&self, runner: &Runner, (context, mode): (ContextId, Mode), text: &str) -> Result<Option<String>> {
        let (request, mut outcome) = (Utterance::new(text), Attempt::Unlike);
        for listed in self.store.methods().shortlist(context, &request, None)? {
            if let Some(code) = self.code(listed.body)?
                && (!listed.is_imitation || code.origin == Origin::Imported)
                && self.listed_entry(listed, None, mode)?.stage.answers()
            {
                outcome = outcome.and(runner.attempt(&code, &request));
            }
        }
        Ok(if let Attempt::Answer(answer) = outcome { Some(answer) } else { None })
    }

    fn described(&self, listed: Listed) -> Result<Described> {
        if let Some(known) = self.loaded.by_body.borrow().get(&listed.body) {
            return Ok(known.clone());
        }
        let (body, learners) = (self.store.texts().text(listed.body)?, self.learners.that_train(Training::Incremental));
        let method = learners.iter().find_map(|learner| learner.load(body.as_bytes())?.pop());
        let method = method.with_context(|| format!("method {} is damaged", listed.id))?;
        let description =
            method.describe(Steering::default().terms(self.config.learning.max_error, listed.is_imitation));
        Ok(hold(&self.loaded.by_body, METHODS_MAX, listed.body, (method, description.into())))
    }

    pub(super) fn listed_entry(&self, listed: Listed, imitates: Option<String>, mode: Mode) -> Result<Entry> {
        let ((method, description), needs_approval) = (self.described(listed)?, mode == Mode::Approve);
        let waits = needs_approval && listed.stage.answers() && !listed.is_approved;
        Ok(Entry {
            id: listed.id,
            context: listed.context,
            imitates,
            stage: if waits { Stage::Candidate } else { listed.stage },
            needs_approval,
            steering: Steering { approved: listed.is_approved, ..Steering::default() },
            description,
            method,
            listed: Some(listed),
            is_imported: false,
        })
    }

    pub fn fitted_entry(&self, fit: &Fit, fitted: &Fitted, mode: Mode) -> Result<Option<Entry>> {
        let part = self.store.fits().part(fit.context, &fit.shelf, &fitted.key)?;
        let Some((id, steering)) = part.filter(|(_, own)| own.probation != Some(Probation::Superseded)) else {
            return Ok(None);
        };
        let (learning, imitates) = (&self.config.learning, Some(fit.model.clone()).filter(|model| !model.is_empty()));
        let terms = steering.terms(self.max_error_of(fit.context)?, imitates.is_some());
        let ledger = (terms.is_imitation && fitted.method.needs_proof())
            .then(|| self.ledger(fit.context, &fit.shelf))
            .transpose()?;
        let grounds = (fit.id, ledger.as_ref().map_or(0, |(revision, _)| *revision), terms.max_error, steering.clone());
        let known = self.loaded.descriptions.borrow().get(&id).filter(|(own, _)| *own == grounds).cloned();
        let (_, description) = known.unwrap_or_else(|| {
            let description = match (ledger, fit.proof.as_ref().and_then(|proof| Imported::of(fitted, proof))) {
                (None, _) => fitted.method.describe(terms),
                (Some((_, ledger)), Some(imported)) => imported.described(&steering, &ledger, terms.max_error),
                (Some((_, ledger)), None) => {
                    let verdict = ledger.verdict(fitted.prover(&steering), fit.is_alone(fitted), terms.max_error);
                    proven::described(fitted.method.describe(terms), &verdict, terms)
                }
            };
            hold(&self.loaded.descriptions, METHODS_MAX, id, (grounds, description.into()))
        });
        let needs_approval = mode == Mode::Approve
            || description.guarded.as_ref().is_some_and(|kind| learning.policy().guards(kind))
            || terms.is_imitation
                && description.may_change.iter().any(|tool| !learning.policy().lists_as_reading(tool));
        let (stage, method) = (description.stage(&steering, needs_approval), fitted.method.clone());
        Ok(Some(Entry {
            id,
            context: fit.context,
            imitates,
            stage,
            needs_approval,
            steering,
            description,
            method,
            listed: None,
            is_imported: fit.proof.is_some(),
        }))
    }

    pub fn ledger(&self, context: ContextId, model: &str) -> Result<Revised<Ledger>> {
        let (key, revision) = ((context, model.to_owned()), self.store.ledgers().revision(context, model)?);
        if let Some(known) = self.loaded.ledgers.borrow().get(&key).filter(|(own, _)| *own == revision) {
            return Ok(known.clone());
        }
        let stored = self.store.ledgers().read(context, model)?;
        Ok(hold(&self.loaded.ledgers, FITS_MAX, key, (stored.revision, stored.ledger.into())))
    }

    /// How many of a fitted imitation's requests so far could be answered under a ceiling, once that is proven.
    pub fn answerable(&self, entry: &Entry, max_error: f64) -> Result<f64> {
        let model = entry.imitates.as_ref().filter(|_| !entry.is_imported);
        let Some(fit) = model.map(|model| self.fit(entry.context, model)).transpose()?.flatten() else {
            return Ok(0.0);
        };
        let (key, (_, ledger)) = (entry.method.key(), self.ledger(entry.context, &fit.model)?);
        let fitted = fit.methods.iter().find(|own| own.key == key);
        Ok(fitted.map_or(0.0, |fitted| ledger.answerable(fitted.prover(&entry.steering), max_error)))
    }

    pub fn max_error_of(&self, context: ContextId) -> Result<f64> {
        Ok(self.store.contexts().max_error(context)?.unwrap_or(self.config.learning.max_error))
    }

    pub fn mode_of(&self, context: ContextId) -> Result<Mode> {
        Ok(self.store.contexts().mode(context)?.unwrap_or(self.config.learning.mode))
    }

    /// Any method, as it stands in this mode, or else in its context's.
    pub fn entry(&self, id: MethodId, mode: Option<Mode>) -> Result<Option<Entry>> {
        let mode_in = |context| mode.map_or_else(|| self.mode_of(context), Ok);
        if let Some((listed, imitates)) = self.store.methods().listing(id)? {
            return self.listed_entry(listed, imitates, mode_in(listed.context)?).map(Some);
        }
        let Some((context, model, key)) = self.store.fits().place_of_part(id)? else { return Ok(None) };
        let Some(fit) = self.fit(context, &model)? else { return Ok(None) };
        let Some(fitted) = fit.methods.iter().find(|own| own.key == key) else { return Ok(None) };
        self.fitted_entry(&fit, fitted, mode_in(context)?)
    }

    /// `None` if the id is a code method's, or none at all.
    pub fn fitted(&self, id: MethodId) -> Result<Option<Entry>> {
        Ok(self.entry(id, None)?.filter(|entry| entry.listed.is_none()))
    }

    /// The methods in the fits of one context, or of all.
    pub fn all_fitted(&self, context: Option<ContextId>) -> Result<Vec<Entry>> {
        let mut all = Vec::new();
        for context in context.map_or_else(|| self.store.fits().fitted_contexts(), |context| Ok(vec![context]))? {
            for fit in self.fits(context)? {
                for fitted in &fit.methods {
                    all.extend(self.fitted_entry(&fit, fitted, self.mode_of(context)?)?);
                }
            }
        }
        all.sort_by_key(|entry| entry.id);
        Ok(all)
    }

    /// Without the imitations whose job a method from verified examples already has.
    pub fn fitted_that_matter(&self, context: Option<ContextId>) -> Result<Vec<Entry>> {
        let mut all = self.all_fitted(context)?;
        let job = |entry: &Entry| (entry.context, entry.description.name.clone());
        let proven: Vec<_> =
            all.iter().filter(|own| own.imitates.is_none() && own.description.lack.is_none()).map(job).collect();
        all.retain(|entry| entry.imitates.is_none() || !proven.contains(&job(entry)));
        Ok(all)
    }

    pub fn needs_the_embedder(&self) -> Result<bool> {
        Ok(self.all_fitted(None)?.iter().any(|entry| entry.description.needs_vector))
    }

    /// Whether a reply comes to the same as an answer, by the lights of the method that gave that.
    pub fn are_alike(&self, method: Option<MethodId>, reply: &str, answer: &str) -> Result<bool> {
        Ok(match method.map(|method| self.fitted(method)).transpose()?.flatten() {
            Some(entry) => entry.method.agrees(reply, answer, &Default::default()),
            None => habitus_method::agreement::is_same_reply(reply, answer),
        })
    }
}
