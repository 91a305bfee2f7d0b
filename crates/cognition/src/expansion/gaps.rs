//! Finds what the records need and do not say.

use super::note::Clue;
use crate::memory::belief::Kind;

/// A source is silent once it has missed this many of its usual reports, and for at least an hour.
const MISSED_REPORTS: i64 = 4;
const SILENCE_MILLIS_MIN: i64 = 3_600_000;
/// An older reading says little of the present.
const STALE_MILLIS: i64 = 14 * 24 * 3_600_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    /// The record says that something is not known.
    Unknown,
    Silence,
    /// A plan, with no word that it was carried out.
    Unconfirmed,
    /// A rule, with nothing to hold against it.
    Unmeasured,
}

#[derive(Debug)]
pub struct Gap {
    pub lack: Lack,
    pub clue: usize,
    /// The rule that makes it matter.
    pub rule: Option<usize>,
    pub strength: f64,
}

fn is_overdue(clue: &Clue, now: i64) -> bool {
    clue.note.usual_gap.is_some_and(|gap| now - clue.at() > (MISSED_REPORTS * gap).max(SILENCE_MILLIS_MIN))
}

/// Whether a recent record gives an amount to hold against the rule.
fn is_measured(rule: &Clue, clues: &[Clue], now: i64) -> bool {
    let is_a_reading = |clue: &&Clue| !clue.is_a_rule() && now - clue.at() < STALE_MILLIS && !clue.is(&["silent"]);
    clues
        .iter()
        .filter(is_a_reading)
        .filter(|clue| !clue.complains() && !is_overdue(clue, now))
        .any(|clue| clue.likeness(rule) > 0.35 && clue.comparable(rule).next().is_some())
}

fn lack(clue: &Clue, clues: &[Clue], now: i64) -> Option<(Lack, f64)> {
    let is_later = |other: &&Clue| other.at() > clue.at();
    let has_spoken_since = || {
        clues.iter().filter(is_later).any(|other| other.note.source == clue.note.source && other.likeness(clue) > 0.4)
    };
    let was_done = || {
        clues
            .iter()
            .filter(is_later)
            .any(|other| other.reports_a_change() && !other.complains() && other.likeness(clue) > 0.7)
    };
    if !clue.is_current() {
        None
    } else if clue.is_a_rule() {
        (!is_measured(clue, clues, now)).then_some((Lack::Unmeasured, if clue.amounts.is_empty() { 0.3 } else { 0.5 }))
    } else if clue.is(&["unknown"]) {
        Some((Lack::Unknown, 0.6))
    } else if (is_overdue(clue, now) || clue.note.kind == Kind::Observation && clue.is(&["silent"]))
        && !has_spoken_since()
    {
        Some((Lack::Silence, 0.5))
    } else {
        (clue.is(&["plan"]) && !was_done()).then_some((Lack::Unconfirmed, 0.62))
    }
}

/// The one that matters most comes first.
pub fn find(clues: &[Clue], now: i64) -> Vec<Gap> {
    let lacks: Vec<(usize, (Lack, f64))> =
        (0..clues.len()).filter_map(|at| Some((at, lack(&clues[at], clues, now)?))).collect();
    let gap = |&(clue, (lack, strength)): &(usize, (Lack, f64))| {
        let rules = lacks.iter().filter(|(_, (its, _))| *its == Lack::Unmeasured && lack != Lack::Unmeasured);
        let rule =
            rules.map(|(at, _)| (*at, clues[*at].likeness(&clues[clue]))).filter(|(_, likeness)| *likeness > 0.3);
        let rule = rule.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at);
        let relevance = rule.into_iter().chain([clue]).map(|at| clues[at].relevance).fold(0.0, f64::max);
        Gap { lack, clue, rule, strength: strength + 0.2 * f64::from(rule.is_some()) + (relevance.min(0.5) - 0.35) }
    };
    let mut gaps: Vec<Gap> = lacks.iter().map(gap).collect();
    gaps.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    gaps
}

impl Gap {
    pub fn worded(&self, clues: &[Clue]) -> String {
        let clue = &clues[self.clue];
        let lack = match self.lack {
            Lack::Unknown => format!("Something is not known: {}", clue.cited()),
            Lack::Silence => format!("There has been no reading since {}", clue.cited()),
            Lack::Unconfirmed => format!("There is no confirmation of {}", clue.cited()),
            Lack::Unmeasured => format!("There is no recent report to hold against {}", clue.quoted()),
        };
        match self.rule {
            Some(rule) => format!("{lack}, and that matters because {}.", clues[rule].quoted()),
            None => lack + ".",
        }
    }
}
