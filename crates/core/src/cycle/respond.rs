//! Takes a request from its arrival to its answer.

use super::procedures::{By, Found};
use super::{
    Answer, Effect, Fault, Path, Pending, Prompt, Purpose, Reading, Recalled, Reply, Request, Step, Turn, Write,
};
use habitus_method::contexts::Mode;
use habitus_method::{RequestId, TextId};

impl Turn<'_, '_> {
    pub(super) fn on_asked(&mut self, id: RequestId, request: &Request) -> Result<(), Fault> {
        let found = if request.permits.methods {
            self.without_the_model(id, request)?
        } else {
            Found::nothing("methods are turned off".to_owned())
        };
        self.act_on(id, request, found)
    }

    pub(super) fn act_on(&mut self, id: RequestId, request: &Request, found: Found) -> Result<(), Fault> {
        let (mut shadow, mut nearest, mut for_head) = (None, Vec::new(), None);
        let why = match found {
            Found::Answer { text, .. } if request.mode == Mode::Shadow => {
                self.outcome.steps.push(Step::WouldAnswer { text: *shadow.insert(text) });
                "its context is in shadow mode".to_owned()
            }
            Found::Answer { text, path, by } => {
                self.deliver(id, request, path, (text, Some(text)), by);
                return Ok(());
            }
            Found::NeedsVector(text) => {
                for_head = Some(text);
                "it waits for its embedding".to_owned()
            }
            Found::Nothing { why, nearest: found } => {
                let listens = request.mode != Mode::Shadow && request.permits.methods;
                if let Some(reply) = listens.then(|| self.listen(id, request, !found.is_empty())).transpose()?.flatten()
                {
                    let text = self.inputs.keep(&reply)?;
                    self.deliver(id, request, Path::Procedure, (text, None), None);
                    return Ok(());
                }
                nearest.extend(found.into_iter().filter(|_| request.mode != Mode::Shadow));
                why
            }
        };
        let pending = Pending {
            request: request.clone(),
            since: self.now,
            model_calls: 0,
            why: self.inputs.keep(&why)?,
            shadow,
            recalled: Vec::new(),
            callable: Vec::new(),
            awaits_head: for_head.is_some(),
            nearest,
            has_decided: false,
            forecast: None,
            trails: Vec::new(),
        };
        self.state.pending.insert(id, pending);
        let for_recall = request.guided_by.map(|reading| reading.input).into_iter().chain(request.recalls);
        let mut inputs: Vec<TextId> = for_head.map_or_else(|| for_recall.collect(), |input| vec![input]);
        inputs.dedup();
        if inputs.is_empty() {
            return self.on_embedded(id);
        }
        self.outcome.effects.push(Effect::Embed { request: id, inputs });
        Ok(())
    }

    pub(super) fn on_embedded(&mut self, id: RequestId) -> Result<(), Fault> {
        let Some(pending) = self.state.pending.get_mut(&id) else { return Ok(()) };
        // A head's choice spans the labels in doubt, which the nearest space may not.
        if !pending.nearest.is_empty() {
            pending.recalled.retain(|recalled| !matches!(recalled, Recalled::Example { .. }));
            pending.recalled.splice(0..0, pending.nearest.clone());
        }
        let pending = pending.clone();
        if !pending.request.permits.model {
            // The owner may give the answer, and it then rests on these.
            self.use_beliefs(id, &pending.recalled)?;
            if !pending.request.thinking.is_off() {
                let conversation = self.inputs.conversation(&pending.request)?;
                self.expand(id, &conversation, &pending.recalled)?;
            }
            self.deliver(id, &pending.request, Path::Declined, (pending.why, None), None);
            return Ok(());
        }
        let conversation = self.inputs.conversation(&pending.request)?;
        if pending.request.permits.methods && !conversation.has_history() && conversation.tools.is_none() {
            return self.offer_calls(id, &pending, conversation);
        }
        self.guide(id, &conversation, &pending.recalled)
    }

    pub(super) fn call_model(&mut self, id: RequestId, prompt: Prompt) {
        self.state.pending.entry(id).and_modify(|pending| pending.model_calls += 1);
        self.outcome.steps.push(Step::ModelCall { purpose: prompt.purpose() });
        self.outcome.effects.push(Effect::CallModel { request: id, prompt });
    }

    pub(super) fn on_replied(&mut self, id: RequestId, purpose: Purpose, reply: &Reply) -> Result<(), Fault> {
        let Some(pending) = self.state.pending.get(&id).cloned() else { return Ok(()) };
        match (purpose, reply) {
            (_, Reply::Failed(why)) => {
                self.state.pending.remove(&id);
                self.outcome.steps.push(Step::ModelFailed { why: *why });
                self.outcome.effects.push(Effect::Fail(self.inputs.text(*why)?));
            }
            (Purpose::Answer, Reply::Finished(text)) => {
                self.deliver(id, &pending.request, Path::Guided, (*text, Some(*text)), None)
            }
            (Purpose::Answer, Reply::Cut(text)) => {
                self.deliver(id, &pending.request, Path::Guided, (*text, None), None)
            }
            (Purpose::Rewrite, Reply::Finished(text) | Reply::Cut(text)) => {
                return self.on_rewritten(id, &pending, *text);
            }
        }
        Ok(())
    }

    pub(super) fn deliver(
        &mut self,
        id: RequestId,
        request: &Request,
        path: Path,
        (text, result): (TextId, Option<TextId>),
        by: Option<By>,
    ) {
        let pending = self.state.pending.remove(&id);
        let (model_calls, shadow, of_its_space) =
            pending.map_or((0, None, None), |pending| (pending.model_calls, pending.shadow, pending.forecast));
        let is_the_models = path == Path::Guided && by.is_none();
        let usual = self.state.self_model.forecast(is_the_models);
        let confidence = result.map(|_| of_its_space.filter(|_| is_the_models).unwrap_or(usual));
        let context = by.map_or(request.readings[0].context, |by| by.context);
        let own = request.readings.iter().find(|reading| reading.context == context).or(request.readings.last());
        let (method, reading) = (by.map(|by| by.method), Reading { context, ..*own.unwrap_or(&request.readings[0]) });
        let answer = Answer {
            id,
            request: request.clone(),
            path,
            text,
            result,
            method,
            reading,
            shadow,
            model_calls,
            confidence,
        };
        self.outcome.steps.push(if path == Path::Declined {
            Step::Declined { why: text }
        } else {
            Step::Answered { path, text, confidence }
        });
        self.outcome.writes.push(Write::Answer(answer.clone().into()));
        self.outcome.effects.push(Effect::Deliver(answer));
    }
}
