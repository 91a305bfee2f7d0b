//! Turns the chances of a text's spans into the likeliest record, and the chance that all of it is right.

use super::alignment::Tag;
use super::conversion::Conversion;
use super::page::{Conventions, Page};
use super::target::{Item, Shape, Target};
use crate::tagger::{Lattice, Reach, Span};
use serde::{Deserialize, Serialize};

/// A less likely span is not converted, and counts as another value.
const CHANCE_MIN: f32 = 0.0005;

/// What the tags mean.
#[derive(Serialize, Deserialize)]
pub struct Scheme {
    pub targets: Vec<Target>,
    pub tags: Vec<Tag>,
    pub reaches: Vec<Reach>,
    /// Each target's tagger.
    pub layers: Vec<usize>,
    pub conventions: Conventions,
    pub classes: Vec<Class>,
}

/// The texts with one value of the label that decides which fields a record has, such as its intent.
#[derive(Serialize, Deserialize)]
pub struct Class {
    /// For each layer, the tags that its texts have had.
    pub tags: Vec<Vec<u16>>,
    /// For each target: what it is where the text gives nothing, if that has happened.
    pub empties: Vec<Option<String>>,
}

/// A value in the text, with all the spans that give it.
#[derive(Clone)]
pub struct Mention {
    /// The likeliest first.
    pub spans: Vec<Span>,
    pub value: Option<String>,
    chance: f32,
}

pub struct Decoded {
    /// For each target. `None` if it cannot be told.
    pub values: Vec<Option<String>>,
    pub mentions: Vec<Mention>,
    pub doubt: f32,
    /// The doubt in the least likely mention, and the chance of the likeliest span that is left out.
    pub weakest: f32,
    pub rival: f32,
}

impl Scheme {
    pub fn tag(&self, span: Span) -> &Tag {
        &self.tags[usize::from(span.tag)]
    }

