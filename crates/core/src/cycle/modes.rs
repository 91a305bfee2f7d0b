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

impl Turn<'_, '_> {
    pub(super) fn mode(&self) -> MindMode {
        self.state.wakefulness.mode
    }

    pub(super) fn set_mode(&mut self, to: MindMode, reason: &str) {
        let (from, own) = (self.mode(), &mut self.state.wakefulness);
        (own.mode, own.span, own.focus) = (to, None, None);
        if from != to {
            self.outcome.steps.push(Step::ModeChanged { from, to, reason: reason.to_owned() });
        }
    }

    pub(super) fn end_a_passed_mode(&mut self) {
        if self.state.wakefulness.mode_at(self.now) != self.mode() {
            self.set_mode(MindMode::Awake, "its time is up");
        }
    }

    pub(super) fn wake(&mut self) {
        self.state.wakefulness.active_at = self.now;
        if self.mode() == MindMode::Idle {
            self.set_mode(MindMode::Awake, "something happened");
        }
    }

    pub(super) fn doze_if_quiet(&mut self) {
        if self.mode() == MindMode::Awake && self.state.wakefulness.is_quiet(self.now) {
            self.set_mode(MindMode::Idle, "nothing has happened for ten minutes");
            self.state.motivation.stir(Stir::Monotony);
        }
    }

    /// A longer focus is not cut short by a shorter one.
    pub(super) fn focus_on(&mut self, text: TextId, millis: i64, reason: &str) {
        let is_held = self.mode() == MindMode::Focused
            && self.state.wakefulness.span.is_some_and(|(_, until)| until > self.now + millis);
        if !is_held && [MindMode::Awake, MindMode::Idle, MindMode::Focused].contains(&self.mode()) {
            self.set_mode(MindMode::Focused, reason);
            let own = &mut self.state.wakefulness;
            (own.span, own.focus) = (Some((self.now, self.now + millis)), Some(text));
        }
    }

    pub(super) fn on_job(&mut self, mode: MindMode, has_ended: bool) {
        if has_ended && self.mode() == mode {
            let is_quiet = self.state.wakefulness.is_quiet(self.now);
            self.set_mode(if is_quiet { MindMode::Idle } else { MindMode::Awake }, "its job has ended");
        } else if !has_ended && [MindMode::Awake, MindMode::Idle].contains(&self.mode()) {
            self.set_mode(mode, "its job has begun");
            self.state.wakefulness.span = Some((self.now, self.now + JOB_MILLIS));
        }
    }
}
