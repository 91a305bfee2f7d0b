//! How much examples prove. Evidence and a program's length are both counted in bits.
//!
//! A program of length `c` stands for at most `2^c` programs tried. If it predicts outputs
//! that would take `c + 10` bits to guess, the chance of such a fit by luck is under 1 in 1,000.

use libm::{exp, lgamma, log};

pub const CANDIDATE_CASES: usize = 5;
pub const ACTIVE_CASES: usize = 10;
pub const COMPILED_CASES: usize = 100;
pub const COMPILED_CONFIDENCE: f64 = 0.95;
/// A chance fit is under 1 in 1,000.
pub const PROOF_BITS: f64 = 10.0;
/// A program this much longer than the best one is still a rival.
pub const RIVAL_BITS: f64 = 7.0;
/// What a wrong example costs a program, apart from the evidence that it no longer gives.
pub const MISS_BITS: f64 = 12.0;

/// Room for one wrong example in ten, unevenly spread. More would let a rule's exceptions pass for slips.
pub fn misses_allowed(examples: usize) -> usize {
    match examples {
        ..6 => 0,
        6..8 => 1,
        8..25 => 2,
        _ => 3 * examples / 20,
    }
}

pub fn log2_factorial(n: usize) -> f64 {
    lgamma(n as f64 + 1.0) / std::f64::consts::LN_2
}

/// The one-sided 95% Clopper-Pearson bound on an error rate.
pub fn error_bound(errors: usize, checks: usize) -> f64 {
    let at_most_so_many = |rate: f64| -> f64 {
        let ways = |k: usize| {
            (log2_factorial(checks) - log2_factorial(k) - log2_factorial(checks - k)) * std::f64::consts::LN_2
        };
        (0..=errors).map(|k| exp(ways(k) + k as f64 * log(rate) + (checks - k) as f64 * log(1.0 - rate))).sum()
    };
    if errors >= checks {
        return 1.0;
    }
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let middle = f64::midpoint(low, high);
        *(if at_most_so_many(middle) > 0.05 { &mut low } else { &mut high }) = middle;
    }
    high
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_percent_takes_149_clean_checks() {
        assert!(error_bound(0, 149) <= 0.02);
        assert!(error_bound(0, 148) > 0.02);
    }

    #[test]
    fn the_bound_matches_the_tables() {
        assert!((error_bound(1, 10) - 0.3942).abs() < 1e-4);
        assert!((error_bound(5, 100) - 0.1023).abs() < 1e-4);
        assert_eq!(error_bound(0, 0), 1.0);
    }
}
