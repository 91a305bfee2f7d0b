//! Reads facts and observations from notes: plain text, Markdown, or JSON with a text, a time and a source.

mod blocks;
mod chats;
mod dates;
mod entities;
mod json;
mod outline;
mod speakers;

pub use json::of_json;

use super::source;
use anyhow::{Context, Result, bail, ensure};
use blocks::{Block, LEAD_IN, markdown_blocks, plain_blocks};
use dates::{dated_line, yearless_day};
use habitus_cognition::memory::STATEMENT_BYTES_MAX;
use habitus_cognition::memory::claim::Claim;
use habitus_cognition::memory::speaker::{depends_on_the_speaker, may_introduce_words};
use habitus_cognition::memory::words::sentences;
use habitus_cognition::sensors::EntityState;
use habitus_method::{BeliefId, Error};
use habitus_text::tidy;
use json::json_notes;
use outline::Outline;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub const NOTES_MAX: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    pub text: String,
    pub time: Option<String>,
    pub source: Option<String>,
    pub is_urgent: bool,
    /// The fact that it takes the place of.
    pub replaces: Option<BeliefId>,
    /// What the source of an observation knows.
    pub state: Option<EntityState>,
    pub line: usize,
    heading: Option<String>,
    /// Whose "I" it would hold, if not the writer's.
    quoted_from: Option<String>,
}

fn points_back(sentence: &str) -> bool {
    let first = sentence.split([' ', '\'', '’']).next().unwrap_or_default().to_lowercase();
    ["it", "its", "he", "his", "she", "her", "they", "their", "this", "that", "these", "those"]
        .contains(&first.as_str())
}

/// The facts of a line. It stays in one piece if one sentence may say whose words another is.
fn statements(text: &str) -> Vec<String> {
    let (label, sentences) = (speakers::label(text), sentences(text));
    let is_framed = |(at, frame): (usize, &&str)| {
        may_introduce_words(frame)
            && sentences.iter().enumerate().any(|(other, sentence)| other != at && depends_on_the_speaker(sentence))
    };
    if sentences.iter().enumerate().any(is_framed) {
        return vec![text.to_owned()];
    }
    let mut statements: Vec<String> = Vec::new();
    for sentence in sentences {
        match (statements.last_mut(), label) {
            (Some(last), _) if points_back(sentence) || sentence.starts_with(char::is_lowercase) => {
                *last += &format!(" {sentence}")
            }
            (Some(_), Some((name, _))) => statements.push(format!("{name}: {sentence}")),
            _ => statements.push(sentence.to_owned()),
        }
    }
    statements
}

fn text_notes(blocks: Vec<(usize, Block)>, file_name: &str, are_facts: bool) -> Result<Vec<Note>> {
    let (mut outline, mut notes) = (Outline::new(file_name), Vec::new());
    let mut read = |line: usize, block: Block| {
        let (text, is_quoted) = match block {
            Block::Date(date) => {
                outline.date_the_file(date);
                return Ok(());
            }
            Block::Heading(level, heading) => {
                outline.enter(level, &heading)?;
                // The words after a heading's date are an entry too.
                if !are_facts || level == LEAD_IN || dated_line(&heading)?.is_none() {
                    return Ok(());
                }
                (heading, false)
            }
            Block::Text(text) if is_only_a_date(&text)? => return outline.enter(LEAD_IN - 1, &text),
            Block::Text(text) => (text, false),
            Block::Quote(text) => (text, true),
        };
        if let Some(sender) = text.strip_prefix("From: ").filter(|own| speakers::may_be_a_sender(own)) {
            outline.hand_over_to(sender);
            // A name and an address state nothing.
            if are_facts && speakers::is_only_a_sender(sender) {
                return Ok(());
            }
        }
        if let Some(sent) = text.strip_prefix("Date: ").map(dated_line).transpose()?.flatten() {
            outline.date_the_section(sent.0);
        }
        let (time, text) = outline.date(&text)?;
        let quoted_from = outline.speaker().or(is_quoted.then(|| speakers::QUOTED.to_owned()));
        let note = Note { time, line, heading: outline.subject(), quoted_from, ..Note::default() };
        let texts = if are_facts { statements(text) } else { vec![text.to_owned()] };
        notes.extend(texts.into_iter().map(|text| Note { text, ..note.clone() }));
        anyhow::Ok(())
    };
    for (line, block) in blocks {
        read(line, block).with_context(|| format!("line {line}"))?;
    }
    if are_facts {
        speakers::attribute(&mut notes);
    }
    Ok(notes)
}

fn is_only_a_date(text: &str) -> Result<bool> {
    Ok(dated_line(text)?
        .map_or_else(|| yearless_day(text).is_some_and(|day| text.ends_with(day)), |(_, rest)| rest.is_empty()))
}

/// Puts the heading before a note that means little without it, or that would be linked to one under another heading.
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

/// Without the no-break spaces of pasted text and the colours of a terminal's log, which would hide a date or a bullet.
fn plain(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let first = pieces.next().unwrap_or_default();
    let uncoloured = pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
    let text: String =
        [first].into_iter().chain(uncoloured.map(|piece| piece.strip_prefix(['m', 'K']).unwrap_or(piece))).collect();
    text.replace(['\u{a0}', '\u{202f}'], " ")
}

/// Facts are split into sentences. An observation is a whole line.
pub fn read(path: &Path, are_facts: bool) -> Result<(String, Vec<Note>)> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        let name = source::name(path);
        let bytes = chats::unpacked(path).with_context(|| format!("cannot use {name}"))?;
        return parse(&path.join(chats::PACKED_NAME), &bytes, are_facts).map(|(_, notes)| (name, notes));
    }
    parse(path, &source::load(path)?, are_facts)
}

/// Like [`read`], for bytes that are already in memory.
pub fn parse(path: &Path, bytes: &[u8], are_facts: bool) -> Result<(String, Vec<Note>)> {
    let name = source::name(path);
    let decoded = plain(&source::decode(&name, bytes)?);
    let (text, extension) =
        (source::without_fence(&decoded), path.extension().unwrap_or_default().to_ascii_lowercase());
    let parse = || {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let opening: String = tidy::trim(text).chars().filter(|c| !c.is_whitespace()).take(2).collect();
        let mut notes = match extension.to_str() {
            Some("json" | "jsonl" | "ndjson") => json_notes(tidy::trim(text))?,
            _ if ["{\"", "[{", "[\""].contains(&opening.as_str()) => json_notes(tidy::trim(text))?,
            Some("csv" | "tsv") => bail!(
                Error::refused("a table is not read here")
                    .hint("give one statement a line, or JSON Lines with `text`, `time` and `source`")
            ),
            Some("md" | "markdown") => text_notes(markdown_blocks(text), &stem, are_facts)?,
            _ => text_notes(plain_blocks(text), &stem, are_facts)?,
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
