//! What the owner does to a method: approve, disable and edit it. Also the watch on its error in use.

use super::answerability::Answerability;
use crate::config::{MAX_ERROR_LIMITS, MAX_ERRORS};
use crate::engine::Engine;
use crate::library::{Catalog, Entry, Runner};
use crate::training::{RetrainTrigger, Trainer, stage};
use anyhow::{Result, bail, ensure};
use habitus_core::cycle::Event;
use habitus_method::checks::has_drifted;
use habitus_method::contexts::Mode;
use habitus_method::{ContextId, Error, MethodId, Stage, Standing, Steering};
use habitus_store::{AnswerSource, Change, Durability, Store, StoredMethod};
use habitus_synthesis::CodeMethod;

pub const CODE_BYTES_MAX: usize = 64 * 1024;
/// The latest answers, and how many times the ceiling their error must surely exceed. Short runs are tested often.
const WATCHES: [(usize, f64); 3] = [(30, 3.0), (200, 2.0), (usize::MAX, 1.25)];

#[derive(Clone, Copy)]
pub struct Steward<'a> {
    pub store: &'a Store,
    pub runner: &'a Runner,
    pub catalog: Catalog<'a>,
    pub engine: Engine<'a>,
    pub trainer: Trainer<'a>,
}

impl Steward<'_> {
    pub(super) fn answerability(&self) -> Answerability<'_> {
        Answerability { store: self.store, runner: self.runner, schemas: self.engine.gatekeeper.schemas }
    }

    /// Changes a method, and then has its context learn again, which checks the change. Other code keeps a version.
    fn steer(
        &self,
        id: MethodId,
        action: &str,
        change: impl FnOnce(&mut CodeMethod, &mut Standing),
    ) -> Result<StoredMethod> {
        self.engine.submit(Durability::Synced, |store| {
            let StoredMethod { listed, mut method, mut standing, .. } = store.methods().method(id)?;
            let before = method.clone();
            change(&mut method, &mut standing);
            if method != before {
                store.versions().keep_code(id, Change::Edit, self.engine.clock.now())?;
            }
            store.methods().save_method(Some(id), listed.context, &method, &standing, stage(&method, &standing))?;
            Ok(Some(Event::Steered { method: id, action: action.to_owned() }))
        })?;
        self.trainer.learn_after_steering(self.store.methods().method(id)?.listed.context)?;
        self.store.methods().method(id)
    }

    /// Lets a method answer. For a suspended one, this overrules what contradicted it.
    pub fn approve(&self, id: MethodId) -> Result<StoredMethod> {
        if let Some(why) = self.answerability().of_code(&self.store.methods().method(id)?)? {
            let hint = format!(
                "change its code with `habitus method edit {id}`, or go back with `habitus method restore {id}`"
            );
            bail!(Error::refused(format!("method {id} cannot answer: {why}")).hint(hint));
        }
        let seen_through = self.store.examples().last_example()?;
        let stored = self.steer(id, "approve", |_, standing| {
            *standing = Standing { approved: true, disabled: false, suspended: false, seen_through, ..standing.clone() }
        })?;
        ensure!(
            stored.listed.stage.answers(),
            Error::refused(format!("too many examples contradict method {id}"))
                .hint(format!("correct them, or change its code with `habitus method edit {id}`"))
        );
        Ok(stored)
    }

    pub fn disable(&self, id: MethodId) -> Result<StoredMethod> {
        self.take_out_of_service(id, "disable")
    }

    pub fn take_out_of_service(&self, id: MethodId, action: &str) -> Result<StoredMethod> {
        self.steer(id, action, |_, standing| standing.disabled = true)
    }

    /// `None` gives the context the configured mode again.
    pub fn set_mode(&self, context: ContextId, mode: Option<Mode>) -> Result<()> {
        self.engine
            .submit(Durability::Synced, |store| {
                store.contexts().set_mode(context, mode).map(|()| Some(Event::ModeSet { context, mode }))
            })
            .map(drop)
    }

    /// `None` gives the context the configured ceiling again.
    pub fn set_max_error(&self, context: ContextId, max_error: Option<f64>) -> Result<()> {
        ensure!(max_error.is_none_or(|own| MAX_ERRORS.contains(&own)), Error::refused(MAX_ERROR_LIMITS));
        self.engine.submit(Durability::Synced, |store| {
            store.contexts().set_max_error(context, max_error).map(|()| Some(Event::CeilingSet { context, max_error }))
        })?;
        self.store
            .replies()
            .imitations(context)?
            .iter()
            .try_for_each(|own| self.trainer.check_imitations(own).map(drop))
    }

    /// `None` has the context named after its instructions again.
    pub fn set_name(&self, context: ContextId, name: Option<&str>) -> Result<()> {
        let name = name.map(super::spaces::checked_name).transpose()?;
        self.engine.submit(Durability::Synced, |store| {
            let name = name.map(|name| store.texts().keep(name)).transpose()?;
            store.contexts().set_name(context, name).map(|()| Some(Event::ContextNamed { context }))
        })?;
        Ok(())
    }

    pub fn edit(&self, id: MethodId, code: &str) -> Result<StoredMethod> {
        ensure!(
            self.store.fits().place_of_part(id)?.is_none(),
            Error::refused(format!("method {id} has no code: it changes with its examples"))
        );
        let stored = self.store.methods().method(id)?;
        if stored.method.code == code {
            return Ok(stored);
        }
        check_syntax(self.runner, code)?;
        let latest = self.store.examples().last_example()?;
        self.steer(id, "edit", |method, standing| {
            *method = method.edited(code);
            *standing = Standing {
                approved: false,
                suspended: true,
                fitted_through: latest,
                trial: None,
                seen_through: latest,
                ..standing.clone()
            };
        })
    }

    fn steer_fitted(
        &self,
        id: MethodId,
        action: &str,
        change: impl FnOnce(&mut Steering) -> Result<()>,
    ) -> Result<Entry> {
        let missing = || Error::not_found(format!("method {id}"));
        self.engine.submit(Durability::Synced, |store| {
            let (context, model, key) = store.fits().place_of_part(id)?.ok_or_else(missing)?;
            let (_, mut steering) = store.fits().part(context, &model, &key)?.ok_or_else(missing)?;
            change(&mut steering)?;
            store
                .fits()
                .steer_part(id, &steering)
                .map(|()| Some(Event::Steered { method: id, action: action.to_owned() }))
        })?;
        Ok(self.catalog.fitted(id)?.ok_or_else(missing)?)
    }

    pub fn approve_fitted(&self, id: MethodId) -> Result<Entry> {
        if let Some(stored) =
            self.catalog.fitted(id)?.filter(|own| own.needs_a_waiver() && own.stage != Stage::Disabled)
        {
            bail!(Error::refused(format!("method {id} cannot answer: {}", stored.need().unwrap_or_default())));
        }
        if let Some(stored) = self.catalog.fitted(id)?.filter(|own| !own.needs_a_waiver())
            && let Some(why) = self.answerability().of_fitted(&stored, self.catalog.max_error_of(stored.context)?)?
        {
            bail!(Error::refused(format!("method {id} cannot answer: {why}")));
        }
        let watched_from = self.store.log().next_event_id()?.0;
        self.steer_fitted(id, "approve", |steering| {
            *steering =
                Steering { approved: true, disabled: false, drifted_at: None, watched_from, ..steering.clone() };
            self.store.fits().drop_suspensions(id)
        })
    }

    pub fn disable_fitted(&self, id: MethodId) -> Result<Entry> {
        self.steer_fitted(id, "disable", |steering| {
            steering.disabled = true;
            Ok(())
        })
    }

    /// Lets a method fill the parts that only the model can write with stand-ins, or takes that back.
    pub fn waive(&self, id: MethodId, is_waived: bool) -> Result<Entry> {
        let has_prose =
            self.catalog.fitted(id)?.is_some_and(|own| !own.description.prose.is_empty() || own.steering.is_waived);
        ensure!(has_prose, Error::refused(format!("method {id} has no part that only the model can write")));
        self.steer_fitted(id, if is_waived { "waive" } else { "unwaive" }, |steering| {
            steering.is_waived = is_waived;
            Ok(())
        })
    }

    /// `rule` is the field's JSON, or `Some(None)` to drop it, or `None` to have it learned again.
    pub fn set_field(&self, stored: &Entry, field: &str, rule: Option<Option<String>>) -> Result<Option<Entry>> {
        let (id, fields) = (stored.id, &stored.description.fields);
        ensure!(
            !stored.is_imported,
            Error::refused(format!("method {id} was imported, and its examples are not here"))
                .hint("set the field where it was learned, and export it again")
        );
        ensure!(!fields.is_empty(), Error::refused(format!("method {id} has no fields that can be set")));
        ensure!(
            fields.iter().any(|own| own == field),
            Error::refused(format!("method {id} has no field `{field}`")).hint(format!("it has {}", fields.join(", ")))
        );
        let proposed = rule.iter().map(|rule| (field.to_owned(), rule.clone())).collect();
        if let Some(why) = self.answerability().of_fields(stored, &proposed)? {
            bail!(
                Error::refused(format!("with that rule for `{field}`, method {id} could answer nothing: {why}"))
                    .hint("give the field a constant that the schema allows, with --constant or --json-constant")
            );
        }
        self.steer_fitted(id, "field", |steering| {
            if steering.fields.get(field) != rule.as_ref() {
                self.store.versions().keep_fitted(
                    id,
                    steering,
                    stored.stage,
                    Change::Field,
                    self.engine.clock.now(),
                )?;
            }
            steering.fields.remove(field);
            steering.fields.extend(proposed);
            Ok(())
        })?;
        let model = stored.imitates.as_deref().unwrap_or_default();
        for progress in self
            .trainer
            .backlog(
                Some(stored.context),
                if model.is_empty() { AnswerSource::Verified } else { AnswerSource::Models },
            )?
            .iter()
            .filter(|own| own.model == model)
        {
            self.trainer.refit(progress, RetrainTrigger::Now)?;
        }
        self.catalog.fitted(id)
    }

    /// Whether, under this steering, its answers have surely been wrong more often than the ceiling allows.
    fn is_over_the_ceiling(&self, stored: &Entry, steering: &Steering) -> Result<bool> {
        let verdicts = self.store.fits().verdicts(stored.id, steering.watched_from, 20_000)?;
        let marked: Vec<bool> = verdicts.iter().map(|(is_wrong, _)| *is_wrong).collect();
        // A model's dissent counts only against its own imitation.
        let dissents: Vec<bool> =
            verdicts.iter().filter_map(|(_, differs)| differs.filter(|_| stored.imitates.is_some())).collect();
        let approved = if steering.approved {
            stored.description.errors as f64 / stored.description.checks.max(1) as f64
        } else {
            0.0
        };
        let ceiling = self.catalog.max_error_of(stored.context)?.max(approved);
        let is_over = |errors: &Vec<bool>| {
            WATCHES.iter().any(|(latest, times)| {
                let latest = &errors[..errors.len().min(*latest)];
                has_drifted(
                    latest.iter().filter(|is_error| **is_error).count(),
                    latest.len(),
                    (times * ceiling).min(0.6),
                )
            })
        };
        Ok([marked, dissents].iter().any(is_over))
    }

    /// Suspends a method that is wrong too often.
    pub fn watch(&self, method: MethodId) -> Result<bool> {
        let Some(stored) =
            self.catalog.fitted(method)?.filter(|stored| stored.may_answer() && stored.description.is_watched)
        else {
            return Ok(false);
        };
        if !self.is_over_the_ceiling(&stored, &stored.steering)? {
            return Ok(false);
        }
        let (drifted_at, watched_from) =
            (Some(self.store.examples().last_example()?), self.store.log().next_event_id()?.0);
        self.steer_fitted(method, "suspend", |steering| {
            self.store.fits().note_suspension(method, steering)?;
            *steering = Steering { approved: false, drifted_at, watched_from, ..steering.clone() };
            Ok(())
        })
        .map(|_| true)
    }

    /// Lifts those that the verdicts which still hold would not have caused. Says whether there was one.
    pub fn lift_suspensions(&self, method: MethodId) -> Result<bool> {
        let mut has_lifted = false;
        while let Some(stored) = self.catalog.fitted(method)?
            && let Some(before) = self.store.fits().unsuspended(method, &stored.steering)?
            && !self.is_over_the_ceiling(&stored, &before)?
        {
            self.steer_fitted(method, "resume", |steering| {
                *steering = before;
                self.store.fits().drop_latest_suspension(method)
            })?;
            has_lifted = true;
        }
        Ok(has_lifted)
    }
}

pub fn check_syntax(runner: &Runner, code: &str) -> Result<()> {
    ensure!(
        code.len() <= CODE_BYTES_MAX,
        Error::refused(format!("the code has more than the limit of {CODE_BYTES_MAX} bytes"))
    );
    ensure!(code.contains("def solve("), Error::refused("the code must define a function named `solve`"));
    runner.syntax_error(code).map_or(Ok(()), |error| bail!(Error::refused(error)))
}
