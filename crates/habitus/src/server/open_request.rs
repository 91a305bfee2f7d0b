//! A request that the mind waits to hear the end of.

use super::ServedMind;
use super::audits::{AuditInFlight, Held};
use crate::backend::{Completion, RUNTIME};
use crate::services::{Delivered, Next, Services};
use anyhow::Result;
use habitus_core::cycle::{HUNG_UP, Prompt, Purpose};
use habitus_method::{Error, RequestId};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::OwnedSemaphorePermit;

/// While the mind is locked, a reply that has been sent is offered to it again this often.
const RECORD_TRIES: usize = 120;
const RECORD_PAUSE: Duration = Duration::from_millis(500);

enum End {
    Replied(Completion),
    Failed(String),
    Unavailable(String),
}

/// If this is dropped, the client has hung up.
#[derive(Default)]
pub struct OpenRequest {
    waiting: Option<(Arc<ServedMind>, RequestId)>,
    audit: Option<AuditInFlight>,
    place: Option<OwnedSemaphorePermit>,
    /// The mind wants to know how sure the model is of its reply.
    pub wants_logprobs: bool,
}

impl OpenRequest {
    pub async fn enter(mind: &ServedMind) -> Result<Self> {
        Ok(Self {
            waiting: None,
            audit: None,
            place: Some(mind.entrance.clone().acquire_owned().await?),
            wants_logprobs: false,
        })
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
        let note = move |next: Next| {
            let (mut held, mut waiting) = (None, None);
            match &next {
                Next::Done(answer) => held = answer.method.and_then(|method| owner.audits.hold(method)),
                Next::Pass(_) => {}
                Next::Call { request, prompt: Prompt::Audit(method) } => {
                    (self.audit, waiting) = (Some(owner.audits.begin(*method, *request)), Some(*request));
                }
                Next::Embed { request, .. } | Next::Call { request, .. } | Next::Expand(request, _) => {
                    waiting = Some(*request);
                }
            }
            self.waiting = waiting.map(|request| (owner, request));
            (next, self, held)
        };
        mind.step(cycle, note).await
    }

    /// Returns once the reply is stored, so that feedback on it can follow at once.
    pub async fn close(mut self, reply: Result<Completion, String>) {
        if let Some(task) = self.record(reply.map_or_else(End::Failed, End::Replied)) {
            let _ = task.await;
        }
    }

    /// The backend failed before the client got anything. An audit still has its method's answer.
    pub async fn fall_back(mut self, why: String) -> Option<Delivered> {
        match self.record(End::Unavailable(why))?.await.ok()?? {
            Next::Done(answer) => Some(answer),
            _ => None,
        }
    }

    fn record(&mut self, end: End) -> Option<tokio::task::JoinHandle<Option<Next>>> {
        let ((mind, id), end) = (self.waiting.take()?, Arc::new(end));
        let held_until_recorded = (self.audit.take(), self.place.take());
        Some(RUNTIME.spawn(async move {
            let recorded = tell(&mind, id, &end).await;
            drop(held_until_recorded);
            let is_passing = |error: &anyhow::Error| matches!(error.downcast_ref(), Some(Error::Unusable(_)));
            if let (Err(error), End::Replied(_)) = (&recorded, &*end) {
                if is_passing(error) {
                    RUNTIME.spawn(async move {
                        for _ in 0..RECORD_TRIES {
                            tokio::time::sleep(RECORD_PAUSE).await;
                            if !tell(&mind, id, &end).await.is_err_and(|error| is_passing(&error)) {
                                return;
                            }
                        }
                        tracing::warn!(
                            "the reply to request {id} was not recorded, since the mind stayed out of reach"
                        );
                    });
                } else {
                    tracing::warn!("the reply to request {id} was not recorded: {error:#}");
                }
            }
            recorded.ok()
        }))
    }
}

async fn tell(mind: &ServedMind, id: RequestId, end: &Arc<End>) -> Result<Next> {
    let end = end.clone();
    let cycle = move |services: &mut Services| match &*end {
        End::Replied(said) => services.exchange().replied(id, Purpose::Answer, Ok(said.clone())),
        End::Failed(why) => services.exchange().replied(id, Purpose::Answer, Err(why.clone())),
        End::Unavailable(why) => services.exchange().unavailable(id, why),
    };
    mind.step(cycle, |next| next).await
}

impl Drop for OpenRequest {
    fn drop(&mut self) {
        self.record(End::Failed(HUNG_UP.to_owned()));
    }
}
