//! The three ends of a request: an answer that has passed the gate, the model's own reply, or a decline.

use super::{Answer, Effect, Fault, Path, Reading, Step, Submission, Turn, Write};
use crate::router::Voter;
use habitus_method::{RequestId, TextId};
use serde::{Deserialize, Serialize};

/// Who wants to answer in the model's place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claimant {
    /// This very request was taught or confirmed.
    Taught,
    Method {
        by: Voter,
        is_repeat: bool,
    },
    /// A method that speaks after a tool has carried out this other method's command.
    FollowUp {
        by: Voter,
        command: Voter,
    },
    /// The mind, which was told something or asked about itself.
    Talk,
    /// The findings of an expansion.
    Findings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Objection<T = TextId> {
    /// It reads on from “the answer”.
    pub why: T,
    /// Only a part that the method does not read stands in the way.
    pub is_unproven: bool,
}

/// An answer that has passed the gate. Nothing else can be delivered, and only [`clear`] makes one.
pub(super) struct Cleared {
    claimant: Claimant,
    text: TextId,
    path: Path,
}

impl Cleared {
    pub fn text(&self) -> TextId {
        self.text
    }
}

pub(super) fn clear(
    turn: &mut Turn,
    request: &Submission,
    claimant: Claimant,
    text: TextId,
    path: Path,
) -> Result<Result<Cleared, Objection<String>>, Fault> {
    turn.inputs.vouch_for(request, text)?;
    Ok(match turn.inputs.look(|tables| tables.gate(request, claimant, text))? {
        Some(Objection { why, is_unproven }) => Err(Objection { why: turn.inputs.text(why)?, is_unproven }),
        None => Ok(Cleared { claimant, text, path }),
    })
}

pub(super) fn deliver(turn: &mut Turn, id: RequestId, request: &Submission, Cleared { claimant, text, path }: Cleared) {
    let (result, by) = match claimant {
        Claimant::Method { by, .. } | Claimant::FollowUp { by, .. } => (Some(text), Some(by)),
        Claimant::Taught | Claimant::Findings => (Some(text), None),
        // There is nothing in it to verify.
        Claimant::Talk => (None, None),
    };
    finish(turn, id, request, path, (text, result), by);
}

/// `result` is `None` for a reply that was cut off.
pub(super) fn relay(turn: &mut Turn, id: RequestId, request: &Submission, reply: TextId, result: Option<TextId>) {
    finish(turn, id, request, Path::Guided, (reply, result), None);
}

pub(super) fn decline(turn: &mut Turn, id: RequestId, request: &Submission, why: TextId) {
    finish(turn, id, request, Path::Declined, (why, None), None);
}

fn finish(
    turn: &mut Turn,
    id: RequestId,
    request: &Submission,
    path: Path,
    (text, result): (TextId, Option<TextId>),
    by: Option<Voter>,
) {
    let pending = turn.pending.remove(&id);
    let (model_calls, shadow, of_its_space) =
        pending.map_or((0, None, None), |pending| (pending.model_calls, pending.shadow, pending.forecast));
    let is_the_models = path == Path::Guided && by.is_none();
    let usual = turn.state.self_model.forecast(is_the_models);
    let confidence = result.map(|_| of_its_space.filter(|_| is_the_models).unwrap_or(usual));
    let context = by.map_or(request.readings[0].context, |by| by.context);
    let own = request.readings.iter().find(|reading| reading.context == context).or(request.readings.last());
    let (method, reading) = (by.map(|by| by.method), Reading { context, ..*own.unwrap_or(&request.readings[0]) });
    let answer =
        Answer { id, request: request.clone(), path, text, result, method, reading, shadow, model_calls, confidence };
    turn.outcome.steps.push(if path == Path::Declined {
        Step::Declined { why: text }
    } else {
        Step::Answered { path, text, confidence }
    });
    turn.outcome.writes.push(Write::Answer(answer.clone().into()));
    turn.outcome.effects.push(Effect::Deliver(answer));
}
