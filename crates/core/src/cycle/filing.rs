//! Reads and writes records from within a cycle. A write takes effect at once, so that the next handler sees it.

use super::inputs::unreadable;
use super::{Effect, Fault, Step, Turn};
use habitus_cognition::memory::belief::Moment;
use habitus_cognition::records::{Actor, Episode, Line, Notification, Occasion, Query, Record, Rules};
use habitus_method::TextId;

impl Turn<'_, '_> {
    pub(super) fn find<T: Record>(&mut self, query: Query) -> Result<Vec<T>, Fault> {
        let found = self.inputs.look(|tables| tables.records(T::TABLE, query))?;
        found.into_iter().map(|record| serde_json::from_value(record).map_err(unreadable)).collect()
    }

    pub(super) fn get<T: Record>(&mut self, id: i64) -> Result<Option<T>, Fault> {
        Ok(self.find(Query::Id(id))?.pop())
    }

    /// Stores a new record, or a known one's new state. Returns its id.
    pub(super) fn file<T: Record>(&mut self, record: &T) -> Result<i64, Fault> {
        let body = serde_json::to_value(record).map_err(unreadable)?;
        let id = self.inputs.look(|tables| tables.file(T::TABLE, record.id(), record.is_open(), &body))?;
        self.outcome.filed.push(body);
        Ok(id)
    }

    pub(super) fn rules(&mut self) -> Result<Rules, Fault> {
        let text: TextId = self.inputs.look(|tables| tables.rules())?;
        serde_json::from_str(&self.inputs.text(text)?).map_err(unreadable)
    }

    pub(super) fn moment(&mut self) -> Result<Moment, Fault> {
        let at = self.now;
        Ok(Moment { at, offset: self.inputs.look(|tables| Ok(tables.offset(at)))? })
    }

    /// Makes an autobiographical memory. With an actor it is an entry in the audit log too.
    pub(super) fn note(&mut self, actor: Option<Actor>, line: Line) -> Result<(), Fault> {
        self.file(&Episode { id: 0, at: self.now, actor, line }).map(drop)
    }

    pub(super) fn notify(&mut self, occasion: Occasion, line: Line) -> Result<(), Fault> {
        let notification =
            self.file(&Notification { id: 0, at: self.now, occasion, line: line.clone(), is_seen: false })?;
        self.outcome.steps.push(Step::Notification { notification, occasion, summary: line });
        Ok(())
    }

    /// The whole cycle is then undone, and leaves no trace.
    pub(super) fn refuse(&mut self, why: impl Into<String>) -> Result<(), Fault> {
        self.outcome.effects.push(Effect::Refuse(why.into()));
        Ok(())
    }
}
