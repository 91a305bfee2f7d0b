//! When a served mind learns: soon after each request, and in dreams on a schedule.

use super::App;
use super::mind::report_warnings;
use crate::driver::{DreamKind, Driver, Urge};
use anyhow::Result;
use habitus_core::cycle::{Budget, MindMode};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// Requests that come this close together are learned from together.
const PAUSE: Duration = Duration::from_millis(50);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);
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
    fn work(&mut self, driver: &mut Driver, app: &App, is_quiet: bool) -> Result<()> {
        driver.catch_up()?;
        let (learning, state, now) = (driver.learning.clone(), driver.store.state()?, driver.clock.now());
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
            driver.dream(DreamKind::Deep, 0)?;
            // This one goes by the store, since a server may never run for a whole day.
            let last = driver.store.last_dream(DreamKind::Creative.name())?.unwrap_or(now);
            if now.abs_diff(last) / 1_000 >= learning.creative_dream_seconds {
                driver.dream(DreamKind::Creative, 0)?;
            }
        }
        let hourly = f64::from(learning.spot_checks_per_hour);
        let earned = hourly * self.allowance.1.elapsed().as_secs_f64() / 3600.0;
        self.allowance = ((self.allowance.0 + earned).min(burst(hourly)), Instant::now());
        for _ in 0..SPOT_CHECKS_AT_ONCE {
            if !is_model_free || self.allowance.0 < 1.0 || driver.store.queued_spot_checks(1)?.is_empty() {
                break;
            }
            self.allowance.0 -= 1.0;
            if self.allowance.0 < 1.0
                && driver.store.queued_spot_checks(SPOT_CHECKS_WAITING_MAX)?.len() == SPOT_CHECKS_WAITING_MAX
            {
                driver.run_low(Budget::SpotChecks)?;
            }
            if driver.spot_check()?.is_none() {
                // The model is down. Asking again waits until the budget has grown back.
                self.allowance.0 = 0.0;
            }
        }
        let is_early = is_quiet && self.has_news && self.light.elapsed() >= QUIET_DREAMS_APART;
        let is_light = is_early || self.light.elapsed().as_secs() >= learning.light_dream_seconds;
        if is_light {
            (self.light, self.has_news) = (Instant::now(), false);
            driver.refit_verified(None, Urge::Idle)?;
            driver.consolidate()?;
        }
        driver.imitate(if is_light { Urge::Idle } else { Urge::Busy }).map(drop)
    }
}

/// A quarter of an hour's budget can be saved up.
fn burst(hourly: f64) -> f64 {
    (hourly / 4.0).ceil()
}

/// Runs until the mind is dropped.
pub fn run(mut driver: Driver, news: &Receiver<()>, app: &App) {
    // Loaded now, the embedder does not hold up the first request that needs examples.
    if driver.store.verified_count().is_ok_and(|examples| examples > 0)
        || driver.has_heads().unwrap_or(false)
        || driver.store.has_beliefs().unwrap_or(false)
    {
        let _ = app.models.embedder();
    }
    let (now, hourly) = (Instant::now(), f64::from(driver.learning.spot_checks_per_hour));
    let mut schedule = Schedule { light: now, deep: now, has_news: true, allowance: (burst(hourly), now) };
    loop {
        let is_quiet = match news.recv_timeout(QUIET) {
            Ok(()) => false,
            Err(RecvTimeoutError::Timeout) => true,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        schedule.has_news |= !is_quiet;
        let worked = driver.guarded(|driver| schedule.work(driver, app, is_quiet));
        report_warnings(&mut driver);
        if let Err(error) = &worked {
            eprintln!("warning: learning failed, and will be tried again: {error:#}");
        }
        std::thread::sleep(if worked.is_ok() { PAUSE } else { PAUSE_AFTER_FAILURE });
    }
}
