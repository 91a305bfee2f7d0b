//! Calls that habitus makes to the model for itself.

use crate::backend::{Completion, Models};
use crate::background::{Clients, Warnings};
use crate::engine::Engine;
use anyhow::Result;
use habitus_method::ContextId;
use habitus_method::conversation::Conversation;
use habitus_protocol::chat;
use habitus_store::Durability;
use serde_json::Value;
use std::sync::Arc;

const REPLY_BYTES_MAX: usize = 8_000;

pub fn greedy_request(prompt: &Conversation, max_tokens: usize) -> Value {
    let mut request = chat::of_conversation(prompt);
    (request["max_tokens"], request["temperature"]) = (max_tokens.into(), 0.into());
    request
}

#[derive(Clone, Copy)]
pub struct OwnCalls<'a> {
    pub models: &'a Arc<Models>,
    pub warnings: &'a Warnings,
    pub clients: &'a Clients,
    pub engine: Engine<'a>,
}

impl OwnCalls<'_> {
    /// A call that habitus makes for itself. If it fails or gives way to a client, the work goes on without it.
    pub fn ask_aside(
        &self,
        purpose: &'static str,
        context: ContextId,
        mut request: Value,
    ) -> Result<Option<Completion>> {
        if request["model"].is_null() {
            request["model"] = self.engine.store.requests().latest_model(context)?.into();
        }
        // The call holds clients' texts, so it goes only where they let theirs go.
        if request.get(chat::PROVIDER).is_none()
            && let Some(provider) = self.engine.store.requests().latest_provider(context)?
        {
            request[chat::PROVIDER] = serde_json::from_str(&provider)?;
        }
        let (mut bytes, mut has_given_way) = (0, false);
        let reply = self.models.chat(request, Some(purpose), &mut |piece| {
            bytes += piece.len();
            has_given_way = self.clients.are_waiting();
            bytes <= REPLY_BYTES_MAX && !has_given_way
        });
        let said =
            reply.inspect_err(|error| self.warnings.add(format!("the model could not be asked: {error:#}"))).ok();
        if let Some(said) = &said {
            self.engine.submit(Durability::Logged, |store| {
                store.ledger().save_call(purpose, None, context, &said.spent).map(|()| None)
            })?;
        }
        Ok(said.filter(|_| !has_given_way))
    }
}
