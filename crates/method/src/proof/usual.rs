//! The model's usual answer to a request: the first that it gives twice.

use serde::{Deserialize, Serialize};

/// A model that has given so many different replies has no usual one.
const REPLIES_MAX: usize = 4;
/// Errors that come in lumps leave longer clean runs, which the bets would take for proof. So unseen ones count extra.
const UNSEEN_TIMES: f64 = 3.0;

/// What asking again made of a dissent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settlement {
    /// The digest of the meaning of the method's answer.
    pub answer: u64,
    /// What the check counts as: 0 if the first reply was a slip.
    pub errors: f64,
}

/// `replies` are meanings, and the first differs from `answer`. Gives the place of the usual one and the errors that
/// the check counts as, or `None` if the model has to be asked once more.
///
/// A first reply that agrees is never questioned, though it may be the slip. So a run that has the method's answer
/// once stands also for the run that has it first, which nobody sees.
pub fn usual_answer<T: PartialEq>(answer: &T, replies: &[T]) -> Option<(usize, f64)> {
    let (last, earlier) = replies.split_last()?;
    let usual = earlier.iter().position(|reply| reply == last);
    if usual.is_some() && last == answer {
        return Some((earlier.len(), 0.0));
    }
    let free = if usual.is_some() { earlier } else { replies };
    let places = free.len() as f64;
    let errors = if free.contains(answer) { 1.0 + UNSEEN_TIMES / (places - 1.0) } else { 1.0 };
    (usual.is_some() || replies.len() >= REPLIES_MAX).then_some((usual.unwrap_or(0), errors))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_is_asked_until_it_repeats_itself() {
        let settled = |replies: &str| usual_answer(&b'a', replies.as_bytes());
        assert_eq!(["x", "xa", "xay"].map(settled), [None; 3]);
        assert_eq!(["xx", "xaa", "xax", "xyay"].map(settled), [(0, 1.0), (2, 0.0), (0, 4.0), (1, 2.5)].map(Some));
    }
}
