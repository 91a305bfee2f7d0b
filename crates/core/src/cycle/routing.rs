//! Looks for an answer without the model: a taught one, or the router's choice. Either must then pass the gate.

use super::auditing::{self, Audit};
use super::exit::{self, Cleared};
use super::{Claimant, Fault, Inputs, Path, Recalled, Step, Submission, Turn, Write};
use crate::router::{Ballot, Choice, Electorate, Offer, Opinion, Poll, Topic, Vote, route};
use habitus_method::json::is_same;
use habitus_method::{MethodId, RequestId, TextId};

pub(super) enum Found {
    Answer(Cleared),
    Audit(Audit),
    NeedsVector(TextId),
    Nothing {
        why: String,
        nearest: Vec<Recalled>,
        /// An answer that the gate held back, to be compared with the model's.
        withheld: Option<(MethodId, TextId)>,
    },
}

impl Found {
    pub fn nothing(why: impl Into<String>) -> Self {
        Self::Nothing { why: why.into(), nearest: Vec::new(), withheld: None }
    }
}

/// The methods' votes are recorded inputs, so replay needs neither the methods nor the sandbox.
struct Taped<'a, 'b> {
    inputs: &'a mut Inputs<'b>,
    request: &'a Submission,
}

impl Electorate for Taped<'_, '_> {
    type Error = Fault;

    fn poll(&mut self, poll: Poll) -> Result<Option<Ballot>, Fault> {
        self.inputs.look(|tables| tables.poll(self.request, poll))
    }

    fn are_alike(&mut self, one: TextId, other: TextId) -> Result<bool, Fault> {
        Ok(one == other || is_same(&self.inputs.text(one)?, &self.inputs.text(other)?))
    }
}

fn nearest_in(votes: &[Vote]) -> Vec<Recalled> {
    let nearest = votes.iter().find_map(|vote| match &vote.opinion {
        Opinion::Abstain { nearest, .. } if !nearest.is_empty() => Some(nearest),
        _ => None,
    });
    nearest.into_iter().flatten().map(|&(id, input, output)| Recalled::Example { id, input, output }).collect()
}

pub(super) fn without_the_model(turn: &mut Turn, id: RequestId, request: &Submission) -> Result<Found, Fault> {
    let verified = turn.inputs.look(|tables| tables.verified(request.conversation, request.caller.reader()))?;
    if let Some((example, text)) = verified.answer {
        return Ok(match exit::clear(turn, request, Claimant::Taught, text, Path::Procedure)? {
            Ok(cleared) => {
                turn.outcome.steps.push(Step::TaughtAnswer { example });
                Found::Answer(cleared)
            }
            Err(refusal) => Found::nothing(format!("the taught answer {}", refusal.why)),
        });
    }
    let follows_a_tool = !turn.inputs.outline(request)?.ends_with_user();
    let confirmation = follows_a_tool.then(|| confirmation(turn, id, request)).transpose()?.flatten();
    if let Some(found @ Found::Answer(_)) = confirmation {
        return Ok(found);
    }
    let unmatched = match (verified.mistakes.is_empty(), follows_a_tool) {
        (true, false) => "no taught answer or learned wording matches it",
        (true, true) => "the reply depends on a tool's data",
        (false, _) => "an earlier answer to this request was marked wrong, and no right one is known",
    };
    match route(&mut Taped { inputs: turn.inputs, request }, Topic::Request)? {
        (Choice::Answer(by, offer), votes) => {
            trace_votes(turn, &votes);
            put_to_the_gate(turn, id, request, Claimant::Method { by, is_repeat: offer.is_repeat }, by.method, offer)
        }
        (choice, votes) => confirmation.map_or_else(|| without_an_answer(turn, &choice, &votes, unmatched), Ok),
    }
}

/// Only after a command that a method reads as the one call that was made. It then needs no proof of its own.
fn confirmation(turn: &mut Turn, id: RequestId, request: &Submission) -> Result<Option<Found>, Fault> {
    let mut taped = Taped { inputs: turn.inputs, request };
    let (choice, votes) = route(&mut taped, Topic::Command)?;
    let (command, is_taken_over) = match (choice, votes.first()) {
        (Choice::Answer(by, _), _) => (by, true),
        (Choice::Nobody, Some(vote)) => (vote.by, false),
        _ => return Ok(None),
    };
    match route(&mut taped, Topic::FollowUp { is_taken_over })? {
        (Choice::Answer(by, offer), _) => {
            put_to_the_gate(turn, id, request, Claimant::FollowUp { by, command }, by.method, offer).map(Some)
        }
        (_, votes) if votes.is_empty() => Ok(None),
        (choice, votes) => without_an_answer(turn, &choice, &votes, "no confirmation is known").map(Some),
    }
}

fn trace_votes(turn: &mut Turn, votes: &[Vote]) {
    for Vote { by, opinion, failure } in votes {
        if let Some(why) = *failure {
            turn.outcome.steps.push(Step::MethodFailed { method: by.method, why });
            turn.outcome.writes.push(Write::Failure { method: by.method, why });
        }
        if let Some(why) = opinion.why() {
            turn.outcome.steps.push(Step::MethodDeclined { method: by.method, why });
        }
    }
}

fn without_an_answer(turn: &mut Turn, choice: &Choice, votes: &[Vote], unmatched: &str) -> Result<Found, Fault> {
    let why = match (choice, votes.iter().find_map(|vote| vote.opinion.why())) {
        (Choice::NeedsVector(text), _) => return Ok(Found::NeedsVector(*text)),
        (Choice::Disputed, _) => "two rules apply, and they disagree".to_owned(),
        (&Choice::Vetoed(why), _) | (_, Some(why)) => turn.inputs.text(why)?,
        _ => unmatched.to_owned(),
    };
    trace_votes(turn, votes);
    Ok(Found::Nothing { why, nearest: nearest_in(votes), withheld: None })
}

fn put_to_the_gate(
    turn: &mut Turn,
    id: RequestId,
    request: &Submission,
    claimant: Claimant,
    method: MethodId,
    offer: Offer,
) -> Result<Found, Fault> {
    // A model words each confirmation anew, so its dissent would say nothing.
    let is_comparable = matches!(claimant, Claimant::Method { .. });
    match exit::clear(turn, request, claimant, offer.text, offer.path())? {
        Ok(cleared) => {
            if let Claimant::Method { by, .. } = claimant
                && auditing::is_due(turn, id, request, Audit { by, offer })?
            {
                return Ok(match request.permits.model {
                    true => Found::Audit(Audit { by, offer }),
                    false => {
                        Found::nothing(format!("an audit has put method {method} in doubt, and it waits for more"))
                    }
                });
            }
            turn.outcome.steps.push(Step::MethodAnswered { method });
            Ok(Found::Answer(cleared))
        }
        Err(refusal) => {
            let why = format!("method {method}'s answer {}", refusal.why);
            let kept = turn.inputs.keep(&why)?;
            turn.outcome.steps.push(Step::MethodDeclined { method, why: kept });
            let withheld = (refusal.is_unproven && is_comparable).then_some((method, offer.text));
            Ok(Found::Nothing { why, nearest: Vec::new(), withheld })
        }
    }
}
