//! Answers without the model: a taught answer, or a method whose guard accepts the request.

use super::{Fault, Listed, Path, Request, Step, Turn, Write};
use crate::conversation::Role;
use crate::methods::template::Utterance;
use crate::methods::{Attempt, Method, Origin, Run, Stage};
use crate::{RequestId, TextId};

const SPOT_CHECK_RATE: f64 = 0.02;
const UNUSUAL_SPOT_CHECK_RATE: f64 = 0.1;

pub enum Found {
    Answer { text: TextId, path: Path, method: Option<Listed> },
    Nothing { why: String },
}

impl Turn<'_, '_> {
    /// Lets `use_method` run the method's code, and says whether all of it ran compiled.
    pub(super) fn with_code<T>(
        &mut self,
        listed: Listed,
        use_method: impl FnOnce(&Method, Run) -> T,
    ) -> Result<(T, bool), Fault> {
        let method = self.inputs.method(listed.body)?;
        let (mut fault, mut failure, mut is_compiled) = (None, None, false);
        let result = use_method(&method, &mut |code, args| {
            let (result, was_compiled) =
                self.inputs.run(listed, code, args).map_err(|error| format!("{:?}", fault.insert(error)))?;
            if code == method.code {
                is_compiled = was_compiled;
                failure = result.as_ref().err().cloned();
            }
            result
        });
        if let Some(failure) = failure {
            let why = self.inputs.keep(&failure)?;
            self.outcome.steps.push(Step::MethodFailed { method: listed.id, why });
            self.outcome.writes.push(Write::Failure { method: listed.id, why });
        }
        fault.map_or(Ok((result, is_compiled)), Err)
    }

    pub(super) fn without_the_model(&mut self, id: RequestId, request: &Request) -> Result<Found, Fault> {
        let verified = self.inputs.look(|tables| tables.verified(request.conversation))?;
        if let Some((example, text)) = verified.answer {
            self.outcome.steps.push(Step::TaughtAnswer { example });
            return Ok(Found::Answer { text, path: Path::Procedure, method: None });
        }
        if self.inputs.conversation(request)?.turns.last().is_none_or(|(role, _)| *role != Role::User) {
            return Ok(Found::Nothing { why: "the reply depends on a tool's data".to_owned() });
        }
        let utterance = Utterance::new(&self.inputs.text(request.input)?);
        let (mut all, mut answered_by) = (Attempt::Unlike, None);
        for context in &request.contexts {
            for listed in self.inputs.look(|tables| tables.shortlist(*context, &utterance))? {
                let (attempt, is_compiled) = self.try_method(listed, &utterance)?;
                if matches!(attempt, Attempt::Answer(_)) {
                    answered_by.get_or_insert((listed, is_compiled));
                }
                all = all.and(attempt);
            }
        }
        let why = match (all, answered_by) {
            (Attempt::Answer(answer), Some((listed, is_compiled))) => {
                let text = self.inputs.keep(&answer)?;
                if !verified.mistakes.contains(&text) {
                    self.outcome.steps.push(Step::MethodAnswered { method: listed.id });
                    self.maybe_spot_check(id, listed, &utterance)?;
                    return Ok(Found::Answer {
                        text,
                        path: if is_compiled { Path::Compiled } else { Path::Procedure },
                        method: Some(listed),
                    });
                }
                format!("method {}'s answer to this request was marked wrong", listed.id)
            }
            (Attempt::Doubt(why) | Attempt::Outside(why), _) => why,
            _ if !verified.mistakes.is_empty() => {
                "an earlier answer to this request was marked wrong, and no right one is known".to_owned()
            }
            _ => "no taught answer or learned wording matches it".to_owned(),
        };
        Ok(Found::Nothing { why })
    }

    fn try_method(&mut self, listed: Listed, request: &Utterance) -> Result<(Attempt, bool), Fault> {
        let name = format!("method {} ({})", listed.id, self.inputs.method(listed.body)?.name);
        let (attempt, is_compiled) = match listed.stage {
            Stage::Active | Stage::Compiled => self.with_code(listed, |method, run| method.attempt(request, run))?,
            // Code that may not answer does not run either.
            _ => (self.inputs.method(listed.body)?.attempt(request, &mut |_, _| Err(String::new())), false),
        };
        let attempt = match (attempt, listed.stage) {
            (Attempt::Unlike, _) => return Ok((Attempt::Unlike, false)),
            (Attempt::Outside(why), _) => Attempt::Outside(format!("it is worded like {name}, but {why}")),
            (_, Stage::Candidate) => Attempt::Outside(format!(
                "{name} fits, but is still a candidate: teach more examples, or run `habitus method approve {}`",
                listed.id
            )),
            // An import that examples here contradict must not stand in the way of what they teach.
            (_, Stage::Suspended) if self.inputs.method(listed.body)?.origin == Origin::Imported => {
                Attempt::Outside(format!("{name} is suspended"))
            }
            (_, Stage::Suspended) => Attempt::Doubt(format!(
                "{name} is suspended until it is relearned: teach examples of its rule as it is now"
            )),
            (_, Stage::Disabled) => Attempt::Doubt(format!("{name} is disabled")),
            (Attempt::Doubt(why), _) => Attempt::Doubt(format!("{name} fits, but {why}")),
            (answer, _) => answer,
        };
        if let Attempt::Outside(why) | Attempt::Doubt(why) = &attempt {
            let why = self.inputs.keep(why)?;
            self.outcome.steps.push(Step::MethodDeclined { method: listed.id, why });
        }
        Ok((attempt, is_compiled))
    }

    fn maybe_spot_check(&mut self, id: RequestId, listed: Listed, request: &Utterance) -> Result<(), Fault> {
        let draw = self.inputs.look(|tables| Ok(tables.draw()))?;
        if draw < SPOT_CHECK_RATE
            || draw < UNUSUAL_SPOT_CHECK_RATE && !self.inputs.method(listed.body)?.is_usual(request)
        {
            self.outcome.steps.push(Step::SpotCheckQueued);
            self.outcome.writes.push(Write::QueueSpotCheck(id, listed.id));
        }
        Ok(())
    }
}
