//! The services in this process, with no model and no sandbox.

mod refits;
mod sabotage;
mod scheduler;
mod simulation;

use habitus::internals::{Clock, Config, Models, Setup};

fn setup(config: Config) -> Setup {
    Setup {
        models: Models::none().into(),
        worker: "no sandbox is needed".into(),
        config: config.into(),
        config_source: None,
        clock: Clock(Some(1_800_000_000_000)),
        learners: Default::default(),
    }
}
