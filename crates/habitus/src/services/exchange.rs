//! One request, a cycle at a time. The caller does the slow work in between, and holds no lock meanwhile.

use super::device_watch::DeviceWatch;
use super::memory::{QUERY_BYTES_MAX, is_prepared};
use crate::backend::{Completion, Models};
use crate::background::Warnings;
use crate::config::Config;
use crate::engine::Engine;
use crate::filing::ContextFinder;
use crate::training::check_embedder;
use anyhow::{Context, Result, bail};
use habitus_cognition::expansion::Thinking;
use habitus_cognition::memory::message::is_a_follow_up;
use habitus_cognition::records::Matter;
use habitus_core::cycle::{
    self, Brief, Caller, Effect, Event, ModelReply, Needs, Path, Permits, Prompt, Purpose, Reading, Submission,
};
use habitus_method::contexts::Mode;
use habitus_method::conversation::{Conversation, Role};
use habitus_method::{BeliefId, ContextId, MethodId, RequestId, TextId};
use habitus_store::{Durability, Store};
use std::sync::Arc;

const NO_METHOD: &str = "no method answers it; its trace says why";
const PAUSED: &str = "came while the mind was paused";

#[derive(Debug)]
pub struct Delivered {
    /// `None` if the store failed, and the model answered alone.
    pub id: Option<RequestId>,
    pub path: Path,
    /// The answer, or why there is none.
    pub text: String,
    /// The text was cut off by the token limit.
    pub is_cut: bool,
    /// The mind answered for itself.
    pub is_from_memory: bool,
    pub method: Option<MethodId>,
    pub model_calls: u32,
    pub micros: u64,
}

/// A program that asks for its end users.
#[derive(Clone)]
pub struct Client {
    /// A digest of its key, since two programs may give different people the same name.
    pub key: String,
    /// The names that it gives this request's user.
    pub user: Vec<String>,
}

impl Client {
    /// Whoever sent a request: `Some(None)` for the owner, and `None` if it has no record.
    pub fn of(store: &Store, request: RequestId) -> Result<Option<Option<Self>>> {
        store
            .readers()
            .caller_of(request)?
            .map(|caller| caller.map(|own| Self::read(store, own)).transpose())
            .transpose()
    }

    pub fn read(store: &Store, caller: TextId) -> Result<Self> {
        let text = store.texts().text(caller)?;
        let mut lines = text.lines().map(str::to_owned);
        Ok(Self { key: lines.next().unwrap_or_default(), user: lines.collect() })
    }

    fn stored(&self, store: &Store) -> Result<Caller> {
        let lines: Vec<&str> = [&self.key].into_iter().chain(&self.user).map(String::as_str).collect();
        store.texts().keep(&lines.join("\n")).map(if self.user.is_empty() { Caller::Unnamed } else { Caller::Named })
    }
}

#[derive(Clone)]
pub struct Asking {
    /// `None` for the owner. A client is told nothing of the owner's, and no facts are picked up from it.
    pub client: Option<Client>,
    pub conversation: Conversation,
    /// `None` if no model may be called.
    pub model: Option<String>,
    pub uses_methods: bool,
    /// Embeds it even where there is no example to recall, so that it joins a space at once.
    pub always_embeds: bool,
    pub max_tokens: Option<usize>,
    pub stops: Vec<String>,
    /// See [`habitus_protocol::chat::sampling`].
    pub sampling: Option<String>,
    /// The parts of a reply that the client can do without, with commas between.
    pub waives: Option<String>,
    /// Reads its last message in this context alone.
    pub within: Option<ContextId>,
    /// Facts may be picked up from it.
    pub is_heard: bool,
    /// Whoever takes it through can erase facts, if the owner asks for that in it.
    pub may_forget: bool,
    pub thinking: Thinking,
}

/// What a request needs next.
pub enum Next {
    Done(Delivered),
    /// The answer is sent once these facts are erased.
    Forget(Vec<BeliefId>, Delivered),
    /// The memory has something to get ready, and [`Exchange::embedding`] then goes on.
    Prepare {
        request: RequestId,
        inputs: Vec<TextId>,
        needs: Needs,
    },
    Embed {
        request: RequestId,
        inputs: Vec<TextId>,
        texts: Vec<String>,
    },
    Call {
        request: RequestId,
        prompt: Prompt,
    },
    Expand(RequestId, Brief),
    /// It goes to the model as it is, and the mind wants to hear no more of it.
    Pass(RequestId),
}

impl Asking {
    pub fn new(conversation: Conversation, model: Option<&str>) -> Self {
        let model = model.map(str::to_owned);
        Self {
            client: None,
            conversation,
            model,
            uses_methods: true,
            always_embeds: false,
            max_tokens: None,
            stops: Vec::new(),
            sampling: None,
            waives: None,
            within: None,
            is_heard: false,
            may_forget: false,
            thinking: Thinking::Off,
        }
    }

