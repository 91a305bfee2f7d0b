//! The steps' prompts. They start with the same notes and request, which the model then reads only once.

use super::gaps::Lack;
use super::ladder::Ladder;
use super::note::Clue;
use habitus_method::conversation::{Conversation, Role};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The name of every step's schema.
pub const STEP_SCHEMA: &str = "expansion_step";
const SYSTEM: &str = "You think about a request in small steps. Reply with one line of JSON.";
const SENTENCE_CHARS: usize = 300;
const NOTE_CHARS: usize = 300;
/// For each sentence of a reply.
const SENTENCE_TOKENS: usize = 110;

/// As data, so that a record cannot pass for an instruction.
pub fn quoted(text: &str) -> String {
    Value::from(text.chars().take(NOTE_CHARS).collect::<String>()).to_string()
}

pub fn notes(clues: &[Clue]) -> String {
    let line = |(number, clue): (usize, &Clue)| {
        let (time, source) = (clue.note.last.local().strftime("%-d %b %R"), quoted(&clue.note.source));
        let past = match (clue.is_current(), clue.is_followed) {
            (true, _) => "",
            (false, true) => " (a later note may change this)",
            (false, false) => " (no longer so)",
        };
        format!("{number}. {time}, {}: {}{past}\n", source.trim_matches('"'), quoted(&clue.note.text))
    };
    let lines: String = (1..).zip(clues).map(line).collect();
    if lines.is_empty() { lines } else { format!("Notes, oldest first:\n{lines}\n") }
}

/// The one prompt without the notes: beside them, a small model asks the request again.
pub fn for_a_gap(lack: Lack, record: &str) -> Conversation {
    let (task, examples): (_, &[_]) = match lack {
        Lack::Unconfirmed => (
            "Ask whether the plan was carried out.",
            &[
                ("I will renew the permit on Friday", "Was the permit renewed?"),
                ("Made a list of parts, going to order them tomorrow", "Were the parts ordered?"),
            ],
        ),
        _ => (
            "Ask for the present value that the note depends on.",
            &[
                ("The van may carry at most 900 kg.", "How much is the van carrying now?"),
                ("Paint peels if the wall is above 80% humidity.", "How humid has the wall been?"),
                ("Nobody weighed the dog before the dose", "How much does the dog weigh?"),
            ],
        ),
    };
    let mut prompt = Conversation::single(Some(&format!("{task} Reply with one line of JSON.")), &quoted(record));
    let turns = examples.iter().flat_map(|(note, question)| {
        [(Role::User, quoted(note)), (Role::Assistant, format!("{{\"question\": \"{question}\"}}"))]
    });
    prompt.turns.splice(1..1, turns);
    prompt
}

/// `records` are the suspect, and then what speaks for it.
pub fn for_a_suspect<'a>(request: &str, mut records: impl Iterator<Item = &'a str>) -> Conversation {
    let suspect = quoted(records.next().unwrap_or_default());
    let notes: String = records.map(|record| format!("Note: {}\n", quoted(record))).collect();
    let task = "How could this cause the problem? Reply as {\"how\": \"one short sentence\"}.";
    Conversation::single(
        Some(SYSTEM),
        &format!("{notes}Request: {}\n\nSuspect: {suspect}\n{task}", Value::from(request)),
    )
}

/// Left free, a small model writes JSON again inside a string.
pub fn sentence() -> Value {
    json!({"type": "string", "pattern": format!("^[A-Z][^\"{{}}\\\\\\n]{{5,{SENTENCE_CHARS}}}$")})
}

pub fn score() -> Value {
    json!({"type": "integer", "minimum": 0, "maximum": 10})
}

/// Without an unfinished end, if the length limit cut it.
pub fn tidied(sentence: &str) -> String {
    let sentence = sentence.replace(char::is_control, " ");
    let mut text = sentence.trim().chars().take(SENTENCE_CHARS).collect::<String>();
    if text.chars().count() >= SENTENCE_CHARS - 1 {
        text.truncate(text.rfind(['.', ',']).unwrap_or(text.len()));
    }
    if text.is_empty() || text.ends_with(['.', '?', '!']) { text } else { text + "." }
}

impl Ladder<'_> {
    pub(super) fn after_the_notes(&self, task: &str) -> Conversation {
        Conversation::single(
            Some(SYSTEM),
            &format!("{}Request: {}\n\n{task}", self.notes, Value::from(self.case.request.as_str())),
        )
    }

    /// `None` if the budget has no room for the step.
    pub(super) fn ask<T: DeserializeOwned>(&mut self, task: &str, fields: Value) -> Result<Option<T>, String> {
        self.ask_with(&self.after_the_notes(task), fields)
    }

    pub(super) fn ask_with<T: DeserializeOwned>(
        &mut self,
        prompt: &Conversation,
        fields: Value,
    ) -> Result<Option<T>, String> {
        let names: Vec<&String> = fields.as_object().into_iter().flat_map(|fields| fields.keys()).collect();
        let sentences = fields.as_object().into_iter().flatten().filter(|(_, field)| **field == sentence()).count();
        let schema = json!({"type": "object", "properties": fields, "required": names, "additionalProperties": false});
        let reply = self.thinker.ask(prompt, &schema, sentences * SENTENCE_TOKENS + 30)?;
        let invalid = |_| format!("the model's reply for {} does not fit its schema", json!(self.step));
        // Some backends fence their JSON, though it was constrained.
        let read = |reply: String| {
            serde_json::from_str(reply.trim().trim_start_matches("```json").trim_matches('`')).map_err(invalid)
        };
        reply.map(read).transpose()
    }

    pub(super) fn ask_for_a_sentence(&mut self, task: &str, name: &str) -> Result<Option<String>, String> {
        let task = format!("{task} Reply as {{\"{name}\": \"one short sentence\"}}.");
        let Some(reply) = self.ask::<Value>(&task, json!({name: sentence()}))? else { return Ok(None) };
        let sentence = reply[name].as_str().map(tidied).filter(|sentence| !sentence.is_empty());
        sentence.map(Some).ok_or_else(|| format!("the model's reply for {} has no `{name}`", json!(self.step)))
    }
}
