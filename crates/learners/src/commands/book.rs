//! Learns wordings from commands: what each has meant, and what holds across all of them.

use super::align::{Aligned, ArgumentSource, Meaning, Pattern, align};
use super::arguments::{amount_in, is_a_category, is_device, is_place, leaves, name_in, time_part};
use super::filling::{Filling, Way, is_slot, slot_of};
use super::lexicon::Lexicon;
use super::usage::Usage;
use habitus_method::stats::tally;
use habitus_method::tools::{Call, NameSource, Reach};
use habitus_method::{Example, Weight};
use habitus_text::sentence::{Sentence, phrase_of};
use habitus_text::spoken::{is_connective, is_negation, is_particle};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Past this many, a wording forgets its oldest example that says nothing new.
const INSTANCES_MAX: usize = 30;
const SYNONYM_WORDS_MAX: usize = 2;

/// A sample that is short enough to be a command. It has no call if the reply was something else.
pub struct Spoken<'a> {
    pub sample: &'a Example,
    pub sentence: Sentence,
    pub call: Option<Call>,
}

/// One use of a wording.
#[derive(Clone, Serialize, Deserialize)]
pub struct Instance {
    pub order: i64,
    pub keys: Vec<String>,
    pub kinds: Vec<String>,
    /// The word before each slot.
    pub before: Vec<String>,
    pub room: Option<String>,
    /// The devices and places that its call named and its words did not.
    pub unsaid: BTreeSet<String>,
    /// The listed devices and areas that its call named.
    pub listed: BTreeSet<String>,
    pub asks: bool,
    pub successes: usize,
    pub is_verified: bool,
    pub is_correction: bool,
    /// The same words have had other numbers, so these follow from the clock or the like.
    pub has_varied: bool,
    /// `None` where the wording's usual call was wrong.
    pub meaning: Option<Meaning>,
}

/// The numbers that an argument has had.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct NumberRange {
    pub low: f64,
    pub high: f64,
    pub has_fraction: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Book {
    pub is_imitation: bool,
    pub lexicon: Lexicon,
    /// By their pieces, with spaces between.
    pub wordings: BTreeMap<String, Vec<Instance>>,
    pub usage: Usage,
    /// By tool and pointer.
    pub limits: BTreeMap<String, NumberRange>,
    /// The tools that each kind of device, and each device of no known kind, has been used with.
    pub tools: BTreeMap<String, BTreeSet<String>>,
    /// Where a value that is not said comes from, for each argument that nearly always has one source.
    pub habits: BTreeMap<String, ArgumentSource>,
    /// Durations are given as hours, minutes and seconds.
    pub splits_time: bool,
    /// The tools that take a duration in another unit than it is said in.
    pub converting: BTreeSet<String>,
    /// The words of each listed device and area that a call has named.
    pub listed: BTreeSet<String>,
    /// The wording of each example, by its id.
    #[serde(skip)]
    pub patterns: BTreeMap<i64, Pattern>,
}

pub fn key_of(pattern: &[String]) -> String {
    pattern.join("\t")
}

pub fn pieces(key: &str) -> impl Iterator<Item = &str> + Clone {
    key.split('\t')
}

pub fn kind_or_name(filling: &Filling) -> String {
    if filling.kind.is_empty() { format!("={}", filling.key) } else { filling.kind.clone() }
}

/// The source without the number of its slot.
pub fn in_general(source: &ArgumentSource) -> ArgumentSource {
    if let ArgumentSource::Slot(_, way) = source { ArgumentSource::Slot(0, *way) } else { source.clone() }
}

fn numbers(meaning: &Meaning) -> Vec<f64> {
    leaves(&meaning.arguments).iter().filter_map(|(_, value)| value.as_f64()).collect()
}

impl Spoken<'_> {
    pub fn is_answered_by(&self, call: &Call) -> bool {
        self.call.as_ref().is_some_and(|own| {
            own.key() == call.key() || own.effect(&self.sample.scene) == call.effect(&self.sample.scene)
        })
    }

    /// Verified examples only check an imitation.
    pub fn teaches(&self, is_imitation: bool) -> bool {
        self.sample.weight != Weight::Rejected && self.sample.is_observed == is_imitation
    }
}

