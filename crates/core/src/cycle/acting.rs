//! Takes an action through policy, approval and its one run. The driver does the deed itself.

use super::motivation::Stir;
use super::processes::{Seen, act};
use super::{ActionMove, Effect, Fault, MindMode, Step, Turn, modes};
use habitus_cognition::records::{
    Action, ActionState, Actor, Deed, DeedKind, Line, OPEN_MAX, Occasion, Permission, Reaction, RecordQuery,
};
use habitus_method::{ActionId, Error, TextId};

fn save_action(
    turn: &mut Turn,
    action: Action,
    state: ActionState,
    actor: Actor,
    what: &str,
) -> Result<(ActionId, Line), Fault> {
    let id = ActionId(turn.file(&Action { state, at: turn.now, ..action.clone() })?);
    let line = action.deed.line(&format!("Action {id}, to "), &format!(", {what}."));
    let line = action
        .result
        .filter(|_| state == ActionState::Failed)
        .into_iter()
        .fold(line, |line, why| line.and(Line::new("{}", [why])));
    turn.outcome.steps.push(Step::ActionChanged { action: id, state, summary: line.clone() });
    if state != ActionState::Running {
        turn.note(Some(actor), line.clone())?;
    }
    Ok((id, line))
}

fn save_and_notify(
    turn: &mut Turn,
    action: Action,
    state: ActionState,
    actor: Actor,
    what: &str,
) -> Result<ActionId, Fault> {
    let is_a_notice = action.deed.kind == DeedKind::Notify;
    let (id, line) = save_action(turn, action, state, actor, what)?;
    // Its words must not reach the webhook before they are approved.
    let line = if is_a_notice { Line::plain(format!("Action {id}, to send a notification, {what}.")) } else { line };
    turn.notify(Occasion::Action(id), line).map(|()| id)
}

pub(super) fn request_action(turn: &mut Turn, deed: &Deed, cause: Option<TextId>) -> Result<(), Fault> {
    let open: Vec<Action> = turn.find(RecordQuery::Open)?;
    let twin = open.iter().find(|own| own.deed == *deed && own.state.waits_for_the_owner()).map(|twin| twin.id);
    let action = Action {
        id: ActionId(0),
        deed: deed.clone(),
        cause,
        state: ActionState::Waiting,
        at: turn.now,
        is_approved: false,
        result: None,
    };
    let id = match (twin, turn.rules()?.decide(deed)) {
        (Some(twin), _) => twin,
        (_, Permission::Deny) => {
            save_action(turn, action, ActionState::Denied, Actor::Policy, "was denied by policy")?.0
        }
        _ if open.len() >= OPEN_MAX => {
            save_action(turn, action, ActionState::Denied, Actor::Policy, "was dropped, since too many wait")?.0
        }
        (_, Permission::Allow) => {
            save_action(turn, action, ActionState::Ready, Actor::Policy, "was allowed by policy")?.0
        }
        (_, Permission::Ask) => {
            save_and_notify(turn, action, ActionState::Waiting, Actor::Policy, "waits for your approval")?
        }
    };
    if cause.is_none() {
        turn.outcome.effects.push(Effect::Made(id.0));
    }
    Ok(())
}

pub(super) fn react(turn: &mut Turn, reaction: &Reaction, seen: &Seen) -> Result<(), Fault> {
    let content = turn.inputs.keep(&act::content(reaction, seen))?;
    let (server, tool) = (reaction.server.clone().unwrap_or_default(), reaction.tool.clone().unwrap_or_default());
    request_action(turn, &Deed { kind: reaction.action, server, tool, content }, Some(seen.observation.text))
}

pub(super) fn on_interruption(turn: &mut Turn, id: ActionId) -> Result<(), Fault> {
    let what = "was cut off, and may have taken effect. It runs again only if you approve it";
    turn.get::<Action>(id.0)?
        .map(|action| save_and_notify(turn, action, ActionState::Interrupted, Actor::Mind, what))
        .transpose()
        .map(drop)
}

/// Policy is asked again, since it may have changed while the action waited.
fn start(turn: &mut Turn, action: Action) -> Result<(), Fault> {
    match turn.rules()?.decide(&action.deed) {
        _ if [MindMode::Paused, MindMode::Dreaming].contains(&modes::current(turn)) => {
            return turn.refuse(Error::refused("the mind is paused or dreams"));
        }
        // The owner would go on believing that it has run.
        Permission::Deny if action.is_approved => {
            save_and_notify(turn, action, ActionState::Denied, Actor::Policy, "was denied by policy")?
        }
        Permission::Deny => save_action(turn, action, ActionState::Denied, Actor::Policy, "was denied by policy")?.0,
        Permission::Ask if !action.is_approved => {
            save_and_notify(turn, action, ActionState::Waiting, Actor::Policy, "waits for your approval")?
        }
        _ if action.deed.kind == DeedKind::Notify => {
            turn.notify(Occasion::Action(action.id), Line::new("{}", [action.deed.content]))?;
            save_action(turn, action, ActionState::Done, Actor::Mind, "is done")?.0
        }
        _ => {
            turn.outcome.effects.push(Effect::Perform(action.clone()));
            save_action(turn, action, ActionState::Running, Actor::Mind, "has begun")?.0
        }
    };
    Ok(())
}

pub(super) fn on_action_moved(turn: &mut Turn, id: ActionId, step: ActionMove) -> Result<(), Fault> {
    let Some(action) = turn.get::<Action>(id.0)? else {
        return turn.refuse(Error::not_found(format!("action {id}")).hint("`habitus action list` shows them"));
    };
    match (step, action.state) {
        (ActionMove::Start, ActionState::Ready) => return start(turn, action),
        (ActionMove::Approve, state) if state.waits_for_the_owner() || state == ActionState::Failed => {
            save_action(
                turn,
                Action { is_approved: true, result: None, ..action },
                ActionState::Ready,
                Actor::Owner,
                "was approved",
            )?
            .0
        }
        (ActionMove::Deny, state)
            if state.waits_for_the_owner() || [ActionState::Ready, ActionState::Failed].contains(&state) =>
        {
            save_action(turn, action, ActionState::Denied, Actor::Owner, "was denied")?.0
        }
        (ActionMove::Finish(result), ActionState::Running | ActionState::Interrupted) => {
            turn.state.motivation.stir(Stir::Success);
            save_action(turn, Action { result: Some(result), ..action }, ActionState::Done, Actor::Mind, "is done")?.0
        }
        (ActionMove::Fail(why), ActionState::Running | ActionState::Interrupted) => {
            turn.state.motivation.stir(Stir::Setback);
            save_and_notify(turn, Action { result: Some(why), ..action }, ActionState::Failed, Actor::Mind, "failed")?
        }
        (ActionMove::LoseTrack, ActionState::Running) => return on_interruption(turn, id),
        (_, state) => {
            return turn.refuse(Error::refused(format!(
                "action {id} is {}, and does not wait for that",
                format!("{state:?}").to_lowercase()
            )));
        }
    };
    Ok(())
}
