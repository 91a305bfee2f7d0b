//! The operator's controls, and the mind's notes on what happened to it.

use super::modes::OPERATOR_FOCUS_MILLIS;
use super::{Control, Fault, Forgetting, MindMode, Recalled, Step, Stock, Turn};
use habitus_cognition::records::{Actor, Line};

impl Turn<'_, '_> {
    pub(super) fn on_operated(&mut self, control: Control) -> Result<(), Fault> {
        let is_paused = self.mode() == MindMode::Paused;
        let line = match control {
            Control::Cycle | Control::Focus(_) if is_paused => {
                return self.refuse("the mind is paused\nhint: `habitus mind resume`");
            }
            Control::Cycle => Line::plain("Triggered a cycle."),
            Control::Pause => {
                self.set_mode(MindMode::Paused, "the operator paused it");
                Line::plain("Paused the mind.")
            }
            Control::Resume => {
                self.set_mode(MindMode::Awake, "the operator resumed it");
                Line::plain("Resumed the mind.")
            }
            Control::Focus(text) => {
                self.set_mode(MindMode::Awake, "the operator changed its focus");
                self.focus_on(text, OPERATOR_FOCUS_MILLIS, "the operator focused it");
                Line::new("Focused the mind on “{}”.", [text])
            }
            Control::ResetWorkspace => {
                self.state.attention = Default::default();
                Line::plain("Reset the workspace.")
            }
            Control::ResetMotivation => {
                self.state.motivation = Default::default();
                Line::plain("Reset the drives and affect.")
            }
            Control::Reload => Line::plain("Reloaded the configuration."),
            Control::Weight(feature, weight) => {
                self.state.weights.insert(feature, weight);
                Line::plain(format!(
                    "Set the weight of {} to {weight}.",
                    serde_json::json!(feature).as_str().unwrap_or_default()
                ))
            }
        };
        self.operator_did(line)
    }

    pub(super) fn operator_did(&mut self, line: Line) -> Result<(), Fault> {
        self.outcome.steps.push(Step::OperatorAction { summary: line.clone() });
        self.note(Some(Actor::Owner), line)
    }

    /// The rows and texts are gone already. This drops what the state and the agenda still hold of them.
    pub(super) fn on_forgotten(&mut self, forgetting: &Forgetting) -> Result<(), Fault> {
        let is_forgotten =
            |recalled: &Recalled| matches!(recalled, Recalled::Belief(id) if forgetting.beliefs.contains(id));
        self.state
            .pending
            .retain(|id, pending| !forgetting.requests.contains(id) && !pending.recalled.iter().any(is_forgotten));
        self.state.attention = Default::default();
        if self.mode() == MindMode::Focused {
            self.set_mode(MindMode::Awake, "something was forgotten");
        }
        for topic in &forgetting.contested {
            self.end_a_contest(*topic)?;
        }
        self.close_lapsed_questions()?;
        let ids: Vec<String> = forgetting.beliefs.iter().take(10).map(ToString::to_string).collect();
        let more = if forgetting.beliefs.len() > ids.len() { " and others" } else { "" };
        self.operator_did(Line::plain(format!("Forgot fact {}{more}.", ids.join(", "))))
    }

    /// The narrative gets a line only when the mind has changed.
    pub(super) fn on_reflected(&mut self, stock: Stock) -> Result<(), Fault> {
        self.noticed.wants_thought = true;
        let before = self.state.self_model.stock.replace(stock).unwrap_or_default();
        let (requests, alone) = (
            stock.requests.saturating_sub(before.requests),
            stock.without_the_model.saturating_sub(before.without_the_model),
        );
        if (before.methods, before.facts) == (stock.methods, stock.facts) {
            return Ok(());
        }
        self.note(None, Line::plain(format!(
            "Took stock: methods that answer went from {} to {}, and facts from {} to {}. Meanwhile {alone} of {requests} requests needed no model.",
            before.methods, stock.methods, before.facts, stock.facts
        )))
    }
}
