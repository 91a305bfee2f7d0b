//! Runs the Python code of habitus methods.
//!
//! [`Sandbox`] runs any such code in a worker process, within limits on time and memory.
//! [`compile`] turns the numeric subset into WebAssembly, which [`Compiled`] runs in this process.

mod failure;
mod limits;
mod process;
mod protocol;
mod sandbox;
mod syntax;
mod value;
mod wasm;
mod worker;

pub use failure::Failure;
pub use sandbox::Sandbox;
pub use value::Value;
pub use wasm::{Compiled, NotCompilable, NumberKind, compile};
pub use worker::run_worker;
