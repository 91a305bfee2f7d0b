//! Dates and times that a rule handles as plain numbers or text, and so cannot tell from impossible ones.

use crate::template::{Answered, SlotKind};
use habitus_text::existence::Notation;
use habitus_text::{Token, tokenize};
use serde::{Deserialize, Serialize};

/// Fewer requests may look like dates or times by chance.
const REQUESTS_MIN: usize = 3;

/// A text has dates, or times, that exist in one of these notations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Existing {
    notations: Vec<Notation>,
    least: usize,
    /// Some example also had something that only looks like one, such as a version number.
    allows_others: bool,
}

fn existing(found: &[bool]) -> usize {
    found.iter().filter(|exists| **exists).count()
}

impl Existing {
    /// One for each of the notations that explain the texts best.
    fn covering(texts: &[Vec<Token>], notations: &[Notation]) -> Vec<Self> {
        let in_notation = |notation: &Notation| {
            let found: Vec<Vec<bool>> = texts.iter().map(|tokens| notation.find(tokens)).collect();
            let least = found.iter().map(|found| existing(found)).min().filter(|least| *least > 0)?;
            Some(Self { notations: vec![*notation], least, allows_others: found.concat().contains(&false) })
        };
        let mut all: Vec<Self> = notations.iter().filter_map(in_notation).collect();
        let fit = |one: &Self| (one.least, !one.allows_others);
        let best = all.iter().map(fit).max();
        all.retain(|one| Some(fit(one)) == best);
        all
    }

    fn any_of(all: Vec<Self>) -> Vec<Self> {
        let either = |a: Self, b: Self| Self { notations: [a.notations, b.notations].concat(), ..a };
        all.into_iter().reduce(either).into_iter().collect()
    }

    pub fn holds(&self, tokens: &[Token]) -> bool {
        self.notations.iter().any(|notation| {
            let found = notation.find(tokens);
            existing(&found) >= self.least && (self.allows_others || !found.contains(&false))
        })
    }
}

/// What the requests show, and what the answers show.
pub fn shown_by(examples: &[Answered]) -> [Vec<Existing>; 2] {
    let slots = || examples.iter().filter_map(|example| example.fillings.first());
    let requests = slots().filter(|_| examples.len() >= REQUESTS_MIN).map(|slot| tokenize(slot.source)).collect();
    let sides: [Vec<Vec<Token>>; 2] = [requests, examples.iter().map(|example| tokenize(example.output)).collect()];
    let mut dates = sides.each_ref().map(|texts| Existing::covering(texts, &Notation::DATES));
    // A date must exist in every order that the examples allow, unless something else checks it.
    let has_date_slot = examples.iter().flat_map(|example| example.fillings).any(|slot| slot.kind == SlotKind::Date);
    if has_date_slot || dates.iter().all(|side| !side.is_empty()) {
        dates = dates.map(Existing::any_of);
    }
    let mut times = sides.each_ref().map(|texts| Existing::covering(texts, &[Notation::Time]));
    // Bare digits are a time only if the answers make one of them.
    if times[0].is_empty() && !times[1].is_empty() && !has_date_slot {
        times[0] = Existing::covering(&sides[0], &[Notation::CompactTime]);
    }
    let months = sides.each_ref().map(|texts| Existing::covering(texts, &[Notation::YearAndMonth]));
    [0, 1].map(|side| [&dates[side][..], &times[side], &months[side]].concat())
}
