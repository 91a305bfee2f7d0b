//! Curiosity: questions about contested and doubtful beliefs, and about methods that lack proof.

use super::View;
use crate::cycle::{Features, Subject, Thought};
use habitus_cognition::memory::belief::{Belief, Kind, Status};
use habitus_cognition::records::{Doubt, Line, Probe};

fn about_a_method(probe: &Probe) -> Thought {
    let asked = match probe.answer {
        Some(answer) => Line::new("Is “{}” the right answer to “{}”?", [answer, probe.input]),
        None => Line::new("What is the right answer to “{}”?", [probe.input]),
    };
    let gain = match probe.lacking {
        0 => format!("That brings method {} nearer to proof.", probe.method),
        1 => format!("That would settle method {}.", probe.method),
        more => format!("Method {} needs {more} more examples.", probe.method),
    };
    let features = Features { salience: 0.4, novelty: 0.6, consequence: 0.6, confidence: 0.7, ..Features::default() };
    Thought::new(Subject::Question(Doubt::Method(*probe)), features).saying(asked.and(Line::plain(gain))).binding()
}

fn about_a_belief(view: &View, belief: &Belief) -> Option<Thought> {
    let features = Features {
        salience: 0.4,
        novelty: 0.6,
        consequence: 0.4,
        confidence: belief.confidence(),
        ..Features::default()
    };
    if belief.status != Status::Contested {
        let line = match belief.kind {
            Kind::Hypothesis => {
                Line::new("{} That has happened more often than chance would have it. Is there a link?", [belief.text])
            }
            Kind::Fact | Kind::Observation => Line::new("Is “{}” true? Only {} says so.", [belief.text, belief.source]),
        };
        return Some(Thought::new(Subject::Question(Doubt::Belief(belief.id)), features).saying(line));
    }
    let earlier = view
        .doubted
        .iter()
        .find(|other| other.topic == belief.topic && other.status == Status::Contested && other.id < belief.id)?;
    let line = Line::between(earlier, belief);
    let features = Features { salience: 0.7, contradiction: 1.0, consequence: 0.6, ..features };
    Some(Thought::new(Subject::Question(Doubt::Contradiction(earlier.id, belief.id)), features).saying(line))
}

pub fn offer(view: &View) -> Vec<Thought> {
    let about_beliefs = view.doubted.iter().filter_map(|belief| about_a_belief(view, belief));
    view.noticed.probes.iter().map(about_a_method).chain(about_beliefs).collect()
}
