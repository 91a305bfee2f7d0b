//! Finds the lines of a text that are someone else's: the turns of a chat, a letter, a quotation.

use super::Note;
use habitus_cognition::memory::speaker::{depends_on_the_speaker, names_an_author};
use std::collections::BTreeSet;

const NAME_WORDS_MAX: usize = 3;
/// Before a colon, these stand for the owner or name no one.
const NO_SPEAKERS: [&str; 17] = [
    "me",
    "i",
    "user",
    "owner",
    "note",
    "notes",
    "nb",
    "ps",
    "update",
    "correction",
    "reminder",
    "remember",
    "todo",
    "to do",
    "idea",
    "today",
    "yesterday",
];
pub const QUOTED: &str = "someone quoted";

fn is_a_name(label: &str) -> bool {
    let count = label.split_whitespace().count();
    let is_capitalised = label.split_whitespace().all(|word| !word.starts_with(char::is_lowercase));
    (count == 1 || (2..=NAME_WORDS_MAX).contains(&count) && is_capitalised)
        && label.contains(char::is_alphabetic)
        && !NO_SPEAKERS.contains(&label.to_lowercase().as_str())
}

/// The name that a line opens with, as in "Anna: …", "[08:15] Anna: …" or "<anna> …", and the rest of it.
pub fn label(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(|c: char| c.is_ascii_digit() || "[]: ".contains(c));
    let (name, rest) = line.strip_prefix('<').map_or_else(|| line.split_once(": "), |line| line.split_once("> "))?;
    let name = name.split(['(', '[']).next().unwrap_or(name).trim();
    is_a_name(name).then_some((name, rest))
}

/// Who speaks under a heading such as "Anna wrote:" or "Letter from Anna".
pub fn introduced_by(heading: &str, is_a_lead_in: bool) -> Option<String> {
    (names_an_author(heading) || is_a_lead_in && is_a_name(heading)).then(|| heading.to_owned())
}

/// A label is a speaker if it says "I" anywhere in the file. It stays in the text, since it may be a mere subject.
pub fn attribute(notes: &mut [Note]) {
    let speaks = |note: &Note| {
        label(&note.text).filter(|(_, rest)| depends_on_the_speaker(rest)).map(|(name, _)| name.to_owned())
    };
    let speakers: BTreeSet<String> = notes.iter().filter_map(speaks).collect();
    for note in notes {
        let speaker = label(&note.text).map(|(name, _)| name.to_owned()).filter(|name| speakers.contains(name));
        let quoted = note.quoted_from.take().filter(|_| depends_on_the_speaker(&note.text));
        note.source = speaker.or(quoted);
    }
}
