//! Climbs the ten steps up to the level limit. Code finds, and the model puts into words.

use super::case::{Case, Thinker};
use super::gaps::{self, Gap};
use super::note::{Clue, Part};
use super::prompts::{self, sentence, tidied};
use super::result::{Contradiction, Plain};
use super::{Aim, Cite, Finding, Findings, Strategy, Trigger, conflicts};
use habitus_method::stats::rounded;
use serde::Deserialize;
use serde_json::json;

/// Weaker signs are not even mentioned.
pub(super) const CONFLICT_MIN: f64 = 0.5;
const GAP_MIN: f64 = 0.55;
pub(super) const SURE_CONFLICT: f64 = 0.55;
const PLAIN_GAP: f64 = 0.75;

pub struct Ladder<'a> {
    pub(super) case: &'a Case,
    pub(super) thinker: &'a mut dyn Thinker,
    pub(super) clues: Vec<Clue<'a>>,
    /// The clues as the model reads them.
    pub notes: String,
    pub(super) step: Strategy,
    pub(super) gap: Option<Gap>,
    pub(super) conflict: Option<[usize; 2]>,
    pub(super) suspect: Option<usize>,
    pub found: Findings,
    /// How many findings cited nothing, or what does not exist.
    pub dropped: usize,
}

type Climb<'a> = fn(&mut Ladder<'a>) -> Result<(), String>;

impl<'a> Ladder<'a> {
    pub fn new(case: &'a Case, thinker: &'a mut dyn Thinker) -> Self {
        let clues = case.clues(thinker);
        let found = Findings { should_run: true, trigger_reasons: case.reasons.clone(), ..Findings::default() };
        let (notes, step) = (prompts::notes(&clues), Strategy::ContextGaps);
        Self { case, thinker, clues, notes, step, gap: None, conflict: None, suspect: None, found, dropped: 0 }
    }

    pub fn beliefs(&self) -> Vec<habitus_method::BeliefId> {
        self.clues.iter().map(|clue| clue.note.id).collect()
    }

    pub(super) fn playing(&self, is_it: impl Fn(Part) -> bool) -> Option<usize> {
        self.clues.iter().position(|clue| clue.note.part.is_some_and(&is_it))
    }

    /// It asks what is behind something, and there are records to go by.
    pub(super) fn is_an_inquiry(&self) -> bool {
        let cues = self.case.cues;
        !self.clues.is_empty() && !cues.is_about_the_mind && cues.aim.is_none_or(|aim| aim == Aim::Diagnosis)
    }

    pub fn climb(&mut self) -> Result<(), String> {
        let (is_an_inquiry, has_clues) = (self.is_an_inquiry(), !self.clues.is_empty());
        let is_of_sensors = self.case.is_of_sensors();
        let looks_inward = self
            .case
            .reasons
            .iter()
            .any(|own| [Trigger::SelfModel, Trigger::Health, Trigger::AgendaPick].contains(own));
        let steps: [(Strategy, bool, Climb); 10] = [
            (Strategy::ContextGaps, !is_of_sensors, Self::find_gaps),
            (Strategy::Intent, true, Self::read_intent),
            (Strategy::Frames, !is_an_inquiry, Self::reframe),
            (Strategy::Contradictions, has_clues && !is_of_sensors, Self::find_contradictions),
            (Strategy::Hypotheses, is_an_inquiry, Self::suppose),
            (Strategy::SelfModelTensions, looks_inward, Self::look_inward),
            (Strategy::Questions, !is_of_sensors, Self::question),
            (Strategy::Analogies, true, Self::liken),
            (Strategy::Bisociations, self.case.distant.is_some(), Self::bisociate),
            (Strategy::Synthesis, true, Self::synthesize),
        ];
        for (step, applies, climb) in steps {
            if applies && (step as u8 <= self.case.level || step == Strategy::Synthesis) {
                self.step = step;
                self.thinker.begin(step);
                self.found.strategies_used.push(step);
                climb(self)?;
            }
        }
        Ok(())
    }

