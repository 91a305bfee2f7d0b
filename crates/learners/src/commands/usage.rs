//! What the words of a book's wordings have gone with, and so what a new arrangement of them may mean.

use super::align::{ArgumentSource, Meaning};
use super::arguments::{is_device, is_place};
use super::book::{Book, Instance, pieces};
use super::filling::{NUMBER, is_slot};
use habitus_method::stats::tally;
use habitus_text::spoken::{is_connective, is_negation, is_particle, opens_a_question, stems, widens};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Before a room or a device, these only point to it.
const POINTERS: [&str; 7] = ["in", "of", "von", "am", "bei", "for", "für"];
/// These do so too, unless they follow the verb.
const POINTERS_OR_PARTICLES: [&str; 2] = ["on", "auf"];
/// The fact that a call is for the satellite's room.
pub const HERE: &str = "here";
/// The likeliest tool must be this many times as likely as the next.
const ODDS_MIN: f64 = 5.0;
/// A new wording may differ from its base in this many more words than they share.
const CHANGES_MAX: usize = 3;
const COMPARED_MAX: usize = 300;
/// How many wordings it takes for a tool's own words to outweigh those of all tools.
const SMOOTHING: f64 = 1.0;

/// What a call says beyond its slots' values: its constants as `pointer=value`, how its numbers are read, and `HERE`.
type Facts = BTreeSet<String>;
type Words = BTreeSet<String>;

/// A word with one tool.
#[derive(Default, Serialize, Deserialize)]
struct WordUses {
    wordings: usize,
    /// The facts of every such wording, and of any.
    implied: Facts,
    seen: Facts,
}

/// A wording as a set of stems, with one of the things that it has meant.
#[derive(Serialize, Deserialize)]
pub struct Outline {
    pub key: String,
    pub words: Words,
    /// Its slots but for rooms and floors, in order of their names.
    pub slots: Vec<String>,
    pub places: usize,
    pub tool: String,
    pub facts: Facts,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Usage {
    /// By word, and then by tool.
    words: BTreeMap<String, BTreeMap<String, WordUses>>,
    pub outlines: Vec<Outline>,
    /// Each tool with a kind of place that it takes, and whether beside a device.
    pub places: BTreeSet<(String, String, bool)>,
    /// Words that have been left out with no change of meaning, and never with one.
    optional: Words,
}

pub fn telling_words(pattern: &[&str]) -> Words {
    let is_pointer = |at: usize| {
        let Some(next) = pattern.get(at + 1).filter(|next| is_slot(next)) else { return false };
        let is_preposition =
            POINTERS_OR_PARTICLES.contains(&pattern[at]) && at > 1 && (is_place(next) || is_device(next) && at > 2);
        is_preposition || POINTERS.contains(&pattern[at]) && (is_place(next) || is_device(next))
    };
    let telling = (0..pattern.len()).filter(|at| !is_slot(pattern[*at]) && !is_pointer(*at) && pattern[*at] != "%");
    let words =
        |at: usize| match pattern.get(at + 1) == Some(&NUMBER) && ["to", "by", "auf", "um"].contains(&pattern[at]) {
            true => vec![format!("{} {NUMBER}", pattern[at])],
            false => stems(pattern[at]).into_iter().map(str::to_owned).collect(),
        };
    telling.flat_map(words).collect()
}

pub fn other_slots(pattern: &[&str]) -> Vec<String> {
    let mut slots: Vec<String> =
        pattern.iter().filter(|piece| is_slot(piece) && !is_place(piece)).map(|slot| (*slot).to_owned()).collect();
    slots.sort();
    slots
}

fn facts(book: &Book, pattern: &[&str], meaning: &Meaning) -> Facts {
    let slots: Vec<&&str> = pattern.iter().filter(|piece| is_slot(piece)).collect();
    let fact = |(pointer, sources): &(String, Vec<ArgumentSource>)| match sources.last()? {
        _ if sources.contains(&ArgumentSource::Room) => Some(HERE.to_owned()),
        ArgumentSource::Constant(value) if !sources.iter().any(|source| book.is_habit(pointer, source)) => {
            Some(format!("{pointer}={value}"))
        }
        // A word such as "down" may give a number its sign.
        ArgumentSource::Slot(slot, way) if *slots[*slot] == NUMBER => Some(format!("{pointer}=#{way:?}")),
        _ => None,
    };
    meaning.leaves.iter().filter_map(fact).collect()
}

impl Outline {
    fn constants(&self) -> impl Iterator<Item = &String> {
        self.facts.iter().filter(|fact| *fact != HERE)
    }

