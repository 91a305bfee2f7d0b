//! Checks a file whole, and then stores its methods, which start on trial.

use super::file::{ContextFile, Encoded, Evidence, FileCode, FileEmbedder, FileFit, damaged, digest};
use crate::backend::Models;
use crate::engine::Engine;
use crate::library::{Catalog, FIRST_MODEL, Imported, Runner};
use crate::services::method_files::{check_code, is_a_version_of, is_the_same};
use crate::services::probation::NoRuntime;
use crate::services::upgrade::Upgrade;
use anyhow::{Context, Result, bail, ensure};
use habitus_core::cycle::Event;
use habitus_method::conversation::{Conversation, Role};
use habitus_method::proof::Ledger;
use habitus_method::trial::Trial;
use habitus_method::{ContextId, Error, ExampleId, MethodId, Query, Request, Standing, Steering, TextId, Training};
use habitus_store::{CarriedMethod, CarriedProof, Change, Durability, FitSection, Store, StoredCoverage, StoredMethod};
use habitus_synthesis::{CodeMethod, Origin};
use habitus_text::display::excerpt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// What an import has brought.
pub struct Arrival {
    pub context: ContextId,
    pub added: Vec<MethodId>,
    /// How many of the file's methods had been imported before.
    pub known: usize,
}

/// A fit that has been read and tried.
struct ReadFit {
    shelf: String,
    model: Option<String>,
    sections: Vec<FitSection>,
    proof: CarriedProof,
    /// For each of the proof's methods.
    evidence: Vec<StoredCoverage>,
}

struct ReadCode {
    method: CodeMethod,
    trial: Trial,
    evidence: StoredCoverage,
}

#[derive(Clone, Copy)]
pub struct Importer<'a> {
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub runner: &'a Runner,
    pub catalog: Catalog<'a>,
    pub engine: Engine<'a>,
    pub upgrade: Upgrade<'a>,
}

fn coverage(evidence: &Encoded) -> Result<StoredCoverage> {
    let read = serde_json::from_slice::<Evidence>(&evidence.bytes()?).ok();
    let (trained, trials) = read.with_context(|| damaged("the gate's evidence cannot be read"))?;
    // No conversation here has such an id.
    let trials = trials.into_iter().zip(1..).map(|((parts, outcome), number)| (TextId(-number), parts, outcome));
    Ok(StoredCoverage { trained, trials: trials.collect() })
}

