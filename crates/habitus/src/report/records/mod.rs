//! Beliefs, goals, questions, actions, notifications and episodes, with their texts.

mod agenda;
mod belief;
mod news;

pub use agenda::{Action, Goal, Question};
pub use belief::{Belief, linked_ids};
pub use news::{Episode, Notification, notification};

use anyhow::Result;
use habitus_cognition::records::Record;
use habitus_method::Error;
use habitus_store::Store;

pub type View<T, V> = fn(&Store, &T) -> Result<V>;

pub fn viewed<T: Record, V>(store: &Store, id: i64, view: View<T, V>) -> Result<V> {
    let noun = T::TABLE.trim_end_matches('s');
    let missing = || Error::not_found(format!("{noun} {id}")).hint(format!("`habitus {noun} list` shows them"));
    view(store, &store.records().get::<T>(id)?.ok_or_else(missing)?)
}
