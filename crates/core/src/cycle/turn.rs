//! What handlers work with during one cycle. A record that one files is there for the next at once.

use super::inputs::unreadable;
use super::{Effect, Fault, Inputs, Job, Lapse, Outcome, Pending, Process, State, Step, Yield, processes};
use habitus_cognition::memory::belief::Moment;
use habitus_cognition::records::{Actor, Episode, Line, Notification, Occasion, Record, RecordQuery, Rules};
use habitus_method::{Error, RequestId, TextId};
use std::collections::BTreeMap;

pub(super) struct Turn<'a, 'b> {
    pub state: &'a mut State,
    pub inputs: &'a mut Inputs<'b>,
    pub now: i64,
    pub outcome: Outcome,
    pub noticed: processes::Noticed,
    /// The requests that this cycle has begun or taken up again, until they end.
    pub pending: BTreeMap<RequestId, Pending>,
    pub offered: usize,
    pub admitted: usize,
}

impl Turn<'_, '_> {
    pub fn find<T: Record>(&mut self, query: RecordQuery) -> Result<Vec<T>, Fault> {
        let found = self.inputs.look(|tables| tables.records(T::TABLE, query))?;
        found.into_iter().map(|record| serde_json::from_value(record).map_err(unreadable)).collect()
    }

    pub fn get<T: Record>(&mut self, id: i64) -> Result<Option<T>, Fault> {
        Ok(self.find(RecordQuery::Id(id))?.pop())
    }

    /// Stores a new record, or a known one's new state. Returns its id.
    pub fn file<T: Record>(&mut self, record: &T) -> Result<i64, Fault> {
        let body = serde_json::to_value(record).map_err(unreadable)?;
        let id = self.inputs.look(|tables| tables.file(T::TABLE, record.id(), record.is_open(), &body))?;
        self.outcome.filed.push(body);
        Ok(id)
    }

    pub fn rules(&mut self) -> Result<Rules, Fault> {
        let text: TextId = self.inputs.look(|tables| tables.rules())?;
        serde_json::from_str(&self.inputs.text(text)?).map_err(unreadable)
    }

    pub fn moment(&mut self) -> Result<Moment, Fault> {
        let at = self.now;
        Ok(Moment { at, offset: self.inputs.look(|tables| Ok(tables.offset(at)))? })
    }

    /// Makes an autobiographical memory. With an actor it is an entry in the audit log too.
    pub fn note(&mut self, actor: Option<Actor>, line: Line) -> Result<(), Fault> {
        self.file(&Episode { id: 0, at: self.now, actor, line }).map(drop)
    }

    pub fn notify(&mut self, occasion: Occasion, line: Line) -> Result<(), Fault> {
        let notification =
            self.file(&Notification { id: 0, at: self.now, occasion, line: line.clone(), is_seen: false })?;
        self.outcome.steps.push(Step::Notification { notification, occasion, summary: line });
        Ok(())
    }

    /// The whole cycle is then undone, and leaves no trace.
    pub fn refuse(&mut self, error: Error) -> Result<(), Fault> {
        self.outcome.effects.push(Effect::Refuse(error));
        Ok(())
    }

    /// The results of those that finished, in the order given.
    pub fn in_the_pool<T: Send + 'static>(&mut self, jobs: Vec<(Process, Job<T>)>) -> Result<Vec<T>, Fault> {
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

    pub fn perceive<T: Send + 'static>(
        &mut self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<Option<T>, Fault> {
        Ok(self.in_the_pool(vec![(Process::Perceive, Box::new(job))])?.pop())
    }
}
