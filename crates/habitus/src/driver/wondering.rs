//! Finds the example that a candidate method lacks, and uses the owner's answer to it.

use super::remembering::checked;
use super::{Driver, Learned, Refused};
use crate::store::{Durability, NewExample, StoredMethod};
use anyhow::{Result, bail};
use habitus_cognition::memory::message::yes_or_no;
use habitus_cognition::records::{Doubt, Probe, Query, Question, QuestionOutcome};
use habitus_core::cycle::{Event, Response};
use habitus_method::conversation::Conversation;
use habitus_method::evidence::ACTIVE_CASES;
use habitus_method::{MethodId, QuestionId};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{Attempt, variation};
use std::collections::BTreeSet;

const REQUESTS_READ: usize = 50;
const TRIES_MAX: usize = 60;

fn probe_of(question: &Question) -> Option<(QuestionId, Probe)> {
    if let Doubt::Method(probe) = question.doubt { Some((question.id, probe)) } else { None }
}

impl Driver {
    /// A request that someone really sent comes before one that is made up. It has no answer where rivals differ.
    fn probe(&mut self, stored: &StoredMethod, asked: &[Probe]) -> Result<Option<(Conversation, Option<String>)>> {
        let examples: Vec<Conversation> =
            stored.standing.cases.iter().map(|id| self.store.example_conversation(*id)).collect::<Result<_>>()?;
        let last =
            |conversation: &Conversation| conversation.turns.last().map(|(_, text)| text.clone()).unwrap_or_default();
        let mut known: BTreeSet<String> = examples.iter().map(|example| last(example).to_lowercase()).collect();
        for probe in asked.iter().filter(|probe| probe.method == stored.listed.id) {
            known.insert(last(&self.store.conversation(probe.conversation)?).to_lowercase());
        }
        let Some(model) = examples.last() else { return Ok(None) };
        let mut offers = Vec::new();
        for conversation in self.store.latest_unanswered(stored.listed.context, REQUESTS_READ)? {
            if self.store.verified(conversation)?.answer.is_none() {
                offers.push(self.store.conversation(conversation)?);
            }
        }
        let inputs: Vec<String> = examples.iter().map(last).collect();
        offers.extend(variation::variants(&inputs).into_iter().take(TRIES_MAX).map(|text| {
            let mut request = model.clone();
            request.turns.last_mut().into_iter().for_each(|(_, own)| own.clone_from(&text));
            request
        }));
        for request in offers.into_iter().filter(|request| known.insert(last(request).to_lowercase())) {
            match self.try_method(&stored.method, &Utterance::new(&request.input())) {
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
    pub fn wonder(&mut self) -> Result<()> {
        let mut candidates = self.store.candidates()?;
        let lacking = |stored: &StoredMethod| ACTIVE_CASES.saturating_sub(stored.standing.cases.len());
        for (id, probe) in self.store.find_all::<Question>(Query::Open)?.iter().filter_map(probe_of) {
            let is_current =
                |stored: &StoredMethod| stored.listed.id == probe.method && lacking(stored) == probe.lacking;
            match candidates
                .iter()
                .position(is_current)
                .filter(|_| self.store.verified(probe.conversation).is_ok_and(|known| known.answer.is_none()))
            {
                Some(at) => drop(candidates.remove(at)),
                None => match self.submit(Durability::Logged, |_| {
                    Ok(Some(Event::Responded { question: id, response: Response::Lapse }))
                }) {
                    // Another process has closed it.
                    Err(error) if error.is::<Refused>() => {}
                    other => drop(other?),
                },
            }
        }
        let earlier: Vec<Question> =
            if candidates.is_empty() { Vec::new() } else { self.store.latest(1_000, false)? };
        let with_outcome = |outcome| {
            earlier.iter().filter(move |own| own.outcome == Some(outcome)).filter_map(probe_of).map(|(_, probe)| probe)
        };
        let dismissed: BTreeSet<MethodId> =
            with_outcome(QuestionOutcome::Dismissed).map(|probe| probe.method).collect();
        let answered: Vec<Probe> = with_outcome(QuestionOutcome::Answered).collect();
        for stored in candidates.iter().filter(|stored| !dismissed.contains(&stored.listed.id)) {
            let Some((request, answer)) = self.probe(stored, &answered)? else { continue };
            self.submit(Durability::Logged, |store| {
                Ok(Some(Event::Wondered(Probe {
                    method: stored.listed.id,
                    conversation: store.keep_conversation(&request)?,
                    input: store.keep(&request.input())?,
                    answer: answer.map(|answer| store.keep(&answer)).transpose()?,
                    lacking: lacking(stored),
                })))
            })?;
        }
        Ok(())
    }

    /// Returns what was learned from the answer, if the question was about a method.
    pub fn answer_question(&mut self, id: QuestionId, answer: &str) -> Result<Vec<Learned>> {
        let answer = checked(answer, "an answer")?;
        let probe = self.store.get::<Question>(id.0)?.as_ref().and_then(probe_of);
        let mut example = None;
        if let Some((_, probe)) = probe {
            let proposed = probe.answer.map(|text| self.store.text(text)).transpose()?;
            let output = match (proposed, yes_or_no(answer)) {
                (Some(proposed), Some(true)) => proposed,
                (Some(_), Some(false)) => bail!(Refused(format!(
                    "then what is right?\nhint: give it with `habitus question answer {id} TEXT`"
                ))),
                _ => answer.to_owned(),
            };
            let conversation = self.store.conversation(probe.conversation)?;
            example = Some(NewExample { conversation, output, source: ("question".to_owned(), id.0 as u64) });
        }
        self.command(|store| {
            example
                .as_ref()
                .map(|example| store.teach(std::slice::from_ref(example), store.next_event_id()?))
                .transpose()?;
            Ok(Event::Responded { question: id, response: Response::Answer(store.keep(answer)?) })
        })?;
        example.map_or(Ok(Vec::new()), |example| Ok(self.teach(&[example])?.learned))
    }
}
