//! Verified answers and known mistakes.

use crate::Store;
use crate::readers::is_shown_to;
use anyhow::{Context, Result};
use habitus_core::cycle::{Path, Reader, Verified};
use habitus_core::router::Neighbour;
use habitus_method::conversation::Conversation;
use habitus_method::{Author, ContextId, EventId, Example, ExampleId, RequestId, TextId, Weight};

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ExampleVerdict {
    Taught,
    /// It was taught with different answers at once.
    Disputed,
    Confirmed,
    Corrected,
    Wrong,
}

pub struct ExampleRow {
    pub context: ContextId,
    pub conversation: TextId,
    pub input: TextId,
    pub output: TextId,
    pub verdict: ExampleVerdict,
    pub batch: EventId,
    /// Its source: a request that got feedback, or a file and a line.
    pub request: Option<RequestId>,
    pub file: Option<(TextId, u64)>,
}

/// An example with the rows that it hangs on.
pub struct StoredExample {
    pub example: Example,
    pub input: TextId,
    pub conversation: TextId,
    /// It is a model's reply, whether or not someone has confirmed it.
    pub is_a_reply: bool,
    /// Whether a code method that rests on it is past being a candidate. `None` if none rests on it.
    pub code_answers: Option<bool>,
}

/// A fit reads the latest of each kind.
const VERIFIED_MAX: i64 = 30_000;
pub(super) const OBSERVED_MAX: i64 = 10_000;
/// Of long replies and their inputs it reads fewer.
const OBSERVED_BYTES_MAX: i64 = 32 << 20;

/// The latest rows of a query for examples whose texts come to at most `bytes`. Lengths are read without the texts.
pub(super) fn latest_within(examples: &str, bytes: i64) -> String {
    let length = |column: &str| format!("(SELECT octet_length(body) FROM texts WHERE texts.id = {column})");
    let (input, output) = (length("input"), length("output"));
    format!(
        "SELECT id FROM (SELECT id, sum({input} + {output}) OVER (ORDER BY id DESC) AS bytes FROM ({examples})) WHERE bytes <= {bytes}"
    )
}

fn weight(status: &str, batch: i64) -> Weight {
    match status {
        "wrong" => Weight::Rejected,
        "corrected" => Weight::Binding,
        _ => Weight::Verified { batch },
    }
}

pub struct ShownExample {
    pub input: String,
    pub output: String,
    /// `file:line`, or the request that got feedback.
    pub source: String,
}

#[derive(Clone, Copy)]
pub struct Examples<'a> {
    pub(crate) store: &'a Store,
}

