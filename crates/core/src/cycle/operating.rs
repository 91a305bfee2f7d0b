//! The operator's controls, and the mind's notes on what happened to it.

use super::modes::{self, OPERATOR_FOCUS_MILLIS};
use super::{Control, Fault, Forgetting, MindMode, Step, Stock, Turn, agenda, believing};
use habitus_cognition::records::{Actor, Line};
use habitus_method::Error;

pub(super) fn on_operated(turn: &mut Turn, control: Control) -> Result<(), Fault> {
    let is_paused = modes::current(turn) == MindMode::Paused;
    let line = match control {
        Control::Cycle | Control::Focus(_) if is_paused => {
            return turn.refuse(Error::refused("the mind is paused").hint("`habitus mind resume`"));
        }
        Control::Cycle => Line::plain("Triggered a cycle."),
        Control::Pause => {
            modes::set_mode(turn, MindMode::Paused, "the operator paused it");
            Line::plain("Paused the mind.")
        }
        Control::Resume => {
            modes::set_mode(turn, MindMode::Awake, "the operator resumed it");
            Line::plain("Resumed the mind.")
        }
        Control::Focus(text) => {
            modes::set_mode(turn, MindMode::Awake, "the operator changed its focus");
            modes::focus_on(turn, text, OPERATOR_FOCUS_MILLIS, "the operator focused it");
            Line::new("Focused the mind on “{}”.", [text])
        }
        Control::ResetWorkspace => {
            turn.state.attention = Default::default();
            Line::plain("Reset the workspace.")
        }
        Control::ResetMotivation => {
            turn.state.motivation = Default::default();
            Line::plain("Reset the drives and affect.")
        }
        Control::Reload => Line::plain("Reloaded the configuration."),
        Control::Dream => Line::plain("Ran a dream."),
        Control::Weight(feature, weight) => {
            turn.state.weights.insert(feature, weight);
            Line::plain(format!(
                "Set the weight of {} to {weight}.",
                serde_json::json!(feature).as_str().unwrap_or_default()
            ))
        }
    };
    operator_did(turn, line)
}

pub(super) fn operator_did(turn: &mut Turn, line: Line) -> Result<(), Fault> {
    turn.outcome.steps.push(Step::OperatorAction { summary: line.clone() });
    turn.note(Some(Actor::Owner), line)
}

/// The rows and texts are gone already. This drops what the state and the agenda still hold of them.
pub(super) fn on_forgotten(turn: &mut Turn, forgetting: &Forgetting) -> Result<(), Fault> {
    turn.state.attention = Default::default();
    if modes::current(turn) == MindMode::Focused {
        modes::set_mode(turn, MindMode::Awake, "something was forgotten");
    }
    for topic in &forgetting.contested {
        believing::end_a_contest(turn, *topic)?;
    }
    agenda::close_lapsed_questions(turn)?;
    let ids: Vec<String> = forgetting.beliefs.iter().take(10).map(ToString::to_string).collect();
    let more = if forgetting.beliefs.len() > ids.len() { " and others" } else { "" };
    let line = match ids.is_empty() {
        true => format!("Erased {}.", habitus_text::display::counted(forgetting.erased, "request")),
        false => format!("Forgot fact {}{more}.", ids.join(", ")),
    };
    operator_did(turn, Line::plain(line))
}

/// The narrative gets a line only when the mind has changed.
pub(super) fn on_reflected(turn: &mut Turn, stock: Stock) -> Result<(), Fault> {
    turn.noticed.wants_thought = true;
    let before = turn.state.self_model.stock.replace(stock).unwrap_or_default();
    let (requests, alone) = (
        stock.requests.saturating_sub(before.requests),
        stock.without_the_model.saturating_sub(before.without_the_model),
    );
    if (before.methods, before.facts) == (stock.methods, stock.facts) {
        return Ok(());
    }
    turn.note(None, Line::plain(format!(
        "Took stock: methods that answer went from {} to {}, and facts from {} to {}. Meanwhile {alone} of {requests} requests needed no model.",
        before.methods, stock.methods, before.facts, stock.facts
    )))
}
