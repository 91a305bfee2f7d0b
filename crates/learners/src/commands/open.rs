//! An argument that takes any text, such as an item for a list, and which new text is like its values.

use habitus_method::Commons;
use habitus_text::pieces::shape;
use habitus_text::sentence::Word;
use habitus_text::spoken::{
    is_connective, is_idle, is_negation, is_no_name, is_particle, opens_a_question, points_back, widens,
};
use habitus_text::vocabulary::is_unit;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// An argument with this many different values takes any text.
const VALUES_MIN: usize = 5;

#[derive(Serialize, Deserialize)]
pub struct OpenSlot {
    pub kind: String,
    words: BTreeSet<String>,
    shapes: BTreeSet<String>,
}

/// With digits, its whole shape. Otherwise its number of words and their capitals: "Zoe monthly" is no "Zoe".
fn shape_of(typed: &str) -> String {
    let capital = |word: &str| if word.starts_with(char::is_uppercase) { "A" } else { "a" };
    match typed.contains(|c: char| c.is_numeric() || ",.?!:".contains(c)) {
        true => shape(typed),
        false => typed.split_whitespace().map(capital).collect(),
    }
}

impl OpenSlot {
    /// Each value comes as its words, and as it was typed.
    pub fn new(kind: &str, values: Vec<(&str, &str)>) -> Option<Self> {
        let words = values.iter().flat_map(|(key, _)| key.split(' ')).map(str::to_owned).collect();
        let shapes = values.iter().map(|(_, typed)| shape_of(typed)).collect();
        (values.len() >= VALUES_MIN).then(|| Self { kind: kind.to_owned(), words, shapes })
    }

    pub fn share(&mut self, commons: &dyn Commons) {
        self.words.retain(|word| commons.shares(word));
    }

    pub fn admits(&self, words: &[Word], typed: &str, is_a_command_word: impl Fn(&str) -> bool) -> bool {
        let is_plain = !typed.contains(char::is_numeric);
        let is_suspect = |word: &Word| {
            let key = word.key.as_str();
            // In a language with no word lists, the short words are the ones that join or point.
            let is_small =
                is_plain && words.len() > 1 && (key.chars().count() <= 2 && key.is_ascii() || key.ends_with("ly"));
            let may_instruct =
                [is_no_name, opens_a_question, widens].iter().any(|list| list(key)) || is_plain && is_unit(key);
            [is_negation, is_connective, points_back, is_particle].iter().any(|list| list(key))
                || is_plain && word.number.is_some()
                || (may_instruct || is_small || is_a_command_word(key)) && !self.words.contains(key)
        };
        self.shapes.contains(&shape_of(typed))
            && !words.first().into_iter().chain(words.last()).any(|word| is_idle(&word.key))
            && !words.iter().any(is_suspect)
    }
}
