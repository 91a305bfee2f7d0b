//! Finds a call's arguments in the sentence that asked for it.

use super::arguments::{is_a_category, is_device, leaves, name_in, with_durations_joined};
use super::filling::{DURATION, Filling, Way, slot_of};
use super::lexicon::{TIMER, cuts, device_spans, listed, spans};
use habitus_method::conversation::has_clock;
use habitus_method::tools::{Call, NameSource, Scene, kind_by_name};
use habitus_text::sentence::{Sentence, phrase_of};
use habitus_text::spoken::{is_idle, is_particle, leans_on_the_clock};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::ops::Range;

/// A wording: its words without the idle ones, and its slots.
pub type Pattern = Vec<String>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ArgumentSource {
    Slot(usize, Way),
    /// The room of the satellite that heard it.
    Room,
    /// As JSON.
    Constant(String),
}

/// A call, with every source that would give each of its values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meaning {
    pub tool: String,
    pub arguments: Value,
    pub leaves: Vec<(String, Vec<ArgumentSource>)>,
}

pub struct Aligned {
    pub pattern: Pattern,
    pub fillings: Vec<Filling>,
    /// The list that each filling was found in.
    pub origins: Vec<Option<NameSource>>,
    /// `None` if a value depends on the clock.
    pub meaning: Option<Meaning>,
}

pub fn pattern_of(sentence: &Sentence, fillings: &[Filling]) -> Pattern {
    let piece = |(at, word): (usize, &habitus_text::sentence::Word)| match fillings
        .iter()
        .find(|filling| filling.span.contains(&at))
    {
        Some(filling) => (filling.span.start == at).then(|| filling.slot.clone()),
        None => (!is_idle(&word.key)).then(|| word.key.clone()),
    };
    sentence.words.iter().enumerate().filter_map(piece).collect()
}

impl Meaning {
    pub fn has_the_shape_of(&self, other: &Self) -> bool {
        self.tool == other.tool && self.leaves.iter().map(|leaf| &leaf.0).eq(other.leaves.iter().map(|leaf| &leaf.0))
    }
}

struct Aligner<'a> {
    sentence: &'a Sentence,
    scene: &'a Scene,
    devices: Vec<Range<usize>>,
    found: Vec<(Filling, Option<NameSource>)>,
}

impl Aligner<'_> {
    fn is_free(&self, span: &Range<usize>) -> bool {
        !cuts(span, &self.devices)
            && self.found.iter().all(|(taken, _)| taken.span.end <= span.start || span.end <= taken.span.start)
    }

    fn named(&self, tool: &str, argument: &str, value: &str) -> Option<(Filling, Option<NameSource>)> {
        let (slot, phrase, sentence) = (slot_of(argument), phrase_of(value), self.sentence);
        let is_a_timer = is_device(argument) && Call::tool_words(tool).iter().any(|word| word == TIMER);
        let at = |span: Range<usize>| {
            let said = sentence.phrase(span.clone());
            let is_it = |named: &&habitus_method::tools::Named| match &named.origin {
                NameSource::Schema(own) => own == argument && named.value == value,
                origin => {
                    let is_named =
                        [&named.value, &named.main_name].iter().any(|name| name.to_lowercase() == value.to_lowercase());
                    is_named
                        && !is_a_timer
                        && (*origin == NameSource::Device) == is_device(argument)
                        && (is_device(argument) || super::arguments::is_place(argument))
                }
            };
            if let Some(named) = self.scene.named(&said).find(is_it) {
                return Some((listed(sentence, span, &slot, named), Some(named.origin.clone())));
            }
            let kind = match self.scene.named(&said).find(|named| named.origin == NameSource::Device) {
                _ if is_a_timer => TIMER,
                _ if said != phrase || !is_device(argument) => "",
                Some(device) => &device.kind,
                None => kind_by_name(value).unwrap_or_default(),
            };
            (said == phrase)
                .then(|| (Filling { kind: kind.to_owned(), ..Filling::at(sentence, span, &slot, value.into()) }, None))
        };
        let is_a_value = !is_a_category(argument) && !is_particle(&phrase);
        spans(sentence).filter(|span| is_a_value && self.is_free(span)).find_map(at)
    }
}

/// `known` has the values that other words stand for, such as 100 for "max".
pub fn align(sentence: &Sentence, scene: &Scene, call: &Call, known: &[Filling], splits_time: bool) -> Aligned {
    let mut aligner = Aligner { sentence, scene, devices: device_spans(sentence, scene), found: Vec::new() };
    let amounts: Vec<Filling> = (0..sentence.words.len()).flat_map(|start| Filling::amounts(sentence, start)).collect();
    let durations = amounts.iter().filter(|amount| amount.slot == DURATION && splits_time).map(|amount| &amount.value);
    let arguments = with_durations_joined(&call.arguments, &durations.collect::<Vec<_>>());
    let mut open = leaves(&arguments);
    let gives = |filling: &Filling, value: &Value| Way::all().any(|way| way.of(filling).as_ref() == Some(value));

    // The longest first, so that the room in "Bedroom Lamp" is not taken for an area.
    open.sort_by_key(|(_, value)| std::cmp::Reverse(value.as_str().map_or(0, str::len)));
    open.retain(|(pointer, value)| {
        let is_an_amount = amounts
            .iter()
            .any(|amount| gives(amount, value) && Way::Typed.of(amount).is_none_or(|_| amount.value == *value));
        let argument = name_in(pointer);
        let found =
            value.as_str().filter(|_| !is_an_amount).and_then(|value| aligner.named(&call.tool, argument, value));
        let is_synonym =
            |other: &&Filling| other.slot == slot_of(argument) && other.value == *value && aligner.is_free(&other.span);
        let found = found
            .or_else(|| known.iter().find(is_synonym).filter(|_| !is_an_amount).map(|other| (other.clone(), None)));
        found.map(|found| aligner.found.push(found)).is_none()
    });
    for amount in amounts {
        if aligner.is_free(&amount.span) && open.iter().any(|(_, value)| gives(&amount, value)) {
            aligner.found.push((amount, None));
        }
    }
    aligner.found.sort_by_key(|(filling, _)| filling.span.start);
    let (fillings, origins): (Vec<Filling>, _) = aligner.found.into_iter().unzip();

    let leaf = |(pointer, value): (String, Value)| {
        let all =
            fillings.iter().enumerate().flat_map(|(slot, filling)| Way::all().map(move |way| (slot, way, filling)));
        let matching = all.filter(|(_, way, filling)| way.of(filling).as_ref() == Some(&value));
        let mut sources: Vec<ArgumentSource> = matching.map(|(slot, way, _)| ArgumentSource::Slot(slot, way)).collect();
        let is_said = |source: &ArgumentSource| !matches!(source, ArgumentSource::Slot(_, Way::Kind | Way::Area));
        if sources.iter().any(is_said) {
            sources.retain(is_said);
        } else {
            if scene.room.as_deref().is_some_and(|room| value == room) {
                sources.push(ArgumentSource::Room);
            }
            let may_be_stale = |json: &String| {
                has_clock(json) || value.is_number() && sentence.words.iter().any(|word| leans_on_the_clock(&word.key))
            };
            sources.push(ArgumentSource::Constant(Some(value.to_string()).filter(|json| !may_be_stale(json))?));
        }
        Some((pointer, sources))
    };
    let leaves: Option<Vec<_>> = leaves(&arguments).into_iter().map(leaf).collect();
    let meaning = leaves.map(|leaves| Meaning { tool: call.tool.clone(), arguments, leaves });
    Aligned { pattern: pattern_of(sentence, &fillings), fillings, origins, meaning }
}