    fn means_the_same_as(&self, other: &Self) -> bool {
        self.tool == other.tool && self.constants().eq(other.constants())
    }
}

impl Usage {
    pub fn new(book: &Book) -> Self {
        let mut usage = Self::default();
        for (key, instances) in &book.wordings {
            let pattern: Vec<&str> = pieces(key).collect();
            // A lock is "on" when it is shut, so its words would mislead. It is never opened by analogy either.
            let is_of_a_lock = |instance: &&Instance| {
                let domain = instance.meaning.as_ref().map(|meaning| meaning.arguments["domain"].to_string());
                instance.kinds.iter().chain(&domain).any(|kind| kind.contains("lock") || kind.contains("alarm"))
            };
            let meanings = instances
                .iter()
                .filter(|instance| !is_of_a_lock(instance))
                .filter_map(|instance| instance.meaning.as_ref());
            let counts = tally(meanings.map(|meaning| (&meaning.tool, facts(book, &pattern, meaning))));
            let places = || pattern.iter().filter(|piece| is_slot(piece) && is_place(piece));
            for ((tool, facts), _) in
                counts.into_iter().filter(|(_, count)| !book.is_imitation || 2 * count > instances.len())
            {
                let (words, slots) = (telling_words(&pattern), other_slots(&pattern));
                for word in &words {
                    let uses = usage.words.entry(word.clone()).or_default().entry(tool.clone());
                    let uses = uses.or_insert_with(|| WordUses { implied: facts.clone(), ..WordUses::default() });
                    uses.wordings += 1;
                    uses.implied.retain(|fact| facts.contains(fact));
                    uses.seen.extend(facts.iter().cloned());
                }
                let has_device = slots.iter().any(|slot| is_device(slot));
                usage.places.extend(places().map(|place| (tool.clone(), (*place).to_owned(), has_device)));
                usage.outlines.push(Outline {
                    key: key.clone(),
                    words,
                    slots,
                    places: places().count(),
                    tool: tool.clone(),
                    facts,
                });
            }
        }
        usage.outlines.sort_by(|a, b| a.tool.cmp(&b.tool));
        usage.optional = usage.optional_words();
        usage
    }

    fn optional_words(&self) -> Words {
        let by_words: BTreeMap<_, &Outline> =
            self.outlines.iter().map(|outline| ((&outline.words, &outline.slots), outline)).collect();
        let mut optional = Words::new();
        for own in self.outlines.chunk_by(|a, b| a.tool == b.tool).map(|all| &all[..all.len().min(COMPARED_MAX)]) {
            for (long, short) in own.iter().flat_map(|one| own.iter().map(move |other| (one, other))) {
                let is_shorter = long.words.len() <= short.words.len() + 2 && short.words.is_subset(&long.words);
                if is_shorter && long.slots == short.slots && long.means_the_same_as(short) {
                    optional.extend(long.words.difference(&short.words).cloned());
                }
            }
        }
        let matters = |word: &String, outline: &Outline| {
            let without = outline.words.iter().filter(|own| *own != word).cloned().collect();
            by_words.get(&(&without, &outline.slots)).is_some_and(|twin| !twin.means_the_same_as(outline))
        };
        optional
            .retain(|word| !self.outlines.iter().any(|outline| outline.words.contains(word) && matters(word, outline)));
        optional
    }

    /// Whether the word, like "make" or "please", goes with many tools and decides nothing.
    fn is_filler(&self, word: &str) -> bool {
        !is_particle(word) && !word.ends_with(NUMBER) && self.optional.contains(word) && self.words[word].len() >= 2
    }

    pub fn knows(&self, word: &str) -> bool {
        POINTERS.contains(&word)
            || POINTERS_OR_PARTICLES.contains(&word)
            || stems(word).iter().all(|stem| self.words.contains_key(*stem))
    }

    pub fn means_here(&self, word: &str) -> bool {
        self.words.get(word).is_some_and(|tools| {
            let count = |is_here: bool| tools.values().filter(|uses| uses.implied.contains(HERE) == is_here).count();
            count(true) >= 2.max(3 * count(false))
        })
    }

    fn uses(&self, word: &str, tool: &str) -> Option<&WordUses> {
        self.words.get(word)?.get(tool)
    }

