//! The processes. Each is a pure function from a view of the mind to the thoughts that it offers.
//!
//! Retrieve needs the tables, and is in `retrieve.rs` and `recalling.rs`. Perceive is in `habitus_cognition::memory`.

pub mod act;
pub mod associate;
pub mod attend;
pub mod curiosity;
pub mod goal_monitor;
pub mod metacognition;

use super::{Budget, Lapse, Process};
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::percept::Percept;
use habitus_cognition::records::{Action, Expectation, Goal, Observation, Probe, Question, Rules};
use habitus_method::{BeliefId, GoalId, MethodId, TextId};
use std::collections::BTreeSet;

pub const HOUR: i64 = 3_600_000;

/// An observation that this cycle has read.
#[derive(Clone)]
pub struct Seen {
    pub observation: Observation,
    pub text: String,
    pub source: String,
    pub percept: Percept,
    /// What kind of happening it is. `None` if it is routine.
    pub sign: Option<TextId>,
    pub is_contested: bool,
    /// It repeats, word for word, what its source has just said.
    pub is_an_echo: bool,
    /// It is a state that people or automations set.
    pub is_worked: bool,
}

/// What the handlers of this cycle came across, for the processes to think about.
#[derive(Clone, Default)]
pub struct Noticed {
    pub wants_thought: bool,
    pub seen: Vec<Seen>,
    /// More observations wait.
    pub has_backlog: bool,
    pub probes: Vec<Probe>,
    /// With its text, and its confidence before and after.
    pub jumps: Vec<(BeliefId, TextId, f64, f64)>,
    /// With how many of how many of its latest answers were wrong.
    pub erring: Vec<(MethodId, usize, usize)>,
    /// How many of the latest ten calls failed, if one has just now.
    pub failed_calls: Option<u32>,
    pub budgets: Vec<Budget>,
    pub lapses: Vec<(Process, Lapse)>,
}

pub struct View {
    pub now: i64,
    pub noticed: Noticed,
    pub rules: Rules,
    /// The notable observations from shortly before those that were seen, and those too.
    pub happenings: Vec<Observation>,
    /// Those that lead to or from what was seen.
    pub hypotheses: Vec<Belief>,
    pub predictions: Vec<Expectation>,
    /// Each with its terms.
    pub goals: Vec<(Goal, BTreeSet<String>)>,
    /// The goals that a sensor is held to. They are kept, and make no progress.
    pub measured_goals: Vec<GoalId>,
    pub doubted: Vec<Belief>,
    pub questions: Vec<Question>,
    pub actions: Vec<Action>,
    /// The signs that keep coming back.
    pub loops: Vec<TextId>,
}

impl View {
    pub fn notable(&self) -> impl Iterator<Item = &Seen> {
        self.noticed.seen.iter().filter(|seen| seen.sign.is_some())
    }
}
