//! The seven modes of a mind, and when it leaves each.

use super::motivation::Stir;
use super::{Step, Turn};
use habitus_method::TextId;
use serde::{Deserialize, Serialize};

pub const IDLE_AFTER_MILLIS: i64 = 600_000;
/// A job's mode ends by itself after this, in case its process has died.
const JOB_MILLIS: i64 = 600_000;
pub(super) const CONVERSATION_MILLIS: i64 = 120_000;
pub(super) const OPERATOR_FOCUS_MILLIS: i64 = 3_600_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MindMode {
    #[default]
    Awake,
    Focused,
    Idle,
    Reflecting,
    Consolidating,
    Dreaming,
    Paused,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wakefulness {
    pub mode: MindMode,
    /// From when and until when a passing mode holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    span: Option<(i64, i64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub focus: Option<TextId>,
    /// When someone last asked or told it something, or it last admitted a thought.
    pub active_at: i64,
}

impl Wakefulness {
    pub fn mode_at(&self, now: i64) -> MindMode {
        if self.span.is_some_and(|(from, until)| !(from - JOB_MILLIS..until).contains(&now)) {
            MindMode::Awake
        } else {
            self.mode
        }
    }

    pub fn is_quiet(&self, now: i64) -> bool {
        now.saturating_sub(self.active_at).abs() >= IDLE_AFTER_MILLIS
    }
}

pub(super) fn current(turn: &Turn) -> MindMode {
    turn.state.wakefulness.mode
}

pub(super) fn set_mode(turn: &mut Turn, to: MindMode, reason: &str) {
    let (from, own) = (current(turn), &mut turn.state.wakefulness);
    (own.mode, own.span, own.focus) = (to, None, None);
    if from != to {
        turn.outcome.steps.push(Step::ModeChanged { from, to, reason: reason.to_owned() });
    }
}

pub(super) fn end_a_passed_mode(turn: &mut Turn) {
    if turn.state.wakefulness.mode_at(turn.now) != current(turn) {
        set_mode(turn, MindMode::Awake, "its time is up");
    }
}

pub(super) fn wake(turn: &mut Turn) {
    turn.state.wakefulness.active_at = turn.now;
    if current(turn) == MindMode::Idle {
        set_mode(turn, MindMode::Awake, "something happened");
    }
}

pub(super) fn doze_if_quiet(turn: &mut Turn) {
    if current(turn) == MindMode::Awake && turn.state.wakefulness.is_quiet(turn.now) {
        set_mode(turn, MindMode::Idle, "nothing has happened for ten minutes");
        turn.state.motivation.stir(Stir::Monotony);
    }
}

/// A longer focus is not cut short by a shorter one.
pub(super) fn focus_on(turn: &mut Turn, text: TextId, millis: i64, reason: &str) {
    let is_held = current(turn) == MindMode::Focused
        && turn.state.wakefulness.span.is_some_and(|(_, until)| until > turn.now + millis);
    if !is_held && [MindMode::Awake, MindMode::Idle, MindMode::Focused].contains(&current(turn)) {
        set_mode(turn, MindMode::Focused, reason);
        let own = &mut turn.state.wakefulness;
        (own.span, own.focus) = (Some((turn.now, turn.now + millis)), Some(text));
    }
}

pub(super) fn on_job(turn: &mut Turn, mode: MindMode, has_ended: bool) {
    if has_ended && current(turn) == mode {
        let is_quiet = turn.state.wakefulness.is_quiet(turn.now);
        set_mode(turn, if is_quiet { MindMode::Idle } else { MindMode::Awake }, "its job has ended");
    } else if !has_ended && [MindMode::Awake, MindMode::Idle].contains(&current(turn)) {
        set_mode(turn, mode, "its job has begun");
        turn.state.wakefulness.span = Some((turn.now, turn.now + JOB_MILLIS));
    }
}