impl Instance {
    pub fn new(said: &Spoken, fillings: &[Filling], meaning: Option<Meaning>) -> Self {
        let before = |filling: &Filling| said.sentence.words[..filling.span.start].last().map(|word| word.key.clone());
        let reach = said.call.as_ref().filter(|_| meaning.is_some()).map(|call| Reach::of(call, &said.sample.scene));
        let listed = reach.iter().flat_map(Reach::named).filter(|(_, is_listed)| *is_listed);
        Self {
            unsaid: reach.iter().flat_map(|reach| reach.unsaid(&said.sentence)).collect(),
            listed: listed.map(|(name, _)| name.to_owned()).collect(),
            order: said.sample.id.0,
            keys: fillings.iter().map(|filling| filling.key.clone()).collect(),
            kinds: fillings.iter().map(|filling| filling.kind.clone()).collect(),
            before: fillings.iter().map(|filling| before(filling).unwrap_or_default()).collect(),
            room: said.sample.scene.room.clone(),
            asks: said.sentence.asks,
            successes: said.sample.successes,
            is_verified: !said.sample.is_observed,
            is_correction: said.sample.weight == Weight::Binding,
            has_varied: false,
            meaning,
        }
    }
}

/// The words that stand for a value: where two commands differ in a few words and one argument, those are its words.
fn synonyms(all: &[Aligned]) -> Vec<Filling> {
    let mut pairs: BTreeMap<String, BTreeSet<(String, String)>> = BTreeMap::new();
    let distinct: BTreeMap<&Pattern, &Meaning> =
        all.iter().filter_map(|one| Some((&one.pattern, one.meaning.as_ref()?))).collect();
    for (pattern, meaning) in distinct {
        let pattern: Vec<&str> = pattern.iter().map(String::as_str).filter(|piece| *piece != "%").collect();
        for (pointer, sources) in meaning.leaves.iter().filter(|(pointer, _)| !is_a_category(name_in(pointer))) {
            let value = match sources.last() {
                Some(ArgumentSource::Constant(json)) if !sources.contains(&ArgumentSource::Room) => json.as_str(),
                Some(ArgumentSource::Slot(..)) => "",
                _ => continue,
            };
            let others = meaning.leaves.iter().filter(|leaf| leaf.0 != *pointer);
            let fixed = |sources: &[ArgumentSource]| sources.last().filter(|_| sources.len() == 1).map(in_general);
            let rest: Vec<_> = others
                .map(|(pointer, sources)| {
                    (pointer, fixed(sources).filter(|source| matches!(source, ArgumentSource::Constant(_))))
                })
                .collect();
            for (start, length) in
                (0..pattern.len()).flat_map(|start| (1..=SYNONYM_WORDS_MAX).map(move |length| (start, length)))
            {
                let Some(run) = pattern.get(start..start + length).filter(|_| pattern.len() > length) else { continue };
                let is_plain =
                    |word: &&str| !is_slot(word) && !is_particle(word) && !is_negation(word) && !is_connective(word);
                let slot = pattern[..start].iter().filter(|piece| is_slot(piece)).count();
                let is_its_slot =
                    length == 1 && is_slot(run[0]) && matches!(sources[0], ArgumentSource::Slot(own, _) if own == slot);
                if if value.is_empty() { is_its_slot } else { run.iter().all(is_plain) } {
                    let frame = format!(
                        "{pointer}\n{}{rest:?}{:?}{:?}",
                        meaning.tool,
                        &pattern[..start],
                        &pattern[start + length..]
                    );
                    pairs.entry(frame).or_default().insert((run.join(" "), value.to_owned()));
                }
            }
        }
    }
    let mut found: BTreeMap<(String, String), BTreeSet<&String>> = BTreeMap::new();
    for (frame, runs) in &pairs {
        let slot = slot_of(name_in(frame.split('\n').next().unwrap_or_default()));
        for (run, value) in runs.iter().filter(|(_, value)| !value.is_empty()) {
            let differs = |(other_run, other): &(String, String)| {
                other != value && run.split(' ').all(|word| !other_run.split(' ').any(|their| their == word))
            };
            if runs.iter().any(differs) {
                found.entry((slot.clone(), run.clone())).or_default().insert(value);
            }
        }
    }
    let filling = |((slot, key), values): ((String, String), BTreeSet<&String>)| {
        let value = serde_json::from_str(values.first().filter(|_| values.len() == 1)?).ok()?;
        Some(Filling { slot, key, value, ..Filling::default() })
    };
    found.into_iter().filter_map(filling).collect()
}

