//! When a served mind learns: soon after each request, and in dreams on a schedule.

use super::App;
use super::scheduler::Job;
use crate::services::{DreamKind, Services};
use crate::training::RetrainTrigger;
use anyhow::Result;
use habitus_core::cycle::{Budget, MindMode};
use habitus_store::AnswerSource;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Requests that come this close together are learned from together.
const PAUSE: Duration = Duration::from_millis(50);
/// Once requests have stopped for this long, a light dream comes early.
const QUIET: Duration = Duration::from_secs(2);
const QUIET_DREAMS_APART: Duration = Duration::from_secs(5);
const SPOT_CHECKS_AT_ONCE: usize = 4;
/// With the budget spent and this many waiting, the mind warns.
const SPOT_CHECKS_WAITING_MAX: usize = 20;

struct Schedule {
    light: Instant,
    deep: Instant,
    has_news: bool,
    /// How many spot checks the budget allows now, and when that was counted.
    allowance: (f64, Instant),
}

impl Schedule {
    fn work(&mut self, services: &mut Services, app: &App, is_quiet: bool) -> Result<()> {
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
            !is_idle && app.models.is_at_hand() && (app.models.remote().is_some() || is_quiet && app.queued() == 0);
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
        let hourly = f64::from(learning.spot_checks_per_hour);
        let earned = hourly * self.allowance.1.elapsed().as_secs_f64() / 3600.0;
        self.allowance = ((self.allowance.0 + earned).min(burst(hourly)), Instant::now());
        for _ in 0..SPOT_CHECKS_AT_ONCE {
            if !is_model_free || self.allowance.0 < 1.0 || services.store.model_work().queued_spot_checks(1)?.is_empty()
            {
                break;
            }
            self.allowance.0 -= 1.0;
            if self.allowance.0 < 1.0
                && services.store.model_work().queued_spot_checks(SPOT_CHECKS_WAITING_MAX)?.len()
                    == SPOT_CHECKS_WAITING_MAX
            {
                services.life().run_low(Budget::SpotChecks)?;
            }
            if services.spot_checker().spot_check()?.is_none() {
                // The model is down. Asking again waits until the budget has grown back.
                self.allowance.0 = 0.0;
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

/// A quarter of an hour's budget can be saved up.
fn burst(hourly: f64) -> f64 {
    (hourly / 4.0).ceil()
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
    let (now, hourly) = (Instant::now(), f64::from(services.config.learning.spot_checks_per_hour));
    let mut schedule = Schedule { light: now, deep: now, has_news: true, allowance: (burst(hourly), now) };
    let work = move |services: &mut Services, has_news: bool| {
        schedule.has_news |= has_news;
        schedule.work(services, &app, !has_news)
    };
    Job { name: "learning", pause: PAUSE, patience: QUIET, work }
}
