//! Takes one request to its answer, for a caller that waits.

use super::exchange::{Asking, Delivered, Exchange, Next};
use super::expansion::{Expander, Watcher};
use super::forgetting::Eraser;
use super::own_calls::greedy_request;
use super::upgrade::Upgrade;
use crate::backend::{Completion, Models};
use crate::background::Warnings;
use crate::config::Config;
use crate::engine::Engine;
use crate::training::Embeddings;
use anyhow::{Context, Result, ensure};
use habitus_cognition::expansion::Thinking;
use habitus_core::cycle::{Path, Prompt, Reader};
use habitus_method::conversation::{Conversation, MAX_TEXT_BYTES, Role};
use habitus_method::{Error, Guidance, RequestId};
use habitus_protocol::chat;
use habitus_store::Store;
use habitus_synthesis::rewrite;
use serde_json::Value;
use std::cell::Cell;
use std::sync::Arc;
use std::time::Instant;

const LAST_CHAT: &str = "last_chat";
const SIZE_CHECKS_APART: u64 = 200;

/// Where a model's reply goes as it is written, and how long it may be.
pub struct Sink<'a> {
    pub max_tokens: usize,
    /// Returns false to stop the model.
    pub on_text: &'a mut dyn FnMut(&str) -> bool,
}

impl Sink<'_> {
    pub const TOKENS: usize = 1024;
}

pub fn rewrite_request(prompt: &Conversation) -> Value {
    greedy_request(prompt, rewrite::REPLY_TOKENS)
}

#[derive(Clone, Copy)]
pub struct Dialogue<'a> {
    pub store: &'a Store,
    pub config: &'a Config,
    pub models: &'a Arc<Models>,
    pub warnings: &'a Warnings,
    pub asked: &'a Cell<u64>,
    pub embeddings: Embeddings<'a>,
    pub engine: Engine<'a>,
    pub eraser: Eraser<'a>,
    pub exchange: Exchange<'a>,
    pub expander: Expander<'a>,
    pub upgrade: Upgrade<'a>,
}

