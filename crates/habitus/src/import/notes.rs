//! Reads facts and observations from notes: plain text, Markdown, or JSON with a text, a time and a source.

use super::source;
use crate::clock::leading_date;
use crate::driver::STATEMENT_BYTES_MAX;
use anyhow::{Context, Result, bail, ensure};
use habitus_core::memory::claim::Claim;
use habitus_core::memory::message::hear;
use habitus_core::memory::words::sentences;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub const NOTES_MAX: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    pub text: String,
    pub time: Option<String>,
    pub source: Option<String>,
    pub is_urgent: bool,
    pub line: usize,
    heading: Option<String>,
}

enum Block {
    Heading(usize, String),
    /// The date of the whole file.
    Date(String),
    Text(String),
}

fn field<'a>(row: &'a Value, names: &[&str]) -> Option<&'a Value> {
    let fields = row.as_object()?;
    let named =
        |name: &&str| fields.iter().find(|(own, value)| own.trim().eq_ignore_ascii_case(name) && !value.is_null());
    names.iter().find_map(named).map(|(_, value)| value)
}

fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => source::trim(text).to_owned(),
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n"),
        other => other.to_string(),
    }
}

/// `within` gives the time and the source where the row has none.
pub fn of_json(row: &Value, within: &Note) -> Result<Vec<Note>> {
    let own = |names: &[&str]| field(row, names).map(as_text).filter(|text| !text.is_empty());
    let note = Note {
        time: own(&["time", "at", "date", "timestamp", "said_at", "created_at", "created"]).or(within.time.clone()),
        source: own(&["source"]).or(within.source.clone()),
        is_urgent: field(row, &["urgent"]) == Some(&Value::Bool(true)),
        ..within.clone()
    };
    if let Some(rows) = field(row, &["messages", "observations", "facts"]).unwrap_or(row).as_array() {
        return Ok(rows.iter().map(|row| of_json(row, &note)).collect::<Result<Vec<_>>>()?.concat());
    }
    let role = own(&["role"]).map(|role| role.to_lowercase());
    if role.as_ref().is_some_and(|role| !["user", "human"].contains(&role.as_str())) {
        return Ok(Vec::new());
    }
    let text = field(row, &["text", "content", "fact", "message", "input"]).unwrap_or(row);
    ensure!(text.is_string() || text.is_array(), "`text` must hold the words");
    // A turn of a chat is heard as it would have been then: most of it is no fact.
    let texts = if role.is_some() { hear(&as_text(text)).facts } else { vec![as_text(text)] };
    Ok(texts.into_iter().map(|text| Note { text, ..note.clone() }).collect())
}

fn json_notes(text: &str) -> Result<Vec<Note>> {
    let (mut rows, mut notes, mut line, mut read) =
        (serde_json::Deserializer::from_str(text).into_iter::<Value>(), Vec::new(), 1, 0);
    while let Some(row) = rows.next() {
        line += text[read..rows.byte_offset()].matches('\n').count();
        read = rows.byte_offset();
        notes.extend(
            of_json(&row.context("it is not valid JSON")?, &Note { line, ..Note::default() })
                .with_context(|| format!("line {line}"))?,
        );
    }
    Ok(notes)
}

/// A line goes on from the one before if that stops in mid-sentence.
fn continues(before: &str, line: &str) -> bool {
    before.len() >= 50
        && !before.ends_with(['.', '!', '?', ':'])
        && (line.starts_with(char::is_lowercase) && !before.starts_with(char::is_lowercase) || before.ends_with(','))
}

fn push_line(blocks: &mut Vec<(usize, Block)>, number: usize, line: &str, may_continue: bool) {
    match blocks.last_mut() {
        _ if !line.contains(char::is_alphanumeric) => {}
        Some((_, Block::Text(before))) if may_continue && continues(before, line) => *before += &format!(" {line}"),
        _ if line.ends_with(':') => blocks.push((number, Block::Heading(7, line.trim_end_matches(':').to_owned()))),
        _ => blocks.push((number, Block::Text(line.to_owned()))),
    }
}

