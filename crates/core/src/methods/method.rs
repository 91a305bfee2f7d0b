//! A method, and the evidence that it stands on. These types are stored and exported as JSON.

use super::Expr;
use super::evidence::{self, ACTIVE_CASES, COMPILED_CASES, COMPILED_CONFIDENCE, PROOF_BITS};
use super::output::OutputTemplate;
use super::program::python;
use super::template::{SlotType, Template};
use super::trial::Trial;
use crate::ExampleId;
use crate::text::vocabulary::is_filler;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub name: String,
    pub origin: Origin,
    pub parameters: Vec<String>,
    /// Python that defines `solve`. This is what runs.
    pub code: String,
    /// The same, as search built it: one expression for each result.
    pub program: Option<Vec<Expr>>,
    pub wordings: Vec<Wording>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Search,
    /// Proposed by the model of this name.
    Model(String),
    Edited,
    Imported,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    pub template: Template,
    /// The slot that fills each parameter.
    pub arguments: Vec<usize>,
    pub output: OutputTemplate,
    pub rivals: Vec<Rival>,
    pub limits: Vec<Limit>,
    /// The range of each numeric argument in the examples. Answers outside it are spot-checked more often.
    pub usual: Vec<Limit>,
}

/// Another program that the examples allow. Where it gives another answer, the method declines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rival {
    /// One result, as an expression over the slots.
    Result(usize, Expr),
    /// The method's code with one constant changed.
    Code(String),
}

/// A quantity that must stay near what the examples showed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    pub of: Expr,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Candidate,
    Active,
    Compiled,
    /// Contradicted by a correction or by newer examples, and not yet relearned.
    Suspended,
    Disabled,
}

impl Stage {
    pub fn answers(self) -> bool {
        matches!(self, Self::Active | Self::Compiled)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Candidate => "candidate",
            Self::Active => "active",
            Self::Compiled => "compiled",
            Self::Suspended => "suspended",
            Self::Disabled => "disabled",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The verified examples that the method gets right.
    pub cases: Vec<ExampleId>,
    /// Those that it takes to be wrong.
    pub suspects: Vec<ExampleId>,
    /// The evidence beyond the program's length. A chance fit is under 1 in 2 to this power.
    pub surplus_bits: f64,
    /// Examples up to this one shaped the program. Later ones only check it.
    pub fitted_through: ExampleId,
    /// Examples up to this one are accounted for. A later one that disagrees suspends the method.
    pub seen_through: ExampleId,
    pub approved: bool,
    pub disabled: bool,
    pub suspended: bool,
    /// For a method that imitates a model. Its `cases` are then that model's replies, which nobody has verified.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trial: Option<Trial>,
}

impl Standing {
    pub fn verified(&self) -> usize {
        if self.trial.is_some() { 0 } else { self.cases.len() }
    }

    pub fn confidence(&self) -> f64 {
        (self.cases.len() + 1) as f64 / (self.cases.len() + self.suspects.len() + 2) as f64
    }

    /// How many examples the program was not fitted to, and how many of those it gets wrong.
    pub fn checks(&self) -> (usize, usize) {
        if let Some(trial) = &self.trial {
            return (trial.checks(), trial.checks() - trial.same());
        }
        let later = |examples: &[ExampleId]| examples.iter().filter(|id| **id > self.fitted_through).count();
        (later(&self.cases) + later(&self.suspects), later(&self.suspects))
    }

    pub fn error_bound(&self) -> f64 {
        let (checks, errors) = self.checks();
        evidence::error_bound(errors, checks)
    }

    /// The stage that the evidence has earned. `Compiled` also needs code that compiles.
    pub fn stage(&self) -> Stage {
        let is_proven = match &self.trial {
            Some(trial) => trial.is_within_ceiling,
            None => self.cases.len() >= ACTIVE_CASES && self.surplus_bits >= PROOF_BITS,
        };
        match () {
            () if self.disabled => Stage::Disabled,
            () if self.suspended => Stage::Suspended,
            () if !is_proven && !self.approved => Stage::Candidate,
            () if self.verified() >= COMPILED_CASES && self.confidence() > COMPILED_CONFIDENCE => Stage::Compiled,
            () => Stage::Active,
        }
    }
}

impl Method {
    /// A wording with each slot's name and type, such as `gcd of {a: whole number} and …`.
    pub fn show_wording(&self, wording: &Wording) -> String {
        wording.template.display(|slot| match self.parameter_at(wording, slot) {
            Some(name) => format!("{{{name}: {}}}", wording.template.slots[slot].describe()),
            None => format!("{{{}}}", wording.template.slots[slot].describe()),
        })
    }

    /// A wording with only each slot's name, such as `gcd of {a} and {b}`.
    pub fn outline(&self, wording: &Wording) -> String {
        wording.template.display(|slot| match (&wording.template.slots[slot], self.parameter_at(wording, slot)) {
            (words @ SlotType::OneOf(seen), _) if seen.len() <= 4 => format!("{{{}}}", words.describe()),
            (_, name) => format!("{{{}}}", name.map_or("…", String::as_str)),
        })
    }

    /// Each slot of a wording that varies, with a name for it.
    pub fn named_slots(&self, wording: &Wording) -> Vec<(usize, String)> {
        let varying = (0..wording.template.slots.len()).filter(|slot| wording.template.pinned(*slot).is_none());
        let name = |slot: usize| self.parameter_at(wording, slot).cloned().unwrap_or_else(|| format!("slot{slot}"));
        varying.map(|slot| (slot, name(slot))).collect()
    }

    /// The rivals of a wording, as Python.
    pub fn show_rivals(&self, wording: &Wording) -> Vec<String> {
        let names: Vec<String> = (0..wording.template.slots.len())
            .map(|slot| self.parameter_at(wording, slot).cloned().unwrap_or_else(|| format!("slot{slot}")))
            .collect();
        let show = |rival: &Rival| match rival {
            Rival::Result(_, expr) => python::expression(expr, &names),
            Rival::Code(code) => code.clone(),
        };
        wording.rivals.iter().map(show).collect()
    }

    pub fn parameter_at(&self, wording: &Wording, slot: usize) -> Option<&String> {
        self.parameters.get(wording.arguments.iter().position(|argument| *argument == slot)?)
    }

    /// Drops what it remembers of single examples and does not need: names seen, and usual ranges.
    pub fn without_traces_of_examples(mut self) -> Self {
        for wording in &mut self.wordings {
            wording.usual.clear();
            for slot in &mut wording.template.slots {
                if let SlotType::Name { seen, .. } = slot {
                    seen.clear();
                }
            }
        }
        self
    }

    /// Whether every index in it points at something. Learned methods always pass; files may not.
    pub fn is_well_formed(&self) -> bool {
        self.wordings.iter().all(|wording| {
            let slots = wording.template.slots.len();
            wording.template.is_well_formed()
                && wording.arguments.len() == self.parameters.len()
                && wording.arguments.iter().all(|slot| *slot < slots)
                && wording.output.is_well_formed(slots)
                && wording
                    .rivals
                    .iter()
                    .all(|rival| !matches!(rival, Rival::Result(_, expr) if !expr.is_well_formed(slots)))
        })
    }
}

pub fn content_words(pattern: &super::template::Pattern) -> impl Iterator<Item = &str> {
    let spelled = pattern.fixed().map(|key| if key == "%" { "percent" } else { key });
    spelled.filter(|key| key.starts_with(char::is_alphabetic) && !is_filler(key))
}
