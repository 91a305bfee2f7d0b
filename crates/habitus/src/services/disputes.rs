//! Asks the model again where it differed from an imitation, to tell a slip from its usual answer.

use super::own_calls::OwnCalls;
use crate::config::Config;
use crate::engine::Engine;
use crate::filing::{ReplyGatherer, SceneCache};
use crate::library::{Catalog, Entry};
use anyhow::Result;
use habitus_core::audit::weight_of_a_dissent;
use habitus_core::cycle::Step;
use habitus_method::contexts::Mode;
use habitus_method::folds::hash;
use habitus_method::proof::settled;
use habitus_method::{RequestId, Stage, TextId};
use habitus_protocol::chat;
use habitus_store::{Durability, OpenDispute, Store, StoredRequest};
use serde_json::Value;

/// So many disputes are always put to the model, to see whether it varies.
const TRIED_FIRST: usize = 8;
/// It varies if it took back two of so many of its latest replies. Otherwise one dispute in so many is tried.
const LATEST: usize = 20;
/// A proof may cost this many calls, divided by the ceiling: 400 at 2%.
const CALLS_MAX: f64 = 8.0;

/// What asking again has found.
struct Hearing {
    calls: usize,
    /// What the check counts as.
    errors: f64,
    /// The model's usual reply, if its first was a slip.
    usual: Option<String>,
    /// The first reply is none that the method is known to give.
    was_novel: bool,
}

const UNHEARD: Hearing = Hearing { calls: 0, errors: 1.0, usual: None, was_novel: false };

#[derive(Clone, Copy)]
pub struct Arbiter<'a> {
    pub store: &'a Store,
    pub config: &'a Config,
    pub scenes: &'a SceneCache,
    pub catalog: Catalog<'a>,
    pub engine: Engine<'a>,
    pub gatherer: ReplyGatherer<'a>,
    pub own_calls: OwnCalls<'a>,
}