    pub fn listed(&self, page: &Page) -> Vec<Span> {
        let of_tag = |(number, tag): (u16, &Tag)| {
            let spans = tag.conversion(&self.targets).spans(page).into_iter().flatten();
            spans.map(move |own| Span { start: own.start as u16, end: own.end as u16, tag: number })
        };
        let mut all: Vec<Span> = (0..).zip(&self.tags).flat_map(of_tag).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Spans with one value are one mention, unless a list may have that value twice.
    fn mentions(&self, shape: &Shape, spans: impl Iterator<Item = (Span, f32, Option<String>)>) -> Vec<Mention> {
        let (mut all, may_be_apart) =
            (Vec::<Mention>::new(), shape.is_distinct() && !matches!(shape, Shape::Objects { .. }));
        let role = |span: Span| (self.tag(span).source, self.tag(span).opens, &self.tag(span).labels);
        for (span, chance, value) in spans {
            let is_same = |known: &&mut Mention| {
                known.value == value
                    && role(known.spans[0]) == role(span)
                    && (may_be_apart || known.spans[0].overlaps(span))
            };
            match all.iter_mut().find(is_same) {
                Some(known) => {
                    // Spans that overlap exclude each other, and others hardly depend on each other.
                    let excludes = known.spans.iter().all(|own| own.overlaps(span));
                    known.chance += if excludes { chance } else { chance * (1.0 - known.chance) };
                    known.spans.push(span);
                }
                None => all.push(Mention { spans: vec![span], value, chance }),
            }
        }
        all
    }

    /// The mentions are in the order of the text.
    fn items(&self, target: &Target, mentions: &[Mention]) -> Option<Vec<Item>> {
        let mut items = Vec::<Vec<Option<String>>>::new();
        for mention in mentions {
            let tag = self.tag(mention.spans[0]);
            if tag.opens || !matches!(target.shape, Shape::Objects { .. }) {
                items.push(vec![None; target.sources.len()]);
            }
            let of_labels = items.last_mut()?.iter_mut().zip(&target.sources).filter(|(_, source)| source.is_none());
            of_labels.zip(&tag.labels).for_each(|((own, _), label)| *own = Some(label.clone()));
            if items.last_mut()?[tag.source].replace(mention.value.clone()?).is_some() {
                return None;
            }
        }
        let filled = |item: Vec<Option<String>>| {
            let each = item.into_iter().zip(&target.sources);
            each.map(|(value, source)| value.or_else(|| source.as_ref()?.default.clone())).collect()
        };
        items.into_iter().map(filled).collect()
    }

    /// `lattices` has one for each layer.
    pub fn decode(&self, page: &Page, class: usize, lattices: &[Lattice]) -> Decoded {
        let marginals: Vec<_> = lattices.iter().map(Lattice::marginals).collect();
        let edges = lattices.iter().zip(&marginals).flat_map(|(lattice, own)| lattice.edges.iter().zip(&own.edges));
        let mut likely: Vec<(Span, f32)> =
            edges.map(|(edge, chance)| (edge.span, *chance)).filter(|(_, own)| *own >= CHANCE_MIN).collect();
        likely.sort_by(|a, b| b.1.total_cmp(&a.1));

        let mut order: Vec<usize> = (0..self.targets.len()).collect();
        let is_derived = |tag: &Tag| matches!(tag.conversion(&self.targets), Conversion::DaysAfter(_));
        order.sort_by_key(|at| self.tags.iter().any(|tag| tag.target == *at && is_derived(tag)));
        let (mut values, mut chosen) = (vec![None::<String>; self.targets.len()], Vec::<Mention>::new());
        for at in order {
            let (target, empty) = (&self.targets[at], &self.classes[class].empties[at]);
            let record = |field: usize| values[self.targets.iter().position(|own| own.field == field)?].as_deref();
            let value = |span: Span| {
                self.tag(span).conversion(&self.targets).value(page, span.pieces(), &self.conventions, &record)
            };
            let spans = likely.iter().filter(|(span, _)| self.tag(*span).target == at);
            let mut mentions = self.mentions(&target.shape, spans.map(|(span, chance)| (*span, *chance, value(*span))));
            mentions.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            let likelier_than_not =
                mentions.partition_point(|mention| mention.chance > 0.5).max(usize::from(empty.is_none()));
            mentions.truncate(if matches!(target.shape, Shape::One) {
                likelier_than_not.min(1)
            } else {
                likelier_than_not
            });
            mentions.sort_by_key(|mention| {
                mention
                    .spans
                    .iter()
                    .filter(|own| likely.iter().any(|(span, chance)| span == *own && *chance > 0.2))
                    .min()
                    .copied()
            });
            values[at] = match mentions.is_empty() {
                true => empty.clone(),
                false => self.items(target, &mentions).map(|items| target.shape.write(&items)),
            };
            chosen.extend(mentions);
        }

        // The chance that no other span is tagged, and then that each mention has one of its own.
        let is_chosen = |span: Span| chosen.iter().any(|mention| mention.spans.contains(&span));
        let (mut log_chance, mut kept) = (0.0, Vec::<(Span, f32)>::new());
        for (lattice, all) in lattices.iter().zip(&marginals) {
            let narrowed = lattice.only(is_chosen);
            let own = narrowed.marginals();
            log_chance += own.total - all.total;
            kept.extend(narrowed.edges.iter().map(|edge| edge.span).zip(own.edges));
        }
        for mention in &chosen {
            let own = kept
                .iter()
                .filter(|(span, _)| mention.spans.contains(span))
                .map(|(span, chance)| (*span, *chance, None));
            let chance = self.mentions(&Shape::One, own).first().map_or(0.0, |own| own.chance);
            log_chance += libm::log(chance.min(1.0).into());
        }
        Decoded {
            values,
            doubt: -libm::expm1(log_chance.min(0.0)) as f32,
            weakest: chosen.iter().map(|mention| 1.0 - mention.chance).fold(0.0, f32::max),
            rival: likely.iter().find(|(span, _)| !is_chosen(*span)).map_or(0.0, |(_, chance)| *chance),
            mentions: chosen,
        }
    }
}
