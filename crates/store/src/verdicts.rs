//! The verdicts on each request, and the changes to examples that taking one back needs.

use crate::{ExampleVerdict, Store, name_of};
use anyhow::Result;
use habitus_core::cycle::{Judgement, Verdict, Verdicts};
use habitus_method::{ContextId, EventId, ExampleId, RequestId, SpaceId, TextId};

/// Earlier verdicts have faded from the mind's record.
const RECOUNTED_MAX: i64 = 2_000;
const HOLDS: &str = "batch = (SELECT max(batch) FROM verdicts later WHERE later.request = verdicts.request)";
const IN_PLAY: &str = "+status IN ('taught', 'confirmed', 'corrected', 'wrong')";

#[derive(Clone, Copy)]
pub struct StoredVerdict {
    pub request: RequestId,
    pub batch: EventId,
    pub verdict: Verdict,
}

/// An example that was taught, or that a verdict made.
#[derive(Clone, Copy)]
pub struct Claim {
    pub example: ExampleId,
    pub output: TextId,
    pub batch: EventId,
    /// `None` if it was taught.
    pub request: Option<RequestId>,
    /// `None` while it is out of play.
    pub status: Option<ExampleVerdict>,
    pub is_outdated: bool,
}

fn stored(row: &rusqlite::Row) -> Result<StoredVerdict> {
    let (request, batch, is_right, correction): (_, _, bool, Option<i64>) = row.try_into()?;
    let verdict = if is_right { Verdict::Right } else { Verdict::Wrong(correction.map(TextId)) };
    Ok(StoredVerdict { request: RequestId(request), batch: EventId(batch), verdict })
}

#[derive(Clone, Copy)]
pub struct VerdictRows<'a> {
    pub(crate) store: &'a Store,
}

