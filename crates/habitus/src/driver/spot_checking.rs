//! Asks the model what a method has answered, to see whether they agree.

use super::Driver;
use crate::backend::Said;
use crate::store::Durability;
use crate::wire::chat;
use anyhow::{Context, Result};
use habitus_core::cycle::Event;
use habitus_method::RequestId;
use habitus_method::agreement::says;

impl Driver {
    /// Asks the model the latest queued request that a method answered, with the method hidden from it.
    /// Says whether it agreed, if it was asked.
    pub fn spot_check(&mut self) -> Result<Option<bool>> {
        let Some(id) = self.store.queued_spot_checks(1)?.pop() else { return Ok(None) };
        let Some(request) = self.store.request(id)? else { return Ok(None) };
        // The client's own limits and sampling are not kept, and some hosted models refuse ours.
        let mut body = chat::of_conversation(&self.store.conversation(request.past.conversation)?);
        body["model"] = request.model.into();
        self.ask_aside("spot_check", request.home, body)?.map(|said| self.spot_checked(id, &said)).transpose()
    }

    /// The model's dissent is shown to the owner. It never overrules verified evidence, and counts against an imitation.
    pub fn spot_checked(&mut self, id: RequestId, said: &Said) -> Result<bool> {
        let request = self.store.request(id)?.with_context(|| format!("request {id} is missing"))?;
        let (method, answer) = (request.past.method, self.store.text(request.past.text)?);
        let (agreed, is_imitation) = match method.map(|method| self.part(method)).transpose()?.flatten() {
            Some(part) => (self.are_alike(method, &said.text, &answer)?, part.imitates.is_some()),
            None => {
                let stored = method.and_then(|method| self.store.method(method).ok());
                (says(&said.text, &answer), stored.is_some_and(|stored| stored.listed.is_imitation))
            }
        };
        let is_imitated = is_imitation && request.model.as_ref() == Some(&said.spent.model);
        self.submit(Durability::Logged, |store| {
            let reply = store.keep(&said.text)?;
            store.save_spot_check(id, reply, agreed)?;
            if is_imitated && said.is_whole {
                store.observe(id, reply)?;
            }
            Ok(Some(Event::SpotChecked { request: id, agreed }))
        })?;
        method.filter(|_| !agreed).map(|method| self.watch(method)).transpose()?;
        Ok(agreed)
    }
}
