//! Forms: a classifier for a label, or classifiers and extractors for the fields of a JSON record.

mod calibration;
mod calls;
mod classifier;
mod extractable;
mod extractor;
mod features;
mod fields;
mod form;
mod label;
mod labels;
mod learn;
mod names;
mod pairs;
mod polarity;
mod reasons;
mod replies;
mod sharing;
mod softmax;
mod votes;
mod wrapper;

pub use extractable::are_extractable;
pub use form::{EMBEDDED_WHOLE_BYTES, Form};
pub use learn::fit;

use habitus_method::checks::Check;
use habitus_method::gate::Outcome;
use habitus_method::proof::Label;
use habitus_method::tools::{Call, Scene, may_change};
use habitus_method::{
    Commons, Description, ExampleId, Guess, Learner, Lesson, Matching, Method, Output, Prediction, Query, Runtime,
    Terms, TrainingSet, Workbench,
};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct FormLearner;

impl Learner for FormLearner {
    fn name(&self) -> &'static str {
        "forms"
    }

    fn format(&self) -> u32 {
        4
    }

    fn matching(&self) -> Matching {
        Matching::Resemblance
    }

    fn train(&self, set: &TrainingSet, workbench: &mut dyn Workbench) -> Lesson {
        let forms = fit(set, workbench);
        if forms.is_empty() {
            return Lesson::default();
        }
        let calls = set
            .examples
            .iter()
            .filter(|_| !set.forces_a_tool)
            .filter_map(|own| Some((Call::only_in(&own.output)?, &own.scene)));
        let mut tools: BTreeMap<String, bool> =
            calls.map(|(call, scene)| (call.tool.clone(), may_change(&call, scene))).collect();
        tools.retain(|_, may_change| *may_change);
        // JSON is too slow for weights.
        Lesson {
            fit: postcard::to_allocvec(&(forms, Vec::from_iter(tools.keys()))).expect("a form is plain data"),
            ..Lesson::default()
        }
    }

    fn shared(&self, fit: &[u8], keys: &[String], commons: &dyn Commons) -> Option<Vec<u8>> {
        let (mut forms, mut may_change): (Vec<Form>, Vec<String>) = postcard::from_bytes(fit).ok()?;
        forms.retain(|form| form.has_a_shared_wrapper(commons));
        for form in &mut forms {
            if !keys.contains(&form.key()) || !form.share(commons) {
                form.hollow_out();
            }
        }
        may_change.retain(|tool| commons.shares(tool));
        postcard::to_allocvec(&(forms, may_change)).ok()
    }

    fn load(&self, bytes: &[u8]) -> Option<Vec<Arc<dyn Method>>> {
        let (all, may_change): (Arc<Vec<Form>>, Vec<String>) = postcard::from_bytes(bytes).ok()?;
        Some(
            (0..all.len())
                .filter(|at| !all[*at].fields.is_empty())
                .map(|at| Arc::new(OneOf { all: all.clone(), at, may_change: may_change.clone() }) as Arc<dyn Method>)
                .collect(),
        )
    }
}

/// One of a context's forms. They differ in the fixed words that are wrapped around their texts.
struct OneOf {
    all: Arc<Vec<Form>>,
    at: usize,
    /// Of the tools that the forms call.
    may_change: Vec<String>,
}

impl OneOf {
    fn form(&self) -> &Form {
        &self.all[self.at]
    }

    /// The text inside the wrapper, unless another form has a longer one that fits.
    fn unwrapped<'a>(&self, text: &'a str) -> Option<&'a str> {
        let fitting = self.all.iter().enumerate().filter_map(|(at, form)| Some((at, form.unwrapped(text)?)));
        fitting.min_by_key(|(_, inner)| inner.len()).filter(|(at, _)| *at == self.at).map(|(_, inner)| inner)
    }
}

impl Method for OneOf {
    fn key(&self) -> String {
        self.form().key()
    }

    fn predict(&self, query: &Query, runtime: &mut dyn Runtime) -> Prediction {
        let Some(text) = self.unwrapped(query.text()).filter(|_| query.follows.is_none()) else {
            return Prediction::Unlike;
        };
        let Some(guess) = self.form().guess(text, runtime) else { return Prediction::NeedsVector(text.to_owned()) };
        let output =
            guess.output.as_ref().map(|stored| Output::from_stored(&stored.to_string(), query.request.offers_tools()));
        Prediction::Guess(Guess { output, ..guess })
    }

    fn describe(&self, terms: Terms) -> Description {
        Description { may_change: self.may_change.clone(), ..self.form().describe(terms) }
    }

    fn checks(&self, terms: Terms) -> Vec<(ExampleId, Outcome)> {
        self.form().outcomes(terms)
    }

    fn held_out(&self) -> &[Check] {
        &self.form().checks
    }

    fn meaning(&self, reply: &str, _: &Scene) -> String {
        self.form().meaning(reply)
    }

    fn labels(&self) -> Vec<Label> {
        self.form().labels()
    }

    fn labels_in(&self, reply: &str) -> Vec<Label> {
        self.form().labels_in(reply)
    }

    fn covers(&self, text: &str, reply: &str) -> bool {
        self.unwrapped(text).is_some() && self.form().could_give(reply)
    }

    fn could_give(&self, reply: &str) -> Option<bool> {
        Some(self.form().could_give(reply))
    }

    fn embeds<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.unwrapped(text).filter(|_| self.form().needs_vector)
    }
}
