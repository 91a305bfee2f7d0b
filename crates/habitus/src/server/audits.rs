//! The audits' lane: keeps answers from running ahead of the audits that are still at the model, and acts on what
//! they find, however long learning takes.

use super::App;
use super::scheduler::Job;
use crate::services::Services;
use anyhow::Result;
use habitus_core::cycle::{Budget, MindMode};
use habitus_method::{MethodId, RequestId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use tokio::sync::watch;

/// So many answers of a method may be sent while an earlier audit is at the model.
const LEAD_MAX: u64 = 16;
/// An answer that has waited this long for them goes to the model too.
const WAIT_MAX: Duration = Duration::from_secs(4);
const POLL: Duration = Duration::from_millis(100);
/// The embedded model is left to clients until they have been silent this long.
const QUIET: Duration = Duration::from_secs(2);
/// With the budget spent and this many waiting, the mind warns.
const SPOT_CHECKS_WAITING_MAX: usize = 20;

/// One method's answers and audits, in the order of their cycles.
#[derive(Default)]
struct Line {
    answers: u64,
    /// Each audit at the model, with the answers before it.
    open: Vec<(RequestId, u64)>,
}

impl Line {
    fn lets_pass(&self, answer: u64) -> bool {
        self.open.iter().all(|(_, before)| answer <= before + LEAD_MAX)
    }
}

/// The methods that have an audit at the model.
#[derive(Clone, Default)]
pub struct AuditsInFlight(Arc<Mutex<HashMap<MethodId, watch::Sender<Line>>>>);

/// It ends when this is dropped.
pub struct AuditInFlight(AuditsInFlight, MethodId, RequestId);

/// An answer that has to wait.
pub struct Held(watch::Receiver<Line>, u64);

impl AuditsInFlight {
    pub fn begin(&self, method: MethodId, request: RequestId) -> AuditInFlight {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        lines.entry(method).or_default().send_modify(|line| line.open.push((request, line.answers)));
        AuditInFlight(self.clone(), method, request)
    }

    /// `None` if the answer may be sent at once.
    pub fn hold(&self, method: MethodId) -> Option<Held> {
        let lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let line = lines.get(&method)?;
        // Nobody waits for this change.
        line.send_if_modified(|line| {
            line.answers += 1;
            false
        });
        let answer = line.borrow().answers;
        (!line.borrow().lets_pass(answer)).then(|| Held(line.subscribe(), answer))
    }
}

impl Drop for AuditInFlight {
    fn drop(&mut self) {
        let Self(audits, method, request) = self;
        let mut lines = audits.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(line) = lines.get(method) {
            line.send_modify(|line| line.open.retain(|(own, _)| own != request));
            if line.borrow().open.is_empty() {
                lines.remove(method);
            }
        }
    }
}

impl Held {
    /// Whether the audits before it have ended in time.
    pub async fn wait(mut self) -> bool {
        tokio::time::timeout(WAIT_MAX, self.0.wait_for(|line| line.lets_pass(self.1))).await.is_ok()
    }
}

pub fn reviewing() -> Job<impl FnMut(&mut Services, bool) -> Result<()> + Send> {
    let work = |services: &mut Services, _| services.auditor().review();
    Job { name: "reviewing audits", pause: POLL, patience: QUIET, work }
}

/// An audit's dissent holds up its method until the model has been asked again, so this job hardly pauses.
pub fn asking_again(app: Arc<App>) -> Job<impl FnMut(&mut Services, bool) -> Result<()> + Send> {
    let work = move |services: &mut Services, has_news: bool| {
        while services.store.disputes().latest_open()?.is_some()
            && !services.clients.is_stopping()
            && !services.store.log().is_paused()?
        {
            // The embedded model writes one reply at a time, and clients come first.
            if !app.models.is_at_hand() || app.models.is_embedded(None) && (has_news || app.queued() > 0) {
                break;
            }
            services.arbiter().settle_one()?;
        }
        Ok(())
    };
    Job { name: "asking again", pause: POLL / 10, patience: QUIET, work }
}

/// For the methods that the owner has taught or approved, within the hour's budget.
pub fn spot_checking(app: Arc<App>) -> Job<impl FnMut(&mut Services, bool) -> Result<()> + Send> {
    // How many the budget allows, and when that was counted.
    let mut allowance = (f64::INFINITY, Instant::now());
    let work = move |services: &mut Services, has_news: bool| {
        let hourly = f64::from(services.config.learning.spot_checks_per_hour);
        // A quarter of an hour's budget can be saved up.
        let earned = hourly * allowance.1.elapsed().as_secs_f64() / 3600.0;
        allowance = ((allowance.0 + earned).min((hourly / 4.0).ceil()), Instant::now());
        loop {
            let waiting = services.store.model_work().queued_spot_checks(SPOT_CHECKS_WAITING_MAX)?.len();
            if waiting == 0 || allowance.0 < 1.0 || services.clients.is_stopping() {
                return Ok(());
            }
            // An idle mind leaves the model alone. The embedded one writes one reply at a time, and clients come first.
            let wakefulness = services.store.log().state()?.wakefulness;
            let is_resting = wakefulness.mode == MindMode::Paused || wakefulness.is_quiet(services.clock.now());
            if is_resting || !app.models.is_at_hand() || app.models.is_embedded(None) && (has_news || app.queued() > 0)
            {
                return Ok(());
            }
            allowance.0 -= 1.0;
            if allowance.0 < 1.0 && waiting == SPOT_CHECKS_WAITING_MAX {
                services.life().run_low(Budget::SpotChecks)?;
            }
            if services.spot_checker().spot_check()?.is_none() {
                // The model is down. Asking again waits until the budget has grown back.
                allowance.0 = 0.0;
            }
        }
    };
    Job { name: "spot checking", pause: POLL, patience: QUIET, work }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_few_answers_pass_an_audit_and_the_rest_follow_when_it_ends() {
        let (audits, method) = (AuditsInFlight::default(), MethodId(1));
        let first = audits.begin(method, RequestId(1));
        assert!((0..LEAD_MAX).all(|_| audits.hold(method).is_none()) && audits.hold(MethodId(2)).is_none());
        let (held, _second) = (audits.hold(method).unwrap(), audits.begin(method, RequestId(2)));
        assert!(!held.0.borrow().lets_pass(held.1));
        drop(first);
        assert!(crate::backend::RUNTIME.block_on(held.wait()));
    }
}
