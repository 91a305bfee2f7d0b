//! Learning with no feedback: finds contexts in past requests, gathers the model's replies, and imitates them.

use super::announcements::Announcer;
use super::audits::Auditor;
use super::probation::Prober;
use super::succession::{KIN_MAX, KINSHIP_MIN, Succession};
use crate::engine::Engine;
use crate::filing::{ContextFinder, FILED_AT_ONCE, ReplyFiler, ReplyGatherer, SceneCache};
use crate::training::{Learned, RetrainTrigger, Trainer};
use anyhow::Result;
use habitus_core::cycle::Event;
use habitus_method::Standing;
use habitus_method::contexts::{discover, likeness};
use habitus_method::conversation::Conversation;
use habitus_method::trial::Trial;
use habitus_store::{AnswerSource, Durability, Imitated, Store};
use std::collections::{BTreeMap, BTreeSet};

/// Contexts are looked for in this many of the latest requests.
pub const SURVEYED_MAX: usize = 1_000;
const SURVEYED_BYTES_MAX: usize = 1 << 20;
const MOVED_BYTES_MAX: usize = 64 << 20;
/// The settings that say how far each part has come.
const LEARNED: &str = "learned_through_call";
const SURVEYED: &str = "surveyed_through_call";
/// The call at which a survey last found a context.
const FOUND: &str = "context_found_at_call";
/// Work that finds nothing waits at most for this many more replies.
const FRUITLESS_WAIT_MAX: i64 = 2_000;
/// Up to this many, a mind that is not busy does it whenever there is news.
const FRUITLESS_MIN: i64 = 300;

/// Slow work is due each time that there is a quarter more to learn from, so its cost follows what is new.
/// `fruitless` is how many have come since it last found anything, and spaces it out further.
fn is_due(new: i64, all: i64, fruitless: i64, trigger: RetrainTrigger) -> bool {
    let wait = (fruitless / 3).min(FRUITLESS_WAIT_MAX);
    match trigger {
        RetrainTrigger::Busy => new >= (all / 4).clamp(10, 200).max(wait),
        RetrainTrigger::Idle | RetrainTrigger::Routine if fruitless > FRUITLESS_MIN => new >= wait,
        _ => new > 0,
    }
}

#[derive(Clone, Copy)]
pub struct Imitator<'a> {
    pub store: &'a Store,
    pub scenes: &'a SceneCache,
    pub announcer: Announcer<'a>,
    pub auditor: Auditor<'a>,
    pub engine: Engine<'a>,
    pub gatherer: ReplyGatherer<'a>,
    pub trainer: Trainer<'a>,
}