impl Arbiter<'_> {
    /// A few verified examples, such as verdicts leave, go with only the requests that are like them.
    fn may_have_had_examples(&self, id: RequestId, request: &StoredRequest) -> Result<bool> {
        if !self.store.contexts().has_examples(request.home)? {
            return Ok(false);
        }
        let had_none = |step: &Step| matches!(step, Step::WorkingMemory { examples, mistakes, method: None, advice: None } if examples.is_empty() && mistakes.is_empty());
        let cycles = self.store.log().cycles_of(id)?;
        Ok(!cycles
            .iter()
            .flat_map(|own| serde_json::from_str::<Vec<Step>>(&own.steps))
            .flatten()
            .any(|step| had_none(&step)))
    }

    /// Whether asking again would put the same question, and the owner has not ruled it out.
    fn may_ask(&self, request: &StoredRequest, dispute: OpenDispute, entry: &Entry) -> Result<bool> {
        let is_an_audit = self.store.audits().answer_of(dispute.request, dispute.method)?.is_some();
        // Examples and facts that went with the request are not kept, and nor was its sampling before format 8.
        let was_guided =
            self.store.uses().has_used(dispute.request)? || self.may_have_had_examples(dispute.request, request)?;
        let is_known = request.sampling.as_deref() != Some("null") && (is_an_audit || !was_guided);
        let is_wanted =
            matches!(self.catalog.mode_of(request.home)?, Mode::Auto | Mode::Approve) && entry.stage != Stage::Disabled;
        Ok(self.config.learning.ask_again && is_known && is_wanted)
    }

    fn is_worth_asking(&self, dispute: OpenDispute) -> Result<bool> {
        let record = self.store.disputes().record(dispute.context, LATEST)?;
        let varies = record.overturned.iter().filter(|is_overturned| **is_overturned).count() >= 2;
        // An audit's dispute is paid for by the answers around it.
        let is_affordable = (record.calls as f64) < CALLS_MAX / self.catalog.max_error_of(dispute.context)?
            || self.store.audits().answer_of(dispute.request, dispute.method)?.is_some();
        let is_due = varies || record.overturned.len() < TRIED_FIRST || record.settled.is_multiple_of(LATEST);
        let is_usual = self.store.ledger().probability_of(dispute.request)? > Some(0.5);
        Ok(!is_usual && is_affordable && is_due)
    }

    /// The client's request, with its own sampling and stops.
    fn body(&self, request: &StoredRequest) -> Result<Value> {
        let texts = self.store.texts();
        let mut body = chat::of_conversation(&texts.conversation(request.past.conversation)?);
        let sampling: Option<serde_json::Map<String, Value>> =
            serde_json::from_str(request.sampling.as_deref().unwrap_or("{}"))?;
        sampling.into_iter().flatten().for_each(|(name, value)| body[name] = value);
        if let Some(stops) = body.get_mut("stop") {
            let ids: Vec<TextId> = serde_json::from_value(stops.take())?;
            *stops = ids.into_iter().filter_map(|id| texts.text(id).ok()).collect();
        }
        body["model"] = request.model.clone().into();
        Ok(body)
    }

    /// `None` lets the dissent stand unasked.
    fn asked(&self, dispute: OpenDispute) -> Result<Option<Hearing>> {
        let (request, entry) =
            (self.store.requests().request(dispute.request)?, self.catalog.entry(dispute.method, None)?);
        let (Some(request), Some(entry), true) = (request, entry, self.is_worth_asking(dispute)?) else {
            return Ok(None);
        };
        if !self.may_ask(&request, dispute, &entry)? {
            return Ok(None);
        }
        let scene = self.scenes.of_stored(self.store, request.past.conversation)?;
        let meant = |reply: &String| hash(&[&entry.method.meaning(reply, &scene)]);
        let mut replies = vec![self.store.texts().text(request.past.text)?];
        // They differ in spelling alone, where that is the job.
        if meant(&replies[0]) == dispute.answer {
            return Ok(None);
        }
        loop {
            if let Some(errors) = settled(&dispute.answer, &replies.iter().map(meant).collect::<Vec<_>>()) {
                let (calls, last) = (replies.len() - 1, replies.pop().unwrap_or_default());
                // The method and the first reply may both be off.
                let has_recurred = replies[1..].iter().any(|reply| meant(reply) == meant(&last));
                let is_another_label =
                    has_recurred && meant(&last) != meant(&replies[0]) && entry.method.could_give(&last) == Some(true);
                let is_usual = errors < 1.0 || errors == 1.0 && is_another_label;
                let was_novel = entry.method.could_give(&replies[0]) != Some(true);
                return Ok(Some(Hearing { calls, errors, usual: is_usual.then_some(last), was_novel }));
            }
            match self.own_calls.ask_aside("ask_again", request.home, self.body(&request)?)? {
                Some(said) if said.is_whole => replies.push(said.text),
                Some(_) => return Ok(Some(Hearing { calls: replies.len(), ..UNHEARD })),
                // A call that failed says nothing of whether the model varies.
                None => return Ok(None),
            }
        }
    }

    /// Settles the latest open dispute. Says whether there was one.
    pub fn settle_one(&self) -> Result<bool> {
        let Some(dispute) = self.store.disputes().latest_open()? else { return Ok(false) };
        let Hearing { calls, errors, usual, was_novel } = self.asked(dispute)?.unwrap_or(UNHEARD);
        if usual.is_some() {
            // The first reply has to be an example before the usual one can take its place.
            self.gatherer.gather()?;
        }
        let weight = weight_of_a_dissent(self.catalog.max_error_of(dispute.context)?);
        self.engine.submit(Durability::Logged, |store| {
            // It may have been erased meanwhile, or settled by another process.
            if !store.disputes().is_open(dispute.request)? {
                return Ok(None);
            }
            store.disputes().settle(dispute.request, calls, errors)?;
            if let Some(usual) = &usual {
                store.replies().correct_reply(dispute.request, store.texts().keep(usual)?)?;
            }
            if errors < 1.0 {
                store.audits().acquit(dispute.request, dispute.method, was_novel, weight)?;
            }
            Ok(None)
        })?;
        Ok(true)
    }
}
