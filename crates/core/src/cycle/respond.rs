//! Takes a request from its arrival to its answer.

use super::hearing::Listening;
use super::routing::{self, Found};
use super::{
    Effect, Fault, ModelReply, Needs, Pending, Prompt, Purpose, Recalled, Step, Submission, Turn, Write, auditing,
    exit, expanding, guidance, hearing, recalling, rewording,
};
use habitus_method::contexts::Mode;
use habitus_method::{RequestId, TextId};

pub(super) fn on_asked(turn: &mut Turn, id: RequestId, request: &Submission) -> Result<(), Fault> {
    let found = if request.permits.methods {
        routing::without_the_model(turn, id, request)?
    } else {
        Found::nothing("methods are turned off")
    };
    act_on(turn, id, request, found)
}

/// A method has asked for the request's vector, and is now asked again.
pub(super) fn on_embedded_for_a_method(turn: &mut Turn, id: RequestId, has_vector: bool) -> Result<(), Fault> {
    let Some(pending) = turn.pending.remove(&id) else { return Ok(()) };
    let found = match has_vector.then(|| routing::without_the_model(turn, id, &pending.request)).transpose()? {
        None | Some(Found::NeedsVector(_)) => {
            Found::nothing("its label method needs the embedder, which is not at hand")
        }
        Some(found) => found,
    };
    act_on(turn, id, &pending.request, found)
}

fn act_on(turn: &mut Turn, id: RequestId, request: &Submission, found: Found) -> Result<(), Fault> {
    let (mut shadow, mut nearest, mut withheld, mut for_head) = (None, Vec::new(), None, None);
    let (mut audit, mut said) = (None, None);
    let why = match found {
        Found::Answer(cleared) if request.mode == Mode::Shadow => {
            turn.outcome.steps.push(Step::WouldAnswer { text: *shadow.insert(cleared.text()) });
            "its context is in shadow mode".to_owned()
        }
        Found::Answer(cleared) => {
            exit::deliver(turn, id, request, cleared);
            return Ok(());
        }
        Found::Audit(due) => format!("it is an audit of method {}", audit.insert(due).by.method),
        Found::NeedsVector(text) => {
            for_head = Some(text);
            "it waits for its embedding".to_owned()
        }
        Found::Nothing { why, nearest: found, withheld: held } => {
            let listens = request.mode != Mode::Shadow && request.permits.methods && request.caller.is_the_owner();
            match listens.then(|| hearing::listen(turn, id, request, !found.is_empty())).transpose()? {
                Some(Listening::Answered) => return Ok(()),
                Some(Listening::Later(message)) => said = Some(message),
                Some(Listening::Deaf) | None => {}
            }
            nearest.extend(found.into_iter().filter(|_| request.mode != Mode::Shadow));
            withheld = held;
            why
        }
    };
    let pending = Pending {
        request: request.clone(),
        model_calls: 0,
        why: turn.inputs.keep(&why)?,
        shadow,
        withheld,
        audit,
        recalled: Vec::new(),
        callable: Vec::new(),
        computed: None,
        said,
        awaits_head: for_head.is_some(),
        nearest,
        has_decided: false,
        forecast: None,
        trails: Vec::new(),
    };
    turn.pending.insert(id, pending);
    if let Some(audit) = audit {
        call_model(turn, id, Prompt::Audit(audit.by.method));
        return Ok(());
    }
    let to_decide =
        if request.thinking.is_off() || for_head.is_some() { None } else { expanding::message(turn, request)? };
    let for_recall =
        [request.guided_by.map(|reading| reading.input), request.recalls, request.recalls_unnamed, said, to_decide];
    let mut inputs: Vec<TextId> =
        for_head.map_or_else(|| for_recall.into_iter().flatten().collect(), |input| vec![input]);
    inputs.sort_unstable();
    inputs.dedup();
    if inputs.is_empty() {
        return on_embedded(turn, id);
    }
    let recalling = request.recalls.is_some() && for_head.is_none();
    let needs = Needs { hearing: said.is_some(), deciding: to_decide.is_some(), recalling };
    turn.outcome.effects.push(Effect::Embed { request: id, inputs, needs });
    Ok(())
}

