//! Tells which words of a context are nobody's own, from who has said them or been told them.

use crate::filing::SceneCache;
use anyhow::Result;
use habitus_cognition::memory::mention::whole_words;
use habitus_method::contexts::Frame;
use habitus_method::conversation::{Conversation, Role};
use habitus_method::{Commons, ContextId, ExampleId, PEOPLE_MIN, TextId};
use habitus_store::{Store, Utterances};
use std::collections::{BTreeSet, HashMap, HashSet};

/// As far as it can be told: a named end user, or else all that opens with the same message.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Person {
    Named(i64),
    Opening(Vec<TextId>),
}

struct Text {
    lower: String,
    words: Vec<String>,
    /// By their numbers, and no more than it takes to share it.
    people: BTreeSet<usize>,
}

#[derive(Default)]
pub struct SharedWords {
    texts: Vec<Text>,
    by_word: HashMap<String, Vec<usize>>,
    /// The names in lists of devices, by their first word.
    listed: HashMap<String, BTreeSet<Vec<String>>>,
    authors: HashMap<ExampleId, usize>,
    pub people: usize,
}

/// Digits are words of their own, since methods part them from a unit or a prefix.
fn words(text: &str) -> Vec<String> {
    let parts = |word: String| {
        let characters = Vec::from_iter(word.chars());
        Vec::from_iter(characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()).map(String::from_iter))
    };
    whole_words(text).into_iter().flat_map(parts).collect()
}

fn has_run(words: &[String], run: &[String]) -> bool {
    words.windows(run.len()).any(|own| own == run)
}

fn person(said: &Utterances, outline: &Conversation<TextId>, frame: &Frame) -> Person {
    if let Some(reader) = said.reader {
        return Person::Named(reader.0);
    }
    let fixed = frame.0.turns.len() - usize::from(frame.has_holes());
    let first = outline.turns.iter().enumerate().skip(fixed).find(|(_, (role, _))| *role == Role::User);
    Person::Opening(match first {
        Some((at, _)) if frame.varies_before_the_last_message() => {
            outline.turns[..=at].iter().map(|turn| turn.1).collect()
        }
        Some((_, (_, text))) => vec![*text],
        None => vec![said.input],
    })
}

impl SharedWords {
    /// A fit has also read the examples under earlier instructions.
    pub fn of(store: &Store, scenes: &SceneCache, context: ContextId) -> Result<Self> {
        let (mut all, mut people, mut holders) = (Self::default(), HashMap::new(), HashMap::<_, BTreeSet<_>>::new());
        let (mut names, mut instructions) = (BTreeSet::new(), HashSet::new());
        for context in store.lineage().ancestors(context)?.into_iter().chain([context]) {
            let frame = Frame(store.contexts().context(context)?);
            for said in store.readers().utterances(context)? {
                let Ok(outline) = store.texts().outline(said.conversation) else { continue };
                let next = people.len();
                let number = *people.entry(person(&said, &outline, &frame)).or_insert(next);
                all.authors.extend(said.example.map(|example| (example, number)));
                let (system, turns): (Vec<_>, Vec<_>) =
                    outline.turns.into_iter().partition(|(role, _)| *role == Role::System);
                for text in turns.into_iter().map(|(_, text)| text).chain([said.input, said.output]) {
                    let own = holders.entry(text).or_default();
                    own.extend((own.len() < PEOPLE_MIN).then_some(number));
                }
                if instructions.insert(system) {
                    let scene = scenes.of_stored(store, said.conversation)?;
                    names.extend(scene.room.clone());
                    for device in &scene.house().devices {
                        let own = device.names.iter().chain(&device.areas).chain(&device.floors).chain(&device.id);
                        names.extend(own.filter(|name| !name.eq_ignore_ascii_case(&device.domain)).cloned());
                    }
                }
            }
        }
        all.people = people.len();
        store.contexts().context(context)?.into_texts().for_each(|text| all.add(&text, (0..PEOPLE_MIN).collect()));
        let secret = Vec::from_iter(names.iter().map(|name| words(name)).filter(|name| !all.has_shared(name)));
        secret.into_iter().for_each(|name| _ = all.listed.entry(name[0].clone()).or_default().insert(name));
        for (text, people) in holders {
            store.texts().text_unless_erased(text)?.into_iter().for_each(|text| all.add(&text, people.clone()));
        }
        Ok(all)
    }

