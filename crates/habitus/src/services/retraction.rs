//! Leaves a context's code methods as they would be had a verdict never been given.

use crate::engine::Engine;
use crate::training::stage;
use anyhow::Result;
use habitus_method::{ContextId, Example, Standing};
use habitus_store::{Durability, Store, StoredMethod};
use habitus_synthesis::Attempt;
use habitus_synthesis::template::Utterance;

#[derive(Clone, Copy)]
pub struct Retraction<'a> {
    pub store: &'a Store,
    pub engine: Engine<'a>,
}

impl Retraction<'_> {
    /// Learning suspends a method that it does not find again. With nothing against it, it only lacks examples.
    fn is_left_over(&self, StoredMethod { listed, method, standing, .. }: &StoredMethod) -> Result<bool> {
        if !standing.suspended || method.is_supplied() || self.store.versions().current_number(listed.id)? > 1 {
            return Ok(false);
        }
        let is_news_to_it = |Example { id, clock, text, .. }: &Example| {
            *id > standing.seen_through
                && method.attempt(&Utterance::new(&format!("{clock}{text}")), &mut |_, _| Err(String::new()))
                    != Attempt::Unlike
        };
        Ok(!self.store.examples().cases(listed.context, standing.seen_through.0)?.iter().any(is_news_to_it))
    }

    /// Call it once the context has learned again. `before` has its methods as they were while the verdict held.
    pub fn tidy(&self, context: ContextId, before: &[StoredMethod]) -> Result<()> {
        let work = |store: &Store| {
            for now in store.methods().methods_of(context, None)? {
                let StoredMethod { listed, method, standing, .. } = &now;
                // Going back to an earlier rule has lost an approval of the one that was then found again.
                let was_approved = |old: &StoredMethod| {
                    old.listed.id == listed.id && old.method.code == method.code && old.standing.approved
                };
                if self.is_left_over(&now)? {
                    store.methods().remove_method(listed.id)?;
                    store.contexts().revise(context)?;
                } else if !standing.approved && !method.is_supplied() && before.iter().any(was_approved) {
                    let standing = Standing { approved: true, ..standing.clone() };
                    store.methods().save_method(
                        Some(listed.id),
                        context,
                        method,
                        &standing,
                        stage(method, &standing),
                    )?;
                }
            }
            Ok(None)
        };
        self.engine.submit(Durability::Synced, work).map(drop)
    }
}
