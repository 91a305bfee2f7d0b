//! Has the model read an unknown wording as a call to a known method, and then confirm the result.

use super::{Claimant, Fault, Listed, Path, Pending, Prompt, Recalled, Step, Turn, Write, exit, guidance, respond};
use crate::router::Voter;
use habitus_method::agreement::says;
use habitus_method::conversation::Conversation;
use habitus_method::{RequestId, TextId};
use habitus_synthesis::rewrite::{self, Called, Mismatch};
use habitus_synthesis::template::Utterance;
use serde::{Deserialize, Serialize};

const OFFERED_MAX: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Computed {
    method: Listed,
    /// The call with its result, for the trace.
    explained: TextId,
    result: TextId,
}

pub(super) fn offer_calls(
    turn: &mut Turn,
    id: RequestId,
    pending: &Pending,
    conversation: Conversation,
) -> Result<(), Fault> {
    if pending.callable.is_empty() {
        return guidance::guide(turn, id, &conversation, &pending.recalled);
    }
    let request = Utterance::new(&turn.inputs.text(pending.input())?);
    let (mut offered, mut methods, mut calls, mut objection) = (Vec::new(), Vec::new(), Vec::new(), None);
    for (rank, (listed, example)) in pending.callable.iter().enumerate() {
        let method = turn.inputs.method(listed.body)?;
        if rewrite::would_mislead(&method, &request) {
            return refuse_call(turn, id, pending, &format!("its numbers are unlike method {}'s", listed.id));
        }
        // A wording that a method knows and declined is no new wording.
        if method.wordings.iter().any(|wording| wording.template.reading.fill(&request).is_some()) {
            return guidance::guide(turn, id, &conversation, &pending.recalled);
        }
        let because_of = |word: String| format!("“{word}” makes it another question than method {}'s", listed.id);
        match rewrite::could_reword(&method, &request) {
            Err(Mismatch::NearCopy(word)) => return refuse_call(turn, id, pending, &because_of(word)),
            Err(Mismatch::Word(word)) if rank == 0 => objection = Some(because_of(word)),
            Ok(()) if offered.len() < OFFERED_MAX => {
                let text = turn.inputs.text(*example)?;
                // The likeliest comes last, nearest to the request.
                calls.splice(0..0, rewrite::as_call(&method, &Utterance::new(&text)).map(|call| (text, call)));
                offered.push((*listed, *example));
                methods.push(method);
            }
            _ => {}
        }
    }
    match objection {
        Some(why) if offered.is_empty() => return refuse_call(turn, id, pending, &why),
        None if offered.is_empty() => return guidance::guide(turn, id, &conversation, &pending.recalled),
        _ => {}
    }
    turn.pending.entry(id).and_modify(|pending| pending.callable = offered);
    let methods: Vec<_> = methods.iter().map(|method| &**method).collect();
    respond::call_model(turn, id, Prompt::Rewrite(rewrite::prompt(&methods, &calls, &request.text)));
    Ok(())
}

/// The request only looks like the methods'. Their answers would mislead the model, so it gets none.
fn refuse_call(turn: &mut Turn, id: RequestId, pending: &Pending, why: &str) -> Result<(), Fault> {
    let why = turn.inputs.keep(why)?;
    turn.outcome.steps.push(Step::CallRefused { why });
    let methods: Vec<_> =
        pending.callable.iter().map(|(listed, _)| turn.inputs.method(listed.body)).collect::<Result<_, _>>()?;
    let mut unrelated = Vec::new();
    for recalled in &pending.recalled {
        let is_of_a_method = match recalled {
            Recalled::Example { input, .. } => {
                let example = Utterance::new(&turn.inputs.text(*input)?);
                methods.iter().any(|method| rewrite::as_call(method, &example).is_some())
            }
            Recalled::Mistake { .. } | Recalled::Belief(_) => false,
            Recalled::Method { .. } | Recalled::Advice { .. } => true,
        };
        if !is_of_a_method {
            unrelated.push(recalled.clone());
        }
    }
    let conversation = turn.inputs.conversation(&pending.request)?;
    guidance::guide(turn, id, &conversation, &unrelated)
}

