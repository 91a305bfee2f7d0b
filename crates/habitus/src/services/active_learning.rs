//! Finds the example that a candidate method lacks, and asks the owner for it.

use crate::engine::{Engine, is_a_refusal};
use crate::library::Runner;
use anyhow::Result;
use habitus_cognition::memory::message::yes_or_no;
use habitus_cognition::records::{Doubt, Probe, Question, QuestionOutcome, RecordQuery};
use habitus_core::cycle::{Event, QuestionResponse};
use habitus_method::conversation::Conversation;
use habitus_method::evidence::ACTIVE_CASES;
use habitus_method::{MethodId, QuestionId};
use habitus_store::{Durability, Store, StoredMethod};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{Attempt, variation};
use std::collections::BTreeSet;

const REQUESTS_READ: usize = 50;
const TRIES_MAX: usize = 60;

pub fn probe_of(question: &Question) -> Option<(QuestionId, Probe)> {
    if let Doubt::Method(probe) = question.doubt { Some((question.id, probe)) } else { None }
}

#[derive(Clone, Copy)]
pub struct ActiveLearning<'a> {
    pub store: &'a Store,
    pub runner: &'a Runner,
    pub engine: Engine<'a>,
}

impl ActiveLearning<'_> {
    /// A request that someone really sent comes before one that is made up. It has no answer where rivals differ.
    fn probe(&self, stored: &StoredMethod, asked: &[Probe]) -> Result<Option<(Conversation, Option<String>)>> {
        let examples: Vec<Conversation> = stored
            .standing
            .cases
            .iter()
            .map(|id| self.store.examples().example_conversation(*id))
            .collect::<Result<_>>()?;
        let last =
            |conversation: &Conversation| conversation.turns.last().map(|(_, text)| text.clone()).unwrap_or_default();
        let mut known: BTreeSet<String> = examples.iter().map(|example| last(example).to_lowercase()).collect();
        for probe in asked.iter().filter(|probe| probe.method == stored.listed.id) {
            known.insert(last(&self.store.texts().conversation(probe.conversation)?).to_lowercase());
        }
        let Some(model) = examples.last() else { return Ok(None) };
        let mut offers = Vec::new();
        for conversation in self.store.requests().latest_unanswered(stored.listed.context, REQUESTS_READ)? {
            if self.store.examples().verified(conversation)?.answer.is_none() {
                offers.push(self.store.texts().conversation(conversation)?);
            }
        }
        let inputs: Vec<String> = examples.iter().map(last).collect();
        offers.extend(variation::variants(&inputs).into_iter().take(TRIES_MAX).map(|text| {
            let mut request = model.clone();
            request.turns.last_mut().into_iter().for_each(|(_, own)| own.clone_from(&text));
            request
        }));
        for request in offers.into_iter().filter(|request| known.insert(last(request).to_lowercase())) {
            match self.runner.attempt(&stored.method, &Utterance::new(&request.input())) {
                Attempt::Unlike => {}
                _ if request.context(true) != model.context(true) => {}
                Attempt::Doubt(_) if stored.method.wordings.iter().any(|wording| !wording.rivals.is_empty()) => {
                    return Ok(Some((request, None)));
                }
                // "Is “no” right?" could not be answered with yes or no.
                Attempt::Answer(answer) => return Ok(Some((request, yes_or_no(&answer).is_none().then_some(answer)))),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Keeps one open question for each candidate that verified examples could settle, unless the owner dismissed one.
    pub fn question_candidates(&self) -> Result<()> {
        let mut candidates = self.store.methods().candidates()?;
        let lacking = |stored: &StoredMethod| ACTIVE_CASES.saturating_sub(stored.standing.cases.len());
        for (id, probe) in self.store.records().find_all::<Question>(RecordQuery::Open)?.iter().filter_map(probe_of) {
            let is_current =
                |stored: &StoredMethod| stored.listed.id == probe.method && lacking(stored) == probe.lacking;
            match candidates.iter().position(is_current).filter(|_| {
                self.store.examples().verified(probe.conversation).is_ok_and(|known| known.answer.is_none())
            }) {
                Some(at) => drop(candidates.remove(at)),
                None => match self.engine.submit(Durability::Logged, |_| {
                    Ok(Some(Event::Responded { question: id, response: QuestionResponse::Lapse }))
                }) {
                    // Another process has closed it.
                    Err(error) if is_a_refusal(&error) => {}
                    other => drop(other?),
                },
            }
        }
        let earlier: Vec<Question> =
            if candidates.is_empty() { Vec::new() } else { self.store.records().latest(1_000, false)? };
        let with_outcome = |outcome| {
            earlier.iter().filter(move |own| own.outcome == Some(outcome)).filter_map(probe_of).map(|(_, probe)| probe)
        };
        let dismissed: BTreeSet<MethodId> =
            with_outcome(QuestionOutcome::Dismissed).map(|probe| probe.method).collect();
        let answered: Vec<Probe> = with_outcome(QuestionOutcome::Answered).collect();
        for stored in candidates.iter().filter(|stored| !dismissed.contains(&stored.listed.id)) {
            let Some((request, answer)) = self.probe(stored, &answered)? else { continue };
            self.engine.submit(Durability::Logged, |store| {
                Ok(Some(Event::Wondered(Probe {
                    method: stored.listed.id,
                    conversation: store.texts().keep_conversation(&request)?,
                    input: store.texts().keep(&request.input())?,
                    answer: answer.map(|answer| store.texts().keep(&answer)).transpose()?,
                    lacking: lacking(stored),
                })))
            })?;
        }
        Ok(())
    }
}
