//! Hands each event to its handler.

use super::motivation::Stir;
use super::{Control, Effect, Event, Fault, MindMode, Reply, Step, Turn};
use habitus_cognition::records::{Actor, Line, Occasion};
use habitus_method::{EventId, RequestId};

/// Why a reply failed, where that is no fault of the model's.
pub const HUNG_UP: &str = "the client hung up";

impl Turn<'_, '_> {
    fn note_call(&mut self, reply: &Reply) -> Result<(), Fault> {
        let has_failed = match reply {
            Reply::Failed(why) if self.inputs.text(*why)? == HUNG_UP => return Ok(()),
            reply => matches!(reply, Reply::Failed(_)),
        };
        self.state.self_model.note_call(has_failed);
        if has_failed {
            self.state.motivation.stir(Stir::Setback);
            (self.noticed.failed_calls, self.noticed.wants_thought) =
                (Some(self.state.self_model.failed_calls()), true);
        }
        Ok(())
    }

    /// `uncounted` is how many of its errors this cycle has yet to store.
    pub(super) fn note_error(&mut self, request: RequestId, uncounted: usize) -> Result<(), Fault> {
        if let Some((method, wrong, of)) = self.inputs.look(|tables| tables.record_of_method(request))? {
            self.noticed.erring.push((method, (wrong + uncounted).min(of), of));
            self.noticed.wants_thought = true;
        }
        Ok(())
    }

    pub(super) fn handle(&mut self, id: EventId, event: &Event) -> Result<(), Fault> {
        if event.is_the_owners() {
            self.state.motivation.stir(Stir::OwnerActed);
        }
        if event.is_the_owners() || matches!(event, Event::Asked(_) | Event::Passed { .. }) {
            self.wake();
        }
        match event {
            Event::Asked(request) => self.on_asked(RequestId(id.0), request)?,
            Event::Passed { reason } => self.outcome.steps.push(Step::PassedThrough { reason: reason.clone() }),
            Event::Embedded { request, has_vector } => match self.state.pending.get(request) {
                Some(pending) if pending.awaits_head => self.on_embedded_for_head(*request, *has_vector)?,
                _ => self.on_embedded(*request)?,
            },
            Event::Replied { request, purpose, reply } => {
                self.note_call(reply)?;
                self.on_replied(*request, *purpose, reply)?;
            }
            Event::Judged { request, verdict } => self.on_judged(id, *request, *verdict)?,
            Event::Taught { contexts, examples } => {
                self.outcome.effects.extend(contexts.iter().copied().map(Effect::Learn));
                self.note(
                    Some(Actor::Owner),
                    Line::plain(format!("Taught {examples} new example{}.", if *examples == 1 { "" } else { "s" })),
                )?;
            }
            // The results of these five are in the tables, committed with this cycle.
            Event::Placed { .. } | Event::SpotChecked { agreed: true, .. } => {}
            Event::SpotChecked { request, .. } => self.note_error(*request, 0)?,
            Event::Learned { changed, .. } => {
                let ids: Vec<String> = changed.iter().take(20).map(ToString::to_string).collect();
                self.note(None, Line::plain(format!("Learned or revised method {}.", ids.join(", "))))?;
            }
            Event::Steered { method, action } if action == "suspend" => {
                self.note(None, Line::plain(format!("Suspended method {method}, which was wrong too often.")))?;
            }
            Event::Steered { method, action } if action == "demote" || action == "retire" => {
                let why = if action == "demote" { "is mostly wrong" } else { "fails on its own examples" };
                let line = Line::plain(format!("Disabled method {method}, which {why}."));
                self.note(None, line.clone())?;
                self.notify(Occasion::Warning, line)?;
            }
            Event::SpaceSteered { space, action } => {
                self.operator_did(Line::plain(format!("Ran “{action}” on space {space}.")))?
            }
            Event::Steered { method, action } => {
                self.operator_did(Line::plain(format!("Ran “{action}” on method {method}.")))?
            }
            Event::ModeSet { context, mode } => {
                self.operator_did(Line::plain(format!(
                    "Set context {context} to {}.",
                    mode.map_or("the configured mode", |mode| mode.name())
                )))?;
            }
            Event::Told { statements } => self.on_told(statements)?,
            Event::Forgotten(forgetting) => self.on_forgotten(forgetting)?,
            Event::BeliefJudged { belief, is_true } => self.judge_belief(*belief, *is_true)?,
            Event::GoalSet { text, priority, deadline } => drop(self.add_goal(*text, *priority, *deadline)?),
            Event::GoalChanged { goal, change } => self.on_goal_changed(*goal, *change)?,
            Event::Responded { question, response } => self.on_responded(*question, *response)?,
            Event::ActionRequested(deed) => self.request_action(deed, None)?,
            Event::ActionMoved { action, step } => self.on_action_moved(*action, *step)?,
            Event::Operated(control) => self.on_operated(*control)?,
            Event::Tick { .. } if self.mode() == MindMode::Paused => {}
            Event::Tick { through, backlog } => self.read_observations(*through, *backlog)?,
            Event::Job { mode, has_ended } => self.on_job(*mode, *has_ended),
            Event::Reflected(stock) => self.on_reflected(*stock)?,
            Event::Wondered(probe) => self.noticed.probes.push(*probe),
            Event::Mused { pick, has_model } => self.on_mused(*pick, *has_model)?,
            Event::Expanded { matter, topic, decision, report } => {
                self.on_expanded(*matter, *topic, decision, *report)?
            }
            Event::RanLow(budget) => self.noticed.budgets.push(*budget),
        }
        self.noticed.wants_thought |= matches!(
            event,
            Event::Tick { .. } | Event::Wondered(_) | Event::RanLow(_) | Event::Operated(Control::Cycle)
        );
        Ok(())
    }
}
