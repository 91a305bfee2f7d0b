//! The agenda of open questions, and what their answers change.

use super::motivation::Stir;
use super::{
    Fault, GoalChange, Noted, QuestionResponse, Statement, Step, Turn, Write, believing, planning, remembering,
};
use habitus_cognition::memory::belief::{Belief, Evidence, Kind, Status, VERDICT_WEIGHT};
use habitus_cognition::memory::claim::{Claim, Relation};
use habitus_cognition::memory::message::yes_or_no;
use habitus_cognition::memory::words::words;
use habitus_cognition::records::{
    Actor, Doubt, Goal, Line, OPEN_MAX, Occasion, Question, QuestionOutcome, Record, RecordQuery,
};
use habitus_method::{BeliefId, Error, QuestionId, TextId};

pub const OWNER: &str = "owner";
/// A further question of the mind's own takes the place of the oldest.
const MUSINGS_MAX: usize = 4;

/// The owner has settled a dispute between these two sources on this topic, and a new reading is the same dispute: it
/// is of an amount, or they were both left standing.
pub(super) fn were_let_stand(
    turn: &mut Turn,
    one: &Belief,
    other: &Belief,
    claim: Option<&Claim>,
) -> Result<bool, Fault> {
    for question in turn.find::<Question>(RecordQuery::Settled)? {
        let holds_on =
            claim.is_some_and(|claim| claim.amount.is_some()) || question.outcome == Some(QuestionOutcome::Dismissed);
        if let Doubt::Contradiction(side, _) = question.doubt
            && holds_on
            && [one, other].iter().all(|own| question.line.texts.contains(&own.source))
            && turn.get::<Belief>(side.0)?.is_some_and(|side| side.topic == one.topic)
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The mind asks it out of its own curiosity.
fn is_a_musing(doubt: Doubt) -> bool {
    matches!(doubt, Doubt::Belief(_) | Doubt::Seed(_) | Doubt::Open(_))
}

/// `None` if it is on the agenda already or has been settled, or that is full.
pub(super) fn raise(turn: &mut Turn, doubt: Doubt, line: Line) -> Result<Option<QuestionId>, Fault> {
    let open: Vec<Question> = turn.find(RecordQuery::Open)?;
    if open.len() >= OPEN_MAX || open.iter().any(|known| known.doubt == doubt) {
        return Ok(None);
    }
    // Another report of a goal's end is news.
    let is_the_same = |old: &Question| old.doubt == doubt && (old.line == line || !matches!(doubt, Doubt::GoalDone(_)));
    if !matches!(doubt, Doubt::Method(_) | Doubt::Contradiction(..))
        && turn.find(RecordQuery::Settled)?.iter().any(is_the_same)
    {
        let settled = doubt.beliefs().into_iter().map(|id| turn.get::<Belief>(id.0)).collect::<Result<Vec<_>, _>>()?;
        return settled
            .into_iter()
            .flatten()
            .try_for_each(|own| turn.file(&Belief { is_questioned: true, ..own }).map(drop))
            .map(|()| None);
    }
    let musings = Vec::from_iter(
        open.into_iter().filter(|own| is_a_musing(doubt) && is_a_musing(own.doubt) && own.goal.is_none()),
    );
    for oldest in &musings[..(musings.len() + 1).saturating_sub(MUSINGS_MAX)] {
        close(turn, oldest.clone(), QuestionOutcome::Lapsed)?;
    }
    for id in doubt.beliefs() {
        if let Some(belief) = turn.get::<Belief>(id.0)? {
            turn.file(&Belief { is_questioned: true, ..belief })?;
        }
    }
    let question = Question {
        id: QuestionId(0),
        doubt,
        line: line.clone(),
        asked_at: turn.now,
        is_overdue: false,
        goal: None,
        outcome: None,
    };
    let id = QuestionId(turn.file(&question)?);
    turn.outcome.steps.push(Step::QuestionRaised { question: id, summary: line.clone() });
    turn.state.motivation.stir(Stir::Wonder);
    if !matches!(doubt, Doubt::Contradiction(..)) {
        return Ok(Some(id));
    }
    let line = Line::plain(format!("Two sources disagree, and question {id} asks:")).and(line);
    turn.note(None, line.clone())?;
    turn.notify(Occasion::Question(id), line).map(|()| Some(id))
}

fn close(turn: &mut Turn, question: Question, outcome: QuestionOutcome) -> Result<(), Fault> {
    turn.outcome.steps.push(Step::QuestionClosed { question: question.id, outcome });
    if let Some(goal) =
        question.goal.map(|goal| turn.get::<Goal>(goal.0)).transpose()?.flatten().filter(Record::is_open)
    {
        let change = if outcome == QuestionOutcome::Dismissed { GoalChange::Drop } else { GoalChange::Progress(100) };
        planning::change_goal(turn, goal, change, None)?;
    }
    turn.file(&Question { outcome: Some(outcome), ..question }).map(drop)
}

pub(super) fn close_lapsed_questions(turn: &mut Turn) -> Result<(), Fault> {
    for question in turn.find::<Question>(RecordQuery::Open)? {
        let mut is_live = true;
        for id in question.doubt.beliefs() {
            is_live &= turn.get::<Belief>(id.0)?.is_some_and(|belief| match question.doubt {
                Doubt::Contradiction(..) => belief.status == Status::Contested,
                _ => {
                    belief.status == Status::Tentative
                        || belief.kind == Kind::Hypothesis && belief.is_open() && !belief.is_owners
                }
            });
        }
        if let Doubt::GoalDone(goal) = question.doubt {
            is_live = turn.get::<Goal>(goal.0)?.is_some_and(|goal| goal.is_open());
        }
        if !is_live {
            close(turn, question, QuestionOutcome::Lapsed)?;
        }
    }
    Ok(())
}

fn agree(turn: &mut Turn, one: &Belief, other: &Belief) -> Result<bool, Fault> {
    let claims = Claim::of_reading(&turn.inputs.text(one.text)?).zip(Claim::of_reading(&turn.inputs.text(other.text)?));
    Ok(one.topic == other.topic && claims.is_some_and(|(one, other)| one.relation(&other) == Relation::Same))
}

/// The owner confirms or rejects a belief. Confirming a contested one retires its rivals, and confirming a retired
/// fact brings it back.
pub(super) fn judge_belief(turn: &mut Turn, id: BeliefId, is_true: bool) -> Result<(), Fault> {
    let can_be_judged = |belief: &Belief| belief.status != Status::Superseded || is_true && belief.kind == Kind::Fact;
    let Some(mut belief) = turn.get::<Belief>(id.0)?.filter(can_be_judged) else {
        return turn.refuse(Error::not_found(format!("current belief {id}")).hint("`habitus belief list` shows them"));
    };
    if is_true && belief.status == Status::Contested {
        let of_its_topic = turn.find::<Belief>(RecordQuery::Topic(belief.topic))?;
        let of_another = believing::contested_rival(turn, belief.rival)?.filter(|rival| rival.topic != belief.topic);
        for rival in of_its_topic.into_iter().chain(of_another) {
            if rival.id != id && rival.status == Status::Contested && !agree(turn, &rival, &belief)? {
                believing::supersede(turn, rival, id)?;
            }
        }
    }
    let was_retired = !belief.is_open();
    let (source, sign) = (turn.inputs.keep(OWNER)?, if is_true { 1.0 } else { -1.0 });
    belief.evidence.retain(|evidence| evidence.source != source);
    let opposed = (-sign * belief.evidence.iter().map(|evidence| evidence.weight).sum::<f64>()).max(0.0);
    let weight = habitus_method::stats::rounded(sign * (VERDICT_WEIGHT + opposed));
    belief.evidence.push(Evidence { source, weight, times: 1, at: turn.now, said: belief.text });
    (belief.status, belief.is_questioned, belief.superseded_by) = (belief.earned_status(), true, None);
    belief.is_owners |= belief.kind == Kind::Hypothesis;
    believing::update(turn, &belief)?;
    if !is_true {
        turn.outcome.writes.push(Write::OutdateAnswers(id));
    } else if was_retired {
        turn.outcome.writes.push(Write::OutdateAnswersLike(belief.text));
    }
    turn.note(Some(Actor::Owner), Line::new(if is_true { "Confirmed “{}”" } else { "Rejected “{}”" }, [belief.text]))?;
    believing::free_the_rival(turn, belief.rival)?;
    believing::end_a_contest(turn, belief.topic)
}

/// A conflict is only a reading, and the owner may say that both stand.
fn let_both_stand(turn: &mut Turn, [one, other]: [BeliefId; 2]) -> Result<(), Fault> {
    for (id, rival) in [(one, other), (other, one)] {
        if let Some(side) = believing::contested_rival(turn, Some(id))? {
            believing::acquit(turn, Belief { rival: Some(rival), ..side })?;
        }
    }
    close_lapsed_questions(turn)
}

fn take_as_a_fact(turn: &mut Turn, text: TextId) -> Result<Noted, Fault> {
    let (source, when) = (turn.inputs.keep(OWNER)?, turn.moment()?);
    let statement = Statement { text, source, is_owners: true, is_from_a_file: false, replaces: None, when };
    remembering::take_statement(turn, &statement)
}

/// "0.4 bar" means nothing without its question.
fn fill_a_gap(turn: &mut Turn, question: TextId, text: TextId) -> Result<(), Fault> {
    let answer = turn.inputs.text(text)?;
    let whole = format!("{} {answer}", turn.inputs.text(question)?);
    let text = if Claim::of_statement(&answer).is_some() { text } else { turn.inputs.keep(&whole)? };
    let noted = take_as_a_fact(turn, text)?;
    remembering::note_fact(turn, &noted)
}

/// The one that the answer names: by its number, its source, or a word that the other lacks.
fn chosen(turn: &mut Turn, answer: &str, rivals: [&Belief; 2]) -> Result<Option<BeliefId>, Fault> {
    let keys = |text: &str| words(text).into_iter().map(|word| word.key).collect::<Vec<_>>();
    let (said, mut own) = (keys(answer), Vec::new());
    for (rival, numbers) in rivals.iter().zip(["1 first", "2 second"]) {
        own.push(keys(&format!(
            "{numbers} the one {} {}",
            turn.inputs.text(rival.text)?,
            turn.inputs.text(rival.source)?
        )));
    }
    let by_number = ["1", "2"].iter().position(|number| said == [*number]);
    let fitting: Vec<usize> = (0..2).filter(|at| said.iter().all(|word| own[*at].contains(word))).collect();
    Ok(by_number.or(fitting.first().copied().filter(|_| fitting.len() == 1)).map(|at| rivals[at].id))
}

fn settle_a_contradiction(turn: &mut Turn, ids: [BeliefId; 2], text: TextId) -> Result<(), Fault> {
    let (Some(one), Some(other)) = (turn.get::<Belief>(ids[0].0)?, turn.get::<Belief>(ids[1].0)?) else {
        return Ok(());
    };
    let answer = turn.inputs.text(text)?;
    if answer.trim_end_matches('.').eq_ignore_ascii_case("neither") {
        return ids.iter().try_for_each(|id| judge_belief(turn, *id, false));
    }
    if answer.trim_end_matches('.').eq_ignore_ascii_case("both") {
        return let_both_stand(turn, ids);
    }
    if let Some(id) = chosen(turn, &answer, [&one, &other])? {
        return judge_belief(turn, id, true);
    }
    let topics = [turn.inputs.text(one.topic)?, turn.inputs.text(other.topic)?];
    if !Claim::of_statement(&answer).is_some_and(|claim| topics.contains(&claim.topic())) {
        return turn.refuse(
            Error::refused("that answer names neither side")
                .hint("answer 1, 2, both or neither, or say in a whole sentence how it is"),
        );
    }
    let mut noted = take_as_a_fact(turn, text)?;
    for id in ids {
        if noted.follows.contains(&id) {
            remembering::replace(turn, id, &mut noted)?;
        }
    }
    remembering::note_fact(turn, &noted)
}

pub(super) fn on_responded(turn: &mut Turn, id: QuestionId, response: QuestionResponse) -> Result<(), Fault> {
    let Some(question) = turn.get::<Question>(id.0)?.filter(Record::is_open) else {
        return turn.refuse(Error::not_found(format!("open question {id}")).hint("`habitus question list` shows them"));
    };
    let text = match response {
        QuestionResponse::Dismiss => {
            turn.note(Some(Actor::Owner), Line::plain(format!("Dismissed question {id}.")))?;
            let doubt = question.doubt;
            close(turn, question, QuestionOutcome::Dismissed)?;
            return if let Doubt::Contradiction(one, other) = doubt {
                let_both_stand(turn, [one, other])
            } else {
                Ok(())
            };
        }
        QuestionResponse::Lapse => return close(turn, question, QuestionOutcome::Lapsed),
        QuestionResponse::Pursue => {
            let text = format!("Settle question {id}");
            let text = turn.inputs.keep(&text)?;
            let goal = planning::add_goal(turn, text, 0.5, None)?;
            return turn.file(&Question { goal, ..question }).map(drop);
        }
        QuestionResponse::Answer(text) => text,
    };
    let doubt = question.doubt;
    close(turn, question, QuestionOutcome::Answered)?;
    turn.state.motivation.stir(Stir::Settled);
    turn.note(Some(Actor::Owner), Line::new(format!("Answered question {id} with “{{}}”."), [text]))?;
    match (doubt, yes_or_no(&turn.inputs.text(text)?)) {
        (Doubt::Contradiction(one, other), _) => settle_a_contradiction(turn, [one, other], text),
        // The driver teaches the example.
        (Doubt::Method(_) | Doubt::Tension(_), _) | (Doubt::GoalDone(_), Some(false)) => Ok(()),
        (Doubt::Open(question), _) => fill_a_gap(turn, question, text),
        (Doubt::Belief(belief) | Doubt::Seed(belief), Some(is_true)) => judge_belief(turn, belief, is_true),
        (Doubt::GoalDone(goal), Some(true)) => planning::on_goal_changed(turn, goal, GoalChange::Progress(100)),
        (Doubt::Belief(_) | Doubt::Seed(_) | Doubt::GoalDone(_), None) => {
            turn.refuse(Error::refused(format!("question {id} takes yes or no")))
        }
    }
}
