//! Verified answers and known mistakes.

use super::{Store, StoredRequest};
use anyhow::{Context, Result};
use habitus_core::cycle::{Path, Verified};
use habitus_method::conversation::{Conversation, Role, tool_calls};
use habitus_method::tools::Round;
use habitus_method::{Author, ContextId, EventId, ExampleId, RequestId, TextId, Weight};
use habitus_synthesis::learn::Case;
use habitus_synthesis::template::Utterance;
use std::collections::{BTreeMap, BTreeSet};

pub struct NewExample {
    pub conversation: Conversation,
    pub output: String,
    /// The file and the line.
    pub source: (String, u64),
}

pub struct Example {
    pub input: String,
    pub output: String,
    /// `file:line`, or the request that got feedback.
    pub source: String,
}

/// What teaching changed.
#[derive(Default)]
pub struct Taken {
    pub contexts: BTreeSet<ContextId>,
    pub added: usize,
    pub known: usize,
    /// How many of those added took the place of another answer.
    pub replaced: usize,
    /// The rows of each input that was given different answers at once. None of them is used.
    pub disputes: Vec<Vec<String>>,
    pub has_changes: bool,
}

/// A taught request with a longer last message is filed under its frame: templates could not read it whole.
const UNFRAMED_BYTES_MAX: usize = 1_000;

impl NewExample {
    pub fn is_long(&self) -> bool {
        self.conversation.turns.last().is_some_and(|(_, text)| text.len() > UNFRAMED_BYTES_MAX)
    }
}

impl Store {
    pub fn verified(&self, conversation: TextId) -> Result<Verified> {
        let mut verified = Verified::default();
        let sql = "SELECT id, output, status FROM examples WHERE conversation = ? AND model IS NULL ORDER BY id";
        for (id, output, status) in self.rows(sql, [conversation.0], |row| Ok(<(i64, i64, String)>::try_from(row)?))? {
            match status.as_str() {
                "wrong" => verified.mistakes.push(TextId(output)),
                "taught" | "confirmed" | "corrected" => verified.answer = Some((ExampleId(id), TextId(output))),
                _ => {}
            }
        }
        Ok(verified)
    }

    /// Takes the conversation's verified answer out of play, and with it any verdict against `output`.
    fn make_room(&self, conversation: TextId, output: TextId) -> Result<()> {
        let displaced = "id IN (SELECT id FROM verified WHERE conversation = ?1) OR conversation = ?1 AND status = 'wrong' AND output = ?2";
        self.change("UPDATE contexts SET revision = revision + 1 WHERE id IN (SELECT context FROM examples WHERE conversation = ?)", [conversation.0])?;
        self.change(&format!("UPDATE examples SET status = 'replaced' WHERE {displaced}"), [conversation.0, output.0])
            .map(drop)
    }

    /// Rows that come together stay together, so one long row files them all under their frame.
    fn filed_under(&self, example: &NewExample, has_long: bool) -> Result<(ContextId, String)> {
        let (request, masked) = (&example.conversation, example.conversation.masked());
        Ok(match self.framed(&masked)? {
            Some((context, varies_early, text)) if varies_early || has_long => (context, request.clock_line() + &text),
            _ => {
                let with_history = !self.is_complete_command(request, &example.output);
                (self.keep_context(&masked.opening(with_history))?, request.input())
            }
        })
    }

