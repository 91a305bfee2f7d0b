//! A betting test of an error rate. It is valid however often it is looked at.
//!
//! A stake of 1 is split among bets that the rate is some share of the ceiling. If the rate is at the ceiling or above,
//! no bet gains on average, so by Ville's inequality the capital ever reaches 20 in at most one case of 20.

use libm::{exp, log, sqrt};
use serde::{Deserialize, Serialize};

/// The capital that is proof at 95% confidence.
pub const PROOF: f64 = 20.0;
/// The share of the ceiling that each bet is on, and its part of the stake.
const BETS: [(f64, f64); 3] = [(0.0, 0.35), (0.45, 0.25), (0.7, 0.4)];
/// A forecast is exact up to this many checks, and goes no further than the next.
const EXACT_MAX: f64 = 500.0;
const CHECKS_MAX: f64 = 100_000.0;

/// A method that was proven elsewhere has a trial of this many checks. If all agree, what is different here changes
/// under a tenth of its answers, at 95% confidence. Audits go on from there.
pub const TRIAL_CHECKS: f64 = 30.0;

/// Weights make both fractional.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub checks: f64,
    pub errors: f64,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.checks += other.checks;
        self.errors += other.errors;
    }
}

impl Tally {
    pub fn one(errors: f64) -> Self {
        Self { checks: 1.0, errors }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { checks: factor * self.checks, errors: factor * self.errors }
    }

    pub fn rate(self) -> f64 {
        if self.checks > 0.0 { self.errors / self.checks } else { 0.0 }
    }

    pub fn capital(self, ceiling: f64) -> f64 {
        let gain = |(share, stake): (f64, f64)| {
            let lost = if self.errors > 0.0 { self.errors * log(share) } else { 0.0 };
            stake * exp(lost + (self.checks - self.errors) * log((1.0 - share * ceiling) / (1.0 - ceiling)))
        };
        BETS.into_iter().map(gain).sum()
    }

    pub fn proves(self, ceiling: f64) -> bool {
        self.capital(ceiling) >= PROOF
    }

    /// Whether there are so many checks, with no more errors than the ceiling allows.
    pub fn passes(self, checks: f64, ceiling: f64) -> bool {
        // Weighing leaves a whole number of checks a little off.
        self.checks.round() >= checks && (self.errors < 0.5 || self.rate() <= ceiling)
    }

    /// Whether the errors are over the ceiling by more than so many standard deviations.
    pub fn exceeds(self, ceiling: f64, deviations: f64) -> bool {
        let allowed = ceiling * self.checks;
        self.errors > allowed + deviations * sqrt(allowed)
    }

    /// How many more checks bring the capital to `goal`, if the rate stays as it is. `None` if none would.
    pub fn checks_needed(self, ceiling: f64, goal: f64) -> Option<f64> {
        let mut more = 0.0;
        while (Self { checks: self.checks + more, errors: self.errors + self.rate() * more }).capital(ceiling) < goal {
            more += if more < EXACT_MAX { 1.0 } else { libm::ceil(more / 20.0) };
            if more > CHECKS_MAX {
                return None;
            }
        }
        Some(more)
    }
}

pub fn clean_checks_needed(ceiling: f64) -> usize {
    Tally::default().checks_needed(ceiling, PROOF).unwrap_or(CHECKS_MAX) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lower_ceiling_takes_more_clean_checks() {
        assert_eq!([0.01, 0.02, 0.05].map(clean_checks_needed), [385, 192, 76]);
    }

    #[test]
    fn at_the_ceiling_a_check_gains_nothing_on_average() {
        let before = Tally { checks: 300.0, errors: 2.0 };
        let after = |errors| Tally { checks: 301.0, errors }.capital(0.02);
        assert!((0.98 * after(2.0) + 0.02 * after(3.0) - before.capital(0.02)).abs() < 1e-9);
    }

    #[test]
    fn a_rate_over_the_ceiling_is_never_forecast_to_pass() {
        assert_eq!(Tally { checks: 100.0, errors: 3.0 }.checks_needed(0.02, PROOF), None);
    }
}
