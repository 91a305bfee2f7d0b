//! What the earlier uses of a wording say that it means with these values.

use super::align::{ArgumentSource, Meaning};
use super::arguments::{amount_in, is_device, is_place, name_in, with_durations_split};
use super::book::{Book, Instance, NumberRange, kind_or_name};
use super::filling::{DURATION, Filling, Way};
use habitus_method::stats::tally;
use habitus_method::tools::{Call, GUARDED_KINDS};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;

/// What turns any one of these on or off does the same for the others.
pub const SWITCHABLE: [&str; 5] = ["light", "switch", "fan", "input_boolean", "humidifier"];
/// This many uses in a row overrule what a wording meant before.
const LATEST: usize = 3;

/// How far an answer goes beyond what was seen. Each kind but the first two must prove itself on held-out folds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Generalization {
    Repeat,
    OtherValues,
    /// The model said so only once.
    OneVote,
    OtherKind,
    NewText,
    Analogy,
}

pub struct Vote {
    pub call: Call,
    pub generalization: Generalization,
    pub support: usize,
    /// The arguments that are the satellite's room.
    pub from_room: Vec<String>,
}

fn device_slots(fillings: &[Filling]) -> impl Iterator<Item = (usize, &Filling)> {
    fillings.iter().enumerate().filter(|(_, filling)| is_device(&filling.slot))
}

impl NumberRange {
    fn admit(self, value: f64) -> bool {
        let (least, most) = (self.low.abs().min(self.high.abs()), self.low.abs().max(self.high.abs()));
        let size = if most <= 100.0 {
            0.0..=100.0
        } else if least <= 100.0 {
            0.0..=10.0 * most
        } else {
            least / 10.0..=10.0 * most
        };
        size.contains(&value.abs())
            && (value >= 0.0 || self.low < 0.0)
            && (value.fract() == 0.0 || self.has_fraction || most <= 100.0 && value.fract() == 0.5)
    }
}

impl Book {
    /// Whether the tool is known to work on such a device, or such a duration.
    pub fn suits(&self, tool: &str, filling: &Filling) -> bool {
        let Some(own) =
            self.tools.get(&kind_or_name(filling)).or((filling.kind.is_empty()).then_some(const { &BTreeSet::new() }))
        else {
            return self.suits_unseen(tool, filling);
        };
        let is_like_another = |(key, others): (&String, &BTreeSet<String>)| {
            key.starts_with('=') && others.contains(tool) && own.is_subset(others)
        };
        own.contains(tool)
            || self.suits_unseen(tool, filling)
            || filling.kind.is_empty() && (own.is_empty() || self.tools.iter().any(is_like_another))
    }

    fn suits_unseen(&self, tool: &str, filling: &Filling) -> bool {
        let switches = || Call::tool_words(tool).iter().any(|word| ["on", "off", "toggle"].contains(&word.as_str()));
        match filling.slot == DURATION {
            true => self.splits_time || self.converting.contains(tool),
            false => (filling.kind.is_empty() || SWITCHABLE.contains(&&*filling.kind)) && switches(),
        }
    }

    fn value(
        &self,
        pointer: &str,
        sources: &[&ArgumentSource],
        fillings: &[Filling],
        room: Option<&str>,
    ) -> Result<(Value, bool), String> {
        let has_habit = sources.iter().any(|source| self.is_habit(pointer, source));
        let (mut values, mut named) = (Vec::new(), BTreeSet::new());
        for source in sources.iter().filter(|source| !has_habit || self.is_habit(pointer, source)) {
            match source {
                ArgumentSource::Slot(slot, way) if way.names() && named.contains(slot) => {}
                ArgumentSource::Slot(slot, way)
                    if *way < Way::Typed
                        && fillings[*slot].is_free_text
                        && sources.contains(&&ArgumentSource::Slot(*slot, Way::Typed)) => {}
                ArgumentSource::Slot(slot, way) if way.names() => {
                    values.extend(way.of(&fillings[*slot]).filter(|_| named.insert(slot)).map(Some))
                }
                ArgumentSource::Slot(slot, way) => values.push(way.of(&fillings[*slot])),
                ArgumentSource::Room => values.push(room.map(Value::from)),
                ArgumentSource::Constant(json) => values.push(serde_json::from_str(json).ok()),
            }
        }
        values.dedup();
        match &values[..] {
            [Some(value)] => Ok((value.clone(), sources.contains(&&ArgumentSource::Room))),
            _ => Err(format!("its examples do not settle `{}`", name_in(pointer))),
        }
    }

