//! A request that the mind waits to hear the end of.

use super::ServedMind;
use super::answering::Due;
use super::audits::{AuditInFlight, Held};
use crate::backend::Completion;
use crate::services::{Delivered, Next, Services};
use anyhow::Result;
use habitus_core::cycle::{HUNG_UP, Prompt, Purpose};
use habitus_method::RequestId;
use std::sync::Arc;

/// If this is dropped, the client has hung up.
#[derive(Default)]
pub struct OpenRequest {
    waiting: Option<(Arc<ServedMind>, RequestId)>,
    audit: Option<AuditInFlight>,
    /// The mind wants to know how sure the model is of its reply.
    pub wants_logprobs: bool,
}

impl OpenRequest {
    pub fn is_awaited(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn is_an_audit(&self) -> bool {
        self.audit.is_some()
    }

    /// One cycle. What follows from it is noted beside it, in the order of the cycles, even if the client has left.
    pub async fn step(
        mut self,
        mind: &Arc<ServedMind>,
        cycle: impl FnOnce(&mut Services) -> Result<Next> + Send + 'static,
    ) -> Result<(Next, Self, Option<Held>)> {
        let owner = mind.clone();
        // If a later cycle were undone, the reply would be recorded without the facts that it was given.
        let due: fn(&Next) -> Due = match self.is_awaited() {
            true => |_| Due::Soon,
            false => {
                |next| if let Next::Call { prompt: Prompt::Guided(_), .. } = next { Due::Early } else { Due::Soon }
            }
        };
        let note = move |next: Next| {
            let (mut held, mut waiting) = (None, None);
            match &next {
                Next::Done(answer) => held = answer.method.and_then(|method| owner.audits.hold(method)),
                Next::Pass(_) | Next::Forget(..) => {}
                Next::Call { request, prompt: Prompt::Audit(method) } => {
                    (self.audit, waiting) = (Some(owner.audits.begin(*method, *request)), Some(*request));
                }
                Next::Embed { request, .. }
                | Next::Prepare { request, .. }
                | Next::Call { request, .. }
                | Next::Expand(request, _) => {
                    waiting = Some(*request);
                }
            }
            self.waiting = waiting.map(|request| (owner, request));
            (next, self, held)
        };
        mind.step_then(cycle, due, note).await
    }

    /// The client does not wait for this, and its feedback still comes after it.
    pub fn close(mut self, reply: Result<Completion, String>) {
        self.record(reply);
    }

    /// The backend failed before the client got anything. An audit still has its method's answer.
    pub async fn fall_back(mut self, why: String) -> Option<Delivered> {
        let ((mind, id), audit) = (self.waiting.take()?, self.audit.take());
        let (sender, next) = tokio::sync::oneshot::channel();
        mind.tell(
            move |services| services.exchange().unavailable(id, &why),
            move |next| drop((audit, sender.send(next))),
        );
        match next.await.ok()?.ok()? {
            Next::Done(answer) => Some(answer),
            _ => None,
        }
    }

    fn record(&mut self, reply: Result<Completion, String>) {
        if let Some((mind, id)) = self.waiting.take() {
            let has_replied = reply.is_ok();
            let cycle =
                move |services: &mut Services| services.exchange().replied(id, Purpose::Answer, &reply).map(drop);
            // Answers wait behind an audit until its reply has been weighed.
            mind.tell_until_stored(cycle, self.audit.take(), move |error| {
                if has_replied {
                    tracing::warn!("the reply to request {id} was not recorded: {error:#}");
                }
            });
        }
    }
}

impl Drop for OpenRequest {
    fn drop(&mut self) {
        if self.is_awaited() {
            self.record(Err(HUNG_UP.to_owned()));
        }
    }
}
