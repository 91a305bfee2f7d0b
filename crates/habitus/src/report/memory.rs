//! What remembering, recalling and forgetting did, as JSON.

use super::records;
use anyhow::Result;
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::ranking::Likeness;
use habitus_core::cycle::Noted;
use habitus_method::{BeliefId, TextId};
use habitus_store::{Erased, Store};
use serde_json::{Value, json};

pub fn noted(store: &Store, noted: &Noted) -> Result<Value> {
    let named = |beliefs: &[(BeliefId, TextId)]| {
        beliefs
            .iter()
            .map(|(id, text)| Ok(json!({"id": id.to_string(), "text": store.texts().text(*text)?})))
            .collect::<Result<Value>>()
    };
    Ok(json!({
        "id": noted.belief.to_string(), "text": store.texts().text(noted.text)?, "new": noted.is_new, "current": !noted.is_history,
        "replaced": named(&noted.replaced)?, "contests": named(&noted.contests)?,
    }))
}

pub fn totals(noted: &[Noted]) -> Value {
    let (added, sum) = (noted.iter().filter(|own| own.is_new).count(), |count: fn(&Noted) -> usize| {
        noted.iter().map(count).sum::<usize>()
    });
    json!({
        "added": added, "known": noted.len() - added, "replaced": sum(|own| own.replaced.len() + usize::from(own.is_new && own.is_history)),
        "contested": sum(|own| own.contests.len()),
    })
}

pub fn recalled(store: &Store, found: &[(Belief, Likeness)]) -> Result<Vec<Value>> {
    let one = |(belief, likeness): &(Belief, Likeness)| {
        let mut fields = records::belief(store, belief)?;
        (fields["score"], fields["words"], fields["vector"]) =
            (likeness.score().into(), likeness.words.into(), likeness.vector.into());
        fields.as_object_mut().map(|fields| ["evidence", "superseded_by"].map(|name| fields.shift_remove(name)));
        Ok(fields)
    };
    found.iter().map(one).collect()
}

/// It does not repeat what was forgotten.
pub fn forgotten(erased: &Erased) -> Value {
    json!({
        "forgotten": erased.beliefs.iter().map(ToString::to_string).collect::<Vec<_>>(), "requests": erased.requests.len(),
        "examples": erased.examples, "methods": erased.methods, "still_mentioned_in": erased.kept.iter().map(|text| habitus_text::display::excerpt(text)).collect::<Vec<_>>(),
    })
}
