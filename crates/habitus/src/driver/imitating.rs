//! Learning with no feedback: finds contexts in past requests, gathers the model's replies, and imitates them.

use super::learning::{Bench, TRIES_MAX, for_code, known, save};
use super::{Driver, Learned, Urge};
use crate::store::{Durability, Imitated, NewExample, Store, Stuck};
use anyhow::{Result, bail};
use habitus_core::cycle::Event;
use habitus_method::Standing;
use habitus_method::contexts::{discover, likeness};
use habitus_method::conversation::Conversation;
use habitus_method::trial::Trial;
use habitus_synthesis::learn::{Imitation, Lesson, Need};
use std::collections::BTreeMap;

/// Contexts are looked for in this many of the latest requests.
const SURVEYED_MAX: usize = 1_000;
/// Replies are gathered this many to a transaction, so that no request waits long for the lock.
const GATHERED_AT_ONCE: usize = 16;
/// A new context takes the methods of one that shares this much of its words.
const KINSHIP_MIN: f64 = 0.6;
const KIN_MAX: usize = 200;
/// The settings that say how far each part has come.
const GATHERED: &str = "gathered_through_call";
const UNSURVEYED: &str = "replies_since_survey";
/// The replies that have had a search are stored among the searches' outcomes, under this name.
const SEARCHED: &str = "searched replies";

/// Slow work is due each time that there is a quarter more to learn from, so its cost follows what is new.
fn is_due(new: i64, all: i64) -> bool {
    new >= (all / 4).clamp(10, 200)
}

fn number(store: &Store, setting: &str) -> Result<i64> {
    Ok(store.setting(setting)?.map(|number| number.parse()).transpose()?.unwrap_or(0))
}

/// Taught rows need a frame only where their instructions vary, or templates could not read them whole.
pub(super) fn keep_frames_of(store: &Store, examples: &[NewExample]) -> Result<()> {
    let has_long = examples.iter().any(NewExample::is_long);
    let eligible = examples.iter().filter(|example| example.is_long() || example.conversation.turns.len() > 1);
    let requests: Vec<Conversation> =
        eligible.take(SURVEYED_MAX).map(|example| example.conversation.masked()).collect();
    for frame in discover(&requests, &store.frames()?) {
        if has_long || frame.varies_before_the_last_message() {
            store.keep_frame(&frame)?;
        }
    }
    Ok(())
}

fn stuck(lesson: &Lesson) -> Vec<Stuck> {
    let why = |need: Need| match need {
        Need::MoreExamples(_) => "too few so far",
        Need::DifferentAnswers => "all have the same reply, which proves no rule",
        Need::ARule => "no rule gives the model's replies",
    };
    let wordings = lesson.unlearned.iter().map(|left| Stuck {
        wording: left.wording.clone(),
        replies: left.examples.len(),
        why: why(left.need).to_owned(),
    });
    wordings.collect()
}

impl Driver {
    /// Checks methods on the new replies, and searches where that is due. Unless the mind is busy, any news makes it due.
    pub fn imitate(&mut self, urge: Urge) -> Result<Vec<Learned>> {
        let (is_thorough, has_news) = (urge != Urge::Busy, self.gather_replies()?);
        let unsurveyed = number(&self.store, UNSURVEYED)?;
        if is_due(unsurveyed, number(&self.store, GATHERED)?) || is_thorough && unsurveyed > 0 {
            self.find_contexts()?;
        }
        let mut learned = Vec::new();
        for imitated in self.store.imitations_with_news(2)? {
            if imitated.checked == 0 {
                self.inherit(&imitated)?;
            }
            let refits = is_thorough || is_due(imitated.observed - imitated.fitted, imitated.observed);
            if refits || imitated.observed > imitated.checked {
                learned.push(self.review(&imitated, refits)?);
            }
        }
        for progress in if is_thorough || has_news { self.store.progress(None, true)? } else { Vec::new() } {
            let changed = self.refit(&progress, urge)?;
            learned.extend((!changed.is_empty()).then(|| Learned::only(progress.context, changed)));
        }
        Ok(learned)
    }

    /// Whether there were any.
    fn gather_replies(&mut self) -> Result<bool> {
        let before = number(&self.store, GATHERED)?;
        while !self.store.replies_after(number(&self.store, GATHERED)?, 1)?.is_empty() {
            self.submit(Durability::Logged, |store| {
                let replies = store.replies_after(number(store, GATHERED)?, GATHERED_AT_ONCE)?;
                replies.iter().try_for_each(|reply| store.observe(reply.request, reply.reply))?;
                replies.iter().try_for_each(|reply| store.observe_round(reply.request, reply.reply))?;
                replies.last().map(|last| store.set(GATHERED, &last.call.to_string())).transpose()?;
                store.set(UNSURVEYED, &(number(store, UNSURVEYED)? + replies.len() as i64).to_string()).map(|()| None)
            })?;
        }
        Ok(number(&self.store, GATHERED)? > before)
    }

