//! How a method that imitates a model fares against that model on fresh requests.

use crate::ExampleId;
use crate::agreement::{meaning, says};
use crate::evidence::error_bound;
use crate::folds::hash;
use crate::proof::betting::TRIAL_CHECKS;
use crate::proof::{Settlement, Tally};
use serde::{Deserialize, Serialize};

/// So many of the latest outcomes are kept one by one.
const OUTCOMES_MAX: usize = 600;
/// With two differences among this many of the latest checks, the model may have changed, and no takeover begins.
const LATEST: usize = 10;
/// Older dissents stand.
const DISPUTES_MAX: usize = 64;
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
        if crate::json::is_same(reply, answer) {
            Self::Same
        } else if says(reply, answer) {
            Self::Reworded
        } else {
            Self::Different
        }
    }

    /// For a model's reply. Case and a final stop count only in words from the request, where they may be the job.
    pub fn by_meaning(request: &str, reply: &str, answer: &str) -> Self {
        let (check, meant) = (Self::of(reply, answer), meaning(answer));
        let is_copied = || meant.contains(char::is_alphabetic) && request.to_lowercase().contains(&meant);
        if check != Self::Same && meaning(reply) == meant && !is_copied() { Self::Same } else { check }
    }
}

/// A dissent that counts until the model, asked again, takes it back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dispute {
    pub example: ExampleId,
    /// The digest of the meaning of the method's answer.
    pub answer: u64,
    /// How many checks have come since.
    age: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub model: String,
    /// One character for each check, the latest last: `=` same, `~` reworded, `x` different.
    outcomes: String,
    /// All checks, also those that have left `outcomes`.
    #[serde(default)]
    tally: Tally,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disputes: Vec<Dispute>,
    /// The model's replies up to this one are accounted for.
    pub checked_through: ExampleId,
    /// Whether it may answer unapproved.
    pub is_within_ceiling: bool,
    /// The ceiling that it was proven for.
    #[serde(default)]
    ceiling: f64,
    /// Audits have shown that the model follows another rule now, for all requests or for some.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_drifted: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carried: Option<Carried>,
}

/// What an imported method has shown in the mind that it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    pub tally: Tally,
    /// The ceiling that it was proven for. It is 0 if verified examples have proven it.
    pub proven_for: Option<f64>,
}

impl Carried {
    pub fn proves(self, max_error: f64) -> bool {
        self.proven_for.is_some_and(|ceiling| ceiling <= max_error || self.tally.proves(max_error))
    }
}

impl Trial {
    pub fn new(model: &str, checked_through: ExampleId) -> Self {
        Self { model: model.to_owned(), checked_through, ..Self::default() }
    }

    pub fn tally(&self) -> Tally {
        // Up to store format 7, a trial has only its outcomes.
        let kept = Tally { checks: self.checks() as f64, errors: (self.checks() - self.same()) as f64 };
        if self.tally.checks < kept.checks { kept } else { self.tally }
    }

    fn add(&mut self, outcomes: &str, tally: Tally) {
        self.tally = self.tally();
        self.tally += tally;
        self.outcomes += outcomes;
        self.disputes.iter_mut().for_each(|dispute| dispute.age += outcomes.len());
    }

    pub fn note(&mut self, example: ExampleId, answer: &str, check: TrialCheck) {
        match check {
            TrialCheck::Same => self.add("=", Tally::one(0.0)),
            TrialCheck::Reworded => self.add("~", Tally::one(1.0)),
            TrialCheck::Different => {
                self.add("x", Tally::one(1.0));
                self.disputes.push(Dispute { example, answer: hash(&[&meaning(answer)]), age: 0 });
            }
        }
    }

    pub fn settle(&mut self, settled: impl Fn(ExampleId) -> Option<Settlement>) {
        for dispute in std::mem::take(&mut self.disputes) {
            let Some(Settlement { answer, errors }) = settled(dispute.example) else {
                self.disputes.push(dispute);
                continue;
            };
            if answer == dispute.answer {
                self.tally.errors += errors - 1.0;
                let at = self.outcomes.len().checked_sub(dispute.age + 1).filter(|_| errors < 1.0);
                at.into_iter().for_each(|at| self.outcomes.replace_range(at..=at, "="));
            }
        }
    }

    /// The heir answers as `earlier` did, so it has its checks and its proof.
    pub fn take_over_from(&mut self, earlier: &Self) {
        self.add(&earlier.outcomes, earlier.tally());
        self.disputes.extend(&earlier.disputes);
        if earlier.is_within_ceiling {
            (self.is_within_ceiling, self.ceiling) = (true, earlier.proven_for());
        }
    }