fn plain_blocks(text: &str) -> Vec<(usize, Block)> {
    let (lines, mut blocks): (Vec<&str>, _) = (text.lines().map(source::trim).collect(), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        let next = lines.get(at + 1).copied().unwrap_or("x");
        let is_set_off =
            next.len() > 2 && next.chars().all(|c| "=-".contains(c)) || blocks.is_empty() && next.is_empty();
        let is_a_title = is_set_off
            && !line.is_empty()
            && !line.ends_with('.')
            && Claim::of_statement(line).is_none()
            && lines[at + 1..].iter().any(|line| !line.is_empty());
        let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let item = ["- ", "* ", "• ", "+ "].iter().find_map(|bullet| line.strip_prefix(bullet));
        let item = item.or_else(|| [". ", ") "].iter().find_map(|mark| numbered.strip_prefix(mark)));
        match line.trim_start_matches('#').strip_prefix(' ').filter(|_| line.starts_with('#')) {
            Some(heading) => blocks.push((at + 1, Block::Heading(line.len() - heading.len() - 1, heading.to_owned()))),
            None if is_a_title => blocks.push((at + 1, Block::Heading(0, (*line).to_owned()))),
            None => push_line(
                &mut blocks,
                at + 1,
                item.unwrap_or(line),
                item.is_none() && at > 0 && !lines[at - 1].is_empty(),
            ),
        }
    }
    blocks
}

fn markdown_blocks(text: &str) -> Vec<(usize, Block)> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let (mut blocks, mut words, mut cells, mut header) = (Vec::new(), String::new(), Vec::new(), Vec::new());
    let (mut is_skipped, mut is_within) = (false, false);
    for (event, span) in Parser::new_ext(text, options).into_offset_iter() {
        let line = starts.partition_point(|at| *at < span.start) + 1;
        let mut take = || std::mem::take(&mut words).trim().to_owned();
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Strikethrough | Tag::Image { .. }) => is_skipped = true,
            Event::End(TagEnd::CodeBlock | TagEnd::Strikethrough | TagEnd::Image) => is_skipped = false,
            Event::End(TagEnd::MetadataBlock(_)) => {
                let date = take().lines().find_map(|line| {
                    Some(line.to_lowercase().strip_prefix("date:")?.trim().trim_matches(['"', '\'']).to_uppercase())
                });
                blocks.extend(date.map(|date| (line, Block::Date(date))));
            }
            Event::End(TagEnd::Heading(level)) => blocks.push((line, Block::Heading(level as usize, take()))),
            Event::End(TagEnd::TableCell) => cells.push(take()),
            Event::End(TagEnd::TableHead) => header = std::mem::take(&mut cells),
            Event::End(TagEnd::TableRow) => {
                let row: Vec<String> = std::mem::take(&mut cells);
                let filled = row.iter().zip(&header).skip(1).filter(|(cell, _)| !cell.is_empty());
                blocks.extend(filled.map(|(cell, name)| (line, Block::Text(format!("{}: {name}: {cell}", row[0])))));
            }
            Event::SoftBreak
            | Event::HardBreak
            | Event::Start(Tag::List(_))
            | Event::End(TagEnd::Paragraph | TagEnd::Item) => {
                push_line(&mut blocks, line, &take(), is_within);
                is_within = matches!(event, Event::SoftBreak);
            }
            Event::TaskListMarker(false) => words += "To do: ",
            Event::Text(piece) | Event::Code(piece) | Event::InlineHtml(piece) if !is_skipped => words += &piece,
            _ => {}
        }
    }
    blocks
}

fn date_in(text: &str) -> Result<Option<String>> {
    let starts = text.char_indices().filter(|(at, _)| !text[..*at].ends_with(char::is_alphanumeric)).take(40);
    starts
        .map(|(at, _)| leading_date(&text[at..]))
        .find_map(Result::transpose)
        .transpose()
        .map(|found| found.map(|(day, _)| day.to_string()))
}

/// A line may open with its own date: "2025-03-10: …" or "[2025-03-10 08:15] …".
fn dated_line(line: &str) -> Result<(Option<String>, &str)> {
    let start = line.trim_start_matches('[');
    let Some((day, end)) = leading_date(start)? else { return Ok((None, line)) };
    let rest = start[end..].trim_start_matches([' ', 'T']);
    let time = rest
        .split([' ', ']'])
        .next()
        .filter(|time| time.starts_with(|c: char| c.is_ascii_digit()) && time.contains(':'))
        .unwrap_or_default();
    let text = rest[time.len()..].trim_start_matches([']', ':', '-', '–', '—', ' ', '\t']);
    // "2025-03-10 is the deadline" is about its date.
    let is_a_prefix = text.len() < rest.len() || !text.starts_with(char::is_lowercase);
    Ok(if is_a_prefix { (Some(format!("{day} {}", time.trim_end_matches(':'))), text) } else { (None, line) })
}

fn points_back(sentence: &str) -> bool {
    let first = sentence.split([' ', '\'', '’']).next().unwrap_or_default().to_lowercase();
    ["it", "its", "he", "his", "she", "her", "they", "their", "this", "that", "these", "those"]
        .contains(&first.as_str())
}

