//! Proposes the patterns that a set of requests might share, by anti-unification.

use super::pattern::TOKENS_MAX;
use super::{Item, Pattern, SlotKind, Utterance};
use habitus_text::Token;
use std::collections::{BTreeMap, BTreeSet};

use SlotKind::{Date, Expression, Number, Numbers, Ordinal, Term, Time};

/// The ways to read a request, each a list of slot kinds in the order that they are tried.
const READINGS: [&[SlotKind]; 5] = [
    &[Date, Time, Number, Ordinal],
    &[Date, Time, Numbers, Number, Ordinal],
    &[Number, Ordinal],
    &[Date, Time, Term, Number, Ordinal],
    &[Date, Time, Expression, Number, Ordinal],
];
/// Aligning costs the product of two lengths, so longer patterns are compared by their ends alone.
const ALIGNED_MAX: usize = 48;
const TEXT_SLOTS_MAX: usize = 6;
/// A token in this many patterns is more likely wording than data.
const COMMON: usize = 8;
const PROPOSALS_MAX: usize = 3000;

fn read(tokens: &[Token], kinds: &[SlotKind]) -> Pattern {
    let mut items = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let slot = kinds.iter().find_map(|kind| Some((Item::Slot(*kind), kind.length(&tokens[at..])?)));
        let (item, length) = slot.unwrap_or_else(|| (Item::Fixed(tokens[at].key.clone()), 1));
        items.push(item);
        at += length;
    }
    Pattern(items)
}

fn readings(request: &Utterance, count: usize) -> impl Iterator<Item = Pattern> {
    let tokens = request.body();
    READINGS[..count].iter().filter(|_| tokens.len() <= TOKENS_MAX).map(|kinds| read(tokens, kinds))
}

/// Patterns whose slots are numbers, dates and the like, with all words fixed.
pub fn typed_patterns<'a>(requests: impl Iterator<Item = &'a Utterance>) -> BTreeSet<Pattern> {
    let all = requests.flat_map(|request| readings(request, READINGS.len()));
    all.filter(|pattern| pattern.kinds().next().is_some()).collect()
}

/// Patterns in which words vary too. Only neighbours in a few sort orders are compared.
pub fn text_patterns<'a>(requests: impl Iterator<Item = &'a Utterance>) -> BTreeSet<Pattern> {
    let distinct: BTreeSet<Pattern> = requests.flat_map(|request| readings(request, 2)).collect();
    let mut spread: BTreeMap<&str, usize> = BTreeMap::new();
    for pattern in &distinct {
        pattern.fixed().collect::<BTreeSet<_>>().into_iter().for_each(|key| *spread.entry(key).or_default() += 1);
    }
    let is_common =
        |item: &Item| !matches!(item, Item::Fixed(key) if spread.get(key.as_str()).is_none_or(|n| *n < COMMON));
    let mut found = BTreeSet::new();
    let mut round: Vec<Pattern> = distinct.iter().cloned().collect();
    // The second round joins patterns that each kept a word by chance.
    for _ in 0..2 {
        let mut votes = BTreeMap::new();
        vote(&round, &mut votes);
        round.sort_by(|a, b| a.0.iter().rev().cmp(b.0.iter().rev()));
        vote(&round, &mut votes);
        round.sort_by(|a, b| a.0.iter().filter(|item| is_common(item)).cmp(b.0.iter().filter(|item| is_common(item))));
        vote(&round, &mut votes);
        let mut ranked: Vec<(Pattern, usize)> = votes.into_iter().filter(|(_, votes)| *votes > 1).collect();
        ranked.sort_by_key(|(_, votes)| std::cmp::Reverse(*votes));
        round = ranked.into_iter().take(PROPOSALS_MAX).map(|(pattern, _)| pattern).collect();
        round.sort();
        found.extend(round.iter().cloned());
    }
    found
}

fn vote(sorted: &[Pattern], votes: &mut BTreeMap<Pattern, usize>) {
    for distance in [1, 2, 5] {
        for (a, b) in sorted.iter().zip(sorted.iter().skip(distance)) {
            generalize(&a.0, &b.0).into_iter().for_each(|pattern| *votes.entry(pattern).or_default() += 1);
        }
    }
}

/// The most specific pattern that covers both, and the one with a single text slot.
fn generalize(a: &[Item], b: &[Item]) -> BTreeSet<Pattern> {
    let room = a.len().min(b.len()).saturating_sub(1);
    let head = a.iter().zip(b).take(room).take_while(|(a, b)| a == b).count();
    let tail = a.iter().rev().zip(b.iter().rev()).take(room - head).take_while(|(a, b)| a == b).count();
    let (inner_a, inner_b) = (&a[head..a.len() - tail], &b[head..b.len() - tail]);
    let middles = [Some(vec![Item::Slot(SlotKind::Text)]), align(inner_a, inner_b)];
    let whole = |middle: Vec<Item>| {
        let mut items = [&a[..head], &middle, &a[a.len() - tail..]].concat();
        items.dedup_by(|a, b| a == b && *a == Item::Slot(SlotKind::Text));
        Pattern(items)
    };
    let is_bounded = |pattern: &Pattern| {
        let texts = pattern.kinds().filter(|kind| *kind == SlotKind::Text).count();
        // With no fixed word at all, the context's instructions say what to do with the text.
        (1..=TEXT_SLOTS_MAX).contains(&texts) && pattern.fixed().count() + 1 >= texts
    };
    middles.into_iter().flatten().map(whole).filter(is_bounded).collect()
}

/// Keeps a longest common subsequence, with a text slot wherever the two differ.
fn align(a: &[Item], b: &[Item]) -> Option<Vec<Item>> {
    if a.len().max(b.len()) > ALIGNED_MAX {
        return None;
    }
    let mut common = [[0u8; ALIGNED_MAX + 1]; ALIGNED_MAX + 1];
    for i in (0..a.len()).rev() {
        for j in (0..b.len()).rev() {
            common[i][j] = if a[i] == b[j] { common[i + 1][j + 1] + 1 } else { common[i + 1][j].max(common[i][j + 1]) };
        }
    }
    let (mut items, mut i, mut j, mut gap_start) = (Vec::new(), 0, 0, (0, 0));
    loop {
        let at_end = i == a.len() && j == b.len();
        if at_end || (i < a.len() && j < b.len() && a[i] == b[j]) {
            match (i > gap_start.0, j > gap_start.1) {
                (true, true) => items.push(Item::Slot(SlotKind::Text)),
                (false, false) => {}
                _ => return None, // A slot is never empty.
            }
            if at_end {
                return Some(items);
            }
            items.push(a[i].clone());
            (i, j, gap_start) = (i + 1, j + 1, (i + 1, j + 1));
        } else if j == b.len() || (i < a.len() && common[i + 1][j] >= common[i][j + 1]) {
            i += 1;
        } else {
            j += 1;
        }
    }
}
