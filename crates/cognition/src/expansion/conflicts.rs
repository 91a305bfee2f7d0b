//! Finds two sources that cannot both be right, though they use other words.

use super::ladder::CONFLICT_MIN;
use super::note::{Clue, term, terms};
use super::sameness::{Sameness, sameness};
use crate::memory::belief::{Kind, Status};
use crate::memory::vocabulary::{state, verb};
use crate::memory::words::TypedWord;
use habitus_text::word_lists;
use habitus_text::words::lines;

/// Reports further apart than this may both have been true.
const WINDOW_MILLIS: i64 = 90 * 60_000;
const LIKENESS_MIN: f64 = 0.25;

word_lists! {
    /// Of an amount that changes by itself.
    is_a_drifting_unit,
    denies,
    /// Ends what a denial bears on.
    ends_a_denial,
}

pub struct Conflict {
    pub sides: [usize; 2],
    /// How surely the words alone show it.
    pub strength: f64,
    /// The strength, as far as the two are known to speak of one thing.
    pub confidence: f64,
}

fn listed_sides(word: &TypedWord) -> impl Iterator<Item = (&'static str, &'static str)> {
    let side = |pair: &'static str| pair.split(' ').find(|side| side.split('/').any(|own| own == word.key));
    lines("opposites").iter().copied().filter_map(move |pair| Some((pair, side(pair)?))).chain(state(&word.key))
}

fn sides(clue: &Clue) -> Vec<(&'static str, &'static str)> {
    let mut found = Vec::new();
    for (at, word) in clue.words.iter().enumerate() {
        // "On the shelf" and "down the hall" are no states.
        let is_a_link = ["on", "off", "up", "down", "inside", "outside", "still"].contains(&word.key.as_str())
            && clue
                .words
                .get(at + 1)
                .is_some_and(|next| ![",", "and", "since", "all", "now"].contains(&next.key.as_str()));
        let is_denied = clue.words[at.saturating_sub(2)..at].iter().any(|before| denies(&before.key));
        found.extend(listed_sides(word).filter(|_| !is_a_link && !is_denied));
    }
    found
}

fn are_opposite(one: &Clue, other: &Clue) -> bool {
    let (own, its) = (sides(one), sides(other));
    own.iter().any(|side| !its.contains(side) && its.iter().any(|its| its.0 == side.0 && !own.contains(its)))
}

/// "I unlocked it", after "It is locked".
fn brings_about(later: &Clue, earlier: &Clue) -> bool {
    let deed = later.words.iter().find(|word| !["i", "we", "just", "have"].contains(&word.key.as_str()));
    let is_a_state = |word: &TypedWord| word.key.ends_with("ed") && listed_sides(word).next().is_some();
    deed.is_some_and(is_a_state) && are_opposite(earlier, later)
}

/// The terms that a denial bears on, up to the end of its clause.
fn denied(clue: &Clue) -> Option<Vec<String>> {
    let at = clue.words.iter().position(|word| denies(&word.key))?;
    let clause = clue.words[at + 1..].iter().take_while(|word| !ends_a_denial(&word.key));
    Some(
        clause
            .filter(|word| !["single", "even", "yet", "ever"].contains(&word.key.as_str()))
            .filter_map(term)
            .collect(),
    )
}

fn denial(denier: &Clue, other: &Clue, is_of_one_time: bool) -> f64 {
    let affirms = denied(other).is_none() && !other.complains();
    let Some(scope) = denied(denier).filter(|_| affirms && is_of_one_time) else { return 0.0 };
    let is_a_claim = other.note.kind == Kind::Observation && (other.tells_a_deed() || !other.amounts.is_empty());
    match scope.iter().filter(|own| other.terms.contains(*own)).count() {
        // A contract that is signed may well be "not received".
        shared if 2 * shared > scope.len() && other.terms.contains(&scope[0]) => {
            0.5 + 0.03 * shared.min(3) as f64 + 0.05 * f64::from(is_a_claim)
        }
        _ if denier.roles.of(&["fine"]) >= 0.6 || !is_a_claim => 0.0,
        0 if (denier.at() - other.at()).abs() > WINDOW_MILLIS
            && !denier.has(|word| ["never", "nothing"].contains(&word)) =>
        {
            0.0
        }
        _ => 0.52,
    }
}

