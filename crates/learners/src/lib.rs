//! The learners. Each is a folder or a file here, and a line in [`ALL`].

mod chances;
pub mod code;
mod commands;
mod confirmations;
mod forms;
mod repeats;
mod results;
mod rewordings;
mod steps;
mod tagger;
mod transforms;

pub use forms::EMBEDDED_WHOLE_BYTES;
pub use repeats::REPEATS_MIN;

use habitus_method::Learner;

/// In the order in which they are trained, and in which their methods are asked.
pub const ALL: &[&dyn Learner] = &[
    // First, since nothing else must learn what can be computed.
    &code::CodeLearner::SEARCHING,
    &commands::CommandLearner,
    &confirmations::ConfirmationLearner,
    &rewordings::RewordingLearner,
    &forms::FormLearner,
    // These come last, since a wording that declines keeps a request from the resemblances after it.
    &steps::StepLearner,
    &transforms::TransformLearner,
    &repeats::RepeatLearner,
];
