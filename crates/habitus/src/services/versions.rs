//! Lists a method's versions, and restores one.

use crate::engine::Engine;
use crate::library::{Catalog, Runner};
use crate::training::{RetrainTrigger, Trainer, stage};
use anyhow::{Result, bail};
use habitus_core::cycle::Event;
use habitus_method::{ContextId, Error, Example, ExampleId, MethodId, Stage, Standing, Steering};
use habitus_store::{AnswerSource, Change, Durability, Store, StoredMethod, StoredVersion, VersionContent};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{Attempt, CodeMethod};

pub struct Restored {
    pub version: u32,
    /// Examples from after that version have made learning change its code at once.
    pub was_relearned: bool,
}

#[derive(Clone, Copy)]
pub struct MethodVersions<'a> {
    pub store: &'a Store,
    pub runner: &'a Runner,
    pub catalog: Catalog<'a>,
    pub engine: Engine<'a>,
    pub trainer: Trainer<'a>,
}

impl MethodVersions<'_> {
    /// Also for a method that the latest fit lacks, which a field's rule can bring about.
    fn current(&self, id: MethodId) -> Result<(ContextId, Stage, VersionContent)> {
        if let Some((context, model, key)) = self.store.fits().place_of_part(id)?
            && let Some((_, steering)) = self.store.fits().part(context, &model, &key)?
        {
            let stage = self.catalog.fitted(id)?.map_or(Stage::Candidate, |entry| entry.stage);
            return Ok((context, stage, VersionContent::Fitted(steering)));
        }
        let StoredMethod { listed, method, standing, .. } = self.store.methods().method(id)?;
        Ok((listed.context, listed.stage, VersionContent::Code(method.into(), standing)))
    }

    /// The earliest first. The last is the method as it is now.
    pub fn list(&self, id: MethodId) -> Result<Vec<StoredVersion>> {
        let ((_, stage, content), mut all) = (self.current(id)?, self.store.versions().versions_of(id)?);
        all.push(StoredVersion { number: self.store.versions().current_number(id)?, stage, content, replaced: None });
        Ok(all)
    }

    fn find(&self, id: MethodId, number: Option<u32>) -> Result<StoredVersion> {
        let mut kept = self.store.versions().versions_of(id)?.into_iter();
        let hint = format!("`habitus method versions {id}` lists them");
        match (kept.rfind(|own| number.is_none_or(|number| own.number == number)), number) {
            (Some(version), _) => Ok(version),
            (None, None) => bail!(Error::refused(format!("method {id} has no earlier version"))),
            (None, Some(number)) if number == self.store.versions().current_number(id)? => {
                bail!(Error::refused(format!("method {id} is at version {number} already")).hint(hint))
            }
            (None, Some(number)) => bail!(Error::not_found(format!("version {number} of method {id}")).hint(hint)),
        }
    }

    /// The examples of its rule that were retired since, as approving other code does.
    fn retired_from(&self, context: ContextId, method: &CodeMethod, standing: &Standing) -> Result<Vec<ExampleId>> {
        let is_its = |Example { id, clock, text, output, .. }: &Example| {
            standing.cases.contains(id)
                || standing.suspects.contains(id)
                || *id > standing.seen_through
                    && self.runner.attempt(method, &Utterance::new(&format!("{clock}{text}")))
                        == Attempt::Answer(output.clone())
        };
        Ok(self.store.versions().retired(context)?.into_iter().filter(is_its).map(|example| example.id).collect())
    }

    fn put_back_code(&self, id: MethodId, context: ContextId, method: &CodeMethod, standing: &Standing) -> Result<()> {
        let (store, standing) = (self.store, self.store.versions().with_examples_left(standing.clone())?);
        store.versions().keep_code(id, Change::Restore, self.engine.clock.now())?;
        store.methods().save_method(Some(id), context, method, &standing, stage(method, &standing))?;
        // Learning may have found its rule again meanwhile.
        for twin in store.methods().methods_of(context, standing.trial.as_ref().map(|trial| trial.model.as_str()))? {
            let shares_examples = twin.standing.cases.iter().any(|case| standing.cases.binary_search(case).is_ok());
            if twin.listed.id != id && shares_examples && !twin.method.is_supplied() && !method.is_supplied() {
                store.methods().remove_method(twin.listed.id)?;
            }
        }
        Ok(())
    }

    /// With no number, the one before the latest change. What it replaces is kept as a version too.
    pub fn restore(&self, id: MethodId, number: Option<u32>) -> Result<Restored> {
        let ((context, ..), version) = (self.current(id)?, self.find(id, number)?);
        let retired = match &version.content {
            VersionContent::Code(method, standing) => self.retired_from(context, method, standing)?,
            VersionContent::Fitted(_) => Vec::new(),
        };
        self.engine.submit(Durability::Synced, |store| {
            // It may have been erased meanwhile.
            match (self.find(id, Some(version.number))?.content, self.current(id)?) {
                (VersionContent::Code(method, standing), _) => {
                    store.versions().reinstate(&retired)?;
                    self.put_back_code(id, context, &method, &standing)?;
                    store.versions().restore_coverage(id, version.number)?;
                }
                (VersionContent::Fitted(old), (_, stage, VersionContent::Fitted(now))) => {
                    store.versions().keep_fitted(id, &now, stage, Change::Restore, self.engine.clock.now())?;
                    // An old approval does not overrule the errors in use since.
                    let approved = old.approved && (now.approved || now.drifted_at <= old.drifted_at);
                    let steering = Steering { approved, disabled: old.disabled, fields: old.fields, ..now };
                    store.fits().steer_part(id, &steering)?;
                }
                _ => bail!(Error::Bug(format!("method {id} has a version of another kind").into())),
            }
            Ok(Some(Event::Steered { method: id, action: "restore".to_owned() }))
        })?;
        let was_relearned = if let VersionContent::Code(method, _) = &version.content {
            self.trainer.learn_after_steering(context)?;
            self.store.methods().method(id)?.method.code != method.code
        } else {
            for source in [AnswerSource::Verified, AnswerSource::Models] {
                self.trainer.refit_all(Some(context), source, RetrainTrigger::Now)?;
            }
            false
        };
        Ok(Restored { version: version.number, was_relearned })
    }
}
