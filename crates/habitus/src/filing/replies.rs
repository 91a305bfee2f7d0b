//! Files a model's own replies, which are the examples of imitation.

use super::{ContextFinder, SceneCache};
use anyhow::Result;
use habitus_method::agreement::is_same_reply;
use habitus_method::conversation::Conversation;
use habitus_method::tools::{Round, has_failed};
use habitus_method::{ContextId, RequestId, TextId};
use habitus_store::{ExampleVerdict, ReplyRow, RoundRow, Store, StoredRequest, ToolResult, digest};
use habitus_synthesis::template::Utterance;

#[derive(Clone, Copy)]
pub struct ReplyFiler<'a> {
    pub store: &'a Store,
    pub scenes: &'a SceneCache,
}

impl ReplyFiler<'_> {
    /// Keeps a reply to learn from, unless it is a repeat, is known to be wrong, or may lean on earlier turns or on facts.
    pub fn observe(&self, id: RequestId, reply: TextId) -> Result<()> {
        let store = self.store;
        let Some(StoredRequest { past, input, model: Some(model), .. }) = store.requests().request(id)? else {
            return Ok(());
        };
        let (request, text) = (store.texts().conversation(past.conversation)?, store.texts().text(reply)?);
        let stands_alone = ContextFinder(store).knows_history(past.context, &request)?
            || past.method.is_some()
            || self.scenes.is_complete_command(&request, &text);
        let is_from_memory = !store.uses().relied_on(id, input, reply)?.is_empty();
        if !stands_alone || is_from_memory || store.examples().verified(past.conversation)?.mistakes.contains(&reply) {
            return Ok(());
        }
        let earlier =
            store.replies().latest_reply(past.conversation, &model)?.map(|id| store.texts().text(id)).transpose()?;
        store.replies().add_reply(&ReplyRow {
            context: past.context,
            model: &model,
            request: id,
            conversation: past.conversation,
            input,
            reply,
            fingerprint: self.fingerprint((past.context, &model), &request, input, &text)?,
            has_changed: earlier.map(|earlier| !is_same_reply(&earlier, &text)),
        })
    }

    fn words(&self, request: &Conversation, input: &str, reply: &str) -> [u8; 16] {
        let (clock, setting) = (request.clock_line(), self.scenes.setting_of(request, reply));
        let words = Utterance::new(input.strip_prefix(&clock).unwrap_or(input));
        digest(&format!("{:?}{setting}", words.body().iter().map(|token| &token.key).collect::<Vec<_>>()))
    }

    /// Whether the model replied to these words before request `id`, in a setting where `answer` would mean the same.
    pub fn had_before(
        &self,
        (context, model): (ContextId, &str),
        request: &Conversation,
        input: &str,
        answer: &str,
        id: RequestId,
    ) -> Result<bool> {
        self.store.replies().had_before(context, model, self.words(request, input, answer), id)
    }

    /// A digest of a request's words, then one of its reply. Case and spacing make no new request,
    /// and nor does the clock, unless the same words have had other replies.
    fn fingerprint(
        &self,
        (context, model): (ContextId, &str),
        request: &Conversation,
        input: TextId,
        reply: &str,
    ) -> Result<Vec<u8>> {
        let (clock, words) = (request.clock_line(), self.words(request, &self.store.texts().text(input)?, reply));
        let reply: String = reply.split_whitespace().collect();
        let timeless = [words, digest(&reply)].concat();
        let has_varied = self.store.replies().has_sibling(context, model, &timeless)?;
        Ok(if has_varied { [words, digest(&format!("{clock}{reply}"))].concat() } else { timeless })
    }

    /// Notes the round that a model's reply followed, if it followed one.
    pub fn observe_round(&self, id: RequestId, reply: TextId) -> Result<()> {
        let Some(StoredRequest { past, model: Some(model), .. }) = self.store.requests().request(id)? else {
            return Ok(());
        };
        let request = self.store.texts().conversation(past.conversation)?;
        let noted = self.note_round(past.conversation, &request, &model, reply, ExampleVerdict::Confirmed)?;
        noted.map_or(Ok(()), |_| self.store.readers().claim_round(id))
    }

    /// Returns the context of the round's command, if the request ends with a round. `model` is empty for the owner.
    pub(super) fn note_round(
        &self,
        conversation: TextId,
        request: &Conversation,
        model: &str,
        reply: TextId,
        verdict: ExampleVerdict,
    ) -> Result<Option<ContextId>> {
        let (store, Some(round)) = (self.store, Round::last_in(request)) else { return Ok(None) };
        let context = ContextFinder(store).readings(&round.command_in(request))?[0].context;
        let result = if has_failed(&round.result) {
            ToolResult::Failed
        } else if round.is_bare_success() {
            ToolResult::Bare
        } else {
            ToolResult::Data
        };
        let (command, call) = (store.texts().keep(&round.said)?, store.texts().keep(&round.call.text())?);
        store.rounds().add_round(
            context,
            model,
            result,
            RoundRow { conversation, command, call, reply, is_wrong: verdict == ExampleVerdict::Wrong },
        )?;
        Ok(Some(context))
    }
}
