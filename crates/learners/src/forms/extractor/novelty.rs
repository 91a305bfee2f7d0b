//! Tells a text that is unlike the examples in a way in which they hardly ever differ from each other.

use super::decoding::{Mention, Scheme};
use super::page::Page;
use crate::tagger::{joined, word_of};
use habitus_method::folds::hash;
use habitus_text::pieces::{Kind, Piece, shape};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A trait is settled if at most one in so many examples brings something new to it.
const NEW_IN: usize = 60;
const SETTLED_EXAMPLES_MIN: usize = 15;
/// So many words before a value, in its line, say what it is.
const CUES: usize = 3;
const CUE_REACH: usize = 40;
/// A text may have this much more of new word pairs than all but one in a hundred of the examples had.
const NEW_PAIRS_MARGIN: f32 = 0.05;

/// Each has the target that it is about, where it has one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Trait {
    Value(usize),
    /// A value's shape, with that of whatever sticks to it: a part of a longer code is not the code.
    Outline(usize),
    Glue(usize),
    NearestCue(usize),
    Cues(usize),
    /// Which targets have a value.
    Fields,
    /// Of all that is outside the values: the shapes of what has digits, the words before those, and the words.
    CodeShapes,
    CodeCues,
    Words,
    Pairs,
}

/// What one text has of each trait.
#[derive(Default)]
pub struct Traits(BTreeMap<Trait, Vec<u32>>);

/// How many of the examples had each thing.
#[derive(Default, Serialize, Deserialize)]
pub struct Familiar {
    counts: BTreeMap<Trait, BTreeMap<u32, u8>>,
    settled: BTreeSet<Trait>,
    new_pairs_max: f32,
}

impl Traits {
    pub fn of(scheme: &Scheme, page: &Page, mentions: &[Mention]) -> Self {
        let (pieces, mut all) = (&page.pieces, Self::default());
        let mut add =
            |own: Trait, things: &[u64]| all.0.entry(own).or_default().extend(things.iter().map(|own| *own as u32));
        let mut is_outside = vec![true; pieces.len()];
        mentions.iter().for_each(|mention| is_outside[mention.spans[0].pieces()].fill(false));
        for span in
            mentions.iter().flat_map(|mention| mention.spans.iter().filter(|own| !own.overlaps(mention.spans[0])))
        {
            is_outside[span.pieces()].fill(false);
        }
        let cues = |start: usize| {
            let line = (0..start).rev().take(CUE_REACH).take_while(|at| !pieces[at + 1].starts_a_line());
            line.filter(|at| is_outside[*at] && pieces[*at].kind == Kind::Letters).map(|at| word_of(&pieces[at]))
        };
        let stuck = |run: &mut dyn Iterator<Item = usize>| {
            let run: Vec<usize> = run.take_while(|at| is_outside[*at]).take(2).collect();
            let has_more = run.iter().any(|at| pieces[*at].kind != Kind::Mark);
            joined(&run.iter().filter(|_| has_more).map(|at| hash(&[&shape(pieces[*at].text)])).collect::<Vec<_>>())
        };
        for Mention { spans, value, .. } in mentions {
            let (span, target) = (spans[0].pieces(), scheme.tag(spans[0]).target);
            let before = stuck(&mut (0..span.start).rev().take_while(|at| pieces[at + 1].is_glued()));
            let after = stuck(&mut (span.end..pieces.len()).take_while(|at| pieces[*at].is_glued()));
            let words: Vec<u64> = cues(span.start).take(CUES).collect();
            add(Trait::Value(target), &[hash(&[value.as_deref().unwrap_or_default()])]);
            add(Trait::Outline(target), &[hash(&[&shape(page.typed(span))])]);
            add(Trait::Glue(target), &[joined(&[before, after])]);
            add(Trait::NearestCue(target), &[words.first().copied().unwrap_or(0)]);
            add(Trait::Cues(target), &words);
        }
        let targets =
            BTreeSet::from_iter(mentions.iter().map(|mention| scheme.tag(mention.spans[0]).target as u64 + 1));
        add(Trait::Fields, &[joined(&Vec::from_iter(targets))]);
        let (mut at, mut shapes, mut code_cues) = (0, Vec::new(), Vec::new());
        for chunk in pieces.chunk_by(|_, next| next.is_glued()) {
            if (at..).zip(chunk).any(|(at, piece)| is_outside[at] && piece.kind == Kind::Digits) {
                let code = page.typed(at..at + chunk.len()).trim_matches(|c: char| !c.is_alphanumeric());
                shapes.push(hash(&[&shape(code)]));
                code_cues
                    .extend(cues(at).next().map(|cue| joined(&[cue, u64::from(code.contains(char::is_alphabetic))])));
            }
            at += chunk.len();
        }
        add(Trait::CodeShapes, &shapes);
        add(Trait::CodeCues, &code_cues);
        let is_a_word = |(at, piece): &(usize, &Piece)| is_outside[*at] && piece.kind == Kind::Letters;
        let words: Vec<u64> = pieces.iter().enumerate().filter(is_a_word).map(|(_, piece)| word_of(piece)).collect();
        add(Trait::Words, &words);
        add(Trait::Pairs, &words.windows(2).map(joined).collect::<Vec<_>>());
        for things in all.0.values_mut() {
            things.sort_unstable();
            things.dedup();
        }
        all
    }
}

