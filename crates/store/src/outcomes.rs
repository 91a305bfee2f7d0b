//! Verdicts on answers, held against what was forecast.

use crate::Store;
use anyhow::Result;
use habitus_cognition::spaces::Region;
use habitus_core::cycle::Forecast;
use habitus_method::stats::rounded;
use habitus_method::{ContextId, MethodId, RequestId, SpaceId};
use serde::Serialize;

const SECOND_OPINIONS: i64 = 2;
/// Weights are stored rounded, so a credit that is taken back can leave this much.
const EDGE_WEIGHT_MIN: f64 = 1e-3;
/// The examples that count as outcomes of their spaces.
const OUTCOMES: &str =
    "examples JOIN requests ON requests.id = request WHERE examples.model IS NULL AND +status != 'undone'
    AND path = 'guided' AND method IS NULL AND output = result AND requests.confidence IS NOT NULL";

/// The judged answers whose forecast lay in one tenth of the range.
#[derive(Serialize)]
pub struct Bin {
    pub answers: i64,
    pub forecast: f64,
    pub right: f64,
}

/// The checks of the answers that one context gave in one model's place.
pub struct Checked {
    pub context: ContextId,
    pub model: String,
    pub checks: i64,
    pub wrong: i64,
}

fn checked(row: &rusqlite::Row) -> Result<Checked> {
    let (context, model, checks, wrong) = row.try_into()?;
    Ok(Checked { context: ContextId(context), model, checks, wrong })
}

#[derive(Clone, Copy)]
pub struct Outcomes<'a> {
    pub(crate) store: &'a Store,
}

impl Outcomes<'_> {
    pub fn forecast(&self, request: RequestId) -> Result<Option<Forecast>> {
        let spaces = "SELECT space FROM requests JOIN space_sources USING (input) JOIN spaces ON spaces.id = space
            WHERE requests.id = ?1 AND spaces.context = requests.context UNION SELECT target FROM draws WHERE request = ?1";
        let sql = "SELECT confidence FROM requests WHERE id = ? AND confidence IS NOT NULL";
        let read = |row: &rusqlite::Row| {
            let spaces = self.store.rows(spaces, [request.0], |row| Ok(SpaceId(row.get(0)?)))?;
            Ok(Forecast { confidence: row.get(0)?, spaces })
        };
        Ok(self.store.rows(sql, [request.0], read)?.pop())
    }

    /// The outcome less its forecast flows back along the paths that the request drew by.
    pub fn judge(&self, request: RequestId, is_right: bool) -> Result<()> {
        let sql =
            "UPDATE requests SET is_right = ? WHERE id = ? AND confidence IS NOT NULL RETURNING is_right - confidence";
        let error = self.store.value(sql, (is_right, request.0))?;
        error.map_or(Ok(()), |error| self.store.edges().credit_draws(request, rounded(error)))
    }

    /// The inverse of [`Self::judge`], and of what its example did to a space's confidence.
    pub fn take_back(&self, request: RequestId) -> Result<()> {
        let sql = "SELECT is_right, is_right - confidence FROM requests WHERE id = ? AND is_right IS NOT NULL";
        let judged = self.store.rows(sql, [request.0], |row| Ok(<(bool, f64)>::try_from(row)?))?.pop();
        let Some((was_right, error)) = judged else { return Ok(()) };
        self.store.change("UPDATE requests SET is_right = NULL WHERE id = ?", [request.0])?;
        self.store.edges().credit_draws(request, -rounded(error))?;
        let sql = "DELETE FROM edges WHERE author = 'feedback' AND weight < ?
            AND (source, target) IN (SELECT source, target FROM draws WHERE request = ?)";
        self.store.change(sql, (EDGE_WEIGHT_MIN, request.0))?;
        let sql = format!("SELECT space FROM {OUTCOMES} AND request = ? AND space IS NOT NULL");
        for space in self.store.ids(&sql, [request.0])? {
            let others = self.store.count(
                &format!("SELECT count(*) FROM {OUTCOMES} AND space = ? AND request != ?"),
                [space, request.0],
            )?;
            let Region { confidence, outcomes, .. } = self.store.spaces().space(SpaceId(space))?.region;
            let left = if others == 0 { 0.0 } else { (outcomes - 1.0).max(0.0) };
            let confidence = if left > 0.0 { (confidence * outcomes - f64::from(was_right)) / left } else { 0.0 };
            let sql = "UPDATE spaces SET confidence = ?, outcomes = ? WHERE id = ?";
            self.store.change(sql, (confidence.clamp(0.0, 1.0), left, space))?;
        }
        Ok(())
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

    /// [`Self::errors`] of the answers without the model, by context and model.
    pub fn errors_by_context(&self) -> Result<Vec<Checked>> {
        let sql = "SELECT home, coalesce(model, ''), count(*), sum(NOT is_right) FROM requests
            WHERE is_right IS NOT NULL AND path != 'guided' GROUP BY 1, 2";
        self.store.rows(sql, [], checked)
    }

    /// [`Self::dissents`] by context and model.
    pub fn dissents_by_context(&self) -> Result<Vec<Checked>> {
        let sql = "SELECT home, coalesce(model, ''), count(*), sum(NOT agreed)
            FROM spot_checks CROSS JOIN requests ON requests.id = request WHERE agreed IS NOT NULL GROUP BY 1, 2";
        self.store.rows(sql, [], checked)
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
