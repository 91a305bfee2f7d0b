//! How a backend has been doing, by its calls and by asking it.

use habitus_protocol::Failure;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// After this many failures in a row, its fallback is tried first.
const FAILURES_MAX: u32 = 3;
/// It gets one request again this often.
const REST: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Ok,
    Failing,
    RefusesTheKey,
}

/// Whether another backend might do better with the same request.
pub fn is_an_outage(failure: &Failure) -> bool {
    failure.status >= 500 || [408, 429].contains(&failure.status)
}

#[derive(Default)]
pub struct Health {
    failures: AtomicU32,
    /// The latest failure, and when it or a try after it was.
    latest: Mutex<Option<(Instant, Condition)>>,
}

impl Health {
    pub fn note_success(&self) {
        if self.failures.load(Ordering::Relaxed) > 0 {
            self.failures.store(0, Ordering::Relaxed);
        }
    }

    pub fn note_failure(&self, condition: Condition) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some((Instant::now(), condition));
        self.failures
            .fetch_add(if condition == Condition::RefusesTheKey { FAILURES_MAX } else { 1 }, Ordering::Relaxed);
    }

    fn with_trouble<T>(&self, work: impl FnOnce(&mut Instant, Condition) -> T) -> Option<T> {
        if self.failures.load(Ordering::Relaxed) < FAILURES_MAX {
            return None;
        }
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).as_mut().map(|(at, condition)| work(at, *condition))
    }

    /// By its latest calls.
    pub fn condition(&self) -> Condition {
        self.with_trouble(|at, condition| (at.elapsed() < REST).then_some(condition)).flatten().unwrap_or(Condition::Ok)
    }

    /// Whether to pass it over. The request that is told not to is its next try.
    pub fn is_resting(&self) -> bool {
        let rests = |at: &mut Instant, condition| {
            let is_due = at.elapsed() >= REST;
            *at = if is_due { Instant::now() } else { *at };
            !is_due && condition == Condition::Failing
        };
        self.with_trouble(rests).unwrap_or(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failing_backend_rests_and_then_gets_one_request() {
        let health = Health::default();
        for _ in 0..FAILURES_MAX {
            assert!(!health.is_resting());
            health.note_failure(Condition::Failing);
        }
        assert!(health.is_resting() && health.condition() == Condition::Failing);
        health.with_trouble(|at, _| *at -= REST);
        assert_eq!([health.is_resting(), health.is_resting()], [false, true]);
        health.note_success();
        assert!(!health.is_resting() && health.condition() == Condition::Ok);
    }
}
