//! How work that nobody waits for gets on with those who do wait.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A server that is never quiet must still get to dream.
const PATIENCE: Duration = Duration::from_secs(3);
/// A burst has this many cycles within this time, in groups of this size on average. No model is that fast.
const BURST_CYCLES: usize = 100;
const BURST_WINDOW: Duration = Duration::from_millis(40);
const BURST_GROUP: usize = 3;
const BURST_LINGERS: Duration = Duration::from_millis(300);
const BURST_PATIENCE: Duration = Duration::from_secs(30);

/// A server's clients, as its background work sees them. By default there are none.
#[derive(Clone, Default)]
pub struct Clients {
    /// Whether one waits for the embedded model.
    pub waiting: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    pub stopping: Arc<AtomicBool>,
    /// Only for work that can be put off.
    pub load: Option<Arc<Load>>,
}

/// Whether requests come faster than they are answered one by one.
#[derive(Default)]
pub struct Load(Mutex<Tally>);

#[derive(Default)]
struct Tally {
    since: Option<Instant>,
    groups: u32,
    cycles: usize,
    burst_ends: Option<Instant>,
    /// Work that has waited its longest goes on until then.
    turn_ends: Option<Instant>,
}

impl Load {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// So many cycles had queued up, and ran together.
    pub fn note_group(&self, cycles: usize, now: Instant) {
        let mut tally = self.tally();
        if tally.since.is_none_or(|since| now - since > BURST_WINDOW) {
            (tally.since, tally.groups, tally.cycles) = (Some(now), 0, 0);
        }
        (tally.groups, tally.cycles) = (tally.groups + 1, tally.cycles + cycles);
        if tally.cycles >= BURST_CYCLES && tally.cycles >= BURST_GROUP * tally.groups as usize {
            tally.burst_ends = Some(now + BURST_LINGERS);
        }
    }

    pub fn is_a_burst(&self, now: Instant) -> bool {
        let Tally { burst_ends, turn_ends, .. } = *self.tally();
        burst_ends.is_some_and(|end| now < end) && turn_ends.is_none_or(|end| now >= end)
    }
}

impl Clients {
    pub fn are_waiting(&self) -> bool {
        self.waiting.as_ref().is_some_and(|is_one_waiting| is_one_waiting())
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }

    /// Leaves the processor and the mind's lock to a burst of requests. Nothing is skipped: it is done later.
    pub fn sit_out_a_burst(&self) {
        let (Some(load), started) = (&self.load, Instant::now()) else { return };
        while load.is_a_burst(Instant::now()) && !self.is_stopping() {
            if started.elapsed() > BURST_PATIENCE {
                load.tally().turn_ends = Some(Instant::now() + PATIENCE);
            }
            std::thread::sleep(BURST_WINDOW);
        }
    }

    /// Waits a little while a client needs the processor.
    pub fn give_way(&self) {
        self.sit_out_a_burst();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_fast_requests_that_queue_up_are_a_burst_and_it_passes() {
        let start = Instant::now();
        for (cycles, micros_apart, is_a_burst) in [(2, 100, false), (16, 20_000, false), (8, 500, true)] {
            let (load, at) = (Load::default(), |group: u64| start + Duration::from_micros(group * micros_apart));
            (0..200).for_each(|group| load.note_group(cycles, at(group)));
            assert_eq!([load.is_a_burst(at(200)), load.is_a_burst(at(200) + BURST_LINGERS)], [is_a_burst, false]);
        }
    }
}
