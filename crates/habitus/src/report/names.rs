//! What each context is called: by the owner, or else after its instructions.

use anyhow::Result;
use habitus_method::ContextId;
use habitus_method::contexts::names;
use habitus_store::Store;
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct ContextNames<'a> {
    store: &'a Store,
    derived: Arc<BTreeMap<ContextId, String>>,
}

impl<'a> ContextNames<'a> {
    pub fn read(store: &'a Store) -> Result<Self> {
        Ok(Self { store, derived: store.derived_names().of_the_busiest()? })
    }

    pub fn of(&self, context: ContextId) -> Result<String> {
        match self.store.contexts().name(context)?.or_else(|| self.derived.get(&context).cloned()) {
            Some(name) => Ok(name),
            None => Ok(names(&[self.store.contexts().context(context)?]).concat()),
        }
    }

    /// The busiest.
    pub fn listed(&self) -> impl Iterator<Item = ContextId> {
        self.derived.keys().copied()
    }
}