    fn add(&mut self, text: &str, people: BTreeSet<usize>) {
        let words = words(text);
        for word in BTreeSet::from_iter(&words) {
            self.by_word.entry(word.clone()).or_default().push(self.texts.len());
        }
        self.texts.push(Text { lower: text.to_lowercase(), words, people });
    }

    fn are_several<'a>(mut texts: impl Iterator<Item = &'a Text>) -> bool {
        let mut people = BTreeSet::<usize>::new();
        texts.any(|text| {
            people.extend(&text.people);
            people.len() >= PEOPLE_MIN
        })
    }

    fn has_shared(&self, run: &[String]) -> bool {
        let holding = |word: &String| self.by_word.get(word).map_or(&[][..], Vec::as_slice);
        run.iter().map(holding).min_by_key(|texts| texts.len()).is_none_or(|texts| {
            Self::are_several(texts.iter().map(|at| &self.texts[*at]).filter(|text| has_run(&text.words, run)))
        })
    }

    fn names_a_device(&self, words: &[String]) -> bool {
        (0..words.len())
            .any(|at| self.listed.get(&words[at]).into_iter().flatten().any(|name| words[at..].starts_with(name)))
    }
}

impl Commons for SharedWords {
    fn shares(&self, text: &str) -> bool {
        let words = words(text);
        !self.names_a_device(&words) && self.has_shared(&words)
    }

    fn shares_part(&self, text: &str) -> bool {
        let (words, lower) = (words(text), text.to_lowercase());
        !self.names_a_device(&words)
            && (self.has_shared(&words)
                || Self::are_several(self.texts.iter().filter(|own| own.lower.contains(&lower))))
    }

    fn is_private(&self, text: &str) -> bool {
        let words = words(text);
        self.names_a_device(&words)
            || words.chunks(1).any(|word| self.by_word.contains_key(&word[0]) && !self.has_shared(word))
    }

    fn are_of_several(&self, examples: &[ExampleId]) -> bool {
        BTreeSet::from_iter(examples.iter().filter_map(|example| self.authors.get(example))).len() >= PEOPLE_MIN
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(all: &[(&str, usize)]) -> SharedWords {
        let mut words = SharedWords::default();
        all.iter().for_each(|(text, person)| words.add(text, BTreeSet::from([*person])));
        words
    }

    #[test]
    fn words_are_shared_by_three_people_and_not_by_one_who_repeats_them() {
        let words = said(&[
            ("Send 5kg to Zed", 0),
            ("send it to Zed", 0),
            ("Zed, send 7kg", 0),
            ("Send 2kg", 1),
            ("send 9 kg to me", 2),
        ]);
        assert!(words.shares("SEND") && words.shares("kg") && words.shares(" - "));
        assert!(!words.shares("Zed") && !words.shares("kg to") && !words.shares("unheard"));
        assert!(words.is_private("to zed") && !words.is_private("send unheard"));
        assert!(words.shares_part("end") && !words.shares_part("Ze"));
    }

    #[test]
    fn a_listed_name_is_not_shared_however_many_have_said_it() {
        let mut words = said(&[("desk lamp on", 0), ("desk lamp off", 1), ("dim the desk lamp", 2)]);
        words.listed.entry("desk".to_owned()).or_default().insert(super::words("Desk Lamp"));
        assert!(words.shares("lamp") && !words.shares("Desk Lamp") && words.is_private("the desk lamp"));
    }
}
