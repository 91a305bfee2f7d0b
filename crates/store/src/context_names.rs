//! The names that the busiest contexts get from their instructions. They are held, since long ones are slow to compare.

use crate::Store;
use anyhow::Result;
use habitus_method::ContextId;
use habitus_method::contexts::names;
use std::collections::BTreeMap;
use std::sync::Arc;

/// So many are told apart. A client that puts documents in its instructions makes one with each request.
const COMPARED_MAX: u32 = 200;
/// The owner's come first. No index has all requests by context, so the model's calls stand for them.
const BUSIEST: &str = "SELECT id FROM (SELECT id FROM (
        SELECT context AS id, count(*) AS weight FROM calls WHERE purpose = 'answer' GROUP BY context
        UNION ALL SELECT home, 1 FROM (SELECT home FROM requests ORDER BY id DESC LIMIT 1000)
        UNION ALL SELECT id, 1000000000 FROM contexts WHERE name NOT NULL
            OR EXISTS (SELECT 1 FROM verified WHERE context = contexts.id) OR EXISTS (SELECT 1 FROM methods WHERE context = contexts.id)
    ) GROUP BY id ORDER BY sum(weight) DESC, id DESC LIMIT ?) ORDER BY id";

pub type Names = Arc<BTreeMap<ContextId, String>>;

/// With the number of erasures before them, since a definition changes in no other way.
#[derive(Default)]
pub(crate) struct HeldNames(usize, Names);

#[derive(Clone, Copy)]
pub struct DerivedNames<'a> {
    pub(crate) store: &'a Store,
}

impl DerivedNames<'_> {
    /// No two are the same.
    pub fn of_the_busiest(&self) -> Result<Names> {
        let ids = Vec::from_iter(self.store.ids(BUSIEST, [COMPARED_MAX])?.into_iter().map(ContextId));
        let (erasures, mut held) = (self.store.erasure().forgettings()?, self.store.names.borrow_mut());
        if held.0 != erasures || !held.1.keys().eq(&ids) {
            let all = names(&ids.iter().map(|id| self.store.contexts().context(*id)).collect::<Result<Vec<_>>>()?);
            let unique = |(id, name): (ContextId, &String)| match all.iter().filter(|other| *other == name).count() {
                1 => (id, name.clone()),
                _ => (id, format!("{name} (no. {id})")),
            };
            *held = HeldNames(erasures, Arc::new(ids.into_iter().zip(&all).map(unique).collect()));
        }
        Ok(held.1.clone())
    }
}
