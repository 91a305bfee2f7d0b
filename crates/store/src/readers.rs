//! Who may be shown which example. One from a file is for all; one from a request is its caller's until it is shared.

use crate::Store;
use anyhow::Result;
use habitus_core::cycle::Reader;
use habitus_method::{ExampleId, RequestId, TextId};

/// No method writes a longer reply than this.
const REPLY_BYTES_MAX: i64 = 2_000;

/// A condition on a row of `examples`, for the reader that is bound to this parameter. The owner's word shares the
/// right answer to an end user's request, and never the wrong one.
pub(crate) fn is_shown_to(parameter: &str) -> String {
    format!(
        "(examples.request IS NULL OR EXISTS (SELECT 1 FROM requests WHERE requests.id = examples.request
            AND (reader = {parameter} OR is_shared AND (examples.status != 'wrong' OR caller IS NULL))))"
    )
}

/// An answer that learners have had, and the one end user whom it was for. `None` if it was for anyone.
pub struct GivenAnswer {
    pub example: ExampleId,
    pub text: String,
    pub reader: Option<Reader>,
}

#[derive(Clone, Copy)]
pub struct Readers<'a> {
    pub(crate) store: &'a Store,
}

impl Readers<'_> {
    /// The text that names a request's client: `Some(None)` for the owner, and `None` if there is no such request.
    pub fn caller_of(&self, request: RequestId) -> Result<Option<Option<TextId>>> {
        let caller = self.store.value::<Option<i64>>("SELECT caller FROM requests WHERE id = ?", [request.0])?;
        Ok(caller.map(|caller| caller.map(TextId)))
    }

    /// Whom a verdict on this request is for.
    pub fn reader_of(&self, request: RequestId) -> Result<Reader> {
        let reader = self.store.value("SELECT reader FROM requests WHERE id = ? AND NOT is_shared", [request.0])?;
        Ok(reader.map_or(Reader::ANYONE, Reader))
    }

    /// An answer that the owner's facts had a part in is never shared.
    pub fn share(&self, request: RequestId, is_shared: bool) -> Result<()> {
        let sql = "UPDATE requests SET is_shared = ?2 AND NOT EXISTS (SELECT 1 FROM belief_uses WHERE request = ?1) WHERE id = ?1";
        self.store.change(sql, (request.0, is_shared)).map(drop)
    }

    /// Whether methods may hold words of an end user's request.
    pub fn has_private_examples(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM examples JOIN requests ON requests.id = request WHERE request IS NOT NULL AND caller IS NOT NULL AND NOT is_shared LIMIT 1";
        Ok(self.store.count(sql, [])? > 0)
    }

    /// Those after this example. What the model told a caller with no name, it would tell anyone.
    pub fn answers_after(&self, example: ExampleId) -> Result<Vec<GivenAnswer>> {
        let sql = "SELECT examples.id, iif(octet_length(body) <= ?2 AND status IN ('taught', 'confirmed', 'corrected', 'observed'), body, ''),
                iif(caller IS NOT NULL AND NOT is_shared AND (reader > 0 OR status != 'observed'), reader, NULL)
            FROM examples CROSS JOIN texts ON texts.id = output LEFT JOIN requests ON requests.id = request
            WHERE examples.id > ?1 ORDER BY examples.id";
        self.store.rows(sql, [example.0, REPLY_BYTES_MAX], |row| {
            let (id, text, reader): (_, _, Option<i64>) = row.try_into()?;
            Ok(GivenAnswer { example: ExampleId(id), text, reader: reader.map(Reader) })
        })
    }
}