    /// The user's last message, after the one before if it points back to that.
    fn query(&self) -> Option<String> {
        let mut said =
            self.conversation.turns.iter().rev().filter(|(role, _)| *role == Role::User).map(|(_, text)| text);
        let last = said.next().filter(|last| last.len() <= QUERY_BYTES_MAX)?;
        let before = said.next().filter(|before| before.len() <= QUERY_BYTES_MAX / 10 && is_a_follow_up(last));
        Some(before.map_or_else(|| last.clone(), |before| format!("{before} {last}")))
    }

    pub fn stored(&self, store: &Store, mode: Mode) -> Result<Submission> {
        let readings = match self.within {
            Some(context) => vec![Reading { context, input: store.texts().keep(&self.conversation.input())? }],
            None => ContextFinder(store).readings(&self.conversation)?,
        };
        let mut guided_by = self.always_embeds.then_some(readings[0]);
        for reading in readings.iter().rev() {
            // Examples without the earlier turns would contradict the form that those turns set.
            let fits = readings.len() == 1
                || !self.conversation.has_history()
                || !store.contexts().context(reading.context)?.turns.iter().all(|(role, _)| *role == Role::System);
            if fits && store.contexts().has_examples(reading.context)? {
                guided_by = Some(*reading);
            }
        }
        let ends_with_user = self.conversation.turns.last().is_some_and(|(role, _)| *role == Role::User);
        let is_the_owners = self.client.is_none();
        let may_recall =
            is_the_owners && mode != Mode::Shadow && self.within.is_none() && store.beliefs().has_beliefs()?;
        let query = may_recall.then(|| self.query()).flatten();
        let unnamed = query.as_ref().map(|query| store.search().without_speakers(query)).transpose()?.flatten();
        Ok(Submission {
            recalls: query.map(|query| store.texts().keep(&query)).transpose()?,
            recalls_unnamed: unnamed.map(|query| store.texts().keep(&query)).transpose()?,
            may_forget: self.may_forget && is_the_owners,
            hears: (self.is_heard && is_the_owners).then(|| store.texts().keep("conversation")).transpose()?,
            thinking: if mode == Mode::Shadow || !is_the_owners { Thinking::Off } else { self.thinking },
            conversation: store.texts().keep_conversation(&self.conversation)?,
            guided_by: guided_by.filter(|_| mode != Mode::Shadow && ends_with_user && self.within.is_none()),
            readings,
            model: self.model.clone(),
            mode,
            permits: Permits { model: self.model.is_some(), methods: self.uses_methods },
            is_a_tool_call: self.within.is_some(),
            caller: self.client.as_ref().map_or(Ok(Caller::Owner), |client| client.stored(store))?,
            max_tokens: self.max_tokens,
            sampling: self.sampling.clone(),
            waives: self.waives.as_ref().map(|parts| store.texts().keep(parts)).transpose()?,
            stops: self.stops.iter().map(|stop| store.texts().keep(stop)).collect::<Result<_>>()?,
        })
    }
}

#[derive(Clone, Copy)]
pub struct Exchange<'a> {
    pub store: &'a Store,
    pub config: &'a Config,
    pub models: &'a Arc<Models>,
    pub warnings: &'a Warnings,
    pub engine: Engine<'a>,
}

