//! What a served mind does unasked: it thinks, acts, sends notifications and tidies its file.
//!
//! Each has its own thread, so that a slow tool or webhook never holds up an alarm.

use super::mind::report_warnings;
use crate::driver::{Driver, Prompting};
use anyhow::Result;
use habitus_core::cycle::MindMode;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(250);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);
const TIMER: Duration = Duration::from_secs(60);
const IDLE_TIMER: Duration = Duration::from_secs(900);

fn repeat(mut driver: Driver, what: &'static str, mut work: impl FnMut(&mut Driver) -> Result<()> + Send + 'static) {
    std::thread::spawn(move || {
        loop {
            let worked = driver.guarded(&mut work);
            report_warnings(&mut driver);
            if let Err(error) = &worked {
                eprintln!("warning: {what} failed, and will be tried again: {error:#}");
            }
            std::thread::sleep(if worked.is_ok() { POLL } else { PAUSE_AFTER_FAILURE });
        }
    });
}

/// Also once more when they have stopped, for what other work wrote meanwhile.
fn after_new_cycles(work: fn(&mut Driver) -> Result<()>) -> impl FnMut(&mut Driver) -> Result<()> + Send {
    let mut seen = [None; 2];
    move |driver| {
        let cycles = Some(driver.store.cycle_count()?);
        let is_due = seen[0] != cycles;
        seen = [seen[1], cycles];
        if is_due { work(driver) } else { Ok(()) }
    }
}

pub fn start(open: impl Fn() -> Result<Driver>) -> Result<()> {
    let mut ticked: Option<Instant> = None;
    repeat(open()?, "thinking", move |driver| {
        let timer = if driver.mode()? == MindMode::Idle { IDLE_TIMER } else { TIMER };
        let is_due = ticked.is_none_or(|ticked| ticked.elapsed() >= timer);
        ticked = if is_due { Some(Instant::now()) } else { ticked };
        driver.think(if is_due { Prompting::Timer } else { Prompting::Settled })
    });
    repeat(open()?, "shortening the log", after_new_cycles(|driver| driver.keep_within_size().map(drop)));
    repeat(open()?, "emptying the WAL", after_new_cycles(|driver| driver.store.checkpoint()));
    repeat(open()?, "acting", Driver::act);
    repeat(open()?, "notifying", Driver::send_notifications);
    Ok(())
}
