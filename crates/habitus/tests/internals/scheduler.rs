use crate::setup;
use anyhow::Result;
use habitus::internals::{Config, Job, Scheduler, Services};
use std::sync::mpsc::channel;
use std::time::Duration;

#[test]
fn news_wakes_a_job_and_a_stop_ends_it_in_its_pause() -> Result<()> {
    let (mut scheduler, (ran, runs), hour) = (Scheduler::default(), channel(), Duration::from_secs(3_600));
    let work = move |_: &mut Services, has_news| Ok(ran.send(has_news)?);
    scheduler.add(
        Services::open(":memory:".as_ref(), &setup(Config::default()))?,
        Job { name: "test", pause: hour, patience: hour, work },
    )?;
    scheduler.tell_of_news();
    assert!(runs.recv()?);
    scheduler.stop();
    // The job's end drops its sender.
    assert!(runs.recv().is_err());
    Ok(())
}
