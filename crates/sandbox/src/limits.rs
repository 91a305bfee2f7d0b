//! The limits that `docs/sandbox.md` states.

use std::time::Duration;

/// The interpreter stops the code after this long, and the worker lives on.
pub const RUN_TIME: Duration = Duration::from_millis(250);
/// One long native operation escapes the interpreter's clock, so the worker is killed here.
pub const DEADLINE: Duration = Duration::from_secs(1);
/// Generous, because a first start may have to read the binary from a slow disk.
pub const START_TIME: Duration = Duration::from_secs(10);

/// The interpreter refuses a single string, list or integer that it expects to be larger.
pub const OBJECT_BYTES: usize = 32 << 20;
/// What the worker may allocate in all.
#[cfg(unix)]
pub const MEMORY_BYTES: u64 = 256 << 20;
pub const CALL_DEPTH: usize = 1000;

pub const CODE_BYTES: usize = 64 << 10;
/// For all arguments together, and for the result.
pub const VALUE_BYTES: usize = 1 << 20;
/// What each value counts towards `VALUE_BYTES`, apart from its text.
pub const BYTES_PER_VALUE: usize = 16;
pub const LIST_DEPTH: usize = 32;