impl Trait {
    fn objection(self) -> (Option<usize>, &'static str) {
        match self {
            Self::Value(target) => (Some(target), "its value is none of the few that the examples have"),
            Self::Outline(target) | Self::Glue(target) => (Some(target), "its value is built unlike the examples'"),
            Self::NearestCue(target) | Self::Cues(target) => (Some(target), "the words beside its value are new"),
            Self::Fields => (None, "no example has just the fields that it seems to have"),
            Self::CodeShapes | Self::CodeCues => (None, "the text may give a value in a new way"),
            Self::Words | Self::Pairs => (None, "its layout or its wording is unlike the examples'"),
        }
    }
}

impl Familiar {
    pub fn new(examples: &[&Traits]) -> Self {
        let mut familiar = Self::default();
        for (own, things) in examples.iter().flat_map(|traits| &traits.0) {
            let counts = familiar.counts.entry(*own).or_default();
            things.iter().for_each(|thing| {
                *counts.entry(*thing).or_default() = counts.get(thing).map_or(1, |own| own.saturating_add(1))
            });
        }
        let is_settled = |own: &Trait| {
            let having = || examples.iter().filter(|traits| traits.0.contains_key(own));
            let novel = having().filter(|traits| familiar.new_things(traits, *own, true) > 0).count();
            having().count() >= SETTLED_EXAMPLES_MIN && NEW_IN * novel <= having().count()
        };
        familiar.settled = familiar.counts.keys().copied().filter(is_settled).collect();
        let mut shares: Vec<f32> =
            examples.iter().map(|traits| familiar.new_share(traits, Trait::Pairs, true)).collect();
        shares.sort_by(f32::total_cmp);
        familiar.new_pairs_max = shares.get(shares.len() * 99 / 100).map_or(1.0, |share| share + NEW_PAIRS_MARGIN);
        familiar
    }

    /// `is_own` says that the text is among the examples, which must then not speak for it.
    fn new_things(&self, traits: &Traits, own: Trait, is_own: bool) -> usize {
        let count = |thing: &u32| self.counts.get(&own).and_then(|counts| counts.get(thing)).copied().unwrap_or(0);
        traits.0.get(&own).into_iter().flatten().filter(|thing| count(thing) <= u8::from(is_own)).count()
    }

    fn new_share(&self, traits: &Traits, own: Trait, is_own: bool) -> f32 {
        self.new_things(traits, own, is_own) as f32 / (traits.0[&own].len() + 2) as f32
    }

    /// With the target that it is about, if it is about one.
    pub fn objection(&self, traits: &Traits, is_own: bool) -> Option<(Option<usize>, &'static str)> {
        let is_strange = self.new_share(traits, Trait::Pairs, is_own) > self.new_pairs_max;
        let broken = self.settled.iter().copied().find(|own| self.new_things(traits, *own, is_own) > 0);
        is_strange.then_some(Trait::Pairs).or(broken).map(Trait::objection)
    }

    /// A digest of a name or of a number could be guessed. A text that has one again is then only more doubtful.
    pub fn drop_rare_things(&mut self) {
        for (_, counts) in self.counts.iter_mut().filter(|(own, _)| matches!(own, Trait::Value(_))) {
            counts.retain(|_, count| usize::from(*count) >= habitus_method::PEOPLE_MIN);
        }
    }

    /// What may speak against a record, short of an objection.
    pub fn signs(&self, traits: &Traits, is_own: bool) -> Vec<f32> {
        let count = |is_meant: fn(&Trait) -> bool| {
            let meant = traits.0.keys().filter(|own| is_meant(own));
            meant.map(|own| self.new_things(traits, *own, is_own)).sum::<usize>().min(3) as f32
        };
        vec![
            count(|own| matches!(own, Trait::Value(_))),
            count(|own| matches!(own, Trait::Outline(_) | Trait::Glue(_))),
            count(|own| matches!(own, Trait::NearestCue(_))),
            count(|own| matches!(own, Trait::Fields)),
            count(|own| matches!(own, Trait::Words)),
            self.new_share(traits, Trait::Pairs, is_own),
        ]
    }
}
