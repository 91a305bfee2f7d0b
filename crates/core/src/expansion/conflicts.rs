//! Finds two sources that cannot both be right, though they use other words.

use super::note::{Clue, term, terms};
use crate::memory::belief::{Kind, Status};
use crate::memory::vocabulary::{state, verb};
use std::collections::BTreeSet;

/// Reports further apart than this may both have been true.
const WINDOW_MILLIS: i64 = 90 * 60_000;
const LIKENESS_MIN: f64 = 0.25;

/// Of amounts that change by themselves.
const DRIFTING_UNITS: [&str; 12] = ["°", "share", "bar", "psi", "w", "kw", "v", "ms", "ppm", "db", "mbit", "gb"];

/// Beside the states that beliefs know. Words for one side are joined by `/`.
const OPPOSITES: [&str; 16] = [
    "wet/damp/soak/soaked/soaking/sopping/sodden/soggy/moist/watered/drenched/flooded dry/parched/arid",
    "full/filled/refilled/topped/plenty/stocked empty/drained/bare/low",
    "hot/warm/boiling/toasty/sweltering/scalding cold/cool/freezing/frozen/chilly/icy/lukewarm",
    "running/on/spinning/humming/active/enabled/lit/plugged/armed off/stopped/silent/idle/disabled/unplugged/still/dark/dead/disarmed",
    "up/online/reachable/connected/responding down/offline/unreachable/disconnected",
    "passed/passing/succeeded/successful/successfully/success/completed/green failed/failing/aborted/crashed/red",
    "paid/settled unpaid/overdue/outstanding/owing",
    "locked/bolted unlocked",
    "tight/sealed/closed/shut loose/open/ajar/opened",
    "confirmed/booked/renewed/valid cancelled/canceled/expired/lapsed",
    "approved/accepted/granted rejected/denied/refused",
    "new/fresh/sharp old/original/worn/stale/blunt",
    "clean/cleaned/clear/spotless/cleared dirty/clogged/blocked/filthy/caked",
    "charged/charging flat/discharging",
    "delivered/arrived/received/present missing/lost/absent",
    "inside/indoors/home outside/outdoors/away",
];
const DENIALS: [&str; 14] = [
    "no",
    "not",
    "never",
    "nothing",
    "none",
    "nobody",
    "neither",
    "without",
    "skipped",
    "missed",
    "forgot",
    "zero",
    "lacks",
    "unchanged",
];
/// The later report then tells of a change, and contradicts nothing.
const SINCE_THEN: &[&str] = &[
    "moved/postponed/rescheduled/pushed/changed/raised/lowered/fixed/repaired/restored/restarted/rolled/again/anymore",
    "back/down/up to/from/online",
    "no longer",
    "is/are now",
    "now *s",
];

pub struct Conflict {
    pub sides: [usize; 2],
    /// How surely the words alone show it.
    pub strength: f64,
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
        let is_denied =
            clue.words[at.saturating_sub(2)..at].iter().any(|before| DENIALS.contains(&before.key.as_str()));
        let listed = OPPOSITES
            .iter()
            .filter_map(|pair| Some((*pair, pair.split(' ').find(|side| side.split('/').any(|own| own == word.key))?)));
        found.extend(listed.chain(state(&word.key)).filter(|_| !is_a_link && !is_denied));
    }
    found
}

fn are_opposite(one: &Clue, other: &Clue) -> bool {
    let (own, its) = (sides(one), sides(other));
    own.iter().any(|side| !its.contains(side) && its.iter().any(|its| its.0 == side.0 && !own.contains(its)))
}

/// The terms that a denial bears on, up to the end of its clause.
fn denied(clue: &Clue) -> Option<BTreeSet<String>> {
    let at = clue.words.iter().position(|word| DENIALS.contains(&word.key.as_str()))?;
    let ends = [",", "and", "but", "on", "in", "for", "from", "at", "since"];
    Some(clue.words[at + 1..].iter().take_while(|word| !ends.contains(&word.key.as_str())).filter_map(term).collect())
}

fn denial(denier: &Clue, other: &Clue, is_of_one_time: bool) -> f64 {
    let affirms = denied(other).is_none() && !other.complains();
    let Some(scope) = denied(denier).filter(|_| affirms && is_of_one_time) else { return 0.0 };
    let is_a_claim = other.note.kind == Kind::Observation && (other.reports_a_change() || !other.amounts.is_empty());
    match scope.intersection(&other.terms).count() {
        shared if 2 * shared > scope.len() => 0.5 + 0.03 * shared.min(3) as f64 + 0.05 * f64::from(is_a_claim),
        _ if denier.reassures() || !is_a_claim => 0.0,
        0 if (denier.at() - other.at()).abs() > WINDOW_MILLIS => 0.0,
        _ => 0.52,
    }
}