    /// By naive Bayes over the wordings. `None` unless it stands out.
    pub fn likeliest_tool(&self, words: &Words, slots: &[String]) -> Option<&str> {
        let all = self.outlines.len() as f64;
        let has_slots = |outlines: &[Outline]| outlines.iter().filter(|outline| outline.slots == slots).count();
        let score = |own: &[Outline]| {
            let chance = |here: usize, anywhere: usize| {
                (here as f64 + SMOOTHING * (anywhere as f64 + 0.5) / all) / (own.len() as f64 + SMOOTHING)
            };
            let of_word = |word: &String| {
                let anywhere = self.words.get(word).map_or(0, |tools| tools.values().map(|uses| uses.wordings).sum());
                chance(self.uses(word, &own[0].tool).map_or(0, |uses| uses.wordings), anywhere)
            };
            own.len() as f64
                * chance(has_slots(own), has_slots(&self.outlines))
                * words.iter().map(of_word).product::<f64>()
        };
        let mut scores: Vec<(f64, &str)> =
            self.outlines.chunk_by(|a, b| a.tool == b.tool).map(|own| (score(own), &*own[0].tool)).collect();
        scores.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (best, tool) = *scores.first()?;
        scores.get(1).is_none_or(|(next, _)| best >= ODDS_MIN * next).then_some(tool)
    }

    /// Whether these words can only mean what the base's do.
    pub fn is_like(&self, base: &Outline, words: &Words, has_place: bool) -> bool {
        let (added, dropped): (Vec<&String>, Vec<&String>) =
            (words.difference(&base.words).collect(), base.words.difference(words).collect());
        let shared = words.len() - added.len();
        let turns = |word: &&String| {
            is_negation(word)
                || is_connective(word)
                || opens_a_question(word)
                || widens(word) && base.tool.to_lowercase().contains("all")
        };
        let is_compatible = |word: &&String| match self.uses(word, &base.tool) {
            _ if self.means_here(word) && self.words[*word].len() > 2 => !has_place,
            Some(WordUses { implied, seen, .. }) => {
                let is_contradicted = |fact: &String| {
                    let pointer = fact.split_inclusive('=').next().unwrap_or_default();
                    !seen.contains(fact) && seen.iter().any(|other| other.starts_with(pointer))
                };
                implied.iter().all(|fact| fact == HERE || base.facts.contains(fact))
                    && !base.constants().any(is_contradicted)
                    || self.is_filler(word) && self.words[*word].len() > 2
            }
            None => {
                self.is_filler(word)
                    && self.words.get(*word).is_some_and(|tools| {
                        tools.values().any(|uses| uses.implied.iter().all(|fact| fact == HERE || fact.contains("=#")))
                    })
            }
        };
        let is_dispensable = |word: &&String| {
            self.means_here(word)
                || self.is_filler(word)
                || self.outlines.iter().any(|other| other.means_the_same_as(base) && !other.words.contains(*word))
        };
        // Each constant needs a word that speaks for it as well as any that is gone.
        let is_stated = |fact: &String| {
            let strength = |word: &String| {
                self.uses(word, &base.tool).filter(|uses| uses.implied.contains(fact)).map_or(0, |uses| uses.wordings)
            };
            let gone = dropped.iter().map(|word| strength(word)).max().unwrap_or(0);
            added.iter().any(|word| strength(word) > 0 && !self.is_filler(word) && !self.means_here(word))
                || words.iter().map(strength).max() >= Some(gone.max(usize::from(!fact.contains("=#"))))
        };
        let has_particle = |words: &Words| words.iter().any(|word| is_particle(word));
        let is_rival = |other: &Outline| {
            other.slots == base.slots
                && !other.means_the_same_as(base)
                && words.is_subset(&other.words)
                && !(added.is_empty() && dropped.is_empty() && other.words.len() > words.len())
        };
        shared > 0
            && added.len() + dropped.len() <= CHANGES_MAX + shared
            && !added.iter().chain(&dropped).any(turns)
            && (has_particle(words)
                || !has_particle(&base.words)
                || dropped.iter().all(|word| !is_particle(word) || self.optional.contains(*word)))
            && added.iter().all(is_compatible)
            && dropped.iter().all(is_dispensable)
            && base.constants().all(is_stated)
            && !self.outlines.iter().any(is_rival)
    }
}
