//! What a served mind does unasked: it thinks, acts, sends notifications and tidies its file.

use super::scheduler::{Job, Scheduler};
use crate::services::{Prompting, Services};
use anyhow::Result;
use habitus_core::cycle::MindMode;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(250);
const TIMER: Duration = Duration::from_secs(60);
const IDLE_TIMER: Duration = Duration::from_secs(900);

/// Also once more when they have stopped, for what other work wrote meanwhile.
fn after_new_cycles(work: fn(&mut Services) -> Result<()>) -> impl FnMut(&mut Services) -> Result<()> + Send {
    let mut seen = [None; 2];
    move |services| {
        let cycles = Some(services.store.log().cycle_count()?);
        let is_due = seen[0] != cycles;
        seen = [seen[1], cycles];
        if is_due { work(services) } else { Ok(()) }
    }
}

fn polling(
    name: &'static str,
    mut work: impl FnMut(&mut Services) -> Result<()> + Send,
) -> Job<impl FnMut(&mut Services, bool) -> Result<()> + Send> {
    Job { name, pause: POLL, patience: Duration::ZERO, work: move |services: &mut Services, _| work(services) }
}

pub fn schedule(scheduler: &mut Scheduler, open: impl Fn() -> Result<Services>) -> Result<()> {
    let mut ticked: Option<Instant> = None;
    let think = move |services: &mut Services| {
        let timer = if services.life().mode()? == MindMode::Idle { IDLE_TIMER } else { TIMER };
        let is_due = ticked.is_none_or(|ticked| ticked.elapsed() >= timer);
        ticked = if is_due { Some(Instant::now()) } else { ticked };
        services.life().think(if is_due { Prompting::Timer } else { Prompting::Settled })
    };
    scheduler.add(open()?, polling("thinking", think))?;
    scheduler.add(
        open()?,
        polling("shortening the log", after_new_cycles(|services| services.engine().keep_within_size().map(drop))),
    )?;
    scheduler.add(open()?, polling("emptying the WAL", after_new_cycles(|services| services.store.checkpoint())))?;
    scheduler.add(open()?, polling("acting", |services| services.actor().act()))?;
    scheduler.add(
        open()?,
        polling("notifying", |services| services.actor().send_notifications(crate::report::records::notification)),
    )
}
