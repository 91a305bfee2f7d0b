//! Requests that ask not to be stored. Their cycles run in a transaction that is then undone.

use super::exchange::{Asking, Delivered, Exchange, Next};
use crate::engine::Caches;
use crate::filing::ContextFinder;
use crate::library::Catalog;
use anyhow::Result;
use habitus_core::cycle::Prompt;
use habitus_method::{Guidance, RequestId};
use habitus_store::Store;
use std::collections::HashMap;

const REASON: &str = "had \"store\": false, so its text was not kept and nothing is learned from it";

/// What the mind makes of such a request.
pub enum Glimpse {
    Answer(Delivered),
    /// It has to be tried again with the vectors of these texts.
    Embed(Vec<String>),
    Call(RequestId, Guidance),
}

#[derive(Clone, Copy)]
pub struct Unstored<'a> {
    pub store: &'a Store,
    pub caches: &'a Caches,
    pub catalog: Catalog<'a>,
    pub exchange: Exchange<'a>,
}

impl Unstored<'_> {
    fn run(&self, asking: &Asking, vectors: &HashMap<String, Option<Vec<f32>>>) -> Result<Glimpse> {
        let (mut next, alone) =
            (self.exchange.begin(asking)?, Glimpse::Call(RequestId::default(), Guidance::default()));
        loop {
            next = match next {
                Next::Embed { texts, .. } if !texts.iter().all(|text| vectors.contains_key(text)) => {
                    return Ok(Glimpse::Embed(texts));
                }
                Next::Embed { request, inputs, texts } => {
                    let found: Option<_> = texts.iter().map(|text| vectors[text].clone()).collect();
                    self.exchange.embedded(
                        request,
                        &inputs,
                        found.ok_or_else(|| anyhow::anyhow!("it was not embedded")),
                    )?
                }
                Next::Prepare { request, inputs, .. } => self.exchange.embedding(request, inputs)?,
                Next::Done(answer) => {
                    let entry = answer.method.map(|method| self.catalog.entry(method, None)).transpose()?.flatten();
                    // An audit leaves a record, and an imitation must not answer without audits.
                    let is_unaudited = asking.model.is_some() && entry.is_some_and(|entry| entry.is_audited());
                    return Ok(if is_unaudited { alone } else { Glimpse::Answer(answer) });
                }
                Next::Call { request, prompt: Prompt::Guided(guidance) } => {
                    return Ok(Glimpse::Call(request, guidance));
                }
                Next::Call { .. } | Next::Expand(..) | Next::Forget(..) | Next::Pass(_) => return Ok(alone),
            }
        }
    }

    /// Only a count is left of it. `vectors` has `None` for a text that could not be embedded.
    pub fn glimpse(&self, asking: &Asking, vectors: &HashMap<String, Option<Vec<f32>>>) -> Result<Glimpse> {
        self.store.begin_group()?;
        let glimpse = self.run(asking, vectors);
        self.store.abandon_group();
        self.caches.clear_requests();
        let note = || {
            let known = ContextFinder(self.store).known_reading(&asking.conversation)?;
            known.map(|(context, _)| self.store.contexts().note_unstored(context)).transpose()?;
            self.exchange.pass(REASON)
        };
        Ok(match glimpse? {
            Glimpse::Answer(answer) => Glimpse::Answer(Delivered { id: Some(note()?), ..answer }),
            Glimpse::Call(_, guidance) => Glimpse::Call(note()?, guidance),
            embed => embed,
        })
    }
}