/// "The front door" and "the back door": the same word, each time after one that the other lacks.
fn name_different_things(one: &Clue, other: &Clue) -> bool {
    let pairs = |clue: &Clue, without: &Clue| -> Vec<String> {
        let is_its_own = |word| term(word).is_some_and(|own| !without.terms.contains(&own));
        let is_a_name = |word: &crate::memory::words::Word| {
            verb(&word.key).is_none() && !word.key.ends_with("ed") && !word.key.ends_with("est")
        };
        let named = clue.words.windows(2).take(4).filter(|pair| is_its_own(&pair[0]) && is_a_name(&pair[0]));
        named.filter_map(|pair| term(&pair[1])).collect()
    };
    // So do two sentences that are the same but for their first word or two, such as a name or a month.
    let frame = |clue: &Clue, without: &Clue| {
        let named = clue.words.iter().filter_map(term).take_while(|own| !without.terms.contains(own)).count();
        (1..=2).contains(&named).then(|| clue.words.iter().filter_map(term).skip(named).collect::<Vec<_>>())
    };
    let its = pairs(other, one);
    pairs(one, other).iter().any(|head| its.contains(head))
        || frame(one, other).is_some_and(|own| Some(own) == frame(other, one))
}

fn strength(earlier: &Clue, later: &Clue) -> f64 {
    let is_close = later.at() - earlier.at() <= WINDOW_MILLIS;
    let differs = |(one, other): (f64, f64)| (one - other).abs() > 0.1 * one.abs().max(other.abs());
    let (amounts, agreeing) =
        (earlier.comparable(later).count(), earlier.comparable(later).filter(|pair| !differs(*pair)).count());
    let drifts = earlier.amounts.iter().any(|amount| DRIFTING_UNITS.contains(&amount.unit.as_str()));
    let disjoint = !earlier.days.is_empty() && !later.days.is_empty() && earlier.days.is_disjoint(&later.days)
        || !earlier.hours.is_empty()
            && !later.hours.is_empty()
            && !earlier.hours.iter().any(|own| later.hours.contains(own));
    let signs = [
        (
            amounts > 0 && agreeing == 0,
            if is_close {
                0.75
            } else if drifts {
                0.4
            } else {
                0.5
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
                0.4
            },
        ),
    ];
    // What was not so may have become so. What was done stays done.
    let denials = denial(later, earlier, is_close || earlier.reports_a_change()).max(denial(earlier, later, is_close));
    signs.into_iter().filter(|(shows, _)| *shows).map(|(_, strength)| strength).fold(denials, f64::max)
}

fn judged(clues: &[Clue], sides: [usize; 2]) -> Option<Conflict> {
    let (earlier, later) = (&clues[sides[0]], &clues[sides[1]]);
    let were_compared = earlier.note.rival == Some(later.note.id);
    if [earlier, later].iter().all(|clue| clue.note.status == Status::Contested)
        && (were_compared || earlier.note.topic == later.note.topic)
    {
        return Some(Conflict { sides, strength: 0.95 });
    }
    let is_comparable = |clue: &&Clue| clue.is_current() && !clue.is_a_rule() && clue.note.status != Status::Contested;
    let names = |clue: &Clue, other: &Clue| {
        (&clue.terms | &terms(&clue.note.source)).intersection(&other.terms).any(|term| verb(term).is_none())
    };
    let likeness = earlier.likeness(later);
    if were_compared
        || ![earlier, later].iter().all(is_comparable)
        || earlier.note.source == later.note.source
        || !names(earlier, later) && !names(later, earlier)
        || likeness < LIKENESS_MIN
        || name_different_things(earlier, later)
    {
        return None;
    }
    let is_between = |clue: &&Clue| earlier.at() < clue.at() && clue.at() < later.at();
    let was_seen_to = clues.iter().filter(is_between).any(|clue| clue.reports_a_change() && clue.likeness(later) > 0.5);
    let doubt = 0.3 * f64::from(later.phrased.has(SINCE_THEN)) + 0.15 * f64::from(was_seen_to);
    let strength = strength(earlier, later) - doubt + 0.25 * (likeness.min(0.7) - 0.5);
    Some(Conflict { sides, strength })
}

/// The strongest first. `clues` are in the order of time.
pub fn find(clues: &[Clue], strength_min: f64) -> Vec<Conflict> {
    let pairs = (0..clues.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
    let mut found: Vec<Conflict> =
        pairs.filter_map(|sides| judged(clues, sides)).filter(|own| own.strength >= strength_min).collect();
    found.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    found
}
