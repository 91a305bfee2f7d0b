//! Takes a context's methods to another mind, with their proof and without anyone's texts.

mod commons;
mod export;
mod file;
mod import;

pub use export::Exporter;
pub use file::{ContextFile, FILE_BYTES_MAX, LeftOut};
pub use import::{Arrival, Importer};
