//! Turns a person's verdict on an answer into evidence.

use super::{Effect, Fault, Forecast, Past, Path, Step, Turn, Verdict, Write, dispatch};
use habitus_cognition::records::{Actor, Line};
use habitus_method::stats::rounded;
use habitus_method::{Error, EventId, RequestId};

/// A method's error that surprises this much casts doubt on its other answers.
const SECOND_OPINION_SURPRISE: f64 = 0.8;

/// The same verdict again teaches nothing.
fn learn_from_outcome(turn: &mut Turn, request: RequestId, past: &Past, is_right: bool) -> Result<(), Fault> {
    let forecast = turn.inputs.look(|tables| tables.forecast(request))?;
    let Some(Forecast { confidence, spaces, .. }) = forecast.filter(|own| own.was_right != Some(is_right)) else {
        return Ok(());
    };
    let (error, &Past { method, path, .. }) = (rounded(f64::from(is_right) - confidence), past);
    turn.state.self_model.note_verdict(path == Path::Guided && method.is_none(), is_right);
    let reward = if is_right { 1 } else { -1 };
    turn.outcome.steps.push(Step::Outcome { reward, surprise: error.abs(), spaces, method, path });
    turn.outcome.writes.push(Write::Judge { request, is_right, error });
    let doubted = method.filter(|_| path != Path::Guided && -error >= SECOND_OPINION_SURPRISE);
    turn.outcome.writes.extend(doubted.map(Write::SecondOpinion));
    Ok(())
}

pub(super) fn on_judged(turn: &mut Turn, batch: EventId, request: RequestId, verdict: Verdict) -> Result<(), Fault> {
    let past = turn.inputs.look(|tables| tables.past(request))?;
    let mut refuse = |why: Error| turn.refuse(why);
    let Some(past) = past else {
        return refuse(Error::not_found(format!("answered request {request}")));
    };
    let hint = format!("give the right one with `habitus feedback {request} --wrong --answer TEXT`");
    let (wrong, right) = match (verdict, past.path, past.result) {
        (Verdict::Right | Verdict::Wrong(None), Path::Declined, _) => {
            return refuse(
                Error::refused(format!("request {request} was declined, so it has no answer to judge")).hint(hint),
            );
        }
        (Verdict::Right, Path::Procedure, None) => {
            return refuse(Error::refused(format!(
                "the answer to request {request} came from the mind's memory, and there is nothing to learn"
            )));
        }
        (Verdict::Right, ..) if past.is_stale => {
            return refuse(
                Error::refused(format!("a fact behind the answer to request {request} has changed since"))
                    .hint("ask again"),
            );
        }
        (Verdict::Right, _, None) => {
            return refuse(
                Error::refused(format!("the answer to request {request} was cut off, so it cannot be learned"))
                    .hint(hint),
            );
        }
        (Verdict::Wrong(Some(right)), _, Some(given)) if right == given => {
            return refuse(
                Error::refused(format!("that is the answer that request {request} got"))
                    .hint("use --right to confirm it"),
            );
        }
        (Verdict::Right, _, given) => (None, given),
        (Verdict::Wrong(right), _, given) => (given, right),
    };
    learn_from_outcome(turn, request, &past, verdict == Verdict::Right)?;
    if let Some(output) = wrong {
        turn.outcome.steps.push(Step::Quarantined { text: output });
        turn.outcome.writes.push(Write::Quarantine { request, output, batch });
        // A call that a model made up may be wrong though the method is right.
        if let Some(method) = past.method.filter(|_| past.path != Path::Guided) {
            turn.outcome.steps.push(Step::MethodSuspended { method });
            turn.outcome.writes.push(Write::Suspend(method));
            dispatch::note_error(turn, request, 1)?;
        }
    }
    if let Some(output) = right {
        let is_correction = verdict != Verdict::Right;
        turn.outcome.steps.push(if is_correction { Step::Corrected { text: output } } else { Step::Confirmed });
        turn.outcome.writes.push(Write::Verify { request, output, is_correction, batch });
    }
    if verdict != Verdict::Right {
        let ending = if right.is_some() { ", and gave the right one" } else { "" };
        turn.note(Some(Actor::Owner), Line::plain(format!("Marked the answer to request {request} wrong{ending}.")))?;
    }
    turn.outcome.effects.push(Effect::Learn(past.context));
    Ok(())
}
