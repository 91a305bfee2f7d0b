//! Fits the label and record methods, outside any transaction, when enough is new.

use super::Driver;
use crate::store::{Durability, Progress};
use anyhow::Result;
use habitus_core::cycle::Event;
use habitus_learners::{Fit, Material, Sample};
use habitus_method::conversation::Role;
use habitus_method::{ContextId, MethodId, TextId};

/// A fit of at most this many examples takes a few seconds at worst.
const QUICK_MAX: i64 = 2_000;
const INSTANT_MAX: i64 = 200;

/// How much has to be new for a fit to be made again. The cost of fitting then follows what is new.
#[derive(Clone, Copy, PartialEq)]
pub enum Urge {
    Now,
    /// Anything new will do.
    Asked,
    /// As when idle, and also if the fit is stale.
    Routine,
    /// A correction has come, and a wording may have to stop at once.
    Corrected,
    Confirmed,
    Idle,
    Busy,
}

impl Driver {
    fn is_due(&self, progress: &Progress, urge: Urge) -> Result<bool> {
        let (all, new) = (progress.all, progress.all - progress.seen);
        let has_commands = || {
            let fit = self.store.fit(progress.context, &progress.model)?;
            anyhow::Ok(fit.is_some_and(|stored| stored.fit.forms.is_empty() || !stored.fit.phrasebook.is_empty()))
        };
        Ok(match urge {
            Urge::Now => true,
            Urge::Asked => new > 0 || progress.is_stale,
            Urge::Routine if progress.is_stale => true,
            _ if new <= 0 => false,
            Urge::Corrected if has_commands()? => true,
            Urge::Corrected | Urge::Confirmed => progress.model.is_empty() && (all <= INSTANT_MAX || 20 * new >= all),
            Urge::Idle | Urge::Routine => all <= QUICK_MAX || 50 * new >= all,
            Urge::Busy => new >= (all / 4).max(10),
        })
    }

    /// Returns the methods that were fitted.
    pub(super) fn refit(&mut self, progress: &Progress, urge: Urge) -> Result<Vec<MethodId>> {
        if !self.is_due(progress, urge)? {
            return Ok(Vec::new());
        }
        let (context, model) = (progress.context, progress.model.as_str());
        let forgettings = self.store.forgettings()?;
        let (samples, inputs): (Vec<Sample>, Vec<TextId>) = self.store.samples(context, model)?.into_iter().unzip();
        let (definition, followed) = (self.store.context(context)?, self.store.followed(context, model)?);
        let instructions = definition.turns.iter().filter(|(role, _)| *role == Role::System);
        let choice = &definition.options()["tool_choice"];
        let material = Material {
            samples: &samples,
            followed: &followed,
            instructions: &instructions.map(|(_, text)| format!("{text}\n")).collect::<String>(),
            forces_a_tool: choice.is_object() || choice == "required",
            is_imitation: !model.is_empty(),
            rules: &self
                .store
                .steerings(context, model)?
                .into_iter()
                .map(|(key, steering)| (key, steering.fields))
                .collect(),
        };
        let (mut embedder, mut methods) = (self.store.embedder()?, Vec::new());
        let fit = Fit::new(&material, &mut |texts| {
            let vectors = self.vectors(texts).inspect_err(|error| {
                self.warn(format!(
                    "labels are learned from words alone, until `habitus dream` can embed them: {error:#}"
                ))
            });
            vectors.inspect_err(|_| embedder.clear()).ok()
        });
        self.submit(Durability::Logged, |store| {
            // It may hold words that were forgotten meanwhile.
            if store.forgettings()? != forgettings {
                return Ok(None);
            }
            methods = store.save_fit(progress, &embedder, &fit)?.unwrap_or_default();
            // Spaces then place an example by its variable text too, and not by the instruction around it.
            for (sample, input) in samples.iter().zip(&inputs).filter(|(sample, _)| !sample.is_observed) {
                if let Some((_, inner)) = fit.form_for(&sample.text).filter(|(form, _)| form.needs_vector) {
                    store.find(inner)?.map(|inner| store.share_vector(inner, *input)).transpose()?;
                }
            }
            Ok((!methods.is_empty()).then(|| Event::Learned { context, changed: methods.clone() }))
        })?;
        Ok(methods)
    }

    fn refit_all(&mut self, context: Option<ContextId>, of_models: bool, urge: Urge) -> Result<Vec<MethodId>> {
        let fitted = self.store.progress(context, of_models)?.into_iter().map(|progress| self.refit(&progress, urge));
        Ok(fitted.collect::<Result<Vec<_>>>()?.concat())
    }

    /// In one context, or in all.
    pub fn refit_verified(&mut self, context: Option<ContextId>, urge: Urge) -> Result<Vec<MethodId>> {
        self.refit_all(context, false, urge)
    }

    pub(super) fn refit_imitations(&mut self, context: Option<ContextId>, urge: Urge) -> Result<Vec<MethodId>> {
        self.refit_all(context, true, urge)
    }
}
