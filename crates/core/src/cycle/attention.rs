//! Scores thoughts and admits the best to the workspace.

use super::{MindMode, Recalled, RepeatKey, Step, Subject, Thought, Turn, Warning, modes};
use habitus_cognition::records::Motives;
use habitus_method::TextId;
use habitus_method::stats::rounded;
use serde::{Deserialize, Serialize};

pub(super) const WORKSPACE_PLACES: usize = 7;
const WORKING_MEMORY_PLACES: usize = 9;
const DECAY: f64 = 0.85;
/// A routine reading scores about half of this, so it takes no place even when there is room.
const SCORE_MIN: f64 = 0.1;
/// A loop is this many repeats among the latest admitted thoughts, within this time.
const LOOP_REPEATS: usize = 5;
const LOOP_THOUGHTS: usize = 20;
const LOOP_MILLIS: i64 = 3_600_000;
const SUPPRESSED_MAX: usize = 32;

impl Recalled {
    /// Its kind, and how many of that kind one request's working memory holds.
    fn quota(&self) -> (u8, usize) {
        match self {
            Self::Example { .. } => (0, 3),
            Self::Mistake { .. } => (1, 2),
            Self::Method { .. } | Self::Advice { .. } => (2, 1),
            Self::Belief(_) => (3, 5),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attention {
    /// The latest thoughts, with their fading scores.
    pub workspace: Vec<(Subject, f64)>,
    /// What was recalled lately, with its fading activation.
    working_memory: Vec<(Recalled, f64)>,
    /// The signs of the latest observations that were admitted, and when.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    recent: Vec<(TextId, i64)>,
    /// Each with the time until which it is kept out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suppressed: Vec<(RepeatKey, i64)>,
}

impl Attention {
    fn repeats(&self, sign: TextId, now: i64) -> usize {
        self.recent.iter().filter(|(own, at)| *own == sign && (now - at).abs() < LOOP_MILLIS).count()
    }

    fn is_suppressed(&self, fingerprint: RepeatKey, now: i64) -> bool {
        self.suppressed.iter().any(|(own, until)| *own == fingerprint && (1..=LOOP_MILLIS).contains(&(until - now)))
    }

    /// Those that nobody has been warned of yet.
    pub fn loops(&self, now: i64) -> Vec<TextId> {
        let signs: std::collections::BTreeSet<TextId> = self.recent.iter().map(|(sign, _)| *sign).collect();
        let is_new = |sign: &TextId| !self.is_suppressed(RepeatKey::Warning(Warning::Loop(*sign)), now);
        signs.into_iter().filter(|sign| self.repeats(*sign, now) >= LOOP_REPEATS).filter(is_new).collect()
    }

    pub(super) fn suppress(&mut self, fingerprint: RepeatKey, until: i64) {
        self.suppressed.retain(|(own, _)| *own != fingerprint);
        self.suppressed.push((fingerprint, until));
        self.suppressed.drain(..self.suppressed.len().saturating_sub(SUPPRESSED_MAX));
    }

    /// Once a cycle.
    pub(super) fn fade(&mut self, now: i64) {
        fade(&mut self.workspace);
        fade(&mut self.working_memory);
        self.recent.retain(|(_, at)| (now - at).abs() < LOOP_MILLIS);
        self.suppressed.retain(|(_, until)| (1..=LOOP_MILLIS).contains(&(until - now)));
    }
}

/// Fills in the features that depend on the mind, and not on the thought alone.
fn appraise(turn: &Turn, thought: &mut Thought, motives: Motives) {
    let (attention, features) = (&turn.state.attention, &mut thought.features);
    features.affect =
        rounded(features.urgency.max(features.contradiction) * turn.state.motivation.sensitivity(motives));
    match (&thought.subject, thought.fingerprint) {
        // What helped a moment ago is likely to help a follow-up.
        (Subject::Recollection(_, recalled), _) => {
            let held = attention.working_memory.iter().find(|(held, _)| held == recalled);
            features.salience =
                rounded(features.salience * (1.0 + 0.1 * held.map_or(0.0, |(_, activation)| *activation)));
        }
        (Subject::Observation(_), Some(RepeatKey::Sign(sign))) => {
            features.novelty = rounded(1.0 / (1.0 + attention.repeats(sign, turn.now) as f64));
        }
        _ => {}
    }
}

fn has_room_for(turn: &mut Turn, thought: &Thought, score: f64, admitted: &[Thought]) -> bool {
    let share = |thought: &Thought| match &thought.subject {
        Subject::Recollection(request, recalled) => Some((*request, recalled.quota())),
        _ => None,
    };
    if let Some(own @ (_, (_, most))) = share(thought) {
        return admitted.iter().filter(|other| share(other) == Some(own)).count() < most;
    }
    let is_of_an_alarm = matches!(thought.subject, Subject::Reminder(..));
    let is_in_focus = modes::current(turn) != MindMode::Focused
        || thought.features.context_relevance > 0.0
        || thought.features.operator_priority > 0.0;
    if thought.is_binding || score < SCORE_MIN || !(is_in_focus || is_of_an_alarm) {
        return thought.is_binding;
    }
    let is_full =
        admitted.iter().filter(|other| !other.is_binding || matches!(other.subject, Subject::Observation(_))).count()
            >= WORKSPACE_PLACES;
    // These will be offered again.
    turn.state.has_news |= is_full && matches!(thought.subject, Subject::Goal(..) | Subject::Question(_));
    !is_full
}

/// Whether it is part of a loop. If not, an observation is noted, so that its repeats can be counted.
fn is_a_repeat(turn: &mut Turn, thought: &Thought, looping: &mut Vec<habitus_method::ObservationId>) -> bool {
    let (attention, now) = (&mut turn.state.attention, turn.now);
    let is_suppressed = thought.fingerprint.is_some_and(|own| attention.is_suppressed(own, now));
    match (&thought.subject, thought.fingerprint) {
        (Subject::Observation(id), Some(RepeatKey::Sign(sign)))
            if is_suppressed || attention.repeats(sign, now) >= LOOP_REPEATS =>
        {
            looping.push(*id);
            true
        }
        (Subject::Observation(_), Some(RepeatKey::Sign(sign))) => {
            attention.recent.push((sign, now));
            attention.recent.drain(..attention.recent.len().saturating_sub(LOOP_THOUGHTS));
            false
        }
        (
            Subject::Reaction(id, _) | Subject::Association { effect: id, .. } | Subject::Prediction { cause: id, .. },
            _,
        ) => is_suppressed || looping.contains(id),
        _ => is_suppressed,
    }
}

/// Returns the admitted thoughts, the best first.
pub(super) fn admit(turn: &mut Turn, mut candidates: Vec<Thought>, motives: Motives) -> Vec<Thought> {
    if candidates.is_empty() {
        return candidates;
    }
    let weights = turn.state.motivation.weights(&turn.state.weights, motives);
    candidates.iter_mut().for_each(|thought| appraise(turn, thought, motives));
    turn.offered += candidates.len();
    let (mut looping, mut scored) = (Vec::new(), Vec::new());
    for thought in candidates {
        let Thought { subject, features, summary, .. } = thought.clone();
        let score = features.score(&weights);
        turn.outcome.steps.push(Step::ThoughtCandidate { subject: subject.clone(), features, score, summary });
        if is_a_repeat(turn, &thought, &mut looping) {
            turn.outcome.steps.push(Step::ThoughtSuppressed { subject });
        } else {
            scored.push((score, thought));
        }
    }
    // The sort is stable, so ties go to the earlier candidate.
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut admitted, mut scores): (Vec<Thought>, Vec<f64>) = Default::default();
    for (score, thought) in scored {
        if admitted.iter().all(|other| other.subject != thought.subject)
            && has_room_for(turn, &thought, score, &admitted)
        {
            turn.outcome.steps.push(Step::ThoughtSelected { subject: thought.subject.clone() });
            admitted.push(thought);
            scores.push(score);
        }
    }
    let attention = &mut turn.state.attention;
    refresh(
        &mut attention.workspace,
        admitted.iter().map(|thought| thought.subject.clone()).zip(scores),
        WORKSPACE_PLACES,
    );
    let recalled = admitted.iter().filter_map(|thought| match &thought.subject {
        Subject::Recollection(_, recalled) => Some((recalled.clone(), 1.0)),
        _ => None,
    });
    refresh(&mut attention.working_memory, recalled, WORKING_MEMORY_PLACES);
    turn.outcome.steps.push(Step::WorkspaceBroadcast { size: attention.workspace.len(), weights });
    turn.admitted += admitted.len();
    admitted
}

fn fade<T>(held: &mut Vec<(T, f64)>) {
    held.retain(|(_, strength)| *strength > 0.05);
    held.iter_mut().for_each(|(_, strength)| *strength = rounded(*strength * DECAY));
}

/// Adds the newcomers, and pushes out the weakest.
fn refresh<T: PartialEq>(held: &mut Vec<(T, f64)>, newcomers: impl Iterator<Item = (T, f64)>, places: usize) {
    let mut kept: Vec<(T, f64)> = newcomers.collect();
    held.retain(|(item, _)| kept.iter().all(|(new, _)| new != item));
    kept.append(held);
    kept.sort_by(|a, b| b.1.total_cmp(&a.1));
    kept.truncate(places);
    *held = kept;
}
