//! The agenda of open questions, and what their answers change.

use super::motivation::Stir;
use super::{Fault, GoalChange, Response, Statement, Step, Turn, Write};
use habitus_cognition::memory::belief::{Belief, Evidence, Kind, Status};
use habitus_cognition::memory::claim::Claim;
use habitus_cognition::memory::message::yes_or_no;
use habitus_cognition::memory::words::words;
use habitus_cognition::records::{
    Actor, Doubt, Goal, Line, OPEN_MAX, Occasion, Query, Question, QuestionOutcome, Record,
};
use habitus_method::{BeliefId, QuestionId, TextId};

/// The owner's verdict outweighs what a belief has gathered, in log-odds.
const VERDICT_WEIGHT: f64 = 3.0;
pub const OWNER: &str = "owner";

impl Turn<'_, '_> {
    /// `None` if it is on the agenda already, or that is full.
    pub(super) fn raise(&mut self, doubt: Doubt, line: Line) -> Result<Option<QuestionId>, Fault> {
        let open: Vec<Question> = self.find(Query::Open)?;
        if open.len() >= OPEN_MAX || open.iter().any(|known| known.doubt == doubt) {
            return Ok(None);
        }
        for id in doubt.beliefs() {
            if let Some(belief) = self.get::<Belief>(id.0)? {
                self.file(&Belief { is_questioned: true, ..belief })?;
            }
        }
        let question = Question {
            id: QuestionId(0),
            doubt,
            line: line.clone(),
            asked_at: self.now,
            is_overdue: false,
            goal: None,
            outcome: None,
        };
        let id = QuestionId(self.file(&question)?);
        self.outcome.steps.push(Step::QuestionRaised { question: id, summary: line.clone() });
        self.state.motivation.stir(Stir::Wonder);
        if !matches!(doubt, Doubt::Contradiction(..)) {
            return Ok(Some(id));
        }
        let line = Line::plain(format!("Two sources disagree, and question {id} asks:")).and(line);
        self.note(None, line.clone())?;
        self.notify(Occasion::Question(id), line).map(|()| Some(id))
    }

    fn close(&mut self, question: Question, outcome: QuestionOutcome) -> Result<(), Fault> {
        self.outcome.steps.push(Step::QuestionClosed { question: question.id, outcome });
        if let Some(goal) =
            question.goal.map(|goal| self.get::<Goal>(goal.0)).transpose()?.flatten().filter(Record::is_open)
        {
            let change =
                if outcome == QuestionOutcome::Dismissed { GoalChange::Drop } else { GoalChange::Progress(100) };
            self.change_goal(goal, change, None)?;
        }
        self.file(&Question { outcome: Some(outcome), ..question }).map(drop)
    }

    pub(super) fn close_lapsed_questions(&mut self) -> Result<(), Fault> {
        for question in self.find::<Question>(Query::Open)? {
            let mut is_live = true;
            for id in question.doubt.beliefs() {
                is_live &= self.get::<Belief>(id.0)?.is_some_and(|belief| match question.doubt {
                    Doubt::Contradiction(..) => belief.status == Status::Contested,
                    _ => {
                        belief.status == Status::Tentative
                            || belief.kind == Kind::Hypothesis && belief.is_open() && !belief.is_owners
                    }
                });
            }
            if let Doubt::GoalDone(goal) = question.doubt {
                is_live = self.get::<Goal>(goal.0)?.is_some_and(|goal| goal.is_open());
            }
            if !is_live {
                self.close(question, QuestionOutcome::Lapsed)?;
            }
        }
        Ok(())
    }

    /// The owner confirms or rejects a belief. Confirming a contested one rejects its rivals.
    pub(super) fn judge_belief(&mut self, id: BeliefId, is_true: bool) -> Result<(), Fault> {
        let Some(mut belief) = self.get::<Belief>(id.0)?.filter(|belief| belief.status != Status::Superseded) else {
            return self.refuse(format!("there is no current belief {id}\nhint: `habitus belief list` shows them"));
        };
        if is_true && belief.status == Status::Contested {
            let of_its_topic = self.find::<Belief>(Query::Topic(belief.topic))?;
            let of_another = self.contested_rival(belief.rival)?.filter(|rival| rival.topic != belief.topic);
            for rival in of_its_topic.into_iter().chain(of_another) {
                if rival.id != id && rival.status == Status::Contested {
                    self.supersede(rival, id)?;
                }
            }
        }
        let (source, sign) = (self.inputs.keep(OWNER)?, if is_true { 1.0 } else { -1.0 });
        belief.evidence.retain(|evidence| evidence.source != source);
        let opposed = (-sign * belief.evidence.iter().map(|evidence| evidence.weight).sum::<f64>()).max(0.0);
        let weight = habitus_method::stats::rounded(sign * (VERDICT_WEIGHT + opposed));
        belief.evidence.push(Evidence { source, weight, times: 1, at: self.now, said: belief.text });
        (belief.status, belief.is_questioned) = (belief.earned_status(), true);
        belief.is_owners |= belief.kind == Kind::Hypothesis;
        self.update(&belief)?;
        self.outcome.writes.extend((!is_true).then_some(Write::OutdateAnswers(id)));
        self.note(
            Some(Actor::Owner),
            Line::new(if is_true { "Confirmed “{}”" } else { "Rejected “{}”" }, [belief.text]),
        )?;
        self.free_the_rival(belief.rival)?;
        self.end_a_contest(belief.topic)
    }

