//! Verdicts on answers, held against what was forecast.

use crate::Store;
use anyhow::Result;
use habitus_core::cycle::Forecast;
use habitus_method::{MethodId, RequestId, SpaceId};
use serde::Serialize;

const SECOND_OPINIONS: i64 = 2;

/// The judged answers whose forecast lay in one tenth of the range.
#[derive(Serialize)]
pub struct Bin {
    pub answers: i64,
    pub forecast: f64,
    pub right: f64,
}

/// A run of requests.
pub struct Period {
    pub started: i64,
    pub requests: i64,
    pub with_model: i64,
}

#[derive(Clone, Copy)]
pub struct Outcomes<'a> {
    pub(crate) store: &'a Store,
}

impl Outcomes<'_> {
    pub fn forecast(&self, request: RequestId) -> Result<Option<Forecast>> {
        let spaces = "SELECT space FROM requests JOIN space_sources USING (input) JOIN spaces ON spaces.id = space
            WHERE requests.id = ?1 AND spaces.context = requests.context UNION SELECT target FROM draws WHERE request = ?1";
        let sql = "SELECT confidence, is_right FROM requests WHERE id = ? AND confidence IS NOT NULL";
        let read = |row: &rusqlite::Row| {
            let spaces = self.store.rows(spaces, [request.0], |row| Ok(SpaceId(row.get(0)?)))?;
            Ok(Forecast { confidence: row.get(0)?, was_right: row.get(1)?, spaces })
        };
        Ok(self.store.rows(sql, [request.0], read)?.pop())
    }

    pub fn judge(&self, request: RequestId, is_right: bool, error: f64) -> Result<()> {
        self.store.change("UPDATE requests SET is_right = ? WHERE id = ?", (is_right, request.0))?;
        self.store.edges().credit_draws(request, error)
    }

    pub fn queue_second_opinions(&self, method: MethodId) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO spot_checks (request, method) SELECT id, method FROM requests
            WHERE method = ? AND path != 'guided' AND is_right IS NULL ORDER BY id DESC LIMIT ?";
        self.store.change(sql, [method.0, SECOND_OPINIONS]).map(drop)
    }

    pub fn calibration(&self) -> Result<Vec<Bin>> {
        let sql = "SELECT count(*), avg(confidence), avg(is_right) FROM requests WHERE is_right IS NOT NULL
            GROUP BY min(9, cast(confidence * 10 AS INTEGER))";
        self.store.rows(sql, [], |row| Ok(Bin { answers: row.get(0)?, forecast: row.get(1)?, right: row.get(2)? }))
    }

    /// How many answers were judged, and how many of those were wrong.
    pub fn errors(&self, are_the_models: bool) -> Result<(i64, i64)> {
        let sql = "SELECT count(*), coalesce(sum(NOT is_right), 0) FROM requests WHERE is_right IS NOT NULL AND (path = 'guided') = ?";
        Ok(self.store.rows(sql, [are_the_models], |row| Ok(row.try_into()?))?[0])
    }

    /// How many spot checks were made, and on how many the model differed.
    pub fn dissents(&self) -> Result<(i64, i64)> {
        Ok(self.store.rows("SELECT count(agreed), coalesce(sum(NOT agreed), 0) FROM spot_checks", [], |row| {
            Ok(row.try_into()?)
        })?[0])
    }

    /// The requests that are still in the log, cut into runs of equal length.
    pub fn periods(&self, count: usize) -> Result<Vec<Period>> {
        let sql =
            "SELECT (SELECT at FROM cycles WHERE cursor >= first ORDER BY cursor LIMIT 1), requests, with_model FROM (
            SELECT min(id) AS first, count(*) AS requests, sum(path IN ('guided', 'declined')) AS with_model
            FROM (SELECT id, path, ntile(?) OVER (ORDER BY id) AS run FROM requests WHERE came_at IS NULL) GROUP BY run) ORDER BY first";
        self.store.rows(sql, [count as i64], |row| {
            Ok(Period { started: row.get(0)?, requests: row.get(1)?, with_model: row.get(2)? })
        })
    }

    /// A method's latest judged answers since it was last demoted.
    pub fn judged_answers(&self, method: MethodId, most: i64) -> Result<Vec<(RequestId, bool)>> {
        let sql = "SELECT id, is_right FROM requests WHERE method = ?1 AND is_right IS NOT NULL AND path != 'guided'
            AND id > coalesce((SELECT cast(value AS INTEGER) FROM settings WHERE name = 'demoted_' || ?1), 0) ORDER BY id DESC LIMIT ?2";
        self.store.rows(sql, [method.0, most], |row| Ok((RequestId(row.get(0)?), row.get(1)?)))
    }

    pub fn note_demotion(&self, method: MethodId) -> Result<()> {
        self.store.settings().set(&format!("demoted_{method}"), &self.store.log().next_event_id()?.to_string())
    }
}
