//! What all learners share: requests, outputs, examples, contexts, evidence and the gate. It knows no learner.

pub mod agreement;
pub mod checks;
pub mod contexts;
pub mod conversation;
mod description;
mod error;
pub mod evidence;
mod example;
pub mod folds;
pub mod gate;
mod guidance;
pub mod home_assistant;
mod ids;
pub mod json;
mod learner;
mod method;
mod output;
pub mod proof;
mod request;
mod standing;
pub mod stats;
pub mod tools;
pub mod trial;
mod value;

pub use description::{Description, FieldRules, Steering, Terms};
pub use error::Error;
pub use example::{Author, Example, ToolReply, Weight};
pub use guidance::Guidance;
pub use ids::*;
pub use learner::{Known, Learner, Lesson, Matching, Training, TrainingSet, Workbench};
pub use method::{EarlierReply, Guess, Method, Prediction, Query, Runtime, Trust, WordVectors};
pub use output::Output;
pub use request::{Limits, Request, forces_a_tool};
pub use standing::{Stage, Standing};
pub use value::Value;
