//! What remembering and recalling did.

use super::records;
use anyhow::Result;
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::ranking::Similarity;
use habitus_core::cycle::Noted;
use habitus_method::{BeliefId, TextId};
use habitus_store::Store;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize, JsonSchema)]
pub struct NotedFact {
    id: String,
    text: String,
    new: bool,
    /// False if it is retired, or a later fact may have changed it.
    current: bool,
    /// The other facts on the same thing. They stay.
    linked: Vec<NamedFact>,
    /// The one that `replaces` named.
    replaced: Vec<NamedFact>,
    contests: Vec<NamedFact>,
}

#[derive(Serialize, JsonSchema)]
struct NamedFact {
    id: String,
    text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct NotedTotals {
    added: usize,
    known: usize,
    /// How many of the new ones are on the same thing as another.
    linked: usize,
    replaced: usize,
    contested: usize,
}

pub fn noted(store: &Store, noted: &Noted) -> Result<NotedFact> {
    let named =
        |(id, text): &(BeliefId, TextId)| Ok(NamedFact { id: id.to_string(), text: store.texts().text(*text)? });
    let mut linked = Vec::new();
    for id in store
        .records()
        .get(noted.belief.0)?
        .map(|own| records::linked_ids(store, &own))
        .transpose()?
        .unwrap_or_default()
    {
        linked.extend(store.records().get::<Belief>(id.0)?.map(|own| (id, own.text)));
    }
    Ok(NotedFact {
        id: noted.belief.to_string(),
        text: store.texts().text(noted.text)?,
        new: noted.is_new,
        current: !noted.is_history,
        linked: linked.iter().map(named).collect::<Result<_>>()?,
        replaced: noted.replaced.iter().map(named).collect::<Result<_>>()?,
        contests: noted.contests.iter().map(named).collect::<Result<_>>()?,
    })
}

pub fn totals(noted: &[Noted]) -> NotedTotals {
    let added = noted.iter().filter(|own| own.is_new).count();
    NotedTotals {
        added,
        known: noted.len() - added,
        linked: noted.iter().filter(|own| own.is_new && !own.linked.is_empty()).count(),
        replaced: noted.iter().map(|own| own.replaced.len()).sum(),
        contested: noted.iter().map(|own| own.contests.len()).sum(),
    }
}

pub fn recalled(store: &Store, found: &[(Belief, Similarity)]) -> Result<Vec<Value>> {
    let one = |(belief, likeness): &(Belief, Similarity)| {
        let mut fields = json!(records::Belief::of(store, belief)?);
        (fields["score"], fields["words"], fields["vector"]) =
            (likeness.score().into(), likeness.words.into(), likeness.vector.into());
        fields.as_object_mut().map(|fields| ["evidence", "superseded_by"].map(|name| fields.shift_remove(name)));
        Ok(fields)
    };
    found.iter().map(one).collect()
}
