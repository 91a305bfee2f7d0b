//! The creative phase of a dream: tries the code of one job on the examples of another.

use super::dreams::Changes;
use super::own_calls::{OwnCalls, greedy_request};
use crate::backend::Models;
use crate::engine::Engine;
use crate::library::Runner;
use crate::training::{Learned, Trainer};
use anyhow::Result;
use habitus_cognition::memory::words::{overlap, terms};
use habitus_method::ContextId;
use habitus_method::evidence::CANDIDATE_CASES;
use habitus_store::{Durability, Store, StoredMethod};
use habitus_synthesis::learn::{Need, Proposal, Unlearned};
use habitus_synthesis::prompts;
use std::sync::Arc;

/// With fewer methods than this, the model is not asked to adapt any.
const METHODS_FOR_THE_MODEL: usize = 50;
const ADAPTATIONS_MAX: usize = 2;
/// A wording's own tries at code come first. This allows it one more.
const PROPOSALS_A_WORDING: usize = 3;
const DONORS_MAX: usize = 200;
const REPLY_TOKENS: usize = 256;
const ORDERS_OF_THREE: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];

/// The code as it is, and with its arguments in each other order.
fn variants(donor: &StoredMethod, parameters: &[String]) -> Vec<String> {
    let (code, count) = (&donor.method.code, parameters.len());
    let reorders = |order: &&[usize; 3]| count <= 3 && order[..count].iter().all(|at| *at < count);
    let reordered = ORDERS_OF_THREE.iter().skip(1).filter(reorders).filter(|order| !order[..count].is_sorted());
    let wrapped = reordered.map(|order| {
        let arguments: Vec<&str> = order[..count].iter().map(|at| parameters[*at].as_str()).collect();
        let (inner, own, arguments) =
            (format!("method_{}(", donor.listed.id), parameters.join(", "), arguments.join(", "));
        format!("{}\ndef solve({own}):\n    return {inner}{arguments})\n", code.replace("solve(", &inner))
    });
    [code.clone()].into_iter().chain(wrapped).collect()
}

#[derive(Clone, Copy)]
pub struct Transfer<'a> {
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub runner: &'a Runner,
    pub engine: Engine<'a>,
    pub own_calls: OwnCalls<'a>,
    pub trainer: Trainer<'a>,
}

impl Transfer<'_> {
    /// The usual checks judge it. Returns what was learned if it passed them.
    fn offer(&self, context: ContextId, left: &Unlearned, code: &str, author: &str) -> Result<Option<Learned>> {
        let fits = |(args, output): &(Vec<_>, String)| {
            self.runner.run(code, args).is_ok_and(|result| result.may_be_in(output))
        };
        if !left.shown.iter().all(fits) {
            return Ok(None);
        }
        let proposal = Proposal { pattern: left.pattern.clone(), code: code.to_owned(), model: author.to_owned() };
        let learned = self.trainer.learn(context, &[proposal])?;
        Ok(learned.unlearned.iter().all(|still| still.pattern != left.pattern).then_some(learned))
    }

    fn borrow(&self, context: ContextId, left: &Unlearned, donors: &[&StoredMethod]) -> Result<Option<Learned>> {
        for donor in donors.iter().filter(|own| own.method.parameters.len() == left.parameters.len()).take(DONORS_MAX) {
            for code in variants(donor, &left.parameters) {
                if let Some(learned) = self.offer(context, left, &code, &format!("method {}", donor.listed.id))? {
                    return Ok(Some(learned));
                }
            }
        }
        Ok(None)
    }

    fn adapt(&self, context: ContextId, left: &Unlearned, donor: &StoredMethod) -> Result<Option<Learned>> {
        let (model, job) =
            (self.models.name(None).unwrap_or_default().to_owned(), donor.method.outline(&donor.method.wordings[0]));
        let prompt = prompts::for_adapting(left, &self.store.contexts().context(context)?, &job, &donor.method.code);
        let Some(said) = self.own_calls.ask_aside("code", context, greedy_request(&prompt, REPLY_TOKENS))? else {
            return Ok(None);
        };
        let code = prompts::code_in(&said.text);
        let learned = self.offer(context, left, &code, &model)?;
        self.engine.submit(Durability::Logged, |store| {
            store.model_work().save_proposal(&model, left.examples[0], &code, learned.is_some(), None).map(|()| None)
        })?;
        Ok(learned)
    }

    /// Only a job that has no method takes one on, so a transfer never makes anything worse.
    pub fn transfer(&self, all: &mut Vec<Learned>) -> Result<Changes> {
        let methods = self.store.methods().methods(None)?;
        let donors: Vec<&StoredMethod> = methods.iter().filter(|own| own.listed.stage.answers()).collect();
        let job = |donor: &&StoredMethod| {
            terms(&donor.method.wordings.iter().map(|own| donor.method.outline(own) + " ").collect::<String>())
        };
        let jobs: Vec<_> = donors.iter().map(job).collect();
        let may_ask = donors.len() >= METHODS_FOR_THE_MODEL && self.models.is_at_hand();
        let (mut tried, mut transferred, mut asked) = (0, 0, 0);
        for context in if donors.is_empty() { Vec::new() } else { self.store.contexts().taught_contexts()? } {
            let is_open =
                |left: &Unlearned| left.examples.len() >= CANDIDATE_CASES && left.need != Need::DifferentAnswers;
            for left in self.trainer.learn_what_is_new(context)?.unlearned.into_iter().filter(is_open) {
                let (wanted, mut ranked) = (terms(&left.wording), Vec::from_iter(donors.iter().zip(&jobs)));
                ranked.sort_by_cached_key(|(_, job)| std::cmp::Reverse((100.0 * overlap(&wanted, job)) as u32));
                let donors: Vec<&StoredMethod> = ranked.into_iter().map(|(donor, _)| *donor).collect();
                let mut learned = self.borrow(context, &left, &donors)?;
                let tries = self
                    .store
                    .model_work()
                    .proposals_for(self.models.name(None).unwrap_or_default(), left.examples[0])?;
                if learned.is_none() && may_ask && asked < ADAPTATIONS_MAX && tries < PROPOSALS_A_WORDING {
                    (learned, asked) = (self.adapt(context, &left, donors[0])?, asked + 1);
                }
                if let Some(learned) = learned {
                    all.iter_mut().for_each(|own| own.unlearned.retain(|old| old.examples != left.examples));
                    all.push(Learned::only(context, learned.changed));
                    transferred += 1;
                }
                tried += 1;
            }
        }
        Ok(vec![("jobs_tried", tried), ("methods_transferred", transferred), ("adaptations_asked", asked)])
    }
}
