//! Anthropic's Messages format, for clients and as a backend.

mod from_chat;
mod reply;
mod settings;
mod thinking;
mod to_chat;
mod writer;

pub(crate) use from_chat::from_chat;
pub(crate) use reply::absorb;
pub(crate) use thinking::{holds_ours, mend};
pub(crate) use to_chat::{place_of_turn, to_chat};
pub(crate) use writer::MessageWriter;
