//! Whether a refit of an imitation may replace the fit that is answering.

use crate::library::{Fit, Fitted};

/// A challenger has seen more, so it is the better one unless it is this many standard deviations behind.
const DEVIATIONS: f64 = 2.0;

/// Both are judged on the same examples, each while it was held out from them.
fn is_worse(champion: &Fitted, challengers: &[Fitted]) -> bool {
    let held_out =
        challengers.iter().filter(|own| own.learner == champion.learner).flat_map(|own| own.method.held_out());
    let now: std::collections::HashMap<_, _> = held_out.map(|check| (check.example, check.is_right)).collect();
    let (mut lost, mut won) = (0.0, 0.0);
    for check in champion.method.held_out() {
        // An example that the challenger lacks may only have left the latest that a fit reads.
        let is_right = now.get(&check.example).copied().unwrap_or(check.is_right && !now.is_empty());
        lost += f64::from(check.is_right && !is_right);
        won += f64::from(is_right && !check.is_right);
    }
    lost - won > DEVIATIONS * f64::sqrt(lost + won)
}

/// `answers` says whether one of the present fit's methods does.
pub fn stays(champion: &Fit, answers: impl Fn(&Fitted) -> bool, challengers: &[Fitted]) -> bool {
    champion.methods.iter().any(|own| is_worse(own, challengers) && answers(own))
}
