//! Commands: short sentences that are answered by calls of tools, or by one small JSON record.

mod action;
mod align;
mod analogy;
mod arguments;
mod asides;
mod book;
mod filling;
mod habits;
mod hearing;
mod lexicon;
mod open;
mod pairs;
mod phrasebook;
mod reading;
mod rooms;
mod section;
mod sharing;
mod slips;
mod spelling;
mod usage;
mod vote;

pub use asides::without_asides;
pub use habits::words_of;

use habitus_method::gate::{Outcome, Part};
use habitus_method::json::object_in;
use habitus_method::tools::{Scene, meaning_in};
use habitus_method::{
    Commons, Description, ExampleId, Learner, Lesson, Matching, Method, Prediction, Query, RoundId, Runtime, Terms,
    TrainingSet, Workbench,
};
use phrasebook::{FOLLOW_UPS, Phrasebook};
use std::sync::Arc;

pub struct CommandLearner;

impl Learner for CommandLearner {
    fn name(&self) -> &'static str {
        "commands"
    }

    fn format(&self) -> u32 {
        3
    }

    fn matching(&self) -> Matching {
        Matching::Wording
    }

    fn is_portable(&self) -> bool {
        true
    }

    fn follows_tools(&self) -> bool {
        true
    }

    fn train(&self, set: &TrainingSet, _: &mut dyn Workbench) -> Lesson {
        let book = Phrasebook::fit(set);
        if book.is_empty() {
            return Lesson::default();
        }
        // Only JSON can hold the arguments of calls.
        let fit = serde_json::to_vec(&book).expect("a phrasebook is plain data");
        Lesson { fit, is_exclusive: !book.leaves_room_for_forms(), ..Lesson::default() }
    }

    fn shared(&self, fit: &[u8], keys: &[String], commons: &dyn Commons) -> Option<Vec<u8>> {
        let mut book: Phrasebook = serde_json::from_slice(fit).ok()?;
        book.share(keys, commons);
        serde_json::to_vec(&book).ok()
    }

    fn load(&self, bytes: &[u8]) -> Option<Vec<Arc<dyn Method>>> {
        let book: Arc<Phrasebook> = serde_json::from_slice(bytes).ok()?;
        Some(book.keys().map(|key| Arc::new(CommandMethod { book: book.clone(), key }) as Arc<dyn Method>).collect())
    }
}

/// One section of a phrasebook.
struct CommandMethod {
    book: Arc<Phrasebook>,
    key: String,
}

impl Method for CommandMethod {
    fn key(&self) -> String {
        self.key.clone()
    }

    fn predict(&self, query: &Query, _: &mut dyn Runtime) -> Prediction {
        match &*query.shared(&*self.book, || hearing::predict(&self.book, query)) {
            Some((key, prediction)) if *key == self.key => prediction.clone(),
            _ => Prediction::Unlike,
        }
    }

    fn reads(&self, part: Part) -> bool {
        matches!(part, Part::Devices | Part::Room)
            || self.key == FOLLOW_UPS && matches!(part, Part::History | Part::EarlierNumbers)
    }

    fn describe(&self, terms: Terms) -> Description {
        self.book.describe(&self.key, terms).unwrap_or_default()
    }

    fn checks(&self, _: Terms) -> Vec<(ExampleId, Outcome)> {
        self.book.checks.clone()
    }

    fn round_checks(&self) -> &[(RoundId, Outcome)] {
        &self.book.habits.checks
    }

    fn meaning(&self, reply: &str, scene: &Scene) -> String {
        meaning_in(reply, scene)
    }

    fn covers(&self, _: &str, reply: &str) -> bool {
        self.book.writes_records(&self.key) && object_in(reply).is_some()
    }
}
