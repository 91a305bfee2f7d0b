//! Tells whether a text gives away something that is to be forgotten. Only whole words count.

use super::claim::Claim;
use super::words::{terms, words};
use habitus_text::scripts::{composed, is_combining_mark, is_unspaced};
use std::collections::{BTreeSet, HashMap, HashSet};

/// The runs of letters and digits in a text, in lower case. A number keeps its decimals, and JSON loses its escapes.
pub fn whole_words(text: &str) -> Vec<String> {
    let parsed = text.contains("\\u").then(|| serde_json::from_str::<serde_json::Value>(text).ok()).flatten();
    let text = composed(&parsed.map_or_else(|| text.to_lowercase(), |json| json.to_string().to_lowercase()));
    let (mut all, mut word, mut rest) = (Vec::new(), String::new(), text.chars().peekable());
    while let Some(next) = rest.next() {
        let is_a_point = next == '.'
            && word.ends_with(|last: char| last.is_ascii_digit())
            && rest.peek().is_some_and(char::is_ascii_digit);
        if is_a_point || !is_unspaced(next) && (next.is_alphanumeric() || is_combining_mark(next)) {
            word.push(next);
            continue;
        }
        all.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
        if is_unspaced(next) {
            all.push(next.into());
        } else if next == '\\' && text.starts_with(['{', '[', '"']) {
            rest.next_if(|escaped| "nrt".contains(*escaped));
        }
    }
    all.extend((!word.is_empty()).then_some(word));
    all
}

/// A statement or a phrase.
pub struct Secret {
    /// Its own words, and then each name that gives it away by itself.
    phrases: Vec<Vec<String>>,
    /// Its own words are a name too.
    is_a_name: bool,
    subject: BTreeSet<String>,
    value: BTreeSet<String>,
}

impl Secret {
    /// It is given away only by these very words, in this order.
    pub fn phrase(text: &str) -> Self {
        Self { phrases: vec![whole_words(text)], is_a_name: true, subject: BTreeSet::new(), value: BTreeSet::new() }
    }

    /// `is_private` says whether a name or a code belongs to this statement alone.
    pub fn new(text: &str, is_private: &mut dyn FnMut(&str) -> bool) -> Self {
        let (all, claim) = (terms(text), Claim::of_reading(text).filter(|claim| claim.is_whole));
        let value =
            claim.as_ref().map(|claim| terms(&claim.value)).filter(|value| !value.is_empty() && value.is_subset(&all));
        let subject = claim.as_ref().map(|claim| terms(&claim.subject)).unwrap_or_default();
        // With no subject but "I", the other words stand for it.
        let (subject, value) = match value {
            Some(value) if subject.is_empty() => (&all - &value, value),
            Some(value) => (subject, value),
            None => (BTreeSet::new(), all),
        };
        let is_given = |key: &str| {
            claim.as_ref().is_some_and(|claim| {
                ["name", "value"].contains(&claim.aspect.as_str()) && claim.value.to_lowercase() == key
            })
        };
        let is_a_name = |word: &super::words::TypedWord| match word.key.chars().filter(char::is_ascii_digit).count() {
            0 => word.key.chars().count() >= 4 && (word.is_capital() || is_given(&word.key) || word.key.contains('@')),
            digits => {
                !word.is_day()
                    && !word.is_hour()
                    && (digits >= 6 || word.key.len() >= 5 && word.key.contains(char::is_alphabetic))
            }
        };
        let is_a_plain_opening =
            |at: usize| at == 0 && claim.as_ref().is_none_or(|claim| claim.aspect.starts_with("amount"));
        let names =
            words(text).into_iter().enumerate().filter(|(at, word)| is_a_name(word) && !is_a_plain_opening(*at));
        let names = names.map(|(_, word)| word.key).filter(|name| is_private(name)).map(|name| whole_words(&name));
        Self { phrases: [whole_words(text)].into_iter().chain(names).collect(), is_a_name: false, subject, value }
    }

    /// A text that has its subject and its value has a word that starts with one of these.
    fn clues(&self) -> Vec<String> {
        // A stem's last letter may not be the word's, and a number may be written in words.
        let start =
            |term: &String| term.chars().take(term.chars().count().saturating_sub(1).max(2)).collect::<String>();
        let spelled = self.subject.union(&self.value).filter(|term| term.starts_with(char::is_alphabetic));
        let clues: Vec<String> = spelled.filter_map(|term| whole_words(&start(term)).into_iter().next()).collect();
        if clues.is_empty() && !self.value.is_empty() { vec![String::new()] } else { clues }
    }
}

/// How a text gives a secret away. Each way includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Mention {
    /// It has some of its words, and may be a question or an answer about it.
    Hint,
    /// It has the subject together with the value.
    Told,
    /// It has the statement word for word.
    Quoted,
    /// It has a private name.
    Named,
}

