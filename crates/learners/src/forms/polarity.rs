//! Notices a text that negates what a label's examples affirm, or the reverse. An embedding hardly does.

use super::features::Text;
use habitus_method::Commons;
use habitus_text::spoken::{is_idle, is_negation};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A word says something of a label if this many of its examples have it, and one in twenty.
const EXAMPLES_MIN: usize = 3;
/// And if it is this many times as common there as in all examples, or nearly all its uses are there.
const LIFT_MIN: usize = 4;

/// The telling words of a label, and whether they are always negated or never.
#[derive(Default, Serialize, Deserialize)]
pub struct Polarity(BTreeMap<String, bool>);

/// How many texts have each word plainly, and how many right after a negation.
pub type Counts<'a> = BTreeMap<&'a str, [usize; 2]>;

fn words<'a>(text: &'a Text) -> BTreeSet<(&'a str, bool)> {
    let keys: Vec<&str> = text.tokens.iter().map(|token| token.key.as_str()).filter(|key| !is_idle(key)).collect();
    (0..keys.len()).map(|at| (keys[at], at > 0 && is_negation(keys[at - 1]))).collect()
}

pub fn counts<'a>(texts: impl Iterator<Item = &'a Text<'a>>) -> Counts<'a> {
    let mut counts = Counts::new();
    texts.flat_map(words).for_each(|(word, is_negated)| counts.entry(word).or_default()[usize::from(is_negated)] += 1);
    counts
}

impl Polarity {
    pub fn new(members: &[&Text], everywhere: &Counts, all: usize) -> Self {
        let telling = |(word, [plain, negated]): (&str, [usize; 2])| {
            let (own, anywhere) = (plain + negated, everywhere[word].iter().sum::<usize>());
            let is_common = own >= EXAMPLES_MIN.max(members.len() / 20) && word.chars().count() > 2;
            let is_its_own = own * all >= LIFT_MIN * anywhere * members.len() || 10 * own >= 9 * anywhere;
            (is_common && (is_its_own || plain == 0) && plain.min(negated) == 0).then(|| (word.to_owned(), negated > 0))
        };
        Self(counts(members.iter().copied()).into_iter().filter_map(telling).collect())
    }

    pub fn share(&mut self, commons: &dyn Commons) {
        self.0.retain(|word, _| commons.shares(word));
    }

    pub fn is_reversed_in(&self, text: &Text) -> bool {
        let is_reversed = |(word, is_negated): (&str, bool)| {
            self.0.get(word) == Some(&!is_negated) && (is_negated || !text.has_negation())
        };
        words(text).into_iter().any(is_reversed)
    }
}
