//! Two trainers at work on one context, as the server's background and a verdict are.

use crate::setup;
use anyhow::Result;
use habitus::internals::{Config, Services};
use habitus_method::conversation::Conversation;
use habitus_method::gate::Outcome;
use habitus_method::{
    Description, ExampleId, Learner, Lesson, Matching, Method, Prediction, Query, Runtime, Terms, TrainingSet,
    Workbench,
};
use std::cell::Cell;
use std::sync::Arc;

thread_local! {
    /// What happens once the next fit has read its examples.
    static MEANWHILE: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

struct Parrot;

/// It is named after the answers that it was trained on.
struct Heard(String);

impl Learner for Parrot {
    fn name(&self) -> &'static str {
        "parrot"
    }

    fn matching(&self) -> Matching {
        Matching::Wording
    }

    fn train(&self, set: &TrainingSet, _: &mut dyn Workbench) -> Lesson {
        MEANWHILE.take().into_iter().for_each(|work| work());
        Lesson { fit: set.examples.iter().flat_map(|own| own.output.bytes()).collect(), ..Lesson::default() }
    }

    fn load(&self, bytes: &[u8]) -> Option<Vec<Arc<dyn Method>>> {
        Some(vec![Arc::new(Heard(String::from_utf8(bytes.to_vec()).ok()?))])
    }
}

impl Method for Heard {
    fn key(&self) -> String {
        "heard".to_owned()
    }

    fn predict(&self, _: &Query, _: &mut dyn Runtime) -> Prediction {
        Prediction::Unlike
    }

    fn describe(&self, _: Terms) -> Description {
        Description { name: self.0.clone(), ..Description::default() }
    }

    fn checks(&self, _: Terms) -> Vec<(ExampleId, Outcome)> {
        Vec::new()
    }
}

#[test]
fn a_fit_that_began_before_a_verdict_does_not_replace_the_one_made_for_it() -> Result<()> {
    for (is_taken_back, heard) in [(false, vec!["Blue"]), (true, vec![])] {
        let (folder, mut setup) = (tempfile::tempdir()?, setup(Config::default()));
        setup.learners.0 = Arc::new([&Parrot as &dyn Learner]);
        let open = || Services::open(&folder.path().join("mind.db"), &setup);
        let (mut slow, other) = (open()?, open()?);
        let id = slow.dialogue()?.ask_without_the_model(&Conversation::single(None, "Name a colour."))?.id.unwrap();
        if is_taken_back {
            MEANWHILE.set(Some(Box::new(move || drop(other.teacher().take_back(id).unwrap()))));
        }
        slow.teacher().feedback(id, false, Some("Blue"))?;
        let fitted = open()?.catalog().all_fitted(None)?;
        assert_eq!(Vec::from_iter(fitted.iter().map(|own| own.description.name.as_str())), heard);
    }
    Ok(())
}
