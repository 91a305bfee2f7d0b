//! Finds where each example's text says its values, which gives the tagger its tags and its lessons.

use super::conversion::Conversion;
use super::page::Conventions;
use super::source::Row;
use super::target::{Item, Shape, Target};
use crate::forms::fields::is_blank;
use crate::tagger::{Reach, Span};
use serde::{Deserialize, Serialize};
use std::ops::Range;

const TAGS_MAX: usize = 160;
/// Two fields that share a span in more than one in so many examples need a tagger each.
const CLASH_IN: usize = 8;
/// A line break parts the keys of an object as so many pieces do.
const LINE_PIECES: usize = 20;

/// What a span is: a value of one of a target's sources, by one of its conversions.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tag {
    pub target: usize,
    pub source: usize,
    pub conversion: usize,
    /// It is the first span of an object.
    pub opens: bool,
    /// For one span of an object: the values of its keys that are labels, in order.
    pub labels: Vec<String>,
}

/// Each value's possible spans.
pub type Mentions = Vec<Vec<Span>>;

#[derive(Default)]
pub struct Alignment {
    pub tags: Vec<Tag>,
    pub conventions: Conventions,
    /// For each row and target. `None` where a value was not found.
    pub mentions: Vec<Vec<Option<Mentions>>>,
}

/// A span with the conversion that gives the value.
type Place = (Range<usize>, usize);

impl Tag {
    pub fn conversion<'a>(&self, targets: &'a [Target]) -> &'a Conversion {
        self.conversion_in(&targets[self.target])
    }

    fn conversion_in<'a>(&self, target: &'a Target) -> &'a Conversion {
        &target.sources[self.source].as_ref().expect("a label has no span").conversions[self.conversion]
    }
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// For each object, the place of each key that is in the text. The key that is rarest there anchors the others.
fn object_places(row: &Row, all: &[Vec<Vec<Place>>]) -> Vec<Vec<(usize, Place)>> {
    let mut objects: Vec<Vec<(usize, Place)>> = Vec::new();
    let is_free = |objects: &[Vec<(usize, Place)>], place: &Place| {
        !objects.iter().flatten().any(|(_, own)| overlap(&own.0, &place.0))
    };
    for keys in all {
        let from = objects.iter().flatten().next_back().map_or(0, |(_, last)| last.0.end);
        let found = keys.iter().enumerate().filter(|(_, places)| !places.is_empty());
        let anchor = found.min_by_key(|(_, places)| (places.len(), std::cmp::Reverse(places[0].0.len()))).and_then(
            |(key, places)| {
                let free = places.iter().filter(|place| is_free(&objects, place));
                Some((key, free.min_by_key(|(span, _)| (span.start < from, span.start))?.clone()))
            },
        );
        objects.push(anchor.into_iter().collect());
    }
    let anchors: Vec<Option<Range<usize>>> = objects.iter().map(|own| Some(own.first()?.1.0.clone())).collect();
    for (at, anchor) in anchors.iter().enumerate().filter_map(|(at, own)| Some((at, own.as_ref()?))) {
        let between = |(span, _): &Place| span.end.min(anchor.end)..span.start.max(anchor.start);
        let is_beside = |place: &&Place| !anchors.iter().flatten().any(|other| between(place).contains(&other.start));
        let distance = |place: &&Place| {
            let pieces = row.page.pieces.iter().take(between(place).end + 1).skip(between(place).start);
            pieces.map(|piece| if piece.starts_a_line() { LINE_PIECES } else { 1 }).sum::<usize>()
        };
        let anchored = objects[at][0].0;
        for (key, places) in all[at].iter().enumerate().filter(|(key, _)| *key != anchored) {
            let nearest = places.iter().filter(|own| is_free(&objects, own)).filter(is_beside).min_by_key(distance);
            objects[at].extend(nearest.cloned().map(|place| (key, place)));
        }
        objects[at].sort_by_key(|(_, (span, _))| span.start);
    }
    objects
}

impl Alignment {
    pub fn new(rows: &[Row], targets: &[Target]) -> Self {
        let mut alignment = Self::default();
        for row in rows {
            let own = targets.iter().enumerate().map(|(at, target)| alignment.of_target(row, at, target)).collect();
            alignment.mentions.push(own);
        }
        alignment
    }

    fn span(&mut self, pieces: &Range<usize>, tag: Tag) -> Option<Span> {
        if !self.tags.contains(&tag) && self.tags.len() < TAGS_MAX {
            self.tags.push(tag.clone());
        }
        let tag = self.tags.iter().position(|known| *known == tag)? as u16;
        Some(Span { start: pieces.start as u16, end: pieces.end as u16, tag })
    }