fn text_notes(blocks: Vec<(usize, Block)>, mut file_date: Option<String>, are_facts: bool) -> Result<Vec<Note>> {
    // Each heading with its level and its date.
    let mut headings: Vec<(usize, String, Option<String>)> = Vec::new();
    let mut notes: Vec<Note> = Vec::new();
    for (line, block) in blocks {
        let at_line = || format!("line {line}");
        let text = match block {
            Block::Text(text) if leading_date(&text).with_context(at_line)?.is_none_or(|(_, end)| end < text.len()) => {
                text
            }
            Block::Date(date) => {
                file_date = Some(date);
                continue;
            }
            Block::Heading(_, ref heading) | Block::Text(ref heading) => {
                let level = if let Block::Heading(level, _) = block { level } else { 6 };
                headings.retain(|(outer, ..)| *outer < level);
                headings.push((level, heading.clone(), date_in(heading).with_context(at_line)?));
                continue;
            }
        };
        let (own_date, text) = dated_line(&text).with_context(at_line)?;
        let time = own_date.or_else(|| headings.iter().rev().find_map(|(.., date)| date.clone())).or(file_date.clone());
        let heading = headings
            .iter()
            .rev()
            .find(|(level, _, date)| *level > 0 && date.is_none())
            .map(|(_, heading, _)| heading.clone());
        for (at, sentence) in (if are_facts { sentences(text) } else { vec![text] }).into_iter().enumerate() {
            match notes.last_mut() {
                Some(last) if at > 0 && (points_back(sentence) || sentence.starts_with(char::is_lowercase)) => {
                    last.text += &format!(" {sentence}")
                }
                _ => notes.push(Note {
                    text: sentence.to_owned(),
                    time: time.clone(),
                    line,
                    heading: heading.clone(),
                    ..Note::default()
                }),
            }
        }
    }
    Ok(notes)
}

/// Puts the heading before a note that means little without it, or that would retire one under another heading.
fn put_in_context(notes: &mut [Note]) {
    let claims: Vec<Option<Claim>> = notes.iter().map(|note| Claim::of_statement(&note.text)).collect();
    let mut headings: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (note, claim) in notes.iter().zip(&claims) {
        headings.entry((claim.as_ref().map(Claim::topic), note.time.clone())).or_default().insert(note.heading.clone());
    }
    for (note, claim) in notes.iter_mut().zip(claims) {
        let needs_it = match claim {
            Some(claim) => {
                headings[&(Some(claim.topic()), note.time.clone())].len() > 1
                    || note.text.split(' ').next().is_some_and(|first| first.ends_with(':'))
            }
            None => points_back(&note.text) || !note.text.ends_with('.'),
        };
        if let Some(heading) = note.heading.as_ref().filter(|_| needs_it) {
            note.text = format!("{heading}: {}", note.text);
        }
    }
}

/// Facts are split into sentences. An observation is a whole line.
pub fn read(path: &Path, are_facts: bool) -> Result<(String, Vec<Note>)> {
    let name = source::name(path);
    let decoded = source::decode(&name, &source::load(path)?)?;
    let (text, extension) =
        (source::without_fence(&decoded), path.extension().unwrap_or_default().to_ascii_lowercase());
    let parse = || {
        let file_date = date_in(&path.file_stem().unwrap_or_default().to_string_lossy()).ok().flatten();
        let opening: String = source::trim(text).chars().filter(|c| !c.is_whitespace()).take(2).collect();
        let mut notes = match extension.to_str() {
            Some("json" | "jsonl" | "ndjson") => json_notes(source::trim(text))?,
            _ if ["{\"", "[{", "[\""].contains(&opening.as_str()) => json_notes(source::trim(text))?,
            Some("csv" | "tsv") => bail!(
                "a table is not read here\nhint: give one statement a line, or JSON Lines with `text`, `time` and `source`"
            ),
            Some("md" | "markdown") => text_notes(markdown_blocks(text), file_date, are_facts)?,
            _ => text_notes(plain_blocks(text), file_date, are_facts)?,
        };
        notes.retain(|note| !note.text.is_empty());
        ensure!(!notes.is_empty(), "it holds no statement");
        ensure!(notes.len() <= NOTES_MAX, "it holds more than the limit of {NOTES_MAX} statements");
        if are_facts {
            put_in_context(&mut notes);
        }
        match notes.iter().find(|note| note.text.len() > STATEMENT_BYTES_MAX) {
            Some(note) => bail!("line {}: a statement may have at most {STATEMENT_BYTES_MAX} bytes", note.line),
            None => Ok(notes),
        }
    };
    parse().with_context(|| format!("cannot use {name}")).map(|notes| (name, notes))
}