impl Dialogue<'_> {
    /// Without `uses_methods`, the model answers everything, guided by examples.
    pub fn ask(&self, conversation: &Conversation, uses_methods: bool, sink: &mut Sink) -> Result<Delivered> {
        let asking =
            Asking { uses_methods, always_embeds: true, ..Asking::new(conversation.clone(), self.models.name(None)) };
        self.see_through(&asking, sink)
    }

    /// As [`Self::ask`], for the owner, whose talk may hold facts. `think` overrides the decision to think further.
    pub fn converse(
        &self,
        conversation: &Conversation,
        is_talk: bool,
        think: Option<bool>,
        sink: &mut Sink,
    ) -> Result<Delivered> {
        let (is_heard, thinking) =
            (is_talk && self.config.memory.pick_up_in_ask, Thinking::of(think, self.config.expansion.in_ask));
        let asking = Asking::new(conversation.clone(), self.models.name(None));
        self.see_through(&Asking { is_heard, may_forget: is_talk, thinking, always_embeds: true, ..asking }, sink)
    }

    pub fn ask_without_the_model(&self, conversation: &Conversation) -> Result<Delivered> {
        self.see_through(&Asking::new(conversation.clone(), None), &mut Sink { max_tokens: 0, on_text: &mut |_| true })
    }

    fn see_through(&self, asking: &Asking, sink: &mut Sink) -> Result<Delivered> {
        self.upgrade.catch_up()?;
        self.embeddings.embed_beliefs()?;
        if self.asked.get().is_multiple_of(SIZE_CHECKS_APART)
            && let Err(error) = self.engine.keep_within_size()
        {
            self.warnings.add(format!("the log could not be shortened: {error:#}"));
        }
        self.asked.update(|count| count + 1);
        let conversation = &asking.conversation;
        let (started, bytes) = (Instant::now(), conversation.bytes());
        // A tool may well return nothing.
        let is_empty = conversation
            .turns
            .last()
            .is_none_or(|(role, text)| *role != habitus_method::conversation::Role::Tool && text.trim().is_empty());
        ensure!(!is_empty, Error::refused("the request is empty"));
        ensure!(
            bytes <= MAX_TEXT_BYTES,
            Error::refused(format!("the request has {bytes} bytes of text, and the limit is {MAX_TEXT_BYTES}"))
        );
        let mut next = match self.exchange.begin(asking) {
            Err(error) if asking.model.is_some() => {
                self.warnings.add(format!("the mind failed, so the model answers alone: {error:#}"));
                return self.ask_the_model_alone(conversation, sink);
            }
            next => next?,
        };
        let answer = loop {
            next = match next {
                Next::Done(answer) => break answer,
                Next::Forget(facts, answer) => break self.eraser.forget_as_told(facts, answer),
                Next::Prepare { request, inputs, needs } => {
                    self.eraser.memory.prepare(needs)?;
                    self.exchange.embedding(request, inputs)?
                }
                Next::Embed { request, inputs, texts } => {
                    self.exchange.embedded(request, &inputs, self.models.embed(&texts))?
                }
                Next::Call { request, prompt } => {
                    let said = match &prompt {
                        Prompt::Guided(guidance) => self.guided(conversation, guidance, sink),
                        Prompt::Audit(_) => self.guided(conversation, &Guidance::default(), sink),
                        Prompt::Rewrite(prompt) | Prompt::Confirm(prompt) => {
                            self.models.chat(rewrite_request(prompt), Some("rewrite"), &mut |_| true)
                        }
                    };
                    match (said.map_err(|error| format!("{error:#}")), &prompt) {
                        (Err(why), Prompt::Audit(_)) => self.exchange.unavailable(request, &why)?,
                        (said, _) => self.exchange.replied(request, prompt.purpose(), &said)?,
                    }
                }
                Next::Expand(_, brief) => {
                    let run = self.expander.expand(&brief, &Watcher::none());
                    self.expander.expanded(&brief, run)?
                }
                Next::Pass(id) if asking.model.is_some() => {
                    break Delivered { id: Some(id), ..self.ask_the_model_alone(conversation, sink)? };
                }
                Next::Pass(id) => {
                    let text = if self.store.log().is_paused()? { "the mind is paused" } else { "its context is off" }
                        .to_owned();
                    break Delivered {
                        id: Some(id),
                        path: Path::Declined,
                        text,
                        is_cut: false,
                        is_from_memory: false,
                        method: None,
                        model_calls: 0,
                        micros: 0,
                    };
                }
            };
        };
        Ok(Delivered { micros: started.elapsed().as_micros() as u64, ..answer })
    }

    fn guided(&self, conversation: &Conversation, guidance: &Guidance, sink: &mut Sink) -> Result<Completion> {
        let mut request = greedy_request(conversation, sink.max_tokens);
        chat::guide(&mut request, guidance);
        self.models.chat(request, None, sink.on_text)
    }

    /// Leaves no trace in the mind.
    pub fn ask_the_model_alone(&self, conversation: &Conversation, sink: &mut Sink) -> Result<Delivered> {
        let Completion { text, is_whole, spent } = self.guided(conversation, &Guidance::default(), sink)?;
        Ok(Delivered {
            id: None,
            path: Path::Guided,
            text,
            is_cut: !is_whole,
            is_from_memory: false,
            method: None,
            model_calls: 1,
            micros: spent.micros,
        })
    }

    /// Makes this the conversation that [`Self::last_chat`] continues.
    pub fn note_chat(&self, id: RequestId) -> Result<()> {
        self.store.settings().set(LAST_CHAT, &id.to_string())
    }

    /// The last conversation, with its answer: the verified one if there is one.
    pub fn last_chat(&self) -> Result<Conversation> {
        let id = self
            .store
            .settings()
            .setting(LAST_CHAT)?
            .ok_or_else(|| Error::not_found("conversation to continue").hint("ask without -c first"))?;
        let past =
            self.store.requests().request(RequestId(id.parse()?))?.context("the last conversation is gone")?.past;
        let mut conversation = self.store.texts().conversation(past.conversation)?;
        let verified =
            self.store.examples().verified_for(past.conversation, Reader::OWNER)?.answer.map(|(_, text)| text);
        if let Some(answer) = verified.or((past.path != Path::Declined).then_some(past.text)) {
            conversation.turns.push((Role::Assistant, self.store.texts().text(answer)?));
        }
        Ok(conversation)
    }
}
