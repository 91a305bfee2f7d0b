//! CSV and TSV, as spreadsheets save them and people type them.

use std::cmp::Reverse;

use anyhow::{Result, anyhow, bail, ensure};

use super::columns::{self, ColumnChoice, Side};
use super::record::{Cell, Field, Record};
use super::records::holds_a_call;
use super::requests::names_a_request;
use super::rows::Rows;
use super::{Columns, Wanted};
use habitus_text::tidy::trim;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// Splits nothing, as decoded text holds no NUL. In a table of one column a comma is only text.
const NO_DELIMITER: u8 = 0;
/// How many rows from the top the header is looked for.
const HEADER_SEARCH_ROWS: usize = 20;
/// More rows than this, each as full as the header, are data and not a title.
const MAX_FULL_TITLE_ROWS: usize = 2;

const SPREADSHEET_ERRORS: &str = "#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE! #SPILL! #CALC! \
    #ERROR! #WERT! #BEZUG! #ZAHL! #NV #VALEUR! #NOM? #¡VALOR! #¡DIV/0! #¡REF! #N/D";

pub fn records(text: &str, columns: &Columns, wanted: Wanted, rows: &mut Rows) -> Vec<Record<'static>> {
    let Some(header) = Header::find(text, columns) else {
        return Vec::new();
    };
    let body = || {
        table_records(text, header.delimiter)
            .filter(|record| record.line > header.record.line && !header.is_repeated_by(record))
    };
    let (names, holds_calls) =
        (header.names(), |record: TableRecord| holds_a_call(&record.named(&header.names()), columns));
    let choice = match columns::choose(&names, columns, wanted) {
        Ok(choice) => Some(choice),
        Err(_) if body().any(holds_calls) => None,
        Err(fault) => {
            rows.refuse(header.record.line, &fault);
            return Vec::new();
        }
    };
    // A flag can tell apart two columns whose names differ only in case.
    let chosen: Vec<usize> = choice.iter().flat_map(|choice| choice.output.into_iter().chain([choice.input])).collect();
    let is_a_rival =
        |at: usize| chosen.iter().any(|own| *own != at && columns::key(names[*own]) == columns::key(names[at]));
    let names: Vec<&str> = (0..names.len()).map(|at| if is_a_rival(at) { "" } else { names[at] }).collect();
    // Some programs end every row but the header with a delimiter.
    let narrowest = body().map(|record| record.cells.len()).min().unwrap_or(0);
    let width = narrowest.max(header.record.cells.len());
    let (mut body, mut records) = (body().peekable(), Vec::new());
    while let Some(record) = body.next() {
        let checked = if body.peek().is_none() && choice.is_some_and(|choice| record.is_total(choice)) {
            Err(anyhow!("the last row is a total of the rows above; delete it"))
        } else {
            header
                .check_shape(&record, choice, width)
                .and_then(|()| chosen.iter().try_for_each(|at| record.check_cell(*at)))
        };
        match checked {
            Ok(()) => records.push(record.named(&names)),
            Err(fault) => rows.refuse(record.line, &fault),
        }
    }
    records
}

/// Whether text that could be one request a line is a table after all.
pub fn has_unmistakable_header(text: &str) -> bool {
    Header::find(text, &Columns::default()).is_some_and(|header| {
        let names = header.names();
        let has = |side: Side| names.iter().any(|name| side.usually_named(name));
        let single_words = names.iter().all(|name| !name.contains(' '));
        has(Side::Input) && (has(Side::Output) || (header.titles == 0 && single_words))
    })
}

struct Header {
    record: TableRecord,
    delimiter: u8,
    /// How many rows stand above it.
    titles: usize,
}

impl Header {
    /// The row and delimiter that give the most known names. With none, the first
    /// row that has several cells, so that a message can list the columns.
    fn find(text: &str, columns: &Columns) -> Option<Self> {
        let declared = declared_delimiter(text);
        let delimiters = declared.map_or(DELIMITERS.to_vec(), |delimiter| vec![delimiter]);
        let mut header =
            (delimiters.into_iter()).flat_map(|delimiter| Self::candidates(text, delimiter)).min_by_key(|header| {
                let names = header.names();
                let has = |side: Side| names.iter().any(|name| side.fits(name, columns));
                let has_input = has(Side::Input) || names.iter().any(|name| names_a_request(name));
                let known = u8::from(has_input) + u8::from(has(Side::Output));
                let filled = header.record.filled();
                let line = header.record.line;
                (Reverse(known), filled < 2, line, Reverse(names.len()))
            })?;
        if header.record.cells.len() == 1 {
            header.delimiter = NO_DELIMITER;
        }
        Some(header)
    }

    fn candidates(text: &str, delimiter: u8) -> Vec<Self> {
        let mut found: Vec<Self> = (0..HEADER_SEARCH_ROWS)
            .zip(table_records(text, delimiter))
            .map(|(titles, record)| Self { record, delimiter, titles })
            .collect();
        let filled: Vec<usize> = found.iter().map(|header| header.record.filled()).collect();
        found.retain(|header| {
            let above = filled[..header.titles].iter();
            above.filter(|&&n| n >= filled[header.titles]).count() <= MAX_FULL_TITLE_ROWS
        });
        found
    }

    fn names(&self) -> Vec<&str> {
        self.record.cells.iter().map(String::as_str).collect()
    }

    fn is_repeated_by(&self, record: &TableRecord) -> bool {
        let mut names = self.record.cells.iter().enumerate();
        names.all(|(at, name)| record.cell(at).eq_ignore_ascii_case(name))
    }

