//! Keeps a method from telling one end user what it learned from another's answers alone.
//!
//! A word that only one end user has been given, such as a card's number that became a label, is that user's. It is
//! everyone's once a second user has had it from the model, or the owner has taught it.

use anyhow::Result;
use habitus_cognition::memory::mention::whole_words;
use habitus_core::cycle::Reader;
use habitus_method::Output;
use habitus_method::folds::hash;
use habitus_store::Store;
use std::cell::RefCell;
use std::collections::HashMap;

const WORD_LENGTH_MIN: usize = 3;
const EXACT_DIGITS_MIN: usize = 4;

habitus_text::word_lists! {
    is_possessive,
}

#[derive(Default)]
pub struct PrivateWords(RefCell<Given>);

#[derive(Default)]
struct Given {
    /// The ids of the last example and the last round that were read.
    through: [i64; 2],
    /// By each word's digest, the one reader who has had it, or `None` if several have.
    holders: HashMap<u64, Option<Reader>>,
}

/// Each telling word with its digest. A short one, as in `"id": 42` or “Li Na”, tells only with the word before it.
fn digests(text: &str) -> Vec<(String, u64)> {
    let (words, mut all) = (whole_words(text), Vec::new());
    let is_short = |word: &str| word.chars().count() < WORD_LENGTH_MIN;
    for (at, word) in words.iter().enumerate() {
        let before = words[..at].last().map_or("", String::as_str);
        if word.len() >= WORD_LENGTH_MIN {
            all.push((word.clone(), hash(&[word])));
        }
        if is_short(word) && at > 0 && (word.contains(char::is_numeric) || is_short(before)) {
            all.push((word.clone(), hash(&[before, word])));
        }
    }
    all
}

/// Whether a rule may be about one person: it has a figure as exact as a balance, or is asked in the first person.
pub fn may_be_personal(code: &str, said: &str) -> bool {
    let is_exact = |word: &String| {
        word.parse::<f64>().is_ok() && word.replace('.', "").trim_matches('0').len() >= EXACT_DIGITS_MIN
    };
    whole_words(code).iter().any(is_exact) || whole_words(said).iter().any(|word| is_possessive(word))
}

impl PrivateWords {
    pub fn clear(&self) {
        self.0.take();
    }

    /// The words of an answer that are another reader's.
    pub fn in_answer(&self, store: &Store, answer: &Output, reader: Reader) -> Result<Vec<String>> {
        let Given { through, holders } = &mut *self.0.borrow_mut();
        let news = match store.readers().latest_given()? == *through {
            true => Default::default(),
            false => [store.readers().answers_after(through[0])?, store.readers().confirmations_after(through[1])?],
        };
        *through = [0, 1].map(|at| news[at].last().map_or(through[at], |last| last.id));
        for given in news.iter().flatten() {
            for (_, digest) in digests(&given.text) {
                let holder = holders.entry(digest).or_insert(given.reader);
                holder.take_if(|own| Some(*own) != given.reader);
            }
        }
        // The names of calls' fields are no one's.
        let is_a_field = |word: &str| matches!(answer, Output::Calls(_)) && ["name", "arguments"].contains(&word);
        let is_anothers = |(word, digest): &(String, u64)| {
            !is_a_field(word) && holders.get(digest).copied().flatten().is_some_and(|holder| holder != reader)
        };
        Ok(digests(&answer.to_string()).into_iter().filter(is_anothers).map(|(word, _)| word).collect())
    }
}
