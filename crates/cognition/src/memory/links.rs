//! Which earlier facts a statement may correct. A link hides nothing, and only makes the two travel together, so a
//! wrong one costs a line in a prompt.

use habitus_method::BeliefId;

/// A statement that is less likely a change is not looked into. If it is very like a fact, recall finds both anyway.
pub const CHANGE_MIN: f64 = 0.04;
/// What is told at one instant is mostly a list, whose items are alike and all true.
pub const IN_A_LIST_MIN: f64 = 0.35;
/// From this chance, a statement is taken for a change.
pub const SURE_CHANGE: f64 = 0.5;
/// What is said within this time may lean on what was said before it.
pub const IN_MIND_MILLIS: i64 = 600_000;
/// From this likeness too, since a weak link is often to another subject.
const SURE_LIKENESS: f64 = 0.33;
/// A statement is linked to at most so many facts, and a fact brings at most so many statements.
pub const EARLIER_MAX: usize = 6;
pub const LATER_MAX: usize = 3;
/// Beside each recalled fact's best correction, links bring so many facts for one request.
pub const BROUGHT_MAX: usize = 6;
/// A prompt's best fact also brings so many later ones, from this likeness to it and to the request. "I report to Declan"
/// is too unlike "My manager is Priya" for a link, and is still the likest thing that was said since.
pub const SUCCESSORS_MAX: usize = 2;
pub const SUCCESSOR_MIN: f64 = 0.19;
/// Only those count that are nearly as like it as the likest.
const SPREAD: f64 = 0.18;

/// Whether the earlier fact is to be marked as one that may have changed.
pub fn is_a_sure_change(change: f64, likeness: f64, is_a_reply: bool) -> bool {
    change >= SURE_CHANGE && (is_a_reply || likeness >= SURE_LIKENESS)
}

/// Whether a link is worth following from a fact that is not among the best for a request.
pub fn is_close(likeness: f64, is_a_reply: bool) -> bool {
    is_a_reply || likeness >= SURE_LIKENESS - 0.05
}

/// `likest` are earlier facts with their likeness, the likest first. "Sold the car" has little in common with "I drive
/// a Corolla", and more than with anything else, so the surer a change, the less likeness it needs.
pub fn corrected(change: f64, likest: &[(BeliefId, f64)]) -> Vec<(BeliefId, f64)> {
    let needed = 0.3 - 0.17 * (change / SURE_CHANGE).min(1.0);
    let least = likest.first().map_or(needed, |(_, best)| needed.max(best - SPREAD));
    likest.iter().copied().filter(|(_, likeness)| *likeness >= least).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sure_change_needs_less_likeness_and_a_clear_best_stands_alone() {
        let ids = |change, scores: &[f64]| {
            let likest = Vec::from_iter((1..).map(BeliefId).zip(scores.iter().copied()));
            Vec::from_iter(corrected(change, &likest).iter().map(|(id, _)| id.0))
        };
        assert_eq!(
            [ids(0.9, &[0.2, 0.18, 0.05]), ids(0.1, &[0.2]), ids(0.9, &[0.7, 0.4])],
            [vec![1, 2], vec![], vec![1]]
        );
    }
}