impl VerdictRows<'_> {
    fn latest(&self, request: RequestId, most: i64) -> Result<Vec<StoredVerdict>> {
        self.store.rows(
            "SELECT * FROM verdicts WHERE request = ? ORDER BY batch DESC LIMIT ?",
            [request.0, most],
            stored,
        )
    }

    /// The one that holds.
    pub fn verdict_on(&self, request: RequestId) -> Result<Option<StoredVerdict>> {
        Ok(self.latest(request, 1)?.pop())
    }

    /// Those that hold for the requests with this conversation.
    pub fn verdicts_on(&self, conversation: TextId) -> Result<Vec<StoredVerdict>> {
        let sql = format!(
            "SELECT verdicts.* FROM verdicts CROSS JOIN requests ON id = request WHERE conversation = ? AND {HOLDS}"
        );
        self.store.rows(&sql, [conversation.0], stored)
    }

    pub fn judgement(&self, request: RequestId) -> Result<Option<Judgement>> {
        let mut own = self.latest(request, 2)?.into_iter();
        let Some(StoredVerdict { batch, verdict, .. }) = own.next() else { return Ok(None) };
        let sql = "SELECT 1 FROM examples WHERE conversation = (SELECT conversation FROM requests WHERE id = ?1) AND model IS NULL
            AND (batch > ?2 AND +status != 'undone' OR batch = ?2 AND +status = 'outdated')";
        let is_the_last_word = self.store.count(sql, [request.0, batch.0])? == 0;
        let is_the_models = "path = 'guided' AND method IS NULL";
        let sql = format!(
            "SELECT batch, verdicts.is_right FROM verdicts CROSS JOIN requests ON id = request WHERE id != ?1 AND confidence IS NOT NULL
                AND ({is_the_models}) = (SELECT {is_the_models} FROM requests WHERE id = ?1) AND {HOLDS} ORDER BY batch DESC LIMIT ?2"
        );
        let others = self.store.rows(&sql, [request.0, RECOUNTED_MAX], |row| Ok(<(i64, bool)>::try_from(row)?))?;
        let record = |also: Option<StoredVerdict>| {
            let mut all = others.clone();
            all.extend(also.map(|own| (own.batch.0, own.verdict == Verdict::Right)));
            all.sort_unstable();
            all.iter().fold(Verdicts::default(), |record, (_, is_right)| record.and(*is_right))
        };
        Ok(Some(Judgement { verdict, is_the_last_word, others: record(None), once_taken_back: record(own.next()) }))
    }

    pub fn add_verdict(&self, StoredVerdict { request, batch, verdict }: StoredVerdict) -> Result<()> {
        let correction = if let Verdict::Wrong(Some(text)) = verdict { Some(text.0) } else { None };
        let row = (request.0, batch.0, verdict == Verdict::Right, correction);
        self.store.change("INSERT INTO verdicts VALUES (?, ?, ?, ?)", row).map(drop)
    }

    pub fn remove_verdict(&self, StoredVerdict { request, batch, .. }: StoredVerdict) -> Result<()> {
        self.store.change("DELETE FROM verdicts WHERE request = ? AND batch = ?", [request.0, batch.0]).map(drop)
    }

    /// Those that learn from this conversation: as an example, or as a round.
    pub fn contexts_of(&self, conversation: TextId) -> Result<Vec<ContextId>> {
        let sql = "SELECT context FROM examples WHERE conversation = ?1 UNION SELECT context FROM rounds WHERE conversation = ?1";
        Ok(self.store.ids(sql, [conversation.0])?.into_iter().map(ContextId).collect())
    }

    /// The earliest first.
    pub fn claims(&self, conversation: TextId) -> Result<Vec<Claim>> {
        let sql = "SELECT id, output, batch, request, status FROM examples
            WHERE conversation = ? AND model IS NULL AND +status NOT IN ('disputed', 'undone') ORDER BY id";
        self.store.rows(sql, [conversation.0], |row| {
            let (id, output, batch, request, status): (_, _, _, Option<i64>, String) = row.try_into()?;
            use ExampleVerdict::{Confirmed, Corrected, Taught, Wrong};
            Ok(Claim {
                example: ExampleId(id),
                output: TextId(output),
                batch: EventId(batch),
                request: request.map(RequestId),
                status: [Taught, Confirmed, Corrected, Wrong].into_iter().find(|own| name_of(own) == status),
                is_outdated: status == "outdated",
            })
        })
    }

    /// Takes the conversation's examples out of play, and leaves it as though nobody had judged it.
    pub fn clear(&self, conversation: TextId) -> Result<()> {
        self.contexts_of(conversation)?.into_iter().try_for_each(|context| self.store.contexts().revise(context))?;
        for sql in [
            &format!("UPDATE examples SET status = 'replaced' WHERE conversation = ? AND {IN_PLAY}"),
            "UPDATE OR IGNORE examples SET status = 'observed' WHERE conversation = ? AND +status = 'withdrawn'",
        ] {
            self.store.change(sql, [conversation.0])?;
        }
        Ok(())
    }

    pub fn clear_rounds(&self, conversation: TextId) -> Result<()> {
        let own = "FROM rounds WHERE conversation = ? AND model = ''";
        // A fit knows what is new by their count.
        self.store
            .change(&format!("UPDATE fits SET seen = 0 WHERE context IN (SELECT context {own})"), [conversation.0])?;
        self.store.change(&format!("DELETE {own}"), [conversation.0]).map(drop)
    }

    pub fn put_in_play(&self, example: ExampleId, status: ExampleVerdict) -> Result<()> {
        self.store.change("UPDATE examples SET status = ? WHERE id = ?", (name_of(status), example.0)).map(drop)
    }

    /// It stays out of play until the verdict that gave the same answer is taken back.
    pub fn hold_in_reserve(&self, example: ExampleId) -> Result<()> {
        self.store.change("UPDATE examples SET status = 'replaced' WHERE id = ?", [example.0]).map(drop)
    }

    /// The row stays, since traces name it and erasure finds its texts by it.
    pub fn undo_example(&self, example: ExampleId) -> Result<()> {
        self.store.change("DELETE FROM method_sources WHERE example = ?", [example.0])?;
        self.store.change("UPDATE examples SET status = 'undone' WHERE id = ?", [example.0]).map(drop)
    }

    /// The request's latest example takes this one's place, so that its space does not count it again.
    pub fn hand_over(&self, example: ExampleId, request: RequestId) -> Result<()> {
        let sql = "UPDATE examples SET space = (SELECT space FROM examples WHERE id = ?)
            WHERE id = (SELECT max(id) FROM examples WHERE request = ?)";
        self.store.change(sql, [example.0, request.0])?;
        self.undo_example(example)
    }

    /// A fact may have changed while the answer that rests on it was out of play.
    pub fn outdate_stale(&self, conversation: TextId) -> Result<()> {
        let sql = "SELECT id FROM verified WHERE conversation = ? AND EXISTS
            (SELECT 1 FROM reliances WHERE example = id AND belief NOT IN (SELECT belief FROM recallable))";
        self.store
            .ids(sql, [conversation.0])?
            .into_iter()
            .try_for_each(|id| self.store.examples().outdate(ExampleId(id)))
    }

    /// A request that was answered without the model is in a space only for the sake of its examples.
    pub fn leave_spaces(&self, request: RequestId) -> Result<()> {
        let sql = "DELETE FROM space_sources WHERE NOT is_seed AND (space, input) IN
                (SELECT space, examples.input FROM examples JOIN requests ON requests.id = request WHERE request = ? AND path IN ('procedure', 'compiled'))
            AND NOT EXISTS (SELECT 1 FROM examples WHERE input = space_sources.input AND +status != 'undone') RETURNING space";
        for space in self.store.ids(sql, [request.0])? {
            self.store.reshaping().note_reshaping()?;
            self.store.spaces().refit_space(SpaceId(space))?;
        }
        Ok(())
    }
}