    /// Expansion can be wrong about a conflict, and the owner then says that both stand.
    fn let_both_stand(&mut self, ids: [BeliefId; 2]) -> Result<bool, Fault> {
        let sides = [self.contested_rival(Some(ids[0]))?, self.contested_rival(Some(ids[1]))?];
        let are_linked = sides[0].as_ref().is_some_and(|one| one.rival == Some(ids[1]));
        sides.into_iter().flatten().filter(|_| are_linked).try_for_each(|side| self.acquit(side))?;
        Ok(are_linked)
    }

    fn take_as_a_fact(&mut self, text: TextId) -> Result<(), Fault> {
        let (source, when) = (self.inputs.keep(OWNER)?, self.moment()?);
        self.on_told(&[Statement { text, source, is_owners: true, is_from_a_file: false, when }])
    }

    /// "0.4 bar" means nothing without its question.
    fn fill_a_gap(&mut self, question: TextId, text: TextId) -> Result<(), Fault> {
        let answer = self.inputs.text(text)?;
        let whole = format!("{} {answer}", self.inputs.text(question)?);
        let text = if Claim::of_statement(&answer).is_some() { text } else { self.inputs.keep(&whole)? };
        self.take_as_a_fact(text)
    }

    /// The one that the answer names: by its number, its source, or a word that the other lacks.
    fn chosen(&mut self, answer: &str, rivals: [&Belief; 2]) -> Result<Option<BeliefId>, Fault> {
        let keys = |text: &str| words(text).into_iter().map(|word| word.key).collect::<Vec<_>>();
        let (said, mut own) = (keys(answer), Vec::new());
        for (rival, numbers) in rivals.iter().zip(["1 first", "2 second"]) {
            own.push(keys(&format!(
                "{numbers} the one {} {}",
                self.inputs.text(rival.text)?,
                self.inputs.text(rival.source)?
            )));
        }
        let by_number = ["1", "2"].iter().position(|number| said == [*number]);
        let fitting: Vec<usize> = (0..2).filter(|at| said.iter().all(|word| own[*at].contains(word))).collect();
        Ok(by_number.or(fitting.first().copied().filter(|_| fitting.len() == 1)).map(|at| rivals[at].id))
    }

    fn settle_a_contradiction(&mut self, ids: [BeliefId; 2], text: TextId) -> Result<(), Fault> {
        let (Some(one), Some(other)) = (self.get::<Belief>(ids[0].0)?, self.get::<Belief>(ids[1].0)?) else {
            return Ok(());
        };
        let answer = self.inputs.text(text)?;
        if answer.trim_end_matches('.').eq_ignore_ascii_case("neither") {
            return ids.iter().try_for_each(|id| self.judge_belief(*id, false));
        }
        if answer.trim_end_matches('.').eq_ignore_ascii_case("both") && self.let_both_stand(ids)? {
            return Ok(());
        }
        if let Some(id) = self.chosen(&answer, [&one, &other])? {
            return self.judge_belief(id, true);
        }
        let topics = [self.inputs.text(one.topic)?, self.inputs.text(other.topic)?];
        if !Claim::of_statement(&answer).is_some_and(|claim| topics.contains(&claim.topic())) {
            return self.refuse(
                "that answer names neither side\nhint: answer 1, 2 or neither, or say in a whole sentence how it is",
            );
        }
        self.take_as_a_fact(text)
    }

    pub(super) fn on_responded(&mut self, id: QuestionId, response: Response) -> Result<(), Fault> {
        let Some(question) = self.get::<Question>(id.0)?.filter(Record::is_open) else {
            return self.refuse(format!("there is no open question {id}\nhint: `habitus question list` shows them"));
        };
        let text = match response {
            Response::Dismiss => {
                self.note(Some(Actor::Owner), Line::plain(format!("Dismissed question {id}.")))?;
                if let Doubt::Contradiction(one, other) = question.doubt {
                    self.let_both_stand([one, other])?;
                }
                return self.close(question, QuestionOutcome::Dismissed);
            }
            Response::Lapse => return self.close(question, QuestionOutcome::Lapsed),
            Response::Pursue => {
                let text = format!("Settle question {id}");
                let text = self.inputs.keep(&text)?;
                let goal = self.add_goal(text, 0.5, None)?;
                return self.file(&Question { goal, ..question }).map(drop);
            }
            Response::Answer(text) => text,
        };
        let doubt = question.doubt;
        self.close(question, QuestionOutcome::Answered)?;
        self.state.motivation.stir(Stir::Settled);
        self.note(Some(Actor::Owner), Line::new(format!("Answered question {id} with “{{}}”."), [text]))?;
        match (doubt, yes_or_no(&self.inputs.text(text)?)) {
            (Doubt::Contradiction(one, other), _) => self.settle_a_contradiction([one, other], text),
            // The driver teaches the example.
            (Doubt::Method(_) | Doubt::Tension(_), _) | (Doubt::GoalDone(_), Some(false)) => Ok(()),
            (Doubt::Open(question), _) => self.fill_a_gap(question, text),
            (Doubt::Belief(belief) | Doubt::Seed(belief), Some(is_true)) => self.judge_belief(belief, is_true),
            (Doubt::GoalDone(goal), Some(true)) => self.on_goal_changed(goal, GoalChange::Progress(100)),
            (Doubt::Belief(_) | Doubt::Seed(_) | Doubt::GoalDone(_), None) => {
                self.refuse(format!("question {id} takes yes or no"))
            }
        }
    }
}
