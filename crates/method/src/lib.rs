//! What all learners share.

pub mod agreement;
pub mod checks;
pub mod contexts;
pub mod conversation;
mod description;
pub mod evidence;
mod example;
pub mod folds;
pub mod home_assistant;
mod ids;
pub mod json;
mod learner;
mod standing;
pub mod stats;
pub mod tools;
pub mod trial;
mod value;

pub use description::{FieldRules, Kind, Part, Steering, Terms};
pub use example::{Author, Weight};
pub use ids::*;
pub use learner::Workbench;
pub use standing::{Stage, Standing};
pub use value::Value;
