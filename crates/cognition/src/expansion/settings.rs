//! The `[expansion]` section of the configuration, whose default file says what each number means.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub in_ask: bool,
    pub over_http: bool,
    pub while_reflecting: bool,
    pub level: u8,
    pub max_calls: u32,
    pub max_tokens: usize,
    pub max_seconds: u64,
    pub runs_per_hour: usize,
    pub draft_notes: bool,
    pub contradiction_min: f64,
    pub hypothesis_min: f64,
    pub analogy_clarity_min: f64,
    pub analogy_usefulness_min: f64,
    pub analogy_risk_max: f64,
    pub bisociation_clarity_min: f64,
    pub bisociation_usefulness_min: f64,
    pub bisociation_risk_max: f64,
}

impl Settings {
    pub fn check(&self) -> Result<(), &'static str> {
        let thresholds = [
            self.contradiction_min,
            self.hypothesis_min,
            self.analogy_clarity_min,
            self.analogy_usefulness_min,
            self.analogy_risk_max,
            self.bisociation_clarity_min,
            self.bisociation_usefulness_min,
            self.bisociation_risk_max,
        ];
        let rules = [
            ((1..=10).contains(&self.level), "`level` must be from 1 to 10"),
            ((1..=3_600).contains(&self.max_seconds), "`max_seconds` must be from 1 to 3600"),
            (self.runs_per_hour <= 100, "`runs_per_hour` must be at most 100"),
            (
                thresholds.iter().all(|own| (0.0..=1.0).contains(own)),
                "the thresholds of [expansion] must be from 0 to 1",
            ),
        ];
        rules.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, rule)| Err(rule))
    }
}
