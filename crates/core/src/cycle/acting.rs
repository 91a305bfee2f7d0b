//! Takes an action through policy, approval and its one run. The driver does the deed itself.

use super::motivation::Stir;
use super::processes::{Seen, act};
use super::{ActionMove, Effect, Fault, MindMode, Step, Turn};
use habitus_cognition::records::{
    Action, ActionState, Actor, Decision, Deed, DeedKind, Line, OPEN_MAX, Occasion, Query, Reaction,
};
use habitus_method::{ActionId, TextId};

impl Turn<'_, '_> {
    fn save_action(
        &mut self,
        action: Action,
        state: ActionState,
        actor: Actor,
        what: &str,
    ) -> Result<(ActionId, Line), Fault> {
        let id = ActionId(self.file(&Action { state, at: self.now, ..action.clone() })?);
        let line = action.deed.line(&format!("Action {id}, to "), &format!(", {what}."));
        let line = action
            .result
            .filter(|_| state == ActionState::Failed)
            .into_iter()
            .fold(line, |line, why| line.and(Line::new("{}", [why])));
        self.outcome.steps.push(Step::ActionChanged { action: id, state, summary: line.clone() });
        if state != ActionState::Running {
            self.note(Some(actor), line.clone())?;
        }
        Ok((id, line))
    }

    fn save_and_notify(
        &mut self,
        action: Action,
        state: ActionState,
        actor: Actor,
        what: &str,
    ) -> Result<ActionId, Fault> {
        let is_a_notice = action.deed.kind == DeedKind::Notify;
        let (id, line) = self.save_action(action, state, actor, what)?;
        // Its words must not reach the webhook before they are approved.
        let line =
            if is_a_notice { Line::plain(format!("Action {id}, to send a notification, {what}.")) } else { line };
        self.notify(Occasion::Action(id), line).map(|()| id)
    }

    pub(super) fn request_action(&mut self, deed: &Deed, cause: Option<TextId>) -> Result<(), Fault> {
        let open: Vec<Action> = self.find(Query::Open)?;
        let twin = open.iter().find(|own| own.deed == *deed && own.state.waits_for_the_owner()).map(|twin| twin.id);
        let action = Action {
            id: ActionId(0),
            deed: deed.clone(),
            cause,
            state: ActionState::Waiting,
            at: self.now,
            is_approved: false,
            result: None,
        };
        let id = match (twin, self.rules()?.decide(deed)) {
            (Some(twin), _) => twin,
            (_, Decision::Deny) => {
                self.save_action(action, ActionState::Denied, Actor::Policy, "was denied by policy")?.0
            }
            _ if open.len() >= OPEN_MAX => {
                self.save_action(action, ActionState::Denied, Actor::Policy, "was dropped, since too many wait")?.0
            }
            (_, Decision::Allow) => {
                self.save_action(action, ActionState::Ready, Actor::Policy, "was allowed by policy")?.0
            }
            (_, Decision::Ask) => {
                self.save_and_notify(action, ActionState::Waiting, Actor::Policy, "waits for your approval")?
            }
        };
        self.outcome.effects.extend(cause.is_none().then_some(Effect::Made(id.0)));
        Ok(())
    }

    pub(super) fn react(&mut self, reaction: &Reaction, seen: &Seen) -> Result<(), Fault> {
        let content = self.inputs.keep(&act::content(reaction, seen))?;
        let (server, tool) = (reaction.server.clone().unwrap_or_default(), reaction.tool.clone().unwrap_or_default());
        self.request_action(&Deed { kind: reaction.action, server, tool, content }, Some(seen.observation.text))
    }

    pub(super) fn on_interruption(&mut self, id: ActionId) -> Result<(), Fault> {
        let what = "was cut off, and may have taken effect. It runs again only if you approve it";
        self.get::<Action>(id.0)?
            .map(|action| self.save_and_notify(action, ActionState::Interrupted, Actor::Mind, what))
            .transpose()
            .map(drop)
    }

    /// Policy is asked again, since it may have changed while the action waited.
    fn start(&mut self, action: Action) -> Result<(), Fault> {
        match self.rules()?.decide(&action.deed) {
            _ if [MindMode::Paused, MindMode::Dreaming].contains(&self.mode()) => {
                return self.refuse("the mind is paused or dreams");
            }
            Decision::Deny => self.save_action(action, ActionState::Denied, Actor::Policy, "was denied by policy")?.0,
            Decision::Ask if !action.is_approved => {
                self.save_and_notify(action, ActionState::Waiting, Actor::Policy, "waits for your approval")?
            }
            _ if action.deed.kind == DeedKind::Notify => {
                self.notify(Occasion::Action(action.id), Line::new("{}", [action.deed.content]))?;
                self.save_action(action, ActionState::Done, Actor::Mind, "is done")?.0
            }
            _ => {
                self.outcome.effects.push(Effect::Perform(action.clone()));
                self.save_action(action, ActionState::Running, Actor::Mind, "has begun")?.0
            }
        };
        Ok(())
    }

    pub(super) fn on_action_moved(&mut self, id: ActionId, step: ActionMove) -> Result<(), Fault> {
        let Some(action) = self.get::<Action>(id.0)? else {
            return self.refuse(format!("there is no action {id}\nhint: `habitus action list` shows them"));
        };
        match (step, action.state) {
            (ActionMove::Start, ActionState::Ready) => return self.start(action),
            (ActionMove::Approve, state) if state.waits_for_the_owner() || state == ActionState::Failed => {
                self.save_action(
                    Action { is_approved: true, result: None, ..action },
                    ActionState::Ready,
                    Actor::Owner,
                    "was approved",
                )?
                .0
            }
            (ActionMove::Deny, state) if state.waits_for_the_owner() || state == ActionState::Ready => {
                self.save_action(action, ActionState::Denied, Actor::Owner, "was denied")?.0
            }
            (ActionMove::Finish(result), ActionState::Running | ActionState::Interrupted) => {
                self.state.motivation.stir(Stir::Success);
                self.save_action(Action { result: Some(result), ..action }, ActionState::Done, Actor::Mind, "is done")?
                    .0
            }
            (ActionMove::Fail(why), ActionState::Running | ActionState::Interrupted) => {
                self.state.motivation.stir(Stir::Setback);
                self.save_and_notify(
                    Action { result: Some(why), ..action },
                    ActionState::Failed,
                    Actor::Mind,
                    "failed",
                )?
            }
            (ActionMove::LoseTrack, ActionState::Running) => return self.on_interruption(id),
            (_, state) => {
                return self.refuse(format!(
                    "action {id} is {}, and does not wait for that",
                    format!("{state:?}").to_lowercase()
                ));
            }
        };
        Ok(())
    }
}
