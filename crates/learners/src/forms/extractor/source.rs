//! Chooses the conversions that explain a column of values.

use super::conversion::{Conversion, date_in};
use super::page::Page;
use crate::forms::fields::is_blank;
use habitus_method::stats::{commonest, tally};
use serde::{Deserialize, Serialize};
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

/// The conversions are chosen on this many values.
const TRIED_MAX: usize = 200;
const CONVERSIONS_MAX: usize = 3;
/// A further conversion, a word of a lookup, and a value that stands for none each need this many examples.
const EXAMPLES_MIN: usize = 3;
/// Where one value in so many is not found, the tagger learns to tell such texts.
const UNKNOWN_IN: usize = 25;
const WORDS_FOR_A_VALUE_MAX: usize = 4;

/// An example, with the value of each of its reply's fields.
pub struct Row<'a> {
    pub page: Page<'a>,
    pub values: Vec<Option<&'a str>>,
}

/// Where a field, or one key of the objects in a list, gets its values.
#[derive(Clone, Serialize, Deserialize)]
pub struct Source {
    pub conversions: Vec<Conversion>,
    /// The usual value where the text gives none, such as null or 1.
    pub default: Option<String>,
}

/// A source, and the share of the values that it finds in their texts. The default does not count.
pub struct Finding {
    pub source: Source,
    pub found: f32,
    /// The share of the values that are the default.
    pub defaulted: f32,
}

impl Row<'_> {
    pub fn find(&self, conversion: &Conversion, value: &str) -> Vec<std::ops::Range<usize>> {
        conversion.find(&self.page, value, &|field| self.values[field])
    }
}

/// The words and signs that nearly always go with one value, such as `€` with `EUR`.
fn lookup(all: &[(&Row, &str)], unfound: &[(&Row, &str)]) -> BTreeMap<String, String> {
    let words = |row: &Row| row.page.pieces.iter().map(|piece| piece.text.to_lowercase()).collect::<BTreeSet<_>>();
    let (mut table, everywhere) =
        (BTreeMap::new(), LazyCell::new(|| tally(all.iter().flat_map(|(row, _)| words(row)))));
    for (value, count) in
        tally(unfound.iter().map(|(_, value)| *value)).into_iter().filter(|(_, own)| *own >= EXAMPLES_MIN)
    {
        let with = tally(all.iter().filter(|(_, own)| *own == value).flat_map(|(row, _)| words(row)));
        let is_telling = |word: &String| 20 * with[word] >= 19 * everywhere[word];
        let mut left: Vec<BTreeSet<String>> =
            unfound.iter().filter(|(_, own)| *own == value).map(|(row, _)| words(row)).collect();
        let mut chosen = Vec::new();
        while chosen.len() < WORDS_FOR_A_VALUE_MAX {
            let counts = tally(left.iter().flatten().filter(|word| is_telling(word)).cloned());
            let best = counts.into_iter().max_by_key(|(word, count)| (*count, std::cmp::Reverse(word.chars().count())));
            let Some((word, _)) = best.filter(|(_, count)| *count >= EXAMPLES_MIN) else { break };
            left.retain(|own| !own.contains(&word));
            chosen.push((word, value.to_owned()));
        }
        table.extend(chosen.into_iter().filter(|_| 5 * left.len() <= count));
    }
    table
}

impl Source {
    /// `field` is the one that the values belong to.
    pub fn find(values: &[(&Row, &str)], field: usize) -> Finding {
        let stated: Vec<(&Row, &str)> = values.iter().copied().filter(|(_, value)| !is_blank(value)).collect();
        let tried: Vec<_> = stated.iter().copied().step_by(stated.len().div_ceil(TRIED_MAX).max(1)).collect();
        let has_dates = |other: &usize| {
            *other != field && tried.iter().any(|(row, _)| row.values[*other].and_then(date_in).is_some())
        };
        let all = Conversion::all((0..tried.first().map_or(0, |(row, _)| row.values.len())).filter(has_dates));
        let (mut unfound, mut conversions) = (tried.clone(), Vec::new());
        while conversions.len() < CONVERSIONS_MAX {
            let finds = |own: &Conversion, (row, value): &(&Row, &str)| !row.find(own, value).is_empty();
            let (mut best, mut most) =
                (None, if conversions.is_empty() { 0 } else { EXAMPLES_MIN.max(tried.len() / 50) - 1 });
            for own in &all {
                let mut missed = unfound.iter().filter(|pair| !finds(own, pair));
                if most < unfound.len() && missed.nth(unfound.len() - most - 1).is_none() {
                    (best, most) = (Some(own), unfound.iter().filter(|pair| finds(own, pair)).count());
                }
            }
            let Some(best) = best else { break };
            unfound.retain(|pair| !finds(best, pair));
            conversions.push(best.clone());
        }
        // A value that is never spelled out is a classifier's job.
        let is_unfound = |(row, value): &(&Row, &str)| conversions.iter().all(|own| row.find(own, value).is_empty());
        let table = match 5 * unfound.len() <= 4 * tried.len() {
            true => lookup(values, &stated.iter().copied().filter(is_unfound).collect::<Vec<_>>()),
            false => BTreeMap::new(),
        };
        if !table.is_empty() {
            let looked_up = Conversion::Lookup(table);
            unfound.retain(|(row, value)| row.find(&looked_up, value).is_empty());
            conversions.push(looked_up);
        }
        let blanks = values.iter().map(|(_, value)| *value).filter(|value| is_blank(value));
        let usual = tally(unfound.iter().map(|(_, value)| *value)).into_iter().max_by_key(|(_, count)| *count);
        let share = |count: usize| count as f32 / tried.len().max(1) as f32;
        let usual = usual.filter(|(_, count)| {
            *count >= EXAMPLES_MIN && share(*count) * stated.len() as f32 > blanks.clone().count() as f32
        });
        let (default, defaulted) = usual.map_or((commonest(blanks), 0), |(value, count)| (Some(value), count));
        let unknown = unfound.len() - defaulted;
        conversions.extend(
            (unknown >= EXAMPLES_MIN.max(tried.len() / UNKNOWN_IN) && !conversions.is_empty())
                .then_some(Conversion::Unknown),
        );
        Finding {
            found: (tried.len() - unfound.len()) as f32 / (tried.len() - defaulted).max(1) as f32,
            defaulted: share(defaulted),
            source: Self { conversions, default: default.map(str::to_owned) },
        }
    }
}
