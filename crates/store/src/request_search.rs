//! Finds requests by their words, time, context, path and end user, those that failed too.

use crate::Store;
use anyhow::Result;
use habitus_method::{ContextId, RequestId, TextId};
use rusqlite::named_params;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

/// As the index `failed_calls` has it.
pub(crate) const HAS_FAILED: &str = r#"instr(body, '"reply":{"failed"') + instr(body, '"reply":{"unavailable"') > 0"#;

/// With the columns of `requests` that a search reads. A call that failed may have been an audit, which was answered.
fn failures() -> String {
    format!(
        "(SELECT id, body ->> 'conversation' AS conversation, body ->> '$.readings[0].input' AS input, why AS text,
            body ->> '$.readings[0].context' AS home, 'failed' AS path, body ->> 'model' AS model, NULL AS came_at,
            coalesce(body ->> '$.caller.named', body ->> '$.caller.unnamed') AS caller
        FROM (SELECT request AS id, coalesce(body ->> '$.reply.failed', body ->> '$.reply.unavailable') AS why
            FROM events INDEXED BY failed_calls WHERE {HAS_FAILED}) AS calls CROSS JOIN events USING (id)
        WHERE NOT EXISTS (SELECT 1 FROM requests WHERE id = calls.id) AND id NOT IN erased_failures
            AND (SELECT count(texts.body) FROM texts WHERE texts.id IN (events.body ->> 'conversation', events.body ->> '$.readings[0].input')) = 2)"
    )
}

#[derive(Default)]
pub struct RequestFilter {
    /// The latest to include.
    pub through: Option<RequestId>,
    /// Each has to be in the last message or in the answer, in any letter case.
    pub words: String,
    /// Milliseconds since 1970.
    pub since: Option<i64>,
    pub until: Option<i64>,
    pub context: Option<ContextId>,
    /// Names of paths, and `failed`. With none, any.
    pub paths: Vec<String>,
    /// One of the names that the client gave, in any letter case.
    pub user: Option<String>,
}

/// A request whose call to the model failed.
pub struct FailedRequest {
    pub conversation: TextId,
    pub why: TextId,
    pub home: ContextId,
    pub model: Option<String>,
    pub caller: Option<TextId>,
    pub at: i64,
}

#[derive(Clone, Copy)]
pub struct RequestSearch<'a> {
    pub(crate) store: &'a Store,
}

impl RequestSearch<'_> {
    fn is_of(&self, user: &str, caller: i64, known: &mut HashMap<i64, bool>) -> Result<bool> {
        Ok(match known.entry(caller) {
            Entry::Occupied(own) => *own.get(),
            Entry::Vacant(place) => {
                let names = self.store.texts().text(TextId(caller))?.to_lowercase();
                *place.insert(names.lines().skip(1).any(|name| name == user))
            }
        })
    }

    /// Words are matched here, since SQLite knows only the letter case of ASCII.
    fn scan(&self, source: &str, filter: &RequestFilter, most: usize) -> Result<Vec<RequestId>> {
        let (words, user) = (filter.words.to_lowercase(), filter.user.as_ref().map(|user| user.to_lowercase()));
        let words = Vec::from_iter(words.split_whitespace());
        let texts = match words.is_empty() {
            true => "'', ''",
            false => "(SELECT body FROM texts WHERE id = own.input), (SELECT body FROM texts WHERE id = own.text)",
        };
        // Only a request that has outlived its log has its time in its row.
        let sql = format!(
            "SELECT id, caller, {texts} FROM {source} AS own WHERE id <= :through AND home = coalesce(:context, home)
                AND (:paths = '' OR instr(:paths, path))
                AND iif(came_at IS NULL, id >= :first AND id < :end, came_at BETWEEN :since AND :until) ORDER BY id DESC"
        );
        let event_at = |at: Option<i64>, otherwise| {
            at.map_or(Ok(otherwise), |at| self.store.ledger().first_event_since(at).map(|event| event.0))
        };
        let mut statement = self.store.prepared(&sql)?;
        let mut rows = statement.query(named_params! {
            ":through": filter.through.map_or(i64::MAX, |id| id.0),
            ":context": filter.context.map(|id| id.0),
            ":paths": filter.paths.join(" "),
            ":first": event_at(filter.since, 0)?,
            ":end": event_at(filter.until.map(|at| at + 1), i64::MAX)?,
            ":since": filter.since.unwrap_or(i64::MIN),
            ":until": filter.until.unwrap_or(i64::MAX),
        })?;
        let (mut found, mut callers) = (Vec::new(), HashMap::new());
        while found.len() < most
            && let Some(row) = rows.next()?
        {
            let is_theirs = match (&user, row.get::<_, Option<i64>>(1)?) {
                (Some(user), Some(caller)) => self.is_of(user, caller, &mut callers)?,
                (user, _) => user.is_none(),
            };
            let (true, Some(input)) = (is_theirs, row.get_ref(2)?.as_str_or_null()?) else { continue };
            let texts = [input, row.get_ref(3)?.as_str_or_null()?.unwrap_or_default()].map(str::to_lowercase);
            if words.iter().all(|word| texts.iter().any(|text| text.contains(word))) {
                found.push(RequestId(row.get(0)?));
            }
        }
        Ok(found)
    }

    /// The latest first.
    pub fn find(&self, filter: &RequestFilter, most: usize) -> Result<Vec<RequestId>> {
        let mut found = [self.scan("requests", filter, most)?, self.scan(&failures(), filter, most)?].concat();
        found.sort_unstable_by(|a, b| b.cmp(a));
        found.truncate(most);
        Ok(found)
    }

    pub fn failed(&self, id: RequestId) -> Result<Option<FailedRequest>> {
        let sql = format!(
            "SELECT conversation, text, home, model, caller, (SELECT at FROM cycles WHERE cursor >= ?1 ORDER BY cursor LIMIT 1)
            FROM {} WHERE id = ?1",
            failures()
        );
        let read = |row: &rusqlite::Row| {
            let (conversation, why, home, model, caller, at): (_, _, _, _, Option<i64>, _) = row.try_into()?;
            let (conversation, why, home) = (TextId(conversation), TextId(why), ContextId(home));
            Ok(FailedRequest { conversation, why, home, model, caller: caller.map(TextId), at })
        };
        Ok(self.store.rows(&sql, [id.0], read)?.pop())
    }
}
