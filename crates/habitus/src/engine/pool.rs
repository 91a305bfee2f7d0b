//! A bounded pool of threads for the cycle's processes.

use habitus_core::cycle::{Job, Lapse, Yield};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// A thread cannot be killed, so one that hangs keeps its place. With none left, a job times out at once.
const THREADS_MAX: usize = 16;

struct Worker {
    jobs: Sender<Job>,
    results: Receiver<Result<Yield, Lapse>>,
}

#[derive(Default)]
pub struct Pool {
    free: Vec<Worker>,
    late: Vec<Worker>,
    /// The simulation makes jobs hang and panic with this.
    pub intercept: Option<fn(Job) -> Job>,
}

impl Worker {
    fn start() -> Option<Self> {
        let ((jobs, queue), (done, results)) = (channel::<Job>(), channel());
        let work = move || {
            for job in queue {
                let _ = done.send(catch_unwind(AssertUnwindSafe(job)).map_err(|_| Lapse::Panic));
            }
        };
        std::thread::Builder::new().name("process".to_owned()).spawn(work).ok().map(|_| Self { jobs, results })
    }
}

impl Pool {
    pub fn run(&mut self, jobs: Vec<Job>, limit: Duration) -> Vec<Result<Yield, Lapse>> {
        self.free.extend(self.late.extract_if(.., |worker| worker.results.try_recv().is_ok()));
        let (deadline, mut busy) = (Instant::now() + limit, Vec::new());
        for job in jobs.into_iter().map(self.intercept.unwrap_or(std::convert::identity)) {
            let has_room = self.late.len() + busy.len() < THREADS_MAX;
            let worker = self.free.pop().or_else(|| has_room.then(Worker::start).flatten());
            busy.push(worker.filter(|worker| worker.jobs.send(job).is_ok()));
        }
        let finish = |worker: Option<Worker>| {
            let worker = worker.ok_or(Lapse::Timeout)?;
            let result = worker.results.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            if result.is_ok() { &mut self.free } else { &mut self.late }.push(worker);
            result.unwrap_or(Err(Lapse::Timeout))
        };
        busy.into_iter().map(finish).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hung_jobs_fill_the_pool_no_further_than_its_bound_and_free_it_when_they_end() {
        let (mut pool, mut releases) = (Pool::default(), Vec::new());
        for _ in 0..THREADS_MAX + 5 {
            let (release, wait) = channel::<()>();
            releases.push(release);
            assert_eq!(
                pool.run(vec![Box::new(move || Box::new(wait.recv()))], Duration::ZERO)[0].as_ref().err(),
                Some(&Lapse::Timeout)
            );
        }
        assert_eq!(pool.late.len(), THREADS_MAX);
        releases.clear();
        while pool.run(vec![Box::new(|| Box::new(()))], Duration::from_secs(60))[0].is_err() {
            std::thread::yield_now();
        }
    }
}
