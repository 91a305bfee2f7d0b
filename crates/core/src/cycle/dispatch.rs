//! Hands each event to its handler.

use super::motivation::Stir;
use super::{
    Control, Effect, Event, Fault, MindMode, ModelReply, Step, Turn, acting, agenda, expanding, feedback, modes,
    observing, operating, planning, remembering, respond,
};
use habitus_cognition::records::{Actor, Line, Occasion};
use habitus_method::{EventId, RequestId};

/// Why a reply failed, where that is no fault of the model's.
pub const HUNG_UP: &str = "the client hung up";

fn note_call(turn: &mut Turn, reply: &ModelReply) -> Result<(), Fault> {
    let has_failed = match reply {
        ModelReply::Failed(why) if turn.inputs.text(*why)? == HUNG_UP => return Ok(()),
        reply => matches!(reply, ModelReply::Failed(_) | ModelReply::Unavailable(_)),
    };
    turn.state.self_model.note_call(has_failed);
    if has_failed {
        turn.state.motivation.stir(Stir::Setback);
        (turn.noticed.failed_calls, turn.noticed.wants_thought) = (Some(turn.state.self_model.failed_calls()), true);
    }
    Ok(())
}

/// `uncounted` is how many of its errors this cycle has yet to store.
pub(super) fn note_error(turn: &mut Turn, request: RequestId, uncounted: usize) -> Result<(), Fault> {
    if let Some((method, wrong, of)) = turn.inputs.look(|tables| tables.record_of_method(request))? {
        turn.noticed.erring.push((method, (wrong + uncounted).min(of), of));
        turn.noticed.wants_thought = true;
    }
    Ok(())
}

pub(super) fn handle(turn: &mut Turn, id: EventId, event: &Event) -> Result<(), Fault> {
    if event.is_the_owners() {
        turn.state.motivation.stir(Stir::OwnerActed);
    }
    if event.is_the_owners() || matches!(event, Event::Asked(_) | Event::Passed { .. }) {
        modes::wake(turn);
    }
    match event {
        Event::Asked(request) => respond::on_asked(turn, RequestId(id.0), request)?,
        Event::Passed { reason } => turn.outcome.steps.push(Step::PassedThrough { reason: reason.clone() }),
        Event::Embedded { request, has_vector } => match turn.pending.get(request) {
            Some(pending) if pending.awaits_head => respond::on_embedded_for_a_method(turn, *request, *has_vector)?,
            _ => respond::on_embedded(turn, *request)?,
        },
        Event::Replied { request, purpose, reply } => {
            note_call(turn, reply)?;
            respond::on_replied(turn, *request, *purpose, reply)?;
        }
        Event::Judged { request, verdict } => feedback::on_judged(turn, id, *request, *verdict)?,
        Event::Taught { contexts, examples } => {
            turn.outcome.effects.extend(contexts.iter().copied().map(Effect::Learn));
            turn.note(
                Some(Actor::Owner),
                Line::plain(format!("Taught {examples} new example{}.", if *examples == 1 { "" } else { "s" })),
            )?;
        }
        // The results of these five are in the tables, committed with this cycle.
        Event::Placed { .. } | Event::SpotChecked { agreed: true, .. } => {}
        Event::SpotChecked { request, .. } => note_error(turn, *request, 0)?,
        Event::Withdrawn { .. } => turn.outcome.steps.push(Step::Withdrawn),
        Event::Learned { changed, .. } => {
            let ids: Vec<String> = changed.iter().take(20).map(ToString::to_string).collect();
            turn.note(None, Line::plain(format!("Learned or revised method {}.", ids.join(", "))))?;
        }
        Event::Steered { method, action } if action == "suspend" => {
            let line = Line::plain(format!("Suspended method {method}, which was wrong too often."));
            turn.note(None, line.clone())?;
            turn.notify(Occasion::Warning, line)?;
        }
        Event::Steered { method, action } if action == "demote" || action == "retire" => {
            let why = if action == "demote" { "is mostly wrong" } else { "fails on its own examples" };
            let line = Line::plain(format!("Disabled method {method}, which {why}."));
            turn.note(None, line.clone())?;
            turn.notify(Occasion::Warning, line)?;
        }
        Event::SpaceSteered { space, action } => {
            operating::operator_did(turn, Line::plain(format!("Ran “{action}” on space {space}.")))?
        }
        Event::Steered { method, action } => {
            operating::operator_did(turn, Line::plain(format!("Ran “{action}” on method {method}.")))?
        }
        Event::ModeSet { context, mode } => {
            operating::operator_did(
                turn,
                Line::plain(format!(
                    "Set context {context} to {}.",
                    mode.map_or("the configured mode", |mode| mode.name())
                )),
            )?;
        }
        Event::CeilingSet { context, max_error } => {
            let ceiling = max_error.map_or("the configured one".to_owned(), |ceiling| ceiling.to_string());
            operating::operator_did(turn, Line::plain(format!("Set max_error of context {context} to {ceiling}.")))?;
        }
        Event::ContextNamed { context } => {
            operating::operator_did(turn, Line::plain(format!("Renamed context {context}.")))?
        }
        Event::Announced { method, line } => {
            turn.note(None, line.clone())?;
            turn.notify(Occasion::Method(*method), line.clone())?;
        }
        Event::Told { statements } => remembering::on_told(turn, statements)?,
        Event::Forgotten(forgetting) => operating::on_forgotten(turn, forgetting)?,
        Event::BeliefJudged { belief, is_true } => agenda::judge_belief(turn, *belief, *is_true)?,
        Event::GoalSet { text, priority, deadline } => drop(planning::add_goal(turn, *text, *priority, *deadline)?),
        Event::GoalChanged { goal, change } => planning::on_goal_changed(turn, *goal, *change)?,
        Event::Responded { question, response } => agenda::on_responded(turn, *question, *response)?,
        Event::ActionRequested(deed) => acting::request_action(turn, deed, None)?,
        Event::ActionMoved { action, step } => acting::on_action_moved(turn, *action, *step)?,
        Event::Operated(control) => operating::on_operated(turn, *control)?,
        Event::Tick { .. } if modes::current(turn) == MindMode::Paused => {}
        Event::Tick { through, backlog } => observing::read_observations(turn, *through, *backlog)?,
        Event::Job { mode, has_ended } => modes::on_job(turn, *mode, *has_ended),
        Event::Reflected(stock) => operating::on_reflected(turn, *stock)?,
        Event::Wondered(probe) => turn.noticed.probes.push(*probe),
        Event::Mused { pick, has_model } => expanding::on_mused(turn, *pick, *has_model)?,
        Event::Expanded { matter, topic, decision, report } => {
            expanding::on_expanded(turn, *matter, *topic, decision, *report)?
        }
        Event::RanLow(budget) => turn.noticed.budgets.push(*budget),
        Event::Warned { line } => {
            turn.note(None, line.clone())?;
            turn.notify(Occasion::Warning, line.clone())?;
        }
    }
    turn.noticed.wants_thought |=
        matches!(event, Event::Tick { .. } | Event::Wondered(_) | Event::RanLow(_) | Event::Operated(Control::Cycle));
    Ok(())
}
