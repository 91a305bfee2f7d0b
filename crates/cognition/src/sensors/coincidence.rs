//! Whether one kind of happening follows another more often than chance would have it.
//!
//! Chance is the share of other days on which the effect came at that time of day, so a household's routine proves
//! nothing. The bar rises with the number of pairs that could have been tried.

use super::{DAY, HOUR};

/// An effect follows its cause within this time.
pub const WINDOW: i64 = HOUR;
/// So much of the past is read.
pub const HISTORY: i64 = 28 * DAY;
pub const FOLLOWED_MIN: usize = 4;
/// The chance that any pair passes by luck, at one look. Each pair is looked at many times, so it is small.
const LEVEL: f64 = 0.005;

/// The times of two kinds of happening, in order.
#[derive(Debug, Default)]
pub struct Timeline {
    pub causes: Vec<i64>,
    pub effects: Vec<i64>,
    /// When the first happening of any kind was, and how many kinds there are.
    pub start: i64,
    pub kinds: usize,
}

/// The chance of at least so many hits, of trials that each have their own.
fn tail(chances: &[f64], hits: usize) -> f64 {
    let mut exactly = vec![1.0];
    for chance in chances {
        exactly.push(0.0);
        for count in (0..exactly.len()).rev() {
            exactly[count] =
                exactly[count] * (1.0 - chance) + count.checked_sub(1).map_or(0.0, |one| exactly[one] * chance);
        }
    }
    exactly[hits..].iter().sum()
}

impl Timeline {
    fn has_an_effect(&self, from: i64, to: i64) -> bool {
        self.effects.get(self.effects.partition_point(|at| *at < from)).is_some_and(|at| *at <= to)
    }

    /// How likely the effect was within the window after this time, had nothing caused it.
    fn chance_at(&self, at: i64, now: i64) -> f64 {
        let overall = (self.effects.len() as f64 * WINDOW as f64 / (now - self.start).max(WINDOW) as f64).min(1.0);
        let days = ((self.start - at) / DAY..=(now - at) / DAY).filter(|day| *day != 0);
        // A routine comes half an hour early or late.
        let hits: Vec<bool> =
            days.map(|day| self.has_an_effect(at + day * DAY - WINDOW / 2, at + day * DAY + 3 * WINDOW / 2)).collect();
        let at_that_hour = (hits.iter().filter(|hit| **hit).count() as f64 + overall) / (hits.len() + 1) as f64;
        at_that_hour.max(overall)
    }

    pub fn beats_chance(&self, now: i64) -> bool {
        // A burst is one trial, and so is a cause that comes while the effect is already there.
        let is_fresh =
            |(at, time): &(usize, &i64)| at.checked_sub(1).is_none_or(|last| **time - self.causes[last] > WINDOW);
        let trials = self.causes.iter().enumerate().filter(is_fresh).map(|(_, time)| *time);
        let trials: Vec<i64> = trials.filter(|at| !self.has_an_effect(at - WINDOW, at - 1)).collect();
        let followed = trials.iter().filter(|at| self.has_an_effect(**at, **at + WINDOW)).count();
        let chances = || Vec::from_iter(trials.iter().map(|at| self.chance_at(*at, now)));
        let pairs = (self.kinds * self.kinds.saturating_sub(1)).max(2) as f64;
        followed >= FOLLOWED_MIN && 3 * followed >= 2 * trials.len() && tail(&chances(), followed) * pairs <= LEVEL
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn passes(mut causes: Vec<i64>, mut effects: Vec<i64>, kinds: usize) -> bool {
        causes.sort_unstable();
        effects.sort_unstable();
        Timeline { causes, effects, start: 0, kinds }.beats_chance(14 * DAY)
    }

    #[test]
    fn a_link_passes_and_the_same_counts_at_one_hour_of_the_day_do_not() {
        let after = |times: &[i64]| Vec::from_iter(times.iter().map(|at| at + HOUR / 6));
        let scattered = Vec::from_iter((0..6).map(|day| 2 * day * DAY + 4 * day * HOUR));
        let routine = Vec::from_iter((0..14).map(|day| day * DAY + 7 * HOUR));
        assert!(passes(scattered.clone(), after(&scattered), 20));
        assert!(!passes(routine.clone(), after(&routine), 2));
        assert!(!passes(scattered[..3].to_vec(), after(&scattered[..3]), 2));
        assert!(passes(scattered[..4].to_vec(), after(&scattered[..4]), 5));
        assert!(!passes(scattered[..4].to_vec(), after(&scattered[..4]), 2_000));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn two_kinds_that_only_share_the_evening_never_pass(
            [causes, effects] in prop::array::uniform2(prop::collection::vec((0..14i64, 17 * HOUR..22 * HOUR), 4..60))
        ) {
            let times = |days: Vec<(i64, i64)>| days.into_iter().map(|(day, time)| day * DAY + time).collect();
            prop_assert!(!passes(times(causes), times(effects), 20));
        }
    }
}
