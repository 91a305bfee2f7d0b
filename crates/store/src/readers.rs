//! Who may be shown which example. One from a file is for all; one from a request is its caller's until it is shared.

use crate::Store;
use anyhow::Result;
use habitus_core::cycle::Reader;
use habitus_method::{ContextId, EventId, ExampleId, MethodId, RequestId, TextId};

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
    /// Its example's, or its round's.
    pub id: i64,
    pub text: String,
    pub reader: Option<Reader>,
}

/// A request with its answer, which a learner may have read.
pub struct Utterances {
    /// `None` for a round.
    pub example: Option<ExampleId>,
    /// Set where the client has named an end user.
    pub reader: Option<Reader>,
    pub conversation: TextId,
    pub input: TextId,
    pub output: TextId,
}

fn given(row: &rusqlite::Row) -> Result<GivenAnswer> {
    let (id, text, reader): (_, _, Option<i64>) = row.try_into()?;
    Ok(GivenAnswer { id, text, reader: reader.map(Reader) })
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

    pub fn note_owners_verdict(&self, request: RequestId, batch: EventId) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO owners_verdicts SELECT id, ? FROM requests WHERE id = ?";
        self.store.change(sql, [batch.0, request.0]).map(drop)
    }

    /// The verdict that holds, or one so many before it, if it is the owner's. Says whether it gives a right answer.
    pub fn owners_verdict(&self, request: RequestId, back: i64) -> Result<Option<bool>> {
        let sql = "SELECT is_right OR correction IS NOT NULL
            FROM (SELECT * FROM verdicts WHERE request = ? ORDER BY batch DESC LIMIT 1 OFFSET ?) JOIN owners_verdicts USING (request, batch)";
        self.store.value(sql, [request.0, back])
    }

    /// Whether methods may hold words of an end user's request.
    pub fn has_private_examples(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM examples JOIN requests ON requests.id = request WHERE request IS NOT NULL AND caller IS NOT NULL AND NOT is_shared LIMIT 1";
        self.store.steady("has_private_examples", || Ok(self.store.count(sql, [])? > 0))
    }

    /// Gives the round that was just noted this request's caller.
    pub fn claim_round(&self, request: RequestId) -> Result<()> {
        let sql = "UPDATE rounds SET (request, caller, reader) = (SELECT id, caller, iif(reader > 0, reader, NULL) FROM requests WHERE id = ?)
            WHERE id = (SELECT max(id) FROM rounds)";
        self.store.change(sql, [request.0]).map(drop)
    }

    /// Whether a reader may be shown every example that a method has its wordings and its name from.
    pub(crate) fn may_see(&self, method: MethodId, reader: Reader) -> Result<bool> {
        let sql = format!(
            "SELECT 1 FROM method_sources CROSS JOIN examples ON id = example WHERE method = ?1 AND NOT {} LIMIT 1",
            is_shown_to("?2")
        );
        Ok(self.store.count(&sql, [method.0, reader.0])? == 0)
    }

    /// Whether all the examples that agree with a code method are those of one named end user, who is not this one.
    pub fn rests_on_one_other(&self, method: MethodId, reader: Reader) -> Result<bool> {
        let sources = "(SELECT example FROM method_sources WHERE method = ?1 AND NOT is_suspect)";
        self.are_one_others(sources, &method.0, reader)
    }

    /// The same for these examples.
    pub fn are_of_one_other(&self, examples: &[ExampleId], reader: Reader) -> Result<bool> {
        self.are_one_others("(SELECT value AS example FROM json_each(?1))", &serde_json::to_string(examples)?, reader)
    }

    fn are_one_others(
        &self,
        sources: &str,
        of: &(impl rusqlite::ToSql + std::hash::Hash),
        reader: Reader,
    ) -> Result<bool> {
        let holders = format!(
            "SELECT iif(reader > 0 AND NOT is_shared, reader, 0) AS holder
            FROM {sources} CROSS JOIN examples ON examples.id = example LEFT JOIN requests ON requests.id = request"
        );
        let first = self
            .store
            .steady(("holder", sources, &of), || self.store.value::<i64>(&format!("{holders} LIMIT 1"), [of]))?;
        let Some(first) = first.filter(|first| *first > 0 && *first != reader.0) else { return Ok(false) };
        let sql = format!("SELECT 1 FROM ({holders}) WHERE holder != ?2 LIMIT 1");
        Ok(self.store.count(&sql, (of, first))? == 0)
    }

    /// All the examples and rounds of a context. It is for telling whose a word is, and nothing of it may be shown.
    pub fn utterances(&self, context: ContextId) -> Result<Vec<Utterances>> {
        let sql = "SELECT examples.id, iif(reader > 0, reader, NULL), examples.conversation, examples.input, output
            FROM examples LEFT JOIN requests ON requests.id = request WHERE examples.context = ?1
            UNION ALL SELECT NULL, reader, conversation, said, reply FROM rounds WHERE context = ?1";
        self.store.rows(sql, [context.0], |row| {
            let (example, reader, conversation, input, output): (Option<i64>, Option<i64>, _, _, _) = row.try_into()?;
            Ok(Utterances {
                example: example.map(ExampleId),
                reader: reader.map(Reader),
                conversation: TextId(conversation),
                input: TextId(input),
                output: TextId(output),
            })
        })
    }

    /// The model's replies in the rounds after this one.
    pub fn confirmations_after(&self, round: i64) -> Result<Vec<GivenAnswer>> {
        let sql = "SELECT rounds.id, iif(octet_length(body) <= ?2 AND model != '', body, ''), reader
            FROM rounds CROSS JOIN texts ON texts.id = reply WHERE rounds.id > ?1 ORDER BY rounds.id";
        self.store.rows(sql, [round, REPLY_BYTES_MAX], given)
    }

    /// The ids of the last example and the last round.
    pub fn latest_given(&self) -> Result<[i64; 2]> {
        let last = |table| self.store.count(&format!("SELECT max(id) FROM {table}"), []).map(|id| id as i64);
        self.store.steady("latest_given", || Ok([last("examples")?, last("rounds")?]))
    }

    /// Those after this example. What the model told a caller with no name, it would tell anyone.
    pub fn answers_after(&self, example: i64) -> Result<Vec<GivenAnswer>> {
        let sql = "SELECT examples.id, iif(octet_length(body) <= ?2 AND status IN ('taught', 'confirmed', 'corrected', 'observed'), body, ''),
                iif(caller IS NOT NULL AND NOT is_shared AND (reader > 0 OR status != 'observed'), reader, NULL)
            FROM examples CROSS JOIN texts ON texts.id = output LEFT JOIN requests ON requests.id = request
            WHERE examples.id > ?1 ORDER BY examples.id";
        self.store.rows(sql, [example, REPLY_BYTES_MAX], given)
    }
}