/// Files each item under the one of its keys that the fewest items have, so that a text meets few of them.
fn by_rarest<T: Copy>(items: &[(T, Vec<&String>)]) -> HashMap<String, Vec<T>> {
    let (mut counts, mut index) = (HashMap::<&String, usize>::new(), HashMap::<String, Vec<T>>::new());
    items.iter().flat_map(|(_, keys)| keys).for_each(|key| *counts.entry(key).or_default() += 1);
    for (item, keys) in items {
        if let Some(key) = keys.iter().min_by_key(|key| (counts[**key], std::cmp::Reverse(key.len()))) {
            index.entry((*key).clone()).or_default().push(*item);
        }
    }
    index
}

/// Secrets, indexed so that reading a text costs the same however many there are.
pub struct Secrets {
    all: Vec<Secret>,
    phrases: HashMap<String, Vec<(usize, usize)>>,
    by_term: HashMap<String, Vec<usize>>,
    clues: HashSet<String>,
}

impl Secrets {
    pub fn new(all: Vec<Secret>) -> Self {
        let (mut phrases, mut terms) = (Vec::new(), Vec::new());
        for (at, secret) in all.iter().enumerate() {
            phrases.extend(secret.phrases.iter().enumerate().map(|(own, words)| ((at, own), words.iter().collect())));
            terms.push((at, secret.subject.union(&secret.value).collect()));
        }
        let (phrases, by_term) = (by_rarest(&phrases), by_rarest(&terms));
        Self { clues: all.iter().flat_map(Secret::clues).collect(), all, phrases, by_term }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    fn with_a_term_of<'a>(&'a self, terms: &'a BTreeSet<String>) -> impl Iterator<Item = &'a Secret> {
        terms.iter().filter_map(|term| self.by_term.get(term)).flatten().map(|at| &self.all[*at])
    }

    pub fn mention_in(&self, text: &str) -> Option<Mention> {
        let (words, mut is_quoted) = (whole_words(text), false);
        let distinct: HashSet<&String> = words.iter().collect();
        for &(at, own) in distinct.iter().filter_map(|word| self.phrases.get(*word)).flatten() {
            let (secret, phrase) = (&self.all[at], &self.all[at].phrases[own]);
            if words.windows(phrase.len()).any(|run| run == phrase) {
                if own > 0 || secret.is_a_name {
                    return Some(Mention::Named);
                }
                is_quoted = true;
            }
        }
        let has_a_clue = |word: &&String| {
            let ends = word.char_indices().map(|(at, _)| at).chain([word.len()]);
            !self.clues.is_empty() && ends.take(40).any(|end| self.clues.contains(&word[..end]))
        };
        if is_quoted || !distinct.iter().any(has_a_clue) {
            return is_quoted.then_some(Mention::Quoted);
        }
        let held = terms(text);
        let is_told = self.with_a_term_of(&held).any(|Secret { subject, value, .. }| {
            subject.len() + value.len() > 1 && subject.is_subset(&held) && value.is_subset(&held)
        });
        Some(if is_told { Mention::Told } else { Mention::Hint })
    }

    /// The answer gives a value, and the question did not.
    pub fn is_the_answer(&self, question: &str, answer: &str) -> bool {
        let (asked, answered) = (terms(question), terms(answer));
        let both = &asked | &answered;
        self.with_a_term_of(&both).any(|Secret { subject, value, .. }| {
            !subject.is_empty() && value.is_subset(&answered) && !value.is_subset(&asked) && subject.is_subset(&both)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_named(secret: Secret, text: &str) -> bool {
        Secrets::new(vec![secret]).mention_in(text) == Some(Mention::Named)
    }

    #[test]
    fn a_code_or_a_name_counts_only_as_a_whole_word() {
        let code = || Secret::new("The bike lock code is 104233.", &mut |_| true);
        for text in ["Try 104233.", "(104233)", r#"{"codes":[7,104233]}"#, "code=104233&x=1"] {
            assert!(is_named(code(), text), "{text}");
        }
        for text in ["Part 104233000", "9104233", "104233.75", "0.104233", "AB104233"] {
            assert!(!is_named(code(), text), "{text}");
        }
        assert!(!is_named(Secret::phrase("Anna"), "The Savannah has bananas"));
    }

    #[test]
    fn a_phrase_is_found_in_any_case_spacing_script_or_escape() {
        let found = [
            ("Alice Meyer", "to ALICE\n meyer's house"),
            ("Alice Meyer", r#"{"note":"Dear\nAlice Meyer"}"#),
            ("André Roux", r#"{"name": "Andr\u00e9 Roux"}"#),
            ("André", "Andre\u{301} is here"),
            ("ann@example.org", "Write to <Ann@Example.org>."),
            ("山田太郎", "私は山田太郎です"),
        ];
        for (phrase, text) in found {
            assert!(is_named(Secret::phrase(phrase), text), "{text}");
        }
        assert!(!is_named(Secret::phrase("Alice Meyer"), "Alice met Tom Meyer"));
    }
}
