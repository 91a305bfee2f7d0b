//! Decides whether to think further, and takes a run's report on to the answer.

use super::inputs::unreadable;
use super::processes::HOUR;
use super::{
    Claimant, Effect, Fault, Path, Pending, Recalled, Step, Submission, Turn, exit, guidance, keeping, recalling,
};
use habitus_cognition::classifier::REQUESTS;
use habitus_cognition::expansion::{Aim, BYTES_MAX, Cues, Decision, Depth, OutputMode, Report, Situation, Thinking};
use habitus_cognition::memory::belief::{Belief, Kind, Status};
use habitus_cognition::memory::percept::perceive;
use habitus_cognition::memory::words::{overlap, terms};
use habitus_cognition::records::{Concern, Doubt, Expansion, Goal, Kept, Matter, Question, RecordQuery};
use habitus_method::conversation::{Conversation, Role};
use habitus_method::{BeliefId, QuestionId, RequestId, TextId};
use serde::{Deserialize, Serialize};

const DAY: i64 = 24 * HOUR;
/// A goal bears on a request that has this share of its words.
const GOAL_OVERLAP_MIN: f64 = 0.5;
/// A client that allows fewer tokens would get more than it asked for.
const FINDINGS_TOKENS: usize = 256;

/// A run that the cycle has decided on.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Brief {
    pub matter: Matter,
    pub topic: TextId,
    pub cues: Cues,
    pub decision: Decision,
    pub may_answer: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Persisted {
    pub contradictions: usize,
    pub hypotheses: usize,
    pub agenda_items: usize,
    pub questions: usize,
    pub mind_cells: usize,
}

fn traced(decision: Decision, is_enabled: bool, kept: &Kept, report: Option<TextId>) -> Step {
    let Decision { should_run, reasons, skipped_reason, max_strategy_level } = decision;
    let persisted = Persisted {
        contradictions: kept.contradictions,
        hypotheses: kept.hypotheses.len(),
        agenda_items: kept.agenda_items.len(),
        questions: kept.questions,
        mind_cells: kept.memories,
    };
    Step::CognitiveExpansion {
        enabled: is_enabled,
        should_run,
        trigger_reasons: reasons,
        skipped_reason,
        max_strategy_level,
        persisted,
        report,
    }
}

fn note_recent_runs(turn: &mut Turn, situation: &mut Situation) -> Result<(), Fault> {
    let runs: Vec<Expansion> = turn.find(RecordQuery::During(turn.now - HOUR, turn.now))?;
    situation.runs_this_hour = runs.len();
    situation.barren_runs = runs.iter().rev().take_while(|run| !run.is_material).count();
    Ok(())
}

fn note_what_is_recalled(
    turn: &mut Turn,
    situation: &mut Situation,
    topic: TextId,
    ids: &[BeliefId],
) -> Result<(), Fault> {
    for id in ids {
        let Some(belief) = turn.get::<Belief>(id.0)? else { continue };
        situation.has_conflict |= belief.status == Status::Contested;
        if belief.kind == Kind::Observation && turn.now - belief.last_at() < DAY {
            situation.salience = situation.salience.max(perceive(&turn.inputs.text(belief.text)?).urgency);
        }
    }
    for question in turn.find::<Question>(RecordQuery::Open)? {
        let bears_on_it = question.doubt.beliefs().iter().any(|id| ids.contains(id));
        situation.has_open_questions |= bears_on_it;
        situation.is_unwell |= bears_on_it && question.is_overdue;
    }
    let asked = terms(&turn.inputs.text(topic)?);
    for goal in turn.find::<Goal>(RecordQuery::Open)?.iter().filter(|goal| goal.told.contains(&Concern::Stalled)) {
        situation.is_unwell |= overlap(&asked, &terms(&turn.inputs.text(goal.text)?)) >= GOAL_OVERLAP_MIN;
    }
    let (runs, now) = (turn.find::<Expansion>(RecordQuery::Topic(topic))?, turn.now);
    situation.repeats = runs.iter().filter(|run| now - run.at < DAY && ids.iter().all(|id| *id <= run.through)).count();
    Ok(())
}

/// Whether it starts.
fn start_or_skip(turn: &mut Turn, situation: &Situation, brief: impl FnOnce(Decision) -> Brief) -> Result<bool, Fault> {
    let is_enabled = situation.thinking != Thinking::Off;
    let decision = situation.decide(&if is_enabled { turn.rules()?.expansion } else { Default::default() });
    let should_run = decision.should_run;
    match should_run {
        true => turn.outcome.effects.push(Effect::Expand(brief(decision))),
        false => turn.outcome.steps.push(traced(decision, is_enabled, &Kept::default(), None)),
    }
    Ok(should_run)
}

/// The user's last message, unless it is material to work on.
pub(super) fn message(turn: &mut Turn, request: &Submission) -> Result<Option<TextId>, Fault> {
    let Some((Role::User, text)) = turn.inputs.outline(request)?.turns.pop() else { return Ok(None) };
    Ok((turn.inputs.text(text)?.len() <= BYTES_MAX).then_some(text))
}

