//! What teaching or feedback led to.

use super::method::{Method, summaries};
use super::{records, schema};
use crate::library::Entry;
use crate::services::{Dream, Services, Teaching};
use crate::training::Learned;
use anyhow::Result;
use habitus_core::cycle::Verdict;
use habitus_method::{QuestionId, RequestId};
use habitus_store::StoredMethod;
use habitus_synthesis::learn::{Need, Unlearned};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{Attempt, variation};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

/// Doubts are sought in so many of the code methods that have changed.
const SETTLED_METHODS_MAX: usize = 12;

/// What was learned, and what is still needed.
#[derive(Default, Serialize, JsonSchema)]
pub struct Lesson {
    methods: Vec<Method>,
    suspects: Vec<Suspect>,
    /// How many examples of a rule that has changed will not be used again.
    outdated: usize,
    unlearned: Vec<UnlearnedWording>,
    /// Inputs that a method declines because its examples allow several answers. Teaching them settles that.
    settling: Vec<Settling>,
}

#[derive(Serialize, JsonSchema)]
pub struct Settling {
    pub method: String,
    pub input: String,
}

#[derive(Serialize, JsonSchema)]
struct UnlearnedWording {
    wording: String,
    examples: usize,
    need: String,
}

#[derive(Serialize, JsonSchema)]
pub struct TeachingLesson {
    rows: usize,
    added: usize,
    known: usize,
    replaced: usize,
    /// The sets of rows that give one input different answers.
    disputes: Vec<Vec<String>>,
    /// The earlier answers to those inputs, which stay.
    kept: Vec<KeptAnswer>,
    /// Why rows of the file were not used.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    left_out: Vec<String>,
    #[serde(flatten)]
    lesson: Lesson,
}

impl TeachingLesson {
    pub fn leaving_out(self, left_out: Vec<String>) -> Self {
        Self { left_out, ..self }
    }
}

#[derive(Serialize, JsonSchema)]
struct KeptAnswer {
    input: String,
    output: String,
}

#[derive(Serialize, JsonSchema)]
pub struct FeedbackLesson {
    id: String,
    /// The verdict that now holds. Null once all are taken back.
    right: Option<bool>,
    #[serde(flatten)]
    lesson: Lesson,
}

impl FeedbackLesson {
    pub fn withhold(&mut self) {
        self.lesson = Lesson::default();
    }
}

#[derive(Serialize, JsonSchema)]
pub struct QuestionLesson {
    #[serde(flatten)]
    question: records::Question,
    #[serde(flatten)]
    lesson: Lesson,
}

#[derive(Serialize, JsonSchema)]
pub struct DreamLesson {
    placed: usize,
    proposals: usize,
    advice: usize,
    spot_checks: usize,
    dissents: usize,
    #[schemars(with = "Vec<schema::Phase>")]
    phases: Vec<Value>,
    #[serde(flatten)]
    lesson: Lesson,
}

/// An example that is left out of a rule.
#[derive(Serialize, JsonSchema)]
pub struct Suspect {
    pub source: String,
    pub input: String,
    pub output: String,
    pub method: String,
    /// What the method computes.
    pub expected: Option<String>,
}

pub fn need(left: &Unlearned) -> String {
    match left.need {
        Need::MoreExamples(more) => format!("needs at least {more} more"),
        Need::DifferentAnswers => "all have the same answer, which proves no rule".to_owned(),
        Need::ARule => {
            "no rule found; check the rows, add more, or let `habitus dream` ask the model for one".to_owned()
        }
    }
}

pub fn unlearned(learned: &[Learned]) -> Vec<&Unlearned> {
    let mut all: Vec<&Unlearned> = learned.iter().flat_map(|learned| &learned.unlearned).collect();
    all.sort_by_key(|left| std::cmp::Reverse(left.examples.len()));
    all
}

pub fn changed(services: &Services, learned: &[Learned]) -> Result<Vec<StoredMethod>> {
    let is_changed =
        |stored: &StoredMethod| learned.iter().flat_map(|learned| &learned.changed).any(|id| *id == stored.listed.id);
    Ok(services.store.methods().methods(None)?.into_iter().filter(is_changed).collect())
}

