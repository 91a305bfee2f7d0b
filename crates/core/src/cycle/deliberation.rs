//! The part of a cycle that nobody waits for: the processes offer thoughts, and those admitted are handled.

use super::motivation::Stir;
use super::pool::Job;
use super::processes::{View, act, associate, attend, curiosity, goal_monitor, metacognition};
use super::{
    Fault, Process, RepeatKey, Step, Subject, Thought, Turn, Warning, acting, agenda, attention, modes, observing,
    planning, predicting, recalling,
};
use habitus_cognition::memory::belief::{Belief, Status};
use habitus_cognition::memory::words::{overlap, terms};
use habitus_cognition::records::{Goal, Line, Observation, Occasion, Question, RecordQuery};
use habitus_method::stats::rounded;
use std::sync::Arc;

const SUPPRESSED_MILLIS: i64 = 3_600_000;
/// This many observations in one cycle are a load.
const FLOOD_MIN: usize = 50;

type Offer = fn(&View) -> Vec<Thought>;

const POOLED: [(Process, Offer); 5] = [
    (Process::Associate, associate::offer),
    (Process::GoalMonitor, goal_monitor::offer),
    (Process::Curiosity, curiosity::offer),
    (Process::Metacognition, metacognition::offer),
    (Process::Act, act::offer),
];

fn view(turn: &mut Turn) -> Result<View, Fault> {
    let noticed = std::mem::take(&mut turn.noticed);
    let notable: Vec<&Observation> =
        noticed.seen.iter().map(|seen| &seen.observation).filter(|own| own.sign.is_some()).collect();
    let times = || notable.iter().map(|observation| observation.when.at);
    let happenings = match times().min().zip(times().max()) {
        Some((first, last)) => turn.find(RecordQuery::During(first - associate::WINDOW, last))?,
        None => Vec::new(),
    };
    let mut hypotheses: Vec<Belief> = Vec::new();
    for sign in notable.iter().filter_map(|own| own.sign).collect::<std::collections::BTreeSet<_>>() {
        hypotheses.extend([turn.find(RecordQuery::Effect(sign))?, turn.find(RecordQuery::Topic(sign))?].concat());
    }
    hypotheses.retain(|belief| belief.effect.is_some());
    let mut doubted: Vec<Belief> = turn.find(RecordQuery::Doubted)?;
    // A rival that has been asked about before is still the other side.
    for topic in doubted.iter().filter(|own| own.status == Status::Contested).map(|own| own.topic).collect::<Vec<_>>() {
        doubted.extend(
            turn.find::<Belief>(RecordQuery::Topic(topic))?.into_iter().filter(|own| own.status == Status::Contested),
        );
    }
    for beliefs in [&mut hypotheses, &mut doubted] {
        beliefs.sort_by_key(|belief| belief.id);
        beliefs.dedup();
    }
    let with_terms = |turn: &mut Turn, goal: Goal| turn.inputs.text(goal.text).map(|text| (goal, terms(&text)));
    let goals: Vec<_> =
        turn.find(RecordQuery::Open)?.into_iter().map(|goal| with_terms(turn, goal)).collect::<Result<_, _>>()?;
    let measured_goals =
        if goals.is_empty() { Vec::new() } else { turn.inputs.look(|tables| tables.measured_goals())? };
    Ok(View {
        now: turn.now,
        rules: turn.rules()?,
        happenings,
        hypotheses,
        predictions: turn.find(RecordQuery::Open)?,
        goals,
        measured_goals,
        doubted,
        questions: turn.find(RecordQuery::Open)?,
        actions: turn.find(RecordQuery::Open)?,
        loops: turn.state.attention.loops(turn.now),
        noticed,
    })
}

/// While the mind is focused, only what bears on the focus can win a place.
fn relate_to_the_focus(turn: &mut Turn, thoughts: &mut [Thought]) -> Result<(), Fault> {
    let Some(focus) = turn.state.wakefulness.focus else { return Ok(()) };
    let focus = terms(&turn.inputs.text(focus)?);
    for thought in thoughts {
        let texts = thought.summary.iter().flat_map(|line| &line.texts).map(|id| turn.inputs.text(*id));
        let own = terms(&texts.collect::<Result<Vec<_>, _>>()?.join(" "));
        thought.features.context_relevance = thought.features.context_relevance.max(rounded(overlap(&focus, &own)));
    }
    Ok(())
}

