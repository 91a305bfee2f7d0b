//! Reads a sentence as one of the book's wordings. Every word must be accounted for.

use super::action::takes_new_text;
use super::arguments::is_device;
use super::book::{Book, Instance, pieces};
use super::filling::{Filling, is_slot};
use super::lexicon::{cuts, device_spans};
use super::slips::may_be_a_slip;
use super::vote::{Generalization, Vote};
use habitus_method::tools::{Call, Scene};
use habitus_text::sentence::Sentence;
use habitus_text::spoken::{is_idle, opens_a_question};
use std::ops::Range;

const READINGS_MAX: usize = 64;
/// New text needs a wording whose words and different values add up to this. "Play …" alone would fit anything.
const ANCHORING_MIN: usize = 4;

pub struct CommandReading {
    pub call: Call,
    pub generalization: Generalization,
    pub fillings: Vec<Filling>,
    support: usize,
}

/// `Err(None)` where no wording is like it.
pub type Read = Result<CommandReading, Option<String>>;

pub struct Hearing<'a> {
    pub book: &'a Book,
    pub sentence: &'a Sentence,
    pub scene: &'a Scene,
    pub mentions: Vec<Vec<Filling>>,
    devices: Vec<Range<usize>>,
}

impl CommandReading {
    pub fn new(vote: Vote, fillings: Vec<Filling>) -> Self {
        Self { call: vote.call, generalization: vote.generalization, fillings, support: vote.support }
    }
}

