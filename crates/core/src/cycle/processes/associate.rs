//! Associate: notable observations close in time suggest a cause, and a suspected cause predicts its effect.

use super::View;
use crate::cycle::{Features, Subject, Thought};
use habitus_cognition::memory::belief::{Belief, Status};
use habitus_cognition::records::{Line, Observation};
pub use habitus_cognition::sensors::coincidence::WINDOW;

/// An effect is tested against its nearest few happenings only.
const CAUSES_MAX: usize = 4;

pub fn hypothesis_of<'a>(view: &'a View, cause: &Observation, effect: &Observation) -> Option<&'a Belief> {
    view.hypotheses
        .iter()
        .find(|known| Some(known.topic) == cause.sign && known.effect == effect.sign && !known.may_be_chance)
}

fn follows(effect: &Observation, cause: &Observation) -> bool {
    (effect.when.at, effect.id) > (cause.when.at, cause.id) && effect.when.at - cause.when.at <= WINDOW
}

/// The latest of each kind of happening before an effect. One that the same effect has followed already is spent.
fn causes<'a>(view: &'a View, effect: &Observation) -> Vec<&'a Observation> {
    let mut earlier: Vec<&Observation> = view.happenings.iter().filter(|cause| follows(effect, cause)).collect();
    earlier.sort_by_key(|cause| std::cmp::Reverse((cause.when.at, cause.id)));
    let mut signs = Vec::new();
    let fresh = earlier.into_iter().take_while(|cause| cause.sign != effect.sign);
    fresh
        .filter(|cause| {
            !signs.contains(&cause.sign) && {
                signs.push(cause.sign);
                true
            }
        })
        .collect()
}

pub fn offer(view: &View) -> Vec<Thought> {
    let (mut thoughts, mut fulfilled) = (Vec::new(), Vec::new());
    let features = Features { salience: 0.4, novelty: 0.8, consequence: 0.4, confidence: 0.3, ..Features::default() };
    let seen =
        || view.noticed.seen.iter().map(|seen| &seen.observation).filter(|observation| observation.sign.is_some());
    let is_worked =
        |effect: &Observation| view.noticed.seen.iter().any(|own| own.observation.id == effect.id && own.is_worked);
    for effect in seen().filter(|effect| !is_worked(effect)) {
        for (rank, cause) in causes(view, effect).into_iter().enumerate() {
            let thought = Thought::new(Subject::Association { cause: cause.id, effect: effect.id }, features)
                .saying(Line::new("“{}” came after “{}”.", [effect.text, cause.text]));
            match hypothesis_of(view, cause, effect) {
                Some(known) => {
                    fulfilled.push((known.id, cause.id));
                    thoughts.push(thought.binding());
                }
                None if rank < CAUSES_MAX => thoughts.push(thought),
                None => {}
            }
        }
    }
    for cause in seen() {
        let own = view.hypotheses.iter().filter(|known| {
            Some(known.topic) == cause.sign && known.status != Status::Rejected && !known.may_be_chance
        });
        for hypothesis in own.filter(|known| !fulfilled.contains(&(known.id, cause.id))) {
            let features = Features { confidence: hypothesis.confidence(), novelty: 0.3, ..features };
            let thought = Thought::new(Subject::Prediction { hypothesis: hypothesis.id, cause: cause.id }, features);
            thoughts.push(thought.saying(Line::new("A test of: {}", [hypothesis.text])).binding());
        }
    }
    let latest = view.noticed.seen.iter().map(|seen| seen.observation.when.at).max();
    for prediction in
        view.predictions.iter().filter(|open| fulfilled.iter().all(|(hypothesis, _)| *hypothesis != open.hypothesis))
    {
        // Observations may be sent long after their time, and then the clock alone says nothing.
        let is_too_late = !view.noticed.has_backlog && view.now > prediction.due.max(prediction.made + WINDOW);
        if is_too_late || latest.is_some_and(|latest| latest > prediction.due) {
            let features = Features { confidence: 1.0, novelty: 0.3, ..features };
            let thought = Thought::new(Subject::FailedPrediction(prediction.id), features);
            thoughts.push(thought.saying(Line::plain("An expected effect did not come.")).binding());
        }
    }
    thoughts
}
