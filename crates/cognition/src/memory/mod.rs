//! What the owner has said and sensors have reported: how it is read, weighed and found again.

pub(crate) mod alarm;
mod aspect;
pub mod belief;
pub mod claim;
pub mod dates;
pub mod links;
pub mod mention;
pub mod message;
pub mod percept;
pub mod ranking;
pub mod reliance;
pub mod repeat;
pub mod speaker;
pub mod turns;
pub(crate) mod vocabulary;
pub mod words;

/// The most bytes in one fact, goal or observation.
pub const STATEMENT_BYTES_MAX: usize = 2_000;
