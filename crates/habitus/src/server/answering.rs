//! The thread that runs the cycles of a served mind's requests.
//!
//! Those that wait together are committed together, so a busy server writes each page once for many answers.

use super::scheduler::log_warnings;
use crate::services::Services;
use anyhow::{Result, anyhow};
use std::sync::mpsc::{Receiver, Sender, channel};

/// If another process holds the mind longer than this, the model answers alone.
const LOCK_WAIT_SECONDS: i32 = 5;
/// The first of a group waits for the last.
const GROUP_MAX: usize = 8;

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

fn run(mut services: Services, jobs: &Receiver<(Commit, Job)>) {
    while let Ok(first) = jobs.recv() {
        let mut group = Vec::new();
        for (commit, job) in [first].into_iter().chain(jobs.try_iter().take(GROUP_MAX - 1)) {
            match commit {
                Commit::Together => group.push(job),
                Commit::Alone => job(Some(&mut services))(&Ok(())),
            }
        }
        if !group.is_empty() {
            run_together(&mut services, group);
        }
        log_warnings(&services);
    }
}

impl Answering {
    /// The thread ends when this is dropped.
    pub fn start(mut services: Services) -> Result<Self> {
        services.store.tune_for_answers::<LOCK_WAIT_SECONDS>()?;
        let (sender, jobs) = channel();
        std::thread::spawn(move || run(services, &jobs));
        Ok(Self(sender))
    }

    /// `committed` gets the work's result once that is stored, even if the caller has left.
    pub async fn run<T: 'static, U: Send + 'static>(
        &self,
        commit: Commit,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
        committed: impl FnOnce(T) -> U + Send + 'static,
    ) -> Result<U> {
        let (sender, result) = tokio::sync::oneshot::channel();
        let job: Job = Box::new(move |services| {
            let done = services.map(|services| services.guarded(work));
            Box::new(move |outcome| {
                let _ = sender.send(match outcome {
                    Err(error) => Err(anyhow!("{error:#}")),
                    Ok(()) => done.expect("a group that commits has done all its work").map(committed),
                });
            })
        });
        self.0.send((commit, job)).map_err(|_| anyhow!("the mind has stopped answering"))?;
        result.await?
    }
}
