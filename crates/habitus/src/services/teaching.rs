//! Teaching, feedback and answers to the mind's questions, and the training that follows them.

use super::active_learning::{ActiveLearning, probe_of};
use super::imitation::SURVEYED_MAX;
use super::memory::checked;
use super::retraction::Retraction;
use super::standalone::twin_of;
use super::steering::Steward;
use super::tutor::Tutor;
use super::upgrade::Upgrade;
use crate::backend::Models;
use crate::engine::Engine;
use crate::filing::{ExampleFiler, NewExample, SceneCache, Taken};
use crate::training::{Embeddings, Learned, RetrainTrigger, Trainer};
use anyhow::{Result, bail};
use habitus_cognition::memory::message::yes_or_no;
use habitus_cognition::records::Question;
use habitus_core::cycle::{Event, QuestionResponse, Verdict};
use habitus_method::contexts::discover;
use habitus_method::conversation::{Conversation, MAX_TEXT_BYTES};
use habitus_method::{ContextId, Error, QuestionId, RequestId};
use habitus_store::{Durability, Store};
use std::collections::BTreeSet;
use std::sync::Arc;

/// So many examples of any length are embedded before the caller is answered. Further long ones wait for a dream.
const PLACED_BY_TEACHING: usize = 3_000;
const PLACED_BY_FEEDBACK: usize = 16;

pub struct Teaching {
    pub taken: Taken,
    pub learned: Vec<Learned>,
}

