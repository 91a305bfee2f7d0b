//! Reads examples and requests from files as people have them.
//!
//! A file is taken whole or refused whole. `docs/files.md` describes the formats.

mod chat;
mod columns;
mod json;
mod logged;
pub mod notes;
mod rows;
mod source;
mod table;
#[cfg(test)]
mod tests;

use habitus_text::tidy;
use std::path::Path;

use anyhow::{Context, Result};
use habitus_method::conversation::{Conversation, Role};

pub use logged::Logged;
use rows::Rows;
pub use source::decode;

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// One message of a conversation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowTurn {
    /// `system`, `user`, `assistant` or `tool`.
    pub role: String,
    pub content: String,
}

impl RowTurn {
    fn new(role: &str, content: &str) -> Self {
        Self { role: role.to_owned(), content: tidy::tidy(content) }
    }
}

/// One request, with its answer if it is an example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// The line on which the row starts, counted from 1.
    pub line: u64,
    /// The last is a user or tool turn. A plain row has one user turn.
    pub turns: Vec<RowTurn>,
    /// A compact JSON object with the fields of a chat row that shape its reply, such as `tools`.
    pub tools: Option<String>,
    /// The same for those that are not known to be harmless.
    pub extras: Option<String>,
    pub output: Option<String>,
    pub logged: Logged,
}

impl Row {
    /// `system` applies if the row has no instructions of its own.
    pub fn conversation(&self, system: Option<&str>) -> Result<Conversation> {
        let turn = |turn: &RowTurn| {
            let role = Role::ALL.into_iter().find(|role| role.name() == turn.role);
            Ok((
                role.with_context(|| format!("line {} has the unknown role {}", self.line, turn.role))?,
                turn.content.clone(),
            ))
        };
        let mut conversation = Conversation {
            turns: self.turns.iter().map(turn).collect::<Result<_>>()?,
            tools: self.tools.clone(),
            extras: self.extras.clone(),
        };
        if let Some(system) =
            system.map(tidy::tidy).filter(|system| !system.is_empty() && conversation.instructions() == 0)
        {
            conversation.turns.insert(0, (Role::System, system));
        }
        Ok(conversation)
    }

    fn plain(line: u64, input: &str, output: Option<&str>) -> Self {
        Self { line, turns: vec![RowTurn::new("user", input)], output: output.map(tidy::tidy), ..Self::default() }
    }
}

/// The columns named by `--input-column` and `--output-column`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// What the caller needs from each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Every row must have an output.
    Examples,
    /// Outputs are never read, and plain text with one request a line is accepted.
    Requests,
    /// As examples, but a chat row that failed, was cut off or cannot be read is kept, with no turns.
    Log,
}

/// Reads every row of `path`, or of standard input if it is `-`.
///
/// # Errors
///
/// If the file cannot be read, has no rows, or has any bad row. The message
/// names the first several bad rows as `file:line`.
pub fn read(path: &Path, columns: &Columns, wanted: Wanted) -> Result<Vec<Row>> {
    parse(path, &source::load(path)?, columns, wanted)
}

/// Like [`read`], for bytes that are already in memory.
pub fn parse(path: &Path, bytes: &[u8], columns: &Columns, wanted: Wanted) -> Result<Vec<Row>> {
    let name = source::name(path);
    let bytes = source::unzipped(&name, bytes)?;
    let decoded = source::decode(&name, &bytes)?;
    let text = source::without_fence(&decoded);
    let mut rows = Rows::new(name, wanted);
    match format_of(path, text, columns, wanted) {
        FileFormat::Json => json::read(text, columns, wanted, &mut rows),
        FileFormat::Table => table::read(text, columns, wanted, &mut rows),
        FileFormat::Lines => read_lines(text, &mut rows),
    }
    rows.finish()
}

enum FileFormat {
    Json,
    Table,
    Lines,
}

/// Content comes first, since standard input has no extension and a file's may be wrong.
fn format_of(path: &Path, text: &str, columns: &Columns, wanted: Wanted) -> FileFormat {
    let is_zipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let path = if is_zipped { path.with_extension("") } else { path.to_owned() };
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        _ if json::starts_like_json(text) => FileFormat::Json,
        Some("json" | "jsonl" | "ndjson") => FileFormat::Json,
        Some("csv" | "tsv" | "tab") => FileFormat::Table,
        _ if wanted != Wanted::Requests || columns.input.is_some() => FileFormat::Table,
        _ if table::has_unmistakable_header(text) => FileFormat::Table,
        _ => FileFormat::Lines,
    }
}

fn read_lines(text: &str, rows: &mut Rows) {
    for (line, request) in (1..).zip(text.lines()) {
        if !tidy::trim(request).is_empty() {
            rows.add(Row::plain(line, request, None));
        }
    }
}
