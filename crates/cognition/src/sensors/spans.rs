//! How long something usually lasts at most.

use super::{DAY, HOUR, MINUTE};
use serde::{Deserialize, Serialize};

/// What the owner has been told of this often is a habit of the house.
const HABIT_TIMES: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spans {
    pub count: u32,
    pub longest: i64,
    mean: i64,
    /// A fault must not become the measure of the next one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    told: Vec<i64>,
}

impl Spans {
    pub fn add(&mut self, span: i64, was_told: bool) {
        self.count = self.count.saturating_add(1);
        if was_told {
            self.told.push(span);
        } else {
            self.longest = self.longest.max(span);
            self.mean += (span - self.mean) / i64::from(self.count.min(50));
        }
        // What has never been otherwise is a habit sooner.
        if self.told.len() >= if self.longest == 0 { HABIT_TIMES / 2 } else { HABIT_TIMES } {
            self.longest = self.longest.max(self.told.drain(..).min().unwrap_or(0));
        }
    }

    /// As a timer's or a thermostat's are, and not a person's.
    pub fn are_regular(&self) -> bool {
        2 * self.mean >= self.longest
    }

    /// Once a day, so that one long span is not the measure for ever.
    pub fn fade(&mut self) {
        self.longest -= self.longest / 100;
    }
}

pub fn spelled(span: i64) -> String {
    match span {
        _ if span >= 3 * DAY => format!("{} days", span / DAY),
        _ if span >= 2 * HOUR => format!("{} h", (span + HOUR / 2) / HOUR),
        _ => format!("{} min", span / MINUTE),
    }
}
