//! Takes a request from its arrival to its answer.

use super::procedures::Found;
use super::{Answer, Effect, Fault, Listed, Path, Pending, Purpose, Recalled, Reply, Request, Step, Turn, Write};
use crate::conversation::Conversation;
use crate::methods::rewrite::{self, Mismatch};
use crate::methods::template::Utterance;
use crate::{RequestId, TextId};

impl Turn<'_, '_> {
    pub(super) fn on_asked(&mut self, id: RequestId, request: &Request) -> Result<(), Fault> {
        let found = if request.permits.methods {
            self.without_the_model(id, request)?
        } else {
            Found::Nothing { why: "methods are turned off".to_owned() }
        };
        match found {
            Found::Answer { text, path, method } => self.deliver(id, request, path, (text, Some(text)), method),
            Found::Nothing { why } => {
                let why = self.inputs.keep(&why)?;
                self.state.pending.insert(
                    id,
                    Pending { request: request.clone(), since: self.now, model_calls: 0, why, recalled: Vec::new() },
                );
                self.outcome.effects.push(Effect::Embed { request: id, input: request.input });
            }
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
        let Some((listed, example)) =
            recalled_method(&pending).filter(|_| pending.request.permits.methods && !conversation.has_history())
        else {
            return self.guide(id, conversation, &pending.recalled);
        };
        let (method, request) =
            (self.inputs.method(listed.body)?, Utterance::new(&self.inputs.text(pending.request.input)?));
        // A wording that the method knows and declined is no new wording.
        let is_known = method.wordings.iter().any(|wording| wording.template.reading.fill(&request).is_some());
        match method.could_reword(&request) {
            Ok(()) if !is_known => {
                let mut examples = vec![example];
                examples.extend(pending.recalled.iter().filter_map(|recalled| match recalled {
                    Recalled::Example { input, .. } if *input != example => Some(*input),
                    _ => None,
                }));
                let texts: Vec<String> =
                    examples.into_iter().map(|input| self.inputs.text(input)).collect::<Result<_, _>>()?;
                let calls: Vec<(String, String)> = texts
                    .into_iter()
                    .filter_map(|text| {
                        Some((method.as_call(&Utterance::new(&text))?, text)).map(|(call, text)| (text, call))
                    })
                    .collect();
                self.call_model(id, Purpose::Rewrite, rewrite::prompt(&[&method], &calls, &request.text));
                Ok(())
            }
            Err(Mismatch::Word(word)) => self.refuse_call(
                id,
                &pending,
                &format!("“{word}” makes it another question than method {}'s", listed.id),
            ),
            Ok(()) | Err(Mismatch::Numbers) => self.guide(id, conversation, &pending.recalled),
        }
    }

    /// The request only looks like the method's. Their answers would mislead the model, so it gets none.
    fn refuse_call(&mut self, id: RequestId, pending: &Pending, why: &str) -> Result<(), Fault> {
        let why = self.inputs.keep(why)?;
        self.outcome.steps.push(Step::CallRefused { why });
        let method = recalled_method(pending).map(|(listed, _)| self.inputs.method(listed.body)).transpose()?;
        let mut unrelated = Vec::new();
        for recalled in &pending.recalled {
            let is_of_the_method = match recalled {
                Recalled::Example { input, .. } => {
                    let example = Utterance::new(&self.inputs.text(*input)?);
                    method.as_ref().is_some_and(|method| method.as_call(&example).is_some())
                }
                Recalled::Mistake { .. } => false,
                Recalled::Method { .. } | Recalled::Advice { .. } => true,
            };
            unrelated.extend((!is_of_the_method).then(|| recalled.clone()));
        }
        let conversation = self.inputs.conversation(&pending.request)?;
        self.guide(id, conversation, &unrelated)
    }

    pub(super) fn call_model(&mut self, id: RequestId, purpose: Purpose, prompt: Conversation) {
        self.state.pending.entry(id).and_modify(|pending| pending.model_calls += 1);
        self.outcome.steps.push(Step::ModelCall { purpose, turns: prompt.turns.len() });
        self.outcome.effects.push(Effect::CallModel { request: id, purpose, prompt });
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

    fn on_rewritten(&mut self, id: RequestId, pending: &Pending, reply: TextId) -> Result<(), Fault> {
        let Some((listed, _)) = recalled_method(pending) else { return Ok(()) };
        let (request, text) = (Utterance::new(&self.inputs.text(pending.request.input)?), self.inputs.text(reply)?);
        let (call, result) = match self.with_code(listed, |method, run| method.answer_call(&request, &text, run))?.0 {
            Ok(computed) => computed,
            Err(why) => return self.refuse_call(id, pending, &why),
        };
        let (explained, result) = (self.inputs.keep(&format!("{call} = {result}"))?, self.inputs.keep(&result)?);
        if self.inputs.look(|tables| tables.verified(pending.request.conversation))?.mistakes.contains(&result) {
            return self.refuse_call(id, pending, "this answer was marked wrong before");
        }
        self.outcome.steps.push(Step::CallAccepted { method: listed.id, text: reply });
        self.deliver(id, &pending.request, Path::Guided, (explained, Some(result)), Some(listed));
        Ok(())
    }

    fn deliver(
        &mut self,
        id: RequestId,
        request: &Request,
        path: Path,
        (text, result): (TextId, Option<TextId>),
        method: Option<Listed>,
    ) {
        let model_calls = self.state.pending.remove(&id).map_or(0, |pending| pending.model_calls);
        let method = method.map(|listed| (listed.id, listed.context));
        let answer = Answer { id, request: request.clone(), path, text, result, method, model_calls };
        self.outcome.steps.push(if path == Path::Declined {
            Step::Declined { why: text }
        } else {
            Step::Answered { path, text }
        });
        self.outcome.writes.push(Write::Answer(answer.clone()));
        self.outcome.effects.push(Effect::Deliver(answer));
    }
}

fn recalled_method(pending: &Pending) -> Option<(Listed, TextId)> {
    pending.recalled.iter().find_map(|recalled| {
        if let Recalled::Method { method, example } = recalled { Some((*method, *example)) } else { None }
    })
}
