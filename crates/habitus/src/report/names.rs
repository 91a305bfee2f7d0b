//! What each context is called: by the owner, or else after its instructions.

use anyhow::Result;
use habitus_method::ContextId;
use habitus_method::contexts::names;
use habitus_store::Store;
use std::collections::BTreeMap;

/// So many are told apart. A client that puts documents in its instructions makes one with each request.
const COMPARED_MAX: u32 = 200;

pub struct ContextNames<'a> {
    store: &'a Store,
    derived: BTreeMap<ContextId, String>,
}

impl<'a> ContextNames<'a> {
    pub fn read(store: &'a Store) -> Result<Self> {
        let ids = store.contexts().latest_in_use(COMPARED_MAX)?;
        let all = names(&ids.iter().map(|id| store.contexts().context(*id)).collect::<Result<Vec<_>>>()?);
        let unique = |(id, name): (ContextId, &String)| match all.iter().filter(|other| *other == name).count() {
            1 => (id, name.clone()),
            _ => (id, format!("{name} (no. {id})")),
        };
        Ok(Self { store, derived: ids.into_iter().zip(&all).map(unique).collect() })
    }

    pub fn of(&self, context: ContextId) -> Result<String> {
        match self.store.contexts().name(context)?.or_else(|| self.derived.get(&context).cloned()) {
            Some(name) => Ok(name),
            None => Ok(names(&[self.store.contexts().context(context)?]).concat()),
        }
    }

    /// The newest of those that are in use.
    pub fn listed(&self) -> impl Iterator<Item = ContextId> {
        self.derived.keys().copied()
    }
}
