//! What a command works with: an open mind, and whether to print JSON.

use crate::config::Prices;
use crate::services::Services;
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

pub struct Session {
    pub services: Services,
    pub prices: Prices,
    pub json: bool,
}

impl Session {
    pub fn show_all(&self, items: &[impl Serialize], if_none: &str, line: impl Fn(&Value) -> String) -> Result<()> {
        match items {
            _ if self.json => say!("{}", json!(items)),
            [] => say!("{if_none}"),
            _ => say!("{}", items.iter().map(|item| line(&json!(item))).collect::<Vec<_>>().join("\n")),
        }
        Ok(())
    }

    pub fn show_one(&self, item: &impl Serialize, line: impl Fn(&Value) -> String) -> Result<()> {
        let item = json!(item);
        say!("{}", if self.json { item.to_string() } else { line(&item) });
        Ok(())
    }
}
