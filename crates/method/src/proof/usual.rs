//! The model's usual answer to a request: the majority of three replies, or of a few more where those are split.

use serde::{Deserialize, Serialize};

/// What a slip counts as. It is next to nothing, but ends the bet on no errors: a model that varies can hide some.
pub const SLIP: f64 = 0.01;
const REPLIES_MAX: usize = 6;
/// A run that has the method's answer stands also for the one that has it first, which nobody sees. Errors that come
/// in lumps leave longer clean runs, which the bets would take for proof, so it counts twice as much again.
const SPLIT: f64 = 4.0;

/// What asking again made of a dissent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settlement {
    /// The digest of the meaning of the method's answer.
    pub answer: u64,
    /// What the check counts as: [`SLIP`], or 1 or more.
    pub errors: f64,
}

/// `replies` are meanings, and the first differs from `answer`. Gives the errors that the check counts as, or `None`
/// if the model has to be asked once more. After a [`SLIP`], the last reply is the usual one.
pub fn settled<T: PartialEq>(answer: &T, replies: &[T]) -> Option<f64> {
    let count = |wanted: &T| replies.iter().filter(|reply| *reply == wanted).count();
    let (own, rival) = (count(answer), replies.iter().filter(|reply| *reply != answer).map(count).max()?);
    match (own, rival) {
        _ if own > rival => Some(SLIP),
        (0, 2..) => Some(1.0),
        _ if rival >= own + 2 || replies.len() >= REPLIES_MAX => Some(if own == 0 { 1.0 } else { SPLIT }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_is_asked_until_it_is_clear() {
        let errors = |replies: &str| settled(&b'a', replies.as_bytes());
        assert_eq!(["x", "xa", "xay", "xax", "xaxa"].map(errors), [None; 5]);
        assert_eq!(["xx", "xaa", "xaxaa", "xaxx", "uvwxyz"].map(errors), [1.0, SLIP, SLIP, SPLIT, 1.0].map(Some));
    }
}
