//! A code method: its program, and the wordings that lead to it. These types are stored and exported as JSON.

use crate::Expr;
use crate::form::Form;
use crate::output::OutputTemplate;
use crate::program::python;
use crate::template::{SlotType, Template};
use habitus_text::vocabulary::is_filler;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CodeMethod {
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
    #[serde(default, skip_serializing_if = "Form::is_empty")]
    pub(crate) form: Form,
    /// After an edit, the code that the rivals are rivals of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) learned_code: Option<String>,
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

impl CodeMethod {
    /// With the owner's code, and all its guards.
    pub fn edited(&self, code: &str) -> Self {
        let origin = if self.origin == Origin::Imported { Origin::Imported } else { Origin::Edited };
        let mut edited = Self { origin, code: code.to_owned(), program: None, ..self.clone() };
        for wording in &mut edited.wordings {
            wording.learned_code.get_or_insert_with(|| self.code.clone());
        }
        edited
    }

    /// Whether its code is the owner's or a file's, which learning never changes.
    pub fn is_supplied(&self) -> bool {
        matches!(self.origin, Origin::Edited | Origin::Imported)
    }

    /// Without its ranges and rivals, to see what its code alone makes of a request.
    pub fn unguarded(&self) -> Self {
        let bare = |wording: &Wording| Wording { rivals: Vec::new(), limits: Vec::new(), ..wording.clone() };
        Self { wordings: self.wordings.iter().map(bare).collect(), ..self.clone() }
    }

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

pub fn content_words(pattern: &crate::template::Pattern) -> impl Iterator<Item = &str> {
    let spelled = pattern.fixed().map(|key| if key == "%" { "percent" } else { key });
    spelled.filter(|key| key.starts_with(char::is_alphabetic) && !is_filler(key))
}
