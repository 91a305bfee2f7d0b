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

habitus_text::word_lists! {
    is_in_a_stamp,
}

fn is_a_name(label: &str) -> bool {
    let count = label.split_whitespace().count();
    let is_capitalised = label.split_whitespace().all(|word| !word.starts_with(char::is_lowercase));
    (count == 1 || (2..=NAME_WORDS_MAX).contains(&count) && is_capitalised)
        && label.contains(char::is_alphabetic)
        && !NO_SPEAKERS.contains(&label.to_lowercase().as_str())
}

/// What follows "From: " may also be a time, a date or a price.
pub fn may_be_a_sender(text: &str) -> bool {
    text.contains('@') || !text.contains(|c: char| c.is_ascii_digit())
}

pub fn is_only_a_sender(text: &str) -> bool {
    let name = Vec::from_iter(text.split_whitespace().filter(|word| !word.contains('@'))).join(" ");
    name.is_empty() || is_a_name(name.trim_matches('"'))
}

/// The name that a line opens with, as in "Anna: …", "[08:15] Anna: …" or "<anna> …", and the rest of it.
pub fn label(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(|c: char| c.is_ascii_digit() || "[]: ".contains(c));
    let (name, rest) = line.strip_prefix('<').map_or_else(|| line.split_once(": "), |line| line.split_once("> "))?;
    let name = name.split(['(', '[']).next().unwrap_or(name).trim();
    is_a_name(name).then_some((name, rest))
}

/// The name on a line that has only a name and a time, as chat programs put above a message.
pub fn above_a_message(line: &str) -> Option<String> {
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    let line = line.replace("Today at", "").replace("Yesterday at", "");
    let words = line.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let has_a_time = words.clone().any(|word| has_digit(word) && word.contains(':'));
    let is_of_the_stamp = |word: &&str| word.is_empty() || has_digit(word) || is_in_a_stamp(&word.to_lowercase());
    let name = Vec::from_iter(words.take_while(|word| *word != "to").filter(|word| !is_of_the_stamp(word))).join(" ");
    (has_a_time && !line.contains(": ") && name.starts_with(char::is_alphabetic) && is_a_name(&name)).then_some(name)
}

/// Who speaks under a heading such as "Anna wrote:" or "Letter from Anna".
pub fn introduced_by(heading: &str, is_a_lead_in: bool) -> Option<String> {
    let name = ["wrote", "said", "says", "writes"].iter().find_map(|verb| heading.strip_suffix(verb)).map(str::trim);
    let name = name.filter(|name| !name.is_empty()).unwrap_or(heading);
    (names_an_author(heading) || is_a_lead_in && is_a_name(heading)).then(|| name.to_owned())
}

/// A label is a speaker if it says "I" anywhere in the file. It stays in the text, since it may be a mere subject.
pub fn attribute(notes: &mut [Note]) {
    let speaks = |note: &Note| {
        label(&note.text).filter(|(_, rest)| depends_on_the_speaker(rest)).map(|(name, _)| name.to_owned())
    };
    let speakers: BTreeSet<String> = notes.iter().filter_map(speaks).collect();
    // A turn goes on until an empty line, or the next label or date.
    let mut turn: Option<(String, usize, Option<String>)> = None;
    for note in notes {
        let speaker = label(&note.text).map(|(name, _)| name.to_owned()).filter(|name| speakers.contains(name));
        let has_a_label = note.text.split(' ').take(NAME_WORDS_MAX).any(|word| word.ends_with(':'));
        let goes_on = turn.take().filter(|(_, line, time)| !has_a_label && note.line <= line + 1 && note.time == *time);
        turn = speaker
            .clone()
            .or_else(|| above_a_message(&note.text))
            .or(goes_on.map(|(name, ..)| name))
            .map(|name| (name, note.line, note.time.clone()));
        let quoted = turn.as_ref().map(|(name, ..)| name.clone()).or(note.quoted_from.take());
        note.source = speaker.or(quoted.filter(|_| depends_on_the_speaker(&note.text)));
    }
}
