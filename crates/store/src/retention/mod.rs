//! Keeps a mind's file within its size, by letting the oldest of the log go with the requests that nobody verified.
//!
//! Each piece is a short transaction that leaves a sound mind.

pub mod unneeded;

use crate::{Store, examples, imitation};
use anyhow::Result;
use serde::{Deserialize, Serialize};

const EXPIRED: &str = "expired_through";
/// However full the file is, this many of the latest cycles stay, or this many eras if long texts keep those short.
const CYCLES_MIN: i64 = 2_000;
const ERAS_MIN: i64 = 3;
/// An era's texts take at most one in this many of the bytes.
const ERA_SHARE: u64 = 25;
/// From this share of the limit on, whoever writes long texts has to make room.
const PRESSING: f64 = 0.87;
/// A round starts at this share of the limit, which leaves room for what comes meanwhile.
const START: f64 = 0.85;
/// It takes one in this many of the log's cycles.
const SHARE: i64 = 5;
/// Replies that take less than one in this many of the file's bytes are not why it is full.
const BULKY_SHARE: i64 = 10;
const ROWS_AT_ONCE: usize = 500;

/// A cycle that has a snapshot, from which replay can start.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Mark {
    pub cycle: i64,
    pub event: i64,
    #[serde(skip)]
    era: i64,
}

#[derive(Clone, Copy)]
pub struct Retention<'a> {
    pub(crate) store: &'a Store,
}