    /// The call on which enough of these instances agree.
    fn agreed(&self, pool: &[&Instance], fillings: &[Filling], room: Option<&str>) -> Result<Vote, String> {
        const SPLIT: &str = "this wording has had different answers";
        let meanings: Vec<&Meaning> = pool.iter().filter_map(|instance| instance.meaning.as_ref()).collect();
        let alike = |one: &Meaning| meanings.iter().filter(|other| other.has_the_shape_of(one)).count();
        let model =
            *meanings.iter().max_by_key(|one| alike(one)).ok_or("its usual answer was not right for this wording")?;
        let group: Vec<&Meaning> = meanings.iter().copied().filter(|other| other.has_the_shape_of(model)).collect();
        let best_sources = |leaf: usize| {
            let counts = tally(group.iter().flat_map(|meaning| &meaning.leaves[leaf].1));
            let most = counts.values().copied().max();
            counts.into_iter().filter(|(_, count)| Some(*count) == most).map(|(source, _)| source).collect()
        };
        let chosen: Vec<Vec<&ArgumentSource>> = (0..model.leaves.len()).map(best_sources).collect();
        let supports = |instance: &&&Instance| {
            let has_all = |meaning: &Meaning| {
                meaning
                    .leaves
                    .iter()
                    .zip(&chosen)
                    .all(|((_, own), best)| best.iter().all(|source| own.contains(source)))
            };
            instance.meaning.as_ref().is_some_and(|meaning| meaning.has_the_shape_of(model) && has_all(meaning))
        };
        let supporters: Vec<&&Instance> = pool.iter().filter(supports).collect();
        let needs_all = pool.iter().any(|instance| instance.is_verified);
        if 3 * supporters.len() < if needs_all { 3 } else { 2 } * pool.len() {
            return Err(SPLIT.to_owned());
        }
        let said: BTreeSet<&Vec<String>> = supporters.iter().map(|instance| &instance.keys).collect();
        let is_said_so = said.iter().any(|keys| keys.iter().eq(fillings.iter().map(|filling| &filling.key)));
        let (mut arguments, mut from_room) = (model.arguments.clone(), Vec::new());
        for ((pointer, _), sources) in model.leaves.iter().zip(&chosen) {
            let ((value, is_room), name) = (self.value(pointer, sources, fillings, room)?, name_in(pointer));
            let is_fixed = sources.iter().all(|source| matches!(source, ArgumentSource::Constant(_)));
            // A device or a room that is not said may follow from a value that is.
            if is_fixed && (is_device(name) || is_place(name)) && said.len() < 2 && !is_said_so {
                return Err(format!("`{name}` may depend on its other values"));
            }
            let limits =
                self.limits.get(&format!("{}{pointer}", model.tool)).filter(|_| !self.converting.contains(&model.tool));
            if amount_in(&value).zip(limits).is_some_and(|(value, limits)| !limits.admit(value)) {
                return Err(format!("its `{name}` is unlike its examples'"));
            }
            if is_room {
                from_room.push(name.to_owned());
            }
            arguments.pointer_mut(pointer).into_iter().for_each(|leaf| *leaf = value.clone());
        }
        let is_new = |filling: &Filling| filling.value.is_null();
        let has_worked = supporters.iter().any(|instance| is_said_so && instance.successes >= 2);
        let generalization = if fillings.iter().any(is_new) {
            Generalization::NewText
        } else if self.is_imitation && supporters.len() < 2 && !has_worked {
            Generalization::OneVote
        } else {
            Generalization::OtherValues
        };
        let call = Call { tool: model.tool.clone(), arguments: with_durations_split(arguments) };
        Ok(Vote { call, generalization, support: supporters.len(), from_room })
    }

