//! Label and record methods as the owner sees and steers them, and the watch on their error in use.

use super::{Driver, Urge};
use crate::store::{Durability, StoredFit};
use anyhow::{Context, Result, ensure};
use habitus_core::cycle::Event;
use habitus_method::checks::has_drifted;
use habitus_method::contexts::Mode;
use habitus_method::{ContextId, MethodId, Part, Stage, Steering};
use habitus_synthesis::Attempt;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// The latest answers, and how many times the ceiling their error must surely exceed. Short runs are tested often.
const WATCHES: [(usize, f64); 3] = [(30, 3.0), (200, 2.0), (usize::MAX, 1.25)];

/// Thresholds are slow to find, and hold while the fit and the steering do.
pub(super) type Cache = RefCell<HashMap<MethodId, (i64, Steering, Arc<Part>)>>;

pub struct StoredPart {
    pub id: MethodId,
    pub context: ContextId,
    pub imitates: Option<String>,
    pub stage: Stage,
    /// Its context or its kind of device asks for approval.
    pub needs_approval: bool,
    pub steering: Steering,
    pub part: Arc<Part>,
}

impl StoredPart {
    /// Why it does not answer, if it does not.
    pub fn need(&self) -> Option<String> {
        let (id, part) = (self.id, &self.part);
        let approve = format!("`habitus method approve {id}`");
        Some(match (self.stage, part.prose.first(), &part.lack) {
            (Stage::Active | Stage::Compiled, ..) => return None,
            (Stage::Disabled, ..) => format!("disabled; {approve} turns it on again"),
            (_, Some(field), _) => format!(
                "its field `{field}` is prose, or follows no rule that was found, so only the model can write it; give it a constant with `habitus method field {id} {field} --constant TEXT`, or drop it with --drop"
            ),
            (Stage::Suspended, ..) => {
                format!("it was wrong too often in use; it answers again once new examples prove it, or with {approve}")
            }
            (.., Some(lack)) => format!("{lack}; {approve} lets it answer all the same"),
            _ => match &part.guarded {
                Some(kind) => format!("commands on a device of the kind “{kind}” need {approve}"),
                None => format!("it waits for {approve}"),
            },
        })
    }
}

impl Driver {
    pub(super) fn part_in(&self, stored: &StoredFit, key: &str, mode: Mode) -> Result<Option<StoredPart>> {
        let Some((id, steering)) = self.store.part(stored.context, &stored.model, key)? else { return Ok(None) };
        let (mut cache, is_imitation) = (self.parts.borrow_mut(), !stored.model.is_empty());
        let known = cache.get(&id).filter(|(fit, known, _)| *fit == stored.id && *known == steering);
        let fresh = || stored.fit.part(key, steering.terms(self.learning.max_error, is_imitation)).map(Arc::new);
        let Some(part) = known.map(|(.., part)| part.clone()).or_else(fresh) else { return Ok(None) };
        cache.insert(id, (stored.id, steering.clone(), part.clone()));
        let needs_approval =
            mode == Mode::Approve || part.guarded.as_ref().is_some_and(|kind| self.learning.guards(kind));
        let (stage, imitates) = (part.stage(&steering, needs_approval), is_imitation.then(|| stored.model.clone()));
        Ok(Some(StoredPart { id, context: stored.context, imitates, stage, needs_approval, steering, part }))
    }

    fn mode_of(&self, context: ContextId) -> Result<Mode> {
        Ok(self.store.mode(context)?.unwrap_or(self.learning.mode))
    }

    /// The label and record methods of one context, or of all.
    pub fn parts(&self, context: Option<ContextId>) -> Result<Vec<StoredPart>> {
        let mut parts = Vec::new();
        for context in context.map_or_else(|| self.store.fitted_contexts(), |context| Ok(vec![context]))? {
            for stored in self.store.fits(context)? {
                for key in stored.fit.keys() {
                    parts.extend(self.part_in(&stored, &key, self.mode_of(context)?)?);
                }
            }
        }
        parts.sort_by_key(|part| part.id);
        Ok(parts)
    }

    /// Without the imitations whose job a method from verified examples already has.
    pub fn parts_that_matter(&self, context: Option<ContextId>) -> Result<Vec<StoredPart>> {
        let mut parts = self.parts(context)?;
        let proven = parts.iter().filter(|stored| stored.imitates.is_none() && stored.part.lack.is_none());
        let proven: Vec<(ContextId, String)> =
            proven.map(|stored| (stored.context, stored.part.name.clone())).collect();
        parts.retain(|stored| {
            stored.imitates.is_none() || !proven.contains(&(stored.context, stored.part.name.clone()))
        });
        Ok(parts)
    }

    fn fit_of_part(&self, id: MethodId) -> Result<Option<(StoredFit, String)>> {
        let Some((context, model, key)) = self.store.place_of_part(id)? else { return Ok(None) };
        Ok(self.store.fit(context, &model)?.map(|stored| (stored, key)))
    }

    /// `None` if the id is a code method's, or none at all.
    pub fn part(&self, id: MethodId) -> Result<Option<StoredPart>> {
        let Some((stored, key)) = self.fit_of_part(id)? else { return Ok(None) };
        self.part_in(&stored, &key, self.mode_of(stored.context)?)
    }

