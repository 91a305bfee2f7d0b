//! Two texts in one request, such as two products to match. What decides is how they differ, not what they are about.

use habitus_method::stats::tally;
use std::collections::{BTreeMap, BTreeSet};

/// What may stand between the two, beside a heading at the start of a line.
const SEPARATORS: [&str; 4] = [" | ", "\n\n", "\n", " vs "];
const HEADING_WORDS_MAX: usize = 4;
/// A word with a digit and this many characters is a code, such as a model number.
const CODE_LENGTH_MIN: usize = 4;
const STEPS: usize = 10;

fn markers(text: &str) -> BTreeSet<&str> {
    let heading = |(at, _): (usize, &str)| {
        let heading = text[at + 1..].lines().next()?.split_once(':')?.0;
        (heading.split_whitespace().count() <= HEADING_WORDS_MAX).then(|| &text[at..at + heading.len() + 2])
    };
    let all = text.match_indices('\n').filter_map(heading).chain(SEPARATORS);
    all.filter(|marker| text.matches(marker).count() == 1).collect()
}

/// What stands once in nearly all texts, and parts them most evenly.
pub fn marker(texts: &[&str]) -> Option<String> {
    let common = tally(texts.iter().flat_map(|text| markers(text))).into_iter();
    let evenness = |marker: &str| -> usize {
        texts.iter().filter_map(|text| text.split_once(marker)).map(|(one, other)| one.len().min(other.len())).sum()
    };
    let common = common.filter(|(_, count)| 20 * count >= 19 * texts.len()).map(|(marker, _)| marker);
    let even = common.max_by_key(|marker| evenness(marker))?;
    // A bare line break would leave the heading after it in the second text.
    let longer = markers(texts[0]).into_iter().find(|own| own.starts_with(even) && own.ends_with(':'));
    let is_common = |own: &&str| texts.iter().all(|text| text.contains(own) == text.contains(even));
    Some(longer.filter(is_common).unwrap_or(even).to_owned())
}

fn bare(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

struct Side {
    words: BTreeSet<String>,
    /// What stands between spaces, without its punctuation, so that `EX-Z16` is `exz16`.
    chunks: BTreeSet<String>,
    trigrams: BTreeSet<String>,
    joined: String,
    /// The values after names, as in `brand: casio,`.
    fields: BTreeMap<String, String>,
}

impl Side {
    fn new(text: &str) -> Self {
        let set = |parts: &mut dyn Iterator<Item = &str>| parts.map(bare).filter(|own| !own.is_empty()).collect();
        let chunks: BTreeSet<String> = set(&mut text.split_whitespace());
        let trigrams = |chunk: &String| {
            let letters: Vec<char> = format!(" {chunk} ").chars().collect();
            letters.windows(3).map(String::from_iter).collect::<Vec<_>>()
        };
        let field = |part: &str| {
            let (name, value) = part.split_once(':')?;
            Some((bare(name.split_whitespace().last()?), bare(value)))
        };
        Self {
            words: set(&mut text.split(|c: char| !c.is_alphanumeric())),
            trigrams: chunks.iter().flat_map(trigrams).collect(),
            chunks,
            joined: bare(text),
            fields: text.split([',', ';', '(', ')', '\n']).filter_map(field).collect(),
        }
    }

    fn has(&self, chunk: &str) -> bool {
        self.chunks.contains(chunk) || chunk.len() >= CODE_LENGTH_MIN && self.joined.contains(chunk)
    }

    /// How many of its chunks of one kind the other has, and how many it lacks.
    fn found_in(&self, other: &Self, kind: &str) -> (usize, usize) {
        let own = || self.chunks.iter().filter(|chunk| kind_of(chunk) == kind);
        let found = own().filter(|chunk| other.has(chunk)).count();
        (found, own().count() - found)
    }
}

fn kind_of(chunk: &str) -> &'static str {
    match chunk.contains(char::is_numeric) {
        true if chunk.len() >= CODE_LENGTH_MIN => "code",
        true => "number",
        false => "word",
    }
}

/// What a classifier reads of a pair.
pub struct Comparison {
    /// Each word, with whether both have it.
    pub words: Vec<(String, bool)>,
    /// How alike they are, as statements that hold of them.
    pub findings: Vec<String>,
}

pub fn compare(one: &str, other: &str) -> Comparison {
    let (one, other, mut findings) = (Side::new(one), Side::new(other), Vec::new());
    for (name, a, b) in [("words", &one.words, &other.words), ("trigrams", &one.trigrams, &other.trigrams)] {
        let shared = a.intersection(b).count();
        for (measure, all) in [("either", a.len() + b.len() - shared), ("the shorter", a.len().min(b.len()))] {
            let reached = STEPS * shared / all.max(1);
            findings.extend((1..STEPS).map(|step| format!("{name} of {measure} {step} {}", step <= reached)));
        }
    }
    for kind in ["code", "number", "word"] {
        let (a, b) = (one.found_in(&other, kind), other.found_in(&one, kind));
        let counts = [a.0.max(b.0), a.1.min(b.1), a.1.max(b.1)];
        findings.extend(counts.iter().enumerate().map(|(at, count)| format!("{kind} {at} {}", count.min(&4))));
        findings.push(format!("{kind} {:?}", counts.map(|count| count > 0)));
    }
    let codes = [(&one, &other), (&other, &one)].map(|(own, other)| {
        own.chunks.iter().filter(|chunk| kind_of(chunk) == "code" && other.has(chunk)).map(String::len).max()
    });
    findings.push(format!("longest code {:?}", codes[0].max(codes[1]).map(|length| length.min(9))));
    for (name, (a, b)) in one.fields.iter().filter_map(|(name, a)| Some((name, (a, other.fields.get(name)?)))) {
        let is_within = !a.is_empty() && other.joined.contains(a) || !b.is_empty() && one.joined.contains(b);
        findings.push(format!("{name} {} {is_within} {}", a == b, a.is_empty() || b.is_empty()));
    }
    let is_shared = |word: &String| one.words.contains(word) && other.words.contains(word);
    Comparison { words: one.words.union(&other.words).map(|word| (word.clone(), is_shared(word))).collect(), findings }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marker_is_the_heading_between_the_two_records() {
        let pair = |n: u32| format!("Name: lamp {n}\nMake: acme\nSecond item:\nName: desk lamp\nMake: a{n}");
        assert_eq!(marker(&[&pair(1), &pair(2)]).as_deref(), Some("\nSecond item:"));
        assert_eq!(marker(&["a lamp\nB: a desk", "a pen\nB: ink"]).as_deref(), Some("\nB:"));
        assert_eq!(marker(&["a lamp\na desk", "just one text"]), None);
    }

    #[test]
    fn a_code_matches_however_it_is_written() {
        let findings = |other: &str| compare("Casio EX-Z16 camera", other).findings;
        assert_eq!(findings("casio exz16 camera").last(), findings("CASIO EX Z16 camera").last());
        assert_ne!(findings("casio exz16 camera").last(), findings("casio exz18 camera").last());
    }
}