    pub fn teach(&self, examples: &[NewExample], batch: EventId) -> Result<Taken> {
        let mut rows: Vec<(TextId, TextId, &NewExample)> = Vec::new();
        let mut answers: BTreeMap<TextId, Vec<usize>> = BTreeMap::new();
        for example in examples {
            let conversation = self.keep_conversation(&example.conversation)?;
            answers.entry(conversation).or_default().push(rows.len());
            rows.push((conversation, self.keep(&example.output)?, example));
        }
        let (mut taken, has_long) = (Taken::default(), examples.iter().any(NewExample::is_long));
        for (at, (conversation, output, example)) in rows.iter().enumerate() {
            let (context, input) = self.filed_under(example, has_long)?;
            taken.contexts.insert(context);
            let (same_input, earlier) = (&answers[conversation], self.verified(*conversation)?.answer);
            let is_disputed = same_input.iter().any(|other| rows[*other].1 != *output);
            if is_disputed && same_input[0] == at {
                taken.disputes.push(
                    same_input
                        .iter()
                        .map(|other| &rows[*other].2.source)
                        .map(|(file, line)| format!("{file}:{line}"))
                        .collect(),
                );
            }
            // A file that is taught again must not undo the corrections and the changes of rule since.
            let settled = "SELECT count(*) FROM examples WHERE conversation = ?1 AND output = ?2 AND (status = 'disputed' AND ?3 OR status IN ('wrong', 'outdated') AND file IS NOT NULL)";
            let was_settled = self.count(settled, (conversation.0, output.0, is_disputed))? > 0;
            if was_settled || !is_disputed && earlier.is_some_and(|(_, known)| known == *output) {
                taken.known += usize::from(!is_disputed);
                continue;
            }
            self.make_room(*conversation, *output)?;
            let (input, file) = (self.keep(&input)?, self.keep(&example.source.0)?);
            let status = if is_disputed { "disputed" } else { "taught" };
            self.insert(
                "INSERT INTO examples (context, conversation, input, output, status, batch, file, line) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (context.0, conversation.0, input.0, output.0, status, batch.0, file.0, example.source.1 as i64),
            )?;
            self.revise(context)?;
            if !is_disputed && Round::last_in(&example.conversation).is_some() {
                self.note_round(*conversation, &example.conversation, "", *output, false)?;
                taken.contexts.extend(self.context_of_round(*conversation)?);
            }
            taken.has_changes = true;
            taken.added += usize::from(!is_disputed);
            taken.replaced += usize::from(!is_disputed && earlier.is_some());
        }
        Ok(taken)
    }

    fn add_from_request(&self, id: RequestId, output: TextId, status: &str, batch: EventId) -> Result<()> {
        let request = self.request(id)?.with_context(|| format!("request {id} is missing"))?;
        let conversation = self.conversation(request.past.conversation)?;
        // What follows earlier turns may lean on them, unless a method read it as a complete command.
        let ends_with_user = conversation.turns.last().is_some_and(|(role, _)| *role == Role::User);
        let context = if request.past.method.is_some() && ends_with_user || self.is_frame(request.past.context)? {
            request.past.context
        } else {
            self.keep_context(&conversation.context(!self.is_complete_command(&conversation, &self.text(output)?)))?
        };
        self.note_round(request.past.conversation, &conversation, "", output, status == "wrong")?;
        let example = self.insert(
            "INSERT INTO examples (context, conversation, input, output, status, batch, request) VALUES (?, ?, ?, ?, ?, ?, ?)",
            (context.0, request.past.conversation.0, request.input.0, output.0, status, batch.0, id.0),
        )?;
        if status != "wrong" {
            self.note_reliance(ExampleId(example), &self.relied_on(id, request.input, output)?)?;
        }
        self.revise(context)
    }

    pub fn verify(&self, id: RequestId, output: TextId, is_correction: bool, batch: EventId) -> Result<()> {
        let Some(StoredRequest { past, .. }) = self.request(id)? else { return Ok(()) };
        if self.verified(past.conversation)?.answer.is_some_and(|(_, known)| known == output) {
            return Ok(());
        }
        self.make_room(past.conversation, output)?;
        self.add_from_request(id, output, if is_correction { "corrected" } else { "confirmed" }, batch)
    }

