//! Asks the label and record methods, once no taught answer or code has spoken.

use super::procedures::{By, Found};
use super::{Fault, Opinion, Path, Request, Step, Turn};
use habitus_method::RequestId;
use habitus_method::conversation::Role;

impl Turn<'_, '_> {
    /// `otherwise` says why there is no answer, unless one of these methods knows better.
    pub(super) fn consult(
        &mut self,
        id: RequestId,
        request: &Request,
        allows_forms: bool,
        otherwise: String,
    ) -> Result<Found, Fault> {
        Ok(match self.inputs.look(|tables| tables.consult(request, allows_forms))? {
            Opinion::Unlike => Found::nothing(otherwise),
            Opinion::NeedsVector(text) => Found::NeedsVector(text),
            Opinion::Declined { method, why, nearest } => {
                self.outcome.steps.extend(method.map(|method| Step::MethodDeclined { method, why }));
                Found::Nothing { why: self.inputs.text(why)?, nearest }
            }
            Opinion::Answer { method, context, text, is_unusual } => {
                let (conversation, verified) = (
                    self.inputs.conversation(request)?,
                    self.inputs.look(|tables| tables.verified(request.conversation))?,
                );
                if let Some(why) = self.refusal(request, &conversation, &verified, text)? {
                    return Ok(Found::nothing(format!("method {method}'s answer {why}")));
                }
                self.outcome.steps.push(Step::MethodAnswered { method });
                // A model words each confirmation anew, so its dissent would say nothing.
                if conversation.turns.last().is_some_and(|(role, _)| *role == Role::User) {
                    self.maybe_spot_check(id, request, method, |_| Ok(is_unusual))?;
                }
                Found::Answer { text, path: Path::Procedure, by: Some(By { method, context }) }
            }
        })
    }

    pub(super) fn on_embedded_for_head(&mut self, id: RequestId, has_vector: bool) -> Result<(), Fault> {
        let Some(pending) = self.state.pending.remove(&id) else { return Ok(()) };
        let why = || "its label method needs the embedder, which is not at hand".to_owned();
        let found = match has_vector.then(|| self.consult(id, &pending.request, true, why())).transpose()? {
            None | Some(Found::NeedsVector(_)) => Found::nothing(why()),
            Some(found) => found,
        };
        self.act_on(id, &pending.request, found)
    }
}
