//! Reads a new arrangement of known words like the wordings that are nearest to it.

use super::align::pattern_of;
use super::arguments::{is_device, is_place, name_in};
use super::book::{Instance, pieces};
use super::filling::{DURATION, Filling, NUMBER, is_slot};
use super::reading::{CommandReading, Hearing, Read};
use super::usage::{HERE, Outline, other_slots, telling_words};
use super::vote::{Generalization, Vote};
use habitus_text::spoken::{opens_a_question, widens};
use std::collections::BTreeSet;

const ARRANGEMENTS_MAX: usize = 16;

impl Hearing<'_> {
    /// Each way to cut the sentence, from `at` on, into known words and values.
    fn arrangements(&self, at: usize, so_far: &mut Vec<Filling>, found: &mut Vec<Vec<Filling>>) {
        let Some(word) = self.sentence.words.get(at).filter(|_| found.len() < ARRANGEMENTS_MAX) else {
            return found.extend((at == self.sentence.words.len()).then(|| so_far.clone()));
        };
        for mention in &self.mentions[at] {
            so_far.push(mention.clone());
            self.arrangements(mention.span.end, so_far, found);
            so_far.pop();
        }
        let is_a_name = self.mentions[at].iter().any(|mention| {
            mention.device.is_some() && mention.span.len() > 1 || is_place(&mention.slot) || mention.slot == DURATION
        });
        if !is_a_name && (self.is_idle_at(at) || word.key == "%" || self.book.usage.knows(&word.key)) {
            self.arrangements(at + 1, so_far, found);
        }
    }

    /// The base's call with this sentence's values, and for this sentence's place.
    fn like(&self, base: &Outline, pattern: &[&str], fillings: &[Filling]) -> Option<Vote> {
        let (usage, instances): (_, &[Instance]) = (&self.book.usage, &self.book.wordings[&base.key]);
        let theirs: Vec<&str> = pieces(&base.key).collect();
        let (places, mut values): (Vec<&Filling>, Vec<&Filling>) =
            fillings.iter().partition(|filling| is_place(&filling.slot));
        let opener =
            |pattern: &[&str]| pattern.first().filter(|word| opens_a_question(word)).map(|word| (*word).to_owned());
        let around = |pattern: &[&'_ str], slot: &str| -> Vec<[String; 2]> {
            let word =
                |at: Option<usize>| at.and_then(|at| pattern.get(at)).map_or(String::new(), |word| (*word).to_owned());
            (0..pattern.len())
                .filter(|at| pattern[*at] == slot)
                .map(|at| [word(at.checked_sub(1)), word(Some(at + 1))])
                .collect()
        };
        // Only the words beside them tell two numbers apart.
        let are_numbers_alike = [NUMBER, DURATION].iter().all(|slot| {
            let (own, other) = (around(pattern, slot), around(&theirs, slot));
            own.len() < 2
                || own
                    .iter()
                    .zip(&other)
                    .all(|(own, other)| (0..2).any(|side| own[side] == other[side] && !own[side].is_empty()))
        });
        if places.len() > 1
            || base.places > 1
            || opener(pattern) != opener(&theirs)
            || !are_numbers_alike
            || !self.has_the_mood_of(theirs[0], instances)
        {
            return None;
        }
        if fillings.iter().any(|filling| ["lock", "alarm"].iter().any(|kind| filling.kind.starts_with(kind))) {
            return None;
        }
        let mut fill = |slot: &&str| match is_place(slot) {
            true => Some(Filling { slot: (*slot).to_owned(), value: "".into(), ..Filling::default() }),
            false => Some(values.remove(values.iter().position(|value| value.slot == *slot)?).clone()),
        };
        let ordered: Vec<Filling> =
            theirs.iter().filter(|piece| is_slot(piece)).map(&mut fill).collect::<Option<_>>()?;
        let room = self.scene.room.as_deref();
        let mut vote = self
            .book
            .vote(instances, &ordered, room)
            .ok()
            .filter(|vote| vote.call.tool == base.tool && vote.generalization <= Generalization::OtherKind)?;
        let own_place =
            ordered.iter().find(|filling| is_place(&filling.slot)).map(|filling| filling.slot.trim_matches(['{', '}']));
        let has_device = base.slots.iter().any(|slot| is_device(slot));
        if let Some(own_place) = own_place {
            vote.call.arguments.shift_remove(own_place).filter(|value| value == "")?;
        }
        let takes = |place: &str| usage.places.contains(&(base.tool.clone(), place.to_owned(), has_device));
        match places.first() {
            Some(place) => {
                let is_local = !has_device && (!vote.from_room.is_empty() || takes(&place.slot));
                let takes_it = takes(&place.slot)
                    || (takes("{area}") || takes("{floor}") || !vote.from_room.is_empty())
                        && usage.places.iter().any(|known| known.1 == place.slot);
                vote.from_room.iter().for_each(|room| drop(vote.call.arguments.shift_remove(room)));
                if !takes_it
                    || vote.call.arguments.keys().any(|name| is_place(name))
                    || !(own_place.is_some() || is_local || has_device)
                {
                    return None;
                }
                vote.call
                    .arguments
                    .insert(name_in(place.slot.trim_matches(['{', '}'])).to_owned(), place.value.clone());
            }
            None => {
                let unplaced = usage
                    .outlines
                    .iter()
                    .filter(|other| other.tool == base.tool && other.places == 0 && other.slots == base.slots);
                let are_local: BTreeSet<bool> = unplaced.map(|other| other.facts.contains(HERE)).collect();
                let says_here = telling_words(pattern).iter().any(|word| usage.means_here(word));
                let is_wide = |pattern: &[&str]| pattern.iter().any(|word| widens(word));
                // "All the lights" may be the house's, unless the same was said of the room.
                let was_here = own_place.is_some() || base.words.iter().any(|word| usage.means_here(word));
                if !says_here && !has_device && (is_wide(pattern) && was_here || is_wide(pattern) != is_wide(&theirs)) {
                    return None;
                }
                let is_local = match (says_here, Vec::from_iter(are_local).as_slice()) {
                    (true, _) => true,
                    (false, [only]) => *only,
                    (false, []) if has_device => false,
                    _ => return None,
                };
                match (is_local, own_place) {
                    (true, Some("area")) => drop(vote.call.arguments.insert("area".to_owned(), room?.into())),
                    (true, _) if vote.from_room.is_empty() => return None,
                    _ => {}
                }
            }
        }
        Some(vote)
    }

    pub fn by_analogy(&self) -> Read {
        let (usage, mut arrangements, mut readings) = (&self.book.usage, Vec::new(), Vec::new());
        self.arrangements(0, &mut Vec::new(), &mut arrangements);
        for fillings in arrangements {
            let pattern = pattern_of(self.sentence, &fillings);
            let pattern: Vec<&str> = pattern.iter().map(String::as_str).collect();
            let (words, slots) = (telling_words(&pattern), other_slots(&pattern));
            let has_place = fillings.iter().any(|filling| is_place(&filling.slot));
            let Some(tool) = usage.likeliest_tool(&words, &slots) else { continue };
            let bases = usage.outlines.iter().filter(|base| base.slots == slots && base.tool == tool);
            for base in bases.filter(|base| usage.is_like(base, &words, has_place)) {
                let vote =
                    self.like(base, &pattern, &fillings).filter(|vote| vote.generalization != Generalization::OneVote);
                readings.extend(vote.map(|vote| {
                    CommandReading::new(Vote { generalization: Generalization::Analogy, ..vote }, fillings.clone())
                }));
            }
        }
        let first = readings.pop().ok_or(None)?;
        self.check_listed(&first.call)?;
        if !self.unsaid(&first.call).is_empty() {
            return Err(Some("it is a new wording, and names no device".to_owned()));
        }
        match readings.iter().all(|other| other.call.key() == first.call.key()) {
            true => Ok(first),
            false => Err(Some("it can be read in two ways".to_owned())),
        }
    }
}
