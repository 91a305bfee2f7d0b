//! How work that nobody waits for gets on with those who do wait.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A server that is never quiet must still get to dream.
const PATIENCE: Duration = Duration::from_secs(3);

/// A server's clients, as its background work sees them. By default there are none.
#[derive(Clone, Default)]
pub struct Clients {
    /// Whether one waits for the embedded model.
    pub waiting: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    pub stopping: Arc<AtomicBool>,
}

impl Clients {
    pub fn are_waiting(&self) -> bool {
        self.waiting.as_ref().is_some_and(|is_one_waiting| is_one_waiting())
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }

    /// Waits a little while a client needs the processor.
    pub fn give_way(&self) {
        let started = Instant::now();
        while self.are_waiting() && started.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

/// Troubles that did not stop the work, for the caller to show.
#[derive(Default)]
pub struct Warnings(RefCell<Vec<String>>);

impl Warnings {
    pub fn add(&self, warning: String) {
        let mut all = self.0.borrow_mut();
        if !all.contains(&warning) {
            all.push(warning);
        }
    }

    pub fn take(&self) -> Vec<String> {
        self.0.take()
    }
}
