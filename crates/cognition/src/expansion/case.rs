//! What a run is given, and which of those records it reads.

use super::note::{Clue, Note};
use super::{Cite, Cues, Finding, Strategy, Tension, Trigger};
use crate::memory::belief::Status;
use habitus_method::conversation::Conversation;
use habitus_method::{BeliefId, ExampleId};
use serde_json::Value;

/// More would cost reading time, and bury what matters.
const CLUES_MAX: usize = 12;
/// A record stays if it is this like the request or one of the likest records, or came just before one of those.
const BEARING_MIN: f64 = 0.2;
const ANCHORS: usize = 4;
pub const JUST_BEFORE_MILLIS: i64 = 20 * 60_000;

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub request: String,
    pub cues: Cues,
    pub reasons: Vec<Trigger>,
    pub level: u8,
    /// The synthesis may stand as the answer: no instructions or earlier turns say how to reply.
    pub may_answer: bool,
    pub now: i64,
    pub notes: Vec<Note>,
    /// The records of each hypothesis that earlier runs have kept, its suspect first.
    pub held_hypotheses: Vec<Vec<BeliefId>>,
    /// The suspects that the owner has ruled out for this request.
    pub cleared: Vec<BeliefId>,
    pub asked_before: Vec<String>,
    pub tensions: Vec<Finding<Tension>>,
    /// An example from the space that is furthest from the request.
    pub distant: Option<(ExampleId, String)>,
}

/// The models, as the ladder uses them.
pub trait Thinker {
    /// `None` if the run's calls or tokens are spent. An error ends the run.
    fn ask(&mut self, prompt: &Conversation, schema: &Value, max_tokens: usize) -> Result<Option<String>, String>;
    fn embed(&mut self, texts: &[String]) -> Option<Vec<Vec<f32>>>;
    fn begin(&mut self, step: Strategy);
}

impl Case {
    /// Sensors show its trouble or its cause, and its notes were chosen by their history.
    pub(super) fn is_of_sensors(&self) -> bool {
        self.notes.iter().any(|note| note.part.is_some())
    }

    /// In the order of time.
    pub(super) fn clues(&self, thinker: &mut dyn Thinker) -> Vec<Clue<'_>> {
        let mut clues: Vec<Clue> = self.notes.iter().map(Clue::new).collect();
        if self.is_of_sensors() {
            clues.sort_by_key(|clue| (clue.at(), clue.note.id));
            return clues;
        }
        let texts: Vec<String> = self.notes.iter().map(|note| &note.text).chain([&self.request]).cloned().collect();
        let mut vectors = thinker.embed(&texts).unwrap_or_default();
        let (request, asked) = (vectors.pop(), super::note::terms(&self.request));
        for (at, clue) in clues.iter_mut().enumerate() {
            let is_later =
                |note: &Note| note.topic == clue.note.topic && (note.last.at, note.id) > (clue.at(), clue.note.id);
            clue.is_followed = clue.note.followed_by.is_some() && self.notes.iter().any(is_later);
            clue.vector = vectors.get(at).cloned().unwrap_or_default();
            let by_words = || crate::memory::words::overlap(&asked, &clue.terms);
            clue.relevance =
                request.as_ref().map_or_else(by_words, |request| habitus_method::stats::dot(request, &clue.vector));
        }
        clues.sort_by(|a, b| b.relevance.total_cmp(&a.relevance));
        let anchors = clues.iter().take(ANCHORS).take_while(|clue| clue.relevance >= BEARING_MIN + 0.05).count();
        let bearing = |clue: &Clue| {
            let to_anchor = |anchor: &Clue| {
                let is_just_before =
                    (0..=JUST_BEFORE_MILLIS).contains(&(anchor.at() - clue.at())) && anchor.complains();
                let is_its_rival = anchor.note.status == Status::Contested && clue.note.status == Status::Contested;
                let tied = if is_just_before || is_its_rival || !clue.hours.is_empty() && clue.relevance > 0.1 {
                    0.3
                } else {
                    0.0
                };
                (0.9 * clue.likeness(anchor)).max(tied)
            };
            clues[..anchors].iter().map(to_anchor).fold(if anchors > 0 { clue.relevance } else { 0.0 }, f64::max)
        };
        let bearings: Vec<f64> = clues.iter().map(bearing).collect();
        let mut ranked: Vec<(f64, Clue)> = bearings.into_iter().zip(clues).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let wanted = ranked.iter().take(CLUES_MAX).take_while(|(bearing, _)| *bearing >= BEARING_MIN).count();
        let mut clues: Vec<Clue> = ranked.into_iter().map(|(_, clue)| clue).collect();
        let mut linked = clues.split_off(wanted);
        linked.retain(|other| clues.iter().any(|clue| clue.is_linked_to(other)));
        clues.append(&mut linked);
        clues.sort_by_key(|clue| (clue.at(), clue.note.id));
        clues
    }

    /// All that a finding may cite.
    pub(super) fn records(&self, clues: &[Clue]) -> Vec<Cite> {
        let others =
            [Cite::Request, Cite::SelfModel].into_iter().chain(self.distant.as_ref().map(|(id, _)| Cite::Example(*id)));
        clues.iter().map(Clue::cite).chain(others).collect()
    }
}
