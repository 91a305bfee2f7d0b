//! The model as a second source, where search found no rule: it proposes code, and explains its steps.

use super::own_calls::{OwnCalls, greedy_request};
use crate::backend::{Completion, Models};
use crate::engine::Engine;
use crate::library::Runner;
use crate::training::{Learned, Trainer};
use anyhow::Result;
use habitus_method::ExampleId;
use habitus_method::agreement::says;
use habitus_method::evidence::CANDIDATE_CASES;
use habitus_store::{Durability, Store};
use habitus_synthesis::learn::{Need, Proposal, Unlearned};
use habitus_synthesis::prompts;
use std::sync::Arc;

/// A model gets this many tries at one wording, each with other words.
const TRIES_MAX: usize = 2;
/// A model whose code has failed this many times in a row is not asked again.
pub const FAILURES_IN_A_ROW_MAX: usize = 12;
const REPLY_TOKENS: usize = 256;

#[derive(Clone, Copy)]
pub struct Tutor<'a> {
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub runner: &'a Runner,
    pub engine: Engine<'a>,
    pub own_calls: OwnCalls<'a>,
    pub trainer: Trainer<'a>,
}

impl Tutor<'_> {
    /// Returns how many proposals were made. The same checks judge them as judge search.
    pub fn ask_for_code(&self, all: &mut [Learned], budget: usize) -> Result<usize> {
        let model = self.models.name(None).unwrap_or_default().to_owned();
        let mut made = 0;
        for learned in all {
            let open: Vec<Unlearned> =
                learned.unlearned.iter().filter(|left| left.need == Need::ARule).cloned().collect();
            let instructions = self.store.contexts().context(learned.context)?;
            for (round, left) in (0..TRIES_MAX).flat_map(|round| open.iter().map(move |left| (round, left))) {
                let is_due = self.store.model_work().proposals_for(&model, left.examples[0])? == round
                    && learned.unlearned.iter().any(|still| still.pattern == left.pattern);
                if !is_due
                    || made == budget
                    || self.store.model_work().failures_in_a_row(&model)? >= FAILURES_IN_A_ROW_MAX
                {
                    continue;
                }
                let request = greedy_request(&prompts::for_code(left, &instructions, round), REPLY_TOKENS);
                let Some(Completion { text: reply, .. }) =
                    self.own_calls.ask_aside("code", learned.context, request)?
                else {
                    return Ok(made);
                };
                let code = prompts::code_in(&reply);
                let failure = self.runner.run(&code, &left.shown[0].0).err();
                if failure.is_none() {
                    let next = self.trainer.learn(
                        learned.context,
                        &[Proposal { pattern: left.pattern.clone(), code: code.clone(), model: model.clone() }],
                    )?;
                    learned.changed.extend(next.changed);
                    learned.unlearned = next.unlearned;
                }
                let passed = self
                    .store
                    .methods()
                    .methods(Some(learned.context))?
                    .iter()
                    .any(|stored| stored.method.code == code);
                self.engine.submit(Durability::Logged, |store| {
                    store
                        .model_work()
                        .save_proposal(&model, left.examples[0], &code, passed, failure.as_deref())
                        .map(|()| None)
                })?;
                made += 1;
            }
        }
        Ok(made)
    }

    /// Has the model work an example through, and keeps its steps if they end in the verified answer.
    /// Wordings without a rule come first, since the model has to answer those. Returns how many were kept.
    pub fn ask_for_advice(&self, all: &[Learned], budget: usize) -> Result<usize> {
        let model = self.models.name(None).unwrap_or_default().to_owned();
        let (mut asked, mut kept) = (0, 0);
        let unlearned = all
            .iter()
            .flat_map(|learned| learned.unlearned.iter().map(|left| (learned.context, left.examples.clone())));
        let methods = self
            .store
            .methods()
            .methods(None)?
            .into_iter()
            .filter(|stored| !stored.listed.is_imitation)
            .map(|stored| (stored.listed.context, stored.standing.cases));
        for (context, examples) in
            unlearned.chain(methods).filter(|(_, examples)| examples.len() >= CANDIDATE_CASES).collect::<Vec<_>>()
        {
            let known: Vec<(ExampleId, Option<Option<String>>)> = examples[..TRIES_MAX]
                .iter()
                .map(|id| Ok((*id, self.store.model_work().advice(*id)?)))
                .collect::<Result<_>>()?;
            let is_wanted = asked < budget && known.iter().all(|(_, advice)| !matches!(advice, Some(Some(_))));
            let Some((id, _)) = known.into_iter().find(|(_, advice)| is_wanted && advice.is_none()) else { continue };
            let example = self.store.examples().example(id)?;
            let request = greedy_request(
                &prompts::for_steps(&example.input, &self.store.contexts().context(context)?),
                REPLY_TOKENS,
            );
            let Some(Completion { text: reply, is_whole: finished, .. }) =
                self.own_calls.ask_aside("advice", context, request)?
            else {
                break;
            };
            let advice = (finished && says(&reply, &example.output)).then_some(reply.as_str());
            self.engine.submit(Durability::Logged, |store| {
                store.model_work().save_advice(id, &model, advice).map(|()| None)
            })?;
            asked += 1;
            kept += usize::from(advice.is_some());
        }
        Ok(kept)
    }
}
