//! Dreams: work that nobody waits for.

use super::{Driver, Learned, Urge};
use crate::backend::Said;
use crate::store::Durability;
use crate::wire::chat;
use anyhow::{Context, Result};
use habitus_core::RequestId;
use habitus_core::cycle::{Event, MindMode};
use habitus_core::methods::agreement::says;

/// One dream's budget of model calls, by what they are for.
const PROPOSALS_MAX: usize = 4;
const ADVICE_MAX: usize = 2;

#[derive(Default)]
pub struct Dream {
    pub placed: usize,
    pub learned: Vec<Learned>,
    pub proposals: usize,
    pub advice: usize,
    pub spot_checks: usize,
    pub dissents: usize,
}

impl Driver {
    /// A dream never starts the download of a language model.
    pub fn dream(&mut self, spot_checks_max: usize) -> Result<Dream> {
        anyhow::ensure!(!self.store.is_paused()?, "the mind is paused\nhint: `habitus mind resume`");
        self.catch_up()?;
        let dream = self.during(MindMode::Dreaming, |driver| driver.dream_on(spot_checks_max))?;
        self.reflect().map(|()| dream)
    }

    fn dream_on(&mut self, spot_checks_max: usize) -> Result<Dream> {
        self.embed_beliefs()?;
        let learned = self.store.taught_contexts()?.into_iter().map(|context| self.learn_all(context, Urge::Asked));
        let mut dream = Dream { learned: learned.collect::<Result<_>>()?, ..Dream::default() };
        self.refit_verified(None, Urge::Asked)?;
        dream.placed = self.place_examples()?;
        if self.models.is_at_hand() {
            dream.proposals = self.ask_for_code(&mut dream.learned, PROPOSALS_MAX)?;
            dream.advice = self.ask_for_advice(&dream.learned, ADVICE_MAX)?;
            while dream.spot_checks < spot_checks_max
                && let Some(agreed) = self.spot_check()?
            {
                dream.spot_checks += 1;
                dream.dissents += usize::from(!agreed);
            }
        }
        dream.learned.extend(self.imitate(Urge::Asked)?);
        Ok(dream)
    }

    /// Asks the model the latest queued request that a method answered, with the method hidden from it.
    /// Says whether it agreed, if it was asked.
    pub fn spot_check(&mut self) -> Result<Option<bool>> {
        let Some(id) = self.store.queued_spot_checks(1)?.pop() else { return Ok(None) };
        let Some(request) = self.store.request(id)? else { return Ok(None) };
        // The client's own limits and sampling are not kept, and some hosted models refuse ours.
        let mut body = chat::of_conversation(&self.store.conversation(request.past.conversation)?);
        body["model"] = request.model.into();
        self.ask_aside("spot_check", request.home, body)?.map(|said| self.spot_checked(id, &said)).transpose()
    }

    /// The model's dissent is shown to the owner. It never overrules verified evidence, and counts against an imitation.
    pub fn spot_checked(&mut self, id: RequestId, said: &Said) -> Result<bool> {
        let request = self.store.request(id)?.with_context(|| format!("request {id} is missing"))?;
        let (method, answer) = (request.past.method, self.store.text(request.past.text)?);
        let (agreed, is_imitation) = match method.map(|method| self.part(method)).transpose()?.flatten() {
            Some(part) => (self.are_alike(method, &said.text, &answer)?, part.imitates.is_some()),
            None => {
                let stored = method.and_then(|method| self.store.method(method).ok());
                (says(&said.text, &answer), stored.is_some_and(|stored| stored.listed.is_imitation))
            }
        };
        let is_imitated = is_imitation && request.model.as_ref() == Some(&said.spent.model);
        self.submit(Durability::Logged, |store| {
            let reply = store.keep(&said.text)?;
            store.save_spot_check(id, reply, agreed)?;
            if is_imitated && said.is_whole {
                store.observe(id, reply)?;
            }
            Ok(Some(Event::SpotChecked { request: id, agreed }))
        })?;
        method.filter(|_| !agreed).map(|method| self.watch(method)).transpose()?;
        Ok(agreed)
    }
}
