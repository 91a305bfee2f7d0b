//! Transformations: rules that make an answer from the pieces of a short text, as a spreadsheet's formulas do.
//!
//! Search keeps all the short programs that fit the examples. Each counts by its length, and they vote on a new input.

mod conditions;
mod copies;
mod likeness;
mod lists;
mod moments;
mod numbers;
mod positions;
mod program;
mod rule;
mod solver;
mod tokens;
mod ways;

use crate::variation::{probes, settling};
use habitus_method::Commons;
use habitus_method::evidence::{ACTIVE_CASES, PROOF_BITS};
use habitus_method::folds::shuffled;
use habitus_method::pause;
use habitus_method::stats::tally;
use habitus_text::pieces::shape;
use likeness::Likeness;
use rule::{Outcome, Rule};
use serde::{Deserialize, Serialize};
use tokens::Class;

pub const EXAMPLES_MIN: usize = 3;
/// No longer input or output is searched or answered.
pub const CHARACTERS_MAX: usize = 300;
/// It answers where at most this share of its programs give another answer.
pub const DOUBT_MAX: f32 = 0.08;
/// Where fewer of its programs give any answer, the input is unlike the examples.
const DEFINED_MIN: f32 = 0.1;
/// With fewer than ten examples, a lucky fit must be as unlikely as one in a million.
const EARLY_PROOF_BITS: f32 = 20.0;
/// Search sees all of so few examples. Of more it sees a sample, and then those that would change its rule.
const SEEN_WHOLE: usize = 16;
const SAMPLE: usize = 8;
const SAMPLES: usize = 3;
const ROUNDS: usize = 10;
const SCORED_MAX: usize = 200;
/// The work that search may do for one context, and for one sample. The first takes a few seconds.
pub const BUDGET: usize = 240_000_000;
const SAMPLE_BUDGET: usize = 80_000_000;
/// So many sets of three examples are tried before any search for branches.
const TRIPLES: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct Transform {
    rule: Rule,
    classes: Vec<Class>,
    likeness: Likeness,
    /// The places of the examples that search saw.
    pub fitted: Vec<usize>,
}

pub struct Answer {
    pub text: Option<String>,
    /// The share of the programs that give another.
    pub doubt: f32,
    pub objection: Option<&'static str>,
}

/// A rule for a sample, and how it does on the other examples.
struct Trial {
    rule: Rule,
    classes: Vec<Class>,
    sample: Vec<usize>,
    score: isize,
    /// Those that it gets wrong, and then those that it is unsure of.
    missed: Vec<usize>,
}

fn sure_answer(outcome: &Outcome) -> Option<&str> {
    let best = outcome.answers.first().filter(|(_, share)| 1.0 - share <= DOUBT_MAX && outcome.defined >= DEFINED_MIN);
    best.map(|(answer, _)| answer.as_str())
}

/// Whether some three examples with answers of one shape, which are likely of one branch, have a program.
fn is_promising(examples: &[(&str, &str)], budget: &mut usize) -> bool {
    let mut sorted = examples.to_vec();
    let outputs = tally(examples.iter().map(|(_, output)| *output));
    sorted.sort_by_cached_key(|(input, output)| (outputs[output] > 1, shape(output), shape(input)));
    let (triples, step) = (sorted.windows(EXAMPLES_MIN), (sorted.len() / TRIPLES).max(1));
    let mut varied =
        triples.step_by(step).filter(|own| own.iter().any(|(_, output)| *output != own[0].1)).take(TRIPLES);
    varied.any(|triple| *budget > 0 && solver::have_a_program(triple, budget))
}

impl Trial {
    fn new(examples: &[(&str, &str)], sample: Vec<usize>, budget: &mut usize) -> Self {
        let allowed = (*budget).min(SAMPLE_BUDGET);
        let mut left = allowed;
        let (rule, classes) = solver::solve(&sample.iter().map(|at| examples[*at]).collect::<Vec<_>>(), &mut left);
        *budget -= allowed - left;
        let (mut wrong, mut unsure, scored) = (Vec::new(), Vec::new(), examples.len().min(SCORED_MAX));
        for at in shuffled(examples.len(), 1).into_iter().take(scored) {
            pause::point();
            match sure_answer(&rule.outcome(examples[at].0, &classes)) {
                Some(answer) if answer == examples[at].1 => {}
                Some(_) => wrong.push(at),
                None => unsure.push(at),
            }
        }
        // A slip is no reason to decline its neighbours, so a wrong answer counts only twice.
        let score = (scored - unsure.len()) as isize - 2 * wrong.len() as isize;
        Self { rule, classes, sample, score, missed: [wrong, unsure].concat() }
    }

