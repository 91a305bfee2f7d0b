//! The steps that offer a cause, and ask the one question that matters.

use super::gaps::Lack;
use super::ladder::{Ladder, SURE_CONFLICT};
use super::note::{Clue, Part, terms};
use super::prompts::{for_a_gap, for_a_suspect, quoted, score, sentence, tidied};
use super::result::{Hypothesis, QuestionScores};
use super::{Cite, suspects};
use crate::memory::words::{overlap, sentences};
use habitus_method::BeliefId;
use habitus_method::conversation::Conversation;
use habitus_method::stats::rounded;
use serde::Deserialize;
use serde_json::json;

const SUSPECT_MIN: f64 = 0.42;
/// Of a suspect that a conflict or a gap points to.
const FAIR_STRENGTH: f64 = 0.55;
const OUTWEIGHS_A_GAP: f64 = 0.7;
/// Questions that share this much of their words are one.
const DUPLICATE_MIN: f64 = 0.8;
/// Below "likely", so that only the owner's word can make recall offer it.
const CONFIDENCE_MAX: f64 = 0.6;

impl Ladder<'_> {
    /// The suspect first, and then the records that speak for it.
    fn prime_suspect(&self, ranked: &[suspects::Suspect]) -> Option<(Vec<usize>, f64)> {
        let with_grounds = |suspect: &suspects::Suspect| {
            ([suspect.clue].into_iter().chain(suspect.grounds.iter().copied()).collect(), suspect.strength)
        };
        if let Some(sides) = self.conflict.filter(|_| self.found.contradictions[0].scores.confidence >= SURE_CONFLICT) {
            // The side that would explain a trouble, which is seldom the one that says all was done.
            let badness = |own: &&suspects::Suspect| self.clues[own.clue].badness() + own.strength / 2.0;
            let side =
                ranked.iter().filter(|own| sides.contains(&own.clue)).max_by(|a, b| badness(a).total_cmp(&badness(b)));
            return side.map(with_grounds).map(|(records, strength)| (records, strength.max(FAIR_STRENGTH)));
        }
        let best = ranked.iter().find(|own| own.strength >= SUSPECT_MIN);
        match &self.gap {
            Some(gap)
                if best
                    .is_none_or(|best| best.clue == gap.clue || best.strength < gap.strength.max(OUTWEIGHS_A_GAP)) =>
            {
                Some((gap.rule.into_iter().chain([gap.clue]).collect(), FAIR_STRENGTH))
            }
            _ => best.map(with_grounds),
        }
    }

    fn keep_hypothesis(&mut self, text: String, cites: Vec<Cite>, confidence: f64) {
        let held = self
            .case
            .held_hypotheses
            .iter()
            .filter(|held| held.first().map(|id| Cite::Belief(*id)) == cites.first().copied());
        let held: Vec<Cite> = held.flatten().copied().map(Cite::Belief).collect();
        let novelty = cites.iter().filter(|cite| !held.contains(cite)).count() as f64 / cites.len().max(1) as f64;
        let scores =
            Hypothesis { confidence: rounded(confidence.clamp(0.0, CONFIDENCE_MAX)), novelty: rounded(novelty) };
        let hypothesis = self.grounded(text, cites, scores);
        self.found.hypotheses.extend(hypothesis);
    }

    /// A small model explains a suspect well, and picks one badly.
    pub(super) fn suppose(&mut self) -> Result<(), String> {
        if self.case.is_of_sensors() {
            return self.explain_the_sensors();
        }
        let mut ranked = suspects::find(&self.clues);
        ranked.retain(|suspect| !self.case.cleared.contains(&self.clues[suspect.clue].note.id));
        let Some((records, strength)) = self.prime_suspect(&ranked) else { return self.let_the_model_suppose(&ranked) };
        let task = format!("Suspect: {}\nHow could this cause the problem?", quoted(&self.clues[records[0]].note.text));
        if let Some(how) = self.ask_for_a_sentence(&task, "how")? {
            self.suspect = Some(records[0]);
            // With a suspect of its own, a rule that merely lacks a reading is no news.
            if self.gap.take_if(|gap| gap.lack == Lack::Unmeasured && gap.clue != records[0]).is_some() {
                self.found.context_gaps.clear();
            }
            self.keep_hypothesis(how, self.cites(records), 0.1 + strength / 2.0);
        }
        Ok(())
    }

    /// The model is shown no bystander, or it would blame that one too.
    fn explain_the_sensors(&mut self) -> Result<(), String> {
        let strength =
            |clue: &Clue| if let Some(Part::Suspect(strength)) = clue.note.part { Some(strength) } else { None };
        let Some((suspect, strength)) =
            self.clues.iter().enumerate().find_map(|(at, clue)| Some((at, strength(clue)?)))
        else {
            return Ok(());
        };
        let grounds = [Part::Rule, Part::Trouble].into_iter().filter_map(|part| self.playing(|own| own == part));
        let records: Vec<usize> = [suspect].into_iter().chain(grounds).collect();
        let prompt = for_a_suspect(&self.case.request, records.iter().map(|at| self.clues[*at].note.text.as_str()));
        if let Some(reply) = self.ask_with::<serde_json::Value>(&prompt, json!({"how": sentence()}))? {
            self.suspect = Some(suspect);
            self.keep_hypothesis(
                tidied(reply["how"].as_str().unwrap_or_default()),
                self.cites(records),
                0.2 + strength / 2.0,
            );
        }
        Ok(())
    }

    /// Its confidence counts only as far as code finds the cited notes suspect.
    fn let_the_model_suppose(&mut self, ranked: &[suspects::Suspect]) -> Result<(), String> {
        #[derive(Deserialize)]
        struct ProposedCause {
            cause: String,
            notes: Vec<i64>,
            confidence: f64,
        }
        let task = "What is the likeliest cause? Reply as {\"cause\": \"one short sentence\", \"notes\": [the numbers \
            of the notes that show it], \"confidence\": 0 to 10}.";
        let numbers = json!({"type": "array", "items": {"type": "integer", "minimum": 1, "maximum": self.clues.len()}, "maxItems": 3});
        let fields = json!({"cause": sentence(), "notes": numbers, "confidence": score()});
        let Some(ProposedCause { cause, notes, confidence }) = self.ask(task, fields)? else { return Ok(()) };
        let clue = |number: &i64| usize::try_from(*number).ok()?.checked_sub(1).filter(|at| *at < self.clues.len());
        let cites =
            notes.iter().map(|number| clue(number).map_or(Cite::Belief(BeliefId(0)), |at| self.clues[at].cite()));
        let cited = ranked.iter().filter(|suspect| notes.iter().any(|number| clue(number) == Some(suspect.clue)));
        let support = cited.map(|suspect| 0.1 + suspect.strength / 2.0).fold(0.0, f64::max);
        self.keep_hypothesis(tidied(&cause), cites.collect(), support.min(confidence / 10.0));
        Ok(())
    }

    pub(super) fn question(&mut self) -> Result<(), String> {
        // A contradiction and a hypothesis are each on the agenda as themselves.
        let known = QuestionScores { durable: true, duplicate: true };
        let asked = match (self.conflict, &self.gap, self.suspect) {
            (Some(sides), ..) => Some(("Which of the two reports is right?".to_owned(), self.cites(sides), known)),
            (_, Some(gap), _) => {
                let about = gap.rule.filter(|_| gap.lack != Lack::Unconfirmed).unwrap_or(gap.clue);
                let prompt = for_a_gap(gap.lack, &self.clues[about].note.text);
                self.ask_for_a_question(&prompt, self.cites(gap.rule.into_iter().chain([gap.clue])))?
            }
            (_, _, Some(suspect)) => {
                Some(("Does the trouble still come without that?".to_owned(), self.cites([suspect]), known))
            }
            _ => {
                let task = "Ask the asker for the one missing fact that would help most. Reply as {\"question\": \"one short question\"}.";
                self.ask_for_a_question(&self.after_the_notes(task), vec![Cite::Request])?
            }
        };
        let question = asked.and_then(|(text, cites, scores)| self.grounded(text, cites, scores));
        self.found.questions.extend(question);
        Ok(())
    }

    /// `None` if the model only says the request again, or asks nothing.
    fn ask_for_a_question(
        &mut self,
        prompt: &Conversation,
        cites: Vec<Cite>,
    ) -> Result<Option<(String, Vec<Cite>, QuestionScores)>, String> {
        #[derive(Deserialize)]
        struct Asked {
            question: String,
        }
        let Some(Asked { question }) = self.ask_with(prompt, json!({"question": sentence()}))? else { return Ok(None) };
        let question = tidied(&question);
        let text = sentences(&question).into_iter().rfind(|own| own.ends_with('?')).unwrap_or_default();
        let own = terms(text);
        let duplicate = self.case.asked_before.iter().any(|known| overlap(&own, &terms(known)) >= DUPLICATE_MIN);
        let scores = QuestionScores { durable: cites != [Cite::Request], duplicate };
        Ok((!own.is_subset(&terms(&self.case.request))).then(|| (text.to_owned(), cites, scores)))
    }
}
