//! Reads examples and requests from files as people have them.
//!
//! A file with a faulty row is refused whole. `docs/files.md` describes the formats.

mod batch;
mod calls;
mod columns;
mod exports;
mod json;
mod langchain;
#[cfg(test)]
mod log_tests;
mod logged;
mod marks;
pub mod notes;
mod record;
mod records;
mod requests;
mod rows;
mod source;
mod table;
#[cfg(test)]
mod tests;

use habitus_text::tidy;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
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

    fn request(line: u64, input: &str) -> Self {
        Self { line, turns: vec![RowTurn::new("user", input)], ..Self::default() }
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
    /// As examples, but a row that failed, was cut off or cannot be read is kept, with no turns.
    Log,
}

/// What a file gave.
#[derive(Debug)]
pub struct Imported {
    pub rows: Vec<Row>,
    /// A line for each cause for which rows are not used.
    pub left_out: Vec<String>,
}

/// Reads every row of `path`, or of standard input if it is `-`. If it holds a batch's requests, `results` are
/// the batch's output files.
///
/// # Errors
///
/// If the file cannot be read, has no rows, or has any bad row. The message
/// names the first several bad rows as `file:line`.
pub fn read(path: &Path, results: &[PathBuf], columns: &Columns, wanted: Wanted) -> Result<Imported> {
    let texts: Vec<String> = results.iter().map(|path| text_of(path, &source::load(path)?)).collect::<Result<_>>()?;
    let mut all = Vec::new();
    for (path, text) in results.iter().zip(&texts) {
        let mut faults = Rows::new(source::name(path), wanted);
        let records = json::records(text, &Columns::default(), wanted, &mut faults);
        faults.ensure_no_faults()?;
        ensure!(records.iter().all(batch::is_a_result), "{} is not the output file of a batch", source::name(path));
        all.extend(records);
    }
    import(path, &text_of(path, &source::load(path)?)?, all, columns, wanted)
}

/// Like [`read`], for bytes that are already in memory.
pub fn read_bytes(path: &Path, bytes: &[u8], columns: &Columns, wanted: Wanted) -> Result<Imported> {
    import(path, &text_of(path, bytes)?, Vec::new(), columns, wanted)
}

/// The same, where nobody needs to hear of rows that are left out.
#[cfg(test)]
pub fn parse(path: &Path, bytes: &[u8], columns: &Columns, wanted: Wanted) -> Result<Vec<Row>> {
    read_bytes(path, bytes, columns, wanted).map(|imported| imported.rows)
}

/// Whether it is the output file of a batch. A pipe is not looked into, since it can be read only once.
pub fn holds_results(path: &Path) -> bool {
    let text = path.is_file().then(|| text_of(path, &source::load(path)?)).and_then(Result::ok);
    text.filter(|text| json::starts_like_json(text) && text.contains("custom_id")).is_some_and(|text| {
        let records =
            json::records(&text, &Columns::default(), Wanted::Log, &mut Rows::new(String::new(), Wanted::Log));
        !records.is_empty() && records.iter().all(batch::is_a_result)
    })
}

fn text_of(path: &Path, bytes: &[u8]) -> Result<String> {
    let name = source::name(path);
    source::decode(&name, &source::unzipped(&name, bytes)?)
}

fn import<'a>(
    path: &Path,
    text: &'a str,
    results: Vec<record::Record<'a>>,
    columns: &Columns,
    wanted: Wanted,
) -> Result<Imported> {
    let text = source::without_fence(text);
    let mut rows = Rows::new(source::name(path), wanted);
    let records = match format_of(path, text, columns, wanted) {
        FileFormat::Json => json::records(text, columns, wanted, &mut rows),
        FileFormat::Table => table::records(text, columns, wanted, &mut rows),
        FileFormat::Lines => {
            read_lines(text, &mut rows);
            Vec::new()
        }
    };
    records::read(records, results, columns, wanted, &mut rows);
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
            rows.add(Row::request(line, request));
        }
    }
}
