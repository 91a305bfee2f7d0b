//! The ways in which a call into the sandbox fails.

use serde::{Deserialize, Serialize};

/// Why a call gave no value. The sandbox is ready for the next call after each of these.
#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum Failure {
    /// The code does not parse, is too long, or defines no `solve`.
    #[error("the code is not valid: {0}")]
    Syntax(String),
    /// An exception reached the top.
    #[error("the code raised {0}")]
    Raised(String),
    #[error("the code ran for too long")]
    Timeout,
    /// The code, or its arguments, needed too much memory.
    #[error("the code needed too much memory")]
    Memory,
    #[error("the code recursed too deeply")]
    Recursion,
    /// The code reached for a file, the clock, or a module that is not on offer.
    #[error("the sandbox does not allow {0}")]
    Forbidden(String),
    /// The result is not a [`Value`](crate::Value).
    #[error("the code returned {0}")]
    BadResult(String),
    #[error("the sandbox crashed: {0}")]
    Crashed(String),
    /// The worker could not be started. This says nothing about the code.
    #[error("the sandbox could not start: {0}")]
    NoWorker(String),
}
