//! The thread that runs the cycles of a served mind's requests.
//!
//! Those that wait together are committed together, so a busy server writes each page once for many answers.
//! In a burst, requests that go to the model do not wait for that, and a group stays open for more of them.

use super::scheduler::log_warnings;
use crate::background::Load;
use crate::services::Services;
use anyhow::{Result, anyhow};
use habitus_method::Error;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

/// If other work holds the mind longer than this, the model answers alone until it is free.
const LOCK_WAIT_SECONDS: i32 = 4;
pub const LOCKED: &str = "other work keeps the mind locked";
/// The first of a group waits for the last.
const GROUP_MAX: usize = 32;
/// How long a group that nobody waits for stays open.
const LINGER: Duration = Duration::from_millis(10);
/// After such a group, other writers get this long to take the lock.
const BREATHER: Duration = Duration::from_micros(150);
/// A burst is over after this much quiet.
const LULL: Duration = Duration::from_millis(100);

/// Hands a result over once it is known whether it was committed.
type Delivery = Box<dyn FnOnce(&Result<()>)>;
/// With no services, the work is not done.
type Job = Box<dyn FnOnce(Option<&mut Services>) -> (Due, Delivery) + Send>;
type Jobs = Receiver<(Commit, Job)>;

/// When a result is handed over.
#[derive(Clone, Copy, PartialEq)]
pub enum Due {
    /// At once if its id is reserved, since its caller needs nothing else of the commit.
    Early,
    /// After the commit, which its caller waits for.
    Soon,
    /// After the commit, whenever that is.
    Later,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Commit {
    /// For one cycle that need not be synced.
    Together,
    Alone,
}

pub struct Answering(Sender<(Commit, Job)>);

/// Returns a job that came meanwhile, and must run alone.
fn run_together(services: &mut Services, mut jobs: Vec<Job>, more: &Jobs, load: &Load) -> Option<(Commit, Job)> {
    let (started, mut done, mut next) = (Instant::now(), Vec::new(), None);
    let (is_a_burst, mut cycles, mut is_awaited) = (load.is_a_burst(started), jobs.len(), false);
    let committed = services.grouped(|services| {
        let index = services.store.text_index();
        if is_a_burst { index.let_lag() } else { index.catch_up() }?;
        while !jobs.is_empty() {
            for job in jobs.drain(..) {
                match job(Some(services)) {
                    (Due::Early, deliver) if is_a_burst && services.store.log().are_ids_reserved() => deliver(&Ok(())),
                    (due, deliver) => {
                        is_awaited |= due != Due::Later;
                        done.push(deliver);
                    }
                }
            }
            let left = LINGER.checked_sub(started.elapsed()).filter(|_| is_a_burst && !is_awaited);
            match left.and_then(|left| more.recv_timeout(left).ok()) {
                Some((Commit::Together, job)) => jobs.push(job),
                other => next = other,
            }
            cycles += jobs.len();
        }
        if is_a_burst { services.store.log().reserve_ids() } else { Ok(()) }
    });
    load.note_group(cycles, started);
    done.into_iter().chain(jobs.into_iter().map(|job| job(None).1)).for_each(|deliver| deliver(&committed));
    if is_a_burst && started.elapsed() >= LINGER {
        std::thread::sleep(BREATHER);
    }
    next
}

/// Turns all jobs away until the lock is free, so that only the first waits for it.
fn wait_out_the_lock(services: &mut Services, jobs: &Jobs, mut refused: Vec<Job>) {
    tracing::warn!("{LOCKED}, so the model answers alone until it is free");
    let locked = Err(Error::unusable(LOCKED).into());
    loop {
        refused.drain(..).chain(jobs.try_iter().map(|(_, job)| job)).for_each(|job| job(None).1(&locked));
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

fn run(mut services: Services, jobs: &Jobs, load: &Load) {
    let has_timed_out = |services: &mut Services, since: Instant| {
        since.elapsed().as_secs() >= LOCK_WAIT_SECONDS as u64 && is_locked(services)
    };
    let mut next = None;
    while let Some(first) = next.take().or_else(|| jobs.recv().ok()) {
        let (started, mut rest) = (Instant::now(), Vec::new());
        for (commit, job) in [first].into_iter().chain(jobs.try_iter().take(GROUP_MAX - 1)) {
            match commit {
                Commit::Alone if !has_timed_out(&mut services, started) => job(Some(&mut services)).1(&Ok(())),
                _ => rest.push((commit, job)),
            }
        }
        let can_be_grouped = rest.iter().all(|(commit, _)| *commit == Commit::Together);
        let mut rest: Vec<Job> = rest.into_iter().map(|(_, job)| job).collect();
        if !rest.is_empty() && can_be_grouped && !has_timed_out(&mut services, started) {
            next = run_together(&mut services, std::mem::take(&mut rest), jobs, load);
        }
        if !rest.is_empty() || has_timed_out(&mut services, started) {
            wait_out_the_lock(&mut services, jobs, rest);
        }
        if let Err(error) = services.engine().keep_up() {
            tracing::warn!("the log could not be shortened: {error:#}");
        }
        log_warnings(&services);
        if next.is_none() && services.store.text_index().is_lagging() {
            next = jobs.recv_timeout(LULL).ok();
            // Any writer catches the index up. Until one does, readers only take longer.
            let _ = next.is_none().then(|| services.store.writing(|| Ok(())));
        }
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

    /// `then` gets the work's result when it is due. Work that `is_wanted` no more by its turn is left out.
    pub fn send<T: 'static, C: Send + 'static>(
        &self,
        (commit, due): (Commit, fn(&T) -> Due),
        caller: C,
        is_wanted: fn(&C) -> bool,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
        then: impl FnOnce(C, Result<T>) + Send + 'static,
    ) {
        let job: Job = Box::new(move |services| {
            if !is_wanted(&caller) {
                return (Due::Later, Box::new(|_| ()));
            }
            let done = services.map(|services| services.guarded(work));
            let due = if let Some(Ok(result)) = &done { due(result) } else { Due::Soon };
            let deliver: Delivery = Box::new(move |outcome| {
                let done = match outcome {
                    Err(error) => Err(Error::unusable(format!("{error:#}")).into()),
                    Ok(()) => done.expect("a group that commits has done all its work"),
                };
                then(caller, done);
            });
            (due, deliver)
        });
        // A job that is dropped tells its caller so.
        let _ = self.0.send((commit, job));
    }

    /// `committed` gets the work's result when it is due, even if the caller has left during the work.
    pub async fn run<T: 'static, U: Send + 'static>(
        &self,
        commit: (Commit, fn(&T) -> Due),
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