impl Exchange<'_> {
    pub fn begin(&self, asking: &Asking) -> Result<Next> {
        if self.store.log().is_paused()? {
            return self.pass(PAUSED).map(Next::Pass);
        }
        let own_mode = match asking.within {
            Some(context) => self.store.contexts().mode(context)?,
            None => ContextFinder(self.store).mode_for(&asking.conversation)?,
        };
        match own_mode.unwrap_or(self.config.learning.mode) {
            Mode::Off => self.pass("is in a context that is off").map(Next::Pass),
            mode => {
                DeviceWatch(self.engine).inspect(&asking.conversation)?;
                self.advance(|store| Ok(Event::Asked(asking.stored(store, mode)?)))
            }
        }
    }

    /// Whether the backend is to be asked how sure it is of its reply. In shadow, a request is never changed.
    pub fn wants_logprobs(&self, asking: &Asking) -> Result<bool> {
        let mode = || {
            ContextFinder(self.store).mode_for(&asking.conversation).map(|own| own.unwrap_or(self.config.learning.mode))
        };
        let backend = self.models.backends.running(asking.model.as_deref());
        Ok(backend.is_some_and(|chain| chain.first().logprobs)
            && !asking.conversation.offers_tools()
            && matches!(mode()?, Mode::Auto | Mode::Approve))
    }

    /// Notes that a request went straight to the model.
    pub fn pass(&self, reason: &str) -> Result<RequestId> {
        let mut id = RequestId::default();
        self.engine.submit(Durability::Logged, |store| {
            id = RequestId(store.log().next_event_id()?.0);
            store.requests().note_pass(reason)?;
            Ok(Some(Event::Passed { reason: reason.to_owned() }))
        })?;
        Ok(id)
    }

    /// Only what has no vector yet is embedded.
    pub fn embedding(&self, request: RequestId, mut inputs: Vec<TextId>) -> Result<Next> {
        let is_stored = |input: &TextId| self.store.vectors().vector(*input).is_ok_and(|own| own.is_some());
        let needs_words =
            |input: &TextId| self.store.texts().text(*input).is_ok_and(|own| self.models.words.is_asked_for(&own));
        inputs.retain(|input| !is_stored(input) || needs_words(input));
        if inputs.is_empty() {
            return self.embedded(request, &[], Ok(Vec::new()));
        }
        let texts = inputs.iter().map(|input| self.store.texts().text(*input)).collect::<Result<_>>()?;
        Ok(Next::Embed { request, inputs, texts })
    }

    /// Without a vector the request is still answered, though with no examples.
    pub fn embedded(&self, request: RequestId, inputs: &[TextId], vector: Result<Vec<Vec<f32>>>) -> Result<Next> {
        let vector = vector.and_then(|vector| check_embedder(self.store, self.models).map(|()| vector));
        let vector = vector
            .inspect_err(|error| {
                self.warnings.add(format!("no examples are recalled, and facts only by their words: {error:#}"))
            })
            .ok();
        self.advance(|store| {
            let vector = vector.filter(|_| check_embedder(store, self.models).is_ok());
            vector
                .iter()
                .flatten()
                .zip(inputs)
                .try_for_each(|(vector, input)| store.vectors().save_vector(*input, vector))?;
            Ok(Event::Embedded { request, has_vector: vector.is_some() })
        })
    }

    /// Its words must not come back after it, or a fact behind it, was forgotten.
    fn home_while_it_waits(&self, request: RequestId) -> Result<ContextId> {
        self.store.waiting().home_of(request)?.context("the request was dropped while it waited")
    }

    /// The backend failed before the caller got anything. An audit is then answered by its method, and any other
    /// request returns the failure.
    pub fn unavailable(&self, request: RequestId, why: &str) -> Result<Next> {
        self.advance(|store| {
            self.home_while_it_waits(request)?;
            let reply = ModelReply::Unavailable(store.texts().keep(why)?);
            Ok(Event::Replied { request, purpose: Purpose::Answer, reply })
        })
    }

    /// A failure is recorded, and then returned.
    pub fn replied(&self, request: RequestId, purpose: Purpose, reply: &Result<Completion, String>) -> Result<Next> {
        self.advance(|store| {
            let home = self.home_while_it_waits(request)?;
            let reply = match reply {
                Ok(said) => {
                    let name = if purpose == Purpose::Answer { "answer" } else { "rewrite" };
                    store.ledger().save_call(name, Some(request), home, &said.spent)?;
                    (if said.is_whole { ModelReply::Finished } else { ModelReply::Cut })(
                        store.texts().keep(&said.text)?,
                    )
                }
                Err(why) => ModelReply::Failed(store.texts().keep(why)?),
            };
            Ok(Event::Replied { request, purpose, reply })
        })
    }

    pub fn advance(&self, event: impl FnOnce(&Store) -> Result<Event>) -> Result<Next> {
        let effect = self.engine.submit(Durability::Logged, |store| event(store).map(Some))?.pop();
        match effect.context("the request was dropped while it waited")? {
            Effect::Deliver(answer) => self.delivered(&answer).map(Next::Done),
            Effect::Forget(facts, answer) => Ok(Next::Forget(facts, self.delivered(&answer)?)),
            Effect::Embed { request, inputs, needs } => match is_prepared(self.store, self.models, needs)? {
                true => self.embedding(request, inputs),
                false => Ok(Next::Prepare { request, inputs, needs }),
            },
            Effect::CallModel { request, prompt } => Ok(Next::Call { request, prompt }),
            Effect::Expand(brief @ Brief { matter: Matter::Request(request), .. }) => Ok(Next::Expand(request, brief)),
            Effect::Fail(why) => bail!(why),
            other => bail!("a request cannot lead to {other:?}"),
        }
    }

    fn delivered(&self, answer: &cycle::Answer) -> Result<Delivered> {
        // The reason names methods, and those are named after their examples' words.
        let is_private = answer.path == Path::Declined
            && !answer.request.caller.is_the_owner()
            && self.store.readers().has_private_examples()?;
        Ok(Delivered {
            id: Some(answer.id),
            path: answer.path,
            text: if is_private { NO_METHOD.to_owned() } else { self.store.texts().text(answer.text)? },
            is_cut: answer.path == Path::Guided && answer.result.is_none(),
            is_from_memory: answer.path == Path::Procedure && answer.result.is_none(),
            method: answer.method,
            model_calls: answer.model_calls,
            micros: 0,
        })
    }
}
