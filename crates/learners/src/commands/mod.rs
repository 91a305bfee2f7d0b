//! Commands: short sentences that are answered by one call of a tool, or by one small JSON record.

mod action;
mod align;
mod analogy;
mod arguments;
mod book;
mod filling;
mod lexicon;
mod open;
mod phrasebook;
mod reading;
mod rooms;
mod section;
mod usage;
mod vote;

use habitus_method::agreement::meaning;
use habitus_method::gate::{Outcome, Part};
use habitus_method::json::object_in;
use habitus_method::tools::history::may_change_meaning;
use habitus_method::tools::{Call, Scene};
use habitus_method::{
    Description, ExampleId, Guess, Learner, Lesson, Matching, Method, Output, Prediction, Query, Runtime, Terms,
    TrainingSet, Workbench,
};
use habitus_text::sentence::Sentence;
use phrasebook::Phrasebook;
use std::sync::Arc;

pub struct CommandLearner;

impl Learner for CommandLearner {
    fn name(&self) -> &'static str {
        "commands"
    }

    fn format(&self) -> u32 {
        2
    }

    fn matching(&self) -> Matching {
        Matching::Wording
    }

    fn is_portable(&self) -> bool {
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
        if query.follows.is_some() {
            return Prediction::Unlike;
        }
        let (request, text) = (query.request, query.text());
        let heard = query.shared(&*self.book, || self.book.hear(text, &request.scene));
        let heard = match &*heard {
            Ok(heard) if heard.key == self.key => heard,
            // It is of no one section, so the first speaks for all.
            Err(Some(why)) if self.book.keys().next().as_ref() == Some(&self.key) => {
                return Prediction::Veto(format!("it is like a known command, but {why}"));
            }
            _ => return Prediction::Unlike,
        };
        if !query.knows_history
            && may_change_meaning(&request.conversation, &Sentence::new(text), heard.names_its_target)
        {
            return Prediction::Abstain("it may lean on the earlier turns".to_owned());
        }
        Prediction::Guess(Guess {
            objection: self.book.doubt(heard, query.max_error).map(str::to_owned),
            is_unusual: heard.is_unusual,
            is_repeat: heard.is_repeat,
            ..Guess::sure(Output::from_stored(&heard.reply, request.offers_tools()))
        })
    }

    fn reads(&self, part: Part) -> bool {
        matches!(part, Part::Devices | Part::Room)
    }

    fn describe(&self, terms: Terms) -> Description {
        self.book.describe(&self.key, terms).unwrap_or_default()
    }

    fn checks(&self, _: Terms) -> Vec<(ExampleId, Outcome)> {
        self.book.checks.clone()
    }

    fn meaning(&self, reply: &str, scene: &Scene) -> String {
        Call::only_in(reply).map_or_else(|| meaning(reply), |call| call.effect(scene))
    }

    fn covers(&self, _: &str, reply: &str) -> bool {
        self.book.writes_records(&self.key) && object_in(reply).is_some()
    }
}
