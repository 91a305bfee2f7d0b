//! The stored methods of all learners at work: how they are loaded, how they vote, and what the gate makes of it.

mod catalog;
mod earlier;
mod entry;
mod evidence;
mod gatekeeper;
mod imported;
mod polling;
mod private_words;
mod proven;
mod runner;
mod schemas;
mod stops;

pub use catalog::{Catalog, Fit, Fitted, Learners, LoadedMethods};
pub use earlier::earlier_reply;
pub use entry::Entry;
pub use evidence::{GateEvidence, HeldEvidence, NewEvidence};
pub use gatekeeper::Gatekeeper;
pub use imported::{FIRST_MODEL, Imported};
pub use polling::{LastRequest, Pollster};
pub use private_words::PrivateWords;
pub use runner::{Runner, WORKER_ARGUMENT, number_kinds};
pub use schemas::{SchemaCache, TOO_COSTLY};
