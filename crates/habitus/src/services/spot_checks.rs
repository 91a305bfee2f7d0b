//! Asks the model what a method has answered, to see whether they agree.

use super::audits::Auditor;
use super::own_calls::OwnCalls;
use super::steering::Steward;
use crate::backend::Completion;
use crate::engine::Engine;
use crate::filing::{ReplyFiler, SceneCache};
use crate::library::{Catalog, GateEvidence};
use anyhow::{Context, Result, ensure};
use habitus_core::cycle::Event;
use habitus_method::RequestId;
use habitus_method::agreement::says;
use habitus_method::json::object_in;
use habitus_protocol::chat;
use habitus_store::{Durability, Store};

#[derive(Clone, Copy)]
pub struct SpotChecker<'a> {
    pub store: &'a Store,
    pub scenes: &'a SceneCache,
    pub auditor: Auditor<'a>,
    pub catalog: Catalog<'a>,
    pub engine: Engine<'a>,
    pub evidence: GateEvidence<'a>,
    pub own_calls: OwnCalls<'a>,
    pub steward: Steward<'a>,
}

impl SpotChecker<'_> {
    /// Asks the model the latest queued request that a method answered, with the method hidden from it.
    /// Says whether it agreed, if it was asked.
    pub fn spot_check(&self) -> Result<Option<bool>> {
        let Some(id) = self.store.model_work().queued_spot_checks(1)?.pop() else { return Ok(None) };
        let Some(request) = self.store.requests().request(id)? else { return Ok(None) };
        let mut body = chat::of_conversation(&self.store.texts().conversation(request.past.conversation)?);
        body["model"] = request.model.into();
        // The client's limit may fit only a method's short answer.
        let settings = request.sampling.as_deref().and_then(object_in).unwrap_or_default();
        let is_kept = |(name, _): &(String, _)| !["stop", "max_tokens", "max_completion_tokens"].contains(&&**name);
        settings.into_iter().filter(is_kept).for_each(|(name, value)| body[name] = value);
        self.own_calls.ask_aside("spot_check", request.home, body)?.map(|said| self.spot_checked(id, &said)).transpose()
    }

    /// The model's dissent is shown to the owner. It never overrules verified evidence, and counts against an imitation.
    pub fn spot_checked(&self, id: RequestId, said: &Completion) -> Result<bool> {
        let request = self.store.requests().request(id)?.with_context(|| format!("request {id} is missing"))?;
        let (method, answer) = (request.past.method, self.store.texts().text(request.past.text)?);
        let entry = method.map(|method| self.catalog.entry(method, None)).transpose()?.flatten();
        let scene = self.scenes.of_stored(self.store, request.past.conversation)?;
        let agreed = entry
            .as_ref()
            .map_or_else(|| says(&said.text, &answer), |entry| entry.method.agrees(&said.text, &answer, &scene));
        let is_imitation = entry.is_some_and(|entry| entry.imitates.is_some());
        let is_imitated = is_imitation && request.model.as_ref() == Some(&said.spent.model);
        self.engine.submit(Durability::Logged, |store| {
            ensure!(store.requests().request(id)?.is_some(), "request {id} was erased meanwhile");
            let reply = store.texts().keep(&said.text)?;
            store.model_work().save_spot_check(id, reply, agreed)?;
            if is_imitated && said.is_whole {
                ReplyFiler { store, scenes: self.scenes }.observe(id, reply)?;
            }
            // It may show that a part which the gate has let pass does matter.
            if let Some(method) = method.filter(|_| !agreed && said.is_whole) {
                self.evidence.compare(method, request.past.conversation, &answer, &said.text)?;
            }
            Ok(Some(Event::SpotChecked { request: id, agreed }))
        })?;
        method.filter(|_| !agreed).map(|method| self.steward.watch(method)).transpose()?;
        self.auditor.review().map(|()| agreed)
    }
}
