//! Contexts: the part of a request that stays fixed from call to call, and what habitus may do under it.

mod discover;
mod frame;
mod naming;

pub use discover::{discover, likeness};
pub use frame::Frame;
pub use naming::names;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Requests pass through, and their text is not kept.
    Off,
    /// Learns and reports, and changes nothing.
    Shadow,
    /// A method answers only once the owner has approved it.
    Approve,
    #[default]
    Auto,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Shadow => "shadow",
            Self::Approve => "approve",
            Self::Auto => "auto",
        }
    }
}