pub(super) fn on_embedded(turn: &mut Turn, id: RequestId) -> Result<(), Fault> {
    let Some(pending) = turn.pending.get_mut(&id) else { return Ok(()) };
    // A head's choice spans the labels in doubt, which the nearest space may not.
    if !pending.nearest.is_empty() {
        pending.recalled.retain(|recalled| !matches!(recalled, Recalled::Example { .. }));
        pending.recalled.splice(0..0, pending.nearest.clone());
    }
    let pending = pending.clone();
    if hearing::take_in(turn, id, &pending)? {
        return Ok(());
    }
    if !pending.request.permits.model {
        // The owner may give the answer, and it then rests on these.
        recalling::use_beliefs(turn, id, &pending.recalled)?;
        if !pending.request.thinking.is_off() {
            let conversation = turn.inputs.conversation(&pending.request)?;
            expanding::expand(turn, id, &conversation, &pending.recalled)?;
        }
        exit::decline(turn, id, &pending.request, pending.why);
        return Ok(());
    }
    let conversation = turn.inputs.conversation(&pending.request)?;
    if pending.request.permits.methods && !conversation.has_history() && conversation.tools.is_none() {
        return rewording::offer_calls(turn, id, &pending, conversation);
    }
    guidance::guide(turn, id, &conversation, &pending.recalled)
}

pub(super) fn call_model(turn: &mut Turn, id: RequestId, prompt: Prompt) {
    let why = turn.pending.get_mut(&id).map(|pending| {
        pending.model_calls += 1;
        pending.why
    });
    turn.outcome.steps.push(Step::ModelCall { purpose: prompt.purpose(), why });
    turn.outcome.effects.push(Effect::CallModel { request: id, prompt });
}

pub(super) fn on_replied(turn: &mut Turn, id: RequestId, purpose: Purpose, reply: &ModelReply) -> Result<(), Fault> {
    let Some(pending) = turn.pending.get(&id).cloned() else { return Ok(()) };
    match (pending.audit, reply) {
        (None, _) => {}
        (Some(audit), ModelReply::Unavailable(why)) => {
            auditing::conclude(turn, id, &pending.request, audit, None)?;
            if let Some(cleared) = auditing::fall_back(turn, &pending.request, audit)? {
                turn.outcome.steps.push(Step::ModelFailed { why: *why });
                exit::deliver(turn, id, &pending.request, cleared);
                return Ok(());
            }
        }
        (Some(audit), ModelReply::Finished(text)) => {
            auditing::conclude(turn, id, &pending.request, audit, Some(*text))?
        }
        (Some(audit), _) => auditing::conclude(turn, id, &pending.request, audit, None)?,
    }
    match (purpose, reply) {
        (_, ModelReply::Failed(why) | ModelReply::Unavailable(why)) => {
            turn.pending.remove(&id);
            turn.outcome.steps.push(Step::ModelFailed { why: *why });
            turn.outcome.effects.push(Effect::Fail(turn.inputs.text(*why)?));
        }
        (Purpose::Answer, ModelReply::Finished(text)) => {
            if let Some((method, answer)) = pending.withheld {
                let conversation = pending.request.conversation;
                turn.outcome.writes.push(Write::Compare { method, conversation, answer, reply: *text });
            }
            exit::relay(turn, id, &pending.request, *text, Some(*text));
        }
        (Purpose::Answer, ModelReply::Cut(text)) => exit::relay(turn, id, &pending.request, *text, None),
        (Purpose::Rewrite, ModelReply::Finished(text) | ModelReply::Cut(text)) => {
            return rewording::on_rewritten(turn, id, &pending, *text);
        }
        (Purpose::Confirm, ModelReply::Finished(text)) => return rewording::on_asked(turn, id, &pending, Some(*text)),
        (Purpose::Confirm, ModelReply::Cut(_)) => return rewording::on_asked(turn, id, &pending, None),
    }
    Ok(())
}
