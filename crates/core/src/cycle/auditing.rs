//! Passes some of an imitation's requests on to the model, and holds the replies against the method's answers.

use super::exit::{self, Cleared};
use super::{Claimant, Fault, Path, Step, Submission, Turn, Write};
use crate::audit::Finding;
use crate::router::{Offer, Voter};
use habitus_method::contexts::Mode;
use habitus_method::{RequestId, TextId};
use serde::{Deserialize, Serialize};

const SPOT_CHECK_RATE: f64 = 0.02;
const UNUSUAL_SPOT_CHECK_RATE: f64 = 0.1;

/// An answer that has passed the gate, and waits for the model's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Audit {
    pub by: Voter,
    pub offer: Offer,
}

impl Offer {
    pub(super) fn path(&self) -> Path {
        if self.is_compiled { Path::Compiled } else { Path::Procedure }
    }
}

/// Whether the model has to answer in the method's place. What the owner has vouched for is answered, and checked
/// later.
pub(super) fn is_due(turn: &mut Turn, id: RequestId, request: &Submission, audit: Audit) -> Result<bool, Fault> {
    let Audit { by: Voter { method, .. }, offer } = audit;
    if request.mode == Mode::Shadow {
        return Ok(false);
    }
    let draw = turn.inputs.look(|tables| tables.draw(request))?;
    match turn.inputs.look(|tables| tables.watch(method, offer.text, offer.is_unusual))? {
        Some(mut watch) if request.permits.model => {
            let is_due = watch.admit(draw);
            turn.outcome.writes.push(Write::Watch(method, watch));
            Ok(is_due)
        }
        Some(watch) if watch.is_in_doubt() => Ok(true),
        _ => {
            if draw < if offer.is_unusual { UNUSUAL_SPOT_CHECK_RATE } else { SPOT_CHECK_RATE } {
                turn.outcome.steps.push(Step::SpotCheckQueued);
                turn.outcome.writes.push(Write::QueueSpotCheck(id, method));
            }
            Ok(false)
        }
    }
}

/// `reply` is `None` if the model's failed, or was cut off or abandoned.
pub(super) fn conclude(
    turn: &mut Turn,
    id: RequestId,
    request: &Submission,
    Audit { by: Voter { method, .. }, offer }: Audit,
    reply: Option<TextId>,
) -> Result<(), Fault> {
    let Some(mut watch) = turn.inputs.look(|tables| tables.watch(method, offer.text, false))? else { return Ok(()) };
    let answer = offer.text;
    if let Some(reply) = reply {
        let finding = turn.inputs.look(|tables| tables.finding(request, method, answer, reply))?;
        let agreed = finding == Finding::Agreed;
        watch.note(finding);
        turn.outcome.steps.push(Step::Audited { method, text: answer, agreed });
        turn.outcome.writes.push(Write::Audited { request: id, method, answer, reply, agreed });
        // It may show that a part which the gate has let pass does matter.
        let conversation = request.conversation;
        turn.outcome.writes.extend((!agreed).then_some(Write::Compare { method, conversation, answer, reply }));
    } else {
        watch.miss();
    }
    turn.outcome.writes.push(Write::Watch(method, watch));
    Ok(())
}

/// With the model out of reach, the method answers after all, unless an earlier audit has put it in doubt.
pub(super) fn fall_back(turn: &mut Turn, request: &Submission, audit: Audit) -> Result<Option<Cleared>, Fault> {
    let Audit { by, offer } = audit;
    if turn.inputs.look(|tables| tables.watch(by.method, offer.text, false))?.is_some_and(|own| own.is_in_doubt()) {
        return Ok(None);
    }
    let claimant = Claimant::Method { by, is_repeat: offer.is_repeat };
    let cleared = exit::clear(turn, request, claimant, offer.text, offer.path())?.ok();
    turn.outcome.steps.extend(cleared.is_some().then_some(Step::MethodAnswered { method: by.method }));
    Ok(cleared)
}
