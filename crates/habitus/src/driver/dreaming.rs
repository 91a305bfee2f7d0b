//! Dreams: work that nobody waits for.

use super::{Driver, Learned};
use crate::backend::Said;
use crate::store::Durability;
use crate::wire::chat;
use anyhow::{Context, Result};
use habitus_core::RequestId;
use habitus_core::cycle::Event;
use habitus_core::methods::agreement::says;

/// Examples are embedded and committed this many at a time, so that a dream that is cut off loses little.
const PLACED_AT_ONCE: usize = 512;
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
        let mut dream = Dream { placed: self.place_examples()?, ..Dream::default() };
        dream.learned =
            self.store.taught_contexts()?.into_iter().map(|context| self.learn(context, &[])).collect::<Result<_>>()?;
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
        dream.learned.extend(self.imitate(true)?);
        Ok(dream)
    }

    /// Puts new examples in spaces. Without the embedder they wait for a later dream.
    pub fn place_examples(&mut self) -> Result<usize> {
        let mut placed = 0;
        while let examples = self.store.unplaced(PLACED_AT_ONCE)?
            && !examples.is_empty()
        {
            let texts: Vec<String> =
                examples.iter().map(|example| self.store.text(example.input)).collect::<Result<_>>()?;
            let embedded = self.models.embed(&texts);
            let Ok(vectors) = embedded.inspect_err(|error| {
                self.warn(format!(
                    "the examples cannot guide the model until `habitus dream` has embedded them: {error:#}"
                ))
            }) else {
                break;
            };
            self.submit(Durability::Logged, |store| {
                examples
                    .iter()
                    .zip(&vectors)
                    .try_for_each(|(example, vector)| store.save_vector(example.input, vector))?;
                store.place_examples(&examples)?;
                Ok(Some(Event::Placed { examples: examples.len() }))
            })?;
            placed += examples.len();
        }
        Ok(placed)
    }

    /// Asks the model the latest queued request that a method answered, with the method hidden from it.
    /// Says whether it agreed, if it was asked.
    pub fn spot_check(&mut self) -> Result<Option<bool>> {
        let Some(id) = self.store.queued_spot_checks(1)?.pop() else { return Ok(None) };
        let Some(request) = self.store.request(id)? else { return Ok(None) };
        // The client's own limits and sampling are not kept, and some hosted models refuse ours.
        let mut body = chat::of_conversation(&self.store.conversation(request.past.conversation)?);
        body["model"] = request.model.into();
        self.consult("spot_check", request.home, body)?.map(|said| self.spot_checked(id, &said)).transpose()
    }

    /// The model's dissent is shown to the owner. It never overrules verified evidence, and counts against an imitation.
    pub fn spot_checked(&mut self, id: RequestId, said: &Said) -> Result<bool> {
        let request = self.store.request(id)?.with_context(|| format!("request {id} is missing"))?;
        let agreed = says(&said.text, &self.store.text(request.past.text)?);
        let method = request.past.method.and_then(|method| self.store.method(method).ok());
        let is_imitated = method.is_some_and(|stored| stored.listed.is_imitation)
            && request.model.as_ref() == Some(&said.spent.model);
        self.submit(Durability::Logged, |store| {
            let reply = store.keep(&said.text)?;
            store.save_spot_check(id, reply, agreed)?;
            if is_imitated && said.is_whole {
                store.observe(id, reply)?;
            }
            Ok(Some(Event::SpotChecked { request: id, agreed }))
        })?;
        Ok(agreed)
    }
}
