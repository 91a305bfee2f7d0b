//! Scores thoughts and admits the best to the workspace.

use super::{Event, Recalled, Step};
use crate::{EventId, RequestId};
use serde::{Deserialize, Serialize};

const WORKSPACE_PLACES: usize = 7;
const WORKING_MEMORY_PLACES: usize = 9;
const DECAY: f64 = 0.85;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Event(EventId),
    Recollection(RequestId, Recalled),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Features {
    pub salience: f64,
    pub novelty: f64,
    pub consequence: f64,
    pub confidence: f64,
    pub context_relevance: f64,
}

impl Features {
    const WEIGHTS: Self =
        Self { salience: 1.0, novelty: 0.8, consequence: 0.9, confidence: 0.4, context_relevance: 0.9 };

    fn all(self) -> [f64; 5] {
        [self.salience, self.novelty, self.consequence, self.confidence, self.context_relevance]
    }

    fn score(self) -> f64 {
        let weights = Self::WEIGHTS.all();
        rounded(
            self.all().iter().zip(weights).map(|(feature, weight)| feature * weight).sum::<f64>()
                / weights.iter().sum::<f64>(),
        )
    }
}

/// Three decimals keep the log short.
pub fn rounded(value: f64) -> f64 {
    libm::round(value * 1000.0) / 1000.0
}

#[derive(Clone, Debug, PartialEq)]
pub struct Thought {
    pub subject: Subject,
    pub features: Features,
}

/// The Attend process: each event is offered as a thought.
pub fn attend(id: EventId, event: &Event) -> Thought {
    let (salience, consequence) = match event {
        Event::Asked(_) | Event::Passed { .. } | Event::Embedded { .. } | Event::Replied { .. } => (1.0, 0.9),
        Event::Judged { .. } | Event::Taught { .. } | Event::Steered { .. } | Event::ModeSet { .. } => (0.9, 1.0),
        Event::Learned { .. } | Event::Placed { .. } | Event::SpotChecked { .. } => (0.4, 0.3),
    };
    Thought {
        subject: Subject::Event(id),
        features: Features { salience, consequence, confidence: 1.0, ..Features::default() },
    }
}

impl Recalled {
    /// Its kind, and how many of that kind one request's working memory holds.
    fn quota(&self) -> (u8, usize) {
        match self {
            Self::Example { .. } => (0, 3),
            Self::Mistake { .. } => (1, 2),
            Self::Method { .. } | Self::Advice { .. } => (2, 1),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attention {
    /// The latest thoughts, with their fading scores.
    workspace: Vec<(Subject, f64)>,
    /// What was recalled lately, with its fading activation.
    working_memory: Vec<(Recalled, f64)>,
}

impl Attention {
    /// Returns the admitted thoughts, the best first. Events are always admitted: someone waits on each.
    pub fn admit(&mut self, mut candidates: Vec<Thought>, steps: &mut Vec<Step>) -> Vec<Thought> {
        for thought in &mut candidates {
            match &thought.subject {
                Subject::Event(_) => thought.features.novelty = 1.0,
                // What helped a moment ago is likely to help a follow-up.
                Subject::Recollection(_, recalled) => {
                    let activation = self
                        .working_memory
                        .iter()
                        .find(|(held, _)| held == recalled)
                        .map_or(0.0, |(_, activation)| *activation);
                    thought.features.salience = rounded(thought.features.salience * (1.0 + 0.1 * activation));
                }
            }
            steps.push(Step::ThoughtCandidate {
                subject: thought.subject.clone(),
                features: thought.features,
                score: thought.features.score(),
            });
        }
        // The sort is stable, so ties go to the earlier candidate.
        candidates.sort_by(|a, b| b.features.score().total_cmp(&a.features.score()));
        let mut admitted: Vec<Thought> = Vec::new();
        for thought in candidates {
            let kind = |thought: &Thought| match &thought.subject {
                Subject::Event(_) => None,
                Subject::Recollection(request, recalled) => Some((*request, recalled.quota())),
            };
            let has_room = kind(&thought).is_none_or(|own @ (_, (_, most))| {
                admitted.iter().filter(|other| kind(other) == Some(own)).count() < most
            });
            if has_room && admitted.iter().all(|other| other.subject != thought.subject) {
                steps.push(Step::ThoughtSelected { subject: thought.subject.clone() });
                admitted.push(thought);
            }
        }
        refresh(
            &mut self.workspace,
            admitted.iter().map(|thought| (thought.subject.clone(), thought.features.score())),
            WORKSPACE_PLACES,
        );
        let recalled = admitted.iter().filter_map(|thought| match &thought.subject {
            Subject::Recollection(_, recalled) => Some((recalled.clone(), 1.0)),
            Subject::Event(_) => None,
        });
        refresh(&mut self.working_memory, recalled, WORKING_MEMORY_PLACES);
        steps.push(Step::WorkspaceBroadcast { size: self.workspace.len() });
        admitted
    }
}

/// Fades what is held, adds the newcomers, and pushes out the weakest of the rest.
fn refresh<T: PartialEq>(held: &mut Vec<(T, f64)>, newcomers: impl Iterator<Item = (T, f64)>, places: usize) {
    let mut kept: Vec<(T, f64)> = newcomers.collect();
    held.retain(|(item, strength)| *strength > 0.05 && kept.iter().all(|(new, _)| new != item));
    held.sort_by(|a, b| b.1.total_cmp(&a.1));
    kept.extend(held.drain(..).map(|(item, strength)| (item, rounded(strength * DECAY))));
    kept.truncate(places);
    *held = kept;
}