    /// Keeps the frames that the latest requests share, and files those requests under them.
    fn find_contexts(&mut self) -> Result<()> {
        let latest = self.store.latest_requests(SURVEYED_MAX)?;
        let distinct = latest.iter().map(|(_, text)| Ok((*text, self.store.conversation(*text)?)));
        let distinct: BTreeMap<_, Conversation> = distinct.collect::<Result<_>>()?;
        let mut masked: Vec<Conversation> = distinct.values().map(Conversation::masked).collect();
        masked.sort_by(|a, b| (&a.turns, &a.tools).cmp(&(&b.turns, &b.tools)));
        masked.dedup();
        let (frames, mut has_new) = (discover(&masked, &self.store.frames()?), false);
        self.submit(Durability::Logged, |store| {
            for frame in &frames {
                has_new |= store.keep_frame(frame)?;
            }
            store.set(UNSURVEYED, "0").map(|()| None)
        })?;
        // Read again, since more came during the survey.
        let moving = if has_new { self.store.latest_requests(SURVEYED_MAX)? } else { Vec::new() };
        for some in moving.chunks(GATHERED_AT_ONCE) {
            self.submit(Durability::Logged, |store| {
                for (id, text) in some {
                    let (Some(request), home) = (store.request(*id)?, store.readings(&store.conversation(*text)?)?[0])
                    else {
                        continue;
                    };
                    if request.home != home.context {
                        store.move_request(*id, home)?;
                        request
                            .past
                            .result
                            .filter(|_| request.past.method.is_none() && request.model_calls > 0)
                            .map(|reply| store.observe(*id, reply))
                            .transpose()?;
                    }
                }
                Ok(None)
            })?;
        }
        Ok(())
    }

    /// When the instructions or the model change, the old methods start again on trial.
    fn inherit(&mut self, imitated: &Imitated) -> Result<()> {
        let own = self.store.context(imitated.context)?;
        let kinship = |other| {
            Ok((if other == imitated.context { 1.0 } else { likeness(&own, &self.store.context(other)?) }, other))
        };
        let kin: Vec<_> = self.store.contexts_that_answer(KIN_MAX)?.into_iter().map(kinship).collect::<Result<_>>()?;
        let nearest = kin
            .into_iter()
            .filter(|(likeness, _)| *likeness >= KINSHIP_MIN)
            .max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let Some((_, parent)) = nearest else { return Ok(()) };
        self.submit(Durability::Logged, |store| {
            let (context, mut changed) = (imitated.context, Vec::new());
            let mut held: Vec<_> =
                store.methods_of(context, Some(&imitated.model))?.into_iter().map(|stored| stored.method).collect();
            for stored in store.methods(Some(parent))? {
                let answers_here = parent == context && (!stored.listed.is_imitation || stored.listed.is_approved);
                if stored.listed.stage.answers() && !answers_here && !held.contains(&stored.method) {
                    let standing = Standing {
                        trial: Some(Trial::new(&imitated.model, Default::default())),
                        ..Standing::default()
                    };
                    changed.push(store.save_method(None, context, &stored.method, &standing, standing.stage())?);
                    held.push(stored.method);
                }
            }
            Ok((!changed.is_empty()).then_some(Event::Learned { context, changed }))
        })
        .map(drop)
    }

    /// Works outside any transaction, and commits only if the context has not changed meanwhile.
    pub(super) fn review(&mut self, imitated: &Imitated, refits: bool) -> Result<Learned> {
        let (context, model, mut used) = (imitated.context, imitated.model.as_str(), BTreeMap::new());
        for _ in 0..TRIES_MAX {
            let store = &self.store;
            store.begin_reading()?;
            let read = (|| {
                let before = store.methods_of(context, Some(model))?;
                let unchecked =
                    before.iter().filter_map(|old| Some(old.standing.trial.as_ref()?.checked_through)).min();
                let replies = if refits || unchecked.is_some() {
                    store.replies(imitated, unchecked.filter(|_| !refits))?
                } else {
                    Vec::new()
                };
                let verified = if refits || unchecked.is_some() { store.cases(context, 0)? } else { Vec::new() };
                let searches = if refits { store.searches(context, Some(model))? } else { BTreeMap::new() };
                Ok((store.revision(context)?, before, replies, verified, searches))
            })();
            let (revision, before, replies, verified, stored) = store.end(read)?;
            let verified = for_code(verified, &before);
            // Every fresh reply is a check, whatever it is like.
            let replies = if refits { for_code(replies, &before) } else { replies };
            let imitation =
                Imitation { model, replies: &replies, verified: &verified, max_error: self.learning.max_error };
            let mut bench = Bench { runner: &mut self.runner, stored, used };
            let lesson = if refits {
                let key = Store::search_key(SEARCHED);
                // Only the stored record counts: the methods that a discarded try found were not saved.
                let searched = bench.stored.get(&key).and_then(|ids| serde_json::from_str(ids).ok());
                let (lesson, searched) = imitation.refit(&known(&before), &searched.unwrap_or_default(), &mut bench);
                bench.used.insert(key, serde_json::to_string(&searched)?);
                lesson
            } else {
                imitation.check(&known(&before), &mut bench)
            };
            let (stored, stuck, mut saved) = (bench.stored, refits.then(|| stuck(&lesson)), None);
            used = bench.used;
            self.submit(Durability::Logged, |store| {
                if store.revision(context)? != revision {
                    return Ok(None);
                }
                store.save_searches((context, Some(model)), &stored, &used)?;
                store.save_progress(imitated, stuck.as_deref())?;
                let changed = saved.insert(save(store, context, &before, &lesson)?);
                Ok((!changed.is_empty()).then(|| Event::Learned { context, changed: changed.clone() }))
            })?;
            if let Some(changed) = saved {
                return Ok(Learned::only(context, changed));
            }
        }
        bail!("other processes keep changing this mind, so it could not finish learning")
    }

    /// Holds every method that imitates to the ceiling as it is configured now.
    pub fn review_imitations(&mut self) -> Result<()> {
        for context in self.store.taught_contexts()? {
            self.store.imitations(context)?.iter().try_for_each(|imitated| self.review(imitated, false).map(drop))?;
        }
        Ok(())
    }
}