pub fn changed_fitted(services: &Services, learned: &[Learned]) -> Result<Vec<Entry>> {
    let changed: std::collections::BTreeSet<_> = learned.iter().flat_map(|learned| &learned.changed).collect();
    changed.into_iter().filter_map(|id| services.catalog().fitted(*id).transpose()).collect()
}

pub fn suspects(services: &Services, methods: &[StoredMethod]) -> Result<Vec<Suspect>> {
    let mut suspects = Vec::new();
    for (stored, id) in methods.iter().flat_map(|stored| stored.standing.suspects.iter().map(move |id| (stored, id))) {
        let example = services.store.examples().example(*id)?;
        let expected = match services.runner.attempt(&stored.method, &Utterance::new(&example.input)) {
            Attempt::Answer(answer) => Some(answer),
            _ => None,
        };
        suspects.push(Suspect {
            source: example.source,
            input: example.input,
            output: example.output,
            method: stored.listed.id.to_string(),
            expected,
        });
    }
    Ok(suspects)
}

pub fn settling(services: &Services, code: &[StoredMethod], fitted: &[Entry]) -> Result<Vec<Settling>> {
    let mut all: Vec<_> = fitted.iter().map(|own| (own.id, own.stage, own.description.settling.clone())).collect();
    for stored in code.iter().filter(|own| own.standing.trial.is_none()).take(SETTLED_METHODS_MAX) {
        let latest = stored.standing.cases.iter().rev().take(variation::PROBED_MAX);
        let inputs = latest.map(|id| Ok(services.store.examples().example(*id)?.input)).collect::<Result<Vec<_>>>()?;
        let probes = variation::probes(&inputs.iter().map(String::as_str).collect::<Vec<_>>());
        all.push((
            stored.listed.id,
            stored.listed.stage,
            variation::settling(probes, |probe| stored.method.rival_answers(probe)),
        ));
    }
    let own = all.into_iter().filter(|(_, stage, _)| stage.answers());
    Ok(own
        .flat_map(|(id, _, inputs)| inputs.into_iter().map(move |input| Settling { method: id.to_string(), input }))
        .collect())
}

fn lesson(services: &Services, learned: &[Learned]) -> Result<Lesson> {
    let (methods, fitted) = (changed(services, learned)?, changed_fitted(services, learned)?);
    let wording = |left: &Unlearned| UnlearnedWording {
        wording: left.wording.clone(),
        examples: left.examples.len(),
        need: need(left),
    };
    Ok(Lesson {
        methods: summaries(&methods, &fitted),
        settling: settling(services, &methods, &fitted)?,
        suspects: suspects(services, &methods)?,
        outdated: learned.iter().map(|learned| learned.outdated).sum(),
        unlearned: unlearned(learned).into_iter().map(wording).collect(),
    })
}

pub fn of_teaching(services: &Services, rows: usize, Teaching { taken, learned }: &Teaching) -> Result<TeachingLesson> {
    Ok(TeachingLesson {
        rows,
        added: taken.added,
        known: taken.known,
        replaced: taken.replaced,
        disputes: taken.disputes.clone(),
        kept: taken.kept.iter().cloned().map(|(input, output)| KeptAnswer { input, output }).collect(),
        left_out: Vec::new(),
        lesson: lesson(services, learned)?,
    })
}

pub fn of_feedback(services: &Services, id: RequestId, learned: &[Learned]) -> Result<FeedbackLesson> {
    let right = services.store.verdicts().verdict_on(id)?.map(|own| own.verdict == Verdict::Right);
    Ok(FeedbackLesson { id: id.to_string(), right, lesson: lesson(services, learned)? })
}

pub fn of_question(services: &Services, id: QuestionId, learned: &[Learned]) -> Result<QuestionLesson> {
    let question = records::viewed(&services.store, id.0, records::Question::of)?;
    Ok(QuestionLesson { question, lesson: lesson(services, learned)? })
}

pub fn of_dream(services: &Services, dream: &Dream) -> Result<DreamLesson> {
    let Dream { placed, proposals, advice, spot_checks, dissents, .. } = *dream;
    let (phases, lesson) = (dream.phases.clone(), lesson(services, &dream.learned)?);
    Ok(DreamLesson { placed, proposals, advice, spot_checks, dissents, phases, lesson })
}
