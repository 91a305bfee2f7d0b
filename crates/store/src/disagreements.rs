//! The requests on which a method and the model differed, and that nobody has judged.

use crate::{Store, named};
use anyhow::Result;
use habitus_method::{ContextId, MethodId, RequestId, TextId};
use serde::{Deserialize, Serialize};

/// How the two came to be compared.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    /// The model answered in the method's place.
    Audit,
    /// The method answered, and the model was asked afterwards.
    SpotCheck,
    /// The method would have answered, but for its context's mode.
    Shadow,
    /// The method was being tested on the model's reply.
    Trial,
}

pub struct Disagreement {
    pub request: RequestId,
    pub comparison: Comparison,
    /// In shadow, only the request's trace has these two.
    pub method: Option<MethodId>,
    pub answer: Option<TextId>,
    pub reply: TextId,
}

/// A dispute in which the model took its reply back is left out. The lowest rank says most of a request.
const OPEN: &str = "WITH found (request, rank, comparison, method, answer, reply) AS (
        SELECT request, 0, iif(answer IS NULL, 'spot_check', 'audit'), spot_checks.method, coalesce(answer, text), reply
            FROM spot_checks CROSS JOIN requests ON id = request WHERE NOT agreed
        UNION ALL SELECT request, 2, 'trial', disputes.method, disputes.text, result
            FROM disputes INDEXED BY worded_disputes CROSS JOIN requests ON id = request
            WHERE disputes.text NOT NULL AND coalesce(errors, 1) >= 1 AND result NOT NULL
        UNION ALL SELECT id, 1, 'shadow', NULL, NULL, result FROM requests INDEXED BY shadow_checks
            WHERE shadow_agreed NOT NULL AND NOT shadow_agreed AND came_at IS NULL
    ), open AS (
        SELECT request, comparison, found.method, answer, reply, home, min(rank) FROM found CROSS JOIN requests ON id = request
        WHERE NOT EXISTS (SELECT 1 FROM verdicts WHERE request = requests.id)
            AND NOT EXISTS (SELECT 1 FROM examples WHERE conversation = requests.conversation
                AND +status IN ('taught', 'confirmed', 'corrected'))
        GROUP BY request
    )";

#[derive(Clone, Copy)]
pub struct Disagreements<'a> {
    pub(crate) store: &'a Store,
}

impl Disagreements<'_> {
    /// The latest first.
    pub fn list(&self, context: Option<ContextId>, skipped: u32, most: u32) -> Result<Vec<Disagreement>> {
        let sql =
            format!("{OPEN} SELECT * FROM open WHERE home = coalesce(?, home) ORDER BY request DESC LIMIT ? OFFSET ?");
        self.store.rows(&sql, (context.map(|id| id.0), most, skipped), |row| {
            Ok(Disagreement {
                request: RequestId(row.get(0)?),
                comparison: named(row.get(1)?)?,
                method: row.get::<_, Option<i64>>(2)?.map(MethodId),
                answer: row.get::<_, Option<i64>>(3)?.map(TextId),
                reply: TextId(row.get(4)?),
            })
        })
    }

    pub fn counts(&self) -> Result<Vec<(ContextId, i64)>> {
        let sql = format!("{OPEN} SELECT home, count(*) FROM open GROUP BY home");
        self.store.rows(&sql, [], |row| Ok((ContextId(row.get(0)?), row.get(1)?)))
    }
}
