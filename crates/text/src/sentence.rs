//! A spoken command as words and numbers. Speech has no reliable commas or stops, so they are dropped.

use crate::spoken::{german_number, plain_word};
use crate::{Token, tokenize};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub key: String,
    pub number: Option<f64>,
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Sentence {
    pub text: String,
    pub words: Vec<Word>,
    /// It has a question mark.
    pub asks: bool,
}

/// `20,5` or `1.064,00`.
fn with_decimal_comma(text: &str, tokens: &[Token]) -> Option<(f64, usize)> {
    let start = tokens.first().filter(|first| first.numeral().is_some())?.start;
    let length = text[start..].find(|c: char| !c.is_ascii_digit() && !".,-".contains(c)).unwrap_or(text.len() - start);
    let typed = text[start..start + length].trim_end_matches(['.', ',', '-']);
    let (whole, fraction) = typed.split_once(',').filter(|(_, fraction)| (1..=2).contains(&fraction.len()))?;
    let is_grouped_well = whole.split('.').skip(1).all(|group| group.len() == 3);
    let taken = tokens.iter().position(|token| token.end == start + typed.len()).filter(|_| is_grouped_well)?;
    Some((format!("{}.{fraction}", whole.replace('.', "")).parse().ok()?, taken + 1))
}

/// The number that the tokens start with, and how many it takes: also `20,5` and `twenty point five`.
pub fn leading_number(text: &str, tokens: &[Token]) -> Option<(f64, usize)> {
    if let Some(found) = with_decimal_comma(text, tokens) {
        return Some(found);
    }
    let value = |token: &Token| match token.numeral() {
        Some(numeral) => (!numeral.ordinal && !numeral.may_be_point_grouped()).then(|| numeral.value.float()),
        None => german_number(&token.key),
    };
    let whole = value(tokens.first()?)?;
    if let [_, mark, fraction, ..] = tokens
        && ["point", "komma"].contains(&mark.key.as_str())
        && let Some(digits) = value(fraction).filter(|_| !text[fraction.start..].starts_with('0'))
        && let Ok(joined) = format!("{whole}.{digits}").parse()
    {
        return Some((joined, 3));
    }
    Some((whole, 1))
}

fn words(text: &str) -> Vec<Word> {
    let (tokens, mut words, mut at) = (tokenize(text), Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        let (number, length) =
            leading_number(text, &tokens[at..]).map_or((None, 1), |(value, length)| (Some(value), length));
        let bytes = token.start..tokens[at + length - 1].end;
        at += length;
        if !".,!?¿¡-'_".contains(&token.key) {
            let key = number.map_or_else(|| plain_word(&text[bytes.clone()]), |number| number.to_string());
            words.push(Word { key, number, bytes });
        }
    }
    words
}

fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.key.as_str()).collect::<Vec<_>>().join(" ")
}

/// The words by which a value is said. `light.desk_lamp` is "desk lamp".
pub fn phrase_of(value: &str) -> String {
    let is_an_id = value.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "._".contains(c));
    let named = value.split_once('.').filter(|(_, name)| is_an_id && name.starts_with(char::is_alphabetic));
    joined(&words(named.map_or(value, |(_, name)| name)))
}

impl Sentence {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), words: words(text), asks: text.contains(['?', '？', '؟']) }
    }

    pub fn phrase(&self, span: Range<usize>) -> String {
        joined(&self.words[span])
    }

    pub fn as_typed(&self, span: &Range<usize>) -> &str {
        &self.text[self.words[span.start].bytes.start..self.words[span.end - 1].bytes.end]
    }

    pub fn find(&self, phrase: &str) -> Option<Range<usize>> {
        let wanted: Vec<&str> = phrase.split(' ').collect();
        let start = self.words.windows(wanted.len()).position(|run| run.iter().map(|word| &word.key).eq(&wanted))?;
        Some(start..start + wanted.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_english_and_german() {
        assert_eq!(phrase_of("Set it to twenty point five, please!"), "set it to 20.5 please");
        assert_eq!(phrase_of("Heizung an, auf 20,5 oder einundzwanzig"), "heizung an auf 20.5 oder 21");
        assert_eq!(phrase_of("1.064,05 oder 2,50, or 1,200"), "1064.05 oder 2.5 or 1200");
        assert_eq!(phrase_of("light.desk_lamp"), phrase_of("Desk lamp"));
    }
}
