//! Takes a request from its arrival to its answer.

use super::procedures::Found;
use super::{Answer, Effect, Fault, Listed, Path, Pending, Prompt, Purpose, Reply, Request, Step, Turn, Write};
use crate::contexts::Mode;
use crate::{RequestId, TextId};

impl Turn<'_, '_> {
    pub(super) fn on_asked(&mut self, id: RequestId, request: &Request) -> Result<(), Fault> {
        let found = if request.permits.methods {
            self.without_the_model(id, request)?
        } else {
            Found::Nothing { why: "methods are turned off".to_owned() }
        };
        let (why, shadow) = match found {
            Found::Answer { text, .. } if request.mode == Mode::Shadow => {
                self.outcome.steps.push(Step::WouldAnswer { text });
                ("its context is in shadow mode".to_owned(), Some(text))
            }
            Found::Answer { text, path, method } => {
                self.deliver(id, request, path, (text, Some(text)), method);
                return Ok(());
            }
            Found::Nothing { why } => (why, None),
        };
        let why = self.inputs.keep(&why)?;
        let (recalled, callable) = (Vec::new(), Vec::new());
        let pending =
            Pending { request: request.clone(), since: self.now, model_calls: 0, why, shadow, recalled, callable };
        self.state.pending.insert(id, pending);
        match request.guided_by {
            Some(reading) => self.outcome.effects.push(Effect::Embed { request: id, input: reading.input }),
            None => self.on_embedded(id)?,
        }
        Ok(())
    }

    pub(super) fn on_embedded(&mut self, id: RequestId) -> Result<(), Fault> {
        let Some(pending) = self.state.pending.get(&id).cloned() else { return Ok(()) };
        if !pending.request.permits.model {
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
        method: Option<Listed>,
    ) {
        let (model_calls, shadow) =
            self.state.pending.remove(&id).map_or((0, None), |pending| (pending.model_calls, pending.shadow));
        let own =
            request.readings.iter().find(|reading| method.is_some_and(|listed| listed.context == reading.context));
        let (method, reading) = (method.map(|listed| listed.id), *own.unwrap_or(&request.readings[0]));
        let answer = Answer { id, request: request.clone(), path, text, result, method, reading, shadow, model_calls };
        self.outcome.steps.push(if path == Path::Declined {
            Step::Declined { why: text }
        } else {
            Step::Answered { path, text }
        });
        self.outcome.writes.push(Write::Answer(answer.clone()));
        self.outcome.effects.push(Effect::Deliver(answer));
    }
}