    pub(super) fn grounded<T>(&mut self, text: String, cites: Vec<Cite>, scores: T) -> Option<Finding<T>> {
        let finding = Some(Finding { text, cites, scores }).filter(|own| !own.text.is_empty());
        let finding = finding.filter(|own| own.is_grounded(&self.case.records(&self.clues)));
        self.dropped += usize::from(finding.is_none());
        finding
    }

    pub(super) fn cites(&self, clues: impl IntoIterator<Item = usize>) -> Vec<Cite> {
        let mut cites = Vec::new();
        for cite in clues.into_iter().map(|at| self.clues[at].cite()) {
            if !cites.contains(&cite) {
                cites.push(cite);
            }
        }
        cites
    }

    /// The request, and the records whose words a text takes up.
    pub(super) fn drawn_on(&self, text: &str) -> Vec<Cite> {
        let own = &super::note::terms(text) - &super::note::terms(&self.case.request);
        let shares = |clue: &&Clue| clue.terms.intersection(&own).count() >= 2;
        [Cite::Request].into_iter().chain(self.clues.iter().filter(shares).map(Clue::cite)).collect()
    }

    fn find_gaps(&mut self) -> Result<(), String> {
        self.gap = gaps::find(&self.clues, self.case.now).into_iter().find(|gap| gap.strength >= GAP_MIN);
        let gap =
            self.gap.as_ref().map(|gap| (gap.worded(&self.clues), self.cites([gap.clue].into_iter().chain(gap.rule))));
        let finding = gap.and_then(|(text, cites)| self.grounded(text, cites, Plain {}));
        self.found.context_gaps.extend(finding);
        Ok(())
    }

    fn read_intent(&mut self) -> Result<(), String> {
        self.found.intent_summary = match self.is_an_inquiry() {
            true => "Find out what is behind it, from what is on record.".to_owned(),
            false => self.ask_for_a_sentence("What does the asker most want to achieve?", "goal")?.unwrap_or_default(),
        };
        Ok(())
    }

    fn reframe(&mut self) -> Result<(), String> {
        #[derive(Deserialize)]
        struct Frames {
            first: String,
            second: String,
        }
        let (first, second) = match self.case.cues.aim {
            Some(Aim::Diagnosis) => ("the usual cause", "a less obvious cause"),
            _ => ("what has to be weighed against what", "a less obvious option"),
        };
        let task = format!(
            "Look at it from two sides. Reply as {{\"first\": \"one short sentence on {first}\", \"second\": \"one short sentence on {second}\"}}."
        );
        let frames: Option<Frames> = self.ask(&task, json!({"first": sentence(), "second": sentence()}))?;
        for text in frames.into_iter().flat_map(|frames| [frames.first, frames.second]) {
            let frame = self.grounded(tidied(&text), self.drawn_on(&text), Plain {});
            self.found.frames.extend(frame);
        }
        Ok(())
    }

    /// The model is not asked: a small one calls any two sentences a conflict if one has a "no" in it.
    fn find_contradictions(&mut self) -> Result<(), String> {
        // A faint sign of a conflict does not push a plain gap aside.
        let strength_min =
            if self.gap.as_ref().is_some_and(|gap| gap.strength >= PLAIN_GAP) { SURE_CONFLICT } else { CONFLICT_MIN };
        let Some(conflict) = conflicts::find(&self.clues, strength_min).into_iter().next() else { return Ok(()) };
        let [one, other] = conflict.sides.map(|at| &self.clues[at]);
        let opening =
            if conflict.confidence >= SURE_CONFLICT { "Two reports disagree" } else { "Two reports may disagree" };
        let text = format!("{opening}: {} and {}.", one.cited(), other.cited());
        let bearing = self.clues.iter().map(|clue| clue.relevance * clue.likeness(one).max(clue.likeness(other)));
        let severity = rounded((0.4 + bearing.fold(0.0, f64::max)).min(1.0));
        let scores = Contradiction { severity, confidence: rounded(conflict.confidence) };
        let finding = self.grounded(text, self.cites(conflict.sides), scores);
        self.found.contradictions.extend(finding);
        self.conflict = Some(conflict.sides);
        Ok(())
    }

    fn look_inward(&mut self) -> Result<(), String> {
        self.found.self_model_tensions.clone_from(&self.case.tensions);
        Ok(())
    }
}
