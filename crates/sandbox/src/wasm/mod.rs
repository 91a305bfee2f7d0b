//! Compiles numeric Python to WebAssembly, and runs it.
//!
//! Compiled code gives exactly CPython's result, or traps. Every value is a kind and 64 bits. The
//! compiler infers which kinds each value can have, and tests the kind at run time only where both
//! a float and an integer are possible.

mod arithmetic;
mod builtins;
mod calls;
mod compiled;
mod emitter;
mod expressions;
mod function;
mod kinds;
mod program;
mod shapes;
mod source;
mod statements;

use std::{panic, thread};

pub use compiled::Compiled;

use crate::limits;

/// The longest chain of operators that fits the limit on code nests this deep when it is dropped.
const COMPILER_STACK_BYTES: usize = 64 << 20;

/// The names that a module exports.
const SOLVE: &str = "solve";
const RETURNS_LIST: &str = "returns_list";

/// The kind of a parameter of `solve`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum NumberKind {
    Int,
    Float,
}

/// Why code is outside the compiled subset, or why a module cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotCompilable(pub String);

type Result<T> = std::result::Result<T, NotCompilable>;

/// Compiles the function `solve` in `code`, for arguments of the given kinds, to a module that has
/// no imports. `docs/sandbox.md` has the subset and the calling convention.
pub fn compile(code: &str, parameters: &[NumberKind]) -> Result<Vec<u8>> {
    if code.len() > limits::CODE_BYTES {
        return Err(NotCompilable(format!("the code is longer than {} bytes", limits::CODE_BYTES)));
    }
    // Unlike the interpreter, this runs in the caller's process, whose stack must not overflow.
    thread::scope(|scope| {
        let compiler = thread::Builder::new()
            .stack_size(COMPILER_STACK_BYTES)
            .spawn_scoped(scope, || program::compile(code, parameters))
            .map_err(|error| NotCompilable(format!("the compiler could not start: {error}")))?;
        compiler.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
