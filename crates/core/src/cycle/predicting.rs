//! Makes hypotheses of the associations that beat chance, and tests each by the predictions that follow from it.

use super::motivation::Stir;
use super::processes::View;
use super::processes::associate::WINDOW;
use super::{Fault, Step, Turn, agenda, believing};
use habitus_cognition::memory::belief::{Belief, Evidence, Kind, Status};
use habitus_cognition::records::{Expectation, Line, OPEN_MAX, Observation, RecordQuery};
use habitus_method::{BeliefId, ObservationId};

/// In log-odds. A hypothesis gains only while more than three in five of its predictions come true.
const HIT_WEIGHT: f64 = 0.8;
const MISS_WEIGHT: f64 = -1.2;
/// More suspects than this for one effect would be noise.
const CAUSES_MAX: usize = 5;

pub(super) fn on_association(
    turn: &mut Turn,
    view: &View,
    cause: ObservationId,
    effect: ObservationId,
) -> Result<(), Fault> {
    let happening = |id| view.happenings.iter().find(|own| own.id == id).and_then(|own| Some((own, own.sign?)));
    let (Some((cause, topic)), Some((effect, sign))) = (happening(cause), happening(effect)) else { return Ok(()) };
    let rivals: Vec<Belief> = turn.find(RecordQuery::Effect(sign))?;
    let known = rivals.iter().find(|known| known.topic == topic);
    if let Some(known) = known.filter(|known| !known.may_be_chance) {
        let open = turn.find::<Expectation>(RecordQuery::Open)?.into_iter().find(|open| open.hypothesis == known.id);
        // Cause and effect came in one cycle, with no time for a prediction between them.
        let implied = Expectation {
            id: 0,
            hypothesis: known.id,
            confidence: known.confidence(),
            due: effect.when.at,
            made: turn.now,
            came_true: None,
        };
        return score(turn, open.unwrap_or(implied), true);
    }
    let (cause_words, effect_words) = (turn.inputs.text(topic)?, turn.inputs.text(sign)?);
    let is_of_one_thing = cause_words.split(':').next() == effect_words.split(':').next();
    if is_of_one_thing
        || rivals.iter().filter(|rival| rival.status != Status::Rejected && !rival.may_be_chance).count() >= CAUSES_MAX
        || !turn.inputs.look(|tables| tables.beats_chance(topic, sign, effect.when.at))?
    {
        return Ok(());
    }
    if let Some(known) = known {
        return believing::update(turn, &Belief { may_be_chance: false, ..known.clone() });
    }
    let quoted = |turn: &mut Turn, own: &Observation| {
        turn.inputs.text(own.text).map(|text| text.trim_end_matches('.').to_owned())
    };
    let text = format!("“{}” may lead to “{}”.", quoted(turn, cause)?, quoted(turn, effect)?);
    let (text, source) = (turn.inputs.keep(&text)?, turn.inputs.keep("association")?);
    let evidence =
        Evidence { source, weight: turn.state.self_model.prior(), times: 1, at: effect.when.at, said: effect.text };
    believing::form(
        turn,
        Belief { effect: Some(sign), ..Belief::new(Kind::Hypothesis, text, topic, effect.when, vec![evidence]) },
    )?;
    turn.state.motivation.stir(Stir::Wonder);
    turn.note(None, Line::new("A new hypothesis: {}", [text]))
}

pub(super) fn predict(turn: &mut Turn, hypothesis: BeliefId, cause: &Observation) -> Result<(), Fault> {
    let (open, due) = (turn.find::<Expectation>(RecordQuery::Open)?, cause.when.at + WINDOW);
    if let Some(standing) = open.iter().find(|open| open.hypothesis == hypothesis) {
        return turn.file(&Expectation { due: due.max(standing.due), ..standing.clone() }).map(drop);
    }
    let is_held = |belief: &Belief| open.len() < OPEN_MAX && belief.status != Status::Rejected;
    let Some(belief) = turn.get::<Belief>(hypothesis.0)?.filter(is_held) else { return Ok(()) };
    let confidence = belief.confidence();
    let prediction = turn.file(&Expectation { id: 0, hypothesis, confidence, due, made: turn.now, came_true: None })?;
    turn.outcome.steps.push(Step::PredictionMade { prediction, belief: hypothesis, text: belief.text, confidence });
    Ok(())
}

pub(super) fn on_failed_prediction(turn: &mut Turn, id: i64) -> Result<(), Fault> {
    turn.get::<Expectation>(id)?.map_or(Ok(()), |prediction| score(turn, prediction, false))
}

fn score(turn: &mut Turn, prediction: Expectation, came_true: bool) -> Result<(), Fault> {
    let id = turn.file(&Expectation { came_true: Some(came_true), ..prediction.clone() })?;
    // The owner's "no" is final.
    let is_open = |belief: &Belief| !(belief.is_owners && belief.status == Status::Rejected);
    let Some(mut belief) = turn.get::<Belief>(prediction.hypothesis.0)?.filter(is_open) else { return Ok(()) };
    turn.state.self_model.note_prediction(prediction.confidence, came_true);
    turn.state.motivation.stir(if came_true { Stir::Success } else { Stir::Setback });
    turn.outcome.steps.push(Step::PredictionScored { prediction: id, belief: belief.id, came_true });
    let (source, weight) = (turn.inputs.keep("predictions")?, if came_true { HIT_WEIGHT } else { MISS_WEIGHT });
    belief.weigh(Evidence { source, weight, times: 1, at: turn.now, said: belief.text }, true);
    believing::update(turn, &belief)?;
    turn.state.has_news |= belief.wants_a_question();
    if belief.status == Status::Rejected { agenda::close_lapsed_questions(turn) } else { Ok(()) }
}
