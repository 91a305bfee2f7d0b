//! Has the model read an unknown wording as a call to a known method.

use super::{Fault, Listed, Path, Pending, Prompt, Recalled, Step, Turn};
use habitus_method::conversation::Conversation;
use habitus_method::{RequestId, TextId};
use habitus_synthesis::rewrite::{self, Mismatch};
use habitus_synthesis::template::Utterance;

const OFFERED_MAX: usize = 2;

impl Turn<'_, '_> {
    pub(super) fn offer_calls(
        &mut self,
        id: RequestId,
        pending: &Pending,
        conversation: Conversation,
    ) -> Result<(), Fault> {
        let request = Utterance::new(&self.inputs.text(pending.input())?);
        let (mut offered, mut methods, mut calls, mut objection) = (Vec::new(), Vec::new(), Vec::new(), None);
        for (rank, (listed, example)) in pending.callable.iter().enumerate() {
            let method = self.inputs.method(listed.body)?;
            if method.would_mislead(&request) {
                return self.refuse_call(id, pending, &format!("its numbers are unlike method {}'s", listed.id));
            }
            // A wording that a method knows and declined is no new wording.
            if method.wordings.iter().any(|wording| wording.template.reading.fill(&request).is_some()) {
                return self.guide(id, &conversation, &pending.recalled);
            }
            let because_of = |word: String| format!("“{word}” makes it another question than method {}'s", listed.id);
            match method.could_reword(&request) {
                Err(Mismatch::NearCopy(word)) => return self.refuse_call(id, pending, &because_of(word)),
                Err(Mismatch::Word(word)) if rank == 0 => objection = Some(because_of(word)),
                Ok(()) if offered.len() < OFFERED_MAX => {
                    let text = self.inputs.text(*example)?;
                    // The likeliest comes last, nearest to the request.
                    calls.splice(0..0, method.as_call(&Utterance::new(&text)).map(|call| (text, call)));
                    offered.push((*listed, *example));
                    methods.push(method);
                }
                _ => {}
            }
        }
        match objection {
            Some(why) if offered.is_empty() => return self.refuse_call(id, pending, &why),
            None if offered.is_empty() => return self.guide(id, &conversation, &pending.recalled),
            _ => {}
        }
        self.state.pending.entry(id).and_modify(|pending| pending.callable = offered);
        let methods: Vec<_> = methods.iter().map(|method| &**method).collect();
        self.call_model(id, Prompt::Rewrite(rewrite::prompt(&methods, &calls, &request.text)));
        Ok(())
    }

    /// The request only looks like the methods'. Their answers would mislead the model, so it gets none.
    fn refuse_call(&mut self, id: RequestId, pending: &Pending, why: &str) -> Result<(), Fault> {
        let why = self.inputs.keep(why)?;
        self.outcome.steps.push(Step::CallRefused { why });
        let methods: Vec<_> =
            pending.callable.iter().map(|(listed, _)| self.inputs.method(listed.body)).collect::<Result<_, _>>()?;
        let mut unrelated = Vec::new();
        for recalled in &pending.recalled {
            let is_of_a_method = match recalled {
                Recalled::Example { input, .. } => {
                    let example = Utterance::new(&self.inputs.text(*input)?);
                    methods.iter().any(|method| method.as_call(&example).is_some())
                }
                Recalled::Mistake { .. } | Recalled::Belief(_) => false,
                Recalled::Method { .. } | Recalled::Advice { .. } => true,
            };
            unrelated.extend((!is_of_a_method).then(|| recalled.clone()));
        }
        let conversation = self.inputs.conversation(&pending.request)?;
        self.guide(id, &conversation, &unrelated)
    }

    /// The method that the reply names, or else the likeliest.
    fn called(&mut self, pending: &Pending, reply: &str) -> Result<Option<Listed>, Fault> {
        for (listed, _) in &pending.callable {
            if rewrite::called(reply) == Some(&self.inputs.method(listed.body)?.name) {
                return Ok(Some(*listed));
            }
        }
        Ok(pending.callable.first().map(|(listed, _)| *listed))
    }

    pub(super) fn on_rewritten(&mut self, id: RequestId, pending: &Pending, reply: TextId) -> Result<(), Fault> {
        let (request, text) = (Utterance::new(&self.inputs.text(pending.input())?), self.inputs.text(reply)?);
        let Some(listed) = self.called(pending, &text)? else { return Ok(()) };
        let (call, result) = match self.with_code(listed, |method, run| method.answer_call(&request, &text, run))?.0 {
            Ok(computed) => computed,
            Err(why) => return self.refuse_call(id, pending, &why),
        };
        let (explained, result) = (self.inputs.keep(&format!("{call} = {result}"))?, self.inputs.keep(&result)?);
        if self.inputs.look(|tables| tables.verified(pending.request.conversation))?.mistakes.contains(&result) {
            return self.refuse_call(id, pending, "this answer was marked wrong before");
        }
        self.outcome.steps.push(Step::CallAccepted { method: listed.id, text: reply });
        self.deliver(id, &pending.request, Path::Guided, (explained, Some(result)), Some(listed.into()));
        Ok(())
    }
}
