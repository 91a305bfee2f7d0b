//! The stored methods of all learners at work: how they are loaded, how they vote, and what the gate makes of it.

mod catalog;
mod entry;
mod evidence;
mod gatekeeper;
mod polling;
mod private_words;
mod runner;
mod schemas;
mod stops;

pub use catalog::{Catalog, Learners, LoadedMethods};
pub use entry::Entry;
pub use evidence::{GateEvidence, HeldEvidence, NewEvidence};
pub use gatekeeper::Gatekeeper;
pub use polling::{LastRequest, Pollster};
pub use private_words::PrivateWords;
pub use runner::{Runner, WORKER_ARGUMENT, number_kinds};
pub use schemas::{SchemaCache, TOO_COSTLY};
