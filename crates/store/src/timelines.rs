//! Each context's requests over time: how many needed no model, and how the checks of those went.

use crate::Store;
use anyhow::Result;
use habitus_method::ContextId;

/// A share of fewer requests than this would be mostly noise.
const RUN_REQUESTS_MIN: usize = 5;

/// A run of one context's requests.
#[derive(Clone, Copy, Default)]
pub struct Stretch {
    pub started: i64,
    pub requests: i64,
    pub without_model: i64,
    /// Comparisons of a method's answer with the model's: audits, spot checks and answers held back in shadow.
    pub checks: i64,
    /// Those that differed, unless the method's answer has been verified since.
    pub wrong: i64,
}

const CHECKS: &str = "SELECT home, id, NOT agreed AND NOT EXISTS (SELECT 1 FROM examples WHERE conversation = requests.conversation
            AND +status IN ('taught', 'confirmed', 'corrected') AND output = coalesce(answer, text))
        FROM spot_checks CROSS JOIN requests ON id = request WHERE agreed NOT NULL
    UNION ALL SELECT home, id, iif(shadow_agreed, 0, NOT EXISTS (SELECT 1 FROM examples WHERE conversation = requests.conversation
            AND +status IN ('taught', 'confirmed', 'corrected') AND output IN (
                SELECT value ->> 'text' FROM events CROSS JOIN cycles CROSS JOIN json_each(steps) WHERE events.request = requests.id
                    AND cursor = (SELECT min(cursor) FROM cycles WHERE cursor >= events.id) AND value ->> 'step' = 'would_answer')))
        FROM requests INDEXED BY shadow_checks WHERE shadow_agreed NOT NULL";

#[derive(Clone, Copy)]
pub struct Timelines<'a> {
    pub(crate) store: &'a Store,
}

/// A request's context and id, and whether it needed no model, or whether its check failed.
type Mark = (i64, i64, bool);

impl Timelines<'_> {
    /// The requests that are still in the log, and the checks.
    fn marks(&self) -> Result<[Vec<Mark>; 2]> {
        let requests =
            "SELECT home, id, path IN ('procedure', 'compiled') FROM requests WHERE came_at IS NULL ORDER BY id";
        let read = |sql| self.store.rows(sql, [], |row| Ok(row.try_into()?));
        Ok([read(requests)?, read(CHECKS)?])
    }

    fn cut(&self, requests: &[Mark], checks: &[Mark], most: usize) -> Result<Vec<Stretch>> {
        let count = (requests.len() / RUN_REQUESTS_MIN).clamp(1, most).min(requests.len());
        let mut runs = vec![Stretch::default(); count];
        for (at, (_, id, is_local)) in requests.iter().enumerate() {
            let run = &mut runs[at * count / requests.len()];
            if run.requests == 0 {
                let sql = "SELECT at FROM cycles WHERE cursor >= ? ORDER BY cursor LIMIT 1";
                run.started = self.store.value(sql, [id])?.unwrap_or(0);
            }
            run.requests += 1;
            run.without_model += i64::from(*is_local);
        }
        for (_, id, is_wrong) in checks {
            let Ok(at) = requests.binary_search_by_key(id, |(_, id, _)| *id) else { continue };
            let run = &mut runs[at * count / requests.len()];
            (run.checks, run.wrong) = (run.checks + 1, run.wrong + i64::from(*is_wrong));
        }
        Ok(runs)
    }

    /// All contexts' requests together, cut into at most so many runs of equal length.
    pub fn overall(&self, most: usize) -> Result<Vec<Stretch>> {
        let [requests, checks] = self.marks()?;
        self.cut(&requests, &checks, most)
    }

    /// The same for each of these contexts.
    pub fn of(&self, contexts: &[ContextId], most: usize) -> Result<Vec<Vec<Stretch>>> {
        let marks = self.marks()?;
        let of_context = |context: &ContextId| {
            let [requests, checks] =
                marks.each_ref().map(|all| Vec::from_iter(all.iter().filter(|own| own.0 == context.0).copied()));
            self.cut(&requests, &checks, most)
        };
        contexts.iter().map(of_context).collect()
    }
}