impl Hearing<'_> {
    fn new_texts(&self, slot: &str, start: usize) -> impl Iterator<Item = Filling> {
        let holds_a_value = move |span: &Range<usize>| {
            let inner = self.mentions[span.clone()].iter().flatten().filter(|inner| inner.span.end <= span.end);
            // "Oat milk" is a kind of milk. "Milk asap" is none, and nor is "artist Queen" a kind of band.
            let is_its_head = |inner: &Filling| {
                (inner.slot == slot && !is_device(slot) && inner.span.start > span.start && inner.span.end == span.end)
                    && !self.sentence.as_typed(span).contains(char::is_uppercase)
            };
            inner.filter(|inner| !inner.slot.contains([' ', '#']) && !is_its_head(inner)).count() > 0
        };
        let spans = (start + 1..=self.sentence.words.len()).map(move |end| start..end);
        // Before the first known word, an unknown one may be the verb.
        let spans = spans
            .take(if start == 0 { 1 } else { usize::MAX })
            .filter(move |span| !holds_a_value(span) && !cuts(span, &self.devices));
        spans.filter_map(move |span| {
            self.book.lexicon.new_text(self.sentence, span, slot, |word| self.book.usage.knows(word))
        })
    }

    /// "My" is not idle where it has been a value, such as a playlist's owner.
    pub fn is_idle_at(&self, at: usize) -> bool {
        is_idle(&self.sentence.words[at].key) && self.mentions[at].iter().all(|mention| mention.span.len() > 1)
    }

    /// Each way in which the words from `at` on fill the rest of a wording.
    fn fill(
        &self,
        rest: &[&str],
        at: usize,
        takes_new: bool,
        so_far: &mut Vec<Filling>,
        found: &mut Vec<Vec<Filling>>,
    ) {
        let Some(word) = self.sentence.words.get(at) else {
            return found.extend(rest.is_empty().then(|| so_far.clone()));
        };
        match rest.split_first() {
            _ if found.len() >= READINGS_MAX => return,
            Some((slot, rest)) if is_slot(slot) => {
                let known = self.mentions[at].iter().filter(|mention| mention.slot == *slot).cloned();
                let new = (takes_new && self.book.lexicon.is_open(slot)).then(|| self.new_texts(slot, at));
                for filling in known.chain(new.into_iter().flatten()) {
                    let end = filling.span.end;
                    so_far.push(filling);
                    self.fill(rest, end, takes_new, so_far, found);
                    so_far.pop();
                }
            }
            Some((piece, rest)) if *piece == word.key => self.fill(rest, at + 1, takes_new, so_far, found),
            _ => {}
        }
        if self.is_idle_at(at) {
            self.fill(rest, at + 1, takes_new, so_far, found);
        }
    }

    /// "Lights off?" is no command, though "Lights off" is.
    pub fn has_the_mood_of(&self, first_piece: &str, instances: &[Instance]) -> bool {
        !self.sentence.asks || opens_a_question(first_piece) || instances.iter().any(|instance| instance.asks)
    }

    fn anchors_new_text(&self, words: usize, instances: &[Instance], fillings: &[Filling]) -> bool {
        fillings.iter().enumerate().filter(|(_, filling)| filling.value.is_null()).all(|(at, filling)| {
            let values: std::collections::BTreeSet<_> = instances.iter().map(|instance| &instance.keys[at]).collect();
            // Whether "the" belongs to a title is known only where the examples have it too.
            let idle = self.sentence.words[..filling.span.start].last().filter(|word| is_idle(&word.key));
            words > 0
                && words + values.len() >= ANCHORING_MIN
                && idle.is_none_or(|idle| instances.iter().any(|instance| instance.before[at] == idle.key))
        })
    }

    fn by_wording(&self, takes_new: bool) -> Read {
        let (mut readings, mut doubts) = (Vec::new(), Vec::new());
        for (key, instances) in &self.book.wordings {
            let first = pieces(key).next().unwrap_or_default();
            if !is_slot(first) && self.sentence.words.iter().all(|word| word.key != first) {
                continue;
            }
            let (pieces, mut found): (Vec<&str>, _) = (pieces(key).collect(), Vec::new());
            self.fill(&pieces, 0, takes_new, &mut Vec::new(), &mut found);
            let words = pieces.iter().filter(|piece| !is_slot(piece)).count();
            for fillings in found.into_iter().filter(|fillings| self.anchors_new_text(words, instances, fillings)) {
                match self.vote_here(instances, &fillings) {
                    _ if !self.has_the_mood_of(first, instances) => return Err(Some("it is a question".to_owned())),
                    Ok(vote) if !takes_new_text(&pieces, &fillings, &vote.call) => {
                        doubts.push((0, "it has a new value, and does not say what to do with it".to_owned()))
                    }
                    Ok(vote) => readings.push(CommandReading::new(vote, fillings)),
                    Err(why) => {
                        doubts.push((instances.iter().filter(|instance| instance.meaning.is_none()).count(), why))
                    }
                }
            }
        }
        readings.sort_by_key(|reading| (reading.generalization, std::cmp::Reverse(reading.support)));
        // A known mistake under one wording stands against the others too.
        doubts.sort();
        let objection = doubts.pop_if(|(mistakes, _)| {
            readings.is_empty() || *mistakes > 0 && readings[0].generalization != Generalization::Repeat
        });
        let Some(best) = readings.first().filter(|_| objection.is_none()) else {
            return Err(objection.map(|(_, why)| why));
        };
        let rivals = readings.iter().filter(|other| other.call.key() != best.call.key());
        let is_clear = match self.book.is_imitation {
            true => 2 * rivals.map(|rival| rival.support).sum::<usize>() <= best.support,
            false => rivals.into_iter().all(|rival| rival.generalization > best.generalization),
        };
        if is_clear { Ok(readings.swap_remove(0)) } else { Err(Some("it can be read in two ways".to_owned())) }
    }
}

impl Book {
    pub fn read(&self, sentence: &Sentence, scene: &Scene) -> Read {
        let (mentions, devices) = (self.lexicon.mentions(sentence, scene), device_spans(sentence, scene));
        let hearing = Hearing { book: self, sentence, scene, mentions, devices };
        let unless_doubted = |why: Option<String>, next: &dyn Fn() -> Read| why.map_or_else(next, |why| Err(Some(why)));
        let reading = (hearing.by_wording(false))
            .or_else(|why| unless_doubted(why, &|| hearing.by_analogy()))
            .or_else(|why| unless_doubted(why, &|| hearing.by_wording(true)))?;
        if self.is_imitation && reading.support < 2 && may_be_a_slip(&reading.call, sentence, &reading.fillings, scene)
        {
            return Err(Some("the model's one reply to it may have been a slip".to_owned()));
        }
        Ok(reading)
    }
}