    pub fn vote(&self, instances: &[Instance], fillings: &[Filling], room: Option<&str>) -> Result<Vote, String> {
        // With no room to mean, "the lights" are all of them.
        let names_its_target = fillings.iter().any(|filling| is_device(&filling.slot) || is_place(&filling.slot));
        let usable = instances.iter().filter(|instance| names_its_target || instance.room.is_some() == room.is_some());
        let those =
            |test: &dyn Fn(&Instance) -> bool| usable.clone().filter(|instance| test(instance)).collect::<Vec<_>>();
        let has_same_kinds =
            |instance: &Instance| device_slots(fillings).all(|(at, filling)| instance.kinds[at] == filling.kind);
        let is_repeat = |instance: &Instance| {
            has_same_kinds(instance)
                && instance.room.as_deref() == room
                && instance.keys.iter().eq(fillings.iter().map(|filling| &filling.key))
        };
        if let Some(repeat) = those(&is_repeat).pop().filter(|_| !self.is_imitation) {
            let meaning = repeat.meaning.as_ref().ok_or("its usual answer was not right for this very command")?;
            let call = Call { tool: meaning.tool.clone(), arguments: with_durations_split(meaning.arguments.clone()) };
            let is_room = |(_, sources): &&(String, Vec<ArgumentSource>)| sources.contains(&ArgumentSource::Room);
            let from_room =
                meaning.leaves.iter().filter(is_room).map(|(pointer, _)| name_in(pointer).to_owned()).collect();
            return Ok(Vote { call, generalization: Generalization::Repeat, support: 1, from_room });
        }
        let (alike, all) = (those(&has_same_kinds), those(&|_| true));
        let vote = if alike.is_empty() {
            let is_guarded = |kind: &str| GUARDED_KINDS.iter().any(|guarded| kind.starts_with(guarded));
            let is_harmless = |instance: &&Instance| {
                !instance.kinds.iter().any(|kind| is_guarded(kind) || kind == super::lexicon::TIMER)
            };
            if all.is_empty()
                || fillings.iter().any(|filling| is_guarded(&filling.kind) || filling.kind == super::lexicon::TIMER)
                || !all.iter().all(is_harmless)
            {
                return Err("this wording has not been used for such a device or room".to_owned());
            }
            let vote = self.agreed(&all, fillings, room)?;
            Vote {
                generalization: if vote.generalization == Generalization::OneVote {
                    Generalization::Analogy
                } else {
                    vote.generalization.max(Generalization::OtherKind)
                },
                ..vote
            }
        } else {
            let same_device =
                those(&|instance| device_slots(fillings).all(|(at, filling)| instance.keys[at] == filling.key));
            let narrower = |pool: &[&Instance], why: String| match pool.len() < alike.len() && !pool.is_empty() {
                true => self.agreed(pool, fillings, room),
                false => Err(why),
            };
            // An exception among the devices must not be outvoted by the others.
            let latest = Some(&alike[alike.len().saturating_sub(LATEST)..])
                .filter(|_| !self.is_imitation && (same_device.len() == alike.len() || same_device.is_empty()));
            (self.agreed(&alike, fillings, room).or_else(|why| narrower(&same_device, why)))
                .or_else(|why| narrower(latest.unwrap_or_default(), why))?
        };
        let is_checked = |filling: &&Filling| is_device(&filling.slot) || filling.slot == DURATION;
        match fillings.iter().filter(is_checked).find(|filling| !self.suits(&vote.call.tool, filling)) {
            Some(filling) => Err(format!("{} has not been used for such as “{}”", vote.call.tool, filling.typed)),
            None => Ok(vote),
        }
    }
}
