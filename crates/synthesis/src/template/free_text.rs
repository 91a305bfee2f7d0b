//! What a slot of free text accepts: text that is built like the examples'.

use super::Filling;
use habitus_method::Commons;
use habitus_text::vocabulary::{is_directive, is_instruction, is_pointer};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const SHORT_WORDS_MAX: usize = 3;
const CODE_DIGITS_MIN: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FreeText {
    /// Set where the examples have a few regular shapes, such as `Aa Aa` or `999-9999`.
    shapes: Option<(Detail, BTreeSet<String>)>,
    classes: BTreeSet<char>,
    words: (usize, usize),
    /// The most words between two commas.
    item_words: usize,
    /// Set where only a few tokens ever open or close the text: they may be wording and not data.
    edges: [Option<BTreeSet<String>>; 2],
    /// Words such as "not" and "reverse" that were seen as data. `None` accepts them all.
    instructions: Option<BTreeSet<String>>,
    /// Set for a code with too many styles to have `shapes`, such as a phone number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    digits: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Detail {
    EachCharacter,
    EachDigit,
    Runs,
}

fn class(character: char) -> char {
    match character {
        'A'..='Z' => 'A',
        'a'..='z' => 'a',
        '0'..='9' => '9',
        other if other.is_alphabetic() => 'é',
        other => other,
    }
}

fn shape(text: &str, detail: Detail) -> String {
    let merged = match detail {
        Detail::EachCharacter => "",
        Detail::EachDigit => "Aaé",
        Detail::Runs => "Aaé9",
    };
    let mut classes: Vec<char> = text.chars().map(class).collect();
    classes.dedup_by(|a, b| a == b && merged.contains(*a));
    classes.into_iter().collect()
}

/// The distinct values, if they repeat so much that a new one would be a surprise.
fn few(values: impl Iterator<Item = String>, most: usize) -> Option<BTreeSet<String>> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let seen_once = counts.values().filter(|count| **count == 1).count();
    (counts.len() <= most && seen_once * 20 <= counts.values().sum()).then(|| counts.into_keys().collect())
}

fn edge(filling: &Filling, end: usize) -> String {
    let token = &filling.tokens[end * (filling.tokens.len() - 1)];
    if token.is_word() && filling.tokens.len() > 1 { token.key.clone() } else { String::new() }
}

/// In a few words, any such word is suspect. A long run of data holds some by chance, so only the plainest count there.
fn instructions<'a>(filling: &Filling<'a>) -> impl Iterator<Item = &'a String> {
    let is_short = word_count(filling) <= SHORT_WORDS_MAX;
    let is_suspect = move |word: &&String| {
        word.len() > 1 && (is_directive(word) || is_short && (is_instruction(word) || is_pointer(word)))
    };
    filling.tokens.iter().filter(|token| token.is_word()).map(|token| &token.key).filter(is_suspect)
}

fn item_words(filling: &Filling) -> usize {
    filling.text().split([',', ';']).map(|item| item.split_whitespace().count()).max().unwrap_or(0)
}

fn word_count(filling: &Filling) -> usize {
    filling.text().split_whitespace().count()
}

fn digit_count(filling: &Filling) -> usize {
    filling.text().bytes().filter(u8::is_ascii_digit).count()
}

impl FreeText {
    pub fn covering(examples: &[Filling]) -> Self {
        let shapes_at = |detail: Detail, most: usize| {
            few(examples.iter().map(|example| shape(example.text(), detail)), most).map(|shapes| (detail, shapes))
        };
        let fewest = examples.iter().map(word_count).min().unwrap_or(1);
        let most = examples.iter().map(word_count).max().unwrap_or(1);
        let is_any_length = most - fewest >= 2;
        let has_items = examples.iter().all(|example| example.text().contains([',', ';']));
        let shapes = shapes_at(Detail::EachCharacter, 1)
            .or_else(|| shapes_at(Detail::EachDigit, 3))
            .or_else(|| shapes_at(Detail::Runs, 4));
        let is_prose =
            examples.iter().filter(|example| instructions(example).next().is_some()).count() * 3 > examples.len();
        let is_quoted =
            examples.iter().all(|example| example.source[..example.bytes().start].ends_with(['"', '“', '\'', '‘']));
        let digits = examples.first().map(digit_count).filter(|digits| {
            let is_code = |example| digit_count(example) == *digits && !example.text().contains(char::is_alphabetic);
            *digits >= CODE_DIGITS_MIN && examples.iter().all(is_code)
        });
        Self {
            digits,
            shapes: shapes.filter(|_| !is_any_length),
            classes: examples.iter().flat_map(|example| example.text().chars().map(class)).collect(),
            item_words: if is_any_length && !has_items {
                most * 3
            } else {
                examples.iter().map(item_words).max().unwrap_or(1)
            },
            words: if is_any_length { (fewest.min(2), most * 3) } else { (fewest, most) },
            edges: [0, 1].map(|end| {
                few(examples.iter().map(|example| edge(example, end)), 3).filter(|edges| !edges.contains(""))
            }),
            instructions: (!is_prose && !is_quoted).then(|| examples.iter().flat_map(instructions).cloned().collect()),
        }
    }

    /// Why this text is unlike the examples', if it is.
    pub fn objection(&self, filling: &Filling) -> Option<&'static str> {
        let text = filling.text();
        let has_new_edge =
            (0..2).any(|end| self.edges[end].as_ref().is_some_and(|seen| !seen.contains(&edge(filling, end))));
        if !(self.words.0..=self.words.1).contains(&word_count(filling)) || item_words(filling) > self.item_words {
            Some("has a number of words that no example had")
        } else if !text.chars().all(|character| self.classes.contains(&class(character))) {
            Some("has a kind of character that no example had")
        } else if self.digits.is_some_and(|digits| digits != digit_count(filling)) {
            Some("has a number of digits that no example had")
        } else if has_new_edge
            || self.shapes.as_ref().is_some_and(|(detail, seen)| !seen.contains(&shape(text, *detail)))
        {
            Some("is built unlike any example")
        } else if self.instructions.as_ref().is_some_and(|seen| instructions(filling).any(|word| !seen.contains(word)))
        {
            Some("may hold a further instruction")
        } else {
            None
        }
    }
}

impl FreeText {
    /// Without a word, it declines the texts that have it.
    pub(super) fn share(&mut self, commons: &dyn Commons) {
        for words in self.edges.iter_mut().chain([&mut self.instructions]).flatten() {
            words.retain(|word| commons.shares(word));
        }
    }
}
