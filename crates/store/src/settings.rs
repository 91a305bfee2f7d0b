//! Small named values that belong to no table.

use crate::Store;
use anyhow::Result;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub(crate) store: &'a Store,
}

impl Settings<'_> {
    pub fn setting(&self, name: &str) -> Result<Option<String>> {
        self.store.steady(("setting", name), || self.store.value("SELECT value FROM settings WHERE name = ?", [name]))
    }

    /// 0 if it is not set.
    pub fn number(&self, name: &str) -> Result<i64> {
        Ok(self.setting(name)?.map(|number| number.parse()).transpose()?.unwrap_or(0))
    }

    pub fn set(&self, name: &str, value: &str) -> Result<()> {
        self.store.change("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, value]).map(drop)
    }

    pub fn unset(&self, name: &str) -> Result<()> {
        self.store.change("DELETE FROM settings WHERE name = ?", [name]).map(drop)
    }
}
