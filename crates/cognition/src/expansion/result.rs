//! What a run finds, and the six rules for what is kept. `result.schema.json` describes the same form.

use super::{Settings, Trigger};
use habitus_method::{BeliefId, ExampleId};
use serde::{Deserialize, Serialize};

pub const RESULT_SCHEMA: &str = include_str!("result.schema.json");

/// The ladder, from level 1 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    ContextGaps = 1,
    Intent,
    Frames,
    Contradictions,
    Hypotheses,
    SelfModelTensions,
    Questions,
    Analogies,
    Bisociations,
    Synthesis,
}

/// A record that a finding rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cite {
    /// The request, or the item of the agenda.
    Request,
    SelfModel,
    Belief(BeliefId),
    Example(ExampleId),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding<T> {
    pub text: String,
    pub cites: Vec<Cite>,
    #[serde(flatten)]
    pub scores: T,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plain {}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contradiction {
    pub severity: f64,
    pub confidence: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hypothesis {
    pub confidence: f64,
    /// The share of its records that no held hypothesis about the same suspect cites.
    pub novelty: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "tension", rename_all = "snake_case")]
pub enum Tension {
    PredictionsFail,
    ModelFails,
    LearningStalls,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuestionScores {
    /// It is about stored records, and so outlasts the conversation.
    pub durable: bool,
    pub duplicate: bool,
}

/// An analogy or a bisociation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct IdeaScores {
    pub clarity: f64,
    pub usefulness: f64,
    pub risk: f64,
    pub durable: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OutputMode {
    /// Nothing was found, and the request is answered as any other.
    #[default]
    Direct,
    /// The model answers, with the synthesis among its notes.
    Guided,
    /// The synthesis is the answer.
    Findings,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub should_run: bool,
    pub trigger_reasons: Vec<Trigger>,
    pub strategies_used: Vec<Strategy>,
    pub context_gaps: Vec<Finding<Plain>>,
    pub intent_summary: String,
    pub frames: Vec<Finding<Plain>>,
    pub contradictions: Vec<Finding<Contradiction>>,
    pub hypotheses: Vec<Finding<Hypothesis>>,
    pub self_model_tensions: Vec<Finding<Tension>>,
    pub questions: Vec<Finding<QuestionScores>>,
    pub analogies: Vec<Finding<IdeaScores>>,
    pub bisociations: Vec<Finding<IdeaScores>>,
    pub synthesis: String,
    pub recommended_output_mode: OutputMode,
    pub confidence: f64,
}

impl<T> Finding<T> {
    pub fn beliefs(&self) -> Vec<BeliefId> {
        self.cites.iter().filter_map(|cite| if let Cite::Belief(id) = cite { Some(*id) } else { None }).collect()
    }

    pub fn is_grounded(&self, records: &[Cite]) -> bool {
        !self.cites.is_empty() && self.cites.iter().all(|cite| records.contains(cite))
    }
}

impl Findings {
    pub fn summary(&self) -> String {
        let counts = [
            ("gaps", self.context_gaps.len()),
            ("frames", self.frames.len()),
            ("contradictions", self.contradictions.len()),
            ("hypotheses", self.hypotheses.len()),
            ("tensions", self.self_model_tensions.len()),
            ("questions", self.questions.len()),
            ("analogies", self.analogies.len()),
            ("bisociations", self.bisociations.len()),
        ];
        let found = counts.iter().filter(|(_, count)| *count > 0).map(|(name, count)| format!("{name}: {count}"));
        found.reduce(|all, one| format!("{all}, {one}")).unwrap_or("nothing found".to_owned())
    }
}

/// A tension has no rule here, since it is always kept.
impl Settings {
    pub fn keeps_contradiction(&self, found: Contradiction) -> bool {
        found.severity.min(found.confidence) >= self.contradiction_min
    }

    pub fn keeps_hypothesis(&self, found: Hypothesis) -> bool {
        found.confidence.min(found.novelty) >= self.hypothesis_min
    }

    pub fn keeps_question(&self, found: QuestionScores) -> bool {
        found.durable && !found.duplicate
    }

    pub fn keeps_analogy(&self, found: IdeaScores) -> bool {
        found.clarity >= self.analogy_clarity_min
            && found.usefulness >= self.analogy_usefulness_min
            && found.risk <= self.analogy_risk_max
    }

    pub fn keeps_bisociation(&self, found: IdeaScores) -> bool {
        found.clarity >= self.bisociation_clarity_min
            && found.usefulness >= self.bisociation_usefulness_min
            && found.risk <= self.bisociation_risk_max
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_finding_is_kept_from_its_line_on() {
        let rules = Settings {
            contradiction_min: 0.55,
            hypothesis_min: 0.35,
            analogy_clarity_min: 0.7,
            analogy_usefulness_min: 0.6,
            analogy_risk_max: 0.5,
            bisociation_clarity_min: 0.75,
            bisociation_usefulness_min: 0.7,
            bisociation_risk_max: 0.45,
            ..Settings::default()
        };
        let contradiction = |(severity, confidence)| rules.keeps_contradiction(Contradiction { severity, confidence });
        assert_eq!([(0.55, 0.55), (0.54, 1.0), (1.0, 0.54)].map(contradiction), [true, false, false]);
        let hypothesis = |(confidence, novelty)| rules.keeps_hypothesis(Hypothesis { confidence, novelty });
        assert_eq!([(0.35, 0.35), (0.34, 1.0), (1.0, 0.34)].map(hypothesis), [true, false, false]);
        let question = |(durable, duplicate)| rules.keeps_question(QuestionScores { durable, duplicate });
        assert_eq!([(true, false), (false, false), (true, true)].map(question), [true, false, false]);
        let leap = |(clarity, usefulness, risk)| IdeaScores { clarity, usefulness, risk, durable: false };
        let analogies = [(0.7, 0.6, 0.5), (0.69, 1.0, 0.0), (1.0, 0.59, 0.0), (1.0, 1.0, 0.51)].map(leap);
        assert_eq!(analogies.map(|own| rules.keeps_analogy(own)), [true, false, false, false]);
        let bisociations = [(0.75, 0.7, 0.45), (0.74, 1.0, 0.0), (1.0, 0.69, 0.0), (1.0, 1.0, 0.46)].map(leap);
        assert_eq!(bisociations.map(|own| rules.keeps_bisociation(own)), [true, false, false, false]);
    }
}
