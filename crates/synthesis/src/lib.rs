//! Code methods: how they are learned from examples, and when they may answer.

mod form;
mod guard;
pub mod learn;
mod method;
pub mod output;
pub mod program;
pub mod prompts;
pub mod rewrite;
mod search;
mod sharing;
pub mod template;
pub mod transform;
pub mod variation;

pub use guard::{Attempt, Run};
pub use method::{CodeMethod, Limit, Origin, Rival, Wording};
pub use program::{Expr, Op};
