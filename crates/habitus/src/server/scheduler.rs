//! Runs a mind's background jobs until it is stopped.
//!
//! Each job has a thread and services of its own, so that a slow tool or a long dream never holds up an alarm.

use crate::services::Services;
use anyhow::Result;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);
/// A job that is still at work after this is left behind. It commits in small pieces, so nothing is lost.
const STOP_WAIT: Duration = Duration::from_secs(1);

pub struct Job<W> {
    /// Such as "learning", for the log.
    pub name: &'static str,
    /// The least time from one run to the next.
    pub pause: Duration,
    /// How much longer it waits for [`Scheduler::tell_of_news`].
    pub patience: Duration,
    /// It is told whether there was news.
    pub work: W,
}

#[derive(Default)]
pub struct Scheduler {
    pub stopping: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
    /// The jobs that wait for news, each with whether it has some.
    listeners: Vec<(thread::Thread, Arc<AtomicBool>)>,
}

fn sleep(time: Duration, is_over: impl Fn() -> bool) {
    let deadline = Instant::now() + time;
    while !is_over() && Instant::now() < deadline {
        thread::park_timeout(deadline.saturating_duration_since(Instant::now()));
    }
}

pub fn log_warnings(services: &Services) {
    services.warnings.take().iter().for_each(|warning| tracing::warn!("{warning}"));
}

impl Scheduler {
    pub fn add(
        &mut self,
        mut services: Services,
        job: Job<impl FnMut(&mut Services, bool) -> Result<()> + Send + 'static>,
    ) -> Result<()> {
        let Job { name, pause, patience, mut work } = job;
        let (stopping, news) = (self.stopping.clone(), Arc::new(AtomicBool::new(false)));
        let has_news = news.clone();
        let run = move || {
            let is_stopping = || stopping.load(Ordering::Relaxed);
            loop {
                sleep(patience, || is_stopping() || has_news.load(Ordering::Relaxed));
                if is_stopping() {
                    return;
                }
                let worked = services.guarded(|services| work(services, has_news.swap(false, Ordering::Relaxed)));
                log_warnings(&services);
                if let Err(error) = &worked {
                    tracing::warn!("{name} failed, and will be tried again: {error:#}");
                }
                sleep(if worked.is_ok() { pause } else { PAUSE_AFTER_FAILURE }, is_stopping);
            }
        };
        let handle = thread::Builder::new().name(name.to_owned()).spawn(run)?;
        if !patience.is_zero() {
            self.listeners.push((handle.thread().clone(), news));
        }
        self.threads.push(handle);
        Ok(())
    }

    pub fn tell_of_news(&self) {
        for (thread, has_news) in &self.listeners {
            if !has_news.swap(true, Ordering::Relaxed) {
                thread.unpark();
            }
        }
    }

    /// Says whether all jobs have ended.
    pub fn stop(&self) -> bool {
        self.stopping.store(true, Ordering::Relaxed);
        self.threads.iter().for_each(|handle| handle.thread().unpark());
        let (deadline, have_ended) = (Instant::now() + STOP_WAIT, || self.threads.iter().all(JoinHandle::is_finished));
        while !have_ended() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
        have_ended()
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        self.stop();
    }
}
