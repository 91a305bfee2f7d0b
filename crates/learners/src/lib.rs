//! Label and record methods. They are fitted to all the examples of a context at once, and checked on held-out folds.

mod commands;
mod confirmations;
mod forms;
mod free_text;

pub use commands::{Heard, Phrasebook};
pub use confirmations::{CONFIRMATIONS, Confirmations, Followed};
pub use forms::{Embed, Form, Guess};
pub use free_text::keep_for_code;

use habitus_method::tools::Scene;
use habitus_method::{ExampleId, Weight};
use habitus_method::{FieldRules, Part, Terms};
use std::collections::BTreeMap;

/// Raised when a stored fit can no longer be read, or would be fitted differently. It is then fitted again.
pub const FORMAT: u32 = 2;

#[derive(Clone, Debug)]
pub struct Sample {
    pub id: ExampleId,
    /// The variable text of the request, without the clock.
    pub text: String,
    pub output: String,
    pub weight: Weight,
    /// A model's own reply, which nobody has verified.
    pub is_observed: bool,
    /// A code method has its wording.
    pub is_computed: bool,
    /// How often the tool then reported success.
    pub successes: usize,
    pub scene: Scene,
}

/// All that a fit is made from.
pub struct Material<'a> {
    /// In the order of their ids.
    pub samples: &'a [Sample],
    pub followed: &'a [Followed],
    pub instructions: &'a str,
    /// The client makes the model call one tool, so a call is a form to fill and no command.
    pub forces_a_tool: bool,
    pub is_imitation: bool,
    /// The owner's rules for the fields of each form, by its key.
    pub rules: &'a BTreeMap<String, FieldRules>,
}

/// The methods of one context, from its verified examples or from one model's replies.
#[derive(Default)]
pub struct Fit {
    pub phrasebook: Phrasebook,
    pub confirmations: Confirmations,
    pub forms: Vec<Form>,
}

impl Fit {
    pub fn new(material: &Material, embed: Embed) -> Self {
        let phrasebook = Phrasebook::fit(material);
        // A head would answer a command that merely sounds like a known one.
        let forms = if phrasebook.leaves_room_for_forms() { forms::fit(material, embed) } else { Vec::new() };
        Self { phrasebook, confirmations: Confirmations::fit(material.followed, material.is_imitation), forms }
    }

    pub fn keys(&self) -> Vec<String> {
        let confirmations = (!self.confirmations.is_empty()).then(|| CONFIRMATIONS.to_owned());
        self.phrasebook.keys().chain(confirmations).chain(self.forms.iter().map(Form::key)).collect()
    }

    pub fn part(&self, key: &str, terms: Terms) -> Option<Part> {
        match self.form(key) {
            Some(form) => Some(form.part(terms)),
            None if key == CONFIRMATIONS => self.confirmations.part(),
            None => self.phrasebook.part(key, terms),
        }
    }

    /// The form with the longest wrapper that fits, and the text inside it.
    pub fn form_for<'a>(&self, text: &'a str) -> Option<(&Form, &'a str)> {
        self.forms.iter().filter_map(|form| Some((form, form.unwrapped(text)?))).min_by_key(|(_, inner)| inner.len())
    }

    /// Whether such a reply to such a text is one of these methods' to give.
    pub fn covers(&self, text: &str, output: &str) -> bool {
        let is_a_record = self.phrasebook.has_records() && habitus_method::json::object_in(output).is_some();
        is_a_record || self.form_for(text).is_some_and(|(form, _)| form.could_give(output))
    }

    pub fn form(&self, key: &str) -> Option<&Form> {
        self.forms.iter().find(|form| form.key() == key)
    }

    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        // Only JSON can hold the arguments of calls, and it is too slow for weights.
        let commands = serde_json::to_string(&(&self.phrasebook, &self.confirmations)).ok()?;
        postcard::to_allocvec(&(commands, &self.forms)).ok()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (commands, forms): (&str, _) = postcard::from_bytes(bytes).ok()?;
        let (phrasebook, confirmations) = serde_json::from_str(commands).ok()?;
        Some(Self { phrasebook, confirmations, forms })
    }
}
