//! habitus learns checked procedures from examples, and answers without a language model where it is sure.
//!
//! ```no_run
//! # fn main() -> Result<(), habitus::Error> {
//! habitus::serve_sandbox_if_asked();
//! let mut mind = habitus::Mind::open(&habitus::Options::default())?;
//! mind.teach((1..=10).map(|n| (format!("Price of {n} tickets?"), format!("${}", 12 * n + 2))))?;
//! assert_eq!(mind.ask("Price of 14 tickets?")?.text.as_deref(), Some("$170"));
//! # Ok(())
//! # }
//! ```

mod assess;
mod backend;
mod background;
mod cli;
mod clock;
mod config;
mod demo;
mod doctor;
mod engine;
mod filing;
#[cfg(test)]
mod fuzzing;
mod home;
mod import;
mod library;
mod mind;
mod outward;
mod report;
mod server;
mod services;
mod training;

pub use mind::{Answer, Error, Fact, Mind, Options, Version};

/// Call this first in `main`, unless [`Options::worker`] names a `habitus` binary.
///
/// Learned code runs in a second process. If this process was started as that one, this serves it and never returns.
pub fn serve_sandbox_if_asked() {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == library::WORKER_ARGUMENT) {
        let failed = habitus_sandbox::run_worker() != std::process::ExitCode::SUCCESS;
        std::process::exit(failed.into());
    }
}

/// The `habitus` binary's `main`. It is no part of the stable interface.
#[doc(hidden)]
pub fn command_line(learners: &[&'static dyn habitus_method::Learner]) -> std::process::ExitCode {
    cli::main(library::Learners(learners.into()))
}

/// For `tests/internals`. As unit tests, those would have all services compiled a second time.
#[doc(hidden)]
pub mod internals {
    pub use crate::backend::{Completion, Models};
    pub use crate::clock::{Clock, moment};
    pub use crate::config::{Config, DEFAULT};
    pub use crate::engine::{is_a_refusal, replay};
    pub use crate::server::scheduler::{Job, Scheduler};
    pub use crate::services::{Asking, Consent, Next, Prompting, SensorReport, Services, Setup, Telling, Unwanted};
}
