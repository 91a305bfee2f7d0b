//! Answers without the model: a taught answer, or a method whose guard accepts the request.

use super::{Fault, Inputs, Listed, Path, Recalled, Request, Step, Turn, Verified, Write};
use habitus_method::contexts::Mode;
use habitus_method::conversation::{Conversation, Role, estimated_tokens};
use habitus_method::json::{is_same, object_in};
use habitus_method::{ContextId, MethodId, RequestId, Stage, TextId};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{Attempt, CodeMethod, Origin, Run};

const SPOT_CHECK_RATE: f64 = 0.02;
const UNUSUAL_SPOT_CHECK_RATE: f64 = 0.1;

pub enum Found {
    Answer { text: TextId, path: Path, by: Option<By> },
    NeedsVector(TextId),
    Nothing { why: String, nearest: Vec<Recalled> },
}

/// The method behind an answer.
#[derive(Clone, Copy)]
pub struct By {
    pub method: MethodId,
    pub context: ContextId,
}

impl From<Listed> for By {
    fn from(listed: Listed) -> Self {
        Self { method: listed.id, context: listed.context }
    }
}

impl Found {
    pub fn nothing(why: String) -> Self {
        Self::Nothing { why, nearest: Vec::new() }
    }
}

/// The method that answered, how it ran, and the request as it read it.
type Answerer = (Listed, Path, Utterance);

impl Turn<'_, '_> {
    /// Lets `use_method` run the method's code, and says whether all of it ran compiled.
    pub(super) fn with_code<T>(
        &mut self,
        listed: Listed,
        use_method: impl FnOnce(&CodeMethod, Run) -> T,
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
        let conversation = self.inputs.conversation(request)?;
        let verified = self.inputs.look(|tables| tables.verified(request.conversation))?;
        if let Some((example, text)) = verified.answer {
            if let Some(why) = self.refusal(request, &conversation, &Verified::default(), text)? {
                return Ok(Found::nothing(format!("the taught answer {why}")));
            }
            self.outcome.steps.push(Step::TaughtAnswer { example });
            return Ok(Found::Answer { text, path: Path::Procedure, by: None });
        }
        if conversation.turns.last().is_none_or(|(role, _)| *role != Role::User) {
            return self.consult(id, request, false, "the reply depends on a tool's data".to_owned());
        }
        match self.try_methods(request)? {
            (Attempt::Answer(answer), Some((listed, path, utterance))) => {
                // A number is copied as typed, and "two" is none to a parser.
                if answer.starts_with("{\"") && answer.ends_with('}') && object_in(&answer).is_none() {
                    return self.consult(id, request, false, format!("method {}'s answer is broken JSON", listed.id));
                }
                let text = self.inputs.keep(&answer)?;
                if let Some(why) = self.refusal(request, &conversation, &verified, text)? {
                    return Ok(Found::nothing(format!("method {}'s answer {why}", listed.id)));
                }
                self.outcome.steps.push(Step::MethodAnswered { method: listed.id });
                self.maybe_spot_check(id, request, listed.id, |inputs| {
                    Ok(!inputs.method(listed.body)?.is_usual(&utterance))
                })?;
                Ok(Found::Answer { text, path, by: Some(listed.into()) })
            }
            (Attempt::Doubt(why), _) => Ok(Found::nothing(why)),
            // What is worded like a code method's examples never falls through to a head.
            (Attempt::Outside(why), _) => self.consult(id, request, false, why),
            _ => {
                let why = match verified.mistakes.is_empty() {
                    true => "no taught answer or learned wording matches it",
                    false => "an earlier answer to this request was marked wrong, and no right one is known",
                };
                self.consult(id, request, true, why.to_owned())
            }
        }
    }

    /// Why an answer may not be given: it is a known mistake, or not what the client or the owner allows.
    pub(super) fn refusal(
        &mut self,
        request: &Request,
        conversation: &Conversation,
        verified: &Verified,
        text: TextId,
    ) -> Result<Option<String>, Fault> {
        let answer = self.inputs.text(text)?;
        for mistake in &verified.mistakes {
            if is_same(&self.inputs.text(*mistake)?, &answer) {
                return Ok(Some("to this request was marked wrong".to_owned()));
            }
        }
        for stop in &request.stops {
            if answer.contains(&self.inputs.text(*stop)?) {
                return Ok(Some("holds a stop sequence".to_owned()));
            }
        }
        if request.max_tokens.is_some_and(|most| estimated_tokens(answer.len()) > most) {
            return Ok(Some("is over the token limit".to_owned()));
        }
        if serde_json::from_str::<serde::de::IgnoredAny>(&answer).is_err() && conversation.wants_json() {
            return Ok(Some("is not JSON".to_owned()));
        }
        self.inputs.look(|tables| tables.objection(request, text))?.map(|why| self.inputs.text(why)).transpose()
    }

    /// What the methods say together, and the first that answered. Those that imitate speak only where the
    /// verified ones have no view, and only for the most specific context: its fixed text may ask for another form.
    fn try_methods(&mut self, request: &Request) -> Result<(Attempt, Option<Answerer>), Fault> {
        let mut shortlisted = Vec::new();
        for (rank, reading) in request.readings.iter().enumerate() {
            let utterance = Utterance::new(&self.inputs.text(reading.input)?);
            let model = request.model.as_deref();
            let mut methods = self.inputs.look(|tables| tables.shortlist(reading.context, &utterance, model))?;
            methods.retain(|listed| rank == 0 || !listed.is_imitation);
            shortlisted.push((utterance, methods));
        }
        let (mut all, mut answered_by) = (Attempt::Unlike, None);
        for imitating in [false, true] {
            if matches!(all, Attempt::Answer(_) | Attempt::Doubt(_)) {
                break;
            }
            for (utterance, methods) in &shortlisted {
                for listed in methods.iter().filter(|listed| listed.is_imitation == imitating) {
                    let waits = request.mode == Mode::Approve && listed.stage.answers() && !listed.is_approved;
                    let listed = Listed { stage: if waits { Stage::Candidate } else { listed.stage }, ..*listed };
                    let (attempt, is_compiled) = self.try_method(listed, utterance)?;
                    if matches!(attempt, Attempt::Answer(_)) && answered_by.is_none() {
                        let path = if is_compiled { Path::Compiled } else { Path::Procedure };
                        answered_by = Some((listed, path, utterance.clone()));
                    }
                    all = all.and(attempt);
                }
            }
        }
        Ok((all, answered_by))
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

    pub(super) fn maybe_spot_check(
        &mut self,
        id: RequestId,
        request: &Request,
        method: MethodId,
        is_unusual: impl FnOnce(&mut Inputs) -> Result<bool, Fault>,
    ) -> Result<(), Fault> {
        if request.mode == Mode::Shadow {
            return Ok(());
        }
        let draw = self.inputs.look(|tables| Ok(tables.draw()))?;
        if draw < SPOT_CHECK_RATE || draw < UNUSUAL_SPOT_CHECK_RATE && is_unusual(self.inputs)? {
            self.outcome.steps.push(Step::SpotCheckQueued);
            self.outcome.writes.push(Write::QueueSpotCheck(id, method));
        }
        Ok(())
    }
}