impl Book {
    pub fn learn(all: &[&Spoken], lists: &[Vec<&str>], is_imitation: bool) -> Self {
        let right = all.iter().filter(|said| said.teaches(is_imitation));
        let calls: Vec<(&Spoken, &Call)> = right.filter_map(|said| Some((*said, said.call.as_ref()?))).collect();
        let units =
            calls.iter().flat_map(|(_, call)| call.arguments.keys()).filter_map(|name| Some(time_part(name)?.1));
        let mut book = Self { is_imitation, splits_time: units.collect::<BTreeSet<_>>().len() >= 2, ..Self::default() };
        let mut aligned: Vec<Aligned> = calls
            .iter()
            .map(|(said, call)| align(&said.sentence, &said.sample.scene, call, &[], book.splits_time))
            .collect();
        // A model's slips would pass for synonyms.
        let synonyms = if is_imitation { Vec::new() } else { synonyms(&aligned) };
        for ((said, call), one) in calls.iter().zip(&mut aligned) {
            let placed = |known: &Filling| {
                Some(Filling::at(&said.sentence, said.sentence.find(&known.key)?, &known.slot, known.value.clone()))
            };
            let known: Vec<Filling> = synonyms.iter().filter_map(placed).collect();
            if !known.is_empty() {
                *one = align(&said.sentence, &said.sample.scene, call, &known, book.splits_time);
            }
        }
        book.learn_values(&aligned, lists);
        book.learn_habits(&calls, &aligned);
        for ((said, _), one) in calls.iter().zip(&aligned) {
            let instance = Instance::new(said, &one.fillings, one.meaning.clone());
            book.listed.extend(instance.listed.iter().map(|name| phrase_of(name)));
            book.patterns.insert(said.sample.id.0, one.pattern.clone());
            book.add(&one.pattern, instance);
        }
        book.usage = Usage::new(&book);
        for said in all.iter().filter(|said| said.call.is_none() || !said.teaches(is_imitation)) {
            book.add_dissent(said);
        }
        book
    }

    fn learn_values(&mut self, aligned: &[Aligned], lists: &[Vec<&str>]) {
        let filled =
            || aligned.iter().flat_map(|one| one.fillings.iter().zip(&one.origins).map(move |pair| (one, pair)));
        for (one, (filling, origin)) in filled() {
            // Devices and the values of schemas come with each request, so one that is gone is not known.
            if !filling.slot.contains([' ', '#']) && !matches!(origin, Some(NameSource::Device | NameSource::Schema(_)))
            {
                self.lexicon.add(filling);
            }
            if let Some(meaning) = one.meaning.as_ref().filter(|_| is_device(&filling.slot) || filling.value.is_array())
            {
                self.tools.entry(kind_or_name(filling)).or_default().insert(meaning.tool.clone());
            }
        }
        let origins = tally(filled().filter_map(|(_, (filling, origin))| Some((origin.clone()?, &filling.slot))));
        let mut origins: Vec<_> = origins.into_iter().collect();
        origins.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        origins.into_iter().for_each(|((origin, slot), _)| self.lexicon.add_origin(origin, slot));
        self.lexicon.complete(lists);
        for (one, meaning) in aligned.iter().filter_map(|one| Some((one, one.meaning.as_ref()?))) {
            for ((pointer, value), (_, sources)) in leaves(&meaning.arguments).iter().zip(&meaning.leaves) {
                let Some(number) = amount_in(value) else { continue };
                let limits = self.limits.entry(format!("{}{pointer}", meaning.tool));
                let limits = limits.or_insert(NumberRange { low: number, high: number, has_fraction: false });
                (limits.low, limits.high) = (limits.low.min(number), limits.high.max(number));
                limits.has_fraction |= number.fract() != 0.0;
                let is_converted = |source: &ArgumentSource| matches!(source, ArgumentSource::Slot(slot, Way::Total(unit)) if one.fillings[*slot].kind != ["h", "m", "s"][*unit]);
                if sources.iter().any(is_converted) {
                    self.converting.insert(meaning.tool.clone());
                }
            }
        }
    }

