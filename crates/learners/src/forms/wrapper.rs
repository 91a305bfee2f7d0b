//! The fixed instruction that a prompt puts around its variable text.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MEMBERS_MIN: usize = 20;
/// Texts that share this many words at one end may share a wrapper.
const KEY_WORDS: usize = 3;
/// A wrapper ends at one of these. Without that, "I would like to" would be one.
const OPENS: &str = ":：\n\"'“「`>[(.?!。";
const CLOSES: &str = "\n\"'”」`<])";

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Wrapper {
    pub before: String,
    pub after: String,
}

fn shared_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(character, _)| character.len_utf8()).sum()
}

impl Wrapper {
    fn shared_by(texts: &[&str]) -> Self {
        let first = texts[0];
        let start = texts.iter().map(|text| shared_length(text.chars(), first.chars())).min().unwrap_or(0);
        let before = first[..start].trim_end_matches(|c| !OPENS.contains(c));
        let ending =
            |text: &str| shared_length(text[before.len()..].chars().rev(), first[before.len()..].chars().rev());
        let shared = &first[first.len() - texts.iter().map(|text| ending(text)).min().unwrap_or(0)..];
        // An instruction may follow on the same line, as a sentence of its own.
        let is_a_sentence = |at: &usize| {
            shared[*at..].trim_start().starts_with(char::is_uppercase)
                && shared[*at..].split_whitespace().count() > KEY_WORDS
        };
        let end = shared.find(' ').filter(is_a_sentence).into_iter().chain(shared.find(|c| CLOSES.contains(c))).min();
        Self { before: before.to_owned(), after: end.map_or("", |end| &shared[end..]).to_owned() }
    }

    fn words(&self) -> usize {
        habitus_text::tokenize(&format!("{} {}", self.before, self.after))
            .iter()
            .filter(|token| token.is_word())
            .count()
    }

    pub fn inner<'a>(&self, text: &'a str) -> Option<&'a str> {
        Some(text.strip_prefix(&self.before)?.strip_suffix(&self.after)?.trim()).filter(|inner| !inner.is_empty())
    }
}

/// The wrappers that these texts come in. The empty one is among them.
pub fn wrappers(texts: &[&str]) -> Vec<Wrapper> {
    let mut groups: BTreeMap<(bool, String), Vec<&str>> = BTreeMap::new();
    for text in texts {
        let words: Vec<&str> = text.split_whitespace().collect();
        groups.entry((false, words[..KEY_WORDS.min(words.len())].join(" "))).or_default().push(text);
        groups.entry((true, words[words.len().saturating_sub(KEY_WORDS)..].join(" "))).or_default().push(text);
    }
    let mut found = Vec::from_iter((!texts.is_empty()).then(|| Wrapper::shared_by(texts)));
    for members in groups.values().filter(|members| members.len() >= MEMBERS_MIN) {
        let (wrapper, known) = (Wrapper::shared_by(members), found.iter().map(Wrapper::words).min().unwrap_or(0));
        // A stock sentence that some customers open with ends in a full stop too.
        let is_marked = wrapper.before.ends_with(|c| !".?!。".contains(c))
            || 4 * members.len() >= texts.len()
                && (wrapper.after.starts_with(|c| CLOSES.contains(c))
                    || wrapper.words() > 2 * KEY_WORDS && !wrapper.before.is_empty());
        if is_marked && wrapper.words() >= known + KEY_WORDS {
            found.push(wrapper);
        }
    }
    found.push(Wrapper::default());
    found.sort();
    found.dedup();
    found
}

/// Whether the text opens with something like "Translate to French:".
pub fn has_heading(text: &str) -> bool {
    let heading = text.split_once(": ").or(text.split_once(":\n")).map_or("", |(heading, _)| heading);
    (1..=12).contains(&heading.split_whitespace().count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_instruction_is_a_wrapper_and_a_common_opening_is_none() {
        let said = |n: u32| format!("I would like to have {n} more{}", "!".repeat(n as usize % 3));
        let texts: Vec<String> = (0..30)
            .flat_map(|n| {
                [
                    said(n),
                    format!("Name the queue for: \"{}\"\nQueue:", said(n)),
                    format!("Is this one rude?\n{}", said(n)),
                ]
            })
            .collect();
        let found = wrappers(&texts.iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(found.len(), 3, "{found:#?}");
        assert_eq!(found[2].inner("Name the queue for: \"Where is it?\"\nQueue:"), Some("Where is it?"));
        assert_eq!(found[2].inner("Name the queue for: \"Where is it?\"\nIn French:"), None);
    }
}