fn strength(earlier: &Clue, later: &Clue) -> f64 {
    let is_close = later.at() - earlier.at() <= WINDOW_MILLIS;
    let is_of_one_day = !earlier.days.is_empty() && earlier.days == later.days;
    let differs = |(one, other): (f64, f64)| (one - other).abs() > 0.1 * one.abs().max(other.abs());
    let (amounts, agreeing) =
        (earlier.comparable(later).count(), earlier.comparable(later).filter(|pair| !differs(*pair)).count());
    let drifts = earlier.amounts.iter().any(|amount| is_a_drifting_unit(&amount.unit));
    let disjoint = !earlier.days.is_empty() && !later.days.is_empty() && earlier.days.is_disjoint(&later.days)
        || !earlier.hours.is_empty()
            && !later.hours.is_empty()
            && !earlier.hours.iter().any(|own| later.hours.contains(own));
    let signs = [
        (
            amounts > 0 && agreeing == 0,
            if is_close || is_of_one_day {
                0.75
            } else if drifts {
                0.35
            } else {
                0.49
            },
        ),
        (disjoint, 0.65),
        (
            are_opposite(earlier, later),
            if is_close {
                0.7
            } else if earlier.reports_a_change() {
                0.5
            } else {
                0.35
            },
        ),
    ];
    // What was not so may have become so. What was done stays done.
    let denials = denial(later, earlier, is_close || earlier.tells_a_deed()).max(denial(earlier, later, is_close));
    signs.into_iter().filter(|(shows, _)| *shows).map(|(_, strength)| strength).fold(denials, f64::max)
}

fn judged(clues: &[Clue], sides: [usize; 2]) -> Option<Conflict> {
    let (earlier, later) = (&clues[sides[0]], &clues[sides[1]]);
    let were_compared = earlier.note.rival == Some(later.note.id);
    if [earlier, later].iter().all(|clue| clue.note.status == Status::Contested)
        && (were_compared || earlier.note.topic == later.note.topic)
    {
        return Some(Conflict { sides, strength: 0.95, confidence: 0.95 });
    }
    let is_comparable = |clue: &&Clue| {
        clue.is_current()
            && !clue.is_a_rule()
            && !clue.note.text.ends_with('?')
            && clue.note.status != Status::Contested
    };
    let names = |clue: &Clue, other: &Clue| {
        (&clue.terms | &terms(&clue.note.source)).intersection(&other.terms).any(|term| verb(term).is_none())
    };
    let likeness = earlier.likeness(later);
    if were_compared
        || ![earlier, later].iter().all(is_comparable)
        || earlier.note.source == later.note.source
        || earlier.note.is_a_state && later.note.is_a_state
        || !names(earlier, later) && !names(later, earlier)
        || likeness < LIKENESS_MIN
    {
        return None;
    }
    let is_between = |clue: &&Clue| earlier.at() < clue.at() && clue.at() < later.at();
    let between: Vec<&Clue> = clues.iter().filter(is_between).filter(|clue| clue.likeness(later) > 0.5).collect();
    let has_changed = between.iter().chain([&later]).any(|clue| clue.is(&["amended"]) || brings_about(clue, earlier));
    let doubt = 0.3 * f64::from(has_changed) + 0.15 * f64::from(between.iter().any(|clue| clue.reports_a_change()));
    let strength = strength(earlier, later) - doubt + 0.25 * (likeness.min(0.7) - 0.5);
    let is_the_value = |word: &TypedWord| listed_sides(word).next().is_some() || denies(&word.key);
    let (strength, confidence) = match sameness(earlier, later, &is_the_value) {
        Sameness::Different => return None,
        // It can be mentioned, and is never sure enough to be kept.
        Sameness::Unsure => (strength, strength.min(CONFLICT_MIN)),
        Sameness::Within => (strength, strength),
        Sameness::Same => (strength + 0.05, strength + 0.05),
    };
    Some(Conflict { sides, strength, confidence })
}

/// The surest first. `clues` are in the order of time.
pub fn find(clues: &[Clue], strength_min: f64) -> Vec<Conflict> {
    let pairs = (0..clues.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
    let mut found: Vec<Conflict> =
        pairs.filter_map(|sides| judged(clues, sides)).filter(|own| own.strength >= strength_min).collect();
    found.sort_by(|a, b| b.confidence.total_cmp(&a.confidence).then(b.strength.total_cmp(&a.strength)));
    found
}
