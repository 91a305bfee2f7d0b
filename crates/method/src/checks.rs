//! Sets a threshold from held-out answers to verified examples. An imitation gets its own from its [`crate::proof`].

use crate::evidence::error_bound;
use crate::gate::Outcome;
use crate::{Description, ExampleId, RoundId, Terms};
use serde::{Deserialize, Serialize};

/// With approval alone, a method stops where further answers would be wrong more often than this.
const APPROVED_MARGINAL_ERROR: f64 = 0.1;

/// A method is offered for approval if it answers half of its held-out examples with at most this share wrong.
const OFFERED_ERROR_MAX: f64 = 0.25;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Check {
    pub example: ExampleId,
    /// The estimated chance of being wrong. Infinite where a guard declined.
    pub doubt: f32,
    pub is_right: bool,
    /// The digest of the meaning of its answer.
    pub answer: u64,
}

/// A method's answer to a round that was held out from it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RoundCheck {
    pub round: RoundId,
    pub doubt: f32,
    pub is_right: bool,
}

/// The answers with at most this doubt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threshold {
    pub doubt: f32,
    pub checks: usize,
    pub errors: usize,
}

/// The error rate plus one standard deviation has to be within the ceiling.
fn is_within(errors: usize, checks: usize, max_error: f64) -> bool {
    errors as f64 + (errors as f64).sqrt() + 1.0 <= max_error * checks as f64
}

/// Every threshold that the checks can tell apart, the strictest first. The checks are sorted by doubt.
fn thresholds(checks: &[Check], after: ExampleId) -> Vec<Threshold> {
    let (mut all, mut last) = (Vec::<Threshold>::new(), Threshold { doubt: 0.0, checks: 0, errors: 0 });
    for check in checks.iter().filter(|check| check.example > after && check.doubt.is_finite()) {
        all.pop_if(|earlier| earlier.doubt == check.doubt);
        last = Threshold {
            doubt: check.doubt,
            checks: last.checks + 1,
            errors: last.errors + usize::from(!check.is_right),
        };
        all.push(last);
    }
    all
}

/// The most generous threshold that meets the terms.
fn proven(checks: &[Check], terms: Terms) -> Option<Threshold> {
    thresholds(checks, terms.checks_after).into_iter().rfind(|at| is_within(at.errors, at.checks, terms.max_error))
}

/// The threshold for a method that the owner wants to answer without proof.
fn best_effort(checks: &[Check], after: ExampleId) -> Option<Threshold> {
    let all = thresholds(checks, after);
    let overall = all.last().map(|all| all.errors as f64 / all.checks as f64)?;
    // A teacher's noise is spread evenly, and no threshold escapes it.
    let gain = |at: &Threshold| (1.5 * overall).max(APPROVED_MARGINAL_ERROR) * at.checks as f64 - at.errors as f64;
    all.into_iter().max_by(|a, b| gain(a).total_cmp(&gain(b)))
}

/// The proof of a method that has been checked on held-out examples. Its name and details are the caller's to fill.
///
/// The checks are sorted by doubt. No threshold above `doubt_max` counts as proven.
pub fn prove(all: &[Check], doubt_max: f32, terms: Terms) -> Description {
    let held_out = all.iter().filter(|check| check.example > terms.checks_after).count();
    let proven =
        proven(&all[..all.partition_point(|check| check.doubt <= doubt_max)], terms).filter(|_| !terms.is_imitation);
    let approved = || best_effort(all, ExampleId::default()).filter(|_| terms.is_approved);
    let shown = proven.or_else(|| best_effort(all, terms.checks_after));
    let (checks, errors) = shown.map_or((0, 0), |threshold| (threshold.checks, threshold.errors));
    let lack = format!(
        "it got {errors} of its {checks} surest held-out examples wrong, which does not prove max_error; it needs more examples"
    );
    Description {
        examples: all.len(),
        held_out,
        checks,
        errors,
        lack: (proven.is_none() && !terms.is_imitation).then_some(lack),
        is_worth_offering: 2 * checks >= held_out.max(1) && errors as f64 <= OFFERED_ERROR_MAX * checks as f64,
        doubt_max: proven.or_else(approved).map_or(-1.0, |threshold| threshold.doubt),
        is_watched: true,
        ..Description::default()
    }
}

/// The checks that the method would have answered, once proven or approved. The others show nothing.
pub fn outcomes(all: &[Check], doubt_max: f32, terms: Terms) -> Vec<(ExampleId, Outcome)> {
    let threshold = prove(all, doubt_max, Terms { is_approved: true, ..terms }).doubt_max;
    let answered = all.iter().filter(|check| check.doubt <= threshold);
    answered.map(|check| (check.example, Outcome::of(check.is_right))).collect()
}

/// Whether so many of a method's answers were wrong that its rate is above the ceiling, at 95% confidence.
pub fn has_drifted(wrong: usize, answers: usize, ceiling: f64) -> bool {
    wrong >= 3 && 1.0 - error_bound(answers.saturating_sub(wrong), answers) > ceiling
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn terms(max_error: f64) -> Terms {
        Terms { max_error, is_imitation: false, is_approved: false, checks_after: ExampleId(0) }
    }

    #[test]
    fn two_percent_takes_50_checks() {
        assert!(is_within(0, 50, 0.02) && !is_within(0, 49, 0.02));
    }

    #[test]
    fn a_few_errors_among_many_answers_are_no_drift() {
        assert!(has_drifted(3, 10, 0.02) && !has_drifted(3, 100, 0.02) && !has_drifted(2, 2, 0.02));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(5), cases: 64, ..Default::default() })]
        #[test]
        fn the_answers_under_a_threshold_meet_the_ceiling(
            drawn in prop::collection::vec((0..40u8, 0..200u8), 0..600), max_error in 0.01..0.2,
        ) {
            let check = |(doubt, luck): (u8, u8)| Check { example: ExampleId(1), doubt: doubt.into(), is_right: luck >= doubt, answer: 0 };
            let mut checks: Vec<Check> = drawn.into_iter().map(check).collect();
            checks.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
            if let Some(threshold) = proven(&checks, terms(max_error)) {
                checks.retain(|check| check.doubt <= threshold.doubt);
                let wrong = checks.iter().filter(|check| !check.is_right).count();
                prop_assert!(wrong as f64 <= max_error * checks.len() as f64);
            }
        }
    }
}
