//! Files the model's new replies to clients, in the order of their calls.

use super::{ReplyFiler, SceneCache};
use crate::background::Clients;
use anyhow::Result;
use habitus_store::Store;

/// Replies are filed this many to a transaction, so that no request waits long for the lock.
pub const FILED_AT_ONCE: usize = 16;

#[derive(Clone, Copy)]
pub struct ReplyGatherer<'a> {
    pub store: &'a Store,
    pub scenes: &'a SceneCache,
    pub clients: &'a Clients,
}

impl ReplyGatherer<'_> {
    pub fn gather(&self) -> Result<()> {
        let (store, filer) = (self.store, ReplyFiler { store: self.store, scenes: self.scenes });
        let next = |most| store.replies().replies_after(store.replies().gathered()?, most);
        while !next(1)?.is_empty() {
            self.clients.sit_out_a_burst();
            let filed = store.writing(|| {
                let replies = next(FILED_AT_ONCE)?;
                replies.iter().try_for_each(|reply| filer.observe(reply.request, reply.reply))?;
                replies.iter().try_for_each(|reply| filer.observe_round(reply.request, reply.reply))?;
                replies.last().map_or(Ok(()), |last| store.replies().note_gathered(last.call))
            });
            // Ids that were rolled back will be given out again.
            filed.inspect_err(|_| self.scenes.clear())?;
        }
        Ok(())
    }
}
