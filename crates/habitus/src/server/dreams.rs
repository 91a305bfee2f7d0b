//! When a served mind learns: soon after each request, and in dreams on a schedule.

use super::App;
use super::scheduler::Job;
use crate::services::{DreamKind, Services};
use crate::training::RetrainTrigger;
use anyhow::Result;
use habitus_core::cycle::MindMode;
use habitus_store::AnswerSource;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Requests that come this close together are learned from together.
const PAUSE: Duration = Duration::from_millis(50);
/// Once requests have stopped for this long, a light dream comes early.
const QUIET: Duration = Duration::from_secs(2);
const QUIET_DREAMS_APART: Duration = Duration::from_secs(5);

struct Schedule {
    light: Instant,
    deep: Instant,
    has_news: bool,
}

impl Schedule {
    fn work(&mut self, services: &mut Services, app: &App, is_quiet: bool) -> Result<()> {
        services.clients.sit_out_a_burst();
        services.upgrade().catch_up()?;
        let (learning, state, now) =
            (services.config.learning.clone(), services.store.log().state()?, services.clock.now());
        if state.wakefulness.mode == MindMode::Paused {
            return Ok(());
        }
        // An idle mind leaves the model alone. Its deep dream waits until something happens.
        let is_idle = state.wakefulness.is_quiet(now);
        // The embedded model writes one reply at a time, and clients come first.
        let is_model_free =
            !is_idle && app.models.is_at_hand() && (!app.models.is_embedded(None) || is_quiet && app.queued() == 0);
        if self.deep.elapsed().as_secs() >= learning.deep_dream_seconds
            && (is_model_free || !is_idle && !app.models.is_at_hand())
        {
            (self.light, self.deep) = (Instant::now(), Instant::now());
            services.dreamer().dream(DreamKind::Deep, 0)?;
            // This one goes by the store, since a server may never run for a whole day.
            let last = services.store.dreams().last_dream(DreamKind::Creative.name())?.unwrap_or(now);
            if now.abs_diff(last) / 1_000 >= learning.creative_dream_seconds {
                services.dreamer().dream(DreamKind::Creative, 0)?;
            }
        }
        let is_early = is_quiet && self.has_news && self.light.elapsed() >= QUIET_DREAMS_APART;
        let is_light = is_early || self.light.elapsed().as_secs() >= learning.light_dream_seconds;
        if is_light {
            (self.light, self.has_news) = (Instant::now(), false);
            services.trainer().refit_all(None, AnswerSource::Verified, RetrainTrigger::Idle)?;
            services.dreamer().consolidate()?;
        }
        services.imitator().imitate(if is_light { RetrainTrigger::Idle } else { RetrainTrigger::Busy }).map(drop)
    }
}

pub fn job(services: &Services, app: Arc<App>) -> Job<impl FnMut(&mut Services, bool) -> Result<()> + Send + use<>> {
    // Loaded now, the embedder does not hold up the first request that needs examples.
    if services.store.examples().verified_count().is_ok_and(|examples| examples > 0)
        || services.catalog().needs_the_embedder().unwrap_or(false)
        || services.store.beliefs().has_beliefs().unwrap_or(false)
    {
        let models = app.models.clone();
        crate::backend::RUNTIME.spawn_blocking(move || models.embedder().is_ok());
    }
    let now = Instant::now();
    let mut schedule = Schedule { light: now, deep: now, has_news: true };
    let work = move |services: &mut Services, has_news: bool| {
        schedule.has_news |= has_news;
        schedule.work(services, &app, !has_news)
    };
    Job { name: "learning", pause: PAUSE, patience: QUIET, work }
}
