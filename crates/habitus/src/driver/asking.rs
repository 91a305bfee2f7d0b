//! Takes one request to its answer.

use super::Driver;
use crate::import::MAX_TEXT_BYTES;
use crate::store::{Durability, Store};
use anyhow::{Context, Result, anyhow, bail, ensure};
use habitus_core::conversation::{Conversation, Role};
use habitus_core::cycle::{self, Effect, Event, Path, Permits, Purpose, Reply, Request};
use habitus_core::methods::rewrite;
use habitus_core::{MethodId, RequestId, TextId};
use std::time::Instant;

const LAST_CHAT: &str = "last_chat";

#[derive(Debug)]
pub struct Answer {
    /// `None` if the store failed, and the model answered alone.
    pub id: Option<RequestId>,
    pub path: Path,
    /// The answer, or why there is none.
    pub text: String,
    /// The text was cut off by the token limit.
    pub is_cut: bool,
    pub method: Option<MethodId>,
    pub model_calls: u32,
    pub micros: u64,
}

/// Where a model's reply goes as it is written, and how long it may be.
pub struct Sink<'a> {
    pub max_tokens: usize,
    /// Returns false to stop the model.
    pub on_text: &'a mut dyn FnMut(&str) -> bool,
}

impl Sink<'_> {
    pub const TOKENS: usize = 1024;
}

fn request(store: &Store, conversation: &Conversation, permits: Permits) -> Result<Request> {
    // Earlier turns are a context of their own only where examples were taught under them.
    let with_history = if conversation.has_history() { store.find_context(&conversation.context(true))? } else { None };
    let contexts = with_history.into_iter().chain([store.keep_context(&conversation.context(false))?]).collect();
    Ok(Request {
        conversation: store.keep_conversation(conversation)?,
        input: store.keep(&conversation.input())?,
        contexts,
        permits,
    })
}

impl Driver {
    /// Without `use_methods`, the model answers everything, guided by examples.
    pub fn ask(&mut self, conversation: &Conversation, use_methods: bool, sink: &mut Sink) -> Result<Answer> {
        let started = Instant::now();
        ensure!(conversation.turns.last().is_some_and(|(_, text)| !text.trim().is_empty()), "the request is empty");
        let bytes: usize = conversation.turns.iter().map(|(_, text)| text.len()).sum();
        ensure!(bytes <= MAX_TEXT_BYTES, "the request has {bytes} bytes of text, and the limit is {MAX_TEXT_BYTES}");
        let permits = Permits { model: self.models.name().is_some(), methods: use_methods };
        let mut effects = match self
            .submit(Durability::Logged, |store| Ok(Some(Event::Asked(request(store, conversation, permits)?))))
        {
            Err(error) if permits.model => {
                self.warn(format!("the mind failed, so the model answers alone: {error:#}"));
                return self.ask_the_model_alone(conversation, sink);
            }
            effects => effects?,
        };
        loop {
            effects = match effects.pop().context("the request was dropped while it waited")? {
                Effect::Deliver(answer) => return self.delivered(&answer, started),
                Effect::Fail(why) => bail!(why),
                Effect::Embed { request, input } => self.embed_request(request, input)?,
                Effect::CallModel { request, purpose, prompt } => self.call_model(request, purpose, &prompt, sink)?,
                Effect::Learn(_) => effects,
            };
        }
    }

    /// Leaves no trace in the mind.
    pub fn ask_the_model_alone(&mut self, conversation: &Conversation, sink: &mut Sink) -> Result<Answer> {
        let started = Instant::now();
        let (text, finished) = self.models.chat(conversation, sink.max_tokens, sink.on_text)?;
        Ok(Answer {
            id: None,
            path: Path::Guided,
            text,
            is_cut: !finished,
            method: None,
            model_calls: 1,
            micros: started.elapsed().as_micros() as u64,
        })
    }

    fn delivered(&self, answer: &cycle::Answer, started: Instant) -> Result<Answer> {
        Ok(Answer {
            id: Some(answer.id),
            path: answer.path,
            text: self.store.text(answer.text)?,
            is_cut: answer.path == Path::Guided && answer.result.is_none(),
            method: answer.method.map(|(method, _)| method),
            model_calls: answer.model_calls,
            micros: started.elapsed().as_micros() as u64,
        })
    }

    /// Without the embedder a request is still answered, though with no examples.
    fn embed_request(&mut self, request: RequestId, input: TextId) -> Result<Vec<Effect>> {
        let vector = match self.store.vector(input)? {
            Some(known) => Some(known),
            None => {
                let embedded = self.models.embed(&[self.store.text(input)?]);
                embedded
                    .inspect_err(|error| self.warn(format!("no examples are recalled: {error:#}")))
                    .ok()
                    .and_then(|mut vectors| vectors.pop())
            }
        };
        self.submit(Durability::Logged, |store| {
            vector.iter().try_for_each(|vector| store.save_vector(input, vector))?;
            Ok(Some(Event::Embedded { request, has_vector: vector.is_some() }))
        })
    }

    fn call_model(
        &mut self,
        request: RequestId,
        purpose: Purpose,
        prompt: &Conversation,
        sink: &mut Sink,
    ) -> Result<Vec<Effect>> {
        let reply = match purpose {
            Purpose::Answer => self.models.chat(prompt, sink.max_tokens, sink.on_text),
            Purpose::Rewrite => self.models.chat(prompt, rewrite::REPLY_TOKENS, &mut |_| true),
        };
        self.submit(Durability::Logged, |store| {
            let reply = match reply {
                Ok((text, true)) => Reply::Finished(store.keep(&text)?),
                Ok((text, false)) => Reply::Cut(store.keep(&text)?),
                Err(error) => Reply::Failed(store.keep(&format!("{error:#}"))?),
            };
            Ok(Some(Event::Replied { request, purpose, reply }))
        })
    }

    /// Makes this the conversation that [`Self::last_chat`] continues.
    pub fn note_chat(&self, id: RequestId) -> Result<()> {
        self.store.set(LAST_CHAT, &id.to_string())
    }

    /// The last conversation, with its answer: the verified one if there is one.
    pub fn last_chat(&self) -> Result<Conversation> {
        let id = self
            .store
            .setting(LAST_CHAT)?
            .ok_or_else(|| anyhow!("there is no conversation to continue\nhint: ask without -c first"))?;
        let past = self.store.request(RequestId(id.parse()?))?.context("the last conversation is gone")?.past;
        let mut conversation = self.store.conversation(past.conversation)?;
        let verified = self.store.verified(past.conversation)?.answer.map(|(_, text)| text);
        if let Some(answer) = verified.or((past.path != Path::Declined).then_some(past.text)) {
            conversation.turns.push((Role::Assistant, self.store.text(answer)?));
        }
        Ok(conversation)
    }
}
