//! A correction in the middle of a chat holds for those very turns. This makes it hold for its message alone too.

use super::exchange::{Asking, Exchange, Next};
use super::teaching::Teacher;
use anyhow::Result;
use habitus_core::cycle::{Path, Verdict};
use habitus_method::conversation::Conversation;
use habitus_method::{RequestId, TextId};
use habitus_store::{Store, StoredVerdict};

/// A request's instructions and last message. `None` if it has no earlier turns, or is an end user's, whose words
/// must stay in their own request.
fn without_its_history(store: &Store, request: RequestId) -> Result<Option<Conversation>> {
    let Some(stored) = store.requests().request(request)? else { return Ok(None) };
    if store.readers().caller_of(request)?.flatten().is_some() {
        return Ok(None);
    }
    let whole = store.texts().conversation(stored.past.conversation)?;
    let last = whole.turns.last().filter(|_| whole.has_history() && whole.ends_with_user());
    Ok(last.map(|(_, text)| whole.saying(text)))
}

fn corrected_with(store: &Store, conversation: TextId, answer: TextId) -> Result<Option<StoredVerdict>> {
    Ok(store.verdicts().verdicts_on(conversation)?.into_iter().rfind(|own| own.verdict == Verdict::Wrong(Some(answer))))
}

/// The request that carries this correction for the message alone. It goes when the correction does.
pub(super) fn twin_of(store: &Store, correction: StoredVerdict) -> Result<Option<RequestId>> {
    let (Verdict::Wrong(Some(answer)), Some(alone)) =
        (correction.verdict, without_its_history(store, correction.request)?)
    else {
        return Ok(None);
    };
    let Some(alone) = store.texts().find_conversation(&alone)? else { return Ok(None) };
    Ok(corrected_with(store, alone, answer)?.map(|own| own.request).filter(|twin| twin.0 > correction.batch.0))
}

#[derive(Clone, Copy)]
pub struct Standalone<'a> {
    pub store: &'a Store,
    pub exchange: Exchange<'a>,
    pub teacher: Teacher<'a>,
}

impl Standalone<'_> {
    /// Asks the request's last message alone, with no model, and gives that the answer. If it has one already, that stays:
    /// the earlier turns may be why the corrected one differs.
    pub fn correct(&self, request: RequestId, answer: &str) -> Result<()> {
        let Some(alone) = without_its_history(self.store, request)? else { return Ok(()) };
        let mut next = self.exchange.begin(&Asking::new(alone, None))?;
        loop {
            next = match next {
                Next::Prepare { request, inputs, .. } => self.exchange.embedding(request, inputs)?,
                Next::Embed { request, inputs, texts } => {
                    self.exchange.embedded(request, &inputs, self.exchange.models.embed(&texts))?
                }
                Next::Done(given) if given.path == Path::Declined => {
                    return given.id.map_or(Ok(()), |id| self.teacher.feedback(id, false, Some(answer)).map(drop));
                }
                _ => return Ok(()),
            };
        }
    }

    /// The correction that holds for this very conversation, if any.
    pub fn correction_of(&self, conversation: &Conversation) -> Result<Option<String>> {
        let Some(id) = self.store.texts().find_conversation(conversation)? else { return Ok(None) };
        let Some((_, answer)) = self.store.examples().verified(id)?.answer else { return Ok(None) };
        corrected_with(self.store, id, answer)?.map(|_| self.store.texts().text(answer)).transpose()
    }
}