impl Imitator<'_> {
    fn prober(&self) -> Prober<'_> {
        Prober { store: self.store, engine: self.engine, trainer: self.trainer }
    }

    /// Checks methods on the new replies, and searches and refits where that is due.
    pub fn imitate(&self, trigger: RetrainTrigger) -> Result<Vec<Learned>> {
        let (store, settings, is_thorough) = (self.store, self.store.settings(), trigger != RetrainTrigger::Busy);
        self.auditor.review()?;
        self.gatherer.gather()?;
        let (before, gathered) = (settings.number(LEARNED)?, store.replies().gathered()?);
        let latest = store.replies().replies_after(before.max(gathered - SURVEYED_MAX as i64), SURVEYED_MAX)?;
        latest
            .iter()
            .filter(|reply| reply.call <= gathered)
            .try_for_each(|reply| self.auditor.look_for_a_new_class(reply.request))?;
        // A new client must not wait long for its context, however long the mind has run.
        let fruitless = (gathered - settings.number(FOUND)?).min(3 * SURVEYED_MAX as i64 / 2);
        let unsurveyed = gathered - settings.number(SURVEYED)?;
        // Long requests are slow to compare, so each survey that finds nothing doubles the wait for the next.
        let is_put_off = || {
            let is_unasked = [RetrainTrigger::Busy, RetrainTrigger::Idle].contains(&trigger);
            anyhow::Ok(is_unasked && 2 * unsurveyed < fruitless && self.are_requests_long()?)
        };
        if is_due(unsurveyed, gathered, fruitless, trigger) && !is_put_off()? {
            self.find_contexts(gathered)?;
        }
        let mut learned = if is_thorough || gathered > before { self.prober().review()? } else { Vec::new() };
        for imitated in store.replies().imitations_with_news(2)? {
            self.prober().assign_code(&imitated)?;
            if imitated.checked == 0 {
                self.inherit(&imitated)?;
            }
            let Imitated { observed, fitted, fruitful, checked, .. } = imitated;
            if is_due(observed - fitted, observed, observed - fruitful, trigger) {
                learned.push(self.trainer.search_imitations(&imitated)?);
            } else if observed > checked || is_thorough {
                learned.push(self.trainer.check_imitations(&imitated)?);
            }
        }
        let contexts = match is_thorough {
            true => vec![None],
            false if gathered == before => Vec::new(),
            false => store.ledgers().contexts_with_news(before)?.into_iter().map(Some).collect(),
        };
        for context in contexts {
            for progress in self.trainer.backlog(context, AnswerSource::Models)? {
                let changed =
                    Succession { store, engine: self.engine, trainer: self.trainer }.refit(&progress, trigger)?;
                learned.extend((!changed.is_empty()).then(|| Learned::only(progress.context, changed)));
            }
        }
        // A refit may have taken an import's job.
        if learned.iter().any(|own| !own.changed.is_empty()) {
            learned.extend(self.prober().review()?);
        }
        if gathered > before {
            self.announcer.watch_savings()?;
            self.engine.submit(Durability::Logged, |store| {
                store.settings().set(LEARNED, &gathered.to_string()).map(|()| None)
            })?;
        }
        let changed: BTreeSet<_> =
            learned.iter().filter(|own| !own.changed.is_empty()).map(|own| own.context).collect();
        changed.into_iter().try_for_each(|context| self.announcer.announce(context))?;
        Ok(learned)
    }

    fn are_requests_long(&self) -> Result<bool> {
        const SAMPLE: usize = 10;
        const LONG_BYTES: usize = 12_000;
        let within = |bytes| self.store.requests().latest_requests(SAMPLE, bytes).map(|found| found.len());
        Ok(within(SAMPLE * LONG_BYTES)? < within(usize::MAX)?)
    }

    /// Keeps the frames that the latest requests share, and files those requests under them.
    fn find_contexts(&self, gathered: i64) -> Result<()> {
        let forgettings = self.store.erasure().forgettings()?;
        let (imported, mut latest) = (self.prober().in_play()?, Vec::new());
        for (id, text) in self.store.requests().latest_requests(SURVEYED_MAX, SURVEYED_BYTES_MAX)? {
            latest.extend((!self.prober().is_claimed(id, &imported)?).then_some((id, text)));
        }
        let distinct = latest.iter().map(|(_, text)| Ok((*text, self.store.texts().conversation(*text)?)));
        let distinct: BTreeMap<_, Conversation> = distinct.collect::<Result<_>>()?;
        let mut masked: Vec<Conversation> = distinct.values().map(Conversation::masked).collect();
        masked.sort_by(|a, b| (&a.turns, &a.tools).cmp(&(&b.turns, &b.tools)));
        masked.dedup();
        let (frames, mut has_new) = (discover(&masked, &self.store.contexts().frames()?), false);
        self.engine.submit(Durability::Logged, |store| {
            // A frame may hold words that were erased meanwhile.
            if store.erasure().forgettings()? != forgettings {
                return Ok(None);
            }
            for frame in &frames {
                has_new |= store.contexts().keep_frame(frame)?;
            }
            has_new.then(|| store.settings().set(FOUND, &gathered.to_string())).transpose()?;
            store.settings().set(SURVEYED, &gathered.to_string()).map(|()| None)
        })?;
        // Read again, since more came during the survey.
        let moving =
            if has_new { self.store.requests().latest_requests(SURVEYED_MAX, MOVED_BYTES_MAX)? } else { Vec::new() };
        for some in moving.chunks(FILED_AT_ONCE) {
            self.engine.submit(Durability::Logged, |store| {
                for (id, text) in some {
                    let (Some(request), home) = (
                        store.requests().request(*id)?,
                        ContextFinder(store).readings(&store.texts().conversation(*text)?)?[0],
                    ) else {
                        continue;
                    };
                    if request.home != home.context {
                        store.requests().move_request(*id, home)?;
                        request
                            .past
                            .result
                            .filter(|_| request.past.method.is_none() && request.model_calls > 0)
                            .map(|reply| ReplyFiler { store, scenes: self.scenes }.observe(*id, reply))
                            .transpose()?;
                    }
                }
                Ok(None)
            })?;
        }
        Ok(())
    }

    /// When the instructions or the model change, the old methods start again on trial.
    fn inherit(&self, imitated: &Imitated) -> Result<()> {
        let own = self.store.contexts().context(imitated.context)?;
        let kinship = |other| {
            Ok((
                if other == imitated.context { 1.0 } else { likeness(&own, &self.store.contexts().context(other)?) },
                other,
            ))
        };
        let kin: Vec<_> =
            self.store.replies().contexts_that_answer(KIN_MAX)?.into_iter().map(kinship).collect::<Result<_>>()?;
        let nearest = kin
            .into_iter()
            .filter(|(likeness, _)| *likeness >= KINSHIP_MIN)
            .max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let Some((_, parent)) = nearest else { return Ok(()) };
        self.engine
            .submit(Durability::Logged, |store| {
                let (context, mut changed) = (imitated.context, Vec::new());
                let mut held: Vec<_> = store
                    .methods()
                    .methods_of(context, Some(&imitated.model))?
                    .into_iter()
                    .map(|stored| stored.method)
                    .collect();
                for stored in store.methods().methods(Some(parent))? {
                    let answers_here = parent == context && (!stored.listed.is_imitation || stored.listed.is_approved);
                    if stored.listed.stage.answers() && !answers_here && !held.contains(&stored.method) {
                        let standing = Standing {
                            trial: Some(Trial::new(&imitated.model, Default::default())),
                            ..Standing::default()
                        };
                        changed.push(store.methods().save_method(
                            None,
                            context,
                            &stored.method,
                            &standing,
                            standing.stage(),
                        )?);
                        held.push(stored.method);
                    }
                }
                Ok((!changed.is_empty()).then_some(Event::Learned { context, changed }))
            })
            .map(drop)
    }

    /// Holds every method that imitates to the ceiling as it is configured now.
    pub fn review_imitations(&self) -> Result<()> {
        for context in self.store.contexts().taught_contexts()? {
            self.store
                .replies()
                .imitations(context)?
                .iter()
                .try_for_each(|imitated| self.trainer.check_imitations(imitated).map(drop))?;
        }
        Ok(())
    }
}