    fn best(examples: &[(&str, &str)], budget: &mut usize) -> Option<Self> {
        let order = shuffled(examples.len(), 0);
        if examples.len() <= SEEN_WHOLE {
            return Some(Self::new(examples, (0..examples.len()).collect(), budget));
        }
        let mut best: Option<Self> = None;
        for sample in order.chunks_exact(SAMPLE).take(SAMPLES) {
            let own = Self::new(examples, sample.to_vec(), budget);
            best = best.filter(|best| best.score >= own.score).or(Some(own));
            if best.as_ref().is_some_and(|best| matches!(best.rule, Rule::Plain(_) | Rule::Each(..))) {
                break;
            }
        }
        let (mut best, mut tried) =
            (best.filter(|best| 4 * best.score >= examples.len().min(SCORED_MAX) as isize)?, Vec::new());
        for round in 0..ROUNDS {
            // A new branch needs two examples, and a slip spoils its companion.
            let fresh = best.missed.iter().filter(|at| !best.sample.contains(at) && !tried.contains(*at));
            let added: Vec<usize> = fresh.take([4, 1][round % 2]).copied().collect();
            if added.is_empty() || best.sample.len() + added.len() > solver::ROWS_MAX {
                break;
            }
            let own = Self::new(examples, [&best.sample[..], &added].concat(), budget);
            if own.score > best.score {
                best = own;
            } else if added.len() == 1 {
                tried.extend(added);
            }
        }
        Some(best)
    }
}

impl Transform {
    /// The inputs differ from each other, and no text is over [`CHARACTERS_MAX`]. It spends from a [`BUDGET`].
    pub fn learn(examples: &[(&str, &str)], budget: &mut usize) -> Option<Self> {
        if examples.len() < EXAMPLES_MIN || !is_promising(examples, budget) {
            return None;
        }
        let Trial { rule, classes, sample, .. } = Trial::best(examples, budget)?;
        let follows = |(input, output): &&(&str, &str)| {
            rule.outcome(input, &classes).answers.iter().any(|(own, _)| own == output)
        };
        let explained: Vec<(&str, &str)> = examples.iter().filter(follows).copied().collect();
        // Answers that are all constants are labels.
        let is_a_rule = rule.evidence() > rule.bits() / 2.0
            && explained.len() >= EXAMPLES_MIN
            && 2 * explained.len() > examples.len();
        is_a_rule.then(|| Self { likeness: Likeness::of(&explained, &rule), rule, classes, fitted: sample })
    }

    /// Whether chance is an unlikely reason for its fit to so many examples.
    pub fn is_proven_by(&self, examples: usize) -> bool {
        let evidence = self.rule.evidence() * (examples as f32 / self.fitted.len() as f32).max(1.0);
        evidence - self.rule.bits() >= if examples < ACTIVE_CASES { EARLY_PROOF_BITS } else { PROOF_BITS as f32 }
    }

    /// `None` for an input that is not of its kind.
    pub fn answer(&self, input: &str) -> Option<Answer> {
        if input.chars().count() > CHARACTERS_MAX || !self.likeness.admits(input) {
            return None;
        }
        let outcome = self.rule.outcome(input, &self.classes);
        let Some((text, share)) =
            outcome.answers.first().filter(|(own, _)| outcome.defined >= DEFINED_MIN && !own.trim().is_empty())
        else {
            return Some(Answer {
                text: None,
                doubt: 1.0,
                objection: Some("the examples do not show what to do with a text like this"),
            });
        };
        Some(Answer {
            objection: self.likeness.objection(input, text),
            text: Some(text.clone()),
            doubt: (1.0 - share).max(0.0),
        })
    }

    /// A few inputs like these, whose answers would settle what its programs disagree on.
    pub fn settling(&self, inputs: &[&str]) -> Vec<String> {
        let is_open =
            |probe: &str| self.answer(probe).is_some_and(|own| own.objection.is_none() && own.doubt > DOUBT_MAX);
        let answers = |probe: &str| {
            self.rule.outcome(probe, &self.classes).answers.into_iter().take(2).map(|(own, _)| own).collect()
        };
        settling(probes(inputs), |probe| is_open(probe).then(|| answers(probe)))
    }

    /// Drops the words that are single people's. Says whether its rule can do without them.
    pub fn share(&mut self, commons: &dyn Commons) -> bool {
        let rule = self.describe();
        for class in &mut self.classes {
            if matches!(class, Class::Literal(word) if !commons.shares_part(word)) {
                *class = Class::Literal(char::REPLACEMENT_CHARACTER.into());
            }
        }
        self.describe() == rule
            && self.rule.constants().iter().all(|text| commons.shares_part(text))
            && self.likeness.share(commons)
    }

    pub fn describe(&self) -> Vec<String> {
        self.rule.describe(&self.classes)
    }
}
