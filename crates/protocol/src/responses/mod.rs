//! OpenAI's Responses format, for clients and as a backend.

mod history;
mod native;
mod reply;
mod stored;
mod to_chat;
mod writer;

pub(crate) use history::{History, UNKNOWN_HISTORY, not_found, previous, referenced};
pub(crate) use native::{edit, holds_ours};
pub(crate) use reply::absorb;
pub use stored::StoredResponse;
pub(crate) use to_chat::{LOGPROBS, to_chat, wants_logprobs};
pub(crate) use writer::ResponseWriter;
