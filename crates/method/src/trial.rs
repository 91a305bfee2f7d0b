//! How a method that imitates a model fares against that model on fresh requests.

use crate::ExampleId;
use crate::agreement::{is_same_reply, says};
use crate::evidence::error_bound;
use serde::{Deserialize, Serialize};

/// The checks that count are the latest, as many as would hold this many errors at the ceiling.
const ERRORS_IN_WINDOW: f64 = 12.0;
/// Two differences among this many of the latest checks mean that the model may have changed.
const LATEST: usize = 10;
/// A method is offered once it is sure to explain clearly more than half of the model's answers.
const OFFERED_DISSENT_MAX: f64 = 0.45;
const REFUTED_IN_A_ROW: usize = 12;
const REFUTED_AMONG: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrialCheck {
    Same,
    /// The same result in other words.
    Reworded,
    Different,
}

impl TrialCheck {
    pub fn of(reply: &str, answer: &str) -> Self {
        if is_same_reply(reply, answer) {
            Self::Same
        } else if says(reply, answer) {
            Self::Reworded
        } else {
            Self::Different
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub model: String,
    /// One character for each check, the latest last: `=` same, `~` reworded, `x` different.
    outcomes: String,
    /// The model's replies up to this one are accounted for.
    pub checked_through: ExampleId,
    /// Whether it may answer unapproved.
    pub is_within_ceiling: bool,
    /// Audits have shown that the model follows another rule now, for all requests or for some.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_drifted: bool,
}

/// How many clean checks bring the bound within the ceiling.
pub fn clean_checks_needed(max_error: f64) -> usize {
    libm::ceil(libm::log(0.05) / libm::log(1.0 - max_error)) as usize
}

impl Trial {
    pub fn new(model: &str, checked_through: ExampleId) -> Self {
        Self { model: model.to_owned(), checked_through, ..Self::default() }
    }

    pub fn note(&mut self, check: TrialCheck) {
        self.outcomes.push(match check {
            TrialCheck::Same => '=',
            TrialCheck::Reworded => '~',
            TrialCheck::Different => 'x',
        });
    }

    pub fn take_over_from(&mut self, earlier: &Self) {
        self.outcomes += &earlier.outcomes;
    }

    fn latest(&self, count: usize) -> &str {
        &self.outcomes[self.outcomes.len().saturating_sub(count)..]
    }

    pub fn checks(&self) -> usize {
        self.outcomes.len()
    }

    /// The checks in which the model wrote the very same reply.
    pub fn same(&self) -> usize {
        self.outcomes.matches('=').count()
    }

    /// Those in which it came to the same result, in any words.
    pub fn agreed(&self) -> usize {
        self.checks() - self.outcomes.matches('x').count()
    }

    pub fn error_bound(&self) -> f64 {
        error_bound(self.checks() - self.same(), self.checks())
    }

    pub fn judge(&mut self, max_error: f64) {
        self.outcomes = self.latest(libm::ceil(ERRORS_IN_WINDOW / max_error) as usize).to_owned();
        self.is_within_ceiling =
            !self.has_drifted && self.error_bound() <= max_error && self.latest(LATEST).matches(['x', '~']).count() < 2;
    }

    pub fn refute(&mut self) {
        (self.has_drifted, self.is_within_ceiling) = (true, false);
    }

    pub fn is_worth_offering(&self) -> bool {
        !self.has_drifted && error_bound(self.checks() - self.agreed(), self.checks()) <= OFFERED_DISSENT_MAX
    }

    /// Whether the model follows another rule now, or always did.
    pub fn is_refuted(&self) -> bool {
        let dissent = |count: usize| self.latest(count).matches('x').count();
        self.has_drifted
            || dissent(REFUTED_IN_A_ROW) == REFUTED_IN_A_ROW
            || dissent(REFUTED_AMONG) * 5 > REFUTED_AMONG * 3
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_within(outcomes: String) -> bool {
        let mut trial = Trial { outcomes, ..Trial::default() };
        trial.judge(0.02);
        trial.is_within_ceiling
    }

    #[test]
    fn takeover_needs_the_bound_and_the_very_same_replies() {
        assert_eq!(clean_checks_needed(0.02), 149);
        assert!(is_within("=".repeat(149)));
        assert!(!is_within("=".repeat(148)));
        assert!(!is_within("~".to_owned() + &"=".repeat(149)));
    }

    #[test]
    fn a_long_clean_record_does_not_hide_a_change() {
        assert!(is_within("=".repeat(5000) + "x"));
        assert!(!is_within("=".repeat(5000) + "x=x"));
    }
}
