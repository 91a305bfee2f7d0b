//! Code methods: how they are learned from examples, and when they may answer.

pub mod agreement;
pub mod evidence;
mod guard;
pub mod learn;
mod method;
pub mod output;
pub mod program;
pub mod prompts;
pub mod rewrite;
mod search;
pub mod template;
pub mod trial;
pub mod variation;

pub use guard::{Attempt, Run};
pub use method::{Limit, Method, Origin, Rival, Stage, Standing, Wording};
pub use program::{EXACT_FLOAT_MAX, Expr, Number, Op, Value};