    fn learn_habits(&mut self, calls: &[(&Spoken, &Call)], aligned: &[Aligned]) {
        let mut unsaid: BTreeMap<(&str, ArgumentSource), (usize, usize, BTreeSet<String>)> = BTreeMap::new();
        for ((said, _), one) in calls.iter().zip(aligned) {
            for (pointer, sources) in one.meaning.iter().flat_map(|meaning| &meaning.leaves) {
                let Some(ArgumentSource::Constant(value)) = sources.last() else { continue };
                let has_device = one.fillings.iter().any(|filling| filling.device.is_some());
                let possible = [
                    (
                        ArgumentSource::Room,
                        said.sample.scene.room.is_some() && !has_device && is_place(name_in(pointer)),
                    ),
                    (ArgumentSource::Slot(0, Way::Kind), has_device),
                    (ArgumentSource::Slot(0, Way::Area), has_device),
                ];
                for (source, _) in possible.into_iter().filter(|(_, is_possible)| *is_possible) {
                    let gives_it = sources.iter().any(|own| in_general(own) == source);
                    let (all, matching, values) = unsaid.entry((name_in(pointer), source)).or_default();
                    (*all, *matching) = (*all + 1, *matching + usize::from(gives_it));
                    if gives_it {
                        values.insert(value.clone());
                    }
                }
            }
        }
        let share = if self.is_imitation { 8 } else { 9 };
        let habits =
            unsaid.into_iter().filter(|(_, (all, matching, values))| 10 * matching >= share * all && values.len() >= 2);
        self.habits = habits.map(|((argument, source), _)| (format!("{argument} {source:?}"), source)).collect();
    }

    pub fn is_habit(&self, pointer: &str, source: &ArgumentSource) -> bool {
        self.habits.contains_key(&format!("{} {:?}", name_in(pointer), in_general(source)))
    }

    fn add(&mut self, pattern: &[String], mut new: Instance) {
        let instances = self.wordings.entry(key_of(pattern)).or_default();
        let is_repeat = |old: &Instance| {
            (&old.keys, &old.room, &old.kinds, old.asks) == (&new.keys, &new.room, &new.kinds, new.asks)
        };
        if !self.is_imitation {
            if instances.iter().any(|old| is_repeat(old) && old.order > new.order) {
                return;
            }
            let differs = |old: &Instance| {
                let both = old.meaning.as_ref().zip(new.meaning.as_ref());
                both.is_some_and(|(old, new)| old.tool == new.tool && numbers(old) != numbers(new))
            };
            let has_varied = instances.iter().any(|old| is_repeat(old) && (old.has_varied || differs(old)));
            instances.retain(|old| !is_repeat(old));
            if has_varied && !new.is_correction {
                (new.meaning, new.has_varied) = (None, true);
            }
        }
        let leaves = |instance: &'_ Instance| {
            instance.meaning.as_ref().map(|meaning| (meaning.tool.clone(), meaning.leaves.clone()))
        };
        if instances.len() >= INSTANCES_MAX
            && let Some(at) = instances.iter().position(|old| {
                let is_from_elsewhere = !old.unsaid.is_empty() && old.room != new.room;
                old.kinds == new.kinds && !is_from_elsewhere && (!old.is_verified || leaves(old) == leaves(&new))
            })
        {
            instances.remove(at);
        }
        instances.insert(instances.partition_point(|old| old.order < new.order), new);
    }

    /// Records a command that the book would answer wrongly.
    fn add_dissent(&mut self, said: &Spoken) {
        let Ok(reading) = self.read(&said.sentence, &said.sample.scene) else { return };
        let is_same = said.is_answered_by(&reading.call);
        if is_same == (said.sample.weight == Weight::Rejected) {
            self.add(
                &super::align::pattern_of(&said.sentence, &reading.fillings),
                Instance::new(said, &reading.fillings, None),
            );
        }
    }
}
