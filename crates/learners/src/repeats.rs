//! Repeats: an identical request gets the model's earlier reply, where the model has shown that it repeats itself.

use habitus_method::gate::{Outcome, Part};
use habitus_method::tools::{Scene, meaning_in};
use habitus_method::{
    Description, EarlierReply, ExampleId, Guess, Learner, Lesson, Matching, Method, Output, Prediction, Query, Runtime,
    Terms, TrainingSet, Workbench,
};
use std::sync::Arc;

/// A context with fewer repeated requests gets no such method.
pub const REPEATS_MIN: usize = 5;

const SAMPLED_PROSE: &str = "its earlier reply is prose, and it sets no temperature of 0";

pub struct RepeatLearner;

impl Learner for RepeatLearner {
    fn name(&self) -> &'static str {
        "repeats"
    }

    fn matching(&self) -> Matching {
        Matching::Wording
    }

    /// The replies stay in the store, where they expire and can be erased. The fit only says that there is a method.
    fn train(&self, set: &TrainingSet, _: &mut dyn Workbench) -> Lesson {
        Lesson { fit: Vec::from_iter((set.repeats >= REPEATS_MIN).then_some(1)), ..Lesson::default() }
    }

    fn load(&self, _: &[u8]) -> Option<Vec<Arc<dyn Method>>> {
        Some(vec![Arc::new(Repeats)])
    }
}

struct Repeats;

/// Its length tells it in scripts that have no spaces.
fn is_prose(text: &str) -> bool {
    const LABEL_BYTES_MAX: usize = 48;
    habitus_method::agreement::is_prose(text) || text.len() > LABEL_BYTES_MAX && !text.is_ascii()
}

fn has_prose(output: &Output) -> bool {
    fn in_value(value: &serde_json::Value) -> bool {
        match value {
            serde_json::Value::Object(fields) => fields.values().any(in_value),
            serde_json::Value::Array(items) => items.iter().any(in_value),
            other => other.as_str().is_some_and(is_prose),
        }
    }
    let text = output.to_string();
    habitus_method::json::parsed(&text).map_or_else(|| is_prose(&text), |value| in_value(&value))
}

impl Method for Repeats {
    fn key(&self) -> String {
        "repeats".to_owned()
    }

    fn predict(&self, query: &Query, runtime: &mut dyn Runtime) -> Prediction {
        let Some(earlier) = query.follows.is_none().then(|| runtime.earlier_reply()).flatten() else {
            return Prediction::Unlike;
        };
        let output = Output::from_stored(&earlier.text, query.request.offers_tools());
        let objection = match earlier {
            EarlierReply { is_approved: true, .. } => None,
            // Whoever asks for prose again at a temperature above 0 wants other prose.
            EarlierReply { is_greedy: false, .. } if has_prose(&output) => Some(SAMPLED_PROSE.to_owned()),
            EarlierReply { is_greedy: false, has_recurred: None, .. } => {
                Some("it sets no temperature of 0, and the model has replied to it only once".to_owned())
            }
            EarlierReply { has_recurred: Some(false), .. } => {
                Some("the model's last two replies to it differ".to_owned())
            }
            _ => None,
        };
        Prediction::Guess(Guess { objection, is_seen: Some(true), ..Guess::sure(output) })
    }

    fn meaning(&self, reply: &str, scene: &Scene) -> String {
        meaning_in(reply, scene)
    }

    /// The earlier request had all the same parts.
    fn reads(&self, _: Part) -> bool {
        true
    }

    fn describe(&self, _: Terms) -> Description {
        Description { kind: "repeat", name: "the model's earlier reply".to_owned(), ..Description::default() }
    }

    fn checks(&self, _: Terms) -> Vec<(ExampleId, Outcome)> {
        Vec::new()
    }
}
