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

const WORD_BYTES_MIN: usize = 3;

#[derive(Default)]
pub struct PrivateWords(RefCell<Given>);

#[derive(Default)]
struct Given {
    /// The ids of the last example and the last round that were read.
    through: [i64; 2],
    /// By each word's digest, the one reader who has had it, or `None` if several have.
    holders: HashMap<u64, Option<Reader>>,
}

/// Without the names of calls' fields, which are no one's.
fn words_of(output: &Output) -> Vec<String> {
    let mut words = whole_words(&output.to_string());
    let is_a_field = |word: &str| matches!(output, Output::Calls(_)) && ["name", "arguments"].contains(&word);
    words.retain(|word| word.len() >= WORD_BYTES_MIN && !is_a_field(word));
    words
}

impl PrivateWords {
    pub fn clear(&self) {
        self.0.take();
    }

    /// The words of an answer that are another reader's.
    pub fn in_answer(&self, store: &Store, answer: &Output, reader: Reader) -> Result<Vec<String>> {
        let Given { through, holders } = &mut *self.0.borrow_mut();
        let news = [store.readers().answers_after(through[0])?, store.readers().confirmations_after(through[1])?];
        *through = [0, 1].map(|at| news[at].last().map_or(through[at], |last| last.id));
        for given in news.iter().flatten() {
            for word in whole_words(&given.text) {
                let holder = holders.entry(hash(&[&word])).or_insert(given.reader);
                holder.take_if(|own| Some(*own) != given.reader);
            }
        }
        let mut words = words_of(answer);
        words.retain(|word| holders.get(&hash(&[word])).copied().flatten().is_some_and(|holder| holder != reader));
        Ok(words)
    }
}
