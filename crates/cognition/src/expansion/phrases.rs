//! Looks for phrases in a text, quickly enough to read every request.

use crate::memory::words::{sentences, words};

/// A text's words in lower case, with contractions spelled out and `^` before each sentence.
#[derive(Clone, Debug)]
pub struct Phrased {
    words: Vec<String>,
    /// Their places, in alphabetical order.
    sorted: Vec<usize>,
}

/// `a/b` is either word, `a*` any word that starts so, and `*a` any that ends so.
fn fits(pattern: &str, word: &str) -> bool {
    pattern.split('/').any(|own| match (own.strip_suffix('*'), own.strip_prefix('*')) {
        (Some(start), _) => word.starts_with(start) && word != "^",
        (_, Some(end)) => word.len() > end.len() + 1 && word.ends_with(end),
        _ => word == own,
    })
}

/// `_` stands for up to three words of the same sentence.
fn starts_with(words: &[String], phrase: &str) -> bool {
    let (first, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    if first == "_" {
        let within = words.iter().take(3).take_while(|word| *word != "^").count();
        return (0..=within).any(|skipped| starts_with(&words[skipped..], rest));
    }
    phrase.is_empty() || words.first().is_some_and(|word| fits(first, word)) && starts_with(&words[1..], rest)
}

impl Phrased {
    pub fn new(text: &str) -> Self {
        let mut all = Vec::new();
        for sentence in sentences(text) {
            all.push("^".to_owned());
            for word in words(sentence) {
                let is_contracted = word.owns && ["what", "how", "it", "that", "there", "where"].contains(&&*word.key);
                match word.key.as_str() {
                    "wo" => all.push("will".to_owned()),
                    "ca" => all.push("can".to_owned()),
                    "cannot" | "cant" => all.extend(["can", "not"].map(str::to_owned)),
                    "wont" => all.extend(["will", "not"].map(str::to_owned)),
                    "whats" => all.extend(["what", "is"].map(str::to_owned)),
                    "dont" | "doesnt" | "didnt" | "isnt" | "arent" => {
                        all.extend([&word.key[..word.key.len() - 2], "not"].map(str::to_owned));
                    }
                    _ => all.push(word.key),
                }
                if is_contracted {
                    all.push("is".to_owned());
                }
            }
        }
        Self::indexed(all)
    }

    fn indexed(words: Vec<String>) -> Self {
        let mut sorted: Vec<usize> = (0..words.len()).collect();
        sorted.sort_by_key(|at| &words[*at]);
        Self { words, sorted }
    }

    /// Without these phrases where a sentence starts with them.
    pub fn without_openers(mut self, openers: &[&str]) -> Self {
        let mut at = 1;
        while at < self.words.len() {
            match openers.iter().find(|opener| self.words[at - 1] == "^" && starts_with(&self.words[at..], opener)) {
                Some(opener) => drop(self.words.drain(at..at + opener.split(' ').count())),
                None => at += 1,
            }
        }
        Self::indexed(self.words)
    }

    /// A phrase cannot start with `_` or `*a`.
    pub fn has(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| {
            let (firsts, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
            firsts.split('/').any(|first| {
                let from = self.sorted.partition_point(|at| self.words[*at].as_str() < first.trim_end_matches('*'));
                let mut places = self.sorted[from..].iter().take_while(|at| fits(first, &self.words[**at]));
                places.any(|at| starts_with(&self.words[at + 1..], rest))
            })
        })
    }

    pub fn opens_with(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| starts_with(self.words.get(1..).unwrap_or_default(), phrase))
    }

    pub fn length(&self) -> usize {
        self.words.len() - self.sentences()
    }

    pub fn sentences(&self) -> usize {
        self.words.iter().filter(|word| *word == "^").count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_has_choices_endings_and_gaps_within_a_sentence() {
        let text = Phrased::new("Please, it won't start. What's making the old pump rattle?");
        assert!(text.has(&["will not"]) && text.has(&["^ what is *ing _ pump/fan ratt*"]));
        assert!(!text.has(&["start _ what", "^ making", "is _ rattle"]));
        assert!(text.without_openers(&["please", ","]).opens_with(&["it will"]));
    }
}
