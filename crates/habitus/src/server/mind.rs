//! One mind as the server holds it: a driver each for answers, teaching, memory, expansion, reports and dreams.
//!
//! Each has its own connection and sandbox, so an answer never waits behind a search.

use super::answering::{Answering, Commit};
use super::{App, dreams, heartbeat};
use crate::backend::RUNTIME;
use crate::driver::{Driver, Run, Setup, Watcher};
use anyhow::Result;
use habitus_core::cycle::Brief;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Instant;
use tokio::sync::Mutex;

pub struct Mind {
    answering: Answering,
    teaching: Arc<Mutex<Driver>>,
    remembering: Arc<Mutex<Driver>>,
    expanding: Arc<Mutex<Driver>>,
    reporting: Arc<Mutex<Driver>>,
    news: SyncSender<()>,
}

pub fn report_warnings(driver: &mut Driver) {
    driver.warnings.drain(..).for_each(|warning| eprintln!("warning: {warning}"));
}

async fn with<T: Send + 'static>(
    driver: &Arc<Mutex<Driver>>,
    work: impl FnOnce(&mut Driver) -> Result<T> + Send + 'static,
) -> Result<T> {
    let mut driver = driver.clone().lock_owned().await;
    let job = move || {
        let done = driver.guarded(work);
        report_warnings(&mut driver);
        done
    };
    RUNTIME.spawn_blocking(job).await?
}

impl Mind {
    pub fn open(path: &Path, setup: &Setup, app: &Arc<App>) -> Result<Arc<Self>> {
        let (answering, mut teaching, mut dreaming) =
            (Driver::open(path, setup)?, Driver::open(path, setup)?, Driver::open(path, setup)?);
        let shared = app.clone();
        dreaming.is_needed = Arc::new(move || shared.models.remote().is_none() && shared.queued() > 0);
        teaching.is_needed = dreaming.is_needed.clone();
        // Before any answer, since the ceiling may have been lowered.
        dreaming.review_imitations()?;
        let ((news, woken), app) = (sync_channel(1), app.clone());
        std::thread::spawn(move || dreams::run(dreaming, &woken, &app));
        heartbeat::start(|| Driver::open(path, setup))?;
        let [teaching, remembering, expanding, reporting] =
            [teaching, Driver::open(path, setup)?, Driver::open(path, setup)?, Driver::open(path, setup)?]
                .map(|driver| Arc::new(driver.into()));
        Ok(Arc::new(Self {
            answering: Answering::start(answering)?,
            teaching,
            remembering,
            expanding,
            reporting,
            news,
        }))
    }

    /// For one cycle of a request. Until `committed` runs, the request's id may still be given to another.
    pub async fn step<T: 'static, U: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Driver) -> Result<T> + Send + 'static,
        committed: impl FnOnce(T) -> U + Send + 'static,
    ) -> Result<U> {
        let done = self.answering.run(Commit::Together, work, committed).await;
        let _ = self.news.try_send(());
        done
    }

    /// For other short work that must not wait behind teaching.
    pub async fn answer<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Driver) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let done = self.answering.run(Commit::Alone, work, |done| done).await;
        let _ = self.news.try_send(());
        done
    }

    pub async fn remember<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Driver) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let done = with(&self.remembering, work).await;
        let _ = self.news.try_send(());
        done
    }

    /// An open page does not count as news, or the mind would never be quiet.
    pub async fn look<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Driver) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        with(&self.reporting, work).await
    }

    /// One run at a time. Dropping the future stops it.
    pub async fn expand(&self, brief: Brief, model: Option<String>) -> Result<Run> {
        let (since, waiter) = (Instant::now(), Arc::new(()));
        let waiting = Arc::downgrade(&waiter);
        let work = move |driver: &mut Driver| {
            Ok(driver
                .expand(&brief, &Watcher { model: model.as_deref(), since, has_left: &|| waiting.strong_count() == 0 }))
        };
        with(&self.expanding, work).await
    }

    pub async fn teach<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Driver) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        with(&self.teaching, work).await
    }
}
