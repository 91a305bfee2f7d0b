//! Which contexts a request fits.

use anyhow::Result;
use habitus_core::cycle::Reading;
use habitus_method::ContextId;
use habitus_method::contexts::Mode;
use habitus_method::conversation::{Conversation, Role};
use habitus_store::Store;

#[derive(Clone, Copy)]
pub struct ContextFinder<'a>(pub &'a Store);

impl ContextFinder<'_> {
    /// The frame that a masked request fits, and its variable text. An agent's later turns stay in that of its first.
    fn framed(self, masked: &Conversation) -> Result<Option<(ContextId, String)>> {
        let said = || masked.turns.iter().filter(|(role, _)| *role == Role::User).map(|(_, text)| text);
        if let (true, Some(first), Some((_, last))) =
            (masked.offers_tools() && masked.has_history(), said().next(), masked.turns.last())
            && let Some((context, varies_earlier, _)) = self.0.contexts().framed(&masked.saying(first))?
            && (varies_earlier || !masked.ends_with_user())
        {
            let alone = self
                .0
                .contexts()
                .framed(&masked.saying(last))?
                .filter(|(own, ..)| *own == context && masked.ends_with_user());
            return Ok(Some((context, alone.map_or_else(|| last.clone(), |(.., text)| text))));
        }
        Ok(self.0.contexts().framed(masked)?.map(|(context, _, text)| (context, text)))
    }

    /// The contexts that a request fits, the most specific first. There is always one.
    pub fn readings(self, request: &Conversation) -> Result<Vec<Reading>> {
        let (store, masked, clock) = (self.0, request.masked(), request.clock_line());
        let framed = self.framed(&masked)?;
        // Earlier turns are a context of their own only where they are known to recur.
        let with_history =
            if request.has_history() { store.contexts().find_context(&masked.opening(true))? } else { None };
        let plain = match framed {
            Some(_) => store.contexts().find_context(&masked.opening(false))?,
            None => Some(store.contexts().keep_context(&masked.opening(false))?),
        };
        let last = request.turns.last().map_or("", |(_, text)| text);
        let whole = with_history.into_iter().chain(plain).map(|context| (context, last.to_owned()));
        let reading = |(context, text): (ContextId, String)| {
            Ok(Reading { context, input: store.texts().keep(&format!("{clock}{text}"))? })
        };
        framed.into_iter().chain(whole).map(reading).collect()
    }

    /// The most specific context that is known for a request, and the text that is read in it. Nothing is stored.
    pub fn known_reading(self, request: &Conversation) -> Result<Option<(ContextId, String)>> {
        let (store, masked) = (self.0, request.masked());
        Ok(match self.framed(&masked)? {
            Some((context, text)) => Some((context, request.clock_line() + &text)),
            None => store.contexts().find_context(&masked.opening(false))?.map(|context| (context, request.input())),
        })
    }

    /// The mode that the owner has set for the first of a request's contexts that has one. Nothing is stored.
    pub fn mode_for(self, request: &Conversation) -> Result<Option<Mode>> {
        let store = self.0;
        if !store.contexts().has_modes()? {
            return Ok(None);
        }
        let masked = request.masked();
        let framed = self.framed(&masked)?.map(|(context, _)| context);
        let contexts = [
            framed,
            store.contexts().find_context(&masked.opening(true))?,
            store.contexts().find_context(&masked.opening(false))?,
        ];
        contexts.into_iter().flatten().find_map(|context| store.contexts().mode(context).transpose()).transpose()
    }

    /// What was learned with no list of tools may serve a request that offers some.
    pub fn without_tools(self, request: &Conversation) -> Result<Option<ContextId>> {
        let store = self.0;
        if !request.offers_tools() {
            return Ok(None);
        }
        store.contexts().find_context(&Conversation { tools: None, ..request.opening(false) }.masked())
    }

    /// Whether the context holds all the request's earlier turns.
    pub fn knows_history<T>(self, context: ContextId, request: &Conversation<T>) -> Result<bool> {
        let store = self.0;
        Ok(!request.has_history() || store.contexts().context_outline(context)?.holds_history_of(request))
    }
}
