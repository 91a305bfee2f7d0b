//! One mind as the server holds it: a driver each for answers, teaching, memory and dreams, and its heartbeat.
//!
//! Each has its own connection and sandbox, so an answer never waits behind a search.

use super::{App, dreams, heartbeat};
use crate::backend::RUNTIME;
use crate::driver::{Driver, Setup};
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;
use tokio::sync::Mutex;

/// If another process holds the mind longer than this, the model answers alone.
const LOCK_WAIT: Duration = Duration::from_secs(5);

pub struct Mind {
    answering: Arc<Mutex<Driver>>,
    teaching: Arc<Mutex<Driver>>,
    remembering: Arc<Mutex<Driver>>,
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
        let (answering, teaching, mut dreaming) =
            (Driver::open(path, setup)?, Driver::open(path, setup)?, Driver::open(path, setup)?);
        answering.store.wait_at_most(LOCK_WAIT)?;
        // Before any answer, since the ceiling may have been lowered.
        dreaming.review_imitations()?;
        let ((news, woken), app) = (sync_channel(1), app.clone());
        std::thread::spawn(move || dreams::run(dreaming, &woken, &app));
        heartbeat::start(|| Driver::open(path, setup))?;
        let [answering, teaching, remembering] =
            [answering, teaching, Driver::open(path, setup)?].map(|driver| Arc::new(driver.into()));
        Ok(Arc::new(Self { answering, teaching, remembering, news }))
    }

    /// For one short cycle.
    pub async fn answer<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Driver) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let done = with(&self.answering, work).await;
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

    pub async fn teach<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Driver) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        with(&self.teaching, work).await
    }
}
