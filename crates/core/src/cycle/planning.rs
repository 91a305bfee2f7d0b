//! Keeps the goals.

use super::motivation::Stir;
use super::{Effect, Fault, GoalChange, Step, Turn, agenda};
use habitus_cognition::memory::belief::Moment;
use habitus_cognition::records::{Actor, Concern, Goal, GoalStatus, Line, OPEN_MAX, Occasion, RecordQuery};
use habitus_method::{Error, GoalId, TextId};

fn save_goal(turn: &mut Turn, goal: &Goal, actor: Option<Actor>, line: Line) -> Result<GoalId, Fault> {
    let id = GoalId(turn.file(goal)?);
    turn.outcome.steps.push(Step::GoalChanged { goal: id, summary: line.clone() });
    turn.note(actor, line).map(|()| id)
}

fn too_many() -> Error {
    Error::refused(format!("{OPEN_MAX} goals are open, which is the limit")).hint("finish or drop one")
}

/// The same goal twice is one goal. `None` if it is refused.
pub(super) fn add_goal(
    turn: &mut Turn,
    text: TextId,
    priority: f64,
    deadline: Option<Moment>,
) -> Result<Option<GoalId>, Fault> {
    let open: Vec<Goal> = turn.find(RecordQuery::Open)?;
    let id = match open.iter().find(|goal| goal.text == text) {
        Some(known) if deadline.is_none_or(|_| known.deadline == deadline) => known.id,
        Some(known) => {
            change_goal(turn, known.clone(), GoalChange::Deadline(deadline), Some(Actor::Owner)).map(|()| known.id)?
        }
        None if open.len() >= OPEN_MAX => return turn.refuse(too_many()).map(|()| None),
        None => {
            let goal = Goal {
                id: GoalId(0),
                text,
                priority,
                deadline,
                percent: 0,
                blocker: None,
                status: GoalStatus::Open,
                progressed_at: turn.now,
                told: Vec::new(),
            };
            save_goal(turn, &goal, Some(Actor::Owner), Line::new("Set the goal “{}”.", [text]))?
        }
    };
    turn.outcome.effects.push(Effect::Made(id.0));
    Ok(Some(id))
}

pub(super) fn change_goal(
    turn: &mut Turn,
    mut goal: Goal,
    change: GoalChange,
    actor: Option<Actor>,
) -> Result<(), Fault> {
    let state =
        match change {
            GoalChange::Progress(percent) => {
                (goal.percent, goal.blocker, goal.progressed_at) = (percent.min(100), None, turn.now);
                goal.status = if percent >= 100 { GoalStatus::Done } else { GoalStatus::Open };
                goal.told.retain(|concern| *concern != Concern::Stalled);
                turn.state.motivation.stir(Stir::GoalAdvanced);
                Line::plain(if percent >= 100 { "is done.".to_owned() } else { format!("is at {percent}%.") })
            }
            GoalChange::Blocker(blocker) => {
                goal.blocker = blocker;
                blocker.map_or(Line::plain("is no longer blocked."), |why| Line::new("is blocked by “{}”.", [why]))
            }
            GoalChange::Deadline(deadline) => {
                goal.deadline = deadline;
                goal.told.retain(|concern| *concern == Concern::Stalled);
                Line::plain(deadline.map_or("has no deadline.".to_owned(), |deadline| {
                    format!("is due by {}.", deadline.to_the_minute())
                }))
            }
            GoalChange::Drop => {
                goal.status = GoalStatus::Dropped;
                Line::plain("was dropped.")
            }
            GoalChange::Reopen(percent) => {
                (goal.status, goal.percent, goal.progressed_at) = (GoalStatus::Open, percent.min(99), turn.now);
                goal.told.retain(|concern| *concern != Concern::Stalled);
                Line::plain("is open again.")
            }
        };
    save_goal(turn, &goal, actor, Line::new("The goal “{}”", [goal.text]).and(state)).map(drop)
}

pub(super) fn on_goal_changed(turn: &mut Turn, id: GoalId, change: GoalChange) -> Result<(), Fault> {
    match turn.get::<Goal>(id.0)? {
        Some(goal) if matches!(change, GoalChange::Reopen(_)) => {
            let open: Vec<Goal> = turn.find(RecordQuery::Open)?;
            if let Some(twin) = open.iter().find(|own| own.text == goal.text) {
                return turn.refuse(Error::refused(format!("it is open already, as goal {}", twin.id)));
            }
            if open.len() >= OPEN_MAX {
                return turn.refuse(too_many());
            }
            change_goal(turn, goal, change, Some(Actor::Owner))?
        }
        Some(goal) if goal.status == GoalStatus::Open => change_goal(turn, goal, change, Some(Actor::Owner))?,
        Some(_) => {
            return turn.refuse(
                Error::refused(format!("goal {id} is done or dropped"))
                    .hint(format!("`habitus goal reopen {id}` takes it up again")),
            );
        }
        None => return turn.refuse(Error::not_found(format!("goal {id}")).hint("`habitus goal list` shows them")),
    }
    agenda::close_lapsed_questions(turn)
}

pub(super) fn on_goal_news(turn: &mut Turn, id: GoalId, change: GoalChange) -> Result<(), Fault> {
    let is_news = |goal: &Goal| change != GoalChange::Progress(goal.percent);
    turn.get::<Goal>(id.0)?.filter(is_news).map_or(Ok(()), |goal| change_goal(turn, goal, change, None))
}

pub(super) fn on_concern(turn: &mut Turn, id: GoalId, concern: Concern, line: Line) -> Result<(), Fault> {
    let Some(mut goal) = turn.get::<Goal>(id.0)? else { return Ok(()) };
    goal.told.push(concern);
    // One notice about a goal at a time is enough.
    if turn.now - goal.progressed_at >= i64::from(turn.rules()?.stall_hours) * super::processes::HOUR
        && concern != Concern::Stalled
    {
        goal.told.push(Concern::Stalled);
    }
    turn.state.motivation.stir(Stir::GoalAtRisk);
    save_goal(turn, &goal, None, line.clone())?;
    turn.notify(Occasion::Goal(id), line)
}
