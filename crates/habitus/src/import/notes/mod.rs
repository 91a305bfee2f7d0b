//! Reads facts and observations from notes: plain text, Markdown, or JSON with a text, a time and a source.

mod blocks;
mod json;

pub use json::of_json;

use super::source;
use crate::clock::leading_date;
use anyhow::{Context, Result, bail, ensure};
use blocks::{Block, markdown_blocks, plain_blocks};
use habitus_cognition::memory::STATEMENT_BYTES_MAX;
use habitus_cognition::memory::claim::Claim;
use habitus_cognition::memory::words::sentences;
use habitus_method::Error;
use habitus_text::tidy;
use json::json_notes;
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
    parse(path, &source::load(path)?, are_facts)
}

/// Like [`read`], for bytes that are already in memory.
pub fn parse(path: &Path, bytes: &[u8], are_facts: bool) -> Result<(String, Vec<Note>)> {
    let name = source::name(path);
    let decoded = source::decode(&name, bytes)?;
    let (text, extension) =
        (source::without_fence(&decoded), path.extension().unwrap_or_default().to_ascii_lowercase());
    let parse = || {
        let file_date = date_in(&path.file_stem().unwrap_or_default().to_string_lossy()).ok().flatten();
        let opening: String = tidy::trim(text).chars().filter(|c| !c.is_whitespace()).take(2).collect();
        let mut notes = match extension.to_str() {
            Some("json" | "jsonl" | "ndjson") => json_notes(tidy::trim(text))?,
            _ if ["{\"", "[{", "[\""].contains(&opening.as_str()) => json_notes(tidy::trim(text))?,
            Some("csv" | "tsv") => bail!(
                Error::refused("a table is not read here")
                    .hint("give one statement a line, or JSON Lines with `text`, `time` and `source`")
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