/// Taught rows need a frame only where their instructions vary, or templates could not read them whole.
fn keep_frames_of(store: &Store, examples: &[NewExample]) -> Result<()> {
    let has_long = examples.iter().any(NewExample::is_long);
    let eligible = examples.iter().filter(|example| example.is_long() || example.conversation.turns.len() > 1);
    let requests: Vec<Conversation> =
        eligible.take(SURVEYED_MAX).map(|example| example.conversation.masked()).collect();
    for frame in discover(&requests, &store.contexts().frames()?) {
        if has_long || frame.varies_before_the_last_message() {
            store.contexts().keep_frame(&frame)?;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub struct Teacher<'a> {
    /// Otherwise its verdicts are those of whoever asked, and hold for them alone.
    pub is_the_owner: bool,
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub scenes: &'a SceneCache,
    pub active_learning: ActiveLearning<'a>,
    pub embeddings: Embeddings<'a>,
    pub engine: Engine<'a>,
    pub steward: Steward<'a>,
    pub trainer: Trainer<'a>,
    pub tutor: Tutor<'a>,
    pub upgrade: Upgrade<'a>,
}

impl Teacher<'_> {
    /// Takes all the examples or none, and learns from them at once.
    pub fn teach(&self, examples: &[NewExample]) -> Result<Teaching> {
        self.upgrade.catch_up()?;
        let mut taken = Taken::default();
        self.engine.submit(Durability::Synced, |store| {
            keep_frames_of(store, examples)?;
            taken = ExampleFiler { store, scenes: self.scenes }.teach(examples, store.log().next_event_id()?)?;
            Ok(taken
                .has_changes
                .then(|| Event::Taught { contexts: taken.contexts.iter().copied().collect(), examples: taken.added }))
        })?;
        // Also where nothing is new: an earlier run may have been stopped before it had learned.
        let mut learned: Vec<Learned> = taken
            .contexts
            .iter()
            .map(|context| self.trainer.learn_all(*context, RetrainTrigger::Asked))
            .collect::<Result<_>>()?;
        if taken.has_changes && self.models.is_at_hand() {
            self.tutor.ask_for_code(&mut learned, 1)?;
        }
        self.embeddings.place_all_but_long_ones(PLACED_BY_TEACHING)?;
        self.active_learning.question_candidates()?;
        Ok(Teaching { taken, learned })
    }

    /// `correction` is the right answer to a request that was answered wrongly or not at all.
    pub fn feedback(&self, request: RequestId, is_right: bool, correction: Option<&str>) -> Result<Vec<Learned>> {
        let correction = correction.map(str::trim);
        if !(1..=MAX_TEXT_BYTES).contains(&correction.map_or(1, str::len)) {
            let fault = if correction == Some("") {
                "is empty".to_owned()
            } else {
                format!("has more than the limit of {MAX_TEXT_BYTES} bytes")
            };
            bail!(Error::refused(format!("the answer {fault}")));
        }
        if let (Some(answer), Some(stored)) = (correction, self.store.requests().request(request)?)
            && let Some(why) = self.steward.answerability().of_correction(stored.past.conversation, answer)?
        {
            bail!(Error::refused(format!("the answer {why}")));
        }
        self.judge(request, |store| {
            let correction = correction.map(|text| store.texts().keep(text)).transpose()?;
            Ok(if is_right { Verdict::Right } else { Verdict::Wrong(correction) })
        })
    }

    /// Undoes a request's latest verdict. The one before it, if any, holds again.
    pub fn take_back(&self, request: RequestId) -> Result<Vec<Learned>> {
        self.judge(request, |_| Ok(Verdict::TakenBack))
    }

    /// Only an answer that the owner stands behind is for all. An end user's earlier verdict may hold again after an undo.
    fn set_readers(&self, request: RequestId, verdict: Verdict) -> Result<()> {
        let readers = self.store.readers();
        let is_a_clients = readers.caller_of(request)?.flatten().is_some();
        if self.is_the_owner && verdict != Verdict::TakenBack {
            // A verdict that only repeats the one that holds gets no row of its own.
            let repeated = self.store.verdicts().verdict_on(request)?.filter(|own| own.verdict == verdict);
            let mut batches = repeated.map(|own| own.batch).into_iter().chain([self.store.log().next_event_id()?]);
            batches.try_for_each(|batch| readers.note_owners_verdict(request, batch))?;
        }
        match verdict {
            Verdict::TakenBack if is_a_clients => {
                readers.share(request, readers.owners_verdict(request, 1)? == Some(true))
            }
            _ if is_a_clients && !self.is_the_owner => readers.share(request, false),
            Verdict::Right | Verdict::Wrong(Some(_)) => readers.share(request, true),
            Verdict::TakenBack | Verdict::Wrong(None) => Ok(()),
        }
    }

    fn judge(&self, request: RequestId, verdict: impl FnOnce(&Store) -> Result<Verdict>) -> Result<Vec<Learned>> {
        let holding = || anyhow::Ok(self.store.verdicts().verdict_on(request)?.map(|own| own.verdict));
        let twin =
            self.store.verdicts().verdict_on(request)?.map(|own| twin_of(self.store, own)).transpose()?.flatten();
        let (mut earlier, mut contexts, mut before) = (None, BTreeSet::<ContextId>::new(), Vec::new());
        self.engine.submit(Durability::Synced, |store| {
            earlier = holding()?;
            if let Some(stored) = store.requests().request(request)?.filter(|_| earlier.is_some()) {
                contexts.extend(store.verdicts().contexts_of(stored.past.conversation)?);
            }
            for context in &contexts {
                before.extend(store.methods().methods_of(*context, None)?);
            }
            let verdict = verdict(store)?;
            self.set_readers(request, verdict)?;
            Ok(Some(Event::Judged { request, verdict }))
        })?;
        let Some(past) = self.store.requests().request(request)?.map(|own| own.past) else { return Ok(Vec::new()) };
        contexts.extend(self.store.rounds().context_of_round(past.conversation)?.into_iter().chain([past.context]));
        let (now, mut learned) = (holding()?, Vec::new());
        let only_adds = earlier == Some(Verdict::Wrong(None)) && matches!(now, Some(Verdict::Wrong(_)));
        let is_withdrawn = earlier.is_some() && now != earlier && !only_adds;
        if let Some(twin) = twin.filter(|_| is_withdrawn && self.is_the_owner) {
            self.take_back(twin)?;
        }
        let trigger = match now {
            // No fit may go on answering from it.
            _ if is_withdrawn => RetrainTrigger::Now,
            Some(Verdict::Right) => RetrainTrigger::Confirmed,
            _ => RetrainTrigger::Corrected,
        };
        self.upgrade.catch_up()?;
        for context in contexts {
            let of_code = self.trainer.learn(context, &[])?;
            if earlier.is_some() {
                Retraction { store: self.store, engine: self.engine }.tidy(context, &before)?;
            }
            learned.push(Learned { unlearned: Vec::new(), ..self.trainer.fit_after(of_code, trigger)? });
        }
        if let Some(method) = past.method {
            let has_returned = is_withdrawn && self.steward.lift_suspensions(method)?;
            if matches!(now, Some(Verdict::Wrong(_))) && self.steward.watch(method)? || has_returned {
                learned.iter_mut().take(1).for_each(|learned| learned.changed.push(method));
            }
        }
        self.embeddings.place_all_but_long_ones(PLACED_BY_FEEDBACK)?;
        self.active_learning.question_candidates()?;
        Ok(learned)
    }

    /// Returns what was learned from the answer, if the question was about a method.
    pub fn answer_question(&self, id: QuestionId, answer: &str) -> Result<Vec<Learned>> {
        let answer = checked(answer, "an answer")?;
        let probe = self.store.records().get::<Question>(id.0)?.as_ref().and_then(probe_of);
        let mut example = None;
        if let Some((_, probe)) = probe {
            let proposed = probe.answer.map(|text| self.store.texts().text(text)).transpose()?;
            let output = match (proposed, yes_or_no(answer)) {
                (Some(proposed), Some(true)) => proposed,
                (Some(_), Some(false)) => bail!(
                    Error::refused("then what is right?")
                        .hint(format!("give it with `habitus question answer {id} TEXT`"))
                ),
                _ => answer.to_owned(),
            };
            let conversation = self.store.texts().conversation(probe.conversation)?;
            example = Some(NewExample { conversation, output, source: ("question".to_owned(), id.0 as u64) });
        }
        self.engine.command(|store| {
            example
                .as_ref()
                .map(|example| {
                    ExampleFiler { store, scenes: self.scenes }
                        .teach(std::slice::from_ref(example), store.log().next_event_id()?)
                })
                .transpose()?;
            Ok(Event::Responded { question: id, response: QuestionResponse::Answer(store.texts().keep(answer)?) })
        })?;
        example.map_or(Ok(Vec::new()), |example| Ok(self.teach(&[example])?.learned))
    }
}