    /// What it would answer, whatever its stage. A command is read among the devices of its latest example.
    pub fn try_part(&self, part: &StoredPart, text: &str) -> Result<Attempt> {
        let Some((stored, key)) = self.fit_of_part(part.id)? else { return Ok(Attempt::Unlike) };
        if let Some(form) = stored.fit.form(&key) {
            let vector = if form.needs_vector { self.models.embed(&[text.to_owned()])?.concat() } else { Vec::new() };
            let guess = form.guess(text, &vector);
            return Ok(guess
                .within(part.part.doubt_max)
                .map_or_else(Attempt::Doubt, |reply| Attempt::Answer(reply.to_owned())));
        }
        let (book, Some(latest)) = (&stored.fit.phrasebook, self.store.latest_example_in(stored.context)?) else {
            return Ok(Attempt::Unlike);
        };
        Ok(match book.hear(text, &self.store.scene(&self.store.example_conversation(latest)?)) {
            Ok(heard) if heard.key == key => match book.doubt(&heard, self.learning.max_error) {
                Some(why) => Attempt::Doubt(why.to_owned()),
                None => Attempt::Answer(heard.reply),
            },
            Err(Some(why)) => Attempt::Doubt(why),
            _ => Attempt::Unlike,
        })
    }

    pub fn has_heads(&self) -> Result<bool> {
        let fits: Vec<_> =
            self.store.fitted_contexts()?.into_iter().map(|context| self.store.fits(context)).collect::<Result<_>>()?;
        Ok(fits.iter().flatten().flat_map(|stored| &stored.fit.forms).any(|form| form.needs_vector))
    }

    /// Whether two replies are the same, apart from the fields that a form leaves to its owner.
    pub fn are_alike(&self, method: Option<MethodId>, one: &str, other: &str) -> Result<bool> {
        let fit = method.map(|method| self.fit_of_part(method)).transpose()?.flatten();
        let form = fit.as_ref().and_then(|(stored, key)| stored.fit.form(key));
        Ok(form.is_some_and(|form| form.agrees(one, other)) || habitus_method::json::is_same(one, other))
    }

    fn steer_part(&mut self, id: MethodId, action: &str, change: impl FnOnce(&mut Steering)) -> Result<StoredPart> {
        let missing = || format!("there is no method {id}");
        self.submit(Durability::Synced, |store| {
            let (context, model, key) = store.place_of_part(id)?.with_context(missing)?;
            let (_, mut steering) = store.part(context, &model, &key)?.with_context(missing)?;
            change(&mut steering);
            store.steer_part(id, &steering).map(|()| Some(Event::Steered { method: id, action: action.to_owned() }))
        })?;
        self.part(id)?.with_context(missing)
    }

    pub fn approve_part(&mut self, id: MethodId) -> Result<StoredPart> {
        if let Some(stored) = self.part(id)?.filter(|own| !own.part.prose.is_empty() && own.stage != Stage::Disabled) {
            anyhow::bail!("method {id} cannot answer: {}", stored.need().unwrap_or_default());
        }
        let watched_from = self.store.next_event_id()?.0;
        self.steer_part(id, "approve", |steering| {
            *steering = Steering { approved: true, disabled: false, drifted_at: None, watched_from, ..steering.clone() }
        })
    }

    pub fn disable_part(&mut self, id: MethodId) -> Result<StoredPart> {
        self.steer_part(id, "disable", |steering| steering.disabled = true)
    }

    /// `rule` is the field's JSON, or `Some(None)` to drop it, or `None` to have it learned again.
    pub fn set_field(
        &mut self,
        stored: &StoredPart,
        field: &str,
        rule: Option<Option<String>>,
    ) -> Result<Option<StoredPart>> {
        let (id, fields) = (stored.id, &stored.part.fields);
        ensure!(!fields.is_empty(), "method {id} has no fields that can be set");
        ensure!(
            fields.iter().any(|own| own == field),
            "method {id} has no field `{field}`\nhint: it has {}",
            fields.join(", ")
        );
        self.steer_part(id, "field", |steering| match rule {
            Some(rule) => drop(steering.fields.insert(field.to_owned(), rule)),
            None => drop(steering.fields.remove(field)),
        })?;
        let model = stored.imitates.as_deref().unwrap_or_default();
        for progress in
            self.store.progress(Some(stored.context), !model.is_empty())?.iter().filter(|own| own.model == model)
        {
            self.refit(progress, Urge::Now)?;
        }
        self.part(id)
    }

    /// Suspends a form whose answers have surely been wrong more often than the ceiling allows.
    pub(super) fn watch(&mut self, method: MethodId) -> Result<bool> {
        let Some(stored) = self.part(method)?.filter(|stored| stored.stage.answers()) else { return Ok(false) };
        if self.fit_of_part(method)?.is_none_or(|(stored, key)| stored.fit.form(&key).is_none()) {
            return Ok(false);
        }
        let verdicts = self.store.verdicts(method, stored.steering.watched_from, 20_000)?;
        let marked: Vec<bool> = verdicts.iter().map(|(is_wrong, _)| *is_wrong).collect();
        // A model's dissent counts only against its own imitation.
        let dissents: Vec<bool> =
            verdicts.iter().filter_map(|(_, differs)| differs.filter(|_| stored.imitates.is_some())).collect();
        let approved =
            if stored.steering.approved { stored.part.errors as f64 / stored.part.checks.max(1) as f64 } else { 0.0 };
        let ceiling = self.learning.max_error.max(approved);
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
        if ![marked, dissents].iter().any(is_over) {
            return Ok(false);
        }
        let (drifted_at, watched_from) = (Some(self.store.last_example()?), self.store.next_event_id()?.0);
        self.steer_part(method, "suspend", |steering| {
            *steering = Steering { approved: false, drifted_at, watched_from, ..steering.clone() }
        })
        .map(|_| true)
    }
}