/// The method that the reply names, or else the likeliest.
fn called(turn: &mut Turn, pending: &Pending, reply: &str) -> Result<Option<Listed>, Fault> {
    for (listed, _) in &pending.callable {
        if rewrite::called(reply) == Some(&turn.inputs.method(listed.body)?.name) {
            return Ok(Some(*listed));
        }
    }
    Ok(pending.callable.first().map(|(listed, _)| *listed))
}

pub(super) fn on_rewritten(turn: &mut Turn, id: RequestId, pending: &Pending, reply: TextId) -> Result<(), Fault> {
    let (request, text) = (Utterance::new(&turn.inputs.text(pending.input())?), turn.inputs.text(reply)?);
    let Some(method) = called(turn, pending, &text)? else { return Ok(()) };
    let called = match run_call(turn, method, &request, &text)? {
        Ok(called) => called,
        Err(why) => return refuse_call(turn, id, pending, &why),
    };
    let explained = turn.inputs.keep(&format!("{} = {}", called.call, called.result))?;
    let computed = Computed { method, explained, result: turn.inputs.keep(&called.result)? };
    if let Err(why) = cleared(turn, pending, computed)? {
        return refuse_call(turn, id, pending, &why);
    }
    turn.pending.entry(id).and_modify(|pending| pending.computed = Some(computed));
    respond::call_model(turn, id, Prompt::Confirm(rewrite::confirmation(&called, &request.text)));
    Ok(())
}

/// The model has answered the request beside the result. `reply` is `None` if it was cut off.
pub(super) fn on_asked(turn: &mut Turn, id: RequestId, pending: &Pending, reply: Option<TextId>) -> Result<(), Fault> {
    let Some(computed) = pending.computed else { return Ok(()) };
    let (reply, result) = (reply.map(|own| turn.inputs.text(own)).transpose()?, turn.inputs.text(computed.result)?);
    if !reply.is_some_and(|reply| says(&reply, &result)) {
        let why = format!("the model did not take method {}'s result as the answer", computed.method.id);
        return refuse_call(turn, id, pending, &why);
    }
    match cleared(turn, pending, computed)? {
        Ok(cleared) => {
            turn.outcome.steps.push(Step::CallAccepted { method: computed.method.id, text: computed.explained });
            exit::deliver(turn, id, &pending.request, cleared);
            Ok(())
        }
        Err(why) => refuse_call(turn, id, pending, &why),
    }
}

fn cleared(turn: &mut Turn, pending: &Pending, computed: Computed) -> Result<Result<exit::Cleared, String>, Fault> {
    let Listed { id, context, .. } = computed.method;
    let claimant = Claimant::Method { by: Voter { method: id, context }, is_repeat: false };
    let verdict = exit::clear(turn, &pending.request, claimant, computed.result, Path::Guided)?;
    Ok(verdict.map_err(|refusal| format!("method {id}'s answer {}", refusal.why)))
}

/// The call that the model's reply makes and its result, or why there is none.
fn run_call(
    turn: &mut Turn,
    listed: Listed,
    request: &Utterance,
    reply: &str,
) -> Result<Result<Called, String>, Fault> {
    let (method, mut fault, mut failure) = (turn.inputs.method(listed.body)?, None, None);
    let computed = rewrite::answer_call(&method, request, reply, &mut |code, args| {
        let result = turn.inputs.run(listed, code, args).map_err(|error| format!("{:?}", fault.insert(error)))?;
        if code == method.code {
            failure = result.as_ref().err().cloned();
        }
        result
    });
    if let Some(failure) = failure {
        let why = turn.inputs.keep(&failure)?;
        turn.outcome.steps.push(Step::MethodFailed { method: listed.id, why });
        turn.outcome.writes.push(Write::Failure { method: listed.id, why });
    }
    fault.map_or(Ok(computed), Err)
}