impl Examples<'_> {
    /// With the answer that is for anyone.
    pub fn verified(&self, conversation: TextId) -> Result<Verified> {
        self.verified_for(conversation, Reader::ANYONE)
    }

    /// The mistakes are everyone's, since they only keep an answer back.
    pub fn verified_for(&self, conversation: TextId, reader: Reader) -> Result<Verified> {
        let mut verified = Verified::default();
        if self.is_newer_than_all("conversation", conversation)? {
            return Ok(verified);
        }
        let sql = format!(
            "SELECT id, output, status FROM examples WHERE conversation = ?1 AND model IS NULL AND (status = 'wrong' OR {}) ORDER BY id",
            is_shown_to("?2")
        );
        for (id, output, status) in
            self.store.rows(&sql, [conversation.0, reader.0], |row| Ok(<(i64, i64, String)>::try_from(row)?))?
        {
            match status.as_str() {
                "wrong" => verified.mistakes.push(TextId(output)),
                "taught" | "confirmed" | "corrected" => verified.answer = Some((ExampleId(id), TextId(output))),
                _ => {}
            }
        }
        Ok(verified)
    }

    /// The conversation and the output of each answer to this input that was marked wrong.
    pub fn mistakes_on(&self, input: TextId) -> Result<Vec<(TextId, TextId)>> {
        if self.is_newer_than_all("input", input)? {
            return Ok(Vec::new());
        }
        let sql = "SELECT conversation, output FROM examples WHERE input = ? AND +status = 'wrong'";
        self.store.rows(sql, [input.0], |row| Ok((TextId(row.get(0)?), TextId(row.get(1)?))))
    }

    /// Most requests are new, and this spares them a search.
    fn is_newer_than_all(&self, column: &str, text: TextId) -> Result<bool> {
        let newest = || self.store.count(&format!("SELECT max({column}) FROM examples"), []);
        Ok(text.0 as usize > self.store.steady(("newest", column), newest)?)
    }

    /// Whether a model's reply that reads like a call has been confirmed in this context.
    pub fn has_confirmed_call_text(&self, context: ContextId) -> Result<bool> {
        let sql = r#"SELECT 1 FROM examples JOIN texts ON texts.id = output LEFT JOIN requests ON requests.id = request
            WHERE examples.context = ? AND status = 'confirmed' AND method IS NULL AND instr(body, '"arguments"') LIMIT 1"#;
        Ok(self.store.count(sql, [context.0])? > 0)
    }

    /// Takes the conversation's verified answer out of play, and with it any verdict against `output`. An end user's
    /// answer takes the place of their own alone.
    pub fn make_room(&self, conversation: TextId, output: TextId, reader: Reader) -> Result<()> {
        let whose = match reader {
            Reader::ANYONE | Reader::OWNER => format!("(status = 'wrong' OR {})", is_shown_to("?3")),
            _ => "EXISTS (SELECT 1 FROM requests WHERE requests.id = request AND reader = ?3 AND NOT is_shared)"
                .to_owned(),
        };
        let displaced = "conversation = ?1 AND (+status IN ('taught', 'confirmed', 'corrected') OR +status = 'wrong' AND output = ?2)";
        self.store.change("UPDATE contexts SET revision = revision + 1 WHERE id IN (SELECT context FROM examples WHERE conversation = ?)", [conversation.0])?;
        let sql = format!("UPDATE examples SET status = 'replaced' WHERE {displaced} AND {whose}");
        self.store.change(&sql, [conversation.0, output.0, reader.0]).map(drop)
    }

    pub fn outdate(&self, example: ExampleId) -> Result<()> {
        self.store
            .change("UPDATE examples SET status = iif(model IS NULL, 'outdated', 'lapsed') WHERE id = ?", [example.0])
            .map(drop)
    }

    pub fn example(&self, id: ExampleId) -> Result<ShownExample> {
        let mut found =
            self.store.rows("SELECT input, output, request, file, line FROM examples WHERE id = ?", [id.0], |row| {
                Ok(row.try_into()?)
            })?;
        let (input, output, request, file, line): (i64, i64, Option<i64>, Option<i64>, Option<i64>) =
            found.pop().with_context(|| format!("example {id} is missing"))?;
        let source = match file {
            Some(file) => format!("{}:{}", self.store.texts().text(TextId(file))?, line.unwrap_or(0)),
            None => format!("request {}", request.unwrap_or(0)),
        };
        Ok(ShownExample {
            input: self.store.texts().text(TextId(input))?,
            output: self.store.texts().text(TextId(output))?,
            source,
        })
    }

    pub fn example_conversation(&self, id: ExampleId) -> Result<Conversation> {
        let conversation = self.store.value("SELECT conversation FROM examples WHERE id = ?", [id.0])?;
        self.store.texts().conversation(TextId(conversation.with_context(|| format!("example {id} is missing"))?))
    }

    pub fn last_example(&self) -> Result<ExampleId> {
        Ok(ExampleId(self.store.count("SELECT max(id) FROM examples", [])? as i64))
    }

    pub fn latest_example_in(&self, context: ContextId) -> Result<Option<ExampleId>> {
        Ok(self
            .store
            .value::<Option<i64>>("SELECT max(id) FROM examples WHERE context = ?", [context.0])?
            .flatten()
            .map(ExampleId))
    }

    pub fn verified_count(&self) -> Result<usize> {
        self.store.count("SELECT count(*) FROM verified", [])
    }

    pub fn quarantined_count(&self) -> Result<usize> {
        self.store.count("SELECT count(*) FROM (SELECT DISTINCT conversation, output FROM examples WHERE status IN ('wrong', 'disputed', 'outdated'))", [])
    }

    pub fn add_example(&self, row: &ExampleRow) -> Result<ExampleId> {
        let ExampleRow { context, conversation, input, output, verdict, batch, request, file } = *row;
        let (request, file, line) =
            (request.map(|id| id.0), file.map(|(id, _)| id.0), file.map(|(_, line)| line as i64));
        let id = self.store.insert(
            "INSERT INTO examples (context, conversation, input, output, status, batch, request, file, line) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (context.0, conversation.0, input.0, output.0, crate::name_of(verdict), batch.0, request, file, line),
        )?;
        self.store.contexts().revise(context).map(|()| ExampleId(id))
    }

    /// Whether this row of a file is known as disputed, or has been overruled since it was taught.
    pub fn is_settled(&self, conversation: TextId, output: TextId, is_disputed: bool) -> Result<bool> {
        let sql = "SELECT count(*) FROM examples WHERE conversation = ?1 AND output = ?2
            AND (status = 'disputed' AND ?3 OR status IN ('wrong', 'outdated') AND file IS NOT NULL)";
        Ok(self.store.count(sql, (conversation.0, output.0, is_disputed))? > 0)
    }

    pub fn mark_wrong(&self, example: ExampleId) -> Result<()> {
        self.store.change("UPDATE examples SET status = 'wrong' WHERE id = ?", [example.0]).map(drop)
    }

    /// What is verified in a context. Up to `passed_over`, only the mistakes, the corrections and the examples
    /// that methods rest on.
    pub fn cases(&self, context: ContextId, passed_over: i64) -> Result<Vec<Example>> {
        // A mistake that has its correction says nothing more. An answer from facts is no rule, since they may change.
        let sql = "SELECT examples.id, inputs.body, outputs.body, status, batch, path, method IS NOT NULL FROM examples
            JOIN texts inputs ON inputs.id = examples.input JOIN texts outputs ON outputs.id = output
            LEFT JOIN requests ON requests.id = request
            WHERE examples.context = ? AND inputs.body IS NOT NULL AND outputs.body IS NOT NULL
              AND status IN ('taught', 'confirmed', 'corrected', 'wrong')
              AND (examples.id > ? OR status IN ('corrected', 'wrong') OR EXISTS (SELECT 1 FROM method_sources WHERE example = examples.id))
              AND NOT EXISTS (SELECT 1 FROM reliances WHERE example = examples.id)
              AND (status != 'wrong' OR NOT EXISTS (SELECT 1 FROM verified WHERE conversation = examples.conversation))
            ORDER BY examples.id";
        self.store.rows(sql, [context.0, passed_over], |row| {
            let (id, input, output, status, batch, path, has_method): (
                _,
                String,
                String,
                String,
                _,
                Option<String>,
                bool,
            ) = row.try_into()?;
            let author = match status == "confirmed" && path.as_deref() == Some(Path::Guided.name()) {
                true if has_method => Author::Call,
                true => Author::Model,
                false => Author::Owner,
            };
            Ok(Example { weight: weight(&status, batch), author, ..Example::new(ExampleId(id), &input, &output) })
        })
    }

    /// The latest verified examples, and the latest replies of this model up to `through`.
    pub fn latest_examples(&self, context: ContextId, model: &str, through: ExampleId) -> Result<Vec<StoredExample>> {
        let observed = latest_within(
            "SELECT * FROM examples WHERE context = ?1 AND status = 'observed' AND model = ?2 AND id <= ?5 ORDER BY id DESC LIMIT ?4",
            OBSERVED_BYTES_MAX,
        );
        let sql = format!("SELECT own.id, input, inputs.body, outputs.body, status, batch, conversation,
                (SELECT max(stage != 'candidate') FROM method_sources JOIN methods ON methods.id = method WHERE example = own.id),
                (SELECT probability FROM calls CROSS JOIN requests ON requests.id = calls.request
                    WHERE calls.request = own.request AND own.status = 'observed' AND probability NOT NULL AND result = own.output)
            FROM (SELECT * FROM (SELECT * FROM examples WHERE context = ?1 AND status IN ('taught', 'confirmed', 'corrected', 'wrong') ORDER BY id DESC LIMIT ?3)
                UNION ALL SELECT * FROM examples WHERE id IN ({observed})) own
            JOIN texts inputs ON inputs.id = input JOIN texts outputs ON outputs.id = output
            WHERE inputs.body IS NOT NULL AND outputs.body IS NOT NULL AND own.id NOT IN (SELECT example FROM reliances) ORDER BY own.id");
        self.store.rows(&sql, (context.0, model, VERIFIED_MAX, OBSERVED_MAX, through.0), |row| {
            let (id, input, text, output, status, batch, conversation, code_answers, probability): (
                _,
                _,
                String,
                String,
                String,
                _,
                _,
                _,
                _,
            ) = row.try_into()?;
            let (weight, is_observed) = (weight(&status, batch), status == "observed");
            Ok(StoredExample {
                example: Example { weight, is_observed, probability, ..Example::new(ExampleId(id), &text, &output) },
                input: TextId(input),
                conversation: TextId(conversation),
                is_a_reply: is_observed || status == "confirmed",
                code_answers,
            })
        })
    }

    /// `None` if the example is no longer verified, or is not for this reader.
    pub fn as_neighbour(&self, id: ExampleId, reader: Reader) -> Result<Option<Neighbour>> {
        let read = |row: &rusqlite::Row| Ok((id, TextId(row.get(0)?), TextId(row.get(1)?)));
        let sql = format!("SELECT input, output FROM verified examples WHERE id = ?1 AND {}", is_shown_to("?2"));
        Ok(self.store.rows(&sql, [id.0, reader.0], read)?.pop())
    }

    /// `None` if the example has expired or was erased.
    pub fn conversation_of(&self, id: ExampleId) -> Result<Option<TextId>> {
        Ok(self.store.value("SELECT conversation FROM examples WHERE id = ?", [id.0])?.map(TextId))
    }
}