pub(super) fn deliberate(turn: &mut Turn) -> Result<(), Fault> {
    let view = Arc::new(view(turn)?);
    if view.noticed.seen.len() >= FLOOD_MIN {
        turn.state.motivation.stir(Stir::Flood);
    }
    let mut thoughts = attend::to_observations(&view);
    thoughts.extend(recalling::reminders(turn, &view)?);
    let job = |(process, offer): (Process, Offer)| {
        let view = view.clone();
        (process, Box::new(move || offer(&view)) as Job<Vec<Thought>>)
    };
    thoughts.extend(turn.in_the_pool(POOLED.map(job).into())?.concat());
    relate_to_the_focus(turn, &mut thoughts)?;
    let admitted = attention::admit(turn, thoughts, view.rules.motives);
    if !admitted.is_empty() {
        modes::wake(turn);
    }
    // In the order of time, since each test of a hypothesis builds on the one before.
    let mut in_order: Vec<&Thought> = admitted.iter().collect();
    in_order.sort_by_key(|thought| match thought.subject {
        Subject::Association { effect: latest, .. } | Subject::Prediction { cause: latest, .. } => latest.0,
        _ => 0,
    });
    in_order.into_iter().try_for_each(|thought| dispatch(turn, thought, &admitted, &view))
}

fn dispatch(turn: &mut Turn, thought: &Thought, admitted: &[Thought], view: &View) -> Result<(), Fault> {
    let line = thought.summary.clone().unwrap_or_else(|| Line::plain(""));
    let seen = |id| view.noticed.seen.iter().find(|seen| seen.observation.id == id);
    match thought.subject {
        Subject::Observation(id) => seen(id).map_or(Ok(()), |seen| observing::on_noticed(turn, seen, admitted)),
        Subject::Association { cause, effect } => predicting::on_association(turn, view, cause, effect),
        Subject::Prediction { hypothesis, cause } => {
            seen(cause).map_or(Ok(()), |seen| predicting::predict(turn, hypothesis, &seen.observation))
        }
        Subject::FailedPrediction(id) => predicting::on_failed_prediction(turn, id),
        Subject::Goal(goal, concern) => planning::on_concern(turn, goal, concern, line),
        Subject::Progress { goal, percent, .. } => {
            planning::on_goal_news(turn, goal, super::GoalChange::Progress(percent))
        }
        Subject::Blocker { goal, observation } => planning::on_goal_news(
            turn,
            goal,
            super::GoalChange::Blocker(seen(observation).map(|seen| seen.observation.text)),
        ),
        Subject::Question(doubt) => agenda::raise(turn, doubt, line).map(drop),
        Subject::Warning(warning) => on_warning(turn, warning, thought.features.salience, line),
        Subject::Reaction(id, number) => {
            seen(id).map_or(Ok(()), |seen| acting::react(turn, &view.rules.reactions[number], seen))
        }
        Subject::Interruption(action) => acting::on_interruption(turn, action),
        Subject::Event(_) | Subject::Recollection(..) | Subject::Reminder(..) => Ok(()),
    }
}

fn on_warning(turn: &mut Turn, warning: Warning, severity: f64, line: Line) -> Result<(), Fault> {
    let until = turn.now + SUPPRESSED_MILLIS;
    turn.state.attention.suppress(RepeatKey::Warning(warning), until);
    match warning {
        Warning::Loop(sign) => turn.state.attention.suppress(RepeatKey::Sign(sign), until),
        Warning::OldContradiction(id) => {
            if let Some(question) = turn.get::<Question>(id.0)? {
                turn.file(&Question { is_overdue: true, ..question })?;
            }
        }
        _ => {}
    }
    turn.state.motivation.stir(Stir::Setback);
    turn.outcome.steps.push(Step::Metacognition { warning, severity, summary: line.clone() });
    turn.note(None, line.clone())?;
    if severity >= metacognition::NOTIFY_MIN { turn.notify(Occasion::Warning, line) } else { Ok(()) }
}