impl Importer<'_> {
    fn check_embedder(&self, theirs: &FileEmbedder) -> Result<()> {
        let (name, fingerprint) = (self.store.vectors().embedder_name()?, self.store.vectors().fingerprint()?);
        let is_the_same = match (&theirs.fingerprint, fingerprint) {
            (Some(theirs), Some(own)) => *theirs == own,
            _ => theirs.name == name,
        };
        let own = if theirs.name == name { "another revision of it" } else { &name };
        ensure!(
            is_the_same,
            Error::refused(format!("its methods read the embedder {}, and this mind has {own}", excerpt(&theirs.name)))
                .hint("give both minds the same `embedder` in [learning]")
        );
        Ok(())
    }

    /// The model that methods are tried on here. `None` if they were taught, and it is not known yet.
    fn model_for(
        &self,
        definition: &Conversation,
        theirs: Option<&str>,
        named: Option<&str>,
    ) -> Result<Option<String>> {
        let Some(theirs) = theirs.filter(|_| named.is_none()) else { return Ok(named.map(str::to_owned)) };
        // A backend gets the client's model, unless one is configured. With none, a server may have one by its flags.
        let configured = self.models.backends.running(Some(theirs)).and_then(|chain| chain.first().model.as_deref());
        let context = self.store.contexts().find_context(definition)?;
        let imitated = context.map(|own| self.store.replies().imitations(own)).transpose()?.unwrap_or_default();
        let in_use =
            configured.map_or_else(|| imitated.iter().map(|own| own.model.as_str()).collect(), |name| vec![name]);
        if let Some(own) = in_use.last().filter(|_| !in_use.contains(&theirs)) {
            let (theirs, own) = (excerpt(theirs), excerpt(own));
            bail!(
                Error::refused(format!("its methods imitate the model {theirs}, and requests here go to {own}"))
                    .hint("name the model to try them on: --for-model, or for_model over HTTP")
            );
        }
        Ok(Some(theirs.to_owned()))
    }

    /// Does with each method what listing and answering do, so that a fit that breaks them is never stored.
    fn try_out(&self, sections: &[FitSection], proof: &CarriedProof) -> Result<()> {
        const TEXT: &str = "Please check the 12 items of 3 May.";
        let request = Request::from(Conversation::of(vec![(Role::User, TEXT.to_owned())]));
        let max_error = self.catalog.config.learning.max_error;
        let tried = || {
            let methods = self.catalog.learners.load(sections).ok()?;
            let imported = Vec::from_iter(methods.iter().filter_map(|fitted| Imported::of(fitted, proof)));
            for own in &imported {
                own.described(&Steering::default(), &Ledger::default(), max_error);
                own.fitted.method.predict(&Query::new(&request, TEXT, max_error), &mut NoRuntime);
                own.fitted.method.meaning(r#"{"a":1}"#, &request.scene);
            }
            (imported.len() == proof.methods.len()).then_some(())
        };
        catch_unwind(AssertUnwindSafe(tried)).ok().flatten().with_context(|| damaged("a fit cannot be read"))
    }

    fn read_fit(&self, fit: &FileFit, model: Option<String>) -> Result<ReadFit> {
        let mut sections = Vec::new();
        for own in &fit.sections {
            let section = FitSection { learner: own.learner.clone(), format: own.format, bytes: own.data.bytes()? };
            ensure!(
                self.catalog.learners.reader_of(&section).is_some_and(|own| own.training() == Training::FromScratch),
                Error::refused(format!(
                    "this habitus cannot read format {} of the learner {}",
                    own.format,
                    excerpt(&own.learner)
                ))
                .hint("export and import with the same version of habitus")
            );
            sections.push(section);
        }
        let ledger =
            |own: &Encoded| CarriedProof::read_ledger(&own.bytes()?).with_context(|| damaged("a proof cannot be read"));
        let methods = fit.methods.iter().map(|own| CarriedMethod {
            learner: own.learner.clone(),
            key: own.key.clone(),
            since: own.since.map(ExampleId),
            is_alone: own.is_alone,
        });
        let proof = CarriedProof { ledger: fit.ledger.as_ref().map(ledger).transpose()?, methods: methods.collect() };
        ensure!(proof.ledger.is_some() == fit.imitates.is_some(), damaged("a proof is of the wrong kind"));
        self.try_out(&sections, &proof)?;
        let evidence = fit.methods.iter().map(|own| coverage(&own.evidence)).collect::<Result<_>>()?;
        Ok(ReadFit { shelf: format!("import {}", digest(&(fit, &model))?), model, sections, proof, evidence })
    }

    fn read_code(&self, code: &FileCode, model: Option<String>) -> Result<ReadCode> {
        let method = CodeMethod { origin: Origin::Imported, program: None, ..code.method.clone() };
        check_code(self.runner, &method)?;
        let mut trial = Trial::new(model.as_deref().unwrap_or(FIRST_MODEL), self.store.examples().last_example()?);
        trial.carried = Some(code.proof);
        Ok(ReadCode { method, trial, evidence: coverage(&code.evidence)? })
    }

    /// `None` if it is here already. It takes the place of an earlier import of the same method.
    fn store_code(
        &self,
        context: ContextId,
        ReadCode { method, trial, evidence }: &ReadCode,
    ) -> Result<Option<MethodId>> {
        let (store, mut known) = (self.store, self.store.methods().methods(Some(context))?);
        let is_for_its_model = |own: &Trial| own.model == trial.model || trial.model == FIRST_MODEL;
        known.retain(|own| {
            is_a_version_of(&own.method, method) && own.standing.trial.as_ref().is_none_or(is_for_its_model)
        });
        let is_carried = |own: &&StoredMethod| own.standing.trial.as_ref().is_some_and(|trial| trial.carried.is_some());
        let adds_nothing = |own: &StoredMethod| {
            let has_its_proof = own.standing.trial.as_ref().is_some_and(|own| own.carried == trial.carried);
            is_the_same(&own.method, method) && (own.listed.stage.answers() || has_its_proof)
        };
        if known.iter().any(adds_nothing) {
            return Ok(None);
        }
        let earlier = known.iter().find(is_carried).map(|own| own.listed.id);
        earlier.map(|id| store.versions().keep_code(id, Change::Import, self.engine.clock.now())).transpose()?;
        let disabled = known.iter().any(|own| own.standing.disabled);
        let standing = Standing { trial: Some(trial.clone()), disabled, ..Standing::default() };
        let id = store.methods().save_method(earlier, context, method, &standing, standing.stage())?;
        store.coverage().save_coverage(id, context, evidence).map(|()| Some(id))
    }

    /// The owner's "no" to a method here holds for one with the same key.
    fn store_fit(&self, context: ContextId, fit: &ReadFit) -> Result<Vec<MethodId>> {
        let store = self.store;
        if store.imports().has(context, &fit.shelf)? {
            return Ok(Vec::new());
        }
        let mut disabled = self.catalog.all_fitted(Some(context))?;
        disabled.retain(|own| own.steering.disabled);
        let ids = store.imports().add((context, &fit.shelf), fit.model.as_deref(), &fit.sections, &fit.proof)?;
        for ((id, own), evidence) in ids.iter().zip(&fit.proof.methods).zip(&fit.evidence) {
            let disabled = disabled.iter().any(|entry| entry.method.key() == own.key);
            store.fits().steer_part(*id, &Steering { disabled, ..Steering::default() })?;
            store.coverage().save_coverage(*id, context, evidence)?;
        }
        Ok(ids)
    }

    /// `model` is the one to try them on, if that is not the one that they imitate.
    pub fn import(&self, file: &ContextFile, model: Option<&str>) -> Result<Arrival> {
        ensure!(model.is_none_or(|name| !name.trim().is_empty()), Error::refused("the model's name is empty"));
        ensure!(file.methods() > 0 && file.definition.extras.is_none(), damaged("it has no context with methods"));
        if let Some(embedder) = &file.embedder {
            self.upgrade.catch_up()?;
            self.check_embedder(embedder)?;
        }
        let model_for = |theirs: &Option<String>| self.model_for(&file.definition, theirs.as_deref(), model);
        let code: Vec<_> =
            file.code.iter().map(|own| self.read_code(own, model_for(&own.imitates)?)).collect::<Result<_>>()?;
        let fits: Vec<_> =
            file.fits.iter().map(|own| self.read_fit(own, model_for(&own.imitates)?)).collect::<Result<_>>()?;
        let (mut context, mut added) = (ContextId::default(), Vec::new());
        self.engine.submit(Durability::Synced, |store| {
            context = store.contexts().keep_definition(&file.definition)?;
            for own in &code {
                added.extend(self.store_code(context, own)?);
            }
            for own in &fits {
                added.extend(self.store_fit(context, own)?);
            }
            Ok(added.first().map(|method| Event::Steered { method: *method, action: "import".to_owned() }))
        })?;
        Ok(Arrival { context, known: file.methods() - added.len(), added })
    }
}
