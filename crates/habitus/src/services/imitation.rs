//! Learning with no feedback: finds contexts in past requests, gathers the model's replies, and imitates them.

use super::audits::Auditor;
use crate::engine::Engine;
use crate::filing::{ContextFinder, ReplyFiler, SceneCache};
use crate::training::{Learned, RetrainTrigger, Trainer};
use anyhow::Result;
use habitus_core::cycle::Event;
use habitus_method::Standing;
use habitus_method::contexts::{discover, likeness};
use habitus_method::conversation::Conversation;
use habitus_method::trial::Trial;
use habitus_store::{AnswerSource, Durability, Imitated, Store};
use std::collections::BTreeMap;

/// Contexts are looked for in this many of the latest requests.
pub const SURVEYED_MAX: usize = 1_000;
/// Replies are gathered this many to a transaction, so that no request waits long for the lock.
const GATHERED_AT_ONCE: usize = 16;
/// A new context takes the methods of one that shares this much of its words.
const KINSHIP_MIN: f64 = 0.6;
const KIN_MAX: usize = 200;
/// The settings that say how far each part has come.
const GATHERED: &str = "gathered_through_call";
const UNSURVEYED: &str = "replies_since_survey";

/// Slow work is due each time that there is a quarter more to learn from, so its cost follows what is new.
fn is_due(new: i64, all: i64) -> bool {
    new >= (all / 4).clamp(10, 200)
}

fn number(store: &Store, setting: &str) -> Result<i64> {
    Ok(store.settings().setting(setting)?.map(|number| number.parse()).transpose()?.unwrap_or(0))
}

#[derive(Clone, Copy)]
pub struct Imitator<'a> {
    pub store: &'a Store,
    pub scenes: &'a SceneCache,
    pub auditor: Auditor<'a>,
    pub engine: Engine<'a>,
    pub trainer: Trainer<'a>,
}

impl Imitator<'_> {
    /// Checks methods on the new replies, and searches where that is due. Unless the mind is busy, any news makes it due.
    pub fn imitate(&self, trigger: RetrainTrigger) -> Result<Vec<Learned>> {
        self.auditor.review()?;
        let (is_thorough, has_news) = (trigger != RetrainTrigger::Busy, self.gather_replies()?);
        let unsurveyed = number(self.store, UNSURVEYED)?;
        if is_due(unsurveyed, number(self.store, GATHERED)?) || is_thorough && unsurveyed > 0 {
            self.find_contexts()?;
        }
        let mut learned = Vec::new();
        for imitated in self.store.replies().imitations_with_news(2)? {
            if imitated.checked == 0 {
                self.inherit(&imitated)?;
            }
            let refits = is_thorough || is_due(imitated.observed - imitated.fitted, imitated.observed);
            if refits || imitated.observed > imitated.checked {
                learned.push(if refits {
                    self.trainer.search_imitations(&imitated)?
                } else {
                    self.trainer.check_imitations(&imitated)?
                });
            }
        }
        for progress in
            if is_thorough || has_news { self.trainer.backlog(None, AnswerSource::Models)? } else { Vec::new() }
        {
            let changed = self.trainer.refit(&progress, trigger)?;
            if !changed.is_empty() {
                learned.push(Learned::only(progress.context, changed));
            }
        }
        Ok(learned)
    }

    /// Whether there were any.
    fn gather_replies(&self) -> Result<bool> {
        let before = number(self.store, GATHERED)?;
        while !self.store.replies().replies_after(number(self.store, GATHERED)?, 1)?.is_empty() {
            let mut replies = Vec::new();
            self.engine.submit(Durability::Logged, |store| {
                replies = store.replies().replies_after(number(store, GATHERED)?, GATHERED_AT_ONCE)?;
                replies.iter().try_for_each(|reply| {
                    ReplyFiler { store, scenes: self.scenes }.observe(reply.request, reply.reply)
                })?;
                replies.iter().try_for_each(|reply| {
                    ReplyFiler { store, scenes: self.scenes }.observe_round(reply.request, reply.reply)
                })?;
                replies.last().map(|last| store.settings().set(GATHERED, &last.call.to_string())).transpose()?;
                store
                    .settings()
                    .set(UNSURVEYED, &(number(store, UNSURVEYED)? + replies.len() as i64).to_string())
                    .map(|()| None)
            })?;
            replies.iter().try_for_each(|reply| self.auditor.look_for_a_new_class(reply.request))?;
        }
        Ok(number(self.store, GATHERED)? > before)
    }

    /// Keeps the frames that the latest requests share, and files those requests under them.
    fn find_contexts(&self) -> Result<()> {
        let forgettings = self.store.erasure().forgettings()?;
        let latest = self.store.requests().latest_requests(SURVEYED_MAX)?;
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
            store.settings().set(UNSURVEYED, "0").map(|()| None)
        })?;
        // Read again, since more came during the survey.
        let moving = if has_new { self.store.requests().latest_requests(SURVEYED_MAX)? } else { Vec::new() };
        for some in moving.chunks(GATHERED_AT_ONCE) {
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
