//! Tells the owner when an imitation takes over, stops, or waits for them.

use crate::engine::Engine;
use crate::library::{Catalog, Entry};
use anyhow::Result;
use habitus_cognition::records::Line;
use habitus_core::cycle::Event;
use habitus_method::contexts::Mode;
use habitus_method::proof::betting::PROOF;
use habitus_method::stats::commonest;
use habitus_method::{ContextId, MethodId, Stage};
use habitus_store::{Announced, Durability, Store};

/// A method that cannot prove itself is offered once it has had this many checks.
const OFFERED_CHECKS_MIN: usize = 100;
/// Savings have stopped if none of the latest requests was spared, and a quarter of those before them were.
const LATEST: usize = 40;
const BEFORE: usize = 160;
/// The setting that says that the owner has been told so.
const HAVE_STOPPED: &str = "savings_have_stopped";

#[derive(Clone, Copy)]
pub struct Announcer<'a> {
    pub store: &'a Store,
    pub catalog: Catalog<'a>,
    pub engine: Engine<'a>,
}

impl Announcer<'_> {
    /// What a candidate waits for, if only the owner can give it.
    fn wait(&self, entry: &Entry) -> Result<Option<String>> {
        const OFFERED: &str =
            "agrees with the model in most checks, though not in enough for a proof. See `habitus inbox`.";
        const PROVEN: &str = "is proven, and waits for your approval. See `habitus inbox`.";
        let (own, max_error) = (&entry.description, self.catalog.max_error_of(entry.context)?);
        if let Some(listed) = entry.listed {
            let trial = self.store.methods().method(entry.id)?.standing.trial.unwrap_or_default();
            let is_stuck =
                trial.checks() >= OFFERED_CHECKS_MIN && trial.tally().checks_needed(max_error, PROOF).is_none();
            return Ok(match listed.stage.answers() {
                true => Some(PROVEN.to_owned()),
                false => (is_stuck && trial.is_worth_offering()).then(|| OFFERED.to_owned()),
            });
        }
        let is_stuck =
            own.requests_needed.is_none() && own.held_out >= 10 * OFFERED_CHECKS_MIN || own.guarded.is_some();
        Ok(match (&own.lack, entry.needs_a_waiver()) {
            (None, true) => Some(format!(
                "is proven but for the parts that only the model can write. See `habitus method show {}`.",
                entry.id
            )),
            (None, false) => Some(PROVEN.to_owned()),
            (Some(_), needs_a_waiver) => {
                (is_stuck && own.is_worth_offering && !needs_a_waiver).then(|| OFFERED.to_owned())
            }
        })
    }

    /// What there is to say of a method, if the owner has not heard it. It names no words, since those are end users'.
    fn news(&self, entry: &Entry, mode: Mode) -> Result<Option<(Announced, String)>> {
        let told = self.store.announcements().latest(entry.id)?;
        let has_dissents =
            || Ok::<_, anyhow::Error>(self.store.audits().open_dissents()?.iter().any(|(id, _)| *id == entry.id));
        let news = match entry.stage {
            Stage::Active | Stage::Compiled if mode == Mode::Shadow => {
                Some((Announced::Waits, "is proven, and will answer once its context leaves shadow mode.".to_owned()))
            }
            Stage::Active | Stage::Compiled => {
                Some((Announced::Answers, "is proven, and now answers without the model.".to_owned()))
            }
            // Audits tell of their own stops.
            Stage::Candidate if told == Some(Announced::Answers) && !entry.needs_approval => {
                let why = "has stopped, since its checks no longer prove max_error. Its requests go to the model.";
                (!has_dissents()?).then(|| (Announced::Stopped, why.to_owned()))
            }
            Stage::Candidate => self.wait(entry)?.map(|what| (Announced::Waits, what)),
            Stage::Suspended | Stage::Disabled => None,
        };
        Ok(news.filter(|(state, _)| told != Some(*state)))
    }

    /// Whatever the cause, and once until they are back.
    pub fn watch_savings(&self) -> Result<()> {
        let all = self.store.requests().latest_paths(LATEST + BEFORE)?;
        let Some((latest, before)) = all.split_at_checked(LATEST) else { return Ok(()) };
        let spared = |some: &[(ContextId, bool)]| some.iter().filter(|(_, is_spared)| *is_spared).count();
        let was_told = self.store.settings().number(HAVE_STOPPED)? > 0;
        let has_stopped =
            if was_told { 4 * spared(latest) < LATEST } else { spared(latest) == 0 && 4 * spared(before) >= BEFORE };
        let Some(context) = commonest(latest.iter().map(|(context, _)| *context)).filter(|_| has_stopped != was_told)
        else {
            return Ok(());
        };
        // An edit has a notice of its own.
        let is_news = has_stopped && !matches!(self.store.lineage().parent(context)?, Some((_, false)));
        let line = Line::plain(format!(
            "Savings have stopped: the last {LATEST} requests all went to the model, where {} of the {} before did not. \
            Most are in context {context}; `habitus status` says why.",
            spared(before),
            before.len()
        ));
        let noted = |store: &Store| {
            store
                .settings()
                .set(HAVE_STOPPED, if has_stopped { "1" } else { "0" })
                .map(|()| is_news.then_some(Event::Warned { line }))
        };
        self.engine.submit(Durability::Logged, noted).map(drop)
    }

    /// Methods with the same news share a notification.
    pub fn announce(&self, context: ContextId) -> Result<()> {
        let (mode, mut entries) = (self.catalog.mode_of(context)?, self.catalog.fitted_that_matter(Some(context))?);
        for stored in self.store.methods().methods(Some(context))? {
            entries.extend(self.catalog.entry(stored.listed.id, None)?);
        }
        let mut all: Vec<((Announced, String), Vec<MethodId>)> = Vec::new();
        for entry in entries.iter().filter(|entry| entry.is_audited() && entry.method.needs_proof()) {
            let Some(news) = self.news(entry, mode)? else { continue };
            match all.iter_mut().find(|(known, _)| *known == news) {
                Some((_, methods)) => methods.push(entry.id),
                None => all.push((news, vec![entry.id])),
            }
        }
        for ((state, what), methods) in all {
            self.engine.submit(Durability::Logged, |store| {
                if store.announcements().latest(methods[0])? == Some(state) {
                    return Ok(None);
                }
                methods.iter().try_for_each(|method| store.announcements().note(*method, state))?;
                let ids: Vec<String> = methods.iter().map(ToString::to_string).collect();
                let subject = if ids.len() > 1 { "each of the methods" } else { "method" };
                let line = Line::plain(format!("In context {context}, {subject} {} {what}", ids.join(", ")));
                Ok(Some(if state == Announced::Stopped {
                    Event::Warned { line }
                } else {
                    Event::Announced { method: methods[0], line }
                }))
            })?;
        }
        Ok(())
    }
}
