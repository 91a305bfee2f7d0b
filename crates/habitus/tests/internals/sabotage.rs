//! Makes processes hang and panic, for the simulation.

use fastrand::Rng;
use habitus_core::cycle::Job;
use std::cell::RefCell;
use std::time::Duration;

thread_local! {
    /// Set only in the threads that simulate.
    pub static SABOTEUR: RefCell<Option<Rng>> = const { RefCell::new(None) };
}

pub fn sabotaged(job: Job) -> Job {
    match SABOTEUR.with_borrow_mut(|rng| rng.as_mut().map(|rng| rng.u32(..200))) {
        Some(0) => Box::new(|| {
            std::thread::sleep(Duration::from_millis(40));
            job()
        }),
        Some(1..4) => Box::new(|| std::panic::resume_unwind(Box::new("sabotage"))),
        _ => job,
    }
}
