//! Turns a person's verdict on an answer into evidence.

use super::{Effect, Fault, Path, Step, Turn, Verdict, Write};
use crate::records::{Actor, Line};
use crate::{EventId, RequestId};

impl Turn<'_, '_> {
    pub(super) fn on_judged(&mut self, batch: EventId, request: RequestId, verdict: Verdict) -> Result<(), Fault> {
        let past = self.inputs.look(|tables| tables.past(request))?;
        let mut refuse = |why: String| self.refuse(why);
        let Some(past) = past else {
            return refuse(format!("there is no answered request {request}"));
        };
        let hint = format!("hint: give the right one with `habitus feedback {request} --wrong --answer TEXT`");
        let (wrong, right) = match (verdict, past.path, past.result) {
            (Verdict::Right | Verdict::Wrong(None), Path::Declined, _) => {
                return refuse(format!("request {request} was declined, so it has no answer to judge\n{hint}"));
            }
            (Verdict::Right, Path::Procedure, None) => {
                return refuse(format!(
                    "the answer to request {request} came from the mind's memory, and there is nothing to learn"
                ));
            }
            (Verdict::Right, ..) if past.is_stale => {
                return refuse(format!(
                    "a fact behind the answer to request {request} has changed since\nhint: ask again"
                ));
            }
            (Verdict::Right, _, None) => {
                return refuse(format!("the answer to request {request} was cut off, so it cannot be learned\n{hint}"));
            }
            (Verdict::Wrong(Some(right)), _, Some(given)) if right == given => {
                return refuse(format!(
                    "that is the answer that request {request} got\nhint: use --right to confirm it"
                ));
            }
            (Verdict::Right, _, given) => (None, given),
            (Verdict::Wrong(right), _, given) => (given, right),
        };
        if let Some(output) = wrong {
            self.outcome.steps.push(Step::Quarantined { text: output });
            self.outcome.writes.push(Write::Quarantine { request, output, batch });
            // A call that a model made up may be wrong though the method is right.
            if let Some(method) = past.method.filter(|_| past.path != Path::Guided) {
                self.outcome.steps.push(Step::MethodSuspended { method });
                self.outcome.writes.push(Write::Suspend(method));
                self.note_error(request, 1)?;
            }
        }
        if let Some(output) = right {
            let is_correction = verdict != Verdict::Right;
            self.outcome.steps.push(if is_correction { Step::Corrected { text: output } } else { Step::Confirmed });
            self.outcome.writes.push(Write::Verify { request, output, is_correction, batch });
        }
        if verdict != Verdict::Right {
            self.note(Some(Actor::Owner), Line::plain(format!("Marked the answer to request {request} wrong.")))?;
        }
        self.outcome.effects.push(Effect::Learn(past.context));
        Ok(())
    }
}
