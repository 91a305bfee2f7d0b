//! One mind as the server holds it: a lane each for answers, teaching, memory, expansion and reports.
//!
//! Each has its own connection and sandbox, so an answer never waits behind a search.

use super::answering::{Answering, Commit, Due};
use super::audits::{self, AuditsInFlight};
use super::scheduler::{Scheduler, log_warnings};
use super::{App, dreams, heartbeat};
use crate::backend::RUNTIME;
use crate::background::{Clients, Load};
use crate::services::{Run, Services, Setup, Watcher};
use anyhow::Result;
use habitus_core::cycle::Brief;
use habitus_method::Error;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use tokio::sync::Mutex;

const RETRY_PAUSE: Duration = Duration::from_millis(500);
const RETRY_LIMIT: Duration = Duration::from_secs(60);

pub struct ServedMind {
    answering: Answering,
    teaching: Arc<Mutex<Services>>,
    remembering: Arc<Mutex<Services>>,
    expanding: Arc<Mutex<Services>>,
    reporting: Arc<Mutex<Services>>,
    pub scheduler: Scheduler,
    pub audits: AuditsInFlight,
    /// How much of what it was told is not yet stored.
    untold: AtomicUsize,
}

async fn with<T: Send + 'static>(
    services: &Arc<Mutex<Services>>,
    work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
) -> Result<T> {
    let mut services = services.clone().lock_owned().await;
    let job = move || {
        let done = services.guarded(work);
        log_warnings(&services);
        done
    };
    RUNTIME.spawn_blocking(job).await?
}

impl ServedMind {
    pub fn open(path: &Path, setup: &Setup, app: &Arc<App>) -> Result<Arc<Self>> {
        let (answering, mut teaching, mut dreaming) =
            (Services::open(path, setup)?, Services::open(path, setup)?, Services::open(path, setup)?);
        let (mut scheduler, shared) = (Scheduler::default(), app.clone());
        dreaming.clients = Clients {
            waiting: Some(Arc::new(move || shared.queued() > 0)),
            stopping: scheduler.stopping.clone(),
            load: None,
        };
        teaching.clients = dreaming.clients.clone();
        let mut checking = Services::open(path, setup)?;
        checking.clients = dreaming.clients.clone();
        scheduler.add(checking, audits::spot_checking(app.clone()))?;
        let mut asking = Services::open(path, setup)?;
        asking.clients = dreaming.clients.clone();
        scheduler.add(asking, audits::asking_again(app.clone()))?;
        scheduler.add(Services::open(path, setup)?, audits::reviewing())?;
        // Before any answer, since the ceiling may have been lowered.
        dreaming.imitator().review_imitations()?;
        let load = Arc::new(Load::default());
        dreaming.clients.load = Some(load.clone());
        let learning = dreams::job(&dreaming, app.clone());
        scheduler.add(dreaming, learning)?;
        heartbeat::schedule(&mut scheduler, || Services::open(path, setup))?;
        let [teaching, remembering, expanding, reporting] =
            [teaching, Services::open(path, setup)?, Services::open(path, setup)?, Services::open(path, setup)?]
                .map(|services| Arc::new(services.into()));
        Ok(Arc::new(Self {
            answering: Answering::start(answering, load)?,
            teaching,
            remembering,
            expanding,
            reporting,
            scheduler,
            audits: AuditsInFlight::default(),
            untold: 0.into(),
        }))
    }

    /// For one cycle of a request.
    pub async fn step<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.step_then(work, |_| Due::Soon, |done| done).await
    }

    /// Until `then` runs, the request's id may still be given to another.
    pub async fn step_then<T: 'static, U: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
        due: fn(&T) -> Due,
        then: impl FnOnce(T) -> U + Send + 'static,
    ) -> Result<U> {
        let done = self.answering.run((Commit::Together, due), work, then).await;
        self.scheduler.tell_of_news();
        done
    }

    /// For a cycle that nobody waits for. All work that is asked of this mind later comes after it.
    pub fn tell<T: 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
        then: impl FnOnce(Result<T>) + Send + 'static,
    ) {
        self.untold.fetch_add(1, Ordering::SeqCst);
        self.answering.send(
            (Commit::Together, |_| Due::Later),
            self.clone(),
            |_| true,
            work,
            |mind, done| {
                mind.untold.fetch_sub(1, Ordering::SeqCst);
                mind.scheduler.tell_of_news();
                then(done);
            },
        );
    }

    /// As [`Self::tell`], and again while the mind is out of reach. `held` is dropped after the first try.
    pub fn tell_until_stored(
        self: &Arc<Self>,
        work: impl Fn(&mut Services) -> Result<()> + Send + Sync + 'static,
        held: impl Send + 'static,
        failed: impl FnOnce(anyhow::Error) + Send + 'static,
    ) {
        let is_passing = |error: &anyhow::Error| matches!(error.downcast_ref(), Some(Error::Unusable(_)));
        let (mind, work) = (self.clone(), Arc::new(work));
        let first = work.clone();
        self.tell(
            move |services| first(services),
            move |stored| {
                drop(held);
                let Err(mut error) = stored else { return };
                RUNTIME.spawn(async move {
                    let since = Instant::now();
                    while is_passing(&error) && since.elapsed() < RETRY_LIMIT {
                        tokio::time::sleep(RETRY_PAUSE).await;
                        let again = work.clone();
                        match mind.step(move |services| again(services)).await {
                            Ok(()) => return,
                            Err(next) => error = next,
                        }
                    }
                    failed(error);
                });
            },
        );
    }

    /// For a few rows, in their order with the cycles.
    pub async fn look_up<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.answering.run((Commit::Together, |_| Due::Soon), work, |found| found).await
    }

    /// Returns once all that it was told before is stored, or cannot be.
    pub async fn catch_up(&self) {
        if self.untold.load(Ordering::SeqCst) > 0 {
            let _ = self.look_up(|_| Ok(())).await;
        }
    }

    /// For other short work that must not wait behind teaching.
    pub async fn answer<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.catch_up().await;
        let done = self.answering.run((Commit::Alone, |_| Due::Soon), work, |done| done).await;
        self.scheduler.tell_of_news();
        done
    }

    pub async fn remember<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.catch_up().await;
        let done = with(&self.remembering, work).await;
        self.scheduler.tell_of_news();
        done
    }

    /// An open page does not count as news, or the mind would never be quiet.
    pub async fn look<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.catch_up().await;
        with(&self.reporting, work).await
    }

    /// One run at a time. Dropping the future stops it.
    pub async fn expand(&self, brief: Brief, model: Option<String>) -> Result<Run> {
        let (since, waiter) = (Instant::now(), Arc::new(()));
        let waiting = Arc::downgrade(&waiter);
        let work = move |services: &mut Services| {
            Ok(services
                .expander()
                .expand(&brief, &Watcher { model: model.as_deref(), since, has_left: &|| waiting.strong_count() == 0 }))
        };
        with(&self.expanding, work).await
    }

    pub async fn teach<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Services) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.catch_up().await;
        with(&self.teaching, work).await
    }
}
