//! Keeps the goals.

use super::motivation::Stir;
use super::{Effect, Fault, GoalChange, Step, Turn};
use habitus_cognition::memory::belief::Moment;
use habitus_cognition::records::{Actor, Concern, Goal, GoalStatus, Line, OPEN_MAX, Occasion, Query};
use habitus_method::{GoalId, TextId};

impl Turn<'_, '_> {
    fn save_goal(&mut self, goal: &Goal, actor: Option<Actor>, line: Line) -> Result<GoalId, Fault> {
        let id = GoalId(self.file(goal)?);
        self.outcome.steps.push(Step::GoalChanged { goal: id, summary: line.clone() });
        self.note(actor, line).map(|()| id)
    }

    /// The same goal twice is one goal. `None` if it is refused.
    pub(super) fn add_goal(
        &mut self,
        text: TextId,
        priority: f64,
        deadline: Option<Moment>,
    ) -> Result<Option<GoalId>, Fault> {
        let open: Vec<Goal> = self.find(Query::Open)?;
        let id = match open.iter().find(|goal| goal.text == text) {
            Some(known) if deadline.is_none_or(|_| known.deadline == deadline) => known.id,
            Some(known) => self
                .change_goal(known.clone(), GoalChange::Deadline(deadline), Some(Actor::Owner))
                .map(|()| known.id)?,
            None if open.len() >= OPEN_MAX => {
                return self
                    .refuse(format!("{OPEN_MAX} goals are open, which is the limit\nhint: finish or drop one"))
                    .map(|()| None);
            }
            None => {
                let goal = Goal {
                    id: GoalId(0),
                    text,
                    priority,
                    deadline,
                    percent: 0,
                    blocker: None,
                    status: GoalStatus::Open,
                    progressed_at: self.now,
                    told: Vec::new(),
                };
                self.save_goal(&goal, Some(Actor::Owner), Line::new("Set the goal “{}”.", [text]))?
            }
        };
        self.outcome.effects.push(Effect::Made(id.0));
        Ok(Some(id))
    }

    pub(super) fn change_goal(
        &mut self,
        mut goal: Goal,
        change: GoalChange,
        actor: Option<Actor>,
    ) -> Result<(), Fault> {
        let state = match change {
            GoalChange::Progress(percent) => {
                (goal.percent, goal.blocker, goal.progressed_at) = (percent.min(100), None, self.now);
                goal.status = if percent >= 100 { GoalStatus::Done } else { GoalStatus::Open };
                goal.told.retain(|concern| *concern != Concern::Stalled);
                self.state.motivation.stir(Stir::GoalAdvanced);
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
        };
        self.save_goal(&goal, actor, Line::new("The goal “{}”", [goal.text]).and(state)).map(drop)
    }

    pub(super) fn on_goal_changed(&mut self, id: GoalId, change: GoalChange) -> Result<(), Fault> {
        match self.get::<Goal>(id.0)? {
            Some(goal) if goal.status == GoalStatus::Open => self.change_goal(goal, change, Some(Actor::Owner))?,
            Some(_) => return self.refuse(format!("goal {id} is done or dropped\nhint: add it again to take it up")),
            None => return self.refuse(format!("there is no goal {id}\nhint: `habitus goal list` shows them")),
        }
        self.close_lapsed_questions()
    }

    pub(super) fn on_goal_news(&mut self, id: GoalId, change: GoalChange) -> Result<(), Fault> {
        let is_news = |goal: &Goal| change != GoalChange::Progress(goal.percent);
        self.get::<Goal>(id.0)?.filter(is_news).map_or(Ok(()), |goal| self.change_goal(goal, change, None))
    }

    pub(super) fn on_concern(&mut self, id: GoalId, concern: Concern, line: Line) -> Result<(), Fault> {
        let Some(mut goal) = self.get::<Goal>(id.0)? else { return Ok(()) };
        goal.told.push(concern);
        // One notice about a goal at a time is enough.
        if self.now - goal.progressed_at >= i64::from(self.rules()?.stall_hours) * super::processes::HOUR
            && concern != Concern::Stalled
        {
            goal.told.push(Concern::Stalled);
        }
        self.state.motivation.stir(Stir::GoalAtRisk);
        self.save_goal(&goal, None, line.clone())?;
        self.notify(Occasion::Goal(id), line)
    }
}