    fn check_shape(&self, record: &TableRecord, choice: Option<ColumnChoice>, width: usize) -> Result<()> {
        ensure!(
            record.quotes_close,
            "a quote is not closed, or text follows it; put quotes around the whole cell, \
             and write each quote inside it twice"
        );
        let named = self.record.used_width();
        let spills = record.cells.len() > self.record.cells.len() && record.used_width() > named;
        // An empty last column hides a spill, since the extra cell is then empty too.
        let reads_last_column = choice.is_some_and(|choice| choice.output.unwrap_or(0).max(choice.input) + 1 == named);
        if spills || (record.cells.len() > width && !reads_last_column) {
            let delimiter = match self.delimiter {
                b',' => "comma",
                b';' => "semicolon",
                b'\t' => "tab",
                _ => "delimiter",
            };
            bail!(
                "the row has {} cells but the header has {}; put quotes around a cell that holds a {delimiter}",
                record.cells.len(),
                self.record.cells.len()
            );
        }
        Ok(())
    }
}

/// The delimiter in Excel's first line, such as `sep=;`.
fn declared_delimiter(text: &str) -> Option<u8> {
    let first = text.lines().next()?.trim_matches('"').as_bytes();
    match first.split_at_checked(4)? {
        (prefix, &[delimiter]) if prefix.eq_ignore_ascii_case(b"sep=") => Some(delimiter),
        _ => None,
    }
}

struct TableRecord {
    line: u64,
    cells: Vec<String>,
    quotes_close: bool,
}

impl TableRecord {
    /// The csv crate forgives broken quotes, which would merge rows silently.
    /// So each quoted cell is checked against the text that it came from.
    fn new(line: u64, parsed: &csv::StringRecord, mut written: &str) -> Self {
        let mut quotes_close = true;
        let mut cells = Vec::with_capacity(parsed.len());
        for cell in parsed {
            let mut length = cell.len();
            if written.starts_with('"') {
                let escaped = cell.replace('"', "\"\"");
                let unpadded = format!("\"{}", escaped.trim_end_matches(' '));
                let rest = written.strip_prefix(&unpadded).unwrap_or_default();
                quotes_close &= rest.trim_start_matches(' ').starts_with('"');
                length = escaped.len() + 2;
                cells.push(trim(cell).to_owned());
            } else {
                cells.push(unquote_padded(cell));
            }
            written = written.get(length + 1..).unwrap_or_default();
        }
        Self { line, cells, quotes_close }
    }

    fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// The number of cells up to the last that holds something.
    fn used_width(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.is_empty());
        last.map_or(0, |at| at + 1)
    }

    /// A sum under a column would otherwise pass for an example.
    fn is_total(&self, choice: ColumnChoice) -> bool {
        let label = columns::key(self.cell(0));
        let value = choice.output.map_or("", |at| self.cell(at));
        let is_a_sum = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
        matches!(label.as_str(), "total" | "totals" | "grandtotal")
            && (is_a_sum(value) || choice.output.is_some() && value.is_empty())
    }

    fn check_cell(&self, at: usize) -> Result<()> {
        let cell = self.cell(at);
        ensure!(!is_spreadsheet_error(cell), "{cell} is a spreadsheet error; fix the formula or delete the row");
        Ok(())
    }

    fn named(&self, names: &[&str]) -> Record<'static> {
        let field = |(at, name): (usize, &&str)| {
            // ="007" is how exports stop a spreadsheet from dropping leading zeros.
            let guarded = self.cell(at).strip_prefix('=').and_then(between_quotes);
            Field::new(name, Cell::Text(guarded.unwrap_or(self.cell(at)).to_owned()))
        };
        Record { line: self.line, fields: names.iter().enumerate().map(field).collect() }
    }
}

/// In `a, "b"` the quotes are meant as quoting, though the space makes them text in strict CSV.
fn unquote_padded(cell: &str) -> String {
    let cell = trim(cell);
    between_quotes(cell).unwrap_or(cell).to_owned()
}

fn between_quotes(cell: &str) -> Option<&str> {
    let inner = cell.strip_prefix('"')?.strip_suffix('"')?;
    (!inner.contains('"')).then_some(inner)
}

fn is_spreadsheet_error(cell: &str) -> bool {
    // LibreOffice numbers its errors, as in Err:502.
    let numbered = cell.strip_prefix("Err:5");
    numbered.is_some_and(|code| code.len() == 2 && code.parse::<u8>().is_ok())
        || (cell.starts_with('#') && SPREADSHEET_ERRORS.split(' ').any(|error| error == cell))
}

/// The rows that hold something, without the `sep=` line.
fn table_records(text: &str, delimiter: u8) -> impl Iterator<Item = TableRecord> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut parsed = csv::StringRecord::new();
    let first_line = 1 + u64::from(declared_delimiter(text).is_some());
    std::iter::from_fn(move || {
        let start = reader.position().clone();
        // Valid UTF-8 in memory, split at an ASCII byte into rows of any length, cannot fail.
        reader.read_record(&mut parsed).ok()?.then_some(())?;
        let rest = text.get(usize::try_from(start.byte()).ok()?..)?;
        // The reader's position is before any blank lines that it skipped.
        let written = rest.trim_start_matches('\n');
        let line = start.line() + (rest.len() - written.len()) as u64;
        Some(TableRecord::new(line, &parsed, written))
    })
    .filter(move |record| record.line >= first_line && record.filled() > 0)
}
