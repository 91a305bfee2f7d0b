//! Dreams: work that nobody waits for.

use super::{Driver, Learned, Sink};
use crate::store::Durability;
use anyhow::Result;
use habitus_core::cycle::Event;
use habitus_core::methods::agreement::says;

/// Examples are embedded and committed this many at a time, so that a dream that is cut off loses little.
const PLACED_AT_ONCE: usize = 512;
/// One dream's budget of model calls, by what they are for.
const PROPOSALS_MAX: usize = 4;
const ADVICE_MAX: usize = 2;
const SPOT_CHECKS_MAX: usize = 5;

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
    pub fn dream(&mut self) -> Result<Dream> {
        let mut dream = Dream { placed: self.place_examples()?, ..Dream::default() };
        dream.learned =
            self.store.taught_contexts()?.into_iter().map(|context| self.learn(context, &[])).collect::<Result<_>>()?;
        if self.models.is_at_hand() {
            dream.proposals = self.ask_for_code(&mut dream.learned, PROPOSALS_MAX)?;
            dream.advice = self.ask_for_advice(&dream.learned, ADVICE_MAX)?;
            self.spot_check(&mut dream)?;
        }
        Ok(dream)
    }

    /// Puts new examples in spaces. Without the embedder they wait for a later dream.
    pub(super) fn place_examples(&mut self) -> Result<usize> {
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

    /// Asks the model some requests that methods answered, with the method hidden from it.
    /// Its dissent is shown to the owner, and never overrules verified evidence.
    fn spot_check(&mut self, dream: &mut Dream) -> Result<()> {
        for request in self.store.queued_spot_checks(SPOT_CHECKS_MAX)? {
            let Some(past) = self.store.request(request)?.map(|stored| stored.past) else { continue };
            let Some((reply, _)) = self.consult(&self.store.conversation(past.conversation)?, Sink::TOKENS / 4) else {
                break;
            };
            let agreed = says(&reply, &self.store.text(past.text)?);
            self.submit(Durability::Logged, |store| {
                store.save_spot_check(request, store.keep(&reply)?, agreed)?;
                Ok(Some(Event::SpotChecked { request, agreed }))
            })?;
            dream.spot_checks += 1;
            dream.dissents += usize::from(!agreed);
        }
        Ok(())
    }
}