    fn proven_for(&self) -> f64 {
        if self.ceiling > 0.0 { self.ceiling } else { self.error_bound() }
    }

    fn latest(&self, count: usize) -> &str {
        &self.outcomes[self.outcomes.len().saturating_sub(count)..]
    }

    pub fn checks(&self) -> usize {
        self.outcomes.len()
    }

    /// The checks in which the model wrote the same reply.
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

    /// A proof holds until dissents refute it, or the ceiling is lowered.
    pub fn judge(&mut self, max_error: f64) {
        self.tally = self.tally();
        let holds = self.is_within_ceiling && self.proven_for() <= max_error && !self.tally.exceeds(max_error, 1.5);
        let is_carried =
            self.carried.is_some_and(|own| own.proves(max_error)) && self.tally.passes(TRIAL_CHECKS, max_error);
        let begins =
            (is_carried || self.tally.proves(max_error)) && self.latest(LATEST).matches(['x', '~']).count() < 2;
        self.outcomes = self.latest(OUTCOMES_MAX).to_owned();
        self.disputes.drain(..self.disputes.len().saturating_sub(DISPUTES_MAX));
        self.ceiling = if begins {
            max_error
        } else if holds {
            self.proven_for()
        } else {
            0.0
        };
        self.is_within_ceiling = !self.is_refuted() && (holds || begins);
    }

    /// Its proof, for another mind.
    pub fn to_carry(&self) -> Carried {
        Carried { tally: self.tally(), proven_for: self.is_within_ceiling.then(|| self.proven_for()) }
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

    fn tried(mut trial: Trial, outcomes: &str) -> Trial {
        for (at, outcome) in (1..).zip(outcomes.chars()) {
            let check = [TrialCheck::Same, TrialCheck::Reworded, TrialCheck::Different]["=~x".find(outcome).unwrap()];
            trial.note(ExampleId(at), "7", check);
        }
        trial.judge(0.02);
        trial
    }

    fn is_within(outcomes: String) -> bool {
        tried(Trial::default(), &outcomes).is_within_ceiling
    }

    #[test]
    fn takeover_needs_the_proof_and_the_same_replies() {
        assert!(is_within("=".repeat(192)) && !is_within("=".repeat(191)));
        assert!(!is_within("~".to_owned() + &"=".repeat(192)));
        assert!(is_within("=".repeat(5000) + "x") && !is_within("=".repeat(5000) + "x=x"));
    }

    #[test]
    fn a_proof_outlasts_a_dissent_and_not_a_change_or_a_lower_ceiling() {
        let mut proven = tried(Trial::default(), &"=".repeat(192));
        assert!(
            tried(proven.clone(), "x").is_within_ceiling && !tried(proven.clone(), &"x".repeat(9)).is_within_ceiling
        );
        proven.judge(0.01);
        assert!(!proven.is_within_ceiling);
    }

    #[test]
    fn a_carried_proof_needs_a_short_trial_and_a_ceiling_that_it_meets() {
        let passes = |proven_for, outcomes: String| {
            let carried = Some(Carried { tally: Tally { checks: 80.0, errors: 0.0 }, proven_for });
            tried(Trial { carried, ..Trial::default() }, &outcomes).is_within_ceiling
        };
        assert!(passes(Some(0.02), "=".repeat(30)) && !passes(Some(0.02), "=".repeat(29)));
        assert!(!passes(Some(0.02), "x".to_owned() + &"=".repeat(40)));
        assert!(!passes(Some(0.05), "=".repeat(60)) && !passes(None, "=".repeat(60)));
    }

    #[test]
    fn a_slip_that_the_model_takes_back_is_no_dissent() {
        let mut trial = tried(Trial::default(), &("x".to_owned() + &"=".repeat(399)));
        let answer = trial.disputes[0].answer;
        assert!(!trial.is_within_ceiling);
        trial.settle(|_| Some(Settlement { answer, errors: crate::proof::SLIP }));
        trial.judge(0.02);
        assert!(trial.is_within_ceiling && trial.same() == 400 && trial.disputes.is_empty());
    }

    #[test]
    fn a_trial_that_was_proven_in_format_7_still_is() {
        let stored = serde_json::json!({"model": "m", "outcomes": "=".repeat(149), "checked_through": 9, "is_within_ceiling": true});
        assert!(tried(serde_json::from_value(stored).unwrap(), "=").is_within_ceiling);
    }

    #[test]
    fn case_counts_only_where_the_words_are_the_requests() {
        assert_eq!(TrialCheck::by_meaning("Is 7 prime?", "Yes.", "yes"), TrialCheck::Same);
        assert_ne!(TrialCheck::by_meaning("In capitals: ada", "Ada", "ADA"), TrialCheck::Same);
    }
}
