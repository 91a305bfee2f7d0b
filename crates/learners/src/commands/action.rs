//! Whether a wording says what is to be done. One that only hints at it, as "we're out of …" does, means that with
//! the values that it was heard with, and may mean anything with others.

use super::filling::{Filling, is_slot};
use habitus_method::tools::{Call, only_reads};
use habitus_text::spoken::{is_connective, is_idle, is_particle, stems};

/// A shorter word is no part of a compound by right.
const PART_LETTERS_MIN: usize = 4;
/// Tools have English names in any language.
const GERMAN: [(&str, &str); 6] = [
    ("add", "hinzu ergänz"),
    ("shopping", "einkauf"),
    ("play", "spiel"),
    ("search", "such"),
    ("broadcast", "durchsag verkünd"),
    ("remove", "entfern lösch"),
];

habitus_text::word_lists! {
    /// Alone, it does not say to what: "add some bass" is about no list.
    needs_a_place,
}

fn says(word: &str, name: &str) -> bool {
    let mut translations =
        GERMAN.iter().filter(|(english, _)| *english == name).flat_map(|(_, german)| german.split(' '));
    let name = stems(name).pop().unwrap_or(name);
    stems(word).iter().any(|stem| *stem == name || name.len() >= PART_LETTERS_MIN && stem.ends_with(name))
        || translations.any(|german| word.contains(german))
}

/// Whether new text in this wording can be trusted to be the call's value.
pub fn takes_new_text(pieces: &[&str], fillings: &[Filling], call: &Call) -> bool {
    let new = || fillings.iter().filter(|filling| filling.value.is_null());
    // A code is no figure of speech, and a look-up or a record does nothing.
    if new().all(|filling| filling.typed.contains(char::is_numeric)) || call.tool.is_empty() || only_reads(&call.tool) {
        return true;
    }
    let is_new = |text: &str| new().any(|filling| filling.typed.to_lowercase() == text.to_lowercase());
    let constants = call.texts().map(|(_, text)| text).filter(|text| !is_new(text));
    let sources = [call.tool.as_str()].into_iter().chain(call.arguments.keys().map(String::as_str)).chain(constants);
    let is_telling = |name: &String| name.len() > 2 && !is_particle(name) && !is_idle(name) && !is_connective(name);
    let names: Vec<String> = sources.flat_map(Call::tool_words).filter(is_telling).collect();
    let mut words = pieces.iter().filter(|piece| !is_slot(piece));
    let is_a_bare_verb = fillings.len() == 1 && words.clone().all(|word| needs_a_place(word));
    fillings.iter().any(|filling| filling.device.is_some())
        || !is_a_bare_verb && words.any(|word| names.iter().any(|name| says(word, name)))
}
