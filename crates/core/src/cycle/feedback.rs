//! Turns a person's verdict on an answer into evidence, and takes it back.

use super::{Effect, Fault, Forecast, Past, Path, Step, Turn, Verdict, Verdicts, Write, dispatch};
use habitus_cognition::records::{Actor, Line};
use habitus_method::stats::rounded;
use habitus_method::{Error, EventId, RequestId};
use serde::{Deserialize, Serialize};

/// A method's error that surprises this much casts doubt on its other answers.
const SECOND_OPINION_SURPRISE: f64 = 0.8;

/// The verdict that holds for a request.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Nothing has been taught or said of the same conversation since.
    pub is_the_last_word: bool,
    /// The record of answers like this one, without it.
    pub others: Verdicts,
    /// The same, with the verdict that the request had before.
    pub once_taken_back: Verdicts,
}

impl Judgement {
    fn is_repeated_by(self, verdict: Verdict) -> bool {
        let says_less = matches!((self.verdict, verdict), (Verdict::Wrong(_), Verdict::Wrong(None)));
        self.is_the_last_word && (self.verdict == verdict || says_less)
    }
}

/// A request counts once, with its latest verdict.
fn learn_from_outcome(
    turn: &mut Turn,
    request: RequestId,
    past: &Past,
    verdict: Verdict,
    earlier: Option<Judgement>,
) -> Result<(), Fault> {
    let Some(Forecast { confidence, spaces }) = turn.inputs.look(|tables| tables.forecast(request))? else {
        return Ok(());
    };
    let (is_right, &Past { method, path, .. }) = (verdict == Verdict::Right, past);
    let record = turn.state.self_model.verdicts(path == Path::Guided && method.is_none());
    *record = match earlier {
        Some(earlier) if verdict == Verdict::TakenBack => earlier.once_taken_back,
        Some(earlier) => earlier.others.and(is_right),
        None => record.and(is_right),
    };
    if verdict == Verdict::TakenBack || earlier.is_some_and(|own| (own.verdict == Verdict::Right) == is_right) {
        return Ok(());
    }
    let (error, reward) = (rounded(f64::from(is_right) - confidence), if is_right { 1 } else { -1 });
    turn.outcome.steps.push(Step::Outcome { reward, surprise: error.abs(), spaces, method, path });
    let doubted = method.filter(|_| path != Path::Guided && -error >= SECOND_OPINION_SURPRISE);
    turn.outcome.writes.extend(doubted.map(Write::SecondOpinion));
    Ok(())
}

pub(super) fn on_judged(turn: &mut Turn, batch: EventId, request: RequestId, verdict: Verdict) -> Result<(), Fault> {
    let earlier = turn.inputs.look(|tables| tables.judgement(request))?;
    let past = turn.inputs.look(|tables| tables.past(request))?;
    let mut refuse = |why: Error| turn.refuse(why);
    let Some(past) = past else {
        return refuse(Error::not_found(format!("answered request {request}")));
    };
    let hint = format!("give the right one with `habitus feedback {request} --wrong --answer TEXT`");
    let (wrong, right) = match (verdict, past.path, past.result) {
        (Verdict::TakenBack, ..) if earlier.is_none() => {
            return refuse(Error::refused(format!("request {request} has no verdict to take back")));
        }
        (Verdict::TakenBack, ..) => (None, None),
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
    turn.outcome.effects.push(Effect::Learn(past.context));
    if earlier.is_some_and(|earlier| earlier.is_repeated_by(verdict)) {
        return Ok(());
    }
    turn.outcome.writes.push(Write::Judge { request, verdict, batch });
    learn_from_outcome(turn, request, &past, verdict, earlier)?;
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
    let line = match verdict {
        Verdict::Right => return Ok(()),
        Verdict::Wrong(None) => format!("Marked the answer to request {request} wrong."),
        Verdict::Wrong(Some(_)) => format!("Marked the answer to request {request} wrong, and gave the right one."),
        Verdict::TakenBack => {
            turn.outcome.steps.push(Step::VerdictTakenBack);
            format!("Took back the verdict on request {request}.")
        }
    };
    turn.note(Some(Actor::Owner), Line::plain(line))
}