/// Whether the request now waits for a run. Each is decided once.
pub(super) fn expand(
    turn: &mut Turn,
    id: RequestId,
    conversation: &Conversation,
    recalled: &[Recalled],
) -> Result<bool, Fault> {
    let Some(pending) = turn.pending.get_mut(&id).filter(|pending| !pending.has_decided) else {
        return Ok(false);
    };
    (pending.has_decided, pending.recalled) = (true, recalled.to_vec());
    let request = pending.request.clone();
    let ids: Vec<BeliefId> = recalled.iter().filter_map(Recalled::belief).collect();
    let said = conversation.turns.last().filter(|(role, _)| *role == Role::User).map(|(_, text)| text.as_str());
    let is_off = request.thinking == Thinking::Off;
    let cues = match if is_off { None } else { message(turn, &request)? } {
        Some(text) => Cues::read(
            said.unwrap_or_default(),
            &turn.inputs.look(|tables| tables.leaning(&REQUESTS, text))?,
            !ids.is_empty(),
        ),
        None => Cues { depth: Depth::Direct, ..Cues::default() },
    };
    let mut situation = Situation {
        thinking: request.thinking,
        cues: Some(cues),
        has_model: request.permits.model,
        is_structured: said.is_none() || conversation.offers_tools() || conversation.wants_json(),
        ..Situation::default()
    };
    // A follow-up is recalled by, and thought about with, the message before it.
    let topic = request.recalls.unwrap_or(request.readings[0].input);
    if !is_off && (cues.depth == Depth::Open || request.thinking == Thinking::Forced) {
        note_recent_runs(turn, &mut situation)?;
        note_what_is_recalled(turn, &mut situation, topic, &ids)?;
    }
    let has_room = request.stops.is_empty() && request.max_tokens.is_none_or(|most| most >= FINDINGS_TOKENS);
    let may_answer = has_room && conversation.instructions() == 0;
    start_or_skip(turn, &situation, |decision| Brief { matter: Matter::Request(id), topic, cues, decision, may_answer })
}

/// A reflection has picked an item of the agenda, with the runs on it since there was news, or found none.
pub(super) fn on_mused(turn: &mut Turn, pick: Option<(QuestionId, usize)>, has_model: bool) -> Result<(), Fault> {
    let question = pick.map(|(id, _)| turn.get::<Question>(id.0)).transpose()?.flatten();
    let mut situation = Situation {
        thinking: Thinking::Auto,
        has_a_pick: question.is_some(),
        is_unwell: question.as_ref().is_some_and(|question| question.is_overdue),
        repeats: pick.map_or(0, |(_, repeats)| repeats),
        has_model,
        ..Situation::default()
    };
    let (mut topic, mut cues) = (TextId(0), Cues::default());
    if let Some(question) = &question {
        note_recent_runs(turn, &mut situation)?;
        let words = question.line.spelled(|id| turn.inputs.text(id))?;
        topic = turn.inputs.keep(&words)?;
        cues.is_about_the_mind = matches!(question.doubt, Doubt::Tension(_));
        cues.aim = matches!(question.doubt, Doubt::Open(_)).then_some(Aim::Research);
    }
    let matter = Matter::Agenda(pick.map(|(id, _)| id).unwrap_or_default());
    start_or_skip(turn, &situation, |decision| Brief { matter, topic, cues, decision, may_answer: true }).map(drop)
}

pub(super) fn on_expanded(
    turn: &mut Turn,
    matter: Matter,
    topic: TextId,
    decision: &Decision,
    text: TextId,
) -> Result<(), Fault> {
    let report: Report = serde_json::from_str(&turn.inputs.text(text)?).map_err(unreadable)?;
    let kept = report.result.as_ref().map(|found| keeping::keep_findings(turn, found)).transpose()?.unwrap_or_default();
    turn.outcome.steps.push(traced(decision.clone(), true, &kept, Some(text)));
    let is_used = matches!(matter, Matter::Request(_)) && report.mode() != OutputMode::Direct;
    let is_material = is_used || !kept.agenda_items.is_empty() || kept.memories > 0;
    let (read, through) = (report.read.clone(), report.through);
    turn.file(&Expansion { id: 0, at: turn.now, matter, topic, report: text, read, through, is_material, kept })?;
    let Matter::Request(id) = matter else { return Ok(()) };
    let Some(pending) = turn.pending.get_mut(&id) else { return Ok(()) };
    pending.model_calls += report.model_calls;
    let pending = pending.clone();
    answer_after(turn, id, &pending, &report)
}

fn answer_after(turn: &mut Turn, id: RequestId, pending: &Pending, report: &Report) -> Result<(), Fault> {
    let synthesis =
        report.result.as_ref().filter(|_| report.mode() != OutputMode::Direct).map(|found| &found.synthesis);
    let read = report.read.iter().filter(|_| synthesis.is_some()).copied().map(Recalled::Belief);
    let more: Vec<Recalled> = read.filter(|belief| !pending.recalled.contains(belief)).collect();
    let recalled = [&pending.recalled[..], &more].concat();
    if let Some(synthesis) = synthesis.filter(|_| report.mode() == OutputMode::Findings) {
        let text = turn.inputs.keep(synthesis)?;
        if let Ok(cleared) = exit::clear(turn, &pending.request, Claimant::Findings, text, Path::Guided)? {
            recalling::use_beliefs(turn, id, &recalled)?;
            exit::deliver(turn, id, &pending.request, cleared);
            return Ok(());
        }
    }
    let conversation = turn.inputs.conversation(&pending.request)?;
    guidance::guide_with(turn, id, &conversation, &recalled, synthesis.map(String::as_str))
}