    pub fn quarantine(&self, id: RequestId, output: TextId, batch: EventId) -> Result<()> {
        let Some(StoredRequest { past, .. }) = self.request(id)? else { return Ok(()) };
        let verified = self.verified(past.conversation)?;
        let sql = "UPDATE examples SET status = 'lapsed' WHERE conversation = ? AND output = ? AND status = 'observed'";
        self.change(sql, [past.conversation.0, output.0])?;
        if let Some((example, _)) = verified.answer.filter(|(_, known)| *known == output) {
            self.change("UPDATE examples SET status = 'wrong' WHERE id = ?", [example.0])?;
        }
        if verified.mistakes.contains(&output) { Ok(()) } else { self.add_from_request(id, output, "wrong", batch) }
    }

    pub fn outdate(&self, example: ExampleId) -> Result<()> {
        self.change("UPDATE examples SET status = iif(model IS NULL, 'outdated', 'lapsed') WHERE id = ?", [example.0])
            .map(drop)
    }

    /// All that the learner reads of a context. Up to `passed_over`, only the mistakes, the corrections and the
    /// examples that methods rest on.
    pub fn cases(&self, context: ContextId, passed_over: i64) -> Result<Vec<Case>> {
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
        let mut cases = self.rows(sql, [context.0, passed_over], |row| {
            let (id, input, output, status, batch, path, has_method): (_, String, _, String, _, Option<String>, bool) =
                row.try_into()?;
            let weight = match status.as_str() {
                "wrong" => Weight::Rejected,
                "corrected" => Weight::Binding,
                _ => Weight::Verified { batch },
            };
            let author = match status == "confirmed" && path.as_deref() == Some(Path::Guided.name()) {
                true if has_method => Author::Call,
                true => Author::Model,
                false => Author::Owner,
            };
            Ok(Case { id: ExampleId(id), input: Utterance::new(&input), output, weight, author })
        })?;
        // An input that is repeated, in another case or spacing or chat, is one piece of evidence: the latest.
        let mut seen = BTreeSet::new();
        cases.reverse();
        cases.retain(|case| {
            let keys: Vec<String> = case.input.body().iter().map(|token| token.key.clone()).collect();
            // A tool call is a command, which a code method must never make up.
            tool_calls(&case.output).is_none() && (case.weight == Weight::Rejected || seen.insert(keys))
        });
        cases.reverse();
        Ok(cases)
    }

    pub fn example(&self, id: ExampleId) -> Result<Example> {
        let mut found =
            self.rows("SELECT input, output, request, file, line FROM examples WHERE id = ?", [id.0], |row| {
                Ok(row.try_into()?)
            })?;
        let (input, output, request, file, line): (i64, i64, Option<i64>, Option<i64>, Option<i64>) =
            found.pop().with_context(|| format!("example {id} is missing"))?;
        let source = match file {
            Some(file) => format!("{}:{}", self.text(TextId(file))?, line.unwrap_or(0)),
            None => format!("request {}", request.unwrap_or(0)),
        };
        Ok(Example { input: self.text(TextId(input))?, output: self.text(TextId(output))?, source })
    }

    pub fn example_conversation(&self, id: ExampleId) -> Result<Conversation> {
        let conversation = self.value("SELECT conversation FROM examples WHERE id = ?", [id.0])?;
        self.conversation(TextId(conversation.with_context(|| format!("example {id} is missing"))?))
    }

    pub fn last_example(&self) -> Result<ExampleId> {
        Ok(ExampleId(self.count("SELECT max(id) FROM examples", [])? as i64))
    }

    pub fn latest_example_in(&self, context: ContextId) -> Result<Option<ExampleId>> {
        Ok(self
            .value::<Option<i64>>("SELECT max(id) FROM examples WHERE context = ?", [context.0])?
            .flatten()
            .map(ExampleId))
    }

    pub fn verified_count(&self) -> Result<usize> {
        self.count("SELECT count(*) FROM verified", [])
    }

    pub fn quarantined_count(&self) -> Result<usize> {
        self.count("SELECT count(*) FROM (SELECT DISTINCT conversation, output FROM examples WHERE status IN ('wrong', 'disputed', 'outdated'))", [])
    }
}
