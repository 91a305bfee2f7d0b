//! A statement as sentences, as words, and as the terms that it is found by.

use super::vocabulary::is_stop_word;
use habitus_text::calendar::{MONTHS, WEEKDAYS, read_date, read_time};
use habitus_text::tokenize;
use rust_stemmers::{Algorithm, Stemmer};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq)]
pub struct TypedWord {
    /// In lower case.
    pub key: String,
    pub typed: String,
    /// It ended in 's.
    pub owns: bool,
}

impl TypedWord {
    pub fn plain(key: &str) -> Self {
        Self { key: key.to_owned(), typed: key.to_owned(), owns: false }
    }

    pub fn is_capital(&self) -> bool {
        self.typed.contains(char::is_uppercase)
    }

    pub fn number(&self) -> Option<f64> {
        match &tokenize(&self.key)[..] {
            [only] => only.numeral().filter(|numeral| !numeral.ordinal).map(|numeral| numeral.value.float()),
            _ => self.key.parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }

    pub fn is_hour(&self) -> bool {
        ["noon", "midnight", "am", "pm", "o'clock"].contains(&self.key.as_str())
            || read_time(&tokenize(&self.key)).is_some()
    }

    pub fn is_day(&self) -> bool {
        let is_named = |name: &&str| name.eq_ignore_ascii_case(self.key.trim_end_matches('s'));
        let tokens = tokenize(&self.key);
        WEEKDAYS.iter().chain(&MONTHS).any(is_named)
            || read_date(&tokens).is_some()
            || self.key.starts_with(|c: char| c.is_ascii_digit())
                && tokens.first().and_then(|first| first.numeral()).is_some_and(|numeral| numeral.ordinal)
    }
}

/// `25m` and `$30` as a number and a unit.
fn measure(typed: &str) -> Option<(&str, &str)> {
    if let Some(number) = typed.strip_prefix(['$', '€', '£']).filter(|number| !number.is_empty()) {
        return Some((number, &typed[..typed.len() - number.len()]));
    }
    let (number, unit) = typed.split_at(typed.find(|c: char| !c.is_ascii_digit() && !".,-".contains(c))?);
    let is_unit = super::vocabulary::dimension(&unit.to_lowercase()).is_some();
    (is_unit && number.ends_with(|c: char| c.is_ascii_digit())).then_some((number, unit))
}

/// Contractions are spelled out. A colon, an equals sign and a comma are words of their own.
pub fn words(text: &str) -> Vec<TypedWord> {
    let mut words = Vec::new();
    for raw in text.replace('’', "'").replace('−', "-").split_whitespace() {
        let typed = raw.trim_matches(|c: char| ".,;:!?\"'“”‘()[]*`=–—".contains(c));
        let word = |typed: &str| TypedWord { key: typed.to_lowercase(), typed: typed.to_owned(), owns: false };
        match (typed.rsplit_once('\''), measure(typed)) {
            _ if typed.is_empty() || typed == "-" => {}
            (_, Some((number, unit))) => words.extend([word(number), word(unit)]),
            (Some((stem, "t")), _) => words.extend([word(stem.strip_suffix('n').unwrap_or(stem)), word("not")]),
            (Some((stem, "m" | "re")), _) => words.extend([word(stem), word("are")]),
            (Some((stem, "ve")), _) => words.extend([word(stem), word("have")]),
            (Some((stem, "ll")), _) => words.extend([word(stem), word("will")]),
            (Some((stem, "d")), _) => words.extend([word(stem), word("would")]),
            (Some((stem, "s")), _) => words.push(TypedWord { owns: true, ..word(stem) }),
            _ => words.push(word(typed)),
        }
        match raw.chars().last() {
            Some(':' | '=') => words.push(TypedWord::plain(":")),
            Some(',' | ';') => words.push(TypedWord::plain(",")),
            _ => {}
        }
    }
    words
}

pub fn joined(words: &[TypedWord]) -> String {
    words.iter().map(|word| word.key.as_str()).collect::<Vec<_>>().join(" ")
}

pub fn sentences(text: &str) -> Vec<&str> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, mark) in text.char_indices().filter(|(_, mark)| ".!?\n。！？".contains(*mark)) {
        let end = at + mark.len_utf8();
        let last = text[start..at].rsplit(char::is_whitespace).next().unwrap_or_default();
        let is_initial = last.len() == 1 && last.starts_with(char::is_uppercase);
        let is_short_form = mark == '.'
            && (is_initial || habitus_text::words::words("abbreviations").any(|own| own.eq_ignore_ascii_case(last)));
        if !".!?".contains(mark) || text[end..].starts_with(char::is_whitespace) && !is_short_form {
            found.push(text[start..end].trim());
            start = end;
        }
    }
    found.push(text[start..].trim());
    found.retain(|sentence| sentence.contains(char::is_alphanumeric));
    found
}

pub fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(word).into_owned()
}

/// The stems of the words that carry meaning, and the numbers.
pub fn terms(text: &str) -> BTreeSet<String> {
    let tokens = tokenize(text);
    let term = |(at, token): (usize, &habitus_text::Token)| match token.numeral() {
        Some(numeral) => Some(numeral.value.float().abs().to_string().replace('.', "p")),
        // The A of "box A" is a name.
        None if at > 0 && &text[token.start..token.end] == "A" => Some(token.key.clone()),
        None => (token.is_word() && !is_stop_word(&token.key)).then(|| stem(&token.key)),
    };
    tokens.iter().enumerate().filter_map(term).collect()
}

/// The share of the smaller set that the other has too.
pub fn overlap(one: &BTreeSet<String>, other: &BTreeSet<String>) -> f64 {
    one.intersection(other).count() as f64 / one.len().min(other.len()).max(1) as f64
}
