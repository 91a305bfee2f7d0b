//! A book without single people's wordings and values, and without a home's devices and rooms.

use super::align::{ArgumentSource, Meaning};
use super::arguments::leaves;
use super::book::{Book, Instance, pieces};
use super::filling::is_slot;
use super::usage::Usage;
use habitus_method::{Commons, ExampleId};
use serde_json::Value;
use std::collections::BTreeMap;

/// Numbers the values that may not be shown, so that uses still vote as they did. A number matches no words, and
/// is no JSON, so it never reaches a call.
struct Veil<'a> {
    commons: &'a dyn Commons,
    numbers: BTreeMap<String, usize>,
}

impl Veil<'_> {
    /// Says whether it had to.
    fn hide(&mut self, text: &mut String) -> bool {
        if self.commons.shares(text) {
            return false;
        }
        let next = self.numbers.len();
        *text = format!("\u{FFFD}{}", self.numbers.entry(text.clone()).or_insert(next));
        true
    }

    fn hide_in_meaning(&mut self, meaning: &mut Meaning) -> bool {
        for source in meaning.leaves.iter_mut().flat_map(|(_, sources)| sources) {
            if let ArgumentSource::Constant(json) = source {
                self.hide(json);
            }
        }
        let mut private = leaves(&meaning.arguments);
        private.retain(|(_, value)| !self.commons.shares(&value.to_string()));
        for (pointer, _) in &private {
            meaning.arguments.pointer_mut(pointer).into_iter().for_each(|leaf| *leaf = Value::Null);
        }
        !private.is_empty()
    }

    fn hide_in(&mut self, instance: &mut Instance) {
        let mut can_be_repeated = true;
        for text in instance.keys.iter_mut().chain(&mut instance.room) {
            can_be_repeated &= !self.hide(text);
        }
        for word in &mut instance.before {
            self.hide(word);
        }
        let unsaid = std::mem::take(&mut instance.unsaid).into_iter();
        instance.unsaid = unsaid
            .map(|mut name| {
                self.hide(&mut name);
                name
            })
            .collect();
        instance.listed.clear();
        let commons = self.commons;
        instance.meaning.take_if(|own| {
            let has_shared_names =
                commons.shares(&own.tool) && !own.leaves.iter().any(|leaf| commons.is_private(&leaf.0));
            // A repeat is answered with its stored arguments.
            !has_shared_names || self.hide_in_meaning(own) && can_be_repeated
        });
    }
}

/// One device's exception cannot be kept without its name, and the rule of the others would be wrong for it.
fn has_exceptions(instances: &[Instance]) -> bool {
    let differ = |one: &Instance, other: &Instance| match (&one.meaning, &other.meaning) {
        (Some(one), Some(other)) => !one.has_the_shape_of(other),
        (one, other) => one.is_some() != other.is_some(),
    };
    instances.iter().any(|one| instances.iter().any(|other| one.kinds == other.kinds && differ(one, other)))
}

impl Book {
    pub fn share(&mut self, commons: &dyn Commons) {
        let mut veil = Veil { commons, numbers: BTreeMap::new() };
        self.wordings.retain(|key, instances| {
            let words = Vec::from_iter(pieces(key).filter(|piece| !is_slot(piece))).join(" ");
            let examples = Vec::from_iter(instances.iter().map(|own| ExampleId(own.order)));
            commons.are_of_several(&examples) && !commons.is_private(&words)
        });
        for instances in self.wordings.values_mut() {
            if !self.is_imitation && has_exceptions(instances) {
                instances.iter_mut().for_each(|own| own.meaning = None);
            }
            instances.iter_mut().for_each(|own| veil.hide_in(own));
        }
        self.lexicon.share(commons);
        self.tools.retain(|kind, _| kind.strip_prefix('=').is_none_or(|name| commons.shares(name)));
        for tools in self.tools.values_mut().chain([&mut self.converting]) {
            tools.retain(|tool| commons.shares(tool));
        }
        self.limits.retain(|argument, _| !commons.is_private(argument));
        self.listed.clear();
        self.usage = Usage::new(self);
    }

    /// Whether a wording, with spaces between its pieces, leads to any call.
    pub fn answers(&self, wording: &str) -> bool {
        let is_its = |key: &str| key.replace('\t', " ") == wording;
        self.wordings.iter().any(|(key, all)| is_its(key) && all.iter().any(|own| own.meaning.is_some()))
    }
}
