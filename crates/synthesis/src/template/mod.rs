//! Templates: wordings with typed slots. A template reads the whole request, or none of it.

pub(crate) mod codes;
mod expression;
mod filling;
mod free_text;
pub mod induce;
mod number_words;
mod pattern;
mod slot;

pub use filling::{Answered, DateOrder, Filling, Utterance};
pub use pattern::{Item, Pattern, SlotKind};
pub use slot::{SlotRole, SlotType};

use habitus_method::Commons;
use habitus_method::Value;
use habitus_text::vocabulary::changes_meaning;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// How a request's slots become values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SlotParser {
    pub pattern: Pattern,
    pub keeps_stop: bool,
    pub date_order: Option<DateOrder>,
    /// Every slot is taken as the characters typed.
    pub as_text: bool,
}

impl SlotParser {
    pub fn fill<'a>(&self, request: &'a Utterance) -> Option<Vec<Filling<'a>>> {
        request.fill(&self.pattern, self.keeps_stop)
    }

    pub fn values(&self, fillings: &[Filling]) -> Option<Vec<Value>> {
        let value =
            |filling: &Filling| if self.as_text { Some(filling.text().into()) } else { filling.value(self.date_order) };
        fillings.iter().map(value).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Template {
    pub reading: SlotParser,
    pub slots: Vec<SlotType>,
    /// The text around the slots as one example has it, for display.
    between: Vec<String>,
    links: Vec<SlotLink>,
}

/// Two slots whose words go together in the examples, as the units in "3 cm by 4 cm".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SlotLink {
    slots: [usize; 2],
    /// `None` where the two were always the same word.
    pairs: Option<BTreeSet<[String; 2]>>,
}

impl SlotLink {
    fn between(slots: [usize; 2], types: &[SlotType], examples: &[&[Filling]]) -> Option<Self> {
        let pairs: BTreeSet<[String; 2]> =
            examples.iter().map(|example| slots.map(|slot| example[slot].key())).collect();
        if pairs.len() > 1
            && pairs.iter().all(|[a, b]| a == b)
            && (examples.len() > 3 || examples[0][slots[0]].kind == SlotKind::Text)
        {
            return Some(Self { slots, pairs: None });
        }
        let [SlotType::OneOf(first), SlotType::OneOf(second)] = slots.map(|slot| &types[slot]) else { return None };
        let one_decides_the_other = pairs.len() == first.len().max(second.len());
        let has_meaning = |words: &BTreeSet<String>| words.iter().flat_map(|key| key.split(' ')).any(changes_meaning);
        let is_linked =
            one_decides_the_other || has_meaning(first) && has_meaning(second) || !first.is_disjoint(second);
        (is_linked && first.len().min(second.len()) > 1).then_some(Self { slots, pairs: Some(pairs) })
    }

    fn holds(&self, fillings: &[Filling]) -> bool {
        let pair = self.slots.map(|slot| fillings[slot].key());
        self.pairs.as_ref().map_or(pair[0] == pair[1], |pairs| pairs.contains(&pair))
    }
}

impl Template {
    /// The narrowest template that covers the examples, of which there is at least one.
    pub fn covering(reading: SlotParser, examples: &[&[Filling]], roles: &[SlotRole]) -> Self {
        let column = |slot: usize| examples.iter().map(|example| example[slot]).collect::<Vec<_>>();
        let slots: Vec<SlotType> = roles
            .iter()
            .enumerate()
            .map(|(slot, role)| SlotType::covering(&column(slot), *role, reading.as_text))
            .collect();
        let pairs = (0..slots.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        let links = pairs.filter_map(|pair| SlotLink::between(pair, &slots, examples)).collect();
        let shown =
            examples.iter().find(|example| example.iter().all(|filling| filling.key() != "1")).unwrap_or(&examples[0]);
        let (mut between, mut at) = (Vec::new(), 0);
        for filling in *shown {
            between.push(filling.source[at..filling.bytes().start].to_owned());
            at = filling.bytes().end;
        }
        between.push(shown[0].source[at..].to_owned());
        Self { reading, slots, between, links }
    }

    /// The slots' values, or why the request is outside what the examples showed.
    pub fn accept(&self, fillings: &[Filling]) -> Result<Vec<Value>, String> {
        for (slot, filling) in self.slots.iter().zip(fillings) {
            if let Some(objection) = slot.objection(filling) {
                return Err(format!("“{}” {objection}", filling.text()));
            }
        }
        if let Some(words) = number_words::ambiguous(fillings) {
            return Err(format!("“{words}” may be one number or two"));
        }
        if let Some(link) = self.links.iter().find(|link| !link.holds(fillings)) {
            let [first, second] = link.slots.map(|slot| fillings[slot].text());
            return Err(format!("no example had “{first}” together with “{second}”"));
        }
        self.reading
            .values(fillings)
            .ok_or_else(|| "the examples do not show whether this date's day or month comes first".to_owned())
    }

    pub fn is_well_formed(&self) -> bool {
        let slots = self.reading.pattern.kinds().count();
        self.slots.len() == slots
            && self.between.len() == slots + 1
            && self.links.iter().flat_map(|link| link.slots).all(|slot| slot < slots)
    }

    /// The one value that a slot had in every example.
    pub fn pinned(&self, slot: usize) -> Option<&str> {
        match &self.slots[slot] {
            SlotType::OneOf(seen) if seen.len() == 1 => seen.first().map(String::as_str),
            _ => None,
        }
    }

    /// The text just before and just after a slot.
    pub fn around(&self, slot: usize) -> (&str, &str) {
        (&self.between[slot], &self.between[slot + 1])
    }

    /// The wording with `show(slot)` in the place of each slot that varies.
    pub fn display(&self, show: impl Fn(usize) -> String) -> String {
        let filled =
            |slot: usize| self.pinned(slot).map_or_else(|| show(slot), str::to_owned) + &self.between[slot + 1];
        self.between[0].clone() + &(0..self.slots.len()).map(filled).collect::<String>()
    }
}

impl Template {
    /// Drops the values that are single people's. Says whether it can do without them, and has no such words itself.
    pub(crate) fn share(&mut self, commons: &dyn Commons) -> bool {
        for pairs in self.links.iter_mut().filter_map(|link| link.pairs.as_mut()) {
            pairs.retain(|pair| pair.iter().all(|value| commons.shares(value)));
        }
        let can_be_filled = |slot: &mut SlotType| match slot {
            SlotType::OneOf(seen) | SlotType::Numbers { separators: seen, .. } => {
                seen.retain(|value| commons.shares(value));
                !seen.is_empty()
            }
            SlotType::Text(free) => {
                free.share(commons);
                true
            }
            _ => true,
        };
        self.slots.iter_mut().all(can_be_filled)
            && self.between.iter().all(|text| commons.shares(text))
            && !self.reading.pattern.fixed().any(|word| commons.is_private(word))
    }
}