    /// For each of the item's sources.
    fn places(&mut self, row: &Row, target: &Target, item: &Item) -> Vec<Vec<Place>> {
        let mut of_value = |conversions: &[Conversion], value: &str| {
            let mut places = Vec::<Place>::new();
            for (at, conversion) in conversions.iter().enumerate().filter(|_| !is_blank(value)) {
                let mut spans = row.find(conversion, value);
                spans.retain(|span| !places.iter().any(|(known, _)| overlap(known, span)));
                places.extend(spans.into_iter().map(|span| (span, at)));
                if let Some((parsed, are_right)) =
                    conversion.readings(&row.page, value, &|field| row.values[field]).first()
                {
                    self.conventions.learn(parsed, *are_right);
                }
            }
            places
        };
        let sources = target.sources.iter().zip(item);
        sources
            .map(|(source, value)| source.as_ref().map_or(Vec::new(), |own| of_value(&own.conversions, value)))
            .collect()
    }

    fn of_target(&mut self, row: &Row, number: usize, target: &Target) -> Option<Mentions> {
        let items = target.shape.items(row.values[target.field]?)?;
        let places: Vec<_> = items.iter().map(|item| self.places(row, target, item)).collect();
        let tag = |source, conversion| Tag { target: number, source, conversion, opens: false, labels: Vec::new() };
        let mut mentions = Mentions::new();
        if !matches!(target.shape, Shape::Objects { .. }) {
            for (item, places) in items.iter().zip(places) {
                let spans = places[0].iter().filter_map(|(span, conversion)| self.span(span, tag(0, *conversion)));
                let mut spans: Vec<Span> = spans.collect();
                if spans.is_empty() && target.empty.as_ref() != Some(&item[0]) {
                    let unknown =
                        target.sources[0].as_ref()?.conversions.iter().position(|own| *own == Conversion::Unknown)?;
                    let words = Conversion::Unknown.spans(&row.page).filter(|all| !all.is_empty())?;
                    spans = words.iter().map(|word| self.span(word, tag(0, unknown))).collect::<Option<_>>()?;
                }
                mentions.extend(Some(spans).filter(|spans| !spans.is_empty()));
            }
            return Some(mentions);
        }
        for (item, places) in items.iter().zip(object_places(row, &places)) {
            let keys = || target.sources.iter().zip(item).enumerate();
            let is_placed = |key: usize| places.iter().any(|(own, _)| *own == key);
            if places.is_empty()
                || keys().any(|(key, (source, value))| {
                    source.as_ref().is_some_and(|own| own.default.as_ref() != Some(value)) && !is_placed(key)
                })
            {
                return None;
            }
            // A label is most likely about what the object names, and not about its count or its price.
            let is_a_name = |(key, (_, at)): &&(usize, Place)| {
                matches!(tag(*key, *at).conversion_in(target), Conversion::Copied(_))
            };
            let carrier = places.iter().find(is_a_name).unwrap_or(&places[0]).0;
            for (at, (key, (span, conversion))) in places.iter().enumerate() {
                let labels = keys()
                    .filter(|(_, (source, _))| source.is_none() && *key == carrier)
                    .map(|(_, (_, value))| value.clone());
                mentions.push(vec![
                    self.span(span, Tag { opens: at == 0, labels: labels.collect(), ..tag(*key, *conversion) })?,
                ]);
            }
        }
        Some(mentions)
    }

    pub fn reaches(&self, rows: &[Row], targets: &[Target]) -> Vec<Reach> {
        // For each tag: its longest span, all its spans, and those that end their line.
        let mut seen = vec![(0, 0, 0); self.tags.len()];
        for (row, of_row) in rows.iter().zip(&self.mentions) {
            for span in of_row.iter().flatten().flatten().flatten() {
                let (longest, all, closing) = &mut seen[usize::from(span.tag)];
                let ends_its_line = row.page.pieces.get(span.pieces().end).is_none_or(|next| next.starts_a_line());
                (*longest, *all, *closing) =
                    (span.pieces().len().max(*longest), *all + 1, *closing + usize::from(ends_its_line));
            }
        }
        let reach = |(tag, (longest, all, closing)): (&Tag, (usize, usize, usize))| match tag.conversion(targets) {
            Conversion::Copied(_) => {
                Reach::Any { longest: longest + longest / 2 + 2, takes_the_rest: 4 * closing >= all }
            }
            _ => Reach::Listed,
        };
        self.tags.iter().zip(seen).map(reach).collect()
    }

    /// Each target's layer. Those of one layer seldom share a span, as an address does with its domain.
    pub fn layers(&self, targets: usize) -> Vec<usize> {
        let clash = |one: usize, other: usize| {
            let both = self.mentions.iter().filter_map(|row| row[one].as_ref().zip(row[other].as_ref()));
            let both = both.filter(|(a, b)| !a.is_empty() && !b.is_empty());
            let are_bound = |a: &[Span], b: &[Span]| a.iter().all(|a| b.iter().all(|b| a.overlaps(*b)));
            let clashes = both.clone().filter(|(a, b)| a.iter().any(|a| b.iter().any(|b| are_bound(a, b)))).count();
            clashes > 1 && CLASH_IN * clashes > both.count()
        };
        let mut layers: Vec<usize> = Vec::new();
        for target in 0..targets {
            let is_free = |layer: &usize| (0..target).all(|other| layers[other] != *layer || !clash(target, other));
            layers.push((0..target).find(is_free).unwrap_or(target));
        }
        layers
    }
}
