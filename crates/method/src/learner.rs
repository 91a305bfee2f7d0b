//! Learners.

use crate::Value;

/// What learning needs from outside.
pub trait Workbench {
    /// Runs Python in the sandbox.
    fn run(&mut self, code: &str, args: &[Value]) -> Result<Value, String>;
    /// An outcome saves time and never changes a lesson, so it may outlive one that is discarded.
    fn recall(&mut self, search: &str) -> Option<String>;
    fn remember(&mut self, search: &str, outcome: &str);
}