impl Retention<'_> {
    /// The last cycle that has left the log.
    pub fn expired(&self) -> Result<Mark> {
        Ok(self
            .store
            .settings()
            .setting(EXPIRED)?
            .map(|mark| serde_json::from_str(&mark))
            .transpose()?
            .unwrap_or_default())
    }

    /// Free pages don't count, since they are used again.
    fn held_bytes(&self) -> Result<usize> {
        let sql = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        self.store.count(sql, [])
    }

    /// After each cycle, with the file's limit.
    pub fn note_cycle(&self, bytes: u64) -> Result<()> {
        if bytes > 0 && self.store.log().end_era_over(bytes / ERA_SHARE)? {
            self.store.is_growing_fast.set(true);
        }
        Ok(())
    }

    /// Whether this connection fills the file faster than room is made in the background.
    pub fn is_pressing(&self, bytes: u64) -> Result<bool> {
        Ok(self.store.is_growing_fast.take() && self.held_bytes()? as f64 > PRESSING * bytes as f64)
    }

    /// Returns how many cycles went.
    pub fn keep_within(&self, bytes: u64) -> Result<usize> {
        let before = self.expired()?.cycle;
        while bytes > 0 && self.held_bytes()? as f64 > START * bytes as f64 {
            let (first, last) = (self.expired()?.cycle, self.store.log().cycle_count()? as i64);
            let sql = "SELECT cycle, cursor, era FROM snapshots JOIN cycles ON number = cycle WHERE cycle <= ? OR era <= ? ORDER BY cycle";
            let mark = |row: &rusqlite::Row| Ok(Mark { cycle: row.get(0)?, event: row.get(1)?, era: row.get(2)? });
            let mut marks =
                self.store.rows(sql, [last - CYCLES_MIN, self.store.log().era_after(last as u64)? - ERAS_MIN], mark)?;
            let available = marks.len();
            marks.truncate(1 + marks.partition_point(|mark| mark.cycle < first + (last - first) / SHARE));
            let Some(&through) = marks.last() else { break };
            self.store.writing(|| self.store.waiting().drop_abandoned())?;
            self.expire_replies(through, marks.len() == available)?;
            // The first step starts from 0, for the requests that stayed for the sake of a reply.
            marks.iter().try_fold(0, |after, mark| self.expire_log(after, *mark).map(|()| mark.event))?;
            self.expire_members(through)?;
            self.expire_readings(through)?;
            self.store.sweeper().sweep(through.era)?;
        }
        Ok((self.expired()?.cycle - before) as usize)
    }

    /// `work` gets the ids as a JSON array.
    fn in_pieces(&self, ids: &[i64], mut work: impl FnMut(&str) -> Result<()>) -> Result<()> {
        ids.chunks(ROWS_AT_ONCE).try_for_each(|some| self.store.writing(|| work(&serde_json::to_string(some)?)))
    }

    /// A context that has methods keeps the replies that learning reads, or the next fit would lose them. Once the
    /// log can give no more, the context whose replies take the most room loses its oldest.
    fn expire_replies(&self, through: Mark, is_the_log_spent: bool) -> Result<()> {
        let kept = format!(
            "CASE WHEN context IN (SELECT context FROM parts) THEN {} WHEN context IN (SELECT context FROM methods) THEN {} ELSE 0 END",
            examples::OBSERVED_MAX,
            imitation::REPLIES_MAX
        );
        let read = match is_the_log_spent.then(|| self.bulkiest()).transpose()?.flatten() {
            Some((context, count)) => {
                format!("iif(context = {context}, min({}, {kept}), {kept})", count - count / SHARE)
            }
            None => kept,
        };
        let rank = "row_number() OVER (PARTITION BY context, model ORDER BY id DESC) AS rank";
        let sql = format!(
            "SELECT id FROM (SELECT id, context, request, {rank} FROM examples WHERE status = 'observed') WHERE request <= ?1 AND rank > {read}
                UNION ALL SELECT id FROM examples WHERE status = 'lapsed' AND request <= ?1"
        );
        self.in_pieces(&self.store.ids(&sql, [through.event])?, |ids| {
            let sql = "DELETE FROM examples WHERE id IN (SELECT value FROM json_each(?))
                AND NOT EXISTS (SELECT 1 FROM method_sources WHERE example = id)
                AND id NOT IN (SELECT example FROM advice UNION SELECT example FROM proposals)";
            self.store.change(sql, [ids]).map(drop)
        })?;
        let sql = format!(
            "SELECT id FROM (SELECT id, context, conversation, {rank} FROM rounds WHERE model != '' AND NOT is_wrong)
                WHERE rank > {read} AND (SELECT era FROM texts WHERE id = conversation) < ? OR rank > {}",
            examples::OBSERVED_MAX
        );
        self.in_pieces(&self.store.ids(&sql, [through.era])?, |ids| {
            let going = "FROM rounds WHERE id IN (SELECT value FROM json_each(?))";
            // A fit knows what is new by their count.
            let sql = format!("UPDATE fits SET seen = seen - (SELECT count(*) {going} AND +context = fits.context AND +model = fits.model) WHERE model != ''");
            self.store.change(&sql, [ids])?;
            self.store.change(&format!("DELETE {going}"), [ids]).map(drop)
        })
    }

    /// The context whose replies take the most room, with the count of its examples or rounds, if that is much of the file.
    fn bulkiest(&self) -> Result<Option<(i64, i64)>> {
        let sql = "SELECT context, max(sum(is_a_round), sum(NOT is_a_round))
            FROM (SELECT context, model, input, output, 0 AS is_a_round FROM examples WHERE status = 'observed'
                UNION ALL SELECT context, model, said, reply, 1 FROM rounds WHERE model != '') AS own
            JOIN texts inputs ON inputs.id = input JOIN texts outputs ON outputs.id = output GROUP BY context, model
            HAVING sum(octet_length(inputs.body) + octet_length(outputs.body)) > ?
            ORDER BY sum(octet_length(inputs.body) + octet_length(outputs.body)) DESC LIMIT 1";
        Ok(self.store.rows(sql, [self.held_bytes()? as i64 / BULKY_SHARE], |row| Ok(row.try_into()?))?.pop())
    }

    fn expire_log(&self, after_event: i64, mark: Mark) -> Result<()> {
        self.store.writing(|| {
            if self.expired()?.cycle >= mark.cycle {
                return Ok(());
            }
            let span = [after_event, mark.event];
            let sql = "SELECT id FROM requests WHERE id > ? AND id <= ? AND is_right IS NULL
                AND NOT EXISTS (SELECT 1 FROM examples WHERE request = requests.id)
                AND NOT EXISTS (SELECT 1 FROM spot_checks WHERE request = requests.id AND NOT agreed AND (answer IS NULL OR NOT is_reviewed))";
            let ids = serde_json::to_string(&self.store.ids(sql, span)?)?;
            self.store.ledger().total_requests(&ids)?;
            for (table, column) in [("spot_checks", "request"), ("requests", "id")] {
                self.store.change(&format!("DELETE FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))"), [&ids])?;
            }
            let sql = "UPDATE requests SET came_at = coalesce((SELECT at FROM cycles WHERE cursor >= id ORDER BY cursor LIMIT 1), 0)
                WHERE id > ? AND id <= ? AND came_at IS NULL";
            self.store.change(sql, span)?;
            let is_gone = |column: &str| {
                format!(
                    "{column} > ? AND {column} <= ? AND {column} NOT IN (SELECT id FROM requests)
                        AND {column} NOT IN (SELECT request FROM waiting)"
                )
            };
            self.store.ledger().expire_calls(&is_gone("request"), span)?;
            for table in ["draws", "belief_uses"] {
                self.store.change(&format!("DELETE FROM {table} WHERE {}", is_gone("request")), span)?;
            }
            let has_call = "EXISTS (SELECT 1 FROM calls WHERE request = events.id)";
            self.store.change(&format!("DELETE FROM events WHERE {} AND NOT {has_call}", is_gone("id")), span)?;
            self.store.change("DELETE FROM cycles WHERE number <= ?", [mark.cycle])?;
            self.store.change("DELETE FROM snapshots WHERE cycle < ?", [mark.cycle])?;
            self.store.settings().set(EXPIRED, &serde_json::to_string(&mark)?)
        })
    }

    /// Takes the requests that are no examples out of their spaces. Those that the owner made or linked keep their latest.
    fn expire_members(&self, through: Mark) -> Result<()> {
        const OWNERS_MEMBERS: i64 = 500;
        const SPACES_AT_ONCE: usize = 20;
        let is_old = "NOT is_seed AND (SELECT era FROM texts WHERE id = input) < ?1
            AND NOT EXISTS (SELECT 1 FROM examples WHERE input = space_sources.input)";
        let era = through.era;
        let spaces = self.store.ids(&format!("SELECT DISTINCT space FROM space_sources WHERE {is_old}"), [era])?;
        let sql = format!(
            "DELETE FROM space_sources WHERE space = ?2 AND {is_old} AND input NOT IN (SELECT input FROM space_sources WHERE space = ?2
                ORDER BY input DESC LIMIT {OWNERS_MEMBERS} * (SELECT count(*) FROM spaces WHERE id = ?2 AND (standing IN ('explicit', 'archived')
                    OR EXISTS (SELECT 1 FROM edges WHERE (source = ?2 OR target = ?2) AND author = 'owner'))))"
        );
        for some in spaces.chunks(SPACES_AT_ONCE) {
            self.store.writing(|| {
                self.store.reshaping().note_reshaping()?;
                for space in some {
                    if self.store.change(&sql, [era, *space])? > 0 {
                        self.store.spaces().refit_space(habitus_method::SpaceId(*space))?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The routine ones, and the beliefs that the next reading has replaced. What they showed is in their series.
    fn expire_readings(&self, through: Mark) -> Result<()> {
        let read_through = self.store.log().snapshot(through.cycle as u64)?.unwrap_or_default().observed_through;
        let sql = "SELECT id FROM beliefs WHERE NOT is_open AND said_at < (SELECT at FROM observations WHERE id = ?)
            AND body ->> 'kind' = 'observation' AND body ->> 'source' IN (SELECT topic FROM sensors)
            AND id NOT IN (SELECT belief FROM belief_uses UNION SELECT value FROM expansions, json_each(body, '$.read'))";
        self.in_pieces(&self.store.ids(sql, [read_through.0])?, |ids| {
            self.store.change("DELETE FROM beliefs WHERE id IN (SELECT value FROM json_each(?))", [ids]).map(drop)
        })?;
        let ids = self.store.ids("SELECT id FROM observations WHERE id < ? AND NOT is_open", [read_through.0])?;
        self.in_pieces(&ids, |ids| {
            self.store.change("DELETE FROM observations WHERE id IN (SELECT value FROM json_each(?))", [ids]).map(drop)
        })
    }
}
