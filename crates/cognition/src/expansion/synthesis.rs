//! The last step. Code puts the findings together, so that records are quoted and never retold.

use super::ladder::Ladder;
use super::note::{Clue, Part};
use super::{Finding, OutputMode, Strategy};
use habitus_method::stats::rounded;

/// Below this, a cause that the model picked by itself is not passed on.
const SUPPORT_MIN: f64 = 0.25;

/// Below this, a suspect is only a hint to the model.
const FAIR_MIN: f64 = 0.35;

const NO_SUSPECT: &str = "Nothing on record points to a cause.";

fn texts<T>(findings: &[Finding<T>]) -> impl Iterator<Item = String> {
    findings.iter().map(|finding| finding.text.clone())
}

impl Ladder<'_> {
    /// A record is never quoted without those that it is linked to, since any of them may be the one that holds.
    fn linked_records(&self, lines: &[String]) -> Option<String> {
        let is_quoted = |clue: &&Clue| lines.iter().any(|line| line.contains(&clue.quoted()));
        let quoted: Vec<&Clue> = self.clues.iter().filter(is_quoted).collect();
        let is_wanted = |clue: &&Clue| {
            quoted.iter().any(|own| own.is_linked_to(clue))
                || is_quoted(clue) && self.clues.iter().any(|own| own.is_linked_to(clue))
        };
        let linked: Vec<String> = self.clues.iter().filter(is_wanted).map(Clue::cited).collect();
        (!linked.is_empty()).then(|| format!("On record, oldest first: {}.", linked.join(", ")))
    }

    /// Analogies and bisociations stay out: they are the mind's own.
    pub(super) fn synthesize(&mut self) -> Result<(), String> {
        let (found, is_of_sensors) = (&self.found, self.case.is_of_sensors());
        let is_told_as_a_gap =
            |at: &usize| self.gap.as_ref().is_some_and(|gap| gap.clue == *at || gap.rule == Some(*at));
        let is_told = |at: &usize| self.conflict.map_or_else(|| is_told_as_a_gap(at), |sides| sides.contains(at));
        let is_supported =
            self.suspect.is_some() || found.hypotheses.iter().all(|own| own.scores.confidence >= SUPPORT_MIN);
        let cause =
            texts(&found.hypotheses).filter(|_| is_supported).map(|how| match self.suspect.filter(|at| !is_told(at)) {
                Some(suspect) => format!("A possible cause is {}. {how}", self.clues[suspect].cited()),
                None => format!("A possible cause: {how}"),
            });
        // One doubt at a time: a conflict has to be settled first.
        let gaps = texts(&found.context_gaps).filter(|_| self.conflict.is_none());
        let playing = |part| self.playing(|own| own == part).map(|at| &self.clues[at]);
        let trouble = playing(Part::Trouble).map(|clue| format!("From {}: {}.", clue.time(), clue.note.text));
        let rule = playing(Part::Rule).map(|clue| format!("That fits {}.", clue.cited()));
        let has_looked = found.strategies_used.contains(&Strategy::Hypotheses);
        let has_nothing = has_looked && self.suspect.is_none() && self.conflict.is_none() && self.gap.is_none();
        let none = has_nothing.then(|| NO_SUSPECT.to_owned());
        let of_the_trouble =
            trouble.into_iter().chain(texts(&found.contradictions)).chain(gaps).chain(none).chain(cause).chain(rule);
        let mut on_record: Vec<String> = of_the_trouble.chain(texts(&found.self_model_tensions)).collect();
        on_record.extend(self.linked_records(&on_record));
        let has_a_fair_suspect =
            self.suspect.is_some() && found.hypotheses.iter().any(|own| own.scores.confidence >= FAIR_MIN);
        let is_a_guess = self.conflict.is_none() && self.gap.is_none() && !has_a_fair_suspect;
        let stands_alone = if self.case.cues.is_about_the_mind {
            !on_record.is_empty()
        } else {
            self.is_an_inquiry() && (!is_a_guess || is_of_sensors && has_looked)
        };
        let (mode, lines): (_, Vec<String>) = if stands_alone && self.case.may_answer {
            (OutputMode::Findings, on_record.into_iter().chain(texts(&found.questions)).collect())
        } else {
            let goal = Some(format!("The aim: {}", found.intent_summary)).filter(|_| !found.frames.is_empty());
            let questions = texts(&found.questions).map(|question| format!("Still open: {question}"));
            let lines: Vec<String> =
                goal.into_iter().chain(on_record).chain(texts(&found.frames)).chain(questions).collect();
            (if lines.is_empty() { OutputMode::Direct } else { OutputMode::Guided }, lines)
        };
        let confidences = found.contradictions.iter().map(|own| own.scores.confidence);
        let confidences = confidences.chain(found.hypotheses.iter().map(|own| own.scores.confidence));
        let confidence = confidences.chain(self.gap.as_ref().map(|gap| gap.strength.min(0.7))).reduce(f64::max);
        self.found.confidence = rounded(confidence.unwrap_or(if lines.is_empty() { 0.0 } else { 0.3 }));
        (self.found.synthesis, self.found.recommended_output_mode) = (lines.join("\n\n"), mode);
        Ok(())
    }
}
