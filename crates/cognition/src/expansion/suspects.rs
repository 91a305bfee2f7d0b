//! Ranks the records as causes of the trouble that a request names.

use super::JUST_BEFORE_MILLIS;
use super::note::Clue;
use crate::memory::belief::Kind;

const SCHEDULE_MINUTES: i64 = 20;

#[derive(Debug)]
pub struct Suspect {
    pub clue: usize,
    /// The troubles that came with it or after it, and the rule that it bears on.
    pub grounds: Vec<usize>,
    pub strength: f64,
}

/// The records of the trouble itself.
pub fn symptoms(clues: &[Clue]) -> Vec<usize> {
    let weight = |clue: &Clue| {
        let is_other = clue.is_a_rule()
            || clue.relevance < 0.3
            || clue.note.kind != Kind::Observation && !clue.complains()
            || clue.reassures() && !clue.complains();
        let is_a_deed = clue.reports_a_change() && !clue.complains();
        if is_other { 0.0 } else { clue.relevance + 0.2 * f64::from(clue.complains()) - 0.25 * f64::from(is_a_deed) }
    };
    let best = clues.iter().map(weight).fold(0.0, f64::max);
    (0..clues.len()).filter(|at| weight(&clues[*at]) >= (best - 0.2).clamp(0.4, 0.55)).collect()
}

fn suspect(clues: &[Clue], at: usize, symptoms: &[usize]) -> Suspect {
    let (clue, mut grounds) = (&clues[at], Vec::<usize>::new());
    let is_with = |symptom: &&usize| {
        let (symptom, time) = (&clues[**symptom], clues[**symptom].note.last.local());
        let minute = i64::from(time.hour()) * 60 + i64::from(time.minute());
        let times = [symptom.note.first_at, symptom.at()];
        let follows = |own: i64| times.iter().any(|its| (0..=JUST_BEFORE_MILLIS).contains(&(its - own)));
        clue.note.kind == Kind::Observation && [clue.note.first_at, clue.at()].into_iter().any(follows)
            || clue.hours.iter().any(|hour| (0..=SCHEDULE_MINUTES).contains(&(minute - hour)))
    };
    let onset = symptoms.iter().copied().find(|symptom| *symptom != at);
    let is_earlier = onset.is_none_or(|onset| clue.note.first_at <= clues[onset].at());
    // The same thing said again is no effect, and nor is the reading after a remedy.
    let is_an_effect =
        |symptom: &&usize| clue.likeness(&clues[**symptom]) < 0.55 && (is_earlier || clues[**symptom].complains());
    grounds.extend(symptoms.iter().filter(is_an_effect).filter(is_with).take(2));
    let together = grounds.len() as f64;
    // A word that only these two share ties them closer than the subject that all share.
    let tie = |other: &Clue| {
        let is_rare = |term: &&String| clues.iter().filter(|clue| clue.terms.contains(*term)).count() == 2;
        clue.terms.intersection(&other.terms).filter(is_rare).count().min(2) as f64 / 2.0
    };
    let to_a_rule =
        |rule: usize| tie(&clues[rule]) + f64::from(clue.comparable(&clues[rule]).any(|(own, its)| own != its));
    let rules = (0..clues.len()).filter(|rule| *rule != at && clues[*rule].is_a_rule() && clues[*rule].relevance > 0.2);
    let rule =
        rules.map(|rule| (rule, to_a_rule(rule))).filter(|(_, tie)| *tie > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
    grounds.extend(rule.map(|(rule, _)| rule));
    let is_a_change = clue.reports_a_change();
    grounds.extend(onset.filter(|_| is_earlier && is_a_change && together == 0.0));
    let others = || symptoms.iter().filter(|symptom| **symptom != at).map(|symptom| &clues[*symptom]);
    let rules_of_it = rule.map(|(rule, _)| &clues[rule]);
    let nearness = others().chain(rules_of_it).map(|other| clue.likeness(other)).fold(clue.relevance, f64::max);
    let signs = [
        (f64::from(is_a_change && is_earlier) * (nearness / 0.25).clamp(0.0, 1.0), 0.3),
        (f64::from(is_earlier), 0.15),
        (together, if clue.hours.is_empty() { 0.25 } else { 0.35 }),
        (rule.map_or(0.0, |(_, tie)| tie.min(1.2)), 0.3),
        (others().map(tie).fold(0.0, f64::max), 0.2),
        (nearness.min(0.35), 0.8),
        (f64::from(clue.note.kind == Kind::Hypothesis), 0.4),
        (f64::from(clue.reassures()), -0.4),
        // Upkeep is a change, and seldom the one that does harm.
        (f64::from(clue.is(&["upkeep"])), -0.2),
        (f64::from(symptoms.contains(&at)), -0.3),
        (f64::from(clue.is_a_rule()), -0.1),
        (f64::from(clue.note.kind == Kind::Fact && !is_a_change && together == 0.0), -0.15),
    ];
    Suspect { clue: at, grounds, strength: signs.iter().map(|(sign, weight)| sign * weight).sum() }
}

/// The strongest first.
pub fn find(clues: &[Clue]) -> Vec<Suspect> {
    let symptoms = symptoms(clues);
    let mut found: Vec<Suspect> =
        (0..clues.len()).filter(|at| !clues[*at].note.is_a_state).map(|at| suspect(clues, at, &symptoms)).collect();
    found.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    found
}
