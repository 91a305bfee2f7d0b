//! Runs the processes that may be slow. Which of them hung or panicked is a recorded input.

use super::{Fault, Step, Turn};
use serde::{Deserialize, Serialize};
use std::any::Any;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Process {
    Attend,
    Retrieve,
    Associate,
    Perceive,
    GoalMonitor,
    Curiosity,
    Metacognition,
    Act,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lapse {
    Timeout,
    Panic,
}

pub type Yield = Box<dyn Any + Send>;
/// A pure function of what it holds, so that replay can run it again.
pub type Job<T = Yield> = Box<dyn FnOnce() -> T + Send>;

impl Turn<'_, '_> {
    /// The results of those that finished, in the order given.
    pub(super) fn in_the_pool<T: Send + 'static>(&mut self, jobs: Vec<(Process, Job<T>)>) -> Result<Vec<T>, Fault> {
        let boxed = |(process, job): (Process, Job<T>)| (process, Box::new(|| Box::new(job()) as Yield) as Job);
        let (processes, jobs): (Vec<Process>, Vec<Job>) = jobs.into_iter().map(boxed).unzip();
        let (mut jobs, mut results) = (Some(jobs), Vec::new());
        let lapses: Vec<(Process, Lapse)> = self.inputs.look(|tables| {
            let mut lapses = Vec::new();
            for (process, result) in processes.iter().zip(tables.pool(jobs.take().unwrap_or_default())) {
                result.map_or_else(|lapse| lapses.push((*process, lapse)), |result| results.push(result));
            }
            Ok(lapses)
        })?;
        // The jobs are still here only in a replay.
        let has_finished = |(process, _): &(&Process, Job)| lapses.iter().all(|(lapsed, _)| lapsed != *process);
        results.extend(processes.iter().zip(jobs.into_iter().flatten()).filter(has_finished).map(|(_, job)| job()));
        self.outcome.steps.extend(lapses.iter().map(|&(process, lapse)| Step::ProcessFailed { process, lapse }));
        self.noticed.lapses.extend(lapses);
        Ok(results.into_iter().filter_map(|result| result.downcast().ok()).map(|result| *result).collect())
    }

    pub(super) fn perceive<T: Send + 'static>(
        &mut self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<Option<T>, Fault> {
        Ok(self.in_the_pool(vec![(Process::Perceive, Box::new(job))])?.pop())
    }
}
