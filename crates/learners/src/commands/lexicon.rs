//! The values that commands name, whichever wording they were learned in.

use super::arguments::{is_a_category, is_device, is_place};
use super::filling::{Filling, slot_of};
use super::open::OpenSlot;
use habitus_method::Commons;
use habitus_method::tools::{NameSource, Named, Scene, kind_by_name};
use habitus_text::sentence::{Sentence, phrase_of};
use habitus_text::spoken::is_particle;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const VALUE_WORDS_MAX: usize = 12;
/// A name with this many digits is a code, such as an order number, and no device.
const CODE_DIGITS_MIN: usize = 3;
/// The kind of a name that its user makes up.
pub const TIMER: &str = "timer";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LexiconEntry {
    slot: String,
    value: Value,
    kind: String,
    typed: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Lexicon {
    /// By the words that say them.
    entries: BTreeMap<String, Vec<LexiconEntry>>,
    /// The slot that each kind of listed name fills.
    origins: Vec<(NameSource, String)>,
    open: BTreeMap<String, OpenSlot>,
}

pub fn listed(sentence: &Sentence, span: Range<usize>, slot: &str, named: &Named) -> Filling {
    let device = (named.origin == NameSource::Device).then(|| (named.main_name.clone(), named.area.clone()));
    Filling { kind: named.kind.clone(), device, ..Filling::at(sentence, span, slot, named.value.as_str().into()) }
}

pub fn spans(sentence: &Sentence) -> impl Iterator<Item = Range<usize>> + use<> {
    let count = sentence.words.len();
    (0..count).flat_map(move |start| (start + 1..=count.min(start + VALUE_WORDS_MAX)).rev().map(move |end| start..end))
}

/// Where the sentence names a listed device. A reading that cuts one of these apart is void.
pub fn device_spans(sentence: &Sentence, scene: &Scene) -> Vec<Range<usize>> {
    let is_a_device = |span: &Range<usize>| {
        scene.named(&sentence.phrase(span.clone())).any(|named| named.origin == NameSource::Device)
    };
    spans(sentence).filter(is_a_device).collect()
}

pub fn cuts(span: &Range<usize>, devices: &[Range<usize>]) -> bool {
    let overlaps = |device: &&Range<usize>| device.start < span.end && span.start < device.end;
    devices.iter().filter(overlaps).any(|device| device.start < span.start || device.end > span.end)
}

impl Lexicon {
    pub fn add(&mut self, filling: &Filling) {
        let entry = LexiconEntry {
            slot: filling.slot.clone(),
            value: filling.value.clone(),
            kind: filling.kind.clone(),
            typed: filling.typed.clone(),
        };
        let same = self.entries.entry(filling.key.clone()).or_default();
        same.retain(|known| (&known.slot, &known.kind) != (&entry.slot, &entry.kind));
        same.push(entry);
    }

    pub fn add_origin(&mut self, origin: NameSource, slot: &str) {
        self.origins.push((origin, slot.to_owned()));
    }

    fn values_of<'a>(&'a self, slot: &'a str) -> impl Iterator<Item = (&'a String, &'a LexiconEntry)> {
        self.entries.iter().flat_map(move |(key, same)| {
            same.iter().filter(move |entry| entry.slot == slot).map(move |entry| (key, entry))
        })
    }

    /// Takes the other items of a list that holds two known values, and finds the arguments that take any text.
    pub fn complete(&mut self, lists: &[Vec<&str>]) {
        let slots: BTreeSet<String> = self.entries.values().flatten().map(|entry| entry.slot.clone()).collect();
        for slot in slots {
            let known = |item: &str| self.entries.get(&phrase_of(item))?.iter().find(|entry| entry.slot == slot);
            let mut more = Vec::new();
            for list in lists {
                let found: Vec<(&str, &LexiconEntry)> =
                    list.iter().filter_map(|item| Some((*item, known(item)?))).collect();
                let written =
                    |change: fn(&str) -> String| found.iter().all(|(item, entry)| entry.value == change(item));
                let changes: [fn(&str) -> String; 3] =
                    [str::to_owned, str::to_lowercase, |item| item.to_lowercase().replace(' ', "_")];
                let Some(change) = changes.into_iter().find(|change| found.len() >= 2 && written(*change)) else {
                    continue;
                };
                more.extend(
                    list.iter()
                        .filter(|item| known(item).is_none() && item.split(' ').count() <= 5)
                        .map(|item| (phrase_of(item), change(item))),
                );
                more.push(Default::default());
            }
            let is_listed = !more.is_empty();
            for (key, value) in more.into_iter().filter(|(key, _)| !key.is_empty()) {
                let kind = kind_by_name(&value).filter(|_| is_device(&slot)).unwrap_or_default().to_owned();
                self.add(&Filling { slot: slot.clone(), key, value: value.into(), kind, ..Filling::default() });
            }
            let entries: Vec<(&String, &LexiconEntry)> =
                self.values_of(&slot).filter(|_| !is_listed && !is_place(&slot)).collect();
            let is_a_code = |key: &str| key.matches(char::is_numeric).count() >= CODE_DIGITS_MIN;
            let kind = if is_device(&slot) && !entries.iter().all(|(key, _)| is_a_code(key)) { TIMER } else { "" };
            let made_up = entries.iter().filter(|(_, entry)| entry.kind == kind && entry.value.is_string());
            let open = OpenSlot::new(kind, made_up.map(|(key, entry)| (key.as_str(), entry.typed.as_str())).collect());
            self.open.extend(open.map(|open| (slot, open)));
        }
    }

    /// The known values that the sentence holds, by the word that they start at, the longest first.
    pub fn mentions(&self, sentence: &Sentence, scene: &Scene) -> Vec<Vec<Filling>> {
        let mut found = vec![Vec::<Filling>::new(); sentence.words.len()];
        let devices = device_spans(sentence, scene);
        for span in spans(sentence).filter(|span| !cuts(span, &devices)) {
            let (phrase, here) = (sentence.phrase(span.clone()), &mut found[span.start]);
            let before = here.len();
            for named in scene.named(&phrase).filter(|_| !is_particle(&phrase)) {
                let slot = match &named.origin {
                    NameSource::Schema(argument) => Some(slot_of(argument)).filter(|_| !is_a_category(argument)),
                    origin => self.origins.iter().find(|(known, _)| known == origin).map(|(_, slot)| slot.clone()),
                };
                here.extend(slot.map(|slot| listed(sentence, span.clone(), &slot, named)));
            }
            for entry in self.entries.get(&phrase).into_iter().flatten() {
                let is_listed = here[before..].iter().any(|other| other.slot == entry.slot && entry.kind != TIMER);
                let filling = Filling {
                    kind: entry.kind.clone(),
                    ..Filling::at(sentence, span.clone(), &entry.slot, entry.value.clone())
                };
                let is_as_said = (self.is_open(&entry.slot)
                    || phrase.parse::<f64>().is_ok()
                    || span.len() > 2 && !is_device(&entry.slot) && !is_place(&entry.slot))
                    && entry.value.as_str().is_some_and(|value| phrase_of(value) == phrase);
                let filling = Filling { is_free_text: is_as_said, ..filling };
                if !is_listed {
                    here.push(filling);
                }
            }
        }
        for (start, here) in found.iter_mut().enumerate() {
            here.extend(Filling::amounts(sentence, start).into_iter().filter(|amount| !cuts(&amount.span, &devices)));
        }
        found
    }

    pub fn share(&mut self, commons: &dyn Commons) {
        self.entries.retain(|key, same| {
            same.retain(|entry| commons.shares(&entry.value.to_string()) && commons.shares(&entry.typed));
            commons.shares(key) && !same.is_empty()
        });
        self.open.values_mut().for_each(|open| open.share(commons));
    }

    pub fn is_open(&self, slot: &str) -> bool {
        self.open.contains_key(slot)
    }

    /// The span as a value that was never heard, if it is like the known ones and nothing in it may be an instruction.
    pub fn new_text(
        &self,
        sentence: &Sentence,
        span: Range<usize>,
        slot: &str,
        is_a_command_word: impl Fn(&str) -> bool,
    ) -> Option<Filling> {
        let (open, filling) = (self.open.get(slot)?, Filling::at(sentence, span.clone(), slot, Value::Null));
        let fits = open.admits(&sentence.words[span], &filling.typed, is_a_command_word);
        fits.then(|| Filling { kind: open.kind.clone(), ..filling })
    }
}
