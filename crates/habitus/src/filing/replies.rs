//! Files a model's own replies, which are the examples of imitation.

use super::{ContextFinder, SceneCache};
use anyhow::Result;
use habitus_method::agreement::is_same_reply;
use habitus_method::conversation::Conversation;
use habitus_method::tools::{Trail, has_failed, is_bare_success};
use habitus_method::{ContextId, Output, RequestId, TextId};
use habitus_store::{ExampleVerdict, ReplyRow, RoundRow, Store, StoredRequest, ToolResult, digest};
use habitus_synthesis::template::Utterance;

/// A longer text is too slow to read word by word.
const WORDED_BYTES_MAX: usize = 8_192;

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
        let input = input.strip_prefix(&clock).unwrap_or(input);
        if input.len() > WORDED_BYTES_MAX {
            return digest(input.to_lowercase().split_whitespace().chain([setting.as_str()]).collect::<String>());
        }
        let words = Utterance::new(input);
        digest(format!("{:?}{setting}", words.body().iter().map(|token| &token.key).collect::<Vec<_>>()))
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
        Ok(if has_varied { [words, digest(format!("{clock}{reply}"))].concat() } else { timeless })
    }

    /// Keeps a model's reply to a request that offers tools, unless it rests on facts or only fills a form.
    pub fn observe_round(&self, id: RequestId, reply: TextId) -> Result<()> {
        let store = self.store;
        let Some(StoredRequest { past, input, home, model: Some(model), .. }) = store.requests().request(id)? else {
            return Ok(());
        };
        let request = store.texts().conversation(past.conversation)?;
        let is_a_step =
            request.offers_tools() && (!request.ends_with_user() || !request.options()["tool_choice"].is_object());
        if is_a_step
            && store.uses().relied_on(id, input, reply)?.is_empty()
            && self.add_round(home, past.conversation, &request, &model, reply, false)?
        {
            store.readers().claim_round(id)?;
        }
        Ok(())
    }

    /// Keeps a verdict on a reply that follows a tool's result. Returns its context, if the request ends so.
    pub(super) fn note_round(
        &self,
        conversation: TextId,
        request: &Conversation,
        reply: TextId,
        verdict: ExampleVerdict,
    ) -> Result<Option<ContextId>> {
        let Some(trail) = Trail::of(&request.turns).filter(|_| !request.ends_with_user()) else { return Ok(None) };
        let context = ContextFinder(self.store).readings(&request.saying(trail.current.said))?[0].context;
        self.add_round(context, conversation, request, "", reply, verdict == ExampleVerdict::Wrong)
            .map(|_| Some(context))
    }

    /// `model` is empty for the owner. Says whether the request could be read as a loop of tools.
    fn add_round(
        &self,
        context: ContextId,
        conversation: TextId,
        request: &Conversation,
        model: &str,
        reply: TextId,
        is_wrong: bool,
    ) -> Result<bool> {
        let (store, Some(trail)) = (self.store, Trail::of(&request.turns)) else { return Ok(false) };
        let last = trail.current.rounds.last().map_or(&[][..], Vec::as_slice);
        let result = match last {
            [] => ToolResult::Asked,
            _ if last.iter().any(|done| has_failed(done.result)) => ToolResult::Failed,
            _ if last.iter().all(|done| is_bare_success(&done.call, done.result)) => ToolResult::Bare,
            _ => ToolResult::Data,
        };
        let calls = Output::Calls(last.iter().map(|done| done.call.clone()).collect()).to_string();
        let (command, call) = (store.texts().keep(trail.current.said)?, store.texts().keep(&calls)?);
        store
            .rounds()
            .add_round(context, model, result, RoundRow { conversation, command, call, reply, is_wrong })
            .map(|()| true)
    }
}
