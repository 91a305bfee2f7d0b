//! The thread that runs the cycles of a served mind's requests.
//!
//! Those that wait together are committed together, so a busy server writes each page once for many answers.

use super::scheduler::log_warnings;
use crate::background::Load;
use crate::services::Services;
use anyhow::{Result, anyhow};
use habitus_method::Error;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Instant;

/// If other work holds the mind longer than this, the model answers alone until it is free.
const LOCK_WAIT_SECONDS: i32 = 4;
pub const LOCKED: &str = "other work keeps the mind locked";
/// The first of a group waits for the last.
const GROUP_MAX: usize = 32;

/// Hands a result over once it is known whether it was committed.
type Delivery = Box<dyn FnOnce(&Result<()>)>;
/// With no services, the work is not done.
type Job = Box<dyn FnOnce(Option<&mut Services>) -> Delivery + Send>;

#[derive(Clone, Copy, PartialEq)]
pub enum Commit {
    /// For one cycle that need not be synced.
    Together,
    Alone,
}

pub struct Answering(Sender<(Commit, Job)>);

fn run_together(services: &mut Services, mut jobs: Vec<Job>) {
    let mut done = Vec::new();
    let committed = services.grouped(|services| done.extend(jobs.drain(..).map(|job| job(Some(services)))));
    done.into_iter().chain(jobs.into_iter().map(|job| job(None))).for_each(|deliver| deliver(&committed));
}

/// Turns all jobs away until the lock is free, so that only the first waits for it.
fn wait_out_the_lock(services: &mut Services, jobs: &Receiver<(Commit, Job)>, mut refused: Vec<Job>) {
    tracing::warn!("{LOCKED}, so the model answers alone until it is free");
    let locked = Err(Error::unusable(LOCKED).into());
    loop {
        refused.drain(..).chain(jobs.try_iter().map(|(_, job)| job)).for_each(|job| job(None)(&locked));
        if !is_locked(services) {
            return;
        }
        match jobs.try_recv() {
            Err(TryRecvError::Disconnected) => return,
            next => refused.extend(next.map(|(_, job)| job)),
        }
    }
}

fn is_locked(services: &mut Services) -> bool {
    services.store.is_locked::<LOCK_WAIT_SECONDS>().unwrap_or(false)
}

fn run(mut services: Services, jobs: &Receiver<(Commit, Job)>, load: &Load) {
    let has_timed_out = |services: &mut Services, since: Instant| {
        since.elapsed().as_secs() >= LOCK_WAIT_SECONDS as u64 && is_locked(services)
    };
    while let Ok(first) = jobs.recv() {
        let (started, mut rest) = (Instant::now(), Vec::new());
        for (commit, job) in [first].into_iter().chain(jobs.try_iter().take(GROUP_MAX - 1)) {
            match commit {
                Commit::Alone if !has_timed_out(&mut services, started) => job(Some(&mut services))(&Ok(())),
                _ => rest.push((commit, job)),
            }
        }
        load.note_group(rest.len(), started);
        let can_be_grouped = rest.iter().all(|(commit, _)| *commit == Commit::Together);
        let mut rest: Vec<Job> = rest.into_iter().map(|(_, job)| job).collect();
        if !rest.is_empty() && can_be_grouped && !has_timed_out(&mut services, started) {
            run_together(&mut services, std::mem::take(&mut rest));
        }
        if !rest.is_empty() || has_timed_out(&mut services, started) {
            wait_out_the_lock(&mut services, jobs, rest);
        }
        if let Err(error) = services.engine().keep_up() {
            tracing::warn!("the log could not be shortened: {error:#}");
        }
        log_warnings(&services);
    }
}

impl Answering {
    /// The thread ends when this is dropped.
    pub fn start(mut services: Services, load: Arc<Load>) -> Result<Self> {
        services.store.tune_for_answers::<LOCK_WAIT_SECONDS>()?;
        let (sender, jobs) = channel();
        std::thread::Builder::new().name("answering".to_owned()).spawn(move || run(services, &jobs, &load))?;
        Ok(Self(sender))
    }

    /// `then` gets the work's result once that is stored. Work that `is_wanted` no more by its turn is left out.
    pub fn send<T: 'static, C: Send + 'static>(
        &self,
        commit: Commit,
        caller: C,
        is_wanted: fn(&C) -> bool,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
        then: impl FnOnce(C, Result<T>) + Send + 'static,
    ) {
        let job: Job = Box::new(move |services| {
            if !is_wanted(&caller) {
                return Box::new(|_| ());
            }
            let done = services.map(|services| services.guarded(work));
            Box::new(move |outcome| {
                let done = match outcome {
                    Err(error) => Err(Error::unusable(format!("{error:#}")).into()),
                    Ok(()) => done.expect("a group that commits has done all its work"),
                };
                then(caller, done);
            })
        });
        // A job that is dropped tells its caller so.
        let _ = self.0.send((commit, job));
    }

    /// `committed` gets the work's result once that is stored, even if the caller has left during the work.
    pub async fn run<T: 'static, U: Send + 'static>(
        &self,
        commit: Commit,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
        committed: impl FnOnce(T) -> U + Send + 'static,
    ) -> Result<U> {
        let (sender, result) = tokio::sync::oneshot::channel();
        self.send(
            commit,
            sender,
            |sender| !sender.is_closed(),
            work,
            |sender, done| drop(sender.send(done.map(committed))),
        );
        result.await.map_err(|_| anyhow!("the mind has stopped answering"))?
    }
}
