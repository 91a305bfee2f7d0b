//! Names for a method and its parameters, taken from the words of its first wording.

use crate::program::python::is_free_name;
use crate::template::{SlotKind, SlotType, Template};
use habitus_text::tokenize;
use habitus_text::vocabulary::is_filler;

const NAME_WORDS: usize = 3;

/// A Python name, since other methods may call this one.
pub fn method(template: &Template) -> String {
    let mut words: Vec<&str> = Vec::new();
    let first_choice = |slot: usize| match &template.slots[slot] {
        SlotType::OneOf(seen) => seen.first().cloned().unwrap_or_default(),
        _ => "0".to_owned(),
    };
    let tokens = tokenize(&template.display(first_choice).replace('%', " percent "));
    let telling = tokens
        .iter()
        .filter(|token| token.is_word() && token.key.len() > 1 && token.key.is_ascii() && !is_filler(&token.key));
    for word in telling.map(|token| token.key.as_str()) {
        if !words.contains(&word) && words.len() < NAME_WORDS {
            words.push(word);
        }
    }
    match words.join("_") {
        name if is_free_name(&name) => name,
        name if name.is_empty() => "rule".to_owned(),
        name => name + "_rule",
    }
}

fn suggestion(template: &Template, slot: usize, kind: SlotKind) -> Option<String> {
    let (before, after) = template.around(slot);
    let word = |token: Option<&habitus_text::Token>| {
        token
            .filter(|token| token.is_word() && token.key.len() > 1 && !is_filler(&token.key))
            .map(|token| token.key.clone())
    };
    let named = |name: &str| Some(name.to_owned());
    match kind {
        SlotKind::Date => named("date"),
        SlotKind::Time => named("minutes"),
        SlotKind::Numbers => named("numbers"),
        SlotKind::Expression => named("value"),
        SlotKind::Text => named("text"),
        SlotKind::Ordinal => named("n"),
        _ if before.ends_with(['$', '€', '£']) => named("amount"),
        _ if after.trim_start().starts_with('%') => named("percent"),
        _ => word(tokenize(after).first()).or_else(|| word(tokenize(before).last())),
    }
}

pub fn parameters(template: &Template, arguments: &[usize]) -> Vec<String> {
    let kinds: Vec<SlotKind> = template.reading.pattern.kinds().collect();
    let mut names: Vec<String> = Vec::new();
    for (slot, letter) in arguments.iter().zip("abdefghijklm".chars()) {
        let kind = if template.reading.as_text { SlotKind::Text } else { kinds[*slot] };
        let stem = suggestion(template, *slot, kind).filter(|name| is_free_name(name)).unwrap_or_else(|| letter.into());
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        names.extend(std::iter::once(stem.clone()).chain(numbered).find(|name| !names.contains(name)));
    }
    names
}
