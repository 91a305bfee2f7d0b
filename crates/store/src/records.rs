//! The tables that hold the cycle's records as JSON.

use crate::Store;
use anyhow::Result;
use habitus_cognition::memory::belief::{Belief, Kind, LINKED_MAX};
use habitus_cognition::records::{Action, Line, Notification, OPEN_MAX, Record, RecordQuery};
use habitus_method::{ObservationId, TextId};
use rusqlite::{Params, params_from_iter};
use serde_json::Value;

/// One cycle reads at most this many observations, from at most this span of time.
const BATCH_MAX: i64 = 500;
const BATCH_MILLIS_MAX: i64 = 3_600_000;

#[derive(Clone, Copy)]
pub struct Records<'a> {
    pub(crate) store: &'a Store,
}

impl Records<'_> {
    /// The latest that fit, the earliest of them first.
    fn bodies(&self, table: &str, condition: &str, most: i64, params: impl Params) -> Result<Vec<Value>> {
        let sql = format!("SELECT id, body FROM {table} WHERE {condition} ORDER BY id DESC LIMIT {most}");
        let mut found = self.store.rows(&sql, params, |row| {
            let mut body: Value = serde_json::from_str(row.get_ref(1)?.as_str()?)?;
            body["id"] = row.get::<_, i64>(0)?.into();
            Ok(body)
        })?;
        found.reverse();
        Ok(found)
    }

    pub fn records(&self, table: &str, query: RecordQuery) -> Result<Vec<Value>> {
        let (condition, params) = match query {
            RecordQuery::Id(id) => ("id = ?", vec![id]),
            RecordQuery::Open => ("is_open", Vec::new()),
            RecordQuery::Topic(topic) => ("topic = ? AND is_open = 1", vec![topic.0]),
            RecordQuery::Text(text) => ("text = ?", vec![text.0]),
            RecordQuery::Linked(topic) => (
                "id IN (SELECT id FROM beliefs WHERE topic = ? AND is_open ORDER BY said_at DESC, id DESC LIMIT ?)",
                vec![topic.0, LINKED_MAX as i64],
            ),
            RecordQuery::Worded(text, at) => (
                "id IN (SELECT id FROM beliefs WHERE text = ? AND said_at <= ? ORDER BY said_at DESC, id DESC LIMIT 4)",
                vec![text.0, at],
            ),
            RecordQuery::Before(later) => ("NOT is_open AND body ->> 'superseded_by' = ?", vec![later.0]),
            RecordQuery::Effect(sign) => ("effect = ?", vec![sign.0]),
            RecordQuery::Settled => ("body ->> 'outcome' IN ('answered', 'dismissed')", Vec::new()),
            RecordQuery::Due(at) => ("due <= ?", vec![at]),
            RecordQuery::Source(source) => {
                ("id IN (SELECT belief FROM recallable WHERE NOT is_fact) AND body ->> 'source' = ?", vec![source.0])
            }
            RecordQuery::Doubted => ("is_doubted", Vec::new()),
            RecordQuery::Run(after, through) => return self.bodies(table, "id > ? AND id <= ?", -1, [after, through]),
            // The plus keeps SQLite from walking the whole table for the sake of the order.
            RecordQuery::During(from, to) => {
                let during = format!("id IN (SELECT +id FROM {table} WHERE is_open AND at BETWEEN ? AND ?)");
                return self.bodies(table, &during, BATCH_MAX, [from, to]);
            }
        };
        self.bodies(table, condition, OPEN_MAX as i64, params_from_iter(params))
    }

    pub fn find_all<T: Record>(&self, query: RecordQuery) -> Result<Vec<T>> {
        self.records(T::TABLE, query)?.into_iter().map(|body| Ok(serde_json::from_value(body)?)).collect()
    }

    pub fn get<T: Record>(&self, id: i64) -> Result<Option<T>> {
        Ok(self.find_all(RecordQuery::Id(id))?.pop())
    }

    pub(super) fn all_where<T: Record>(&self, condition: &str, most: i64, params: impl Params) -> Result<Vec<T>> {
        self.bodies(T::TABLE, condition, most, params)?
            .into_iter()
            .map(|body| Ok(serde_json::from_value(body)?))
            .collect()
    }

    /// The latest, open or not.
    pub fn latest<T: Record>(&self, most: u32, only_open: bool) -> Result<Vec<T>> {
        self.all_where(if only_open { "is_open" } else { "true" }, most.into(), [])
    }

    /// The latest of one kind.
    pub fn beliefs_of_kind(&self, kind: Kind, most: u32, only_open: bool) -> Result<Vec<Belief>> {
        self.all_where("body ->> 'kind' = ? AND is_open >= ?", most.into(), (crate::name_of(kind), only_open))
    }

    /// Those that have failed since this time, and that the owner has neither tried again nor closed.
    pub fn failed_actions(&self, since: i64) -> Result<Vec<Action>> {
        self.all_where("body ->> 'state' = 'failed' AND body ->> 'at' >= ?", OPEN_MAX as i64, [since])
    }

    pub fn audit_log(&self, most: u32) -> Result<Vec<habitus_cognition::records::Episode>> {
        self.all_where("body ->> 'actor' IS NOT NULL", most.into(), [])
    }

    pub fn open_count<T: Record>(&self) -> Result<usize> {
        self.store.count(&format!("SELECT count(*) FROM {} WHERE is_open", T::TABLE), [])
    }

    pub fn last_id<T: Record>(&self) -> Result<i64> {
        Ok(self.store.count(&format!("SELECT max(id) FROM {}", T::TABLE), [])? as i64)
    }

    /// With id 0 it is a new record.
    pub fn file_body(&self, table: &str, id: i64, is_open: bool, body: &Value) -> Result<i64> {
        let mut stored = body.clone();
        stored.as_object_mut().map(|fields| fields.shift_remove("id"));
        let id = match id {
            0 => self
                .store
                .insert(&format!("INSERT INTO {table} (is_open, body) VALUES (?, ?)"), (is_open, stored.to_string()))?,
            id => self
                .store
                .change(
                    &format!("UPDATE {table} SET is_open = ?, body = ? WHERE id = ?"),
                    (is_open, stored.to_string(), id),
                )
                .map(|_| id)?,
        };
        if table == Belief::TABLE {
            self.store
                .beliefs()
                .index(&Belief { id: habitus_method::BeliefId(id), ..serde_json::from_value(stored)? })?;
        }
        Ok(id)
    }

    pub fn file<T: Record>(&self, record: &T) -> Result<i64> {
        self.file_body(T::TABLE, record.id(), record.is_open(), &serde_json::to_value(record)?)
    }

    pub fn spelled(&self, line: &Line) -> Result<String> {
        line.spelled(|id| self.store.texts().text(id))
    }

    /// What was once believed on a topic.
    pub fn history(&self, topic: TextId) -> Result<Vec<Belief>> {
        self.all_where("topic = ? AND is_open = 0", 20, [topic.0])
    }

    /// The last of the next observations to read together, and how many wait after it.
    pub fn next_batch(
        &self,
        after: ObservationId,
        is_settled: impl Fn(i64) -> bool,
    ) -> Result<Option<(ObservationId, usize)>> {
        let sql = "SELECT id, at, body ->> 'received' FROM observations WHERE id > ? ORDER BY id LIMIT ?";
        let waiting = self.store.rows(sql, [after.0, BATCH_MAX], |row| Ok(<(i64, i64, i64)>::try_from(row)?))?;
        let batch = waiting
            .iter()
            .take_while(|(_, at, received)| is_settled(*received) && (at - waiting[0].1).abs() <= BATCH_MILLIS_MAX);
        let backlog = |last: i64| {
            Ok((ObservationId(last), self.store.count("SELECT count(*) FROM observations WHERE id > ?", [last])?))
        };
        batch.last().map(|(last, ..)| backlog(*last)).transpose()
    }

    /// Those since this time that the webhook should get now, each with its tries so far.
    pub fn unsent_notifications(&self, since: i64, now: i64) -> Result<Vec<(Notification, u32)>> {
        let sql = "SELECT id, tries FROM notifications WHERE next_try IS NOT NULL AND at >= ? AND next_try <= ? ORDER BY at, id";
        let due = self.store.rows(sql, [since, now], |row| Ok(<(i64, u32)>::try_from(row)?))?;
        due.into_iter().filter_map(|(id, tries)| self.get(id).map(|own| own.zip(Some(tries))).transpose()).collect()
    }

    /// Whether this process is the one to send it.
    pub fn claim_notification(&self, id: i64, tries: u32) -> Result<bool> {
        Ok(self.store.change(
            "UPDATE notifications SET next_try = NULL, tries = tries + 1 WHERE id = ? AND tries = ?",
            (id, tries),
        )? > 0)
    }

    pub fn retry_notification(&self, id: i64, at: i64) -> Result<()> {
        self.store.change("UPDATE notifications SET next_try = ? WHERE id = ?", [at, id]).map(drop)
    }
}
