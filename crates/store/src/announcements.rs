//! What the owner was last told of each imitation.

use crate::{Store, name_of, named};
use anyhow::Result;
use habitus_method::MethodId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Announced {
    Answers,
    Waits,
    Stopped,
}

#[derive(Clone, Copy)]
pub struct Announcements<'a> {
    pub(crate) store: &'a Store,
}

impl Announcements<'_> {
    pub fn latest(&self, method: MethodId) -> Result<Option<Announced>> {
        self.store.value("SELECT state FROM announcements WHERE method = ?", [method.0])?.map(named).transpose()
    }

    pub fn note(&self, method: MethodId, state: Announced) -> Result<()> {
        self.store.change("INSERT OR REPLACE INTO announcements VALUES (?, ?)", (method.0, name_of(state))).map(drop)
    }
}
